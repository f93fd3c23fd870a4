//! Race round a bend and stop on the finish. Each turn changes the velocity by at most one along
//! each axis. A fast car may be unable to brake, so velocity belongs to the place.

#[cfg(test)]
mod reference;

use wayfront::Result;
use wayfront::search::{Model, Search};

const TRACK: [&str; 6] = [
    "............", //
    "............", //
    "#########...", //
    "#########...", //
    "............", //
    "F...........",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Car {
    position: (i32, i32),
    velocity: (i32, i32),
}

fn get_cell((row, column): (i32, i32)) -> Option<char> {
    TRACK.get(row as usize)?.chars().nth(column as usize)
}

/// Whether the whole rectangle that a move spans is road, so that no corner is cut.
fn is_clear(from: (i32, i32), to: (i32, i32)) -> bool {
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    let is_road = |position| matches!(get_cell(position), Some('.' | 'F'));
    span(from.0, to.0).all(|row| span(from.1, to.1).all(|column| is_road((row, column))))
}

struct Race;

impl Model for Race {
    type State = Car;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Car> {
        [Car { position: (0, 0), velocity: (0, 0) }]
    }

    fn successors(&self, car: &Car, mut visit: impl FnMut(Car, u32, ())) {
        for down in car.velocity.0 - 1..=car.velocity.0 + 1 {
            for right in car.velocity.1 - 1..=car.velocity.1 + 1 {
                let position = (car.position.0 + down, car.position.1 + right);
                if is_clear(car.position, position) {
                    visit(Car { position, velocity: (down, right) }, 1, ());
                }
            }
        }
    }

    fn is_goal(&self, car: &Car) -> bool {
        get_cell(car.position) == Some('F') && car.velocity == (0, 0)
    }
}

fn main() -> Result<()> {
    let route = Search::new(Race).route()?.found().expect("the track has a finish");
    let cells: Vec<_> = route.path().iter().map(|car| car.position).collect();
    println!("{} turns: {cells:?}", route.cost());
    Ok(())
}

#[test]
fn the_turn_count_matches_the_reference() -> Result<()> {
    let turns = reference::find_min_cost(&Race).unwrap();
    assert_eq!(Search::new(Race).route()?.found().unwrap().cost(), turns);
    Ok(())
}
