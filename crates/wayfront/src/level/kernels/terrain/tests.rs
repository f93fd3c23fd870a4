//! Compares every terrain kernel with a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use fastrand::Rng;

use super::*;
use crate::support::limit_tracker::SearchAbort;
use crate::{Limits, Outcome};

const WALL: f64 = f64::INFINITY;
const RULES: [Option<Corners>; 4] =
    [None, Some(Corners::Never), Some(Corners::One), Some(Corners::Always)];

/// The cost of the move, or `None` if it is illegal.
fn step(map: &CostMap, from: Position, to: Position) -> Option<f64> {
    let cost = |position: Position| {
        let is_on_map = position.0 < map.rows() && position.1 < map.columns;
        is_on_map.then(|| map.cost(map.index(position))).filter(|cost| cost.is_finite())
    };
    match (from.0.abs_diff(to.0), from.1.abs_diff(to.1)) {
        (0, 1) | (1, 0) => cost(to),
        (1, 1) => {
            let sides = [cost((from.0, to.1)), cost((to.0, from.1))];
            let may_pass = match map.diagonal? {
                Corners::Never => sides.iter().all(Option::is_some),
                Corners::One => sides.iter().any(Option::is_some),
                Corners::Always => true,
            };
            cost(to).filter(|_| may_pass).map(|cost| cost * SQRT_2)
        }
        _ => None,
    }
}

fn dijkstra(map: &CostMap, starts: &[Position]) -> Vec<f64> {
    let mut costs = vec![WALL; map.cells.len()];
    let mut heap: BinaryHeap<_> = starts.iter().map(|&position| Reverse((0, position))).collect();
    while let Some(Reverse((bits, position))) = heap.pop() {
        let cost = f64::from_bits(bits);
        if cost < costs[map.index(position)] {
            costs[map.index(position)] = cost;
            for to in STEPS.map(|direction| offset_position(position, direction, 1)) {
                heap.extend(
                    step(map, position, to).map(|step| Reverse(((cost + step).to_bits(), to))),
                );
            }
        }
    }
    costs
}

fn is_close(actual: f64, expected: f64) -> bool {
    actual == expected || (actual - expected).abs() <= 1e-12 * actual.min(expected)
}

/// Random cells, with tile 0 both scattered and in lines.
fn generate_cells(rows: usize, columns: usize, tiles: u16, rng: &mut Rng) -> Vec<u16> {
    let percent = [0, 1, 5, 15, 30, 45][rng.usize(..6)];
    let mut tile = |_| if rng.u32(..100) < percent { 0 } else { rng.u16(1..tiles) };
    let mut cells: Vec<u16> = (0..rows * columns).map(&mut tile).collect();
    for _ in 0..rng.usize(..=rows.min(columns) / 2) {
        let (first, stride) = (rng.usize(..cells.len()), [1, columns, columns + 1][rng.usize(..3)]);
        cells[first..].iter_mut().step_by(stride).take(rng.usize(..30)).for_each(|tile| *tile = 0);
    }
    cells
}

/// Runs several queries on one terrain, some under a state limit.
fn check_random_queries(seed: u64, costs: &[f64]) {
    let rng = &mut Rng::with_seed(seed);
    let mut side = || match rng.u8(..6) {
        0 => [1, 2, 56, 57, 58, 62, 63, 64, 65, 113, 127, 128, 129][rng.usize(..13)],
        _ => rng.usize(1..24),
    };
    let (rows, columns) = (side(), side());
    let cells = &generate_cells(rows, columns, costs.len() as u16, rng);
    let diagonal = RULES[seed as usize % 4];
    let map = || CostMap { columns, cells, costs: costs.to_vec(), cell_costs: None, diagonal };
    let (mut terrain, map) = (Terrain::new(map()), map());
    for _ in 0..4 {
        let mut random_positions = || -> Vec<Position> {
            let count = [1, 1, 1, 2, 9][rng.usize(..5)];
            (0..count).map(|_| (rng.usize(..rows), rng.usize(..columns))).collect()
        };
        let (mut starts, goals) = (random_positions(), random_positions());
        starts.retain(|&position| map.cost(map.index(position)).is_finite());
        let expected = dijkstra(&map, &starts);
        let best = goals.iter().map(|&position| expected[map.index(position)]).fold(WALL, f64::min);

        let limits = Limits { states: Some(rng.u64(..40)), ..Limits::new() };
        let limited =
            LimitTracker::run_search(&limits, |tracker| terrain.route(&starts, &goals, tracker));
        if let Outcome::Stopped(stopped) = limited.unwrap() {
            let bound = f64::from_bits(stopped.bound);
            assert!(bound <= best || is_close(bound, best), "seed {seed}: {bound} > {best}");
        }

        let tracker = &mut LimitTracker::start(&Limits::new());
        let path = terrain.route(&starts, &goals, tracker).unwrap();
        let cost = path.map_or(WALL, |path| {
            assert!(starts.contains(&path[0]) && goals.contains(&path[path.len() - 1]));
            assert!(
                !path[..path.len() - 1].iter().any(|position| goals.contains(position)),
                "seed {seed}"
            );
            path.windows(2).map(|pair| step(&map, pair[0], pair[1]).unwrap()).sum()
        });
        assert!(is_close(cost, best), "seed {seed}, {costs:?}: {cost}, not {best}");
        if let Some(&start) = starts.first().filter(|_| terrain.supports_cost_query()) {
            let cost = terrain.cost(start, goals[0], tracker).unwrap().unwrap_or(WALL);
            assert!(is_close(cost, dijkstra(&map, &[start])[map.index(goals[0])]), "seed {seed}");
        }
        if rng.u8(..4) == 0 {
            let result = terrain.distances(&starts, tracker).unwrap();
            assert_eq!(result.len(), expected.len());
            assert!(result.iter().zip(expected).all(|(&a, b)| is_close(a, b)), "seed {seed}");
        }
    }
}

