//! Errors, notes and stopped searches as Python's exceptions and warnings.

use std::sync::LazyLock;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use wayfront::message::Message;
use wayfront::{Error, Outcome, Reason};
use wayfront_formats::internal::Catalog;
use wayfront_formats::{ErrorKind, Note};
use wayfront_report::Language;

pyo3::import_exception!(wayfront, Stopped);

/// Converts a Wayfront error to the conventional Python exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for wayfront::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            Error::OutOfMemory { .. } | Error::TooManyStates => {
                PyMemoryError::new_err(error.to_string())
            }
            Error::CountOverflow => PyOverflowError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

impl<T> OrRaise<T> for wayfront_formats::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match (error.kind(), format_message(&error.to_message())) {
            (ErrorKind::TooLong, message) => Stopped::new_err((message, "memory")),
            (ErrorKind::System, message) => PyOSError::new_err(message),
            (_, message) => PyValueError::new_err(message),
        })
    }
}

/// The English text of a reader's `message`, with options spelled as Python keywords.
pub fn format_message(message: &Message) -> String {
    static CATALOG: LazyLock<Catalog> =
        LazyLock::new(|| Language::English.load_catalog(format_keyword));
    CATALOG.format(message)
}

fn format_keyword(option: &str) -> String {
    match option {
        "from" => "`start`".into(),
        "to" => "`goal`".into(),
        "no-crop" => "`crop=False`".into(),
        keyword => format!("`{keyword}`"),
    }
}

/// `wayfront.Stopped`, with a proven lower bound on the cost.
pub fn make_stopped_error<'py>(
    py: Python<'py>,
    reason: Reason,
    bound: impl IntoPyObject<'py>,
) -> PyErr {
    let exception = py.get_type::<Stopped>().call1((reason.to_string(), reason.name(), bound));
    exception.map_or_else(|error| error, PyErr::from_value)
}

/// Returns the result, or `None` if none exists. Raises `Stopped` if the search reached a limit.
pub fn convert_outcome<'py, T, C: IntoPyObject<'py>>(
    py: Python<'py>,
    outcome: wayfront::Result<Outcome<T, C>>,
) -> PyResult<Option<T>> {
    convert_outcome_with(py, outcome, |bound| bound)
}

/// As [`convert_outcome`], with `convert` applied to the lower bound.
pub fn convert_outcome_with<'py, T, C, B: IntoPyObject<'py>>(
    py: Python<'py>,
    outcome: wayfront::Result<Outcome<T, C>>,
    convert: impl FnOnce(C) -> B,
) -> PyResult<Option<T>> {
    match outcome.or_raise()? {
        Outcome::Stopped(stop) => Err(make_stopped_error(py, stop.reason, convert(stop.bound))),
        outcome => Ok(outcome.found()),
    }
}

/// Returns the result converted by `convert_result`, or `None` if none exists. Raises `Stopped` if the
/// search reached a limit, with its converted partial result, if any, as `partial`.
pub fn convert_outcome_with_partial<'py, T, C: IntoPyObject<'py>, R: IntoPyObject<'py>>(
    py: Python<'py>,
    outcome: wayfront::Result<Outcome<T, C>>,
    convert_result: impl FnOnce(T) -> PyResult<R>,
) -> PyResult<Option<R>> {
    match outcome.or_raise()? {
        Outcome::Stopped(stop) => {
            let error = make_stopped_error(py, stop.reason, stop.bound);
            error.value(py).setattr("partial", stop.partial.map(convert_result).transpose()?)?;
            Err(error)
        }
        outcome => outcome.found().map(convert_result).transpose(),
    }
}

/// Issues each of a reader's notes as a `wayfront.InputWarning`.
pub fn warn(py: Python<'_>, notes: &[Note]) -> PyResult<()> {
    let warn = py.import("wayfront._errors")?.getattr("warn")?;
    notes.iter().try_for_each(|note| warn.call1((format_message(&note.to_message()),)).map(drop))
}
