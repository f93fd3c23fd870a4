//! Inputs that are a number and a list.

use fastrand::Rng;

use super::case::{Case, InputSize};
use super::format::{Cases, Dimension, Inputs};
use super::ranges::{interpolate, list_chunks, list_lower_values};

/// The fields without a comment are the methods of [`Inputs`].
pub(crate) struct ListInputs {
    /// The maximum of `Case::number`.
    pub(crate) max_size: u32,
    /// The text before the list, which has an item on each line.
    pub(crate) format_header: fn(&Case) -> String,
    /// Builds an input from all the numbers in its text.
    pub(crate) parse_numbers: fn(&[u32]) -> Case,
    /// Generates an input from a size and a style.
    pub(crate) generate: fn(u32, usize, &mut Rng) -> Case,
    /// The styles that need the most work at `max_size`.
    pub(crate) worst_case_styles: &'static [usize],
    pub(crate) is_valid: fn(&Case) -> bool,
    pub(crate) estimate_work: fn(&Case) -> f64,
    pub(crate) get_size: fn(&Case) -> InputSize,
    pub(crate) list_tiny_cases: fn() -> Vec<Case>,
    pub(crate) list_reductions: fn(&Case) -> Cases<'_>,
}

impl ListInputs {
    fn generate_shuffled(&self, size: u32, style: usize, rng: &mut Rng) -> Case {
        let mut case = (self.generate)(size, style, rng);
        if rng.bool() {
            rng.shuffle(&mut case.list);
        }
        case
    }
}

impl Inputs for ListInputs {
    fn format_case(&self, case: &Case) -> String {
        case.list.iter().fold((self.format_header)(case), |text, item| text + &format!("{item}\n"))
    }

    fn parse_case(&self, text: &str) -> Option<Case> {
        let mut numbers = Vec::new();
        for token in text.split_whitespace() {
            numbers.push(token.parse().ok()?);
        }
        Some((self.parse_numbers)(&numbers))
    }

    fn is_valid(&self, case: &Case) -> bool {
        (self.is_valid)(case)
    }

    fn estimate_work(&self, case: &Case) -> f64 {
        (self.estimate_work)(case)
    }

    fn get_size(&self, case: &Case) -> InputSize {
        (self.get_size)(case)
    }

    fn list_tiny_cases(&self) -> Vec<Case> {
        (self.list_tiny_cases)()
    }

    fn generate_random(&self, size: f64, style: usize, rng: &mut Rng) -> Case {
        self.generate_shuffled(
            (interpolate(12.0, 6000.0, size) * (0.5 + rng.f64())) as u32,
            style,
            rng,
        )
    }

    fn generate_extreme(&self, style: usize, divisor: usize, rng: &mut Rng) -> Case {
        self.generate_shuffled(self.max_size / divisor as u32, style, rng)
    }

    fn generate_worst_cases(&self, rng: &mut Rng) -> Vec<Case> {
        self.worst_case_styles.iter().map(|&style| self.generate_extreme(style, 1, rng)).collect()
    }

    fn decrement_at_limit(&self, case: &Case, dimension: Dimension) -> Option<Case> {
        (dimension == Dimension::Number && case.number == self.max_size)
            .then(|| Case::from_list(self.max_size - 1, case.list.clone()))
    }

    fn list_reductions<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        (self.list_reductions)(case)
    }

    fn list_simplifications<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        list_item_deletions(case)
    }
}

/// The numbers `first + i` for each bit `i` that is set.
pub(crate) fn decode_subset(first: u32, bits: u32) -> Vec<u32> {
    (0..32).filter(|bit| bits >> bit & 1 == 1).map(|bit| first + bit).collect()
}

pub(crate) fn list_item_deletions(case: &Case) -> Cases<'_> {
    Cases::new(list_chunks(case.list.len()).into_iter().map(|removed| {
        Case::from_list(
            case.number,
            [&case.list[..removed.start], &case.list[removed.end..]].concat(),
        )
    }))
}

/// Appends a copy of `case` for each lower value of the item at `index`.
pub(crate) fn push_item_decrements(case: &Case, index: usize, cases: &mut Vec<Case>) {
    for item in list_lower_values(case.list[index]) {
        let mut lowered = case.clone();
        lowered.list[index] = item;
        cases.push(lowered);
    }
}
