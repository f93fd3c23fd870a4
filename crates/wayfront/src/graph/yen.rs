//! The K best loopless routes. Yen's spur search is an A* label search, so it honors the limits.

use super::backward_trees::BackwardTrees;
use super::heuristic::{Extent, Heuristic, INFINITY};
use super::label_search::CallbackSearch;
use super::query::{Query, SearchContext, SideConstraint};
use super::results::Route;
use super::router::Router;
use super::value::Value;
use crate::error::check_range;
use crate::message::error_message;
use crate::support::limit_tracker::{LimitTracker, SearchResult, into_outcome};
use crate::support::yen::{Spur, SpurOutcome, SpurSearch, Yen};
use crate::term::Term;
use crate::{Error, Outcome, Result};

impl Router<'_> {
    /// The `count` cheapest routes that repeat no node and satisfy the query's limits, cheapest
    /// first, or all of them if there are fewer. Parallel edges make different routes. A stopped
    /// search returns those that it has found.
    ///
    /// Each route takes at most a few searches for each of its nodes, and usually one in total.
    ///
    /// ```
    /// # use wayfront::graph::{Graph, Query, Router};
    /// let graph = Graph::from_edges(["km"], [(0, 1, [8]), (0, 1, [3]), (0, 1, [5])])?;
    /// let routes = Router::new(&graph).best(&Query::new(0, 1), 2)?.found().unwrap();
    /// assert_eq!([routes[0].edges(), routes[1].edges()], [[1], [2]]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`route`](Self::route), or if `count` is 0, or the query has tanks, windows or turns.
    pub fn best(&mut self, query: &Query, count: usize) -> Result<Outcome<Vec<Route>, Value>> {
        let resolved = query.resolve(self.graph)?;
        check_range(Term::RouteCount, count as u64, 1, u64::MAX)?;
        if let Some(constraint) = query.get_first_side_constraint() {
            return Err(Error::unsupported(error_message!(
                "core-graph-best-side-constraint",
                "`best` takes no {kind}: it lists routes that repeat no node, and with {kind} the \
                 cheapest may repeat one; `route` finds that",
                kind = match constraint {
                    SideConstraint::Tanks => "tanks",
                    SideConstraint::Windows => "windows",
                    SideConstraint::Turns => "turns",
                }
            )));
        }
        let (mut routes, mut lower_bound) = (Vec::new(), 0);
        let tracker = &mut LimitTracker::start(&self.limits);
        let result = self.graph.with_subgraph(query, None, tracker, |graph, tracker| {
            let columns = &resolved.collect_limited_columns(graph);
            let mut search = GraphSpurSearch {
                context: SearchContext { graph, query: &resolved, columns },
                heuristic: BackwardTrees::default(),
                label_search: CallbackSearch::new(&graph.forward, columns),
                scratch_sums: vec![0; columns.len()],
                lower_bound: 0,
                min_cost: 0,
            };
            let result = search.find_routes(count, &mut routes, tracker);
            lower_bound = search.lower_bound;
            result
        });
        match result {
            Ok(()) if !routes.is_empty() => Ok(Outcome::Found(routes)),
            result => {
                let bound = self.graph.columns[resolved.cost_column].to_value(lower_bound);
                into_outcome(result.map(|()| None), bound, || Some(routes))
            }
        }
    }
}

struct GraphSpurSearch<'a, H> {
    context: SearchContext<'a, 'a>,
    heuristic: H,
    label_search: CallbackSearch<'a>,
    scratch_sums: Vec<u128>,
    /// A lower bound on the routes that have not been returned.
    lower_bound: u128,
    /// The cost of the best route, or a lower bound until it is found.
    min_cost: u128,
}

impl<H: Heuristic> GraphSpurSearch<'_, H> {
    fn find_routes(
        &mut self,
        count: usize,
        routes: &mut Vec<Route>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        tracker.check_limits()?;
        let context @ SearchContext { graph, query, columns } = self.context;
        self.heuristic.set_target(graph, columns, query.goal, tracker)?;
        for lane in 0..columns.len() {
            let extent = Extent::within(context.get_max_distance(lane));
            let extent = if lane == 0 { extent.stop_at(query.start) } else { extent };
            self.heuristic.tighten_bounds(graph, lane, extent, tracker)?;
        }
        let mut yen = Yen::new(graph.nodes(), tracker)?;
        let Some(bound) =
            get_cost_bound(context, &self.heuristic, query.start, &self.create_sums())
        else {
            return Ok(());
        };
        self.min_cost = bound;
        yen.add_start(query.start, bound, tracker)?;
        while routes.len() < count
            && let Some(path) = yen.find_next_path(self, tracker)?
        {
            tracker.charge(Route::estimate_bytes(path.edges.len()))?;
            let arcs: Vec<_> = path.edges.iter().map(|&arc| graph.get_path_arc(arc)).collect();
            if routes.is_empty() {
                self.min_cost = path.sums[0];
            }
            tracker.push(routes, Route::from_path(graph, query, &arcs))?;
        }
        Ok(())
    }
}

