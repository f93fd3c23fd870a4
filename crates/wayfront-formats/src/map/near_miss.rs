//! Names in `[tiles]` that are probably misspelled. Such a rule would silently apply to nothing.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use wayfront::message;

use super::Context;
use crate::excerpt::shorten;
use crate::rules::tile_table::split_property;
use crate::rules::{format_toml_key, parse_color};
use crate::{Error, Result};

/// The edit distance up to which words are near, by the `length` of the longer. The limits on
/// `length` bound the number of deletion variants.
fn get_max_edits(length: usize) -> usize {
    match length {
        8..=32 => 2,
        3..=100 => 1,
        _ => 0,
    }
}

fn compute_hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A name, and a spelling of it to compare.
pub(super) struct Candidate<'a> {
    name: &'a str,
    key: Option<Word>,
    value: Word,
}

impl<'a> Candidate<'a> {
    pub fn new(name: &'a str) -> Self {
        Self::with_spelling(name, name)
    }

    /// `name`, compared as if it were `spelling`.
    pub fn with_spelling(name: &'a str, spelling: &str) -> Self {
        match split_property(spelling) {
            Some((key, value)) => Self { name, key: Some(Word::new(key)), value: Word::new(value) },
            None => Self { name, key: None, value: Word::new(spelling) },
        }
    }

    /// Keys and values are compared separately; otherwise a long key would make short values near.
    fn is_near(&self, other: &Self) -> bool {
        match (&self.key, &other.key) {
            (Some(key), Some(other_key)) => {
                self.value.is_near(&other.value) && key.is_near(other_key)
            }
            (None, None) => self.value.is_near(&other.value),
            _ => false,
        }
    }

    /// The hashes of its deletion variants. Near candidates share a hash.
    fn hash_variants(&self) -> Vec<u64> {
        let (mut hashes, mut seed) = (Vec::new(), 0);
        // Many keys may have one value, such as `true`.
        for word in [Some(&self.value), self.key.as_ref()].into_iter().flatten() {
            match word {
                // Adding 0 turns -0 into 0.
                Word::Number(number) => seed = compute_hash((seed, (number + 0.0).to_bits())),
                Word::Text(characters) => {
                    push_variants(characters, seed, get_max_edits(characters.len()), &mut hashes);
                    return hashes;
                }
            }
        }
        vec![seed]
    }
}

/// Extends `hash` by `characters` with each choice of up to `max_deletions` left out.
fn push_variants(characters: &[char], mut hash: u64, max_deletions: usize, hashes: &mut Vec<u64>) {
    for (index, &character) in characters.iter().enumerate() {
        if max_deletions > 0 {
            push_variants(&characters[index + 1..], hash, max_deletions - 1, hashes);
        }
        hash = (hash ^ u64::from(character)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
    hashes.push(hash);
}

enum Word {
    /// A number, a Boolean or a color, of which any edit is another value.
    Number(f64),
    /// In lower case and without separators.
    Text(Vec<char>),
}

impl Word {
    fn new(word: &str) -> Self {
        let lowercase = word.trim().to_lowercase();
        // Tiled writes an opaque color as `#ffrrggbb`.
        let opaque = lowercase.strip_prefix("#ff").and_then(|rgb| parse_color(&format!("#{rgb}")));
        let number = match (&*lowercase, opaque.or_else(|| parse_color(&lowercase))) {
            (_, Some([red, green, blue])) => Some(u32::from_be_bytes([1, red, green, blue]).into()),
            ("true" | "yes", _) => Some(1.0),
            ("false" | "no", _) => Some(0.0),
            _ => lowercase.parse().ok().filter(|number: &f64| number.is_finite()),
        };
        if let Some(number) = number {
            return Self::Number(number);
        }
        let joined = lowercase.replace([' ', '_', '-'], "");
        let text = if joined.is_empty() { word } else { &joined };
        Self::Text(text.chars().collect())
    }

    fn is_near(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(number), Self::Number(other)) => number == other,
            (Self::Text(characters), Self::Text(other)) => {
                let max_edits = get_max_edits(characters.len().max(other.len()));
                let compute_distance = || {
                    strsim::osa_distance(&String::from_iter(characters), &String::from_iter(other))
                };
                characters == other
                    || (max_edits > 0
                        && characters.len().abs_diff(other.len()) <= max_edits
                        && compute_distance() <= max_edits)
            }
            _ => false,
        }
    }
}

