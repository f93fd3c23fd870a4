//! Exact search of any state space, with dominance.
//!
//! Start with [`steps`], [`weighted`] or [`labelled`] and closures, or with [`Search::new`] and a
//! [`Model`]. Then configure the dominance rule and the heuristic, and run a query.
//!
//! ```
//! use wayfront::search;
//!
//! // From 1 to 100 by adding one or doubling, with at most two doublings.
//! let route = search::steps(
//!     [(1, 0)],
//!     |&(n, doubled)| [(n + 1, doubled), (2 * n, doubled + 1)].into_iter().filter(|s| s.1 <= 2),
//!     |&(n, _)| n == 100,
//! )
//! .place(|&(n, _)| n)
//! .resources(|&(_, doubled)| doubled)
//! .route()?;
//! assert_eq!(route.found().unwrap().cost(), 26);
//! # Ok::<(), wayfront::Error>(())
//! ```
//!
//! An *arrival* is a label: a state with its cost and parent. Two arrivals are at the same *place*
//! (node) if [`Search::place`] gives equal keys. An arrival is discarded when another at its place
//! dominates it: it costs no more and is no worse in its [`Resources`]. That is exact only if the
//! dominating arrival can match every continuation of the discarded one at no greater cost, which
//! [`Search::check`] tests.
//!
//! Callbacks must be deterministic functions of the state.

mod audit;
mod best;
mod bidirectional;
mod builder;
mod check;
mod closures;
mod cost;
mod deepening;
mod dense;
mod engine;
mod interner;
mod labels;
mod model;
mod observer;
mod places;
mod queries;
mod resources;
mod route;
mod routes;
mod state_graph;
mod stepper;
mod tree;
mod witness;
mod yen;

pub use audit::Audit;
pub use bidirectional::Predecessor;
pub use builder::Search;
pub use closures::{labelled, steps, weighted};
pub use cost::{Cost, Number, Step};
pub use dense::Workspace;
pub use model::Model;
pub use observer::{Arrival, Event, Observer, Statistics};
pub use places::Places;
pub use resources::{ResourceRule, Resources};
pub use route::Route;
pub use routes::Routes;
pub use stepper::Stepper;
pub use witness::{Verdict, Witness};

/// The type of a route's total cost in the model `M`.
pub type Total<M> = <<M as Model>::Cost as Cost>::Total;

/// A route through a model.
pub type RouteOf<M> = Route<<M as Model>::State, <M as Model>::Move, Total<M>>;

/// The audit of a model.
type AuditOf<M> = Audit<<M as Model>::State, <M as Model>::Move, Total<M>>;

/// The return type of a query that finds a `T` in the model `M`.
type Answer<T, M> = crate::Result<crate::Outcome<T, Total<M>>>;
