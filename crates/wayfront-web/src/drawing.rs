//! Any level as a text map with one character to a cell, and its rules, so that it can be painted.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use wayfront::grid::Position;
use wayfront::level::{Level, Object, Tile};
use wayfront_formats::internal::{escape, write_rules};
use wayfront_formats::{MapOptions, Note, read_map};
use wayfront_report::tiles::find_cells;
use wayfront_report::{Language, localize};

use crate::palette::{Names, is_drawable};
use crate::reply::Result;
use crate::rules_file::read_rules;

const MAX_RENAME_COMMENTS: usize = 40;

#[derive(Serialize)]
pub struct Drawing {
    map: String,
    rules: String,
    /// A cell of an editor's object that no tile can represent. The drawing is then read-only.
    inexact: Option<Position>,
}

/// Distinguishes cells with equal tiles that must not share a name.
#[derive(PartialEq, Eq, Hash, Clone, Copy)]
enum Group {
    None,
    /// A joined tile, by its index.
    Joined(u16),
    Object(usize),
    /// An end of a portal.
    Cell(Position),
}

impl Drawing {
    /// Keeps `rules`, with their comments, if the level's own tile names reproduce it. New rules
    /// start with the reader's `notes` as comments, because the text map will not cause them again.
    pub fn from_level(level: &Level, rules: &str, notes: &[Note]) -> Result<Self> {
        if level.tiles().iter().all(|tile| is_drawable(&tile.name)) {
            let file = read_rules(rules)?;
            let is_named = |tile| file.tiles().is_some_and(|named| named.contains(tile));
            let cells = level.cells().iter().map(|&index| &level.tiles()[usize::from(index)]);
            let map = format_rows(level, cells.map(|tile| tile.name.as_str()));
            let reread = read_map("", map.as_bytes(), None, &MapOptions::default().rules(&file));
            let is_same = reread.is_ok_and(|map| map.level == *level && map.notes.is_empty());
            if is_same && level.tiles().iter().all(is_named) {
                return Ok(Self { map, rules: rules.to_owned(), inexact: None });
            }
        }
        let mut drawing = Self::with_new_names(level);
        let notes = Vec::from_iter(notes.iter().map(Note::to_string));
        let lines = notes.iter().flat_map(|note| note.lines());
        drawing.rules.insert_str(0, &String::from_iter(lines.map(format_comment)));
        Ok(drawing)
    }

    fn with_new_names(level: &Level) -> Self {
        let portals = find_portals(level);
        let (mut groups, mut inexact) = (HashMap::new(), None);
        for (index, object) in level.objects().iter().enumerate() {
            for &cell in &object.cells {
                inexact = inexact.or(groups.insert(cell, Group::Object(index)).map(|_| cell));
            }
        }
        groups.extend(
            portals.iter().flat_map(|&(from, to)| [from, to]).map(|cell| (cell, Group::Cell(cell))),
        );

        let [starts, goals] = [level.starts(), level.goals()].map(HashSet::<_>::from_iter);
        let (mut tiles, mut tile_indices) = (Vec::<(Tile, Group, &str)>::new(), HashMap::new());
        let mut assign_tile_index = |(cell_index, &index): (usize, &u16)| {
            let (cell, old) = (
                (cell_index / level.columns(), cell_index % level.columns()),
                &level.tiles()[usize::from(index)],
            );
            let (start, goal) = (starts.contains(&cell), goals.contains(&cell));
            let default_group = if old.joined { Group::Joined(index) } else { Group::None };
            let group = groups.get(&cell).copied().unwrap_or(default_group);
            if old.joined && (group != default_group || (start, goal) != (old.start, old.goal)) {
                inexact = inexact.or(Some(cell));
            }
            *tile_indices.entry((index, start, goal, group)).or_insert_with(|| {
                let mut tile = old.clone();
                (tile.name, tile.start, tile.goal) = (String::new(), start, goal);
                tile.joined |= matches!(group, Group::Object(_));
                let existing_index =
                    tiles.iter().position(|other| other.0 == tile && other.1 == group);
                existing_index.unwrap_or_else(|| {
                    tiles.push((tile, group, &old.name));
                    tiles.len() - 1
                })
            })
        };
        let cells: Vec<_> = level.cells().iter().enumerate().map(&mut assign_tile_index).collect();
        let tile_at = |(row, column): Position| cells[row * level.columns() + column];

        let old_names = Vec::from_iter(tiles.iter().map(|(.., old)| *old));
        let mut tiles = assign_names(tiles);
        let renamed = tiles.iter().zip(old_names).filter(|(_, old)| old.chars().count() > 1);
        let renamed = renamed.map(|(tile, old)| {
            format_comment(&localize!(
                Language::English,
                "web-renamed-tile",
                name = tile.name,
                old_name = old
            ))
        });
        let heading = String::from_iter(renamed.take(MAX_RENAME_COMMENTS));
        for &(from, to) in &portals {
            tiles[tile_at(from)].to = Some(tiles[tile_at(to)].name.clone());
        }
        let is_exact = |object: &&Object| {
            let matches_object = |first: &Position| {
                let tile = &tiles[tile_at(*first)];
                (&tile.opens, &tile.gives) == (&object.opens, &object.gives)
                    && object.cells.iter().all(|&cell| tile_at(cell) == tile_at(*first))
            };
            object.cells.first().is_none_or(matches_object) && is_connected(&object.cells)
        };
        let inexact_object = level.objects().iter().find(|object| !is_exact(object));
        Self {
            map: format_rows(level, cells.iter().map(|&index| tiles[index].name.as_str())),
            rules: heading + &write_rules(level.rules(), &tiles),
            inexact: inexact.or(inexact_object.map(|object| object.cells[0])),
        }
    }
}

