//! The options that constrain a route: limits, tanks, windows and turns.

use std::path::{Path, PathBuf};

use wayfront::graph::{Query, Tank, Value};
use wayfront::message;
use wayfront::message::Message;

use wayfront_formats::{Network, Note, read_nodes, read_turns};

use crate::failure::Failure;
use crate::usage::ValueError;
use crate::{input, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Tanks, windows and turns")]
pub struct SideConstraints {
    /// Let a column drain a tank of this capacity, which its negative values fill; may be repeated
    #[arg(long, value_name = "COLUMN=CAPACITY", value_parser = parse_amount)]
    tank: Vec<(String, Value)>,
    /// Begin with N in that tank [default: full]
    #[arg(long, value_name = "COLUMN=N", value_parser = parse_amount)]
    start: Vec<(String, Value)>,
    /// Stops and time windows: a table of node and any of COLUMN_stop, COLUMN_rate, COLUMN_from and COLUMN_until
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    /// Turn costs and bans: a table of from, via, to and cost, which is a number or `no`
    #[arg(long, value_name = "FILE")]
    turns: Option<PathBuf>,
}

impl SideConstraints {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.nodes.iter().chain(&self.turns).map(PathBuf::as_path)
    }

    pub fn are_given(&self) -> bool {
        !self.tank.is_empty() || self.files().next().is_some()
    }

    /// Adds them all to `query`. Each table may take `memory` bytes.
    pub fn add(&self, query: Query, network: &Network, memory: u64) -> Result<Query, Failure> {
        let print_notes = |(query, notes): (Query, Vec<Note>)| {
            output::print_reader_notes(&notes);
            query
        };
        let tanks = self.build_tanks(network)?;
        let query = match &self.nodes {
            Some(file) => {
                print_notes(read_nodes(&input::read_text(file, memory)?, network, query, tanks)?)
            }
            None => tanks.into_iter().fold(query, |query, (column, tank)| query.tank(column, tank)),
        };
        Ok(match &self.turns {
            Some(file) => {
                print_notes(read_turns(&input::read_text(file, memory)?, network, query)?)
            }
            None => query,
        })
    }

    fn build_tanks<'a>(&self, network: &'a Network) -> Result<Vec<(&'a str, Tank)>, Failure> {
        let capacities = resolve_columns("--tank", &self.tank, network)?;
        let mut tanks: Vec<_> =
            capacities.iter().map(|&(column, capacity)| (column, Tank::new(capacity))).collect();
        for (column, start) in resolve_columns("--start", &self.start, network)? {
            let Some(index) = capacities.iter().position(|&(existing, _)| existing == column)
            else {
                return Err(message!("command-start-without-tank", column).into());
            };
            let capacity = capacities[index].1;
            if start > capacity {
                let (start, capacity) = (start.to_string(), capacity.to_string());
                return Err(
                    message!("command-start-above-capacity", column, start, capacity).into()
                );
            }
            tanks[index].1 = Tank::new(capacity).start(start);
        }
        Ok(tanks)
    }
}

/// The amounts of one option, with their columns as the graph spells them.
fn resolve_columns<'a>(
    option: &str,
    amounts: &[(String, Value)],
    network: &'a Network,
) -> Result<Vec<(&'a str, Value)>, Failure> {
    let mut resolved = Vec::new();
    for (name, amount) in amounts {
        let column = network.tank_column(name)?;
        if resolved.iter().any(|&(existing, _)| existing == column) {
            return Err(message!("command-repeated-column", option, column).into());
        }
        resolved.push((column, *amount));
    }
    Ok(resolved)
}

/// Parses `COLUMN=N`.
pub fn parse_amount(text: &str) -> Result<(String, Value), ValueError> {
    let (column, amount) =
        text.rsplit_once('=').ok_or(ValueError(message!("usage-expected-amount")))?;
    let amount = amount.trim();
    if amount.contains(',') {
        return Err(ValueError(suggest_without_comma(amount)));
    }
    let amount = amount.parse().map_err(|error: wayfront::Error| ValueError(error.to_message()))?;
    Ok((column.trim().to_owned(), amount))
}

/// How to write an amount that has a comma.
fn suggest_without_comma(amount: &str) -> Message {
    let (decimal, integer) = (amount.replace(',', "."), amount.replace(',', ""));

    match amount.split_once(',') {
        _ if decimal.parse::<Value>().is_err() => message!("usage-comma-example"),
        Some((_, after)) if after.len() == 3 => message!("usage-comma-ambiguous", decimal, integer),
        _ => message!("usage-comma-decimal", decimal),
    }
}
