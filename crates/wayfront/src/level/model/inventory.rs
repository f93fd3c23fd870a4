//! The mutable part of a state: budget amounts and changes to the map.

use super::answers::Action;

/// A change that the player has made to the map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MapChange {
    /// A lock is opened or a pickup is taken. The value is a cell index, or the cell count plus a
    /// group index.
    Used(u32),
    Collapsed(u32),
    Box(u32),
}

impl MapChange {
    /// The minimum encoding that is not a [`MapChange::Used`].
    pub const OBSTACLES: u64 = 1 << 32;

    #[inline]
    pub fn encode(self) -> u64 {
        match self {
            Self::Used(index) => index.into(),
            Self::Collapsed(cell) => Self::OBSTACLES | u64::from(cell),
            Self::Box(cell) => (2 * Self::OBSTACLES) | u64::from(cell),
        }
    }

    #[inline]
    pub fn decode(word: u64) -> Self {
        [Self::Used, Self::Collapsed, Self::Box][(word / Self::OBSTACLES) as usize](word as u32)
    }
}

/// The budget amounts and map changes of a state, and a sink for events.
pub trait Inventory {
    fn amounts(&mut self) -> &mut [u64];
    fn has(&self, change: MapChange) -> bool;
    fn add(&mut self, change: MapChange);
    fn remove(&mut self, change: MapChange);

    /// Receives an action, some of its amounts, and the other cell that it involves.
    #[inline(always)]
    fn emit_event(&mut self, _: Action, _: &[(usize, u64)], _: Option<usize>) {}

    #[inline]
    fn is_obstacle(&self, cell: usize) -> bool {
        self.has(MapChange::Collapsed(cell as u32)) || self.has(MapChange::Box(cell as u32))
    }
}
