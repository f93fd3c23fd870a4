//! Tests of the stress test, with the faulty models and the correct solvers as its programs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fastrand::Rng;
use wayfront::Handle;
use wayfront::message::Message;

use super::diagnose::slowness;
use super::faulty::{Case, Mistakes, Response, find_cells};
use super::runner::{MAX_MODEL_SIZE, Runner};
use super::scheduler::Scheduler;
use super::*;
use crate::{CATALOG, Problem};

/// Runs a stress test that is cancelled after `run_count` runs, whatever the machine's speed. Runs
/// on large grids are cancelled.
fn run_stress_test_for(
    problem: &'static Problem,
    run_count: usize,
    program: impl Fn(&Case, i64) -> RunOutcome + Sync,
) -> Report {
    let (handle, count) = (Handle::new(), AtomicUsize::new(0));
    let program = |RunRequest { input, .. }: RunRequest<'_>| {
        if count.fetch_add(1, Relaxed) >= run_count {
            handle.cancel();
        }
        let case =
            problem.inputs.parse_case(input).filter(|case| case.cells.len() <= MAX_MODEL_SIZE)?;
        let expected = problem
            .compute_expected(&case)
            .expect("every input satisfies the problem's guarantees");
        Some(program(&case, expected).into())
    };
    StressTest::new(problem).time(Some(Duration::MAX)).handle(&handle).run(&program, &|_| {})
}

fn run_stress_test(
    problem: &'static Problem,
    program: impl Fn(&Case, i64) -> RunOutcome + Sync,
) -> Report {
    run_stress_test_for(problem, 3000, program)
}

fn print_answer(problem: &'static Problem, answer: i64) -> RunOutcome {
    RunOutcome::Output(if answer == -1 { problem.no_route.into() } else { format!("{answer}\n") })
}

fn to_outcome(problem: &'static Problem, response: Response) -> RunOutcome {
    match response {
        Response::Answer(answer) => print_answer(problem, answer),
        _ => RunOutcome::Crashed { reason: Message::new("crash"), errors: String::new() },
    }
}

#[track_caller]
fn assert_cause(failure: &Failure, expected: Cause) {
    assert_eq!(failure.causes, [expected], "{failure:?}");
}

const TIMEOUT: RunOutcome = RunOutcome::OutOfTime { limit: Duration::ZERO, was_stopped: true };

