//! Records of the twelve problems, against their solvers.

#[path = "../../wayfront/tests/level/record_laws.rs"]
mod laws;

use std::time::Duration;

use fastrand::Rng;
use laws::{SUMMARY, WHOLE};
use wayfront::grid::{Cell, Router};
use wayfront::record::{Fact, Record, RecordLimits, Waypoint};
use wayfront::{Limits, Outcome, Reason};
use wayfront_formats::Text;
use wayfront_problems::{CATALOG, Instance, View};

fn read(name: &str, input: &str) -> Box<dyn Instance> {
    let text = Text::new("input", input.to_owned()).unwrap();
    wayfront_problems::find(name).unwrap().read(&mut text.reader()).unwrap()
}

/// A small input, and its K.
fn generate_input(name: &str, rng: &mut Rng) -> (String, u64) {
    let (rows, columns) = (rng.usize(1..10), rng.usize(1..10));
    let resource_limit = rng.choice([0, 1, 1, 2, 2, 3, u64::MAX]).unwrap();
    let format_list = |size: u32, items: Vec<u32>, is_count_first: bool| {
        let [a, b] = [items.len() as u32, size];
        let header = if is_count_first { format!("{a} {b}") } else { format!("{b} {a}") };
        (items.iter().fold(header, |input, item| format!("{input}\n{item}")), resource_limit)
    };
    let (mut input, start, alphabet) = match name {
        "maze" => (format!("{rows} {columns}"), '1', "1110"),
        "walls" | "night-walls" => (format!("{rows} {columns} {resource_limit}"), '0', "00011"),
        "one-wall" => (format!("{rows} {columns}"), '0', "001"),
        "horse" => (format!("{resource_limit}\n{columns} {rows}"), '0', "00011"),
        "fewest-walls" => (format!("{columns} {rows}"), '0', "01"),
        "keys" => (format!("{rows} {columns}"), '0', "........###acAACCB1"),
        "spread" => (format!("{columns} {rows}"), '-', "0000000--1"),
        "fire" => (format!("{rows} {columns}"), 'J', "...............#####F"),
        "hide-and-seek" => return (format!("{} {}", rng.u32(..60), rng.u32(..90)), resource_limit),
        "coins" => {
            return format_list(rng.u32(..200), (0..rows).map(|_| rng.u32(1..40)).collect(), true);
        }
        _ => {
            let stones = rng.u32(1..60);
            return format_list(stones, (2..=stones).filter(|_| rng.f64() < 0.2).collect(), false);
        }
    };
    let first = if alphabet.contains('.') { rng.usize(..rows * columns) } else { 0 };
    for index in 0..rows * columns {
        let cell = rng.choice(alphabet.as_bytes()).map(|&cell| char::from(cell));
        input.push(if index % columns == 0 { '\n' } else { ' ' });
        input += &cell.filter(|_| index != first).unwrap_or(start).to_string().replace('-', "-1");
    }
    (input, resource_limit)
}

/// Replays the loss on the grid, and computes the blocking arrival's best cost with the kernel.
fn check_walls(record: &Record, view: &View<'_>, resource_limit: u64) {
    let (Some(loss), &View::Grid { grid, goal, .. }) = (&record.loss, view) else { return };
    let to_position = |waypoint: &Waypoint| {
        (waypoint.position as usize / grid.columns(), waypoint.position as usize % grid.columns())
    };
    let count_breaks =
        |route: &[Waypoint]| {
            let is_step =
                |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
            assert!(route.is_sorted_by(
                |a, b| is_step(to_position(a), to_position(b)) && b.cost == a.cost + 1.0
            ));
            let walls = route
                .iter()
                .filter(|waypoint| grid.get(to_position(waypoint)) == Some(Cell::Wall))
                .count() as u64;
            assert_eq!(record.labels[route[route.len() - 1].label as usize], [Fact::Used(walls)]);
            walls
        };
    let full_route = [&*loss.lost, &*loss.onward].concat();
    assert!(
        count_breaks(&full_route) <= resource_limit
            && full_route.last().map(to_position) == Some(goal)
    );

    let rival = loss.rival.last().unwrap();
    let mut opened = grid.clone();
    opened.row_mut(to_position(rival).0)[to_position(rival).1] = Cell::Open;
    let rest = Router::new()
        .cost(&opened, to_position(rival), goal, resource_limit - count_breaks(&loss.rival))
        .unwrap();
    assert_eq!(loss.rival_best, rest.found().map(|rest| rival.cost + rest as f64));
}

