//! Bidirectional BFS. States are indexed in order of discovery, so each layer is a range of
//! indices.

use std::ops::Range;

use super::*;
use crate::support::parent_tree::ParentTree;

/// The number of moves whose hash slots are prefetched together, so that their cache misses
/// overlap. `wayfront-bench/src/engine/other_searches.rs` exercises it.
const PREFETCH_BATCH_LEN: usize = 32;

impl<M, F, I> Bidirectional<M, F>
where
    M: Model<State: Hash + Eq>,
    F: Fn(&M::State) -> I,
    I: Iterator<Item = (M::State, M::Cost)>,
{
    /// The states of a shortest route between the first layers of the two sides.
    pub(super) fn bfs(&mut self, mut layers: [Range<u32>; 2]) -> SearchResult<Option<Vec<u32>>> {
        let mut parents = ParentTree::default();
        for _ in &self.states.keys {
            parents.push(NO_PARENT, (), &mut self.tracker)?;
        }
        let (mut moves, mut depth) = (Vec::new(), 0);
        while !layers.iter().any(Range::is_empty) {
            depth += 1;
            self.raise_lower_bound(depth)?;
            let side = usize::from(layers[BACKWARD].len() < layers[FORWARD].len());
            let (layer, next_layer_start) = (layers[side].clone(), parents.len() as u32);
            for from in layer.clone() {
                self.expand(side, from, &mut moves)?;
                if moves.len() < PREFETCH_BATCH_LEN && from + 1 < layer.end {
                    continue;
                }
                for (next, _, from) in moves.drain(..) {
                    let next = self.states.intern(next, &mut self.tracker)?;
                    if next as usize == parents.len() {
                        parents.push(from, (), &mut self.tracker)?;
                    } else if layers[1 - side].contains(&next) {
                        // Had it been in an earlier layer, the sides would have met already.
                        let meeting = if side == FORWARD { [from, next] } else { [next, from] };
                        return Ok(Some(join_paths(meeting, |_, state| parents.parent(state))));
                    }
                }
            }
            layers[side] = next_layer_start..parents.len() as u32;
        }
        Ok(None)
    }
}
