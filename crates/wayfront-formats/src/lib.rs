//! Tolerant readers for map, rules and graph files, with errors that give the location and the
//! cause.
//!
//! | File | Reader |
//! | --- | --- |
//! | A map in any format | [`read_map`] |
//! | Every level of a map file | [`read_levels`] |
//! | A map, for a first rules file | [`init`] |
//! | Rules | [`RulesFile::read`] |
//! | Moving AI scenarios | [`read_scenario`] |
//! | A graph | [`read_graph`] |
//! | Queries on a graph | [`read_queries`] |
//! | A graph's stops and time windows | [`read_nodes`] |
//! | A graph's turn costs and bans | [`read_turns`] |
//!
//! Each takes a file's bytes and a name for messages, as they are or as a [`Text`]. A failure is an
//! [`Error`] with its line and column, and anything skipped or inferred is a [`Note`].
//!
//! ```
//! use wayfront_formats::{MapOptions, RulesFile, Text, read_map};
//!
//! let rules = RulesFile::read(&Text::new("rules.toml", "moves = 8")?)?;
//! let map = read_map("level.txt", b"S#\n.G\n", None, &MapOptions::default().rules(&rules))?;
//! assert!(map.level.rules().diagonal);
//!
//! let error = RulesFile::read(&Text::new("rules.toml", "moves = 5")?).unwrap_err();
//! assert_eq!(error.location(), Some((1, 9)));
//! # Ok::<(), wayfront_formats::Error>(())
//! ```
//!
//! Items that this documentation hides serve Wayfront's other crates. They are outside the
//! compatibility promise.

mod budget;
mod catalog;
mod characters;
mod decode;
mod digit_grid;
mod error;
mod excerpt;
mod graph;
#[doc(hidden)]
pub mod internal;
mod line;
mod map;
#[cfg(feature = "memory")]
mod memory;
mod numbers;
mod reader;
mod rules;
mod scenario;
mod shape;
mod source;
#[cfg(feature = "stored")]
mod stored;
mod suggest;
mod text;
mod tile_grid;
#[cfg(feature = "image")]
mod yaml;

use budget::MemoryBudget;
use characters::{Class, escape};
pub use error::{Error, ErrorKind, Note, Result};
pub use graph::{
    GraphOptions, GraphQueries, GraphQuery, Network, read_graph, read_nodes, read_queries,
    read_turns,
};
use line::{Line, Token};
pub use map::{Count, FirstRules, Levels, Map, MapOptions, init, read_levels, read_map};
use numbers::{Field, Number};
use reader::Reader;
pub use rules::RulesFile;
pub use scenario::{Scenario, read_scenario};
pub use text::Text;
use wayfront::message::Message;
