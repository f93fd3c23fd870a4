//! Jump point search (Harabor and Grastien), for eight-way moves with uniform cost. Some optimal
//! route makes each diagonal move as early as possible. Only the cells where such a route may turn
//! around a wall are queued. Intermediate jump points on a diagonal are expanded without queuing
//! ("Improving Jump Point Search", 2014).

use super::bitboards::{Bitboards, Cursor};
use super::distance_table::{DistanceTable, Label, START, TableView};
use super::{Corners, GoalBox, OVERFLOW, STEPS, offset_position};
use crate::grid::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// The lengths of a straight and a diagonal move. Their ratio is a convergent of √2, so integer
/// lengths order routes of up to a billion moves exactly, including ties.
pub const LENGTHS: [u64; 2] = [1_311_738_121, 1_855_077_841];

/// A diagonal jump whose key exceeds the minimum by this much is queued, since the search may end
/// before it is needed. The Moving AI benchmarks exercise it; no measurement of the value is on
/// record.
const SLACK: u64 = 16 * LENGTHS[0];

/// The numbers of straight and of diagonal moves that add up to `length`.
pub fn count_moves(length: u64) -> [u64; 2] {
    // A convergent solves Pell's equation, so `diagonal` squared is -1 modulo `straight`.
    let [straight, diagonal] = LENGTHS;
    let diagonals = (straight - length % straight) * diagonal % straight;
    [(length - diagonals * diagonal) / straight, diagonals]
}

