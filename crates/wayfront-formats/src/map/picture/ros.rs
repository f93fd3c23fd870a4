//! The maps of ROS's `map_server`: a YAML file that names a picture, and says how to read it.

use wayfront::level::Tile;
use wayfront::message;

use super::palette::compute_luma;
use super::pixels;
use crate::map::{Context, Legend, TileMap, linked};
use crate::yaml::Settings;
use crate::{Result, Text};

/// What `map_saver` writes for space that the robot has not seen.
pub(super) const UNKNOWN_GRAY: [u8; 3] = [205; 3];
/// What `map_saver` writes for free space.
pub(super) const FREE_GRAY: [u8; 3] = [254; 3];

#[derive(Clone, Copy, PartialEq)]
enum Occupancy {
    Free,
    /// From 1 to 99 percent. Nav2's costmap takes only 100 as an obstacle by default.
    Partial,
    Occupied,
    Unknown,
}

/// The tile for each [`Occupancy`].
const TILE_NAMES: [&str; 4] = ["free", "partial", "occupied", "unknown"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// The settings that turn a pixel into an occupancy, as in Nav2's `map_io.cpp`.
struct Interpretation {
    mode: Mode,
    negate: bool,
    free_threshold: f32,
    occupied_threshold: f32,
}

impl Interpretation {
    fn parse(settings: &Settings<'_>) -> Result<Self> {
        let parse_fraction =
            |value: &str| value.parse().ok().filter(|value| (0.0..=1.0).contains(value));
        let negate = settings.get("negate", "0", |value| match &*value.to_lowercase() {
            "false" | "no" | "n" | "off" => Some(false),
            "true" | "yes" | "y" | "on" => Some(true),
            number => number.parse::<i32>().ok().map(|number| number != 0),
        })?;
        let mode = settings.optional("mode", "trinary", |mode| match &*mode.to_lowercase() {
            "trinary" => Some(Mode::Trinary),
            "scale" => Some(Mode::Scale),
            "raw" => Some(Mode::Raw),
            _ => None,
        })?;
        Ok(Self {
            mode: mode.unwrap_or(Mode::Trinary),
            negate,
            free_threshold: settings.get("free_thresh", "0.196", parse_fraction)?,
            occupied_threshold: settings.get("occupied_thresh", "0.65", parse_fraction)?,
        })
    }

    /// The occupancy of an opaque pixel. Nav2 computes in `f32`, which decides ties.
    fn classify(&self, gray: u8) -> Occupancy {
        let Self { mode, negate, free_threshold, occupied_threshold } = *self;
        let brightness = f32::from(gray) / 255.0;
        let fraction = if negate { brightness } else { 1.0 - brightness };
        let percent = match mode {
            Mode::Raw => gray,
            _ if fraction <= free_threshold => 0,
            _ if fraction >= occupied_threshold => 100,
            Mode::Trinary => return Occupancy::Unknown,
            Mode::Scale => {
                let scaled = (fraction - free_threshold) / (occupied_threshold - free_threshold);
                (scaled * 100.0).round() as u8
            }
        };
        match percent {
            0 => Occupancy::Free,
            1..100 => Occupancy::Partial,
            100 => Occupancy::Occupied,
            _ => Occupancy::Unknown,
        }
    }
}

pub(in crate::map) fn read(context: &mut Context<'_>, text: &Text) -> Result<TileMap> {
    let settings = Settings::parse(text, message!("map-ros-subject"))?;
    let interpretation = Interpretation::parse(&settings)?;
    let occupancy_by_gray: [_; 256] =
        std::array::from_fn(|gray| interpretation.classify(gray as u8));

    let image = settings.get("image", "map.pgm", |path| (!path.is_empty()).then_some(path))?;
    let path = linked::resolve_path(context, context.directory, image)?;
    let bytes = linked::read_bytes(context, &path)?;
    let (pixels, mut cells) = pixels::decode(context, image, &bytes, 1)?;
    let mut legend = Legend::new(context, Vec::new());
    let [free, partial, occupied, unknown] = TILE_NAMES.map(Tile::new);
    [free, partial, occupied.solid(), unknown.solid()]
        .into_iter()
        .for_each(|tile| legend.add(tile));
    let (mut ids, mut has_gray) = ([None; TILE_NAMES.len()], false);
    for row in 0..pixels.height {
        for column in 0..pixels.width {
            let (color, alpha) = pixels.get_raw(row, column);
            let index = if alpha == u8::MAX || interpretation.mode == Mode::Raw {
                occupancy_by_gray[usize::from(compute_luma(color))]
            } else {
                Occupancy::Unknown
            } as usize;
            has_gray |= color == UNKNOWN_GRAY;
            ids[index] = ids[index].or_else(|| legend.intern(TILE_NAMES[index]));
            cells.extend(ids[index]);
        }
    }
    if let Ok(meters) = settings.get("resolution", "", |value| value.parse::<f64>().ok()) {
        context.add_note(message!("map-ros-resolution", meters));
    }
    if has_gray
        && interpretation.mode == Mode::Trinary
        && occupancy_by_gray[usize::from(UNKNOWN_GRAY[0])] == Occupancy::Free
    {
        let free = interpretation.free_threshold.to_string();
        context.add_note(message!("map-ros-free-gray", free));
    }
    Ok(TileMap { legend, columns: pixels.width, cells })
}
