//! The problem is to sum each of several lists. Every program is a closure.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use fastrand::Rng;
use wayfront::message::Message;

use super::{Checker, CheckerVerdict, ExternalTest, FixedCase, Run, Source, Tool};
use crate::judge::{
    Cause, Comparison, Failure, InconclusiveReason, Note, Report, RunOutcome, RunResult, Shrinking,
    SkipDetail, SkipKind, SkippedInput, Verdict,
};

const LIMIT: Duration = Duration::from_secs(1);

fn parse_lists(input: &str) -> Option<Vec<Vec<i64>>> {
    let mut lines = input.lines();
    let count = lines.next()?.parse().ok().filter(|&count| count > 0)?;
    let mut list = || {
        let len: usize = lines.next()?.parse().ok()?;
        let values = lines.next()?.split(' ').map(|value| value.parse::<u32>().ok().map(i64::from));
        values.collect::<Option<Vec<_>>>().filter(|values| values.len() == len)
    };
    (0..count).map(|_| list()).collect::<Option<_>>().filter(|_| lines.next().is_none())
}

fn crash() -> RunOutcome {
    RunOutcome::Crashed { reason: Message::new("crash"), errors: "oops".into() }
}

fn box_program(
    outcome: impl Fn(&str) -> RunResult + Sync + 'static,
) -> Run<'static, str, RunResult> {
    Box::new(move |input, _| Some(outcome(input)))
}

/// Prints a line for each list, from the list and the last line.
fn create_summer(sum: fn(&[i64], i64) -> i64) -> impl Fn(&str) -> RunResult + Sync {
    move |input| {
        let sums = parse_lists(input).expect("only legal inputs are run").into_iter().scan(
            0,
            |last, list| {
                *last = sum(&list, *last);
                Some(format!("{last}\n"))
            },
        );
        RunOutcome::Output(sums.collect()).into()
    }
}

fn sum_correctly() -> impl Fn(&str) -> RunResult + Sync {
    create_summer(|list, _| list.iter().sum())
}

fn skips_sevens() -> impl Fn(&str) -> RunResult + Sync {
    create_summer(|list, _| list.iter().filter(|&&value| value % 100 != 7).sum())
}

fn create_tool(name: &str, outcome: impl Fn(&str) -> RunResult + Sync + 'static) -> Tool<'static> {
    Tool { name: name.into(), run: box_program(outcome) }
}

/// It has 100 inputs, so the search ends by itself.
fn create_generator(max_case_count: usize, max_value: u32) -> Tool<'static, u32> {
    let input = move |seed: u32| {
        let mut rng = Rng::with_seed((seed % 100).into());
        let count = rng.usize(1..=max_case_count);
        let mut list = || {
            let values =
                Vec::from_iter((0..rng.usize(1..30)).map(|_| rng.u32(..max_value).to_string()));
            format!("{}\n{}\n", values.len(), values.join(" "))
        };
        format!("{count}\n{}", String::from_iter((0..count).map(|_| list())))
    };
    Tool {
        name: "gen".into(),
        run: Box::new(move |&seed, _| Some(RunOutcome::Output(input(seed)).into())),
    }
}

fn create_sample(input: &str, answer: &str) -> FixedCase<'static> {
    FixedCase {
        name: "1.in".into(),
        input: Source::Text(input.into()),
        answer: Some(answer.into()),
    }
}

