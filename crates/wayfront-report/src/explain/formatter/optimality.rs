//! Why no route is better, and which variables a state needs for that to be true.

use wayfront::record::Fact;

use super::context::ExplanationFormatter;
use crate::explain::subject::is_complete;
use crate::localize;

/// The paragraphs on the state of a level, in the order in which they are shown.
const LEVEL_STATE_IDS: [&str; 6] = [
    "keys-state",
    "explain-state-heading",
    "explain-state-momentum",
    "explain-state-switches",
    "explain-state-map",
    "explain-state-budgets",
];

/// The index in [`LEVEL_STATE_IDS`] of the paragraph on `fact`.
fn get_paragraph_index(fact: &Fact) -> Option<usize> {
    match fact {
        Fact::Keys(_) => Some(0),
        Fact::Heading(..) => Some(1),
        Fact::Momentum(..) => Some(2),
        Fact::Switch(..) => Some(3),
        Fact::Boxes(_) | Fact::Collapsed(_) => Some(4),
        Fact::Left(..) | Fact::Changed(_) => Some(5),
        Fact::Used(_) | Fact::Flag(_) | Fact::Speed(_) | Fact::Hazard => None,
    }
}

impl ExplanationFormatter<'_> {
    /// The paragraphs under "Why".
    pub fn format_optimality(&self) -> Vec<String> {
        let (subject, messages) = (self.subject, self.subject.messages);
        let mut ids = vec![messages.optimality];
        // These say why a visited flag is not enough, which would mislead after another mistake.
        if messages.naive_causes.is_empty() || !subject.has_other_mistake() {
            ids.extend(messages.state);
        }
        for (index, id) in LEVEL_STATE_IDS.into_iter().enumerate() {
            if subject.is_level()
                && subject.has_fact(|fact| get_paragraph_index(fact) == Some(index))
            {
                ids.push(id);
            }
        }
        if ids.len() == 1 && messages.state.is_empty() {
            ids.push("explain-state-position");
        }
        ids.extend(subject.has_untracked_openings.then_some("explain-untracked-openings"));
        ids.extend(messages.skipped_moves);
        ids.extend(match subject.answer {
            Some(_) => messages.convention,
            None => is_complete(&subject.record.pruned).then_some(messages.exhausted),
        });
        ids.into_iter().map(|id| localize!(self, id)).collect()
    }
}
