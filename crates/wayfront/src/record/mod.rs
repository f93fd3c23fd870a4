//! One problem searched under three pruning rules and recorded, for `wayfront explain`.
//!
//! A *position* is where a state is drawn: a row-major cell index, a stone, or a number.

mod event_log;
mod loss;
mod model;
mod recorder;

pub use model::Recordable;
pub use recorder::{RecordLimits, Recorder};

use crate::Outcome;
pub use crate::support::rounding::exceeds;

/// The searches of one problem, side by side.
#[derive(Debug)]
pub struct Record {
    /// The interned state data other than positions. [`Waypoint::label`] indexes it.
    pub labels: Vec<Label>,
    /// The search under the problem's own dominance rule.
    pub pruned: Trace,
    /// The search with one visited flag for each position.
    pub naive: Trace,
    /// The search that discards only repeats of a whole state. It has no `arrivals` or `heat`.
    pub full: Trace,
    /// Where the naive rule prunes the optimal route, if it does. Also `None` if a limit stopped
    /// either search, or an auxiliary one.
    pub loss: Option<Loss>,
    /// Whether the naive rule is wrong only because moves are tried in the reverse order.
    pub depends_on_order: bool,
    /// The minimum cost for each usage of the first budget, cheapest first. Empty without a budget,
    /// or if a limit stopped its search.
    pub curve: Vec<(u64, f64)>,
    /// Whether no best route of a level returns to a cell with nothing left to gain.
    pub may_forget: bool,
    /// The route that the pruned search of a level ends with. It has the events.
    pub route: Option<crate::level::Route>,
}

/// One search.
#[derive(Debug)]
pub struct Trace {
    /// A cheapest route, start first. Its cost is the model's, before a judge's conventions.
    pub outcome: Outcome<Vec<Waypoint>, f64>,
    /// Whether it was stopped by the [`RecordLimits`], and not by the caller's limits.
    pub is_capped: bool,
    /// The arrivals that were kept.
    pub kept: u64,
    /// The arrivals that were discarded at once.
    pub discarded: u64,
    /// Every arrival in order, or `None` if there were more than [`RecordLimits::arrivals`].
    pub arrivals: Option<Vec<Arrival>>,
    /// For each position reached, in no order: the position, its minimum cost, and its kept count.
    pub heat: Vec<(u64, f64, u32)>,
}

/// A state and the cost of reaching it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waypoint {
    /// Its position.
    pub position: u64,
    /// Its index in [`Record::labels`].
    pub label: u32,
    /// The cost from the start.
    pub cost: f64,
}

/// An arrival and its final status. Arrivals refer to each other by their index in the trace.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arrival {
    /// Its state and cost.
    pub waypoint: Waypoint,
    /// The engine's index for its place under this trace's rule.
    pub place: u32,
    /// The arrival that it came from.
    pub parent: Option<u32>,
    /// Its final status.
    pub fate: Fate,
}

/// The final status of an arrival. `dequeue_time` is the number of arrivals generated before it was popped,
/// and `dequeue_order` the number popped before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Fate {
    Discarded {
        rival: u32,
    },
    /// Kept, and still in the frontier when the search ended.
    Waiting,
    Superseded {
        rival: u32,
        dequeue_time: u32,
        dequeue_order: u32,
    },
    Expanded {
        dequeue_time: u32,
        dequeue_order: u32,
    },
    Goal {
        dequeue_time: u32,
        dequeue_order: u32,
    },
}

/// The data that distinguishes two states at one position.
pub type Label = Vec<Fact>;

/// One part of a [`Label`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    /// How much of the model's one resource has been used.
    Used(u64),
    /// What is left of a level's budget that is spent: a resource.
    Left(String, u64),
    /// The cells of a level that were opened or emptied: a resource.
    Changed(Vec<u64>),
    /// The amount of a level's budget that only switches change.
    Switch(String, u64),
    /// Where a level's boxes are.
    Boxes(Vec<u64>),
    /// The cells of a level that have collapsed.
    Collapsed(Vec<u64>),
    /// The rows and columns of the step that ice will repeat.
    Momentum(isize, isize),
    /// The length of the last jump.
    Speed(u32),
    /// A boolean that is part of the place, whose meaning the model defines.
    Flag(bool),
    /// The keys held, each with its count.
    Keys(Vec<(String, u64)>),
    /// The rows and columns of the last move, where turning costs something.
    Heading(isize, isize),
    /// The state belongs to a spreading hazard, not to the player.
    Hazard,
}

/// An arrival on an optimal route whose pruning makes the naive search's result wrong.
#[derive(Debug)]
pub struct Loss {
    /// The route of the pruned arrival, start first.
    pub lost: Vec<Waypoint>,
    /// Its continuation to the goal, after its own waypoint.
    pub onward: Vec<Waypoint>,
    /// The route of the arrival that had set the position's visited flag.
    pub rival: Vec<Waypoint>,
    /// The minimum cost of a complete route that begins with `rival`, if there is any. It exceeds
    /// the optimal cost, unless the best continuation of `rival` is pruned too: then it equals it.
    /// That happens when a route must revisit a position, as with a key, and `lost` begins with
    /// `rival`.
    pub rival_best: Option<f64>,
    /// The index of the lost arrival in the naive trace, if that has its arrivals.
    pub naive_index: Option<u32>,
    /// The index of a kept arrival of the pruned trace at the same position and cost that is no worse.
    pub pruned_index: Option<u32>,
}
