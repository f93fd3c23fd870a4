//! Cheapest routes on a map under one budget, and what a budget can reach.
//!
//! Without bounds, a cell gets a label for nearly every amount of the budget. For a small budget, a
//! lean [`bidirectional`] search of all those labels is fastest. Otherwise a backward search with a
//! Lagrange multiplier on the resource (Handler and Zang, 1980) visits each cell once, and near the
//! optimal multiplier its bounds leave few labels to expand. [`plan`] chooses by the
//! [`cost_model`].

mod astar;
mod bidirectional;
mod blocks;
mod bounds;
mod cell_query;
mod context;
pub(crate) mod cost_model;
mod dial;
mod dijkstra;
mod distances;
mod front;
mod heuristic;
mod labels;
mod lagrangian;
mod map;
mod multipliers;
mod path;
mod plan;
mod reach;
mod solver;
#[cfg(test)]
mod tests;
mod voronoi;

pub(crate) use map::{CLOSED, Map, MapSpec, Move, Tile};
pub(crate) use path::Path;
pub(crate) use solver::{Query, Solver};
