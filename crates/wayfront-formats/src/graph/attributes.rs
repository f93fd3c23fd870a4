//! Edges with named attributes. Any edge may lack any attribute, and only those that are numeric
//! on every edge become columns. In NetworkX's formats a missing `weight` is 1.

use std::collections::HashMap;

use wayfront::graph::{Builder, Entry, IntoValue};
use wayfront::message;
use wayfront::message::Message;

use super::GraphOptions;
use super::builder::NetworkBuilder;
use super::cell::{is_infinite, is_number};
use super::cost::{UNNAMED_RANK, add_minimize_help, get_rank};
use super::negative::{FirstNegative, is_negative};
use super::node_names::Nodes;
use super::reverse::ReverseColumns;
use crate::characters::to_str;
use crate::excerpt::shorten;
use crate::source::Source;
use crate::{Error, MemoryBudget, Note, Result};

const MAX_ATTRIBUTES: usize = 256;

#[derive(Default)]
struct Attribute {
    name: String,
    /// One per edge, up to the first invalid value.
    values: Vec<Entry>,
    first_negative: FirstNegative,
    /// The offset of the first invalid value, and the cause.
    first_invalid: Option<(usize, Message)>,
    has_number: bool,
    /// Whether the invalid value is a number with too many digits.
    is_too_long: bool,
    /// Whether its reverse directions have values of their own.
    is_one_way: bool,
}

/// The edges of a file with `reverse_cost`.
struct Directions {
    /// The number of forward edges, which come first.
    row_count: usize,
    is_closed: Vec<bool>,
}

#[derive(Clone)]
pub(super) struct Edge {
    pub(super) offset: usize,
    pub(super) endpoints: [usize; 2],
    pub(super) is_two_way: bool,
}

pub(super) struct Attributes<'a> {
    source: Source<'a>,
    pub(super) memory: MemoryBudget,
    pub(super) edges: Vec<Edge>,
    attributes: Vec<Attribute>,
    index_by_name: HashMap<String, usize>,
    /// Whether an edge without a `weight` has the weight 1, if any edge has one.
    pub(super) has_optional_weight: bool,
}

impl<'a> Attributes<'a> {
    pub(super) fn new(source: Source<'a>, memory: &MemoryBudget) -> Self {
        let memory = memory.clone();
        let (edges, attributes, index_by_name) = Default::default();
        Self { source, memory, edges, attributes, index_by_name, has_optional_weight: false }
    }

    /// Returns the index of the attribute `name`, and adds it if it is new. `offset` locates
    /// errors.
    pub(super) fn intern_name(&mut self, name: &str, offset: usize) -> Result<usize> {
        if let Some(&index) = self.index_by_name.get(name) {
            return Ok(index);
        } else if self.attributes.len() == MAX_ATTRIBUTES {
            let message = message!("graph-too-many-attributes", max = MAX_ATTRIBUTES);
            return Err(self.source.error(offset, message).past_limit());
        }
        self.index_by_name.insert(name.to_owned(), self.attributes.len());
        self.attributes.push(Attribute { name: name.to_owned(), ..Attribute::default() });
        Ok(self.attributes.len() - 1)
    }

    /// Adds an edge, to which later calls of `set_value` apply.
    pub(super) fn push_edge(&mut self, edge: Edge) -> Result<()> {
        self.memory.charge(2 * size_of::<Edge>() as u64)?;
        self.edges.push(edge);
        Ok(())
    }

    /// Whether the last edge still needs a value for this attribute to be a column.
    pub(super) fn needs_value(&self, attribute: usize) -> bool {
        let Attribute { values, first_invalid, .. } = &self.attributes[attribute];
        first_invalid.is_none() && values.len() + 1 == self.edges.len()
    }

    /// Gives the weight 1 to those of the first `edge_count` edges that have none.
    fn fill_weights(&mut self, attribute: usize, edge_count: usize) -> Result<()> {
        let Attribute { name, values, first_invalid, .. } = &mut self.attributes[attribute];
        if self.has_optional_weight
            && values.len() < edge_count
            && name == "weight"
            && first_invalid.is_none()
        {
            self.memory.charge((2 * size_of::<Entry>() * (edge_count - values.len())) as u64)?;
            values.resize(edge_count, Entry::Value(1.into()));
        }
        Ok(())
    }

