//! How a search ends.

use std::fmt;

/// How a search ended: `T` is its answer and `C` the type of its costs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub enum Outcome<T, C = u64> {
    /// The exact answer.
    Found(T),
    /// It is proven that there is no route.
    Unreachable,
    /// A limit ended the search first. There may or may not be a route.
    Stopped(Stopped<T, C>),
}

/// The partial result of a search that a limit stopped.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stopped<T, C = u64> {
    /// Which limit it was.
    pub reason: Reason,
    /// A lower bound on the cost of every route not yet found.
    pub bound: C,
    /// The best partial answer, from searches that keep one.
    pub partial: Option<T>,
}

/// Why a search stopped early.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// [`Limits::time`](crate::Limits::time) ran out.
    Time,
    /// [`Limits::states`](crate::Limits::states) was reached.
    States,
    /// The next allocation would exceed [`Limits::memory`](crate::Limits::memory).
    Memory,
    /// Every remaining route costs more than [`Search::max_cost`](crate::search::Search::max_cost).
    Cost,
    /// [`Handle::cancel`](crate::Handle::cancel) was called.
    Cancelled,
}

impl<T, C> Outcome<T, C> {
    /// The answer, if there is one. A stopped search gives `None` too, so when there are limits
    /// use [`finished`](Self::finished).
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(answer) => Some(answer),
            _ => None,
        }
    }

    /// The answer, or `None` if it is proven that there is none.
    ///
    /// # Errors
    ///
    /// If the search was stopped.
    pub fn finished(self) -> Result<Option<T>, Reason> {
        match self {
            Self::Stopped(stopped) => Err(stopped.reason),
            outcome => Ok(outcome.found()),
        }
    }

    /// Converts the answer, or the partial answer of a stopped search.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U, C> {
        match self {
            Self::Found(answer) => Outcome::Found(convert(answer)),
            Self::Unreachable => Outcome::Unreachable,
            Self::Stopped(Stopped { reason, bound, partial }) => {
                Outcome::Stopped(Stopped { reason, bound, partial: partial.map(convert) })
            }
        }
    }

    /// Converts the bound of a stopped search.
    #[doc(hidden)]
    pub fn map_bound<D>(self, convert: impl FnOnce(C) -> D) -> Outcome<T, D> {
        match self {
            Self::Found(answer) => Outcome::Found(answer),
            Self::Unreachable => Outcome::Unreachable,
            Self::Stopped(Stopped { reason, bound, partial }) => {
                Outcome::Stopped(Stopped { reason, bound: convert(bound), partial })
            }
        }
    }
}

impl Reason {
    /// Its identifier in the command's JSON and in Python.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::States => "states",
            Self::Memory => "memory",
            Self::Cost => "cost",
            Self::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::States => "the state limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cost => "the cost limit was reached",
            Self::Cancelled => "the search was cancelled",
        })
    }
}

impl std::error::Error for Reason {}
