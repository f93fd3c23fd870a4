//! Models of an infinity that a real answer can reach. They need no search, so they fit any problem.

use super::hypothesis::{Hypothesis, Model};
use crate::inputs::Case;
use crate::judge::cause::Cause;
use crate::judge::faulty::Response;
use crate::judge::runner::{Runner, TestRun};

/// A smaller constant is an implausible choice for infinity.
const MIN_INFINITY: i64 = 50;
/// Answers that stop at one of these are more likely to overflow a narrow integer.
const TYPE_LIMITS: [i64; 4] = [i8::MAX as i64, u8::MAX as i64, i16::MAX as i64, u16::MAX as i64];

pub(super) fn list_hypotheses(runner: &Runner, failure: &TestRun) -> Vec<Hypothesis> {
    let size_functions: &[fn(&Case) -> usize] = if failure.case.cells.is_empty() {
        &[|case| case.number as usize]
    } else {
        &[|case| case.cells.len(), |case| case.rows + case.columns]
    };
    let mut models: Vec<Model> = Vec::new();
    for &get_size in size_functions {
        for (slack, is_printed) in [(0, false), (1, false), (0, true), (1, true)] {
            models.push(Box::new(move |case, expected| {
                let infinity = get_size(case) as i64 + slack;
                let capped = if is_printed { infinity } else { -1 };
                Response::Answer(if expected < infinity { expected } else { capped })
            }));
        }
    }

    // A constant infinity is above every correct answer, and at most the answer that failed.
    let (max_correct, failed_answer) = (runner.lock_log().max_correct_answer, failure.expected);
    if let Some(Response::Answer(printed)) = failure.to_response(runner.problem)
        && failed_answer >= MIN_INFINITY.max(max_correct + 1)
        && !TYPE_LIMITS.iter().any(|limit| (max_correct..=failed_answer).contains(limit))
        && (printed == -1 || (max_correct..failed_answer).contains(&printed))
    {
        models.push(Box::new(move |_, expected| match expected {
            _ if expected <= max_correct => Response::Answer(expected),
            _ if expected >= failed_answer => Response::Answer(printed),
            _ => Response::Unknown,
        }));
    }
    let hypothesis =
        |model| Hypothesis { cause: Cause::SmallInfinity, examples: Vec::new(), model };
    models.into_iter().map(hypothesis).collect()
}
