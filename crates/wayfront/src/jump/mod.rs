//! Stepping stones, crossed with momentum.
//!
//! The player moves forward from stone 1 to the last stone. The first jump has length 1. After
//! a jump of length `v`, its *speed*, the next is `v - 1`, `v` or `v + 1`, and at least 1.
//!
//! ```
//! use wayfront::{Limits, Outcome, jump::Stones};
//!
//! let stones = Stones::new(19, [11, 6, 16])?;
//! assert_eq!(stones.cost(&Limits::new())?, Outcome::Found(6));
//! # Ok::<(), wayfront::Error>(())
//! ```

mod checkpoints;
mod probe;
mod rings;
mod table;
#[cfg(test)]
mod tests;

use fearless_simd::Level;

use self::checkpoints::Checkpoints;
use self::rings::Score;
use self::table::Table;
use crate::error::check_range;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::term::Term;
use crate::{Error, Limits, Outcome, Result};

/// A row of stones, numbered from 1, of which some may not be landed on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stones {
    count: u32,
    /// A flag for each stone, from stone 1.
    banned: Vec<u8>,
}

impl Stones {
    /// The maximum number of stones.
    pub const MAX: u32 = 10_000_000;

    /// `count` stones. The `banned` ones may come in any order, and may repeat.
    ///
    /// # Errors
    ///
    /// If `count` is 0 or exceeds [`MAX`](Self::MAX), or a banned stone is stone 1 or does not exist.
    pub fn new(count: u32, banned: impl IntoIterator<Item = u32>) -> Result<Self> {
        check_range(Term::StoneCount, count.into(), 1, Self::MAX.into())?;
        let bytes = count as usize;
        let mut flags =
            bytemuck::try_zeroed_vec(bytes).map_err(|()| Error::OutOfMemory { bytes })?;
        for stone in banned {
            check_range(Term::BannedStone, stone.into(), 1, count.into())?;
            flags[stone as usize - 1] = 1;
        }
        if flags[0] != 0 {
            return Err(Error::BannedStart);
        }
        Ok(Self { count, banned: flags })
    }

    /// The number of stones.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Whether this stone is banned. A stone that does not exist is not.
    pub fn is_banned(&self, stone: u32) -> bool {
        (1..=self.count).contains(&stone) && self.banned[stone as usize - 1] != 0
    }

    /// The fewest jumps from the first stone to the last.
    ///
    /// For `n` stones this takes at most O(n^1.5) time and O(n) memory.
    ///
    /// # Errors
    ///
    /// If an allocation fails.
    pub fn cost(&self, limits: &Limits) -> Result<Outcome<u64>> {
        Ok(LimitTracker::run_search(limits, |tracker| self.solve(false, tracker))?
            .map(|answer| answer.jumps))
    }

    /// The stones of a route with the fewest jumps, both ends included.
    ///
    /// It takes O(n^1.5) time, as [`cost`](Self::cost) does.
    ///
    /// ```
    /// let route = wayfront::jump::Stones::new(7, [3])?.route(&wayfront::Limits::new())?;
    /// assert_eq!(route.found().unwrap(), [1, 2, 4, 7]);
    /// # Ok::<(), wayfront::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an allocation fails.
    pub fn route(&self, limits: &Limits) -> Result<Outcome<Vec<u32>>> {
        Ok(LimitTracker::run_search(limits, |tracker| self.solve(true, tracker))?
            .map(|answer| answer.route))
    }

    fn solve(&self, needs_route: bool, tracker: &mut LimitTracker) -> SearchResult<Option<Answer>> {
        if self.is_banned(2) || self.is_banned(self.count) {
            return Ok(None);
        }
        if let Some(route) = probe::find_route(self, tracker)? {
            return Ok(Some(Answer { jumps: route.len() as u64 - 1, route }));
        }
        if self.has_barrier() {
            return Ok(None);
        }
        let level = Level::new();
        match self.run_table::<u16>(level, needs_route, tracker)? {
            Some(answer) if answer.jumps >= u16::MAX_JUMPS => {
                self.run_table::<u32>(level, needs_route, tracker)
            }
            answer => Ok(answer),
        }
    }

    /// Whether some run of banned stones is longer than any jump that could cross it.
    fn has_barrier(&self) -> bool {
        let banned = &self.banned[..self.count as usize];
        // A barrier is longer than the stride, so this samples at least one stone of each.
        let mut index = 0;
        while index < banned.len() {
            let last_open = banned[..=index].iter().rposition(|&ban| ban == 0).unwrap_or(0);
            let run_len = banned[last_open + 1..].iter().take_while(|&&ban| ban != 0).count();
            if run_len > max_speed_within(last_open) {
                return true;
            }
            index += max_speed_within(last_open) + 1;
        }
        false
    }

    /// Solves by dynamic programming. Requires at least three stones, with stone 2 open. A result
    /// of `T::MAX_JUMPS` is a lower bound, and has no route.
    fn run_table<T: Score>(
        &self,
        level: Level,
        needs_route: bool,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<Answer>> {
        let mut table = Table::<T>::new(self, level, tracker)?;
        let mut checkpoints = Checkpoints::new();
        if needs_route {
            checkpoints.fill(&mut table, tracker)?;
        } else {
            while !table.is_finished() {
                table.advance(table.speeds(), tracker)?;
            }
        }
        let mut answer = None;
        if let Some(goal) = table.find_best_goal_entry() {
            let jumps = goal.score.jumps();
            let mut route = Vec::new();
            if needs_route && jumps < T::MAX_JUMPS {
                route = checkpoints.trace_route(&mut table, goal, tracker)?;
            }
            answer = Some(Answer { jumps, route });
        }
        checkpoints.free(tracker);
        table.rings.free(tracker);
        Ok(answer)
    }
}

struct Answer {
    jumps: u64,
    /// May be empty unless a route was requested.
    route: Vec<u32>,
}

/// The distance covered by jumps of 1, 2, ... `speed`.
fn triangular_number(speed: usize) -> usize {
    speed * (speed + 1) / 2
}

/// The maximum speed that can be reached from rest within a distance of `stones`.
fn max_speed_within(stones: usize) -> usize {
    ((8 * stones + 1).isqrt() - 1) / 2
}
