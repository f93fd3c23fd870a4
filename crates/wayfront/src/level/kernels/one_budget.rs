//! Adapts a level with at most one budget and no pickups to the [`crate::one_budget`] search.

use crate::coins::gcd;
use crate::grid::Position;

use crate::level::mechanics::Mechanic::{self, *};
use crate::level::model::{CompiledRules, CompiledTile, IndexedAmounts, Path, Region};
use crate::one_budget::{self, CLOSED, Map, MapSpec, Move, Query, Solver, Tile};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

pub fn supports(mechanic: Mechanic, rules: &CompiledRules) -> bool {
    match mechanic {
        Diagonals | Leaps | Refills | RoughGround | StepTolls | Tolls => true,
        // Without refills no optimal route revisits a cell, so a lock is equivalent to a toll.
        Locks => rules.passable_tiles().all(|tile| tile.refills.is_empty()),
        Boxes | Targets | Clearance | Collapses | ForcedMoves | Gravity | Joined | OneWay
        | Portals | Slides | StepCost | Switches | Gates => false,
        Doors | Enclosures | GoalHolds | Pickups | Turns => false,
    }
}

pub struct OneBudget<'a> {
    spec: MapSpec<'a>,
    /// The index of the budget that is spent, if any.
    pub budget: Option<usize>,
    /// The search counts the budget in multiples of this, which divides every toll.
    unit: u64,
    amount: u32,
    /// Created on first use.
    solver: Option<Solver>,
}

impl<'a> OneBudget<'a> {
    /// `None` if several budgets are spent, or the numbers are too large for the search.
    pub fn new(rules: &CompiledRules<'a>) -> Option<Self> {
        let roles = rules.layout().budgets;
        let mut spent = (0..roles.len()).filter(|&budget| roles[budget].is_spent());
        let (budget, None) = (spent.next(), spent.next()) else { return None };
        let start = budget.map_or(0, |budget| rules.start[budget]);
        // `None` if the payment is never affordable.
        let sum = |lists: &[&IndexedAmounts]| {
            let mut amounts = lists.iter().copied().flatten().map(|paid| paid.1);
            amounts.try_fold(0, u64::checked_add).filter(|&sum| sum <= start)
        };
        let tile_resource_cost =
            |tile: &CompiledTile| sum(&[&tile.spends, &tile.opens]).filter(|_| tile.passable);
        let tile_resource_costs: Vec<_> = rules.tiles.iter().map(tile_resource_cost).collect();
        let move_resource_costs: Vec<_> = rules
            .moves
            .iter()
            .map(|movement| sum(&[&movement.spends]).filter(|_| movement.usable))
            .collect();
        let unit = tile_resource_costs
            .iter()
            .chain(&move_resource_costs)
            .flatten()
            .copied()
            .fold(0, gcd)
            .max(1);

        // No optimal route pays more than the maximum payment for every cell.
        let max_units = |tolls: &[Option<u64>]| {
            tolls.iter().flatten().max().map_or(0, |max_units| max_units / unit)
        };
        let max_move_units =
            max_units(&tile_resource_costs).saturating_add(max_units(&move_resource_costs));
        let amount =
            (start / unit).min(max_move_units.saturating_mul(rules.level.cells.len() as u64));
        let amount = u32::try_from(amount).ok().filter(|&amount| amount < CLOSED)?;
        let toll = |toll: Option<u64>| toll.map_or(CLOSED, |toll| (toll / unit) as u32);
        let tiles = rules.tiles.iter().zip(tile_resource_costs).map(|(tile, paid)| Tile {
            cost: tile.cost,
            resource_cost: toll(paid),
            refills: tile.passable && !tile.refills.is_empty(),
            blocks: tile.blocks,
        });
        let moves = rules.moves.iter().zip(move_resource_costs);
        let spec = MapSpec {
            rows: rules.level.rows(),
            columns: rules.level.columns,
            tiles: tiles.collect(),
            costs: rules.level.costs(),
            moves: moves
                .map(|(movement, paid)| Move { offset: movement.offset, resource_cost: toll(paid) })
                .collect(),
            max_blocked_sides: rules
                .moves
                .iter()
                .any(|movement| movement.is_diagonal)
                .then_some(rules.corners.max_blocked_sides().into()),
        };
        spec.is_supported().then_some(Self { spec, budget, unit, amount, solver: None })
    }

