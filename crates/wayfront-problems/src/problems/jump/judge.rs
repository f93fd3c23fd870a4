use fastrand::Rng;

use crate::inputs::list::{ListInputs, decode_subset, list_item_deletions};
use crate::inputs::{Cases, InputSize, list_chunks};
use crate::judge::faulty::*;

const MAX_STONE_COUNT: u32 = 10_000;

pub(super) const INPUTS: ListInputs = ListInputs {
    max_size: MAX_STONE_COUNT,
    format_header: |case| format!("{} {}\n", case.number, case.list.len()),
    parse_numbers: |numbers| Case::from_list(numbers[0], numbers[2..].into()),
    generate: |size, style, rng| generate_case(size.max(2), style, rng),
    worst_case_styles: &[0, 6, 3],
    is_valid: |&Case { number, ref list, .. }| {
        (2..=MAX_STONE_COUNT).contains(&number)
            && list.iter().all(|stone| (2..number).contains(stone))
    },
    estimate_work: |case| f64::from(case.number).powf(1.5),
    get_size: |case| InputSize::Stones(case.number),
    list_tiny_cases: || {
        let mut cases = Vec::new();
        for count in 2..=11 {
            for bits in 0..1 << (count - 2) {
                cases.push(Case::from_list(count, decode_subset(2, bits)));
            }
        }
        cases
    },
    list_reductions,
};

fn generate_case(count: u32, style: usize, rng: &mut Rng) -> Case {
    let density = rng.f32();
    let banned = match style {
        0 => Vec::new(),
        // A planted route that accelerates, stays slow or varies at random. Other stones are banned
        // with probability `density`.
        1..=5 => {
            let (mut route, mut speed, mut acceleration) = (vec![1, 2], 1_u32, 1);
            while let Some(&last) = route.last() {
                acceleration = match style {
                    1 | 2 => 1,
                    3 => i32::from(speed < 2),
                    _ if rng.u32(..=speed) == 0 || rng.u8(..8) == 0 => rng.i32(-1..=1),
                    _ => acceleration,
                };
                speed = speed.saturating_add_signed(acceleration).max(1);
                if last + speed > count {
                    break;
                }
                route.push(last + speed);
            }
            let (last, density) =
                (route[route.len() - 1], if style % 2 == 1 { 1.0 } else { density });
            let off_route = (2..last).filter(|stone| route.binary_search(stone).is_err());
            return Case::from_list(last, off_route.filter(|_| rng.f32() < density).collect());
        }
        // A run of banned stones near the end that only a high speed can cross.
        6 => {
            let (width, end) =
                ((2 * count).isqrt().saturating_sub(rng.u32(..6)), count - rng.u32(..=count / 20));
            (end.saturating_sub(width).max(2)..end).collect()
        }
        _ => (2 + rng.u32(..=count.min(30) / 2)..count)
            .filter(|_| rng.f32() < density * 0.45)
            .collect(),
    };
    Case::from_list(count, banned)
}

fn list_reductions(case @ &Case { number, ref list, .. }: &Case) -> Cases<'_> {
    let shorter = list_chunks(number as usize).into_iter().map(move |removed| {
        let (first, len) = (removed.start as u32 + 1, removed.len() as u32);
        let mut banned = Vec::new();
        for &stone in list {
            if stone < first.min(number - len) {
                banned.push(stone);
            } else if (first + len..number).contains(&stone) {
                banned.push(stone - len);
            }
        }
        Case::from_list(number - len, banned)
    });
    Cases::new(list_item_deletions(case).take(2).chain(shorter))
}

pub(super) const NO_SPEED: Cause =
    Cause::from_ids("mistake-jump-no-speed", "mistake-jump-no-speed-fix");
const FASTER_DOMINATES: Cause =
    Cause::from_ids("mistake-jump-faster-dominates", "mistake-jump-faster-dominates-fix");
const OVERSHOOT: Cause = Cause::from_ids("mistake-jump-overshoot", "mistake-jump-overshoot-fix");
const BANNED_SECOND_STONE: Cause =
    Cause::from_ids("mistake-jump-banned-second-stone", "mistake-jump-banned-second-stone-fix");
const LOW_SPEED_LIMIT: Cause =
    Cause::from_ids("mistake-jump-low-speed-limit", "mistake-jump-low-speed-limit-fix");
