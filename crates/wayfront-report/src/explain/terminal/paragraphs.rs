//! Wraps paragraphs by display width: a Hangul syllable takes two columns.

use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::Out;

pub const LINE_WIDTH: usize = 100;

pub fn write_heading(out: &mut Out, text: &str) -> io::Result<()> {
    let style = if out.is_colored { Style::new().bold() } else { Style::new() };
    writeln!(out, "\n{style}{text}{style:#}")
}

/// Wraps `text` at spaces. With `has_hanging_indent`, lines after the first are indented by two.
pub fn write_paragraph(out: &mut Out, text: &str, has_hanging_indent: bool) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split(' ') {
        if !line.is_empty() && line.width() + word.width() > LINE_WIDTH {
            writeln!(out, "{}", line.trim_end())?;
            line = if has_hanging_indent { "  ".into() } else { String::new() };
        }
        line += word;
        line.push(' ');
    }
    writeln!(out, "{}", line.trim_end())
}

/// If there are more than `max_count` of `items`, replaces those in the middle by `gap`.
pub fn elide_middle<T>(mut items: Vec<T>, max_count: usize, gap: T) -> Vec<T> {
    if items.len() > max_count {
        let (head, tail) = (max_count * 2 / 3, (max_count - 1) / 3);
        items.splice(head..items.len() - tail, [gap]);
    }
    items
}
