//! Mistakes that have a model, which must reproduce the program's response on every input.

use std::collections::HashSet;
use std::time::Instant;

use fastrand::Rng;

use super::evidence::{MIN_EVIDENCE_COUNT, generate_neighbor, get_shape_key};
use super::hypothesis::Hypothesis;
use super::infinity;
use crate::inputs::{Case, is_trivial};
use crate::judge::answer::SolvedCase;
use crate::judge::cause::Cause;
use crate::judge::faulty::{Mistakes, Response};
use crate::judge::generate::{MAX_CHEAP_SIZE, generate_random, list_symmetries};
use crate::judge::runner::{MAX_MODEL_SIZE, Runner, TestRun};

/// The maximum number of inputs that are sampled for one kind of probe.
const MAX_SAMPLE_COUNT: usize = 1200;
/// The maximum number of additional runs that distinguish two causes.
const MAX_TIE_BREAK_COUNT: usize = 8;
/// The number of latest failing runs that each model is compared with.
const REPLAYED_FAILURE_COUNT: usize = 12;

/// Returns every cause whose model matches the program, the most common first.
pub(super) fn find_causes(
    runner: &Runner,
    failure: &TestRun,
    includes_trivial: bool,
    deadline: Instant,
    rng: &mut Rng,
) -> Vec<Cause> {
    let problem = runner.problem;
    let listed = Mistakes::collect(problem.mistakes).into_iter().map(|mistake| Hypothesis {
        cause: mistake.cause,
        examples: mistake.example.map_or(Vec::new(), |example| list_symmetries(problem, example)),
        model: Box::new(move |case, _| {
            if case.size() <= MAX_MODEL_SIZE || case.cells.is_empty() {
                mistake.predict_response(case)
            } else {
                Response::Unknown
            }
        }),
    });
    let mut hypotheses: Vec<_> = listed.chain(infinity::list_hypotheses(runner, failure)).collect();
    let mut prober = Prober { runner, failure, includes_trivial, deadline, rng, runs: Vec::new() };
    let response = failure.to_response(problem);
    hypotheses
        .retain(|hypothesis| Some((hypothesis.model)(&failure.case, failure.expected)) == response);

    // Logged runs can only refute a hypothesis, since most failing ones are reductions of one
    // input.
    let mut logged_runs = Vec::new();
    let log = runner.lock_log();
    for run in log.failures.iter().rev().take(REPLAYED_FAILURE_COUNT) {
        logged_runs.push(run.clone());
    }
    for run in &log.passes {
        if run.case.size() <= MAX_CHEAP_SIZE {
            logged_runs.push(run.clone());
        }
    }
    drop(log);
    hypotheses.retain(|hypothesis| {
        prober.matches_runs(hypothesis, &logged_runs) && prober.confirm_hypothesis(hypothesis)
    });
    for tie_break_count in 0.. {
        hypotheses.retain(|hypothesis| prober.matches_runs(hypothesis, &prober.runs));
        let input = (tie_break_count < MAX_TIE_BREAK_COUNT)
            .then(|| prober.find_tie_breaker(&hypotheses))
            .flatten();
        let Some(run) = input.and_then(|input| runner.run_until(input, deadline)) else { break };
        prober.runs.push(run);
    }
    let mut causes = Vec::new();
    for Hypothesis { cause, .. } in hypotheses {
        if !causes.contains(&cause) {
            causes.push(cause);
        }
    }
    causes
}

/// Runs the program to test hypotheses.
struct Prober<'a> {
    runner: &'a Runner<'a>,
    failure: &'a TestRun,
    includes_trivial: bool,
    deadline: Instant,
    rng: &'a mut Rng,
    runs: Vec<TestRun>,
}