    /// Limits the starting budget of later queries to `amount`.
    pub fn reduce_budget(&mut self, amount: u64) {
        self.amount = (amount / self.unit).min(self.amount.into()) as u32;
    }

    pub fn route(
        &mut self,
        rules: &CompiledRules,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        let query = self.make_query(starts, goals);
        let solver = self.get_solver(rules, tracker)?;
        let result = solver.route(query, tracker);
        tracker.raise_lower_bound(solver.lower_bound().to_bits());
        Ok(result?.map(convert_path))
    }

    /// The cheapest route within the budget that the last [`route`](Self::route) search found.
    pub fn find_partial_route(
        &self,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> Option<Path> {
        let path =
            self.solver.as_ref()?.find_feasible_route(self.make_query(starts, goals), tracker);
        path.ok()?.map(convert_path)
    }

    /// Calls `visit` with a route for each point of the Pareto front that pays at most
    /// `spending_limit` in total, cheapest first.
    pub fn visit_front(
        &mut self,
        rules: &CompiledRules,
        spending_limit: u64,
        tracker: &mut LimitTracker,
        visit: &mut dyn FnMut(Path, &mut LimitTracker) -> SearchResult<()>,
    ) -> SearchResult<()> {
        let query = self.make_query(&rules.level.starts, &rules.level.goals);
        let max_total_use = spending_limit / self.unit;
        let visit = &mut |path, tracker: &mut _| visit(convert_path(path), tracker);
        self.get_solver(rules, tracker)?.visit_front(query, max_total_use, tracker, visit)
    }

    /// The minimum starting amount that reaches one of the level's goals.
    pub fn find_minimum_amount(
        &mut self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<u64>> {
        let query = self.make_query(&rules.level.starts, &rules.level.goals);
        let budget = self.get_solver(rules, tracker)?.find_minimum_budget(query, tracker)?;
        Ok(budget.map(|budget| u64::from(budget) * self.unit))
    }

    /// The cells that are reachable from the level's starts.
    pub fn find_reachable(
        &mut self,
        rules: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Region> {
        let (level, budget) = (rules.level, self.amount);
        let mut reached = Region::from_positions(level, &level.starts, tracker)?;
        let visit = |position| _ = reached.insert(level.index(position));
        self.get_solver(rules, tracker)?.visit_reachable(&level.starts, budget, tracker, visit)?;
        Ok(reached)
    }

    /// Calls `visit` with the cell and cost of each label in cost order, until it returns `false`.
    pub fn explore(
        &mut self,
        rules: &CompiledRules,
        starts: &[Position],
        tracker: &mut LimitTracker,
        mut visit: impl FnMut(usize, f64) -> bool,
    ) -> SearchResult<()> {
        let (budget, visit) = (self.amount, |cell, cost| visit(rules.level.index(cell), cost));
        self.get_solver(rules, tracker)?.explore(starts, budget, tracker, visit)
    }

    fn make_query<'q>(&self, starts: &'q [Position], goals: &'q [Position]) -> Query<'q> {
        Query { starts, goals, budget: self.amount, breaks_ties: self.amount > 0 }
    }

    fn get_solver(
        &mut self,
        CompiledRules { level, .. }: &CompiledRules,
        tracker: &mut LimitTracker,
    ) -> SearchResult<&mut Solver> {
        let row = |row: usize| &level.cells[row * level.columns..][..level.columns];
        Ok(match &mut self.solver {
            Some(solver) => solver,
            // The solver charges the map's memory in each query.
            empty => empty.insert(Solver::new(
                tracker.run_scoped(|tracker| Map::new(&self.spec, row, |tile| tile, tracker))?,
            )),
        })
    }
}

fn convert_path(one_budget::Path { cells, moves }: one_budget::Path) -> Path {
    Path { cells, moves }
}
