//! The vectorized sweep: finds the minimum number of backward moves with which the goal is reached.
//! Its work hardly depends on the breaks, but a corridor leaves most of its lanes idle.

mod backpointers;
mod choices;
mod fallback;
mod rounds;
mod strips;
mod window;

use fearless_simd::{Level, Simd, dispatch};

use super::lane::Lane;
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::workspace::Workspace;
use crate::one_budget::cost_model::{BFS_LABEL, Nanoseconds};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use backpointers::Backpointers;
use fallback::Fallback;
use rounds::Rounds;
use strips::{BLOCK, Shape, Strips};
use window::Window;

/// Tests change the first three settings, to reach on small grids what large ones reach.
#[derive(Debug, Clone, Copy)]
pub(super) struct SweepConfig {
    pub(super) level: Level,
    /// The minimum margin of the first window.
    pub(super) margin: usize,
    /// The size of the backpointers above which they use checkpoints.
    pub(super) max_record_bytes: usize,
    /// The time for one label of the kernel that would take over. With `None`, the sweep runs to
    /// its end.
    pub(super) fallback_label_time: Option<Nanoseconds>,
}

impl Default for SweepConfig {
    fn default() -> Self {
        Self {
            level: Level::new(),
            margin: 16,
            max_record_bytes: 24 << 20,
            fallback_label_time: Some(BFS_LABEL),
        }
    }
}

/// A layout of more bytes than this must be at least a quarter full.
const MAX_SPARSE_LAYOUT_BYTES: usize = 64 << 20;

enum SweepResult {
    Answered(KernelResult),
    WindowTooSmall,
    /// another kernel would be faster.
    Abandoned,
}

/// Answers a query, or returns `None` if another kernel would be faster.
pub(super) fn search<L: Lane>(
    query: &Query,
    config: SweepConfig,
    workspace: &mut Workspace,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<KernelResult>> {
    let mut margin = config.margin.max(query.manhattan_distance() / 8);
    let mut fallback = (config.fallback_label_time)
        .map(|time| Fallback::new(query.grid.break_costs().len(), time));
    loop {
        let window = Window::new(query, margin);
        let shape = Shape::new::<L>(&window);
        let cells = window.rows.len() * window.columns.len();
        if shape.vectors() > (MAX_SPARSE_LAYOUT_BYTES / 32).max(4 * cells / L::LANE_COUNT) {
            return Ok(None);
        }
        let Workspace { lanes, marks, backpointers, .. } = workspace;
        let mut sweep = Rounds {
            start: window.to_window(query.start),
            strips: Strips::new(query, window, lanes, tracker)?,
            dirty: marks.reserve_slice(shape.vectors() / BLOCK / 64 + 1, tracker)?,
            capacity: L::narrow(query.wall_policy.breaks() + 1),
            has_refills: matches!(query.wall_policy, WallPolicy::BreakAndRefill(_)),
            round: 0,
        };
        let mut backpointers = Backpointers::new(backpointers, config.max_record_bytes);
        let result = dispatch!(config.level, simd => {
            run_rounds(simd, query, &mut sweep, &mut backpointers, &mut fallback, tracker)
        });
        backpointers.free(tracker);
        match result? {
            SweepResult::Answered(answer) => return Ok(Some(answer)),
            SweepResult::Abandoned => return Ok(None),
            SweepResult::WindowTooSmall => margin *= 4,
        }
    }
}

#[inline(always)]
fn run_rounds<S: Simd, L: Lane>(
    simd: S,
    query: &Query,
    sweep: &mut Rounds<L>,
    backpointers: &mut Backpointers<L>,
    fallback: &mut Option<Fallback>,
    tracker: &mut LimitTracker,
) -> SearchResult<SweepResult> {
    let goal = sweep.strips.window.to_window(query.goal);
    let last_round = sweep.strips.window.last_round;
    let (mut answer, mut previous) = (KernelResult::default(), 0);
    loop {
        let round = sweep.round;
        let cost = query.manhattan_distance() + 2 * round;
        if answer.front.is_empty() {
            tracker.raise_lower_bound(cost as u64);
        }
        let statistics = match query.output {
            OutputKind::Route => backpointers.run_round(simd, sweep, tracker)?,
            _ => sweep.run_round::<S, false>(simd, &mut Vec::new(), tracker)?,
        };
        let capacity = if sweep.strips.initialized.contains(&(goal.0 / L::LANE_COUNT)) {
            sweep.strips.capacities[sweep.strips.shape.index(goal)].into()
        } else {
            0
        };
        if capacity > previous {
            previous = capacity;
            let breaks = query.wall_policy.breaks() + 1 - capacity;
            answer.front.push((cost as u64, breaks.into()));
            if query.output == OutputKind::Route {
                answer.moves = backpointers.trace_moves(simd, sweep, goal, cost, tracker)?;
            }
            if query.is_complete_with(breaks) {
                return Ok(SweepResult::Answered(answer));
            }
        }
        // Round 0 may improve no cell where round 1 does.
        let is_exhausted = round > 0 && statistics.label_count == 0;
        if last_round.is_some_and(|last| is_exhausted || round == last) {
            return Ok(SweepResult::WindowTooSmall);
        } else if is_exhausted {
            return Ok(SweepResult::Answered(answer));
        } else if fallback
            .as_mut()
            .is_some_and(|fallback| fallback.is_due(statistics, sweep.dirty.len()))
        {
            return Ok(SweepResult::Abandoned);
        }
    }
}
