//! Recorded searches of levels.

use fastrand::Rng;
use wayfront::Outcome;
use wayfront::level::{Level, Router, Rules, Tile};
use wayfront::record::{Fact, Loss};

use crate::random::{Kind, random_level};
use crate::record_laws::{SUMMARY, WHOLE, check};
use crate::reference::{Reference, is_close};

/// Checks the best completion of the dominating label's route against the reference.
fn check_dominating_label(level: &Level, loss: &Loss) {
    let (reference, columns) = (Reference { level, counted_budget: "" }, level.columns());
    let cells = loss.rival.iter().map(|waypoint| {
        (waypoint.position as usize / columns, waypoint.position as usize % columns)
    });
    let cost = loss.rival.last().unwrap().cost;
    // If a leap and a step have the same offset, the label's state is ambiguous.
    let is_match = |state| {
        reference.states_from([(state, cost)], |state| reference.wins(state)).is_none_or(|states| {
            let best = states.iter().find(|seen| reference.wins(&seen.0)).map(|seen| seen.1);
            best.zip(loss.rival_best).map_or(best == loss.rival_best, |(a, b)| is_close(a, b))
        })
    };
    let mut states = reference.walk(&cells.collect::<Vec<_>>(), cost).into_iter();
    assert!(states.any(is_match), "{level:?} {loss:?}");
}

#[test]
fn random_levels_satisfy_the_record_invariants() {
    let (rng, mut losses, mut curves) = (&mut Rng::with_seed(4), 0, 0);
    for kind in [Kind::Anything, Kind::Keys, Kind::Walls].repeat(1000) {
        let level = random_level(rng, kind);
        let router = &mut Router::new(&level);
        let record = router.record(WHOLE, None).unwrap();
        if matches!(record.full.outcome, Outcome::Stopped(_)) {
            continue;
        }
        let best = router.route().unwrap().found().map(|route| route.cost());
        check(&record, &router.record(SUMMARY, None).unwrap(), best);
        record.loss.iter().for_each(|loss| check_dominating_label(&level, loss));
        losses += usize::from(record.loss.is_some());
        curves += usize::from(record.curve.len() > 1);
    }
    assert!(losses > 20 && curves > 10, "{losses} {curves}");
}

#[test]
fn a_dominating_label_may_return_through_opened_locks() {
    let tiles = vec![
        Tile::new("S").start(),
        Tile::new("G").goal(),
        Tile::new("."),
        Tile::new("#").solid(),
        Tile::new("X").opens("bomb", 1).cost(1.5),
    ];
    let lines = ["...###", ".#.###", "SX.XG.", ".####.", ".####.", "......"];
    let level = Level::from_lines(Rules::new().budget("bomb", 1), tiles, &lines).unwrap();
    let loss = Router::new(&level).record(WHOLE, None).unwrap().loss.unwrap();
    // 3.5 to enter, 3.5 to return, and 12 along the bottom. Leaving by the top would cost 20.5.
    assert_eq!((loss.rival.last().unwrap().position, loss.rival_best), (8, Some(19.0)));
    check_dominating_label(&level, &loss);
}

#[test]
fn labels_name_the_budgets_and_keys_on_the_map() {
    let tiles = vec![
        Tile::new("S").start(),
        Tile::new("G").goal(),
        Tile::new("k").gives("key", 1),
        Tile::new("D").needs("key", 1),
        Tile::new("~").spends("air", 2),
        Tile::new("X").opens("bomb", 1),
    ];
    let rules = Rules::new().budget("bomb", 1).budget("key", 0).budget("air", 5);
    let level = Level::from_lines(rules, tiles, &["kSD~G"]).unwrap();
    let record = Router::new(&level).record(WHOLE, None).unwrap();
    let loss = record.loss.unwrap();
    assert_eq!(loss.lost.iter().map(|waypoint| waypoint.position).collect::<Vec<_>>(), [1, 0, 1]);
    assert_eq!((&*loss.rival, loss.rival_best), (&loss.lost[..1], Some(5.0)));
    let label = [Fact::Left("air".into(), 3), Fact::Keys(vec![("key".into(), 1)])];
    assert_eq!(record.labels[loss.onward[2].label as usize], label);
    assert_eq!(record.curve, [(2, 5.0)]);
}
