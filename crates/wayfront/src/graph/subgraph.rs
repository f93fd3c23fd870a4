//! The subgraph that a query searches: without the edges that are infinite in a column that it uses.
//!
//! The searches never test an edge for infinity, so a graph without infinite values pays nothing.

use std::sync::{Arc, PoisonError};

use super::column::Units;
use super::query::Query;
use super::storage::{Adjacency, CachedSubgraph, Graph, SubgraphCache};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Each subgraph is about as large as its graph. Two cover a batch in which only some queries limit
/// a column.
const MAX_CACHED_SUBGRAPHS: usize = 2;

impl Graph {
    /// The maximum number of subgraphs that it caches, each at most its own size.
    #[doc(hidden)]
    pub fn max_subgraph_count(&self) -> usize {
        let columns = self.columns.iter().filter(|column| !column.infinite_edges.is_empty());
        columns.count().min(MAX_CACHED_SUBGRAPHS)
    }

    /// Runs `search` on the subgraph for `query` and `tradeoff_column`, in which edges keep their
    /// indices. A cache miss takes time linear in the graph. The subgraph is part of the graph and
    /// counts against no limit of the query, whose outcome would otherwise depend on the cache.
    pub(super) fn with_subgraph<T>(
        &self,
        query: &Query,
        tradeoff_column: Option<&str>,
        tracker: &mut LimitTracker,
        search: impl FnOnce(&Self, &mut LimitTracker) -> SearchResult<T>,
    ) -> SearchResult<T> {
        let subgraph = tracker.run_untimed(|| self.select_subgraph(query, tradeoff_column))?;
        search(subgraph.as_deref().unwrap_or(self), tracker)
    }

    /// `None` if no edge is removed.
    fn select_subgraph(
        &self,
        query: &Query,
        tradeoff_column: Option<&str>,
    ) -> SearchResult<Option<Arc<Self>>> {
        let removes_edges = |&index: &usize| {
            let column = &self.columns[index];
            !column.infinite_edges.is_empty()
                && (tradeoff_column == Some(&column.name) || query.uses_column(self, &column.name))
        };
        let columns: Vec<_> = (0..self.columns.len()).filter(removes_edges).collect();
        if columns.is_empty() {
            return Ok(None);
        }
        let mut cache = self.subgraphs.0.lock().unwrap_or_else(PoisonError::into_inner);
        let subgraph = match cache.iter().position(|entry| entry.columns == columns) {
            Some(index) => cache.remove(index).subgraph,
            None => {
                if cache.len() == MAX_CACHED_SUBGRAPHS {
                    cache.remove(0);
                }
                Arc::new(self.build_subgraph(&columns, &mut LimitTracker::unlimited())?)
            }
        };
        cache.push(CachedSubgraph { columns, subgraph: subgraph.clone() });
        Ok(Some(subgraph))
    }

    fn build_subgraph(&self, columns: &[usize], tracker: &mut LimitTracker) -> SearchResult<Self> {
        let mut is_removed = tracker.allocate_zeroed::<bool>(self.edges)?;
        for &edge in columns.iter().flat_map(|&index| &self.columns[index].infinite_edges) {
            is_removed[edge as usize] = true;
        }
        // A turn may still name a removed edge.
        let mut closed_edges = tracker.allocate_copy(&self.closed_edges)?;
        for tail in 0..self.nodes() as u32 {
            for arc in self.forward.arcs(tail) {
                let edge = self.forward.edges[arc];
                if is_removed[edge as usize] {
                    tracker.push(&mut closed_edges, (edge, [tail, self.forward.heads[arc]]))?;
                }
            }
        }
        let mut filter = |adjacency| self.filter_arcs(adjacency, &is_removed, tracker);
        let forward = filter(&self.forward)?;
        let backward = self.backward.as_ref().map(filter).transpose()?;
        tracker.free(is_removed);
        let (columns, subgraphs) = (self.columns.clone(), SubgraphCache::default());
        Ok(Self { columns, edges: self.edges, closed_edges, forward, backward, subgraphs })
    }

    fn filter_arcs(
        &self,
        adjacency: &Adjacency,
        is_removed: &[bool],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Adjacency> {
        let (mut first_arc, mut kept_arcs) =
            (tracker.allocate_zeroed::<u32>(adjacency.first_arc.len())?, Vec::new());
        tracker.reserve(&mut kept_arcs, adjacency.heads.len())?;
        for node in 0..self.nodes() {
            let arcs = adjacency
                .arcs(node as u32)
                .filter(|&arc| !is_removed[adjacency.edges[arc] as usize]);
            kept_arcs.extend(arcs.map(|arc| arc as u32));
            first_arc[node + 1] = kept_arcs.len() as u32;
        }
        let mut gather = |values: &[u32]| {
            let mut kept_values = Vec::new();
            tracker.reserve(&mut kept_values, kept_arcs.len())?;
            kept_values.extend(kept_arcs.iter().map(|&arc| values[arc as usize]));
            SearchResult::Ok(kept_values)
        };
        let (heads, edges) = (gather(&adjacency.heads)?, gather(&adjacency.edges)?);
        let units = Units::gather_columns(&adjacency.units, &self.columns, &kept_arcs, tracker)?;
        tracker.free(kept_arcs);
        Ok(Adjacency { first_arc, heads, edges, units })
    }
}
