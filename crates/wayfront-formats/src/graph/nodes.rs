//! A table of nodes: where a tank may be filled, and time windows.

use wayfront::graph::{Query, Tank, Value};
use wayfront::message;

use super::Network;
use super::cell::{is_blank, is_infinite, is_same_name};
use super::identifier::split_name;
use super::side_table::SideTable;
use super::table::Table;
use crate::excerpt::shorten;
use crate::suggest::suggest_name;
use crate::{Error, Note, Result, Text};

/// The name suffixes of a stop's two columns, and of a window's.
const SUFFIXES: [&str; 4] = ["stop", "rate", "from", "until"];
const UNTIL: usize = 3;
/// Numeric attributes of a node that constrain nothing, besides labels such as `lat` and `id`.
const NODE_ATTRIBUTES: [&str; 17] = [
    "z",
    "elevation",
    "elev",
    "ele",
    "altitude",
    "alt",
    "height",
    "easting",
    "northing",
    "population",
    "pop",
    "streetcount",
    "degree",
    "zone",
    "zip",
    "zipcode",
    "postcode",
];

/// The fields that the table has for one column of the graph, in the order of [`SUFFIXES`].
struct ColumnGroup<'a> {
    column: &'a str,
    fields: [Option<usize>; 4],
}

/// The key by which duplicate rows are detected.
#[derive(PartialEq, Eq, Hash)]
enum RowKey {
    Node(usize),
    /// A row that sets nothing, for a node that the graph lacks.
    Offset(usize),
}

/// Adds a table's windows to `query`, and then `tanks`, each by its column and with the table's
/// stops.
///
/// The table has `node` and any of `COLUMN_stop`, `COLUMN_rate`, `COLUMN_from` and `COLUMN_until`.
/// Labels, text and attributes such as `elevation` are ignored, with a note. An empty field sets
/// nothing. Expected time is linear in the fields.
///
/// ```
/// use wayfront::graph::{Router, Tank};
/// use wayfront_formats::{GraphOptions, Text, read_graph, read_nodes};
///
/// let roads = b"from,to,time,kwh\na,b,10,8\nb,c,10,8";
/// let network = read_graph(&[("roads.csv", roads)], &GraphOptions::default())?;
/// let table = Text::new("nodes.csv", "node,kwh_stop,kwh_rate\nb,5,2")?;
/// let tanks = [("kwh", Tank::new(10))];
/// let (query, _notes) = read_nodes(&table, &network, network.query(0, 2), tanks)?;
/// let route = Router::new(&network.graph).route(&query).unwrap().found().unwrap();
/// assert_eq!(route.cost(), (20 + 5 + 2 * 6).into());
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If a constraint's node is unknown, any other column contains a number, a node has two rows,
/// a stop is for none of the `tanks`, a value
/// is not a non-negative number, or a window ends before it begins.
pub fn read_nodes<'a>(
    text: &Text,
    network: &Network,
    mut query: Query,
    tanks: impl IntoIterator<Item = (&'a str, Tank)>,
) -> Result<(Query, Vec<Note>)> {
    let tanks = tanks.into_iter().map(|(name, tank)| Ok((network.tank_column(name)?, tank)));
    let tanks = tanks.collect::<Result<Vec<_>>>()?;
    let mut side_table = SideTable::open(text, &["node"], "node,time_from,time_until")?;
    let groups = group_columns(&mut side_table, network, &tanks)?;
    let has_known_column = !groups.is_empty()
        || side_table.table.value_fields().any(|field| is_attribute(&side_table, field));
    let header_error = (!has_known_column).then(|| {
        let message = message!("nodes-no-known-column");
        side_table.table.header.error(side_table.table.names.len(), message)
    });
    let (mut stops, mut windows) = (Vec::new(), Vec::new());
    let notes = side_table.read_rows(message!("nodes-row-key"), |table, row, decimals| {
        let mut fields = groups.iter().flat_map(|group| group.fields).flatten();
        let node = match table.resolve_node(row, table.endpoints[0], network) {
            Ok(node) => node,
            // A table of coordinates also lists nodes that have no edges.
            Err(_) if fields.all(|field| is_blank(row.cell(field))) => {
                return Ok(RowKey::Offset(row.start));
            }
            Err(error) => return Err(error),
        };
        // Routes leave a zone at one node of the graph, and reach it at another.
        let entry_node =
            Some(network.nodes.get_entry_node(node)).filter(|&entry_node| entry_node != node);
        for ColumnGroup { column, fields } in &groups {
            let mut values = [None; 4];
            for (suffix, value) in values.iter_mut().enumerate() {
                let Some(field) = fields[suffix] else { continue };
                let cell = row.cell(field);
                if !(is_blank(cell) || (suffix == UNTIL && is_infinite(cell))) {
                    let find_offset = || row.find_offset(field);
                    *value = Some(decimals.parse_non_negative(
                        cell,
                        &table.names[field],
                        &find_offset,
                    )?);
                }
            }
            let [stop, rate, from, until] = values;
            if let (Some(from), Some(until), Some(field)) = (from, until, fields[UNTIL])
                && from > until
            {
                let message = message!(
                    "nodes-inverted-window",
                    until = until.to_string(),
                    from = from.to_string()
                );
                return Err(row.error(field, message).help(message!("nodes-inverted-window-help")));
            }
            if stop.or(rate).is_some() {
                stops.push((*column, node, [stop, rate].map(Option::<Value>::unwrap_or_default)));
            }
            if from.or(until).is_some() {
                let nodes = entry_node.into_iter().chain([node]);
                windows.extend(nodes.map(|node| (*column, node, from.unwrap_or_default(), until)));
            }
        }
        Ok(RowKey::Node(node))
    })?;
    // An unknown numeric column has a more specific error, which `read_rows` returns first.
    header_error.map_or(Ok(()), Err)?;
    for (column, mut tank) in tanks {
        for &(stop_column, node, [stop, rate]) in &stops {
            if stop_column == column {
                tank = tank.stop(node, stop, rate);
            }
        }
        query = query.tank(column, tank);
    }
    for (column, node, from, until) in windows {
        query = match until {
            Some(until) => query.window(column, node, from, until),
            None => query.window(column, node, from, f64::INFINITY),
        };
    }
    Ok((query, notes))
}

