//! Cross stepping stones, where each jump is within one of the last in length. No speed is
//! always better than another, so the whole state `(stone, speed)` is the place.

use wayfront::{Result, search};

const LAST_STONE: u32 = 19;
const BANNED: [u32; 3] = [6, 11, 16];

fn find_landings() -> Result<Vec<u32>> {
    let search = search::steps(
        [(1, 0)],
        |&(stone, speed)| {
            (u32::max(speed, 2) - 1..=speed + 1)
                .map(move |jump| (stone + jump, jump))
                .filter(|(stone, _)| *stone <= LAST_STONE && !BANNED.contains(stone))
        },
        |&(stone, _)| stone == LAST_STONE,
    );
    let route = search.route()?.found().expect("these stones can be crossed");
    Ok(route.path().iter().map(|&(stone, _)| stone).collect())
}

fn main() -> Result<()> {
    println!("land on {:?}", find_landings()?);
    Ok(())
}

#[test]
fn it_takes_six_jumps() -> Result<()> {
    // Five jumps cover at most 1 + 2 + 3 + 4 + 5 = 15 of the 18 gaps.
    let landings = find_landings()?;
    assert_eq!((landings.len() - 1, landings[0], landings[6]), (6, 1, LAST_STONE));
    assert!(landings.iter().all(|stone| !BANNED.contains(stone)));
    assert!(landings.windows(3).all(|w| (w[1] - w[0]).abs_diff(w[2] - w[1]) <= 1));
    Ok(())
}
