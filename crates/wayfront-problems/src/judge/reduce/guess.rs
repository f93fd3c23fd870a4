//! Guesses the lists of an input, the most likely first.

use std::ops::Range;
use std::rc::Rc;

use super::cases;
use super::input::{Field, Input, MAX_RECORD_WIDTH, Position};
use super::list::{Axis, AxisKind, List, Renumber};
use super::rank::sort_by_rank;

/// Most counts are in these first lines.
const HEADER_LINE_COUNT: usize = 3;
/// The number of sections after a count that may contain its list.
const MAX_SECTION_DISTANCE: usize = 6;
/// For each round, the number of lines after the header that may contain counts or be lists.
const EXTRA_LINE_COUNTS: [usize; 4] = [4, 12, 30, 60];
/// A larger number is treated as a value, not as a count.
const MAX_ITEM_COUNT: usize = 2_000_000;

/// A number that may be a count.
struct Count {
    position: Position,
    value: usize,
    /// Axes that fill a line or a section.
    exact: Vec<Axis>,
    /// Axes that fit in the input without filling a line or a section.
    loose: Vec<Axis>,
}

/// The lists to try in a round.
pub fn guess_lists(input: &Input, round: usize) -> Vec<List> {
    let counts = find_counts(input, EXTRA_LINE_COUNTS[round]);
    let mut ranked = Vec::new();
    for list in cases::guess_case_lists(input) {
        ranked.push((0, list));
    }
    for count in &counts {
        // A line with the same width as the next is more likely a record.
        let line = count.position.0;
        let is_distinct = line == 0 || input.width(line) != input.width(line + 1);
        let penalty = usize::from(!is_distinct)
            + usize::from(line >= HEADER_LINE_COUNT && count.exact.is_empty());
        for (rank, list) in guess_counted_lists(input, count, &counts) {
            ranked.push((rank + penalty, list));
        }
    }
    for list in guess_uncounted_lists(input, EXTRA_LINE_COUNTS[round]) {
        ranked.push((1, list));
    }
    ranked.retain(|(rank, list)| *rank <= round + 1 && list.len > 0);
    sort_by_rank(&mut ranked, &|(rank, list)| (*rank, list.count_lines()));
    ranked.into_iter().map(|(_, list)| list).collect()
}

fn find_counts(input: &Input, extra_line_count: usize) -> Vec<Count> {
    let line_count = input.lines.len();
    let (mut counts, mut remaining_line_count) = (Vec::new(), extra_line_count);
    for line in 0..line_count {
        let width = input.width(line);
        if line >= HEADER_LINE_COUNT {
            if remaining_line_count == 0 {
                break;
            }
            let is_section_edge = input.width(line - 1) != width || input.width(line + 1) != width;
            if line_count > extra_line_count && !is_section_edge {
                continue;
            }
            remaining_line_count -= 1;
        }
        for token in 0..if width > MAX_RECORD_WIDTH { 2 } else { width } {
            let position = (line, token);
            let Some(value @ 1..=MAX_ITEM_COUNT) = input.get_count(position) else { continue };
            let sections = input.list_sections(line + 1, MAX_SECTION_DISTANCE);
            let exact = find_exact_axes(input, position, value, &sections);
            let mut loose = Vec::new();
            for axis in find_loose_axes(input, position, value, &sections) {
                if !exact.contains(&axis) && !loose.contains(&axis) {
                    loose.push(axis);
                }
            }
            counts.push(Count { position, value, exact, loose });
        }
    }
    counts
}

