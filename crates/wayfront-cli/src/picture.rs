//! Pictures as files.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use wayfront::message;
use wayfront_report::pictures::{Scene, encode_png, encode_svg};

use crate::failure::Failure;
use crate::files;
use crate::usage::ValueError;

/// An output file for a picture.
#[derive(Clone)]
pub struct Target {
    path: PathBuf,
    encode: fn(&Scene) -> std::io::Result<Vec<u8>>,
}

impl Target {
    /// Chooses the format by the file's extension, before any work is done.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new()
            .try_map(|path| Self::new(path).ok_or(ValueError(message!("usage-expected-picture"))))
    }

    pub fn path(&self) -> &std::path::Path {
        &self.path
    }

    pub fn new(path: PathBuf) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self { path, encode: encode_png }),
            "svg" => Some(Self { path, encode: encode_svg }),
            _ => None,
        }
    }

    pub fn save(&self, scene: &Scene) -> Result<(), Failure> {
        files::save(&self.path, |out| out.write_all(&(self.encode)(scene)?))
    }
}
