//! The replay page as a file.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use wayfront::message;
use wayfront_report::explain::{Subject, render_page};

use crate::failure::Failure;
use crate::language::get_language;
use crate::usage::ValueError;
use crate::{files, output};

/// The options of the commands that can write a replay page.
#[derive(clap::Args)]
pub struct PageFlags {
    /// Write a page that replays the search and shows why its route is optimal
    #[arg(long, value_name = "PAGE.html", value_parser = make_path_parser())]
    pub explain: Option<PathBuf>,
}

/// Requires an HTML extension: browsers depend on it, and a typo cannot overwrite a source file.
pub fn make_path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_page = extension == "html" || extension == "htm";
        is_page.then_some(path).ok_or(ValueError(message!("usage-expected-html")))
    })
}

pub fn save(path: &Path, subject: &Subject<'_>) -> Result<(), Failure> {
    let (page, has_replay) = render_page(subject, get_language());
    files::save(path, |out| out.write_all(page.as_bytes()))?;
    let id = if has_replay { "command-saved-replay" } else { "command-saved-summary" };
    output::print_note(message!(id, path = path.to_string_lossy()));
    Ok(())
}
