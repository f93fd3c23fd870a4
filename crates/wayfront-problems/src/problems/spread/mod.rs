//! Ripeness spreading from many cells at once: the answer is the farthest arrival.

mod judge;

use wayfront::record::{Record, RecordLimits, Recorder};
use wayfront::search::Step;
use wayfront::{Limits, Outcome};
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::grid_model::{GridModel, GridRules, State, Visit, build_solution};
use crate::messages::ExplanationMessages;
use crate::tile_map::{Point, Spelling, TileMap};
use crate::{Instance, Problem, RunLimits, Solution};

pub(super) const PROBLEM: Problem = Problem {
    name: "spread",
    number: 7576,
    summary_id: "spread-summary",
    statement_id: "spread-statement",
    format_id: "spread-format",
    example: "4 2\n1 -1 0 0\n0 0 0 -1\n",
    example_answer: 5,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(1, 256),
    messages: &ExplanationMessages {
        question: "spread-question",
        answer: "spread-answer",
        no_answer: "spread-no-answer",
        no_answer_short: "spread-no-answer-short",
        layer: "spread-layer",
        time: "spread-time",
        optimality: "spread-optimality",
        exhausted: "spread-exhausted",
        tile_names: &[
            ("open", "spread-tile-open"),
            ("solid", "spread-tile-solid"),
            ("source", "spread-tile-source"),
        ],
        blocked: "spread-tile-solid",
        route_legend: "spread-route-legend",
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [columns, rows] = reader.header([Field::COLUMNS, Field::ROWS])?;
    let map = TileMap::read(
        reader,
        [rows, columns],
        Spelling { symbols: "10-", tiles: "o.#" },
        "spread-legend",
        |_, _| Ok(()),
    )?;
    Ok(Box::new(Spread(map)))
}

/// The spread, up to the day on which it reaches this cell.
#[derive(Clone, Copy)]
struct SpreadUntil(Option<Point>);

impl GridRules for SpreadUntil {
    type Data = ();
    type Cost = Step;

    #[inline]
    fn visit_moves(
        &self,
        map: &TileMap,
        (from, ()): State<Self>,
        _: bool,
        mut visit: impl Visit<Self>,
    ) {
        map.visit_neighbors(from, |point, tile| {
            if tile == TileMap::OPEN {
                visit((point, ()), Step);
            }
        });
    }

    fn starts(&self, map: &TileMap) -> impl IntoIterator<Item = State<Self>> {
        map.find_points(TileMap::SOURCE).map(|point| (point, ()))
    }

    fn is_goal(&self, _: &TileMap, (point, ()): State<Self>) -> bool {
        Some(point) == self.0
    }
}

struct Spread(TileMap);

impl Spread {
    /// The last cell to ripen, unless every cell is empty, and its day.
    fn find_last_cell(&self, limits: &Limits) -> wayfront::Result<Outcome<(Option<Point>, u64)>> {
        let nonempty_count = self.0.cell_count() - self.0.count_tiles(TileMap::WALL);
        Ok(match GridModel::new(&self.0, SpreadUntil(None)).build_search(limits).reachable()? {
            Outcome::Found(ripe) if ripe.len() < nonempty_count => Outcome::Unreachable,
            ripe => {
                ripe.map(|ripe| ripe.last().map_or((None, 0), |&(point, day)| (Some(point.0), day)))
            }
        })
    }
}

impl Instance for Spread {
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>> {
        Ok(self.find_last_cell(limits)?.map(|(_, day)| day))
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record> {
        let recorder = Recorder::new(record_limits, limits);
        let last = self.find_last_cell(&recorder.limits())?.found();
        let goal = last.and_then(|(goal, _)| goal);
        let mut record = recorder.record(&GridModel::new(&self.0, SpreadUntil(goal)))?;
        // If every cell is empty there is no route, but the answer is 0.
        if last.is_some() && goal.is_none() {
            for trace in [&mut record.pruned, &mut record.naive, &mut record.full] {
                trace.outcome = Outcome::Found(Vec::new());
            }
        }
        Ok(record)
    }

    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>> {
        let outcome = match self.find_last_cell(limits)? {
            Outcome::Found((goal @ Some(_), _)) => {
                GridModel::new(&self.0, SpreadUntil(goal)).find_route(limits)?
            }
            other => other.map(|(_, day)| (day, Vec::new())),
        };
        Ok(build_solution(&self.0, outcome))
    }
}
