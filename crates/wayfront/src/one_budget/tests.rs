//! Compares every code path of the solver with Dijkstra over all (cell, remaining budget) states.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};
use std::f64::consts::SQRT_2;

use fastrand::Rng;

use super::bidirectional::Limit;
use super::blocks::PackedMap;
use super::*;
use crate::position::Position;
use crate::support::limit_tracker::LimitTracker;
use crate::testing::simd_levels;

const STEPS: [(isize, isize); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

struct Case<'a> {
    spec: MapSpec<'a>,
    cells: Vec<u16>,
}

impl<'a> Case<'a> {
    fn random(rng: &mut Rng, max_side: usize, costs: &'a [f64]) -> Self {
        let (rows, columns) = (rng.usize(1..max_side), rng.usize(1..max_side));
        let tile_costs: &[f64] = [
            &[1.0][..],
            &[1.0, 2.0, 5.0, 9.0],
            &[0.0, 0.0, 1.0, 3.0],
            &[0.0],
            &[0.5, 0.1, 2.25],
            &[SQRT_2, 1e-7, 3.3],
            &[1.0, 60_000.0],
            &[1.0, 1e15, 1e90],
            &[3.0],
            &[1.0, 2.0, 100.0],
        ][rng.usize(..10)];
        let (max_resource_cost, has_refills) = ([1, 1, 4, 30][rng.usize(..4)], rng.u8(..3) == 0);
        let mut tiles: Vec<_> = (0..8)
            .map(|_| {
                let resource_cost =
                    [0, rng.u32(..=max_resource_cost), rng.u32(..=max_resource_cost)]
                        [rng.usize(..3)];
                let cost = tile_costs[rng.usize(..tile_costs.len())];
                Tile {
                    cost,
                    resource_cost,
                    refills: false,
                    blocks: resource_cost > 0 && rng.bool(),
                }
            })
            .collect();
        tiles[0] = Tile { resource_cost: CLOSED, blocks: true, ..tiles[0] };
        tiles[1].refills = has_refills;
        let max_blocked_sides = rng.bool().then(|| rng.u32(..3));
        // In a tank, only the steps use the budget.
        let is_tank = has_refills && rng.bool();
        tiles[1..].iter_mut().filter(|_| is_tank).for_each(|tile| tile.resource_cost = 0);
        let resource_cost = if is_tank { rng.u32(1..3) } else { u32::from(rng.u8(..3) == 0) };
        let steps = &STEPS[..if max_blocked_sides.is_some() { 8 } else { 4 }];
        let mut moves: Vec<_> =
            steps.iter().map(|&offset| Move { offset, resource_cost }).collect();
        for _ in 0..rng.usize(..12).saturating_sub(8) {
            moves.push(Move {
                offset: (rng.isize(-9..10), rng.isize(1..3)),
                resource_cost: rng.u32(..3),
            });
        }
        let costs = (rng.u8(..6) == 0).then(|| &costs[..rows * columns]);
        let first = rng.u16(..2);
        let cells = (0..rows * columns).map(|_| rng.u16(first..8)).collect();
        Self { spec: MapSpec { rows, columns, tiles, costs, moves, max_blocked_sides }, cells }
    }

    fn tile(&self, (row, column): Position) -> Option<Tile> {
        let is_inside = row < self.spec.rows && column < self.spec.columns;
        is_inside
            .then(|| self.spec.tiles[usize::from(self.cells[row * self.spec.columns + column])])
    }

    /// The cell, cost and remaining budget after a move, if it is legal.
    fn apply_move(
        &self,
        from: Position,
        remaining: u32,
        move_index: usize,
        budget: u32,
    ) -> Option<(Position, f64, u32)> {
        let Move { offset, resource_cost } = self.spec.moves[move_index];
        let to = (from.0.wrapping_add_signed(offset.0), from.1.wrapping_add_signed(offset.1));
        let tile = self.tile(to)?;
        let mut cost =
            self.spec.costs.map_or(tile.cost, |costs| costs[to.0 * self.spec.columns + to.1]);
        if let Some(max_blocked_sides) =
            self.spec.max_blocked_sides.filter(|_| (4..8).contains(&move_index))
        {
            let sides =
                [(from.0, to.1), (to.0, from.1)].map(|side| self.tile(side).unwrap().blocks);
            (u32::from(sides[0]) + u32::from(sides[1]) <= max_blocked_sides).then_some(())?;
            cost *= SQRT_2;
        }
        let remaining = remaining.checked_sub(resource_cost + tile.resource_cost)?;
        Some((to, cost, if tile.refills { budget } else { remaining }))
    }