/// Finds the nearest goal, where every cell costs `entry_cost`.
pub fn search(
    boards: &Bitboards,
    entry_cost: f64,
    table: &mut DistanceTable,
    starts: &[Position],
    goal_box: GoalBox,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Position>> {
    let run = match boards.corners {
        Corners::Never => run::<false>,
        Corners::One | Corners::Always => run::<true>,
    };
    run(boards, entry_cost, table, starts, goal_box, tracker)
}

fn run<const CUTS_CORNERS: bool>(
    boards: &Bitboards,
    entry_cost: f64,
    table: &mut DistanceTable,
    starts: &[Position],
    goal_box: GoalBox,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<Position>> {
    let mut search = JumpSearch::<CUTS_CORNERS> { boards, goal_box, table: table.view(), tracker };
    for &start in starts {
        search.push_label(start, START, 0)?;
    }
    let cost = |length: u64| length as f64 / LENGTHS[0] as f64 * entry_cost;
    loop {
        while let Some((settled, is_goal)) = search.table.settle(boards.columns()) {
            search.tracker.count_states(1)?;
            if is_goal {
                let is_finite = cost(settled.cost).is_finite();
                return if is_finite { Ok(Some(settled.position)) } else { Err(OVERFLOW.into()) };
            }
            search.expand(&settled)?;
        }
        if !search.table.queue.raise_floor(search.tracker)? {
            return Ok(None);
        }
        search.tracker.raise_lower_bound(cost(search.table.queue.floor()).min(f64::MAX).to_bits());
    }
}

/// `CUTS_CORNERS` is whether a diagonal move may pass a blocked cell.
struct JumpSearch<'a, const CUTS_CORNERS: bool> {
    boards: &'a Bitboards,
    goal_box: GoalBox,
    table: TableView<'a>,
    tracker: &'a mut LimitTracker,
}

impl<const CUTS_CORNERS: bool> JumpSearch<'_, CUTS_CORNERS> {
    /// Queues the goal if the diagonal and then the straight line to it are clear, which is
    /// optimal. That saves a short route the jumps in all other directions.
    #[inline(never)]
    fn try_direct_route(&mut self, from: &Label) -> SearchResult<bool> {
        let GoalBox { first: goal, last } = self.goal_box;
        if goal != last {
            return Ok(false);
        }
        let (rows, columns) = self.goal_box.distances_to(from.position);
        let (mut position, mut cost, mut segments) = (from.position, from.cost, [None; 2]);
        for (segment, count) in segments.iter_mut().zip([rows.min(columns), rows.abs_diff(columns)])
        {
            let step = (goal.0.cmp(&position.0) as isize, goal.1.cmp(&position.1) as isize);
            let step_index = STEPS.iter().position(|&other| other == step);
            let Some(step_index) = step_index.filter(|_| count > 0) else { continue };
            if !(0..count).all(|moves| {
                self.may_move(
                    self.boards.cursor(offset_position(position, step, moves as isize)),
                    step_index,
                )
            }) {
                return Ok(false);
            }
            (position, cost) = (
                offset_position(position, step, count as isize),
                cost + count as u64 * LENGTHS[step_index / 4],
            );
            *segment = Some((position, step_index as u8, cost));
        }
        for (position, step_index, cost) in segments.into_iter().flatten() {
            self.push_label(position, step_index, cost)?;
        }
        Ok(true)
    }

    #[inline(always)]
    fn may_move(&self, cursor: Cursor, step_index: usize) -> bool {
        let is_open =
            |direction: usize| self.boards.is_open(self.boards.advance(cursor, STEPS[direction]));
        let may_pass = || {
            let (first, second) = (is_open(step_index % 4), is_open((step_index + 1) % 4));
            if CUTS_CORNERS {
                first | second | (self.boards.corners == Corners::Always)
            } else {
                first & second
            }
        };
        is_open(step_index) & (step_index < 4 || may_pass())
    }

    #[inline(always)]
    fn expand(&mut self, from: &Label) -> SearchResult<()> {
        // Monomorphizing for each move makes its offsets constants.
        match from.step_index {
            0 => self.expand_after::<0>(from),
            1 => self.expand_after::<1>(from),
            2 => self.expand_after::<2>(from),
            3 => self.expand_after::<3>(from),
            4 => self.expand_after::<4>(from),
            5 => self.expand_after::<5>(from),
            6 => self.expand_after::<6>(from),
            7 => self.expand_after::<7>(from),
            _ if self.try_direct_route(from)? => Ok(()),
            _ => self.jump_each(from, self.boards.cursor(from.position), u8::MAX),
        }
    }

    #[inline(always)]
    fn expand_after<const BY: usize>(&mut self, from: &Label) -> SearchResult<()> {
        let cursor = self.boards.cursor(from.position);
        self.jump_each(from, cursor, self.pruned_moves::<BY>(cursor))
    }

    /// Jumps in each direction that has a bit in `directions`.
    #[inline(always)]
    fn jump_each(&mut self, from: &Label, cursor: Cursor, directions: u8) -> SearchResult<()> {
        macro_rules! jump_in_directions {
            ($($step_index:literal)*) => {$(
                if directions & 1 << $step_index != 0 {
                    self.jump::<$step_index>(from, cursor)?;
                }
            )*};
        }
        jump_in_directions!(0 1 2 3 4 5 6 7);
        Ok(())
    }

    /// A bit mask of the natural and forced moves after move `BY`.
    #[inline(always)]
    fn pruned_moves<const BY: usize>(&self, cursor: Cursor) -> u8 {
        let ahead = if BY < 4 { 0 } else { 1 << (BY % 4) | 1 << ((BY + 1) % 4) };
        1 << BY | ahead | self.forced_moves::<BY>(cursor)
    }

    /// A bit mask of the forced moves: those needed only because a blocked cell removes an equally
    /// short alternative.
    #[inline(always)]
    fn forced_moves<const BY: usize>(&self, cursor: Cursor) -> u8 {
        let straight = |turn: usize| (BY + turn) % 4;
        let diagonal = |turn: usize| 4 + (BY + turn) % 4;
        let is_open =
            |direction: usize| self.boards.is_open(self.boards.advance(cursor, STEPS[direction]));
        let forced_bit = |wall: usize, direction: usize| {
            u8::from(!is_open(wall) & is_open(direction)) << direction
        };
        match (CUTS_CORNERS, BY < 4) {
            (false, true) => {
                let right = forced_bit(diagonal(1), straight(1));
                let left = forced_bit(diagonal(2), straight(3));
                right
                    | left
                    | u8::from(right != 0) << diagonal(0)
                    | u8::from(left != 0) << diagonal(3)
            }
            (false, false) => 0,
            (true, true) => {
                forced_bit(straight(1), diagonal(0)) | forced_bit(straight(3), diagonal(3))
            }
            (true, false) => {
                forced_bit(straight(2), diagonal(1)) | forced_bit(straight(3), diagonal(3))
            }
        }
    }

    /// Repeats move `BY` up to the next jump point or goal.
    #[inline(always)]
    fn jump<const BY: usize>(&mut self, from: &Label, cursor: Cursor) -> SearchResult<()> {
        if BY < 4 {
            self.push_jump_end(from.position, from.cost, BY, self.boards.jump(cursor, STEPS[BY]))
        } else {
            self.jump_diagonally::<BY>(from, cursor)
        }
    }

    #[inline(never)]
    fn jump_diagonally<const BY: usize>(
        &mut self,
        from: &Label,
        mut cursor: Cursor,
    ) -> SearchResult<()> {
        let (boards, sides) = (self.boards, [BY % 4, (BY + 1) % 4]);
        let (mut position, mut cost) = (from.position, from.cost);
        while self.may_move(cursor, BY) {
            (position, cursor) =
                (offset_position(position, STEPS[BY], 1), boards.advance(cursor, STEPS[BY]));
            cost += LENGTHS[1];
            let cell = position.0 * boards.columns() + position.1;
            if self.forced_moves::<BY>(cursor) != 0
                || self.goal_box.contains(position) && self.table.is_goal(cell)
            {
                return self.push_label(position, BY as u8, cost);
            }
            let first = boards.jump(cursor, STEPS[sides[0]]);
            let second = boards.jump(cursor, STEPS[sides[1]]);
            if first.is_some() | second.is_some() {
                // A label of no greater cost has already covered the rest of the diagonal.
                if cost >= self.table.cost(cell) {
                    return Ok(());
                }
                if self.key(position, cost) > self.table.queue.floor() + SLACK {
                    return self.push_label(position, BY as u8, cost);
                }
                self.table.record(cell, BY as u8, cost);
                self.push_jump_end(position, cost, sides[0], first)?;
                self.push_jump_end(position, cost, sides[1], second)?;
            }
        }
        Ok(())
    }

    /// Queues the end of a straight jump of `count` moves, if there is one.
    #[inline(always)]
    fn push_jump_end(
        &mut self,
        from: Position,
        cost: u64,
        step_index: usize,
        count: Option<usize>,
    ) -> SearchResult<()> {
        let Some(count) = count else { return Ok(()) };
        let to = offset_position(from, STEPS[step_index], count as isize);
        self.push_label(to, step_index as u8, cost + count as u64 * LENGTHS[0])
    }

    #[inline(always)]
    fn push_label(&mut self, position: Position, step_index: u8, cost: u64) -> SearchResult<()> {
        let cell = position.0 * self.boards.columns() + position.1;
        if cost >= self.table.cost(cell) {
            return Ok(());
        }
        self.table.improve(
            Label { position, step_index, cost },
            cell,
            self.key(position, cost),
            self.tracker,
        )
    }

    /// `cost` plus the remaining octile distance.
    #[inline(always)]
    fn key(&self, position: Position, cost: u64) -> u64 {
        let (rows, columns) = self.goal_box.distances_to(position);
        cost + rows.abs_diff(columns) as u64 * LENGTHS[0] + rows.min(columns) as u64 * LENGTHS[1]
    }
}
