//! Detect a plausible but unsound dominance rule: "on stepping stones, faster is always better".

use std::cmp::Reverse;

use wayfront::Result;
use wayfront::search::{self, Model, Search, Step};

/// From stone 1 to stone 8, where 3 and 6 are missing.
fn make_search() -> Search<impl Model<State = (i32, i32), Move = (), Cost = Step>> {
    search::steps(
        [(1, 0)],
        |&(stone, speed)| {
            let jumps = (speed - 1..=speed + 1).filter(|&jump| jump > 0);
            jumps
                .map(move |jump| (stone + jump, jump))
                .filter(|to| to.0 <= 8 && to.0 != 3 && to.0 != 6)
        },
        |&(stone, _)| stone == 8,
    )
}

fn check_speed_rule() -> Result<String> {
    let faster = make_search().place(|&(stone, _)| stone).resources(|&(_, speed)| Reverse(speed));
    Ok(faster.check()?.to_string())
}

fn main() -> Result<()> {
    println!("Speed as a resource:\n{}\n", check_speed_rule()?);
    println!("Speed in the place:\n{}", make_search().check()?);
    Ok(())
}

#[test]
fn the_rule_prunes_the_only_route() -> Result<()> {
    // The one way over is 1, 2, 4, 5, 7, 8. Jumping from 4 to 7 is too fast to land on 8.
    assert!(check_speed_rule()?.ends_with("finds no route, though the best costs 5."));
    assert!(make_search().check()?.is_sound());
    Ok(())
}
