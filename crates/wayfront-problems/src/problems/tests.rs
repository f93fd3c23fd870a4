//! Seeded tests against naive references, which simulate each problem statement move by move.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use wayfront::Limits;
use wayfront::grid::{Cell, Grid};
use wayfront::jump::Stones;
use wayfront::record::{RecordLimits, Recordable};
use wayfront::search::{Places, Search, Verdict};
use wayfront_formats::Text;

use super::jump::Jumps;
use super::walls::crossing::Crossing;
use crate::View;

type Position = (i32, i32);
type Cells = HashMap<Position, char>;

const CASE_COUNT: u64 = 600;

fn list_neighbors((row, column): Position) -> [Position; 4] {
    [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
}

fn find_positions(cells: &Cells, cell: char) -> BTreeSet<Position> {
    cells.iter().filter(|entry| *entry.1 == cell).map(|entry| *entry.0).collect()
}

/// BFS over complete states, with no pruning.
fn compute_distance<S: Ord + Copy>(
    start: S,
    next: impl Fn(S) -> Vec<S>,
    is_goal: impl Fn(S) -> bool,
) -> Option<u64> {
    let (mut seen, mut layer, mut moves) = (BTreeSet::from([start]), vec![start], 0);
    while !layer.iter().any(|&state| is_goal(state)) {
        layer = layer.into_iter().flat_map(&next).filter(|&state| seen.insert(state)).collect();
        layer.first()?;
        moves += 1;
    }
    Some(moves)
}

/// Checks both `answer` and `solve`, and returns the route if the problem has a tile map.
fn assert_answer(name: &str, input: &str, expected: Option<u64>) -> Option<Vec<Position>> {
    let (text, limits) = (Text::new("input", input.to_owned()).unwrap(), &Limits::new());
    let instance = crate::find(name).unwrap().read(&mut text.reader()).unwrap();
    let solution = instance.solve(limits).unwrap();
    for outcome in [instance.answer(limits).unwrap(), solution.outcome] {
        assert_eq!(outcome.finished(), Ok(expected), "{name}\n{input}");
    }
    let View::Tiles { route, .. } = solution.view else { return None };
    Some(route?.into_iter().map(|(row, column)| (row as i32, column as i32)).collect())
}

/// Tests random grids of `alphabet` with one `start`. `reference` receives the cells, the far
/// corner and K. Restricted to the cells of the solver's route, it must give the same answer.
fn compare_with_reference(
    name: &str,
    header: &str,
    alphabet: &str,
    start: char,
    reference: impl Fn(&Cells, Position, u64) -> Option<u64>,
) {
    let mut answers = BTreeSet::new();
    for seed in 0..CASE_COUNT {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns, limit) = (rng.i32(1..9), rng.i32(1..9), rng.u64(0..4));
        let first =
            if alphabet.contains('.') { (rng.i32(0..rows), rng.i32(0..columns)) } else { (0, 0) };
        let mut input = header
            .replace('R', &rows.to_string())
            .replace('C', &columns.to_string())
            .replace('K', &limit.to_string());
        let mut cells = Cells::new();
        for position in (0..rows * columns).map(|index| (index / columns, index % columns)) {
            let cell = if position == first {
                start
            } else {
                char::from(*rng.choice(alphabet.as_bytes()).unwrap())
            };
            input.push(if position.1 == 0 { '\n' } else { ' ' });
            input += &cell.to_string().replace('-', "-1");
            cells.insert(position, cell);
        }
        let corner = (rows - 1, columns - 1);
        let expected = reference(&cells, corner, limit);
        answers.insert(expected);
        if let Some(route) =
            assert_answer(name, &input, expected).filter(|_| !matches!(name, "spread" | "fire"))
        {
            cells.retain(|position, _| route.contains(position));
            assert_eq!(reference(&cells, corner, limit), expected, "{route:?}\n{input}");
        }
    }
    assert!(answers.len() > 4, "{name} has too few distinct answers");
}

