//! Files with several levels. Each file is parsed once, however many of its levels are read.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use wayfront::message;

use super::collection::Collection;
use super::formats::{self, Content, Format};
use super::output::{Map, build_map};
use super::{Context, MapOptions};
use crate::suggest::{list_names, suggest_name};
use crate::{Error, Result};

/// The levels of a map file, from [`read_levels`]. There is at least one. Threads may share it.
pub struct Levels<'a>(Source<'a>);

enum Source<'a> {
    /// A file's only level or the chosen one, with its name.
    One {
        file: &'a str,
        name: String,
        map: Box<Map>,
    },
    Several(ParsedFile<'a>),
}

/// A file of several levels, whose cells are not built yet.
pub(super) struct ParsedFile<'a> {
    /// The state after parsing, which is cloned for each level.
    context: Box<Context<'a>>,
    format: &'static Format,
    collection: Box<dyn Collection>,
    names: Vec<String>,
}

/// Like [`read_map`](crate::read_map), but gives every level of a file that has several, such as
/// an LDtk project or a Sokoban collection, unless [`MapOptions::level`] chooses one.
///
/// ```
/// use wayfront_formats::{MapOptions, read_levels};
///
/// let file = b"; Near\n#####\n#@$.#\n#####\n\n; Far\n######\n#@$ .#\n######\n";
/// let options = MapOptions::default();
/// let levels = read_levels("boxes.xsb", file, None, &options)?;
/// assert_eq!(levels.names(), ["Near", "Far"]);
/// assert_eq!(levels.read(1)?.level.columns(), 6);
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// As `read_map`, or if the file has no level of the name that the options give. Among several
/// levels, an invalid one is an error only when it is read.
pub fn read_levels<'a>(
    name: &'a str,
    bytes: &[u8],
    directory: Option<&'a Path>,
    options: &'a MapOptions,
) -> Result<Levels<'a>> {
    let mut context = Context::new(name, directory, options);
    let make_single = |level: &str, map| {
        Levels(Source::One { file: name, name: level.into(), map: Box::new(map) })
    };
    let parsed = match formats::read(&mut context, bytes)? {
        (format, Content::Cells(grid)) => {
            return Ok(make_single("1", build_map(context, format, *grid)?));
        }
        (format, Content::Levels(collection)) => ParsedFile::new(context, format, collection)?,
    };
    match options.level.as_deref().filter(|_| parsed.format.options.contains(&"level")) {
        Some(requested) => Ok(make_single(requested, parsed.read_requested(requested)?)),
        None if parsed.names.len() == 1 => Ok(make_single("1", parsed.read(0)?)),
        None => Ok(Levels(Source::Several(parsed))),
    }
}

impl<'a> Levels<'a> {
    /// Each level's name, for [`MapOptions::level`]. It is the level's number from 1 if the file has
    /// no other level, or if its own name is missing, taken or a number.
    pub fn names(&self) -> &[String] {
        match &self.0 {
            Source::One { name, .. } => std::slice::from_ref(name),
            Source::Several(parsed) => &parsed.names,
        }
    }

    /// The level at `index` of [`names`](Self::names), in time linear in its cells.
    ///
    /// # Errors
    ///
    /// As [`read_map`](crate::read_map), or if there is no such level.
    pub fn read(&self, index: usize) -> Result<Map> {
        match &self.0 {
            Source::One { map, .. } if index == 0 => Ok((**map).clone()),
            Source::One { file, .. } => Err(Error::malformed(file, message!("map-only-one-level"))),
            Source::Several(parsed) => parsed.read(index),
        }
    }

    /// Reads each level in turn, with its name. Unlike [`read`](Self::read), it never copies a map.
    ///
    /// ```
    /// # use wayfront_formats::{MapOptions, read_levels};
    /// let options = MapOptions::default();
    /// for (name, map) in read_levels("level.txt", b"S.G", None, &options)?.into_maps() {
    ///     assert_eq!((&*name, map?.level.columns()), ("1", 3));
    /// }
    /// # Ok::<(), wayfront_formats::Error>(())
    /// ```
    pub fn into_maps(self) -> impl Iterator<Item = (String, Result<Map>)> + 'a {
        let (only, parsed) = match self.0 {
            Source::One { name, map, .. } => (Some((name, Ok(*map))), None),
            Source::Several(parsed) => (None, Some(parsed)),
        };
        only.into_iter().chain(parsed.into_iter().flat_map(|parsed| {
            let indices = 0..parsed.names.len();
            indices.map(move |index| (parsed.names[index].clone(), parsed.read(index)))
        }))
    }

    /// The only level, or an error that lists them.
    #[doc(hidden)]
    pub fn into_only(self) -> Result<Map> {
        match self.0 {
            Source::One { map, .. } => Ok(*map),
            Source::Several(parsed) => Err(parsed.make_selection_error()),
        }
    }
}

impl<'a> ParsedFile<'a> {
    pub(super) fn new(
        context: Context<'a>,
        format: &'static Format,
        collection: Box<dyn Collection>,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        let name = |(number, name): (usize, &'_ str)| {
            let is_usable = !name.is_empty() && name.parse::<usize>().is_err();
            if is_usable && seen.insert(name.to_owned()) {
                name.to_owned()
            } else {
                number.to_string()
            }
        };
        let names: Vec<_> = (1..).zip(collection.level_names()).map(name).collect();
        if names.is_empty() {
            return Err(context.error(message!("map-no-levels")));
        }
        Ok(Self { context: Box::new(context), format, collection, names })
    }

    fn read(&self, index: usize) -> Result<Map> {
        let Some(name) = self.names.get(index) else {
            let count = self.names.len();
            return Err(self.context.error(message!("map-level-out-of-range", count)));
        };
        let title = format!("{}, level {name}", self.context.name);
        let mut context: Context<'_> = (*self.context).clone();
        if self.names.len() > 1 {
            context.name = &title;
        }
        let grid = self.collection.read_level(&mut context, index)?;
        build_map(context, self.format, grid)
    }

    fn read_requested(&self, requested: &str) -> Result<Map> {
        let requested = requested.trim();
        let by_number = requested.parse::<usize>().ok().map(|number| number.wrapping_sub(1));
        if let Some(index) =
            by_number.or_else(|| self.names.iter().position(|name| name == requested))
        {
            return self.read(index);
        }
        let worlds = self.collection.world_names();
        let is_only_world = worlds.len() == 1 && requested == "world";
        if let Some(world) = worlds.iter().position(|&name| is_only_world || name == requested) {
            let mut context = (*self.context).clone();
            let grid = self.collection.read_world(&mut context, world)?;
            return build_map(context, self.format, grid);
        }
        if requested == "world" && !worlds.is_empty() {
            let error =
                self.context.error(message!("map-several-worlds", names = list_names(worlds)));
            return Err(error.help(message!("map-several-worlds-help")));
        }
        let candidates = self.names.iter().map(String::as_str).chain(worlds);
        let error = self.context.error(message!("map-unknown-level", requested));
        Err(error.help(suggest_name(requested, candidates)))
    }

    /// The error for a caller that needs exactly one level.
    fn make_selection_error(&self) -> Error {
        let (count, names) = (self.names.len(), list_names(self.names.iter().map(String::as_str)));
        let help = match self.collection.world_names().len() {
            0 => message!("map-choose-level-help"),
            1 => message!("map-choose-level-or-world-help"),
            _ => message!("map-choose-level-or-named-world-help"),
        };
        self.context.error(message!("map-several-levels", count, names)).help(help)
    }
}

impl fmt::Debug for Levels<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Levels").field("names", &self.names()).finish_non_exhaustive()
    }
}
