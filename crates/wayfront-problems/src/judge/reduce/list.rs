//! A list in an input, and how to delete from it.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::input::{Input, Position};
use super::rank::sort_by_rank;

/// The unit that an axis indexes.
#[derive(Clone, PartialEq)]
pub enum AxisKind {
    /// Lines, repeated in each of `layers` blocks that start `stride` lines apart.
    Lines { layers: usize, stride: usize },
    /// The tokens of each of these lines.
    Tokens(Range<usize>),
    /// The characters of each of these lines, after this many tokens.
    Characters(Range<usize>, usize),
    /// The runs of lines between these bounds.
    Blocks(Rc<[usize]>),
}

/// The location of a list's items: `len` items from index `first`, each of `size` lines, tokens or
/// characters.
#[derive(Clone, PartialEq)]
pub struct Axis {
    pub kind: AxisKind,
    pub first: usize,
    pub size: usize,
    pub len: usize,
}

impl Axis {
    pub fn lines(first: usize, len: usize) -> Self {
        Self { kind: AxisKind::Lines { layers: 1, stride: 0 }, first, size: 1, len }
    }

    /// Whether the line, token or character at `index` is removed. An axis of N - 1 or N + 1 items
    /// is aligned at its end.
    fn is_item_removed(&self, index: usize, removed: &[bool]) -> bool {
        let item = index.checked_sub(self.first).map(|offset| offset / self.size);
        let item = item.filter(|&item| item < self.len);
        item.and_then(|item| (item + removed.len()).checked_sub(self.len))
            .is_some_and(|item| removed[item])
    }
}

/// How other numbers change when items are removed.
#[derive(Clone, Default)]
pub enum Renumber {
    #[default]
    Nothing,
    /// These are indices of items, such as the ends of edges or of ranges.
    Indices(Rc<[Position]>),
    /// The items are these numbers, a permutation, and stay one.
    Permutation(Rc<[Position]>),
    /// The items are edges between these nodes, and are contracted, so that a tree stays a tree.
    Contract(Box<List>),
}

/// Items that are indexed by all `axes` at once, and the numbers that count them.
#[derive(Clone, Default)]
pub struct List {
    pub len: usize,
    pub counts: Vec<Position>,
    pub axes: Vec<Axis>,
    pub renumber: Renumber,
}

impl List {
    /// The input without the `removed` items.
    pub fn remove_items(&self, input: &Input, removed: &[bool]) -> String {
        let mut edit = Edit { input: input.clone(), is_dropped: vec![false; input.lines.len()] };
        match &self.renumber {
            Renumber::Nothing => edit.delete_items(self, removed),
            Renumber::Indices(_) => {
                edit.renumber(self, removed, &|item| item);
                edit.delete_items(self, removed);
            }
            Renumber::Permutation(positions) => {
                let mut kept = Vec::new();
                for (&position, &is_removed) in positions.iter().zip(removed) {
                    if !is_removed {
                        kept.push(position);
                    }
                }
                sort_by_rank(&mut kept, &|&position| (input.get_count(position).unwrap_or(0), 0));
                let base = detect_index_base(input, positions);
                for (rank, &position) in kept.iter().enumerate() {
                    edit.input.set_token(position, (base + rank) as i64);
                }
                edit.delete_items(self, removed);
            }
            Renumber::Contract(nodes) => self.contract(nodes, removed, &mut edit),
        }
        edit.input.format_lines(&|line| !edit.is_dropped[line])
    }

    /// The number of lines that its items occupy.
    pub fn count_lines(&self) -> usize {
        let lines = |axis: &Axis| match &axis.kind {
            AxisKind::Lines { layers, .. } => layers * axis.len * axis.size,
            AxisKind::Blocks(bounds) => bounds[axis.len] - bounds[0],
            AxisKind::Tokens(_) | AxisKind::Characters(..) => 0,
        };
        self.axes.iter().map(lines).sum()
    }

    /// A key that identifies this guess while other lists shrink.
    pub fn compute_signature(&self) -> Vec<usize> {
        let mut signature = Vec::new();
        for &(line, token) in &self.counts {
            signature.extend_from_slice(&[line, token]);
        }
        for Axis { kind, first, size, len } in &self.axes {
            let kind = match kind {
                AxisKind::Lines { layers, stride } => [0, *layers, stride.saturating_sub(*len)],
                AxisKind::Tokens(lines) => [1, lines.start, 0],
                AxisKind::Characters(lines, skipped) => [2, lines.start, *skipped],
                AxisKind::Blocks(bounds) => [3, bounds[1], 0],
            };
            signature.extend_from_slice(&kind);
            signature.extend_from_slice(&[*first, *size, len.wrapping_sub(self.len)]);
        }
        match &self.renumber {
            Renumber::Nothing => {}
            Renumber::Indices(positions) => signature.extend_from_slice(&[4, positions.len()]),
            Renumber::Permutation(_) => signature.push(5),
            Renumber::Contract(nodes) => signature.append(&mut nodes.compute_signature()),
        }
        signature
    }

