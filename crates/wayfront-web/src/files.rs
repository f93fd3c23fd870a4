//! A level's files, read as the command reads them.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wayfront::message;
use wayfront_formats::{Map, MapOptions, init, read_levels};

use crate::drawing::Drawing;
use crate::reply::{Error, Localized, Result, localize_notes};
use crate::rules_file::read_rules;

/// The memory limit for reading or searching. A phone's browser kills a page that uses much more.
pub const MEMORY_LIMIT: u64 = 512 << 20;

/// The maximum row or column count of a level that can be drawn and painted.
const MAX_SIDE: usize = 1024;

#[derive(Deserialize)]
pub struct Source {
    /// The map's name among `files`.
    pub name: String,
    /// The map and what it refers to, in Base64.
    files: BTreeMap<String, String>,
    /// Blank if there is no rules file.
    rules: String,
    /// The index of one of the file's levels.
    level: usize,
}

#[derive(Serialize)]
pub struct OpenReply {
    /// The names of the file's levels.
    levels: Vec<String>,
    notes: Vec<Localized<String>>,
    /// After an error in one level, the others can still be selected.
    #[serde(rename = "levelError")]
    error: Option<Error>,
    drawing: Option<Drawing>,
}

impl Source {
    pub fn read(&self) -> Result<Map> {
        self.read_levels(|options| options)?.1
    }

    /// A map without a start or a goal is drawn too, and its audit reports that.
    pub fn open(&self) -> Result<OpenReply> {
        let (levels, map) = match self.read_levels(|options| options) {
            Ok((levels, Ok(map))) => (levels, Ok(map)),
            _ => self.read_levels(MapOptions::without_ends)?,
        };
        let reader_notes = map.as_ref().map(|map| map.notes.clone()).unwrap_or_default();
        let notes = localize_notes(&reader_notes);
        Ok(match map.and_then(|map| Drawing::from_level(&map.level, &self.rules, &reader_notes)) {
            Ok(drawing) => OpenReply { levels, notes, error: None, drawing: Some(drawing) },
            Err(error) => OpenReply { levels, notes, error: Some(error), drawing: None },
        })
    }

    /// What `wayfront init` writes.
    pub fn infer_rules(&self) -> Result<Value> {
        let (bytes, options) = self.decode()?;
        Ok(json!({ "rules": init(&self.name, &bytes, None, &options)?.text }))
    }

    fn decode(&self) -> Result<(Vec<u8>, MapOptions)> {
        let decode = |(name, text): (&String, _)| Ok((name.clone(), BASE64_STANDARD.decode(text)?));
        let mut files = self.files.iter().map(decode).collect::<Result<BTreeMap<_, _>>>()?;
        let bytes = files
            .remove(&self.name)
            .ok_or_else(|| Error(message!("web-missing-map", name = self.name)))?;
        Ok((bytes, MapOptions::default().within(MEMORY_LIMIT).linked(files)))
    }

    fn read_levels(
        &self,
        adjust: fn(MapOptions) -> MapOptions,
    ) -> Result<(Vec<String>, Result<Map>)> {
        let (bytes, options) = self.decode()?;
        let options = adjust(options.rules(&read_rules(&self.rules)?));
        let levels = read_levels(&self.name, &bytes, None, &options)?;
        let (names, map) = (levels.names().to_vec(), levels.read(self.level));
        Ok((names, map.map_err(Into::into).and_then(|map| self.validate_size(map))))
    }

    fn validate_size(&self, map: Map) -> Result<Map> {
        let (name, rows, columns) = (&self.name, map.level.rows(), map.level.columns());
        if rows.max(columns) <= MAX_SIDE {
            return Ok(map);
        }
        let cause = message!("web-map-too-large", rows, columns, max_side = MAX_SIDE);
        Err(Error::in_file(name, cause, message!("web-map-too-large-help")))
    }
}
