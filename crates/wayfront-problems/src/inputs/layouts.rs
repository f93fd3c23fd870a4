//! The patterns of walls in generated grids.

use fastrand::Rng;

use super::{Case, GridInputs};

/// A grid of about this size. Styles from [`STYLES`](super::STYLES) up are scattered walls.
pub(super) fn styled(
    grid: &GridInputs,
    size: [usize; 2],
    number: u32,
    style: usize,
    rng: &mut Rng,
) -> Case {
    let [rows, columns] = size.map(|side| side.clamp(*grid.sides.start(), *grid.sides.end()));
    match (style, grid.layout) {
        (8, _) => return corridor(grid, [rows, columns], rng),
        (9, Some(layout)) => return layout(number, rng),
        _ => {}
    }
    let is_turned = rng.bool();
    let (rows, columns) = if is_turned { (columns, rows) } else { (rows, columns) };
    let (k, last) = (number as usize, rows + columns - 2);
    let (density, thickness) = (rng.f32() * 0.6, if rng.bool() { 1 } else { rng.usize(1..=k + 1) });
    let lines = (k + rng.usize(..2)).max(1);
    let carved = if matches!(style, 3 | 4) { maze(rows, columns, rng) } else { Vec::new() };
    let blank = Case { number, ..Case::default() };
    let mut case = blank.regrid(rows, columns, |row, column| {
        let is_wall = match style {
            0 => false,
            // The longest route, by switchbacks.
            1 => row % (thickness + 1) > 0 && column != [columns - 1, 0][row / (thickness + 1) % 2],
            // The far corner behind K walls, or one more.
            2 => (1..=lines).contains(&(last - row - column)) || rng.f32() < density / 3.0,
            3 => !carved[row * columns + column],
            4 => !carved[row * columns + column] && rng.u8(..10) > 0,
            // As many walls right across.
            5 => {
                (row + column) * (lines + 1) % (last + 1) <= lines && row + column > 0
                    || rng.f32() < density / 2.0
            }
            6 => rng.f32() > density / 3.0,
            7 => rng.f32() < 0.2,
            _ => rng.f32() < density,
        };
        if is_wall { grid.wall } else { grid.open }
    });
    add_special_cells(grid, &mut case, rng);
    if is_turned { case.transposed() } else { case }
}

/// Which cells are open in a maze made by randomised depth-first search.
fn maze(rows: usize, columns: usize, rng: &mut Rng) -> Vec<bool> {
    let (mut open, mut walk) = (vec![false; rows * columns], vec![(0_usize, 0_usize)]);
    while let Some(&(row, column)) = walk.last() {
        open[row * columns + column] = true;
        let mut ways = [
            (row + 2, column),
            (row.wrapping_sub(2), column),
            (row, column + 2),
            (row, column.wrapping_sub(2)),
        ];
        rng.shuffle(&mut ways);
        match ways.into_iter().find(|&(r, c)| r < rows && c < columns && !open[r * columns + c]) {
            Some(next) => {
                open[row.midpoint(next.0) * columns + column.midpoint(next.1)] = true;
                walk.push(next);
            }
            None => drop(walk.pop()),
        }
    }
    // With an even side, the far corner is just outside the maze.
    open[(rows - 1) * columns + (columns - 1) / 2 * 2] = true;
    open
}

