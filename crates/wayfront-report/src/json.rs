//! Serialization helpers that the answers share.

use std::cell::Cell;

use serde::{Serialize, Serializer};
use serde_json::Number;
use wayfront::Outcome;

/// How a search ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Found,
    Unreachable,
    Stopped,
}

impl<T, C> From<&Outcome<T, C>> for Status {
    fn from(outcome: &Outcome<T, C>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Found,
            Outcome::Unreachable => Self::Unreachable,
            Outcome::Stopped(_) => Self::Stopped,
        }
    }
}

/// A status, and then the fields of `rest`.
#[derive(Serialize)]
pub struct WithStatus<T> {
    pub status: Status,
    #[serde(flatten)]
    pub rest: T,
}

/// Serializes `items` as an array without collecting them. It can be serialized only once.
pub fn stream(items: impl Iterator<Item: Serialize>) -> impl Serialize {
    struct Stream<I>(Cell<Option<I>>);

    impl<I: Iterator<Item: Serialize>> Serialize for Stream<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.take().expect("a stream is serialized once"))
        }
    }

    Stream(Cell::new(Some(items)))
}

/// Serializes `amounts` as an object, keeping their order.
pub fn as_object<S: Serializer>(
    amounts: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(amounts.iter().map(|(name, amount)| (name, amount)))
}

/// `cost` without rounding, as an integer if it has no fractional part.
pub fn number(cost: f64) -> Number {
    let is_integer = cost.fract() == 0.0 && cost < u64::MAX as f64;
    Number::from_f64(cost).filter(|_| !is_integer).unwrap_or_else(|| (cost as u64).into())
}
