//! The sentences of an explanation. Each file adds methods to [`ExplanationFormatter`].

mod arrivals;
mod context;
mod labels;
mod naive_rule;
mod names;
mod optimality;
mod overview;

pub use context::ExplanationFormatter;
pub use labels::{format_short_label, has_short_label};
pub use names::get_glyph;
