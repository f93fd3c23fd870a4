//! Stress testing on any problem, with its own references, generators, validator and checker.

mod causes;
mod judgment;
mod problem;
mod search;
mod skips;
mod stress;
#[cfg(test)]
mod tests;
mod tool_checks;

pub use problem::{
    Check, Checker, CheckerInput, CheckerVerdict, ExternalTest, FixedCase, Run, ShouldCancel,
    Source, Tool,
};
