//! Compiles the rules and executes moves by calling the mechanics.
//!
//! Its files add methods to [`CompiledRules`](super::model::CompiledRules).

mod compile;
mod moves;
mod play;
mod replay;
mod variants;

pub use moves::SuccessorCache;
