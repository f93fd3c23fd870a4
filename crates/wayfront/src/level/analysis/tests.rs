//! Checks each pruning rule and each stage of the audit against the unpruned state graph.
//!
//! A whole audit of a small level ends before its later stages run, so these tests call them
//! directly. The integration tests compare the state graph itself with an independent model of the
//! rules.

#[path = "../../../tests/level/tile_kinds.rs"]
#[expect(dead_code, reason = "the integration tests use the rest")]
mod tile_kinds;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};

use fastrand::Rng;

use super::oracle::Oracle;
use super::softlock::SoftlockSearch;
use super::{Analysis, timer};
use crate::Limits;
use crate::level::kernels::label_search::{MacroEdges, State, StateSpace, run_astar};
use crate::level::kernels::{components, find_any_route};
use crate::level::model::Path;
use crate::level::{Level, Router};
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use tile_kinds::{PrintOnPanic, generate_small_level, list_kinds};

/// Levels with more states are skipped.
const MAX_STATES: usize = 1_500;

/// Every reachable state. No move is made from a goal.
struct StateGraph {
    /// With their costs, cheapest first.
    states: Vec<(State, f64)>,
    winnable: HashSet<State>,
    /// The states from which one that cannot win is reachable, those included.
    can_get_stuck: HashSet<State>,
}

impl StateGraph {
    fn explore(space: &StateSpace) -> Option<Self> {
        let mut generated = Vec::from_iter(space.starts(&space.rules.level.starts));
        let mut heap = BinaryHeap::from_iter((0..generated.len()).map(|index| Reverse((0, index))));
        let (mut states, mut settled) = (Vec::new(), HashSet::new());
        let mut predecessors = HashMap::<State, Vec<State>>::new();
        while let Some(Reverse((cost_bits, index))) = heap.pop() {
            let (state, cost) = (generated[index], f64::from_bits(cost_bits));
            if !settled.insert(state) {
                continue;
            } else if states.len() == MAX_STATES {
                return None;
            }
            states.push((state, cost));
            if !space.is_goal(&state) {
                space.successors(&state, |next, step_cost, _| {
                    heap.push(Reverse(((cost + step_cost).to_bits(), generated.len())));
                    generated.push(next);
                    predecessors.entry(next).or_default().push(state);
                });
            }
        }
        let find_ancestors = |is_seed: &dyn Fn(&State) -> bool| {
            let mut stack = Vec::from_iter(settled.iter().copied().filter(is_seed));
            let mut ancestors = HashSet::new();
            while let Some(state) = stack.pop() {
                if ancestors.insert(state) {
                    stack.extend(predecessors.get(&state).into_iter().flatten());
                }
            }
            ancestors
        };
        let winnable = find_ancestors(&|state| space.is_goal(state));
        let can_get_stuck = find_ancestors(&|state| !winnable.contains(state));
        Some(Self { states, winnable, can_get_stuck })
    }

    fn find_min_cost(&self, is_match: impl Fn(&State) -> bool) -> Option<f64> {
        self.states.iter().find(|(state, _)| is_match(state)).map(|&(_, cost)| cost)
    }
}

