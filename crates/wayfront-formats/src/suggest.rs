//! Suggestions for an unknown name.

use wayfront::message;
use wayfront::message::Message;

/// The maximum number of names in a list.
const MAX_LISTED: usize = 16;
/// Longer names get no suggestion, because edit distance takes quadratic time.
const MAX_COMPARED_LENGTH: usize = 100;

/// Suggests the `candidates` entry nearest to `unknown_name`, or lists them if none is near.
pub(crate) fn suggest_name<'a>(
    unknown_name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Message {
    let candidates = Vec::from_iter(candidates);
    match find_nearest_name(unknown_name, candidates.iter().copied()) {
        Some(name) => message!("suggest-nearest", name),
        None if candidates.is_empty() => message!("suggest-none"),
        None => message!("suggest-list", names = list_names(candidates)),
    }
}

/// The first [`MAX_LISTED`] of `names`, quoted, and the number of the others.
pub(crate) fn list_names<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    let mut remaining = names.into_iter();
    let names = Vec::from_iter(remaining.by_ref().take(MAX_LISTED).map(|name| format!("`{name}`")));
    match remaining.count() {
        0 => message!("names-complete", names),
        omitted_count => message!("names-truncated", names, omitted_count),
    }
}

/// The candidate with the smallest optimal string alignment distance to `unknown_name`, ignoring
/// case. It allows one edit per three characters, up to three edits.
pub(crate) fn find_nearest_name<'a>(
    unknown_name: &str,
    candidates: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let (lowercase_name, length) = (unknown_name.to_lowercase(), unknown_name.chars().count());
    let max_distance = ((length + 1) / 3).min(3);
    let (distance, name) = candidates
        .filter(|name| {
            name.chars().count().abs_diff(length) <= max_distance && length <= MAX_COMPARED_LENGTH
        })
        .map(|name| (strsim::osa_distance(&lowercase_name, &name.to_lowercase()), name))
        .min()?;
    (distance <= max_distance).then_some(name)
}

#[test]
fn a_near_name_is_suggested_and_otherwise_all_are_listed() {
    let format_suggestion =
        |name| crate::catalog::ENGLISH.format(&suggest_name(name, ["bombs", "fuel"]));
    assert_eq!(format_suggestion("bmobs"), "did you mean `bombs`?");
    assert_eq!(format_suggestion("air"), "choose from `bombs`, `fuel`");
}
