//! TNTP, the road networks of transport research. Nodes below `<FIRST THRU NODE>` are zones.

use wayfront::graph::Graph;
use wayfront::message;

use super::GraphOptions;
use super::attributes::{Attributes, Edge};
use super::builder::NetworkBuilder;
use super::cell::normalize_cell;
use super::node_names::{Interner, Names, Nodes};
use super::words::{
    NODE_FIELD_NAME, check_count, check_isolated_nodes, make_node_count_field, parse_integer,
    split_words, starts_with_any,
};
use crate::numbers::MAX_TITLE_LINES;
use crate::source::Source;
use crate::{Field, Line, MemoryBudget, Result};

/// It exceeds the attribute limit, so a truncated line is still rejected.
const MAX_FIELDS: usize = 1024;
const STANDARD_COLUMNS: [&str; 8] =
    ["capacity", "length", "free_flow_time", "b", "power", "speed", "toll", "link_type"];
/// The default cost, in order of preference. The first column is a capacity, so it is unsuitable.
const COSTS: &[&str] = &["free_flow_time", "fftt", "length"];

/// The name and the value of a line such as `<NUMBER OF NODES> 24`.
fn parse_tag(line: Line<'_>) -> Option<(Vec<u8>, Line<'_>)> {
    let rest = line.bytes.trim_ascii_start().strip_prefix(b"<")?;
    let (name, remainder) = rest.split_at(memchr::memchr(b'>', rest)?);
    let remainder = line.slice(line.end() + 1 - remainder.len(), line.end());
    Some((
        name.trim_ascii().to_ascii_uppercase(),
        split_words(remainder).next().unwrap_or(remainder),
    ))
}

/// Each number comes with its offset.
#[derive(Default)]
struct Metadata {
    nodes: Option<(u64, usize)>,
    links: Option<(u64, usize)>,
    first_thru_node: Option<(u64, usize)>,
}

impl Metadata {
    fn record_tag(&mut self, source: Source<'_>, name: &[u8], value: Line<'_>) -> Result<()> {
        let (slot, field) = match name {
            b"NUMBER OF NODES" => (&mut self.nodes, make_node_count_field(0)),
            b"NUMBER OF LINKS" => {
                (&mut self.links, Field::new("field-link-count", 0, Graph::MAX_EDGES as u64))
            }
            b"FIRST THRU NODE" => {
                (&mut self.first_thru_node, Field::new(NODE_FIELD_NAME, 0, u64::MAX))
            }
            b"TOTAL OD FLOW" => {
                let error = source.error(value.offset, message!("tntp-trips"));
                return Err(error.help(message!("tntp-trips-help")));
            }
            _ => return Ok(()),
        };
        *slot = Some((parse_integer(source, value, field)?, value.offset));
        Ok(())
    }
}

/// The names of the `count` columns, if `comment` gives them: `Free Flow Time (min)` is
/// `free_flow_time`.
fn parse_header(comment: Line<'_>, count: usize) -> Option<Vec<String>> {
    let text = comment.as_str().trim().trim_start_matches('~');
    let text = text.split(';').next()?.trim().to_lowercase();
    let separator = if text.contains('\t') { '\t' } else { ' ' };
    let names: Vec<_> = (text.split(separator))
        .filter_map(|name| Some(normalize_cell(name.split('(').next()?.as_bytes())))
        .filter(|name| !name.is_empty())
        .map(|name| name.replace(' ', "_"))
        .collect();
    let is_header = ["init", "tail", "from"].iter().any(|start| text.starts_with(start));
    // Between spaces, names of several words are ambiguous.
    let is_unambiguous = separator == '\t' || names.len() == 2 + count;
    (is_header && is_unambiguous).then(|| names.into_iter().skip(2).collect())
}

fn is_comment(line: &Line<'_>) -> bool {
    starts_with_any(line.bytes, b"~")
}

/// The attributes for the `count` values of the first link, which is at `offset`.
fn intern_columns(
    source: Source<'_>,
    offset: usize,
    count: usize,
    attributes: &mut Attributes<'_>,
) -> Result<Vec<usize>> {
    let preceding_lines = source.non_blank_lines().take_while(|line| line.offset < offset);
    let header_names =
        preceding_lines.filter(is_comment).filter_map(|line| parse_header(line, count)).last();
    let get_name = |index: usize| {
        let header_name = header_names.as_ref().and_then(|names| names.get(index).cloned());
        header_name
            .or_else(|| STANDARD_COLUMNS.get(index).map(|&name| name.to_owned()))
            .unwrap_or_else(|| format!("column{}", index + 3))
    };
    (0..count).map(|index| attributes.intern_name(&get_name(index), offset)).collect()
}

