//! The variables of a state other than its position.

use wayfront::message;
use wayfront::message::Message;
use wayfront::record::Fact;

use super::context::{ExplanationFormatter, sanitize_name};
use crate::describe::join_messages;
use crate::explain::board_layout::{BoardLayout, Tile};
use crate::localize;

/// The maximum number of facts of a state, and of cells or keys in a fact, that are listed.
const MAX_LISTED: usize = 6;

impl ExplanationFormatter<'_> {
    /// The name of the label with index `label`. It is empty if the label has no facts.
    pub fn format_label(&self, label: u32) -> String {
        if self.subject.get_facts(label).contains(&Fact::Hazard) {
            return self.format_hazard_name();
        }
        let state = self.format_state(label);
        state.map(|state| localize!(self, "explain-state", state)).unwrap_or_default()
    }

    /// [`format_facts`](Self::format_facts) for the label with index `label`.
    pub(super) fn format_state(&self, label: u32) -> Option<String> {
        let format = || self.format_facts(self.subject.get_facts(label).iter());
        self.state_cache.borrow_mut().entry(label).or_insert_with(format).clone()
    }

    /// Such as "1 break and night next". `None` if there is nothing to list.
    pub(super) fn format_facts<'f>(&self, facts: impl Iterator<Item = &'f Fact>) -> Option<String> {
        let mut facts = facts.filter_map(|fact| self.describe_fact(fact));
        let mut listed = Vec::from_iter(facts.by_ref().take(MAX_LISTED));
        let last = listed.pop()?;
        let text = match join_messages("explain-fact-pair", listed) {
            Some(first) => localize!(self, "explain-fact-last-pair", first, second = last),
            None => self.format(&last),
        };
        Some(if facts.next().is_some() { text + " (…)" } else { text })
    }

    fn describe_fact(&self, fact: &Fact) -> Option<Message> {
        let messages = self.subject.messages;
        Some(match fact {
            Fact::Left(name, amount) => {
                message!("explain-fact-budget", name = sanitize_name(name), amount)
            }
            Fact::Changed(cells) if cells.is_empty() => return None,
            Fact::Changed(cells) => {
                message!("explain-fact-changed", cells = self.list_cells(cells))
            }
            Fact::Switch(name, amount) => {
                message!("explain-fact-switch", name = sanitize_name(name), amount)
            }
            Fact::Boxes(cells) => {
                message!("explain-fact-boxes", count = cells.len(), cells = self.list_cells(cells))
            }
            Fact::Collapsed(cells) => {
                message!("explain-fact-collapsed", cells = self.list_cells(cells))
            }
            Fact::Momentum(down, right) => {
                message!("explain-fact-momentum", direction = format_direction(*down, *right))
            }
            Fact::Speed(speed) => message!("explain-fact-speed", speed),
            Fact::Keys(keys) if keys.is_empty() => message!("explain-fact-no-keys"),
            Fact::Keys(keys) if self.subject.is_level() => {
                message!("explain-fact-held", keys = list_keys(keys))
            }
            Fact::Keys(keys) => {
                message!("explain-fact-keys", count = keys.len(), keys = list_keys(keys))
            }
            Fact::Heading(0, 0) => message!("explain-fact-no-heading"),
            Fact::Heading(down, right) => {
                message!("explain-fact-heading", direction = format_direction(*down, *right))
            }
            Fact::Used(value) => message!(messages.resource.as_ref()?.used.description, value),
            Fact::Flag(is_set) => {
                message!(messages.flag.as_ref()?.description, value = u8::from(*is_set))
            }
            Fact::Hazard => return None,
        })
    }

    fn list_cells(&self, cell_indices: &[u64]) -> Vec<String> {
        let layout = &self.subject.layout;
        truncate_list(
            cell_indices.iter().map(|&index| format!("({})", layout.format_position(index))),
        )
    }
}

fn list_keys(keys: &[(String, u64)]) -> Vec<String> {
    truncate_list(keys.iter().map(|(name, count)| match count {
        1 => sanitize_name(name),
        _ => format!("{} × {count}", sanitize_name(name)),
    }))
}

/// The first [`MAX_LISTED`] of `items`, and an ellipsis if there are more.
fn truncate_list(mut items: impl Iterator<Item = String>) -> Vec<String> {
    let mut listed = Vec::from_iter(items.by_ref().take(MAX_LISTED));
    listed.extend(items.next().map(|_| "…".to_owned()));
    listed
}

/// An arrow for a step, or the offsets for a leap.
fn format_direction(down: isize, right: isize) -> String {
    const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];
    match (down, right) {
        (-1..=1, -1..=1) => ARROWS[(down + 1) as usize][(right + 1) as usize].into(),
        _ => format!("({down:+},{right:+})"),
    }
}

/// Whether `fact` can affect the short label or the shade of a cell.
pub fn has_short_label(fact: &Fact) -> bool {
    !matches!(fact, Fact::Hazard | Fact::Boxes(_) | Fact::Collapsed(_))
}

/// A few characters for the corner of a cell: the first amount, the keys' letters or the heading.
pub fn format_short_label(layout: &BoardLayout<'_>, facts: &[Fact]) -> String {
    let amount = facts.iter().find_map(|fact| match fact {
        Fact::Used(amount) | Fact::Left(_, amount) | Fact::Switch(_, amount) => Some(*amount),
        Fact::Speed(speed) => Some(u64::from(*speed)),
        _ => None,
    });
    let mut text = amount.map_or(String::new(), |amount| amount.to_string());
    for fact in facts {
        match fact {
            Fact::Keys(keys) if !keys.is_empty() => {
                let letters = keys
                    .iter()
                    .take(MAX_LISTED)
                    .filter_map(|(name, _)| find_key_letter(layout, name));
                text += if text.is_empty() { "" } else { " " };
                text += &sanitize_name(&letters.collect::<String>());
            }
            Fact::Heading(down, right) | Fact::Momentum(down, right) if text.is_empty() => {
                text = format_direction(*down, *right);
            }
            _ => {}
        }
    }
    text
}

/// Prefers the letter of the tile that gives `key`, as names such as `key_red` share a prefix.
fn find_key_letter(layout: &BoardLayout<'_>, key: &str) -> Option<char> {
    let BoardLayout::Grid(grid) = layout else { return None };
    let gives_key = |tile: &&Tile<'_>| {
        tile.rules.is_some_and(|rules| rules.gives.iter().any(|(name, _)| name == key))
    };
    grid.tiles.iter().filter(gives_key).find_map(|tile| tile.letter).or(key.chars().next())
}
