//! The description of a grid problem's input format and limits.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::case::Case;

pub(crate) struct GridInputs {
    /// With `r`, `c` and `k` for the rows, the columns and K.
    pub(crate) header: &'static str,
    pub(crate) is_space_separated: bool,
    pub(crate) side_range: RangeInclusive<usize>,
    pub(crate) k_range: RangeInclusive<u32>,
    pub(crate) open: u8,
    pub(crate) wall: u8,
    /// A cell that must occur exactly once. With neither this nor `required_cell`, the route is
    /// from corner to corner, and both corners are open.
    pub(crate) unique_cell: Option<u8>,
    /// A cell that must occur at least once.
    pub(crate) required_cell: Option<u8>,
    /// Any other kinds of cell.
    pub(crate) other_cells: &'static [u8],
    /// The cell that spreads, which may occur many times.
    pub(crate) source: Option<u8>,
    /// Generates a layout that is specific to the problem, for a given K.
    pub(crate) layout: Option<fn(u32, &mut Rng) -> Case>,
    pub(crate) guarantees_route: bool,
}

impl GridInputs {
    pub(crate) const DIGITS: Self = Self {
        header: "r c",
        is_space_separated: false,
        side_range: 1..=1000,
        k_range: 0..=0,
        open: b'0',
        wall: b'1',
        unique_cell: None,
        required_cell: None,
        other_cells: &[],
        source: None,
        layout: None,
        guarantees_route: false,
    };
    pub(crate) const CHARACTERS: Self = Self { open: b'.', wall: b'#', ..Self::DIGITS };

    pub(super) fn is_corner_to_corner(&self) -> bool {
        self.unique_cell.is_none() && self.required_cell.is_none()
    }
}