fn find_exact_axes(
    input: &Input,
    position: Position,
    value: usize,
    sections: &[Range<usize>],
) -> Vec<Axis> {
    let (line, token) = position;
    let mut axes = Vec::new();
    let mut add_tokens = |lines: Range<usize>, first, shapes: &[(usize, usize)]| {
        let width = input.width(lines.start) - first;
        if let Some(&(len, size)) = shapes.iter().find(|(len, size)| len * size == width) {
            axes.extend((len > 0).then_some(Axis {
                kind: AxisKind::Tokens(lines),
                first,
                size,
                len,
            }));
        }
    };
    add_tokens(line..line + 1, token + 1, &[(value, 1), (value, 2), (value, 3)]);
    for lines in sections {
        add_tokens(lines.clone(), 0, &[(value, 1), (value - 1, 1), (value + 1, 1), (value, 2)]);
    }
    let fills_section =
        |lines: &&Range<usize>| lines.len().abs_diff(value) <= 1 && input.width(lines.start) > 0;
    for lines in sections.iter().filter(fills_section) {
        axes.push(Axis::lines(lines.start, lines.len()));
    }
    // Lines of any widths that fill the rest of the input, as commands do.
    let rest = input.lines.len().checked_sub(value).map(|first| Axis::lines(first, value));
    let has_lines = axes.iter().any(|axis| matches!(axis.kind, AxisKind::Lines { .. }));
    let is_start =
        |first| sections.iter().take(HEADER_LINE_COUNT).any(|lines| lines.start == first);
    axes.extend(rest.filter(|rest| is_start(rest.first) && !has_lines));

    let create_character_axis = |lines, skipped| Axis {
        kind: AxisKind::Characters(lines, skipped),
        first: 0,
        size: 1,
        len: value,
    };
    let get_length = |line: usize, skipped: usize| {
        let tokens = input.lines[line].iter().skip(skipped);
        tokens.map(|token| token.chars().count() + 1).sum::<usize>().saturating_sub(1)
    };
    let last = input.width(line) - 1;
    axes.extend(
        (last > token && get_length(line, last) == value)
            .then(|| create_character_axis(line..line + 1, last)),
    );
    let mut rows = line + 1..input.lines.len();
    if let Some(first) =
        rows.clone().take(HEADER_LINE_COUNT).find(|&row| get_length(row, 0) == value)
    {
        rows.start = first;
        let len = rows.take_while(|&row| [0, value].contains(&get_length(row, 0))).count();
        axes.push(create_character_axis(first..first + len, 0));
    }
    axes
}

fn find_loose_axes(
    input: &Input,
    position: Position,
    value: usize,
    sections: &[Range<usize>],
) -> Vec<Axis> {
    let line_count = input.lines.len();
    let mut axes = Vec::new();
    // Layers, and items of several lines, with or without a line between them.
    let (line, token) = position;
    let mut positions = Vec::new();
    for other_token in 0..input.width(line).min(MAX_RECORD_WIDTH) {
        if other_token != token {
            positions.push((line, other_token));
        }
    }
    for previous_line in line.saturating_sub(2)..line {
        positions.push((previous_line, 0));
    }
    positions.push((line + 1, 0));
    let mut other_counts = Vec::new();
    for position in positions {
        if let Some(other @ 2..) = input.get_count(position) {
            other_counts.push(other);
        }
    }
    other_counts.extend_from_slice(&[2, 3]);
    for other in other_counts {
        for &Range { start: first, .. } in &sections[..sections.len().min(2)] {
            let is_end = |end: usize| {
                end <= line_count
                    && (end + 1 >= line_count || input.width(end) != input.width(end - 1))
            };
            for gap in [0, 1] {
                let (size, stride) = (other + gap, value + gap);
                let blocks = Axis { size, ..Axis::lines(first, value) };
                let kind = AxisKind::Lines { layers: other, stride };
                let rows = Axis { kind, ..Axis::lines(first, value) };
                axes.extend(is_end(first + size * value).then_some(blocks));
                axes.extend(is_end(first + stride * (other - 1) + value).then_some(rows));
            }
        }
    }
    // Lines of several widths, or two lists of one width.
    for len in [value, value - 1] {
        let mut add_lines = |first: usize| {
            if first > line && first + len <= line_count && len > 0 {
                axes.push(Axis::lines(first, len));
            }
        };
        let near_sections = &sections[..sections.len().min(3)];
        for lines in near_sections {
            add_lines(lines.start);
        }
        add_lines(line + 2);
        for lines in near_sections {
            add_lines(lines.end.saturating_sub(len));
        }
        add_lines(line_count.saturating_sub(len));
    }
    axes
}

