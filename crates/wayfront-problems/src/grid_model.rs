//! Solves and records any problem on a [`TileMap`], given its moves and its dominance rule.

use std::hash::Hash;

use wayfront::grid::Position;
use wayfront::level::{Level, Router, Rules, Tile};
use wayfront::record::{Label, Record, RecordLimits, Recordable, Recorder};
use wayfront::search::{Cost, Model, Places, Search};
use wayfront::{Limits, Outcome, Result};

use crate::tile_map::{Point, TileMap};
use crate::{Instance, Solution, View};

/// With at most this many resource amounts, a visited bit for each complete state fits in the cache
/// and is faster than dominance tests. No measurement is on record.
const MAX_DENSE_AMOUNTS: usize = 32;

/// From this many states, a level's kernels save more time than building the level takes. No
/// measurement is on record.
const MIN_KERNEL_STATES: usize = 50_000;

pub(crate) type State<R> = (Point, <R as GridRules>::Data);

/// Takes a successor and the cost of the move to it.
pub(crate) trait Visit<R: GridRules>: FnMut(State<R>, R::Cost) {}

impl<R: GridRules, F: FnMut(State<R>, R::Cost)> Visit<R> for F {}

/// The defaults are for a route from the top left to the bottom right, with a visited flag.
pub(crate) trait GridRules: Copy {
    /// The variables of a state other than its cell.
    type Data: Copy + Default + Eq + Hash;
    type Cost: Cost<Total = u64>;
    /// Whether a state uses a resource. The searches for one are compiled only if this is set.
    const HAS_RESOURCE: bool = false;
    /// See [`Recordable::IS_RACE`].
    const IS_RACE: bool = false;

    /// Visits the successors of `from`. They may use one more of the resource if `can_spend`.
    fn visit_moves(
        &self,
        map: &TileMap,
        from: State<Self>,
        can_spend: bool,
        visit: impl Visit<Self>,
    );

    fn starts(&self, _: &TileMap) -> impl IntoIterator<Item = State<Self>> {
        [(Point::CORNER, Self::Data::default())]
    }

    fn is_goal(&self, map: &TileMap, (point, _): State<Self>) -> bool {
        point == map.far_corner()
    }

    /// The number of places at each cell.
    fn layer_count(&self) -> usize {
        1
    }

    /// The index of a state's place among those of its cell.
    fn get_layer(_: Self::Data) -> usize {
        0
    }

    /// The input's K, if there is a resource.
    fn limit(&self) -> u64 {
        0
    }

    fn used(_: Self::Data) -> u32 {
        0
    }

    fn label(&self, _: Self::Data) -> Label {
        Label::new()
    }

    /// The same rules for a level of open and solid tiles, if a level can have them. Its kernels
    /// are then faster on large input.
    fn to_level_rules(&self) -> Option<Rules> {
        None
    }
}

pub(crate) struct GridModel<'a, R> {
    map: &'a TileMap,
    rules: R,
    limit: u32,
}

/// Clamps `limit` to what a shortest route, which enters no cell twice, can use. Otherwise a search
/// without dominance could enter and leave one wall K times.
pub(crate) fn clamp_limit(limit: u64, cell_count: usize) -> u32 {
    u32::try_from(limit.min(cell_count as u64)).unwrap_or(u32::MAX)
}

impl<'a, R: GridRules> GridModel<'a, R> {
    pub(crate) fn new(map: &'a TileMap, rules: R) -> Self {
        Self { map, rules, limit: clamp_limit(rules.limit(), map.cell_count()) }
    }

    fn get_place_index(&self, &(point, data): &State<R>) -> usize {
        self.map.index(point) * self.rules.layer_count() + R::get_layer(data)
    }

    pub(crate) fn build_search(&self, limits: &Limits) -> Search<&Self, impl Places<State<R>>> {
        let place_count = self.map.cell_count().saturating_mul(self.rules.layer_count());
        Search::new(self)
            .dense(place_count, |state| self.get_place_index(state))
            .limits(limits.clone())
    }

    fn to_level_rules(&self) -> Option<Rules> {
        let state_count = self.map.cell_count().saturating_mul(self.limit as usize);
        self.rules.to_level_rules().filter(|_| state_count >= MIN_KERNEL_STATES)
    }

