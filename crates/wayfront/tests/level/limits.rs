//! Every part of a query respects the limits, and a failed allocation is an error.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use wayfront::level::{Level, Router, Rules, Tile};
use wayfront::{Error, Limits, Outcome, Reason};

thread_local! {
    static MAX_ALLOCATION_BYTES: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Fails any allocation larger than the thread's `MAX_ALLOCATION_BYTES`.
struct LimitedAllocator;

#[global_allocator]
static ALLOCATOR: LimitedAllocator = LimitedAllocator;

// SAFETY: every block is allocated and freed by `System`, and null is a valid failure result.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for LimitedAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > MAX_ALLOCATION_BYTES.get() {
            return std::ptr::null_mut();
        }
        // SAFETY: the caller upholds the contract of `GlobalAlloc`, which `System` shares.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// A square of `filler`, whose first row begins with `first`.
fn build_square_level(rules: Rules, side: usize, first: &str, filler: &str) -> Level {
    let tiles = vec![
        Tile::new("."),
        Tile::new("S").start(),
        Tile::new("G").goal(),
        Tile::new("%").opens("bombs", 1),
        Tile::new("k").gives("key", 1),
        Tile::new("D").needs("key", 1),
    ];
    let (first, rest) =
        (first.to_owned() + &filler.repeat(side - first.len()), filler.repeat(side));
    let mut lines = vec![rest.as_str(); side];
    lines[0] = &first;
    Level::from_lines(rules.budget("key", 0).budget("bombs", 100), tiles, &lines).unwrap()
}

#[test]
fn the_heuristic_and_the_macro_edges_count_as_states() {
    // Each route takes few states, but precomputes one and four searches of 900 cells respectively.
    let turns = build_square_level(Rules::new().turn_cost(1.0), 30, "S....G", ".");
    let keys = build_square_level(Rules::new(), 30, "S.k.D.G", ".");
    for (level, insufficient, sufficient, cost) in
        [(turns, 800, 1000, 5.0), (keys, 3000, 4000, 6.0)]
    {
        let route = |states| {
            let outcome = Router::with_limits(&level, Limits::new().states(states)).route();
            outcome.unwrap().map(|route| route.cost()).finished()
        };
        assert_eq!([route(insufficient), route(sufficient)], [Err(Reason::States), Ok(Some(cost))]);
    }
}

#[test]
fn an_allocation_failure_in_an_audit_is_an_error() {
    // The fastest-growing table is the inventories in the first level, and the verdict cache in the
    // second.
    let locks = build_square_level(Rules::new(), 12, "S%%%%%%%%%%G", "%");
    let fuel = build_square_level(
        Rules::new().budget("fuel", 9000).step_spends("fuel", 1),
        30,
        "SG%",
        ".",
    );
    for level in [locks, fuel] {
        for max_bytes in [20_000, 50_000, 120_000, 300_000] {
            MAX_ALLOCATION_BYTES.set(max_bytes);
            let audit = Router::new(&level).audit();
            MAX_ALLOCATION_BYTES.set(usize::MAX);
            assert!(matches!(audit, Err(Error::OutOfMemory { .. })), "{audit:?}");
        }
    }
}

#[test]
fn a_stopped_exact_audit_keeps_the_bounded_verdict() {
    let tiles = vec![Tile::new("c").gives("coin", 1), Tile::new("S").start()];
    let rules = Rules::new().budget("coin", 0).goal_holds("coin", 71);
    let mut lines = ["cccccccccccc"; 6];
    lines[0] = "Sccccccccccc";
    let level = Level::from_lines(rules, tiles, &lines).unwrap();
    let mut router = Router::with_limits(&level, Limits::new().states(250_000));
    let Ok(Outcome::Stopped(stopped)) = router.audit_exact() else { panic!("it was not stopped") };
    let audit = stopped.partial.unwrap();
    assert!(!audit.is_optimal && audit.softlock.is_none() && audit.best.unwrap().cost() >= 71.0);
}
