//! The names of tiles, axes and labels.

use wayfront::record::Fact;

use super::context::{ExplanationFormatter, MAX_SENTENCE_LENGTH, sanitize_name, truncate_text};
use crate::describe::describe_tile;
use crate::explain::board_layout::Tile;
use crate::localize;

/// The text that the page draws on `tile`.
pub fn get_glyph(tile: &Tile<'_>) -> String {
    match tile.rules {
        Some(rules) if !tile.is_blocked() && tile.kind != "open" => {
            sanitize_name(&rules.name.chars().take(2).collect::<String>())
        }
        _ => tile.letter.map(String::from).unwrap_or_default(),
    }
}

impl ExplanationFormatter<'_> {
    pub fn format_tile_name(&self, tile: &Tile<'_>) -> String {
        let overrides = self.subject.messages.tile_names;
        if let Some(&(_, id)) = overrides.iter().find(|(kind, _)| *kind == tile.kind) {
            return localize!(self, id);
        }
        match (tile.kind, tile.rules) {
            ("open", _) => localize!(self, "explain-tile-open"),
            ("wall", _) => localize!(self, "explain-tile-breakable"),
            ("solid", _) => localize!(self, "explain-tile-solid"),
            (_, Some(rules)) => {
                truncate_text(&self.format(&describe_tile(rules)), MAX_SENTENCE_LENGTH)
            }
            ("door", _) => localize!(self, "explain-tile-door", letter = get_glyph(tile)),
            ("item", _) => localize!(self, "explain-tile-key", letter = get_glyph(tile)),
            ("hazard", _) => self.format_hazard_name(),
            _ => localize!(self, "explain-tile-start"),
        }
    }

    /// A level's hazards have no name, and are drawn as flames.
    pub fn format_hazard_name(&self) -> String {
        let hazard = self.subject.messages.hazard.as_ref();
        localize!(self, hazard.map_or("explain-tile-fire", |hazard| hazard.name))
    }

    /// The name of the first consumable budget in any state.
    fn find_budget_name(&self) -> Option<String> {
        self.subject.record.labels.iter().flatten().find_map(|fact| match fact {
            Fact::Left(name, _) => Some(sanitize_name(name)),
            _ => None,
        })
    }

    /// The name of the trade-off curve's horizontal axis.
    pub fn format_resource_name(&self) -> String {
        match (self.find_budget_name(), &self.subject.messages.resource) {
            (Some(name), _) => localize!(self, "explain-name-budget-used", name),
            (_, Some(resource)) => localize!(self, resource.name),
            _ => localize!(self, "explain-name-used"),
        }
    }

    pub fn format_answer_name(&self) -> String {
        localize!(self, self.subject.messages.answer_name)
    }

    /// The meaning of a short label.
    pub fn format_short_label_name(&self) -> String {
        let subject = self.subject;
        let has_keys = subject.has_fact(|fact| matches!(fact, Fact::Keys(_)));
        match self.find_budget_name() {
            _ if subject.has_fact(|fact| matches!(fact, Fact::Speed(_))) => {
                localize!(self, "explain-name-speed")
            }
            Some(name) if has_keys => localize!(self, "explain-name-budget-and-keys", name),
            Some(name) => localize!(self, "explain-name-budget", name),
            _ if has_keys => localize!(self, "explain-name-keys"),
            _ if subject.has_fact(|fact| matches!(fact, Fact::Switch(..))) => {
                localize!(self, "explain-name-switch")
            }
            _ if subject
                .has_fact(|fact| matches!(fact, Fact::Heading(..) | Fact::Momentum(..))) =>
            {
                localize!(self, "explain-name-heading")
            }
            _ => self.format_resource_name(),
        }
    }
}
