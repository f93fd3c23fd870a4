//! GraphML, parsed as a stream, since a city's street network takes hundreds of megabytes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use wayfront::message;
use wayfront::message::Message;

use super::GraphOptions;
use super::attributes::{Attributes, Edge};
use super::builder::NetworkBuilder;
use super::cell::normalize_cell;
use super::cost::FALLBACK_COSTS;
use super::node_names::{Interner, Names, Nodes};
use crate::characters::to_str;
use crate::source::Source;
use crate::{Error, MemoryBudget, Note, Result};

const MAX_DEPTH: usize = 64;

/// An element that is open.
#[derive(Clone, Copy)]
enum Element {
    Root,
    /// The declaration of an attribute of edges.
    Key(usize),
    Default(usize),
    Graph {
        /// `None` if it has no `edgedefault`.
        is_directed: Option<bool>,
    },
    Node(usize),
    /// The value of a node's `name`.
    NodeName(usize),
    Edge,
    /// An edge's value for an attribute, and its offset.
    Data(usize, usize),
    /// Anything that does not affect routes, such as a drawing.
    Other,
}

struct Document<'a> {
    attributes: Attributes<'a>,
    names: Interner,
    /// Attributes by their key's id, and `None` for a key of drawing data. NetworkX declares
    /// one name twice if its values are of two types.
    keys: HashMap<String, Option<usize>>,
    defaults: BTreeMap<usize, String>,
    open_elements: Vec<Element>,
    has_graph: bool,
    /// The direction of an edge for which the file gives none.
    is_undirected: bool,
    /// Whether igraph wrote it. Its ids are only `n0`, `n1` and so on, and `name` has the real
    /// names.
    is_igraph: bool,
    /// The id of the key that declares the nodes' `name`.
    name_key: Option<String>,
    /// The distinct values of `name`, as long as each node so far has its own.
    vertex_names: Interner,
    /// The text of the open `<data>` or `<default>`.
    text: String,
}

#[cold]
fn make_xml_error(source: Source<'_>, offset: usize, error: quick_xml::Error) -> Error {
    source.error(offset, message!("graphml-syntax", cause = error.to_string()))
}

pub(super) fn read(
    source: Source<'_>,
    options: &GraphOptions,
    memory: &MemoryBudget,
) -> Result<Option<NetworkBuilder>> {
    if !source.has_xml_root("graphml") {
        return Ok(None);
    }
    let mut reader = Reader::from_str(to_str(source.bytes));
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document {
        attributes: Attributes::new(source, memory),
        names: Interner::default(),
        keys: HashMap::new(),
        defaults: BTreeMap::new(),
        open_elements: Vec::new(),
        has_graph: false,
        is_undirected: options.undirected,
        is_igraph: false,
        name_key: None,
        vertex_names: Interner::default(),
        text: String::new(),
    };
    document.attributes.has_optional_weight = true;
    loop {
        let offset = reader.buffer_position() as usize;
        match reader.read_event().map_err(|error| make_xml_error(source, offset, error))? {
            Event::Start(tag) => document.start_element(&Tag { source, offset, tag })?,
            Event::End(_) => document.end_element()?,
            Event::Text(text) => document.append_text(&text),
            Event::CData(text) => document.append_text(&text),
            Event::GeneralRef(reference) => match reference.resolve_char_ref() {
                Ok(Some(character)) => document.append_text(character.encode_utf8(&mut [0; 4])),
                _ => match resolve_predefined_entity(&reference) {
                    Some(text) => document.append_text(text),
                    None => document.append_text(&format!("&{};", &*reference)),
                },
            },
            Event::Comment(text) if text.trim() == "Created by igraph" => document.mark_igraph(),
            Event::Eof => break,
            _ => {}
        }
    }
    if !document.open_elements.is_empty() {
        let error = source.error_at_end(message!("graphml-truncated"));
        return Err(error.help(message!("graphml-truncated-help")));
    } else if document.names.len() == 0 {
        return Err(source.error_at_end(message!("graphml-no-nodes")));
    }
    let Document { attributes, names: ids, vertex_names, is_igraph, name_key, .. } = document;
    let has_names = is_igraph
        && name_key.is_some()
        && ids.names().enumerate().all(|(node, id)| id == format!("n{node}"));
    let is_named = has_names && vertex_names.len() == ids.len();
    let names = if is_named { Names::Igraph(vertex_names) } else { Names::Interned(ids) };
    let mut network =
        attributes.finish(Nodes { names, zones: Vec::new() }, FALLBACK_COSTS, options)?;
    if has_names && !is_named {
        network.notes.push(Note::in_file(source.name, message!("graphml-named-by-id")));
    }
    Ok(Some(network))
}