/// Groups the header's fields by the graph column that they refer to.
fn group_columns<'a>(
    side_table: &mut SideTable<'_>,
    network: &'a Network,
    tanks: &[(&str, Tank)],
) -> Result<Vec<ColumnGroup<'a>>> {
    let mut groups: Vec<ColumnGroup<'a>> = Vec::new();
    for field in side_table.table.value_fields().collect::<Vec<_>>() {
        let table = &side_table.table;
        let parts = table.names[field].rsplit_once('_').and_then(|(stem, suffix)| {
            Some((stem, SUFFIXES.iter().position(|candidate| is_same_name(candidate, suffix))?))
        });
        let Some((stem, suffix)) = parts else {
            let error = (!is_attribute(side_table, field))
                .then(|| make_unknown_column_error(table, field, network, tanks));
            side_table.ignore_column(field, error);
            continue;
        };
        let make_error = |message| table.header.error(field, message);
        let is_window = suffix >= 2;
        let column = if is_window {
            network.resolve_column(stem, &make_error)?
        } else {
            network.resolve_signed_column(stem, &make_error)?
        };
        if !is_window && tanks.iter().all(|(name, _)| *name != column) {
            let message = message!("nodes-missing-tank", column, name = table.names[field]);
            let help = message!("nodes-missing-tank-help");
            return Err(make_error(message).help(help));
        }
        let existing_index = groups.iter().position(|group| group.column == column);
        let index = existing_index.unwrap_or(groups.len());
        groups
            .extend(existing_index.is_none().then_some(ColumnGroup { column, fields: [None; 4] }));
        if groups[index].fields[suffix].replace(field).is_some() {
            return Err(make_error(message!(
                "nodes-duplicate-column",
                column,
                suffix = SUFFIXES[suffix]
            )));
        }
    }
    Ok(groups)
}

/// Whether a column is a label, or one of [`NODE_ATTRIBUTES`] with an optional unit or year.
fn is_attribute(side_table: &SideTable<'_>, field: usize) -> bool {
    let mut words = split_name(&side_table.table.names[field]);
    words.pop_if(|word| ["m", "ft"].contains(&word.as_str()));
    side_table.is_label(field)
        || NODE_ATTRIBUTES.contains(&words.concat().trim_end_matches(char::is_numeric))
}

/// The error for a numeric column that sets nothing, and so may be a misnamed constraint.
fn make_unknown_column_error(
    table: &Table<'_>,
    field: usize,
    network: &Network,
    tanks: &[(&str, Tank)],
) -> Error {
    let stops = tanks.iter().map(|(column, _)| (*column, &SUFFIXES[..2]));
    let unsigned = network.graph.columns().filter(|column| network.column(column).is_ok());
    let valid_names: Vec<_> = (stops.chain(unsigned.map(|column| (column, &SUFFIXES[2..]))))
        .flat_map(|(column, suffixes)| {
            suffixes.iter().map(move |suffix| format!("{column}_{suffix}"))
        })
        .collect();
    let name = &table.names[field];
    let message = message!("nodes-unknown-column", name = shorten(name.as_bytes()));
    let help = suggest_name(name, valid_names.iter().map(String::as_str));
    let error = table.header.error(field, message).help(help);
    error.or_help(message!("nodes-unknown-column-help"))
}
