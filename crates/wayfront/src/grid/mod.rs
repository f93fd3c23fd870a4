//! Four-way routes on a grid, breaking at most so many walls.
//!
//! Fill a [`Grid`], then query a [`Router`]. It selects the fastest exact kernel for each query.
//!
//! ```
//! use wayfront::grid::{Cell, Grid, Router};
//!
//! let map = [".#.", ".#.", "..."];
//! let grid = Grid::from_fn(3, 3, |row, column| match map[row].as_bytes()[column] {
//!     b'#' => Cell::Wall,
//!     _ => Cell::Open,
//! })?;
//!
//! let mut router = Router::new();
//! assert_eq!(router.cost(&grid, (0, 0), (0, 2), 0)?.found(), Some(6));
//!
//! let route = router.route(&grid, (0, 0), (0, 2), 1)?.found().unwrap();
//! assert_eq!(route.path().collect::<Vec<_>>(), [(0, 0), (0, 1), (0, 2)]);
//! assert_eq!(route.broken().collect::<Vec<_>>(), [(0, 1)]);
//! # Ok::<(), wayfront::Error>(())
//! ```

mod bfs;
mod budget_solver;
mod cells;
mod distances;
mod lane;
mod plan;
mod probe;
mod query;
mod refills;
mod route;
mod router;
mod sweep;
#[cfg(test)]
mod tests;
mod tradeoff;
mod workspace;

pub use crate::position::Position;
pub use cells::{Cell, Grid};
pub use distances::Distances;
pub(crate) use refills::sweep_with_refills;
pub use route::Route;
pub use router::Router;
pub use tradeoff::Tradeoff;
