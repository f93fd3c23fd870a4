//! `wayfront man`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Command;
use clap::builder::Resettable;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use wayfront::message;

use crate::failure::Failure;
use crate::{files, output};

pub const HELP: &str = "Examples:
  wayfront man | man -l -
  wayfront man -o ~/.local/share/man/man1";

#[derive(clap::Args)]
pub struct Options {
    /// Write the main page and one for each command into this directory
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(options: &Options, command: Command) -> Result<(), Failure> {
    let mut main = command.disable_help_subcommand(true);
    main.build();
    let Some(directory) = &options.output else {
        return output::print(|out| write_page(out, &main));
    };
    files::create_directory(directory)?;
    let commands: Vec<_> = main.get_subcommands().chain([&main]).collect();
    for &command in &commands {
        let name = command.get_display_name().unwrap_or(command.get_name());
        files::save(&directory.join(format!("{name}.1")), |out| write_page(out, command))?;
    }
    let summary = message!(
        "command-wrote-manual",
        count = commands.len(),
        path = directory.to_string_lossy()
    );
    output::print(|out| out.write_message(&summary))
}

fn write_page(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    // The text below the options has tables and examples, which `Man` would run together.
    let mut without_notes = command.clone().after_help(Resettable::Reset);
    // Its own synopsis would show every option as if it took no value.
    let usage = without_notes.render_usage().to_string().replacen("Usage: ", "", 1);
    Man::new(without_notes.override_usage(usage))
        .source(concat!("wayfront ", env!("CARGO_PKG_VERSION")))
        // An empty date would vanish, and shift the source into its place.
        .date("\"\"")
        .render(out)?;
    let Some(notes) = command.get_after_help() else { return Ok(()) };
    let mut roff = Roff::new();
    roff.control("SH", ["NOTES"]).control("nf", []);
    for line in notes.to_string().lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []).to_writer(out)
}
