//! Levels with known results.

use wayfront::level::{Action, Level, Router, Rules, Tile};
use wayfront::{Error, Limits, Outcome, Reason};

fn build_level(rules: Rules, lines: &[&str]) -> Level {
    let tiles = vec![
        Tile::new("."),
        Tile::new("#").solid(),
        Tile::new("S").start(),
        Tile::new("G").goal(),
        Tile::new("%").opens("bombs", 1),
        Tile::new("b").gives("bombs", 1),
        Tile::new("k").gives("key", 1),
        Tile::new("D").needs("key", 1),
        Tile::new("F").refills("fuel"),
    ];
    Level::from_lines(rules, tiles, lines).unwrap()
}

fn build_rules(bombs: u64) -> Rules {
    Rules::new().budget("bombs", bombs).budget("key", 0).budget("fuel", 4)
}

#[test]
fn an_opened_wall_stays_open_on_the_way_back() {
    let route =
        Router::new(&build_level(build_rules(1), &["k%SDG"])).route().unwrap().found().unwrap();
    let events: Vec<_> =
        route.events().iter().map(|event| (event.step, event.action, event.position.1)).collect();
    assert_eq!(events, [(1, Action::Opens, 1), (2, Action::Takes, 0), (5, Action::Passes, 3)]);
    assert_eq!((route.cost(), route.spent()[0].1), (6.0, 1));
}

#[test]
fn a_pickup_is_taken_once() {
    let level = build_level(build_rules(0), &["Sb.%%%G"]);
    assert_eq!(Router::new(&level).route(), Ok(Outcome::Unreachable));
    let diagnosis = Router::new(&level).diagnose().unwrap().found().unwrap();
    assert_eq!((diagnosis.reached.count(), &diagnosis.barriers[..]), (4, &[(0, 4)][..]));
    let remedies: Vec<_> = diagnosis
        .remedies
        .iter()
        .map(|remedy| (&*remedy.budget, remedy.amount, remedy.route.cost()))
        .collect();
    assert_eq!(remedies, [("bombs", 2, 6.0)]);
}

#[test]
fn a_bomb_that_saves_nothing_is_kept() {
    for lines in [["S%", ".D", "kG"], ["S.k", "%DG", "###"]] {
        let route =
            Router::new(&build_level(build_rules(1), &lines)).route().unwrap().found().unwrap();
        assert_eq!((route.cost(), route.spent()[0].1), (3.0, 0));
    }
}

#[test]
fn a_drained_budget_is_named_only_when_it_is_the_cause() {
    let drained = |lines| {
        let level = build_level(build_rules(1).step_spends("fuel", 1), &[lines]);
        Router::new(&level).audit().unwrap().found().unwrap().softlock.unwrap().drained
    };
    assert_eq!(drained("..S.G"), Some("fuel".into()));
    assert_eq!(drained("%S%G"), None);
}

#[test]
fn the_start_may_be_the_goal_and_a_goal_may_be_a_wall() {
    let mut level = build_level(build_rules(0), &["S#G"]);
    let cost = |level: &Level, goal| {
        Router::new(level)
            .route_between((0, 0), goal)
            .map(|found| found.found().map(|found| found.cost()))
    };
    assert_eq!([cost(&level, (0, 0)), cost(&level, (0, 1))], [Ok(Some(0.0)), Ok(None)]);
    assert!(matches!(cost(&level, (1, 0)), Err(Error::OffGrid { .. })));
    assert!(matches!(level.set_starts([(0, 1)]), Err(Error::BlockedStart { .. })));
    level.set_rules(build_rules(0).breaks(u64::MAX)).unwrap();
    assert_eq!(cost(&level, (0, 1)), Ok(Some(1.0)));
}

#[test]
fn state_explosion_stops_at_the_memory_limit() {
    let wall = "%".repeat(30);
    let mut lines = vec![wall.as_str(); 30];
    let (first, last) = (format!("S{}", &wall[1..]), format!("{}G", &wall[1..]));
    (lines[0], lines[29]) = (&first, &last);
    let level = build_level(build_rules(100), &lines);
    let outcome = Router::with_limits(&level, Limits::new().memory(4 << 20)).audit().unwrap();
    let Outcome::Stopped(stopped) = outcome else { panic!("{outcome:?}") };
    assert_eq!(
        (stopped.reason, stopped.partial.unwrap().best.unwrap().cost()),
        (Reason::Memory, 58.0)
    );
}

