//! Advice for a level that cannot be searched, or whose search is large.

use std::collections::HashSet;

use wayfront::level::{Level, Rules, Slide, Tile};
use wayfront::message::Message;
use wayfront::{Outcome, Stopped, message};
use wayfront_formats::Map;

use crate::describe::describe_tile;
use crate::tiles::{count_cells_by_tile, find_cells};
use crate::{Stop, json};

const MAX_CAUSES: usize = 4;
/// The base 2 logarithm of the four directions that a state can have.
const DIRECTION_BITS: f64 = 2.0;

/// Describes `error`, from a query on the map in `file`, with help if an endpoint is missing.
pub fn describe_query_error(file: &str, map: &Map, error: &wayfront::Error) -> Message {
    let level = &map.level;
    let help_id = if map.is_from_editor { "advice-mark-in-editor" } else { "advice-mark-in-text" };
    let help = if level.starts().is_empty() {
        Some(message!(help_id, endpoint = "start"))
    } else if level.rules().goal_covered {
        let has_target = find_cells(level, |tile| tile.target).next().is_some();
        (!has_target).then(|| message!("advice-mark-targets"))
    } else {
        let lacks_goal = level.goals().is_empty() && level.rules().goal_holds.is_empty();
        lacks_goal.then(|| message!(help_id, endpoint = "goal"))
    };
    let error = message!("in-file", file, text = error.to_message());
    match help {
        Some(help) => message!("error-with-help", error, help),
        None => error,
    }
}

/// Splits `outcome` into its result, which may be partial, and its stop with advice.
pub fn split_outcome<T>(level: &Level, outcome: Outcome<T, f64>) -> (Option<T>, Option<Stop>) {
    match outcome {
        Outcome::Stopped(Stopped { reason, bound, partial, .. }) => {
            let advice = describe_state_growth(level);
            (partial, Some(Stop { reason, bound: json::number(bound), advice }))
        }
        outcome => (outcome.found(), None),
    }
}

/// The rules that multiply the state count of `level`, largest factor first.
pub fn describe_state_growth(level: &Level) -> Vec<Message> {
    let (rules, mut cell_counts) = (level.rules(), count_cells_by_tile(level));
    cell_counts.retain(|(_, count)| *count > 0);
    // Each cause is paired with the base 2 logarithm of its factor.
    let mut causes = Vec::<(f64, Message)>::new();

    for &(tile, count) in &cell_counts {
        if let Some(fix) = suggest_single_use_fix(rules, tile) {
            let cause = message!("advice-single-use", tile = describe_tile(tile), count, fix);
            causes.push((count as f64, cause));
        }
    }
    for (name, amount) in level.budgets().into_iter().filter(|(_, amount)| *amount > 1) {
        causes.push(((amount as f64).log2(), message!("advice-budget", name, amount)));
    }

    let count_cells = |predicate: fn(&Tile) -> bool| -> u64 {
        cell_counts.iter().filter(|(tile, _)| predicate(tile)).map(|(_, count)| count).sum()
    };
    let box_count = count_cells(|tile| tile.r#box);
    if box_count > 0 {
        let cells_per_box = count_cells(|tile| !tile.solid) as f64 / box_count as f64;
        let bits = box_count as f64 * cells_per_box.log2().max(1.0);
        causes.push((bits, message!("advice-boxes", box_count)));
    }
    let switched_budgets =
        HashSet::<&String>::from_iter(cell_counts.iter().flat_map(|(tile, _)| {
            tile.toggles.iter().chain(tile.sets.iter().map(|(name, _)| name))
        }));
    if let count @ 1.. = switched_budgets.len() {
        causes.push((count as f64, message!("advice-switches", count)));
    }
    if count_cells(|tile| tile.slides == Some(Slide::Ahead)) > 0 {
        causes.push((DIRECTION_BITS, message!("advice-ice")));
    }
    if rules.turn_cost > 0.0 || rules.reverse_cost > Some(0.0) {
        let key = if rules.turn_cost > 0.0 { "turn_cost" } else { "reverse_cost" };
        causes.push((DIRECTION_BITS, message!("advice-heading", key)));
    }

    if causes.is_empty() {
        return vec![message!("advice-map-size", rows = level.rows(), columns = level.columns())];
    }
    causes.sort_by(|left, right| right.0.total_cmp(&left.0));
    causes.into_iter().take(MAX_CAUSES).map(|(_, cause)| cause).collect()
}

/// `None` unless each cell of `tile` adds a bit to the state.
fn suggest_single_use_fix(rules: &Rules, tile: &Tile) -> Option<Message> {
    let is_required = |name: &String| rules.goal_holds.iter().any(|(held, _)| held == name);
    if tile.gives.iter().any(|(name, _)| is_required(name)) {
        Some(message!("advice-use-fewer"))
    } else if !tile.gives.is_empty() {
        Some(message!("advice-replace-gives"))
    } else if !tile.opens.is_empty() {
        Some(message!("advice-replace-opens"))
    } else {
        tile.collapses.then(|| message!("advice-replace-collapses"))
    }
}
