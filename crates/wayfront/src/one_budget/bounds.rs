//! The backward searches that have been run for one set of starts and goals.

use super::blocks::PackedMap;
use super::cell_query::CellQuery;
use super::cost_model::Nanoseconds;
use super::dial::TileWeights;
use super::distances::Distances;
use super::map::Map;
use super::multipliers;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::worker::run_both;

/// Maximum number of searches kept. Those furthest from the best multiplier are dropped first.
const MAX_SEARCHES: usize = 6;

#[derive(Default)]
pub(super) struct Bounds {
    /// Built on first use. The inner option is `None` if the block search does not support the map.
    pub(super) packed: Option<Option<PackedMap>>,
    pub(super) searches: Vec<Distances>,
    /// Tables to reuse.
    free_list: Vec<Distances>,
}

impl Bounds {
    pub(super) fn clear(&mut self) {
        self.free_list.append(&mut self.searches);
    }

    pub(super) fn allocated_bytes(&self) -> usize {
        let packed = self.packed.iter().flatten().map(PackedMap::allocated_bytes);
        packed.chain(self.searches.iter().map(Distances::allocated_bytes)).sum()
    }

    /// Runs a backward search for each of one or two `multipliers`, and returns the time of the
    /// longer.
    pub(super) fn add_searches(
        &mut self,
        map: &Map,
        multipliers: &[f64],
        query: CellQuery,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Nanoseconds> {
        self.prepare_packed_map(map, multipliers, query.budget, tracker)?;
        while self.searches.len() + multipliers.len() > MAX_SEARCHES {
            self.drop_outermost(query.budget, tracker);
        }
        let mut pending = multipliers.iter().map(|&multiplier| {
            self.free_list.pop().unwrap_or_default().with_multiplier(multiplier)
        });
        let (mut first, mut second) =
            (pending.next().expect("there is a multiplier"), pending.next());
        let packed = self.packed.as_ref().and_then(Option::as_ref);
        let search = |distances: &mut Distances, tracker: &mut LimitTracker| {
            if distances.multiplier.is_finite() || !map.has_refills() {
                return distances.search(map, packed, query, tracker);
            }
            // The budget only has to last until the next refill.
            let mut goals = tracker.allocate_copy(query.goals)?;
            let mut refills = (0..map.cells.len()).filter(|&cell| map.tile(cell).refills);
            refills.try_for_each(|cell| tracker.push(&mut goals, cell as u32))?;
            distances.search(
                map,
                packed,
                CellQuery { starts: &[], goals: &goals, ..query },
                tracker,
            )
        };

        let is_parallel = second.is_some() && map.is_large();
        run_both(
            is_parallel,
            tracker,
            |tracker| search(&mut first, tracker),
            |tracker| second.iter_mut().try_for_each(|second| search(second, tracker)),
        )?;
        let time = second.iter().fold(first.time, |time, second| time.max(second.time));
        // If the unconstrained optimum is feasible, no other multiplier is needed.
        let is_optimal = first.multiplier == 0.0 && first.is_feasible(query.budget);
        match second {
            Some(unused) if is_optimal => self.free_list.push(unused),
            Some(second) => self.searches.push(second),
            None => {}
        }
        self.searches.push(first);
        Ok(time)
    }

    fn prepare_packed_map(
        &mut self,
        map: &Map,
        multipliers: &[f64],
        budget: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let needs_blocks = |&multiplier: &f64| TileWeights::new(map, multiplier, budget).is_none();
        if self.packed.is_none() && multipliers.iter().any(needs_blocks) {
            self.packed = Some(PackedMap::new(map, tracker)?);
        }
        Ok(())
    }

    /// Runs a backward search for each multiplier and query, without keeping them.
    pub(super) fn search_pair(
        &mut self,
        map: &Map,
        [first, second]: [(f64, CellQuery); 2],
        tracker: &mut LimitTracker,
    ) -> SearchResult<(Distances, Distances)> {
        self.prepare_packed_map(map, &[first.0, second.0], first.1.budget, tracker)?;
        let packed = self.packed.as_ref().and_then(Option::as_ref);
        let search = |(multiplier, query), tracker: &mut LimitTracker| {
            let mut distances = Distances::default().with_multiplier(multiplier);
            distances.search(map, packed, query, tracker).map(|()| distances)
        };
        run_both(
            map.is_large(),
            tracker,
            |tracker| search(first, tracker),
            |tracker| search(second, tracker),
        )
    }

    /// Drops the search with the highest or the lowest multiplier, on the side that has more of
    /// them.
    fn drop_outermost(&mut self, budget: u32, tracker: &mut LimitTracker) {
        let bracket = multipliers::find_bracket(&self.searches, budget.into());
        let best = bracket.infeasible.or(bracket.feasible).map_or(0.0, |point| point.multiplier);
        self.searches.sort_by(|a, b| a.multiplier.total_cmp(&b.multiplier));
        let below = self.searches.partition_point(|search| search.multiplier <= best);
        let outermost = if 2 * below > self.searches.len() { 0 } else { self.searches.len() - 1 };
        tracker.release(self.searches[outermost].allocated_bytes());
        self.free_list.push(self.searches.remove(outermost));
    }

    /// The search with the best bound at the starts, and the best on the other side of the optimal
    /// multiplier, which prunes different labels. More would cost more memory reads than they save.
    pub(super) fn select_best_pair(
        &self,
        CellQuery { starts, budget, .. }: CellQuery,
    ) -> Option<[&Distances; 2]> {
        let bound_at_start = |search: &Distances| {
            let bounds = starts.iter().map(|&start| search.lower_bound(start as usize, budget));
            bounds.fold(f64::INFINITY, f64::min)
        };
        let mut candidates: Vec<_> =
            self.searches.iter().filter(|search| search.multiplier.is_finite()).collect();
        candidates.sort_by(|a, b| bound_at_start(b).total_cmp(&bound_at_start(a)));
        let best = candidates.first()?;
        let other =
            candidates.iter().find(|search| search.is_feasible(budget) != best.is_feasible(budget));
        Some([best, other.or(candidates.get(1)).unwrap_or(best)])
    }

    /// The minimum resource cost from each cell to a goal or a refill, if it has been computed.
    pub(super) fn resource_distances(&self) -> Option<&Distances> {
        self.searches.iter().find(|search| search.multiplier.is_infinite())
    }

    /// The cost of the cheapest feasible route found so far, plus a margin for rounding.
    pub(super) fn upper_bound(&self, budget: u32) -> f64 {
        let route = self.find_cheapest_feasible(budget).and_then(|search| search.route);
        route.map_or(f64::MAX, |route| route.cost * (1.0 + 1e-9))
    }

    /// The search whose route is the cheapest within `budget`.
    pub(super) fn find_cheapest_feasible(&self, budget: u32) -> Option<&Distances> {
        let feasible = self.searches.iter().filter(|search| search.is_feasible(budget));
        feasible.min_by_key(|search| search.route.map(|route| route.cost.to_bits()))
    }
}
