//! A grid of lettered cells.

use wayfront::grid::Position;
use wayfront::message;
use wayfront_formats::internal::{Number, Reader};
use wayfront_formats::{Error, Result, Text};

use crate::messages::MessageId;

/// A rectangle of tiles, each the ASCII character that draws it. `a` to `f` are keys, and `A` to
/// `F` their doors.
#[derive(Debug)]
pub struct TileMap {
    rows: u32,
    columns: u32,
    tiles: Vec<u8>,
    spelling: Spelling,
    legend_id: MessageId,
    goal: Goal,
}

/// The characters of an input, and the tile for each.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spelling {
    pub(crate) symbols: &'static str,
    pub(crate) tiles: &'static str,
}

/// Where a route ends.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Goal {
    /// On a goal tile, if there is any.
    Marked,
    /// At the bottom right, having begun at the top left.
    FarCorner,
    Edge,
}

/// A [`Position`] in half the bytes, for search states.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Point(pub(crate) u32, pub(crate) u32);

impl Point {
    pub(crate) const CORNER: Self = Self(0, 0);

    pub(crate) fn position(self) -> Position {
        (self.0 as usize, self.1 as usize)
    }
}

impl TileMap {
    /// Free to enter.
    pub const OPEN: u8 = b'.';
    /// A wall, an obstacle or a gap.
    pub const WALL: u8 = b'#';
    /// The start, where the input marks one.
    pub const START: u8 = b'S';
    /// A goal, where the input marks them.
    pub const GOAL: u8 = b'G';
    /// Where a hazard starts to spread.
    pub const HAZARD: u8 = b'^';
    /// One of many starts.
    pub const SOURCE: u8 = b'o';

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    /// The tile at a position. Off the map it is a wall.
    #[inline]
    pub fn tile(&self, (row, column): Position) -> u8 {
        let is_inside = row < self.rows() && column < self.columns();
        if is_inside { self.tiles[row * self.columns() + column] } else { Self::WALL }
    }

