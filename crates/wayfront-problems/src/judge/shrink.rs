//! Shrinks a failing input of a catalog problem, preserving its validity and its kind of failure.

use std::cell::Cell;
use std::collections::HashSet;
use std::time::Instant;

use fastrand::Rng;

use super::generate::generate_random;
use super::report::Shrinking;
use super::runner::{MAX_MODEL_SIZE, MAX_SMALL_SIZE, Runner, TestRun};
use crate::Problem;
use crate::inputs::{Case, Cases};

/// The number of random inputs that are interleaved with the reductions, and that are tried again
/// when shrinking stalls.
const RANDOM_CASE_COUNT: usize = 400;

/// Returns the smallest failure that satisfies `is_allowed` and is found before `deadline`.
pub(super) fn shrink_failure(
    runner: &Runner,
    mut best: TestRun,
    is_allowed: fn(&Case, i64) -> bool,
    deadline: Instant,
    rng: &mut Rng,
) -> (TestRun, Shrinking) {
    if best.exceeded_limit() && Instant::now() + 3 * best.wall_time > deadline {
        return (best, Shrinking::TooSlow);
    }
    let (problem, mut seen_cases) = (runner.problem, HashSet::new());
    let mut find_smaller = |cases: Cases, best: &TestRun| {
        let mut inputs = cases
            .filter(|case| case.cells.len() > MAX_MODEL_SIZE || seen_cases.insert(case.clone()))
            .filter_map(|case| problem.solve_case(case))
            .filter(|solved| is_allowed(&solved.case, solved.expected));
        runner.find_run(&mut || inputs.next(), deadline, &|run| {
            run.failure_kind == best.failure_kind || best.exceeded_limit() && run.is_wrong()
        })
    };
    let (random_count, mut stalled_size) = (Cell::new(0), 0);
    loop {
        let case = best.case.clone();
        let size = case.size();
        // Reducing a large input is slow and can stall, while a small random input often fails too.
        let mut random_cases = generate_similar(problem, &case, size / 2, rng.fork())
            .take(if size > MAX_SMALL_SIZE { RANDOM_CASE_COUNT - random_count.get() } else { 0 })
            .inspect(|_| random_count.set(random_count.get() + 1))
            .fuse();
        let reductions = problem.inputs.list_reductions(&case);
        let interleaved =
            reductions.flat_map(|reduction| random_cases.next().into_iter().chain([reduction]));
        let mut smaller = find_smaller(Cases::new(interleaved), &best);
        if smaller.is_none() && size > MAX_SMALL_SIZE && size != stalled_size {
            stalled_size = size;
            let random_cases =
                generate_similar(problem, &case, size - 1, rng.fork()).take(RANDOM_CASE_COUNT);
            smaller = find_smaller(Cases::new(random_cases), &best);
        }
        match smaller.or_else(|| find_smaller(problem.inputs.list_simplifications(&case), &best)) {
            Some(run) => best = run,
            None if runner.scheduler.is_expired(deadline) => return (best, Shrinking::OutOfTime),
            None => return (best, Shrinking::Done),
        }
    }
}

/// Random inputs up to `max_size` that have a route exactly if `case` has. Half have its K.
fn generate_similar<'a>(
    problem: &'a Problem,
    case: &'a Case,
    max_size: usize,
    mut rng: Rng,
) -> Cases<'a> {
    let has_route = std::cell::LazyCell::new(move || problem.compute_expected(case) != Some(-1));
    let candidates = (0..10 * RANDOM_CASE_COUNT).map(move |_| {
        let mut other = generate_random(problem, rng.f64() * rng.f64() * 0.7, &mut rng);
        if !case.cells.is_empty() && rng.bool() {
            other.number = case.number;
        }
        other
    });
    let is_similar = move |other: &Case| {
        problem.compute_expected(other).is_some_and(|expected| (expected >= 0) == *has_route)
    };
    Cases::new(candidates.filter(move |other| other.size() <= max_size && is_similar(other)))
}