/// The number of cells on a shortest route that breaks at most `limit` walls, by day only if
/// `has_nights`.
fn solve_breaking(cells: &Cells, corner: Position, limit: u64, has_nights: bool) -> Option<u64> {
    let next = |(position, broken, is_night): (Position, u64, bool)| {
        let try_enter = |to| match cells.get(&to)? {
            '0' => Some((to, broken, !is_night)),
            _ => {
                (broken < limit && !(is_night && has_nights)).then_some((to, broken + 1, !is_night))
            }
        };
        list_neighbors(position)
            .into_iter()
            .filter_map(try_enter)
            .chain([(position, broken, !is_night)])
            .collect()
    };
    compute_distance(((0, 0), 0, false), next, |state| state.0 == corner).map(|moves| moves + 1)
}

#[test]
fn one_wall_matches_its_reference() {
    compare_with_reference("one-wall", "R C", "001", '0', |cells, corner, _| {
        solve_breaking(cells, corner, 1, false)
    });
}

#[test]
fn night_walls_matches_its_reference() {
    compare_with_reference("night-walls", "R C K", "00011", '0', |cells, corner, limit| {
        solve_breaking(cells, corner, limit, true)
    });
}

#[test]
fn fewest_walls_matches_its_reference() {
    compare_with_reference("fewest-walls", "C R", "011", '0', |cells, corner, _| {
        (0..64).find(|&limit| solve_breaking(cells, corner, limit, false).is_some())
    });
}

#[test]
fn horse_matches_its_reference() {
    compare_with_reference("horse", "K\nC R", "00011", '0', |cells, corner, limit| {
        let open = find_positions(cells, '0');
        let next = |(position, leap_count): (Position, u64)| {
            let try_move =
                |&to: &Position| match (to.0 - position.0).pow(2) + (to.1 - position.1).pow(2) {
                    1 => Some((to, leap_count)),
                    5 if leap_count < limit => Some((to, leap_count + 1)),
                    _ => None,
                };
            open.iter().filter_map(try_move).collect()
        };
        compute_distance(((0, 0), 0), next, |state| state.0 == corner)
    });
}

#[test]
fn a_large_horse_input_has_the_answer_of_the_engine() {
    let (horse, limits) = (crate::find("horse").unwrap(), &Limits::new());
    let mut answers = BTreeSet::new();
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut cell =
            |position| if position > 0 && rng.u64(..100) < 30 + 3 * seed { "1 " } else { "0 " };
        let rows: String = (0..70)
            .map(|row| String::from_iter((0..70).map(|column| cell(row + column))) + "\n")
            .collect();
        let text = Text::new("input", format!("{}\n70 70\n{rows}", 11 + 2 * seed)).unwrap();
        let instance = horse.read(&mut text.reader()).unwrap();
        let record =
            instance.record(RecordLimits { arrivals: 0, states: u64::MAX }, limits).unwrap();
        let answer = instance.answer(limits).unwrap().found();
        let expected = record.full.outcome.found().and_then(|route| Some(route.last()?.cost));
        assert_eq!(answer.map(|cost| cost as f64), expected, "seed {seed}");
        answers.insert(answer);
    }
    assert!(answers.len() > 3 && answers.contains(&None));
}

#[test]
fn keys_matches_its_reference() {
    compare_with_reference("keys", "R C", "........####acfAACCFFB1", '0', |cells, _, _| {
        let next = |(position, keys): (Position, u32)| {
            let try_enter = |to| match *cells.get(&to)? {
                '#' => None,
                key @ 'a'..='f' => Some((to, keys | 1 << (key as u8 - b'a'))),
                door @ 'A'..='F' => (keys >> (door as u8 - b'A') & 1 == 1).then_some((to, keys)),
                _ => Some((to, keys)),
            };
            list_neighbors(position).into_iter().filter_map(try_enter).collect()
        };
        compute_distance((*find_positions(cells, '0').first()?, 0), next, |state| {
            cells[&state.0] == '1'
        })
    });
}

/// The cells of `from`, and their neighbours that are not `barrier`.
fn expand_region(cells: &Cells, from: &BTreeSet<Position>, barrier: char) -> BTreeSet<Position> {
    let is_free = |position: &Position| cells.get(position).is_some_and(|&cell| cell != barrier);
    from.iter()
        .flat_map(|&position| list_neighbors(position))
        .filter(is_free)
        .chain(from.clone())
        .collect()
}

