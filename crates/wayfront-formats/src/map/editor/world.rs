//! The layout of the levels of an LDtk world.

use wayfront::message;

use super::layers::PositionedScene;
use super::matcher::RuleMatcher;
use super::merge::is_essential;
use super::{Project, Scene};
use crate::Result;
use crate::map::Context;
use crate::suggest::list_names;

/// The levels of the world with index `world` that are at the depth nearest 0, with their positions.
pub(super) fn position_levels<'a>(
    project: &'a Project,
    context: &mut Context<'_>,
    world: usize,
) -> Result<Vec<PositionedScene<'a>>> {
    let scenes = || project.scenes.iter().filter(|scene| scene.world == world);
    let Some(depth) = scenes().map(|scene| scene.depth).min_by_key(|depth| depth.unsigned_abs())
    else {
        return Err(context.error(message!("editor-empty-world")));
    };
    let (scenes, omitted): (Vec<_>, Vec<_>) = scenes().partition(|scene| scene.depth == depth);
    if !omitted.is_empty() {
        check_omitted(context, &omitted, depth)?;
        let names = list_names(omitted.iter().map(|scene| scene.name.as_str()));
        context.add_note(message!("editor-omitted-levels", names));
    }
    let corner @ [x, y] = [0, 1]
        .map(|axis| scenes.iter().map(|scene| scene.position[axis]).fold(f64::INFINITY, f64::min));
    context.add_note(message!("editor-world-origin", x, y));
    let shift = |scene: &Scene| [0, 1].map(|axis| scene.position[axis] - corner[axis]);
    Ok(scenes.into_iter().map(|scene| (scene, shift(scene))).collect())
}

/// Fails if a level that is not at `depth` has an endpoint, a pickup or a switch.
fn check_omitted(context: &Context<'_>, omitted: &[&Scene], depth: i64) -> Result<()> {
    let mut matcher = RuleMatcher::new(context);
    for scene in omitted {
        for (item, _) in scene.count_items() {
            let parts = matcher.find_parts(item);
            let mut tiles = parts.iter().map(|&part| &matcher.parts[part]);
            if let Some(tile) = tiles.find(|tile| is_essential(tile, context.options)) {
                let cause = message!(
                    "editor-essential-level-omitted",
                    depth,
                    level = scene.name,
                    level_depth = scene.depth,
                    name = tile.name
                );
                let help = message!("editor-essential-level-omitted-help");
                return Err(context.error(cause).help(help));
            }
        }
    }
    Ok(())
}
