//! Every tiny map over each pair of tile kinds, and small random maps over more kinds, against the
//! reference.

use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fastrand::Rng;
use wayfront::level::{Level, Router, Tile};

use crate::compare::{check_audit, check_distances_and_diagnosis, check_tradeoff};
use crate::tile_kinds::{Legend, PrintOnPanic, generate_small_level, list_kinds};

#[derive(Debug, Default)]
struct Counts {
    compared: AtomicUsize,
    softlocks: AtomicUsize,
    differences: AtomicUsize,
}

impl Counts {
    /// Counts the result of `check`, and continues if it panics so that one run lists all
    /// differences.
    fn record_check(&self, level: &Level, check: fn(&Level) -> Option<bool>) {
        let result = catch_unwind(|| {
            let _guard = PrintOnPanic(level);
            check(level)
        });
        self.compared.fetch_add(usize::from(!matches!(result, Ok(None))), Relaxed);
        self.softlocks.fetch_add(usize::from(matches!(result, Ok(Some(true)))), Relaxed);
        self.differences.fetch_add(usize::from(result.is_err()), Relaxed);
    }
}

/// Runs the jobs `0..job_count` on all cores, and asserts that they compared `min_levels` levels.
fn run_jobs(job_count: usize, min_levels: usize, run_job: impl Fn(usize, &Counts) + Sync) {
    let (counts, next_job) = (Counts::default(), AtomicUsize::new(0));
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            let jobs = std::iter::repeat_with(|| next_job.fetch_add(1, Relaxed));
            let jobs = jobs.take_while(|&job| job < job_count);
            scope.spawn(|| jobs.for_each(|job| run_job(job, &counts)));
        }
    });
    println!("{counts:?}");
    assert_eq!(counts.differences.into_inner(), 0);
    assert!(counts.compared.into_inner() >= min_levels);
    assert!(counts.softlocks.into_inner() >= min_levels / 50);
}

/// Each shape is a number of rows and of columns. A `stride` of 1 takes every map.
fn check_all_pairs(shapes: &[(usize, usize)], stride: usize, min_levels: usize) {
    let kinds = list_kinds();
    let pairs = (0..kinds.len()).flat_map(|second| (0..=second).map(move |first| (first, second)));
    let pairs = Vec::from_iter(pairs);
    run_jobs(pairs.len(), min_levels, |job, counts| {
        let (first, second) = pairs[job];
        let legend = Legend::new([&kinds[first], &kinds[second]]);
        for level in shapes
            .iter()
            .flat_map(|&(rows, columns)| legend.enumerate_levels(rows, columns, stride))
        {
            counts.record_check(&level, |level| check_audit(level, &mut Router::new(level), false));
        }
    });
}

fn check_random_combinations(level_count: usize) {
    let kinds = list_kinds();
    run_jobs(level_count, level_count * 9 / 10, |seed, counts| {
        let level = generate_small_level(&mut Rng::with_seed(seed as u64), &kinds);
        counts.record_check(&level, |level| {
            let router = &mut Router::new(level);
            let has_softlock = check_audit(level, router, false)?;
            check_distances_and_diagnosis(level, router);
            // With a way to regain the budget, the reference has unboundedly many totals paid.
            let regains =
                |tile: &Tile| tile.refills.len() + tile.sets.len() + tile.toggles.len() > 0;
            if !level.tiles().iter().any(regains) {
                check_tradeoff(level, router, "a");
            }
            Some(has_softlock)
        });
    });
}

#[test]
fn all_tiny_maps() {
    check_all_pairs(&[(1, 2), (1, 3), (3, 1), (2, 2)], 1, 100_000);
}

#[test]
fn random_combinations() {
    check_random_combinations(4_000);
}

#[test]
#[ignore = "part of the long run"]
fn all_corridors_of_up_to_five_cells_long_run() {
    check_all_pairs(&[(1, 4), (4, 1), (1, 5)], 1, 1_000_000);
}

#[test]
#[ignore = "part of the long run"]
fn maps_of_six_cells_long_run() {
    // A prime stride is unrelated to the number of tiles, so every cell takes every tile.
    check_all_pairs(&[(2, 3), (3, 2)], 23, 500_000);
}

#[test]
#[ignore = "part of the long run"]
fn random_combinations_long_run() {
    check_random_combinations(100_000);
}
