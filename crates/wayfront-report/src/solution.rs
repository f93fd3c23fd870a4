//! The solution of a contest problem.

use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use wayfront::grid::{Cell, Position};
use wayfront::{Outcome, message};
use wayfront_problems::messages::ExplanationMessages;
use wayfront_problems::{Problem, TileMap, View};

use crate::json::{WithStatus, stream};
use crate::text_map::draw_map;
use crate::{Language, Out, Present, Status, Stop, localize};

pub struct Solution<'a> {
    pub problem: &'a Problem,
    /// `None` if there is no route.
    pub answer: Option<u64>,
    /// The input and its route, if the route is to be shown.
    pub view: Option<&'a View<'a>>,
}

impl Present for Solution<'_> {
    fn data(&self) -> impl Serialize {
        let status = if self.answer.is_some() { Status::Found } else { Status::Unreachable };
        let solved = self.answer.zip(self.view).map(|(answer, view)| Solved(answer, view));
        WithStatus { status, rest: solved }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        match self.answer {
            Some(answer) => writeln!(out, "{answer}")?,
            None => writeln!(out, "{}", self.problem.no_route)?,
        }
        self.view.map_or(Ok(()), |view| route(out, view, out.language))
    }
}

/// An answer with its route: `answer`, and those of `path`, `broken` and `coins` that apply.
pub struct Solved<'a, A>(pub A, pub &'a View<'a>);

impl<A: Serialize> Serialize for Solved<'_, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("answer", &self.0)?;
        match self.1 {
            View::Grid { route: Some(route), .. } => {
                map.serialize_entry("path", &stream(route.path()))?;
                map.serialize_entry("broken", &stream(route.broken()))?;
            }
            View::Tiles { tiles, route } => {
                let route = route.as_deref().unwrap_or_default();
                map.serialize_entry("path", route)?;
                map.serialize_entry("broken", &stream(tiles.find_broken_walls(route)))?;
            }
            View::Stones { route, .. } | View::Line { route, .. } => {
                map.serialize_entry("path", route.as_deref().unwrap_or_default())?;
            }
            View::Coins { change, .. } => {
                map.serialize_entry("coins", change.as_deref().unwrap_or_default())?;
            }
            View::Grid { route: None, .. } => {}
        }
        map.end()
    }
}

/// Writes the route in `view`, if it has one.
pub(crate) fn route(out: &mut Out, view: &View<'_>, language: Language) -> io::Result<()> {
    match view {
        View::Grid { grid, start, goal, route: Some(route) } => {
            draw_map(
                out,
                grid.rows(),
                grid.columns(),
                route.path(),
                |position, is_on_route| match (is_on_route, grid.get(position) == Some(Cell::Open))
                {
                    (false, true) => '.',
                    (false, false) => '#',
                    _ if position == *start => 'S',
                    _ if position == *goal => 'G',
                    (true, true) => '*',
                    (true, false) => 'X',
                },
            )?;
            write_legend(
                out,
                ExplanationMessages::UNWEIGHTED.route_legend,
                route.broken(),
                language,
            )
        }
        View::Tiles { tiles, route: Some(route) } => write_tile_route(out, tiles, route, language),
        View::Line { route: Some(route), .. } => {
            write_numbers(out, &localize!(language, "solution-positions"), route.iter().copied())
        }
        View::Stones { route: Some(route), .. } => {
            write_numbers(out, &localize!(language, "solution-stones"), route.iter().copied())?;
            let speeds = route.array_windows().map(|[from, to]| to - from);
            write_numbers(out, &localize!(language, "solution-speeds"), speeds)
        }
        View::Coins { change: Some(change), .. } => change.iter().try_for_each(|(value, count)| {
            writeln!(out, "{}", localize!(language, "solution-coins", value, count))
        }),
        _ => Ok(()),
    }
}

/// A drawing cannot show order, waits or leaps, so the cells are listed too.
fn write_tile_route(
    out: &mut Out,
    tiles: &TileMap,
    route: &[Position],
    language: Language,
) -> io::Result<()> {
    draw_map(
        out,
        tiles.rows(),
        tiles.columns(),
        route.iter().copied(),
        |position, is_on_route| match tiles.tile(position) {
            tile if !is_on_route => char::from(tile),
            _ if route.first() == Some(&position) => 'S',
            _ if route.last() == Some(&position) => 'G',
            TileMap::OPEN => '*',
            TileMap::WALL => 'X',
            tile => char::from(tile),
        },
    )?;
    write_legend(out, tiles.legend_id(), tiles.find_broken_walls(route), language)?;
    write_cells(out, &localize!(language, "solution-route-cells"), route.iter().copied())
}

/// Writes the meaning of each mark, and then lists `broken_walls`.
fn write_legend(
    out: &mut Out,
    legend_id: &'static str,
    broken_walls: impl Iterator<Item = Position>,
    language: Language,
) -> io::Result<()> {
    let mut broken_walls = broken_walls.peekable();
    let (legend, has_broken_wall) = (message!(legend_id), broken_walls.peek().is_some());
    writeln!(out, "{}", localize!(language, "solution-legend", legend, has_broken_wall))?;
    if has_broken_wall {
        write_cells(out, &localize!(language, "solution-broken-cells"), broken_walls)?;
    }
    Ok(())
}

fn write_cells(
    out: &mut Out,
    heading: &str,
    mut cells: impl Iterator<Item = Position>,
) -> io::Result<()> {
    write!(out, "{heading}")?;
    cells.try_for_each(|(row, column)| write!(out, " {row},{column}"))?;
    writeln!(out)
}

fn write_numbers(
    out: &mut Out,
    heading: &str,
    mut numbers: impl Iterator<Item = u32>,
) -> io::Result<()> {
    write!(out, "{heading}")?;
    numbers.try_for_each(|number| write!(out, " {number}"))?;
    writeln!(out)
}

/// The answer of a search that ran to its end; `None` if there is no route.
pub fn require_finished(outcome: Outcome<u64>) -> Result<Option<u64>, Stop> {
    match outcome {
        Outcome::Stopped(stop) => Err(Stop::new(stop.reason, stop.bound)),
        outcome => Ok(outcome.found()),
    }
}

#[test]
fn every_summary_fits_on_a_line_of_the_problem_list() {
    use unicode_width::UnicodeWidthStr;
    for problem in wayfront_problems::CATALOG {
        for language in Language::ALL {
            assert!(localize!(language, problem.summary_id).width() < 60, "{}", problem.name);
        }
    }
}
