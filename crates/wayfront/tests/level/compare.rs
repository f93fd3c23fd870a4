//! Compares each kind of query with the reference.

use std::collections::HashMap;

use wayfront::grid::Position;
use wayfront::level::{Level, Route, Router};

use crate::reference::{Reference, is_close};

/// The optimal cost, or `None` if the level has too many states for the reference.
pub fn find_best_cost(level: &Level) -> Option<Option<f64>> {
    let reference = Reference { level, counted_budget: "" };
    let states = reference.states(|state| reference.wins(state))?;
    Some(states.iter().find(|(state, _)| reference.wins(state)).map(|won| won.1))
}

#[track_caller]
pub fn assert_same_cost(actual: Option<f64>, expected: Option<f64>) {
    let is_same = actual.zip(expected).map_or(actual == expected, |(a, b)| is_close(a, b));
    assert!(is_same, "got {actual:?}, expected {expected:?}");
}

pub fn assert_wins(reference: &Reference, route: &Route) {
    let spent = route
        .spent()
        .iter()
        .find(|spent| spent.0 == reference.counted_budget)
        .map_or(0, |spent| spent.1);
    let wins = reference.replay(route).iter().any(|end| reference.wins(end) && end.paid == spent);
    assert!(wins, "{route:?}");
}

/// Compares the route and every part of the audit with the reference. Returns whether the level has
/// a soft-lock, or `None` if it has too many states for the reference.
pub fn check_audit(level: &Level, router: &mut Router, is_exact: bool) -> Option<bool> {
    let reference = Reference { level, counted_budget: "" };
    let states = reference.states(|state| reference.wins(state))?;
    let expected_cost = states.iter().find(|(state, _)| reference.wins(state)).map(|win| win.1);
    let route = router.route().unwrap().finished().unwrap();
    let audit = if is_exact { router.audit_exact() } else { router.audit() };
    let audit = audit.unwrap().found().unwrap();
    assert!(audit.is_optimal);
    for route in [&route, &audit.best] {
        assert_same_cost(route.as_ref().map(Route::cost), expected_cost);
        route.iter().for_each(|route| assert_wins(&reference, route));
    }

    let winnable = reference.winnable(&states);
    let stuck =
        states.iter().find(|(state, _)| expected_cost.is_some() && !winnable.contains(state));
    let softlock_cost = audit.softlock.as_ref().map(|softlock| softlock.route.cost());
    assert_same_cost(softlock_cost, stuck.map(|stuck| stuck.1));
    let softlocks = audit.softlock.iter();
    for route in softlocks.flat_map(|softlock| softlock.besides.iter().chain([&softlock.route])) {
        assert!(reference.replay(route).iter().any(|end| !winnable.contains(end)), "{route:?}");
    }

    // A conditional goal does not end a route for the lists of unreachable cells.
    let has_condition = !level.rules().goal_holds.is_empty() || level.rules().goal_covered;
    let states = if has_condition { reference.states(|_| false)? } else { states };
    let is_unvisited = |cell: &Position| states.iter().all(|(state, _)| state.position != *cell);
    let goals = reference.cells(|_| true).filter(|cell| level.goals().contains(cell));
    assert_eq!(audit.unreachable_goals, Vec::from_iter(goals.filter(is_unvisited)));
    let pickups = reference.cells(|tile| !tile.gives.is_empty());
    let pickups = Vec::from_iter(pickups.filter(|&cell| !reference.is_reached(&states, cell)));
    if audit.is_complete {
        assert_eq!(audit.unreachable_pickups, pickups);
    } else {
        assert!(level.tiles().iter().any(|tile| tile.to.is_some() && !tile.gives.is_empty()));
        assert!(audit.unreachable_pickups.iter().all(|cell| pickups.contains(cell)));
    }
    Some(softlock_cost.is_some())
}

pub fn check_distances_and_diagnosis(level: &Level, router: &mut Router) -> Option<()> {
    let states = Reference { level, counted_budget: "" }.states(|_| false)?;
    let min_cost: HashMap<_, _> =
        states.iter().rev().map(|(state, cost)| (state.position, *cost)).collect();
    let distances = router.distances().unwrap().found().unwrap();
    let diagnosis = router.diagnose().unwrap().found().unwrap();
    for (cell, cost) in distances.iter().enumerate() {
        let position = (cell / level.columns(), cell % level.columns());
        assert_same_cost(cost, min_cost.get(&position).copied());
        assert_eq!(diagnosis.reached.contains(position), cost.is_some(), "{position:?}");
    }
    let find_cost_with = |name: &str, amount| {
        let (mut level, rules) = (level.clone(), level.rules().clone());
        level
            .set_rules(if name == "breaks" {
                rules.breaks(amount)
            } else {
                rules.budget(name, amount)
            })
            .unwrap();
        find_best_cost(&level)
    };
    for remedy in &diagnosis.remedies {
        let min_cost = find_cost_with(&remedy.budget, remedy.amount)?;
        assert!(min_cost.is_some());
        if diagnosis.is_complete {
            assert_same_cost(Some(remedy.route.cost()), min_cost);
        }
        assert_eq!(find_cost_with(&remedy.budget, remedy.amount - 1)?, None);
    }
    for name in (level.rules().budgets.iter().map(|budget| &*budget.0))
        .filter(|&name| diagnosis.remedies.iter().all(|remedy| remedy.budget != name))
    {
        assert!(
            !diagnosis.is_complete
                || find_best_cost(level)?.is_some()
                || find_cost_with(name, 12)?.is_none(),
            "{name}"
        );
    }
    Some(())
}

/// Returns the size of the front.
pub fn check_tradeoff(level: &Level, router: &mut Router, budget: &str) -> Option<usize> {
    let reference = Reference { level, counted_budget: budget };
    let mut expected: Vec<(f64, u64)> = Vec::new();
    for (state, cost) in reference.states(|state| reference.wins(state))? {
        if reference.wins(&state) && expected.last().is_none_or(|last| state.paid < last.1) {
            expected.pop_if(|last| is_close(last.0, cost));
            expected.push((cost, state.paid));
        }
    }
    let front = router.tradeoff(budget).unwrap().finished().unwrap().unwrap_or_default();
    assert_eq!(front.len(), expected.len(), "{front:?} {expected:?}");
    for (route, &(cost, paid)) in front.iter().zip(&expected) {
        assert!(is_close(route.cost(), cost) && route.spent().contains(&(budget.into(), paid)));
        assert_wins(&reference, route);
    }
    Some(front.len())
}
