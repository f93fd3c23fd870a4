//! Scenes as SVG.

use std::collections::BTreeMap;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::png;
use super::scene::{BACKGROUND, Color, FOREGROUND, Point, Scene, Shape, Tiles, get_outline_width};

/// More tiles than this are embedded as an image, which viewers handle far better.
const MAX_VECTOR_TILES: usize = 65_536;

/// The bytes of an SVG file, which are UTF-8.
pub fn encode(Scene { width, height, shapes }: &Scene) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    let (background, foreground) = (format_color(BACKGROUND), format_color(FOREGROUND));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="15" stroke-linecap="round" stroke-linejoin="round">"#
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{background}"/>"#)?;
    for shape in shapes {
        match *shape {
            Shape::Tiles(ref tiles) => write_tiles(&mut out, tiles)?,
            Shape::Line { ref points, width, color } => {
                let (points, color) = (format_points(points), format_color(color));
                let stroke = format!(r#"stroke="{color}" stroke-width="{width:.1}""#);
                writeln!(out, r#"<polyline points="{points}" fill="none" {stroke}/>"#)?;
            }
            Shape::Marker { center: center @ (x, y), radius, shape, color } => {
                match shape.corners(center, radius) {
                    None => write!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}""#)?,
                    Some(corners) => {
                        write!(out, r#"<polygon points="{}""#, format_points(&corners))?
                    }
                }
                let (color, outline_width) = (format_color(color), get_outline_width(radius));
                writeln!(
                    out,
                    r#" fill="{color}" stroke="{background}" stroke-width="{outline_width:.1}"/>"#
                )?;
            }
            Shape::Label { left: (x, y), ref text } => {
                let (text, y) =
                    (text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"), y + 5.0);
                writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" fill="{foreground}">{text}</text>"#)?;
            }
        }
    }
    writeln!(out, "</svg>")?;
    Ok(out)
}

fn write_tiles(out: &mut Vec<u8>, tiles: &Tiles) -> io::Result<()> {
    let Tiles { corner: (x, y), size: (width, height), columns, .. } = *tiles;
    let transform = format!("translate({x} {y}) scale({width} {height})");
    writeln!(out, r#"<g transform="{transform}" shape-rendering="crispEdges">"#)?;
    if tiles.colors.len() > MAX_VECTOR_TILES {
        let (rows, data) = (tiles.rows(), BASE64_STANDARD.encode(png::encode_tiles(tiles)?));
        writeln!(
            out,
            r#"<image width="{columns}" height="{rows}" style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>"#
        )?;
    } else {
        let mut paths = BTreeMap::<Color, String>::new();
        for (row, colors) in tiles.colors.chunks(columns).enumerate() {
            let mut column = 0;
            for run in colors.chunk_by(|left, right| left == right) {
                *paths.entry(run[0]).or_default() +=
                    &format!("M{column} {row}h{0}v1h-{0}z", run.len());
                column += run.len();
            }
        }
        for (color, path) in paths {
            writeln!(out, r#"<path fill="{}" d="{path}"/>"#, format_color(color))?;
        }
    }
    writeln!(out, "</g>")
}

fn format_points(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn format_color([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
