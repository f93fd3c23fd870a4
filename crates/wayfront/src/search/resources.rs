//! The partial order on resources that dominance uses.

use std::cmp::Reverse;

/// The resource usage of an arrival, where less is better.
///
/// Numbers and `bool`s are resources. [`Reverse`] makes more better. Tuples, arrays and vectors
/// are no worse only if each of their parts is. Implement it for any other partial order:
///
/// ```
/// /// A set of keys, one bit each. Holding more of them is never worse.
/// #[derive(Clone)]
/// struct Keys(u32);
///
/// impl wayfront::search::Resources for Keys {
///     fn is_no_worse_than(&self, other: &Self) -> bool {
///         self.0 & other.0 == other.0
///     }
/// }
/// ```
pub trait Resources: Clone {
    /// Whether `self` allows every continuation that `other` does. It must be reflexive and
    /// transitive.
    fn is_no_worse_than(&self, other: &Self) -> bool;
}

macro_rules! impl_for_scalars {
    ($($scalar:ty)*) => {$(
        impl Resources for $scalar {
            #[inline(always)]
            fn is_no_worse_than(&self, other: &Self) -> bool {
                self <= other
            }
        }
    )*};
}
impl_for_scalars!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! impl_for_floats {
    ($($float:ty)*) => {$(
        /// NaN is equivalent to NaN, and incomparable with every other value.
        impl Resources for $float {
            #[inline(always)]
            fn is_no_worse_than(&self, other: &Self) -> bool {
                self <= other || self.is_nan() && other.is_nan()
            }
        }
    )*};
}
impl_for_floats!(f32 f64);

impl Resources for () {
    #[inline(always)]
    fn is_no_worse_than(&self, (): &Self) -> bool {
        true
    }
}

impl<T: Resources> Resources for Reverse<T> {
    #[inline(always)]
    fn is_no_worse_than(&self, other: &Self) -> bool {
        other.0.is_no_worse_than(&self.0)
    }
}

impl<T: Resources, const N: usize> Resources for [T; N] {
    #[inline(always)]
    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.iter().zip(other).all(|(left, right)| left.is_no_worse_than(right))
    }
}

/// Vectors of different lengths do not compare.
impl<T: Resources> Resources for Vec<T> {
    fn is_no_worse_than(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other).all(|(left, right)| left.is_no_worse_than(right))
    }
}

macro_rules! impl_for_tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Resources),*> Resources for ($($part,)*) {
            #[inline(always)]
            fn is_no_worse_than(&self, other: &Self) -> bool {
                $(self.$index.is_no_worse_than(&other.$index))&&*
            }
        }
    )*};
}
impl_for_tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

/// How a [`Search`](super::Search) finds the resources of a state `S`. It is made by
/// [`Search::resources`](super::Search::resources), and named only to return a search from a
/// function.
pub trait ResourceRule<S>: Measure<S> {}

impl<S, T: Measure<S>> ResourceRule<S> for T {}

pub trait Measure<S> {
    type Resources: Resources;
    /// Whether there are no resources, so that dominance compares only costs.
    const IS_EMPTY: bool;

    fn measure(&self, state: &S) -> Self::Resources;
}

impl<S> Measure<S> for () {
    type Resources = ();
    const IS_EMPTY: bool = true;

    #[inline(always)]
    fn measure(&self, _: &S) {}
}

pub struct Measured<F>(pub(super) F);

impl<S, R: Resources, F: Fn(&S) -> R> Measure<S> for Measured<F> {
    type Resources = R;
    const IS_EMPTY: bool = false;

    #[inline(always)]
    fn measure(&self, state: &S) -> R {
        (self.0)(state)
    }
}
