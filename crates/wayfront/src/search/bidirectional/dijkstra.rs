//! Bidirectional Dijkstra. It ends when the two sides' keys add up to the cheapest meeting.

use std::ops::Range;

use super::*;
use crate::search::state_graph::UNREACHED;
use crate::support::bucket_queue::BucketQueue;

/// A state's tentative cost and parent on each side.
#[derive(Clone, Copy)]
struct Labels {
    costs: [u64; 2],
    parents: [u32; 2],
}

const UNVISITED: Labels = Labels { costs: [UNREACHED; 2], parents: [NO_PARENT; 2] };

impl<M, F, I> Bidirectional<M, F>
where
    M: Model<State: Hash + Eq>,
    F: Fn(&M::State) -> I,
    I: Iterator<Item = (M::State, M::Cost)>,
{
    /// The states of a cheapest route between the two sides' `ends`.
    pub(super) fn dijkstra(&mut self, ends: [Range<u32>; 2]) -> SearchResult<Option<Vec<u32>>> {
        let add_keys =
            |left: u64, right: u64| Total::<M>::from_key(left).estimate(right).unwrap_or(UNREACHED);
        let mut labels = self.tracker.allocate_filled(self.states.keys.len(), UNVISITED)?;
        let mut queues = [BucketQueue::new(), BucketQueue::new()];
        let mut queue_lens = [ends[FORWARD].len(), ends[BACKWARD].len()];
        for (side, ends) in ends.into_iter().enumerate() {
            for state in ends {
                labels[state as usize].costs[side] = 0;
                queues[side].push_or_drop(0, state, &mut self.tracker)?;
            }
        }
        // The cost of the cheapest meeting, and its state.
        let (mut best, mut moves): (Option<(u64, u32)>, _) = (None, Vec::new());
        loop {
            let side = usize::from(queue_lens[BACKWARD] < queue_lens[FORWARD]);
            let Some(from) = queues[side].pop() else {
                if queues[side].raise_floor(&mut self.tracker)? {
                    continue;
                }
                break;
            };
            queue_lens[side] -= 1;
            let cost = queues[side].floor();
            if labels[from as usize].costs[side] < cost {
                continue;
            }
            let bound = add_keys(cost, queues[1 - side].floor());
            if let Some((best_cost, _)) = best.filter(|&(best_cost, _)| best_cost <= bound) {
                self.tracker.raise_lower_bound(best_cost);
                break;
            }
            self.raise_lower_bound(bound)?;
            self.expand(side, from, &mut moves)?;
            for (next, step, _) in moves.drain(..) {
                let cost = step.total().add_to(cost).filter(|&cost| cost != UNREACHED);
                let cost = cost.ok_or_else(|| step.total().addition_error())?;
                let next = self.states.intern(next, &mut self.tracker)?;
                if next as usize == labels.len() {
                    self.tracker.push(&mut labels, UNVISITED)?;
                }
                let Labels { costs, parents } = &mut labels[next as usize];
                if cost < costs[side] {
                    (costs[side], parents[side]) = (cost, from);
                    queues[side].push_or_drop(cost, next, &mut self.tracker)?;
                    queue_lens[side] += 1;
                    let meeting_cost =
                        (costs[1 - side] != UNREACHED).then(|| add_keys(cost, costs[1 - side]));
                    if let Some(meeting_cost) = meeting_cost
                        && best.is_none_or(|(best_cost, _)| meeting_cost < best_cost)
                    {
                        best = Some((meeting_cost, next));
                    }
                }
            }
        }
        let parent = |side: usize, state: u32| labels[state as usize].parents[side];
        Ok(best.map(|(_, meeting)| join_paths([meeting; 2], parent)))
    }
}
