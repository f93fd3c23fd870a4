//! The interface between the judge and a problem's input format.

use fastrand::Rng;

use super::case::{Case, InputSize};

/// The number of patterns that a generator may have. Higher styles are uniformly random.
pub(crate) const STYLE_COUNT: usize = 10;
/// The styles of a random input. The three additional ones make uniform inputs more frequent.
pub(crate) const RANDOM_STYLE_COUNT: usize = STYLE_COUNT + 3;
/// The styles of an extreme input. The two additional ones are a single row and a single column.
pub(crate) const EXTREME_STYLE_COUNT: usize = STYLE_COUNT + 2;

/// A lazy sequence of inputs. It boxes only `next`: the vtable of a `dyn Iterator` would instantiate
/// `size_hint`, `nth` and `advance_by` for every adapter in a chain.
pub(crate) struct Cases<'a>(Box<dyn FnMut() -> Option<Case> + 'a>);

impl<'a> Cases<'a> {
    pub(crate) fn new(mut cases: impl Iterator<Item = Case> + 'a) -> Self {
        Self(Box::new(move || cases.next()))
    }
}

impl Iterator for Cases<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        (self.0)()
    }
}

/// A dimension of an input that has an upper limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    /// The row count of a grid.
    Rows,
    /// The column count of a grid.
    Columns,
    /// K, or the number that accompanies a list.
    Number,
}

/// The operations that the judge needs on a problem's inputs.
pub(crate) trait Inputs: Sync {
    fn format_case(&self, case: &Case) -> String;

    /// Parses one of the built-in examples, which are trusted.
    fn parse_case(&self, text: &str) -> Option<Case>;

    /// Whether an input is within the problem's limits.
    fn is_valid(&self, case: &Case) -> bool;

    /// Whether the problem also guarantees that a route exists.
    fn guarantees_route(&self) -> bool {
        false
    }

    /// Restores the simple guarantees, such as open corners, after a mutation.
    fn repair_case(&self, case: Case) -> Case {
        case
    }

    /// Returns the input with K decremented, unless K is at its minimum.
    fn decrement_k(&self, _: &Case) -> Option<Case> {
        None
    }

    /// Estimates the number of states that a straightforward solution visits.
    fn estimate_work(&self, case: &Case) -> f64;

    fn get_size(&self, case: &Case) -> InputSize;

    /// Every input of a few items, smallest first. Some may be invalid.
    fn list_tiny_cases(&self) -> Vec<Case>;

    /// `size` runs from 0, a few items, to 1, about a tenth of the limit.
    fn generate_random(&self, size: f64, style: usize, rng: &mut Rng) -> Case;

    /// An input of the maximum size divided by `divisor`.
    fn generate_extreme(&self, style: usize, divisor: usize, rng: &mut Rng) -> Case;

    /// Inputs of the maximum size that are slow for common mistakes. Some may be invalid.
    fn generate_worst_cases(&self, rng: &mut Rng) -> Vec<Case>;

    /// A grid with these row and column counts, clamped to the limits.
    fn generate_shape(&self, _: Shape, _: [usize; 2], _: &mut Rng) -> Option<Case> {
        None
    }

    /// Returns the input with `dimension` decremented, if that is at its limit.
    fn decrement_at_limit(&self, case: &Case, dimension: Dimension) -> Option<Case>;

    /// Smaller inputs to try while shrinking, the largest reduction first.
    fn list_reductions<'a>(&'a self, case: &'a Case) -> Cases<'a>;

    /// Simpler inputs of the same size, to try when no reduction fails.
    fn list_simplifications<'a>(&'a self, case: &'a Case) -> Cases<'a>;
}

/// A kind of grid that is slow for one kind of program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// No walls, so that the shortest routes are many.
    Open,
    /// One long route.
    Corridor,
    /// The maximum K and an unreachable goal, so that every state is visited.
    Sealed,
    /// A source in every other cell, so that the queue is long.
    Crowded,
    /// Some thousands of sources, each walled in.
    Islands,
}