/// The lists that `count` may count, each with its rank: 0 for the most likely.
fn guess_counted_lists(input: &Input, count: &Count, all_counts: &[Count]) -> Vec<(usize, List)> {
    let Count { position, value: len, exact, loose } = count;
    let list =
        |axes: Vec<Axis>| List { len: *len, counts: vec![*position], axes, ..List::default() };
    // Where lengths agree by chance, as in a square grid, only some of the axes are this list's.
    let mut lists = Vec::from_iter((!exact.is_empty()).then(|| (0, list(exact.clone()))));
    for index in (0..exact.len()).filter(|_| exact.len() > 1) {
        lists.push((1, list(vec![exact[index].clone()])));
        let others = [&exact[..index], &exact[index + 1..]].concat();
        lists.extend((others.len() > 1).then(|| (1, list(others))));
    }
    let non_line_axes: Vec<_> =
        exact.iter().filter(|axis| !matches!(axis.kind, AxisKind::Lines { .. })).cloned().collect();
    for (index, axis) in loose.iter().enumerate() {
        let rank = 1 + usize::from(index >= 3) + usize::from(index >= 8);
        lists.push((rank, list(vec![axis.clone()])));
        let combined_axes = [&non_line_axes[..], std::slice::from_ref(axis)].concat();
        lists.extend((!non_line_axes.is_empty()).then(|| (rank, list(combined_axes))));
    }
    if position.0 >= HEADER_LINE_COUNT {
        return lists;
    }

    let mut renumbered = Vec::new();
    for (rank, list) in &lists {
        let permutation = find_permutation(input, list).map(Renumber::Permutation);
        renumbered.extend(permutation.map(|renumber| (*rank, List { renumber, ..list.clone() })));
    }
    for (penalty, indices) in guess_indices(input, count, all_counts).into_iter().enumerate() {
        let renumber = Renumber::Indices(indices.clone());
        let indexed = |axes| List { renumber: renumber.clone(), ..list(axes) };
        for (rank, list) in &lists {
            if *rank <= 1 {
                renumbered.push((rank + penalty + 1, indexed(list.axes.clone())));
            }
        }
        renumbered.push((penalty + usize::from(!exact.is_empty()), indexed(Vec::new())));
        for (edges, counts) in find_edge_lists(count, all_counts, &indices) {
            let own_axes = exact.iter().filter(|axis| axis.len == *len && **axis != edges);
            let own_axes: Vec<_> = own_axes.cloned().collect();
            for axes in (!own_axes.is_empty()).then_some(own_axes).into_iter().chain([Vec::new()]) {
                let renumber = Renumber::Contract(Box::new(indexed(axes)));
                let (len, counts, axes) = (edges.len, counts.clone(), vec![edges.clone()]);
                // Edges that have a count of their own are more simply deleted.
                let rank = penalty + counts.len();
                renumbered.push((rank, List { len, counts, axes, renumber }));
            }
        }
    }
    lists.append(&mut renumbered);
    lists
}

/// The positions of a list's items, if they are all different and leave no gap.
fn find_permutation(input: &Input, list: &List) -> Option<Rc<[Position]>> {
    let [axis] = &list.axes[..] else { return None };
    let items = axis.first..axis.first + axis.len;
    let field = match &axis.kind {
        AxisKind::Tokens(lines) if lines.len() == 1 => {
            Field { lines: lines.clone(), tokens: items }
        }
        AxisKind::Lines { layers: 1, .. } => Field { lines: items, tokens: 0..1 },
        _ => return None,
    };
    let mut values = Vec::new();
    for position in field.positions() {
        values.push(input.get_count(position)?);
    }
    sort_by_rank(&mut values, &|&value| (value, 0));
    let is_permutation = values.iter().copied().eq(values[0]..values[0] + list.len);
    (is_permutation && values[0] <= 1).then(|| field.positions().collect())
}

