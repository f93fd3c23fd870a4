//! The sliding puzzle of two rows and five columns.

use super::Workload;

const COLUMNS: u32 = 5;
const SQUARES: u32 = 2 * COLUMNS;
/// Four bits for the tile on each square, and above them the blank's square.
pub const SOLVED: u64 = 0x98_7654_3210;

pub struct Puzzle {
    start: u64,
}

impl Puzzle {
    /// Scrambles by legal moves, so that there is a solution, and takes the most disordered of
    /// some scrambles, so that it is a long one.
    pub fn new(seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let slide = |&tiles: &u64| rng.choice(slides(tiles).collect::<Vec<_>>());
        let disorder = |tiles: &u64| -> u32 {
            let column_of = |square: u32| (tiles >> (4 * square) & 15) as u32 % COLUMNS;
            (0..SQUARES).map(|square| column_of(square).abs_diff(square % COLUMNS)).sum()
        };
        let scrambles = std::iter::successors(Some(SOLVED), slide).take(10_000);
        Self { start: scrambles.max_by_key(disorder).unwrap_or(SOLVED) }
    }
}

fn slides(tiles: u64) -> impl Iterator<Item = u64> {
    let blank = (tiles >> (4 * SQUARES)) as u32;
    let column = blank % COLUMNS;
    let squares = [
        Some((blank + COLUMNS) % SQUARES),
        (column > 0).then(|| blank - 1),
        (column < COLUMNS - 1).then_some(blank + 1),
    ];
    squares.into_iter().flatten().map(move |square| {
        let tile = (tiles >> (4 * square)) & 15;
        let swap = (tile << (4 * square)) | (tile << (4 * blank));
        tiles ^ swap ^ (u64::from(blank ^ square) << (4 * SQUARES))
    })
}

impl Workload for Puzzle {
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
    fn state_count(&self) -> usize {
        (1..=SQUARES as usize).product()
    }
    /// The rank of the permutation.
    fn state_index(&self, &tiles: &u64) -> usize {
        // Four bits for each tile: how many smaller tiles have not been seen yet.
        let mut smaller = SOLVED;
        (0..SQUARES - 1).fold(0, |rank, square| {
            let shift = 4 * ((tiles >> (4 * square)) & 15);
            let digit = (smaller >> shift) & 15;
            smaller = smaller.wrapping_sub(0x11_1111_1110 << shift);
            rank * (SQUARES - square) as usize + digit as usize
        })
    }
}
