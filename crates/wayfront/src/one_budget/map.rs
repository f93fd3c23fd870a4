//! The map as the searches read it: a padded array of tile indices, and moves as index offsets.
//!
//! The searches are bound by memory latency. Cells are therefore stored in strips of a few rows,
//! column by column, so that a cache line or a page covers a rectangle and not part of one row.

use crate::position::Position;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::pages::Pages;

/// The resource cost of a cell that cannot be entered. Budgets and other resource costs are below
/// it.
pub(crate) const CLOSED: u32 = 1 << 30;
/// The rows of a strip.
pub(super) const STRIP_HEIGHT: usize = 8;
const MIN_PARALLEL_CELLS: usize = 50_000;
/// The lengths of a straight and a diagonal step. Their ratio is √2 to 14 digits, and integer
/// lengths keep ties exact.
const STEP_LENGTHS: [f64; 2] = [6_625_109.0, 9_369_319.0];

#[derive(Clone, Copy)]
pub(crate) struct Tile {
    pub(crate) cost: f64,
    pub(crate) resource_cost: u32,
    pub(crate) refills: bool,
    /// Whether it counts against a diagonal step that passes it.
    pub(crate) blocks: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Move {
    /// Rows down and columns right.
    pub(crate) offset: (isize, isize),
    pub(crate) resource_cost: u32,
}

/// The input of [`Map::new`].
pub(crate) struct MapSpec<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) tiles: Vec<Tile>,
    /// Each cell's cost, row by row, which overrides that of its tile.
    pub(crate) costs: Option<&'a [f64]>,
    /// Four straight steps in turn; then any diagonal ones, of which `4 + n` lies between `n` and
    /// `n + 1`; then leaps.
    pub(crate) moves: Vec<Move>,
    /// The blocked side cells that a diagonal step may pass. `None` if there are no such steps.
    pub(crate) max_blocked_sides: Option<u32>,
}