/// The number of cases in which each rule fired.
#[derive(Debug, Default)]
struct RuleCounts(BTreeMap<&'static str, usize>);

impl RuleCounts {
    #[track_caller]
    fn check_rule(&mut self, rule: &'static str, fires: bool, conclusion: bool) {
        assert!(!fires || conclusion, "the rule {rule:?} is unsound here");
        *self.0.entry(rule).or_default() += usize::from(fires);
    }
}

fn check_level(level: &Level, counts: &mut RuleCounts) -> SearchResult<()> {
    let (router, tracker) = (Router::new(level), &mut LimitTracker::start(&Limits::new()));
    let analysis = Analysis::new(&router);
    let space = &StateSpace::new(&analysis.simplified, &level.goals, tracker)?;
    let search = &SoftlockSearch::new(space, tracker)?;
    let Some(graph) = StateGraph::explore(space) else { return Ok(()) };
    check_route_stages(search, &graph, counts, tracker)?;
    if !graph.winnable.is_empty() {
        check_softlock_stages(&analysis, search, &graph, counts, tracker)?;
    }
    check_state_rules(search, &graph, counts, tracker)
}

fn check_state_rules(
    search: &SoftlockSearch,
    graph: &StateGraph,
    counts: &mut RuleCounts,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let (space, closures) = (search.oracle.space, &search.oracle.closures);
    // Most costly first, with no cached verdict from the other checks.
    let oracle = Oracle::new(space, tracker)?;
    for (state, _) in graph.states.iter().rev() {
        let (wins, is_safe) =
            (graph.winnable.contains(state), !graph.can_get_stuck.contains(state));
        let is_always_winnable =
            search.safety.is_always_winnable(closures.graph.find_component(state));
        counts.check_rule("always winnable", is_always_winnable, is_safe);
        let can_return = !is_always_winnable && search.cannot_get_stuck(state)?;
        counts.check_rule("reversible", can_return, is_safe);
        counts.check_rule("hopeless", oracle.heuristic.is_dead_state(space, state), !wins);
        counts.check_rule("greedy descent", oracle.wins_by_greedy_descent(state)?, wins);
        counts.check_rule("closed locks", oracle.wins_with_locks_closed(state)?, wins);
        counts.check_rule("fewer boxes", oracle.loses_with_fewer_boxes(state)?, !wins);
        assert_eq!(oracle.wins(state)?, wins, "{state:?}");
    }
    Ok(())
}

fn check_route_stages(
    search: &SoftlockSearch,
    graph: &StateGraph,
    counts: &mut RuleCounts,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let (space, rules) = (search.oracle.space, search.oracle.space.rules);
    let endpoints = rules.level.endpoints();
    let best_cost = graph.find_min_cost(|state| space.is_goal(state));
    for path in [
        find_any_route(rules, endpoints, tracker)?,
        components::find_any_route(rules, endpoints, tracker)?,
    ] {
        assert_eq!(path.is_some(), best_cost.is_some());
        if let Some(path) = path {
            assert!(space.is_goal(replay_legal_path(space, &path, tracker)?.last().unwrap()));
        }
    }
    let path = run_astar(rules, endpoints, &search.oracle.heuristic, true, tracker)?;
    let is_optimal = has_cost(space, path, best_cost, tracker)?;
    counts.check_rule("route by legs", MacroEdges::new(space).is_some(), is_optimal);
    Ok(())
}

fn check_softlock_stages(
    analysis: &Analysis,
    search: &SoftlockSearch,
    graph: &StateGraph,
    counts: &mut RuleCounts,
    tracker: &mut LimitTracker,
) -> SearchResult<()> {
    let space = search.oracle.space;
    let is_stuck = |state: &State| !graph.winnable.contains(state);
    let softlock_cost = graph.find_min_cost(is_stuck);
    let can_restart = analysis.can_always_restart(tracker)?;
    counts.check_rule("restart", can_restart, softlock_cost.is_none());

    let dead_end = search
        .find_dead_end(tracker)?
        .map(|route| search.expand_route(&route, tracker))
        .transpose()?;
    let any = search.find_any(tracker)?;
    assert_eq!(any.is_some(), softlock_cost.is_some());
    let free_boxes = analysis.find_free_box_softlock(search, tracker)?;
    for (rule, path) in [("dead end", dead_end), ("closures", any), ("free boxes", free_boxes)] {
        let Some(mut path) = path else {
            counts.check_rule(rule, false, false);
            continue;
        };
        let first_stuck = replay_legal_path(space, &path, tracker)?.iter().position(is_stuck);
        counts.check_rule(rule, true, first_stuck.is_some());
        search.truncate_at_first_stuck(&mut path, |state| search.is_stuck(state), tracker)?;
        assert_eq!(Some(path.moves.len()), first_stuck);
    }

    let is_optimal = has_cost(space, search.find_cheapest(tracker)?, softlock_cost, tracker)?;
    assert!(is_optimal);
    counts.check_rule("soft-lock by legs", search.macro_edges.is_some(), is_optimal);
    let timer = timer::detect(space.rules);
    let path =
        timer.map(|timer| timer::find_softlock(space.rules, timer, tracker)).transpose()?.flatten();
    counts.check_rule("timer", timer.is_some(), has_cost(space, path, softlock_cost, tracker)?);
    Ok(())
}

/// The states along `path`. Asserts that it makes every forced move, and none from a goal.
fn replay_legal_path(
    space: &StateSpace,
    path: &Path,
    tracker: &mut LimitTracker,
) -> SearchResult<Vec<State>> {
    let states = space.replay_states(path, tracker)?;
    for (state, &move_index) in states.iter().zip(&path.moves) {
        assert!(!space.is_goal(state));
        assert!(space.moves(state).any(|(legal, _)| legal == move_index as usize));
    }
    Ok(states)
}

fn has_cost(
    space: &StateSpace,
    path: Option<Path>,
    expected: Option<f64>,
    tracker: &mut LimitTracker,
) -> SearchResult<bool> {
    let Some(path) = path else { return Ok(expected.is_none()) };
    replay_legal_path(space, &path, tracker)?;
    let cost = space.rules.replay(path, tracker)?.cost;
    Ok(expected.is_some_and(|expected| (cost - expected).abs() < 1e-9))
}

fn check_rules(level_count: u64) {
    let (kinds, mut counts) = (list_kinds(), RuleCounts::default());
    for seed in 0..level_count {
        let level = generate_small_level(&mut Rng::with_seed(seed), &kinds);
        let _guard = PrintOnPanic(&level);
        check_level(&level, &mut counts).unwrap();
    }
    println!("{counts:?}");
    assert!(counts.0.values().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn every_rule_fires_and_is_sound() {
    check_rules(4_000);
}

#[test]
#[ignore = "part of the long run"]
fn every_rule_fires_and_is_sound_long_run() {
    check_rules(100_000);
}
