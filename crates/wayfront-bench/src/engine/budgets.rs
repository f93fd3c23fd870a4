//! Workloads in which the place is a cell, and the rest of the state is resources.

use super::field::{Cell, Field, Offset, STEP_OFFSETS};
use super::{DominanceWorkload, Workload};

/// The methods shared by states that are a cell and what has been used.
macro_rules! cell_and_used {
    ($workload:ty, $used:ty, $is_no_worse:expr $(, $moves:ident)?) => {
        impl$(<const $moves: usize>)? DominanceWorkload for $workload {
            type Usage = $used;

            fn place_count(&self) -> usize {
                self.field.cells.len()
            }
            fn place(&self, state: &Self::State) -> usize {
                self.field.index(state.0)
            }
            fn used(&self, state: &Self::State) -> $used {
                state.1
            }
            fn is_no_worse(&self, a: &Self::State, b: &Self::State) -> bool {
                $is_no_worse(a.1, b.1)
            }
        }
    };
}

cell_and_used!(Breaker<MOVES>, u8, |a, b| a <= b, MOVES);
cell_and_used!(Vehicle, u8, |a, b| a <= b);
cell_and_used!(Courier, (u8, u8), |a: (u8, u8), b: (u8, u8)| a.0 <= b.0 && a.1 <= b.1);

/// A piece that may land on a limited number of walls.
pub struct Breaker<const MOVES: usize> {
    field: Field<bool>,
    offsets: [Offset; MOVES],
    breaks: u8,
}

impl Breaker<4> {
    pub fn walker(side: u16, breaks: u8, seed: u64) -> Self {
        Self { field: Field::new(side, seed, |rng| rng.f32() < 0.4), offsets: STEP_OFFSETS, breaks }
    }
}

impl Breaker<8> {
    pub fn knight(side: u16, breaks: u8, seed: u64) -> Self {
        let offsets = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
        Self { field: Field::new(side, seed, |rng| rng.f32() < 0.65), offsets, breaks }
    }
}

impl<const MOVES: usize> Workload for Breaker<MOVES> {
    type State = (Cell, u8);

    fn start(&self) -> Self::State {
        ((0, 0), 0)
    }
    fn moves(&self, (cell, used): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        self.offsets.iter().filter_map(move |&offset| {
            let (cell, is_wall) = self.field.neighbor(cell, offset)?;
            let used = used + u8::from(is_wall);
            (used <= self.breaks).then_some(((cell, used), 1))
        })
    }
    fn is_goal(&self, state: &Self::State) -> bool {
        self.field.distance_to_goal(state.0) == 0
    }
    fn lower_bound(&self, state: &Self::State) -> u32 {
        // A knight's leap covers three rows and columns.
        self.field.distance_to_goal(state.0).div_ceil(if MOVES == 8 { 3 } else { 1 })
    }
    fn state_count(&self) -> usize {
        self.place_count() * (usize::from(self.breaks) + 1)
    }
    fn state_index(&self, state: &Self::State) -> usize {
        self.place(state) * (usize::from(self.breaks) + 1) + usize::from(state.1)
    }
}

/// Each move burns one unit of fuel, and a station fills the tank.
pub struct Vehicle {
    /// The time to enter, and whether there is a station.
    field: Field<(u8, bool)>,
    tank: u8,
}

impl Vehicle {
    pub fn new(side: u16, tank: u8, seed: u64) -> Self {
        Self { field: Field::new(side, seed, |rng| (rng.u8(1..=5), rng.f32() < 0.01)), tank }
    }
}

impl Workload for Vehicle {
    type State = (Cell, u8);

    fn start(&self) -> Self::State {
        ((0, 0), 0)
    }
    fn moves(&self, (cell, fuel_used): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        STEP_OFFSETS.iter().filter_map(move |&offset| {
            let (cell, (time, is_station)) = self.field.neighbor(cell, offset)?;
            let next = (cell, if is_station { 0 } else { fuel_used + 1 });
            (fuel_used < self.tank).then_some((next, time.into()))
        })
    }
    fn is_goal(&self, state: &Self::State) -> bool {
        self.field.distance_to_goal(state.0) == 0
    }
    fn lower_bound(&self, state: &Self::State) -> u32 {
        self.field.distance_to_goal(state.0)
    }
    fn state_count(&self) -> usize {
        self.place_count() * (usize::from(self.tank) + 1)
    }
    fn state_index(&self, state: &Self::State) -> usize {
        self.place(state) * (usize::from(self.tank) + 1) + usize::from(state.1)
    }
}

/// Weighted ground with gates and fords, each with a budget of its own.
pub struct Courier {
    /// The time to enter, the gates and the fords.
    field: Field<(u8, u8, u8)>,
    limit: u8,
}

impl Courier {
    pub fn new(side: u16, limit: u8, seed: u64) -> Self {
        let field = Field::new(side, seed, |rng| {
            let kind = rng.u8(..6);
            (rng.u8(1..=4), u8::from(kind == 0), u8::from(kind == 1))
        });
        Self { field, limit }
    }
}

impl Workload for Courier {
    type State = (Cell, (u8, u8));

    fn start(&self) -> Self::State {
        ((0, 0), (0, 0))
    }
    fn moves(&self, (cell, used): Self::State) -> impl Iterator<Item = (Self::State, u32)> {
        STEP_OFFSETS.iter().filter_map(move |&offset| {
            let (cell, (time, gates, fords)) = self.field.neighbor(cell, offset)?;
            let used = (used.0 + gates, used.1 + fords);
            (used.0.max(used.1) <= self.limit).then_some(((cell, used), time.into()))
        })
    }
    fn is_goal(&self, state: &Self::State) -> bool {
        self.field.distance_to_goal(state.0) == 0
    }
    fn lower_bound(&self, state: &Self::State) -> u32 {
        self.field.distance_to_goal(state.0)
    }
    fn state_count(&self) -> usize {
        self.place_count() * (usize::from(self.limit) + 1).pow(2)
    }
    fn state_index(&self, state @ &(_, (gates, fords)): &Self::State) -> usize {
        let levels = usize::from(self.limit) + 1;
        (self.place(state) * levels + usize::from(gates)) * levels + usize::from(fords)
    }
}
