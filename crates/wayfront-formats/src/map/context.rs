//! The state that all stages of reading a map share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wayfront::grid::Grid;
use wayfront::level::Object;
use wayfront::message;

use super::MapOptions;
use super::frame::Frame;
use crate::{Error, MemoryBudget, Message, Note, Result, Text};

/// The state of reading one map.
#[derive(Clone)]
pub(super) struct Context<'a> {
    pub name: &'a str,
    #[cfg_attr(not(any(feature = "image", feature = "tiled")), expect(dead_code))]
    pub directory: Option<&'a Path>,
    pub options: &'a MapOptions,
    pub notes: Vec<Note>,
    /// The rectangle inside a margin that was dropped.
    pub frame: Option<Frame>,
    /// The objects that open or give once for several cells.
    pub objects: Vec<Object>,
    pub is_from_editor: bool,
    pub linked_files: Arc<Vec<PathBuf>>,
    /// Whether the endpoints default to border gaps or corners if the map marks none.
    pub has_default_endpoints: bool,
    pub memory: MemoryBudget,
}

impl<'a> Context<'a> {
    pub fn new(name: &'a str, directory: Option<&'a Path>, options: &'a MapOptions) -> Self {
        let memory = MemoryBudget::new(name, options.max_bytes.unwrap_or(u64::MAX));
        Self {
            name,
            directory,
            options,
            notes: Vec::new(),
            frame: None,
            objects: Vec::new(),
            is_from_editor: false,
            linked_files: Arc::default(),
            has_default_endpoints: true,
            memory,
        }
    }

    pub fn error(&self, message: Message) -> Error {
        Error::malformed(self.name, message)
    }

    /// Fails with `error`, unless the map is read only to list its tiles.
    pub fn reject_ambiguity(&self, error: Error) -> Result<()> {
        if self.options.allows_ambiguity { Ok(()) } else { Err(error) }
    }

    pub fn add_note(&mut self, message: Message) {
        self.notes.push(Note::in_file(self.name, message));
    }

    /// Returns `rows * columns`, or fails if a level cannot have that many cells.
    pub fn check_area(&self, rows: u64, columns: u64) -> Result<usize> {
        let (area, max_cells) = (rows.saturating_mul(columns), Grid::MAX_CELLS);
        if area == 0 || area > max_cells as u64 {
            let message = message!("map-invalid-size", columns, rows, max_cells);
            return Err(self.error(message).past_limit());
        }
        Ok(area as usize)
    }

    pub fn decode(&mut self, name: &str, bytes: &[u8]) -> Result<Text> {
        let memory = self.memory.remaining_bytes;
        self.memory.charge(bytes.len() as u64)?;
        let mut copy = wayfront::zeroed_bytes(bytes.len())
            .map_err(|_| self.memory.make_io_error(std::io::ErrorKind::OutOfMemory.into()))?;
        copy.copy_from_slice(bytes);
        Text::within(name, copy, memory)
    }
}
