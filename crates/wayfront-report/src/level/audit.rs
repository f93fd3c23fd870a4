//! The audit of one map.

use std::io::{self, Write};

use serde::Serialize;
use wayfront::level::{Audit, Diagnosis, Level, Router, Softlock};
use wayfront::message::Message;
use wayfront::{Limits, Outcome, message};

use super::{advice, data};
use crate::describe::{
    Cost, describe_cells, describe_cells_by_tile, describe_diagnosis, describe_event_run,
    describe_final_move, describe_route, describe_softlock, describe_steps,
};
use crate::pictures::{self, Scene};
use crate::routes::group_events;
use crate::{Out, Present, Stop};

/// It does not own the level, because many reports may be queued for printing.
#[derive(Default)]
pub struct AuditReport {
    /// The map's path, and its name in messages.
    pub file: String,
    pub name: String,
    /// Which level it is, if every level of the file is audited.
    pub level: Option<String>,
    /// It is partial if there is a `stop`.
    pub audit: Option<Audit>,
    pub diagnosis: Option<Diagnosis>,
    pub stop: Option<Stop>,
    pub error: Option<String>,
    /// The lines below the status, from [`store_details`](Self::store_details).
    pub details: Vec<Message>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AuditStatus {
    Ok,
    Softlock,
    Unsolvable,
    Stopped,
    Error,
}

impl AuditStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Softlock => "softlock",
            Self::Unsolvable => "unsolvable",
            Self::Stopped => "stopped",
            Self::Error => "error",
        }
    }
}

impl AuditReport {
    /// Audits `level`, and diagnoses it if it is unsolvable.
    pub fn search(
        &mut self,
        level: &Level,
        limits: &Limits,
        is_exact: bool,
    ) -> wayfront::Result<()> {
        let mut router = Router::with_limits(level, limits.clone());
        self.compute_verdict(level, &mut router, is_exact)?;
        self.diagnose(&mut router);
        Ok(())
    }

    /// Audits without diagnosing, which can take far longer.
    pub fn compute_verdict(
        &mut self,
        level: &Level,
        router: &mut Router,
        is_exact: bool,
    ) -> wayfront::Result<()> {
        let outcome = if is_exact { router.audit_exact() } else { router.audit() };
        (self.audit, self.stop) = advice::split_outcome(level, outcome?);
        Ok(())
    }

    pub fn diagnose(&mut self, router: &mut Router) {
        if self.status() == AuditStatus::Unsolvable {
            self.diagnosis = router.diagnose().ok().and_then(Outcome::found);
        }
    }

    pub fn status(&self) -> AuditStatus {
        match &self.audit {
            _ if self.stop.is_some() => AuditStatus::Stopped,
            None if self.error.is_some() => AuditStatus::Error,
            Some(Audit { best: Some(_), softlock: None, .. }) => AuditStatus::Ok,
            Some(Audit { best: Some(_), .. }) => AuditStatus::Softlock,
            _ => AuditStatus::Unsolvable,
        }
    }

    /// Draws the soft-lock, or else the best route. `None` if the search stopped before it found
    /// either.
    pub fn draw_picture(&self, level: &Level) -> Option<Scene> {
        let audit = self.audit.as_ref()?;
        Some(match (&audit.softlock, &audit.best) {
            (Some(softlock), _) => pictures::level::draw_softlock(level, softlock),
            (None, Some(route)) => pictures::level::draw_route(level, route),
            (None, None) if self.stop.is_some() => return None,
            (None, None) => pictures::level::draw_no_route(level, self.diagnosis.as_ref()),
        })
    }

    /// Fills in `details`, so that the report can be printed without `level`.
    pub fn store_details(&mut self, level: &Level) {
        self.details = self.describe_details(level);
    }

    /// The status with the best cost, and then the details.
    pub fn describe_verdict(&self, level: &Level) -> Vec<Message> {
        [self.describe_status()].into_iter().chain(self.describe_details(level)).collect()
    }

    fn describe_status(&self) -> Message {
        let status = message!("audit-status", status = self.status().name());
        let Some(Audit { best: Some(best), .. }) = &self.audit else { return status };
        message!("audit-solvable", status, cost = Cost(best.cost()), steps = describe_steps(best))
    }

    fn describe_details(&self, level: &Level) -> Vec<Message> {
        let mut lines = Vec::from_iter(
            self.diagnosis.iter().flat_map(|diagnosis| describe_diagnosis(level, diagnosis)),
        );
        let Some(audit) = &self.audit else { return lines };
        if let Some(softlock) = &audit.softlock {
            lines.extend(describe_softlock_with_route(level, softlock));
        }
        if !audit.is_optimal {
            lines.push(message!("audit-not-optimal"));
        }
        for cells in describe_cells_by_tile(level, &audit.unreachable_pickups) {
            lines.push(message!("audit-unreachable-pickup", cells));
        }
        if let Some(cells) = describe_cells(&audit.unreachable_goals) {
            lines.push(message!("audit-unreachable-goal", cells));
        }
        if !audit.is_complete && self.stop.is_none() {
            lines.push(message!("audit-incomplete"));
        }
        lines
    }
}

fn describe_softlock_with_route(level: &Level, softlock: &Softlock) -> Vec<Message> {
    let (mut lines, mut route) = (describe_softlock(level, softlock), Some(&softlock.route));
    if let Some(budget) = &softlock.drained {
        route = softlock.besides.as_ref();
        if let Some(route) = route {
            let mut final_move = describe_final_move(level, route);
            final_move[0] = message!("audit-unlimited-budget", budget, softlock = final_move[0]);
            lines.append(&mut final_move);
        } else if !softlock.is_complete {
            lines.push(message!("audit-unlimited-budget-unknown", budget));
        }
    } else if !softlock.is_complete {
        lines.push(message!("audit-drain-unknown"));
    }
    if let Some(route) = route {
        lines.push(message!("audit-softlock-route", summary = describe_route(route)));
        lines.extend(group_events(route).map(|run| describe_event_run(level, run)));
    }
    lines
}

#[derive(Serialize)]
struct Data<'a> {
    status: &'static str,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    stop: Option<&'a Stop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagnosis: Option<data::Diagnosis<'a>>,
    #[serde(flatten)]
    audit: Option<data::Audit<'a>>,
}

impl Present for AuditReport {
    fn data(&self) -> impl Serialize {
        Data {
            status: self.status().name(),
            file: &self.file,
            level: self.level.as_deref(),
            error: self.error.as_deref(),
            stop: self.stop.as_ref(),
            diagnosis: self.diagnosis.as_ref().map(Into::into),
            audit: self.audit.as_ref().map(Into::into),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let language = out.language;
        writeln!(out, "{}: {}", self.name, language.format(&self.describe_status()))?;
        self.details.iter().try_for_each(|line| writeln!(out, "  {}", language.format(line)))
    }
}
