//! Adapts a level whose only rule is one kind of breakable wall to the [`grid`] kernels.

use crate::Outcome;
use crate::grid::{self, Cell, Grid, Position};
use crate::level::mechanics::Mechanic::{self, *};
use crate::level::model::{CompiledRules, CompiledTile, Costs};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

pub fn supports(mechanic: Mechanic, _: &CompiledRules) -> bool {
    match mechanic {
        // Without pickups no optimal route revisits a cell, so a lock is equivalent to a toll.
        Locks | Tolls => true,
        Boxes | Targets | Clearance | Collapses | ForcedMoves | Gravity | Joined | OneWay
        | Portals | Slides | StepCost | Switches | Gates => false,
        Diagonals | Doors | Enclosures | GoalHolds | Leaps | Pickups | Refills | RoughGround
        | StepTolls | Turns => false,
    }
}

pub struct WallBreaking {
    breaks: u64,
    step_cost: f64,
    /// Created on first use.
    grid: Option<Grid>,
    router: grid::Router,
}

impl WallBreaking {
    /// `None` unless all barriers take the same amount of one budget.
    pub fn new(rules: &CompiledRules) -> Option<Self> {
        let barriers = rules.passable_tiles().filter(|tile| tile.is_barrier());
        let mut tolls = barriers.map(|tile| [&*tile.spends, &*tile.opens].concat());
        let breaks = match tolls.next().as_deref() {
            None => 0,
            Some(&[toll]) if tolls.all(|other| other == [toll]) => rules.start[toll.0] / toll.1,
            Some(_) => return None,
        };
        Some(Self {
            breaks,
            step_cost: rules.uniform_cost()?,
            grid: None,
            router: grid::Router::new(),
        })
    }

    pub fn route(
        &mut self,
        rules: &CompiledRules,
        start: Position,
        goal: Position,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Vec<Position>>> {
        let result = self.run_query(rules, tracker, |router, grid, breaks| {
            router.route(grid, start, goal, breaks)
        })?;
        let (Some(route), mut cells) = (result, Vec::new()) else { return Ok(None) };
        tracker.reserve(&mut cells, route.path().len())?;
        cells.extend(route.path());
        Ok(Some(cells))
    }

    pub fn distances(
        &mut self,
        rules: &CompiledRules,
        starts: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Costs> {
        let moves = self.run_query(rules, tracker, |router, grid, breaks| {
            router.distances(grid, starts, breaks)
        })?;
        Ok(Costs::Moves(moves.expect("distances always exist"), self.step_cost))
    }

    fn run_query<T>(
        &mut self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
        run_query: impl FnOnce(&mut grid::Router, &Grid, u64) -> crate::Result<Outcome<T>>,
    ) -> SearchResult<Option<T>> {
        tracker.charge(rules.level.cells.len())?;
        let grid = match &mut self.grid {
            Some(grid) => grid,
            empty => empty.insert(to_grid(rules, to_cell)?),
        };
        self.router.set_limits(tracker.remaining_limits_with_states());
        let outcome = run_query(&mut self.router, grid, self.breaks);
        if let Ok(Outcome::Stopped(stopped)) = &outcome {
            tracker.raise_lower_bound((stopped.bound as f64 * self.step_cost).to_bits());
        }
        unwrap_outcome(outcome)
    }
}

fn to_cell(tile: &CompiledTile) -> Cell {
    match tile {
        CompiledTile { passable: false, .. } => Cell::Solid,
        _ if tile.is_barrier() => Cell::Wall,
        _ => Cell::Open,
    }
}

pub fn to_grid(
    CompiledRules { level, tiles, .. }: &CompiledRules,
    to_cell: fn(&CompiledTile) -> Cell,
) -> crate::Result<Grid> {
    let kinds: Vec<_> = tiles.iter().map(to_cell).collect();
    let mut grid = Grid::new(level.rows(), level.columns)?;
    for (row, tiles) in level.cells.chunks(level.columns).enumerate() {
        let cells = grid.row_mut(row).iter_mut().zip(tiles);
        cells.for_each(|(cell, &tile)| *cell = kinds[usize::from(tile)]);
    }
    Ok(grid)
}
