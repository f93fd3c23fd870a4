//! Sokoban levels and collections, in the text of `.xsb` and `.sok` files or the XML of `.slc` files.

mod boards;
mod run_lengths;
mod xml;

use wayfront::level::{Rules, Tile};
use wayfront::message;

use self::boards::Board;
pub(super) use self::xml::is_xml_collection;
use super::collection::Collection;
use super::{Context, Count, Legend, MapOptions, TileMap};
use crate::{Result, RulesFile, Text};

const LEGEND: &str = include_str!("legend.toml");
/// The number of boards sampled to detect the format by content, which bounds the time for that.
const MAX_SAMPLED_BOARDS: usize = 4;

struct Sokoban {
    text: Text,
    boards: Vec<Board>,
    tiles: Vec<Tile>,
}

/// The canonical character for `square`, as the format has two notations.
fn normalize_square(square: char) -> Option<char> {
    match square {
        '#' | ' ' | '.' | '$' | '*' | '@' | '+' => Some(square),
        '-' | '_' => Some(' '),
        'b' => Some('$'),
        'B' => Some('*'),
        'p' => Some('@'),
        'P' => Some('+'),
        _ => None,
    }
}

/// Other text maps use the same characters, so a file without a Sokoban extension needs a board
/// with one pusher and a target for each box.
pub(super) fn matches_format(context: &Context<'_>, text: &Text) -> bool {
    if is_xml_collection(text) {
        return true;
    }
    let extension = context.name.rsplit_once('.').map_or("", |parts| parts.1);
    let is_named = ["xsb", "sok"].iter().any(|expected| extension.eq_ignore_ascii_case(expected));
    let legend = context.options.rules.tiles();
    let has_boxes = || {
        let bytes = text.bytes();
        memchr::memchr2(b'$', b'*', bytes).or_else(|| memchr::memchr2(b'b', b'B', bytes)).is_some()
    };
    if legend.is_some_and(|tiles| tiles.iter().all(|tile| !tile.r#box)) || !has_boxes() {
        return false;
    }
    let is_puzzle = |board| {
        let rows =
            run_lengths::decode_rows(text, board, |square| normalize_square(square).is_some());
        let squares =
            rows.iter().flatten().flatten().filter_map(|&square| normalize_square(square));
        let count =
            |symbols: &str| squares.clone().filter(|&square| symbols.contains(square)).count();
        count("@+") == 1 && (1..=count("$*")).contains(&count(".*+"))
    };
    let boards = boards::find_boards(text, MAX_SAMPLED_BOARDS, &mut context.memory.clone())
        .unwrap_or_default();
    // One drawing with a legend of its own is a text map, even if a row of it looks like a title.
    is_named
        || match legend {
            None => boards.iter().any(is_puzzle),
            Some(_) => boards.len() > 1 && boards.iter().all(is_puzzle),
        }
}

pub(super) fn read(context: &mut Context<'_>, text: &Text) -> Result<Box<dyn Collection>> {
    let text = context.decode(context.name, text.bytes())?;
    let boards = if is_xml_collection(&text) {
        xml::read_boards(&text, &mut context.memory)?
    } else {
        boards::find_boards(&text, usize::MAX, &mut context.memory)?
    };
    let legend = RulesFile::read(&Text::new("legend.toml", LEGEND)?)?;
    Ok(Box::new(Sokoban { text, boards, tiles: legend.tiles().unwrap_or_default().to_vec() }))
}

/// Makes it the goal to cover the targets.
pub(super) fn set_rules(options: &MapOptions, rules: &mut Rules, tiles: &mut [Tile]) {
    rules.goal_covered |= options.rules.tiles().is_none() || tiles.iter().any(|tile| tile.target);
}

/// Replaces the costs with what the options count.
pub(super) fn set_costs(options: &MapOptions, rules: &mut Rules, tiles: &mut [Tile]) {
    if let Some(count) = options.count {
        let (step, push) = if count == Count::Pushes { (0.0, 1.0) } else { (1.0, 0.0) };
        tiles.iter_mut().for_each(|tile| tile.cost = step);
        (rules.step_cost, rules.push_cost) = (0.0, push);
    }
}

impl Collection for Sokoban {
    fn level_names(&self) -> Vec<&str> {
        self.boards.iter().map(|board| board.title.as_str()).collect()
    }

    fn read_level(&self, context: &mut Context<'_>, index: usize) -> Result<TileMap> {
        let (text, board) = (&self.text, &self.boards[index]);
        let mut legend = Legend::new(context, self.tiles.clone());
        let is_square = |square| normalize_square(square).is_some() || legend.has_rule_for(square);
        let rows = run_lengths::decode_rows(text, board, is_square)?;
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut cells =
            context.memory.reserve(context.check_area(rows.len() as u64, columns as u64)?)?;
        for (row, squares) in rows.iter().enumerate() {
            for column in 0..columns {
                let square = squares.get(column).copied().unwrap_or(' ');
                let square = normalize_square(square)
                    .filter(|_| !legend.has_rule_for(square))
                    .unwrap_or(square);
                cells.push(
                    legend
                        .resolve_cell(square.encode_utf8(&mut [0; 4]), (row, column))
                        .unwrap_or(0),
                );
            }
        }
        legend.check_unknown_tiles(|cause| text.error(board.start, cause))?;
        let grid = TileMap { legend, columns, cells };
        self.check_board(context, board, &rows, &grid)?;
        Ok(grid)
    }

    fn default_rules(&self) -> Option<&'static str> {
        Some(LEGEND)
    }
}

