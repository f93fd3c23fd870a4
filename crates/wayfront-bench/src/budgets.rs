//! The `budgets` and `random` suites: `wayfront route` under one budget, against the faster mode of
//! a plain label search. Both run as whole processes.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use crate::harness::Bench;
use crate::process::{find_programs, run_for_cost};
use crate::walls::families::{self, WallGrid};

const SIDE: usize = 1000;
const RANDOM_CASE_COUNT: usize = 60;
/// A faster baseline spends most of its time starting and reading, so its case is grouped apart.
const MIN_LONG_TIME: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Four,
    Eight,
    Fuel,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(bench.options.seed);
    let wall_grids = [
        ("noise20", families::noise(SIDE, 20, rng)),
        ("noise35", families::noise(SIDE, 35, rng)),
        ("rooms", families::rooms(SIDE, rng)),
        ("maze", families::maze(SIDE, rng)),
    ];
    // The name's first part, the moves, whether the ground is rough, and the boards.
    let kinds = [
        ("eight", Mode::Eight, false, &[0, 1, 2][..]),
        ("costs", Mode::Four, true, &[0, 1, 3]),
        ("fuel", Mode::Fuel, false, &[0]),
        ("fuel-costs", Mode::Fuel, true, &[0]),
    ];
    let directory = tempfile::tempdir()?;
    for (kind, mode, is_weighted, grid_indices) in kinds {
        for (name, wall_grid) in grid_indices.iter().map(|&index| &wall_grids[index]) {
            let (case, cells) =
                (format!("{kind} {name}"), generate_cells(wall_grid, mode, is_weighted, rng));
            let (budget, last) = (if mode == Mode::Fuel { 100 } else { 10 }, wall_grid.side - 1);
            let corners = [(0, 0), (last, last)];
            // At even rows and columns, which are open in a maze.
            let inner = [0; 2].map(|_| (2 * rng.usize(..last / 2), 2 * rng.usize(..last / 2)));
            let queries = [
                ("corners", corners, budget),
                ("inner", inner, budget),
                ("less", corners, budget * if mode == Mode::Fuel { 6 } else { 3 } / 10),
                ("more", corners, 2 * budget + 40),
            ];
            for (group, ends, budget) in queries {
                if bench.is_selected(group, &case) {
                    let arguments = write_case(directory.path(), &cells, ends, mode, budget)?;
                    compare(bench, group, &case, &arguments)?;
                }
            }
        }
    }
    Ok(())
}

/// Cases whose layout, size, moves, costs, budget and ends are all drawn from the seed.
pub fn run_random(bench: &mut Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(bench.options.seed);
    let (directory, [_, baseline]) = (tempfile::tempdir()?, find_programs("textbook-budget")?);
    for _ in 0..RANDOM_CASE_COUNT {
        let (layout, wall_grid) = draw_layout(rng.usize(100..325) * 4, rng);
        let mode = [Mode::Four, Mode::Four, Mode::Eight, Mode::Fuel][rng.usize(..4)];
        // Log-uniform: 1 to 64 breaks, or a tank of 50 to 250.
        let budget =
            if mode == Mode::Fuel { 50.0 * 5_f64.powf(rng.f64()) } else { 64_f64.powf(rng.f64()) }
                as u32;
        let (is_weighted, side) = (rng.bool(), wall_grid.side);
        let open_cells =
            Vec::from_iter((0..side * side).filter(|&cell| wall_grid.walls[cell] == 0));
        // Half of the queries cross the map from its first open cell to its last.
        let (first, last) = (rng.usize(..open_cells.len() - 1), open_cells.len() - 1);
        let indices = if rng.bool() { [0, last] } else { [first, rng.usize(first + 1..=last)] };
        let ends = indices.map(|index| (open_cells[index] / side, open_cells[index] % side));
        let cells = generate_cells(&wall_grid, mode, is_weighted, rng);
        let arguments = write_case(directory.path(), &cells, ends, mode, budget)?;
        let is_long = [&[][..], &["astar".to_owned()]].iter().all(|option| {
            let start_time = Instant::now();
            run_for_cost(&baseline, &[&arguments[1], *option].concat());
            start_time.elapsed() >= MIN_LONG_TIME
        });
        let costs = if is_weighted { " costs" } else { "" };
        let case = format!("{layout} {side} {}{costs} {budget}", arguments[1][1]);
        compare(bench, if is_long { "long" } else { "short" }, &case, &arguments)?;
    }
    Ok(())
}

