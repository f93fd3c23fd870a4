//! The board of a search, in one representation for all problems and levels.

use wayfront::grid::{Cell, Position};
use wayfront::jump::Stones;
use wayfront::level::{self, Level};
use wayfront_problems::{TileMap, View};

use crate::describe::format_cell;
use crate::tiles::{classify_tile, emits_events, find_cells, find_portal_destinations, get_letter};

pub enum BoardLayout<'a> {
    Grid(Grid<'a>),
    Stones(&'a Stones),
    Line { last: u64, start: u64, goal: u64 },
}

pub struct Grid<'a> {
    pub rows: usize,
    pub columns: usize,
    pub tiles: Vec<Tile<'a>>,
    /// Each cell's index in `tiles`.
    pub get_tile_index: Box<dyn Fn(Position) -> usize + 'a>,
    pub starts: Vec<Position>,
    pub goals: Vec<Position>,
    /// The cells that portals lead to.
    pub exits: Vec<Position>,
}

pub struct Tile<'a> {
    /// One of the kinds that the page can draw.
    pub kind: &'static str,
    /// The ASCII letter of a key, a door or a similar tile.
    pub letter: Option<char>,
    /// The rules of a level's tile.
    pub rules: Option<&'a level::Tile>,
}

impl Tile<'_> {
    pub fn is_blocked(&self) -> bool {
        matches!(self.kind, "wall" | "solid")
    }
}

impl<'a> Grid<'a> {
    pub fn get_tile(&self, cell: Position) -> &Tile<'a> {
        &self.tiles[(self.get_tile_index)(cell)]
    }

    /// The character of `cell` in the terminal, if it is not on the route.
    pub fn get_mark(&self, cell: Position) -> char {
        match self.get_tile(cell) {
            tile if tile.is_blocked() => '#',
            tile if tile.kind == "hazard" => '^',
            tile if tile.kind == "source" => 'o',
            tile => tile.letter.unwrap_or('.'),
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
    }
}

impl<'a> BoardLayout<'a> {
    pub fn from_view(view: &View<'a>, has_breakable_walls: bool) -> Self {
        let tile = |tile| convert_problem_tile(tile, has_breakable_walls);
        match *view {
            View::Grid { grid, start, goal, .. } => Self::Grid(Grid {
                rows: grid.rows(),
                columns: grid.columns(),
                tiles: [TileMap::OPEN, TileMap::WALL].map(tile).into(),
                get_tile_index: Box::new(|cell| usize::from(grid.get(cell) != Some(Cell::Open))),
                starts: vec![start],
                goals: vec![goal],
                exits: Vec::new(),
            }),
            View::Tiles { tiles, .. } => Self::Grid(Grid {
                rows: tiles.rows(),
                columns: tiles.columns(),
                tiles: (0..=u8::MAX).map(tile).collect(),
                get_tile_index: Box::new(|cell| tiles.tile(cell).into()),
                starts: tiles.starts(),
                goals: tiles.goals(),
                exits: Vec::new(),
            }),
            View::Stones { stones, .. } => Self::Stones(stones),
            View::Coins { amount, .. } => Self::Line { last: amount, start: 0, goal: amount },
            View::Line { from, to, .. } => {
                Self::Line { last: from.max(to + 1).into(), start: from.into(), goal: to.into() }
            }
        }
    }

    pub fn from_level(level: &'a Level) -> Self {
        let destinations = find_portal_destinations(level);
        Self::Grid(Grid {
            rows: level.rows(),
            columns: level.columns(),
            tiles: level.tiles().iter().map(|tile| convert_level_tile(level, tile)).collect(),
            get_tile_index: Box::new(|(row, column)| {
                level.cells()[row * level.columns() + column].into()
            }),
            starts: level.starts().to_vec(),
            goals: level.goals().to_vec(),
            exits: find_cells(level, |tile| destinations.contains(&*tile.name)).collect(),
        })
    }

    /// The row and column counts. Stones and lines have one row, which starts at index 0.
    pub fn size(&self) -> (u64, u64) {
        match self {
            Self::Grid(grid) => (grid.rows as u64, grid.columns as u64),
            Self::Stones(stones) => (1, u64::from(stones.count()) + 1),
            Self::Line { last, .. } => (1, last + 1),
        }
    }

    pub fn to_cell_index(&self, (row, column): Position) -> u64 {
        row as u64 * self.size().1 + column as u64
    }

    /// The row and column of `cell_index`, if this is a grid.
    pub fn to_position(&self, cell_index: u64) -> Option<Position> {
        let Self::Grid(Grid { columns, .. }) = self else { return None };
        Some((cell_index as usize / columns, cell_index as usize % columns))
    }

    /// Such as "3,14" or "15".
    pub fn format_position(&self, cell_index: u64) -> String {
        self.to_position(cell_index).map_or_else(|| cell_index.to_string(), format_cell)
    }
}

fn convert_problem_tile(tile: u8, has_breakable_walls: bool) -> Tile<'static> {
    let (kind, has_letter) = match tile {
        TileMap::WALL if has_breakable_walls => ("wall", false),
        TileMap::WALL => ("solid", false),
        TileMap::HAZARD => ("hazard", false),
        TileMap::SOURCE => ("source", false),
        b'a'..=b'f' => ("item", true),
        b'A'..=b'F' => ("door", true),
        _ => ("open", false),
    };
    Tile { kind, letter: has_letter.then_some(tile.into()), rules: None }
}

fn convert_level_tile<'a>(level: &Level, tile: &'a level::Tile) -> Tile<'a> {
    Tile {
        kind: classify_tile(level.rules(), tile),
        letter: get_letter(tile).filter(|_| emits_events(tile)),
        rules: Some(tile),
    }
}
