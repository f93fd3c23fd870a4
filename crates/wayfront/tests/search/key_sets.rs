//! Mostly incomparable resources, which give nodes many labels, against an unpruned search.

use std::cmp::Reverse;

use fastrand::Rng;
use wayfront::search::{self, Cost, Model, Resources, Search, Step};
use wayfront::{Limits, Outcome};

const KEYS: usize = 9;
/// A node, the keys held and the resource used.
type State = (usize, [bool; KEYS], u16);

/// A tree with a few extra edges. Each edge has its endpoints, a cost and a resource cost.
struct HubGraph {
    edges: Vec<(usize, usize, u32, u16)>,
    budget: u16,
}

impl HubGraph {
    fn random(rng: &mut Rng) -> Self {
        let (max_resource_cost, nodes) = ([0, 0, 1, 60][rng.usize(..4)], KEYS + rng.usize(1..5));
        let mut ends: Vec<_> = (1..nodes).map(|to| (rng.usize(..to.div_ceil(6)), to)).collect();
        ends.extend((0..rng.usize(..3)).map(|_| (rng.usize(..nodes), rng.usize(..nodes))));
        let edge =
            |(a, b)| (a, b, rng.u32(..6), rng.u16(..=max_resource_cost) * u16::from(rng.bool()));
        Self { edges: ends.into_iter().map(edge).collect(), budget: max_resource_cost * 4 }
    }

    fn search<C: Cost>(&self, cost: fn(u32) -> C) -> Search<impl Model<State = State, Cost = C>> {
        let moves = move |&(node, held, used): &State| {
            let edges = self.edges.iter().filter(move |edge| edge.0 == node || edge.1 == node);
            edges.filter(move |edge| used + edge.3 <= self.budget).map(
                move |&(a, b, step, resource_cost)| {
                    let to = a + b - node;
                    let held = std::array::from_fn(|key| held[key] || to == key + 1);
                    ((to, held, used + resource_cost), cost(step))
                },
            )
        };
        search::weighted([(0, [false; KEYS], 0)], moves, |state| state.1 == [true; KEYS])
    }
}

fn check_rule<C: Cost, R: Resources>(hub: &HubGraph, cost: fn(u32) -> C, rule: fn(&State) -> R) {
    let expected = hub.search(cost).cost().unwrap().found();
    let pruned = || hub.search(cost).place(|state| state.0).resources(rule);
    assert!(pruned().cost().unwrap().found() == expected, "{:?}", hub.edges);

    // No label is lost when memory runs out halfway through adding it.
    let (mut stepper, mut bytes) = (pruned().stepper(), 0);
    let route = loop {
        bytes += 300;
        stepper.set_limits(Limits::new().memory(bytes));
        match stepper.resume().unwrap() {
            Outcome::Stopped(_) => {}
            outcome => break outcome.found(),
        }
    };
    assert!(route.map(|route| route.cost()) == expected, "{:?}", hub.edges);
}

#[test]
fn key_set_dominance_matches_an_unpruned_search() {
    let rng = &mut Rng::with_seed(5);
    for _ in 0..24 {
        let hub = HubGraph::random(rng);
        check_rule(&hub, |_| Step, |state| (Reverse(state.1), state.2));
        check_rule(&hub, |cost| cost, |state| (Reverse(state.1), state.2));
        // No two different sets compare, so nothing but equality prunes.
        check_rule(&hub, |cost| cost, |state| (state.1, Reverse(state.1), state.2));
    }
}

#[test]
fn a_long_label_list_is_not_scanned_for_each_insertion() {
    thread_local!(static COMPARISONS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
    #[derive(Clone)]
    struct Keys(u32);
    impl Resources for Keys {
        fn is_no_worse_than(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 & other.0 == other.0
        }
    }
    let moves = |&(node, held): &(u32, u32)| {
        (if node == 0 { 1..14 } else { 0..1 }).map(move |to| (to, held | 1 << to))
    };
    let search = search::steps([(0, 1)], moves, |state| state.1.count_ones() == 14);
    let mut stepper = search.place(|state| state.0).resources(|state| Keys(state.1)).stepper();
    assert_eq!(stepper.resume().unwrap().found().unwrap().cost(), 25);
    let label_count = stepper.statistics().kept + stepper.statistics().discarded;
    assert!(COMPARISONS.get() < 40 * label_count, "{} for {label_count}", COMPARISONS.get());
}
