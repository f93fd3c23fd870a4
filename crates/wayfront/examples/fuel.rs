//! Drive with a small tank. The town is the place, and fuel is a resource of which more is better.

use std::cmp::Reverse;

use wayfront::{Result, search};

/// Two-way roads. Each unit of length takes a minute and a litre.
const ROADS: [(&str, &str, u32); 4] =
    [("home", "fork", 4), ("fork", "coast", 6), ("fork", "pump", 1), ("home", "coast", 12)];
const MINUTES_TO_FILL: u32 = 3;

/// The duration in minutes and the moves of the fastest trip.
fn plan_trip(tank: u32) -> Result<Option<(u32, Vec<&'static str>)>> {
    let search = search::labelled(
        [("home", tank)],
        |&(town, fuel)| {
            let roads =
                ROADS.into_iter().flat_map(|(a, b, length)| [(a, b, length), (b, a, length)]);
            let drives = roads
                .filter(move |&(from, _, length)| from == town && length <= fuel)
                .map(move |(_, to, length)| ((to, fuel - length), length, to));
            drives.chain((town == "pump").then_some(((town, tank), MINUTES_TO_FILL, "fill up")))
        },
        |&(town, _)| town == "coast",
    )
    .place(|&(town, _)| town)
    .resources(|&(_, fuel)| Reverse(fuel));
    Ok(search.route()?.found().map(|route| (route.cost(), route.moves().to_vec())))
}

fn main() -> Result<()> {
    for tank in [6, 7, 10] {
        match plan_trip(tank)? {
            Some((minutes, plan)) => println!("{tank} litres: {minutes} minutes by {plan:?}"),
            None => println!("{tank} litres: stranded"),
        }
    }
    Ok(())
}

#[test]
fn a_small_tank_passes_the_fork_twice() -> Result<()> {
    // The coast is 10 from home and 7 from the pump.
    assert_eq!(plan_trip(10)?, Some((4 + 6, vec!["fork", "coast"])));
    assert_eq!(
        plan_trip(7)?,
        Some((4 + 1 + 3 + 1 + 6, vec!["fork", "pump", "fill up", "fork", "coast"]))
    );
    assert_eq!(plan_trip(6)?, None);
    Ok(())
}
