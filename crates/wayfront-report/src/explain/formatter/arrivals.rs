//! The sentences about one arrival.

use wayfront::message;
use wayfront::message::Message;
use wayfront::record::{Fact, Waypoint};
use wayfront_problems::messages::Hazard;

use super::context::{ExplanationFormatter, sanitize_name};
use crate::describe::Cost;
use crate::explain::decision::{Rationale, find_resource_usage};
use crate::localize;

impl ExplanationFormatter<'_> {
    /// Such as "Step 4".
    pub fn format_layer(&self, cost: f64) -> String {
        localize!(self, self.subject.messages.layer, value = Cost(cost))
    }

    /// Such as "at step 4".
    fn format_time(&self, cost: f64) -> String {
        let format = || localize!(self, self.subject.messages.time, value = Cost(cost));
        self.time_cache.borrow_mut().entry(cost.to_bits()).or_insert_with(format).clone()
    }

    /// Such as "at step 4 with 1 break".
    pub(super) fn format_arrival(&self, waypoint: Waypoint) -> String {
        let time = self.format_time(waypoint.cost);
        match self.format_state(waypoint.label) {
            Some(state) => localize!(self, "explain-arrival", time, state),
            None => time,
        }
    }

    /// The hazard's messages, if `waypoint` is a state of the hazard.
    fn find_hazard(&self, waypoint: Waypoint) -> Option<&'static Hazard> {
        let is_hazard = self.subject.get_facts(waypoint.label).contains(&Fact::Hazard);
        self.subject.messages.hazard.as_ref().filter(|_| is_hazard)
    }

    pub fn format_reached(&self, waypoint: Waypoint) -> String {
        match self.find_hazard(waypoint) {
            Some(hazard) => localize!(self, hazard.reached, time = self.format_time(waypoint.cost)),
            None => localize!(self, "explain-reached", arrival = self.format_arrival(waypoint)),
        }
    }

    /// Why `waypoint` was kept or discarded, compared with the arrival `other`.
    pub fn format_decision(
        &self,
        rationale: Rationale,
        waypoint: Waypoint,
        other: Option<Waypoint>,
    ) -> String {
        let Some(other) = other else {
            return match rationale {
                Rationale::Start => localize!(self, "explain-kept-start"),
                _ => localize!(self, "explain-kept-first"),
            };
        };
        let with_time = |id| localize!(self, id, time = self.format_time(other.cost));
        let with_arrival = |id| localize!(self, id, arrival = self.format_arrival(other));
        let with_comparison =
            |id, fallback_id| match self.compare_resources(rationale, waypoint, other) {
                Some(comparison) => localize!(self, id, comparison),
                None => with_arrival(fallback_id),
            };
        match (self.find_hazard(waypoint), self.find_hazard(other)) {
            (Some(hazard), Some(_)) => return with_time(hazard.duplicate),
            (None, Some(hazard)) => return with_time(hazard.hazard_first),
            (Some(hazard), None) => return with_time(hazard.player_first),
            (None, None) => {}
        }
        match rationale {
            Rationale::Duplicate => with_arrival("explain-discarded-duplicate"),
            Rationale::Visited => with_arrival("explain-discarded-visited"),
            Rationale::Dominated => {
                with_comparison("explain-discarded-because", "explain-discarded-dominated")
            }
            Rationale::Superseded => with_arrival("explain-superseded"),
            Rationale::Cheaper => with_time("explain-kept-cheaper"),
            Rationale::NewPlace => self.format_new_place(waypoint, other),
            _ => with_comparison("explain-kept-because", "explain-kept-undominated"),
        }
    }

    /// Compares `waypoint` with the earlier arrival `other` in the resource that decided its fate.
    fn compare_resources(
        &self,
        rationale: Rationale,
        waypoint: Waypoint,
        other: Waypoint,
    ) -> Option<Message> {
        let [facts, other_facts] =
            [waypoint, other].map(|waypoint| self.subject.get_facts(waypoint.label));
        let is_kept = rationale != Rationale::Dominated;
        let (id, name, amount, other_amount) =
            match find_resource_usage(facts).zip(find_resource_usage(other_facts)) {
                Some((amount, other_amount)) => {
                    (self.subject.messages.resource.as_ref()?.comparison, "", amount, other_amount)
                }
                None => facts.iter().zip(other_facts).find_map(|pair| match pair {
                    (Fact::Left(name, amount), Fact::Left(_, other_amount))
                        if amount != other_amount && (amount > other_amount) == is_kept =>
                    {
                        Some(("explain-budget-comparison", &**name, *amount, *other_amount))
                    }
                    _ => None,
                })?,
            };
        let (name, layer) = (sanitize_name(name), self.format_layer(other.cost).to_lowercase());
        Some(message!(id, name, amount, other_amount, layer, is_tie = other.cost == waypoint.cost))
    }

    fn format_new_place(&self, waypoint: Waypoint, other: Waypoint) -> String {
        let is_part_of_place = |fact: &&Fact| {
            !matches!(fact, Fact::Used(_) | Fact::Left(..) | Fact::Changed(_) | Fact::Hazard)
        };
        let states = [waypoint, other].map(|waypoint| {
            self.format_facts(
                self.subject.get_facts(waypoint.label).iter().filter(is_part_of_place),
            )
        });
        match states {
            [Some(state), Some(other_state)] if state != other_state => {
                let time = self.format_time(other.cost);
                localize!(self, "explain-kept-new-state", state, other_state, time)
            }
            _ => localize!(self, "explain-kept-other-state", arrival = self.format_arrival(other)),
        }
    }
}
