//! The engine, through its public API.

mod alternatives;
mod control;
mod edge_cases;
mod ida_star_and_bidirectional;
mod key_sets;
mod random;
mod random_graph;
mod soundness;
