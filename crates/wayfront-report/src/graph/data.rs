//! Answers about a graph, as data.

use serde::Serialize;
use serde_json::value::RawValue;
use wayfront::graph::{self, Constraint, Value};

use super::query::{self, ResolvedQuery};
use crate::json::{as_object, stream};
use crate::{Status, Stop};

/// How a front end writes nodes and values.
pub trait Notation: Copy {
    fn serialize_node(self, node: usize) -> impl Serialize;
    fn serialize_value(self, value: Value) -> impl Serialize;

    /// Whether `stops` and `obstacles` are written even when they are empty.
    fn has_side_constraints(self) -> bool {
        false
    }
}

/// For JSON: nodes by name, and values as exact decimals.
impl Notation for &ResolvedQuery<'_> {
    fn serialize_node(self, node: usize) -> impl Serialize {
        self.network.name(node)
    }

    fn serialize_value(self, value: Value) -> impl Serialize {
        RawValue::from_string(value.to_string()).expect("a decimal is valid JSON")
    }

    fn has_side_constraints(self) -> bool {
        self.has_side_constraints
    }
}

pub(super) fn serialize_answer(answer: &query::Answer<'_>) -> impl Serialize {
    #[derive(Serialize)]
    struct Answer<'a, N, R, D> {
        status: Status,
        from: N,
        to: N,
        #[serde(flatten)]
        best: Option<R>,
        #[serde(skip_serializing_if = "Option::is_none")]
        diagnosis: Option<D>,
        #[serde(flatten)]
        stop: Option<&'a Stop>,
        #[serde(skip_serializing_if = "Option::is_none")]
        front: Option<Vec<R>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        routes: Option<Vec<R>>,
    }
    let query @ &ResolvedQuery { network, ends, traded, best, .. } = &answer.query;
    let routes = || answer.routes.iter().map(move |route| serialize_route(route, query));
    Answer {
        status: answer.status(),
        from: network.name(ends.0),
        to: network.name(ends.1),
        best: routes().next().filter(|_| answer.stop.is_none()),
        diagnosis: answer
            .diagnosis
            .iter()
            .flatten()
            .next()
            .map(|diagnosis| serialize_diagnosis(diagnosis, query)),
        stop: answer.stop.as_ref(),
        front: traded.map(|_| routes().collect()),
        routes: best.map(|_| routes().collect()),
    }
}

pub fn serialize_route(route: &graph::Route, notation: impl Notation) -> impl Serialize {
    #[derive(Serialize)]
    struct Route<'a, V, P, A, S> {
        cost: V,
        path: P,
        edges: &'a [usize],
        spent: A,
        #[serde(skip_serializing_if = "Option::is_none")]
        stops: Option<S>,
    }
    let has_stops = notation.has_side_constraints() || !route.stops().is_empty();
    Route {
        cost: notation.serialize_value(route.cost()),
        path: stream(route.path().iter().map(move |&node| notation.serialize_node(node))),
        edges: route.edges(),
        spent: serialize_amounts(route.spent(), notation),
        stops: has_stops
            .then(|| stream(route.stops().iter().map(move |stop| serialize_stop(stop, notation)))),
    }
}

fn serialize_stop(stop: &graph::Stop, notation: impl Notation) -> impl Serialize {
    #[derive(Serialize)]
    struct Stop<N, A> {
        node: N,
        step: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        added: Option<A>,
        #[serde(skip_serializing_if = "Option::is_none")]
        waited: Option<A>,
    }
    let [added, waited] = [&stop.added, &stop.waited]
        .map(|amounts| (!amounts.is_empty()).then(|| serialize_amounts(amounts, notation)));
    Stop { node: notation.serialize_node(stop.node), step: stop.step, added, waited }
}

/// The name of a constraint, which is also that of its option where it has one.
pub(super) fn get_constraint_name(constraint: Constraint) -> &'static str {
    match constraint {
        Constraint::Tank => "tank",
        Constraint::Start => "start",
        Constraint::Windows => "windows",
        Constraint::Turns => "turns",
        _ => "max",
    }
}

pub fn serialize_diagnosis(
    diagnosis: &graph::Diagnosis,
    notation: impl Notation,
) -> impl Serialize {
    #[derive(Serialize)]
    struct Diagnosis<A, R> {
        connected: bool,
        too_tight: A,
        remedies: R,
        #[serde(skip_serializing_if = "Option::is_none")]
        obstacles: Option<Vec<&'static str>>,
    }
    #[derive(Serialize)]
    struct Remedy<'a, R, V> {
        #[serde(flatten)]
        route: R,
        column: &'a str,
        amount: V,
        constraint: &'static str,
    }
    let has_obstacles = notation.has_side_constraints() || !diagnosis.obstacles.is_empty();
    Diagnosis {
        connected: diagnosis.is_connected,
        too_tight: serialize_amounts(&diagnosis.too_tight, notation),
        remedies: stream(diagnosis.remedies.iter().map(move |remedy| Remedy {
            route: serialize_route(&remedy.route, notation),
            column: &remedy.column,
            amount: notation.serialize_value(remedy.amount),
            constraint: get_constraint_name(remedy.constraint),
        })),
        obstacles: has_obstacles
            .then(|| diagnosis.obstacles.iter().copied().map(get_constraint_name).collect()),
    }
}

fn serialize_amounts(amounts: &[(String, Value)], notation: impl Notation) -> impl Serialize {
    #[derive(Serialize)]
    struct Amounts<'a, V: Serialize>(#[serde(serialize_with = "as_object")] Vec<(&'a String, V)>);
    Amounts(
        amounts.iter().map(|(column, value)| (column, notation.serialize_value(*value))).collect(),
    )
}
