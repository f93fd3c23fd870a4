//! Routes through maps of tiles, under rules for keys, fuel, boxes, ice, switches and more.
//!
//! Build a [`Level`] from [`Rules`] and [`Tile`]s, then query it with a [`Router`].
//!
//! ```
//! use wayfront::level::{Level, Router, Rules, Tile};
//!
//! let tiles = vec![
//!     Tile::new("."),
//!     Tile::new("S").start(),
//!     Tile::new("G").goal(),
//!     Tile::new("k").gives("key", 1),
//!     Tile::new("D").opens("key", 1),
//! ];
//! let level = Level::from_lines(Rules::new().budget("key", 0), tiles, &["Dk.S.DG"])?;
//!
//! let audit = Router::new(&level).audit()?.found().unwrap();
//! assert_eq!(audit.status(), wayfront::AuditStatus::Softlock);
//! assert_eq!(audit.best.unwrap().cost(), 7.0);
//! // The key can be wasted on the door to the left.
//! assert_eq!(audit.softlock.unwrap().route.path().last(), Some(&(0, 0)));
//! # Ok::<(), wayfront::Error>(())
//! ```

mod analysis;
mod interpreter;
mod kernels;
mod mechanics;
mod model;
mod record;
mod router;

#[doc(hidden)]
pub use model::Object;
pub use model::{Action, Amounts, Audit, Corners, Diagnosis, Distances, Event, Leap, Level};
pub use model::{Direction, Region, Remedy, Route, Rules, Slide, Softlock, Tile};
pub use router::Router;
