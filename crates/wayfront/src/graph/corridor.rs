//! The nodes that a feasible route can visit: those whose distance from the start plus distance to
//! the goal is within each resource limit. They are far fewer than the nodes that a backward search
//! reaches, so searches that are restricted to them are cheap.

use super::dijkstra::{ShortestPathTree, Weights};
use super::heuristic::Extent;
use super::query::SearchContext;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::table::Table;

#[derive(Default)]
pub(super) struct Corridor {
    /// For each node, the number of leading resources whose limits admit it.
    admission_counts: Table<u32>,
    resource_count: u32,
}

impl Corridor {
    /// Filters the nodes by each resource in turn, and grows its tree within the remaining nodes.
    /// `trees` has one tree per column, and that of the first resource must have settled the start.
    /// Returns `false` if no route is feasible.
    pub(super) fn build(
        &mut self,
        context: SearchContext,
        trees: &mut [ShortestPathTree],
        forward_tree: &mut ShortestPathTree,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        let SearchContext { graph, query, columns } = context;
        self.admission_counts.reset(graph.nodes(), tracker)?;
        self.resource_count = 0;
        for (&column, tree) in columns.iter().zip(trees).skip(1) {
            let max_distance = query.get_max_distance(graph, column);
            let extent = Extent::within(max_distance);
            if self.resource_count > 0 {
                let weights = Weights::backward(graph, column);
                let get_weights = |arc| [weights.get(arc), 0];
                let admit_node = |node, _| self.contains(node);
                tree.grow_with(graph.backward(), get_weights, admit_node, extent, tracker)?;
            }
            if tree.get_lower_bound(query.start) > max_distance {
                return Ok(false);
            }

            let (weights, previous_count) = (Weights::forward(graph, column), self.resource_count);
            let mut counts = self.admission_counts.view();
            counts.set(query.start as usize, previous_count + 1);
            let admit_node = |node: u32, distance: u64| {
                let is_admitted = counts.items[node as usize] >= previous_count
                    && distance.saturating_add(tree.get_lower_bound(node)) <= max_distance;
                if is_admitted {
                    counts.set(node as usize, previous_count + 1);
                }
                is_admitted
            };
            forward_tree.start_with(
                &graph.forward,
                &|arc| weights.get(arc),
                query.start,
                tracker,
            )?;
            let get_weights = |arc| [weights.get(arc), 0];
            forward_tree.grow_with(&graph.forward, get_weights, admit_node, extent, tracker)?;
            self.resource_count += 1;
        }
        Ok(true)
    }

    #[inline(always)]
    pub(super) fn contains(&self, node: u32) -> bool {
        self.admission_counts[node as usize] == self.resource_count
    }
}
