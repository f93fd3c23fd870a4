//! The inputs of a stress test, in the order in which they are tried.
//!
//! Process startup dominates the cost of a run. So a short first round has every kind of input, and
//! random inputs are selected for exposing a known mistake.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::answer::SolvedCase;
use super::faulty::{Mistake, Mistakes};
use crate::Problem;
use crate::inputs::{Case, EXTREME_STYLE_COUNT, RANDOM_STYLE_COUNT, STYLE_COUNT};

/// The faulty models are cheap to run up to this size.
pub(super) const MAX_CHEAP_SIZE: usize = 600;
// Changing either of these changes the inputs of every seed. `scripts/catch-rate` exercises them.
/// The number of random inputs in the first round, the second, and each later one.
const RANDOM_COUNTS: [usize; 3] = [40, 200, 600];
/// The number of candidates that are generated for one random input.
const MAX_REVEALING_ATTEMPTS: usize = 12;

/// An infinite, seeded sequence of valid inputs with their answers: known counterexamples, tiny
/// inputs, random ones of growing size, and extremes.
pub fn generate_test_set(
    problem: &'static Problem,
    seed: u64,
) -> impl Iterator<Item = (String, String)> {
    // The first round is shuffled, so that a short prefix has every kind of input.
    let mut generator = Generator::new(problem, seed);
    let mut first_round: Vec<_> =
        std::iter::from_fn(|| generator.next().filter(|_| generator.round == 1)).collect();
    Rng::with_seed(seed).shuffle(&mut first_round);
    first_round.into_iter().chain(generator).map(move |SolvedCase { case, expected }| {
        (problem.inputs.format_case(&case), problem.format_answer(expected))
    })
}

enum CaseSpec {
    Fixed(Case),
    /// With a size from 0 to 1.
    Random(f64),
    /// With a style, and a divisor of the maximum size.
    Extreme(usize, usize),
}

pub(super) struct Generator {
    problem: &'static Problem,
    mistakes: Vec<Mistake>,
    rng: Rng,
    tiny_cases: VecDeque<Case>,
    /// The rest of the round, in reverse order.
    specs: Vec<CaseSpec>,
    round: u32,
    /// Whether it generates inputs of the maximum size.
    reaches_limits: bool,
    seen_cases: HashSet<Case>,
}

/// Parses `example`, and returns it with its mirrored and transposed forms.
pub(super) fn list_symmetries(problem: &Problem, example: &str) -> Vec<Case> {
    let Some(case) = problem.inputs.parse_case(example) else { return Vec::new() };
    if case.cells.is_empty() {
        return vec![case];
    }
    let mut forms = Vec::new();
    for (flips_rows, flips_columns) in [(false, false), (true, true), (true, false), (false, true)]
    {
        let mirrored = problem.inputs.repair_case(case.mirrored(flips_rows, flips_columns));
        forms.push(mirrored.clone());
        forms.push(mirrored.transposed());
    }
    forms
}

/// `size` ranges from 0, a few items, to 1, about a tenth of the limit.
pub(super) fn generate_random(problem: &Problem, size: f64, rng: &mut Rng) -> Case {
    let style = rng.usize(..RANDOM_STYLE_COUNT);
    problem.inputs.repair_case(problem.inputs.generate_random(size, style, rng))
}

impl Generator {
    pub(super) fn new(problem: &'static Problem, seed: u64) -> Self {
        let mut tiny_cases = problem.inputs.list_tiny_cases();
        tiny_cases.retain(|case| problem.compute_expected(case).is_some());
        let mut mistakes = Mistakes::collect(problem.mistakes);
        mistakes.retain(|mistake| mistake.guides_inputs);
        let (rng, tiny_cases, specs, seen_cases) =
            (Rng::with_seed(seed), tiny_cases.into(), Vec::new(), HashSet::new());
        Self {
            problem,
            mistakes,
            rng,
            tiny_cases,
            specs,
            round: 0,
            reaches_limits: true,
            seen_cases,
        }
    }

