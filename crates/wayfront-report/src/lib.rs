//! The answers of the `wayfront` command and Python package, as JSON, text, pictures and a page
//! that replays the search. This crate does not access files or the terminal.
//!
//! This crate is an implementation detail of those two, and any release may change any of it.
//! The crates to depend on are `wayfront` and `wayfront-formats`.

#![allow(missing_docs, reason = "the fields of the answers are documented in the manual")]

pub mod check;
pub mod describe;
pub mod excerpt;
pub mod explain;
pub mod graph;
mod json;
mod language;
pub mod level;
mod out;
pub mod pictures;
mod routes;
pub mod solution;
mod stop;
mod table;
mod text_map;
pub mod tiles;
pub mod ui_messages;

pub use json::{Status, stream};
pub use language::Language;
pub use out::{Out, Present};
pub use stop::{Stop, describe_stop_reason};