impl Sokoban {
    /// Fails if damage to a board makes it ambiguous. `rows` are its squares as they were written.
    fn check_board(
        &self,
        context: &mut Context<'_>,
        board: &Board,
        rows: &[Vec<char>],
        grid: &TileMap,
    ) -> Result<()> {
        let get_tile = |cell: usize| &grid.legend.used_tiles()[usize::from(grid.cells[cell])];
        let find_cells = |predicate: fn(&Tile) -> bool| {
            (0..grid.cells.len()).filter(move |&cell| predicate(get_tile(cell)))
        };
        let mut stack = Vec::from_iter(find_cells(|tile| tile.start));
        if stack.len() != 1 && context.options.from.is_none() && !context.options.without_ends {
            let cause = message!("map-sokoban-pusher-count", count = stack.len());
            let help = message!("map-sokoban-pusher-count-help");
            return Err(self.text.error(board.start, cause).help(help));
        }
        let (box_count, target_count) =
            (find_cells(|tile| tile.r#box).count(), find_cells(|tile| tile.target).count());
        if box_count < target_count && !context.options.rules.rules().goal_covered {
            let cause = message!("map-sokoban-ambiguous-goal", box_count, target_count);
            let help = message!("map-sokoban-ambiguous-goal-help");
            context.reject_ambiguity(self.text.error(board.start, cause).help(help))?;
        } else if box_count != target_count {
            context.add_note(message!("map-sokoban-unequal-counts", box_count, target_count));
        }
        let (columns, mut is_seen) = (grid.columns, vec![false; grid.cells.len()]);
        let indents: Vec<_> = rows
            .iter()
            .map(|row| row.iter().take_while(|&&square| square == ' ').count())
            .collect();
        let mut edge_cell = None;
        while let Some(cell) = stack.pop() {
            // A box on a target may be part of the outer wall.
            let is_wall = get_tile(cell).solid || get_tile(cell).r#box && get_tile(cell).target;
            let (row, column) = (cell / columns, cell % columns);
            if is_wall || std::mem::replace(&mut is_seen[cell], true) {
                continue;
            }
            if !(indents[row]..rows[row].len()).contains(&column) {
                let cause = message!("map-sokoban-ambiguous-blank", row, column);
                let help = message!("map-sokoban-ambiguous-blank-help");
                return context.reject_ambiguity(self.text.error(board.start, cause).help(help));
            }
            let neighbors = [
                (column > 0).then(|| cell - 1),
                (column + 1 < columns).then_some(cell + 1),
                cell.checked_sub(columns),
                (row + 1 < rows.len()).then_some(cell + columns),
            ];
            edge_cell = edge_cell.or(neighbors.contains(&None).then_some((row, column)));
            stack.extend(neighbors.into_iter().flatten());
        }
        if let Some((row, column)) = edge_cell {
            context.add_note(message!("map-sokoban-open-walls", row, column));
        }
        Ok(())
    }
}
