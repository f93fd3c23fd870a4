//! The fixed phrases in errors, each with its catalog ID.

use crate::message::Message;

macro_rules! define_terms {
    ($($name:ident => ($id:literal, $english:literal),)+) => {
        // `pub` because hidden fields of `Error` name it. The module is private.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Term {
            $($name,)+
        }

        impl Term {
            pub(crate) fn english(self) -> &'static str {
                match self {
                    $(Self::$name => $english,)+
                }
            }

            pub fn to_message(self) -> Message {
                let id = match self {
                    $(Self::$name => $id,)+
                };
                Message::new(id).with_english(self.english().into())
            }
        }
    };
}

define_terms! {
    RowCount => ("core-term-row-count", "the number of rows"),
    ColumnCount => ("core-term-column-count", "the number of columns"),
    CellCount => ("core-term-cell-count", "the number of cells"),
    DecimalCount => ("core-term-decimal-count", "the number of decimals"),
    RouteCount => ("core-term-route-count", "the number of routes"),
    NodeCount => ("core-term-node-count", "the number of nodes"),
    EdgeCount => ("core-term-edge-count", "the number of edges"),
    NodeIndex => ("core-term-node-index", "a node's number"),
    WindowNode => ("core-term-window-node", "a window's node"),
    StopNode => ("core-term-stop-node", "a stop's node"),
    Start => ("core-term-start", "the start"),
    Goal => ("core-term-goal", "the goal"),
    AnyStart => ("core-term-any-start", "a start"),
    AnyGoal => ("core-term-any-goal", "a goal"),
    Object => ("core-term-object", "an object"),
    CoinValue => ("core-term-coin-value", "a coin's value"),
    CoinValueCount => ("core-term-coin-value-count", "the number of coin values"),
    Amount => ("core-term-amount", "the amount"),
    StoneCount => ("core-term-stone-count", "the number of stones"),
    BannedStone => ("core-term-banned-stone", "a banned stone"),
    IsNegative => ("core-term-is-negative", "is negative"),
    IsNotNumber => ("core-term-is-not-number", "is not a number"),
    HasTooManyDigits => ("core-term-has-too-many-digits", "has more than 38 digits"),
}
