//! Generates an initial rules file for a map.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};
use std::fmt::{self, Write};
use std::path::Path;

use toml_writer::{TomlWrite, WriteTomlValue};
use wayfront::message;

use super::formats::{self, Content};
use super::guess::{Guess, Guesser};
use super::tile_counts::{Group, TileCounts};
use super::tile_flags::{GOAL, OPEN, SOLID, START, format_entry, write_assignment};
use super::{Context, MapOptions, read_levels};
use crate::catalog::ENGLISH;
use crate::{ErrorKind, Message, Note, Result, RulesFile, Text};

/// Maximum number of commented-out names in one group, which keeps the file short enough to read.
const MAX_LISTED: usize = 60;

/// A first rules file for a map, from [`init`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FirstRules {
    /// The rules file.
    pub text: String,
    /// What the user still has to specify.
    pub notes: Vec<Note>,
}

/// Writes a commented rules file that lists the layers, tiles, properties and objects of every
/// level of a map with their counts, and guesses from their names what they are.
///
/// The arguments are those of [`read_map`](crate::read_map), but the options' rules are not used.
/// It reads the map up to three times, to check that it loads under what is written.
///
/// ```
/// use wayfront_formats::{MapOptions, init};
///
/// let rules = init("level.txt", b"S~#\n.~G\n", None, &MapOptions::default())?;
/// assert!(rules.text.contains("\"~\" = {}  # 2"));
/// # Ok::<(), wayfront_formats::Error>(())
/// ```
///
/// # Errors
///
/// If the map does not load under any rules.
pub fn init(
    name: &str,
    bytes: &[u8],
    directory: Option<&Path>,
    options: &MapOptions,
) -> Result<FirstRules> {
    let make_options = |rules: &str| {
        let max_bytes = options.max_bytes.unwrap_or(u64::MAX);
        let rules = RulesFile::read(&Text::within("rules.toml", rules.to_owned(), max_bytes)?)?;
        Ok(options.clone().rules(&rules).without_ends().allow_ambiguity())
    };
    let check_rules = |rules: &str| {
        let options = make_options(rules)?;
        read_levels(name, bytes, directory, &options)?
            .into_maps()
            .try_for_each(|(_, map)| map.map(drop))
    };
    let permissive_options = make_options("other_tiles = {}")?;
    let tile_counts = count_tiles(&mut Context::new(name, directory, &permissive_options), bytes)?;
    if let Some(text) = tile_counts.rules {
        return Ok(FirstRules { text: text.into(), notes: Vec::new() });
    }
    let mut context = Context::new(name, directory, &permissive_options);
    let (mut text, guesses) = format_rules(&tile_counts, true);
    if let Err(error) = check_rules(&text) {
        if error.kind() == ErrorKind::TooLong {
            return Err(error);
        }
        text = format_rules(&tile_counts, false).0;
        check_rules(&text)?;
        context.notes.push(error.to_note(message!("map-init-invalid-guesses")));
    } else if !guesses.is_empty() || !tile_counts.groups.contains_key(&Group::Colors) {
        for (flags, note) in [
            (SOLID, message!("map-init-no-wall")),
            (START, message!("map-init-no-start")),
            (GOAL, message!("map-init-no-goal")),
        ] {
            if !guesses.contains(&Guess::Flags(flags)) {
                context.add_note(note);
            }
        }
    }
    Ok(FirstRules { text, notes: context.notes })
}

fn count_tiles(context: &mut Context<'_>, bytes: &[u8]) -> Result<TileCounts> {
    let mut tile_counts = TileCounts::default();
    #[cfg(feature = "image")]
    if formats::is_picture(bytes) {
        super::picture::count_colors(context, bytes, &mut tile_counts)?;
        return Ok(tile_counts);
    }
    match formats::read(context, bytes)?.1 {
        Content::Cells(grid) => tile_counts.add_cells(*grid),
        Content::Levels(collection) if collection.default_rules().is_some() => {
            tile_counts.rules = collection.default_rules()
        }
        Content::Levels(collection) => match collection.count_tiles() {
            Some(counts) => tile_counts = counts,
            None => {
                for index in 0..collection.level_names().len() {
                    tile_counts.add_cells(collection.read_level(&mut context.clone(), index)?);
                }
            }
        },
    }
    Ok(tile_counts)
}

