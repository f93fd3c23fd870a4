//! Answers about a level, as data.

use serde::{Serialize, Serializer};
use serde_json::Number;
use wayfront::grid::Position;
use wayfront::level;

use crate::json::{as_object, number};
use crate::{Status, Stop};

#[derive(Serialize)]
pub(super) struct Answer<'a> {
    pub status: Status,
    #[serde(flatten)]
    pub stop: Option<&'a Stop>,
    #[serde(flatten)]
    pub best: Option<Route<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front: Option<Vec<Route<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis<'a>>,
}

/// Amounts by budget, in the order of the rules.
#[derive(Serialize)]
pub struct Amounts<'a>(#[serde(serialize_with = "as_object")] pub &'a [(String, u64)]);

#[derive(Serialize)]
pub(super) struct Route<'a> {
    steps: usize,
    cost: Number,
    spent: Amounts<'a>,
    path: &'a [Position],
    #[serde(serialize_with = "serialize_moves")]
    moves: &'a level::Route,
    #[serde(skip_serializing_if = "Option::is_none")]
    lurd: Option<String>,
    #[serde(serialize_with = "serialize_events")]
    events: &'a [level::Event],
}

impl<'a> From<&'a level::Route> for Route<'a> {
    fn from(route: &'a level::Route) -> Self {
        Self {
            steps: route.moves().len(),
            cost: number(route.cost()),
            spent: Amounts(route.spent()),
            path: route.path(),
            moves: route,
            lurd: route.lurd(),
            events: route.events(),
        }
    }
}

fn serialize_moves<S: Serializer>(route: &level::Route, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(route.moves())
}

fn serialize_events<S: Serializer>(
    events: &[level::Event],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(events.iter().map(Event::from))
}

#[derive(Serialize)]
pub struct Event<'a> {
    pub step: usize,
    pub cell: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Position>,
    pub action: &'static str,
    pub amounts: Amounts<'a>,
}

impl<'a> From<&'a level::Event> for Event<'a> {
    fn from(level::Event { step, position, to, action, amounts, .. }: &'a level::Event) -> Self {
        Self {
            step: *step,
            cell: *position,
            to: *to,
            action: action.name(),
            amounts: Amounts(amounts),
        }
    }
}

#[derive(Serialize)]
pub(super) struct Diagnosis<'a> {
    reached: usize,
    barriers: &'a [Position],
    remedies: Vec<Remedy<'a>>,
    complete: bool,
}

#[derive(Serialize)]
struct Remedy<'a> {
    amount: u64,
    budget: &'a str,
    #[serde(flatten)]
    route: Route<'a>,
}

impl<'a> From<&'a level::Diagnosis> for Diagnosis<'a> {
    fn from(diagnosis: &'a level::Diagnosis) -> Self {
        let convert_remedy = |level::Remedy { amount, budget, route, .. }: &'a _| Remedy {
            amount: *amount,
            budget,
            route: route.into(),
        };
        Self {
            reached: diagnosis.reached.count(),
            barriers: &diagnosis.barriers,
            remedies: diagnosis.remedies.iter().map(convert_remedy).collect(),
            complete: diagnosis.is_complete,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Audit<'a> {
    #[serde(flatten)]
    routes: Option<AuditRoutes<'a>>,
    unreachable_pickups: &'a [Position],
    unreachable_goals: &'a [Position],
    complete: bool,
    optimal: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "there is one, on the stack")]
enum AuditRoutes<'a> {
    Best(Route<'a>),
    /// `cost` is that of winning, while `path` leads into the soft-lock.
    Softlock {
        cost: Number,
        path: &'a [Position],
        drained: Option<&'a str>,
        softlock: Softlock<'a>,
        best: Route<'a>,
    },
}

#[derive(Serialize)]
struct Softlock<'a> {
    #[serde(flatten)]
    route: Route<'a>,
    held: Amounts<'a>,
    besides: Option<Route<'a>>,
    complete: bool,
}

impl<'a> From<&'a level::Audit> for Audit<'a> {
    fn from(audit: &'a level::Audit) -> Self {
        let routes = audit.best.as_ref().map(|best| match &audit.softlock {
            None => AuditRoutes::Best(best.into()),
            Some(level::Softlock { route, drained, besides, held, is_complete, .. }) => {
                AuditRoutes::Softlock {
                    cost: number(best.cost()),
                    path: route.path(),
                    drained: drained.as_deref(),
                    softlock: Softlock {
                        route: route.into(),
                        held: Amounts(held),
                        besides: besides.as_ref().map(Into::into),
                        complete: *is_complete,
                    },
                    best: best.into(),
                }
            }
        });
        let level::Audit { unreachable_pickups, unreachable_goals, .. } = audit;
        let (complete, optimal) = (audit.is_complete, audit.is_optimal);
        Self { routes, unreachable_pickups, unreachable_goals, complete, optimal }
    }
}
