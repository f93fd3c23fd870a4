//! An admissible heuristic that depends only on the tiles.

use super::{State, StateSpace};
use crate::grid::Position;
use crate::level::kernels::nested::run_precomputation;
use crate::level::model::{CompiledRules, MapChange, STEPS, offset_position};
use crate::search::{Model, Search};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

#[derive(Default)]
pub struct Heuristic {
    /// The minimum cost from each cell to a goal, ignoring budgets. If empty, the estimate is 0.
    costs: Pages<f64>,
    /// If the targets must be covered, the result of [`compute_push_distances`] for them.
    pushes: Option<Vec<u32>>,
}

impl Heuristic {
    /// Dijkstra backward from the goals.
    pub fn new(
        rules: &CompiledRules,
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let pushes = rules
            .goal_covered
            .then(|| compute_push_distances(rules, &rules.boxes.targets, tracker))
            .transpose()?;
        if goals.is_empty() {
            return Ok(Self { pushes, ..Self::default() });
        }
        let mut costs = tracker.allocate_pages(rules.level.cells.len())?;
        costs.fill(f64::INFINITY);
        let model = BackwardModel { rules, goals, has_obstacles: rules.has_obstacles() };
        let search = Search::new(model).dense(costs.len(), |&cell| cell as usize);
        run_precomputation(search, tracker, |&cell, cost| costs[cell as usize] = cost)?;
        Ok(Self { costs, pushes })
    }

    #[inline]
    pub fn estimate(&self, state: &State) -> f64 {
        self.costs.get(state.cell as usize).copied().unwrap_or(0.0)
    }

    /// Whether a state is cut off from the goals, or has too few boxes that can reach a target.
    #[inline]
    pub fn is_dead_state(&self, space: &StateSpace, state: &State) -> bool {
        let lacks_boxes = |pushes: &Vec<u32>| {
            space.count_changes(
                state,
                |change| matches!(change, MapChange::Box(cell) if pushes[cell as usize] < u32::MAX),
            ) < space.rules.boxes.targets.len()
        };
        self.estimate(state).is_infinite() || self.pushes.as_ref().is_some_and(lacks_boxes)
    }
}

/// The minimum pushes that move a single box from each cell to one of `destinations`, or
/// `u32::MAX`. It is a breadth-first search over pulls.
pub fn compute_push_distances(
    rules: &CompiledRules,
    destinations: &[u32],
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<u32>> {
    let (level, mut queue, mut head) = (rules.level, tracker.allocate_copy(destinations)?, 0);
    let mut pushes = tracker.allocate_filled(level.cells.len(), u32::MAX)?;
    destinations.iter().for_each(|&cell| pushes[cell as usize] = 0);
    while let Some(cell) = queue.get(head).map(|&cell| cell as usize) {
        head += 1;
        for step in STEPS[..4].iter().filter(|_| !rules.tile(cell).blocks) {
            let [from, pusher] = [-1, -2].map(|count| {
                level.checked_index(offset_position(level.position(cell), *step, count))
            });
            // The player may start on, or be teleported to, any cell that is not solid.
            let is_floor = |cell: usize| {
                rules.tile(cell).passable || !level.tiles[usize::from(level.cells[cell])].solid
            };
            if let Some(from) =
                from.filter(|&from| rules.tile(from).passable && pusher.is_some_and(is_floor))
                && pushes[from] == u32::MAX
            {
                pushes[from] = pushes[cell] + 1;
                tracker.push(&mut queue, from as u32)?;
            }
        }
    }
    tracker.free(queue);
    Ok(pushes)
}

/// The reversed cell graph, starting from the goals.
struct BackwardModel<'a> {
    rules: &'a CompiledRules<'a>,
    goals: &'a [Position],
    has_obstacles: bool,
}

impl Model for BackwardModel<'_> {
    type State = u32;
    type Move = ();
    type Cost = f64;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        self.goals.iter().map(|&goal| self.rules.level.index(goal) as u32)
    }

    #[inline]
    fn successors(&self, &cell: &u32, mut visit: impl FnMut(u32, f64, ())) {
        for entered in self.rules.entry_cells(cell as usize, self.has_obstacles) {
            for (move_index, from) in self.rules.predecessors(entered) {
                visit(from as u32, self.rules.move_cost(move_index, entered), ());
            }
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }
}