    pub(super) fn below_limits(self) -> Self {
        Self { reaches_limits: false, ..self }
    }

    pub(super) fn is_in_first_round(&self) -> bool {
        self.round <= 1
    }

    fn plan_round(&mut self) {
        let mut specs = Vec::new();
        if self.round == 0 {
            let mut examples = Vec::new();
            for mistake in &self.mistakes {
                if let Some(example) = mistake.example {
                    examples.push(list_symmetries(self.problem, example));
                }
            }
            examples.push(list_symmetries(self.problem, self.problem.example));
            // The first two symmetries keep the start and the goal in their corners, and run first.
            // The others run after the first tiny inputs.
            let mut deferred = self.tiny_cases.split_off(self.tiny_cases.len().min(16));
            for symmetry in 0..8 {
                for forms in &examples {
                    match forms.get(symmetry) {
                        Some(form) if symmetry < 2 => specs.push(CaseSpec::Fixed(form.clone())),
                        Some(form) => self.tiny_cases.push_back(form.clone()),
                        None => {}
                    }
                }
            }
            self.tiny_cases.append(&mut deferred);
        }
        let random_count = RANDOM_COUNTS[self.round.min(2) as usize];
        for _ in 0..random_count * 2 / 5 {
            let Some(case) = self.tiny_cases.pop_front() else { break };
            specs.push(CaseSpec::Fixed(case));
        }
        for index in 0..random_count {
            specs.push(CaseSpec::Random((index as f64 / random_count as f64).powi(2)));
        }
        if self.round == 0 {
            for divisor in [9, 3, 1] {
                for style in 0..EXTREME_STYLE_COUNT {
                    specs.push(CaseSpec::Extreme(style, divisor));
                }
            }
        } else {
            for style in 0..EXTREME_STYLE_COUNT {
                specs.push(CaseSpec::Extreme(style, [1, 3, 2][self.rng.usize(..3)]));
            }
        }
        specs.reverse();
        (self.specs, self.round) = (specs, self.round + 1);
    }

    /// Returns the first random candidate that a faulty model fails or whose answer needs its full
    /// K.
    fn generate_revealing(&mut self, size: f64) -> Case {
        let (problem, rng) = (self.problem, &mut self.rng);
        let mistake = rng.choice(&self.mistakes).filter(|_| rng.bool());
        let attempt_count = if rng.u8(..4) == 0 { 0 } else { MAX_REVEALING_ATTEMPTS };
        for _ in 0..attempt_count {
            let case = generate_random(problem, size, rng);
            let Some(expected) = problem.compute_expected(&case) else { continue };
            let is_revealing = match (mistake, problem.inputs.decrement_k(&case)) {
                (Some(mistake), _) if case.size() <= MAX_CHEAP_SIZE => {
                    mistake.fails_on(&case, expected)
                }
                (_, Some(stricter_case)) => {
                    problem.compute_expected(&stricter_case) != Some(expected)
                }
                _ => expected > 2,
            };
            if is_revealing {
                return case;
            }
        }
        generate_random(problem, size, rng)
    }
}

impl Iterator for Generator {
    type Item = SolvedCase;

    fn next(&mut self) -> Option<SolvedCase> {
        let inputs = self.problem.inputs;
        loop {
            let case = match self.specs.pop() {
                None => {
                    self.plan_round();
                    continue;
                }
                Some(CaseSpec::Fixed(case)) => case,
                Some(CaseSpec::Random(size)) => self.generate_revealing(size),
                // A single row or column is quick to run, even at its maximum length.
                Some(CaseSpec::Extreme(..STYLE_COUNT, 1)) if !self.reaches_limits => continue,
                Some(CaseSpec::Extreme(style, divisor)) => {
                    inputs.repair_case(inputs.generate_extreme(style, divisor, &mut self.rng))
                }
            };
            if (case.cells.len() + case.list.len() > MAX_CHEAP_SIZE
                || self.seen_cases.insert(case.clone()))
                && let Some(expected) = self.problem.compute_expected(&case)
            {
                return Some(SolvedCase { case, expected });
            }
        }
    }
}
