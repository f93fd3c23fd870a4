//! The serde types of `wayfront-report` as Python's dicts, lists and tuples.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyMapping, PyString};
use pythonize::{PythonizeNamedMappingType, PythonizeTypes, pythonize_custom};

pub type Object<'py> = Bound<'py, PyAny>;

/// An `f64` represents every integer up to this exactly.
pub const MAX_EXACT_INTEGER: f64 = (1_u64 << 53) as f64;

pub fn to_python<'py>(py: Python<'py>, data: impl serde::Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize_custom::<SharedKeys, _>(py, &data)?)
}

/// Builds dicts with interned field names, since a route may have a million events.
struct SharedKeys;

impl PythonizeTypes for SharedKeys {
    type Map = PyDict;
    type NamedMap = Self;
    type List = PyList;
}

impl PythonizeNamedMappingType for SharedKeys {
    type Builder<'py> = Bound<'py, PyDict>;

    fn builder<'py>(py: Python<'py>, _: usize, _: &'static str) -> PyResult<Self::Builder<'py>> {
        Ok(PyDict::new(py))
    }

    fn push_field<'py>(
        dict: &mut Self::Builder<'py>,
        name: Bound<'py, PyString>,
        value: Object<'py>,
    ) -> PyResult<()> {
        static NAMES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let py = dict.py();
        let names = NAMES.get_or_init(py, || PyDict::new(py).unbind()).bind(py);
        dict.set_item(names.set_default_with_result(&name, &name)?.1, value)
    }

    fn finish<'py>(dict: Self::Builder<'py>) -> PyResult<Bound<'py, PyMapping>> {
        Ok(dict.into_mapping())
    }
}
