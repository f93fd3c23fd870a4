//! Python objects as states, places and resources.
//!
//! The engine's callbacks cannot fail, so the first exception is kept in a [`CallbackContext`],
//! which cancels the search and makes every later callback do nothing.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::hash::{Hash, Hasher};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyFrozenSet, PyInt, PyList, PyString, PyTuple, PyType};
use wayfront::Handle;
use wayfront::search::Resources;

pub struct CallbackContext {
    pub handle: Handle,
    has_failed: Cell<bool>,
    error: RefCell<Option<PyErr>>,
}

impl CallbackContext {
    pub fn new(handle: Handle) -> Self {
        Self { handle, has_failed: false.into(), error: None.into() }
    }

    /// Returns the result of `call`, or `None` if it or an earlier call raised.
    #[inline]
    pub fn try_call<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.has_failed.get() {
            return None;
        }
        call().map_err(|error| self.record_error(error)).ok()
    }

    #[cold]
    fn record_error(&self, error: PyErr) {
        self.has_failed.set(true);
        self.error.borrow_mut().get_or_insert(error);
        self.handle.cancel();
    }

    /// Raises the first exception, if there was one.
    pub fn take_error(&self) -> PyResult<()> {
        self.error.take().map_or(Ok(()), Err)
    }
}

/// A hashable object, with a lazily cached hash. A state that has a place is seldom hashed at all.
#[derive(Clone)]
pub struct Key<'a, 'py> {
    pub object: Bound<'py, PyAny>,
    hash: Cell<isize>,
    context: &'a CallbackContext,
}

/// The sentinel for an uncomputed hash. Python's `hash` never returns -1.
const UNHASHED: isize = -1;

impl<'a, 'py> Key<'a, 'py> {
    #[inline]
    pub fn new(object: Bound<'py, PyAny>, context: &'a CallbackContext) -> Self {
        Self { hash: UNHASHED.into(), object, context }
    }

    #[inline]
    fn get_hash(&self) -> isize {
        if self.hash.get() == UNHASHED {
            // After an exception the value is irrelevant, but a constant would make every key
            // collide.
            let hash = self.context.try_call(|| self.object.hash());
            self.hash.set(hash.unwrap_or(self.object.as_ptr().addr() as isize));
        }
        self.hash.get()
    }
}

impl Hash for Key<'_, '_> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_isize(self.get_hash());
    }
}

impl PartialEq for Key<'_, '_> {
    /// As in a `set`, identity implies equality without a call to `__eq__`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.object.is(&other.object)
            || self.get_hash() == other.get_hash()
                && self.context.try_call(|| self.object.eq(&other.object)).unwrap_or(false)
    }
}

impl Eq for Key<'_, '_> {}

impl fmt::Debug for Key<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.context.try_call(|| Ok(self.object.repr()?.to_string()));
        f.write_str(&text.unwrap_or_default())
    }
}

/// The resources that a state has consumed.
#[derive(Clone)]
pub enum ResourceUsage<'a, 'py> {
    /// The search has no resources.
    Nothing,
    /// An `int`, which is the commonest kind, and is compared without Python.
    Integer(i64),
    Object(Bound<'py, PyAny>, &'a CallbackContext),
}

impl<'a, 'py> ResourceUsage<'a, 'py> {
    #[inline]
    pub fn new(object: Bound<'py, PyAny>, context: &'a CallbackContext) -> Self {
        let integer = object.cast_exact::<PyInt>().ok().and_then(|integer| integer.extract().ok());
        integer.map_or(Self::Object(object, context), Self::Integer)
    }
}

impl Resources for ResourceUsage<'_, '_> {
    #[inline]
    fn is_no_worse_than(&self, other: &Self) -> bool {
        let compare = |left: &_, right: &_, context: &CallbackContext| {
            context.try_call(|| is_componentwise_le(left, right, 0)).unwrap_or(true)
        };
        match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => left <= right,
            (Self::Object(left, context), Self::Object(right, _)) => compare(left, right, context),
            (Self::Object(left, context), &Self::Integer(right)) => {
                compare(left, PyInt::new(left.py(), right).as_any(), context)
            }
            (&Self::Integer(left), Self::Object(right, context)) => {
                compare(PyInt::new(right.py(), left).as_any(), right, context)
            }
            (Self::Nothing, _) | (_, Self::Nothing) => true,
        }
    }
}

/// Bounds recursion on nested or cyclic resources, to prevent a stack overflow.
const MAX_RESOURCE_DEPTH: usize = 32;

/// Accepts only numbers and sets. Most other types implement `<=` lexicographically.
#[inline]
fn validate_resource(part: &Bound<'_, PyAny>) -> PyResult<()> {
    static SET: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = part.py();
    let description = if part.is_instance_of::<PyInt>()
        || part.is_exact_instance_of::<PyFloat>()
        || part.is_instance_of::<PyFrozenSet>()
    {
        return Ok(());
    } else if part.is_instance_of::<PyString>() || part.is_instance_of::<PyBytes>() {
        "text; try frozenset(text)".to_owned()
    } else if part.hasattr(intern!(py, "__float__"))?
        || part.is_instance(SET.import(py, "collections.abc", "Set")?)?
    {
        return Ok(());
    } else {
        format!("{}; give a tuple of its parts", part.get_type().name()?)
    };
    Err(PyTypeError::new_err(format!(
        "resources must be numbers, sets or tuples, not {description}"
    )))
}

/// Python's `<=`, except that sequences are compared componentwise. Python compares them
/// lexicographically, which would make dominance unsound.
fn is_componentwise_le(
    left: &Bound<'_, PyAny>,
    right: &Bound<'_, PyAny>,
    depth: usize,
) -> PyResult<bool> {
    if !(left.is_instance_of::<PyTuple>() || left.is_instance_of::<PyList>()) {
        validate_resource(left)?;
        return Ok(left.is(right) || left.le(right)?);
    } else if depth == MAX_RESOURCE_DEPTH {
        return Err(PyValueError::new_err("the resources are nested too deeply"));
    } else if left.len()? != right.len()? {
        return Ok(false);
    }
    for index in 0..left.len()? {
        if !is_componentwise_le(&left.get_item(index)?, &right.get_item(index)?, depth + 1)? {
            return Ok(false);
        }
    }
    Ok(true)
}
