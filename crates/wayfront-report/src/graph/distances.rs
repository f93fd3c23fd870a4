//! The cost from one node to every other.

use std::io::{self, Write};

use serde::Serialize;
use wayfront::graph::{Distances, Value};
use wayfront::message;
use wayfront::message::Message;

use super::query::ResolvedQuery;
use crate::{Out, Present, Status};

pub struct DistanceTable<'a> {
    pub query: &'a ResolvedQuery<'a>,
    /// `None` if the source itself violates a constraint.
    pub distances: Option<Distances>,
}

impl DistanceTable<'_> {
    /// The number of named nodes, which excludes the second node of each zone.
    fn count_nodes(&self) -> usize {
        let network = self.query.network;
        network.graph.nodes() - network.zones().len()
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Value)> {
        let ResolvedQuery { network, ends: (from, _), .. } = *self.query;
        (0..self.count_nodes()).filter_map(move |node| {
            Some((node, self.distances.as_ref()?.get(network.goal(from, node))?))
        })
    }

    pub fn status(&self) -> Status {
        if self.rows().next().is_some() { Status::Found } else { Status::Unreachable }
    }

    /// Writes `node,cost` for each node that is reached.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        writeln!(out, "node,cost")?;
        for (node, cost) in self.rows() {
            writeln!(out, "{},{cost}", format_csv_name(&self.query.network.name(node)))?;
        }
        out.flush()
    }

    /// A note for the user if the CSV escapes any name.
    pub fn describe_escaping(&self) -> Option<Message> {
        let mut names = self.rows().map(|(node, _)| self.query.network.name(node));
        let name = names.find(|name| is_formula(name))?;
        Some(message!("graph-answer-escaped-formula", name))
    }
}

/// Whether a spreadsheet would evaluate `name` as a formula. A negative number is not escaped, so
/// that it still works as a join key.
fn is_formula(name: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = name.strip_prefix('-').is_some_and(|rest| rest.splitn(2, '.').all(is_digits));
    name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number
}

/// A name as the first field of a line. A spreadsheet may split the line at another separator than the
/// comma, so a name is quoted if it has a common one, or a formula after any other.
fn format_csv_name(name: &str) -> String {
    let prefix = if is_formula(name) { "'" } else { "" };
    let is_boundary = |character: char| !character.is_alphanumeric();
    let has_formula = name
        .match_indices(is_boundary)
        .any(|(index, separator)| is_formula(&name[index + separator.len()..]));
    if has_formula || name.contains([',', ';', '|', '"', '\t', '\n', '\r']) {
        return format!("\"{prefix}{}\"", name.replace('"', "\"\""));
    }
    format!("{prefix}{name}")
}

impl Present for DistanceTable<'_> {
    fn data(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Summary<N> {
            status: Status,
            from: N,
            reached: usize,
            nodes: usize,
        }
        let from = self.query.network.name(self.query.ends.0);
        Summary {
            status: self.status(),
            from,
            reached: self.rows().count(),
            nodes: self.count_nodes(),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let from = self.query.network.name(self.query.ends.0);
        let (reached_count, node_count) = (self.rows().count(), self.count_nodes());
        out.write_message(&message!("graph-answer-reachable", from, reached_count, node_count))
    }
}
