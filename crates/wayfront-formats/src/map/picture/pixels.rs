//! Decodes a picture, and indexes its pixels in display orientation.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};
use wayfront::message;

use crate::map::Context;
use crate::{Error, ErrorKind, Message, Result};

/// Maximum size of the decoded pixels, regardless of the memory limit.
const MAX_DECODED_BYTES: u64 = 1 << 31;

/// The pixels, and an empty vector with capacity for the cells. Sizes are checked before decoding.
pub(super) fn decode(
    context: &mut Context<'_>,
    name: &str,
    bytes: &[u8],
    cell_size: usize,
) -> Result<(Pixels, Vec<u16>)> {
    let convert_error = |error: ImageError| match error {
        ImageError::Limits(_) => {
            Error::new(ErrorKind::PastLimit, name, message!("map-picture-too-large"))
        }
        _ => Error::malformed(
            name,
            message!("map-picture-undecodable", error = Message::from_external(error)),
        )
        .help(message!("map-picture-undecodable-help")),
    };
    let format = image::guess_format(bytes).map_err(convert_error)?;
    if format == ImageFormat::Jpeg && find_jpeg_end(bytes).is_none() {
        let error = Error::malformed(name, message!("map-picture-truncated"));
        return Err(error.help(message!("map-picture-truncated-help")));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(convert_error)?;
    let (width, height) = decoder.dimensions();
    let (width, height, length) = (width as usize, height as usize, decoder.total_bytes());
    let orientation = decoder.orientation().map_err(convert_error)?;
    let strides = compute_strides(orientation, width, height);
    let is_transposed = matches!(orientation.to_exif(), 5..);
    let (width, height) = if is_transposed { (height, width) } else { (width, height) };
    if length > MAX_DECODED_BYTES {
        let error = context.error(message!("map-picture-too-many-bytes", width, height));
        return Err(error.past_limit().help(message!("map-picture-too-many-bytes-help")));
    }
    if cell_size == 0 || width % cell_size != 0 || height % cell_size != 0 {
        let error = context.error(message!("map-picture-indivisible", width, height, cell_size));
        return Err(error.help(message!("map-picture-indivisible-help")));
    }
    let cells = context
        .memory
        .reserve(context.check_area((height / cell_size) as u64, (width / cell_size) as u64)?)?;
    let color_type = decoder.color_type();
    let mut bytes = context.memory.reserve(length as usize)?;
    bytes.resize(length as usize, 0);
    decoder.read_image(&mut bytes).map_err(convert_error)?;
    let channel_count = usize::from(color_type.channel_count());
    let bytes_per_channel = usize::from(color_type.bytes_per_pixel()) / channel_count;
    let is_lossy = format == ImageFormat::Jpeg;
    Ok((
        Pixels { bytes, width, height, is_lossy, strides, channel_count, bytes_per_channel },
        cells,
    ))
}

/// The offset of a JPEG's end marker. The decoder would invent the pixels of a truncated file.
fn find_jpeg_end(bytes: &[u8]) -> Option<usize> {
    let mut offset = 0;
    loop {
        offset += memchr::memchr(0xff, bytes.get(offset..)?)? + 1;
        match *bytes.get(offset)? {
            0xd9 => return Some(offset),
            // Escapes, padding and the markers that have no length.
            0x00 | 0x01 | 0xd0..=0xd8 | 0xff => {}
            // Skip the entire segment, since an embedded thumbnail has its own end marker.
            _ => {
                offset += 1 + usize::from(u16::from_be_bytes([
                    *bytes.get(offset + 1)?,
                    *bytes.get(offset + 2)?,
                ]))
            }
        }
    }
}

/// The decoder's output buffer. Converting or rotating it would need a second copy.
pub(super) struct Pixels {
    bytes: Vec<u8>,
    pub width: usize,
    pub height: usize,
    pub is_lossy: bool,
    /// The index of the pixel that is shown at the top left, and the steps down and right.
    strides: [isize; 3],
    channel_count: usize,
    /// The bytes of a channel: 1 or 2.
    bytes_per_channel: usize,
}

/// [`Pixels::strides`] for a picture that is stored at this size.
fn compute_strides(orientation: Orientation, width: usize, height: usize) -> [isize; 3] {
    let (row_stride, right) = (width as isize, width as isize - 1);
    let bottom = (height as isize - 1) * row_stride;
    match orientation {
        Orientation::NoTransforms => [0, row_stride, 1],
        Orientation::FlipHorizontal => [right, row_stride, -1],
        Orientation::Rotate180 => [bottom + right, -row_stride, -1],
        Orientation::FlipVertical => [bottom, -row_stride, 1],
        Orientation::Rotate90FlipH => [0, 1, row_stride],
        Orientation::Rotate90 => [bottom, 1, -row_stride],
        Orientation::Rotate270FlipH => [bottom + right, -1, -row_stride],
        Orientation::Rotate270 => [right, -1, row_stride],
    }
}

impl Pixels {
    /// A pixel's color and its alpha.
    #[inline]
    pub fn get_raw(&self, row: usize, column: usize) -> ([u8; 3], u8) {
        let high_byte = if cfg!(target_endian = "little") { self.bytes_per_channel - 1 } else { 0 };
        let [origin, down, right] = self.strides;
        let first =
            (origin + row as isize * down + column as isize * right) as usize * self.channel_count;
        let channel =
            |index: usize| self.bytes[(first + index) * self.bytes_per_channel + high_byte];
        let color = if self.channel_count < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        (color, if self.channel_count % 2 == 1 { u8::MAX } else { channel(self.channel_count - 1) })
    }

    /// The color of a pixel composited over white.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> [u8; 3] {
        match self.get_raw(row, column) {
            (color, u8::MAX) => color,
            (color, alpha) => {
                color.map(|value| 255 - (u16::from(255 - value) * u16::from(alpha) / 255) as u8)
            }
        }
    }
}
