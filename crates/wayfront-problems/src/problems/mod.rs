//! The catalogue. In each directory, `mod.rs` has the problem's message IDs, reader and model, and
//! `judge.rs` has its input limits and known mistakes.

mod coins;
mod fewest_walls;
mod fire;
mod hide_and_seek;
mod horse;
mod jump;
mod keys;
mod maze;
mod night_walls;
mod one_wall;
mod spread;
#[cfg(test)]
mod tests;
mod walls;

/// Every problem, in the order in which they are listed.
pub static CATALOG: &[crate::Problem] = &[
    maze::PROBLEM,
    walls::PROBLEM,
    one_wall::PROBLEM,
    jump::PROBLEM,
    coins::PROBLEM,
    night_walls::PROBLEM,
    horse::PROBLEM,
    fewest_walls::PROBLEM,
    keys::PROBLEM,
    spread::PROBLEM,
    fire::PROBLEM,
    hide_and_seek::PROBLEM,
];
