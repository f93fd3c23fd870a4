//! Invariants of every record whose searches finished. The tests of `wayfront-problems` also use
//! it.

use std::collections::BTreeMap;

use wayfront::record::{Arrival, Fact, Fate, Record, RecordLimits, Trace, Waypoint};

pub const WHOLE: RecordLimits = RecordLimits { arrivals: usize::MAX, states: 50_000 };
pub const SUMMARY: RecordLimits = RecordLimits { arrivals: 0, ..WHOLE };

fn is_same(a: Option<f64>, b: Option<f64>) -> bool {
    a.zip(b).map_or(a == b, |(a, b)| (a - b).abs() < 1e-9)
}

fn get_route(trace: &Trace) -> Option<Vec<Waypoint>> {
    trace.outcome.clone().finished().unwrap()
}

pub fn cost(trace: &Trace) -> Option<f64> {
    get_route(trace).map(|route| route.last().map_or(0.0, |stop| stop.cost))
}

fn trace_route(arrivals: &[Arrival], index: u32) -> Vec<Waypoint> {
    let Arrival { waypoint: stop, parent, .. } = arrivals[index as usize];
    let mut route = parent.map_or(Vec::new(), |parent| trace_route(arrivals, parent));
    route.push(stop);
    route
}

/// Ignores hazards, which arrive before the player, and changed cells, which budgets can compensate
/// for.
fn is_no_worse(record: &Record, ours: Waypoint, theirs: Waypoint) -> bool {
    let facts = |stop: Waypoint| {
        let label = record.labels[stop.label as usize].iter();
        label.filter(|fact| !matches!(fact, Fact::Hazard | Fact::Changed(_)))
    };
    facts(ours).zip(facts(theirs)).all(|pair| match pair {
        (Fact::Used(a), Fact::Used(b)) => a <= b,
        (Fact::Left(_, a), Fact::Left(_, b)) => a >= b,
        (a, b) => a == b,
    })
}

fn check_arrivals(record: &Record, trace: &Trace, is_pruned: bool) {
    let arrivals = trace.arrivals.as_ref().unwrap();
    let (mut heat, mut dequeues, mut goal) = (BTreeMap::new(), Vec::new(), None);
    for (index, arrival) in (0..).zip(arrivals) {
        if let Some(parent) = arrival.parent {
            let from = arrivals[parent as usize];
            assert!(
                matches!(from.fate, Fate::Expanded { dequeue_time, .. } if parent < dequeue_time && dequeue_time <= index)
            );
            assert!(from.waypoint.cost <= arrival.waypoint.cost);
        }
        if let Fate::Discarded { rival } | Fate::Superseded { rival, .. } = arrival.fate {
            assert_eq!(rival < index, matches!(arrival.fate, Fate::Discarded { .. }));
            let rival = arrivals[rival as usize];
            assert!(!matches!(rival.fate, Fate::Discarded { .. }));
            assert_eq!(
                (rival.place, rival.waypoint.position),
                (arrival.place, arrival.waypoint.position)
            );
            assert!(rival.waypoint.cost <= arrival.waypoint.cost);
            assert!(!is_pruned || is_no_worse(record, rival.waypoint, arrival.waypoint));
        }
        match arrival.fate {
            Fate::Discarded { .. } => continue,
            Fate::Waiting => {}
            Fate::Superseded { dequeue_time, dequeue_order, .. }
            | Fate::Expanded { dequeue_time, dequeue_order } => {
                dequeues.push((dequeue_order, dequeue_time));
            }
            Fate::Goal { dequeue_time, dequeue_order } => {
                dequeues.push((dequeue_order, dequeue_time));
                goal = Some(trace_route(arrivals, index));
            }
        }
        let (min_cost, kept) = heat.entry(arrival.waypoint.position).or_insert((f64::INFINITY, 0));
        (*min_cost, *kept) = (min_cost.min(arrival.waypoint.cost), *kept + 1);
    }
    dequeues.sort_unstable();
    assert!(dequeues.iter().map(|dequeue| dequeue.0).eq(0..dequeues.len() as u32));
    assert!(dequeues.is_sorted_by_key(|dequeue| dequeue.1));
    assert_eq!(goal.unwrap_or_default(), get_route(trace).unwrap_or_default());
    assert_eq!(trace.kept + trace.discarded, arrivals.len() as u64);
    assert_eq!(trace.kept, heat.values().map(|cell| u64::from(cell.1)).sum::<u64>());
    assert_eq!(
        heat,
        trace.heat.iter().map(|&(position, cost, kept)| (position, (cost, kept))).collect()
    );
}

fn check_loss(record: &Record, best: Option<f64>) {
    assert_eq!(record.loss.is_none(), is_same(cost(&record.naive), best));
    let Some(loss) = &record.loss else { return };
    let (lost, rival) = (*loss.lost.last().unwrap(), *loss.rival.last().unwrap());
    assert!(is_same(Some(loss.onward.last().unwrap_or(&lost).cost), best));
    assert!(lost.position == rival.position && rival.cost <= lost.cost);
    assert!(loss.rival_best.is_none_or(|cost| Some(cost) > best || is_same(Some(cost), best)));

    let arrivals = record.naive.arrivals.as_ref().unwrap();
    let index = loss.naive_index.unwrap();
    assert_eq!(trace_route(arrivals, index), loss.lost);
    let (Fate::Discarded { rival } | Fate::Superseded { rival, .. }) =
        arrivals[index as usize].fate
    else {
        panic!("the lost arrival was kept");
    };
    assert_eq!(trace_route(arrivals, rival), loss.rival);
    if let Some(index) = loss.pruned_index {
        let counterpart = record.pruned.arrivals.as_ref().unwrap()[index as usize].waypoint;
        assert!(
            counterpart.position == lost.position
                && is_same(Some(counterpart.cost), Some(lost.cost))
        );
        assert!(is_no_worse(record, counterpart, lost));
    }
}

/// Checks the records of one input under [`WHOLE`] and [`SUMMARY`] against its `best` cost.
pub fn check(record: &Record, summary: &Record, best: Option<f64>) {
    assert!(is_same(cost(&record.pruned), best) && is_same(cost(&record.full), best));
    assert!(record.full.arrivals.is_none() && record.full.heat.is_empty());
    check_arrivals(record, &record.pruned, true);
    check_arrivals(record, &record.naive, false);
    check_loss(record, best);
    assert!(record.curve.first().is_none_or(|first| is_same(Some(first.1), best)));
    assert!(record.curve.is_sorted_by(|a, b| a.0 > b.0 && a.1 < b.1));

    for (complete, summarized) in
        [(&record.pruned, &summary.pruned), (&record.naive, &summary.naive)]
    {
        assert!(summarized.arrivals.is_none() || summarized.kept == 0);
        assert_eq!((complete.kept, complete.discarded), (summarized.kept, summarized.discarded));
        assert_eq!((&complete.heat, cost(complete)), (&summarized.heat, cost(summarized)));
    }
    let summarize_loss = |record: &Record| {
        let loss = record.loss.as_ref()?;
        let stop = |stop: &Waypoint| {
            (stop.position, stop.cost, record.labels[stop.label as usize].clone())
        };
        let stops = loss.lost.iter().chain(&loss.onward).chain(&loss.rival).map(stop);
        Some((stops.collect::<Vec<_>>(), loss.rival_best))
    };
    assert_eq!(summarize_loss(record), summarize_loss(summary));
}
