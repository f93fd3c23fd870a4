//! Routes with budgets in explicit graphs.
//!
//! Each edge has a value in every *column*, such as time or fuel. A [`Query`] minimizes one
//! column under upper limits on others. Values are exact decimals, so 0.1 + 0.2 meets a limit
//! of 0.3.
//!
//! ```
//! use wayfront::graph::{Graph, Query, Router};
//!
//! let edges = [(0, 1, [1, 0]), (1, 3, [10, 0]), (0, 2, [2, 0]), (2, 3, [3, 2])];
//! let graph = Graph::from_edges(["price", "time"], edges)?;
//!
//! let query = Query::new(0, 3).minimize("price").max("time", 2);
//! let route = Router::new(&graph).route(&query)?.found().unwrap();
//! assert_eq!((route.cost().to_f64(), route.path()), (5.0, &[0, 2, 3][..]));
//! # Ok::<(), wayfront::Error>(())
//! ```
//!
//! A query may also have [tanks](Query::tank), [windows](Query::window) and [turns](Query::turn),
//! with which a best route may repeat a node. Negative costs, and constraints that need a route to
//! visit each node at most once, are out of scope.

mod backward_trees;
mod boa_star;
mod builder;
mod column;
mod constrained;
mod corridor;
mod delta_stepping;
mod diagnosis;
mod dijkstra;
mod distances;
mod float;
pub(crate) mod float_queue;
mod heuristic;
pub(crate) mod integer;
mod label_search;
mod lagrangian;
mod limit;
mod matrix;
mod multipliers;
mod planner;
mod query;
mod reduction;
mod results;
mod router;
mod storage;
mod subgraph;
mod value;
mod yen;

pub use builder::Builder;
pub use distances::Distances;
#[doc(hidden)]
pub use matrix::PartialMatrix;
pub use query::{Query, Tank};
pub use results::{Constraint, Diagnosis, Remedy, Route, Stop};
pub use router::Router;
pub use storage::Graph;
#[doc(hidden)]
pub use value::Entry;
pub use value::{IntoValue, Value};
