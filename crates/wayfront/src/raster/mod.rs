//! Least-cost routes on rasters of floats, under limits on further layers.
//!
//! A [`Raster`] has a cost for each cell, and any number of named *layers*, such as risk. A
//! [`Router`] minimizes the cost, and [`Options`] give its moves and the limits on the layers.
//!
//! ```
//! use wayfront::raster::{Options, Raster, Router};
//!
//! let costs = [1.0, 1.0, 1.0, 2.0, 2.0, 2.0];
//! let risk = [0.0, 9.0, 0.0, 0.0, 0.5, 0.0];
//! let raster = Raster::new(3, &costs)?.layer("risk", &risk)?;
//! let mut router = Router::new(&raster);
//!
//! let route = router.route((0, 0), (0, 2), &Options::new())?.found().unwrap();
//! assert_eq!((route.cost(), route.spent()[0].1), (2.0, 9.0));
//!
//! let route = router.route((0, 0), (0, 2), &Options::new().max("risk", 1.0))?.found().unwrap();
//! assert_eq!((route.cost(), route.spent()[0].1), (7.0, 0.5));
//! # Ok::<(), wayfront::Error>(())
//! ```
//!
//! # Sums
//!
//! A move's value, in the costs or in a layer, is its length times the value that [`StepCost`]
//! selects, as an `f64`. A route's cost adds these in order. Its sum in a layer is their exact sum,
//! rounded once, and a limit applies to that number: a route satisfies a limit of its own
//! [`spent`](Route::spent), and no lower one.
//!
//! Exact sums have 124 bits, and finer digits are rounded up, which may change the last bit of a sum.
//! A query that has to search under a limit fails if a move would change by more than 2⁻⁶⁰, or if a
//! positive limit or a minimized sum is so small that more than its last bit could change.
//!
//! [`Options::max_cost`] has a relative tolerance of [`f64::EPSILON`] times the cell count, so it admits
//! a route's own cost in every query. It has none if the costs and the lengths of the moves are
//! integers and it is below 2⁵³, or 2⁵² with [`StepCost::Mean`].
//!
//! [`Router::tradeoff`] treats two sums as equal within a relative 4 × [`f64::EPSILON`], and two costs
//! within one more for each cell of the longer path, unless both are integers.

mod cells;
mod dijkstra;
mod fixed_point;
mod front;
mod limited;
mod moves;
mod options;
mod picture;
mod query;
mod route;
mod router;
#[cfg(test)]
mod tests;

pub use crate::level::Corners;
pub use crate::position::Position;
pub use cells::{Raster, StepCost};
pub use options::Options;
pub use route::Route;
pub use router::Router;
