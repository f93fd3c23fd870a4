//! Decodes a tile layer's GIDs from CSV, XML, JSON or Base64.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;
use wayfront::message;

use super::element::{Element, MAX_COORDINATE, Node};
use crate::excerpt::shorten;
use crate::map::Context;
use crate::map::editor::Chunk;
use crate::{Message, Result};

pub(super) fn read_size(element: Element<'_>) -> Result<[u64; 2]> {
    let read_side = |key| element.read_integer(key, 1..=MAX_COORDINATE).map(|side| side as u64);
    Ok([read_side("width")?, read_side("height")?])
}

/// The chunks of `layer`. `map_size` is `None` for an infinite map.
pub(super) fn read_chunks(
    context: &mut Context<'_>,
    layer: Element<'_>,
    map_size: Option<[u64; 2]>,
) -> Result<Vec<Chunk>> {
    let data = match layer.node {
        Node::Xml(_) => {
            layer.child("data").ok_or_else(|| layer.error(message!("editor-missing-data")))?
        }
        Node::Json(_) => layer,
    };
    let mut read = |container, corner, [width, height]: [u64; 2]| {
        let area = context.check_area(height, width)?;
        context.memory.charge(8 * area as u64)?;
        let gids = decode_gids(data, container, area)?;
        if gids.len() != area {
            let error = container.error(if gids.len() > area {
                message!("editor-too-many-gids", area)
            } else {
                message!("editor-too-few-gids", area, count = gids.len())
            });
            return Err(error.help(message!("editor-gid-count-help")));
        }
        Ok(Chunk { corner, width: width as usize, gids })
    };
    if let Some(map_size) = map_size {
        if layer.get("width").is_some() && read_size(layer)? != map_size {
            return Err(layer.error(message!("editor-layer-size")));
        }
        return Ok(vec![read(data, [0; 2], map_size)?]);
    }
    let mut chunks = Vec::new();
    for chunk in data.children(&["chunk"], "chunks") {
        let read_coordinate = |key| chunk.read_integer(key, -MAX_COORDINATE..=MAX_COORDINATE);
        chunks.push(read(
            chunk,
            [read_coordinate("x")?, read_coordinate("y")?],
            read_size(chunk)?,
        )?);
    }
    if chunks.is_empty() && decode_gids(data, data, 0).is_ok_and(|gids| !gids.is_empty()) {
        chunks.push(read(data, [0; 2], read_size(layer)?)?);
    }
    Ok(chunks)
}

/// The GIDs in `container`, in the encoding that `data` gives. Decompression stops just past `area`.
fn decode_gids(data: Element<'_>, container: Element<'_>, area: usize) -> Result<Vec<u32>> {
    let make_data_error = |cause: Message| container.error(message!("editor-invalid-data", cause));
    let parse = |text: &str| {
        text.trim().parse().map_err(|_| {
            make_data_error(message!("editor-invalid-gid", text = shorten(text.trim().as_bytes())))
        })
    };
    let encoding = data.get_non_empty("encoding");
    let text: String = match container.node {
        Node::Json(value) => match &value["data"] {
            Value::Array(items) => {
                let to_gid = |item: &Value| u32::try_from(item.as_u64()?).ok();
                let read = |item| to_gid(item).map_or_else(|| parse(&item.to_string()), Ok);
                return items.iter().map(read).collect();
            }
            other => other.as_str().unwrap_or_default().into(),
        },
        Node::Xml(_) if encoding.is_none() => {
            let to_gid = |tile: Element<'_>| tile.get("gid").map_or(Ok(0), |gid| parse(&gid));
            return container.children(&["tile"], "").into_iter().map(to_gid).collect();
        }
        Node::Xml(node) => node.text().to_owned(),
    };
    let make_encoding_error = |format: &str| {
        data.error(message!("editor-unsupported-encoding", format))
            .help(message!("editor-unsupported-encoding-help"))
    };
    match encoding.as_deref() {
        Some("csv") => return text.trim().split_terminator(',').map(parse).collect(),
        Some("base64") | None => {}
        Some(other) => return Err(make_encoding_error(other)),
    }
    let digits: String = text.split_ascii_whitespace().collect();
    let compressed = &BASE64_STANDARD
        .decode(digits)
        .map_err(|error| make_data_error(Message::from_external(error)))?[..];
    let source: Box<dyn Read> = match data.get_non_empty("compression").as_deref() {
        None => Box::new(compressed),
        Some("zlib") => Box::new(ZlibDecoder::new(compressed)),
        Some("gzip") => Box::new(GzDecoder::new(compressed)),
        Some("zstd") => Box::new(
            StreamingDecoder::new(compressed)
                .map_err(|error| make_data_error(Message::from_external(error)))?,
        ),
        Some(other) => return Err(make_encoding_error(other)),
    };
    let mut bytes = Vec::new();
    source
        .take(4 * area as u64 + 4)
        .read_to_end(&mut bytes)
        .map_err(|error| make_data_error(Message::from_external(error)))?;
    match bytes.as_chunks() {
        (gids, []) => Ok(gids.iter().copied().map(u32::from_le_bytes).collect()),
        _ => Err(make_data_error(message!("editor-partial-gid"))),
    }
}
