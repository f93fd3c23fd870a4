//! The result of the soundness check, and its text.

use std::fmt::{self, Debug, Display};

use super::Route;
use crate::Reason;

/// The result of [`Search::check`](super::Search::check) for states `S`, moves `M` and costs `C`.
/// It prints as plain sentences.
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub enum Verdict<S, M, C> {
    /// No counterexample on this instance. That does not prove soundness on others.
    #[non_exhaustive]
    Sound {
        /// The size of the full state space.
        states: usize,
    },
    /// The dominance rule or the lower bound is wrong.
    Unsound(Box<Witness<S, M, C>>),
    /// The full state space did not fit within the limits.
    Stopped(Reason),
}

/// A counterexample to a dominance rule or a lower bound.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Witness<S, M, C> {
    /// Dominance discards an arrival that was the better one.
    #[non_exhaustive]
    Dominance {
        /// The route to the arrival that is discarded.
        discarded: Route<S, M, C>,
        /// The route to the arrival that dominates it.
        rival: Route<S, M, C>,
        /// The cheapest route to a goal through the discarded arrival.
        lost: Route<S, M, C>,
        /// The cost of the cheapest route to a goal through `rival`, if there is any.
        through_rival: Option<C>,
        /// The cost that the search finds with the rule.
        answer: Option<C>,
        /// The optimal cost.
        best: C,
    },
    /// The lower bound is more than a route costs.
    #[non_exhaustive]
    Overestimate {
        /// The bound for the first state of `route`.
        bound: C,
        /// A cheaper route from that state to a goal.
        route: Route<S, M, C>,
    },
}

impl<S, M, C> Verdict<S, M, C> {
    /// Whether the check finished and found nothing wrong.
    pub fn is_sound(&self) -> bool {
        matches!(self, Self::Sound { .. })
    }
}

impl<S: Debug, M, C: Copy + Display + PartialOrd> Display for Verdict<S, M, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sound { states } => write!(f, "Sound on all {states} states of this instance."),
            Self::Unsound(witness) => Display::fmt(witness, f),
            Self::Stopped(reason) => write!(f, "Not checked: {reason}. Try a smaller instance."),
        }
    }
}

impl<S: Debug, M, C: Copy + Display + PartialOrd> Display for Witness<S, M, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overestimate { bound, route } => write!(
                f,
                "The lower bound at {:?} is {bound}, yet a goal can be reached from there at cost {}: {}.",
                route.path[0],
                route.cost,
                PathDisplay(&route.path),
            ),
            Self::Dominance { discarded, rival, lost, through_rival, answer, best } => {
                writeln!(
                    f,
                    "The arrival {:?} at cost {} is discarded in favour of {:?} at cost {}.",
                    discarded.end(),
                    discarded.cost,
                    rival.end(),
                    rival.cost,
                )?;
                writeln!(
                    f,
                    "Yet only it leads to this route of cost {}: {}.",
                    lost.cost,
                    PathDisplay(&lost.path)
                )?;
                write!(f, "The one that is kept came by {}, and ", PathDisplay(&rival.path))?;
                match through_rival {
                    None => writeln!(f, "leads to no goal."),
                    Some(cost) if *cost > lost.cost => writeln!(f, "does no better than {cost}."),
                    Some(_) => writeln!(f, "does as well only by way of a discarded arrival."),
                }?;
                match answer {
                    None => {
                        write!(f, "So the search finds no route, though the best costs {best}.")
                    }
                    Some(cost) if cost > best => {
                        write!(f, "So the search answers {cost}, not {best}.")
                    }
                    Some(_) => {
                        write!(f, "Here the answer is still {best}, but elsewhere it may be wrong.")
                    }
                }
            }
        }
    }
}

/// States joined by arrows, without the middle of a long route.
struct PathDisplay<'a, S>(&'a [S]);

impl<S: Debug> Display for PathDisplay<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_STATES_PER_END: usize = 10;
        let hidden = SHOWN_STATES_PER_END..self.0.len().saturating_sub(SHOWN_STATES_PER_END);
        for (index, state) in self.0.iter().enumerate() {
            let arrow = if index == 0 { "" } else { " -> " };
            if hidden.len() < 2 || !hidden.contains(&index) {
                write!(f, "{arrow}{state:?}")?;
            } else if index == SHOWN_STATES_PER_END {
                write!(f, "{arrow}({} more)", hidden.len())?;
            }
        }
        Ok(())
    }
}
