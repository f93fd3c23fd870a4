//! The memory limit for reading one file.

use std::io;

use wayfront::message;

use crate::{Error, ErrorKind, Result};

#[derive(Debug, Clone)]
pub(crate) struct MemoryBudget {
    pub file: String,
    max_bytes: u64,
    pub remaining_bytes: u64,
}

impl MemoryBudget {
    pub fn new(file: &str, max_bytes: u64) -> Self {
        Self { file: file.to_owned(), max_bytes, remaining_bytes: max_bytes }
    }

    /// Accounts for `bytes` that are about to be allocated.
    #[inline]
    pub fn charge(&mut self, bytes: u64) -> Result<()> {
        self.remaining_bytes =
            self.remaining_bytes.checked_sub(bytes).ok_or_else(|| self.make_limit_error())?;
        Ok(())
    }

    #[cold]
    fn make_limit_error(&self) -> Error {
        let cause = message!("read-memory-limit", max_bytes = self.max_bytes);
        Error::new(ErrorKind::TooLong, &self.file, cause)
    }

    /// Charges for and allocates an empty vector with a capacity of `length` items.
    pub fn reserve<T>(&mut self, length: usize) -> Result<Vec<T>> {
        self.charge((length as u64).saturating_mul(size_of::<T>() as u64))?;
        let mut items = Vec::new();
        items.try_reserve_exact(length).map_err(|error| self.make_io_error(error.into()))?;
        Ok(items)
    }

    /// The error for a failed read or allocation.
    #[cold]
    pub fn make_io_error(&self, error: io::Error) -> Error {
        Error::new(
            ErrorKind::System,
            &self.file,
            message!("read-io-error", cause = error.to_string()),
        )
    }
}
