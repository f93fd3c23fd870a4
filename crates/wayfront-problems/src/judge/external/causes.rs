//! The mistakes that can be detected from a program's outputs, on any problem.

use std::collections::BTreeSet;

use super::judgment::Judgment;
use super::problem::{ExternalTest, ShouldCancel};
use crate::judge::comparison::ends_with_answer;
use crate::judge::reduce::split_cases;
use crate::judge::{Cause, Comparison, Failure, Verdict};

/// The number of distinct answers that establish a pattern.
const MIN_DISTINCT_ANSWERS: usize = 3;
/// The number of fixed cases, and of generated inputs, on which a cause is tested.
const PROBE_COUNT: u32 = 4;
/// An input with more test cases is not split.
const MAX_SPLIT_CASE_COUNT: usize = 6;

/// The program's results on inputs whose answer is a single integer.
#[derive(Default)]
pub(super) struct AnswerLog {
    correct: BTreeSet<i128>,
    /// Pairs of the expected answer and the program's answer.
    wrong: BTreeSet<(i128, i128)>,
}

impl AnswerLog {
    pub(super) fn add(&mut self, judgment: &Judgment) {
        let parse_integer = |text: &str| text.trim().parse::<i128>().ok();
        match judgment {
            Judgment::Correct { expected, .. } => self.correct.extend(parse_integer(expected)),
            Judgment::Fails(failure) => {
                self.wrong
                    .extend(parse_integer(&failure.expected).zip(parse_integer(failure.output())));
            }
        }
    }

    /// Whether the program is correct on all answers up to a threshold, and prints the threshold or
    /// -1 for all above it.
    fn shows_small_infinity(&self) -> bool {
        let (Some(&max_correct), Some(&(min_failed, actual))) =
            (self.correct.last(), self.wrong.first())
        else {
            return false;
        };
        // Shrinking ends at the smallest failing answer, so every bug appears to have a threshold.
        let infinity = if actual == -1 { min_failed } else { actual };
        self.correct.len().min(self.wrong.len()) >= MIN_DISTINCT_ANSWERS
            && max_correct < min_failed
            && (max_correct..=min_failed).contains(&infinity)
            && is_plausible_infinity(infinity)
            && self.wrong.iter().all(|&(_, other)| other == actual)
    }
}

impl ExternalTest<'_> {
    pub(super) fn find_causes(
        &self,
        failure: &Failure,
        answer_log: &AnswerLog,
        should_cancel: ShouldCancel,
    ) -> Vec<Cause> {
        let (output, expected) = (failure.output(), failure.expected.as_str());
        let is_plain_mismatch = failure.verdict() == Verdict::Wrong && self.checker.is_none();
        if is_plain_mismatch && Comparison::Tokens.matches(output, expected) {
            return vec![Cause::Whitespace];
        }
        let candidates = [
            (
                is_plain_mismatch && self.prints_debug_lines(failure, should_cancel),
                Cause::ExtraLines,
            ),
            (is_plain_mismatch && is_32_bit_overflow(output, expected), Cause::Overflow),
            (is_plain_mismatch && answer_log.shows_small_infinity(), Cause::SmallInfinity),
            (self.has_stale_state(failure, should_cancel), Cause::StaleState),
        ];
        candidates.into_iter().filter_map(|(is_match, cause)| is_match.then_some(cause)).collect()
    }

    /// One output may end with the expected answer by chance, so other inputs must confirm it.
    fn prints_debug_lines(&self, failure: &Failure, should_cancel: ShouldCancel) -> bool {
        let has_debug_lines =
            |failure: &Failure| ends_with_answer(failure.output(), &failure.expected);
        let probe_input = |input: String| match self.judge_input(&input, None, false, should_cancel)
        {
            Ok(Judgment::Fails(other)) => Some(has_debug_lines(&other)),
            _ => None,
        };
        has_debug_lines(failure)
            && self
                .list_probe_inputs(PROBE_COUNT, should_cancel)
                .filter_map(probe_input)
                .all(|is_match| is_match)
            && !should_cancel()
    }

    /// Whether the program is correct on each test case alone. The parts are test cases, rather
    /// than list items, if the expected output is the concatenation of their outputs.
    fn has_stale_state(&self, failure: &Failure, should_cancel: ShouldCancel) -> bool {
        let solve_alone = |input: &String| {
            self.validate_input(input, should_cancel).ok()?;
            match self.judge_input(input, None, false, should_cancel) {
                Ok(Judgment::Correct { expected, .. }) => Some(expected),
                _ => None,
            }
        };
        let is_independent = |outputs: Vec<String>| {
            let joined = outputs.join("\n");
            let [separate, combined] =
                [&joined, &failure.expected].map(|text| Vec::from_iter(text.split_whitespace()));
            // "Case #2:" is "Case #1:" alone.
            let is_same = |(separate, combined): (&&str, &&str)| {
                separate == combined || (separate.contains('1') && separate.contains(['#', ':']))
            };
            separate.len() == combined.len() && separate.iter().zip(&combined).all(is_same)
        };
        // Missing or concatenated answers indicate other mistakes.
        let count_tokens = |text: &str| text.split_whitespace().count();
        let is_complete = count_tokens(failure.output()) == count_tokens(&failure.expected);
        self.validator.is_some()
            && (is_complete || failure.verdict() == Verdict::Crashed)
            && split_cases(&failure.input, MAX_SPLIT_CASE_COUNT).iter().any(|cases| {
                cases.iter().map(solve_alone).collect::<Option<_>>().is_some_and(is_independent)
            })
    }
}

/// Whether a programmer might choose the number for infinity.
fn is_plausible_infinity(number: i128) -> bool {
    let is_round_number =
        |near: i128| near.to_string().trim_end_matches('0').len() == 1 || near.count_ones() == 1;
    [987_654_321, 0x3f3f_3f3f].contains(&number)
        || (number > 90 && (number - 1..=number + 1).any(is_round_number))
}

/// Whether every token that differs is the expected number truncated to 32 bits.
fn is_32_bit_overflow(output: &str, expected: &str) -> bool {
    let [output, expected] = [output, expected].map(|text| Vec::from_iter(text.split_whitespace()));
    let is_wrapped = |actual: &str, correct: &str| {
        let (actual, correct) = (actual.parse::<i64>().ok()?, correct.parse::<i128>().ok()?);
        let is_wide = i32::try_from(correct).is_err();
        // 0 is no evidence: it is a common wrong answer, and also the truncation of large powers of
        // two.
        Some(
            is_wide
                && actual != 0
                && [(correct as i32).into(), (correct as u32).into()].contains(&actual),
        )
    };
    let mut pairs = output.iter().zip(&expected).filter(|(actual, correct)| actual != correct);
    output.len() == expected.len() && pairs.all(|(one, other)| is_wrapped(one, other) == Some(true))
}
