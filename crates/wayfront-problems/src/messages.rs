//! The catalog IDs with which a problem's searches are explained.
//!
//! The text is in `problems.ftl` of `wayfront-report`.

use crate::judge::Cause;

/// The ID of a catalog message.
pub type MessageId = &'static str;

/// A problem's messages. Start from [`ExplanationMessages::UNWEIGHTED`] or [`ExplanationMessages::WEIGHTED`].
pub struct ExplanationMessages {
    /// Takes `$limit`, the input's K, and on a line `$start` and `$goal`.
    pub question: MessageId,
    /// The answer `$value` with its unit.
    pub answer: MessageId,
    /// The name of the trade-off curve's vertical axis.
    pub answer_name: MessageId,
    /// Says that there is no route. `$value` is the expected output.
    pub no_answer: MessageId,
    /// The same for a table cell.
    pub no_answer_short: MessageId,
    /// The heading of the arrivals of cost `$value`, such as "Step 4".
    pub layer: MessageId,
    /// The cost `$value` as an adverbial, such as "at step 4".
    pub time: MessageId,
    /// The position `$value`, such as "cell 3,4".
    pub location: MessageId,
    /// Why the first route found is optimal.
    pub optimality: MessageId,
    /// The variables that a state needs besides its position, a paragraph each.
    pub state: &'static [MessageId],
    /// The moves that the model omits.
    pub skipped_moves: Option<MessageId>,
    /// How the answer follows from the route's cost.
    pub convention: Option<MessageId>,
    /// Why there is no answer.
    pub exhausted: MessageId,
    /// Whether a visited flag can be wrong on other inputs.
    pub naive_soundness: MessageId,
    /// The mistakes that are equivalent to one visited flag for each position.
    pub naive_causes: &'static [Cause],
    /// Replacements for the default names of the tile kinds "open", "solid" and "source".
    pub tile_names: &'static [(&'static str, MessageId)],
    /// The meaning of `#` in the drawing of the layers.
    pub blocked: MessageId,
    /// The legend of the drawing of the route.
    pub route_legend: MessageId,
    /// Whether moves differ in cost.
    pub is_weighted: bool,
    /// Whether a route can enter a wall.
    pub has_breakable_walls: bool,
    /// For a model whose labels have `Fact::Used`.
    pub resource: Option<Resource>,
    /// For `Fact::Flag`.
    pub flag: Option<Variable>,
    /// For `Fact::Hazard`.
    pub hazard: Option<Hazard>,
}

/// A variable of a state.
pub struct Variable {
    /// Its field name in JSON.
    pub json_key: &'static str,
    /// A noun phrase for the integer `$value`, such as "2 breaks".
    pub description: MessageId,
}

/// A variable of a state of which less is better.
pub struct Resource {
    /// The amount used.
    pub used: Variable,
    /// The name of the trade-off curve's horizontal axis.
    pub name: MessageId,
    /// Compares an arrival's `$amount` with the `$other_amount` of `explain-earlier-arrival`.
    pub comparison: MessageId,
}

/// A hazard that spreads in the same search as the player. Its sentences take `$time`.
pub struct Hazard {
    /// Its field name in JSON.
    pub json_key: &'static str,
    /// Its name in a legend.
    pub name: MessageId,
    /// It reaches a cell.
    pub reached: MessageId,
    /// It reaches a cell again.
    pub duplicate: MessageId,
    /// The player reaches a cell after it.
    pub hazard_first: MessageId,
    /// It reaches a cell after the player.
    pub player_first: MessageId,
}

impl ExplanationMessages {
    /// For breadth-first search on a grid.
    pub const UNWEIGHTED: Self = Self {
        question: "problem-default-question",
        answer: "problem-answer-steps",
        answer_name: "problem-unit-steps",
        no_answer: "problem-no-answer",
        no_answer_short: "answer-no-route",
        layer: "problem-layer-step",
        time: "problem-time-step",
        location: "problem-location-cell",
        optimality: "problem-optimality-bfs",
        state: &[],
        skipped_moves: None,
        convention: None,
        exhausted: "problem-exhausted",
        naive_soundness: "problem-naive-sound",
        naive_causes: &[],
        tile_names: &[],
        blocked: "problem-legend-blocked",
        route_legend: "problem-legend",
        is_weighted: false,
        has_breakable_walls: false,
        resource: None,
        flag: None,
        hazard: None,
    };

    /// For Dijkstra's algorithm on a grid.
    pub const WEIGHTED: Self = Self {
        answer: "problem-answer-cost",
        answer_name: "problem-unit-cost",
        layer: "problem-layer-cost",
        time: "problem-time-cost",
        optimality: "problem-optimality-dijkstra",
        is_weighted: true,
        ..Self::UNWEIGHTED
    };
}
