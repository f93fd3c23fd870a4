//! Random levels under random rules, against the reference.

use fastrand::Rng;
use wayfront::level::{Corners, Leap, Level, Router, Rules, Tile};

use crate::compare::{
    assert_same_cost, check_audit, check_distances_and_diagnosis, check_tradeoff, find_best_cost,
};
use crate::tile_kinds::PrintOnPanic;

pub const BUDGET_NAMES: [&str; 4] = ["a", "b", "c", "d"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Anything,
    /// Pickups and doors only.
    Keys,
    /// No pickups.
    Walls,
    /// Any rules, plus some of the mechanics that affect movement.
    Mechanics,
}

pub fn random_level(rng: &mut Rng, kind: Kind) -> Level {
    if kind == Kind::Mechanics {
        let kind = [Kind::Anything, Kind::Anything, Kind::Keys, Kind::Walls][rng.usize(..4)];
        let level = random_level(rng, kind);
        return crate::mechanics::add_mechanics(rng, &level);
    }
    let name = |rng: &mut Rng| BUDGET_NAMES[rng.usize(..BUDGET_NAMES.len())];
    let one_in_five = |rng: &mut Rng| rng.u8(..5) == 0;
    let mut rules =
        Rules::new().corners([Corners::Never, Corners::One, Corners::Always][rng.usize(..3)]);
    rules.diagonal = rng.u8(..3) == 0;
    for name in BUDGET_NAMES {
        rules = rules.budget(name, rng.u64(..if kind == Kind::Keys { 1 } else { 3 }));
    }
    if one_in_five(rng) {
        let leap = Leap::new([(0, 2), (rng.i32(-2..3), -1), (2, 0)]);
        rules = rules.leap(if kind == Kind::Keys || rng.bool() {
            leap
        } else {
            leap.spends(name(rng), 1)
        });
    }
    if kind != Kind::Keys {
        if one_in_five(rng) {
            rules = rules.budget("a", rng.u64(3..9)).step_spends("a", 1);
        }
        rules.turn_cost = if one_in_five(rng) { 1.5 } else { 0.0 };
        rules.breaks = (rng.u8(..3) == 0).then(|| rng.u64(..3));
    }
    for name in BUDGET_NAMES.into_iter().filter(|_| kind != Kind::Walls) {
        if rng.u8(..if kind == Kind::Keys { 2 } else { 8 }) == 0 {
            rules = rules.goal_holds(name, 1 + u64::from(one_in_five(rng)));
        }
    }

    let mut tiles = vec![Tile::new("."), Tile::new("#").solid()];
    for index in 0..rng.usize(..if kind == Kind::Keys { 12 } else { 6 }) {
        let mut tile = Tile::new(index.to_string());
        let mut names = BUDGET_NAMES;
        rng.shuffle(&mut names);
        let mut effects = [0, 0, 1, 2, 3, 4, 4, 5, 6];
        rng.shuffle(&mut effects);
        for (effect, name) in effects.into_iter().zip(names).take(1 + usize::from(one_in_five(rng)))
        {
            // Different lists of one tile may name the same budget.
            let name = if effect % 2 == 1 && effect < 4 && kind == Kind::Anything {
                names[0]
            } else {
                name
            };
            let amount = 1 + u64::from(one_in_five(rng));
            tile = match (effect, kind) {
                (1, _) => tile.needs(name, amount),
                (2, _) if rng.bool() => tile.cost([0.0, 0.25, 3.0][rng.usize(..3)]),
                (0, Kind::Anything) | (_, Kind::Keys) => tile.gives(name, amount),
                (3, _) => tile.spends(name, amount),
                (5, Kind::Anything) => tile.refills(name),
                (6, _) if rng.bool() => tile.enclosed(),
                _ => tile.opens(name, amount),
            };
        }
        tiles.push(tile);
    }

    let side = if kind == Kind::Keys { 7 } else { 5 };
    let (rows, columns) = (rng.usize(1..side), rng.usize(2..side + 2));
    let mut cells: Vec<u16> = (0..rows * columns)
        .map(|_| match rng.u8(..10) {
            0..3 => 1,
            3..6 => rng.u16(..tiles.len() as u16),
            _ => 0,
        })
        .collect();
    let random_positions = |rng: &mut Rng| -> Vec<_> {
        (0..1 + usize::from(one_in_five(rng)))
            .map(|_| (rng.usize(..rows), rng.usize(..columns)))
            .collect()
    };
    let (starts, goals) = (random_positions(rng), random_positions(rng));
    for &(row, column) in &starts {
        cells[row * columns + column] *= u16::from(cells[row * columns + column] != 1);
    }
    let ends_anywhere = !rules.goal_holds.is_empty() && rng.bool();
    let mut level = Level::new(rules, tiles, columns, cells).unwrap();
    level.set_starts(starts).unwrap();
    level.set_goals(goals.into_iter().filter(|_| !ends_anywhere)).unwrap();
    level
}

