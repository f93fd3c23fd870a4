//! The integer type in which the kernels store a label's *capacity*: its remaining breaks plus one,
//! or 0 for no label. The narrowest type that can represent the query's breaks is the fastest.

use bytemuck::Pod;
use fearless_simd::{Simd, SimdBase, SimdInt, SimdIntElement, u8x32, u16x16, u32x8};

use super::Cell;

pub(super) trait Lane: Pod + SimdIntElement + From<u8> + Into<u32> {
    /// No capacity exceeds this, so as a break cost it closes a cell.
    const SOLID: Self;
    const LANE_COUNT: usize = 32 / size_of::<Self>();

    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// The low bits of `value`.
    fn narrow(value: u32) -> Self;

    /// Widens one of [`Grid::break_costs`](super::Grid::break_costs).
    #[inline(always)]
    fn from_break_cost(break_cost: u8) -> Self {
        if break_cost == Cell::Solid as u8 { Self::SOLID } else { break_cost.into() }
    }

    /// Whether the capacities of a query with this many breaks fit.
    fn can_represent(breaks: u32) -> bool {
        breaks < Self::SOLID.into()
    }

    /// The first of two vectors moved one lane up, filled from the top lane of `below`.
    fn shift_up<S: Simd>(vector: Self::Vector<S>, below: Self::Vector<S>) -> Self::Vector<S>;
}

macro_rules! lane {
    ($integer:ty, $vector:ident, $last:literal) => {
        impl Lane for $integer {
            const SOLID: Self = Self::MAX;

            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn narrow(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn shift_up<S: Simd>(vector: $vector<S>, below: $vector<S>) -> $vector<S> {
                below.slide::<$last>(vector)
            }
        }
    };
}

lane!(u8, u8x32, 31);
lane!(u16, u16x16, 15);
lane!(u32, u32x8, 7);

/// Evaluates `$body` with `$lane` as the narrowest [`Lane`] that can represent `$breaks`.
macro_rules! with_lane {
    ($breaks:expr, $lane:ident => $body:expr) => {{
        use $crate::grid::lane::Lane as _;
        if u8::can_represent($breaks) {
            type $lane = u8;
            $body
        } else if u16::can_represent($breaks) {
            type $lane = u16;
            $body
        } else {
            type $lane = u32;
            $body
        }
    }};
}
pub(super) use with_lane;
