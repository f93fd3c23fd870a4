//! The contest problems: one directory each in `problems/`, and a judge that works for any of them.
//!
//! This crate is an implementation detail of the `wayfront` command and Python package, and any
//! release may change any of it. The crates to depend on are `wayfront` and `wayfront-formats`.
//!
//! ```
//! use wayfront::{Limits, Outcome};
//! use wayfront_formats::Text;
//!
//! let walls = wayfront_problems::find("walls").unwrap();
//! let text = Text::new("input", "1 3 1\n010\n")?;
//! let instance = walls.read(&mut text.reader())?;
//! assert_eq!(instance.answer(&Limits::new())?, Outcome::Found(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod grid_model;
mod inputs;
pub mod judge;
pub mod messages;
mod problem;
mod problems;
mod tile_map;

pub use problem::{Instance, Problem, RunLimits, Solution, View};
pub use problems::CATALOG;
pub use tile_map::TileMap;

/// The problem with this name, in any letter case, or this Baekjoon number.
pub fn find(name: &str) -> Option<&'static Problem> {
    CATALOG.iter().find(|problem| {
        problem.name.eq_ignore_ascii_case(name) || name.parse() == Ok(problem.number)
    })
}

#[cfg(test)]
mod tests {
    use wayfront::{Limits, Outcome};
    use wayfront_formats::Text;

    use super::*;

    #[test]
    fn every_example_has_its_stated_answer() {
        for problem in CATALOG {
            let text = Text::new("example", problem.example).unwrap();
            let instance = problem.read(&mut text.reader()).unwrap();
            let expected = Outcome::Found(problem.example_answer);
            assert_eq!(instance.answer(&Limits::new()).unwrap(), expected, "{}", problem.name);
            assert_eq!(instance.solve(&Limits::new()).unwrap().outcome, expected);
        }
    }

    #[test]
    fn every_problem_is_found_by_name_and_number() {
        for problem in CATALOG {
            assert_eq!(find(&problem.name.to_uppercase()).unwrap().number, problem.number);
            assert_eq!(find(&problem.number.to_string()).unwrap().name, problem.name);
        }
    }
}
