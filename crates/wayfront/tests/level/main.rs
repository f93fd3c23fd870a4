//! Levels, through the public API.

mod boxes;
mod cases;
mod compare;
mod exhaustive;
mod limits;
mod mechanics;
mod one_budget;
mod random;
mod record;
mod record_laws;
mod reference;
mod symmetry;
mod tile_kinds;