/// The rules file, and the guesses that it applies. Unless `applies_guesses`, all are comments.
fn format_rules(tile_counts: &TileCounts, applies_guesses: bool) -> (String, HashSet<Guess>) {
    let (mut tiles, mut file) = (RulesWriter::default(), RulesWriter::default());
    let guesses =
        tiles.write_tiles(tile_counts, applies_guesses).expect("writing to a String cannot fail");
    let budgets = guesses.iter().filter_map(Guess::budget).collect();
    file.write_preamble(tile_counts, &budgets, applies_guesses)
        .expect("writing to a String cannot fail");
    (file.0 + &tiles.0, guesses)
}

/// Writes TOML in which any entry or table header may be commented out.
#[derive(Default)]
struct RulesWriter(String);

impl RulesWriter {
    /// Everything up to and including the header of `[tiles]`.
    fn write_preamble(
        &mut self,
        tile_counts: &TileCounts,
        budgets: &BTreeSet<&str>,
        applies_guesses: bool,
    ) -> fmt::Result {
        let has_group = |group| tile_counts.groups.contains_key(&group);
        self.write_comment(&message!("map-init-introduction"))?;
        self.write_entry("version", 1, true)?;
        self.write_entry("moves", 8, false)?;
        self.0.newline()?;
        self.write_comment(&message!("map-init-other-tiles"))?;
        self.write_entry("other_tiles", OPEN, !has_group(Group::Colors))?;
        self.write_header("budgets", true)?;
        budgets.iter().try_for_each(|budget| self.write_entry(budget, 0, true))?;
        if budgets.is_empty() {
            self.write_entry("key", 0, false)?;
        }
        // Even an empty table would replace the default legend of a text map.
        self.write_header("tiles", applies_guesses || !has_group(Group::Cells))
    }

    /// The entries of `[tiles]` by group and descending count. Returns the applied guesses.
    fn write_tiles(
        &mut self,
        tile_counts: &TileCounts,
        applies_guesses: bool,
    ) -> Result<HashSet<Guess>, fmt::Error> {
        let guesser = Guesser::new(tile_counts);
        let (mut guesses, mut defined_names) = (HashSet::new(), HashSet::new());
        for (&group, counts) in &tile_counts.groups {
            self.0.newline()?;
            self.write_comment(&group.heading())?;
            let mut counts = Vec::from_iter(counts);
            counts.sort_by_key(|&(_, count)| Reverse(count));
            let mut disabled_count = 0;
            for (name, count) in counts {
                let guess = guesser.guess_tile(group, name);
                let is_enabled = guess.is_some() && applies_guesses && defined_names.insert(name);
                let guess = guess.unwrap_or(Guess::Flags(OPEN));
                disabled_count += usize::from(!is_enabled);
                if is_enabled || disabled_count <= MAX_LISTED {
                    self.begin_line(is_enabled)?;
                    write!(self.0, "{}  ", format_entry(name, &guess))?;
                    self.write_comment_line(count)?;
                }
                guesses.extend(is_enabled.then_some(guess));
            }
            if disabled_count > MAX_LISTED {
                self.write_comment(&message!(
                    "map-init-omitted",
                    count = disabled_count - MAX_LISTED
                ))?;
            }
        }
        if tile_counts.groups.contains_key(&Group::Layers) {
            self.0.newline()?;
            self.write_comment(&message!("map-init-empty-cell"))?;
            self.write_comment_line(format_entry("0", OPEN))?;
        }
        Ok(guesses)
    }

    fn write_comment(&mut self, comment: &Message) -> fmt::Result {
        ENGLISH.format(comment).lines().try_for_each(|line| self.write_comment_line(line))
    }

    fn write_comment_line(&mut self, text: impl fmt::Display) -> fmt::Result {
        self.begin_line(false)?;
        writeln!(self.0, "{text}")
    }

    fn write_entry(
        &mut self,
        key: &str,
        value: impl WriteTomlValue,
        is_enabled: bool,
    ) -> fmt::Result {
        self.begin_line(is_enabled)?;
        self.0.key(key)?;
        write_assignment(&mut self.0, value)?;
        self.0.newline()
    }

    fn write_header(&mut self, table_name: &str, is_enabled: bool) -> fmt::Result {
        self.0.newline()?;
        self.begin_line(is_enabled)?;
        self.0.open_table_header()?;
        self.0.key(table_name)?;
        self.0.close_table_header()?;
        self.0.newline()
    }

    /// Comments the line out unless `is_enabled`.
    fn begin_line(&mut self, is_enabled: bool) -> fmt::Result {
        if !is_enabled {
            self.0.open_comment()?;
            self.0.space()?;
        }
        Ok(())
    }
}
