//! A problem's files: a directory in the testcase.ac layout, and those that flags name.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use wayfront::message;
use wayfront::message::Message;
use wayfront_formats::internal::Settings;

use super::limits::ProblemLimits;
use crate::failure::Failure;
use crate::program::SourceLanguage;
use crate::{files, input};

/// The maximum size of a fixed case or its answer. The layout itself allows 1 MiB.
const MAX_CASE_BYTES: u64 = 64 << 20;
/// testcase-ac's limits for a problem whose metadata omits them, and its memory limit for 0.
const DEFAULT_TIME_MILLISECONDS: u32 = 2000;
const DEFAULT_MEMORY_MEGABYTES: u32 = 256;
const UNKNOWN_MEMORY_MEGABYTES: u32 = 1024;
/// The metadata keys that affect a verdict, each with a word that its misspellings contain.
const METADATA_KEYS: [(&str, &str); 4] = [
    ("timeLimitMs", "time"),
    ("memoryLimitMb", "memory"),
    ("isSpecialJudge", "special"),
    ("outputOnly", "output"),
];
/// The directory of `testlib.h`, relative to the root of a clone.
const TESTLIB_DIRECTORY: &str = "third_party/testlib";

#[derive(clap::Args)]
#[group(id = "tools")]
#[command(next_help_heading = "Any problem")]
pub struct Flags {
    /// A right solution, however slow; may be given again
    #[arg(long, value_name = "FILE")]
    pub reference: Vec<PathBuf>,
    /// A program that prints an input for the seed in its first argument; may be given again
    #[arg(long, value_name = "FILE")]
    pub generator: Vec<PathBuf>,
    /// A program that exits with 0 if its input is legal; shrinking needs it
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,
    /// A program that is given the files of an input, an output and an answer, and exits with 0 if
    /// the output is right
    #[arg(long, value_name = "FILE")]
    checker: Option<PathBuf>,
}

impl Flags {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let single = self.validator.iter().chain(&self.checker);
        self.reference.iter().chain(&self.generator).chain(single).map(PathBuf::as_path)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Reference,
    Generator,
    /// A generator of one input, with no seed.
    SingleGenerator,
    Validator,
    Checker,
}

impl Purpose {
    pub fn describe(self) -> Message {
        match self {
            Self::Reference => message!("check-purpose-reference"),
            Self::Generator | Self::SingleGenerator => message!("check-purpose-generator"),
            Self::Validator => message!("check-purpose-validator"),
            Self::Checker => message!("check-purpose-checker"),
        }
    }
}

/// One of the problem's programs.
pub struct Source {
    pub purpose: Purpose,
    pub path: PathBuf,
    /// Its name in reports.
    pub name: String,
    pub language: Option<SourceLanguage>,
    /// Whether a flag names it, so that a build failure is an error.
    pub is_required: bool,
    /// The answer to a single generator's input.
    pub answer: Option<String>,
}

pub struct Case {
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
}

#[derive(Default)]
pub struct ProblemDirectory {
    pub sources: Vec<Source>,
    /// The shortest first.
    pub cases: Vec<Case>,
    pub limits: ProblemLimits,
    pub include: Vec<PathBuf>,
    needs_checker: bool,
}

impl ProblemDirectory {
    /// The flags' references and generators are added to the directory's. Their validator and
    /// checker replace its own.
    pub fn new(path: Option<&Path>, flags: &Flags) -> Result<Self, Failure> {
        let mut directory = path.map_or_else(|| Ok(Self::default()), Self::read)?;
        let flag_paths = [
            (Purpose::Reference, &flags.reference[..]),
            (Purpose::Generator, &flags.generator),
            (Purpose::Validator, flags.validator.as_slice()),
            (Purpose::Checker, flags.checker.as_slice()),
        ];
        for (purpose, paths) in flag_paths {
            if purpose >= Purpose::Validator && !paths.is_empty() {
                directory.sources.retain(|source| source.purpose != purpose);
            }
            directory.sources.extend(paths.iter().map(|path| {
                let (path, name) = (path.clone(), files::format_path(path));
                Source { purpose, path, name, language: None, is_required: true, answer: None }
            }));
        }
        let Some(id) = directory.find_missing_part() else { return Ok(directory) };
        Err(Failure::Error(match path {
            Some(path) => message!(id, path = files::format_path(path)),
            None => message!("check-error-no-problem"),
        }))
    }

    fn has_source(&self, purpose: Purpose) -> bool {
        self.sources.iter().any(|source| source.purpose == purpose)
    }

    /// Returns the message ID of the error for the first required part that is missing.
    fn find_missing_part(&self) -> Option<&'static str> {
        if !self.has_source(Purpose::Reference) {
            Some("check-error-no-reference")
        } else if self.cases.is_empty()
            && !self.has_source(Purpose::Generator)
            && !self.has_source(Purpose::SingleGenerator)
        {
            Some("check-error-no-inputs")
        } else if self.needs_checker && !self.has_source(Purpose::Checker) {
            Some("check-error-no-checker")
        } else {
            None
        }
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        let to_read_error = |error: std::io::Error| {
            message!(
                "check-error-unreadable-directory",
                path = files::format_path(path),
                error = Message::from_external(error)
            )
        };
        let entries = fs::read_dir(path).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut paths: Vec<_> =
            entries.map_err(to_read_error)?.iter().map(fs::DirEntry::path).collect();
        paths.retain(|path| path.is_file());
        paths.sort();

