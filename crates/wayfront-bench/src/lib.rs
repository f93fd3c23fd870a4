//! Runs the Rust examples of the guides as tests. They live in this crate because
//! it is not published, and so may read files outside its directory.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/modelling.md")]
struct Modelling;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/graphs.md")]
struct Graphs;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tanks.md")]
struct Tanks;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/tutorial.ko.md")]
struct KoreanTutorial;
