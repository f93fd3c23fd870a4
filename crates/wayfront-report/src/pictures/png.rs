//! Scenes as PNG.

use std::io;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{
    FillRule, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::scene::{
    BACKGROUND, Color, FOREGROUND, GLYPH_SIZE, Point, Scene, Shape, Tiles, blend_colors,
    get_outline_width,
};

/// The bytes of a PNG file.
pub fn encode(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut canvas = create_canvas(scene.width, scene.height)?;
    for shape in &scene.shapes {
        match *shape {
            Shape::Tiles(ref tiles) => draw_tiles(&mut canvas, tiles, tiles.corner, tiles.size),
            Shape::Line { ref points, width, color } => {
                if let Some(path) = build_polyline(points).finish() {
                    stroke_outline(&mut canvas, &path, width, color);
                }
            }
            Shape::Marker { center, radius, shape, color } => {
                let outline = match shape.corners(center, radius) {
                    None => PathBuilder::from_circle(center.0, center.1, radius),
                    Some(corners) => {
                        let mut outline = build_polyline(&corners);
                        outline.close();
                        outline.finish()
                    }
                };
                if let Some(path) = outline {
                    let transform = Transform::identity();
                    canvas.fill_path(
                        &path,
                        &create_paint(color),
                        FillRule::Winding,
                        transform,
                        None,
                    );
                    stroke_outline(&mut canvas, &path, get_outline_width(radius), BACKGROUND);
                }
            }
            Shape::Label { left, ref text } => draw_text(&mut canvas, left, text),
        }
    }
    canvas.encode_png().map_err(io::Error::other)
}

/// The tiles alone, a pixel each.
pub fn encode_tiles(tiles: &Tiles) -> io::Result<Vec<u8>> {
    let mut canvas = create_canvas(tiles.columns as u32, tiles.rows() as u32)?;
    draw_tiles(&mut canvas, tiles, (0, 0), (1, 1));
    canvas.encode_png().map_err(io::Error::other)
}

fn create_canvas(width: u32, height: u32) -> io::Result<Pixmap> {
    let bytes = width as usize * height as usize * 4;
    let mut pixels = Vec::new();
    pixels.try_reserve_exact(bytes)?;
    pixels.resize(bytes, u8::MAX);
    IntSize::from_wh(width, height)
        .and_then(|size| Pixmap::from_vec(pixels, size))
        .ok_or_else(|| io::Error::other("the picture has no area"))
}

fn set_pixel(canvas: &mut Pixmap, x: usize, y: usize, color: Color) {
    let width = canvas.width() as usize;
    if x < width && y < canvas.height() as usize {
        canvas.data_mut()[(y * width + x) * 4..][..3].copy_from_slice(&color);
    }
}

fn draw_tiles(canvas: &mut Pixmap, tiles: &Tiles, corner: (usize, usize), size: (usize, usize)) {
    for y in 0..tiles.rows() * size.1 {
        let row = &tiles.colors[y / size.1 * tiles.columns..];
        for x in 0..tiles.columns * size.0 {
            set_pixel(canvas, corner.0 + x, corner.1 + y, row[x / size.0]);
        }
    }
}

fn draw_text(canvas: &mut Pixmap, (left, middle): Point, text: &str) {
    let top = (middle - GLYPH_SIZE.1 / 2.0) as usize;
    for (index, letter) in text.chars().enumerate() {
        let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size20);
        let Some(glyph) = raster(letter).or_else(|| raster('?')) else { continue };
        let left = (left + index as f32 * GLYPH_SIZE.0) as usize;
        for (y, row) in glyph.rows().enumerate() {
            for (x, &coverage) in row.iter().enumerate().filter(|&(_, &coverage)| coverage > 0) {
                let background = canvas.pixel((left + x) as u32, (top + y) as u32);
                let background = background
                    .map_or(BACKGROUND, |pixel| [pixel.red(), pixel.green(), pixel.blue()]);
                set_pixel(
                    canvas,
                    left + x,
                    top + y,
                    blend_colors(background, FOREGROUND, coverage.into(), 255),
                );
            }
        }
    }
}

fn build_polyline(points: &[Point]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &(x, y) in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn stroke_outline(canvas: &mut Pixmap, path: &Path, width: f32, color: Color) {
    let style =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    canvas.stroke_path(path, &create_paint(color), &style, Transform::identity(), None);
}

fn create_paint([red, green, blue]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
