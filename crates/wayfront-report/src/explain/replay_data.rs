//! The page's data, in the shape that `page/replay.d.ts` gives.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use wayfront::record::{Fact, Loss};

use super::board_layout::BoardLayout;
use super::formatter::{ExplanationFormatter, format_short_label, get_glyph, has_short_label};
use super::heat::build_heat_map;
use super::sampling::sample_items;
use super::subject::{Subject, is_complete};
use super::text_table::TextTable;
use super::trace_columns::{TraceColumns, build_columns, encode_index};
use crate::Language;

/// A larger board cannot be drawn cell by cell.
const MAX_DRAWN_CELLS: u64 = 40_000;
/// The maximum number of starts, goals and waypoints after the loss in a summary, and of points in
/// any curve.
const MAX_MARKS: u64 = 500;
/// A tile is compared with only this many others for deduplication, which keeps that linear.
const MAX_COMPARED_TILES: usize = 16;

#[derive(Serialize)]
struct ReplayData<'a> {
    #[serde(flatten)]
    rest: Value,
    runs: Option<Runs>,
    texts: TextTable<'a>,
}

#[derive(Serialize)]
struct Runs {
    pruned: TraceColumns,
    naive: TraceColumns,
}

/// The JSON with every arrival, if all were recorded and the board can be drawn.
pub fn serialize_replay(subject: &Subject<'_>, language: Language) -> Option<String> {
    let (record, (rows, columns)) = (&subject.record, subject.layout.size());
    // Stones and lines have one more position, index 0.
    let is_drawable = rows * columns <= MAX_DRAWN_CELLS + 1;
    if !(is_drawable && is_complete(&record.pruned) && is_complete(&record.naive)) {
        return None;
    }
    let mut texts = TextTable::new(subject);
    let pruned = build_columns(subject, &record.pruned, false, &mut texts)?;
    let naive = build_columns(subject, &record.naive, true, &mut texts)?;
    Some(serialize_data(subject, language, Some(Runs { pruned, naive }), texts))
}

pub fn serialize_summary(subject: &Subject<'_>, language: Language) -> String {
    serialize_data(subject, language, None, TextTable::new(subject))
}

fn serialize_data(
    subject: &Subject<'_>,
    language: Language,
    runs: Option<Runs>,
    mut texts: TextTable,
) -> String {
    let (record, is_summary) = (&subject.record, runs.is_none());
    let shows_naive = subject.shows_naive();
    let traces = subject.traces().into_iter().skip(usize::from(!shows_naive));
    let counts = Vec::from_iter(traces.map(|(rule, trace)| {
        json!({
            "rule": rule,
            "states": trace.kept,
            "complete": is_complete(trace),
            "answer": texts.add(|formatter| formatter.format_result(trace)),
            "wrong": subject.is_wrong(trace),
        })
    }));
    let points = subject.sample_curve(MAX_MARKS);
    let curve = (!points.is_empty()).then(|| {
        let used_name = texts.add(ExplanationFormatter::format_resource_name);
        let answer_name = texts.add(ExplanationFormatter::format_answer_name);
        json!({ "points": points, "usedName": used_name, "answerName": answer_name })
    });
    // A summary has only the labels that its loss names.
    let mut labels: Vec<_> = (0..if is_summary { 0 } else { record.labels.len() as u32 }).collect();
    let loss = record.loss.as_ref().filter(|_| shows_naive);
    let loss = loss.map(|loss| serialize_loss(loss, is_summary, &mut labels));
    let labels: Vec<_> =
        labels.iter().map(|&index| serialize_label(subject, index, &mut texts)).collect();
    let contrast = if shows_naive {
        texts.add_all(ExplanationFormatter::format_naive_comparison)
    } else {
        Vec::new()
    };
    let rest = json!({
        "lang": language.code(),
        "problem": subject.name,
        // A page may be shared, so it must not reveal the user's directories.
        "source": Path::new(&subject.source).file_name().unwrap_or_default().to_string_lossy(),
        "title": texts.add(ExplanationFormatter::format_title),
        "question": texts.add(ExplanationFormatter::format_question),
        "answer": texts.add(ExplanationFormatter::format_answer),
        "mistake": subject.check.map(|_| serialize_mistake(&mut texts)),
        "why": texts.add_all(ExplanationFormatter::format_optimality),
        "notes": texts.add_all(|formatter| formatter.format_page_notes(is_summary)),
        "layout": serialize_layout(&subject.layout, is_summary, &mut texts),
        "labels": labels,
        "labelName": subject.has_fact(has_short_label).then(|| texts.add(ExplanationFormatter::format_short_label_name)),
        "route": subject.route.cell_indices,
        "events": serialize_events(subject, &mut texts),
        "counts": counts,
        "curve": curve,
        "contrast": { "texts": contrast, "loss": loss },
        "heat": is_summary.then(|| build_heat_map(subject)),
    });
    serde_json::to_string(&ReplayData { rest, runs, texts }).expect("every key is a string")
}

