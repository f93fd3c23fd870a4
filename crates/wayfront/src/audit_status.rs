//! The verdict that all audits share.

use std::fmt;

/// The verdict of an audit, of a [level](crate::level::Audit) or of any
/// [state space](crate::search::Audit). It prints as `ok`, `unsolvable` or `softlock`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum AuditStatus {
    /// A goal is reachable from every reachable state.
    Ok,
    /// No goal is reachable.
    Unsolvable,
    /// A goal is reachable, and so is a state from which none is.
    Softlock,
}

impl AuditStatus {
    pub(crate) fn new(has_route: bool, has_softlock: bool) -> Self {
        match (has_route, has_softlock) {
            (false, _) => Self::Unsolvable,
            (true, false) => Self::Ok,
            (true, true) => Self::Softlock,
        }
    }
}

impl fmt::Display for AuditStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Unsolvable => "unsolvable",
            Self::Softlock => "softlock",
        })
    }
}
