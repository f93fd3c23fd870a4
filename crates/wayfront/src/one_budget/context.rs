//! What the kernels of one route query share.

use super::bounds::Bounds;
use super::cell_query::CellQuery;
use super::labels::Labels;
use super::map::Map;

/// One route query, with the tables of its [`Solver`](super::Solver).
pub(super) struct RouteSearch<'a> {
    pub(super) map: &'a Map,
    pub(super) labels: &'a mut Labels,
    pub(super) bounds: &'a mut Bounds,
    pub(super) query: CellQuery<'a>,
    pub(super) breaks_ties: bool,
    /// In the map's scaled cost.
    pub(super) lower_bound: &'a mut f64,
}