    /// The minimum cost of each cell, row by row.
    fn compute_distances(&self, starts: &[Position], budget: u32) -> Vec<f64> {
        let mut heap: BinaryHeap<_> =
            starts.iter().map(|&position| Reverse((0_u64, position, budget))).collect();
        let (mut visited, mut min_costs) = (HashSet::new(), vec![f64::INFINITY; self.cells.len()]);
        while let Some(Reverse((bits, position, remaining))) = heap.pop() {
            if visited.insert((position, remaining)) {
                let (sum, cell) =
                    (f64::from_bits(bits), position.0 * self.spec.columns + position.1);
                min_costs[cell] = min_costs[cell].min(sum);
                let moves = (0..self.spec.moves.len()).filter_map(|move_index| {
                    self.apply_move(position, remaining, move_index, budget)
                });
                heap.extend(
                    moves.map(|(to, cost, remaining)| {
                        Reverse(((sum + cost).to_bits(), to, remaining))
                    }),
                );
            }
        }
        min_costs
    }

    fn compute_cost(&self, Query { starts, goals, budget, .. }: Query) -> f64 {
        let distances = self.compute_distances(starts, budget);
        let costs = goals.iter().map(|goal| distances[goal.0 * self.spec.columns + goal.1]);
        costs.fold(f64::INFINITY, f64::min)
    }

    fn get_resource_cost(&self, move_index: usize, to: Position) -> u64 {
        u64::from(self.spec.moves[move_index].resource_cost + self.tile(to).unwrap().resource_cost)
    }

    /// The minimum cost to a goal for each total use up to `max_total_use`.
    fn compute_costs_by_use(&self, query: Query, max_total_use: u64) -> BTreeMap<u64, f64> {
        let mut heap = BinaryHeap::from_iter(
            query.starts.iter().map(|&start| Reverse((0_u64, (start, query.budget, 0)))),
        );
        let (mut visited, mut costs) = (HashSet::new(), BTreeMap::new());
        while let Some(Reverse((bits, state @ (position, remaining, total_use)))) = heap.pop() {
            if total_use > max_total_use || !visited.insert(state) {
                continue;
            } else if query.goals.contains(&position) {
                costs.entry(total_use).or_insert(f64::from_bits(bits));
            }
            for move_index in 0..self.spec.moves.len() {
                if let Some((to, cost, remaining)) =
                    self.apply_move(position, remaining, move_index, query.budget)
                {
                    let state = (to, remaining, total_use + self.get_resource_cost(move_index, to));
                    heap.push(Reverse(((f64::from_bits(bits) + cost).to_bits(), state)));
                }
            }
        }
        costs
    }

    fn compute_total_use(&self, Path { cells, moves }: &Path) -> u64 {
        let steps = moves.iter().zip(&cells[1..]);
        steps.map(|(&move_index, &to)| self.get_resource_cost(move_index as usize, to)).sum()
    }

    fn draw_positions(&self, rng: &mut Rng) -> Vec<Position> {
        let MapSpec { rows, columns, .. } = self.spec;
        (0..[1, 1, 1, 6][rng.usize(..4)])
            .map(|_| (rng.usize(..rows), rng.usize(..columns)))
            .collect()
    }

    fn check_route(&self, path: Option<Path>, query: Query, expected: f64, context: &str) {
        let cost = path.map_or(f64::INFINITY, |path| self.replay_path(&path, query));
        assert!(is_close(cost, expected), "{context}: {cost}, not {expected}");
    }

    fn build_solver(&self) -> Solver {
        let get_row = |row: usize| &self.cells[row * self.spec.columns..][..self.spec.columns];
        Solver::new(
            Map::new(&self.spec, get_row, |tile| tile, &mut LimitTracker::unlimited()).unwrap(),
        )
    }

    fn replay_path(&self, path: &Path, query: Query) -> f64 {
        assert!(
            query.starts.contains(&path.cells[0])
                && query.goals.contains(path.cells.last().unwrap())
        );
        let (mut sum, mut remaining) = (0.0, query.budget);
        for (pair, &move_index) in path.cells.windows(2).zip(&path.moves) {
            let (to, cost, after_move) =
                self.apply_move(pair[0], remaining, move_index as usize, query.budget).unwrap();
            assert_eq!(to, pair[1]);
            (sum, remaining) = (sum + cost, after_move);
        }
        sum
    }
}

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-12 * a.min(b)
}

/// Calls `check` with random cases of fewer than `max_side` cells a side, and their ends.
fn check_cases(
    case_count: u64,
    max_side: usize,
    mut check: impl FnMut(&Case, Query, &mut Rng, &str),
) {
    for seed in 0..case_count {
        let rng = &mut Rng::with_seed(seed);
        let has_integer_costs = rng.bool();
        let costs = Vec::from_iter(
            (0..max_side.pow(2))
                .map(|_| if has_integer_costs { rng.u8(..9).into() } else { rng.f64() }),
        );
        let case = Case::random(rng, max_side, &costs);
        let (starts, goals) = (&case.draw_positions(rng), &case.draw_positions(rng));
        let query = Query { starts, goals, budget: 0, breaks_ties: rng.bool() };
        check(&case, query, rng, &format!("seed {seed}"));
    }
}

