//! The names of tiles and budgets: their TOML syntax, and names that are colors.

use toml_writer::{ToTomlKey, TomlKeyBuilder};

use crate::escape;

/// Formats `name` as a basic TOML string. Characters that are unsafe in a comment or on a terminal
/// are escaped too.
pub(crate) fn format_toml_key(name: &str) -> String {
    let escape_character = |character: char| match character.to_string() {
        text if escape(&text) == text => text,
        _ => format!("\\U{:08X}", u32::from(character)),
    };
    TomlKeyBuilder::new(name).as_basic().to_toml_key().chars().map(escape_character).collect()
}

/// Like [`format_toml_key`], but unquoted if `name` is a valid bare key.
pub(crate) fn format_bare_toml_key(name: &str) -> String {
    TomlKeyBuilder::new(name)
        .as_unquoted()
        .map_or_else(|| format_toml_key(name), |key| key.to_toml_key())
}

/// Parses a name such as `#ff0000` into red, green and blue.
pub(crate) fn parse_color(name: &str) -> Option<[u8; 3]> {
    let is_hex =
        |digits: &&str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let digits = name.strip_prefix('#').filter(is_hex)?;
    let [_, channels @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(channels)
}

/// Lowercases a color, as colors are case-insensitive. Other names are unchanged.
pub(super) fn normalize_color_case(name: &str) -> String {
    if parse_color(name).is_some() { name.to_ascii_lowercase() } else { name.to_owned() }
}
