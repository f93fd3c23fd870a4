//! A route from corner to corner, for the problems that the library's grid router solves.

use wayfront::grid::{Cell, Grid, Position, Route, Router};
use wayfront::record::{Fact, Label, Record, RecordLimits, Recordable, Recorder};
use wayfront::search::{Model, Step};
use wayfront::{Limits, Outcome, Result};
use wayfront_formats::internal::{Number, Reader, Token};

use crate::grid_model::clamp_limit;
use crate::tile_map::report_blocked_start;

use crate::{Instance, Solution, View};

const START: Position = (0, 0);

pub(crate) struct Crossing {
    pub(crate) grid: Grid,
    pub(crate) goal: Position,
    pub(crate) breaks: u64,
    /// Whether the problem has breakable walls, even if `breaks` is 0.
    pub(crate) can_break: bool,
}

/// Reads the grid below a header. `legend` gives the cells for the digits 0 and 1.
pub(crate) fn read(
    reader: &mut Reader<'_>,
    [rows, columns]: [Number; 2],
    legend: [Cell; 2],
    breaks: u64,
) -> wayfront_formats::Result<Box<dyn Instance>> {
    let mut body = reader.clone();
    let grid = reader.digit_grid(rows, columns, legend)?;
    if grid.get(START) != Some(Cell::Open) {
        let open_digit = u8::from(legend[1] == Cell::Open);
        let offset = body.token().map_or(0, Token::offset);
        return Err(report_blocked_start(reader.text(), offset, open_digit));
    }
    let goal = (grid.rows() - 1, grid.columns() - 1);
    Ok(Box::new(Crossing { grid, goal, breaks, can_break: legend.contains(&Cell::Wall) }))
}

impl Instance for Crossing {
    fn answer(&self, limits: &Limits) -> Result<Outcome<u64>> {
        Router::with_limits(limits.clone()).cost(&self.grid, START, self.goal, self.breaks)
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> Result<Record> {
        Recorder::new(record_limits, limits).record(self)
    }

    fn resource_limit(&self) -> Option<u64> {
        self.can_break.then_some(self.breaks)
    }

    fn solve(&self, limits: &Limits) -> Result<Solution<'_>> {
        let Self { ref grid, goal, breaks, .. } = *self;
        let outcome = Router::with_limits(limits.clone()).route(grid, START, goal, breaks)?;
        let view = |route| View::Grid { grid, start: START, goal, route };
        Ok(Solution::new(outcome, Route::cost, view))
    }
}

/// A cell and the walls broken. It is small, as a search keeps millions.
type State = ((u32, u32), u32);

impl Model for Crossing {
    type State = State;
    type Move = ();
    type Cost = Step;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [((0, 0), 0)]
    }

    #[inline]
    fn successors(&self, &(from, break_count): &State, mut visit: impl FnMut(State, Step, ())) {
        let can_break =
            break_count < clamp_limit(self.breaks, self.grid.rows() * self.grid.columns());
        for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let next = (from.0.wrapping_add_signed(down), from.1.wrapping_add_signed(right));
            match self.grid.get((next.0 as usize, next.1 as usize)) {
                Some(Cell::Open) => visit((next, break_count), Step, ()),
                Some(Cell::Wall) if can_break => visit((next, break_count + 1), Step, ()),
                _ => {}
            }
        }
    }

    fn is_goal(&self, &((row, column), _): &State) -> bool {
        (row as usize, column as usize) == self.goal
    }
}

impl Recordable for Crossing {
    type Place = u64;
    type Used = u32;

    fn position(&self, &((row, column), _): &State) -> u64 {
        u64::from(row) * self.grid.columns() as u64 + u64::from(column)
    }

    fn place(&self, state: &State) -> u64 {
        self.position(state)
    }

    fn used(&self, &(_, break_count): &State) -> u32 {
        break_count
    }

    fn label(&self, &(_, break_count): &State) -> Label {
        Label::from_iter(self.can_break.then_some(Fact::Used(break_count.into())))
    }

    fn curve(&self, limits: &Limits) -> Result<Vec<(u64, f64)>> {
        let Some(breaks) = self.resource_limit() else { return Ok(Vec::new()) };
        let breaks = clamp_limit(breaks, self.grid.rows() * self.grid.columns()).into();
        let mut router = Router::with_limits(limits.clone());
        let tradeoff = router.tradeoff(&self.grid, START, self.goal, breaks)?.found();
        let front = tradeoff.iter().flat_map(|tradeoff| tradeoff.front());
        Ok(front.map(|&(cost, breaks)| (breaks, cost as f64)).collect())
    }
}