#[test]
fn the_lagrangian_search_matches_the_unpruned_one() {
    let (mut found_count, mut multi_round_count, mut unreachable_count) = (0, 0, 0);
    check_cases(700, 20, |case, query, rng, context| {
        let (mut solver, tracker) = (case.build_solver(), &mut LimitTracker::unlimited());
        // With no labels between rounds, every round runs.
        let max_attempt = [0, 0, 20, u64::MAX][rng.usize(..4)];
        let mut packed = PackedMap::new(&solver.map, tracker).unwrap().filter(|_| rng.u8(..4) > 0);
        packed.iter_mut().for_each(|packed| packed.level = rng.choice(simd_levels()).unwrap());
        solver.bounds.packed = Some(packed);
        // The budget falls, as along a trade-off, and then rises.
        for budget in [rng.u32(8..40), rng.u32(1..8), 0, rng.u32(..20)] {
            let query = Query { budget, ..query };
            let expected = case.compute_cost(query);
            let mut search = solver.prepare_search(query, tracker).unwrap();
            let workload = search.measure_workload();
            let result = search.search_lagrangian(workload, f64::INFINITY, max_attempt, tracker);
            case.check_route(result.unwrap().into_path(), query, expected, context);
            assert!(solver.lower_bound() <= expected * (1.0 + 1e-12), "{context}");
            if let Some(path) = solver.find_feasible_route(query, tracker).unwrap() {
                assert!(case.replay_path(&path, query) >= expected * (1.0 - 1e-12), "{context}");
                found_count += 1;
            }
            unreachable_count += usize::from(expected.is_infinite());
            multi_round_count += usize::from(solver.bounds.searches.len() > 2);
        }
    });
    assert!(
        found_count > 700 && unreachable_count > 300 && multi_round_count > 100,
        "{found_count}, {unreachable_count}, {multi_round_count}"
    );
}

#[test]
fn the_bidirectional_search_matches_the_unpruned_one() {
    // The routes found with four moves, with eight, with a potential, and with wide entries.
    let mut found_counts = [0; 4];
    check_cases(2000, 14, |case, query, rng, context| {
        let (mut solver, tracker) = (case.build_solver(), &mut LimitTracker::unlimited());
        let large_budget = if rng.u8(..20) == 0 { rng.u32(253..257) } else { rng.u32(8..40) };
        for budget in [large_budget, rng.u32(1..8), 0] {
            let query = Query { budget, ..query };
            let mut search = solver.prepare_search(query, tracker).unwrap();
            if !bidirectional::supports(search.map, budget, false)
                || search.query.find_start_at_goal().is_some()
            {
                continue;
            }
            let expected = case.compute_cost(query);
            let is_found = usize::from(expected.is_finite());
            let result = search.search_bidirectional(None, Limit::NONE, tracker).unwrap();
            case.check_route(result.into_path(), query, expected, context);
            found_counts[usize::from(search.map.has_diagonals)] += is_found;
            found_counts[3] += is_found * usize::from(budget >= 255);
            if search.supports_potential() {
                let result = search.search_with_potential(tracker).unwrap();
                case.check_route(result.into_path(), query, expected, context);
                found_counts[2] += is_found;
            }
            assert!(solver.lower_bound() <= expected * (1.0 + 1e-12), "{context}");
        }
    });
    assert!(found_counts[..3].iter().all(|&count| count > 150), "{found_counts:?}");
    assert!(found_counts[3] > 5, "{found_counts:?}");
}

