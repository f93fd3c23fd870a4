//! Detects an off-by-one array size. Its effect is unpredictable, but the inputs that trigger it
//! are not.

use std::collections::HashSet;
use std::time::Instant;

use fastrand::Rng;

use super::evidence::{MIN_EVIDENCE_COUNT, generate_neighbor, get_shape_key};
use crate::inputs::Dimension;
use crate::judge::cause::Cause;
use crate::judge::runner::{Runner, TestRun};

/// The maximum number of runs at the limit.
const MAX_PROBE_COUNT: usize = 16;

/// Returns the cause if inputs fail with one dimension at its limit, and pass with it decremented.
pub(super) fn find_cause(
    runner: &Runner,
    failure: &TestRun,
    deadline: Instant,
    rng: &mut Rng,
) -> Option<Cause> {
    let problem = runner.problem;
    let mut test_dimension = |dimension| {
        let decrement = |case: &_| problem.inputs.decrement_at_limit(case, dimension);
        runner.lock_log().failures.iter().all(|run| decrement(&run.case).is_some()).then_some(())?;
        let neighbors =
            (0..40 * MAX_PROBE_COUNT).map(|_| generate_neighbor(problem, &failure.case, rng));
        let (mut shape_keys, mut remaining_probes) = (HashSet::new(), 0..MAX_PROBE_COUNT);
        for case in std::iter::once(failure.case.clone()).chain(neighbors) {
            let key = get_shape_key(&case);
            if !shape_keys.contains(&key)
                && let Some(smaller) =
                    decrement(&case).and_then(|smaller| problem.solve_case(smaller))
                && let Some(input) = problem.solve_case(case)
                && remaining_probes
                    .next()
                    .and_then(|_| runner.run_until(input, deadline))?
                    .is_wrong()
            {
                runner.run_until(smaller, deadline)?.failure_kind.is_none().then_some(())?;
                shape_keys.insert(key);
            }
            if shape_keys.len() == MIN_EVIDENCE_COUNT {
                return Some(());
            }
        }
        None
    };
    let dimensions = [Dimension::Rows, Dimension::Columns, Dimension::Number];
    dimensions
        .into_iter()
        .find(|&dimension| test_dimension(dimension).is_some())
        .map(Cause::OffByOne)
}
