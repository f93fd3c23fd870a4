//! Queries on a level, which also represents a grid with costs or diagonal moves.

use pyo3::prelude::*;
use wayfront::grid::Position;
use wayfront::level::{self, Router};
use wayfront_formats::internal::stored::{read_level, write_level};

use super::Endpoints;
use super::results::{Array, ResultConverter, to_array};
use crate::batch::{collect_results, skip_after_failure};
use crate::data::Object;
use crate::errors::{OrRaise, convert_outcome, convert_outcome_with_partial};
use crate::limits::Limits;
use crate::pool::{Pool, define_owned_router};

define_owned_router!(level::Level, Router);

#[pyclass(frozen, module = "wayfront._native")]
pub struct Level {
    converter: ResultConverter,
    routers: Pool<OwnedRouter>,
}

impl From<level::Level> for Level {
    fn from(level: level::Level) -> Self {
        Self { converter: ResultConverter::new(level), routers: Pool::new() }
    }
}

#[pymethods]
impl Level {
    #[staticmethod]
    fn load(py: Python<'_>, stored: &[u8]) -> PyResult<Self> {
        py.detach(|| read_level(stored)).or_raise().map(Self::from)
    }

    fn store(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| write_level(&self.converter.level))
    }

    /// A copy with other endpoints.
    fn with_endpoints(&self, starts: Vec<Position>, goals: Vec<Position>) -> PyResult<Self> {
        let mut level = level::Level::clone(&self.converter.level);
        level.set_starts(starts).and_then(|()| level.set_goals(goals)).or_raise()?;
        let converter = ResultConverter { level: level.into(), ..self.converter };
        Ok(Self { converter, routers: Pool::new() })
    }

    fn shape(&self) -> (usize, usize) {
        (self.converter.level.rows(), self.converter.level.columns())
    }

    fn starts(&self) -> Vec<Position> {
        self.converter.level.starts().to_vec()
    }

    fn goals(&self) -> Vec<Position> {
        self.converter.level.goals().to_vec()
    }

    fn budgets(&self) -> level::Amounts {
        self.converter.level.budgets()
    }

    fn has_diagonal_moves(&self) -> bool {
        self.converter.level.rules().diagonal
    }

    /// For each tile, whether it is solid and whether it is enclosed.
    fn tiles(&self) -> Vec<(bool, bool)> {
        self.converter.level.tiles().iter().map(|tile| (tile.solid, tile.enclosed)).collect()
    }

    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u16>> {
        to_array(py, self.converter.level.columns(), self.converter.level.cells().to_vec())
    }

    fn is_solid(&self, cell: Position) -> bool {
        self.converter.level.get(cell).is_some_and(|tile| tile.solid)
    }

    /// A route between `endpoints`, or by default from the level's starts to its goals.
    fn route<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        endpoints: Option<Endpoints>,
    ) -> PyResult<Option<Object<'py>>> {
        let outcome = self.run_query(py, limits, move |router| match endpoints {
            Some((start, goal)) => router.route_between(start, goal),
            None => router.route(),
        })?;
        convert_outcome_with_partial(py, outcome, |route| self.converter.convert_route(py, route))
    }

    fn tradeoff<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        budget: String,
    ) -> PyResult<Vec<Object<'py>>> {
        let front = convert_outcome(
            py,
            self.run_query(py, limits, move |router| router.tradeoff(&budget))?,
        )?;
        front.into_iter().flatten().map(|route| self.converter.convert_route(py, route)).collect()
    }

    fn distances<'py>(&self, py: Python<'py>, limits: &Limits) -> PyResult<Array<'py, f64>> {
        let outcome = self.run_query(py, limits, |router| {
            let cost = |cost: Option<f64>| cost.unwrap_or(f64::INFINITY);
            Ok(router.distances()?.map(|distances| distances.iter().map(cost).collect()))
        })?;
        to_array(
            py,
            self.converter.level.columns(),
            convert_outcome(py, outcome)?.unwrap_or_default(),
        )
    }

    fn diagnose<'py>(&self, py: Python<'py>, limits: &Limits) -> PyResult<Option<Object<'py>>> {
        let diagnosis =
            convert_outcome(py, self.run_query(py, limits, |router| router.diagnose())?)?;
        diagnosis.map(|diagnosis| self.converter.convert_diagnosis(py, diagnosis)).transpose()
    }

    fn audit<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        exact: bool,
    ) -> PyResult<Option<Object<'py>>> {
        let run_query =
            |router: &mut Router<'_>| if exact { router.audit_exact() } else { router.audit() };
        let audit = convert_outcome(py, self.run_query(py, limits, run_query)?)?;
        let mut diagnosis = None;
        if audit.as_ref().is_some_and(|audit| audit.best.is_none()) {
            // The verdict is already proven, so a stopped diagnosis is omitted instead of raised.
            diagnosis = self.run_query(py, limits, |router| router.diagnose())?.or_raise()?.found();
        }
        audit.map(|audit| self.converter.convert_audit(py, audit, diagnosis)).transpose()
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        pairs: Vec<Endpoints>,
    ) -> PyResult<Vec<Option<Object<'py>>>> {
        let level = self.converter.level.clone();
        let query_results = limits.run_batch(py, move |limits| {
            let run_query =
                |router: &mut Router<'_>, (start, goal)| router.route_between(start, goal);
            Router::with_limits(&level, limits).batch(&pairs, skip_after_failure(run_query))
        })?;
        collect_results(
            py,
            query_results,
            |bound| bound,
            |route| self.converter.convert_route(py, route),
        )
    }
}

impl Level {
    fn run_query<T: Send>(
        &self,
        py: Python<'_>,
        limits: &Limits,
        run_query: impl FnOnce(&mut Router<'_>) -> T + Send,
    ) -> PyResult<T> {
        limits.run(py, |limits| self.routers.run_query(&self.converter.level, limits, run_query))
    }
}
