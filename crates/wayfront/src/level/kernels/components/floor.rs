//! Bit-parallel flood fill, 64 cells at a time.
//!
//! With boxes, the components depend on the state, so every state needs its own flood fill. Most of
//! a map is *floor*: inert cells that straight steps connect in both directions. The rules are
//! evaluated only at its boundary, where a move may leave it, and next to the boxes.

use crate::level::kernels::label_search::FixedMoves;
use crate::level::model::{CompiledRules, STEPS, iter_set_bits, offset_position};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// Maximum size of the bitset, which every fill must clear.
const MAX_WORDS: usize = 1 << 16;

/// Bitsets in which each row starts at a word boundary.
pub struct Floor<'a> {
    rules: &'a CompiledRules<'a>,
    words_per_row: usize,
    cells: Vec<u64>,
    boundary: Vec<u64>,
}

impl<'a> Floor<'a> {
    /// `None` if the components are static, no step is free, any resting cell may be a goal, or the
    /// map is too large.
    pub fn new(fixed: &FixedMoves<'a>, tracker: &mut LimitTracker) -> SearchResult<Option<Self>> {
        let (space, rules, level) = (fixed.space, fixed.space.rules, fixed.space.rules.level);
        let words_per_row = level.columns.div_ceil(64);
        let words = level.rows() * words_per_row;
        let is_free = rules.moves[0].spends.is_empty();
        let ends_at_rest = rules.goal_at_rest && space.goals.is_none();
        if fixed.has_fixed_moves || !is_free || ends_at_rest || words > MAX_WORDS {
            return Ok(None);
        }
        let mut floor = Self {
            rules,
            words_per_row,
            cells: tracker.allocate_zeroed(words)?,
            boundary: tracker.allocate_zeroed(words)?,
        };

        let is_floor = |cell: usize| {
            let tile = rules.tile(cell);
            fixed.is_inert(cell)
                && tile.gives.is_empty()
                && !(tile.has_property(|mechanic| mechanic.teleports || mechanic.forces_moves)
                    || fixed.is_goal_cell(cell))
                && rules.forced_steps(cell, 0).next().is_none()
        };
        let has_step = |from, to| {
            rules
                .candidate_moves(from, None)
                .any(|(move_index, neighbor)| move_index < 4 && neighbor == to)
        };
        for cell in 0..level.cells.len() {
            tracker.poll_limits()?;
            let is_joined =
                |other| !is_floor(other) || has_step(cell, other) && has_step(other, cell);
            if is_floor(cell) && floor.neighbors(cell).all(is_joined) {
                let (word, bit) = floor.bit(cell);
                floor.cells[word] |= bit;
            }
        }
        for cell in 0..level.cells.len() {
            // A diagonal step past a floor cell is equivalent to two straight steps.
            let stays_on_floor = |move_index: usize, to: usize| {
                let is_shared_side =
                    |side| floor.has(side) && floor.neighbors(to).any(|neighbor| neighbor == side);
                floor.has(to)
                    && (move_index < 4
                        || rules.moves[move_index].is_diagonal
                            && floor.neighbors(cell).any(is_shared_side))
            };
            if floor.has(cell)
                && !rules
                    .candidate_moves(cell, None)
                    .all(|(move_index, to)| stays_on_floor(move_index, to))
            {
                let (word, bit) = floor.bit(cell);
                floor.boundary[word] |= bit;
            }
        }
        Ok(Some(floor))
    }

