//! Selects among the exact kernels: the probes, then the sweep until it falls behind, and then BFS
//! or the one-budget solver, whichever the [`cost_model`] predicts to be faster.

use super::lane::{Lane, with_lane};
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::route::Route;
use super::workspace::Workspace;
use super::{Cell, Grid, Position, bfs, budget_solver, probe, sweep};
use crate::Reason;
use crate::one_budget::cost_model::{self, MoveKind, Workload};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};

/// Grids with fewer cells than this are solved in microseconds by any method.
const SMALL_GRID_CELLS: usize = 1024;
/// Near ends favor BFS, unless the solver's worst case is below this fraction of that of BFS.
const WORST_CASE_FRACTION: f64 = 0.55;

/// With this many breaks, BFS layers grow in a maze, but stay below `NARROW_LAYER_WIDTH` labels in
/// switchbacks one cell wide.
const PROBED_BREAKS: u32 = 2;
const NARROW_LAYER_WIDTH: usize = 20;

/// Half of the cells of a maze are walls. With fewer, many routes tie, which slows the solver.
const MIN_MAZE_WALL_FRACTION: f64 = 0.44;

/// A probe visits at most one cell in this many.
pub(super) const CELLS_PER_PROBE_STEP: usize = 64;

/// Answers a query whose `start` is open and whose `goal` is on the grid.
pub(super) fn solve(
    grid: &Grid,
    start: Position,
    goal: Position,
    breaks: u64,
    output: OutputKind,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<KernelResult> {
    if start == goal {
        return Ok(KernelResult { front: vec![(0, 0)], moves: Vec::new() });
    }
    if grid.get(goal) == Some(Cell::Solid) {
        return Ok(KernelResult::default());
    }
    let mut breaks = breaks.min(Grid::MAX_CELLS as u64) as u32;
    if !u8::can_represent(breaks) {
        // No route needs more breaks than a shortest one takes when walls are ignored.
        let query =
            Query { grid, start, goal, wall_policy: WallPolicy::Ignore, output: OutputKind::Route };
        let KernelResult { front, moves } = run_kernels(&query, workspace, tracker)?;
        let Some(&(cost, _)) = front.first() else { return Ok(KernelResult::default()) };
        let route = Route::new(grid, start, moves, tracker)?;
        if route.breaks() <= breaks.into() && output != OutputKind::Tradeoff && !is_small(grid) {
            return Ok(KernelResult {
                front: vec![(cost, route.breaks())],
                moves: route.into_moves(),
            });
        }
        breaks = breaks.min(route.breaks() as u32);
        tracker.free(route.into_moves());
    }
    run_kernels(
        &Query { grid, start, goal, wall_policy: WallPolicy::Break(breaks), output },
        workspace,
        tracker,
    )
}

pub(super) fn is_small(grid: &Grid) -> bool {
    grid.rows() * grid.columns() < SMALL_GRID_CELLS
}

/// Whether BFS layers stay so narrow that the route must follow one long corridor.
fn has_narrow_layers(
    query: &Query,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let wall_policy = WallPolicy::Break(PROBED_BREAKS);
    let mut search = bfs::BreadthFirstSearch::<u8>::new(
        query.grid,
        &[query.start],
        wall_policy,
        workspace,
        tracker,
    )?;
    let mut label_count = 0;
    while label_count < query.grid.break_costs().len() / CELLS_PER_PROBE_STEP
        && search.advance::<false>(|_| true, tracker)?
    {
        label_count += search.layer().count();
    }
    Ok(label_count < NARROW_LAYER_WIDTH * search.depth() as usize)
}

/// Whether the one-budget solver is predicted to be faster than BFS.
fn prefers_solver(
    query: &Query,
    estimate: Workload,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let worst_case = estimate.to_worst_case();
    let is_faster = estimate.predict_solver() < estimate.predict_bfs()
        || worst_case.predict_solver() < WORST_CASE_FRACTION * worst_case.predict_bfs();
    Ok(is_faster
        && (worst_case.is_solver_faster_in_corridor()
            || !has_narrow_layers(query, workspace, tracker)?))
}

fn run_kernels(
    query: &Query,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<KernelResult> {
    let (grid, breaks) = (query.grid, query.wall_policy.breaks());
    tracker.raise_lower_bound(query.manhattan_distance() as u64);
    if !is_small(grid) {
        let max_breaks = if query.output == OutputKind::Tradeoff { 0 } else { breaks };
        if let Some(answer) = probe::walk_greedily(query, max_breaks.into(), tracker)? {
            return Ok(answer);
        }
        let max_cells = grid.break_costs().len() / CELLS_PER_PROBE_STEP;
        if probe::is_goal_enclosed(
            query,
            probe::quick_radius(query.wall_policy),
            max_cells,
            workspace,
            tracker,
        )? {
            return Ok(KernelResult::default());
        }
        let distance = query.manhattan_distance() as u64;
        let estimate = Workload::new(grid.break_costs().len(), distance, breaks, MoveKind::Uniform);
        let worst_case = estimate.to_worst_case();
        // A single row or column is nothing but a corridor.
        if grid.rows().min(grid.columns()) > 1 {
            let mut config = sweep::SweepConfig::default();
            let is_wall = |cell: usize| grid.break_costs()[cell] != Cell::Open as u8;
            let is_maze = || {
                cost_model::estimate_fraction(grid.break_costs().len(), is_wall)
                    > MIN_MAZE_WALL_FRACTION
            };
            // Ties slow only the Lagrangian search, which a small budget does not use.
            if query.output != OutputKind::Tradeoff && (estimate.is_budget_small() || is_maze()) {
                config.fallback_label_time = Some(estimate.predict_label_without_ties());
            }
            match with_lane!(breaks, L => sweep::search::<L>(query, config, workspace, tracker)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                // BFS needs less memory than the sweep.
                Err(SearchAbort::Stopped(Reason::Memory)) => workspace.free(tracker),
                Err(abort) => return Err(abort),
            }
            if query.output != OutputKind::Tradeoff
                && prefers_solver(query, estimate, workspace, tracker)?
            {
                match budget_solver::search(query, tracker) {
                    Ok(Some(answer)) => return Ok(answer),
                    Err(abort) if !abort.is_out_of_memory() => return Err(abort),
                    _ => {}
                }
            }
        }
        let flood_fill_time = cost_model::BFS_LABEL * worst_case.cell_count;
        if flood_fill_time < cost_model::TRIAL_FRACTION * worst_case.predict_bfs()
            && probe::is_goal_enclosed(query, usize::MAX, usize::MAX, workspace, tracker)?
        {
            return Ok(KernelResult::default());
        }
    }
    with_lane!(breaks, L => bfs::search::<L>(query, workspace, tracker))
}
