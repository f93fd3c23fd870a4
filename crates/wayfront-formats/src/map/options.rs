//! How to read a map.

use std::collections::BTreeMap;

use wayfront::grid::Position;
use wayfront::level::Corners;

use crate::RulesFile;

/// What a route through a Sokoban level minimizes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// Steps, whether or not they push a box.
    Moves,
    /// Steps that push a box.
    Pushes,
}

/// Options for [`read_map`](crate::read_map). They override the rules file, which overrides the
/// map format's own rules.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct MapOptions {
    pub(super) rules: RulesFile,
    pub(super) layers: Vec<String>,
    pub(super) level: Option<String>,
    pub(super) cell: Option<u32>,
    pub(super) threshold: Option<u8>,
    pub(super) crop: Option<bool>,
    pub(super) count: Option<Count>,
    pub(super) moves: Option<u8>,
    pub(super) corners: Option<Corners>,
    pub(super) breaks: Option<u64>,
    pub(super) from: Option<Position>,
    pub(super) to: Option<Position>,
    pub(super) max_bytes: Option<u64>,
    pub(super) without_ends: bool,
    pub(super) allows_ambiguity: bool,
    #[cfg_attr(not(any(feature = "image", feature = "tiled")), expect(dead_code))]
    pub(super) linked: Option<BTreeMap<String, Vec<u8>>>,
}

impl MapOptions {
    /// Sets the rules and the legend.
    pub fn rules(self, rules: &RulesFile) -> Self {
        Self { rules: rules.clone(), ..self }
    }

    /// Supplies the files that a map may refer to, by name, for use without a file system.
    #[doc(hidden)]
    pub fn linked(self, files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { linked: Some(files), ..self }
    }

    /// Chooses a tile layer of a Tiled or LDtk map, by its name or by a path such as `Group/Walls`.
    pub fn layer(self, name: impl Into<String>) -> Self {
        self.layers([name])
    }

    /// Chooses several tile layers. A cell takes the effects of all of them.
    pub fn layers(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { layers: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Chooses one level of a file, by its name or its number from 1. `world` joins the levels of
    /// an LDtk project.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Reads a picture at this many pixels to the side of a cell.
    pub fn cell(self, pixels: u32) -> Self {
        Self { cell: Some(pixels), ..self }
    }

    /// Makes walls of the pixels that are darker than this. The default is 128.
    pub fn threshold(self, brightness: u8) -> Self {
        Self { threshold: Some(brightness), ..self }
    }

    /// Drops the blank margin of a picture or a text drawing, even if it surrounds no maze. Cells
    /// keep their coordinates.
    pub fn crop(self) -> Self {
        Self { crop: Some(true), ..self }
    }

    /// Keeps the blank margin around a maze as open ground. By default it is dropped.
    pub fn no_crop(self) -> Self {
        Self { crop: Some(false), ..self }
    }

    /// Makes a route through a Sokoban level cost its moves or its pushes. The default is moves,
    /// unless the rules say otherwise.
    pub fn count(self, count: Count) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Sets the number of moves, 4 or 8.
    pub fn moves(self, moves: u8) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// Sets what a diagonal move may pass.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Lets a route go through this many solid tiles.
    pub fn breaks(self, breaks: u64) -> Self {
        Self { breaks: Some(breaks), ..self }
    }

    /// Replaces the map's starts.
    pub fn from(self, start: Position) -> Self {
        Self { from: Some(start), ..self }
    }

    /// Replaces the map's goals.
    pub fn to(self, goal: Position) -> Self {
        Self { to: Some(goal), ..self }
    }

    /// Rejects a map that needs more than `max_bytes` of memory to read.
    pub fn within(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Sets no default start or goal for a map that marks none.
    pub fn without_ends(self) -> Self {
        Self { without_ends: true, ..self }
    }

    /// Accepts the likeliest interpretation of an ambiguous map, for a caller that runs no search.
    pub(super) fn allow_ambiguity(self) -> Self {
        Self { allows_ambiguity: true, ..self }
    }

    /// The options that are set and that only some formats take.
    pub(super) fn iter_format_specific(&self) -> impl Iterator<Item = &'static str> {
        let (layer, cell) = (self.layers.first().map(|_| "layer"), self.cell.map(|_| "cell"));
        let (level, count) = (self.level.as_ref().map(|_| "level"), self.count.map(|_| "count"));
        [
            layer,
            level,
            count,
            cell,
            self.threshold.map(|_| "threshold"),
            (self.crop == Some(true)).then_some("crop"),
        ]
        .into_iter()
        .flatten()
    }
}
