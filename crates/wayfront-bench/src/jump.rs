//! The `jump` suite: rows of stones, against the full table by stone and speed.

use anyhow::Result;
use fastrand::Rng;
use wayfront::Limits;
use wayfront::jump::Stones;

use crate::harness::Bench;

/// Stones up to this are never banned, or most random rows would end within a few jumps.
const UNBANNED_PREFIX: u32 = 100;

pub fn run(bench: &mut Bench) -> Result<()> {
    for count in [10_000, 100_000] {
        for (name, banned) in generate_cases(count, bench.options.seed) {
            let case = format!("{name} {count}");
            let stones = || Stones::new(count, banned.iter().copied()).ok();
            let ours = &mut || stones()?.cost(&Limits::new()).ok()?.found();
            let table = &mut || solve_by_full_table(count as usize, &banned);
            bench.compare("table", &case, ours, &mut [("full table", table)])?;
            // The ratio here is what asking for the route multiplies the time by.
            if !bench.options.quick {
                let route =
                    &mut || Some(stones()?.route(&Limits::new()).ok()?.found()?.len() as u64 - 1);
                bench.compare("route", &case, ours, &mut [("with the route", route)])?;
            }
        }
    }
    Ok(())
}

/// The banned stones of each case.
fn generate_cases(count: u32, seed: u64) -> [(&'static str, Vec<u32>); 5] {
    let mut rng = Rng::with_seed(seed);
    let mut random =
        |percent| (UNBANNED_PREFIX + 1..count).filter(|_| rng.u32(..100) < percent).collect();
    // A twentieth of the row, near its end, which is longer than any jump.
    let late = count / 10 * 9..count / 20 * 19;
    [
        ("none", Vec::new()),
        ("banned10", random(10)),
        ("banned40", random(40)),
        ("barrier", late.clone().collect()),
        // Only multiples of one speed get through, so the route must brake long before.
        ("late-gate", late.filter(|stone| stone % 53 != 0).collect()),
    ]
}

/// The textbook table, in 16-bit cells, skipping banned stones and speeds out of reach.
fn solve_by_full_table(count: usize, banned: &[u32]) -> Option<u64> {
    let mut is_banned = vec![false; count + 1];
    for &stone in banned {
        is_banned[stone as usize] = true;
    }
    let width = (2 * count).isqrt() + 2;
    let mut min_jumps = vec![u16::MAX; (count + 1) * width];
    min_jumps[width] = 0;
    let mut max_speed = 0;
    for stone in 2..=count {
        if (max_speed + 1) * (max_speed + 2) / 2 < stone {
            max_speed += 1;
        }
        if is_banned[stone] {
            continue;
        }
        let (earlier, row) = min_jumps.split_at_mut(stone * width);
        for (speed, cell) in (1..).zip(&mut row[1..=max_speed]) {
            let from = &earlier[(stone - speed) * width + speed - 1..][..3];
            *cell = from[0].min(from[1]).min(from[2]).saturating_add(1);
        }
    }
    let best = *min_jumps[count * width..].iter().min()?;
    (best != u16::MAX).then_some(best.into())
}
