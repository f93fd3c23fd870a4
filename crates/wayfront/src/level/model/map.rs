//! A map of tiles with its rules and endpoints.

use std::collections::HashMap;
use std::fmt;

use super::portals::Portals;
use super::rules::{Amounts, Object, Rules, Tile};
use super::validate::{is_valid_cost, validate_rules};
use crate::error::check_range;
use crate::grid::{Grid, Position};
use crate::message::error_message;
use crate::term::Term;
use crate::{Error, Result};

/// The number of cells that a scan tests at once.
const SCAN_CHUNK_LEN: usize = 256;

/// A rectangle of [`Tile`]s under some [`Rules`], with any number of starts and goals.
#[derive(Clone, PartialEq)]
pub struct Level {
    pub(crate) rules: Rules,
    pub(crate) tiles: Vec<Tile>,
    pub(crate) columns: usize,
    pub(crate) cells: Vec<u16>,
    /// Per-cell costs, which override those of the tiles.
    pub(crate) costs: Option<Vec<f64>>,
    pub(crate) starts: Vec<Position>,
    pub(crate) goals: Vec<Position>,
    pub(crate) portals: Portals,
    pub(crate) objects: Vec<Object>,
}

impl Level {
    /// A level whose `cells`, row by row, are indices into `tiles`. Its starts and goals are the
    /// cells whose tiles say so. It takes O(cells).
    ///
    /// # Errors
    ///
    /// If the cells do not fill whole rows or number more than [`Grid::MAX_CELLS`], an index is
    /// out of range, a cost is negative or not finite, a budget is used but not declared, or a
    /// portal has no single destination.
    pub fn new(rules: Rules, tiles: Vec<Tile>, columns: usize, cells: Vec<u16>) -> Result<Self> {
        check_range(Term::CellCount, cells.len() as u64, 1, Grid::MAX_CELLS as u64)?;
        if !cells.len().is_multiple_of(columns) {
            return Err(Error::invalid_level(error_message!(
                "core-level-cell-count",
                "cell count {count} is not a multiple of {columns} columns",
                count = cells.len(),
                columns
            )));
        }
        let max_index = cells.iter().copied().max().unwrap_or(0);
        if usize::from(max_index) >= tiles.len() {
            return Err(Error::invalid_level(error_message!(
                "core-level-tile-index",
                "tile index {index} is out of range for {count} tiles",
                index = max_index,
                count = tiles.len()
            )));
        }
        validate_rules(&rules, &tiles)?;
        let mut level = Self {
            rules,
            tiles,
            columns,
            cells,
            costs: None,
            starts: Vec::new(),
            goals: Vec::new(),
            portals: Portals::default(),
            objects: Vec::new(),
        };
        level.portals = find_portals(&level)?;
        level.starts = level.find_cells(|tile| tile.start)?;
        level.goals = level.find_cells(|tile| tile.goal)?;
        Ok(level)
    }

    /// A level drawn as lines of characters, each the name of one of `tiles`.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or if the lines differ in length or a character names no tile.
    pub fn from_lines(rules: Rules, tiles: Vec<Tile>, lines: &[&str]) -> Result<Self> {
        let columns = lines.first().map_or(0, |line| line.chars().count());
        let mut cells = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            for (column, character) in line.chars().enumerate() {
                let index = tiles.iter().position(|tile| tile.name.chars().eq([character]));
                let error = || {
                    Error::invalid_level(error_message!(
                        "core-level-unknown-tile",
                        "no tile is named {character:?}, at {row},{column}",
                        character,
                        row,
                        column
                    ))
                };
                cells.push(index.and_then(|index| u16::try_from(index).ok()).ok_or_else(error)?);
            }
            if cells.len() != (row + 1) * columns {
                return Err(Error::invalid_level(error_message!(
                    "core-level-row-length",
                    "row {row} must have {columns} cells, as row 0 has",
                    row,
                    columns
                )));
            }
        }
        Self::new(rules, tiles, columns, cells)
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The kinds of cell.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The index of each cell's tile, row by row.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// The tile at `position`, or `None` off the map.
    pub fn get(&self, position: Position) -> Option<&Tile> {
        Some(&self.tiles[usize::from(self.cells[self.checked_index(position)?])])
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Each budget with its starting amount, `breaks` included.
    pub fn budgets(&self) -> Amounts {
        self.rules.all_budgets()
    }

    /// Where a route may begin.
    pub fn starts(&self) -> &[Position] {
        &self.starts
    }

    /// Where a route may end.
    pub fn goals(&self) -> &[Position] {
        &self.goals
    }

    /// Replaces the rules.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new).
    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        validate_rules(&rules, &self.tiles)?;
        self.rules = rules;
        Ok(())
    }