impl Prober<'_> {
    fn is_evidence(&self, case: &Case, expected: i64) -> bool {
        self.includes_trivial || !is_trivial(case, expected)
    }

    /// Whether the model never differs from the program.
    fn matches_runs(&self, hypothesis: &Hypothesis, runs: &[TestRun]) -> bool {
        runs.iter().filter(|run| self.is_evidence(&run.case, run.expected)).all(|run| {
            let predicted = (hypothesis.model)(&run.case, run.expected);
            predicted == Response::Unknown
                || Some(predicted) == run.to_response(self.runner.problem)
        })
    }

    /// Whether the program fails like the model on inputs of several shapes, and is correct where
    /// the model is correct near the failure.
    fn confirm_hypothesis(&mut self, hypothesis: &Hypothesis) -> bool {
        let Some(wrong_count) = self.run_probes(hypothesis, false) else { return false };
        // If only one trivial input triggers the mistake, the correct runs are the only evidence.
        let is_single_trivial =
            wrong_count == 1 && is_trivial(&self.failure.case, self.failure.expected);
        (wrong_count >= MIN_EVIDENCE_COUNT || is_single_trivial)
            && self.run_probes(hypothesis, true).is_some_and(|correct_count| {
                correct_count >= MIN_EVIDENCE_COUNT || !is_single_trivial
            })
    }

    /// Runs inputs on which the model's correctness equals `is_correct`, and counts their shape
    /// keys. Returns `None` if the program differs from the model or the deadline passes.
    fn run_probes(&mut self, hypothesis: &Hypothesis, is_correct: bool) -> Option<usize> {
        self.matches_runs(hypothesis, &self.runs).then_some(())?;
        let is_relevant =
            |case: &Case, expected| hypothesis.is_correct(case, expected) == Some(is_correct);
        let previous_runs = self.runs.iter().chain([self.failure]);
        let mut shape_keys: HashSet<_> = previous_runs
            .filter(|run| is_relevant(&run.case, run.expected))
            .map(|run| get_shape_key(&run.case))
            .collect();
        let is_large = self.failure.case.size() > MAX_CHEAP_SIZE;
        for sample_index in 0..MAX_SAMPLE_COUNT {
            if shape_keys.len() > MIN_EVIDENCE_COUNT {
                break;
            } else if self.runner.scheduler.is_expired(self.deadline) {
                return None;
            }
            // Inputs unlike the failure come first where the model is wrong, and last where it is
            // correct.
            let is_near = if is_correct {
                sample_index < MAX_SAMPLE_COUNT / 8
            } else {
                sample_index >= MAX_SAMPLE_COUNT / 4 || sample_index % 8 == 7
            };
            if is_near && is_large && !is_correct && sample_index % 4 != 3 {
                continue;
            }
            let case =
                self.sample_case(if is_correct { &[] } else { &hypothesis.examples }, is_near);
            if !shape_keys.contains(&get_shape_key(&case))
                && let Some(SolvedCase { case, expected }) = self.runner.problem.solve_case(case)
                && self.is_evidence(&case, expected)
                && is_relevant(&case, expected)
            {
                shape_keys.insert(get_shape_key(&case));
                self.runs
                    .push(self.runner.run_until(SolvedCase { case, expected }, self.deadline)?);
                self.matches_runs(hypothesis, &self.runs[self.runs.len() - 1..]).then_some(())?;
            }
        }
        Some(shape_keys.len())
    }

    /// An input on which the models of two causes differ, if one can be found.
    fn find_tie_breaker(&mut self, hypotheses: &[Hypothesis]) -> Option<SolvedCase> {
        let first = hypotheses.first()?;
        let alternatives: Vec<_> =
            hypotheses.iter().filter(|other| other.cause != first.cause).collect();
        alternatives.first()?;
        let mut examples = Vec::new();
        for hypothesis in hypotheses {
            examples.extend_from_slice(&hypothesis.examples);
        }
        (0..MAX_SAMPLE_COUNT).find_map(|sample_index| {
            let case = self.sample_case(&examples, sample_index % 4 == 3);
            let SolvedCase { case, expected } = self.runner.problem.solve_case(case)?;
            let response = (first.model)(&case, expected);
            let differs = response != Response::Unknown
                && alternatives.iter().any(|alternative| {
                    ![&response, &Response::Unknown]
                        .contains(&&(alternative.model)(&case, expected))
                });
            (differs && self.is_evidence(&case, expected)).then_some(SolvedCase { case, expected })
        })
    }

    /// A random input, or one near the failure or an example.
    fn sample_case(&mut self, examples: &[Case], is_near: bool) -> Case {
        let problem = self.runner.problem;
        if is_near {
            let example = examples.get(self.rng.usize(..=examples.len()));
            generate_neighbor(problem, example.unwrap_or(&self.failure.case), self.rng)
        } else {
            generate_random(problem, self.rng.f64() * 0.5, self.rng)
        }
    }
}
