//! The results of a [`Router`](crate::level::Router)'s queries.

use std::fmt;

use super::geometry::STEPS;
use super::map::Level;
use super::rules::Amounts;
use crate::AuditStatus;
use crate::grid::{self, Position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// A route through a level, with its events.
#[derive(Debug, Clone, PartialEq)]
pub struct Route {
    pub(crate) cost: f64,
    pub(crate) path: Vec<Position>,
    pub(crate) spent: Amounts,
    /// The budget amounts at the end.
    pub(crate) held: Amounts,
    pub(crate) events: Vec<Event>,
}

impl Route {
    /// The sum of the moves' costs. The start cell is free.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The player's position at the start and after each move. After entering a portal, it is the
    /// portal's destination.
    pub fn path(&self) -> &[Position] {
        &self.path
    }

    /// Each move as rows down and columns right.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (isize, isize)> + Clone + '_ {
        let difference = |from: usize, to: usize| to as isize - from as isize;
        self.path
            .windows(2)
            .map(move |pair| (difference(pair[0].0, pair[1].0), difference(pair[0].1, pair[1].1)))
    }

    /// The total paid from each budget, regardless of what is regained. Every budget is listed.
    pub fn spent(&self) -> &[(String, u64)] {
        &self.spent
    }

    /// The budget amounts at the end.
    #[doc(hidden)]
    pub fn held(&self) -> &[(String, u64)] {
        &self.held
    }

    /// The events, in order. Payments of `step_spends` are omitted.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The moves in Sokoban's notation: `l`, `u`, `r` and `d`, in capitals where a box is pushed.
    /// `None` unless it pushes a box, and every move is a chosen straight step.
    ///
    /// ```
    /// # use wayfront::level::*;
    /// let [player, block, target] = ["@", "$", "x"].map(Tile::new);
    /// let tiles = vec![Tile::new("."), player.start(), block.r#box(), target.target()];
    /// let level = Level::from_lines(Rules::new().goal_covered(), tiles, &["@.$x"])?;
    /// assert_eq!(Router::new(&level).route()?.found().unwrap().lurd().unwrap(), "rR");
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    #[must_use]
    pub fn lurd(&self) -> Option<String> {
        let has = |action| self.events.iter().any(|event| event.action == action);
        let others = [Action::Leaps, Action::Slides, Action::Falls, Action::Teleports];
        if !has(Action::Pushes) || others.into_iter().any(has) {
            return None;
        }
        let to_letter = |offset| Some(b"rdlu"[STEPS[..4].iter().position(|&step| step == offset)?]);
        let mut letters = self.moves().map(to_letter).collect::<Option<Vec<_>>>()?;
        for push in self.events.iter().filter(|event| event.action == Action::Pushes) {
            letters[push.step - 1].make_ascii_uppercase();
        }
        String::from_utf8(letters).ok()
    }
}

/// An effect of a move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The move's number, from 1. It is also the index in the path of where the move ends.
    pub step: usize,
    /// The cell entered, or the one that collapses.
    pub position: Position,
    /// Where a portal puts the player, or where a box is pushed to.
    pub to: Option<Position>,
    /// The kind of event.
    pub action: Action,
    /// The budgets involved, with their amounts.
    pub amounts: Amounts,
}

/// The kinds of [`Event`]. Those of one move come in the order that [`Tile`](super::Tile)
/// documents.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The move is a leap. The amounts are what the leap spends.
    Leaps,
    /// The player satisfies the tile's `needs` or `only_if`.
    Passes,
    /// The tile's `spends` are paid.
    Pays,
    /// The tile's `opens` are paid, or a wall is broken.
    Opens,
    /// The tile's `gives` are taken.
    Takes,
    /// The tile `refills` budgets. The amounts are the increases.
    Refills,
    /// The move is forced by ice or a conveyor.
    Slides,
    /// The move is forced by gravity.
    Falls,
    /// A box is pushed off the cell.
    Pushes,
    /// The tile `sets` budgets to these amounts.
    Sets,
    /// The tile `toggles` budgets. The amounts are what they become.
    Toggles,
    /// The cell that was left collapses.
    Collapses,
    /// A portal moves the player.
    Teleports,
}

impl Action {
    /// Its name in the command's JSON and in Python.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Leaps => "leaps",
            Self::Passes => "passes",
            Self::Pays => "pays",
            Self::Opens => "opens",
            Self::Takes => "takes",
            Self::Refills => "refills",
            Self::Slides => "slides",
            Self::Falls => "falls",
            Self::Pushes => "pushes",
            Self::Sets => "sets",
            Self::Toggles => "toggles",
            Self::Collapses => "collapses",
            Self::Teleports => "teleports",
        }
    }
}

/// The minimum cost from any start to each cell of a level.
#[derive(Clone, PartialEq)]
pub struct Distances {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) costs: Costs,
}

