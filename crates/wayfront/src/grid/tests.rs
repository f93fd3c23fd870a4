//! Compares every kernel, lane width and instruction set with an unpruned search.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;

use super::lane::Lane;
use super::query::{KernelResult, OutputKind, Query, WallPolicy};
use super::sweep::SweepConfig;
use super::workspace::Workspace;
use super::*;
use crate::support::limit_tracker::LimitTracker;
use crate::testing::simd_levels;
use crate::{Error, Handle, Limits, Outcome, Reason};

/// Breadth-first search over every (row, column, breaks).
struct Reference {
    columns: usize,
    layers: usize,
    costs: Vec<Option<u64>>,
}

impl Reference {
    fn new(grid: &Grid, starts: &[Position], breaks: usize) -> Self {
        let (columns, layers) = (grid.columns(), breaks + 1);
        let mut costs = vec![None; grid.rows() * columns * layers];
        let mut queue: VecDeque<_> =
            starts.iter().map(|&(row, column)| (row, column, 0, 0)).collect();
        while let Some((row, column, used, cost)) = queue.pop_front() {
            let slot = &mut costs[(row * columns + column) * layers + used];
            if slot.is_some() {
                continue;
            }
            *slot = Some(cost);
            for (row, column) in [
                (row + 1, column),
                (row, column + 1),
                (row.wrapping_sub(1), column),
                (row, column.wrapping_sub(1)),
            ] {
                match grid.get((row, column)) {
                    Some(Cell::Open) => queue.push_back((row, column, used, cost + 1)),
                    Some(Cell::Wall) if used < breaks => {
                        queue.push_back((row, column, used + 1, cost + 1))
                    }
                    _ => {}
                }
            }
        }
        Self { columns, layers, costs }
    }

    fn front(&self, (row, column): Position) -> Vec<(u64, u64)> {
        let mut front: Vec<(u64, u64)> = Vec::new();
        let costs = &self.costs[(row * self.columns + column) * self.layers..][..self.layers];
        for (used, cost) in costs.iter().enumerate() {
            if let Some(cost) = *cost
                && front.last().is_none_or(|last| cost < last.0)
            {
                front.push((cost, used as u64));
            }
        }
        front.reverse();
        front
    }
}

#[derive(Debug)]
struct Case {
    grid: Grid,
    start: Position,
    goal: Position,
    breaks: u32,
    front: Vec<(u64, u64)>,
}

impl Case {
    fn random(rng: &mut Rng, (rows, columns): Position, breaks: u32, walls: f64) -> Self {
        let solid = [0.0, 0.0, 0.1, 0.3][rng.usize(..4)];
        let mut grid = Grid::from_fn(rows, columns, |_, _| match (rng.f64(), rng.f64()) {
            (draw, _) if draw < solid => Cell::Solid,
            (_, draw) if draw < walls => Cell::Wall,
            _ => Cell::Open,
        })
        .unwrap();
        let corners = rng.bool();
        let mut pick = |len: usize| {
            if corners {
                [(0, len - 1), (len - 1, 0)][rng.usize(..2)]
            } else {
                (rng.usize(..len), rng.usize(..len))
            }
        };
        let (rows, columns) = (pick(rows), pick(columns));
        let (start, goal) = ((rows.0, columns.0), (rows.1, columns.1));
        grid.row_mut(start.0)[start.1] = Cell::Open;
        let front = Reference::new(&grid, &[start], breaks as usize).front(goal);
        Self { grid, start, goal, breaks, front }
    }

