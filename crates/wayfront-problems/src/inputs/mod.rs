//! How a problem's inputs are formatted, validated, generated and shrunk.

mod case;
mod format;
mod grid;
mod grid_spec;
mod layouts;
pub(crate) mod list;
mod ranges;
mod shapes;

pub use case::InputSize;
pub(crate) use case::{Case, is_trivial};
pub use format::Dimension;
pub(crate) use format::{
    Cases, EXTREME_STYLE_COUNT, Inputs, RANDOM_STYLE_COUNT, STYLE_COUNT, Shape,
};
pub(crate) use grid_spec::GridInputs;
pub(crate) use ranges::{list_chunks, list_lower_values};