#[test]
fn uniform_ground_matches_dijkstra() {
    (0..2400)
        .for_each(|seed| check_random_queries(seed, &[WALL, [1.0, 0.25, 7.0][seed as usize % 3]]));
}

#[test]
fn a_length_decodes_to_its_move_counts() {
    let (rng, [straight, diagonal]) = (&mut Rng::with_seed(1), jump_points::LENGTHS);
    let extreme_counts = [[0, 0], [1_000_000_000, 0], [0, 1_000_000_000]];
    for moves in (0..1000).map(|_| [rng.u64(..1 << 29), rng.u64(..1 << 29)]).chain(extreme_counts) {
        assert_eq!(jump_points::count_moves(moves[0] * straight + moves[1] * diagonal), moves);
    }
}

#[test]
fn rough_ground_matches_dijkstra() {
    let legends: [&[f64]; 11] = [
        &[WALL, 1.0, 249.0, 130.0],
        &[WALL, 1.0, 250.0],
        &[WALL, 1.0, 2.0, 3.0, 5.0, 9.0],
        &[4.0, 1.0],
        &[WALL, 0.0],
        &[WALL, 0.0, 1.0, 3.0],
        &[WALL, 0.1, 0.3, 1.0],
        &[WALL, 2.0, 2.01],
        &[WALL, 1.0, 300.0, 20_000.0],
        &[WALL, 1e-9, 0.5, 1e12],
        &[WALL, 1e-310, 1e-300],
    ];
    (0..1760).for_each(|seed| check_random_queries(seed, legends[seed as usize % 11]));
}

#[test]
fn only_an_answer_that_overflows_is_an_error() {
    for (diagonal, cheap) in RULES.into_iter().flat_map(|rule| [(rule, 1.0), (rule, 1e308)]) {
        let (cells, costs) = (&[2, 1, 1, 1, 0, 1], vec![WALL, 1e308, cheap]);
        let mut terrain =
            Terrain::new(CostMap { columns: 6, cells, costs, cell_costs: None, diagonal });
        let tracker = &mut LimitTracker::start(&Limits::new());
        let overflows = |abort| matches!(abort, SearchAbort::Failed(error) if *error == OVERFLOW);
        let mut route = |column| terrain.route(&[(0, 0)], &[(0, column)], tracker);
        assert_eq!(route(1).unwrap(), Some(vec![(0, 0), (0, 1)]));
        assert!(route(3).is_err_and(overflows));
        assert_eq!(route(5).unwrap(), None);
        assert!(terrain.distances(&[(0, 0)], tracker).is_err_and(overflows));
    }
}

#[test]
fn a_query_succeeds_after_a_memory_limit_is_raised() {
    let cells = &vec![0; 200 * 200];
    for diagonal in RULES {
        let mut terrain = Terrain::new(CostMap {
            columns: 200,
            cells,
            costs: vec![1.0],
            cell_costs: None,
            diagonal,
        });
        let result = (0..200).find_map(|step_count| {
            let limits = Limits { memory: Some(step_count * 4000), ..Limits::new() };
            let route = |tracker: &mut LimitTracker| terrain.route(&[(0, 0)], &[(0, 199)], tracker);
            Some((step_count, LimitTracker::run_search(&limits, route).unwrap().found()?.len()))
        });
        assert!(matches!(result, Some((90..110, 200))), "{result:?}");
    }
}
