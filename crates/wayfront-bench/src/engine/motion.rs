//! Workloads with free movement, straight runs or momentum.

use super::field::{Cell, Field, STEP_OFFSETS};
use super::{DominanceWorkload, Workload};

/// A cost to enter each cell.
pub struct Terrain(Field<u32>);

impl Terrain {
    pub fn new(side: u16, max_cost: u32, seed: u64) -> Self {
        Self(Field::new(side, seed, |rng| rng.u32(1..=max_cost)))
    }
}

impl Workload for Terrain {
    type State = Cell;

    fn start(&self) -> Cell {
        (0, 0)
    }
    fn moves(&self, cell: Cell) -> impl Iterator<Item = (Cell, u32)> {
        STEP_OFFSETS.iter().filter_map(move |&offset| self.0.neighbor(cell, offset))
    }
    fn is_goal(&self, &cell: &Cell) -> bool {
        self.0.distance_to_goal(cell) == 0
    }
    fn state_count(&self) -> usize {
        self.0.cells.len()
    }
    fn state_index(&self, &cell: &Cell) -> usize {
        self.0.index(cell)
    }
}

/// Weighted terrain on which a straight run has a minimum and a maximum length.
pub struct Crucible {
    field: Field<u8>,
    min_run: u8,
    max_run: u8,
}

impl Crucible {
    pub fn new(side: u16, min_run: u8, max_run: u8, seed: u64) -> Self {
        Self { field: Field::new(side, seed, |rng| rng.u8(1..=9)), min_run, max_run }
    }

    /// The index of a state, with its run clamped to `longest`.
    fn clamped_index(&self, longest: u8, &(cell, heading, run): &(Cell, u8, u8)) -> usize {
        let headed = self.field.index(cell) * 4 + usize::from(heading);
        headed * (usize::from(longest) + 1) + usize::from(run.min(longest))
    }
}

impl Workload for Crucible {
    /// Cell, heading and the length of the run.
    type State = (Cell, u8, u8);

    fn start(&self) -> Self::State {
        ((0, 0), 0, 0)
    }
    fn moves(&self, (cell, heading, run): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        [0, 1, 3].iter().filter_map(move |&turn| {
            let run = match turn {
                0 => (run < self.max_run).then_some(run + 1)?,
                _ => (run >= self.min_run).then_some(1)?,
            };
            let heading = (heading + turn) % 4;
            let (cell, cost) = self.field.neighbor(cell, STEP_OFFSETS[usize::from(heading)])?;
            Some(((cell, heading, run), cost.into()))
        })
    }
    fn is_goal(&self, &(cell, _, run): &Self::State) -> bool {
        self.field.distance_to_goal(cell) == 0 && run >= self.min_run
    }
    fn lower_bound(&self, state: &Self::State) -> u32 {
        self.field.distance_to_goal(state.0)
    }
    fn state_count(&self) -> usize {
        self.field.cells.len() * 4 * (usize::from(self.max_run) + 1)
    }
    fn state_index(&self, state: &Self::State) -> usize {
        self.clamped_index(self.max_run, state)
    }
}

/// Once a run is long enough to turn, shorter is better.
impl DominanceWorkload for Crucible {
    type Usage = u8;

    fn place_count(&self) -> usize {
        self.field.cells.len() * 4 * (usize::from(self.min_run) + 1)
    }
    fn place(&self, state: &Self::State) -> usize {
        self.clamped_index(self.min_run, state)
    }
    fn used(&self, state: &Self::State) -> u8 {
        state.2
    }
    fn is_no_worse(&self, a: &Self::State, b: &Self::State) -> bool {
        a.2 <= b.2
    }
}

const TOP_SPEED: i8 = 5;
const SPEEDS: usize = 2 * TOP_SPEED as usize + 1;
const ACCELERATIONS: [(i8, i8); 9] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A car changes each part of its velocity by at most one, and may not land on an obstacle.
pub struct Racetrack(Field<bool>);

impl Racetrack {
    pub fn new(side: u16, seed: u64) -> Self {
        Self(Field::new(side, seed, |rng| rng.f32() < 0.2))
    }
}

impl Workload for Racetrack {
    type State = (Cell, i8, i8);

    fn start(&self) -> Self::State {
        ((0, 0), 0, 0)
    }
    fn moves(&self, (cell, down, right): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        ACCELERATIONS.iter().filter_map(move |acceleration| {
            let (down, right) = (down + acceleration.0, right + acceleration.1);
            let (cell, is_blocked) = self.0.neighbor(cell, (down.into(), right.into()))?;
            let is_legal = !is_blocked && down.abs().max(right.abs()) <= TOP_SPEED;
            is_legal.then_some(((cell, down, right), 1))
        })
    }
    /// At rest near the far corner.
    fn is_goal(&self, &(cell, down, right): &Self::State) -> bool {
        self.0.distance_to_goal(cell) <= 2 && (down, right) == (0, 0)
    }
    fn state_count(&self) -> usize {
        self.0.cells.len() * SPEEDS * SPEEDS
    }
    fn state_index(&self, &(cell, down, right): &Self::State) -> usize {
        let [down, right] = [down, right].map(|speed| (speed + TOP_SPEED) as usize);
        (self.0.index(cell) * SPEEDS + down) * SPEEDS + right
    }
}