/// The drawing's starts and goals are those of the search.
fn check_endpoints(record: &Record, view: &View<'_>) {
    let (View::Tiles { tiles: board, .. }, Outcome::Found(route)) = (view, &record.pruned.outcome)
    else {
        return;
    };
    let to_position = |waypoint: &Waypoint| {
        (waypoint.position as usize / board.columns(), waypoint.position as usize % board.columns())
    };
    assert!(route.first().is_none_or(|start| board.starts().contains(&to_position(start))));
    let is_spread = board.legend_id() == "spread-legend";
    assert!(is_spread || board.goals().contains(&to_position(route.last().unwrap())));
}

#[test]
fn random_inputs_satisfy_the_record_invariants() {
    let limits = &Limits::new();
    for name in CATALOG.iter().map(|problem| problem.name) {
        let counts_start = matches!(name, "maze" | "walls" | "one-wall" | "night-walls" | "fire");
        let has_budget = matches!(name, "walls" | "one-wall" | "night-walls" | "horse");
        let mut loss_count = 0;
        for seed in 0..1000 {
            let (input, resource_limit) = generate_input(name, &mut Rng::with_seed(seed));
            println!("{name} {seed}");
            let instance = read(name, &input);
            let solution = instance.solve(limits).unwrap();
            let best =
                solution.outcome.found().map(|answer| (answer - u64::from(counts_start)) as f64);
            let [record, summary] = [WHOLE, SUMMARY]
                .map(|record_limits| instance.record(record_limits, limits).unwrap());
            laws::check(&record, &summary, best);
            check_walls(
                &record,
                &solution.view,
                if name == "one-wall" { 1 } else { resource_limit },
            );
            check_endpoints(&record, &solution.view);
            assert_eq!(record.curve.is_empty(), !has_budget || best.is_none());
            if let Some(loss) = &record.loss {
                loss_count += 1;
                // The blocking arrival can be as good only if the route revisits a cell, with a key
                // or by day.
                assert!(loss.rival_best != best || matches!(name, "keys" | "night-walls"));
            }
        }
        assert_eq!(loss_count > 0, has_budget || matches!(name, "jump" | "keys"), "{name}");
    }
}

#[test]
fn a_curve_gives_the_answer_for_each_resource_limit() {
    for (name, seed) in
        (0..200).flat_map(|seed| [("night-walls", seed), ("horse", seed), ("walls", seed)])
    {
        let (input, resource_limit) = generate_input(name, &mut Rng::with_seed(seed));
        let curve = read(name, &input).record(SUMMARY, &Limits::new()).unwrap().curve;
        let (header, rest) = input.split_once('\n').unwrap();
        for limit in 0..=resource_limit.min(4) {
            let input = format!(
                "{}{limit}\n{rest}",
                header.strip_suffix(&resource_limit.to_string()).unwrap()
            );
            let answer = read(name, &input).answer(&Limits::new()).unwrap().found();
            let cost = curve.iter().find(|point| point.0 <= limit).map(|point| point.1 as u64);
            assert_eq!(cost.map(|cost| cost + u64::from(name != "horse")), answer, "{input}");
        }
    }
}

#[test]
fn caps_and_limits_stop_every_search() {
    let instance = read("coins", "2 1000000000\n1\n3\n");
    let uncapped = RecordLimits { arrivals: 10, states: u64::MAX };
    for (record_limits, limits, reason) in [
        (RecordLimits { arrivals: 10, states: 100 }, Limits::new(), Reason::States),
        (uncapped, Limits::new().states(100), Reason::States),
        (uncapped, Limits::new().memory(1 << 20), Reason::Memory),
        (uncapped, Limits::new().time(Duration::ZERO), Reason::Time),
    ] {
        let record = instance.record(record_limits, &limits).unwrap();
        for trace in [record.pruned, record.naive, record.full] {
            assert_eq!(trace.outcome.finished(), Err(reason));
            assert!(record_limits.states > 100 || (100..102).contains(&trace.kept));
        }
    }
}
