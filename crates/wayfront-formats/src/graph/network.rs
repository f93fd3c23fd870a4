//! A graph with the names that its file gave it.

use std::borrow::Cow;
use std::fmt;

use wayfront::graph::{Graph, Query, Value};
use wayfront::message;
use wayfront::message::Message;

use super::cell::{is_same_name, normalize_cell};
use super::node_names::{Names, Nodes};
use crate::excerpt::shorten;
use crate::suggest::suggest_name;
use crate::{Error, Note, Result};

/// A graph that was read, with the names of its nodes.
#[non_exhaustive]
pub struct Network {
    /// The nodes and edges.
    pub graph: Graph,
    /// What was skipped or inferred.
    pub notes: Vec<Note>,
    pub(super) file: String,
    pub(super) nodes: Nodes,
    /// The skipped columns, each with the error for using it.
    pub(super) skipped: Vec<(String, Error)>,
    /// The columns with negative values, each with the error for using it as a cost or a limit.
    pub(super) signed: Vec<(String, Error)>,
    /// The signed columns that a tank cannot use either, since a negative value is on a two-way
    /// edge.
    pub(super) two_way_signed: Vec<(String, Error)>,
    pub(super) embedded_query: EmbeddedQuery,
}

/// The query that an OR-Library file carries.
#[derive(Default)]
pub(super) struct EmbeddedQuery {
    pub(super) endpoints: Option<(usize, usize)>,
    pub(super) limits: Vec<(String, Value)>,
    /// The nodes that consume a resource themselves, in ascending order. The edges account for that
    /// only on a route that starts at node 0.
    pub(super) consuming_nodes: Vec<usize>,
}

impl Network {
    /// The query for a route between two nodes. Unlike [`Query::new`], it can end at a zone of a
    /// TNTP file: no route may pass through one, so its edges enter a second node of the same name.
    /// If an OR-Library file's vertex uses do not apply between these ends, its search is an error.
    ///
    /// ```
    /// use wayfront::graph::Router;
    /// use wayfront_formats::{GraphOptions, read_graph};
    ///
    /// let file = b"<NUMBER OF NODES> 2\n<FIRST THRU NODE> 2\n2 1 900 5 ;\n";
    /// let network = read_graph(&[("net.tntp", file)], &GraphOptions::default())?;
    /// let query = network.query(network.node("2")?, network.node("1")?);
    /// let route = Router::new(&network.graph).route(&query).unwrap().found().unwrap();
    /// assert_eq!((route.cost(), &*network.name(route.path()[1])), (5.into(), "1"));
    /// # Ok::<(), wayfront_formats::Error>(())
    /// ```
    pub fn query(&self, from: usize, to: usize) -> Query {
        let query = Query::new(from, self.goal(from, to));
        match self.check_ends(from, Some(to)) {
            Ok(()) => query,
            // The core crate displays an error without a catalog, so it needs the English text.
            Err(error) => query.reject(crate::Message {
                english: Some(error.to_string().into()),
                ..error.to_message()
            }),
        }
    }

    /// Fails if the sums of a route between these ends would omit a node's own consumption. With no
    /// goal, it checks the routes to every other node.
    #[doc(hidden)]
    pub fn check_ends(&self, from: usize, to: Option<usize>) -> Result<()> {
        let has_consumption =
            |node| self.embedded_query.consuming_nodes.binary_search(&node).is_ok();
        let message = if from != 0 && has_consumption(from) {
            message!("or-library-invalid-start", vertex = from + 1)
        } else if to.map_or(from != 0, |to| to == 0) && has_consumption(0) {
            message!("or-library-invalid-goal")
        } else {
            return Ok(());
        };
        let help = message!("or-library-endpoints-help");
        Err(Error::malformed(&self.file, message).help(help))
    }

    /// The nodes for which [`check_ends`](Self::check_ends) may fail.
    #[doc(hidden)]
    pub fn consuming_nodes(&self) -> &[usize] {
        &self.embedded_query.consuming_nodes
    }

    /// The columns that no query can use, each with the reason.
    #[doc(hidden)]
    pub fn unusable_columns(&self) -> impl Iterator<Item = &(String, Error)> {
        self.skipped.iter().chain(&self.two_way_signed)
    }