fn create_test(program: impl Fn(&str) -> RunResult + Sync + 'static) -> ExternalTest<'static> {
    let validate_input =
        |input: &str| parse_lists(input).map_or(crash(), |_| RunOutcome::Output("".into())).into();
    ExternalTest {
        program: box_program(program),
        time_limit: LIMIT,
        references: vec![create_tool("first", sum_correctly())],
        fixed_cases: Vec::new(),
        generators: vec![create_generator(9, 1000)],
        validator: Some(create_tool("valid", validate_input)),
        checker: None,
        comparison: Comparison::Lines,
        seed: 0,
        time: Some(Duration::from_secs(3600)),
        handle: Default::default(),
    }
}

fn run_test(test: ExternalTest) -> Report {
    test.run(&|_| {}).unwrap()
}

fn find_failure(test: ExternalTest) -> Failure {
    run_test(test).failure.unwrap()
}

#[track_caller]
fn assert_passes_with(test: ExternalTest, is_expected: impl Fn(&Note) -> bool) {
    let Report { failure, inconclusive, notes, .. } = run_test(test);
    assert!(failure.is_none() && inconclusive.is_none(), "{failure:?} {inconclusive:?}");
    assert!(notes.iter().any(is_expected), "{notes:?}");
}

#[track_caller]
fn assert_inconclusive(test: ExternalTest, expected: InconclusiveReason) -> Option<String> {
    let inconclusive = run_test(test).inconclusive.unwrap();
    assert_eq!(inconclusive.reason, expected);
    inconclusive.input
}

/// Asserts that the test has no verdict because `tool_name` caused a skip of this `kind`, and returns that skip.
#[track_caller]
fn assert_broken(test: ExternalTest, tool_name: &str, kind: SkipKind) -> SkippedInput {
    let errors = test.run(&|_| {}).unwrap_err();
    for error in &errors {
        if let Note::SkippedInputs { first: skipped, .. } | Note::BrokenReference(skipped) = error
            && skipped.skip.tool == tool_name
            && skipped.skip.kind == kind
        {
            return skipped.clone();
        }
    }
    panic!("{errors:?}")
}

#[test]
fn a_correct_program_passes_and_a_failing_input_is_minimized() {
    let passed = run_test(create_test(sum_correctly()));
    assert!(passed.failure.is_none() && passed.inconclusive.is_none() && passed.reached_limits);
    assert_eq!(passed.run_count, 100);

    let Report { failure, second, .. } = run_test(create_test(skips_sevens()));
    let failure = failure.unwrap();
    assert_eq!(
        (&*failure.input, &*failure.expected, failure.output()),
        ("1\n1\n7\n", "7\n", "0\n")
    );
    assert!(matches!(failure.shrinking, Shrinking::Done) && failure.causes.is_empty());
    assert!(failure.origin.unwrap().starts_with("gen ") && failure.original_size.is_some());
    assert!(second.is_none_or(|second| second.input.split_whitespace().count() > 3));
}

#[test]
fn with_no_validator_an_input_is_shown_as_it_was_generated() {
    let failure = find_failure(ExternalTest { validator: None, ..create_test(skips_sevens()) });
    let seed = failure.origin.unwrap()["gen ".len()..].parse().unwrap();
    let generated = (create_generator(9, 1000).run)(&seed, &|| false).unwrap().outcome;
    assert!(matches!(generated, RunOutcome::Output(input) if input == failure.input));
    assert!(matches!(failure.shrinking, Shrinking::NoValidator));
}

fn crash_on_sevens(input: &str) -> RunResult {
    if input.contains("7 ") || input.contains("7\n") {
        crash().into()
    } else {
        sum_correctly()(input)
    }
}

#[test]
fn a_legal_input_with_no_agreed_answer_leaves_no_verdict() {
    let build_test = |references| ExternalTest {
        references,
        generators: vec![create_generator(1, 200)],
        ..create_test(skips_sevens())
    };
    assert_broken(
        build_test(vec![create_tool("first", sum_correctly()), create_tool("two", skips_sevens())]),
        "two",
        SkipKind::ReferenceDisagrees,
    );
    assert_broken(
        build_test(vec![create_tool("first", crash_on_sevens)]),
        "first",
        SkipKind::ToolCrashed,
    );
    let references =
        vec![create_tool("first", skips_sevens()), create_tool("two", sum_correctly())];
    assert_broken(
        ExternalTest { references, ..create_test(sum_correctly()) },
        "two",
        SkipKind::ReferenceDisagrees,
    );
}

#[test]
fn one_crashing_reference_does_not_hide_a_wrong_answer() {
    for references in [
        vec![create_tool("first", sum_correctly()), create_tool("two", crash_on_sevens)],
        vec![create_tool("first", crash_on_sevens), create_tool("two", sum_correctly())],
    ] {
        assert_eq!(
            find_failure(ExternalTest { references, ..create_test(skips_sevens()) }).input,
            "1\n1\n7\n"
        );
    }
}

#[test]
fn a_checker_that_crashes_on_some_outputs_leaves_no_verdict() {
    let run = Box::new(|checker_input: &super::CheckerInput, _: super::ShouldCancel| {
        let is_equal = checker_input.output == checker_input.expected;
        Some(if is_equal {
            CheckerVerdict::Accepted
        } else {
            CheckerVerdict::Failed(crash().into())
        })
    });
    let checker = Some(Checker { name: "check".into(), run });
    assert_broken(
        ExternalTest { checker, ..create_test(skips_sevens()) },
        "check",
        SkipKind::ToolCrashed,
    );
}

#[test]
fn spaces_match_line_breaks_only_if_the_problems_own_answers_differ_so() {
    let print_one_line = |input: &str| match sum_correctly()(input).outcome {
        RunOutcome::Output(sums) => RunOutcome::Output(sums.replace('\n', " ")).into(),
        outcome => RunResult::from(outcome),
    };
    assert_eq!(find_failure(create_test(print_one_line)).causes, [Cause::Whitespace]);
    let references =
        vec![create_tool("first", sum_correctly()), create_tool("two", print_one_line)];
    for test in [
        ExternalTest { references, ..create_test(print_one_line) },
        ExternalTest {
            fixed_cases: vec![create_sample("2\n1\n1\n1\n2\n", "1 2")],
            ..create_test(print_one_line)
        },
        ExternalTest { comparison: Comparison::Tokens, ..create_test(print_one_line) },
    ] {
        let Report { failure, inconclusive, .. } = run_test(test);
        assert!(failure.is_none() && inconclusive.is_none());
    }
}

#[test]
fn a_generator_with_few_legal_inputs_gives_too_little_evidence() {
    let run = Box::new(|&seed: &u32, _: super::ShouldCancel| {
        let case_count = if seed <= 5 { 1 } else { 2 };
        Some(RunOutcome::Output(format!("{case_count}\n1\n{seed}\n")).into())
    });
    let generators = vec![Tool { name: "gen".into(), run }];
    assert_inconclusive(
        ExternalTest { generators, ..create_test(sum_correctly()) },
        InconclusiveReason::TooFewInputs { input_count: 5 },
    );
}

#[test]
fn a_run_within_the_margin_passes_only_if_the_reference_is_as_slow() {
    let run_slowly = |input: &str| RunResult { time: LIMIT * 3 / 2, ..sum_correctly()(input) };
    assert!(
        assert_inconclusive(
            create_test(run_slowly),
            InconclusiveReason::WithinMargin { time: LIMIT * 3 / 2, limit: LIMIT }
        )
        .is_some()
    );
    let references = vec![create_tool("first", run_slowly)];
    assert!(
        run_test(ExternalTest { references, ..create_test(run_slowly) }).inconclusive.is_none()
    );
}

#[test]
fn a_reference_that_is_wrong_on_a_sample_is_not_used() {
    let with = |references| ExternalTest {
        references,
        fixed_cases: vec![create_sample("1\n2\n7 1\n", "8")],
        ..create_test(sum_correctly())
    };
    let wrong = || create_tool("bad", skips_sevens());
    let skipped = assert_broken(with(vec![wrong()]), "bad", SkipKind::ReferenceDisagrees);
    assert_eq!(skipped.origin, "1.in");
    assert_eq!(
        skipped.skip.detail,
        SkipDetail::LineDiffers { actual: "1".into(), expected: "8".into() }
    );
    assert_passes_with(with(vec![wrong(), create_tool("good", sum_correctly())]), |note| {
        matches!(note, Note::DroppedReference(_))
    });
}

#[test]
fn a_failure_that_does_not_recur_is_inconclusive() {
    let is_first = AtomicBool::new(true);
    let crash_once = move |input: &str| {
        if is_first.swap(false, Relaxed) { crash().into() } else { sum_correctly()(input) }
    };
    assert!(
        assert_inconclusive(create_test(crash_once), InconclusiveReason::UnreproducedFailure)
            .is_some()
    );
}

#[test]
fn broken_tools_leave_no_verdict() {
    let create_printer = |text: &'static str| {
        let run =
            move |_: &u32, _: super::ShouldCancel| Some(RunOutcome::Output(text.into()).into());
        ExternalTest {
            generators: vec![Tool { name: "gen".into(), run: Box::new(run) }],
            ..create_test(sum_correctly())
        }
    };
    assert!(
        assert_broken(create_printer("2\n1\n5\n"), "valid", SkipKind::IllegalInput)
            .origin
            .starts_with("gen ")
    );
    let skipped = assert_broken(
        ExternalTest { fixed_cases: vec![create_sample("1\n1\n5\n", "5")], ..create_printer("") },
        "gen",
        SkipKind::NoInput,
    );
    assert_eq!(skipped.skip.detail, SkipDetail::EmptyOutput);
    assert_passes_with(create_printer("1 \r\n1\r\n5"), |note| {
        *note == Note::ConstantGenerator { name: "gen".into() }
    });

    let references = vec![create_tool("first", |_| crash().into())];
    let skipped = assert_broken(
        ExternalTest { references, ..create_test(sum_correctly()) },
        "first",
        SkipKind::ToolCrashed,
    );
    assert_eq!(
        skipped.skip.detail,
        SkipDetail::Crashed { reason: Message::new("crash"), last_error: "oops".into() }
    );
    let run = Box::new(|_: &super::CheckerInput, _: super::ShouldCancel| {
        Some(CheckerVerdict::Rejected("no".into()))
    });
    let checker = Some(Checker { name: "check".into(), run });
    assert_broken(
        ExternalTest { checker, ..create_test(sum_correctly()) },
        "check",
        SkipKind::CheckerRejectsReference,
    );
}