/// Splits a link at single tabs, which preserves its empty fields.
fn split_at_tabs(link: Line<'_>) -> Vec<Line<'_>> {
    if !link.bytes.trim_ascii().contains(&b'\t') {
        return split_words(link).collect();
    }
    let mut offset = link.end() - link.bytes.trim_ascii_start().len();
    let make_field = |bytes| {
        let field = Line { offset, bytes };
        offset = field.end() + 1;
        field
    };
    link.bytes.trim_ascii().split(|&byte| byte == b'\t').take(MAX_FIELDS).map(make_field).collect()
}

/// Reads every line. The endpoints keep the file's numbering.
fn read_lines(source: Source<'_>, attributes: &mut Attributes<'_>) -> Result<Metadata> {
    let (mut metadata, mut link_columns) = (Metadata::default(), None);
    for line in source.non_blank_lines().filter(|line| !is_comment(line)) {
        if let Some((name, value)) = parse_tag(line) {
            metadata.record_tag(source, &name, value)?;
            continue;
        }
        let end = memchr::memchr(b';', line.bytes).map_or(line.end(), |index| line.offset + index);
        let link = line.slice(line.offset, end);
        let mut fields: Vec<_> = split_words(link).take(MAX_FIELDS).collect();
        if link_columns.as_ref().is_some_and(|columns: &Vec<_>| fields.len() < 2 + columns.len()) {
            fields = split_at_tabs(link);
        }
        let mut values = fields.into_iter();
        let mut parse_node = || {
            let word = values.next().unwrap_or(line.slice(end, end));
            parse_integer(source, word, Field::new(NODE_FIELD_NAME, 0, u32::MAX.into()))
                .map(|node| node as usize)
        };
        let (endpoints, count) = ([parse_node()?, parse_node()?], values.len());
        let columns = match &mut link_columns {
            Some(columns) => columns,
            none => none.insert(intern_columns(source, line.offset, count, attributes)?),
        };
        if count != columns.len() {
            let cause =
                message!("tntp-field-count", expected = columns.len() + 2, actual = count + 2);
            return Err(source.error(end, cause).help(message!("tntp-field-count-help")));
        }
        attributes.push_edge(Edge { offset: line.offset, endpoints, is_two_way: false })?;
        for (&column, value) in columns.iter().zip(values) {
            attributes.set_value(column, value.bytes, value.offset)?;
        }
    }
    Ok(metadata)
}

/// Renumbers the endpoints from 0.
fn renumber_nodes(
    source: Source<'_>,
    metadata: &Metadata,
    attributes: &mut Attributes<'_>,
) -> Result<Nodes> {
    let Attributes { edges, memory, .. } = attributes;
    let first_thru_node = metadata.first_thru_node.map_or(0, |(node, _)| node);
    let (count, offset) = metadata.nodes.unwrap_or_default();
    if edges.iter().flat_map(|edge| edge.endpoints).all(|node| (1..=count).contains(&(node as u64)))
    {
        check_isolated_nodes(source, offset, count, edges.len() as u64)?;
        memory.charge(8 * count)?;
        edges.iter_mut().for_each(|edge| edge.endpoints = edge.endpoints.map(|node| node - 1));
        let zones = first_thru_node.saturating_sub(1).min(count) as usize;
        return Ok(Nodes { names: Names::Numbers(count as usize), zones: (0..zones).collect() });
    }
    // Some networks keep the node numbers of the larger map that they were extracted from.
    let (mut names, mut zones) = (Interner::default(), Vec::new());
    for node in edges.iter_mut().flat_map(|edge| &mut edge.endpoints) {
        let (next_node, is_zone) = (names.len(), (*node as u64) < first_thru_node);
        *node = names.intern(&node.to_string(), memory)?;
        zones.extend((is_zone && *node == next_node).then_some(next_node));
    }
    Ok(Nodes { names: Names::Interned(names), zones })
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    let lines = source.non_blank_lines().filter(|line| !is_comment(line));
    let mut tags = lines.take(MAX_TITLE_LINES).filter_map(parse_tag);
    if !tags.any(|(name, _)| name.starts_with(b"NUMBER OF ")) {
        return Ok(None);
    }
    let mut attributes = Attributes::new(source, memory);
    let metadata = read_lines(source, &mut attributes)?;
    if attributes.edges.is_empty() {
        return Err(source.error_at_end(message!("tntp-no-links")));
    } else if let Some((expected_count, offset)) = metadata.links {
        check_count(
            source,
            offset,
            "graph-records-links",
            expected_count,
            attributes.edges.len() as u64,
        )?;
    }
    let nodes = renumber_nodes(source, &metadata, &mut attributes)?;
    attributes.finish(nodes, COSTS, options).map(Some)
}
