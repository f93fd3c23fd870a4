//! The supported languages and their catalogs in `locales/`.

use std::sync::LazyLock;

use wayfront::message::Message;
use wayfront_formats::internal::{Catalog, READER_MESSAGES, format_flag};

/// Formats a message in a [`Language`]. The other arguments are those of [`wayfront::message!`].
#[macro_export]
macro_rules! localize {
    ($language:expr, $($message:tt)+) => {
        $language.format(&::wayfront::message!($($message)+))
    };
}

/// One source for each group of files. A message can refer to those of its own group.
macro_rules! include_sources {
    ($locale:literal: $($($file:literal)+),+) => {
        &[$(concat!($(include_str!(concat!("../locales/", $locale, "/", $file, ".ftl"))),+)),+]
    };
    ($locale:literal) => {
        include_sources!($locale: "answers", "command", "explain" "problems", "check", "mistakes",
            "programs", "page", "playground", "lessons")
    };
}

const ENGLISH_SOURCES: [&[&str]; 2] = [include_sources!("en"), READER_MESSAGES];
const KOREAN_SOURCES: [&[&str]; 2] = [
    include_sources!("ko"),
    include_sources!("ko": "core", "core-graphs", "core-levels", "core-rasters", "readers", "rules", "graph-files",
        "map-files", "editor-files"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Language {
    English,
    Korean,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    /// The ISO 639-1 code.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Korean => "ko",
        }
    }

    /// This language's catalog, with options spelled by `format_option`.
    pub fn load_catalog(self, format_option: fn(&str) -> String) -> Catalog {
        let sources = match self {
            Self::English => ENGLISH_SOURCES,
            Self::Korean => KOREAN_SOURCES,
        };
        Catalog::new(self.code(), &sources.concat(), format_option)
    }

    /// The text of `message`, with options spelled as in the command.
    pub fn format(self, message: &Message) -> String {
        static CATALOGS: [LazyLock<Catalog>; 2] = [
            LazyLock::new(|| Language::English.load_catalog(format_flag)),
            LazyLock::new(|| Language::Korean.load_catalog(format_flag)),
        ];
        CATALOGS[self as usize].format(message)
    }
}
