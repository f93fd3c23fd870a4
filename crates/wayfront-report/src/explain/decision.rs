//! Derives from the recorded events why each arrival was kept or discarded.

use std::collections::HashMap;

use wayfront::record::{Arrival, Fact, Fate, Waypoint};

use super::subject::Subject;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rationale {
    Start,
    /// No arrival had been kept at its position.
    First,
    /// The position had been reached, but at another place: with another speed or other keys.
    NewPlace,
    Cheaper,
    /// It has used less of the resource.
    UsedLess,
    /// No earlier arrival dominates it in the level's budgets.
    Undominated,
    /// Discarded for an arrival in the same state.
    Duplicate,
    /// Discarded for an arrival in another state that is no worse.
    Dominated,
    /// Discarded for an arrival in another state, only because that came first.
    Visited,
    Superseded,
}

#[derive(Clone, Copy)]
pub struct Decision {
    pub rationale: Rationale,
    /// The arrival that it is compared with.
    pub other: Option<u32>,
}

/// A decision for each arrival.
pub fn derive_decisions(
    subject: &Subject<'_>,
    arrivals: &[Arrival],
    is_naive: bool,
) -> Vec<Decision> {
    let (mut latest_by_place, mut latest_by_cell) = (HashMap::new(), HashMap::new());
    let mut derive_decision = |index: u32, arrival: &Arrival| {
        let get_waypoint = |index: u32| arrivals[index as usize].waypoint;
        let compared_with = |rationale, other| Decision { rationale, other: Some(other) };
        let (waypoint, facts) = (arrival.waypoint, subject.get_facts(arrival.waypoint.label));
        if let Fate::Discarded { rival: other } = arrival.fate {
            let is_duplicate = subject.get_facts(get_waypoint(other).label) == facts;
            let rationale = if is_naive { Rationale::Visited } else { Rationale::Dominated };
            return compared_with(
                if is_duplicate { Rationale::Duplicate } else { rationale },
                other,
            );
        }
        let previous_at_place = latest_by_place.insert(arrival.place, index);
        match (arrival.fate, previous_at_place, latest_by_cell.insert(waypoint.position, index)) {
            (Fate::Superseded { rival: other, .. }, ..) => {
                compared_with(Rationale::Superseded, other)
            }
            _ if arrival.parent.is_none() => Decision { rationale: Rationale::Start, other: None },
            (_, Some(other), _) if waypoint.cost < get_waypoint(other).cost => {
                compared_with(Rationale::Cheaper, other)
            }
            (_, Some(other), _)
                if find_resource_usage(subject.get_facts(get_waypoint(other).label))
                    > find_resource_usage(facts) =>
            {
                compared_with(Rationale::UsedLess, other)
            }
            (_, Some(other), _) => compared_with(Rationale::Undominated, other),
            (_, None, Some(other)) => compared_with(Rationale::NewPlace, other),
            (_, None, None) => Decision { rationale: Rationale::First, other: None },
        }
    };
    (0..).zip(arrivals).map(|(index, arrival)| derive_decision(index, arrival)).collect()
}

/// How much of a problem's resource a state has used.
pub fn find_resource_usage(facts: &[Fact]) -> Option<u64> {
    facts.iter().find_map(|fact| match fact {
        Fact::Used(used) => Some(*used),
        _ => None,
    })
}

/// The index of the arrival that ends a route, which is the last one kept in its last state.
pub fn find_final_arrival(arrivals: &[Arrival], route: &[Waypoint]) -> Option<usize> {
    let is_kept = |arrival: &Arrival| !matches!(arrival.fate, Fate::Discarded { .. });
    arrivals.iter().rposition(|arrival| Some(&arrival.waypoint) == route.last() && is_kept(arrival))
}
