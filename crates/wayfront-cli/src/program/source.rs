//! A source file, and an approximate lexer that separates code, comments and string literals.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wayfront::message;

use super::language::SourceLanguage;
use crate::failure::{Failure, add_help, make_file_error};
use crate::files;

pub struct Source {
    /// The path that the user gave, escaped for the terminal.
    pub name: String,
    /// Absolute, so it cannot be parsed as an option.
    pub path: PathBuf,
    pub language: SourceLanguage,
    /// If a comment is not valid UTF-8, each non-ASCII character is replaced by `?`.
    pub text: String,
    /// The text, with a space for each character of a comment or between quotes.
    pub code: String,
    /// The string literals, with their escapes.
    pub strings: Vec<String>,
}

impl Source {
    /// Fails if bytes outside the comments do not decode.
    pub fn read(file: &Path, language: SourceLanguage) -> Result<Self, Failure> {
        let name = files::format_path(file);
        let to_failure = |error: io::Error| make_open_failure(&name, error);
        let bytes = fs::read(file).map_err(to_failure)?;
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
        let mut source = Self::new(text.into_owned(), language);
        if has_errors {
            if !source.strings.iter().chain([&source.code]).all(|part| part.is_ascii()) {
                let text = add_help(message!("build-invalid-utf8"), message!("build-help-utf8"));
                return Err(make_file_error(&name, text));
            }
            // ASCII is also valid under a declaration such as Python's `coding: cp949`.
            source.text = source.text.replace(|character: char| !character.is_ascii(), "?");
        }
        Ok(Self { path: std::path::absolute(file).map_err(to_failure)?, name, ..source })
    }

    /// The name of the copy that is built or run. The original name could shadow a module, as
    /// `queue.py` does, or be skipped by the compiler, as `a_test.go` is.
    pub fn file_name(&self) -> String {
        let extension = self.path.extension().unwrap_or_default().to_ascii_lowercase();
        let name = match self.language {
            SourceLanguage::Java => {
                return format!("{}.java", find_public_class(&self.code).unwrap_or("Main"));
            }
            SourceLanguage::C(_) => "Main.c",
            SourceLanguage::Cpp(_) => "Main.cpp",
            SourceLanguage::CSharp => "Main.cs",
            SourceLanguage::Go => "Main.go",
            SourceLanguage::JavaScript if extension == "cjs" => "Main.cjs",
            SourceLanguage::JavaScript if extension == "mjs" => "Main.mjs",
            SourceLanguage::JavaScript => "Main.js",
            SourceLanguage::Kotlin => "Main.kt",
            SourceLanguage::PyPy | SourceLanguage::Python => "Main.py",
            SourceLanguage::Rust => "Main.rs",
        };
        name.to_owned()
    }

    pub(super) fn new(text: String, language: SourceLanguage) -> Self {
        let (mut code, mut strings) = (String::new(), Vec::new());
        let mut rest = text.as_str();
        while let Some(first) = rest.chars().next() {
            let length = if let Some(comment) = match_comment(rest, language) {
                code.extend(comment.chars().map(|_| ' '));
                comment.len()
            } else if let Some((quote, string)) = match_string(rest, language) {
                code.extend([quote, &" ".repeat(string.chars().count()), quote]);
                strings.push(string.to_owned());
                string.len() + 2 * quote.len()
            } else {
                code.push(first);
                first.len_utf8()
            };
            rest = &rest[length..];
        }
        Self { name: String::new(), path: PathBuf::new(), language, text, code, strings }
    }

    /// Counts the occurrences of a keyword or identifier in the code.
    pub fn count_token(&self, token: &str) -> usize {
        split_tokens(&self.code).filter(|&other| other == token).count()
    }

    pub fn has_any_token(&self, tokens: &[&str]) -> bool {
        split_tokens(&self.code).any(|token| tokens.contains(&token))
    }
}

pub fn make_open_failure(file_name: &str, error: io::Error) -> Failure {
    make_file_error(
        file_name,
        message!("command-cannot-open", cause = crate::failure::describe_io_error(&error)),
    )
}

pub fn is_identifier_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Returns the keywords, identifiers and numbers in `code`.
pub fn split_tokens(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character| !is_identifier_character(character)).filter(|token| !token.is_empty())
}

/// Returns the name of the top-level public class in Java `code`.
fn find_public_class(code: &str) -> Option<&str> {
    let mut depth = 0;
    for segment in code.split_inclusive(['{', '}']) {
        let mut tokens = split_tokens(segment).skip_while(|&token| token != "public");
        if depth == 0
            && tokens.any(|token| matches!(token, "class" | "interface" | "enum" | "record"))
        {
            return tokens.next();
        }
        depth += if segment.ends_with('{') { 1 } else { -1 };
    }
    None
}

/// The comment that `text` starts with.
fn match_comment(text: &str, language: SourceLanguage) -> Option<&str> {
    let end = if text.starts_with(if language.is_python() { "#" } else { "//" }) {
        text.find('\n')
    } else if text.starts_with("/*") && !language.is_python() {
        text[2..].find("*/").map(|end| end + 4)
    } else {
        return None;
    };
    Some(&text[..end.unwrap_or(text.len())])
}

/// The quote and the contents of the string or character literal that `text` starts with.
fn match_string(text: &str, language: SourceLanguage) -> Option<(&'static str, &str)> {
    let quote =
        ["\"\"\"", "'''", "\"", "'", "`"].into_iter().find(|&quote| text.starts_with(quote))?;
    // Where `'` quotes a single character, it also occurs unpaired, as in `1'000` or `&'a str`.
    let is_character_literal =
        quote == "'" && !language.is_python() && language != SourceLanguage::JavaScript;
    let contents = &text[quote.len()..];
    let mut characters = contents.char_indices();
    while let Some((offset, character)) = characters.next() {
        if contents[offset..].starts_with(quote) {
            return Some((quote, &contents[..offset]));
        } else if character == '\\' {
            characters.next();
        } else if character == '\n' && matches!(quote, "\"" | "'")
            || is_character_literal && offset > 0 && !contents.starts_with('\\')
        {
            break;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_top_level_public_class_determines_the_file_name() {
        for (text, expected) in [
            ("import a.*; public final class B_1{", Some("B_1")),
            ("// public class A\nclass C {\n}\npublic\nclass B\n{", Some("B")),
            ("/*\n public class A {\n*/ class C { char c = '{'; } public class B {", Some("B")),
            ("class Main {\n  public static class Node {}\n}", None),
        ] {
            let source = Source::new(text.into(), SourceLanguage::Java);
            assert_eq!(find_public_class(&source.code), expected);
        }
    }

    #[test]
    fn comments_and_strings_are_not_code() {
        for (language, text, code, strings) in [
            (SourceLanguage::Java, "a/* \"가\n*/b// c\nd", "ab d", &[][..]),
            (SourceLanguage::Java, r#"f("//\"", '"') /* open"#, "f(\"\",'')", &[r#"//\""#, "\""]),
            (SourceLanguage::Rust, "&'a x, 1'000, '\\''", "&'ax,1'000,''", &["\\'"]),
            (SourceLanguage::Python, "a // 2 # 'b'\n'''c\n'd'''", "a//2''''''", &["c\n'd"]),
        ] {
            let source = Source::new(text.into(), language);
            assert_eq!(String::from_iter(source.code.split_whitespace()), code.replace(' ', ""));
            assert_eq!(source.strings, strings);
            assert_eq!(source.code.chars().count(), text.chars().count());
        }
    }
}
