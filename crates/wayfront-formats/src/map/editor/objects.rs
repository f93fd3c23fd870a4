//! Adds the objects that match a rule to the canvas.

use std::collections::{BTreeMap, BTreeSet};

use wayfront::level;
use wayfront::message;

use super::canvas::Canvas;
use super::item::Item;
use super::layers::PositionedScene;
use super::matcher::PartIndex;
use super::merge::{has_effect, is_barrier, merge_amounts};
use super::{Object, ObjectLabel};
use crate::map::Context;
use crate::suggest::list_names;
use crate::{Message, Result};

/// Estimated memory that a level and its searches use for each cell of a single-use object.
const BYTES_PER_SHARED_CELL: u64 = 320;

/// Maximum number of objects that a note lists.
const MAX_LISTED: usize = 16;

/// The distinct objects that a note lists, each by its name or else by its label.
#[derive(Default)]
struct ObjectList<'a>(BTreeMap<String, Option<&'a ObjectLabel>>);

impl<'a> ObjectList<'a> {
    fn add_name(&mut self, name: &str) {
        self.0.insert(name.to_owned(), None);
    }

    fn add_label(&mut self, label: &'a ObjectLabel) {
        self.0.insert(format!("{label:?}"), Some(label));
    }

    /// `None` if the list is empty.
    fn to_message(&self) -> Option<Message> {
        let names =
            Vec::from_iter(self.0.iter().take(MAX_LISTED).map(|(name, label)| match label {
                Some(label) => label.to_message(),
                None => list_names([name.as_str()]),
            }));
        (!names.is_empty()).then(|| match self.0.len() - names.len() {
            0 => message!("names-complete", names),
            omitted_count => message!("names-truncated", names, omitted_count),
        })
    }
}

pub(super) fn add_objects(
    context: &mut Context<'_>,
    canvas: &mut Canvas,
    scenes: &[PositionedScene<'_>],
) -> Result<()> {
    let mut starts = Vec::new();
    let [mut ignored, mut on_solid] = [const { BTreeSet::new() }; 2];
    let (mut classless, mut off_map) = (ObjectList::default(), ObjectList::default());
    let objects = scenes.iter().flat_map(|&(scene, level_position)| {
        scene.objects.iter().map(move |object| (object, level_position))
    });
    for (object, level_position) in objects {
        let parts = find_oriented_parts(context, canvas, object)?;
        let tiles = || parts.iter().map(|&part| &canvas.matcher.parts[part]);
        let Some(first) = tiles().next_back() else {
            match [&object.class]
                .into_iter()
                .chain(&object.tile.names)
                .find(|class| !class.is_empty())
            {
                Some(class) => _ = ignored.insert(class.clone()),
                None if object.name.is_empty() => classless.add_label(&object.label),
                None => classless.add_name(&object.name),
            };
            continue;
        };
        let to_cells = |point| canvas.grid.locate(point, level_position);
        let cells = canvas.rasterizer.find_cells(
            &object.shape,
            to_cells,
            tiles().any(is_barrier),
            context.memory.remaining_bytes,
        )?;
        let is_start = tiles().any(|tile| tile.start) && context.options.from.is_none();
        let is_solid = tiles().any(|tile| tile.solid);
        if cells.is_empty() && !is_solid && tiles().any(has_effect) {
            let (object, name) = (object.label.to_message(), &first.name);
            return Err(context.error(message!("editor-object-off-map", object, name)));
        } else if cells.is_empty() {
            off_map.add_label(&object.label);
        } else if !is_solid
            && cells.iter().all(|&cell| canvas.iter_parts(cell).any(|tile| tile.solid))
        {
            let (row, column) = canvas.get_position(cells[0]);
            on_solid.insert(format!("{} ({row},{column})", first.name));
        }
        for &cell in &cells {
            canvas.push_parts(&mut context.memory, cell, &parts)?;
        }
        link_cells(context, canvas, &parts, &cells)?;
        if is_start && !cells.is_empty() {
            context.memory.charge(size_of_val(&cells[..]) as u64)?;
            starts.push((object, cells));
        }
    }
    let is_solid = |&cell: &usize| canvas.iter_parts(cell).any(|tile| tile.solid);
    if let Some((object, cells)) = starts.iter().find(|(_, cells)| cells.iter().all(is_solid)) {
        let (row, column) = canvas.get_position(cells[0]);
        let cause = message!(
            "editor-start-object-on-solid",
            row,
            column,
            object = object.label.to_message()
        );
        return Err(context.error(cause).help(message!("editor-start-on-solid-help")));
    }
    let list = |names: &BTreeSet<String>| {
        (!names.is_empty()).then(|| list_names(names.iter().map(String::as_str)))
    };
    let notes = [
        list(&ignored).map(|names| message!("editor-ignored-classes", names)),
        classless.to_message().map(|names| message!("editor-ignored-classless", names)),
        off_map.to_message().map(|names| message!("editor-ignored-off-map", names)),
        list(&on_solid).map(|names| message!("editor-objects-on-solid", names)),
    ];
    notes.into_iter().flatten().for_each(|note| context.add_note(note));
    Ok(())
}

/// The parts for `object`, with its orientation applied to their directions.
fn find_oriented_parts(
    context: &Context<'_>,
    canvas: &mut Canvas,
    object: &Object,
) -> Result<Vec<PartIndex>> {
    let mut parts = canvas.matcher.find_parts(Item::Object(object));
    for part in &mut parts {
        let is_tile = object.orientation.flags != 0;
        let problem = match canvas.matcher.orient_part(*part, object.orientation) {
            Some(oriented) if is_tile || oriented == *part => {
                *part = oriented;
                continue;
            }
            Some(_) => "ambiguous",
            None => "oblique",
        };
        let (name, degrees) = (&canvas.matcher.parts[*part].name, object.orientation.degrees);
        let error = context.error(message!(
            "editor-object-rotated",
            name,
            degrees,
            problem,
            object = object.label.to_message()
        ));
        return Err(error.help(message!("editor-object-rotated-help")));
    }
    Ok(parts)
}

/// Records that `parts` open or give once for all of `cells`. A box cannot be shared.
pub(super) fn link_cells(
    context: &mut Context<'_>,
    canvas: &Canvas,
    parts: &[PartIndex],
    cells: &[usize],
) -> Result<()> {
    if cells.len() < 2 {
        return Ok(());
    }
    let (mut opens, mut gives) = (Vec::new(), Vec::new());
    for tile in parts.iter().map(|&part| &canvas.matcher.parts[part]) {
        if tile.r#box {
            let ((row, column), count) = (canvas.get_position(cells[0]), cells.len());
            let cause = message!("editor-box-too-large", row, column, count, name = tile.name);
            let help = message!("editor-box-too-large-help");
            return Err(context.error(cause).help(help));
        }
        if !tile.joined {
            merge_amounts(&mut opens, &tile.opens, u64::saturating_add);
            merge_amounts(&mut gives, &tile.gives, u64::saturating_add);
        }
    }
    if !opens.is_empty() || !gives.is_empty() {
        context.memory.charge(BYTES_PER_SHARED_CELL * cells.len() as u64)?;
        let mut positions = context.memory.reserve(cells.len())?;
        positions.extend(cells.iter().map(|&cell| canvas.get_position(cell)));
        context.objects.push(level::Object { opens, gives, cells: positions });
    }
    Ok(())
}