    /// A cheapest route's cost and cells.
    pub(crate) fn find_route(&self, limits: &Limits) -> Result<Outcome<(u64, Vec<Position>)>> {
        if let Some(rules) = self.to_level_rules() {
            let (map, columns) = (self.map, self.map.columns());
            let rows =
                (0..map.rows()).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let cells = rows.map(|cell| (map.tile(cell) != TileMap::OPEN).into()).collect();
            let level =
                Level::new(rules, vec![Tile::new(""), Tile::new("").solid()], columns, cells)?;
            let mut router = Router::with_limits(&level, limits.clone());
            let outcome = router.route_between((0, 0), map.far_corner().position())?;
            let outcome = outcome.map_bound(|bound| bound as u64);
            return Ok(outcome.map(|route| (route.cost() as u64, route.path().to_vec())));
        }
        let outcome = if R::HAS_RESOURCE {
            self.build_search(limits).resources(|state| self.used(state)).route()
        } else {
            self.build_search(limits).route()
        };
        let cell = |state: &State<R>| state.0.position();
        Ok(outcome?.map(|route| (route.cost(), route.path().iter().map(cell).collect())))
    }
}

impl<R: GridRules> Model for GridModel<'_, R> {
    type State = State<R>;
    type Move = ();
    type Cost = R::Cost;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = State<R>> {
        self.rules.starts(self.map)
    }

    #[inline]
    fn successors(&self, &from: &State<R>, mut visit: impl FnMut(State<R>, R::Cost, ())) {
        self.rules.visit_moves(self.map, from, R::used(from.1) < self.limit, |to, cost| {
            visit(to, cost, ())
        });
    }

    fn is_goal(&self, &state: &State<R>) -> bool {
        self.rules.is_goal(self.map, state)
    }
}

impl<R: GridRules> Recordable for GridModel<'_, R> {
    type Place = u64;
    type Used = u32;
    const IS_RACE: bool = R::IS_RACE;

    fn position(&self, &(point, _): &State<R>) -> u64 {
        self.map.index(point) as u64
    }

    fn place(&self, state: &State<R>) -> u64 {
        self.get_place_index(state) as u64
    }

    fn used(&self, &(_, data): &State<R>) -> u32 {
        R::used(data)
    }

    fn label(&self, &(_, data): &State<R>) -> Label {
        self.rules.label(data)
    }

    fn curve(&self, limits: &Limits) -> Result<Vec<(u64, f64)>> {
        if const { !R::HAS_RESOURCE } {
            return Ok(Vec::new());
        }
        let front = self.build_search(limits).resources(|state| self.used(state)).tradeoff()?;
        let routes = front.found().into_iter().flatten();
        Ok(routes.map(|route| (self.used(route.end()).into(), route.cost() as f64)).collect())
    }
}

impl<R: GridRules> Instance for (TileMap, R) {
    fn answer(&self, limits: &Limits) -> Result<Outcome<u64>> {
        let model = &GridModel::new(&self.0, self.1);
        if const { !R::HAS_RESOURCE } {
            return model.build_search(limits).cost();
        }
        if model.to_level_rules().is_some() {
            return Ok(model.find_route(limits)?.map(|(cost, _)| cost));
        }
        let amount_count = model.limit as usize + 1;
        if amount_count > MAX_DENSE_AMOUNTS {
            return model.build_search(limits).resources(|state| model.used(state)).cost();
        }
        let state_count =
            model.map.cell_count().saturating_mul(model.rules.layer_count() * amount_count);
        let to_index =
            |state: &_| model.get_place_index(state) * amount_count + model.used(state) as usize;
        Search::new(model).dense(state_count, to_index).limits(limits.clone()).cost()
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> Result<Record> {
        Recorder::new(record_limits, limits).record(&GridModel::new(&self.0, self.1))
    }

    fn resource_limit(&self) -> Option<u64> {
        R::HAS_RESOURCE.then(|| self.1.limit())
    }

    fn solve(&self, limits: &Limits) -> Result<Solution<'_>> {
        Ok(build_solution(&self.0, GridModel::new(&self.0, self.1).find_route(limits)?))
    }
}

pub(crate) fn build_solution(
    tiles: &TileMap,
    outcome: Outcome<(u64, Vec<Position>)>,
) -> Solution<'_> {
    let view = |found: Option<(_, _)>| View::Tiles { tiles, route: found.map(|(_, route)| route) };
    Solution::new(outcome, |&(cost, _)| cost, view)
}