/// A near pair of an element of `indexed` and one of `queries`, by symmetric deletion (as in
/// SymSpell): only names that share a deletion variant are compared, so the time is nearly linear.
fn find_near_pair<'a>(
    context: &Context<'_>,
    indexed: &[Candidate<'a>],
    queries: &[Candidate<'a>],
) -> Result<Option<[&'a str; 2]>> {
    if indexed.is_empty() {
        return Ok(None);
    }
    let (mut entries, mut memory) = (Vec::new(), context.memory.clone());
    for (index, candidate) in indexed.iter().enumerate() {
        let hashes = candidate.hash_variants();
        memory.charge((2 * hashes.len() * size_of::<(u64, usize)>()) as u64)?;
        entries.extend(hashes.into_iter().map(|hash| (hash, index)));
    }
    entries.sort_unstable();
    entries.dedup();
    for query in queries {
        for hash in query.hash_variants() {
            let rest = entries[entries.partition_point(|entry| entry.0 < hash)..].iter();
            let bucket = rest.take_while(|entry| entry.0 == hash);
            let mut candidates = bucket.map(|entry| &indexed[entry.1]);
            if let Some(near) = candidates.find(|candidate| candidate.is_near(query)) {
                return Ok(Some([near.name, query.name]));
            }
        }
    }
    Ok(None)
}

/// Fails if one of the `unused_rules` is near one of the map's `unmatched_names`.
pub(super) fn check_names<'a>(
    context: &Context<'_>,
    unused_rules: impl Iterator<Item = &'a str>,
    unmatched_names: &[Candidate<'a>],
) -> Result<()> {
    let mut rules = Vec::new();
    for rule in unused_rules {
        rules.push(Candidate::new(rule));
        // An editor shows these as properties, but they are written as bare names.
        if let Some((key, value)) = split_property(rule)
            && ["class", "type", "name"].iter().any(|field| key.eq_ignore_ascii_case(field))
        {
            rules.push(Candidate::with_spelling(rule, value));
        }
    }
    // Indexing the shorter list takes less memory.
    let pair = if rules.len() < unmatched_names.len() {
        find_near_pair(context, &rules, unmatched_names)?
    } else {
        find_near_pair(context, unmatched_names, &rules)?.map(|[name, rule]| [rule, name])
    };
    pair.map_or(Ok(()), |[rule, name]| Err(make_error(context, rule, name, "spelling")))
}

/// Fails if one of `unmatched_names` differs from a rule only in letter case, even if that rule is
/// used. Single characters are distinct tiles, and colors match in either case.
pub(super) fn check_case_variants<'a>(
    context: &Context<'_>,
    unmatched_names: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let fold_case = |name: &str| match split_property(name) {
        Some((key, value)) => format!("{key}={value}").to_lowercase(),
        None => name.to_lowercase(),
    };
    let is_word = |name: &&str| name.chars().nth(1).is_some() && parse_color(name).is_none();
    let names: HashMap<_, _> =
        unmatched_names.filter(is_word).map(|name| (fold_case(name), name)).collect();
    if names.is_empty() {
        return Ok(());
    }
    for rule in context.options.rules.tiles().unwrap_or_default() {
        if let Some(name) = names.get(&fold_case(&rule.name)) {
            return Err(make_error(context, &rule.name, name, "case"));
        }
    }
    Ok(())
}

/// `difference` selects the message: `spelling` or `case`.
fn make_error(context: &Context<'_>, rule: &str, name: &str, difference: &str) -> Error {
    let [rule, name] = [rule, name].map(|name| shorten(name.as_bytes()));
    let cause = message!("map-near-miss", rule, difference, name);
    let help = message!("map-near-miss-help", key = format_toml_key(&name));
    context.error(cause).help(help)
}

#[test]
fn only_case_separators_and_small_edits_are_near() {
    let options = super::MapOptions::default();
    let context = Context::new("map", None, &options);
    let is_near =
        |rule, name| check_names(&context, std::iter::once(rule), &[Candidate::new(name)]).is_err();
    for (rule, name) in [
        ("door", "Door"),
        ("k", "K"),
        ("Dorr", "Door"),
        ("Doors", "Door"),
        ("Palyer", "Player"),
        ("red_key", "RedKey"),
        ("Colision_", "Collisions"),
        ("lock=red", "lock=Red"),
        ("colides = true", "collides=True"),
        ("collides=true", "collides=1"),
        ("speed=0.50", "speed=0.5"),
        ("tint=#FF0000", "tint=#ffff0000"),
    ] {
        assert!(is_near(rule, name), "{rule} {name}");
    }
    for (rule, name) in [
        ("12", "13"),
        ("a", "b"),
        ("-", "_"),
        ("Door", "Floor"),
        ("RedKey", "RedGem"),
        ("RedDoor", "BlueDoor"),
        ("collides=true", "collides=false"),
        ("damage=100", "damage=101"),
        ("direction=N", "direction=S"),
        ("#ff0000", "#fe0000"),
    ] {
        assert!(!is_near(rule, name), "{rule} {name}");
    }
}