#[test]
fn silent_and_permissive_tools_are_reported() {
    let silent = || create_tool("quiet", |_| RunOutcome::Output(String::new()).into());
    let skipped = assert_broken(
        ExternalTest { references: vec![silent()], ..create_test(sum_correctly()) },
        "quiet",
        SkipKind::ToolCrashed,
    );
    assert_eq!(skipped.skip.detail, SkipDetail::EmptyOutput);
    let run =
        Box::new(|_: &super::CheckerInput, _: super::ShouldCancel| Some(CheckerVerdict::Accepted));
    let checker = Some(Checker { name: "check".into(), run });
    let errors = ExternalTest { checker, ..create_test(skips_sevens()) }.run(&|_| {}).unwrap_err();
    assert!(errors.contains(&Note::PermissiveChecker { name: "check".into() }), "{errors:?}");

    let create_printer =
        |text: &'static str| move |_: &str| RunResult::from(RunOutcome::Output(text.into()));
    let references = vec![create_tool("first", create_printer("1"))];
    let permissive = run_test(ExternalTest {
        references,
        validator: Some(silent()),
        ..create_test(create_printer("2"))
    });
    assert_eq!(permissive.notes[0], Note::PermissiveValidator { name: "quiet".into() });
    assert_eq!(permissive.failure.unwrap().shrinking, Shrinking::NoValidator);
}

