//! What a picture shows, in pixels from the top left, whatever its file format.

use wayfront::message;
use wayfront::message::Message;
use wayfront_formats::internal::escape;

use crate::Language;

/// The language of all pictures, because the bitmap font of a PNG has only ASCII.
pub const LANGUAGE: Language = Language::English;

pub type Point = (f32, f32);
pub type Color = [u8; 3];

pub const BACKGROUND: Color = [255, 255, 255];
pub const FOREGROUND: Color = [38, 44, 54];
pub const OPEN: Color = [243, 241, 234];
pub const WALL: Color = [112, 120, 133];
// From Okabe and Ito's palette for color-blind readers. Markers differ in shape as well.
pub const ROUTE: Color = [0, 114, 178];
pub const EVENT: Color = [230, 159, 0];
pub const START: Color = [0, 158, 115];
pub const GOAL: Color = [213, 94, 0];

pub const MARGIN: f32 = 24.0;
/// The size of a character in a label.
pub const GLYPH_SIZE: Point = (9.0, 20.0);
/// A longer label is truncated, so that a name cannot make the picture huge.
const MAX_LABEL_LENGTH: usize = 120;

/// A picture, ready to be encoded.
pub struct Scene {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Later shapes cover earlier ones.
    pub(crate) shapes: Vec<Shape>,
}

pub enum Shape {
    Tiles(Tiles),
    Line {
        points: Vec<Point>,
        width: f32,
        color: Color,
    },
    /// It has an outline of [`BACKGROUND`], to be visible on any tile.
    Marker {
        center: Point,
        radius: f32,
        shape: MarkerShape,
        color: Color,
    },
    /// Printable text in [`FOREGROUND`]; `left` is the middle of its left edge. A PNG has only ASCII.
    Label {
        left: Point,
        text: String,
    },
}

#[derive(Clone, Copy)]
pub enum MarkerShape {
    Disc,
    Square,
    Diamond,
}

#[derive(Clone, Copy)]
pub struct Marker {
    pub shape: MarkerShape,
    pub color: Color,
}

impl Marker {
    pub const fn new(shape: MarkerShape, color: Color) -> Self {
        Self { shape, color }
    }
}

/// A block of equal rectangles at integer coordinates.
pub struct Tiles {
    pub corner: (usize, usize),
    /// The width and height of one tile.
    pub size: (usize, usize),
    pub columns: usize,
    /// Row by row.
    pub colors: Vec<Color>,
}

impl Tiles {
    pub fn rows(&self) -> usize {
        self.colors.len() / self.columns
    }
}

impl MarkerShape {
    /// The corners of a marker; `None` for a disc.
    pub fn corners(self, (x, y): Point, radius: f32) -> Option<[Point; 4]> {
        let (a, b) = match self {
            Self::Disc => return None,
            Self::Square => (0.9 * radius, 0.9 * radius),
            Self::Diamond => (1.2 * radius, 0.0),
        };
        Some([(x + a, y + b), (x - b, y + a), (x - a, y - b), (x + b, y - a)])
    }
}

/// The width of a marker's outline.
pub fn get_outline_width(radius: f32) -> f32 {
    (radius / 6.0).min(2.0)
}

pub fn measure_text(text: &str) -> f32 {
    text.chars().count() as f32 * GLYPH_SIZE.0
}

/// Interpolates linearly between `from` and `to` at `numerator / denominator`.
pub fn blend_colors(from: Color, to: Color, numerator: usize, denominator: usize) -> Color {
    let mix = |from, to| {
        (usize::from(from) * (denominator - numerator) + usize::from(to) * numerator) / denominator
    };
    [0, 1, 2].map(|channel| mix(from[channel], to[channel]) as u8)
}

impl Scene {
    /// A scene with a margin around an area of `width` by `height`.
    pub(crate) fn new(width: f32, height: f32) -> Self {
        let add_margins = |length: f32| (length + 2.0 * MARGIN).ceil() as u32;
        Self { width: add_margins(width), height: add_margins(height), shapes: Vec::new() }
    }

    pub(crate) fn add_polyline(&mut self, points: Vec<Point>, width: f32, color: Color) {
        self.shapes.push(Shape::Line { points, width, color });
    }

    pub(crate) fn add_marker(
        &mut self,
        center: Point,
        radius: f32,
        Marker { shape, color }: Marker,
    ) {
        self.shapes.push(Shape::Marker { center, radius, shape, color });
    }

    /// Draws strokes whose points are in units of `side` from `center`.
    pub(crate) fn add_symbol(&mut self, (x, y): Point, side: f32, strokes: &[Vec<Point>]) {
        for stroke in strokes {
            let points = stroke.iter().map(|point| (x + point.0 * side, y + point.1 * side));
            self.add_polyline(
                points.collect(),
                (side / 24.0).max(1.0),
                blend_colors(FOREGROUND, WALL, 1, 2),
            );
        }
    }

    /// Adds text, widening the scene if need be.
    pub(crate) fn add_label(&mut self, left: Point, text: String) {
        // XML has no way to write these two, nor most control characters.
        let mut text = escape(&text).replace(['\u{fffe}', '\u{ffff}'], "?");
        if let Some((end, _)) = text.char_indices().nth(MAX_LABEL_LENGTH) {
            text.replace_range(end.., "...");
        }
        self.width = self.width.max((left.0 + measure_text(&text) + MARGIN / 2.0) as u32);
        self.shapes.push(Shape::Label { left, text });
    }

    pub(crate) fn add_centered_label(&mut self, (x, y): Point, text: String) {
        self.add_label(((x - measure_text(&text) / 2.0).max(0.0), y), text);
    }

    /// Extends the scene by a line of text at the bottom, and returns the y of its middle.
    pub(crate) fn add_text_line(&mut self) -> f32 {
        self.height += MARGIN as u32;
        self.height as f32 - MARGIN + 2.0
    }

    /// Adds a line at the bottom, with `summary` and each marker's meaning, given by message ID.
    pub(crate) fn add_caption(&mut self, summary: &Message, legend: &[(Marker, &'static str)]) {
        let summary = LANGUAGE.format(summary);
        let y = self.add_text_line();
        let mut x = MARGIN + measure_text(&summary) + MARGIN;
        self.add_label((MARGIN, y), summary);
        for &(marker, id) in legend {
            let meaning = LANGUAGE.format(&message!(id));
            let width = measure_text(&meaning);
            self.add_marker((x + 7.0, y), 7.0, marker);
            self.add_label((x + 20.0, y), meaning);
            x += width + 38.0;
        }
    }
}

pub const START_MARKER: Marker = Marker::new(MarkerShape::Disc, START);
pub const GOAL_MARKER: Marker = Marker::new(MarkerShape::Square, GOAL);
pub const EVENT_MARKER: Marker = Marker::new(MarkerShape::Diamond, EVENT);