#[test]
fn every_known_mistake_is_caught_shrunk_and_diagnosed() {
    let (mut missed, mut inseparable_count) = (Vec::new(), 0);
    for problem in CATALOG {
        let mistakes = Mistakes::collect(problem.mistakes);
        assert!(mistakes.len() >= 2, "{}", problem.name);
        for mistake in mistakes {
            let Some(text) = mistake.example else { continue };
            let example = problem.inputs.parse_case(text).unwrap();
            assert!(
                mistake.fails_on(&example, problem.solve_text(text).unwrap()),
                "{:?}",
                mistake.cause
            );
            if problem.compute_expected(&example).is_none() {
                continue;
            }
            let report = run_stress_test(problem, |case, _| {
                to_outcome(problem, mistake.predict_response(case))
            });
            let failure = report.failure.unwrap();
            let size = problem.inputs.parse_case(&failure.input).unwrap().size();
            // In one order of jumps, the first label at a stone is also the fastest. And a route
            // that only moves right and down is exactly one with fewer than N + M cells.
            let is_inseparable = |cause: &Cause| match cause {
                Cause::Listed { description_id, .. } => {
                    ["faster-dominates", "no-speed", "right-and-down"]
                        .iter()
                        .any(|suffix| description_id.ends_with(suffix))
                }
                _ => *cause == Cause::SmallInfinity,
            };
            let is_diagnosed = failure.causes == [mistake.cause]
                || failure.causes.contains(&mistake.cause)
                    && failure.causes.iter().all(is_inseparable);
            inseparable_count += usize::from(failure.causes.len() > 1);
            if size > example.size() * 3 / 2 || !is_diagnosed {
                missed.push(format!(
                    "{:?} {text:?}: {:?} {:?}",
                    mistake.cause, failure.causes, failure.input
                ));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(inseparable_count > 0);
}

#[test]
fn a_correct_program_passes() {
    for problem in CATALOG {
        let report =
            run_stress_test_for(problem, 140, |_, expected| print_answer(problem, expected));
        assert!(report.failure.is_none() && report.run_count > 100, "{}: {report:?}", problem.name);
    }
}

#[test]
fn every_problem_has_valid_inputs_at_its_limits() {
    for problem in CATALOG {
        let shapes = problem.inputs.generate_worst_cases(&mut Rng::with_seed(0));
        assert!(shapes.len() >= 3 && shapes.iter().all(|case| problem.inputs.is_valid(case)));
    }
}

#[test]
fn a_failure_only_at_the_limits_is_found() {
    let maze = crate::find("maze").unwrap();
    let report = run_stress_test_for(maze, usize::MAX, |case, expected| {
        print_answer(maze, expected + i64::from(case.rows == 100 && case.columns > 95))
    });
    assert!(report.reached_limits && report.failure.unwrap().input.starts_with("100 96\n"));
}

#[test]
fn a_wrong_answer_comes_before_a_slow_run() {
    let maze = crate::find("maze").unwrap();
    let report = run_stress_test(maze, |case, expected| match case.cells.len() {
        100.. => TIMEOUT,
        cells => print_answer(maze, expected + i64::from(cells == 77)),
    });
    assert_eq!(report.failure.unwrap().verdict(), Verdict::Wrong);
}

#[test]
fn an_unreproduced_failure_is_not_reported_as_a_failure() {
    let (maze, has_failed) = (crate::find("maze").unwrap(), AtomicBool::new(false));
    let count = AtomicUsize::new(0);
    let report = run_stress_test_for(maze, 900, |_, expected| {
        let fails = count.fetch_add(1, Relaxed) > 300 && !has_failed.swap(true, Relaxed);
        print_answer(maze, expected + i64::from(fails))
    });
    assert!(report.failure.is_none(), "{report:?}");
    assert_eq!(report.inconclusive.unwrap().reason, InconclusiveReason::UnreproducedFailure);
}

#[test]
fn an_unknown_mistake_is_shrunk_but_has_no_cause() {
    let walls = crate::find("walls").unwrap();
    let wrong_at_nine = |case: &Case, expected| {
        print_answer(walls, expected + i64::from(case.number == 9 && case.rows > 3))
    };
    let failure = run_stress_test(walls, wrong_at_nine).failure.unwrap();
    assert_eq!((&*failure.input, failure.causes.len()), ("4 1 9\n0\n0\n0\n0\n", 0));
}

#[test]
fn a_small_infinity_is_distinguished_from_a_late_goal_test() {
    for name in ["walls", "one-wall", "night-walls"] {
        let problem = crate::find(name).unwrap();
        let report = run_stress_test(problem, |case, expected| {
            print_answer(problem, if expected < case.cells.len() as i64 { expected } else { -1 })
        });
        assert_cause(&report.failure.unwrap(), Cause::SmallInfinity);
        let second = problem.inputs.parse_case(&report.second.unwrap().input).unwrap();
        assert!((2..=4).contains(&second.cells.len()));
    }
    let maze = crate::find("maze").unwrap();
    let report = run_stress_test(maze, |_, expected| print_answer(maze, expected.min(60)));
    assert_cause(&report.failure.unwrap(), Cause::SmallInfinity);
    let overflowing =
        run_stress_test(maze, |_, expected| print_answer(maze, expected.min(i8::MAX.into())));
    assert_eq!(overflowing.failure.unwrap().causes, []);
}

#[test]
fn a_second_failure_has_its_own_cause() {
    let walls = crate::find("walls").unwrap();
    let one_flag = &Mistakes::collect(walls.mistakes)[0];
    let report = run_stress_test(walls, |case, _| match case.cells.len() {
        // The first failure shrinks to one cell.
        1 => print_answer(walls, 0),
        _ => to_outcome(walls, one_flag.predict_response(case)),
    });
    let failure = report.second.or(report.failure).unwrap();
    assert_cause(&failure, one_flag.cause);
}

#[test]
fn an_off_by_one_array_size_is_diagnosed_with_its_dimension() {
    let walls = crate::find("walls").unwrap();
    let find_crash = |crashes: fn(&Case) -> bool| {
        let response = |case: &_, correct| if crashes(case) { Response::Crash } else { correct };
        let report = run_stress_test_for(walls, usize::MAX, |case, expected| {
            to_outcome(walls, response(case, Response::Answer(expected)))
        });
        report.failure.unwrap()
    };
    assert_eq!(
        find_crash(|case| case.columns == 1000).causes[0],
        Cause::OffByOne(Dimension::Columns)
    );
    assert_eq!(find_crash(|case| case.number == 10).causes[0], Cause::OffByOne(Dimension::Number));
    assert_eq!(find_crash(|case| case.columns > 900).causes, []);
}

#[test]
fn a_performance_mistake_is_diagnosed_by_input_shape() {
    /// The squares of four open cells, each of which multiplies the routes.
    fn count_squares(case: &Case) -> usize {
        let corners =
            |index: usize| [index, index + 1, index + case.columns, index + case.columns + 1];
        let is_open = |index: &usize| case.cells.get(*index) == Some(&b'1');
        (0..case.cells.len()).filter(|&index| corners(index).iter().all(is_open)).count()
    }
    let cause = |name, is_slow: fn(&Case) -> bool| {
        let problem = crate::find(name).unwrap();
        let program = |RunRequest { input, .. }: RunRequest<'_>| {
            let is_slow = is_slow(&problem.inputs.parse_case(input)?);
            Some(
                if is_slow { TIMEOUT } else { print_answer(problem, problem.solve_text(input)?) }
                    .into(),
            )
        };
        let scheduler = Scheduler::new(None, &Handle::new(), &|_| {});
        let runner = Runner::new(problem, &program, &scheduler);
        let deadline = Instant::now() + Duration::from_secs(3600);
        slowness::find_cause(&runner, deadline, &mut Rng::with_seed(0))
    };
    assert_eq!(cause("maze", |case| count_squares(case) > 30), Some(Cause::Backtracking));
    assert_eq!(cause("maze", |case| count_squares(case) > 120), Some(Cause::LateMarking));
    assert_eq!(
        cause("spread", |case| find_cells(case, b'1').len() > 50_000),
        Some(Cause::ListAsQueue)
    );
    assert_eq!(
        cause("fire", |case| find_cells(case, b'F').len() > 50_000),
        Some(Cause::ListAsQueue)
    );
    // A search from each source, and one that is slow on everything large.
    assert_eq!(cause("spread", |case| find_cells(case, b'1').len() > 500), None);
    assert_eq!(cause("maze", |case| case.cells.len() > 200), None);
}

#[test]
fn cpython_gets_more_time_only_where_the_usual_solution_needs_a_jit() {
    for (name, needs_jit) in [("horse", true), ("spread", false)] {
        let (problem, handle) = (crate::find(name).unwrap(), Handle::new());
        let program = |RunRequest { input, cpu_limit, .. }: RunRequest<'_>| {
            let outcome = print_answer(problem, problem.solve_text(input)?);
            let case = problem.inputs.parse_case(input)?;
            if !case.columns.is_multiple_of(200) || problem.inputs.estimate_work(&case) < 1e6 {
                return Some(outcome.into());
            }
            handle.cancel();
            let time = 3 * problem.limits.time;
            let outcome = if cpu_limit > Some(time) { outcome } else { TIMEOUT };
            Some(RunResult { time, ..outcome.into() })
        };
        let test = StressTest::new(problem).time(Some(Duration::MAX)).handle(&handle);
        let report = test.interpreted(true).run(&program, &|_| {});
        assert_eq!(report.failure.is_none(), needs_jit);
        assert_eq!(
            report.notes.iter().any(|note| matches!(note, Note::CorrectOnlyWithJit(_))),
            needs_jit
        );
    }
}

#[test]
fn an_unfinished_run_or_one_over_the_limit_rules_out_a_pass() {
    let maze = crate::find("maze").unwrap();
    for is_unfinished in [true, false] {
        let (handle, first_input) = (Handle::new(), OnceLock::new());
        let run_count = AtomicUsize::new(0);
        let program = |RunRequest { input, .. }: RunRequest<'_>| {
            let result = RunResult::from(print_answer(maze, maze.solve_text(input)?));
            match run_count.fetch_add(1, Relaxed) {
                40 => {
                    first_input.get_or_init(|| input.to_owned());
                    (!is_unfinished).then(|| RunResult { time: maze.limits.time * 3 / 2, ..result })
                }
                count => {
                    if count > 100 {
                        handle.cancel();
                    }
                    Some(result)
                }
            }
        };
        let report =
            StressTest::new(maze).time(Some(Duration::MAX)).handle(&handle).run(&program, &|_| {});
        assert!(report.failure.is_none());
        assert_eq!(report.inconclusive.unwrap().input.as_ref(), first_input.get());
    }
}

