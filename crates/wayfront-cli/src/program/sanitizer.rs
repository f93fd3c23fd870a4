//! Runs a C or C++ program under AddressSanitizer and UndefinedBehaviorSanitizer.

use std::time::Duration;

use wayfront::message;
use wayfront::message::Message;
use wayfront_report::excerpt::excerpt;

use super::Program;
use super::run::{ResourceLimits, Termination, TimeLimit};
use super::source::Source;

const COMPILER_FLAGS: &[&str] = &[
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // An index past a vector's size but within its capacity is invisible to the sanitizers.
    "-D_GLIBCXX_ASSERTIONS",
];
/// A judge ignores leaks. `handle_abort` gives a failed assertion a stack trace.
const RUNTIME_OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:allocator_may_return_null=1:print_stacktrace=1:color=never";

pub(super) struct SanitizedRun {
    /// The first error, with its location and that line of the source.
    pub finding: Option<Message>,
    pub time: Duration,
}

impl Program {
    /// Builds the program with the sanitizers. `None` unless it is C or C++ and the compiler has them.
    pub(super) fn build_sanitized(&self) -> Option<Self> {
        let config = self.build_config.as_ref()?;
        let build = |level| config.build_c_family(&[&[level], COMPILER_FLAGS].concat()).ok();
        // Unoptimized code keeps every access, but a C function that is only `inline` does not link.
        let name = build("-O0").or_else(|| build("-O2"))?.name;
        let program = Self { name, ..self.clone() }.with_env("ASAN_OPTIONS", RUNTIME_OPTIONS);
        Some(program.with_env("UBSAN_OPTIONS", RUNTIME_OPTIONS))
    }

    /// Runs a sanitized build for up to `max_time`. `has_crashed` is whether the normal build
    /// crashed on `input`.
    pub(super) fn run_sanitized(
        &self,
        input: &str,
        max_time: Duration,
        has_crashed: bool,
    ) -> Option<SanitizedRun> {
        let limits = ResourceLimits { time: TimeLimit::Cpu(max_time), ..ResourceLimits::DIAGNOSIS };
        let run = self.run(input, &limits, || self.workspace.handle.is_cancelled()).ok()?;
        // Sanitized stack frames are larger, so a stack overflow in that build alone is no error.
        let is_error = matches!(run.termination, Termination::Exited(status) if !status.success())
            && (has_crashed || !run.stderr.contains("stack-overflow"));
        let source = self.source.as_deref().filter(|_| is_error);
        let finding = source.and_then(|source| parse_finding(&run.stderr, source));
        Some(SanitizedRun { finding, time: run.time })
    }
}

/// An error in the standard error of a sanitized run.
struct SanitizerError {
    /// The offset of the line that reports it.
    offset: usize,
    description: Message,
}

fn parse_finding(stderr: &str, source: &Source) -> Option<Message> {
    let SanitizerError { offset, description } = parse_undefined_behavior(stderr)
        .or_else(|| parse_assertion_failure(stderr))
        .or_else(|| parse_address_error(stderr))?;
    // The innermost frame that is in the user's file, and not in a library's header.
    let (_, rest) = stderr[offset..].split_once(&format!("{}:", source.file_name()))?;
    let digits = rest.split(|character: char| !character.is_ascii_digit()).next()?;
    let line_number: usize = digits.parse().ok()?;
    let line = source.text.lines().nth(line_number.checked_sub(1)?)?;
    // The code is indented here, since Fluent removes the indentation of a pattern.
    let code = format!("    {}", excerpt(line.trim(), 1));
    Some(message!("program-sanitizer-finding", file = source.name, line_number, description, code))
}

/// Returns the offset of the first line that contains `marker`, and that line's text after it.
fn find_marker<'a>(stderr: &'a str, marker: &str) -> Option<(usize, &'a str)> {
    let (prefix, rest) = stderr.split_once(marker)?;
    Some((prefix.rfind('\n').unwrap_or(0), rest.lines().next()?))
}

fn parse_undefined_behavior(stderr: &str) -> Option<SanitizerError> {
    let (offset, text) = find_marker(stderr, ": runtime error: ")?;
    Some(SanitizerError { offset, description: Message::from_external(excerpt(text, 1)) })
}

/// Parses a failed assertion of the standard library.
fn parse_assertion_failure(stderr: &str) -> Option<SanitizerError> {
    let (offset, rest) = find_marker(stderr, ": Assertion '")?;
    let condition = rest.split("' failed").next()?;
    let description = if condition.contains("empty()") {
        message!("program-sanitizer-empty-container")
    } else if condition.contains("size()") {
        message!("program-sanitizer-index")
    } else {
        message!("program-sanitizer-assertion", condition = excerpt(condition, 1))
    };
    Some(SanitizerError { offset, description })
}

fn parse_address_error(stderr: &str) -> Option<SanitizerError> {
    let (offset, rest) = find_marker(stderr, "ERROR: AddressSanitizer: ")?;
    let kind = rest.split(' ').next()?;
    let id = match kind {
        "stack-overflow" => "program-sanitizer-stack-overflow",
        "ABRT" => "program-sanitizer-abort",
        "FPE" => "program-sanitizer-division-by-zero",
        "SEGV" => "program-sanitizer-invalid-address",
        _ if kind.contains("-buffer-") => "program-sanitizer-buffer-overflow",
        _ if kind.contains("use-after") => "program-sanitizer-use-after-free",
        _ => "program-sanitizer-memory-error",
    };
    Some(SanitizerError { offset, description: message!(id, kind = excerpt(kind, 1)) })
}
