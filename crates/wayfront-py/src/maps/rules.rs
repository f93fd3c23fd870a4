//! Rules from a file or a dict.

use std::collections::HashSet;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyList, PyMapping, PyString, PyTuple};
use wayfront::message::Message;
use wayfront_formats::internal::escape;
use wayfront_formats::internal::tree::{Cause, MAX_DEPTH, Node, TABLE, Value};
use wayfront_formats::{RulesFile, Text};

use crate::errors::{OrRaise, format_message};

#[pyclass(frozen, module = "wayfront._native")]
pub struct Rules(pub RulesFile);

#[pymethods]
impl Rules {
    #[new]
    fn new(rules: Bound<'_, PyAny>) -> PyResult<Self> {
        let (reprlib, mut origins) = (rules.py().import("reprlib")?, Origins::new());
        let error = match RulesFile::from_tree(&convert_node(rules, "rules", 0, &mut origins)?) {
            Ok(rules) => return Ok(Self(rules)),
            Err(error) => error,
        };
        let (path, value) = &origins[error.id];
        let actual = reprlib.call_method1("repr", (value,))?;
        let expected = |kind: &str, key| format!("expected {kind} for `{key}`, but found {actual}");
        let cause = match error.cause {
            Cause::Expected { kind_id: TABLE, key } => expected("a dict", key),
            Cause::Expected { kind_id, key } => {
                expected(&format_message(&Message::new(kind_id)), key)
            }
            Cause::UnknownBudget { name } => {
                format!("there is no budget named `{name}` in rules['budgets']")
            }
            Cause::Key(cause) | Cause::Value(cause) => format_message(&cause),
        };
        let help = error.suggestion.map_or_default(|help| format!("; {}", format_message(&help)));
        Err(PyValueError::new_err(escape(&format!("{path}: {cause}{help}"))))
    }

    #[staticmethod]
    fn read(name: &str, toml: Vec<u8>) -> PyResult<Self> {
        Text::new(name, toml).and_then(|text| RulesFile::read(&text)).or_raise().map(Self)
    }

    fn has_legend(&self) -> bool {
        self.0.tiles().is_some()
    }
}

/// For each node, its key path such as `rules['tiles'][1]`, and the object that it came from.
type Origins<'py> = Vec<(String, Bound<'py, PyAny>)>;

fn convert_node<'py>(
    mut object: Bound<'py, PyAny>,
    path: &str,
    depth: usize,
    origins: &mut Origins<'py>,
) -> PyResult<Node> {
    if depth > MAX_DEPTH {
        return Err(PyValueError::new_err(format!("{path} is nested too deeply")));
    }
    if is_instance_of_class(&object, "numpy", "ndarray")?
        || is_instance_of_class(&object, "numpy", "generic")?
    {
        object = object.call_method0("tolist")?;
    }
    let id = origins.len();
    origins.push((path.to_owned(), object.clone()));
    let value = if let Ok(mapping) = object.cast::<PyMapping>() {
        let (mut entries, mut names) = (Vec::new(), HashSet::new());
        for (key, item) in mapping.items()?.extract::<Vec<(Bound<'_, PyAny>, _)>>()? {
            let is_integer = is_instance_of_class(&key, "numbers", "Integral")?
                && !key.is_instance_of::<PyBool>();
            if !is_integer && !key.is_instance_of::<PyString>() {
                return Err(make_type_error(
                    &format!("a key of {path}"),
                    "a str or an integer",
                    &key,
                )?);
            }
            let (name, path) = (key.str()?.extract::<String>()?, format!("{path}[{key:?}]"));
            if !names.insert(name.clone()) {
                return Err(PyValueError::new_err(format!("{path}: duplicate key")));
            }
            entries.push((name, convert_node(item, &path, depth + 1, origins)?));
        }
        Value::Table(entries)
    } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let items = (object.try_iter()?.enumerate()).map(|(index, item)| {
            convert_node(item?, &format!("{path}[{index}]"), depth + 1, origins)
        });
        Value::List(items.collect::<PyResult<_>>()?)
    } else if object.is_instance_of::<PyString>() {
        Value::String(object.extract()?)
    } else if object.is_instance_of::<PyBool>() {
        Value::Bool(object.extract()?)
    } else if is_instance_of_class(&object, "numbers", "Integral")? {
        object.call_method0("__int__")?.extract().map_or(Value::Other, Value::Integer)
    } else if object.is_instance_of::<PyFloat>() {
        Value::Float(object.extract()?)
    } else {
        return Err(make_type_error(path, "a number, a str, a bool, a list or a dict", &object)?);
    };
    Ok(Node { id, value })
}

fn is_instance_of_class(object: &Bound<'_, PyAny>, module: &str, class: &str) -> PyResult<bool> {
    object.is_instance(&object.py().import(module)?.getattr(class)?)
}

fn make_type_error(name: &str, expected: &str, actual: &Bound<'_, PyAny>) -> PyResult<PyErr> {
    Ok(PyTypeError::new_err(format!(
        "{name} must be {expected}, not {}",
        actual.get_type().name()?
    )))
}