fn format_comment(text: &str) -> String {
    format!("# {}\n", escape(text))
}

fn format_rows<'a>(level: &Level, names: impl Iterator<Item = &'a str>) -> String {
    let get_separator =
        |cell_index: usize| if cell_index.is_multiple_of(level.columns()) { "\n" } else { "" };
    (1..).zip(names).flat_map(|(cell_index, name)| [name, get_separator(cell_index)]).collect()
}

/// Each portal's cell, and the cell that it leads to.
fn find_portals(level: &Level) -> Vec<(Position, Position)> {
    let pair = |from: Position| {
        let name = level.get(from)?.to.as_ref()?;
        Some((from, find_cells(level, |tile| tile.name == *name).find(|&to| to != from)?))
    };
    find_cells(level, |tile| tile.to.is_some()).filter_map(pair).collect()
}

/// Names each tile by the palette's character for it, or else a letter of its old name, or else any
/// unused character.
fn assign_names(tiles: Vec<(Tile, Group, &str)>) -> Vec<Tile> {
    let mut names = Names::default();
    let standard_name: Vec<_> =
        tiles.iter().map(|(tile, ..)| names.reserve_standard(tile)).collect();
    let name = |((mut tile, _, old), standard_name): ((Tile, _, &str), Option<String>)| {
        tile.name = standard_name.unwrap_or_else(|| names.reserve(old));
        tile
    };
    tiles.into_iter().zip(standard_name).map(name).collect()
}

fn is_connected(cells: &[Position]) -> bool {
    let mut unvisited = HashSet::<_>::from_iter(cells.iter().skip(1).copied());
    let mut stack = Vec::from_iter(cells.first().copied());
    while let Some((row, column)) = stack.pop() {
        let (up, back) = (row.wrapping_sub(1), column.wrapping_sub(1));
        let sides = [(up, column), (row + 1, column), (row, back), (row, column + 1)];
        stack.extend(sides.into_iter().filter(|side| unvisited.remove(side)));
    }
    unvisited.is_empty()
}

#[cfg(test)]
mod tests {
    use wayfront::level::{Router, Rules};

    use super::*;
    use crate::palette::tests::generate_level;

    fn read(drawing: &Drawing) -> Level {
        let options = MapOptions::default().rules(&read_rules(&drawing.rules).unwrap());
        read_map("", drawing.map.as_bytes(), None, &options).unwrap().level
    }

    /// The costs of the best route and of the route into a soft-lock.
    fn compute_costs(level: &Level) -> [Option<f64>; 2] {
        let audit = Router::new(level).audit_exact().unwrap().found().unwrap();
        [audit.best, audit.softlock.map(|lock| lock.route)].map(|route| Some(route?.cost()))
    }

    #[test]
    fn a_level_under_new_names_has_the_same_verdict() {
        let mut solvable_count = 0;
        for seed in 0..400 {
            let (level, rules) = generate_level(seed);
            let drawing = Drawing::with_new_names(&level);
            assert_eq!(drawing.inexact, None);
            assert_eq!(
                compute_costs(&read(&drawing)),
                compute_costs(&level),
                "{rules}\n{}",
                drawing.map
            );
            assert_eq!(Drawing::from_level(&level, &rules, &[]).unwrap().rules, rules);
            solvable_count += usize::from(compute_costs(&level)[0].is_some());
        }
        assert!(solvable_count > 50, "{solvable_count}");
    }

    #[test]
    fn ends_that_were_chosen_by_default_are_marked() {
        let map = read_map("", b"0,1\n0,0\n", None, &MapOptions::default()).unwrap();
        assert_eq!(Drawing::from_level(&map.level, "", &[]).unwrap().map, "S#\n.G\n");
    }

    #[test]
    fn an_object_becomes_a_joined_tile_if_its_cells_touch() {
        let draw_object = |line: &str, cells: Vec<Position>| {
            let tiles = [Tile::new("S").start(), Tile::new("G").goal(), Tile::new(".")];
            let tiles = [&tiles[..], &[Tile::new("D").opens("key", 1)]].concat();
            let mut level =
                Level::from_lines(Rules::new().budget("key", 1), tiles, &[line]).unwrap();
            let object = Object { opens: vec![("key".into(), 1)], cells, ..Object::default() };
            level.set_objects(vec![object]).unwrap();
            Drawing::with_new_names(&level)
        };
        let (complete, partial) =
            (draw_object("SDDG", vec![(0, 1), (0, 2)]), draw_object("SDDDG", vec![(0, 1), (0, 2)]));
        assert_eq!((complete.inexact, compute_costs(&read(&complete))[0]), (None, Some(3.0)));
        assert_eq!((partial.inexact, compute_costs(&read(&partial))[0]), (None, None));
        assert_eq!(draw_object("SD.DG", vec![(0, 1), (0, 3)]).inexact, Some((0, 1)));
    }
}
