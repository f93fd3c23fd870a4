//! The limits of one call.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use wayfront::Handle;
use wayfront_formats::internal::memory;

use crate::signals;

/// Constructed by `wayfront._limits.convert_limits`, which has validated the values.
#[pyclass(frozen, module = "wayfront._native")]
pub struct Limits {
    limits: wayfront::Limits,
    memory: u64,
}

#[derive(FromPyObject)]
enum MemorySize {
    Bytes(u64),
    Text(String),
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        timeout: Option<f64>,
        states: Option<u64>,
        memory: Option<MemorySize>,
    ) -> PyResult<Self> {
        let memory = match memory {
            None => memory::default_limit(),
            Some(MemorySize::Bytes(bytes)) => bytes,
            Some(MemorySize::Text(text)) => memory::parse_size(&text).ok_or_else(|| {
                let message = format!("max_memory is {text:?}; give a size such as \"2G\"");
                PyValueError::new_err(message)
            })?,
        };
        let mut limits = wayfront::Limits::new().memory(memory.try_into().unwrap_or(usize::MAX));
        if let Some(seconds) = timeout {
            limits = limits.time(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(states) = states {
            limits = limits.states(states);
        }
        Ok(Self { limits, memory })
    }
}

impl Limits {
    /// The bytes that a reader may use.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The limits, for a search that `handle` can cancel.
    pub fn with_handle(&self, handle: &Handle) -> wayfront::Limits {
        self.limits.clone().handle(handle)
    }

    /// Runs a search under these limits, as [`signals::run_on_current_thread`] does.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(wayfront::Limits) -> T + Send,
    ) -> PyResult<T> {
        signals::run_on_current_thread(py, |handle| search(self.with_handle(handle)))
    }

    /// Runs a batch under these limits, as [`signals::run_on_worker_thread`] does.
    pub fn run_batch<T: Send + 'static>(
        &self,
        py: Python<'_>,
        batch: impl FnOnce(wayfront::Limits) -> T + Send + 'static,
    ) -> PyResult<T> {
        let limits = self.limits.clone();
        signals::run_on_worker_thread(py, move |handle| batch(limits.handle(handle)))
    }
}
