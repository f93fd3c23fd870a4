//! Exports the messages of the replay page and the playground as templates for JavaScript.

use std::collections::BTreeMap;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, PatternElement};

use crate::Language;

macro_rules! include_ui_catalog {
    ($locale:literal) => {
        concat!(
            include_str!(concat!("../locales/", $locale, "/page.ftl")),
            include_str!(concat!("../locales/", $locale, "/playground.ftl")),
            include_str!(concat!("../locales/", $locale, "/lessons.ftl")),
        )
    };
}

/// The messages whose ID starts with one of `id_prefixes`, as JSON: `{"en": {ID: template}, ...}`.
///
/// A template has `{name}` for each variable, which `localize` in `page/language.js` replaces.
pub fn export_templates(id_prefixes: &[&str]) -> String {
    let templates_by_language = BTreeMap::from(
        Language::ALL.map(|language| (language.code(), collect_templates(language, id_prefixes))),
    );
    serde_json::to_string(&templates_by_language).expect("the keys are strings")
}

fn collect_templates(language: Language, id_prefixes: &[&str]) -> BTreeMap<&'static str, String> {
    let source = match language {
        Language::English => include_ui_catalog!("en"),
        Language::Korean => include_ui_catalog!("ko"),
    };
    let resource = fluent_syntax::parser::parse_runtime(source).expect("valid catalog");
    let mut templates = BTreeMap::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry
            && id_prefixes.iter().any(|prefix| message.id.name.starts_with(prefix))
            && let Some(pattern) = message.value
        {
            let template = pattern.elements.iter().map(format_element).collect();
            templates.insert(message.id.name, template);
        }
    }
    templates
}

fn format_element(element: &PatternElement<&str>) -> String {
    match element {
        PatternElement::TextElement { value } => (*value).into(),
        PatternElement::Placeable {
            expression: Expression::Inline(InlineExpression::VariableReference { id }),
        } => format!("{{{}}}", id.name),
        PatternElement::Placeable { expression } => {
            panic!("a UI message supports only variables, got {expression:?}")
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn exports_the_messages_with_a_prefix_in_each_language() {
        let templates: Value = serde_json::from_str(&export_templates(&["page-"])).unwrap();
        assert_eq!(templates["en"]["page-cell"], "Cell {row},{column}");
        assert_eq!(templates["ko"]["page-cell"], "({row},{column}) 칸");
        assert_eq!(templates["en"].get("playground-undo"), None);
    }

    #[test]
    fn every_message_has_the_same_placeholders_in_each_language() {
        let [english, korean] = Language::ALL.map(|language| collect_templates(language, &[""]));
        let find_placeholders = |template: &str| {
            let names = template.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
            std::collections::BTreeSet::from_iter(names.map(|(name, _)| name.to_owned()))
        };
        for (id, template) in english {
            assert_eq!(find_placeholders(&template), find_placeholders(&korean[id]), "{id}");
        }
    }
}
