use fastrand::Rng;

use super::*;
use crate::testing::simd_levels;
use crate::{Error, Reason};

/// The minimum coin count for every amount up to `max_amount`, by dynamic programming.
fn compute_reference(values: &[u32], max_amount: u64) -> Vec<Option<u64>> {
    let mut min_counts = vec![Some(0)];
    for sum in 1..=max_amount as usize {
        let predecessors =
            values.iter().filter_map(|&value| min_counts[sum.checked_sub(value as usize)?]);
        min_counts.push(predecessors.min().map(|coins| coins + 1));
    }
    min_counts
}

fn validate_change(coins: &Coins, amount: u64) -> Option<u64> {
    let change = coins.change(amount, &Limits::new()).unwrap().found()?;
    assert!(change.is_sorted_by(|a, b| a.0 > b.0));
    assert!(change.iter().all(|(value, count)| coins.values.contains(value) && *count > 0));
    assert_eq!(change.iter().map(|&(value, count)| u64::from(value) * count).sum::<u64>(), amount);
    Some(change.iter().map(|&(_, count)| count).sum())
}

/// Coins clustered around simple fractions of the largest, so that the multiset of minimum
/// shortfall is rarely feasible.
fn generate_clustered(rng: &mut Rng, largest: u32) -> Coins {
    let (parts, spread) = (rng.u32(1..5), rng.u32(1..=largest).min(1 << rng.u32(1..10)));
    let others = (0..rng.u32(1..8))
        .map(|_| (largest * rng.u32(1..=parts) / parts).saturating_sub(rng.u32(..=spread)).max(1));
    Coins::new(others.chain([largest])).unwrap()
}

#[test]
fn every_small_set_matches_the_reference() {
    for mask in 0..1u32 << 9 {
        let coins = Coins::new((1..=9).filter(|value| mask >> (value - 1) & 1 == 1)).unwrap();
        for (amount, expected) in (0..).zip(compute_reference(&coins.values, 90)) {
            assert_eq!(validate_change(&coins, amount), expected, "{amount} from {coins:?}");
        }
    }
}

#[test]
fn clustered_sets_match_the_reference() {
    let mut rng = Rng::with_seed(1);
    let mut gap_count = 0;
    for largest in (10..400).step_by(2) {
        let coins = generate_clustered(&mut rng, largest);
        let values: Vec<u64> = coins.values.iter().map(|&value| value.into()).collect();
        let max_amount = u64::from(largest * largest / 2);
        let min_counts = compute_reference(&coins.values, max_amount);
        for _ in 0..60 {
            let amount = rng.u64(..=max_amount) >> rng.u32(..5);
            let expected = min_counts[amount as usize];
            assert_eq!(validate_change(&coins, amount), expected, "{amount} from {coins:?}");
            let bounds =
                residues::compute_bounds(&values, amount, &mut LimitTracker::start(&Limits::new()));
            if let Some(bounds) = bounds.unwrap() {
                assert!(Some(bounds.lower_bound) <= expected);
                gap_count += u32::from(Some(bounds.best.iter().sum()) > expected);
            }
        }
    }
    assert!(gap_count > 20, "only {gap_count} amounts needed the doubling");
}

#[test]
fn doubling_alone_matches_the_reference_at_every_level() {
    let mut rng = Rng::with_seed(2);
    for largest in (2..600).step_by(7) {
        let coins = generate_clustered(&mut rng, largest);
        let values: Vec<u64> = coins.values.iter().map(|&value| value.into()).collect();
        let amount = rng.u64(1..u64::from(largest) * 60);
        let expected = compute_reference(&coins.values, amount)[amount as usize];
        for level in simd_levels() {
            let tracker = &mut LimitTracker::start(&Limits::new());
            let counts =
                doubling::find_min_change(&values, amount, 0..amount + 1, level, tracker).unwrap();
            assert_eq!(counts.as_ref().map(|counts| counts.iter().sum()), expected, "{coins:?}");
            if let Some(counts) = counts {
                assert_eq!(counts.iter().zip(&values).map(|(n, v)| n * v).sum::<u64>(), amount);
            }
        }
    }
}

#[test]
fn pair_sums_of_dense_sets_match_the_reference_at_every_level() {
    let mut rng = Rng::with_seed(3);
    for (first, stride) in [(0, 1), (70, 2), (1_001, 3)] {
        // The stride leaves gaps among the sums.
        let members = (0..3 * sums::MAX_SPARSE_LEN).filter(|_| rng.bool());
        let members = Vec::from_iter(members.map(|index| first + index * stride));
        assert!(members.len() as u64 > sums::MAX_SPARSE_LEN);
        let end = 2 * members[members.len() - 1] + 1;
        let mut expected = vec![false; end as usize];
        for (index, smaller) in members.iter().enumerate() {
            members[index..].iter().for_each(|larger| expected[(smaller + larger) as usize] = true);
        }
        for level in simd_levels() {
            let tracker = &mut LimitTracker::start(&Limits::new());
            let zero = sums::SumSet::zero(tracker).unwrap();
            let set = zero.add_each(members.iter().copied(), 0..end, level, tracker).unwrap();
            let middle = rng.u64(..end);
            for window in [0..end, 0..middle, middle..end, middle..rng.u64(middle..end)] {
                let pairs = set.add_self(window.clone(), level, tracker).unwrap();
                let differs = |&sum: &u64| pairs.contains(sum) != expected[sum as usize];
                assert_eq!(window.clone().find(differs), None, "in {window:?}");
            }
        }
    }
}

#[test]
fn maximum_values_and_amounts_are_supported() {
    let coins = Coins::new([1_000_000, 999_999]).unwrap();
    assert_eq!(validate_change(&coins, Coins::MAX_AMOUNT), Some(1_000_000_000_000));
    assert_eq!(validate_change(&coins, Coins::MAX_AMOUNT - 999_999), Some(1_000_000_000_000));
    // The greatest amount that two coprime values cannot make is their product less their sum.
    let frobenius_number = 1_000_000 * 999_999 - 1_999_999;
    assert_eq!(validate_change(&coins, frobenius_number), None);
    assert_eq!(validate_change(&coins, frobenius_number + 1), Some(999_998));
}

#[test]
fn invalid_input_is_rejected() {
    let rejected_value = |error: Error| match error {
        Error::OutOfRange { value, .. } => value,
        other => panic!("{other}"),
    };
    assert_eq!(rejected_value(Coins::new([3, 0]).unwrap_err()), 0);
    assert_eq!(rejected_value(Coins::new([1_000_001]).unwrap_err()), 1_000_001);
    assert_eq!(rejected_value(Coins::new(1..=1_001).unwrap_err()), 1_001);
    let coins = Coins::new((1..=1_000).chain(1..=1_000)).unwrap();
    let amount = Coins::MAX_AMOUNT + 1;
    assert_eq!(rejected_value(coins.cost(amount, &Limits::new()).unwrap_err()), amount);
}

#[test]
fn limits_stop_the_search_with_a_valid_lower_bound() {
    let coins = Coins::new([10_000, 9_999]).unwrap();
    for (limits, reason) in
        [(Limits::new().states(100), Reason::States), (Limits::new().memory(9_000), Reason::Memory)]
    {
        let Ok(Outcome::Stopped(stopped)) = coins.cost(100_000_001, &limits) else {
            panic!("{reason}")
        };
        assert_eq!((stopped.reason, stopped.bound), (reason, 10_001));
    }
}