#[test]
fn no_time_gives_no_pass_and_no_complete_cause_search() {
    let maze = crate::find("maze").unwrap();
    let program = |RunRequest { input, .. }: RunRequest<'_>| {
        Some(print_answer(maze, maze.solve_text(input)?).into())
    };
    let report = StressTest::new(maze).time(Some(Duration::ZERO)).run(&program, &|_| {});
    assert_eq!(
        report.inconclusive.unwrap().reason,
        InconclusiveReason::TooFewInputs { input_count: 0 }
    );
    for (run_count, expected) in [(0, CauseSearch::OutOfTime), (usize::MAX, CauseSearch::Done)] {
        assert_eq!(
            run_stress_test_for(maze, run_count, |_, _| print_answer(maze, -7)).cause_search,
            expected
        );
    }
}

#[test]
fn leading_whitespace_is_wrong() {
    let coins = crate::find("coins").unwrap();
    for prefix in [" ", "\n"] {
        let report = run_stress_test(coins, |_, expected| {
            RunOutcome::Output(format!("{prefix}{expected}\n"))
        });
        assert_eq!(report.failure.unwrap().causes, [Cause::Whitespace]);
    }
}

#[test]
fn shrinking_interleaves_small_random_inputs_with_reductions() {
    let (walls, run_count) = (crate::find("walls").unwrap(), AtomicUsize::new(0));
    let large = Case { number: 1, ..Case::default() }.with_grid(50, 47, &mut |_, _| b'0');
    let program = |RunRequest { input, .. }: RunRequest<'_>| {
        let case = walls.inputs.parse_case(input)?;
        let fails = case == large || (15..=20).contains(&case.cells.len());
        run_count.fetch_add(usize::from(case.cells.len() > 1000), Relaxed);
        Some(print_answer(walls, walls.solve_text(input)? + i64::from(fails)).into())
    };
    let scheduler = Scheduler::new(None, &Handle::new(), &|_| {});
    let runner = Runner::new(walls, &program, &scheduler);
    let deadline = Instant::now() + Duration::from_secs(3600);
    let found = runner.run_until(walls.solve_case(large.clone()).unwrap(), deadline).unwrap();
    let (best, _) =
        shrink::shrink_failure(&runner, found, |_, _| true, deadline, &mut Rng::with_seed(0));
    assert!(best.case.cells.len() <= 20 && run_count.load(Relaxed) < 30, "{run_count:?}");
}

#[test]
fn debug_lines_are_distinguished_from_wrong_answers() {
    let coins = crate::find("coins").unwrap();
    let failure =
        run_stress_test(coins, |_, expected| RunOutcome::Output(format!("here\n{expected}\n")))
            .failure
            .unwrap();
    assert!(failure.causes == [Cause::DebugLines] && failure.verdict() == Verdict::Wrong);
}

#[test]
fn a_test_set_is_repeatable() {
    let set =
        |seed| generate_test_set(crate::find("horse").unwrap(), seed).take(20).collect::<Vec<_>>();
    assert!(set(1) == set(1) && set(1) != set(2));
}

#[test]
fn extreme_inputs_have_long_routes() {
    for (name, min_answer) in
        [("horse", 19_000), ("keys", 5000), ("fire", 400_000), ("walls", 300_000)]
    {
        let answers = generate_test_set(crate::find(name).unwrap(), 0).take(170);
        assert!(
            answers.filter_map(|(_, answer)| answer.parse().ok()).max() > Some(min_answer),
            "{name}"
        );
    }
}