    /// The node of the graph at which a route from `from` to `to` ends: `to`, or its second node if
    /// it is a [zone](Self::query). Give it to [`Query::between`], or look it up in distances.
    pub fn goal(&self, from: usize, to: usize) -> usize {
        if from == to { to } else { self.nodes.get_entry_node(to) }
    }

    /// The zones. Their second nodes are the graph's last, in this order.
    #[doc(hidden)]
    pub fn zones(&self) -> &[usize] {
        &self.nodes.zones
    }

    /// The node of this name. The lookup is case-sensitive and ignores the Unicode form. A name
    /// that exists takes expected O(1) time.
    ///
    /// # Errors
    ///
    /// If there is none. The error suggests one.
    pub fn node(&self, name: &str) -> Result<usize> {
        self.resolve_node(name, &|message| Error::malformed(&self.file, message))
    }

    pub(super) fn resolve_node(
        &self,
        name: &str,
        make_error: &dyn Fn(Message) -> Error,
    ) -> Result<usize> {
        let name = normalize_cell(name.as_bytes());
        self.nodes.names.find_node(&name).ok_or_else(|| {
            let message = message!("graph-unknown-node", name = shorten(name.as_bytes()));
            make_error(message).help(self.nodes.names.suggest_node(&name))
        })
    }

    /// The name of a node.
    ///
    /// # Panics
    ///
    /// It may, if the graph has no such node.
    pub fn name(&self, node: usize) -> Cow<'_, str> {
        self.nodes.name(node)
    }

    /// Whether the nodes' names are just their numbers from 1.
    #[doc(hidden)]
    pub fn is_numbered(&self) -> bool {
        matches!(self.nodes.names, Names::Numbers(_))
    }

    /// The graph's own spelling of a column, given its name in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none, with a suggestion, or it was skipped or has a negative value, with the
    /// location.
    pub fn column(&self, name: &str) -> Result<&str> {
        self.resolve_column(name, &|message| Error::malformed(&self.file, message))
    }

    /// Like [`column`](Self::column), for a tank: it may have negative values.
    ///
    /// # Errors
    ///
    /// If there is none, it was skipped, or it has a negative value on a two-way edge.
    pub fn tank_column(&self, name: &str) -> Result<&str> {
        let column =
            self.resolve_signed_column(name, &|message| Error::malformed(&self.file, message))?;
        let two_way = self.two_way_signed.iter().find(|(candidate, _)| candidate == column);
        two_way.map_or(Ok(column), |(_, error)| Err(error.clone()))
    }

    pub(super) fn resolve_column(
        &self,
        name: &str,
        make_error: &dyn Fn(Message) -> Error,
    ) -> Result<&str> {
        let column = self.resolve_signed_column(name, make_error)?;
        let signed = self.signed.iter().find(|(candidate, _)| candidate == column);
        signed.map_or(Ok(column), |(_, error)| Err(error.clone()))
    }

    pub(super) fn resolve_signed_column(
        &self,
        name: &str,
        make_error: &dyn Fn(Message) -> Error,
    ) -> Result<&str> {
        let name = normalize_cell(name.as_bytes());
        // Attributes may differ in letter case alone.
        let is_skipped = self.skipped.iter().any(|(candidate, _)| *candidate == name);
        if let Some(exact) =
            self.graph.columns().find(|&candidate| candidate == name && !is_skipped)
        {
            return Ok(exact);
        } else if let Some((_, error)) =
            self.skipped.iter().find(|(candidate, _)| is_same_name(candidate, &name))
        {
            return Err(error.clone());
        }
        self.graph.columns().find(|candidate| is_same_name(candidate, &name)).ok_or_else(|| {
            let message = message!("graph-unknown-column", name = shorten(name.as_bytes()));
            make_error(message).help(suggest_name(&name, self.graph.columns()))
        })
    }

    /// The start and the goal, if the file carries them, as an OR-Library file does.
    pub fn ends(&self) -> Option<(usize, usize)> {
        self.embedded_query.endpoints
    }

    /// The upper limits that the file carries, each with its column.
    pub fn limits(&self) -> &[(String, Value)] {
        &self.embedded_query.limits
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("graph", &self.graph).finish_non_exhaustive()
    }
}
