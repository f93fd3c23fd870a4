//! The result of a check, as JSON.

use serde::Serialize;
use wayfront::message::Message;
use wayfront_problems::judge::{CauseSearch, Failure, RunOutcome, Shrinking, TimeUsage, Verdict};

use super::Check;
use super::messages::{
    describe_cause, describe_inconclusive, describe_note, describe_run_error, describe_size,
    to_seconds,
};
use crate::Language;

#[derive(Serialize)]
pub struct Data<'a> {
    verdict: &'static str,
    seed: u64,
    tried: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    largest: Option<String>,
    reached_limits: bool,
    #[serde(flatten)]
    failure: Option<Counterexample<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause_search: Option<&'static str>,
    #[serde(flatten)]
    stop: Option<Stop<'a>>,
    #[serde(flatten)]
    time: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<Second<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Stop<'a> {
    reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
}

#[derive(Serialize)]
struct Second<'a> {
    verdict: &'static str,
    #[serde(flatten)]
    failure: Counterexample<'a>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: &'a str,
    got: String,
    likely_causes: Vec<String>,
    fixes: Vec<String>,
    shrunk: bool,
    shrinking: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size_before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    checker: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sanitizer: Option<String>,
    #[serde(flatten)]
    memory: Option<Memory>,
}

/// Of a run that was too slow, or else of the slowest run of a pass.
#[derive(Serialize)]
struct Time {
    seconds: f64,
    time_limit: f64,
}

#[derive(Serialize)]
struct Memory {
    bytes: u64,
    memory_limit: u64,
}

impl<'a> Data<'a> {
    pub fn new(check: &Check<'a>) -> Self {
        let report = check.report;
        let format_size =
            |index: usize| report.size_range.map(|sizes| to_english(describe_size(sizes[index])));
        let without_failure = if report.inconclusive.is_some() { "stopped" } else { "passed" };
        let time = match report.failure.as_ref().map(|failure| &failure.result) {
            None => report.slowest_run,
            Some(result) => match result.outcome {
                RunOutcome::OutOfTime { limit, .. } => Some(TimeUsage { time: result.time, limit }),
                _ => None,
            },
        };
        Self {
            verdict: report.failure.as_ref().map_or(without_failure, get_verdict_name),
            seed: check.seed,
            tried: report.run_count,
            smallest: format_size(0),
            largest: format_size(1),
            reached_limits: report.reached_limits,
            failure: report.failure.as_ref().map(Counterexample::new),
            cause_search: report.failure.as_ref().map(|_| match report.cause_search {
                CauseSearch::Done => "done",
                CauseSearch::OutOfTime => "out_of_time",
            }),
            stop: report.inconclusive.as_ref().map(|inconclusive| Stop {
                reason: to_english(describe_inconclusive(&inconclusive.reason)),
                input: inconclusive.input.as_deref(),
                origin: inconclusive.origin.as_deref(),
            }),
            time: time.map(|TimeUsage { time, limit }| Time {
                seconds: to_seconds(time),
                time_limit: to_seconds(limit),
            }),
            second: report.second.as_ref().map(|second| Second {
                verdict: get_verdict_name(second),
                failure: Counterexample::new(second),
            }),
            notes: report.notes.iter().map(describe_note).map(to_english).collect(),
        }
    }
}

impl<'a> Counterexample<'a> {
    fn new(failure: &'a Failure) -> Self {
        let (likely_causes, fixes) = failure
            .causes
            .iter()
            .map(|&cause| <(_, _)>::from(describe_cause(cause).map(to_english)))
            .unzip();
        Self {
            input: &failure.input,
            expected: failure.expected.trim_end(),
            got: match failure.verdict() {
                Verdict::Crashed => {
                    describe_run_error(&failure.result).map(to_english).unwrap_or_default()
                }
                _ => failure.output().trim_end().into(),
            },
            likely_causes,
            fixes,
            shrunk: failure.shrinking == Shrinking::Done,
            shrinking: match failure.shrinking {
                Shrinking::Done => "done",
                Shrinking::OutOfTime => "out_of_time",
                Shrinking::NoValidator => "no_validator",
                Shrinking::TooSlow => "too_slow",
                Shrinking::Skipped => "skipped",
            },
            origin: failure.origin.as_deref(),
            size_before: failure.original_size.map(describe_size).map(to_english),
            checker: failure.checker.as_deref(),
            sanitizer: failure.sanitizer.as_ref().map(|finding| Language::English.format(finding)),
            memory: match failure.result.outcome {
                RunOutcome::OutOfMemory { limit } => {
                    Some(Memory { bytes: failure.result.peak_memory, memory_limit: limit })
                }
                _ => None,
            },
        }
    }
}

fn to_english(message: Message) -> String {
    Language::English.format(&message)
}

fn get_verdict_name(failure: &Failure) -> &'static str {
    match failure.verdict() {
        Verdict::Slow => "slow",
        Verdict::Crashed => "crashed",
        Verdict::Wrong => "wrong",
    }
}