    /// Marks the items that no index refers to, if there are indices.
    pub fn find_unused(&self, input: &Input) -> Option<Vec<bool>> {
        let mut is_unused = vec![true; self.len];
        let (indices, base) = self.get_indices(input)?;
        for index in indices.iter().filter_map(|&position| input.get_count(position)) {
            is_unused[(index - base).min(self.len - 1)] = false;
        }
        Some(is_unused)
    }

    fn get_indices(&self, input: &Input) -> Option<(&[Position], usize)> {
        let Renumber::Indices(positions) = &self.renumber else { return None };
        Some((positions, detect_index_base(input, positions)))
    }

    fn contract(&self, nodes: &Self, removed: &[bool], edit: &mut Edit) {
        let base = nodes.get_indices(&edit.input).map_or(0, |(_, base)| base);
        let end = |position| {
            edit.input.get_count(position).map_or(0, |end| (end - base).min(nodes.len - 1))
        };
        let (mut edges, mut parents) = (Vec::new(), Vec::from_iter(0..nodes.len));
        for (edge, &is_removed) in removed.iter().enumerate() {
            let line = self.axes[0].first + edge;
            let (from, to) = (end((line, 0)), end((line, 1)));
            edges.push((from, to));
            if is_removed {
                let (from, to) = (find_root(&mut parents, from), find_root(&mut parents, to));
                parents[from.max(to)] = from.min(to);
            }
        }
        let (mut roots, mut merged) = (Vec::new(), Vec::new());
        for node in 0..nodes.len {
            roots.push(find_root(&mut parents, node));
            merged.push(roots[node] != node);
        }
        // The resulting self-loops and parallel edges are seldom legal.
        let (mut seen, mut removed_edges) = (HashSet::new(), removed.to_vec());
        for (edge, &(from, to)) in edges.iter().enumerate() {
            let (from, to) = (roots[from], roots[to]);
            let is_redundant = from == to || !seen.insert((from.min(to), from.max(to)));
            removed_edges[edge] |= is_redundant && !self.counts.is_empty();
        }
        edit.renumber(nodes, &merged, &|node| roots[node]);
        edit.delete_items(self, &removed_edges);
        edit.delete_items(nodes, &merged);
    }
}

/// Whether indices are counted from 0 or from 1.
fn detect_index_base(input: &Input, indices: &[Position]) -> usize {
    usize::from(indices.iter().all(|&position| input.get_count(position) != Some(0)))
}

fn find_root(parents: &mut [usize], mut node: usize) -> usize {
    while parents[node] != node {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    node
}

/// Removed lines are only marked, so that positions stay valid.
struct Edit<'a> {
    input: Input<'a>,
    is_dropped: Vec<bool>,
}

impl Edit<'_> {
    /// Compacts a list's indices. An index of a removed item is mapped to the preceding item.
    fn renumber(&mut self, list: &List, removed: &[bool], replacement: &dyn Fn(usize) -> usize) {
        let Some((indices, base)) = list.get_indices(&self.input) else { return };
        let prefix_counts = removed.iter().scan(0, |kept: &mut usize, &is_removed| {
            *kept += usize::from(!is_removed);
            Some(*kept)
        });
        let prefix_counts: Vec<_> = prefix_counts.collect();
        for &position in indices {
            let Some(index) = self.input.get_count(position) else { continue };
            let item = replacement((index - base).min(list.len - 1));
            self.input
                .set_token(position, prefix_counts[item].saturating_sub(1) as i64 + base as i64);
        }
    }

    fn delete_items(&mut self, list: &List, removed: &[bool]) {
        let removed_count = removed.iter().filter(|&&is_removed| is_removed).count();
        for &position in &list.counts {
            let Some(count) = self.input.get_count(position) else { continue };
            self.input.set_token(position, count.saturating_sub(removed_count) as i64);
        }
        list.axes.iter().for_each(|axis| self.delete_along(axis, removed));
    }

    fn delete_along(&mut self, axis: &Axis, removed: &[bool]) {
        let is_kept = || {
            let mut indices = 0..;
            move || indices.next().is_some_and(|index| !axis.is_item_removed(index, removed))
        };
        match &axis.kind {
            AxisKind::Lines { layers, stride } => {
                for line in axis.first..axis.first + axis.len * axis.size {
                    for layer in (0..*layers).filter(|_| axis.is_item_removed(line, removed)) {
                        self.is_dropped[line + layer * stride] = true;
                    }
                }
            }
            AxisKind::Tokens(lines) => {
                for line in &mut self.input.lines[lines.clone()] {
                    let mut is_kept = is_kept();
                    line.retain(|_| is_kept());
                }
            }
            AxisKind::Characters(lines, skipped) => {
                for line in &mut self.input.lines[lines.clone()] {
                    if line.len() > *skipped {
                        let (mut text, mut is_kept) =
                            (line.split_off(*skipped).join(" "), is_kept());
                        text.retain(|_| is_kept());
                        line.push(Cow::Owned(text));
                    }
                }
            }
            AxisKind::Blocks(bounds) => {
                for (block, &is_removed) in bounds.windows(2).zip(removed) {
                    self.is_dropped[block[0]..block[1]].fill(is_removed);
                }
            }
        }
    }
}
