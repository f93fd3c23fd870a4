//! The contest problems.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wayfront::Outcome;
use wayfront_formats::{Note, Text};
use wayfront_problems::{CATALOG, Problem, Solution};
use wayfront_report::solution::Solved;
use wayfront_report::{Language, localize};

use crate::data::to_python;
use crate::errors::{OrRaise, convert_outcome, warn};
use crate::limits::Limits;

/// A problem's name, number, statement, format and example.
type ProblemFields = (&'static str, u32, String, String, &'static str);

#[pyfunction]
pub fn problems() -> Vec<ProblemFields> {
    let get_fields = |&Problem { name, number, statement_id, format_id, example, .. }| {
        let [statement, format] =
            [statement_id, format_id].map(|id| localize!(Language::English, id));
        (name, number, statement, format, example)
    };
    CATALOG.iter().map(get_fields).collect()
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    problem: &str,
    name: String,
    bytes: Vec<u8>,
    limits: &Limits,
) -> PyResult<Option<Py<PyAny>>> {
    let problem = wayfront_problems::find(problem).ok_or_else(|| {
        let names: Vec<_> = CATALOG.iter().map(|problem| problem.name).collect();
        let names = names.join(", ");
        PyValueError::new_err(format!("there is no problem {problem:?}; the problems are {names}"))
    })?;
    let memory = limits.memory();
    let text = Text::within(&name, bytes, memory).or_raise()?;
    let (notes, outcome) =
        limits.run(py, |limits| read_and_solve(problem, &text, limits, memory))?;
    warn(py, &notes)?;
    convert_outcome(py, outcome.or_raise()?)?.transpose()
}

type SolveResult = wayfront_formats::Result<wayfront::Result<Outcome<PyResult<Py<PyAny>>>>>;

fn read_and_solve(
    problem: &Problem,
    text: &Text,
    limits: wayfront::Limits,
    memory: u64,
) -> (Vec<Note>, SolveResult) {
    let mut reader = text.reader();
    let instance = problem.read(&mut reader);
    let remaining_bytes = memory.saturating_sub(reader.allocated_bytes());
    let limits = limits.memory(remaining_bytes.try_into().unwrap_or(usize::MAX));
    let result = instance.map(|instance| {
        let Solution { outcome, view } = instance.solve(&limits)?;
        // The view borrows the input, so it is converted here.
        let convert =
            |answer| Python::attach(|py| Ok(to_python(py, Solved(answer, &view))?.unbind()));
        Ok(outcome.map(convert))
    });
    (reader.notes().to_vec(), result)
}
