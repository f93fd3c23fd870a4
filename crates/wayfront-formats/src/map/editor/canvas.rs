//! The stack of tiles and objects on each cell, and its reduction to one tile.

use std::collections::HashMap;

use wayfront::grid::Position;
use wayfront::level::Tile;
use wayfront::message;

use super::layers::{CellGrid, PositionedScene};
use super::matcher::{PartIndex, RuleMatcher};
use super::merge::merge_parts;
use super::rasterize::Rasterizer;
use crate::map::{Context, Legend, TileMap};
use crate::{MemoryBudget, Message, Result};

/// The stack IDs of a cell outside every level of a world, and of a cell with no parts.
const OUTSIDE: u32 = 0;
const EMPTY: u32 = 1;
/// Maximum number of parts on one cell, which bounds the time to merge them.
const MAX_STACK_HEIGHT: usize = 1024;
/// The number of copies made of a merged tile. Each is charged at the length of its debug text.
const TILE_COPIES: usize = 4;
/// Estimated size of a stack's entries in `stacks` and `stack_ids`, including spare capacity.
const BYTES_PER_STACK: u64 = 128;

/// The parts on each cell, as hash-consed linked lists, so that equal stacks are merged only once.
pub(super) struct Canvas {
    pub grid: CellGrid,
    pub matcher: RuleMatcher,
    pub rasterizer: Rasterizer,
    cells: Vec<u32>,
    /// By stack ID, except for the two reserved ones: the stack below, and the part on top.
    stacks: Vec<(u32, PartIndex)>,
    stack_ids: hashbrown::HashMap<(u32, PartIndex), u32>,
}

impl Canvas {
    /// A canvas on which the cells of `scenes` are empty, and all others are outside.
    pub fn new(
        context: &mut Context<'_>,
        grid: CellGrid,
        matcher: RuleMatcher,
        scenes: &[PositionedScene<'_>],
    ) -> Result<Self> {
        let area = (grid.size[0] * grid.size[1]) as usize;
        let mut cells = context.memory.reserve(area)?;
        cells.resize(area, OUTSIDE);
        let rasterizer = Rasterizer::new(grid.size, &context.memory);
        let (stacks, stack_ids) = (vec![(OUTSIDE, 0); 2], hashbrown::HashMap::new());
        let mut canvas = Self { grid, matcher, rasterizer, cells, stacks, stack_ids };
        canvas.mark_levels(context, scenes)?;
        Ok(canvas)
    }

    pub fn get_position(&self, cell: usize) -> Position {
        (cell / self.grid.size[0] as usize, cell % self.grid.size[0] as usize)
    }

    pub fn push_parts(
        &mut self,
        memory: &mut MemoryBudget,
        cell: usize,
        parts: &[PartIndex],
    ) -> Result<()> {
        for &part in parts {
            let stack = (self.cells[cell], part);
            let next = self.stacks.len() as u32;
            self.cells[cell] = *self.stack_ids.entry(stack).or_insert(next);
            if self.cells[cell] == next {
                memory.charge(BYTES_PER_STACK)?;
                self.stacks.push(stack);
            }
        }
        Ok(())
    }

    /// The parts on `cell`, from the top down.
    pub fn iter_parts(&self, cell: usize) -> impl Iterator<Item = &Tile> {
        let below = |&stack: &u32| Some(self.stacks[stack as usize].0);
        let stacks = std::iter::successors(Some(self.cells[cell]), below);
        let stacks = stacks.take_while(|&stack| stack > EMPTY).take(MAX_STACK_HEIGHT + 1);
        stacks.map(|stack| &self.matcher.parts[self.stacks[stack as usize].1])
    }

    /// Marks the cells of each level as empty. Levels must be on the grid, and must not overlap.
    fn mark_levels(&mut self, context: &Context<'_>, scenes: &[PositionedScene<'_>]) -> Result<()> {
        let cell_size = self.grid.cell_size;
        for &positioned @ (scene, position) in scenes {
            let name = &scene.name;
            let make_error =
                |cause| context.error(cause).help(message!("editor-level-position-help"));
            if position.iter().any(|value| value % f64::from(cell_size) != 0.0) {
                return Err(make_error(message!("editor-level-misaligned", name, cell_size)));
            }
            let [[left, top], [right, bottom]] = self.grid.get_extent(positioned);
            for y in top..bottom {
                let first = y * self.grid.size[0];
                let row = &mut self.cells[(first + left) as usize..(first + right) as usize];
                if let Some(offset) = row.iter().position(|&stack| stack == EMPTY) {
                    return Err(make_error(message!(
                        "editor-level-overlap",
                        name,
                        row = y,
                        column = left + offset as i64
                    )));
                }
                row.fill(EMPTY);
            }
        }
        Ok(())
    }