impl MapSpec<'_> {
    /// The width of the closed border: complete blocks, and enough for any move.
    fn padding(&self) -> usize {
        let move_extent =
            |step: &Move| step.offset.0.unsigned_abs().max(step.offset.1.unsigned_abs());
        self.moves.iter().map(move_extent).max().unwrap_or(1).next_multiple_of(STRIP_HEIGHT)
    }

    /// The padding on the left of a strip also serves the right of the one before.
    fn width(&self) -> usize {
        self.padding() + self.columns.next_multiple_of(STRIP_HEIGHT)
    }

    fn len(&self) -> usize {
        let rows = self.rows.next_multiple_of(STRIP_HEIGHT) + 2 * self.padding();
        rows * self.width() + self.padding() * STRIP_HEIGHT
    }

    /// Whether the sizes fit the searches' index types, and no sum of costs can overflow.
    pub(crate) fn is_supported(&self) -> bool {
        let costs = self.tiles.iter().map(|tile| &tile.cost).chain(self.costs.unwrap_or_default());
        self.moves.len() <= 64
            && self.tiles.len() < 1 << 16
            && self.padding() <= 32
            // A thin map would be mostly padding.
            && self.len() < (4 * self.rows * self.columns + (1 << 20)).min(u32::MAX as usize)
            && costs.fold(true, |is_in_range, &cost| is_in_range & (cost == 0.0 || (1e-99..1e99).contains(&cost)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// What the move and its reverse add to a cell's index, by the cell's row in its strip.
    offsets: [[i32; STRIP_HEIGHT]; 2],
    pub(super) step: (i32, i32),
    /// What the entered cell's cost is multiplied by.
    pub(super) length: f64,
    pub(super) resource_cost: u32,
}

impl Edge {
    #[inline(always)]
    pub(super) fn head(&self, tail: usize) -> usize {
        (tail as u32).wrapping_add_signed(self.offsets[0][tail % STRIP_HEIGHT]) as usize
    }

    #[inline(always)]
    pub(super) fn tail(&self, head: usize) -> usize {
        (head as u32).wrapping_add_signed(self.offsets[1][head % STRIP_HEIGHT]) as usize
    }
}

pub(crate) struct Map {
    /// Tile 0 is the padding around the map, so no move leaves the array.
    pub(super) cells: Pages<u16>,
    pub(super) tiles: Vec<Tile>,
    /// Laid out as `cells`. Empty if the tiles' costs count.
    costs: Pages<f64>,
    pub(super) width: usize,
    padding: usize,
    pub(super) edges: Vec<Edge>,
    pub(super) has_diagonals: bool,
    pub(super) max_blocked_sides: u32,
    /// For each set of blocked straight neighbors, the mask of legal moves.
    move_masks: [u64; 16],
    /// The searches multiply all costs by this.
    pub(super) cost_scale: f64,
    pub(super) min_step_cost: f64,
    pub(super) max_step_cost: f64,
    /// Whether every scaled move cost is an integer.
    pub(super) has_integer_costs: bool,
}

impl Map {
    /// `spec` must be [supported](MapSpec::is_supported). `get_row` returns the cells of a row, and
    /// `to_tile_index` converts one.
    pub(crate) fn new<'a, T: Copy + 'a>(
        spec: &MapSpec,
        get_row: impl Fn(usize) -> &'a [T],
        to_tile_index: impl Fn(T) -> u16,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        let (padding, has_diagonals) = (spec.padding(), spec.max_blocked_sides.is_some());
        let width = spec.width();
        let row_start = |row: usize| index(width, (row + padding, padding));
        let mut cells = tracker.allocate_pages(spec.len())?;
        for first_row in (0..spec.rows).step_by(STRIP_HEIGHT) {
            // The last strip repeats its last row, and a mask clears the copies.
            let rows: [_; STRIP_HEIGHT] = std::array::from_fn(|lane| {
                &get_row((first_row + lane).min(spec.rows - 1))[..spec.columns]
            });
            let masks: [_; STRIP_HEIGHT] =
                std::array::from_fn(|lane| if first_row + lane < spec.rows { u16::MAX } else { 0 });
            let strip = &mut cells[row_start(first_row)..].as_chunks_mut().0[..spec.columns];
            for (column, lanes) in strip.iter_mut().enumerate() {
                *lanes = std::array::from_fn::<_, STRIP_HEIGHT, _>(|lane| {
                    (to_tile_index(rows[lane][column]) + 1) & masks[lane]
                });
            }
        }
        let border = Tile { cost: 0.0, resource_cost: CLOSED, refills: false, blocks: true };
        let mut tiles = [&[border], &spec.tiles[..]].concat();

        let mut costs = Pages::default();
        let (scale, has_integer_costs, (min, max)) = if let Some(cell_costs) = spec.costs {
            costs = tracker.allocate_pages(spec.len())?;
            for (row_index, cell_costs) in cell_costs.chunks(spec.columns).enumerate() {
                let costs = costs[row_start(row_index)..].chunks_mut(STRIP_HEIGHT);
                costs.zip(cell_costs).for_each(|(cell, &cost)| cell[0] = cost);
            }
            let is_open = |&(_, &tile): &(_, &u16)| tiles[usize::from(tile)].resource_cost < CLOSED;
            let open = costs.iter().zip(&*cells).filter(is_open).map(|(&cost, _)| cost);
            (1.0, cell_costs.iter().all(|&cost| cost == (cost as u32).into()), find_range(open))
        } else {
            let scale = find_integer_scale(&tiles);
            if let Some(scale) = scale {
                tiles.iter_mut().for_each(|tile| tile.cost = (tile.cost * scale).round());
            }
            let open =
                tiles.iter().filter(|tile| tile.resource_cost < CLOSED).map(|tile| tile.cost);
            (scale.unwrap_or(1.0), scale.is_some(), find_range(open))
        };

        let straight = if has_diagonals { STEP_LENGTHS[0] } else { 1.0 };
        let edge =
            |(move_index, &Move { offset: (down, right), resource_cost }): (usize, &Move)| Edge {
                offsets: [1, -1].map(|sign| {
                    std::array::from_fn(|row| {
                        // Far enough from the corner for any move.
                        let from = (8 * STRIP_HEIGHT + row, 32_usize);
                        let to = (
                            from.0.wrapping_add_signed(sign * down),
                            from.1.wrapping_add_signed(sign * right),
                        );
                        index(width, to).wrapping_sub(index(width, from)) as i32
                    })
                }),
                step: (down as i32, right as i32),
                length: if has_diagonals && move_index / 4 == 1 {
                    STEP_LENGTHS[1]
                } else {
                    straight
                },
                resource_cost,
            };
        let max_blocked_sides = spec.max_blocked_sides.unwrap_or(2);
        let move_masks = std::array::from_fn(|blocked| {
            let sides = |diagonal: usize| ((blocked * 17) >> diagonal & 3).count_ones();
            let is_blocked = |&diagonal: &usize| sides(diagonal) > max_blocked_sides;
            let all = u64::MAX >> (64 - spec.moves.len());
            (0..4).filter(is_blocked).fold(all, |move_masks, diagonal| move_masks ^ 16 << diagonal)
        });
        Ok(Self {
            edges: spec.moves.iter().enumerate().map(edge).collect(),
            cost_scale: scale * straight,
            min_step_cost: min * straight,
            max_step_cost: max * straight,
            cells,
            tiles,
            costs,
            width,
            padding,
            has_diagonals,
            max_blocked_sides,
            move_masks,
            has_integer_costs,
        })
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.costs)
    }

    #[inline]
    pub(super) fn index(&self, (row, column): Position) -> u32 {
        index(self.width, (row + self.padding, column + self.padding)) as u32
    }

    pub(super) fn to_cell_indices(
        &self,
        positions: &[Position],
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<u32>> {
        let mut indices = Vec::new();
        tracker.reserve(&mut indices, positions.len())?;
        indices.extend(positions.iter().map(|&position| self.index(position)));
        Ok(indices)
    }

    #[inline(always)]
    pub(super) fn position(&self, cell: usize) -> Position {
        let (columns, width) = ((cell / STRIP_HEIGHT) as u32, self.width as u32);
        let row = (columns / width) as usize * STRIP_HEIGHT + cell % STRIP_HEIGHT;
        (row - self.padding, (columns % width) as usize - self.padding)
    }

    #[inline(always)]
    pub(super) fn tile(&self, cell: usize) -> &Tile {
        &self.tiles[usize::from(self.cells[cell])]
    }

    #[inline(always)]
    pub(super) fn cost(&self, cell: usize, tile: &Tile) -> f64 {
        *self.costs.get(cell).unwrap_or(&tile.cost)
    }

    /// The mask of moves that no corner blocks: from `cell`, or with `BACKWARD` to it.
    #[inline(always)]
    pub(super) fn allowed_moves<const BACKWARD: bool>(&self, cell: usize) -> u64 {
        if !self.has_diagonals {
            return self.move_masks[0];
        }
        let is_blocked = |side: usize| {
            let edge = &self.edges[side];
            self.tile(if BACKWARD { edge.tail(cell) } else { edge.head(cell) }).blocks
        };
        self.get_move_mask([0, 1, 2, 3].map(is_blocked))
    }

    /// The mask of legal moves, given which straight neighbors block a diagonal step.
    #[inline(always)]
    pub(super) fn get_move_mask(&self, is_blocked: [bool; 4]) -> u64 {
        let [first, second, third, fourth] = is_blocked.map(usize::from);
        self.move_masks[first | second << 1 | third << 2 | fourth << 3]
    }

    /// What each of the first `STEPS` moves adds to a cell's index, by the cell's row in its strip.
    pub(super) fn collect_offsets<const STEPS: usize>(&self) -> [[i32; STEPS]; STRIP_HEIGHT] {
        std::array::from_fn(|row| std::array::from_fn(|index| self.edges[index].offsets[0][row]))
    }

    /// Writes to `table` the item of `values` for each cell's tile.
    pub(super) fn fill_by_tile<T: Copy>(&self, table: &mut [T], values: &[T]) {
        for (items, tiles) in table.as_chunks_mut().0.iter_mut().zip(self.cells.as_chunks().0) {
            let tiles: &[u16; STRIP_HEIGHT] = tiles;
            *items = tiles.map(|tile| values[usize::from(tile)]);
        }
    }

    /// For each move of a map without leaps, the index of its reverse.
    pub(super) fn find_opposite_moves(&self) -> Vec<u32> {
        let find_opposite = |edge: &Edge| {
            let index =
                self.edges.iter().position(|other| other.step == (-edge.step.0, -edge.step.1));
            index.expect("steps come in opposite pairs") as u32
        };
        self.edges.iter().map(find_opposite).collect()
    }

    /// Whether a pass over the cells takes far longer than starting a thread.
    pub(super) fn is_large(&self) -> bool {
        self.cells.len() >= MIN_PARALLEL_CELLS
    }

    /// Whether costs are small integers, which can index buckets.
    pub(super) fn has_small_costs(&self) -> bool {
        self.has_integer_costs && self.max_step_cost < 65_536.0
    }

    pub(super) fn has_leaps(&self) -> bool {
        self.edges.len() > if self.has_diagonals { 8 } else { 4 }
    }

    /// Whether there are only steps, which all use the same amount. Each then has a reverse.
    pub(super) fn has_symmetric_moves(&self) -> bool {
        !self.has_leaps()
            && self.edges.iter().all(|edge| edge.resource_cost == self.edges[0].resource_cost)
    }

    /// Whether a route can enter `cell` by a step, with a full `budget`.
    pub(super) fn is_open(&self, cell: usize, budget: u32) -> bool {
        self.tile(cell).resource_cost + self.edges[0].resource_cost <= budget
    }

    pub(super) fn has_uniform_cost(&self) -> bool {
        self.min_step_cost == self.max_step_cost
    }

    /// The amount that every move uses, if that is constant and there are no leaps.
    pub(super) fn find_uniform_use(&self) -> Option<u32> {
        let mut open_tiles = self.tiles.iter().filter(|tile| tile.resource_cost < CLOSED);
        let resource_cost = open_tiles.next()?.resource_cost;
        (self.has_symmetric_moves() && open_tiles.all(|tile| tile.resource_cost == resource_cost))
            .then_some(resource_cost + self.edges[0].resource_cost)
    }

    pub(super) fn is_diagonal(&self, move_index: usize) -> bool {
        self.has_diagonals && move_index / 4 == 1
    }

    pub(super) fn has_integer_tile_costs(&self) -> bool {
        self.has_integer_costs && !self.has_cell_costs()
    }

    pub(super) fn has_cell_costs(&self) -> bool {
        !self.costs.is_empty()
    }

    pub(super) fn has_refills(&self) -> bool {
        self.tiles.iter().any(|tile| tile.refills)
    }
}

fn index(width: usize, (row, column): Position) -> usize {
    (row / STRIP_HEIGHT * width + column) * STRIP_HEIGHT + row % STRIP_HEIGHT
}

/// A factor that makes the costs integers, as 2 does for 0.5 and 1.5.
fn find_integer_scale(tiles: &[Tile]) -> Option<f64> {
    let is_integer = |cost: f64| (cost - cost.round()).abs() <= cost * 1e-15;
    let mut scales = [1.0, 2.0, 4.0, 10.0, 100.0, 1000.0].into_iter();
    scales.find(|scale| {
        tiles.iter().all(|tile| tile.resource_cost >= CLOSED || is_integer(tile.cost * scale))
    })
}

fn find_range(costs: impl Iterator<Item = f64>) -> (f64, f64) {
    let (min, max) = costs.fold((f64::MAX, 0.0), |(min, max), cost| {
        (if cost < min { cost } else { min }, if cost > max { cost } else { max })
    });
    (min.min(max).abs(), max)
}
