//! A table of turns: their costs and bans.

use wayfront::graph::Query;
use wayfront::message;
use wayfront::message::Message;

use super::Network;
use super::cell::{is_infinite, normalize_cell};
use super::side_table::SideTable;
use super::table::Table;
use crate::excerpt::shorten;
use crate::suggest::suggest_name;
use crate::{Note, Result, Text};

const COLUMNS: [&str; 4] = ["from", "via", "to", "cost"];

/// Adds to `query` the turns in a table of `from`, `via`, `to` and `cost`. A cost of `no` or `inf`
/// forbids the turn. Each row takes time linear in the edges of its nodes.
///
/// ```
/// use wayfront::graph::Router;
/// use wayfront_formats::{GraphOptions, Text, read_graph, read_turns};
///
/// let roads = b"from,to,time\na,b,1\nb,c,1\na,c,9";
/// let network = read_graph(&[("roads.csv", roads)], &GraphOptions::default())?;
/// let table = Text::new("turns.csv", "from,via,to,cost\na,b,c,no")?;
/// let (query, _notes) = read_turns(&table, &network, network.query(0, 2))?;
/// let route = Router::new(&network.graph).route(&query).unwrap().found().unwrap();
/// assert_eq!(route.cost(), 9.into());
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If a node, an edge or a column is unknown, a turn has two rows, or a cost is neither `no` nor a
/// non-negative number.
pub fn read_turns(text: &Text, network: &Network, mut query: Query) -> Result<(Query, Vec<Note>)> {
    let mut side_table = SideTable::open(text, &["from", "via", "to"], &COLUMNS.join(","))?;
    let fields = COLUMNS.map(|name| side_table.table.find_field(name));
    for field in (0..side_table.table.names.len()).filter(|&field| !fields.contains(&Some(field))) {
        if side_table.is_label(field) {
            side_table.ignore_column(field, None);
            continue;
        }
        let Table { names, header, .. } = &side_table.table;
        let cause = message!("turns-unknown-column", name = shorten(names[field].as_bytes()));
        return Err(header.error(field, cause).help(suggest_name(&names[field], COLUMNS)));
    }
    let [Some(from), Some(via), Some(to), Some(cost_field)] = fields else {
        let Table { names, header, .. } = &side_table.table;
        let error = header.error(names.len(), message!("turns-missing-cost"));
        return Err(error.help(message!("turns-missing-cost-help")));
    };
    let (mut turns, mut first_zone_offset) = (Vec::new(), None);
    let source = side_table.table.source;
    let mut notes = side_table.read_rows(message!("turns-row-key"), |table, row, decimals| {
        let parse_node = |field| table.resolve_node(row, field, network);
        let nodes = [parse_node(from)?, parse_node(via)?, parse_node(to)?];
        for (tail, head, field) in [(nodes[0], nodes[1], from), (nodes[1], nodes[2], to)] {
            if let Some((message, help)) = describe_missing_edge(network, tail, head) {
                return Err(row.error(field, message).help(help));
            }
        }
        let cell = row.cell(cost_field);
        let is_forbidden = normalize_cell(cell).eq_ignore_ascii_case("no");
        let turn_cost = if is_forbidden || is_infinite(cell) {
            None
        } else {
            let turn_cost =
                decimals.parse_non_negative(cell, "cost", &|| row.find_offset(cost_field));
            Some(turn_cost.map_err(|error| error.help(message!("turns-invalid-cost-help")))?)
        };
        if network.nodes.get_entry_node(nodes[1]) == nodes[1] {
            turns.push(([nodes[0], nodes[1], network.nodes.get_entry_node(nodes[2])], turn_cost));
        } else {
            first_zone_offset.get_or_insert(row.start);
        }
        Ok(nodes)
    })?;
    let message = message!("turns-at-zones-note");
    notes.extend(first_zone_offset.map(|offset| source.note(offset, message)));
    for ([from, via, to], turn_cost) in turns {
        query = match turn_cost {
            Some(turn_cost) => query.turn(from, via, to, turn_cost),
            None => query.no_turn(from, via, to),
        };
    }
    Ok((query, notes))
}

/// The cause and the fix, if no edge runs from `tail` to `head`.
fn describe_missing_edge(
    network: &Network,
    tail: usize,
    head: usize,
) -> Option<(Message, Message)> {
    let has_edge = |tail, head| network.graph.has_edge(tail, network.nodes.get_entry_node(head));
    if has_edge(tail, head) {
        return None;
    }
    let help = if has_edge(head, tail) {
        message!("turns-opposite-edge-help")
    } else {
        message!("turns-missing-edge-help")
    };
    let [tail, head] = [tail, head].map(|node| shorten(network.name(node).as_bytes()));
    Some((message!("turns-missing-edge", tail, head), help))
}
