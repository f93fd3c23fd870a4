//! Answers about a graph, as text.

use std::io::{self, Write};

use wayfront::graph::{Diagnosis, Route, Stop};
use wayfront::message;
use wayfront::message::Message;
use wayfront_formats::internal::escape;

use super::data::get_constraint_name;
use super::query::{Answer, ResolvedQuery};
use crate::routes::get_column_sum;
use crate::table::write_table;
use crate::{Language, Out, describe_stop_reason, localize};

/// The table of a front gives only the length of a longer route, which would wrap.
const MAX_LISTED_NODES: usize = 12;

pub fn write_answer(out: &mut Out, answer @ Answer { query, .. }: &Answer<'_>) -> io::Result<()> {
    if let Some(result) = &answer.diagnosis {
        out.write_message(&message!("answer-no-route"))?;
        let mut lines = result.iter().flat_map(|diagnosis| describe_diagnosis(query, diagnosis));
        return lines.try_for_each(|line| out.write_message(&line));
    }
    match (answer.routes.as_slice(), query.traded) {
        ([], _) => Ok(()),
        (routes, Some(traded)) => write_front(out, query, traded, routes),
        (routes, None) => routes.iter().try_for_each(|route| {
            writeln!(out, "{}: {}", format_cost(query, route), format_path(query, route))?;
            for stop in route.stops() {
                out.write_message(&describe_stop(query, stop))?;
            }
            let amounts = format_column_sums(query, route, out.language);
            out.write_message(&message!("answer-spent", amounts))
        }),
    }
}

/// Writes one answer of a batch on one line.
pub fn write_answer_line(out: &mut Out, answer: &Answer<'_>) -> io::Result<()> {
    let (language, Answer { query, routes, .. }) = (out.language, answer);
    let result = match (&answer.stop, &answer.diagnosis, query.traded) {
        (Some(stop), ..) => {
            localize!(language, "graph-answer-stopped", reason = describe_stop_reason(stop.reason))
        }
        (_, Some(Ok(diagnosis)), _) => {
            let lines = describe_diagnosis(query, diagnosis);
            let reasons = Vec::from_iter(lines.iter().map(|line| language.format(line))).join("; ");
            localize!(language, "graph-answer-no-route", reasons)
        }
        (_, Some(Err(error)), _) => localize!(language, "graph-answer-no-diagnosis", error),
        (.., None) => {
            let items = routes.iter().map(|route| {
                let sums = format_column_sums(query, route, language);
                let stops = format_stops(query, route, language);
                format!("{} ({sums}){stops}", format_cost(query, route))
            });
            Vec::from_iter(items).join("; ")
        }
        (.., Some(column)) => {
            let points = routes.iter().map(|route| {
                let cost = format_cost(query, route);
                let amount = get_column_sum(route, column).to_string();
                localize!(language, "graph-answer-front-point", cost, column, amount)
            });
            Vec::from_iter(points).join("; ")
        }
    };
    writeln!(out, "{}: {result}", language.format(&describe_endpoints(query)))
}

/// Such as "a to b".
pub fn describe_endpoints(query: &ResolvedQuery<'_>) -> Message {
    let [from, to] = [query.ends.0, query.ends.1].map(|node| query.network.name(node));
    message!("graph-answer-endpoints", from, to)
}

/// The name of the cost column, and its sum.
fn format_cost(query: &ResolvedQuery<'_>, route: &Route) -> String {
    format!("{} {}", escape(query.cost), route.cost())
}

fn format_path(query: &ResolvedQuery<'_>, route: &Route) -> String {
    Vec::from_iter(route.path().iter().map(|&node| escape(&query.network.name(node)))).join(" -> ")
}

fn describe_stop(query: &ResolvedQuery<'_>, stop: &Stop) -> Message {
    let mut actions = Vec::new();
    for (id, amounts) in [("graph-answer-wait", &stop.waited), ("graph-answer-add", &stop.added)] {
        for (column, amount) in amounts {
            actions.push(message!(id, column, amount = amount.to_string()));
        }
    }
    message!("graph-answer-stop", node = query.network.name(stop.node), actions)
}

/// The stops of `route`, each after a semicolon.
fn format_stops(query: &ResolvedQuery<'_>, route: &Route, language: Language) -> String {
    let stops = route.stops().iter().map(|stop| language.format(&describe_stop(query, stop)));
    stops.map(|stop| format!("; {stop}")).collect()
}

/// The sums of the columns other than the cost, each with its limit.
fn format_column_sums(query: &ResolvedQuery<'_>, route: &Route, language: Language) -> String {
    let has_one_column = route.spent().len() == 1;
    let sums = route.spent().iter().filter(|(column, _)| has_one_column || column != query.cost);
    let items = sums.map(|(column, amount)| match query.find_limit(column) {
        Some(limit) => {
            let (amount, limit) = (amount.to_string(), limit.to_string());
            localize!(language, "graph-answer-limited-sum", column, amount, limit)
        }
        None => format!("{} {amount}", escape(column)),
    });
    Vec::from_iter(items).join(", ")
}

fn write_front(
    out: &mut Out,
    query: &ResolvedQuery<'_>,
    traded: &str,
    front: &[Route],
) -> io::Result<()> {
    let language = out.language;
    let route_heading = localize!(language, "graph-answer-heading-route");
    let mut table = vec![[escape(query.cost), escape(traded), route_heading]];
    table.extend(front.iter().map(|route| {
        let mut path = if route.path().len() > MAX_LISTED_NODES {
            localize!(language, "graph-answer-hops", count = route.edges().len())
        } else {
            format_path(query, route)
        };
        path += &format_stops(query, route, language);
        [route.cost().to_string(), get_column_sum(route, traded).to_string(), path]
    }));
    write_table(out, &table, |column| column < 2)
}

fn describe_diagnosis(query: &ResolvedQuery<'_>, diagnosis: &Diagnosis) -> Vec<Message> {
    if !diagnosis.is_connected {
        let id = if query.network.graph.is_directed() {
            "graph-answer-disconnected-directed"
        } else {
            "graph-answer-disconnected"
        };
        return vec![message!(id, endpoints = describe_endpoints(query))];
    }
    let mut lines = Vec::from_iter(diagnosis.too_tight.iter().map(|(column, minimum)| {
        message!("graph-answer-too-tight", column, minimum = minimum.to_string())
    }));
    if lines.is_empty() && !query.has_side_constraints {
        lines.push(message!("graph-answer-conflicting-limits"));
    }
    lines.extend(diagnosis.remedies.iter().map(|remedy| {
        let argument = quote_for_shell(&format!("{}={}", escape(&remedy.column), remedy.amount));
        let constraint = get_constraint_name(remedy.constraint);
        let cost = format_cost(query, &remedy.route);
        message!("graph-answer-remedy", constraint, argument, cost)
    }));
    lines.extend(diagnosis.obstacles.iter().map(|&obstacle| {
        message!("graph-answer-obstacle", constraint = get_constraint_name(obstacle))
    }));
    if diagnosis.remedies.is_empty() && diagnosis.obstacles.is_empty() {
        lines.push(message!("graph-answer-no-remedy"));
    }
    lines
}

/// Quotes `argument` as one word of a POSIX shell, if necessary.
fn quote_for_shell(argument: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-.=/".contains(character);
    if argument.chars().all(is_plain) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}
