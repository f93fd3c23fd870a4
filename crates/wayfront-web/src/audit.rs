//! The audit of a level, with the routes to draw.

use serde::Serialize;
use serde_json::value::RawValue;
use wayfront::Limits;
use wayfront::grid::Position;
use wayfront::level::{Diagnosis, Level, Router};
use wayfront_report::Present;
use wayfront_report::level::{AuditReport, AuditStatus, advice};

use crate::files::Source;
use crate::reply::{Error, Localized, Result, localize_lines, localize_notes, to_json};
use crate::route_steps::RouteSteps;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AuditReply<'a> {
    /// As `wayfront audit --json` prints it.
    report: Box<RawValue>,
    verdict: Localized<Vec<String>>,
    notes: Vec<Localized<String>>,
    /// What makes the search large, if it was stopped.
    advice: Option<Localized<Vec<String>>>,
    /// The soft-locks come first.
    routes: Vec<RouteSteps<'a>>,
    /// For an unsolvable level, `1` for each reachable cell and `0` for each other.
    reached: Option<String>,
    /// Whether a search without a state limit would give the same result.
    is_final: bool,
    lacks_diagnosis: bool,
}

pub fn audit_level(
    source: &Source,
    limits: &Limits,
    skips_diagnosis: bool,
) -> Result<Box<RawValue>> {
    let map = source.read()?;
    let level = &map.level;
    let mut report = AuditReport { file: source.name.clone(), ..AuditReport::default() };
    let convert_error = |error| Error(advice::describe_query_error(&source.name, &map, &error));
    let router = &mut Router::with_limits(level, limits.clone());
    report.compute_verdict(level, router, false).map_err(convert_error)?;
    if !skips_diagnosis {
        report.diagnose(router);
    }

    let audit = report.audit.as_ref();
    let mut best = audit.and_then(|audit| audit.best.clone());
    if best.is_none() && report.stop.is_some() {
        best = router.route().map_err(convert_error)?.found();
    }
    let softlock = audit.and_then(|audit| audit.softlock.as_ref());
    let remedies = report.diagnosis.iter().flat_map(|diagnosis| &diagnosis.remedies);
    let routes = [
        ("besides", softlock.and_then(|softlock| softlock.besides.as_ref())),
        ("softlock", softlock.map(|softlock| &softlock.route)),
        ("best", best.as_ref()),
        ("remedy", remedies.map(|remedy| &remedy.route).next()),
    ];
    let to_steps = |(kind, route): (_, Option<_>)| Some(RouteSteps::new(kind, level, route?));

    let is_complete = audit.is_some_and(|audit| audit.is_complete && audit.is_optimal)
        && softlock.is_none_or(|softlock| softlock.is_complete);
    let is_final = match report.status() {
        AuditStatus::Stopped => false,
        AuditStatus::Unsolvable => {
            is_complete && report.diagnosis.as_ref().is_some_and(|diagnosis| diagnosis.is_complete)
        }
        _ => is_complete,
    };
    to_json(AuditReply {
        report: to_json(report.data())?,
        verdict: localize_lines(&report.describe_verdict(level)),
        notes: localize_notes(&map.notes),
        advice: report.stop.as_ref().map(|_| localize_lines(&advice::describe_state_growth(level))),
        routes: routes.into_iter().filter_map(to_steps).collect(),
        reached: report.diagnosis.as_ref().map(|diagnosis| encode_reached_cells(level, diagnosis)),
        is_final,
        lacks_diagnosis: skips_diagnosis && report.status() == AuditStatus::Unsolvable,
    })
}

fn encode_reached_cells(level: &Level, diagnosis: &Diagnosis) -> String {
    let to_position = |cell_index: usize| -> Position {
        (cell_index / level.columns(), cell_index % level.columns())
    };
    let to_digit =
        |cell_index| if diagnosis.reached.contains(to_position(cell_index)) { '1' } else { '0' };
    (0..level.cells().len()).map(to_digit).collect()
}
