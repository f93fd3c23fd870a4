//! Plain data: levels, compiled rules and query results. It depends on no other level module.

mod answers;
mod compiled;
mod geometry;
mod inventory;
mod map;
mod path;
mod portals;
mod rules;
mod validate;

pub use answers::*;
pub use compiled::{
    Boxes, BudgetIndices, CompiledRules, CompiledTile, Groups, IndexedAmounts, Move, has_amounts,
};
pub use geometry::{Offset, STEPS, offset_position};
pub use inventory::{Inventory, MapChange};
pub use map::{Endpoints, Level};
pub use path::Path;
pub use rules::{Amounts, BREAKS, Corners, Direction, Leap, Object, Rules, Slide, Tile};
