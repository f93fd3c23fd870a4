//! Compares box puzzles, and boxes that are only obstacles, with the reference search.

use fastrand::Rng;
use wayfront::level::{Level, Router, Rules, Tile};
use wayfront::{Limits, Outcome, Reason};

use crate::compare::{assert_same_cost, assert_wins, check_audit, find_best_cost};
use crate::mechanics::add_mechanics;
use crate::reference::Reference;
use crate::tile_kinds::PrintOnPanic;

/// The costs of a tile, a step and a push.
type Costs = [f64; 3];
const PUSHES: Costs = [0.0, 0.0, 1.0];
const MOVES: Costs = [1.0, 0.0, 0.0];

fn build_legend(costs: Costs) -> (Rules, Vec<Tile>) {
    let [tile, step, push] = costs;
    let floor = |name| Tile::new(name).cost(tile);
    let (boxed, target) = (floor("$").r#box(), floor(".").target());
    let covered = floor("*").r#box().target();
    let tiles = vec![floor(" "), boxed, target, covered, floor("#").solid(), floor("@").start()];
    let mut rules = Rules::new();
    (rules.step_cost, rules.push_cost, rules.goal_covered) = (step, push, true);
    (rules, tiles)
}

fn parse_level(costs: Costs, lines: &[&str]) -> Level {
    let (rules, tiles) = build_legend(costs);
    Level::from_lines(rules, tiles, lines).unwrap()
}

/// Pulls boxes off their targets, so that most levels are solvable, and then perturbs some levels.
fn generate_puzzle(rng: &mut Rng, costs: Costs, max_boxes: usize) -> Level {
    let (rows, columns) = (rng.usize(3..6), rng.usize(4..7));
    let mut cells = Vec::from_iter((0..rows * columns).map(|_| 4 * u16::from(rng.u8(..5) == 0)));
    let count = rng.usize(2..=max_boxes + 1);
    let mut cell_indices = rng.choose_multiple(0..cells.len(), count);
    rng.shuffle(&mut cell_indices);
    cell_indices.iter().for_each(|&cell| cells[cell] = 3);
    let mut player = cell_indices[0];
    cells[player] = 0;
    for _ in 0..rng.usize(..200) {
        let (down, expected) = [(0, 1), (1, 0), (0, -1), (-1, 0)][rng.usize(..4)];
        let [ahead, behind] = [1, -1].map(|sign| {
            let row = (player / columns).wrapping_add_signed(down * sign);
            let column = (player % columns).wrapping_add_signed(expected * sign);
            (row < rows && column < columns).then(|| row * columns + column)
        });
        let Some(ahead) = ahead.filter(|&cell| cells[cell] & 5 == 0) else { continue };
        if let Some(behind) = behind.filter(|&cell| cells[cell] & 1 == 1) {
            (cells[behind], cells[player]) = (cells[behind] - 1, cells[player] + 1);
        }
        player = ahead;
    }
    let (other, mut starts, mut goals) = (rng.usize(..cells.len()), vec![player], vec![]);
    match rng.u8(..8) {
        0 if cells[other] < 4 => starts.push(other),
        1 => goals = vec![other, rng.usize(..cells.len())],
        2 | 3 if !cell_indices.contains(&other) && other != player => cells[other] = rng.u16(..5),
        _ => {}
    }
    let (rules, tiles) = build_legend(costs);
    let mut level = Level::new(rules, tiles, columns, cells).unwrap();
    let position = |cell| (cell / columns, cell % columns);
    level.set_starts(starts.into_iter().map(position)).unwrap();
    level.set_goals(goals.into_iter().map(position)).unwrap();
    level
}

fn random_costs(rng: &mut Rng) -> Costs {
    let mixed = [(); 3].map(|()| [0.0, 0.0, 0.1, 1.0, 7.0][rng.usize(..5)]);
    [PUSHES, MOVES, mixed][rng.usize(..3)]
}

#[test]
fn routes_and_audits_match_the_reference() {
    let (rng, mut solvable_count, mut unsolvable_count) = (&mut Rng::with_seed(1), 0, 0);
    for index in 0..300 {
        let costs = random_costs(rng);
        let level = generate_puzzle(rng, costs, 3);
        let _guard = PrintOnPanic(&level);
        let Some(expected) = find_best_cost(&level) else { continue };
        let route = Router::new(&level).route().unwrap().found();
        assert_same_cost(route.as_ref().map(|route| route.cost()), expected);
        route
            .iter()
            .for_each(|route| assert_wins(&Reference { level: &level, counted_budget: "" }, route));
        *if expected.is_some() { &mut solvable_count } else { &mut unsolvable_count } += 1;
        if index % 2 == 0 {
            check_audit(&level, &mut Router::new(&level), index % 4 == 0);
        }
    }
    assert!(solvable_count > 150 && unsolvable_count > 10, "{solvable_count} {unsolvable_count}");
}

/// Corrals and frozen boxes need more boxes than the reference search can handle.
#[test]
fn crowded_levels_match_the_label_search() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..400 {
        let costs = random_costs(rng);
        let level = generate_puzzle(rng, costs, 6);
        let _guard = PrintOnPanic(&level);
        // The box kernel does not support per-cell costs, so they force the label search.
        let mut rough = level.clone();
        rough.set_costs(vec![costs[0]; level.cells().len()]).unwrap();
        let [actual, expected] = [&level, &rough]
            .map(|level| Router::new(level).route().unwrap().found().map(|route| route.cost()));
        assert_same_cost(actual, expected);
    }
}

