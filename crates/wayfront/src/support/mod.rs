//! Components that all searches share: limits, memory, queues and threads.

pub(crate) mod bucket_queue;
pub(crate) mod limit_tracker;
pub(crate) mod metered_heap;
pub(crate) mod pages;
pub mod parallel;
pub(crate) mod parent_tree;
pub(crate) mod rounding;
pub(crate) mod staircase;
pub(crate) mod table;
pub(crate) mod worker;
pub(crate) mod yen;
