//! Cross a weighted grid, where each straight run has a minimum and a maximum length. One move is a
//! whole run and a turn, so the state needs no count of the steps since the last turn.

#[cfg(test)]
mod reference;

use wayfront::Result;
use wayfront::search::{Model, Search};

const CELL_COSTS: [[u32; 7]; 5] = [
    [1, 1, 1, 1, 1, 1, 1],
    [5, 9, 2, 8, 4, 9, 1],
    [3, 2, 7, 1, 6, 2, 1],
    [8, 4, 1, 9, 3, 7, 1],
    [2, 6, 3, 2, 1, 4, 1],
];
const GOAL: (isize, isize) = (4, 6);

/// A cell, and whether the next run is vertical.
type Corner = ((isize, isize), bool);

struct Runs {
    min_length: isize,
    max_length: isize,
}

fn get_cost((row, column): (isize, isize)) -> Option<u32> {
    CELL_COSTS.get(row as usize)?.get(column as usize).copied()
}

impl Model for Runs {
    type State = Corner;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Corner> {
        [((0, 0), false), ((0, 0), true)]
    }

    fn successors(
        &self,
        &((row, column), vertical): &Corner,
        mut visit: impl FnMut(Corner, u32, ()),
    ) {
        for (down, right) in if vertical { [(1, 0), (-1, 0)] } else { [(0, 1), (0, -1)] } {
            let mut run_cost = 0;
            for length in 1..=self.max_length {
                let cell = (row + down * length, column + right * length);
                let Some(cost) = get_cost(cell) else { break };
                run_cost += cost;
                if length >= self.min_length {
                    visit((cell, !vertical), run_cost, ());
                }
            }
        }
    }

    fn is_goal(&self, &(cell, _): &Corner) -> bool {
        cell == GOAL
    }
}

fn main() -> Result<()> {
    let route = Search::new(Runs { min_length: 2, max_length: 3 })
        .route()?
        .found()
        .expect("there is a route");
    let corners: Vec<_> = route.path().iter().map(|&(cell, _)| cell).collect();
    println!("cost {} by {corners:?}", route.cost());
    Ok(())
}

#[test]
fn the_cost_matches_the_reference() -> Result<()> {
    // Without length limits, the route follows the ten cells of cost 1 along the edge.
    assert_eq!(Search::new(Runs { min_length: 1, max_length: 6 }).cost()?.found(), Some(10));
    for (min_length, max_length) in [(1, 1), (1, 3), (2, 3), (3, 3), (4, 6)] {
        let runs = Runs { min_length, max_length };
        assert_eq!(Search::new(&runs).cost()?.found(), reference::find_min_cost(&runs));
    }
    Ok(())
}
