//! An explanation as text, which takes a screen or two for any size of input.

mod layers;
mod paragraphs;

use std::io;

use wayfront::Outcome;

use super::board_layout::{BoardLayout, Grid};
use super::decision::{derive_decisions, find_final_arrival};
use super::formatter::ExplanationFormatter;
use super::subject::{SampledRoute, is_complete};
use crate::describe::Cost;
use crate::table::write_table;
use crate::text_map::draw_map;
use crate::{Out, localize};
use paragraphs::{LINE_WIDTH, elide_middle, write_heading, write_paragraph};

const MAX_DRAWN_ROWS: usize = 16;
const MAX_LATER_ARRIVALS: usize = 4;
const MAX_ROUTE_POSITIONS: usize = 18;
const MAX_CURVE_POINTS: u64 = 11;

pub fn write_explanation(out: &mut Out, formatter: &ExplanationFormatter<'_>) -> io::Result<()> {
    let grid = match &formatter.subject.layout {
        BoardLayout::Grid(grid) if grid.rows <= MAX_DRAWN_ROWS && grid.columns <= LINE_WIDTH => {
            Some(grid)
        }
        _ => None,
    };
    write_paragraph(out, &formatter.format_question(), false)?;
    write_paragraph(out, &formatter.format_answer(), false)?;
    write_heading(out, &localize!(formatter, "explain-heading-why"))?;
    write_bullets(out, &formatter.format_optimality())?;
    layers::write_layers(out, formatter, grid)?;
    write_later_arrivals(out, formatter)?;
    write_heading(out, &localize!(formatter, "explain-heading-naive"))?;
    write_paragraph(out, &formatter.format_naive_comparison().join(" "), false)?;
    write_route(out, formatter, grid)?;
    write_curve(out, formatter)?;
    write_state_counts(out, formatter)?;
    formatter.format_truncation_note().map_or(Ok(()), |note| write_paragraph(out, &note, false))
}

fn write_bullets(out: &mut Out, texts: &[String]) -> io::Result<()> {
    texts.iter().try_for_each(|text| write_paragraph(out, &format!("- {text}"), true))
}

/// Lists the arrivals on the route that were not the first at their positions.
fn write_later_arrivals(out: &mut Out, formatter: &ExplanationFormatter<'_>) -> io::Result<()> {
    let trace = &formatter.subject.record.pruned;
    let (Some(arrivals), Outcome::Found(route)) = (&trace.arrivals, &trace.outcome) else {
        return Ok(());
    };
    let decisions = derive_decisions(formatter.subject, arrivals, false);
    let parent = |&index: &usize| arrivals[index].parent.map(|parent| parent as usize);
    let ancestors = std::iter::successors(find_final_arrival(arrivals, route), parent);
    let later_arrivals: Vec<_> =
        ancestors.filter_map(|index| Some((index, decisions[index].other?))).collect();
    if later_arrivals.is_empty() {
        return Ok(());
    }
    write_heading(out, &localize!(formatter, "explain-heading-later-arrivals"))?;
    let format_line = |&(index, other): &(usize, u32)| {
        let (waypoint, other) = (arrivals[index].waypoint, arrivals[other as usize].waypoint);
        let decision = formatter.format_decision(decisions[index].rationale, waypoint, Some(other));
        format!(
            "{}: {} {decision}",
            formatter.format_location(waypoint.position),
            formatter.format_reached(waypoint)
        )
    };
    // Consecutive arrivals with the same pair of labels are listed once.
    let mut distinct = later_arrivals.clone();
    distinct.reverse();
    distinct.dedup_by_key(|&mut (index, other)| {
        [index, other as usize].map(|index| arrivals[index].waypoint.label)
    });
    let mut lines: Vec<_> = distinct.iter().take(MAX_LATER_ARRIVALS).map(format_line).collect();
    let omitted_count = later_arrivals.len() - lines.len();
    lines.extend(
        (omitted_count > 0).then(|| localize!(formatter, "answer-more", count = omitted_count)),
    );
    write_bullets(out, &lines)
}

fn write_route(
    out: &mut Out,
    formatter: &ExplanationFormatter<'_>,
    grid: Option<&Grid<'_>>,
) -> io::Result<()> {
    let (layout, SampledRoute { cell_indices, length }) =
        (&formatter.subject.layout, &formatter.subject.route);
    if cell_indices.is_empty() {
        return Ok(());
    }
    write_heading(out, &localize!(formatter, "explain-heading-route"))?;
    if let Some(grid) = grid {
        let path: Vec<_> =
            cell_indices.iter().filter_map(|&index| layout.to_position(index)).collect();
        draw_map(
            out,
            grid.rows,
            grid.columns,
            path.iter().copied(),
            |cell, is_on_route| match grid.get_mark(cell) {
                mark if !is_on_route => mark,
                _ if path.first() == Some(&cell) => 'S',
                _ if path.last() == Some(&cell) => 'G',
                '.' => '*',
                '#' => 'X',
                mark => mark,
            },
        )?;
        let legend = wayfront::message!(formatter.subject.messages.route_legend);
        let has_broken_wall = path.iter().any(|&cell| grid.get_tile(cell).is_blocked());
        out.write_message(&wayfront::message!("solution-legend", legend, has_broken_wall))?;
    }
    let mut names: Vec<_> =
        cell_indices.iter().map(|&index| layout.format_position(index)).collect();
    // Consecutive positions of a sampled route are not moves.
    if (cell_indices.len() as u64) < *length {
        names.splice(1..names.len() - 1, ["...".to_owned()]);
    } else {
        names = elide_middle(names, MAX_ROUTE_POSITIONS, "...".into());
    }
    write_paragraph(out, &names.join(" > "), false)
}

fn write_curve(out: &mut Out, formatter: &ExplanationFormatter<'_>) -> io::Result<()> {
    let points = formatter.subject.sample_curve(MAX_CURVE_POINTS);
    if points.is_empty() {
        return Ok(());
    }
    write_heading(out, &localize!(formatter, "explain-heading-curve"))?;
    let mut rows = [vec![formatter.format_resource_name()], vec![formatter.format_answer_name()]];
    for (used, answer) in points {
        rows[0].push(used.to_string());
        rows[1].push(Cost(answer).to_string());
    }
    write_table(out, &rows, |column| column > 0)
}

fn write_state_counts(out: &mut Out, formatter: &ExplanationFormatter<'_>) -> io::Result<()> {
    write_heading(out, &localize!(formatter, "explain-heading-counts"))?;
    let names = ["explain-rule-naive", "explain-rule-full", "explain-rule-pruned"]
        .map(|id| localize!(formatter, id));
    let rows = names.into_iter().zip(formatter.subject.traces()).map(|(name, (_, trace))| {
        let states = format!("{}{}", trace.kept, if is_complete(trace) { "" } else { "+" });
        let mut row = vec![name, states, formatter.format_result(trace)];
        row.extend(
            formatter.subject.is_wrong(trace).then(|| localize!(formatter, "explain-wrong")),
        );
        row
    });
    write_table(out, &rows.collect::<Vec<_>>(), |column| column == 1)
}
