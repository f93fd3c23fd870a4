//! The state space of a level.
//!
//! The place consists of the cell, heading, momentum and keys, and of the non-monotone components:
//! exact budgets, boxes and collapsed cells. Everything else is a resource.

mod dominance;
mod inventory;
mod successors;

pub use dominance::ResourceVector;

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;

use crate::Limits;
use crate::grid::Position;
use crate::level::mechanics::{BudgetRole, Layout};
use crate::level::model::{CompiledRules, CompiledTile, IndexedAmounts, MapChange, Region};
use crate::support::limit_tracker::{LimitTracker, SearchAbort, SearchResult};
use inventory::Inventories;

/// The amounts of the two budgets that change most often. They are 0 in the inventory.
type InlineAmounts = [u64; 2];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub cell: u32,
    /// The heading of the last move if turns have a cost, and otherwise 0.
    pub heading: u32,
    pub momentum: u32,
    pub inventory: u32,
    inline: InlineAmounts,
}

impl State {
    /// Whether the states differ at most in cell, heading and momentum.
    #[inline]
    pub fn has_same_inventory(&self, other: &Self) -> bool {
        self.inventory == other.inventory && self.inline == other.inline
    }

    /// This inventory, with the cell, heading and momentum of `other`.
    #[inline]
    pub fn with_position_of(&self, other: &Self) -> Self {
        Self { inventory: self.inventory, inline: self.inline, ..*other }
    }
}

pub type Place = [u32; 3];

pub struct StateSpace<'a> {
    pub rules: &'a CompiledRules<'a>,
    /// Whether to record an opened cell even if no optimal route would revisit it.
    pub records_all_changes: Cell<bool>,
    /// The number of dominance tests between different inventories.
    pub comparisons: Cell<u64>,
    /// Meters the tables that grow during a search, and counts the states of component searches.
    pub tracker: RefCell<LimitTracker>,
    /// An error from a callback, stored because the engine's callbacks cannot fail.
    abort: RefCell<Option<SearchAbort>>,
    pub goals: Option<Region>,
    initial: State,
    heading_count: usize,
    pub momentum_count: usize,
    has_exact_locks: bool,
    may_revisit: bool,
    has_obstacles: bool,
    roles: Vec<BudgetRole>,
    inline_budgets: Vec<usize>,
    /// The payment of each move and tile from the inline budgets, or `None` if it has other
    /// effects.
    move_resource_costs: Vec<Option<InlineAmounts>>,
    tile_resource_costs: Vec<Option<InlineAmounts>>,
    pickups: Vec<u64>,
    inventories: RefCell<Inventories>,
    scratch: RefCell<Vec<u64>>,
}

impl<'a> StateSpace<'a> {
    /// With no `goals`, a route may end on any cell.
    pub fn new(
        rules: &'a CompiledRules<'a>,
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let Layout { heading_count, momentum_count, budgets: roles, has_exact_locks, may_revisit } =
            rules.layout();
        let mut inline_budgets = Vec::from_iter(0..roles.len());
        inline_budgets.retain(|&budget| roles[budget].is_resource());
        inline_budgets.sort_by_key(|&budget| Reverse(roles[budget].spent));
        inline_budgets.truncate(2);
        let resource_cost = |payment: &IndexedAmounts| {
            payment.iter().try_fold(
                InlineAmounts::default(),
                |mut resource_cost, &(budget, amount)| {
                    let slot = &mut resource_cost
                        [inline_budgets.iter().position(|&other| other == budget)?];
                    *slot = slot.checked_add(amount)?;
                    Some(resource_cost)
                },
            )
        };
        let has_obstacles = rules.has_obstacles();
        let tile_resource_cost = |tile: &CompiledTile| {
            let is_plain = CompiledTile { spends: Vec::new(), ..tile.clone() }.is_plain();
            resource_cost(&tile.spends).filter(|_| {
                is_plain
                    && !tile.has_property(|mechanic| mechanic.teleports || mechanic.acts_on_exit)
                    && !has_obstacles
            })
        };
        let mut pickups = Vec::new();
        if !may_revisit && roles.iter().any(|role| role.given) {
            rules.pickups().try_for_each(|cell| tracker.push(&mut pickups, cell as u64))?;
        }
        let mut space = Self {
            goals: (!goals.is_empty())
                .then(|| Region::from_positions(rules.level, goals, tracker))
                .transpose()?,
            move_resource_costs: rules
                .moves
                .iter()
                .map(|movement| resource_cost(&movement.spends))
                .collect(),
            tile_resource_costs: rules.tiles.iter().map(tile_resource_cost).collect(),
            rules,
            heading_count,
            momentum_count,
            has_exact_locks,
            may_revisit,
            has_obstacles,
            roles,
            inline_budgets,
            pickups,
            records_all_changes: Cell::new(false),
            comparisons: Cell::new(0),
            tracker: LimitTracker::start(&tracker.remaining_limits()).into(),
            abort: RefCell::default(),
            initial: State::default(),
            inventories: RefCell::default(),
            scratch: RefCell::default(),
        };
        let mut words = rules
            .start
            .iter()
            .copied()
            .chain(rules.boxes.changes().map(MapChange::encode))
            .collect();
        (space.initial.inventory, space.initial.inline) = space.store(&mut words)?;
        space.initial.heading = if heading_count > 1 { rules.facing } else { 0 };
        Ok(space)
    }

