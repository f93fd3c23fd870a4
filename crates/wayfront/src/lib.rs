//! Exact shortest paths when arriving first is not enough.
//!
//! | Module | Solves |
//! | --- | --- |
//! | [`search`] | Any state space, with dominance |
//! | [`grid`] | Four-way routes that may break some walls |
//! | [`level`] | Maps of tiles under rules: routes, trade-offs and audits |
//! | [`raster`] | Rasters of floats: minimize the cost under limits on further layers |
//! | [`graph`] | Explicit graphs: minimize one column under limits on others |
//! | [`jump`] | Stepping stones with momentum |
//! | [`coins`] | The fewest coins for an amount |
//!
//! A search returns an [`Error`] for an invalid query, and otherwise an [`Outcome`]: found, proven
//! unreachable, or stopped by one of the caller's [`Limits`].
//!
//! Items that this documentation hides serve Wayfront's other crates. They are outside the
//! compatibility promise.

// The unit tests share a level generator with the integration tests.
#[cfg(test)]
extern crate self as wayfront;

mod audit_status;
pub mod coins;
mod error;
pub mod graph;
pub mod grid;
pub mod jump;
pub mod level;
mod limits;
#[doc(hidden)]
pub mod message;
mod one_budget;
mod outcome;
mod position;
pub mod raster;
#[doc(hidden)]
pub mod record;
pub mod search;
mod support;
mod term;
#[cfg(test)]
mod testing;

pub use audit_status::AuditStatus;
pub use error::{Error, Result};
pub use limits::{Handle, Limits};
pub use outcome::{Outcome, Reason, Stopped};
#[doc(hidden)]
pub use support::{pages::zeroed_bytes, parallel};
