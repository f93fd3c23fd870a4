//! The waypoints of a level, and the shortest paths between them that cross no other waypoint.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use crate::grid::Position;
use crate::level::interpreter::SuccessorCache;
use crate::level::kernels::nested::run_precomputation;
use crate::level::model::{CompiledRules, CompiledTile, Path, Region};
use crate::search::{self, Cost, Model, Places, Route, Search, Step, Workspace};
use crate::support::limit_tracker::{LimitTracker, SearchResult, unwrap_outcome};

pub const MAX_PICKUPS: usize = 64;
const MAX_WAYPOINTS: usize = 256;

pub struct Waypoints<'a> {
    rules: &'a CompiledRules<'a>,
    /// The pickups come first.
    cells: Vec<u32>,
    region: Region,
    pub pickups: usize,
    pub tiles: Vec<&'a CompiledTile>,
    pub starts: Vec<u8>,
    /// Whether a route may end at each waypoint.
    pub is_end: Vec<bool>,
    /// For each pickup, a bit mask of the pickups that give one of the same budgets.
    pub related_pickups: Vec<u64>,
    pub macro_edges: Vec<Vec<(u8, f64)>>,
    successors: SuccessorCache<'a>,
    /// The cost of every move, if it is uniform. Breadth-first search then finds the macro edges.
    step_cost: Option<f64>,
}

impl<'a> Waypoints<'a> {
    /// `None` if there are no pickups, or too many pickups, waypoints or moves.
    pub fn new(
        rules: &'a CompiledRules<'a>,
        starts: &[Position],
        goals: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Self>> {
        let level = rules.level;
        let find_cells = |predicate: fn(&CompiledTile) -> bool| {
            let predicate =
                Vec::from_iter(rules.tiles.iter().map(|tile| tile.passable && predicate(tile)));
            let cells = level.cells.iter().zip(0_u32..);
            cells.filter_map(move |(&tile, cell)| predicate[usize::from(tile)].then_some(cell))
        };
        let mut cells: Vec<_> =
            find_cells(|tile| !tile.gives.is_empty()).take(MAX_PICKUPS + 1).collect();
        let (pickups, index) = (cells.len(), |&position: &Position| level.index(position) as u32);
        // A pickup under a start is taken only on reentry, which macro edges cannot express.
        let starts_on_pickup = || starts.iter().any(|start| cells.contains(&index(start)));
        let has_many_moves = rules.moves.len() > SuccessorCache::MAX_MOVES;
        if !(1..=MAX_PICKUPS).contains(&pickups) || has_many_moves || starts_on_pickup() {
            return Ok(None);
        }
        let doors = find_cells(|tile| !tile.needs.is_empty());
        for cell in doors.chain(starts.iter().chain(goals).map(index)) {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
            if cells.len() > MAX_WAYPOINTS {
                return Ok(None);
            }
        }
        let indices: HashMap<_, _, FixedState> = cells.iter().copied().zip(0..=u8::MAX).collect();
        let tiles: Vec<_> = cells.iter().map(|&cell| rules.tile(cell as usize)).collect();
        let has_common_budget = |a: &CompiledTile, b: &CompiledTile| {
            a.gives.iter().any(|x| b.gives.iter().any(|y| x.0 == y.0))
        };
        let related_pickups = |a| {
            (0..pickups).filter(|&b| has_common_budget(tiles[a], tiles[b])).map(|b| 1 << b).sum()
        };
        let mut is_end = vec![goals.is_empty(); cells.len()];
        goals.iter().for_each(|goal| is_end[usize::from(indices[&index(goal)])] = true);
        let mut region = Region::from_positions(level, &[], tracker)?;
        region.extend(cells.iter().map(|&cell| cell as usize));
        let mut graph = Self {
            starts: starts.iter().map(|start| indices[&index(start)]).collect(),
            related_pickups: (0..pickups).map(related_pickups).collect(),
            macro_edges: Vec::new(),
            successors: SuccessorCache::new(rules, tracker)?,
            step_cost: rules
                .uniform_cost()
                .filter(|_| !rules.moves.iter().any(|movement| movement.is_diagonal)),
            rules,
            pickups,
            is_end,
            tiles,
            cells,
            region,
        };

        let workspace = &mut Workspace::new();
        for &from in &graph.cells {
            let mut macro_edges = Vec::new();
            let mut add_edge = |cell: u32, cost: f64| {
                if graph.region.has(cell as usize) && cell != from {
                    macro_edges.push((indices[&cell], cost));
                }
            };
            if let Some(step_cost) = graph.step_cost {
                let search = graph.search(from, None, workspace, |_, _| Step);
                run_precomputation(search, tracker, |&cell, steps| {
                    add_edge(cell, steps as f64 * step_cost)
                })?;
            } else {
                let search = graph.search(from, None, workspace, |move_index, to| {
                    rules.move_cost(move_index, to)
                });
                run_precomputation(search, tracker, |&cell, cost| add_edge(cell, cost))?;
            }
            tracker.charge(size_of_val(&*macro_edges))?;
            graph.macro_edges.push(macro_edges);
        }
        Ok(Some(graph))
    }

    /// A search from the waypoint cell `from` that expands no other waypoint.
    fn search<C: Cost>(
        &self,
        from: u32,
        to: Option<u32>,
        workspace: &mut Workspace,
        cost: impl Fn(usize, usize) -> C + Copy,
    ) -> Search<impl Model<State = u32, Move = u32, Cost = C>, impl Places<u32>> {
        let successors = move |&cell: &u32| {
            let is_end = cell != from && self.region.has(cell as usize);
            let edges = self.successors.successors(cell as usize).filter(move |_| !is_end);
            edges.map(move |(move_index, next)| {
                (next as u32, cost(move_index, next), move_index as u32)
            })
        };
        let search = search::labelled([from], successors, move |&cell| Some(cell) == to);
        search.dense_in(workspace, self.rules.level.cells.len(), |&cell| cell as usize)
    }

    /// Expands a sequence of waypoints into moves.
    pub fn path(&self, waypoint_path: &[u8], tracker: &mut LimitTracker) -> SearchResult<Path> {
        let (workspace, cell) =
            (&mut Workspace::new(), |waypoint: u8| self.cells[usize::from(waypoint)]);
        let position = |cell: u32| self.rules.level.position(cell as usize);
        let mut path = Path { cells: vec![position(cell(waypoint_path[0]))], moves: Vec::new() };
        for pair in waypoint_path.windows(2) {
            // These states were counted when the macro edge was first found.
            let (from, to, limits) =
                (cell(pair[0]), Some(cell(pair[1])), tracker.remaining_limits());
            let macro_edge = if self.step_cost.is_some() {
                let search = self.search(from, to, workspace, |_, _| Step);
                unwrap_outcome(search.limits(limits).route())?.map(Route::into_parts)
            } else {
                let search = self.search(from, to, workspace, |move_index, to| {
                    self.rules.move_cost(move_index, to)
                });
                unwrap_outcome(search.limits(limits).route())?.map(Route::into_parts)
            };
            let (cells, moves) = macro_edge.expect("the leg was found before");
            tracker.reserve(&mut path.cells, moves.len())?;
            tracker.reserve(&mut path.moves, moves.len())?;
            path.cells.extend(cells.into_iter().skip(1).map(position));
            path.moves.extend(moves);
        }
        Ok(path)
    }
}