    /// An empty fill with `boxes`, which is sorted, as obstacles.
    pub fn fill(&self, boxes: Vec<u32>) -> FloodFill<'_> {
        let mut visited = vec![0; self.cells.len()];
        for (word, bit) in boxes.iter().map(|&cell| self.bit(cell as usize)) {
            visited[word] |= bit;
        }
        let box_neighbors = boxes.iter().flat_map(|&cell| self.neighbors(cell as usize));
        let mut box_neighbors =
            Vec::from_iter(box_neighbors.filter(|&cell| !self.is_in(&self.boundary, cell)));
        box_neighbors.sort_unstable();
        box_neighbors.dedup();
        FloodFill { floor: self, boxes, box_neighbors, visited, filled_words: Vec::new() }
    }

    fn has(&self, cell: usize) -> bool {
        self.is_in(&self.cells, cell)
    }

    #[inline]
    fn is_in(&self, set: &[u64], cell: usize) -> bool {
        let (word, bit) = self.bit(cell);
        set[word] & bit != 0
    }

    #[inline]
    fn bit(&self, cell: usize) -> (usize, u64) {
        let (row, column) = self.rules.level.position(cell);
        (row * self.words_per_row + column / 64, 1 << (column % 64))
    }

    fn iter_cells(&self, word: usize, bits: u64) -> impl Iterator<Item = usize> + use<> {
        let (row, column) = (word / self.words_per_row, word % self.words_per_row * 64);
        let first = self.rules.level.index((row, column));
        iter_set_bits(bits).map(move |bit| first + bit)
    }

    fn neighbors(&self, cell: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (level, neighbor) = (self.rules.level, self.rules.level.position(cell));
        STEPS[..4]
            .iter()
            .filter_map(move |&step| level.checked_index(offset_position(neighbor, step, 1)))
    }
}

/// The floor that is reachable in one state.
pub struct FloodFill<'a> {
    floor: &'a Floor<'a>,
    boxes: Vec<u32>,
    /// The unreached cells next to a box, excluding those on the boundary.
    box_neighbors: Vec<usize>,
    /// A bitset of the reached cells and the boxes.
    visited: Vec<u64>,
    /// The reached cells, as pairs of a word index and a bit mask.
    filled_words: Vec<(usize, u64)>,
}

impl FloodFill<'_> {
    /// Fills the floor connected to `cell`, and calls `visit` with each new cell that is on the
    /// boundary or next to a box. Returns the number of word fills, or `None` if `cell` is not
    /// floor.
    pub fn fill_from(&mut self, cell: usize, mut visit: impl FnMut(usize)) -> Option<usize> {
        let (floor, previous_count) = (self.floor, self.filled_words.len());
        // A start may lie on a box.
        if !floor.has(cell) || self.has_box(cell) {
            return None;
        }
        let (width, mut seeds) = (floor.words_per_row, vec![floor.bit(cell)]);
        while let Some((word, bits)) = seeds.pop() {
            let Some(open) = floor.cells.get(word).map(|cells| cells & !self.visited[word]) else {
                continue;
            };
            if open & bits == 0 {
                continue;
            }
            let runs = fill_runs(open & bits, open);
            self.visited[word] |= runs;
            self.filled_words.push((word, runs));
            floor.iter_cells(word, runs & floor.boundary[word]).for_each(&mut visit);
            seeds.extend([(word.wrapping_sub(width), runs), (word + width, runs)]);
            seeds.extend((word % width > 0).then(|| (word - 1, runs << 63)));
            seeds.extend((word % width + 1 < width).then_some((word + 1, runs >> 63)));
        }
        let mut box_neighbors = std::mem::take(&mut self.box_neighbors);
        box_neighbors.extract_if(.., |cell| self.contains(*cell)).for_each(visit);
        self.box_neighbors = box_neighbors;
        Some(self.filled_words.len() - previous_count)
    }

    #[inline]
    pub fn contains(&self, cell: usize) -> bool {
        self.floor.is_in(&self.visited, cell) && !self.has_box(cell)
    }

    fn has_box(&self, cell: usize) -> bool {
        self.boxes.binary_search(&(cell as u32)).is_ok()
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.filled_words.iter().flat_map(|&(word, bits)| self.floor.iter_cells(word, bits))
    }

    pub fn first(&self) -> Option<usize> {
        let first_word =
            self.filled_words.iter().min_by_key(|(word, bits)| (word, bits.trailing_zeros()));
        first_word.and_then(|&(word, bits)| self.floor.iter_cells(word, bits).next())
    }
}

/// The runs of `open` bits that contain one of the `seeds`, by Kogge-Stone fills in both
/// directions.
fn fill_runs(mut seeds: u64, open: u64) -> u64 {
    let (mut up, mut down) = (open, open);
    for shift in [1, 2, 4, 8, 16, 32] {
        seeds |= up & (seeds << shift) | down & (seeds >> shift);
        (up, down) = (up & (up << shift), down & (down >> shift));
    }
    seeds
}