#[test]
fn running_out_of_time_is_no_error_of_the_problem() {
    let run = Box::new(|_: &str, should_cancel: super::ShouldCancel| {
        while !should_cancel() {
            std::thread::sleep(Duration::from_millis(1));
        }
        None
    });
    let (references, fixed_cases) =
        (vec![Tool { name: "loop".into(), run }], vec![create_sample("1\n1\n5\n", "5")]);
    let time = Some(Duration::from_millis(50));
    assert_inconclusive(
        ExternalTest { references, fixed_cases, time, ..create_test(sum_correctly()) },
        InconclusiveReason::UnjudgedInput { origin: "1.in".into() },
    );
}

#[test]
fn a_wrong_answer_precedes_a_timeout_and_a_slow_reference_makes_a_timeout_inconclusive() {
    fn slow_on_large(
        otherwise: impl Fn(&str) -> RunResult + Sync,
    ) -> impl Fn(&str) -> RunResult + Sync {
        let outcome = RunOutcome::OutOfTime { limit: LIMIT, was_stopped: true };
        let slow = RunResult { time: 3 * LIMIT, ..outcome.into() };
        move |input| if input.contains("5000") { slow.clone() } else { otherwise(input) }
    }
    let with_large = |test| {
        let input =
            Source::Printed(box_program(|_| RunOutcome::Output("1\n1\n5000\n".into()).into()));
        ExternalTest {
            fixed_cases: vec![FixedCase { name: "large".into(), input, answer: None }],
            ..test
        }
    };
    let slow = run_test(with_large(create_test(slow_on_large(sum_correctly()))));
    assert_eq!((slow.failure.unwrap().verdict(), slow.reached_limits), (Verdict::Slow, false));
    assert_eq!(
        find_failure(with_large(create_test(slow_on_large(skips_sevens())))).verdict(),
        Verdict::Wrong
    );

    let references =
        vec![create_tool("first", |input| RunResult { time: 2 * LIMIT, ..sum_correctly()(input) })];
    let unjudged = run_test(with_large(ExternalTest {
        references,
        ..create_test(slow_on_large(sum_correctly()))
    }));
    assert!(unjudged.failure.is_none() && !unjudged.reached_limits);
    assert_eq!(unjudged.inconclusive.unwrap().input.unwrap(), "1\n1\n5000\n");
}

