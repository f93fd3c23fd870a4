//! Finds the boards among a file's comments, and assigns each its title.

use std::ops::Range;

use crate::{Line, MemoryBudget, Result, Text};

/// Titles are truncated to this many characters.
pub const MAX_TITLE_LENGTH: usize = 200;

pub struct Board {
    pub title: String,
    /// The offset at which it begins.
    pub start: usize,
    /// The byte range of each line of its board.
    pub lines: Vec<Range<usize>>,
}

impl Board {
    pub fn new(title: String, start: usize, memory: &mut MemoryBudget) -> Result<Self> {
        // The vector of boards doubles as it grows, and the titles are copied for level selection.
        memory.charge(4 * (size_of::<Self>() + title.len()) as u64)?;
        Ok(Self { title, start, lines: Vec::new() })
    }

    pub fn push_line(&mut self, line: Range<usize>, memory: &mut MemoryBudget) -> Result<()> {
        memory.charge(2 * size_of::<Range<usize>>() as u64)?;
        self.lines.push(line);
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum LineKind {
    Blank,
    Comment,
    /// Only `-` and `_`: an empty row inside a board, and a ruled line elsewhere.
    Floor,
    /// A row without a pusher or a box.
    StaticRow,
    Row,
}

fn classify_line(line: Line<'_>) -> LineKind {
    let is_space = |character: char| character.is_whitespace() || character == '\u{feff}';
    let row = String::from_utf8_lossy(line.bytes);
    let row = row.trim_matches(is_space);
    let is_only = |alphabet: &str| {
        row.chars().all(|character| alphabet.contains(character) || is_space(character))
    };
    let is_encoded = is_only("#@+$*.-_pPbB0123456789()|")
        && row.contains(['#', '*', '|'])
        && !row.ends_with(|last: char| last.is_ascii_digit());
    let squares = row.trim_matches(|end| "-_0123456789()|".contains(end));
    if row.is_empty() || row.starts_with("::") {
        LineKind::Blank
    } else if is_only("-_") {
        LineKind::Floor
    } else if is_encoded || is_only("#@+$*.-_") {
        if row.contains(['@', '+', '$', '*', 'p', 'P', 'b', 'B']) {
            LineKind::Row
        } else {
            LineKind::StaticRow
        }
    } else if squares.starts_with("##") || squares.starts_with('#') && row.ends_with(['#', '|']) {
        // A mistyped row must be rejected, not skipped as a comment.
        if row.contains(['@', '$']) { LineKind::Row } else { LineKind::StaticRow }
    } else {
        LineKind::Comment
    }
}

/// Extracts titles from the comments between two boards.
#[derive(Default)]
struct TitleScanner<'a> {
    /// Whether any line was blank, and whether the last one was.
    has_blank: bool,
    ends_with_blank: bool,
    /// The last line, if it is a paragraph of its own, and whether it touches the board above.
    standalone_line: Option<(&'a [u8], bool)>,
    /// The first `Title:` value, and one that is in the last paragraph but not the first.
    first_title: Option<&'a [u8]>,
    last_title: Option<&'a [u8]>,
    comment_count: usize,
}

impl<'a> TitleScanner<'a> {
    fn add_line(&mut self, line: Line<'a>, kind: LineKind) {
        if kind != LineKind::Comment {
            (self.has_blank, self.ends_with_blank) = (true, true);
            self.first_title = self.first_title.or(self.last_title.take());
            return;
        }
        let line = line.bytes.trim_ascii();
        let line = line[line.iter().take_while(|&&byte| byte == b';').count()..].trim_ascii();
        let get_value = |key: &str| {
            let (start, rest) = line.split_at_checked(key.len())?;
            start.eq_ignore_ascii_case(key.as_bytes()).then_some(rest.trim_ascii())
        };
        if self.has_blank {
            self.last_title = self.last_title.or(get_value("title:"));
        } else {
            self.first_title = self.first_title.or(get_value("title:"));
        }
        let is_standalone = (self.ends_with_blank || self.comment_count == 0)
            && ["title:", "author:", "collection:"].into_iter().all(|key| get_value(key).is_none());
        self.standalone_line = is_standalone.then_some((line, !self.has_blank));
        (self.ends_with_blank, self.comment_count) = (false, self.comment_count + 1);
    }

    /// Sets the title of the board `above`, and returns that of the board below.
    fn assign_titles(self, above: Option<&mut Board>, has_below: bool) -> String {
        let decode_title = |title: &[u8]| {
            let title = String::from_utf8_lossy(title).replace('\u{a0}', " ");
            title.trim().chars().take(MAX_TITLE_LENGTH).collect()
        };
        let is_attached = has_below && !self.ends_with_blank;
        let (mut title_above, mut title_below) = (self.first_title, self.last_title);
        if !is_attached {
            title_above = title_above.or(title_below.take());
        } else if above.is_none() && !self.has_blank {
            title_below = title_above;
        }
        match (above, self.standalone_line) {
            (Some(above), _) if title_above.is_some() => {
                above.title = title_above.map(decode_title).unwrap_or_default()
            }
            (Some(above), Some((line, true))) if !is_attached && above.title.is_empty() => {
                above.title = decode_title(line);
                return String::new();
            }
            _ => {}
        }
        title_below
            .or(self.standalone_line.map(|standalone_line| standalone_line.0))
            .map(decode_title)
            .unwrap_or_default()
    }
}

/// The first `max_count` boards. Rows without a wall, or without a pusher or a box, are decoration.
pub fn find_boards(text: &Text, max_count: usize, memory: &mut MemoryBudget) -> Result<Vec<Board>> {
    let (mut boards, mut scanner, mut reader) =
        (Vec::<Board>::new(), TitleScanner::default(), text.reader());
    let mut lines =
        std::iter::from_fn(|| reader.line()).map(|line| (line, classify_line(line))).peekable();
    while let Some((first, kind)) = lines.next().filter(|_| boards.len() < max_count) {
        if !matches!(kind, LineKind::Row | LineKind::StaticRow) {
            scanner.add_line(first, kind);
            continue;
        }
        let (mut end, mut has_pieces) = (first.end(), kind == LineKind::Row);
        while let Some((row, kind)) =
            lines.next_if(|line| !matches!(line.1, LineKind::Blank | LineKind::Comment))
        {
            end = if kind == LineKind::Floor { end } else { row.end() };
            has_pieces |= kind == LineKind::Row;
        }
        if has_pieces && text.bytes()[first.offset..end].contains(&b'#') {
            let title = std::mem::take(&mut scanner).assign_titles(boards.last_mut(), true);
            let (mut board, mut rows) = (Board::new(title, first.offset, memory)?, text.reader());
            rows.offset = first.offset;
            while let Some(row) = rows.line().filter(|row| row.offset < end) {
                board.push_line(row.offset..row.end(), memory)?;
            }
            boards.push(board);
        } else {
            scanner.add_line(first, LineKind::Blank);
        }
    }
    scanner.assign_titles(boards.last_mut(), false);
    Ok(boards)
}