/// A lower bound on the final cost of a label at `node`. `None` if it must violate a limit.
fn get_cost_bound(
    context: SearchContext,
    heuristic: &impl Heuristic,
    node: u32,
    sums: &[u128],
) -> Option<u128> {
    let estimate_sum = |lane: usize| {
        let (column, bound) = (context.columns[lane], heuristic.get_lower_bound(lane, node));
        let sum = sums[lane] + (u128::from(bound) << context.graph.columns[column].shift());
        (bound < INFINITY && sum <= context.query.limits[column]).then_some(sum)
    };
    estimate_sum(0).filter(|_| (1..sums.len()).all(|lane| estimate_sum(lane).is_some()))
}

fn add_arc(context: SearchContext, sums: &mut [u128], arc: usize) {
    for (sum, &column) in sums.iter_mut().zip(context.columns) {
        *sum += context.graph.forward.units[column].get(arc);
    }
}

impl<H: Heuristic> SpurSearch for GraphSpurSearch<'_, H> {
    type Cost = u128;
    /// A forward arc.
    type Edge = u32;
    type Sums = Vec<u128>;
    const REQUEUES_AS_NEWEST: bool = true;

    fn get_head(&self, arc: u32) -> u32 {
        self.context.graph.forward.heads[arc as usize]
    }

    fn create_sums(&self) -> Vec<u128> {
        vec![0; self.context.columns.len()]
    }

    fn add_edge(&self, sums: &mut Vec<u128>, arc: u32) -> SearchResult<()> {
        add_arc(self.context, sums, arc as usize);
        Ok(())
    }

    fn record_bound(&mut self, bound: u128, tracker: &mut LimitTracker) -> SearchResult<()> {
        tracker.poll_limits()?;
        self.lower_bound = bound;
        Ok(())
    }

    fn estimate_cost(&mut self, spur: Spur<u32>, sums: &Vec<u128>) -> Option<u128> {
        let adjacency = &self.context.graph.forward;
        let bounds = adjacency.arcs(spur.node).filter_map(|arc| {
            let head = adjacency.heads[arc];
            if spur.is_on_root[head as usize] || spur.banned_edges.contains(&(arc as u32)) {
                return None;
            }
            self.scratch_sums.copy_from_slice(sums);
            add_arc(self.context, &mut self.scratch_sums, arc);
            get_cost_bound(self.context, &self.heuristic, head, &self.scratch_sums)
        });
        Some(bounds.min()?.max(self.lower_bound))
    }

    fn solve_spur(
        &mut self,
        spur: Spur<u32>,
        next_bound: Option<u128>,
        tracker: &mut LimitTracker,
    ) -> SearchResult<SpurOutcome<u128, u32>> {
        let context @ SearchContext { graph, query, .. } = self.context;
        // A spur that cannot reach the goal would search the whole graph. So defer it once it passes
        // both `next_bound` and twice its current excess over the best route.
        let max_key = next_bound.unwrap_or(u128::MAX).max(2 * self.lower_bound - self.min_cost);
        let radius = (self.lower_bound >> graph.columns[query.cost_column].shift()) as u64;
        self.heuristic.tighten_bounds(graph, 0, Extent::within(radius), tracker)?;
        let mut root_sums = self.create_sums();
        spur.root.iter().for_each(|&arc| add_arc(context, &mut root_sums, arc as usize));

        let (mut min_pruned_key, mut last_cost) = (None::<u128>, 0);
        let get_key = |arc: usize, sums: &[u128]| {
            let head = graph.forward.heads[arc];
            let key = get_cost_bound(context, &self.heuristic, head, sums)?;
            if spur.is_on_root[head as usize] || spur.banned_edges.contains(&(arc as u32)) {
                return None;
            } else if key > max_key {
                min_pruned_key = Some(min_pruned_key.map_or(key, |min_key| min_key.min(key)));
            }
            (key <= max_key).then_some(key)
        };
        let is_goal = |node, cost| {
            last_cost = cost;
            node == query.goal as usize
        };
        let sources = [spur.node as usize];
        let edges = self.label_search.search(&sources, &root_sums, get_key, is_goal, tracker)?;
        Ok(match (edges, min_pruned_key) {
            (Some(edges), _) => {
                SpurOutcome::Solved { cost: last_cost.max(self.lower_bound), edges }
            }
            (None, Some(key)) => SpurOutcome::Deferred(key),
            (None, None) => SpurOutcome::Infeasible,
        })
    }
}
