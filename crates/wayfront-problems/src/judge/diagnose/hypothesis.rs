//! A candidate cause, with a model that predicts the program's responses.

use crate::inputs::Case;
use crate::judge::cause::Cause;
use crate::judge::faulty::Response;

/// Predicts a faulty program's response from an input and its expected answer.
pub(super) type Model = Box<dyn Fn(&Case, i64) -> Response>;

pub(super) struct Hypothesis {
    pub(super) cause: Cause,
    /// Inputs that the model fails, and their symmetries.
    pub(super) examples: Vec<Case>,
    pub(super) model: Model,
}

impl Hypothesis {
    /// Whether the model is correct on `case`, or `None` if it makes no prediction.
    pub(super) fn is_correct(&self, case: &Case, expected: i64) -> Option<bool> {
        let response = (self.model)(case, expected);
        (response != Response::Unknown).then_some(response == Response::Answer(expected))
    }
}
