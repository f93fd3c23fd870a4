use std::collections::BinaryHeap;

use fastrand::Rng;

use crate::inputs::list::{ListInputs, decode_subset, list_item_deletions, push_item_decrements};
use crate::inputs::{Cases, InputSize, list_lower_values};
use crate::judge::faulty::*;

const MAX_AMOUNT: u32 = 10_000;
const MAX_COIN_COUNT: usize = 100;
const MAX_VALUE: u32 = 100_000;

pub(super) const INPUTS: ListInputs = ListInputs {
    max_size: MAX_AMOUNT,
    format_header: |case| format!("{} {}\n", case.list.len(), case.number),
    parse_numbers: |numbers| Case::from_list(numbers[1], numbers[2..].into()),
    generate: |size, style, rng| generate_case(size.max(1), style, rng),
    worst_case_styles: &[3, 0, 4],
    is_valid: |case| {
        (1..=MAX_AMOUNT).contains(&case.number)
            && (1..=MAX_COIN_COUNT).contains(&case.list.len())
            && case.list.iter().all(|value| (1..=MAX_VALUE).contains(value))
    },
    estimate_work: |case| f64::from(case.number) * case.list.len() as f64,
    get_size: |case| InputSize::Amount(case.number),
    list_tiny_cases: || {
        let mut cases = Vec::new();
        for amount in 1..=10 {
            for bits in 1..64 {
                cases.push(Case::from_list(amount, decode_subset(1, bits)));
            }
        }
        cases
    },
    list_reductions,
};

fn generate_case(amount: u32, style: usize, rng: &mut Rng) -> Case {
    let max_count = MAX_COIN_COUNT.min(amount as usize);
    let (small_count, step) = (rng.usize(1..=max_count.min(6)), rng.u32(2..5));
    let mut sample_values = |count: usize, low: u32, high: u32| {
        (0..count).map(|_| rng.u32(low.max(1)..=high.max(1))).collect::<Vec<_>>()
    };
    let values = match style {
        0 => vec![1],
        1 => sample_values(max_count, 1, MAX_VALUE),
        2 => [sample_values(max_count - 1, amount + 1, MAX_VALUE), vec![1]].concat(),
        3 => sample_values(max_count, 1, 100),
        4 => sample_values(max_count, 1, amount / 4).iter().map(|value| value * step).collect(),
        5 => [vec![MAX_VALUE], sample_values(small_count, amount / 3, amount)].concat(),
        6 => sample_values(small_count, 1, amount.isqrt() + 3),
        _ => sample_values(small_count, 1, amount + 2),
    };
    Case::from_list(amount, values)
}

fn list_reductions(case @ &Case { number, ref list, .. }: &Case) -> Cases<'_> {
    let divide_values = |divisor| {
        Case::from_list(number / divisor, list.iter().map(|coin| coin / divisor).collect())
    };
    let mut cases = vec![divide_values(2), divide_values(3)];
    for amount in list_lower_values(number) {
        cases.push(Case::from_list(amount, list.clone()));
    }
    for &coin in list {
        if coin <= number {
            cases.push(Case::from_list(number - coin, list.clone()));
        }
    }
    for index in 0..list.len().min(8) {
        push_item_decrements(case, index, &mut cases);
    }
    Cases::new(list_item_deletions(case).chain(cases))
}

const GREEDY: Cause = Cause::from_ids("mistake-coins-greedy", "mistake-coins-greedy-fix");
const INDEX_OUT_OF_BOUNDS: Cause =
    Cause::from_ids("mistake-coins-index-out-of-bounds", "mistake-coins-index-out-of-bounds-fix");
const SINGLE_USE: Cause =
    Cause::from_ids("mistake-coins-single-use", "mistake-coins-single-use-fix");
const PRINTS_SENTINEL: Cause =
    Cause::from_ids("mistake-coins-prints-sentinel", "mistake-coins-prints-sentinel-fix");

pub(super) fn add_mistakes(mistakes: &mut Mistakes) {
    mistakes.add(GREEDY, "2 4\n2\n3\n", simulate_greedy);
    mistakes
        .add(INDEX_OUT_OF_BOUNDS, "1 2\n3\n", |case| simulate_dp(case, Bug::MaxIndex(case.number)));
    mistakes
        .add(INDEX_OUT_OF_BOUNDS, "1 1\n10001\n", |case| simulate_dp(case, Bug::MaxIndex(10_000)));
    mistakes.add(SINGLE_USE, "1 2\n1\n", |case| simulate_dp(case, Bug::SingleUse));
    mistakes.add(PRINTS_SENTINEL, "1 1\n2\n", |case| simulate_dp(case, Bug::Sentinel(10_001)));
    mistakes.add(PRINTS_SENTINEL, "1 1\n2\n", |case| simulate_dp(case, Bug::Sentinel(100_001)));
    mistakes
        .add(PRINTS_SENTINEL, "1 1\n2\n", |case| simulate_dp(case, Bug::Sentinel(1_000_000_000)));
    mistakes.add_variant(ZERO_AS_UNVISITED, "1 3\n2\n", simulate_zero_as_unvisited);
}

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    MaxIndex(u32),
    SingleUse,
    Sentinel(i64),
}

/// Treats an amount that cannot be made as one that needs no coins.
fn simulate_zero_as_unvisited(case: &Case) -> Response {
    let mut min_counts = vec![0; case.number as usize + 1];
    for coin in case.list.iter().map(|&coin| coin as usize) {
        for sum in coin..min_counts.len() {
            let count = min_counts[sum - coin] + 1;
            min_counts[sum] = if min_counts[sum] == 0 { count } else { count.min(min_counts[sum]) };
        }
    }
    treat_zero_as_unreachable(Response::from_answer(min_counts.pop()))
}

fn simulate_greedy(case: &Case) -> Response {
    let mut coins = BinaryHeap::from(case.list.clone());
    let (mut count, mut remainder) = (0, case.number);
    while let Some(coin) = coins.pop() {
        (count, remainder) = (count + remainder / coin, remainder % coin);
    }
    Response::from_answer((remainder == 0).then_some(count.into()))
}

fn simulate_dp(case: &Case, bug: Bug) -> Response {
    if matches!(bug, Bug::MaxIndex(index) if case.list.iter().any(|&coin| coin > index)) {
        return Response::Crash;
    }
    let amount = case.number as usize;
    let mut min_counts = vec![i64::MAX; amount + 1];
    min_counts[0] = 0;
    for coin in case.list.iter().map(|&coin| coin as usize) {
        for step in coin..=amount {
            let sum = if bug == Bug::SingleUse { amount + coin - step } else { step };
            min_counts[sum] = min_counts[sum].min(min_counts[sum - coin].saturating_add(1));
        }
    }
    let answer = Some(min_counts[amount]).filter(|&count| count != i64::MAX);
    Response::from_answer(if let Bug::Sentinel(sentinel) = bug {
        answer.or(Some(sentinel))
    } else {
        answer
    })
}
