//! The cost to every cell as a file: a heat map or a table.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use wayfront::level::{Distances, Level};
use wayfront::message;
use wayfront_report::level::write_distance_table;
use wayfront_report::pictures;

use crate::failure::Failure;
use crate::files;
use crate::picture::Target;
use crate::usage::ValueError;

pub fn is_csv(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
}

/// A file for the distances.
#[derive(Clone)]
pub enum DistancesTarget {
    Picture(Target),
    Table(PathBuf),
}

impl DistancesTarget {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(|path| {
            if is_csv(&path) {
                return Ok(Self::Table(path));
            }
            Target::new(path)
                .map(Self::Picture)
                .ok_or(ValueError(message!("usage-expected-picture-or-csv")))
        })
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Picture(target) => target.path(),
            Self::Table(path) => path,
        }
    }

    pub fn save(&self, level: &Level, distances: Option<&Distances>) -> Result<(), Failure> {
        match self {
            Self::Picture(target) => target.save(&pictures::draw_heat_map(level, distances)),
            Self::Table(path) => {
                files::save(path, |out| write_distance_table(out, level, distances))
            }
        }
    }
}
