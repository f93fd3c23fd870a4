//! The command, end to end. The tests are one program, which links once.

mod answers;
mod audit;
mod check;
#[cfg(unix)]
mod check_verdicts;
mod common;
mod explain;
#[cfg(unix)]
mod explain_checks;
mod explain_levels;
mod fields;
mod graph_constraints;
mod graphs;
mod install;
mod korean;
mod level_messages;
mod levels;
mod linked_files;
mod mechanics;
mod page;
#[cfg(unix)]
mod problem_directories;
#[cfg(unix)]
mod programs;
mod sokoban;
mod solve;
mod termination;
mod test_directory;
mod text_maps;
mod views;

/// A changed flag fails this. `TRYCMD=overwrite` records one that is added.
#[test]
fn the_help_is_as_recorded() {
    trycmd::TestCases::new()
        .register_bin("wayfront", std::path::Path::new(env!("CARGO_BIN_EXE_wayfront")))
        .case("tests/cli/help.trycmd");
}