struct Tag<'a> {
    source: Source<'a>,
    offset: usize,
    tag: BytesStart<'a>,
}

impl Tag<'_> {
    fn error(&self, message: Message) -> Error {
        self.source.error(self.offset, message)
    }

    fn get_attribute(&self, name: &str) -> Result<Option<Cow<'_, str>>> {
        let attribute = self.tag.try_get_attribute(name);
        let attribute =
            attribute.map_err(|error| make_xml_error(self.source, self.offset, error.into()))?;
        let value = attribute.map(|attribute| attribute.normalized_value(XmlVersion::Implicit1_0));
        value.transpose().map_err(|error| make_xml_error(self.source, self.offset, error))
    }

    /// A required attribute, normalized as names are.
    fn require_attribute(&self, name: &str) -> Result<String> {
        let value = self.get_attribute(name)?.unwrap_or_default();
        let value = normalize_cell(value.as_bytes());
        if value.is_empty() {
            return Err(self.error(message!("graphml-missing-attribute", name)));
        }
        Ok(value.into_owned())
    }

    /// Parses an optional Boolean attribute.
    fn parse_flag(
        &self,
        name: &str,
        true_words: &[&str],
        false_words: &[&str],
    ) -> Result<Option<bool>> {
        let Some(value) = self.get_attribute(name)? else { return Ok(None) };
        let is_among = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        if !is_among(true_words) && !is_among(false_words) {
            return Err(self.error(message!(
                "graphml-invalid-flag",
                name,
                first = true_words[0],
                second = false_words[0]
            )));
        }
        Ok(Some(is_among(true_words)))
    }
}