#[derive(Clone, PartialEq)]
pub enum Costs {
    /// Move counts, and the cost of one move.
    Moves(grid::Distances, f64),
    /// Row by row, infinite where there is no route.
    Cells(Pages<f64>),
}

impl Distances {
    /// The minimum cost to `position`, or `None` if it is unreachable or outside the map.
    pub fn get(&self, (row, column): Position) -> Option<f64> {
        match &self.costs {
            Costs::Moves(moves, cost) => Some(moves.get((row, column))? as f64 * cost),
            Costs::Cells(_) if row >= self.rows || column >= self.columns => None,
            Costs::Cells(costs) => {
                Some(costs[row * self.columns + column]).filter(|cost| cost.is_finite())
            }
        }
    }

    /// [`get`](Self::get) for every cell, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Option<f64>> + '_ {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| self.get((row, column))))
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Distances of {} x {}", self.rows, self.columns)
    }
}

/// A set of a level's cells.
#[derive(Clone, PartialEq, Eq)]
pub struct Region {
    pub(crate) columns: usize,
    pub(crate) bits: Vec<u64>,
}

impl Region {
    /// Whether the cell is in the set.
    pub fn contains(&self, (row, column): Position) -> bool {
        column < self.columns && self.has(row.saturating_mul(self.columns).saturating_add(column))
    }

    /// The number of cells.
    pub fn count(&self) -> usize {
        self.bits.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn from_positions(
        level: &Level,
        positions: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let bits = tracker.allocate_zeroed(level.cells.len().div_ceil(64))?;
        let mut region = Self { columns: level.columns, bits };
        region.extend(positions.iter().map(|&position| level.index(position)));
        Ok(region)
    }

    #[inline]
    pub(crate) fn has(&self, cell: usize) -> bool {
        self.bits.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    /// Adds `cell`, and returns whether it was absent.
    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) -> bool {
        let is_new = !self.has(cell);
        self.bits[cell / 64] |= 1 << (cell % 64);
        is_new
    }

    pub(crate) fn extend(&mut self, cells: impl Iterator<Item = usize>) {
        cells.for_each(|cell| _ = self.insert(cell));
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.bits.iter().enumerate();
        words.flat_map(|(index, &word)| iter_set_bits(word).map(move |bit| 64 * index + bit))
    }
}

/// The indices of the set bits, in increasing order.
#[inline]
pub fn iter_set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Region of {} cells", self.count())
    }
}

/// Why a level cannot be won.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The cells that can be reached.
    pub reached: Region,
    /// The unreached cells next to `reached` whose requirements the player cannot meet. Solid walls
    /// are not listed.
    pub barriers: Vec<Position>,
    /// For each budget whose increase would make the level solvable, the minimum sufficient amount.
    pub remedies: Vec<Remedy>,
    /// `false` if a search reached its internal limit. Then `reached` may have too many cells,
    /// `remedies` may omit budgets, and a remedy's route may not be optimal.
    pub is_complete: bool,
}

/// A starting amount of one budget with which a level can be won.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Remedy {
    /// The budget's name. If none of the level's budgets is sufficient, `breaks` is tried.
    pub budget: String,
    /// The minimum sufficient amount.
    pub amount: u64,
    /// The best route with that amount.
    pub route: Route,
}

/// The defects of a level.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The best route, or `None` if the level cannot be won.
    pub best: Option<Route>,
    /// A way to get stuck in a level that can be won.
    pub softlock: Option<Softlock>,
    /// The pickups that no route can reach. A goal with a condition does not end a route for this
    /// purpose.
    pub unreachable_pickups: Vec<Position>,
    /// The goal cells that no route can enter.
    pub unreachable_goals: Vec<Position>,
    /// `false` if a search reached its internal limit, so that those two lists may be incomplete.
    pub is_complete: bool,
    /// `false` if the routes were not proven optimal within the internal limit. They are still
    /// legal, and the verdict is certain.
    pub is_optimal: bool,
}

impl Audit {
    /// The verdict. The partial audit of a stopped search may be `Ok` only because it has not yet
    /// found the soft-lock.
    pub fn status(&self) -> AuditStatus {
        AuditStatus::new(self.best.is_some(), self.softlock.is_some())
    }
}

/// A state that a player can reach, and from which the goal can no longer be met.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Softlock {
    /// A cheapest route into such a state. Its last move is the one that makes the level
    /// unwinnable. It has no moves if one of several starts is already stuck.
    pub route: Route,
    /// A budget that every step spends, if `route` is stuck only for lack of that budget. Any
    /// sufficiently long idle walk then ends the same way.
    pub drained: Option<String>,
    /// With `drained`, a route into a soft-lock that no amount of that budget would resolve, if the
    /// cheapest such route is affordable.
    pub besides: Option<Route>,
    /// The budget amounts at the end of `route`.
    pub held: Amounts,
    /// `false` if the search for `drained` or `besides` reached its limit, so that their absence
    /// proves nothing.
    pub is_complete: bool,
}
