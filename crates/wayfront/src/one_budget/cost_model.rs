//! Predicts the time of each kernel. Every choice between kernels, here and in `grid`, compares
//! these predictions, which depend on the query alone and never on a clock or on the machine.
//!
//! The constants were fitted by hand to timings of each kernel on 192 maps like those of
//! `wayfront-bench random`, on a 2 GHz Xeon with two cores. Only their ratios matter.

pub(crate) type Nanoseconds = f64;

/// A backward search, for each cell that it expands or relaxes.
pub(super) const DIAL_CELL: Nanoseconds = 17.0;
pub(super) const RELAXED_CELL: Nanoseconds = 15.0;
pub(super) const DIJKSTRA_CELL: Nanoseconds = 70.0;
/// Allocating and filling one table, for each cell of the map.
pub(super) const TABLE_CELL: Nanoseconds = 2.0;
const SOLVER_SETUP_CELL: Nanoseconds = 7.0;
/// An expansion of A* with Lagrangian bounds, and with others.
pub(super) const LAGRANGIAN_LABEL: Nanoseconds = 650.0;
pub(super) const ASTAR_LABEL: Nanoseconds = 200.0;
/// An expansion of the BFS of `grid`.
pub(crate) const BFS_LABEL: Nanoseconds = 15.0;
/// The same in straight corridors, where its branches are predicted well.
const CORRIDOR_BFS_LABEL: Nanoseconds = 9.0;
/// One block of the sweep of `grid`.
pub(crate) const SWEEP_BLOCK: Nanoseconds = 90.0;

/// A kernel that only sometimes succeeds gets this fraction of the time of the one that follows.
pub(crate) const TRIAL_FRACTION: f64 = 0.03;

/// The fraction of a one-sided search's labels that each side of a bidirectional one expands.
const BIDIRECTIONAL_FRACTION: f64 = 0.39;
/// The rounds of backward searches that a query needs, with its label searches counted in rounds.
const LAGRANGIAN_ROUNDS: f64 = 2.7;

/// Where few routes tie, as in a maze, a solver takes this fraction of its usual time.
const NO_TIES_FACTOR: f64 = 0.7;
/// With a large budget the sweep finds far fewer labels than BFS, so each is worth at least this.
const MIN_LABEL: Nanoseconds = 2.5;
/// A sample of this many cells gives a fraction to about 0.02.
const SAMPLE_LEN: u64 = 768;

/// The fraction of the indices below `len` that satisfy `predicate`, from a sample.
pub(crate) fn estimate_fraction(len: usize, predicate: impl Fn(usize) -> bool) -> f64 {
    // Multiples of a large prime are spread over any regular pattern of walls.
    let sample_len = SAMPLE_LEN.min(len as u64 / 64 + 1);
    let indices = (0..sample_len).map(|index| (index * 2_654_435_761 % len as u64) as usize);
    indices.filter(|&index| predicate(index)).count() as f64 / sample_len as f64
}

/// The moves and costs of a map, which decide the time of one expansion.
#[derive(Clone, Copy)]
pub(crate) enum MoveKind {
    Uniform,
    Weighted,
    /// Walls save the label searches duplicates, and cost the block search sweeps.
    Diagonal {
        blocked_fraction: f64,
    },
}

/// What is known of a query before any search.
#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) cell_count: f64,
    pub(super) manhattan_distance: f64,
    pub(super) budget: f64,
    move_kind: MoveKind,
    /// The cells that a search from one end reaches before the other end.
    pub(super) area: f64,
    labels_per_cell: f64,
}

impl Workload {
    /// An estimate for a route that is about straight.
    pub(crate) fn new(
        cell_count: usize,
        manhattan_distance: u64,
        budget: u32,
        move_kind: MoveKind,
    ) -> Self {
        let (cell_count, manhattan_distance) = (cell_count as f64, manhattan_distance as f64);
        let budget = f64::from(budget);
        let area = cell_count.min(2.0 * manhattan_distance.powi(2));
        let labels_per_cell = budget.min(manhattan_distance) + 1.0;
        Self { cell_count, manhattan_distance, budget, move_kind, area, labels_per_cell }
    }

    /// An upper bound, which holds even if near ends are joined only by a long detour.
    pub(crate) fn to_worst_case(self) -> Self {
        Self { area: self.cell_count, labels_per_cell: self.budget + 1.0, ..self }
    }

    /// The labels of a search from one end with no bound.
    fn estimate_labels(self) -> f64 {
        self.area * self.labels_per_cell
    }

    /// The labels that each side of a bidirectional search expands in `time`.
    pub(super) fn count_bidirectional_labels(self, time: Nanoseconds) -> u64 {
        (time / self.bidirectional_label_time()) as u64
    }

    fn bidirectional_label_time(self) -> Nanoseconds {
        match self.move_kind {
            MoveKind::Uniform => 19.0,
            MoveKind::Weighted => 26.0,
            MoveKind::Diagonal { blocked_fraction } => 105.0 - 110.0 * blocked_fraction.min(0.55),
        }
    }

    pub(super) fn predict_bidirectional(self) -> Nanoseconds {
        TABLE_CELL * self.cell_count
            + BIDIRECTIONAL_FRACTION * self.estimate_labels() * self.bidirectional_label_time()
    }

    /// One round of backward searches.
    pub(super) fn predict_round(self) -> Nanoseconds {
        let cell_time = match self.move_kind {
            MoveKind::Diagonal { blocked_fraction } => {
                RELAXED_CELL * (1.2 + 4.5 * blocked_fraction.min(0.55))
            }
            _ => DIAL_CELL,
        };
        TABLE_CELL * self.cell_count + self.area * cell_time
    }

    pub(super) fn predict_lagrangian(self) -> Nanoseconds {
        LAGRANGIAN_ROUNDS * self.predict_round()
    }

    pub(crate) fn is_budget_small(self) -> bool {
        self.predict_bidirectional() < self.predict_lagrangian()
    }

    /// The faster kernel of a [`Solver`](super::Solver), with the conversion of the map and the trial.
    pub(crate) fn predict_solver(self) -> Nanoseconds {
        SOLVER_SETUP_CELL * self.cell_count
            + self.predict_bidirectional().min(self.predict_lagrangian())
    }

    /// Whether a solver is faster than BFS if the route covers half of the cells.
    pub(crate) fn is_solver_faster_in_corridor(self) -> bool {
        self.predict_lagrangian() + 0.5 * self.area * LAGRANGIAN_LABEL
            < self.estimate_labels() * CORRIDOR_BFS_LABEL
    }

    /// The time of the faster of BFS and a solver where few routes tie, for each label of BFS.
    pub(crate) fn predict_label_without_ties(self) -> Nanoseconds {
        (NO_TIES_FACTOR * self.predict_solver() / self.estimate_labels())
            .clamp(MIN_LABEL, BFS_LABEL)
    }

    pub(crate) fn predict_bfs(self) -> Nanoseconds {
        self.estimate_labels() * BFS_LABEL
    }
}