#[test]
fn each_common_mistake_is_the_only_cause_reported() {
    let with = |create_generator, program| ExternalTest {
        generators: vec![create_generator],
        ..create_test(create_summer(program))
    };
    let kept =
        find_failure(with(create_generator(9, 1000), |list, last| last + list.iter().sum::<i64>()));
    assert_eq!((&*kept.input, kept.causes), ("2\n1\n1\n1\n0\n", vec![Cause::StaleState]));
    let wrapped = find_failure(with(create_generator(9, u32::MAX), |list, _| {
        (list.iter().sum::<i64>() as i32).into()
    }));
    assert_eq!(wrapped.causes, [Cause::Overflow]);
    let capped =
        find_failure(with(create_generator(1, 1000), |list, _| list.iter().sum::<i64>().min(9999)));
    assert_eq!(capped.causes, [Cause::SmallInfinity]);
    let gives_up =
        |list: &[i64], _| Some(list.iter().sum()).filter(|&sum| sum < 7345).unwrap_or(-1);
    assert_eq!(find_failure(with(create_generator(1, 1000), gives_up)).causes, []);
    let noisy = |input: &str| match sum_correctly()(input).outcome {
        RunOutcome::Output(sums) => RunOutcome::Output(format!("here\n{sums}")).into(),
        outcome => outcome.into(),
    };
    assert_eq!(find_failure(create_test(noisy)).causes, [Cause::ExtraLines]);
    let first_only = |input: &str| {
        RunOutcome::Output(parse_lists(input).unwrap()[0].iter().sum::<i64>().to_string()).into()
    };
    assert_eq!(find_failure(create_test(first_only)).causes, []);
    // A list of one value ends with its sum.
    let echo = |input: &str| RunOutcome::Output(input.into()).into();
    assert_eq!(find_failure(create_test(echo)).causes, []);
}

#[test]
fn a_generator_that_repeats_itself_only_for_a_while_is_not_exhausted() {
    let build_test = |is_clock_seeded: bool| {
        // The search ends after 300 repeats, so only the last check can see the second input.
        let call_count = AtomicUsize::new(0);
        let generate = move |seed: &u32| {
            let is_later = call_count.fetch_add(1, Relaxed) > 100 && *seed == 1;
            format!("1\n1\n{}\n", u8::from(is_clock_seeded && is_later))
        };
        let run: Run<_, _> =
            Box::new(move |seed, _| Some(RunOutcome::Output(generate(seed)).into()));
        ExternalTest {
            generators: vec![Tool { name: "gen".into(), run }],
            ..create_test(sum_correctly())
        }
    };
    assert_passes_with(build_test(false), |note| {
        *note == Note::ConstantGenerator { name: "gen".into() }
    });
    assert_inconclusive(
        build_test(true),
        InconclusiveReason::ClockSeededGenerator { name: "gen".into(), input_count: 1 },
    );
}