    fn query(&self, output: OutputKind) -> Option<Query<'_>> {
        let Self { ref grid, start, goal, breaks, .. } = *self;
        (start != goal && grid.get(goal) != Some(Cell::Solid)).then_some(Query {
            grid,
            start,
            goal,
            wall_policy: WallPolicy::Break(breaks),
            output,
        })
    }

    fn check_route(&self, route: &Route) {
        let path: Vec<_> = route.path().collect();
        assert_eq!((path[0], path[path.len() - 1]), (self.start, self.goal), "{self:?}");
        assert_eq!((route.cost(), path.len() as u64 - 1), (self.front[0].0, self.front[0].0));
        assert!(
            path.iter()
                .all(|&position| self.grid.get(position).is_some_and(|cell| cell != Cell::Solid))
        );
        let walls: Vec<_> = path
            .into_iter()
            .filter(|&position| self.grid.get(position) == Some(Cell::Wall))
            .collect();
        assert_eq!(route.broken().collect::<Vec<_>>(), walls);
        assert_eq!(route.breaks(), walls.len() as u64);
        assert!(route.breaks() <= self.breaks.into(), "{self:?}");
    }

    fn check_kernel(&self, mut kernel: impl FnMut(&Query, &mut LimitTracker) -> KernelResult) {
        for output in [OutputKind::Cost, OutputKind::Route, OutputKind::Tradeoff] {
            let Some(query) = self.query(output) else { return };
            let tracker = &mut LimitTracker::start(&Limits::new());
            let answer = kernel(&query, tracker);
            let points = if output == OutputKind::Tradeoff { usize::MAX } else { 1 };
            assert_eq!(answer.front, self.front[..points.min(self.front.len())], "{query:?}");
            if output == OutputKind::Route && !self.front.is_empty() {
                let route = Route::new(&self.grid, self.start, answer.moves, tracker).unwrap();
                self.check_route(&route);
                assert_eq!(route.breaks(), self.front[0].1);
            }
        }
    }

    fn check_lane<L: Lane>(&self, rng: &mut Rng, workspace: &mut Workspace) {
        if !L::can_represent(self.breaks) {
            return;
        }
        self.check_kernel(|query, tracker| bfs::search::<L>(query, workspace, tracker).unwrap());
        for level in simd_levels() {
            let max_record_bytes = [0, usize::MAX][rng.usize(..2)];
            let config = SweepConfig {
                level,
                margin: rng.usize(1..6),
                max_record_bytes,
                fallback_label_time: None,
            };
            self.check_kernel(|query, tracker| {
                sweep::search::<L>(query, config, workspace, tracker).unwrap().unwrap()
            });
        }
    }

    fn check_budget_solver(&self) {
        let (Some(query), tracker) =
            (self.query(OutputKind::Route), &mut LimitTracker::unlimited())
        else {
            return;
        };
        // It does not support a very thin grid.
        let Some(answer) = budget_solver::search(&query, tracker).unwrap() else { return };
        assert_eq!(answer.front.first().map(|end| end.0), self.front.first().map(|end| end.0));
        if let Some(&(cost, breaks)) = answer.front.first() {
            let route = Route::new(&self.grid, self.start, answer.moves, tracker).unwrap();
            self.check_route(&route);
            assert_eq!((route.cost(), route.breaks()), (cost, breaks));
        }
    }

    fn check_router(&self, router: &mut Router) {
        let Self { ref grid, start, goal, .. } = *self;
        let breaks = self.breaks.into();
        let Some(&(cost, _)) = self.front.first() else {
            assert_eq!(
                router.cost(grid, start, goal, breaks),
                Ok(Outcome::Unreachable),
                "{self:?}"
            );
            assert_eq!(router.route(grid, start, goal, breaks), Ok(Outcome::Unreachable));
            assert_eq!(router.tradeoff(grid, start, goal, breaks), Ok(Outcome::Unreachable));
            return;
        };
        assert_eq!(router.cost(grid, start, goal, breaks), Ok(Outcome::Found(cost)), "{self:?}");
        self.check_route(&router.route(grid, start, goal, breaks).unwrap().found().unwrap());
        let curve = router.tradeoff(grid, start, goal, breaks).unwrap().found().unwrap();
        assert_eq!(curve.front(), self.front, "{self:?}");
    }

    fn check_all(&self, rng: &mut Rng, workspace: &mut Workspace, router: &mut Router) {
        self.check_lane::<u8>(rng, workspace);
        self.check_lane::<u16>(rng, workspace);
        self.check_lane::<u32>(rng, workspace);
        self.check_budget_solver();
        self.check_router(router);
        if let Some(query) = self.query(OutputKind::Cost) {
            let tracker = &mut LimitTracker::start(&Limits::new());
            let mut is_enclosed =
                |radius| probe::is_goal_enclosed(&query, radius, usize::MAX, workspace, tracker);
            assert_eq!(is_enclosed(usize::MAX).unwrap(), self.front.is_empty(), "{self:?}");
            assert!(!is_enclosed(rng.usize(..9)).unwrap() || self.front.is_empty(), "{self:?}");
        }
    }
}