/// The maps are large enough for two threads, and for the planner's trial to fail.
#[test]
fn the_planner_matches_the_unpruned_search_on_large_maps() {
    const SIDE: usize = 240;
    let (rng, tracker) = (&mut Rng::with_seed(1), &mut LimitTracker::unlimited());
    for (step_count, max_cost, budget, has_refills) in
        [(4, 1, 3, false), (4, 5, 3, false), (8, 5, 2, false), (4, 5, 9, false), (4, 5, 9, true)]
    {
        let floor = |cost| Tile { cost, resource_cost: 0, refills: false, blocks: false };
        let mut tiles = vec![
            Tile { resource_cost: 1, blocks: true, ..floor(1.0) },
            Tile { refills: has_refills, ..floor(1.0) },
        ];
        tiles.extend((1..=max_cost).map(|cost| floor(cost.into())));
        let resource_cost = has_refills.into();
        let spec = MapSpec {
            rows: SIDE,
            columns: SIDE,
            costs: None,
            moves: Vec::from_iter(
                STEPS[..step_count].iter().map(|&offset| Move { offset, resource_cost }),
            ),
            max_blocked_sides: (step_count == 8).then_some(0),
            tiles,
        };
        let draw_tile = |_| match rng.u32(..100) {
            ..30 => 0,
            30..36 => 1,
            _ => rng.u16(2..2 + max_cost),
        };
        let case = Case { spec, cells: (0..SIDE * SIDE).map(draw_tile).collect() };
        let (starts, goals) = (&[(3, 3)], &[(SIDE - 4, SIDE - 4)]);
        let query = Query { starts, goals, budget, breaks_ties: true };
        let (expected, mut solver) = (case.compute_cost(query), case.build_solver());
        assert!(expected.is_finite());
        case.check_route(solver.route(query, tracker).unwrap(), query, expected, "planner");
        let mut search = solver.prepare_search(query, tracker).unwrap();
        let result = search.search_bidirectional(None, Limit::NONE, tracker).unwrap();
        case.check_route(result.into_path(), query, expected, "bidirectional");
    }
}

#[test]
fn distances_reach_and_the_minimum_budget_match_the_unpruned_search() {
    const MAX_BUDGET: u32 = 60;
    let (mut raised_count, mut tank_count, mut unreachable_count) = (0, 0, 0);
    check_cases(1000, 14, |case, query @ Query { starts, .. }, rng, context| {
        let (mut solver, tracker) = (case.build_solver(), &mut LimitTracker::unlimited());
        let to_index = |(row, column): Position| row * case.spec.columns + column;
        for budget in [0, rng.u32(1..8), rng.u32(8..30)] {
            let expected = case.compute_distances(starts, budget);
            let mut min_costs = vec![f64::INFINITY; expected.len()];
            let visit = |position, cost: f64| {
                min_costs[to_index(position)] = cost.min(min_costs[to_index(position)]);
                true
            };
            solver.explore(starts, budget, tracker, visit).unwrap();
            assert!(min_costs.iter().zip(&expected).all(|(&a, &b)| is_close(a, b)), "{context}");

            let mut is_reached = vec![false; expected.len()];
            let mut visit = |position| is_reached[to_index(position)] = true;
            starts.iter().copied().for_each(&mut visit);
            solver.visit_reachable(starts, budget, tracker, visit).unwrap();
            assert!(
                is_reached.into_iter().eq(expected.iter().map(|cost| cost.is_finite())),
                "{context}"
            );
        }
        let has_route = |budget| case.compute_cost(Query { budget, ..query }).is_finite();
        match solver.find_minimum_budget(Query { budget: MAX_BUDGET, ..query }, tracker).unwrap() {
            Some(budget) => {
                assert!(has_route(budget) && !(budget > 0 && has_route(budget - 1)), "{context}");
                raised_count += usize::from(budget > 0);
                tank_count += usize::from(budget > 2 && solver.map.find_uniform_use().is_some());
            }
            None => {
                assert!(!has_route(MAX_BUDGET), "{context}");
                unreachable_count += 1;
            }
        }
    });
    assert!(tank_count > 30, "{tank_count}");
    assert!(raised_count > 200 && unreachable_count > 30, "{raised_count}, {unreachable_count}");
}

#[test]
fn the_front_matches_the_unpruned_search() {
    let mut point_count = 0;
    check_cases(900, 9, |case, query, rng, context| {
        let (mut solver, tracker) = (case.build_solver(), &mut LimitTracker::unlimited());
        let query = Query { budget: rng.u32(1..9), ..query };
        let Some(cheapest) = solver.route(query, tracker).unwrap() else { return };
        let Some(max_total_use) = case.compute_total_use(&cheapest).checked_sub(1) else { return };
        let mut front = Vec::new();
        let visit = &mut |path: Path, _: &mut _| {
            front.push((case.compute_total_use(&path), case.replay_path(&path, query)));
            Ok(())
        };
        solver.visit_front(query, max_total_use, tracker, visit).unwrap();
        assert!(front.is_sorted_by(|a, b| a.0 > b.0), "{context}");
        let costs_by_use = case.compute_costs_by_use(query, max_total_use);
        for limit in 0..=max_total_use {
            let expected = costs_by_use.range(..=limit).map(|point| *point.1);
            let cost = front.iter().find(|point| point.0 <= limit).map(|point| point.1);
            let expected = expected.fold(f64::INFINITY, f64::min);
            assert!(is_close(cost.unwrap_or(f64::INFINITY), expected), "{context}, limit {limit}");
        }
        point_count += front.len();
    });
    assert!(point_count > 100, "{point_count}");
}
