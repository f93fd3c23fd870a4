//! Grids over a small alphabet, one row per line.

use crate::{Number, Reader, Result};

impl Reader<'_> {
    /// Reads the rest of the file, after its header, as a grid in row-major order. `size` is the
    /// row and column counts. `legend` is an alphabet and the tile byte for each of its characters;
    /// `-` in the alphabet matches `-1`. Cells may be adjacent or separated. `validate` receives
    /// each tile and its offset.
    ///
    /// # Errors
    ///
    /// As [`digit_grid`](Self::digit_grid), or if `validate` rejects a tile.
    pub fn tile_grid(
        &mut self,
        size: [Number; 2],
        legend: [&'static str; 2],
        mut validate: impl FnMut(u8, usize) -> Result<()>,
    ) -> Result<Vec<u8>> {
        let ([rows, columns], [alphabet, tiles]) = (size, legend);
        let shape = self.finish_grid_header(rows, columns, alphabet)?;
        let mut tile_by_byte = [None; 256];
        alphabet
            .bytes()
            .zip(tiles.bytes())
            .for_each(|(cell, tile)| tile_by_byte[usize::from(cell)] = Some(tile));
        let cell_count = shape.rows * shape.columns;
        let mut grid = self.memory.reserve(cell_count)?;
        for row in 1..=shape.rows {
            let line = self.non_blank_line().ok_or_else(|| shape.find_first_error())?;
            for (offset, cell) in shape.split_cells(line) {
                match tile_by_byte.get(cell as usize) {
                    Some(&Some(tile)) if grid.len() < cell_count => {
                        validate(tile, offset)?;
                        grid.push(tile);
                    }
                    _ => return Err(shape.find_first_error()),
                }
            }
            if grid.len() != row * shape.columns {
                return Err(shape.find_first_error());
            }
            if line
                .bytes
                .iter()
                .any(|&byte| byte != b' ' && tile_by_byte[usize::from(byte)].is_none())
            {
                line.tokens().try_for_each(|token| self.check_no_empty_field(token))?;
            }
        }
        self.non_blank_line().map_or(Ok(grid), |_| Err(shape.find_first_error()))
    }
}
