//! The tile for each color of a picture.

use std::collections::BTreeMap;

use wayfront::grid::Position;
use wayfront::level::Tile;
use wayfront::message;

use crate::Result;
use crate::map::{Context, Legend};
use crate::rules::parse_color;

const DARK: &str = "#000000";
pub(super) const LIGHT: &str = "#ffffff";
const DEFAULT_THRESHOLD: u8 = 128;

// Tolerances for JPEG artifacts, on a scale of 0 to 255. Wider ones accept lower quality settings,
// but merge similar named colors. `tests/pictures.rs` exercises them.
const MAX_GRAY_CHROMA: f32 = 32.0;
const MAX_LUMA_ERROR: f32 = 40.0;
const MAX_CHROMA_ERROR: f32 = 24.0;
const MIN_FADED_CHROMA_FRACTION: f32 = 0.3;
/// The cosine of about 20 degrees.
const MIN_HUE_COSINE: f32 = 0.94;

/// The Rec. 601 luma of a color, rounded down.
pub(super) fn compute_luma(color: [u8; 3]) -> u8 {
    let [red, green, blue] = color.map(u32::from);
    ((299 * red + 587 * green + 114 * blue) / 1000) as u8
}

pub(super) struct Palette {
    legend: Legend,
    named: BTreeMap<[u8; 3], Tile>,
    /// In a lossy file, the named colors with black and white.
    targets: Vec<([u8; 3], YCbCr)>,
    threshold: u8,
    /// Whether a color that is neither named nor gray is an error.
    is_strict: bool,
    /// The IDs of the light and the dark tile, once they are used.
    shade_ids: [Option<u16>; 2],
}

impl Palette {
    pub fn new(context: &mut Context<'_>, is_lossy: bool) -> Self {
        let tiles = context.options.rules.tiles().unwrap_or_default().iter();
        let named: BTreeMap<_, _> =
            tiles.filter_map(|tile| Some((parse_color(&tile.name)?, tile.clone()))).collect();
        let mut legend = Legend::new(context, Vec::new());
        if legend.is_custom && named.is_empty() {
            context.add_note(message!("map-no-named-colors"));
        }
        legend.add(Tile::new(DARK).solid());
        legend.add(Tile::new(LIGHT));
        let mut targets = Vec::new();
        if is_lossy && !named.is_empty() {
            context.add_note(message!("map-lossy-colors"));
            let colors = named.keys().copied().chain([[0; 3], [255; 3]]);
            targets.extend(colors.map(|color| (color, YCbCr::from_rgb(color))));
        }
        let threshold = context.options.threshold;
        let is_strict = !named.is_empty() && threshold.is_none();
        let threshold = threshold.unwrap_or(DEFAULT_THRESHOLD);
        Self { legend, named, targets, threshold, is_strict, shade_ids: [None; 2] }
    }

    pub fn set_threshold(&mut self, threshold: u8) {
        self.threshold = threshold;
    }

    pub fn is_dark(&self, color: [u8; 3]) -> bool {
        compute_luma(color) < self.threshold
    }

    /// Whether a gray is open only for being light.
    pub fn is_open_shade(&self, gray: [u8; 3]) -> bool {
        !self.is_dark(gray) && !self.named.contains_key(&gray)
    }

    /// The ID of the tile for `color`.
    pub fn resolve_color(&mut self, color: [u8; 3], position: Position) -> Option<u16> {
        if let Some(tile) = self.named.get(&self.snap_to_named(color)) {
            return self.legend.resolve_cell(&tile.name, position);
        }
        if self.is_strict && !self.is_shade(color) {
            // Quantizing merges the many values that JPEG produces from one color.
            let round = |channel: u8| (channel.saturating_add(25) / 51) * 51;
            let [red, green, blue] = if self.targets.is_empty() { color } else { color.map(round) };
            return self.legend.resolve_cell(&format!("#{red:02x}{green:02x}{blue:02x}"), position);
        }
        let shade = usize::from(self.is_dark(color));
        let name = [LIGHT, DARK][shade];
        self.shade_ids[shade] =
            self.shade_ids[shade].or_else(|| self.legend.resolve_cell(name, position));
        self.shade_ids[shade]
    }

    /// The named color that lossy compression probably changed into `color`, or else `color`.
    fn snap_to_named(&self, color: [u8; 3]) -> [u8; 3] {
        if self.targets.is_empty() {
            return color;
        }
        let observed = YCbCr::from_rgb(color);
        let near = self.targets.iter().filter(|(_, target)| observed.may_decode_from(*target));
        match near.min_by(|(_, a), (_, b)| observed.distance(*a).total_cmp(&observed.distance(*b)))
        {
            // The threshold separates black from white.
            None | Some(([0, 0, 0] | [255, 255, 255], _)) => color,
            Some(&(named, _)) => named,
        }
    }

    /// Whether `color` is gray, allowing for compression noise and the halo around a named color.
    fn is_shade(&self, color @ [red, green, blue]: [u8; 3]) -> bool {
        if self.targets.is_empty() {
            return red == green && green == blue;
        }
        let observed = YCbCr::from_rgb(color);
        observed.chroma() < MAX_GRAY_CHROMA
            || self.targets.iter().any(|(_, target)| observed.is_halo_of(*target))
    }

    /// The legend, unless some color was unknown.
    pub fn into_legend(self, context: &mut Context<'_>) -> Result<Legend> {
        self.legend.check_unknown_tiles(|cause| context.error(cause)).map_err(|error| {
            let help = message!("map-unknown-color-help");
            error.or_help(help)
        })?;
        let used = self.legend.used_tiles();
        for marker in self.named.values().filter(|tile| tile.start || tile.goal) {
            if !used.contains(marker) {
                context.add_note(message!("map-missing-marker-color", name = marker.name));
            }
        }
        Ok(self.legend)
    }
}

/// A color as JPEG stores it. JPEG keeps the luma well, and blurs the chroma over two pixels.
#[derive(Clone, Copy)]
struct YCbCr {
    luma: f32,
    blue: f32,
    red: f32,
}

impl YCbCr {
    fn from_rgb(color: [u8; 3]) -> Self {
        let [red, green, blue] = color.map(f32::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self { luma, blue: (blue - luma) / 1.772, red: (red - luma) / 1.402 }
    }

    fn chroma(self) -> f32 {
        self.blue.hypot(self.red)
    }

    fn chroma_distance(self, other: Self) -> f32 {
        (self.blue - other.blue).hypot(self.red - other.red)
    }

    fn distance(self, other: Self) -> f32 {
        (self.luma - other.luma).hypot(self.chroma_distance(other))
    }

    /// At the corner of a marker, chroma subsampling loses over half of the chroma.
    fn may_decode_from(self, target: Self) -> bool {
        let is_faded =
            self.is_halo_of(target) && self.chroma() > MIN_FADED_CHROMA_FRACTION * target.chroma();
        (self.luma - target.luma).abs() < MAX_LUMA_ERROR
            && (is_faded || self.chroma_distance(target) < MAX_CHROMA_ERROR)
    }

    /// Whether its hue is close to that of `target`, and it is not much more saturated.
    fn is_halo_of(self, target: Self) -> bool {
        let dot_product = self.blue * target.blue + self.red * target.red;
        dot_product > MIN_HUE_COSINE * self.chroma() * target.chroma()
            && self.chroma() < target.chroma() + MAX_CHROMA_ERROR
    }
}