/// Checks cases with one workspace and one router, so that stale memory would show.
fn check_cases(seed: u64, count: usize, mut case: impl FnMut(&mut Rng) -> Case) {
    let (mut workspace, mut router) = (Workspace::default(), Router::new());
    let rng = &mut Rng::with_seed(seed);
    let mut found_count = 0;
    for _ in 0..count {
        let case = case(rng);
        case.check_all(rng, &mut workspace, &mut router);
        found_count += usize::from(!case.front.is_empty());
    }
    assert!(0 < found_count && found_count < count, "the cases should have both outcomes");
}

#[test]
fn tiny_grids() {
    check_cases(1, 600, |rng| {
        let (size, breaks) = ((rng.usize(1..8), rng.usize(1..8)), rng.u32(..4));
        Case::random(rng, size, breaks, 0.45)
    });
}

#[test]
fn sizes_around_the_lane_boundaries() {
    const SIDES: [usize; 15] = [1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 97];
    check_cases(2, 250, |rng| {
        let size = (SIDES[rng.usize(..SIDES.len())], SIDES[rng.usize(..SIDES.len())]);
        let (breaks, walls) = (rng.u32(..7), 0.2 + rng.f64() * 0.3);
        Case::random(rng, size, breaks, walls)
    });
}

#[test]
fn breaks_around_the_lane_limits() {
    const BREAKS: [u32; 8] = [126, 127, 128, 253, 254, 255, 256, 257];
    check_cases(3, 80, |rng| {
        let (breaks, thickness) = (BREAKS[rng.usize(..BREAKS.len())], rng.usize(1..5));
        // About as long as the breaks allow, so that the last of them decides.
        let length = (breaks as f64 * [1.25, 1.36, 1.5, 1.6][thickness - 1]) as usize;
        let size = if rng.bool() { (thickness, length) } else { (length, thickness) };
        Case::random(rng, size, breaks, 0.8)
    });
}

#[test]
fn the_last_break_decides_at_each_lane_limit() {
    for walls in [127, 128, 254, 255, 256, 65_534, 65_535, 65_536] {
        let grid = Grid::from_fn(2, walls + 2, |_, column| match column {
            _ if column == 0 || column > walls => Cell::Open,
            _ => Cell::Wall,
        })
        .unwrap();
        let (start, goal, walls) = ((0, 0), (1, walls + 1), walls as u32);
        for (breaks, front) in
            [(walls - 1, vec![]), (walls, vec![(u64::from(walls) + 2, walls.into())])]
        {
            let case = Case { grid: grid.clone(), start, goal, breaks, front };
            case.check_all(&mut Rng::with_seed(4), &mut Workspace::default(), &mut Router::new());
        }
    }
}

