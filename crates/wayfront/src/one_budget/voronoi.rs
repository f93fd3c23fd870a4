//! The minimum budget with refills in one pass, if all steps use the same amount and have a reverse.
//!
//! One BFS from all refills, the starts and the goals gives each cell its nearest site. A minimum
//! spanning tree of the sites uses only pairs whose regions touch (Mehlhorn, 1988), and the BFS
//! meets those in order of distance, as Kruskal's algorithm needs.

use super::cell_query::CellQuery;
use super::map::{CLOSED, Map, STRIP_HEIGHT};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A cell's entry is twice its site, plus the parity of its distance. The first two are not sites.
const UNREACHED: u32 = 0;
const WALL: u32 = 1;
const STARTS: u32 = 2;
const GOALS: u32 = 3;

/// The fewest steps that a full budget must pay for, or `None` if no goal can be reached. No start
/// may be a goal, and the map must have fewer than 2^30 cells.
pub(super) fn find_minimum_range(
    map: &Map,
    query: CellQuery,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<u64>> {
    if map.has_diagonals {
        search::<8>(map, query, tracker)
    } else {
        search::<4>(map, query, tracker)
    }
}

fn search<const STEPS: usize>(
    map: &Map,
    CellQuery { starts, goals, .. }: CellQuery,
    tracker: &mut LimitTracker,
) -> SearchResult<Option<u64>> {
    let (mut entries, mut layer) = (tracker.allocate_pages::<u32>(map.cells.len())?, Vec::new());
    let mut sites = DisjointSets(Vec::from_iter(0..=GOALS));
    // A refill is marked with 1 until it has a site.
    let initial_entries = Vec::from_iter(map.tiles.iter().map(|tile| match tile.resource_cost {
        CLOSED => 2 * WALL,
        _ => u32::from(tile.refills),
    }));
    map.fill_by_tile(&mut entries, &initial_entries);
    for (first_cell, entries) in (0..).step_by(64).zip(entries.chunks_mut(64)) {
        if entries.iter().fold(0, |bits, entry| bits | entry) % 2 == 1 {
            for (cell, entry) in (first_cell..).zip(entries).filter(|(_, entry)| **entry == 1) {
                let site = sites.0.len() as u32;
                *entry = 2 * site;
                tracker.push(&mut sites.0, site)?;
                tracker.push(&mut layer, cell)?;
            }
        }
    }
    let open_goals = goals.iter().filter(|&&goal| map.tile(goal as usize).resource_cost < CLOSED);
    for (&cell, site) in
        starts.iter().map(|cell| (cell, STARTS)).chain(open_goals.map(|cell| (cell, GOALS)))
    {
        entries[cell as usize] = 2 * site;
        tracker.push(&mut layer, cell)?;
    }

    let (mut neighbors, mut next_layer, mut longer_links) = (Vec::new(), Vec::new(), Vec::new());
    let (entries, offsets) = (&mut entries[..], map.collect_offsets::<STEPS>());
    for distance in 0_u64.. {
        tracker.count_states(layer.len() as u64)?;
        let (max_count, mut count) = (layer.len() * STEPS, 0);
        if neighbors.len() < max_count {
            tracker.reserve(&mut neighbors, max_count)?;
            neighbors.resize(max_count, (0, 0));
        }
        // Lists the neighbors outside each cell's own region, with no unpredictable branch.
        for cell in layer.drain(..) {
            let site = entries[cell as usize] / 2;
            let allowed_moves =
                if STEPS == 8 { map.allowed_moves::<false>(cell as usize) } else { u64::MAX };
            let (output, mut output_len) = (&mut neighbors[count..][..STEPS], 0);
            for (move_index, offset) in
                offsets[cell as usize % STRIP_HEIGHT].into_iter().enumerate()
            {
                let next = cell.wrapping_add_signed(offset);
                let other = entries[next as usize] / 2;
                output[output_len % STEPS] = (next, site);
                output_len += usize::from((other != site) & (other != WALL))
                    & (allowed_moves >> move_index) as usize;
            }
            count += output_len;
        }
        let next_parity = (distance as u32 + 1) % 2;
        for &(cell, site) in &neighbors[..count] {
            match entries[cell as usize] {
                UNREACHED => {
                    entries[cell as usize] = 2 * site + next_parity;
                    tracker.push(&mut next_layer, cell)?;
                }
                entry if entry / 2 == site => {}
                entry if entry % 2 == next_parity => {
                    tracker.push(&mut longer_links, (site, entry / 2))?
                }
                entry => sites.join(site, entry / 2),
            }
        }
        if sites.are_joined(STARTS, GOALS) {
            return Ok(Some(2 * distance + 1));
        }
        longer_links.drain(..).for_each(|(first, second)| sites.join(first, second));
        if sites.are_joined(STARTS, GOALS) {
            return Ok(Some(2 * distance + 2));
        } else if next_layer.is_empty() {
            break;
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(None)
}

/// Union-find with path halving: each item's parent.
struct DisjointSets(Vec<u32>);

impl DisjointSets {
    fn find_root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, first: u32, second: u32) {
        let root = self.find_root(first);
        self.0[root as usize] = self.find_root(second);
    }

    fn are_joined(&mut self, first: u32, second: u32) -> bool {
        self.find_root(first) == self.find_root(second)
    }
}
