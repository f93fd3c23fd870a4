//! Remedies, refills and stopped searches under one budget.

use fastrand::Rng;
use wayfront::level::{Level, Router, Rules, Tile};
use wayfront::{Limits, Outcome};

fn make_tiles() -> Vec<Tile> {
    vec![
        Tile::new("."),
        Tile::new("#").solid(),
        Tile::new("S").start(),
        Tile::new("G").goal(),
        Tile::new("F").refills("fuel"),
    ]
}

fn make_fuel_rules(tank: u64) -> Rules {
    Rules::new().budget("fuel", tank).step_spends("fuel", 1)
}

/// Returns each remedy's budget, amount and cost, and whether the list is complete.
fn find_remedies(level: &Level) -> (Vec<(String, u64, f64)>, bool) {
    let diagnosis = Router::new(level).diagnose().unwrap().found().unwrap();
    let remedies = diagnosis.remedies.into_iter();
    let remedies = remedies.map(|remedy| (remedy.budget, remedy.amount, remedy.route.cost()));
    (remedies.collect(), diagnosis.is_complete)
}

/// A square of scattered walls and refills, from corner to corner.
fn generate_level(rules: Rules, tiles: Vec<Tile>, side: usize, rng: &mut Rng) -> Level {
    let draw_tile = |cell: usize| match rng.u32(..100) {
        _ if cell == 0 => 2,
        _ if cell == side * side - 1 => 3,
        _ if (cell / side).abs_diff(cell % side) < 2 && !(3..side - 3).contains(&(cell / side)) => {
            0
        }
        ..20 => 1,
        20..22 => 4,
        _ => 0,
    };
    Level::new(rules, tiles, side, (0..side * side).map(draw_tile).collect()).unwrap()
}

#[test]
fn a_remedy_of_breaks_must_pay_for_the_fuel_too() {
    let build_level = |rules| Level::from_lines(rules, make_tiles(), &["SF#..G"]).unwrap();
    assert_eq!(
        find_remedies(&build_level(make_fuel_rules(4))),
        (vec![("breaks".into(), 1, 5.0)], true)
    );
    assert_eq!(find_remedies(&build_level(make_fuel_rules(3))), (vec![], true));
    assert_eq!(
        find_remedies(&build_level(make_fuel_rules(4).goal_holds("fuel", 1))),
        (vec![], true)
    );
}

#[test]
fn a_level_that_is_won_without_a_goal_cell_has_no_remedy() {
    let rules = Rules::new().budget("fuel", 1).goal_holds("fuel", 1);
    let level = Level::from_lines(rules, make_tiles(), &["S.."]).unwrap();
    assert_eq!(find_remedies(&level), (vec![], true));
}

#[test]
fn breaks_with_refills_are_not_searched_on_a_large_map() {
    let mut rows = vec![".".repeat(300); 300];
    rows[0].replace_range(..2, "SF");
    rows[298] = "#".repeat(300);
    rows[299].replace_range(..1, "G");
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    let build_level = |tank| Level::from_lines(make_fuel_rules(tank), make_tiles(), &rows).unwrap();
    assert_eq!(find_remedies(&build_level(20)), (vec![], false));
    assert_eq!(find_remedies(&build_level(299)), (vec![("breaks".into(), 1, 299.0)], true));
}

/// A tiny turn cost sends the level to the general label search.
#[test]
fn fuel_routes_and_remedies_match_the_general_search() {
    let (rng, mut remedy_count) = (&mut Rng::with_seed(1), 0);
    for _ in 0..30 {
        let tank = rng.u64(6..25);
        let level = generate_level(make_fuel_rules(tank), make_tiles(), rng.usize(33..45), rng);
        let find_general_cost = |tank| {
            let mut level = level.clone();
            level.set_rules(make_fuel_rules(tank).turn_cost(1e-9)).unwrap();
            Router::new(&level).route().unwrap().found().map(|route| route.cost().round())
        };
        let cost = Router::new(&level).route().unwrap().found().map(|route| route.cost());
        assert_eq!(cost, find_general_cost(tank), "{level:?}");
        for (_, amount, cost) in
            find_remedies(&level).0.into_iter().filter(|remedy| remedy.0 == "fuel")
        {
            assert_eq!(
                [find_general_cost(amount - 1), find_general_cost(amount)],
                [None, Some(cost)]
            );
            remedy_count += 1;
        }
    }
    assert!((5..25).contains(&remedy_count), "{remedy_count}");
}

#[test]
fn a_stopped_search_returns_its_best_route_within_the_budget() {
    let mut tiles = make_tiles();
    (tiles[0], tiles[4]) = (Tile::new(".").cost(5.0), Tile::new("F").cost(2.0));
    tiles[1] = Tile::new("#").solid().cost(1.0);
    let level = generate_level(Rules::new().breaks(40), tiles, 150, &mut Rng::with_seed(2));
    let min_cost = Router::new(&level).route().unwrap().found().unwrap().cost();
    let mut partial_count = 0;
    for max_states in (1..40).map(|step| step * 5000) {
        let outcome =
            Router::with_limits(&level, Limits::new().states(max_states)).route().unwrap();
        let Outcome::Stopped(stopped) = outcome else { continue };
        assert!(stopped.bound <= min_cost);
        if let Some(route) = stopped.partial {
            assert!(route.cost() >= min_cost && route.spent()[0].1 <= 40);
            assert_eq!(route.path().last(), level.goals().first());
            partial_count += 1;
        }
    }
    assert!(partial_count > 0);
}
