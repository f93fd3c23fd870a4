//! The layers of the pruned search: a grid of costs if it is small, and otherwise a list.

use std::collections::HashMap;
use std::io::{self, Write};

use wayfront::record::{Fact, Fate, Waypoint};

use super::paragraphs::{LINE_WIDTH, elide_middle, write_heading};
use crate::describe::Cost;
use crate::explain::board_layout::Grid;
use crate::explain::formatter::{ExplanationFormatter, format_short_label};
use crate::table::write_table;
use crate::{Out, localize};

const MAX_LAYERS: usize = 9;
const MAX_ARRIVALS_PER_LAYER: usize = 5;

/// A kept arrival, or only the first at its position if arrivals were not recorded.
struct KeptArrival<'a> {
    cost: f64,
    cell_index: u64,
    facts: &'a [Fact],
}

pub fn write_layers(
    out: &mut Out,
    formatter: &ExplanationFormatter<'_>,
    grid: Option<&Grid<'_>>,
) -> io::Result<()> {
    let (subject, trace) = (formatter.subject, &formatter.subject.record.pruned);
    let mut kept: Vec<_> = match &trace.arrivals {
        Some(arrivals) => {
            let kept =
                arrivals.iter().filter(|arrival| !matches!(arrival.fate, Fate::Discarded { .. }));
            let convert_waypoint = |Waypoint { cost, position: cell_index, label }| KeptArrival {
                cost,
                cell_index,
                facts: subject.get_facts(label),
            };
            kept.map(|arrival| convert_waypoint(arrival.waypoint)).collect()
        }
        None => trace
            .heat
            .iter()
            .map(|&(cell_index, cost, _)| KeptArrival { cost, cell_index, facts: &[] })
            .collect(),
    };
    kept.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(a.cell_index.cmp(&b.cell_index)));
    if let Some(lines) = grid.and_then(|grid| format_cost_grid(grid, &kept)) {
        write_heading(out, &localize!(formatter, "explain-heading-cost-grid"))?;
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
        return write_legend(out, formatter, &lines);
    }
    let has_no_label =
        |kept: &KeptArrival<'_>| format_short_label(&subject.layout, kept.facts).is_empty();
    let heading = match trace.arrivals {
        None => localize!(formatter, "explain-heading-first-visits"),
        Some(_) if kept.iter().all(has_no_label) => localize!(formatter, "explain-heading-layers"),
        Some(_) => localize!(
            formatter,
            "explain-heading-labeled-layers",
            label = formatter.format_short_label_name()
        ),
    };
    write_heading(out, &heading)?;
    let layers = kept.chunk_by(|a, b| a.cost == b.cost).collect();
    let rows = elide_middle(layers, MAX_LAYERS, &[])
        .into_iter()
        .map(|layer| format_layer_row(formatter, layer));
    write_table(out, &rows.collect::<Vec<_>>(), |column| column == 1)
}

/// Explains the marks that occur in `lines`.
fn write_legend(
    out: &mut Out,
    formatter: &ExplanationFormatter<'_>,
    lines: &[String],
) -> io::Result<()> {
    let cells = || lines.iter().flat_map(|line| line.split(' '));
    let blocked = if cells().any(|cell| cell.starts_with('#') && cell != "#") {
        localize!(formatter, "explain-legend-broken")
    } else {
        localize!(formatter, formatter.subject.messages.blocked)
    };
    let meanings = [
        ('#', blocked),
        ('^', formatter.format_hazard_name()),
        ('.', localize!(formatter, "explain-legend-unreached")),
    ];
    let shown = meanings.iter().filter(|(mark, _)| cells().any(|cell| cell.starts_with(*mark)));
    let legend: Vec<_> = shown.map(|(mark, meaning)| format!("{mark} {meaning}")).collect();
    if legend.is_empty() { Ok(()) } else { writeln!(out, "{}", legend.join("; ")) }
}

fn format_layer_row(
    formatter: &ExplanationFormatter<'_>,
    layer: &[KeptArrival<'_>],
) -> Vec<String> {
    let Some(first) = layer.first() else { return vec!["...".into()] };
    let layout = &formatter.subject.layout;
    let format_arrival = |kept: &KeptArrival<'_>| match (
        layout.format_position(kept.cell_index),
        format_short_label(layout, kept.facts),
    ) {
        (name, _) if kept.facts.contains(&Fact::Hazard) => name + "^",
        (name, label) if label.is_empty() => name,
        (name, label) => format!("{name}[{label}]"),
    };
    let mut arrivals: Vec<_> =
        layer.iter().take(MAX_ARRIVALS_PER_LAYER).map(format_arrival).collect();
    arrivals.extend((layer.len() > MAX_ARRIVALS_PER_LAYER).then(|| "...".into()));
    vec![formatter.format_layer(first.cost), format!("{}:", layer.len()), arrivals.join(" ")]
}

/// The minimum cost at each cell, if the lines fit. A hazard is marked `^`, and a wall `#`.
fn format_cost_grid(grid: &Grid<'_>, kept: &[KeptArrival<'_>]) -> Option<Vec<String>> {
    let best: HashMap<_, _> = kept.iter().rev().map(|kept| (kept.cell_index, kept)).collect();
    let mark = |(cell_index, cell)| {
        let wall = if grid.get_tile(cell).is_blocked() { "#" } else { "" };
        let Some(kept) = best.get(&cell_index) else { return grid.get_mark(cell).to_string() };
        let hazard = if kept.facts.contains(&Fact::Hazard) { "^" } else { "" };
        format!("{wall}{hazard}{}", Cost((kept.cost * 10.0).round() / 10.0))
    };
    let marks: Vec<_> = (0..).zip(grid.cells()).map(mark).collect();
    let width = marks.iter().map(String::len).max()? + 1;
    let line = |row: &[String]| row.iter().map(|mark| format!("{mark:>width$}")).collect();
    (width * grid.columns <= LINE_WIDTH).then(|| marks.chunks(grid.columns).map(line).collect())
}