#[test]
fn invalid_levels_are_rejected() {
    let error =
        |rules, tile: Tile| Level::from_lines(rules, vec![tile], &["x"]).unwrap_err().to_string();
    assert_eq!(
        error(Rules::new(), Tile::new("x").gives("kee", 1)),
        "there is no budget named \"kee\""
    );
    assert_eq!(error(Rules::new(), Tile::new("y")), "no tile is named 'x', at 0,0");
    assert_eq!(
        error(Rules::new(), Tile::new("x").cost(-1.0)),
        "the cost of tile \"x\" must be finite and non-negative, got -1"
    );
    assert!(matches!(
        Router::new(&build_level(build_rules(0), &["S."])).route(),
        Err(Error::InvalidLevel { .. })
    ));
}

#[test]
fn a_tile_is_validated_without_a_level() {
    let portal = || Tile::new("P").to("Q");
    assert_eq!(portal().validate(), Ok(()));
    for (tile, expected_id) in [
        (portal().goal(), "core-level-portal-conflict"),
        (portal().collapses(), "core-level-portal-conflict"),
        (portal().solid().start(), "core-level-solid-start"),
        (portal().cost(f64::NAN), "core-level-tile-cost"),
        (portal().gives("key", 1).gives("key", 2), "core-level-duplicate-budget"),
    ] {
        assert_eq!(tile.validate().unwrap_err().to_message().id, expected_id);
    }
}

#[test]
fn a_drained_budget_does_not_hide_another_soft_lock() {
    let level = build_level(build_rules(0).budget("fuel", 8).step_spends("fuel", 1), &["%b.S.%G"]);
    let softlock = Router::new(&level).audit().unwrap().found().unwrap().softlock.unwrap();
    assert_eq!((softlock.drained, softlock.route.cost()), (Some("fuel".into()), 1.0));
    assert_eq!(softlock.besides.unwrap().path(), [(0, 3), (0, 2), (0, 1), (0, 0)]);
}

#[test]
fn optional_locks_do_not_slow_an_audit() {
    let mut lines = [".%.%.%.%.%.%.%.%", "................"].repeat(8);
    (lines[0], lines[1], lines[15]) = ("S%..............", "%...............", "...............G");
    let level = build_level(build_rules(9), &lines);
    let audit = Router::with_limits(&level, Limits::new().states(10_000)).audit().unwrap();
    assert_eq!(audit.found().unwrap().softlock, None);
}

#[test]
fn costs_cell_by_cell_are_checked() {
    let mut level = Level::new(Rules::new(), vec![Tile::new(".")], 2, vec![0; 4]).unwrap();
    assert!(level.set_costs(vec![1.0; 3]).is_err());
    for invalid_cost in [-1.0, f64::NAN, f64::INFINITY] {
        let error = level.set_costs(vec![1.0, 1.0, invalid_cost, 1.0]).unwrap_err();
        assert!(error.to_string().contains("cell 1,0"), "{error}");
    }
    assert_eq!(level.costs(), None);
}

#[test]
fn a_batch_preserves_order_and_uses_the_latest_limits() {
    let level = Level::new(Rules::new(), vec![Tile::new(".").cost(2.0)], 50, vec![0; 50]).unwrap();
    let (mut router, columns) = (Router::new(&level), Vec::from_iter(1..50));
    let run_query = |router: &mut Router, &column: &usize| {
        let route = router.route_between((0, 0), (0, column)).unwrap();
        route.found().map(|route| route.cost())
    };
    let expected: Vec<_> = columns.iter().map(|&column| Some(2.0 * column as f64)).collect();
    assert_eq!(router.batch(&columns, run_query), expected);
    router.set_limits(wayfront::Limits::new().memory(0));
    assert_eq!(router.batch(&columns, run_query), [None; 49]);
}