#[test]
fn spread_matches_its_reference() {
    for start in ['0', '-'] {
        compare_with_reference("spread", "C R", "0000000--1", start, |cells, _, _| {
            let (mut ripe, unripe) = (find_positions(cells, '1'), find_positions(cells, '0'));
            (0..64).find(|_| {
                let next = expand_region(cells, &ripe, '-');
                std::mem::replace(&mut ripe, next).is_superset(&unripe)
            })
        });
    }
}

#[test]
fn fire_matches_its_reference() {
    compare_with_reference("fire", "R C", "...............#######F", 'J', |cells, _, _| {
        let (mut runner, mut fire) = (find_positions(cells, 'J'), find_positions(cells, 'F'));
        (1..64).find(|_| {
            let has_escaped = runner
                .iter()
                .flat_map(|&position| list_neighbors(position))
                .any(|to| !cells.contains_key(&to));
            fire = expand_region(cells, &fire, '#');
            runner = &expand_region(cells, &runner, '#') - &fire;
            has_escaped
        })
    });
}

#[test]
fn hide_and_seek_matches_its_reference() {
    for (from, to) in (0..40).flat_map(|from| (0..70).map(move |to| (from, to))) {
        let next = |x: i32| [x - 1, x + 1, 2 * x].into_iter().filter(|x| x.abs() < 300).collect();
        assert_answer(
            "hide-and-seek",
            &format!("{from} {to}"),
            compute_distance(from, next, |x| x == to),
        );
    }
}

fn create_naive_search<S: Recordable>(subject: &S) -> Search<&S, impl Places<S::State>> {
    Search::new(subject).place(|state| subject.position(state))
}

fn is_sound<S: Recordable>(subject: &S) -> bool {
    let search = Search::new(subject).place(|state| subject.place(state));
    search.resources(|state| subject.used(state)).check().unwrap().is_sound()
}

/// A count of stones, and the banned ones.
fn generate_stones(rng: &mut Rng) -> (u32, Vec<u32>) {
    let count = rng.u32(1..60);
    (count, (2..=count).filter(|_| rng.f64() < 0.2).collect())
}

fn generate_values(rng: &mut Rng) -> Vec<u32> {
    (0..rng.usize(1..5)).map(|_| rng.u32(1..30)).collect()
}

#[test]
fn the_soundness_check_accepts_only_valid_pruning_rules() {
    let (mut flag_on_walls, mut flag_on_stones, mut faster_is_better) = (false, false, false);
    for seed in 0..CASE_COUNT {
        let rng = &mut Rng::with_seed(seed);
        for (wall, breaks) in [(Cell::Solid, 0), (Cell::Wall, rng.u64(1..4))] {
            let mut is_wall = |row, column| row + column > 0 && rng.f64() < 0.35;
            let grid =
                &Grid::from_fn(5, 6, |r, c| if is_wall(r, c) { wall } else { Cell::Open }).unwrap();
            let crossing = Crossing { grid: grid.clone(), goal: (4, 5), breaks, can_break: true };
            assert!(is_sound(&crossing), "{grid:?}");
            flag_on_walls |=
                matches!(create_naive_search(&crossing).check().unwrap(), Verdict::Unsound(_));
        }

        let (count, banned) = generate_stones(rng);
        let jumps = Jumps(&Stones::new(count, banned).unwrap());
        assert!(is_sound(&jumps), "seed {seed}");
        flag_on_stones |=
            matches!(create_naive_search(&jumps).check().unwrap(), Verdict::Unsound(_));
        let faster = create_naive_search(&jumps).resources(|jumper| Reverse(jumper.speed));
        faster_is_better |= matches!(faster.check().unwrap(), Verdict::Unsound(_));

        let values = generate_values(rng);
        let coins = wayfront::coins::Coins::new(values.iter().copied()).unwrap();
        let sums = super::coins::Payment { coins, values, amount: rng.u64(0..100) };
        assert!(is_sound(&sums), "seed {seed}");
    }
    assert!(flag_on_walls && flag_on_stones && faster_is_better);
}
