//! Limits, stepping, cancelling and observing.

use std::time::Duration;

use wayfront::search::{Event, Model, Search, Step, steps, weighted};
use wayfront::{Handle, Limits, Outcome, Reason};

fn make_infinite_search() -> Search<impl Model<State = i64, Move = (), Cost = Step>> {
    steps([0], |&x| [x - 1, x + 1], |_| false)
}

#[test]
fn an_infinite_space_is_stopped_and_never_unreachable() {
    for (limits, reason) in [
        (Limits::new().states(100), Reason::States),
        (Limits::new().memory(50_000), Reason::Memory),
        (Limits::new().time(Duration::from_millis(5)), Reason::Time),
    ] {
        let search = || make_infinite_search().limits(limits.clone());
        assert_eq!(search().route().unwrap().finished(), Err(reason));
        assert_eq!(search().cost().unwrap().finished(), Err(reason));
        assert_eq!(search().tradeoff().unwrap().finished(), Err(reason));
        assert_eq!(search().reachable().unwrap().finished(), Err(reason));
        assert_eq!(search().count_routes().unwrap().finished(), Err(reason));
        assert_eq!(search().check(), Ok(wayfront::search::Verdict::Stopped(reason)));
    }
    let Ok(Outcome::Stopped(stopped)) = make_infinite_search().max_cost(9).route() else {
        panic!()
    };
    assert_eq!(
        (stopped.reason, stopped.bound, stopped.partial.unwrap().cost()),
        (Reason::Cost, 10, 9)
    );
}

#[test]
fn the_cost_limit_is_inclusive() {
    let mut stepper = steps([0], |&x| [x + 1], |&x| x == 5).max_cost(4).stepper();
    assert_eq!(stepper.resume().unwrap().finished(), Err(Reason::Cost));
    stepper.set_max_cost(5);
    assert_eq!(stepper.resume().unwrap().found().unwrap().cost(), 5);
    assert_eq!(stepper.resume(), Ok(Outcome::Unreachable));
}

#[test]
fn a_route_counts_as_memory_and_is_not_lost_to_the_limit() {
    let search = || steps([0_u64], |&x| [x + 1], |&x| x == 10_000).stepper();
    let (mut unlimited, mut limited) = (search(), search());
    let route = unlimited.resume().unwrap();
    limited.set_limits(Limits::new().memory(unlimited.statistics().bytes + 40_000));
    assert_eq!(limited.resume().unwrap().finished(), Err(Reason::Memory));
    assert_eq!(limited.statistics().expanded, 10_000);
    limited.set_limits(Limits::new());
    assert_eq!(limited.resume().unwrap(), route);
}

#[test]
fn the_partial_route_ends_nearest_the_goal() {
    // The path to 10 ends at 6, so the search then expands in the opposite direction.
    let search = weighted([0], |&x: &i32| [(x - 1, 1), ((x + 1).min(6), 1)], |&x| x == 10);
    let outcome = search.lower_bound(|x| 10 - x).limits(Limits::new().states(50)).route();
    let Ok(Outcome::Stopped(stopped)) = outcome else { panic!() };
    assert_eq!(stopped.partial.unwrap().path(), [0, 1, 2, 3, 4, 5, 6]);
}

#[test]
fn another_thread_can_cancel() {
    let handle = Handle::new();
    let search = make_infinite_search().limits(Limits::new().handle(&handle));
    let worker = std::thread::spawn(move || search.cost());
    while handle.states() < 1000 {
        std::thread::yield_now();
    }
    handle.cancel();
    assert_eq!(worker.join().unwrap().unwrap().finished(), Err(Reason::Cancelled));
}

#[test]
fn a_step_expands_one_label() {
    let mut stepper = steps([0], |&x| [x + 1], |&x| x == 3).stepper();
    for expanded in 1..3 {
        assert_eq!(stepper.step(), Ok(None));
        assert_eq!(stepper.statistics().expanded, expanded);
    }
    assert_eq!(stepper.step().unwrap().unwrap().found().unwrap().cost(), 3);
}

#[test]
fn the_observer_receives_every_event() {
    let edges = [vec![(2, 5), (1, 1)], vec![(0, 1), (2, 1)], vec![(3, 9)], vec![]];
    let mut log = Vec::new();
    let mut stepper = weighted([0], |&node: &usize| edges[node].clone(), |&node| node == 3)
        .observe(|event| {
            log.push(match event {
                Event::Kept { id, arrival, .. } => {
                    format!("#{id} is {} at {}", arrival.state, arrival.cost)
                }
                Event::Discarded { arrival, rival, .. } => {
                    format!("{} from #{} loses to #{rival}", arrival.state, arrival.from.unwrap().0)
                }
                Event::Superseded { id, rival, .. } => format!("#{id} loses to #{rival}"),
                Event::Expanded { id, .. } => format!("expand #{id}"),
                Event::Goal { id, .. } => format!("goal #{id}"),
                _ => unreachable!(),
            })
        })
        .stepper();
    assert_eq!(stepper.resume().unwrap().found().unwrap().cost(), 11);
    let counts = stepper.statistics();
    assert_eq!(
        [counts.kept, counts.discarded, counts.superseded, counts.expanded, counts.places],
        [5, 1, 1, 3, 4]
    );
    drop(stepper);
    assert_eq!(
        log.join("; "),
        "#0 is 0 at 0; expand #0; #1 is 2 at 5; #2 is 1 at 1; expand #2; 0 from #2 loses to #0; \
         #3 is 2 at 2; expand #3; #4 is 3 at 11; #1 loses to #3; goal #4"
    );
}

#[test]
fn successors_and_the_pareto_front_count_against_memory() {
    let limits = Limits::new().memory(500_000);
    let high_degree = steps([0], |_| 1..1_000_000, |_| false).dense(1_000_000, |&x| x);
    let mut stepper = high_degree.limits(limits.clone()).stepper();
    assert_eq!(stepper.resume().unwrap().finished(), Err(Reason::Memory));
    assert!(stepper.statistics().kept < 50_000);

    let exits = steps([(0, false)], |&(x, _)| [((x + 1).min(2000), false), (x, true)], |s| s.1);
    let front = exits.place(Clone::clone).resources(|s| -s.0).limits(limits).tradeoff();
    assert_eq!(front.unwrap().finished().err(), Some(Reason::Memory));
}