#[test]
fn corridors_fall_back_to_bfs() {
    let snake = Grid::from_fn(121, 120, |row, column| match (row % 4, column) {
        (1, 0..119) | (3, 1..) => Cell::Wall,
        _ => Cell::Open,
    })
    .unwrap();
    for breaks in [0, 3, 40] {
        let (start, goal) = ((0, 0), (120, 119));
        let front = Reference::new(&snake, &[start], breaks as usize).front(goal);
        let case = Case { grid: snake.clone(), start, goal, breaks, front };
        case.check_router(&mut Router::new());
        let (query, tracker) =
            (case.query(OutputKind::Tradeoff).unwrap(), &mut LimitTracker::start(&Limits::new()));
        let swept =
            sweep::search::<u8>(&query, SweepConfig::default(), &mut Workspace::default(), tracker);
        assert!(swept.unwrap().is_none());
    }
}

#[test]
fn unlimited_breaks_are_as_good_as_one_for_each_cell() {
    let rng = &mut Rng::with_seed(5);
    let mut router = Router::new();
    for _ in 0..30 {
        let size = (rng.usize(25..45), rng.usize(25..45));
        let Case { grid, start, goal, front, .. } = Case::random(rng, size, 150, 0.6);
        let cost = router.cost(&grid, start, goal, u64::MAX).unwrap().found();
        assert_eq!(cost, front.first().map(|point| point.0));
        let curve = router.tradeoff(&grid, start, goal, u64::MAX).unwrap().found();
        assert_eq!(curve.map_or(vec![], |curve| curve.front().to_vec()), front);
    }
}

#[test]
fn distances_from_many_starts() {
    let rng = &mut Rng::with_seed(6);
    let mut router = Router::new();
    for _ in 0..300 {
        let size = (rng.usize(1..20), rng.usize(1..20));
        let mut grid = Case::random(rng, size, 0, 0.5).grid;
        let starts: Vec<_> =
            (0..rng.usize(..4)).map(|_| (rng.usize(..size.0), rng.usize(..size.1))).collect();
        starts.iter().for_each(|&(row, column)| grid.row_mut(row)[column] = Cell::Open);
        let breaks = [0, 1, 2, 3, 5, 40, 300][rng.usize(..7)];
        let reference = Reference::new(&grid, &starts, breaks);
        let cells = (0..size.0).flat_map(|row| (0..size.1).map(move |column| (row, column)));
        let expected: Vec<_> =
            cells.map(|position| reference.front(position).first().map(|point| point.0)).collect();
        let distances = router.distances(&grid, &starts, breaks as u64).unwrap().found().unwrap();
        assert_eq!(distances.iter().collect::<Vec<_>>(), expected, "{grid:?} {starts:?} {breaks}");
        assert_eq!(distances.get((0, size.1)), None);
    }
}

#[test]
fn limits_stop_a_search_with_a_true_bound() {
    let rng = &mut Rng::with_seed(7);
    let case = std::iter::repeat_with(|| Case::random(rng, (300, 300), 5, 0.38))
        .find(|case| case.front.first().is_some_and(|point| point.0 > 600))
        .unwrap();
    let cancelled = Handle::new();
    cancelled.cancel();
    for (limits, reason) in [
        (Limits::new().states(2000), Reason::States),
        (Limits::new().memory(10_000), Reason::Memory),
        (Limits::new().time(std::time::Duration::ZERO), Reason::Time),
        (Limits::new().handle(&cancelled), Reason::Cancelled),
    ] {
        let outcome = Router::with_limits(limits).route(&case.grid, case.start, case.goal, 5);
        assert_eq!(outcome.clone().unwrap().finished(), Err(reason));
        let Ok(Outcome::Stopped(stopped)) = outcome else { panic!("{reason:?}: {outcome:?}") };
        assert_eq!(stopped.reason, reason);
        assert!(stopped.bound <= case.front[0].0);
    }
    // Enough for BFS, but not for the sweep.
    let mut router = Router::with_limits(Limits::new().memory(200_000));
    for _ in 0..2 {
        let outcome = router.cost(&case.grid, case.start, case.goal, 5);
        assert_eq!(outcome, Ok(Outcome::Found(case.front[0].0)));
    }
}