fn draw_layout(side: usize, rng: &mut Rng) -> (&'static str, WallGrid) {
    match rng.usize(..9) {
        0 | 1 => ("noise", families::noise(side, rng.u32(5..42), rng)),
        2 => ("rooms", families::rooms(side, rng)),
        3 => ("halls", families::switchbacks(side, rng.usize(6..50), rng.usize(1..4), 4)),
        index => families::corridors(side, rng).into_iter().nth(index - 4).expect("there are five"),
    }
}

fn generate_cells(
    wall_grid: &WallGrid,
    mode: Mode,
    is_weighted: bool,
    rng: &mut Rng,
) -> Vec<Vec<u8>> {
    let mut symbol = |&wall: &u8| match wall {
        _ if mode == Mode::Fuel && rng.u32(..1000) == 0 => b'F',
        1 => b'#',
        _ if is_weighted => rng.u8(b'1'..=b'9'),
        _ => b'.',
    };
    wall_grid
        .walls
        .chunks(wall_grid.side)
        .map(|row| row.iter().map(&mut symbol).collect())
        .collect()
}

/// Writes the map and its rules, and returns our arguments and the baseline's.
fn write_case(
    directory: &Path,
    cells: &[Vec<u8>],
    ends: [(usize, usize); 2],
    mode: Mode,
    budget: u32,
) -> Result<[Vec<String>; 2]> {
    let mut cells = cells.to_vec();
    (cells[ends[0].0][ends[0].1], cells[ends[1].0][ends[1].1]) = (b'S', b'G');
    let [map, rules] =
        ["map.txt", "rules.toml"].map(|name| directory.join(name).display().to_string());
    fs::write(&map, [cells.join(&b'\n'), vec![b'\n']].concat())?;
    let costs: String = (1..=9).map(|cost| format!("{cost} = {{ cost = {cost} }}\n")).collect();
    let tiles = format!(
        "[tiles]\n'.' = {{}}\n'#' = {{ solid = true }}\nS = {{ start = true }}\nG = {{ goal = true }}\n{costs}"
    );
    let mut ours = vec!["route".into(), map.clone(), "--rules".into(), rules.clone()];
    if mode == Mode::Fuel {
        let fuel = format!("[budgets]\nfuel = {budget}\n[step]\nspends = {{ fuel = 1 }}\n");
        fs::write(rules, format!("{fuel}{tiles}F = {{ refills = ['fuel'] }}\n"))?;
    } else {
        fs::write(rules, tiles)?;
        ours.push(format!("--breaks={budget}"));
        ours.extend((mode == Mode::Eight).then(|| "--diagonal".into()));
    }
    Ok([ours, vec![map, ["four", "eight", "fuel"][mode as usize].into(), budget.to_string()]])
}

fn compare(
    bench: &mut Bench,
    group: &str,
    case: &str,
    [ours, peer_arguments]: &[Vec<String>; 2],
) -> Result<()> {
    let [wayfront, baseline] = find_programs("textbook-budget")?;
    let guided = [peer_arguments, &["astar".into()][..]].concat();
    let (dijkstra, astar) =
        (&mut || run_for_cost(&baseline, peer_arguments), &mut || run_for_cost(&baseline, &guided));
    let peers = &mut [("plain Dijkstra", dijkstra as _), ("plain A*", astar as _)];
    bench.compare(group, case, &mut || run_for_cost(&wayfront, ours), peers)
}