    pub fn starts(&self, starts: &[Position]) -> impl Iterator<Item = State> + Clone {
        starts
            .iter()
            .map(|&index| State { cell: self.rules.level.index(index) as u32, ..self.initial })
    }

    /// The number of places, or `None` if places depend on the inventory.
    pub fn dense_place_count(&self) -> Option<usize> {
        let has_keys = self.roles.iter().any(|role| role.is_key() || role.is_exact);
        let is_dense = !(has_keys || self.has_exact_locks || self.has_obstacles);
        self.rules.level.cells.len().checked_mul(self.motion_count()).filter(|_| is_dense)
    }

    pub fn dense_place_index(&self, state: &State) -> usize {
        state.cell as usize * self.motion_count() + self.motion(state) as usize
    }

    pub fn place(&self, state: &State) -> Place {
        [
            state.cell,
            self.motion(state),
            self.inventories.borrow().summaries[state.inventory as usize].0,
        ]
    }

    /// The number of (heading, momentum) pairs.
    pub fn motion_count(&self) -> usize {
        self.heading_count * self.momentum_count
    }

    /// The initial inventory, at the position of `state`.
    pub fn with_initial_inventory(&self, state: &State) -> State {
        self.initial.with_position_of(state)
    }

    /// Restarts the time and state counts of [`count_states`](Self::count_states) under `limits`.
    pub fn restart_limits(&self, limits: &Limits) {
        self.tracker.borrow_mut().restart(limits);
    }

    #[inline]
    pub fn count_states(&self) -> SearchResult<()> {
        self.tracker.borrow_mut().count_states(1)
    }

    fn motion(&self, state: &State) -> u32 {
        state.heading * self.momentum_count as u32 + state.momentum
    }

    /// The charged memory. After an error it exceeds every limit, which stops the engine.
    pub fn heap_bytes(&self) -> usize {
        if self.abort.borrow().is_some() {
            usize::MAX
        } else {
            self.tracker.borrow().charged_bytes()
        }
    }

    /// Stores an error from a callback for [`propagate_error`](Self::propagate_error).
    pub fn store_error<T>(&self, result: SearchResult<T>) -> Option<T> {
        result.map_err(|abort| self.abort.replace(Some(abort))).ok()
    }

    /// Returns the stored error if there is one, and otherwise `result`.
    pub fn propagate_error<T>(&self, result: SearchResult<T>) -> SearchResult<T> {
        self.abort.take().map_or(result, Err)
    }

    #[inline]
    pub fn is_goal(&self, state: &State) -> bool {
        self.goals.as_ref().is_none_or(|goals| goals.has(state.cell as usize))
            && self.rules.goal_holds.iter().all(|&(budget, amount)| {
                self.amount(&self.words(state.inventory), &state.inline, budget) >= amount
            })
            && (!self.rules.goal_covered
                || self
                    .rules
                    .boxes
                    .targets
                    .iter()
                    .all(|&cell| self.has(state, MapChange::Box(cell))))
            && (!self.rules.goal_at_rest || self.forced_step(state).is_none())
    }
}