/// Adds the cells that are neither open nor walls.
fn add_special_cells(grid: &GridInputs, case: &mut Case, rng: &mut Rng) {
    if grid.is_corner_to_corner() {
        return;
    }
    let (rows, columns) = (case.rows, case.columns);
    if grid.some.is_none() && rows.min(columns) > 2 && rng.bool() {
        // With no marked exit, any edge cell is one, so a route is long only if most are walls.
        let (inside, gap) = (case.clone(), rng.usize(..rows));
        *case = case.regrid(rows, columns, |row, column| match (row, column) {
            _ if (row, column) == (gap.clamp(1, rows - 2), columns - 1) => grid.open,
            _ if row % (rows - 1) == 0 || column % (columns - 1) == 0 => grid.wall,
            _ => inside.at(row - 1, column - 1),
        });
    }
    let mut free: Vec<_> =
        (0..case.cells.len()).filter(|&at| case.cells[at] == grid.open).collect();
    let ends = [free.first(), free.last()].map(|end| end.copied().filter(|_| rng.bool()));
    rng.shuffle(&mut free);
    let few = |rng: &mut Rng| if rng.bool() { 1 } else { rng.usize(1..=1 + free.len() / 12) };
    let kinds = &grid.others
        [..if rng.bool() { grid.others.len() } else { rng.usize(..=grid.others.len()) }];
    let kinds = if rng.bool() { kinds } else { &grid.others[grid.others.len() - kinds.len()..] };
    let mut wanted: Vec<u8> = kinds
        .iter()
        .flat_map(|&kind| vec![kind; few(rng).min(1 + 40 / kinds.len().pow(2))])
        .collect();
    wanted.extend(grid.some.into_iter().flat_map(|kind| vec![kind; few(rng) - 1]));
    wanted.into_iter().zip(&free).for_each(|(kind, &at)| case.cells[at] = kind);
    for (kind, end) in [grid.some, grid.one].into_iter().zip(ends.into_iter().rev()) {
        if let Some(kind) = kind {
            let at = end.or(free.pop()).unwrap_or_else(|| rng.usize(..case.cells.len()));
            case.cells[at] = kind;
        }
    }
}

/// One corridor that winds through the whole grid, with the least K.
pub(super) fn corridor(grid: &GridInputs, [rows, columns]: [usize; 2], rng: &mut Rng) -> Case {
    // With no marked exit, any edge cell is one, so the corridor needs a wall round it.
    let rim = usize::from(grid.one.is_some() && grid.some.is_none() && rows.min(columns) > 2);
    let (height, width, number) = (rows - 2 * rim, columns - 2 * rim, *grid.k.start());
    let pitch = number as usize + 2;
    let mut corridor = Vec::new();
    for row in 0..height {
        let ends_right = (row / pitch).is_multiple_of(2);
        let columns = (0..width).map(|column| if ends_right { column } else { width - 1 - column });
        let open = columns.skip(if row % pitch == 0 { 0 } else { width - 1 });
        corridor.extend(open.map(|column| (row + rim) * (width + 2 * rim) + column + rim));
    }
    let mut case = Case { number, ..Case::default() }.regrid(rows, columns, |_, _| grid.wall);
    corridor.iter().for_each(|&at| case.cells[at] = grid.open);
    let (first, last) = (corridor[0], corridor[corridor.len() - 1]);
    match (grid.one, grid.some) {
        (Some(start), Some(exit)) if corridor.len() > grid.others.len() + 4 => {
            // Each key is behind the door of the one before, at the other end of the corridor.
            let mut pairs: Vec<_> = grid.others.chunks(2).collect();
            rng.shuffle(&mut pairs);
            let keys = pairs.iter().map(|pair| pair[0]).chain([exit]);
            let doors = [grid.open].into_iter().chain(pairs.iter().map(|pair| pair[1]));
            for (index, (door, key)) in doors.zip(keys).enumerate() {
                let depth = (pairs.len() - index) / 2 * 2;
                let from_end =
                    |depth| if index % 2 == 0 { depth } else { corridor.len() - 1 - depth };
                case.cells[corridor[from_end(depth + 1)]] = door;
                case.cells[corridor[from_end(depth)]] = key;
            }
            case.cells[corridor[8]] = start;
        }
        (Some(start), _) => {
            case.cells[last + rim * columns] = grid.some.unwrap_or(grid.open);
            case.cells[first] = start;
        }
        (None, Some(source)) => case.cells[first] = source,
        (None, None) => {}
    }
    case
}
