//! Adapts a level to the search recorder.

use std::collections::HashSet;

use super::Router;
use super::kernels::label_search::{Place, ResourceVector, State, StateSpace};
use super::mechanics::Layout;
use super::model::{MapChange, Path};
use crate::record::{Fact, Label, Record, RecordLimits, Recordable, Recorder, Waypoint};
use crate::search::Model;
use crate::support::limit_tracker::{LimitTracker, SearchAbort};
use crate::{Limits, Outcome, Result};

struct RecordableLevel<'a> {
    space: &'a StateSpace<'a>,
    /// The budgets that a tile or move on the map pays from.
    spent: Vec<usize>,
    /// The budgets that are given and required, but never spent.
    keys: Vec<usize>,
    /// The budgets that are set or toggled, but never paid from.
    switches: Vec<usize>,
}

/// State limit of a recorded search with many inventories, plus one state per cell. Such states are
/// slow and large, and this is about as many as the replay page can display.
const INVENTORY_STATES: u64 = 250_000;
/// State limit of each search for the trade-off curve, where one state may be a whole macro edge.
const CURVE_STATES: u64 = 20_000;

impl Router<'_> {
    /// Records the searches from the level's starts to its goal. The budget named `first` comes
    /// first in labels, and is the one used for the trade-off curve.
    #[doc(hidden)]
    pub fn record(&mut self, record_limits: RecordLimits, first: Option<&str>) -> Result<Record> {
        self.check_endpoints()?;
        let level = self.rules.level;
        // The rules are not simplified, but tiles absent from the map must not contribute to
        // labels.
        let mut rules = self.rules.clone();
        for (tile, &is_present) in rules.tiles.iter_mut().zip(&self.present) {
            tile.passable &= is_present;
        }
        // These tables are smaller than the level, so they are exempt from the limits.
        let tracker = &mut LimitTracker::unlimited();
        let into_error = |abort| match abort {
            SearchAbort::Failed(error) => *error,
            SearchAbort::Stopped(_) => unreachable!("there are no limits"),
        };
        let space = &StateSpace::new(&rules, &level.goals, tracker).map_err(into_error)?;
        let Layout { budgets: roles, may_revisit, .. } = rules.layout();
        let budgets = || 0..roles.len();
        let is_key = |&budget: &usize| {
            roles[budget].is_key() && roles[budget].max_required > rules.start[budget]
        };
        let tile_payments =
            rules.passable_tiles().flat_map(|tile| tile.spends.iter().chain(&tile.opens));
        let paid = tile_payments.chain(rules.moves.iter().flat_map(|movement| &movement.spends));
        let paid: HashSet<_> = paid.map(|&(budget, _)| budget).collect();
        let (mut spent, switches): (Vec<_>, _) = budgets()
            .filter(|&budget| roles[budget].is_spent())
            .partition(|budget| paid.contains(budget));
        spent.sort_by_key(|&budget| first != Some(&rules.names[budget]));
        let keys = budgets().filter(is_key).collect();

        let max_states =
            rules.has_many_inventories().then_some(INVENTORY_STATES + level.cells.len() as u64);
        let record_limits = RecordLimits {
            states: record_limits.states.min(max_states.unwrap_or(u64::MAX)),
            ..record_limits
        };
        let subject = RecordableLevel { space, spent, keys, switches };
        let record = Recorder::new(record_limits, &self.limits).record(&subject)?;
        let route = match subject.reconstruct_path(&record) {
            Some(path) => rules.try_replay(path, tracker).map_err(into_error)?,
            None => None,
        };
        Ok(Record { may_forget: !may_revisit, route, ..record })
    }
}

impl RecordableLevel<'_> {
    /// The moves of the route that the pruned search found.
    fn reconstruct_path(&self, record: &Record) -> Option<Path> {
        let Outcome::Found(waypoints) = &record.pruned.outcome else { return None };
        let is_at_waypoint = |state: &State, waypoint: &Waypoint| {
            self.position(state) == waypoint.position
                && self.label(state) == record.labels[waypoint.label as usize]
        };
        let (first, rest) = waypoints.split_first()?;
        let mut state = self.starts().into_iter().find(|start| is_at_waypoint(start, first))?;
        let mut path = self.space.start_path(&state);
        for waypoint in rest {
            let mut moves = Vec::new();
            self.successors(&state, |next, cost, move_index| moves.push((next, cost, move_index)));
            moves.retain(|(next, ..)| is_at_waypoint(next, waypoint));
            let (next, _, move_index) = moves.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
            self.space.extend(&mut path, &next, move_index, &mut LimitTracker::unlimited()).ok()?;
            state = next;
        }
        Some(path)
    }
}

