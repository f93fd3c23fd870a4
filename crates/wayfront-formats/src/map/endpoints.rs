//! The start and the goal, from the options or by default.

use wayfront::level::Level;
use wayfront::message;

use super::Context;
use super::frame::Frame;
use crate::Result;

/// Sets the endpoints that the options give, and defaults for the others if the map marks none.
pub(super) fn set_endpoints(context: &mut Context<'_>, level: &mut Level) -> Result<()> {
    let (mut from, mut to) = (context.options.from, context.options.to);
    if level.starts().is_empty() && level.goals().is_empty() && allows_default_endpoints(context) {
        let frame = context.frame.unwrap_or(Frame::from_size(level.rows(), level.columns()));
        let [top_left, .., bottom_right] = frame.corners();
        let is_open = |position| level.get(position).is_some_and(|tile| !tile.solid);
        let (start, goal, kind) = match frame.find_gaps(is_open).as_deref() {
            Some(&[first, second]) if from == Some(second) || to == Some(first) => {
                (second, first, "gap")
            }
            Some(&[first, second]) => (first, second, "gap"),
            _ => (top_left, bottom_right, "corner"),
        };
        let needs_goal =
            to.is_none() && level.rules().goal_holds.is_empty() && !level.rules().goal_covered;
        let [start_text, goal_text] = [start, goal].map(|(row, column)| format!("{row},{column}"));
        match (from.is_none(), needs_goal) {
            (true, true) => context.add_note(message!(
                "map-default-endpoints",
                kind,
                start = start_text,
                goal = goal_text
            )),
            (true, false) => {
                context.add_note(message!("map-default-start", kind, start = start_text))
            }
            (false, true) => context.add_note(message!("map-default-goal", kind, goal = goal_text)),
            (false, false) => {}
        }
        (from, to) = (from.or(Some(start)), to.or(needs_goal.then_some(goal)));
    }
    if let Some(start) = from {
        let is_unknown = level.get(start).is_some_and(|tile| tile.solid && tile.name == "unknown");
        if is_unknown && context.options.from.is_some() {
            let cause = message!("map-start-in-unknown-space", row = start.0, column = start.1);
            return Err(context.error(cause).help(message!("map-start-in-unknown-space-help")));
        }
        level.set_starts([start]).map_err(|error| {
            let error = error.to_message();
            if context.options.from.is_some() {
                return context.error(error).help(message!("map-invalid-start-help"));
            }
            context
                .error(message!("map-invalid-default-start", error))
                .help(message!("map-invalid-default-start-help"))
        })?;
    }
    if let Some(goal) = to {
        let help = message!("map-invalid-goal-help");
        level.set_goals([goal]).map_err(|error| context.error(error.to_message()).help(help))?;
    }
    Ok(())
}

/// Rules that define start or goal tiles imply that the map should mark them. Without `other_tiles`
/// the defaults still apply, which the compatibility promise requires.
fn allows_default_endpoints(context: &Context<'_>) -> bool {
    let rules = &context.options.rules;
    let defines_markers =
        rules.tiles().unwrap_or_default().iter().any(|tile| tile.start || tile.goal);
    let requires_markers = defines_markers && rules.other_tiles().is_some();
    context.has_default_endpoints && !context.options.without_ends && !requires_markers
}
