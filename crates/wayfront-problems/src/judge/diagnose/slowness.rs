//! Performance mistakes. Each is slow on some input shapes and quick on others.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::inputs::Shape::{self, Corridor, Crowded, Islands, Open};
use crate::judge::cause::Cause;
use crate::judge::runner::Runner;

/// The CPU time limit of a quick probe.
const QUICK_TIME_LIMIT: Duration = Duration::from_secs(3);
/// A slow probe takes this many times as long as the quick ones, and at least `MIN_SLOW_TIME`.
const MIN_SLOWDOWN: u32 = 3;
const MIN_SLOW_TIME: Duration = Duration::from_millis(400);

/// A shape with its row and column counts.
#[derive(Clone, Copy)]
struct Probe(Shape, [usize; 2]);

struct TimeProfile {
    cause: Cause,
    /// Inputs that are quick with this mistake, but slow with similar ones.
    quick: [Probe; 2],
    slow: [Probe; 2],
}

const PROFILES: [TimeProfile; 3] = [
    TimeProfile {
        cause: Cause::Backtracking,
        // A search with no visited flags is slow in a corridor too. Late marking is quick on all of
        // these.
        quick: [Probe(Open, [4, 4]), Probe(Corridor, [15, 15])],
        slow: [Probe(Open, [8, 8]), Probe(Open, [7, 9])],
    },
    TimeProfile {
        cause: Cause::LateMarking,
        quick: [Probe(Open, [8, 8]), Probe(Corridor, [30, 30])],
        slow: [Probe(Open, [24, 24]), Probe(Open, [18, 36])],
    },
    TimeProfile {
        cause: Cause::ListAsQueue,
        // A separate search from each source is slow on the islands too.
        quick: [Probe(Islands, [600, 600]), Probe(Open, [600, 600])],
        slow: [Probe(Crowded, [600, 600]), Probe(Crowded, [360, 1000])],
    },
];

pub(in crate::judge) fn find_cause(
    runner: &Runner,
    deadline: Instant,
    rng: &mut Rng,
) -> Option<Cause> {
    let problem = runner.problem;
    let mut run_probe = |Probe(shape, size), cpu_limit| {
        let input = problem.solve_case(problem.inputs.generate_shape(shape, size, rng)?)?;
        (!runner.scheduler.is_expired(deadline)).then_some(())?;
        runner.run_unlogged(input, Some(cpu_limit), &|| runner.scheduler.is_expired(deadline))
    };
    let mut match_profile = |profile: &TimeProfile| {
        let mut max_quick_time = Duration::ZERO;
        for probe in profile.quick {
            max_quick_time = max_quick_time.max(
                run_probe(probe, QUICK_TIME_LIMIT)
                    .filter(|run| run.failure_kind.is_none())?
                    .result
                    .time,
            );
        }
        let cpu_limit = MIN_SLOW_TIME.max(MIN_SLOWDOWN * max_quick_time);
        profile.slow.into_iter().try_for_each(|probe| {
            let run = run_probe(probe, cpu_limit)?;
            (run.exceeded_limit() || run.result.time > cpu_limit).then_some(())
        })
    };
    PROFILES.iter().find(|profile| match_profile(profile).is_some()).map(|profile| profile.cause)
}