        let metadata = path.join("metadata.yaml");
        let text = paths.contains(&metadata).then(|| input::read_text(&metadata, MAX_CASE_BYTES));
        let text = text.unwrap_or_else(|| wayfront_formats::Text::new("", ""))?;
        let settings = Settings::parse(&text, message!("command-problem-settings"))?;
        for key in settings.keys().filter(|key| !key.contains('/')) {
            let lowercase = key.to_lowercase();
            let mut similar = METADATA_KEYS.iter().filter(|(_, word)| {
                lowercase.starts_with(word) || lowercase.starts_with(&format!("is{word}"))
            });
            if let Some((expected, _)) = similar.find(|(expected, _)| *expected != key) {
                let path = files::format_path(&metadata);
                return Err(message!("check-error-unknown-key", path, key, expected).into());
            }
        }
        // The published problems have 0 for a limit that is not known.
        let read_limit = |key, default: u32, for_zero| {
            let limit = settings.optional(key, &default.to_string(), |value| value.parse().ok())?;
            Ok::<_, Failure>(u64::from(match limit.unwrap_or(default) {
                0 => for_zero,
                limit => limit,
            }))
        };
        let milliseconds =
            read_limit("timeLimitMs", DEFAULT_TIME_MILLISECONDS, DEFAULT_TIME_MILLISECONDS)?;
        let megabytes =
            read_limit("memoryLimitMb", DEFAULT_MEMORY_MEGABYTES, UNKNOWN_MEMORY_MEGABYTES)?;
        let read_flag =
            |key| settings.optional(key, "true", |value| value.to_lowercase().parse().ok());
        let root = path.canonicalize().map_err(to_read_error)?;
        let testlib = root
            .ancestors()
            .map(|root| root.join(TESTLIB_DIRECTORY))
            .find(|candidate| candidate.is_dir());
        let mut directory = Self {
            limits: ProblemLimits {
                time: Duration::from_millis(milliseconds),
                memory: megabytes << 20,
                is_baekjoon: is_baekjoon(&root),
            },
            include: Vec::from_iter(testlib),
            needs_checker: read_flag("isSpecialJudge")? == Some(true),
            ..Self::default()
        };
        if read_flag("outputOnly")? == Some(true) {
            directory.cases.push(Case {
                name: "no input".into(),
                input: String::new(),
                answer: None,
            });
            paths.retain(|path| {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                matches!(detect_purpose(&file), Some(Purpose::Reference | Purpose::Checker))
            });
        }

        let read_answer = |name: String| {
            let path = path.join(name);
            paths.contains(&path).then(|| read_case(&path)).transpose()
        };
        for path in &paths {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let (path, name) = (path.clone(), files::format_path(&*file));
            let language =
                settings.optional(&format!("codes/{file}"), "cpp17", SourceLanguage::from_tag)?;
            let is_code = language.or(SourceLanguage::from_extension(&path)).is_some();
            if let Some(purpose) = detect_purpose(&file).filter(|_| is_code) {
                let answer = read_answer(format!("{file}.out"))?;
                directory.sources.push(Source {
                    purpose,
                    path,
                    name,
                    language,
                    is_required: false,
                    answer,
                });
            } else if !is_code && is_case(&file) {
                let has_answer = file.contains(".in");
                let answer =
                    if has_answer { read_answer(file.replacen(".in", ".out", 1))? } else { None };
                directory.cases.push(Case { name, input: read_case(&path)?, answer });
            }
        }
        directory.cases.sort_by_key(|case| case.input.len());
        Ok(directory)
    }
}

/// Whether `directory` is under `boj`. The search ends at another site or at a clone's `testcase`.
fn is_baekjoon(directory: &Path) -> bool {
    let mut names = directory.iter().rev().map(|name| name.to_ascii_lowercase());
    names
        .find(|name| name == "boj" || name == "koi" || name == "testcase")
        .is_some_and(|name| name == "boj")
}

/// The layout specifies C++ for the validator and the checker, but any language is accepted.
fn detect_purpose(file: &str) -> Option<Purpose> {
    let prefixes = [
        ("correct", Purpose::Reference),
        ("generator", Purpose::Generator),
        ("singlegen", Purpose::SingleGenerator),
        ("validator.", Purpose::Validator),
        ("checker.", Purpose::Checker),
    ];
    prefixes.into_iter().find(|(prefix, _)| file.starts_with(prefix)).map(|(_, purpose)| purpose)
}

fn is_case(file: &str) -> bool {
    (file.contains(".in") || (file.starts_with("testcase") && !file.contains(".out")))
        && !file.starts_with('.')
}

fn read_case(path: &Path) -> Result<String, Failure> {
    let shown_path = files::format_path(path);
    let bytes = input::read_bytes(path, MAX_CASE_BYTES).map_err(|error| match error.kind() {
        wayfront_formats::ErrorKind::TooLong => Failure::Error(message!(
            "check-error-case-too-large",
            path = shown_path,
            mebibytes = MAX_CASE_BYTES >> 20
        )),
        _ => error.into(),
    })?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err(message!("check-error-case-encoding", path = shown_path).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_site_directory_decides_the_limits() {
        for (directory, expected) in [
            ("/clone/testcase/boj/1000", true),
            ("/study/BOJ/gold/1000", true),
            ("/boj/clone/testcase/koi/2020/1/mid/2", false),
            ("/boj/clone/testcase/other/1", false),
            ("/problems/bojagi", false),
        ] {
            assert_eq!(is_baekjoon(Path::new(directory)), expected, "{directory}");
        }
    }
}