/// The fewest steps, by BFS over every (cell, fuel). Each step uses one, and an open cell refills.
fn count_steps_with_refills(
    grid: &Grid,
    start: Position,
    goal: Position,
    range: u64,
) -> Option<usize> {
    let (mut queue, mut visited) = (VecDeque::from([(start, range, 0)]), HashSet::new());
    while let Some((position, fuel, step_count)) = queue.pop_front() {
        if position == goal {
            return Some(step_count);
        } else if fuel == 0 || !visited.insert((position, fuel)) {
            continue;
        }
        for next in route::Direction::ALL.map(|direction| direction.apply(position)) {
            match grid.get(next) {
                Some(Cell::Open) => queue.push_back((next, range, step_count + 1)),
                Some(Cell::Wall) => queue.push_back((next, fuel - 1, step_count + 1)),
                _ => {}
            }
        }
    }
    None
}

#[test]
fn the_sweep_with_refills_matches_the_unpruned_search() {
    let rng = &mut Rng::with_seed(8);
    let (mut refill_count, mut unreachable_count) = (0, 0);
    for _ in 0..400 {
        let (rows, columns) = (rng.usize(20..80), rng.usize(20..80));
        let (solid_percent, refill_percent) = (rng.u32(..30), rng.u32(1..12));
        let mut grid = Grid::from_fn(rows, columns, |_, _| match rng.u32(..100) {
            draw if draw < refill_percent => Cell::Open,
            draw if draw < refill_percent + solid_percent => Cell::Solid,
            _ => Cell::Wall,
        })
        .unwrap();
        let [start, goal] = [(); 2].map(|()| (rng.usize(..rows), rng.usize(..columns)));
        grid.row_mut(start.0)[start.1] = [Cell::Open, Cell::Wall][rng.usize(..2)];
        let range = if rng.u8(..20) == 0 { rng.u64(254..258) } else { rng.u64(1..20) };
        let (original, tracker) = (grid.clone(), &mut LimitTracker::unlimited());
        let result = sweep_with_refills(&mut grid, start, goal, range, tracker).unwrap();
        assert_eq!(grid, original);
        // It may fall behind, and another kernel then answers.
        let Some(path) = result else { continue };
        let expected = count_steps_with_refills(&grid, start, goal, range);
        assert_eq!(
            path.as_ref().map(|path| path.len() - 1),
            expected,
            "{grid:?} {start:?} {goal:?}"
        );
        unreachable_count += usize::from(path.is_none());
        let Some(path) = path else { continue };
        assert_eq!((path[0], path[path.len() - 1]), (start, goal));
        assert!(path.iter().all(|&cell| grid.get(cell).is_some_and(|cell| cell != Cell::Solid)));
        let mut legs = path[1..].split_inclusive(|&cell| grid.get(cell) == Some(Cell::Open));
        assert!(legs.all(|leg| leg.len() as u64 <= range), "{grid:?} {start:?} {goal:?}");
        refill_count += usize::from(path.len() as u64 > range + 1);
    }
    assert!(refill_count > 100 && unreachable_count > 20, "{refill_count}, {unreachable_count}");
}

#[test]
fn invalid_queries_are_errors() {
    let mut grid = Grid::new(2, 3).unwrap();
    grid.row_mut(1)[1] = Cell::Wall;
    let message = |start, goal| Router::new().cost(&grid, start, goal, 1).unwrap_err().to_string();
    assert_eq!(message((1, 1), (0, 0)), "the start 1,1 is on a wall");
    assert_eq!(
        message((0, 0), (0, 3)),
        "the goal 0,3 is off the grid, whose rows are 0 to 1 and columns 0 to 2"
    );
    for (rows, columns) in [(0, 5), (5, 0), (40_000, 40_000), (usize::MAX, usize::MAX)] {
        assert!(matches!(Grid::new(rows, columns), Err(Error::OutOfRange { .. })));
    }
}