    /// Sets `attribute` of the last edge to `text`, which is at `offset`.
    pub(super) fn set_value(&mut self, attribute: usize, text: &[u8], offset: usize) -> Result<()> {
        self.fill_weights(attribute, self.edges.len() - 1)?;
        let (needs_value, text) = (self.needs_value(attribute), text.trim_ascii());
        let Attribute {
            name, values, first_negative, first_invalid, has_number, is_too_long, ..
        } = &mut self.attributes[attribute];
        *has_number = *has_number || is_number(text);
        if needs_value {
            let canonical = if is_infinite(text) { b"inf" } else { text };
            match to_str(canonical).into_entry() {
                Ok(value) => {
                    self.memory.charge(2 * size_of::<Entry>() as u64)?;
                    first_negative.record_value(value, self.source, name, || offset);
                    values.push(value);
                }
                Err(wayfront::Error::InvalidValue { term, .. }) => {
                    let number = to_str(text).parse();
                    *is_too_long = number.is_ok_and(f64::is_finite);
                    let (value, reason) = (shorten(text), term.to_message());
                    *first_invalid = Some((
                        offset,
                        message!("graph-invalid-attribute", value, reason, name = *name),
                    ));
                }
                Err(error) => *first_invalid = Some((offset, error.to_message())),
            }
        } else if first_invalid.is_none() && values.len() == self.edges.len() {
            *first_invalid = Some((offset, message!("graph-duplicate-attribute", name = *name)));
        }
        Ok(())
    }

    /// Doubles the edges if they have `cost` and `reverse_cost`: the second half has the reverse
    /// directions, with their endpoints in the file's order.
    fn split_directions(&mut self) -> Result<Option<Directions>> {
        let names: Vec<_> = self.attributes.iter().map(|attribute| &attribute.name).collect();
        let Some(reverse) = ReverseColumns::find(&names) else { return Ok(None) };
        let (source, row_count) = (self.source, self.edges.len());
        let costs =
            [reverse.cost, reverse.opposite[reverse.cost]].map(|index| &self.attributes[index]);
        if let Some(error) =
            costs.iter().find_map(|cost| cost.find_first_error(source, &self.edges))
        {
            return Err(error);
        }
        let is_closed: Vec<_> =
            costs.iter().flat_map(|cost| &cost.values).map(|&value| is_negative(value)).collect();
        self.memory
            .charge((row_count * (size_of::<Edge>() + names.len() * size_of::<Entry>())) as u64)?;
        self.edges.extend_from_within(..);
        for index in (0..self.attributes.len()).filter(|&index| !reverse.is_reverse(index)) {
            let opposite = &self.attributes[reverse.opposite[index]];
            let (opposite_values, opposite_invalid) =
                (opposite.values.clone(), opposite.first_invalid.clone());
            let Attribute { name, values, first_negative, first_invalid, is_one_way, .. } =
                &mut self.attributes[index];
            if values.len() == row_count {
                values.extend(opposite_values);
            }
            (*first_invalid, *is_one_way) =
                (first_invalid.take().or(opposite_invalid), !reverse.is_shared(index));
            *first_negative = FirstNegative::default();
            for ((&value, edge), &is_closed) in values.iter().zip(&self.edges).zip(&is_closed) {
                if !is_closed {
                    first_negative.record_value(value, source, name, || edge.offset);
                }
            }
        }
        let mut indices = 0..;
        self.attributes.retain(|_| indices.next().is_some_and(|index| !reverse.is_reverse(index)));
        Ok(Some(Directions { row_count, is_closed }))
    }