    /// A cell is the tile `0` only if it is empty on every layer.
    pub fn fill_empty_cells(&mut self, memory: &mut MemoryBudget) -> Result<()> {
        let empty = self.matcher.resolve_tile(None);
        // No route begins on an enclosed tile here, so none can break into one.
        let outside = self.matcher.add_part(Tile::new("outside").solid().enclosed());
        for cell in 0..self.cells.len() {
            match (self.cells[cell], &empty) {
                (OUTSIDE, _) => self.push_parts(memory, cell, &[outside])?,
                (EMPTY, Ok(parts)) => self.push_parts(memory, cell, parts)?,
                (EMPTY, Err(name)) => {
                    _ = self.matcher.legend.resolve_cell(name, self.get_position(cell))
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn into_tile_map(self, context: &mut Context<'_>) -> Result<TileMap> {
        let mut cells = context.memory.reserve(self.cells.len())?;
        let (mut tiles, mut tile_ids) = (Vec::new(), vec![None; self.stacks.len()]);
        let (mut by_content, mut blocked_start_error) = (HashMap::new(), None);
        let mut memory = context.memory.clone();
        let destinations =
            self.matcher.parts.iter().filter_map(|part| part.to.as_deref()).collect();
        for (cell, &stack) in self.cells.iter().enumerate() {
            if tile_ids[stack as usize].is_none() {
                let (row, column) = self.get_position(cell);
                let make_error =
                    |cause: Message| context.error(message!("editor-at-cell", row, column, cause));
                let parts: Vec<_> = self.iter_parts(cell).collect();
                if parts.len() > MAX_STACK_HEIGHT {
                    let cause = message!("editor-stack-too-high", max_count = MAX_STACK_HEIGHT);
                    return Err(make_error(cause).past_limit());
                }
                let help = message!("editor-merge-help");
                let tile = merge_parts(&parts, &destinations)
                    .map_err(|cause| make_error(cause).help(help))?;
                if tile.solid && parts.iter().any(|part| part.start) {
                    blocked_start_error
                        .get_or_insert_with(|| make_error(message!("editor-start-on-solid")));
                }
                // `Tile` contains a float and does not implement `Hash`.
                let content = format!("{tile:?}");
                let byte_count = TILE_COPIES * content.len();
                let tile_id = *by_content.entry(content).or_insert(tiles.len());
                if tile_id == tiles.len() {
                    memory.charge(byte_count as u64)?;
                    tiles.push(tile);
                }
                let too_many = |_| make_error(message!("map-too-many-tiles")).past_limit();
                tile_ids[stack as usize] = Some(u16::try_from(tile_id).map_err(too_many)?);
            }
            cells.extend(tile_ids[stack as usize]);
        }
        let has_start = context.options.from.is_some() || tiles.iter().any(|tile| tile.start);
        if let Some(error) = blocked_start_error.filter(|_| !has_start) {
            return Err(error.help(message!("editor-start-on-solid-help")));
        }
        context.memory = memory;
        if self.matcher.has_used_other && !tiles.iter().any(|tile| tile.solid && !tile.enclosed) {
            context.add_note(message!("editor-other-tiles-no-walls"));
        }
        let mut legend = Legend::new(context, Vec::new());
        tiles.into_iter().for_each(|tile| _ = legend.push(tile));
        Ok(TileMap { legend, columns: self.grid.size[0] as usize, cells })
    }
}
