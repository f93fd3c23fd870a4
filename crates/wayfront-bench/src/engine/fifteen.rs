//! The 15-puzzle, under the Manhattan distance.

use super::Workload;

/// Four bits for the tile on each square. The blank is 0, and belongs on the first.
pub const SOLVED: u64 = 0xfedc_ba98_7654_3210;

pub struct Fifteen {
    start: u64,
    /// By square and tile.
    distances: [[u8; 16]; 16],
}

impl Fifteen {
    /// Scrambles by so many legal moves, none of which undoes the last.
    pub fn new(moves: usize, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut before, mut start) = (SOLVED, SOLVED);
        for _ in 0..moves {
            let onward: Vec<_> = slides(start).filter(|&next| next != before).collect();
            (before, start) = (start, onward[rng.usize(..onward.len())]);
        }
        let distance = |square: usize, tile: usize| match tile {
            0 => 0,
            _ => ((square / 4).abs_diff(tile / 4) + (square % 4).abs_diff(tile % 4)) as u8,
        };
        let distances =
            std::array::from_fn(|square| std::array::from_fn(|tile| distance(square, tile)));
        Self { start, distances }
    }
}

fn slides(tiles: u64) -> impl Iterator<Item = u64> {
    const ONES: u64 = 0x1111_1111_1111_1111;
    // Only a nibble of 0 is the first to borrow.
    let blank = (tiles.wrapping_sub(ONES) & !tiles & (ONES << 3)).trailing_zeros() / 4;
    let squares = [
        blank.checked_sub(4),
        (!blank.is_multiple_of(4)).then(|| blank - 1),
        (blank % 4 < 3).then_some(blank + 1),
        (blank < 12).then_some(blank + 4),
    ];
    squares.into_iter().flatten().map(move |square| {
        let tile = (tiles >> (4 * square)) & 15;
        tiles ^ (tile << (4 * square)) ^ (tile << (4 * blank))
    })
}

impl Workload for Fifteen {
    type State = u64;

    fn start(&self) -> u64 {
        self.start
    }
    fn moves(&self, tiles: u64) -> impl Iterator<Item = (u64, u32)> {
        slides(tiles).map(|tiles| (tiles, 1))
    }
    fn is_goal(&self, &tiles: &u64) -> bool {
        tiles == SOLVED
    }
    fn lower_bound(&self, &tiles: &u64) -> u32 {
        let distance =
            |square: usize| self.distances[square][(tiles >> (4 * square)) as usize & 15];
        (0..16).map(|square| u32::from(distance(square))).sum()
    }
    fn state_count(&self) -> usize {
        usize::MAX
    }
    fn state_index(&self, &tiles: &u64) -> usize {
        tiles as usize
    }
}