    /// Replaces the starts.
    ///
    /// # Errors
    ///
    /// If one is off the map or on a solid tile.
    pub fn set_starts(&mut self, starts: impl IntoIterator<Item = Position>) -> Result<()> {
        self.starts =
            starts.into_iter().map(|position| self.check_start(position)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Replaces the goals. One on a solid tile can be reached only by breaking it.
    ///
    /// # Errors
    ///
    /// If one is off the map.
    pub fn set_goals(&mut self, goals: impl IntoIterator<Item = Position>) -> Result<()> {
        self.goals = goals
            .into_iter()
            .map(|position| self.check_position(Term::Goal, position))
            .collect::<Result<_>>()?;
        Ok(())
    }

    /// Sets a cost for each cell, row by row, which overrides its tile's. Python's arrays need
    /// this, since they can have more distinct costs than a level can have tiles.
    ///
    /// # Errors
    ///
    /// If there is not one for each cell, or one is negative or not finite.
    #[doc(hidden)]
    pub fn set_costs(&mut self, costs: Vec<f64>) -> Result<()> {
        let (cost_count, cell_count) = (costs.len(), self.cells.len());
        if cost_count != cell_count {
            return Err(Error::invalid_level(error_message!(
                "core-level-cost-count",
                "expected one cost for each of {cell_count} cells, got {cost_count}",
                cell_count,
                cost_count
            )));
        }
        if let Some(cell) = costs.iter().position(|&cost| !is_valid_cost(cost)) {
            let (row, column) = self.position(cell);
            return Err(Error::invalid_level(error_message!(
                "core-level-cell-cost",
                "the cost of cell {row},{column} must be finite and non-negative, got {cost}",
                row,
                column,
                cost = costs[cell]
            )));
        }
        self.costs = Some(costs);
        Ok(())
    }

    /// The argument of [`set_costs`](Self::set_costs).
    #[doc(hidden)]
    #[inline]
    pub fn costs(&self) -> Option<&[f64]> {
        self.costs.as_deref()
    }

    /// Replaces the objects that cover several cells.
    ///
    /// # Errors
    ///
    /// If one is off the map, or the objects on a cell open or give more than its tile does.
    #[doc(hidden)]
    pub fn set_objects(&mut self, objects: Vec<Object>) -> Result<()> {
        check_objects(self, &objects)?;
        self.objects = objects;
        Ok(())
    }

    /// The argument of [`set_objects`](Self::set_objects).
    #[doc(hidden)]
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    #[inline(always)]
    pub(crate) fn checked_index(&self, (row, column): Position) -> Option<usize> {
        let cell = row.checked_mul(self.columns)?.checked_add(column)?;
        (column < self.columns && cell < self.cells.len()).then_some(cell)
    }

    pub(crate) fn endpoints(&self) -> Endpoints<'_> {
        Endpoints { starts: &self.starts, goals: &self.goals }
    }

    pub(crate) fn index(&self, (row, column): Position) -> usize {
        row * self.columns + column
    }

    pub(crate) fn position(&self, cell: usize) -> Position {
        (cell / self.columns, cell % self.columns)
    }

    pub(crate) fn check_position(&self, term: Term, position: Position) -> Result<Position> {
        let (rows, columns) = (self.rows(), self.columns);
        self.get(position)
            .map(|_| position)
            .ok_or_else(|| Error::off_grid(term, position, rows, columns))
    }

    pub(crate) fn check_start(&self, position: Position) -> Result<Position> {
        match self.get(self.check_position(Term::Start, position)?) {
            Some(tile) if tile.solid => Err(Error::BlockedStart { position }),
            _ => Ok(position),
        }
    }

    /// Whether each tile occurs on the map.
    pub(crate) fn find_present_tiles(&self) -> Vec<bool> {
        let mut is_present = vec![false; self.tiles.len()];
        // Every tile below this index has been seen, so a chunk of only those can be skipped.
        let mut first_missing = 0;
        for tiles in self.cells.chunks(SCAN_CHUNK_LEN) {
            if usize::from(tiles.iter().copied().fold(0, u16::max)) >= first_missing {
                tiles.iter().for_each(|&tile| is_present[usize::from(tile)] = true);
                first_missing +=
                    is_present[first_missing..].iter().take_while(|&&seen| seen).count();
            }
        }
        is_present
    }

    /// The cells whose tiles satisfy `predicate`.
    pub(crate) fn find_cells(&self, predicate: impl Fn(&Tile) -> bool) -> Result<Vec<Position>> {
        let predicate: Vec<bool> = self.tiles.iter().map(predicate).collect();
        let mut positions = Vec::new();
        let (Some(first), Some(last)) = (
            predicate.iter().position(|&is_match| is_match),
            predicate.iter().rposition(|&is_match| is_match),
        ) else {
            return Ok(positions);
        };
        // Such cells are usually rare, and this test of a whole chunk is vectorized.
        let (first, span) = (first as u16, u16::try_from(last - first).unwrap_or(u16::MAX));
        let may_match = |tiles: &[u16]| {
            tiles
                .iter()
                .fold(false, |may_match, tile| may_match | (tile.wrapping_sub(first) <= span))
        };
        let chunks = (0..).step_by(SCAN_CHUNK_LEN).zip(self.cells.chunks(SCAN_CHUNK_LEN));
        for (offset, tiles) in chunks.filter(|chunk| may_match(chunk.1)) {
            for (cell, _) in
                (offset..).zip(tiles).filter(|(_, tile)| predicate[usize::from(**tile)])
            {
                let bytes = 2 * size_of_val(&*positions);
                positions.try_reserve(1).map_err(|_| Error::OutOfMemory { bytes })?;
                positions.push(self.position(cell));
            }
        }
        Ok(positions)
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Level");
        fields
            .field("rows", &self.rows())
            .field("columns", &self.columns)
            .field("rules", &self.rules);
        // The cells of a large map would flood a failing test's output.
        if self.cells.len() <= 10_000 {
            fields.field("tiles", &self.tiles).field("cells", &self.cells);
            fields.field("costs", &self.costs);
            fields.field("starts", &self.starts).field("goals", &self.goals);
        }
        fields.finish()
    }
}

fn find_portals(level: &Level) -> Result<Portals> {
    // Three cells with one name suffice to show that the destination is ambiguous.
    let targets = level.tiles.iter().filter_map(|tile| tile.to.as_deref());
    let mut cells_by_name: HashMap<_, Vec<_>> = targets.map(|name| (name, Vec::new())).collect();
    let tile = |position| level.get(position).expect("it was found on the map");
    for position in level.find_cells(|tile| cells_by_name.contains_key(&*tile.name))? {
        cells_by_name
            .get_mut(&*tile(position).name)
            .into_iter()
            .filter(|cells| cells.len() < 3)
            .for_each(|cells| cells.push(position));
    }
    let mut forward = Vec::new();
    for position @ (row, column) in level.find_cells(|tile| tile.to.is_some())? {
        let name = tile(position).to.as_deref().unwrap_or_default();
        let message = match Vec::from_iter(
            cells_by_name[name].iter().filter(|&&other| other != position),
        )[..]
        {
            [&to] if !tile(to).solid => {
                forward.push((level.index(position) as u32, level.index(to) as u32));
                continue;
            }
            [_] => error_message!(
                "core-level-portal-solid",
                "the portal at {row},{column} leads to {name:?}, but that tile is solid",
                row,
                column,
                name
            ),
            [] => error_message!(
                "core-level-portal-missing",
                "the portal at {row},{column} leads to {name:?}, but no other cell has that tile",
                row,
                column,
                name
            ),
            [first, second, ..] => error_message!(
                "core-level-portal-ambiguous",
                "the portal at {row},{column} leads to {name:?}, but both {first} and {second} have that tile",
                row,
                column,
                name,
                first = format!("{},{}", first.0, first.1),
                second = format!("{},{}", second.0, second.1)
            ),
        };
        return Err(Error::invalid_level(message));
    }
    Ok(Portals::new(forward))
}

/// Checks that `objects` are on the map, and that each covered tile includes their amounts.
fn check_objects(level: &Level, objects: &[Object]) -> Result<()> {
    let mut remaining = HashMap::new();
    for object in objects {
        for &position @ (row, column) in &object.cells {
            let tile = &level.tiles[usize::from(
                level.cells[level.index(level.check_position(Term::Object, position)?)],
            )];
            let (opens, gives) = remaining
                .entry(position)
                .or_insert_with(|| (tile.opens.clone(), tile.gives.clone()));
            for (list, amounts) in [(opens, &object.opens), (gives, &object.gives)] {
                for (name, amount) in amounts.iter().filter(|amounts| amounts.1 > 0) {
                    let entry =
                        list.iter_mut().find(|entry| entry.0 == *name && entry.1 >= *amount);
                    let error = || {
                        Error::invalid_level(error_message!(
                            "core-level-object-amount",
                            "the tile at {row},{column} has less of {name:?} than its objects",
                            row,
                            column,
                            name
                        ))
                    };
                    entry.ok_or_else(error)?.1 -= amount;
                }
            }
        }
    }
    Ok(())
}

/// The starts and goals of a query.
#[derive(Clone, Copy)]
pub struct Endpoints<'a> {
    pub starts: &'a [Position],
    pub goals: &'a [Position],
}