fn serialize_mistake(texts: &mut TextTable) -> Vec<Value> {
    let parts = texts.add_all(|formatter| formatter.format_findings().concat());
    parts.chunks(2).map(|finding| json!({ "label": finding[0], "text": finding[1] })).collect()
}

fn serialize_events(subject: &Subject<'_>, texts: &mut TextTable) -> Vec<Value> {
    let text_indices = texts
        .add_all(|formatter| formatter.format_events().into_iter().map(|line| line.text).collect());
    let lines = ExplanationFormatter::new(subject, Language::English).format_events();
    lines
        .iter()
        .zip(text_indices)
        .map(|(line, text)| json!({ "step": line.last_step, "text": text }))
        .collect()
}

fn serialize_loss(loss: &Loss, is_summary: bool, labels: &mut Vec<u32>) -> Value {
    let waypoints: Vec<_> = loss.lost.last().into_iter().chain(&loss.onward).copied().collect();
    let mut waypoints = sample_items(&waypoints, if is_summary { MAX_MARKS } else { u64::MAX });
    for waypoint in waypoints.iter_mut().filter(|_| is_summary) {
        labels.push(waypoint.label);
        waypoint.label = labels.len() as u32 - 1;
    }
    let (cell_indices, label_indices): (Vec<_>, Vec<_>) =
        waypoints.iter().map(|waypoint| (waypoint.position, waypoint.label)).unzip();
    json!({
        "cellIndex": cell_indices.first(),
        "naive": encode_index(loss.naive_index.filter(|_| !is_summary)),
        "pruned": encode_index(loss.pruned_index.filter(|_| !is_summary)),
        "onward": { "cellIndex": cell_indices, "label": label_indices },
    })
}

fn serialize_label(subject: &Subject<'_>, label: u32, texts: &mut TextTable) -> Value {
    let facts = subject.get_facts(label);
    // The fewest used, the most left, the most keys and the highest speed come first.
    let rank = |fact: &Fact| match fact {
        Fact::Used(used) => *used as f64,
        Fact::Left(_, left) => -(*left as f64),
        Fact::Keys(keys) => -keys.iter().map(|(_, count)| *count as f64).sum::<f64>(),
        Fact::Speed(speed) => -f64::from(*speed),
        _ => 0.0,
    };
    let speed = |fact: &Fact| if let Fact::Speed(speed) = fact { Some(*speed) } else { None };
    json!({
        "short": format_short_label(&subject.layout, facts),
        "text": texts.add(|formatter| formatter.format_label(label)),
        "rank": facts.iter().map(rank).sum::<f64>() + 0.0,
        "speed": facts.iter().find_map(speed).unwrap_or(0),
        "fire": facts.contains(&Fact::Hazard),
    })
}

fn serialize_layout(layout: &BoardLayout<'_>, is_summary: bool, texts: &mut TextTable) -> Value {
    match layout {
        BoardLayout::Grid(grid) => {
            // Only the tiles in use, without duplicates.
            let (mut tiles, mut cells) = (Vec::new(), Vec::new());
            let mut indices = vec![None; grid.tiles.len()];
            for index in grid.cells().take_while(|_| !is_summary).map(&grid.get_tile_index) {
                cells.push(*indices[index].get_or_insert_with(|| {
                    let tile = &grid.tiles[index];
                    let name = texts.add(|formatter| formatter.format_tile_name(tile));
                    let tile = json!({ "kind": tile.kind, "glyph": get_glyph(tile), "name": name });
                    tiles
                        .iter()
                        .take(MAX_COMPARED_TILES)
                        .position(|existing| *existing == tile)
                        .unwrap_or_else(|| {
                            tiles.push(tile);
                            tiles.len() - 1
                        })
                }));
            }
            let [starts, goals, exits] = [&grid.starts, &grid.goals, &grid.exits].map(|cells| {
                let cells = sample_items(cells, if is_summary { MAX_MARKS } else { u64::MAX });
                cells.into_iter().map(|cell| layout.to_cell_index(cell)).collect::<Vec<_>>()
            });
            json!({
                "kind": "grid", "rows": grid.rows, "columns": grid.columns,
                "tiles": tiles, "cells": cells, "starts": starts, "goals": goals, "exits": exits,
            })
        }
        BoardLayout::Stones(stones) => {
            let drawn = 1..=if is_summary { 0 } else { stones.count() };
            let banned: Vec<_> = drawn.filter(|&stone| stones.is_banned(stone)).collect();
            json!({ "kind": "stones", "count": stones.count(), "banned": banned })
        }
        BoardLayout::Line { last, start, goal } => {
            json!({ "kind": "line", "last": last, "start": start, "goal": goal })
        }
    }
}
