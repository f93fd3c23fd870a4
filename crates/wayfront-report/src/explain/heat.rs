//! A heat map of the pruned search, for an input that is too large to replay.

use serde_json::{Number, Value, json};

use super::board_layout::BoardLayout;
use super::sampling::sample_indices;
use super::subject::{Subject, is_complete};
use crate::json::number;

/// The maximum number of blocks along a side of a grid, and along a line.
const MAX_GRID_BLOCKS: u64 = 200;
const MAX_LINE_BLOCKS: u64 = 500;
/// There may be billions of stones, so the blocked fraction is estimated from a sample.
const MAX_SAMPLED_STONES: u64 = 4_000_000;

/// `HeatMap` in `page/replay.d.ts`.
pub fn build_heat_map(subject: &Subject<'_>) -> Value {
    let (rows, columns) = subject.layout.size();
    let max_blocks = if rows == 1 { MAX_LINE_BLOCKS } else { MAX_GRID_BLOCKS };
    let (height, width) = (rows.div_ceil(max_blocks), columns.div_ceil(max_blocks));
    let (block_rows, block_columns) = (rows.div_ceil(height), columns.div_ceil(width));
    let to_block_index = |cell_index: u64| {
        (cell_index / columns / height * block_columns + cell_index % columns / width) as usize
    };
    let block_count = (block_rows * block_columns) as usize;

    let (mut min_costs, mut kept_counts) =
        (vec![f64::INFINITY; block_count], vec![0_u64; block_count]);
    for &(cell_index, cost, count) in &subject.record.pruned.heat {
        min_costs[to_block_index(cell_index)] = min_costs[to_block_index(cell_index)].min(cost);
        kept_counts[to_block_index(cell_index)] += u64::from(count);
    }
    let serialize_cost = |cost: f64| if cost.is_finite() { number(cost) } else { Number::from(-1) };

    let mut cell_counts = vec![(0_u64, 0_u64); block_count];
    let mut count_cell = |cell_index: u64, is_blocked: bool| {
        let (blocked, total) = &mut cell_counts[to_block_index(cell_index)];
        *blocked += u64::from(is_blocked);
        *total += 1;
    };
    match &subject.layout {
        BoardLayout::Grid(grid) => {
            (0..).zip(grid.cells()).for_each(|(cell_index, cell)| {
                count_cell(cell_index, grid.get_tile(cell).is_blocked())
            });
        }
        BoardLayout::Stones(stones) => {
            let sample =
                sample_indices(stones.count().into(), MAX_SAMPLED_STONES).map(|index| index + 1);
            sample.for_each(|stone| count_cell(stone, stones.is_banned(stone as u32)));
        }
        BoardLayout::Line { .. } => {}
    }
    json!({
        "rows": block_rows,
        "columns": block_columns,
        "block": [height, width],
        "cost": min_costs.into_iter().map(serialize_cost).collect::<Vec<_>>(),
        "kept": kept_counts,
        "complete": is_complete(&subject.record.pruned),
        "blocked": cell_counts.iter().map(|(blocked, total)| 100 * blocked / total.max(&1)).collect::<Vec<_>>(),
    })
}
