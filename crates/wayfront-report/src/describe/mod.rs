//! Describes tiles, routes and soft-locks as messages, for the terminal, pictures and pages.

mod diagnosis;
mod events;
mod phrases;
mod softlock;
mod tiles;

pub use diagnosis::describe_diagnosis;
pub use events::{EventLine, describe_event_run, format_events};
pub use phrases::{
    Cost, describe_cells, describe_route, describe_steps, format_cell, join_messages,
};
pub use softlock::{describe_final_move, describe_softlock};
pub use tiles::{describe_cells_by_tile, describe_tile};