#[test]
fn cost_between_equals_the_route_cost_exactly() {
    use wayfront::level::Corners::{Always, Never, One};
    let rng = &mut fastrand::Rng::with_seed(1);
    for case in 0..270 {
        let mut rules =
            Rules::new().corners([Never, One, Always][case % 3]).breaks(rng.u64(..4) / 3);
        rules.diagonal = rng.u8(..5) > 0;
        let cost = [0.0, 1.0, 7.0, 0.1, 1e15][rng.usize(..5)];
        let ground = [cost, if rng.u8(..5) > 0 { cost } else { 2.0 }];
        let mut tiles = Vec::from(ground.map(|cost| Tile::default().cost(cost)));
        tiles.push(Tile::default().cost(cost).solid());
        let cells = (0..900).map(|_| [0, 0, 1, 1, 2][rng.usize(..5)]).collect();
        let level = Level::new(rules, tiles, 30, cells).unwrap();
        let mut router = Router::new(&level);
        for _ in 0..8 {
            let [start, goal] = [(); 2].map(|()| (rng.usize(..31), rng.usize(..30)));
            let route = router.route_between(start, goal);
            let cost = route.map(|outcome| outcome.map(|route| route.cost()));
            assert_eq!(router.cost_between(start, goal), cost, "case {case}");
        }
    }
}

#[test]
fn a_toll_beside_the_goal_gives_the_cheapest_softlock_in_any_orientation() {
    let find_softlock_cost = |rules: Rules, lines: &[&str]| {
        let tiles = vec![
            Tile::new("."),
            Tile::new("#").solid(),
            Tile::new("S").start(),
            Tile::new("G").goal(),
            Tile::new("^").spends("coin", 1),
            Tile::new("T").spends("coin", 1).goal(),
            Tile::new("g").gives("gem", 1),
        ];
        let level = Level::from_lines(rules.budget("gem", 0), tiles, lines).unwrap();
        let audit = Router::new(&level).audit().unwrap().found().unwrap();
        assert!(audit.is_optimal);
        audit.softlock.map(|softlock| softlock.route.cost())
    };
    let with_coins = |count| Rules::new().budget("coin", count);
    assert_eq!(find_softlock_cost(with_coins(1), &["G^S"]), Some(2.0));
    assert_eq!(find_softlock_cost(with_coins(1), &["S^G"]), Some(2.0));
    assert_eq!(find_softlock_cost(with_coins(3), &["#G", "S^", ".^"]), Some(4.0));
    assert_eq!(find_softlock_cost(with_coins(2).goal_holds("gem", 1), &["gT", ".S"]), Some(3.0));
}

#[test]
fn a_portal_onto_a_barrier_does_not_hide_a_softlock() {
    let find_softlock = |portal: Tile, destination: Tile, lines: &[&str]| {
        let mut tiles = vec![Tile::new("."), Tile::new("#").solid(), portal.to("q"), destination];
        tiles.extend([Tile::new("S").start(), Tile::new("G").goal()]);
        let level = Level::from_lines(Rules::new().budget("coin", 1), tiles, lines).unwrap();
        let route = Router::new(&level).audit().unwrap().found().unwrap().softlock?.route;
        Some((route.cost(), *route.path().last()?))
    };
    let lock = |name| Tile::new(name).opens("coin", 1);
    assert_eq!(find_softlock(lock("p"), lock("q"), &["Sp#Gq."]), Some((2.0, (0, 5))));
    let toll = Tile::new("q").spends("coin", 1);
    assert_eq!(find_softlock(Tile::new("p"), toll, &["pS.q.", "##G##"]), Some((3.0, (0, 4))));
}

#[test]
fn at_rest_without_forced_moves_does_not_open_the_way_past_a_goal() {
    let tiles =
        vec![Tile::new("S").start(), Tile::new("G").goal(), Tile::new("c").gives("coin", 1)];
    let rules = Rules::new().budget("coin", 0).goal_at_rest();
    let level = Level::from_lines(rules, tiles, &["SGc"]).unwrap();
    assert_eq!(Router::new(&level).audit().unwrap().found().unwrap().unreachable_pickups, [(0, 2)]);
}
