//! Explains why a route is optimal from recorded searches: as a page, as text or as JSON.

mod board_layout;
mod data;
mod decision;
mod formatter;
mod heat;
mod pack;
mod page;
mod replay_data;
mod sampling;
mod subject;
mod terminal;
mod text_table;
mod trace_columns;

use crate::Language;
pub use data::Explanation;
pub use subject::{CAPS, Subject};

/// With its scripts and styles, a page stays under 10 MB.
const MAX_REPLAY_BYTES: usize = 9_800_000;

/// The HTML page, and whether it has the replay.
pub fn render_page(subject: &Subject<'_>, language: Language) -> (String, bool) {
    let (json, has_replay) = serialize_replay_data(subject, language);
    (page::html(language.code(), &json), has_replay)
}

/// The JSON that a page draws, and whether it has the replay. A replay that is too large is
/// replaced by a summary of bounded size.
pub fn serialize_replay_data(subject: &Subject<'_>, language: Language) -> (String, bool) {
    match replay_data::serialize_replay(subject, language) {
        Some(json) if json.len() < MAX_REPLAY_BYTES => (json, true),
        _ => (replay_data::serialize_summary(subject, language), false),
    }
}
