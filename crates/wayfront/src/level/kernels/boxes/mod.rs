//! Box puzzles: walls, uniform floor, four moves and targets to cover. It searches over pushes,
//! prunes dead squares and frozen boxes, and uses a matching lower bound.

mod astar;
mod board;
mod corral;
mod frozen;
mod matching;
mod novelty;

use std::collections::HashMap;

use foldhash::fast::FixedState;

use self::astar::{AStar, Objective};
use self::board::{Board, ReachableArea, Square};
use crate::grid::Position;
use crate::level::mechanics::Mechanic::{self, *};
use crate::level::model::{CompiledRules, Endpoints, Path, STEPS, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The flood fill and matching work that is estimated to take as long as one cell-by-cell state.
/// The `boxes` and `audit` benchmarks exercise these; no measurement of the values is on record.
const SQUARES_PER_STATE: f64 = 100.0;
const BOX_PAIRS_PER_STATE: f64 = 40.0;

fn supports(mechanic: Mechanic) -> bool {
    match mechanic {
        Boxes | StepCost | Targets => true,
        Clearance | Collapses | Diagonals | Doors | Enclosures | ForcedMoves | GoalHolds
        | Gravity | Joined | Leaps | Locks | OneWay | Pickups | Portals | Refills | RoughGround
        | Slides | Switches | Gates | StepTolls | Tolls | Turns => false,
    }
}

pub struct BoxPuzzle<'a> {
    rules: &'a CompiledRules<'a>,
    board: Board,
    starts: Vec<Square>,
    goals: Option<Vec<Square>>,
    /// The cached results of [`wins`](Self::wins), keyed by [`make_cache_key`].
    verdicts: HashMap<Vec<Square>, bool, FixedState>,
}

impl<'a> BoxPuzzle<'a> {
    /// `None` if `rules` do not describe a box puzzle, or it is too large.
    pub fn new(
        rules: &'a CompiledRules<'a>,
        Endpoints { starts, goals }: Endpoints,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Self>> {
        let level = rules.level;
        let is_floor = |&start: &Position| {
            let cell = level.index(start);
            rules.tile(cell).passable && rules.boxes.cells.binary_search(&(cell as u32)).is_err()
        };
        // After simplification, a door may block only boxes, and a toll only the player.
        let is_applicable = rules.goal_covered
            && rules.mechanics().into_iter().all(supports)
            && rules.tiles[..level.tiles.len()].iter().all(|tile| tile.passable != tile.blocks)
            && starts.iter().all(is_floor);
        let board = if is_applicable { Board::new(rules, starts, tracker)? } else { None };
        let Some(board) = board else { return Ok(None) };
        let squares = |cells: &[Position]| {
            Vec::from_iter(cells.iter().filter_map(|&cell| board.square(level.index(cell))))
        };
        let (starts, goals) = (squares(starts), (!goals.is_empty()).then(|| squares(goals)));
        Ok(Some(Self { rules, board, starts, goals, verdicts: HashMap::default() }))
    }

    /// The estimated ratio of the time of a cell-by-cell state to that of one of this kernel's
    /// states, each of which flood-fills the floor and matches the boxes.
    pub fn estimate_state_fraction(&self) -> f64 {
        let (squares, boxes) = (self.board.cells.len() as f64, self.board.boxes.len() as f64);
        1.0 / (1.0 + squares / SQUARES_PER_STATE + boxes * boxes / BOX_PAIRS_PER_STATE)
    }

    /// A cheapest path.
    pub fn route(&self, tracker: &mut LimitTracker) -> SearchResult<Option<Path>> {
        let rules = self.rules;
        let (step, push) = (rules.uniform_cost().unwrap_or(0.0) + rules.step_cost, rules.push_cost);
        // An infinite step cost would make the cost of an empty walk NaN.
        let cheapest = Objective::Cheapest { step: step.min(f64::MAX), push };
        self.search(if step + push > 0.0 { cheapest } else { Objective::Any }, tracker)
    }

    /// Some winning path, which need not be a cheapest one.
    pub fn find_any_route(&self, tracker: &mut LimitTracker) -> SearchResult<Option<Path>> {
        self.search(Objective::Any, tracker)
    }

    fn search(
        &self,
        objective: Objective,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Path>> {
        if self.goals.as_ref().is_some_and(Vec::is_empty) {
            return Ok(None);
        }
        tracker.run_scoped(|tracker| {
            let mut search = AStar::new(&self.board, objective, tracker)?;

            let result = search.run(
                &self.board.boxes,
                &self.starts,
                self.goals.as_deref(),
                &|_, _| None,
                tracker,
            )?;
            let Some((route, end)) = result else { return Ok(None) };
            let moves = search.directions(&route, end, tracker)?;
            let start = self.board.cells[usize::from(route[0].player)];
            let mut cells = tracker
                .allocate_filled(moves.len() + 1, self.rules.level.position(start as usize))?;
            for (step, &move_index) in moves.iter().enumerate() {
                cells[step + 1] = offset_position(cells[step], STEPS[move_index as usize], 1);
            }
            Ok(Some(Path { cells, moves }))
        })
    }

    /// Whether a state reachable from the starts can still win. A search ends when it reaches a
    /// cached state.
    pub fn wins(
        &mut self,
        cell: usize,
        has_box: impl Fn(u32) -> bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<bool> {
        // The tracker's limit is in units of cell-by-cell states.
        let weight = self.estimate_state_fraction().recip().ceil() as u64;
        let Self { board, goals, verdicts, .. } = self;
        let player = board.square(cell).expect("the starts lead to it");
        let floor = (1..).zip(&board.cells[1..]);
        let boxes = Vec::from_iter(floor.filter(|entry| has_box(*entry.1)).map(|entry| entry.0));
        let (keys, wins) = tracker.run_scoped(|tracker| {
            let mut area = ReachableArea::new(board, tracker)?;
            let mut make_key = |boxes: &[Square], player| {
                area.flood(board, boxes, player);
                make_cache_key(boxes, &area)
            };
            let start_key = make_key(&boxes, player);
            if let Some(&wins) = verdicts.get(&start_key) {
                return SearchResult::Ok((Vec::new(), wins));
            }
            let mut search = AStar::new(board, Objective::Any, tracker)?;
            search.weight = weight;
            let get_verdict = |boxes: &[Square], area: &ReachableArea| {
                verdicts.get(&make_cache_key(boxes, area)).copied()
            };
            let result = search.run(&boxes, &[player], goals.as_deref(), &get_verdict, tracker)?;
            let Some((route, _)) = result else { return Ok((vec![start_key], false)) };
            Ok((
                route.iter().map(|entry| make_key(search.boxes(entry), entry.player)).collect(),
                true,
            ))
        })?;
        tracker.reserve_map(verdicts, keys.len())?;
        tracker.charge(keys.len() * size_of::<Square>() * (boxes.len() + 1))?;
        verdicts.extend(keys.into_iter().map(|key| (key, wins)));
        Ok(wins)
    }
}

/// The boxes, followed by the minimum square of `area`.
fn make_cache_key(boxes: &[Square], area: &ReachableArea) -> Vec<Square> {
    boxes.iter().chain(area.squares().iter().min()).copied().collect()
}
