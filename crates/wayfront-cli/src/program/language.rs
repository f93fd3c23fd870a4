//! The languages, and the additional time and memory that Baekjoon gives each.

use std::path::Path;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SourceLanguage {
    /// With the value of the compiler's `-std` flag.
    C(&'static str),
    Cpp(&'static str),
    CSharp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    PyPy,
    Python,
    Rust,
}

impl SourceLanguage {
    /// Parses one of testcase.ac's tags.
    pub fn from_tag(tag: &str) -> Option<Self> {
        Some(match tag {
            "c99" => Self::C("gnu99"),
            "c11" => Self::C("gnu11"),
            "cpp14" => Self::Cpp("gnu++14"),
            "cpp17" => Self::Cpp("gnu++17"),
            "cpp20" => Self::Cpp("gnu++20"),
            // More compilers accept C++23 by its draft name.
            "cpp23" => Self::Cpp("gnu++2b"),
            "csharp" => Self::CSharp,
            "golang" => Self::Go,
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "nodejs" => Self::JavaScript,
            "pypy3" => Self::PyPy,
            "python3" => Self::Python,
            "rust2021" => Self::Rust,
            _ => return None,
        })
    }

    pub fn from_extension(file: &Path) -> Option<Self> {
        Self::from_tag(match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "c" => "c11",
            "cpp" | "cc" | "cxx" | "c++" => "cpp23",
            "cs" => "csharp",
            "go" => "golang",
            "java" => "java",
            "js" | "cjs" | "mjs" => "nodejs",
            "kt" => "kotlin",
            "py" => "python3",
            "rs" => "rust2021",
            _ => return None,
        })
    }

    /// The language that a command such as `/usr/bin/python3.12` runs.
    pub(super) fn from_interpreter(command: &Path) -> Option<Self> {
        let name = command.file_stem()?.to_str()?.to_ascii_lowercase();
        Some(match name.trim_end_matches(|character: char| !character.is_alphabetic()) {
            "java" => Self::Java,
            "kotlin" => Self::Kotlin,
            "node" | "nodejs" => Self::JavaScript,
            "pypy" => Self::PyPy,
            "py" | "python" => Self::Python,
            _ => return None,
        })
    }

    pub(super) fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::PyPy)
    }

    /// Whether its resident memory depends on when a tracing garbage collector chooses to run.
    pub fn has_tracing_collector(self) -> bool {
        !matches!(self, Self::C(_) | Self::Cpp(_) | Self::Python | Self::Rust)
    }

    /// Baekjoon's extra time and memory, as testcase-ac applies them.
    pub(super) fn limit_extension(self) -> LimitExtension {
        let ((time_factor, extra_seconds), (memory_factor, extra_megabytes)) = match self {
            Self::C(_) | Self::Cpp(_) => ((1, 0), (1, 0)),
            Self::CSharp | Self::Java | Self::Kotlin => ((2, 1), (2, 16)),
            Self::Go => ((1, 2), (1, 512)),
            Self::JavaScript => ((3, 2), (2, 0)),
            Self::PyPy => ((3, 2), (2, 128)),
            Self::Python => ((3, 2), (2, 32)),
            Self::Rust => ((1, 0), (1, 16)),
        };
        LimitExtension { time_factor, extra_seconds, memory_factor, extra_megabytes }
    }
}

/// Each limit is multiplied by its factor, and then the extra amount is added.
#[derive(Clone, Copy)]
pub(super) struct LimitExtension {
    time_factor: u32,
    extra_seconds: u64,
    memory_factor: u64,
    extra_megabytes: u64,
}

impl LimitExtension {
    /// The maximum of each field over all languages.
    pub const MAX: Self =
        Self { time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_megabytes: 512 };

    pub fn apply(self, time: Duration, memory: u64) -> (Duration, u64) {
        (
            time.saturating_mul(self.time_factor)
                .saturating_add(Duration::from_secs(self.extra_seconds)),
            memory.saturating_mul(self.memory_factor).saturating_add(self.extra_megabytes << 20),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interpreter_name_determines_the_limit_extension() {
        let compute_limits = |command: &str| {
            let extension = SourceLanguage::from_interpreter(command.as_ref())?.limit_extension();
            let (time, memory) = extension.apply(Duration::from_secs(2), 128 << 20);
            Some((time.as_secs(), memory >> 20))
        };
        assert_eq!(compute_limits("/usr/bin/python3.12"), Some((8, 288)));
        assert_eq!(compute_limits("pypy3"), Some((8, 384)));
        assert_eq!(compute_limits("java.exe"), Some((5, 272)));
        assert_eq!(compute_limits("node"), Some((8, 256)));
        assert_eq!(compute_limits("./nodes"), None);
    }
}
