//! The result of checking a program.

mod data;
mod failure;
mod messages;
mod mistake;
mod outputs;
#[cfg(test)]
mod tests;
mod text;

pub use messages::{describe_inconclusive, describe_note, list_help_lines};
use wayfront_problems::Problem;
use wayfront_problems::judge::Report;

use crate::Language;

#[derive(Clone, Copy)]
pub struct Check<'a> {
    /// A built-in problem, for which a failing input is shown with an optimal route.
    pub problem: Option<&'a Problem>,
    pub report: &'a Report,
    pub seed: u64,
    /// The language of the text. The JSON is always in English.
    pub language: Language,
}
