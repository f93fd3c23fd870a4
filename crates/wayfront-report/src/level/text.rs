//! Answers about a level, as text.

use std::collections::HashSet;
use std::io::{self, Write};

use wayfront::level::{Action, Level, Route, Tile};
use wayfront::message;
use wayfront_formats::internal::escape;

use crate::Out;
use crate::describe::{Cost, describe_cells, describe_route, describe_tile, format_events};
use crate::routes::{find_displacements, find_pushed_boxes, get_endpoints};
use crate::table::write_table;
use crate::text_map::draw_map;
use crate::tiles::{count_cells_by_tile, emits_events, get_letter, has_mechanic};

pub fn write_route(out: &mut Out, level: &Level, route: &Route) -> io::Result<()> {
    out.write_message(&describe_route(route))?;
    route.lurd().map_or(Ok(()), |lurd| writeln!(out, "lurd: {lurd}"))?;
    let spent = route.spent().iter().filter(|(_, amount)| *amount > 0);
    let amounts = Vec::from_iter(spent.map(|(name, amount)| format!("{name} {amount}")));
    if !amounts.is_empty() {
        out.write_message(&message!("answer-spent", amounts))?;
    }
    format_events(level, route, out.language).try_for_each(|line| writeln!(out, "{}", line.text))
}

/// The map with the route on it, and the meaning of each letter that is not a tile's own name.
pub fn draw_route(out: &mut Out, level: &Level, route: &Route) -> io::Result<()> {
    let assigned = assign_letters(level);
    let marks = level.tiles().iter().zip(&assigned).map(|(tile, assigned)| {
        let letter = get_letter(tile).or(*assigned);
        if tile.solid {
            ['#', 'X']
        } else if emits_events(tile) {
            [letter.unwrap_or('?'); 2]
        } else {
            [letter.unwrap_or('.'), '*']
        }
    });
    let (marks, [start, end]) = (marks.collect::<Vec<_>>(), get_endpoints(route));
    let portals = find_displacements(route, Action::Teleports).map(|(portal, _)| portal);
    let path = route.path().iter().copied().chain(portals);
    let columns = level.columns();
    draw_map(out, level.rows(), columns, path, |position @ (row, column), is_on_route| {
        match position {
            _ if position == start => 'S',
            _ if position == end => 'G',
            _ => {
                marks[usize::from(level.cells()[row * columns + column])][usize::from(is_on_route)]
            }
        }
    })?;
    let mut legend =
        level.tiles().iter().zip(assigned).filter_map(|(tile, assigned)| Some((tile, assigned?)));
    legend.try_for_each(|(tile, letter)| {
        writeln!(out, "{letter}: {}", out.language.format(&describe_tile(tile)))
    })?;
    match describe_cells(&find_pushed_boxes(route)) {
        Some(cells) => out.write_message(&message!("route-pushed-boxes", cells)),
        None => Ok(()),
    }
}

/// Assigns a letter to each tile in use that has a mechanic and a longer name, such as a Tiled
/// class. An unused letter of the name is preferred.
fn assign_letters(level: &Level) -> Vec<Option<char>> {
    let tile_letters = level.tiles().iter().filter_map(get_letter);
    let mut used_letters: HashSet<_> = tile_letters.chain(['S', 'G', 'X']).collect();
    let assign_letter = |(tile, count): (&Tile, u64)| {
        if count == 0 || tile.solid || !has_mechanic(tile) || get_letter(tile).is_some() {
            return None;
        }
        let name_letters = tile.name.chars().filter(char::is_ascii_alphabetic);
        name_letters.chain('a'..='z').chain('A'..='Z').find(|&letter| used_letters.insert(letter))
    };
    count_cells_by_tile(level).into_iter().map(assign_letter).collect()
}

/// Writes the cost that each further use of `budget` saves. `front` is cheapest first.
pub fn write_front(out: &mut Out, budget: &str, front: &[Route]) -> io::Result<()> {
    let [cost, steps, saving] =
        ["route-heading-cost", "route-heading-steps", "route-heading-saving"]
            .map(|id| out.language.format(&message!(id)));
    let mut table = vec![[escape(budget), cost, steps, saving]];
    let mut previous_cost = None;
    for route in front.iter().rev() {
        let used = route.spent().iter().find(|(name, _)| name == budget);
        let used = used.map_or(0, |&(_, amount)| amount);
        let saved = previous_cost
            .replace(route.cost())
            .map(|previous_cost| Cost(previous_cost - route.cost()));
        table.push([
            used.to_string(),
            Cost(route.cost()).to_string(),
            route.moves().len().to_string(),
            saved.map_or("-".into(), |saved| saved.to_string()),
        ]);
    }
    write_table(out, &table, |_| true)
}