/// If `cell_costs` is not empty, each cell gets a random one of them instead of its tile's cost.
fn check_levels(seed: u64, count: usize, kind: Kind, cell_costs: &[f64]) {
    let rng = &mut Rng::with_seed(seed);
    let (mut compared_count, mut softlocks, mut tradeoff_count) = (0, 0, 0);
    for _ in 0..count {
        let mut level = random_level(rng, kind);
        if !cell_costs.is_empty() {
            let costs = level.cells().iter().map(|_| cell_costs[rng.usize(..cell_costs.len())]);
            level.set_costs(costs.collect()).unwrap();
        }
        let is_exact = compared_count % 2 == 0;
        let _guard = PrintOnPanic(&level);
        let router = &mut Router::new(&level);
        let Some(stuck) = check_audit(&level, router, is_exact) else { continue };
        check_distances_and_diagnosis(&level, router);
        let budget =
            if level.rules().breaks.is_some() { "breaks" } else { BUDGET_NAMES[rng.usize(..2)] };
        tradeoff_count += usize::from(check_tradeoff(&level, router, budget) > Some(1));
        (compared_count, softlocks) = (compared_count + 1, softlocks + usize::from(stuck));
    }
    assert!(
        compared_count > count / 2 && softlocks > 0 && (tradeoff_count > 0 || kind == Kind::Keys)
    );
}

#[test]
fn any_rules() {
    check_levels(1, 500, Kind::Anything, &[]);
}

#[test]
fn any_mix_of_mechanics() {
    check_levels(7, 1500, Kind::Mechanics, &[]);
}

#[test]
fn a_timer_alone() {
    let (rng, mut softlocks) = (&mut Rng::with_seed(8), 0);
    for _ in 0..300 {
        let base_level = random_level(rng, Kind::Walls);
        let rules = Rules::new().budget("a", rng.u64(..20)).step_spends("a", rng.u64(1..3));
        let (tiles, cells) = (
            base_level.tiles()[..2].to_vec(),
            base_level.cells().iter().map(|&tile| u16::from(tile == 1)),
        );
        let mut level = Level::new(rules, tiles, base_level.columns(), cells.collect()).unwrap();
        level.set_starts(base_level.starts().iter().copied()).unwrap();
        level.set_goals(base_level.goals().iter().copied()).unwrap();
        let _guard = PrintOnPanic(&level);
        softlocks += usize::from(check_audit(&level, &mut Router::new(&level), false).unwrap());
    }
    assert!(softlocks > 50, "{softlocks}");
}

#[test]
fn keys_and_doors() {
    check_levels(2, 300, Kind::Keys, &[]);
}

#[test]
fn walls_and_ground() {
    check_levels(3, 500, Kind::Walls, &[]);
}

#[test]
fn costs_cell_by_cell() {
    check_levels(4, 250, Kind::Anything, &[0.0, 0.5, 1.0, 7.25]);
    check_levels(5, 200, Kind::Keys, &[1.0, 2.0, 9.0]);
    check_levels(6, 400, Kind::Walls, &[0.3, 1.1, 1.7, 4.9]);
    check_levels(3, 700, Kind::Walls, &[2.5]);
}

#[test]
fn one_budget_with_tolls_of_any_size_matches_the_reference() {
    let mut point_count = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        // Tolls with a large common factor, and coprime tolls that do not fit in 32 bits.
        let (unit, odd) = [(1, 0), (1, 0), (1 << 40, 0), (1 << 40, 1)][rng.usize(..4)];
        let mut rules = Rules::new().budget("a", unit * rng.u64(..14));
        rules.diagonal = rng.bool();
        match rng.u8(..5) {
            0 => rules = rules.step_spends("a", unit),
            1 => rules = rules.leap(Leap::new([(1, 2), (-2, 1)]).spends("a", 2 * unit)),
            _ => {}
        }
        let last = if rng.u8(..3) == 0 {
            Tile::new("f").refills("a")
        } else {
            Tile::new("x").opens("a", unit)
        };
        let tiles = vec![
            Tile::new("."),
            Tile::new("~").cost([0.0, 2.5, 7.0][rng.usize(..3)]),
            Tile::new("^").spends("a", unit + odd).cost(0.5),
            Tile::new("!").spends("a", 3 * unit).cost(0.0),
            Tile::new("#").solid(),
            last,
        ];
        let cells = (0..42).map(|cell| if cell == 0 { 0 } else { rng.u16(..6) }).collect();
        let mut level = Level::new(rules, tiles, 7, cells).unwrap();
        level.set_starts([(0, 0)]).unwrap();
        level.set_goals([(5, 6), (rng.usize(3..6), 5)]).unwrap();
        let _guard = PrintOnPanic(&level);
        let Some(expected) = find_best_cost(&level) else { continue };
        let router = &mut Router::new(&level);
        assert_same_cost(router.route().unwrap().found().map(|route| route.cost()), expected);
        if level.tiles()[5].refills.is_empty() {
            point_count += check_tradeoff(&level, router, "a").unwrap_or(0);
        }
    }
    assert!(point_count > 60, "{point_count}");
}
