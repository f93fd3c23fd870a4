//! The text layer, for Wayfront's own crates. It is outside the compatibility promise and may
//! change in any release, as may the hidden methods of `Text` and `Error`.
//!
//! A [`Reader`] iterates over a `Text` by lines or [`Token`]s, which store their byte offset, so
//! that an error can point at any of them.
//!
//! ```
//! use wayfront::grid::Cell;
//! use wayfront_formats::{Text, internal::Field};
//!
//! let text = Text::new("level.txt", "My level\r\n2, 3\r\n0 1 0\r\n000")?;
//! let mut reader = text.reader();
//! let [rows, columns] = reader.header([Field::ROWS, Field::COLUMNS])?;
//! let grid = reader.digit_grid(rows, columns, [Cell::Open, Cell::Wall])?;
//! assert_eq!(grid.get((0, 1)), Some(Cell::Wall));
//! assert_eq!(reader.notes().len(), 1);
//! # Ok::<(), wayfront_formats::Error>(())
//! ```

pub use crate::catalog::{Catalog, READER_MESSAGES, format_flag};
pub use crate::characters::escape;
pub use crate::graph::{ReverseColumns, choose_cost, is_edge_list, is_identifier};
pub use crate::line::Token;
pub use crate::numbers::{Field, Number};
pub use crate::reader::Reader;
pub use crate::rules::{tree, write::write_rules};
#[cfg(feature = "image")]
pub use crate::yaml::Settings;

/// The memory limit of the command and the Python package.
#[cfg(feature = "memory")]
pub mod memory {
    pub use crate::memory::{default_limit, parse_size};
}

/// The binary format of levels and graphs, which every later release can read.
#[cfg(feature = "stored")]
pub mod stored {
    pub use crate::stored::{read_graph, read_level, write_graph, write_level};
}