const SEPARATE_TABLES: Cause =
    Cause::from_ids("mistake-jump-separate-tables", "mistake-jump-separate-tables-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(NO_SPEED, "8 1\n6\n", |case| simulate_bfs(case, Bug::NoSpeed, FASTER_FIRST));
    mistakes.add(NO_SPEED, "8 2\n3\n6\n", |case| simulate_bfs(case, Bug::NoSpeed, SLOWER_FIRST));
    mistakes.add(FASTER_DOMINATES, "8 2\n3\n6\n", |case| {
        simulate_bfs(case, Bug::FasterIsBetter, SLOWER_FIRST)
    });
    mistakes.add(FASTER_DOMINATES, "8 2\n3\n6\n", |case| {
        simulate_bfs(case, Bug::FasterIsBetter, FASTER_FIRST)
    });
    mistakes.add(OVERSHOOT, "8 2\n3\n6\n", |case| simulate_bfs(case, Bug::Overshoot, SLOWER_FIRST));
    mistakes.add(BANNED_SECOND_STONE, "3 1\n2\n", |case| {
        simulate_bfs(case, Bug::BannedSecond, SLOWER_FIRST)
    });
    mistakes.add(LOW_SPEED_LIMIT, "37 0\n", |case| {
        simulate_bfs(case, Bug::MaxSpeed(case.number.isqrt()), SLOWER_FIRST)
    });
    mistakes.add(LOW_SPEED_LIMIT, "37 0\n", |case| {
        simulate_bfs(case, Bug::MaxSpeed(case.number.isqrt() + 1), SLOWER_FIRST)
    });
    mistakes.add(LOW_SPEED_LIMIT, "5152 0\n", |case| {
        simulate_bfs(case, Bug::MaxSpeed(100), SLOWER_FIRST)
    });
    mistakes.add(SEPARATE_TABLES, "8 1\n6\n", |case| {
        simulate_bfs(case, Bug::SeparateTables, FASTER_FIRST)
    });
    mistakes.add(SEPARATE_TABLES, "14 2\n10\n11\n", |case| {
        simulate_bfs(case, Bug::SeparateTables, SLOWER_FIRST)
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    NoSpeed,
    FasterIsBetter,
    Overshoot,
    BannedSecond,
    MaxSpeed(u32),
    SeparateTables,
}

const SLOWER_FIRST: [isize; 3] = [-1, 0, 1];
const FASTER_FIRST: [isize; 3] = [1, 0, -1];

fn simulate_bfs(case: &Case, bug: Bug, changes: [isize; 3]) -> Response {
    let last = case.number as usize;
    let speed_count = (2 * last).isqrt() + 3;
    let max_speed =
        if let Bug::MaxSpeed(max_speed) = bug { max_speed as usize } else { speed_count };
    let mut banned = vec![false; last + 1];
    for &stone in &case.list {
        if let Some(flag) = banned.get_mut(stone as usize) {
            *flag = stone != 2 || bug != Bug::BannedSecond;
        }
    }
    let mut visited = vec![false; (last + 1) * speed_count];
    // The maximum speed or jump count at each stone, for the bugs that prune by it.
    let mut max_ranks = vec![-1; last + 1];
    let try_visit = &mut |stone: usize, speed: usize, jumps| {
        if stone > last || banned[stone] || speed > max_speed {
            return false;
        }
        let rank = match bug {
            Bug::NoSpeed => 0,
            Bug::FasterIsBetter => speed as i64,
            Bug::SeparateTables => jumps,
            _ => max_ranks[stone] + 1,
        };
        let is_new =
            rank > max_ranks[stone] && mark_visited(&mut visited[stone * speed_count + speed]);
        if is_new {
            max_ranks[stone] = rank;
        }
        is_new
    };
    Response::from_answer(run_bfs(&[(1, 0)], try_visit, &mut |stone, speed, jumps, next| {
        let max_landing = if bug == Bug::Overshoot { last } else { usize::MAX };
        for change in changes {
            if let Some(speed @ 1..) = speed.checked_add_signed(change) {
                next.push(((stone + speed).min(max_landing), speed));
            }
        }
        (stone == last).then_some(jumps)
    }))
}
