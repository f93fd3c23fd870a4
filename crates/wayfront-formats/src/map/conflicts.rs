//! Options and rules that do not fit the map, where ignoring them could change the answer.

use wayfront::level::{Amounts, Tile};
use wayfront::message;

use super::formats::{FORMATS, Format};
use super::tile_flags::{OPEN, format_default_entry, format_entry};
use super::{Context, Legend};
use crate::suggest::list_names;
use crate::{Message, Result};

pub(super) fn check_conflicts(
    context: &mut Context<'_>,
    format: &Format,
    legend: &Legend,
) -> Result<()> {
    check_format_options(context, format, legend)?;
    check_other_tiles(context, legend)?;
    check_breaks_budget(context, legend)
}

/// Notes each option that belongs to another format, or fails if ignoring it could change the result.
fn check_format_options(context: &mut Context<'_>, format: &Format, legend: &Legend) -> Result<()> {
    let options = context.options;
    for option in options.iter_format_specific().filter(|option| !format.options.contains(option)) {
        let mut owners = FORMATS
            .iter()
            .filter(|other| other.options.contains(&option))
            .map(|owner| Message::new(owner.name_id));
        let first = owners.next().expect("every format-specific option has a format");
        let formats =
            owners.fold(first, |first, second| message!("map-format-pair", first, second));
        let changes_answer = match option {
            "count" if legend.used_tiles().iter().any(|tile| tile.r#box) => continue,
            "level" => !matches!(options.level.as_deref(), Some("1" | "world")),
            "cell" | "threshold" | "crop" => format.has_pixels,
            _ => false,
        };
        if changes_answer {
            let format = Message::new(format.name_id);
            let error = context.error(message!("map-unsupported-option", format, option));
            return Err(error.help(message!("map-unsupported-option-help", formats, option)));
        }
        context.add_note(message!("map-ignored-option", formats, option));
    }
    Ok(())
}

/// Fails if `other_tiles` covers a tile that has a meaning in the format, such as the wall `#`.
fn check_other_tiles(context: &mut Context<'_>, legend: &Legend) -> Result<()> {
    let (options, used) = (context.options, legend.used_tiles());
    let has_start =
        options.without_ends || options.from.is_some() || used.iter().any(|tile| tile.start);
    let has_goal =
        options.without_ends || options.to.is_some() || used.iter().any(|tile| tile.goal);
    let is_overridden = |tile: &&Tile| {
        let is_terrain = tile.solid || tile.enclosed || tile.r#box || tile.target;
        is_terrain || (tile.start && !has_start) || (tile.goal && !has_goal)
    };
    let overridden: Vec<_> = legend.iter_opened_defaults().filter(is_overridden).collect();
    if let Some(first) = overridden.first() {
        let entries = Vec::from_iter(overridden.iter().copied().map(format_default_entry));
        let entries = list_names(entries.iter().map(String::as_str));
        let names = list_names(overridden.iter().map(|tile| &*tile.name));
        let example = format_entry(&first.name, OPEN);
        let error = context.error(message!("map-other-tiles-override", names));
        context.reject_ambiguity(error.help(message!(
            "map-other-tiles-override-help",
            entries,
            example
        )))?;
    }
    if let Some(note) = legend.make_other_tiles_note() {
        context.add_note(note);
    }
    Ok(())
}

/// Fails if the rules declare a budget named `breaks` that nothing spends: it would break no walls.
fn check_breaks_budget(context: &mut Context<'_>, legend: &Legend) -> Result<()> {
    let (options, rules) = (context.options, context.options.rules.rules());
    let Some((_, amount)) = rules.budgets.iter().find(|(name, _)| name == "breaks") else {
        return Ok(());
    };
    let has_breaks = |amounts: &Amounts| amounts.iter().any(|(name, _)| name == "breaks");
    let tiles = options.rules.tiles().unwrap_or_default().iter().chain(options.rules.other_tiles());
    let is_used = (tiles.flat_map(|tile| [&tile.spends, &tile.opens, &tile.needs, &tile.only_if]))
        .chain(rules.leaps.iter().map(|leap| &leap.spends))
        .chain([&rules.step_spends, &rules.goal_holds])
        .any(has_breaks);
    if is_used || options.breaks.is_some() || !legend.used_tiles().iter().any(|tile| tile.solid) {
        return Ok(());
    }
    let error = context.error(message!("map-unused-breaks-budget"));
    let help = message!("map-unused-breaks-budget-help", amount);
    Err(error.help(help))
}