impl Document<'_> {
    fn start_element(&mut self, tag: &Tag<'_>) -> Result<()> {
        if self.open_elements.len() == MAX_DEPTH {
            return Err(tag.error(message!("graphml-too-deep", max = MAX_DEPTH)).past_limit());
        }
        let element = match (self.open_elements.last().copied(), tag.tag.local_name().into_inner())
        {
            (None, _) => Element::Root,
            (Some(Element::Root), "key") => self.start_key(tag)?,
            (Some(Element::Key(attribute)), "default") => Element::Default(attribute),
            (Some(Element::Root), "graph") if self.has_graph => {
                return Err(tag
                    .error(message!("graphml-second-graph"))
                    .help(message!("graphml-second-graph-help")));
            }
            (Some(Element::Root | Element::Node(_)), "graph") => {
                self.has_graph = true;
                let is_directed = tag.parse_flag("edgedefault", &["directed"], &["undirected"])?;
                Element::Graph { is_directed: is_directed.or(self.is_undirected.then_some(false)) }
            }
            (Some(Element::Graph { .. }), "node") => Element::Node(self.intern_node(tag, "id")?),
            (Some(Element::Node(node)), "data")
                if self.is_igraph
                    && tag.get_attribute("key")?.as_deref() == self.name_key.as_deref() =>
            {
                Element::NodeName(node)
            }
            (Some(Element::Graph { is_directed }), "edge") => {
                let endpoints =
                    [self.intern_node(tag, "source")?, self.intern_node(tag, "target")?];
                let edge_flag = tag.parse_flag("directed", &["true", "1"], &["false", "0"])?;
                let is_two_way = !edge_flag.or(is_directed).ok_or_else(|| {
                    let error = tag.error(message!("graphml-no-edge-default"));
                    error.help(message!("graphml-no-edge-default-help"))
                })?;
                self.attributes.push_edge(Edge { offset: tag.offset, endpoints, is_two_way })?;
                Element::Edge
            }
            (Some(Element::Edge), "data") => self.start_data(tag)?,
            (Some(Element::Other | Element::Data(..) | Element::Default(_)), _) => Element::Other,
            (_, name @ ("hyperedge" | "locator" | "graph" | "node" | "edge")) => {
                let error = tag.error(message!("graphml-unsupported-element", name));
                return Err(error.help(message!("graphml-unsupported-element-help")));
            }
            _ => Element::Other,
        };
        self.open_elements.push(element);
        Ok(())
    }

    fn intern_node(&mut self, tag: &Tag<'_>, name: &str) -> Result<usize> {
        self.names.intern(&tag.require_attribute(name)?, &mut self.attributes.memory)
    }

    /// igraph reads a missing weight as NaN, not as 1.
    fn mark_igraph(&mut self) {
        (self.is_igraph, self.attributes.has_optional_weight) = (true, false);
    }

    fn start_key(&mut self, tag: &Tag<'_>) -> Result<Element> {
        let domain = tag.get_attribute("for")?;
        if domain.as_deref() == Some("node")
            && tag.get_attribute("attr.name")?.as_deref() == Some("name")
        {
            self.name_key = tag.get_attribute("id")?.map(Cow::into_owned);
            if self.name_key.as_deref() == Some("v_name") {
                self.mark_igraph();
            }
        }
        if !matches!(domain.as_deref(), None | Some("edge" | "all")) {
            return Ok(Element::Other);
        }
        let id = tag.require_attribute("id")?;
        let name = tag.require_attribute("attr.name").unwrap_or_else(|_| id.clone());
        let attribute = match tag.get_attribute("yfiles.type")? {
            Some(_) => None,
            None => Some(self.attributes.intern_name(&name, tag.offset)?),
        };
        // An upper bound on an entry of `keys`, besides its id.
        const KEY_BYTES: u64 = 128;
        self.attributes.memory.charge(KEY_BYTES + id.len() as u64)?;
        self.keys.insert(id, attribute);
        Ok(attribute.map_or(Element::Other, Element::Key))
    }

    fn start_data(&mut self, tag: &Tag<'_>) -> Result<Element> {
        let key = tag.require_attribute("key")?;
        let attribute = match self.keys.get(&key) {
            Some(&declared) => declared,
            // Some databases declare no keys, and use the names.
            None => Some(self.attributes.intern_name(&key, tag.offset)?),
        };
        Ok(attribute.map_or(Element::Other, |attribute| Element::Data(attribute, tag.offset)))
    }

    fn append_text(&mut self, text: &str) {
        if let Some(Element::Data(..) | Element::Default(_) | Element::NodeName(_)) =
            self.open_elements.last()
        {
            self.text.push_str(text);
        }
    }

    fn end_element(&mut self) -> Result<()> {
        match self.open_elements.pop() {
            Some(Element::Default(attribute)) => {
                // The default is parsed for each edge, so it is truncated. No valid number is
                // longer.
                const MAX_DEFAULT_LENGTH: usize = 128;
                self.defaults
                    .insert(attribute, self.text.trim().chars().take(MAX_DEFAULT_LENGTH).collect());
                self.text.clear();
            }
            Some(Element::Data(attribute, offset)) => {
                self.attributes.set_value(attribute, self.text.as_bytes(), offset)?;
                self.text.clear();
            }
            Some(Element::NodeName(node)) => {
                let name = normalize_cell(self.text.as_bytes());
                if node == self.vertex_names.len() && !name.is_empty() {
                    self.vertex_names.intern(&name, &mut self.attributes.memory)?;
                }
                self.text.clear();
            }
            Some(Element::Edge) => {
                let offset = self.attributes.edges.last().map_or(0, |edge| edge.offset);
                for (&attribute, default) in &self.defaults {
                    if self.attributes.needs_value(attribute) {
                        self.attributes.set_value(attribute, default.as_bytes(), offset)?;
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}