impl Model for RecordableLevel<'_> {
    type State = State;
    type Move = u32;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        self.space.starts(&self.space.rules.level.starts)
    }

    fn successors(&self, state: &State, visit: impl FnMut(State, f64, u32)) {
        self.space.successors(state, visit);
    }

    fn is_goal(&self, state: &State) -> bool {
        self.space.is_goal(state)
    }

    fn heap_bytes(&self) -> usize {
        self.space.heap_bytes()
    }
}

impl<'a> Recordable for RecordableLevel<'a> {
    type Place = Place;
    type Used = ResourceVector<'a>;

    fn position(&self, state: &State) -> u64 {
        state.cell.into()
    }

    fn place(&self, state: &State) -> Self::Place {
        self.space.place(state)
    }

    fn used(&self, state: &State) -> ResourceVector<'a> {
        self.space.resource_vector(state)
    }

    fn label(&self, state: &State) -> Label {
        let mut words = Vec::new();
        self.space.unpack(state, &mut words);
        let (amounts, changed) = words.split_at(self.space.rules.names.len());
        let with_name = |&budget: &usize| (self.space.rules.names[budget].clone(), amounts[budget]);
        let mut label: Label = self
            .spent
            .iter()
            .map(with_name)
            .map(|(name, amount)| Fact::Left(name, amount))
            .collect();
        if !self.keys.is_empty() {
            let owned_keys = self.keys.iter().map(with_name).filter(|&(_, count)| count > 0);
            label.push(Fact::Keys(owned_keys.collect()));
        }
        let switches = self.switches.iter().map(with_name);
        label.extend(switches.map(|(name, amount)| Fact::Switch(name, amount)));
        let [mut used, mut boxes, mut collapsed] = [const { Vec::new() }; 3];
        for &word in changed {
            match MapChange::decode(word) {
                MapChange::Used(index) => {
                    used.extend(self.space.rules.list_cells(index).into_iter().map(u64::from));
                }
                MapChange::Box(cell) => boxes.push(cell.into()),
                MapChange::Collapsed(cell) => collapsed.push(cell.into()),
            }
        }
        label.extend((!boxes.is_empty()).then_some(Fact::Boxes(boxes)));
        label.extend((!collapsed.is_empty()).then_some(Fact::Collapsed(collapsed)));
        label.extend((!used.is_empty()).then_some(Fact::Changed(used)));
        let offset = |heading| {
            self.space
                .rules
                .moves
                .iter()
                .find(|movement| movement.heading == heading)
                .map(|movement| movement.offset)
        };
        label.extend(offset(state.heading).map(|(down, right)| Fact::Heading(down, right)));
        label.extend(offset(state.momentum).map(|(down, right)| Fact::Momentum(down, right)));
        label
    }

    fn recall(&self, state: &State, entered: impl Iterator<Item = u64>) -> State {
        self.space.recall(state, entered)
    }

    fn comparisons(&self) -> u64 {
        self.space.comparisons.get()
    }

    fn curve(&self, limits: &Limits) -> Result<Vec<(u64, f64)>> {
        let Some(&budget) = self.spent.first() else { return Ok(Vec::new()) };
        let (level, mut limits) = (self.space.rules.level, limits.clone());
        if self.space.rules.has_many_inventories() {
            let max_states = CURVE_STATES + 8 * level.cells.len() as u64;
            limits.states = limits.states.map(|states| states.min(max_states));
        }
        let mut router = Router::with_limits(level, limits);
        let front = router.tradeoff(&self.space.rules.names[budget])?.found().unwrap_or_default();
        Ok(front.iter().map(|route| (route.spent[budget].1, route.cost)).collect())
    }
}
