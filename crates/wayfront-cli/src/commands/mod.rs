//! One module for each command.

pub mod audit;
pub mod check;
pub mod completions;
pub mod explain;
pub mod generate;
pub mod graph;
pub mod init;
pub mod man;
pub mod problems;
pub mod route;
mod route_all;
mod scenarios;
pub mod solve;