    /// Builds the graph, whose first column is `weight`, `cost` or the first of `fallback_costs`.
    pub(super) fn finish(
        mut self,
        nodes: Nodes,
        fallback_costs: &[&str],
        options: &GraphOptions,
    ) -> Result<NetworkBuilder> {
        self.attributes.retain(|attribute| {
            attribute.has_number
                || attribute.first_invalid.is_some()
                || !attribute.values.is_empty()
        });
        (0..self.attributes.len())
            .try_for_each(|index| self.fill_weights(index, self.edges.len()))?;
        let directions = self.split_directions()?;
        let Self { source, memory, edges, mut attributes, .. } = self;
        let get_cost_rank = |attribute: &Attribute| {
            let rank = get_rank(&attribute.name, fallback_costs);
            rank.filter(|&rank| rank < UNNAMED_RANK || attribute.has_number)
        };
        let may_be_cost = |attribute: &Attribute| get_cost_rank(attribute).is_some();
        attributes.sort_by_cached_key(|attribute| get_cost_rank(attribute).unwrap_or(usize::MAX));
        let (mut notes, mut non_numeric_names) = (Vec::new(), Vec::new());
        let (mut columns, mut skipped) = (Vec::new(), Vec::new());
        for (index, attribute) in attributes.iter().enumerate() {
            let is_cost = index == 0 && may_be_cost(attribute) && !options.named_cost;
            let negative_cost_error = attribute.first_negative.error.clone().filter(|_| is_cost);
            match negative_cost_error.or_else(|| attribute.find_first_error(source, &edges)) {
                None => columns.push(attribute),
                Some(error) if is_cost => return Err(add_minimize_help(error)),
                Some(error) => {
                    let is_complete =
                        attribute.first_invalid.is_none() && attribute.values.len() == edges.len();
                    if is_complete || attribute.is_too_long {
                        notes.push(
                            error.to_note(message!(
                                "graph-skipped-attribute",
                                name = attribute.name
                            )),
                        );
                    } else {
                        non_numeric_names.push(format!("`{}`", attribute.name));
                    }
                    skipped.push((attribute.name.clone(), error));
                }
            }
        }

        let is_signed = |column: &&Attribute| column.first_negative.error.is_some();
        columns.sort_by_key(is_signed);
        let signed_count = columns.iter().copied().filter(is_signed).count();
        let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
        let is_two_way = |edge: &Edge| options.undirected || edge.is_two_way;
        // An undirected edge would lead out of a zone's entry node.
        let is_undirected = nodes.zones.is_empty() && edges.iter().all(is_two_way);
        let mut network =
            NetworkBuilder::with_default_cost(&names, signed_count, is_undirected, memory)?;
        network.nodes = nodes;
        let mut values = Vec::new();
        for (index, edge) in edges.iter().enumerate() {
            values.clear();
            values.extend(columns.iter().map(|column| column.values[index]));
            let is_reverse =
                directions.as_ref().is_some_and(|directions| index >= directions.row_count);
            if directions.as_ref().is_some_and(|directions| directions.is_closed[index]) {
                network.add_closed_edge(edge.endpoints, is_reverse)?;
                continue;
            }
            let mut endpoints = edge.endpoints;
            if is_reverse {
                network
                    .add_reverse_edge(endpoints, &values, |column| !columns[column].is_one_way)?;
                endpoints.reverse();
            } else {
                network.add_edge(source, edge.offset, endpoints, &values)?;
            }
            if is_two_way(edge) {
                network.make_two_way(endpoints, &values)?;
            }
        }

        network.notes.extend(notes);
        columns
            .iter()
            .for_each(|column| network.record_negative(&column.name, &column.first_negative));
        let mut add_note = |text: Message| network.notes.push(Note::in_file(source.name, text));
        if !non_numeric_names.is_empty() {
            add_note(message!("graph-skipped-attributes", names = non_numeric_names));
        }
        if let [first, second, ..] = columns[..columns.len() - signed_count]
            && get_cost_rank(first) == Some(UNNAMED_RANK)
            && may_be_cost(second)
            && !options.named_cost
        {
            add_note(message!("graph-default-attribute", name = first.name));
        }
        network.skipped = skipped;
        Ok(network)
    }
}

impl Attribute {
    fn find_first_error(&self, source: Source<'_>, edges: &[Edge]) -> Option<Error> {
        let help = message!("graph-missing-attribute-help");
        if let Some((offset, cause)) = &self.first_invalid {
            return Some(source.error(*offset, cause.clone()).help(help));
        } else if let Some(edge) = edges.get(self.values.len()) {
            let cause = message!("graph-missing-attribute", name = self.name);
            return Some(source.error(edge.offset, cause).help(help));
        }
        // Check the column's sum separately, so that an overflow skips it instead of failing the
        // graph.
        let mut column_builder = Builder::new([&self.name]).ok()?;
        column_builder.allow_negative(0);
        self.values.iter().zip(edges).find_map(|(&value, edge)| {
            let error = column_builder.edge(0, 0, &[value]).err()?;
            Some(
                source
                    .error(edge.offset, error.to_message())
                    .help(message!("graph-round-column-help")),
            )
        })
    }
}
