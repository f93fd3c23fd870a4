//! `wayfront completions`.

use std::io::Write;

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

pub const HELP: &str = "Examples:
  source <(wayfront completions bash)
  wayfront completions fish > ~/.config/fish/completions/wayfront.fish";

#[derive(clap::Args)]
pub struct Options {
    /// The shell that will read the script
    shell: Shell,
}

pub fn run(options: &Options, mut command: clap::Command) -> Result<(), Failure> {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "wayfront", &mut script);
    output::print(|out| out.write_all(&script))
}
