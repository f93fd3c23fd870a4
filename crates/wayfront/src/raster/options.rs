//! The moves and limits of a query.

use super::cells::{BREAKS, Raster};
use crate::level::Corners;
use crate::message::error_message;
use crate::{Error, Result};

/// The moves that a route may make, and the limits on its sums. The default is four moves, no
/// broken walls and no limits. A bad name or limit is reported when a query runs.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) diagonal: Option<Corners>,
    breaks: u64,
    max: Vec<(String, f64)>,
    max_cost: Option<f64>,
}

/// A quantity that is summed along a route, other than its cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Resource {
    Layer(usize),
    Breaks,
}

/// The limits of [`Options`], validated against a raster.
pub(super) struct ResolvedLimits {
    /// It includes the rounding tolerance.
    pub(super) max_cost: f64,
    /// The finite limits, in order of resource. `Breaks` is among them if walls may be entered.
    pub(super) resources: Vec<(Resource, f64)>,
}

impl Options {
    /// Four moves, no broken walls and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows diagonal moves. `corners` says how many of the two side cells may be walls or
    /// impassable.
    pub fn diagonal(self, corners: Corners) -> Self {
        Self { diagonal: Some(corners), ..self }
    }

    /// Lets a route enter this many walls, the goal included.
    pub fn breaks(self, breaks: u64) -> Self {
        Self { breaks, ..self }
    }

    /// Allows at most `limit` of a layer along the route.
    pub fn max(mut self, layer: &str, limit: f64) -> Self {
        self.max.push((layer.into(), limit));
        self
    }

    /// Allows only routes that cost at most `limit`, within the [rounding tolerance](super#sums).
    pub fn max_cost(self, limit: f64) -> Self {
        Self { max_cost: Some(limit), ..self }
    }

    pub(super) fn resolve_limits(&self, raster: &Raster) -> Result<ResolvedLimits> {
        let mut bands = std::iter::once(&raster.costs).chain(&raster.layers);
        if bands.any(|band| raster.get_max_total(band).is_infinite()) {
            return Err(Error::CostOverflow { type_name: "f64" });
        }
        let mut limits = vec![f64::INFINITY; raster.layers.len()];
        for (name, limit) in &self.max {
            let layer = raster.find_layer(name)?;
            limits[layer] = limits[layer].min(validate_limit(name, *limit)?);
        }
        let layers = (0..).map(Resource::Layer).zip(limits).filter(|(_, limit)| limit.is_finite());
        let may_break = self.breaks > 0 && raster.open_costs.is_some();
        let breaks = may_break.then_some((Resource::Breaks, self.breaks as f64));
        let max_cost = validate_limit(&raster.costs.name, self.max_cost.unwrap_or(f64::INFINITY))?;
        Ok(ResolvedLimits {
            max_cost: raster.add_cost_tolerance(max_cost, self.diagonal.is_some()),
            resources: layers.chain(breaks).collect(),
        })
    }
}

impl Resource {
    pub(super) fn from_name(raster: &Raster, name: &str) -> Result<Self> {
        if name == BREAKS { Ok(Self::Breaks) } else { raster.find_layer(name).map(Self::Layer) }
    }
}

impl ResolvedLimits {
    pub(super) fn may_break_walls(&self) -> bool {
        self.resources.iter().any(|&(resource, _)| resource == Resource::Breaks)
    }
}

fn validate_limit(name: &str, limit: f64) -> Result<f64> {
    if limit >= 0.0 {
        return Ok(limit.abs());
    }
    Err(Error::invalid_raster(error_message!(
        "core-raster-limit",
        "the limit on {name:?} must be non-negative, got {limit}",
        name,
        limit
    )))
}
