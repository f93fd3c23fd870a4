//! Interns the sentences of a page in both languages.

use std::collections::HashMap;

use serde::Serialize;

use super::formatter::ExplanationFormatter;
use super::subject::Subject;
use crate::Language;

/// An index into the lists of a [`TextTable`].
pub type TextIndex = u32;

#[derive(Serialize)]
pub struct TextTable<'a> {
    en: Vec<String>,
    ko: Vec<String>,
    #[serde(skip)]
    indices: HashMap<[String; 2], TextIndex>,
    #[serde(skip)]
    formatters: [ExplanationFormatter<'a>; 2],
}

impl<'a> TextTable<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let formatters = Language::ALL.map(|language| ExplanationFormatter::new(subject, language));
        Self { en: Vec::new(), ko: Vec::new(), indices: HashMap::new(), formatters }
    }

    pub fn add(&mut self, format: impl Fn(&ExplanationFormatter<'a>) -> String) -> TextIndex {
        self.intern(self.formatters.each_ref().map(format))
    }

    pub fn add_all(
        &mut self,
        format: impl Fn(&ExplanationFormatter<'a>) -> Vec<String>,
    ) -> Vec<TextIndex> {
        let [en, ko] = self.formatters.each_ref().map(format);
        en.into_iter().zip(ko).map(|pair| self.intern(pair.into())).collect()
    }

    fn intern(&mut self, pair: [String; 2]) -> TextIndex {
        *self.indices.entry(pair).or_insert_with_key(|[en, ko]| {
            self.en.push(en.clone());
            self.ko.push(ko.clone());
            self.en.len() as TextIndex - 1
        })
    }
}