    /// The character that represents `tile` in the input.
    pub fn get_input_symbol(&self, tile: u8) -> &'static str {
        find_symbol(self.spelling, tile)
    }

    /// The legend of a drawing of a route on this map.
    pub fn legend_id(&self) -> MessageId {
        self.legend_id
    }

    /// The cells where a route may begin.
    pub fn starts(&self) -> Vec<Position> {
        match self.goal {
            Goal::FarCorner => vec![Point::CORNER.position()],
            _ => self
                .find_points(Self::START)
                .chain(self.find_points(Self::SOURCE))
                .map(Point::position)
                .collect(),
        }
    }

    /// The cells where a route may end. The `spread` problem has none.
    pub fn goals(&self) -> Vec<Position> {
        match self.goal {
            Goal::Marked => self.find_points(Self::GOAL).map(Point::position).collect(),
            Goal::FarCorner => vec![self.far_corner().position()],
            Goal::Edge => {
                let free = self.find_points(Self::START).chain(self.find_points(Self::OPEN));
                free.filter(|&point| self.is_edge(point)).map(Point::position).collect()
            }
        }
    }

    /// The walls that a route enters, in order.
    pub fn find_broken_walls(&self, route: &[Position]) -> impl Iterator<Item = Position> {
        let entered = route.windows(2).filter(|step| step[0] != step[1]).map(|step| step[1]);
        entered.filter(|&position| self.tile(position) == Self::WALL)
    }

    /// Reads the grid below a header, as [`Reader::tile_grid`] does.
    pub(crate) fn read(
        reader: &mut Reader<'_>,
        size: [Number; 2],
        spelling: Spelling,
        legend_id: MessageId,
        validate_tile: impl FnMut(u8, usize) -> Result<()>,
    ) -> Result<Self> {
        let tiles = reader.tile_grid(size, [spelling.symbols, spelling.tiles], validate_tile)?;
        let [rows, columns] = size.map(|side| side.value as u32);
        Ok(Self { rows, columns, tiles, spelling, legend_id, goal: Goal::Marked })
    }

    /// Reads a grid of 0 and 1 whose top left is open.
    pub(crate) fn read_corner_to_corner(
        reader: &mut Reader<'_>,
        size: [Number; 2],
    ) -> Result<Self> {
        let (text, mut is_first) = (reader.text(), true);
        let map = Self::read(
            reader,
            size,
            Spelling { symbols: "01", tiles: ".#" },
            "problem-legend",
            |tile, offset| {
                let is_blocked = std::mem::take(&mut is_first) && tile == Self::WALL;
                if is_blocked { Err(report_blocked_start(text, offset, 0)) } else { Ok(()) }
            },
        )?;
        Ok(map.with_goal(Goal::FarCorner))
    }

    pub(crate) fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Reads a grid that marks exactly one start.
    pub(crate) fn read_with_start(
        reader: &mut Reader<'_>,
        size: [Number; 2],
        spelling: Spelling,
        legend_id: MessageId,
    ) -> Result<(Self, Point)> {
        let help = message!("problem-start-help", symbol = find_symbol(spelling, Self::START));
        let (text, mut has_start) = (reader.text(), false);
        let map = Self::read(reader, size, spelling, legend_id, |tile, offset| {
            if tile == Self::START && std::mem::replace(&mut has_start, true) {
                return Err(text
                    .error(offset, message!("problem-duplicate-start"))
                    .help(help.clone()));
            }
            Ok(())
        })?;
        let start = map.find_points(Self::START).next();
        Ok((
            map,
            start.ok_or_else(|| text.error_at_end(message!("problem-missing-start")).help(help))?,
        ))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline]
    pub(crate) fn index(&self, Point(row, column): Point) -> usize {
        row as usize * self.columns() + column as usize
    }

    #[inline]
    pub(crate) fn far_corner(&self) -> Point {
        Point(self.rows - 1, self.columns - 1)
    }

    #[inline]
    pub(crate) fn is_edge(&self, Point(row, column): Point) -> bool {
        row == 0 || column == 0 || row == self.rows - 1 || column == self.columns - 1
    }

    pub(crate) fn count_tiles(&self, tile: u8) -> usize {
        self.tiles.iter().filter(|&&other| other == tile).count()
    }

    pub(crate) fn find_points(&self, tile: u8) -> impl Iterator<Item = Point> {
        let matches = (0..).zip(&self.tiles).filter(move |&(_, &other)| other == tile);
        matches.map(|(index, _)| Point(index / self.columns, index % self.columns))
    }

    /// Visits the four neighbours that are on the map, with their tiles.
    #[inline(always)]
    pub(crate) fn visit_neighbors(&self, from: Point, visit: impl FnMut(Point, u8)) {
        self.visit_offsets(from, [(1, 0), (0, 1), (-1, 0), (0, -1)], visit);
    }

    /// As [`visit_neighbors`](Self::visit_neighbors), for any offsets of row and column.
    #[inline(always)]
    pub(crate) fn visit_offsets<const N: usize>(
        &self,
        from: Point,
        moves: [(i32, i32); N],
        mut visit: impl FnMut(Point, u8),
    ) {
        for (down, right) in moves {
            let point = Point(from.0.wrapping_add_signed(down), from.1.wrapping_add_signed(right));
            if point.0 < self.rows && point.1 < self.columns {
                visit(point, self.tiles[self.index(point)]);
            }
        }
    }
}

fn find_symbol(Spelling { symbols: alphabet, tiles }: Spelling, tile: u8) -> &'static str {
    tiles.find(char::from(tile)).map_or("", |index| &alphabet[index..=index])
}

/// The error for a wall at the top left, where `open_digit` is expected.
pub(crate) fn report_blocked_start(text: &Text, offset: usize, open_digit: u8) -> Error {
    let help = message!("problem-blocked-start-help", open_digit, wall_digit = 1 - open_digit);
    text.error(offset, message!("problem-blocked-start")).help(help)
}