/// A mostly open map. Some span column 64, where a row's second bitset word begins.
fn generate_open_level(rng: &mut Rng) -> Level {
    let (rows, columns) = (rng.usize(2..5), rng.usize(3..6));
    let margin = if rng.u8(..3) == 0 { 62 } else { 0 };
    let mut cells = vec![1; rows * (margin + columns)];
    let mut positions = Vec::from_iter(
        (0..rows * columns).map(|offset| (offset / columns, margin + offset % columns)),
    );
    rng.shuffle(&mut positions);
    let boxes = rng.usize(1..4);
    for (index, &(row, column)) in positions.iter().enumerate() {
        cells[row * (margin + columns) + column] = match index {
            0 | 1 => 0,
            _ if index < 2 + boxes => 2,
            _ => [0, 0, 0, 0, 0, 0, 0, 1, 1, 3, 4][rng.usize(..11)],
        };
    }
    let tiles = vec![
        Tile::new("."),
        Tile::new("#").solid(),
        Tile::new("$").r#box(),
        Tile::new("k").gives("a", 1),
        Tile::new("L").opens("a", 1),
    ];
    let mut rules = Rules::new().budget("a", 0).budget("b", 0);
    rules.diagonal = rng.u8(..4) == 0;
    if rng.u8(..8) == 0 {
        rules = rules.goal_holds("a", 1);
    }
    let mut level = Level::new(rules, tiles, margin + columns, cells).unwrap();
    level.set_starts([positions[0]]).unwrap();
    level.set_goals([positions[1]]).unwrap();
    if margin == 0 && rng.bool() { add_mechanics(rng, &level) } else { level }
}

#[test]
fn audits_among_free_boxes_match_the_reference() {
    check_free_boxes(600);
}

#[test]
#[ignore = "part of the long run"]
fn audits_among_free_boxes_match_the_reference_long_run() {
    check_free_boxes(10_000);
}

fn check_free_boxes(count: usize) {
    let (rng, mut verdicts) = (&mut Rng::with_seed(3), [0; 2]);
    for index in 0..count {
        let level = generate_open_level(rng);
        let _guard = PrintOnPanic(&level);
        if let Some(is_stuck) = check_audit(&level, &mut Router::new(&level), index % 2 == 0) {
            verdicts[usize::from(is_stuck)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&verdict_count| verdict_count > count / 16), "{verdicts:?}");
}

/// An open 40 x 40 map, with the goal in the lines `corner` at the bottom right.
fn build_open_level(boxes: usize, corner: [&str; 2]) -> Level {
    let mut lines = vec![" ".repeat(40); 40];
    lines[0].replace_range(..1, "@");
    (1..=boxes).for_each(|row| lines[5 * row].replace_range(9..10, "$"));
    lines[38..].iter_mut().zip(corner).for_each(|(line, end)| line.replace_range(37.., end));
    let (_, mut tiles) = build_legend(MOVES);
    tiles.push(Tile::new("G").goal());
    Level::from_lines(Rules::new(), tiles, &Vec::from_iter(lines.iter().map(String::as_str)))
        .unwrap()
}

#[test]
fn free_boxes_on_a_large_open_map_get_a_verdict() {
    let audit = |level| {
        let mut router = Router::with_limits(level, Limits::new().states(3_000_000));
        router.audit().unwrap().found().unwrap()
    };
    let (open, cornered) =
        (build_open_level(1, ["G  ", "   "]), build_open_level(4, ["   ", "  G"]));
    let crowded = build_open_level(7, ["G  ", "   "]);
    assert!(audit(&open).softlock.is_none());
    // Four boxes in a square are frozen, so they can block any goal permanently.
    assert!(audit(&crowded).softlock.is_some());
    // A box in the corner blocks the goal permanently.
    let route = audit(&cornered).softlock.unwrap().route;
    assert_eq!(route.events().last().unwrap().to, Some((39, 39)));
}

const EIGHT_BOXES: [&str; 7] =
    ["@        ", " $ $ $ $ ", "         ", " $ $ $ $ ", "         ", "....     ", "     ...."];

#[test]
fn eight_boxes_take_few_states() {
    let level = parse_level(PUSHES, &EIGHT_BOXES);
    let route = Router::with_limits(&level, Limits::new().states(1000)).route().unwrap();
    let lurd = route.found().unwrap().lurd().unwrap();
    assert_eq!(lurd.matches(char::is_uppercase).count(), 32);
}

#[test]
fn a_stopped_search_reports_a_lower_bound() {
    let level = parse_level(MOVES, &EIGHT_BOXES);
    for (limits, reason) in [
        (Limits::new().states(50), Reason::States),
        (Limits::new().memory(100_000), Reason::Memory),
    ] {
        let outcome = Router::with_limits(&level, limits).route().unwrap();
        let Outcome::Stopped(stop) = outcome else { panic!("{outcome:?}") };
        assert!(stop.reason == reason && (32.0..60.0).contains(&stop.bound), "{stop:?}");
    }
}

#[test]
fn a_route_is_formatted_as_lurd() {
    let lurd =
        |lines| Router::new(&parse_level(MOVES, lines)).route().unwrap().found().unwrap().lurd();
    assert_eq!(lurd(&["@#. ", " #$#", "    "]).as_deref(), Some("ddrrU"));
    assert_eq!(lurd(&["@*"]), None);
}