/// Guesses which numbers are indices below `count`: those after its line except its own items, then
/// including them, and then also those in its line.
fn guess_indices(input: &Input, count: &Count, all_counts: &[Count]) -> Vec<Rc<[Position]>> {
    let is_index = |position| input.get_count(position).is_some_and(|index| index <= count.value);
    let is_count = |position: &Position| {
        let mut others = all_counts.iter().filter(|other| other.position == *position);
        *position == count.position
            || others.any(|other| input.width(position.0) == 1 && !other.exact.is_empty())
    };
    let find_positions = |lines| {
        let mut positions = Vec::new();
        for field in input.list_fields(lines) {
            if field.positions().all(is_index) {
                for position in field.positions() {
                    if !is_count(&position) {
                        positions.push(position);
                    }
                }
            }
        }
        positions
    };
    let (line, mut later) = (count.position.0, Vec::new());
    for lines in input.list_sections(line + 1, usize::MAX) {
        later.append(&mut find_positions(lines));
    }
    let mut with_same_line = later.clone();
    for position in find_positions(line..line + 1) {
        if all_counts.iter().all(|other| other.position != position || other.exact.is_empty()) {
            with_same_line.push(position);
        }
    }
    let is_item = |position: &Position| {
        count.exact.iter().filter(|axis| axis.len == count.value).any(|axis| match &axis.kind {
            AxisKind::Lines { .. } => (axis.first..axis.first + axis.len).contains(&position.0),
            AxisKind::Tokens(lines) => lines.len() == 1 && lines.start == position.0,
            _ => false,
        })
    };
    let mut outside_items = later.clone();
    outside_items.retain(|position| !is_item(position));
    // Each guess contains the previous one, so it is new only if it is longer.
    let (mut guesses, mut previous_len) = (Vec::new(), 0);
    for positions in [outside_items, later, with_same_line] {
        if positions.len() > previous_len {
            previous_len = positions.len();
            guesses.push(Rc::from(positions));
        }
    }
    guesses
}

/// The lists of lines that begin with two nodes, each with its own count unless it is a tree's.
fn find_edge_lists(
    nodes: &Count,
    all_counts: &[Count],
    indices: &[Position],
) -> Vec<(Axis, Vec<Position>)> {
    let is_edges = |axis: &Axis| {
        let ends = [axis.first, axis.first + axis.len - 1];
        *axis == Axis::lines(axis.first, axis.len)
            && ends.iter().all(|&line| [0, 1].iter().all(|&end| indices.contains(&(line, end))))
            && indices
                .iter()
                .filter(|position| position.1 < 2 && (ends[0]..=ends[1]).contains(&position.0))
                .count()
                == 2 * axis.len
    };
    let mut lists = Vec::new();
    for count in all_counts
        .iter()
        .filter(|count| count.position.0 < HEADER_LINE_COUNT && !indices.contains(&count.position))
    {
        let is_tree = count.position == nodes.position;
        let len = count.value - usize::from(is_tree);
        let counts = if is_tree { Vec::new() } else { vec![count.position] };
        let max_list_count = lists.len() + 2;
        for axis in count.exact.iter().chain(&count.loose) {
            if lists.len() < max_list_count && axis.len == len && is_edges(axis) {
                lists.push((axis.clone(), counts.clone()));
            }
        }
    }
    lists
}

/// Lists that nothing counts: all the lines, and the columns, tokens and characters of some.
fn guess_uncounted_lists(input: &Input, max_count: usize) -> impl Iterator<Item = List> {
    let line_count = input.lines.len();
    let mut axes = vec![Axis::lines(0, line_count)];
    let mut sections = input.list_sections(0, usize::MAX);
    sections.retain(|lines| lines.len() > 1);
    sections.truncate(max_count);
    let mut longest = Vec::from_iter(0..line_count);
    let get_length =
        |line: usize| input.lines[line].iter().map(|token| token.len() + 1).sum::<usize>();
    sort_by_rank(&mut longest, &|&line| (0, get_length(line)));
    for &line in &longest[..line_count.min(max_count)] {
        sections.push(line..line + 1);
    }
    for lines in sections {
        let (line, width) = (lines.start, input.width(lines.start));
        let axis = |kind, len| Axis { kind, first: 0, size: 1, len };
        axes.extend((width > 1).then(|| axis(AxisKind::Tokens(lines.clone()), width)));
        let first_word = (0..width).find(|&token| input.get_count((line, token)).is_none());
        if let Some(skipped) = first_word.or((width == 1).then_some(0)) {
            axes.push(axis(AxisKind::Characters(lines, skipped), get_length(line) - 1));
        }
    }
    axes.into_iter().map(|axis| List { len: axis.len, axes: vec![axis], ..List::default() })
}
