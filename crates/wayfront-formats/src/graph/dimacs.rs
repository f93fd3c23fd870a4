//! DIMACS shortest-path files. Each file is one column, and the files are read in lockstep.

use wayfront::graph::{Entry, Graph};
use wayfront::message;

use super::builder::NetworkBuilder;
use super::cell::{is_same_name, normalize_cell, parse_digits};
use super::cost::{add_minimize_help, is_cost_name};
use super::decimals::DecimalParser;
use super::negative::FirstNegative;
use super::words::{
    NODE_FIELD_NAME, check_isolated_nodes, make_form_error, make_node_count_field, parse_integer,
    split_words,
};
use super::{GraphOptions, ReverseColumns};
use crate::numbers::{MAX_TITLE_LINES, describe_skipped_title};
use crate::source::Source;
use crate::{Error, Field, Line, MemoryBudget, Note, Result};

const ARC_FORM: &str = "a FROM TO VALUE";

/// The first five words of a line. A valid line has four, so a fifth locates the error.
struct Record<'a> {
    words: [Line<'a>; 5],
    word_count: usize,
}

impl<'a> Record<'a> {
    #[inline]
    fn from_line(line: Line<'a>) -> Self {
        let mut record = Self { words: [line.slice(line.end(), line.end()); 5], word_count: 0 };
        for word in split_words(line).take(5) {
            record.words[record.word_count] = word;
            record.word_count += 1;
        }
        record
    }

    #[inline]
    fn has_keyword(&self, index: usize, keyword: &str) -> bool {
        let bytes = self.words[index].bytes;
        bytes.eq_ignore_ascii_case(keyword.as_bytes())
            || (!bytes.is_ascii() && normalize_cell(bytes).eq_ignore_ascii_case(keyword))
    }

    fn is_problem_line(&self) -> bool {
        self.has_keyword(0, "p") && self.has_keyword(1, "sp")
    }

    /// Checks that the record is `keyword` and three more words. The error shows `form`.
    #[inline]
    fn check_form(&self, source: Source<'_>, keyword: &str, form: &str) -> Result<()> {
        let invalid_index = match self.word_count {
            _ if !self.has_keyword(0, keyword) => 0,
            4 => return Ok(()),
            word_count => word_count.min(4),
        };
        Err(make_form_error(source, self.words[invalid_index].offset, form))
    }
}

pub(super) fn is_dimacs(source: Source<'_>) -> bool {
    let records = source
        .non_blank_lines()
        .map(Record::from_line)
        .filter(|record| !record.has_keyword(0, "c"));
    records.take(MAX_TITLE_LINES + 1).any(|record| record.is_problem_line())
}

/// Reads the next line from `cursor` that is neither blank nor a comment.
#[inline]
fn read_record<'a>(source: Source<'a>, cursor: &mut usize) -> Option<Record<'a>> {
    let lines = std::iter::from_fn(|| source.read_line(cursor));
    lines.map(Record::from_line).find(|record| record.word_count > 0 && !record.has_keyword(0, "c"))
}

struct ArcRecord {
    offset: usize,
    /// Numbered from 1.
    endpoints: [u64; 2],
    value: Entry,
}

struct FileReader<'a> {
    source: Source<'a>,
    cursor: usize,
    header: Record<'a>,
    node_count: u64,
    arc_count: u64,
    decimals: DecimalParser<'a>,
    first_negative: FirstNegative,
}

impl<'a> FileReader<'a> {
    /// Reads up to the problem line, which [`is_dimacs`] has found.
    fn open(source: Source<'a>, notes: &mut Vec<Note>) -> Result<Self> {
        let (mut header, mut cursor) = (Record::from_line(Line { offset: 0, bytes: &[] }), 0);
        while let Some(record) = read_record(source, &mut cursor) {
            let mut offset = record.words[0].offset;
            if record.is_problem_line() {
                header = record;
                break;
            } else if record.has_keyword(0, "a") && parse_digits(record.words[1].bytes).is_some() {
                return Err(source.error(offset, message!("dimacs-arc-before-header")));
            } else if let Some(title) = source.read_line(&mut offset) {
                notes.push(source.note(title.offset, describe_skipped_title(title)));
            }
        }
        header.check_form(source, "p", "p sp NODES ARCS")?;
        let arc_count_field = Field::new("field-arc-count", 0, Graph::MAX_EDGES as u64);
        Ok(Self {
            source,
            cursor,
            node_count: parse_integer(source, header.words[2], make_node_count_field(1))?,
            arc_count: parse_integer(source, header.words[3], arc_count_field)?,
            header,
            decimals: DecimalParser::new(source, b' '),
            first_negative: FirstNegative::default(),
        })
    }

    /// Reads the next arc, which is number `arc_index` from 0.
    #[inline]
    fn read_arc(&mut self, arc_index: u64, column: &str) -> Result<ArcRecord> {
        let source = self.source;
        let Some(record) = read_record(source, &mut self.cursor) else {
            return Err(self.make_truncation_error(arc_index));
        };
        record.check_form(source, "a", ARC_FORM)?;
        let [_, from, to, word, _] = record.words;
        let node_field = Field::new(NODE_FIELD_NAME, 1, self.node_count);
        let endpoints =
            [parse_integer(source, from, node_field)?, parse_integer(source, to, node_field)?];
        let value = self.decimals.parse_entry(word.bytes, column, || word.offset)?;
        self.first_negative.record_value(value, source, column, || word.offset);
        Ok(ArcRecord { offset: from.offset, endpoints, value })
    }

    #[cold]
    fn make_truncation_error(&self, actual: u64) -> Error {
        let cause = message!("dimacs-too-few-arcs", actual, expected = self.arc_count);
        self.source.error_at_end(cause).help(message!("graph-count-mismatch-help", actual))
    }

    fn finish(mut self) -> Result<()> {
        if let Some(extra) = read_record(self.source, &mut self.cursor) {
            extra.check_form(self.source, "a", ARC_FORM)?;
            let cause = message!("dimacs-too-many-arcs", expected = self.arc_count);
            let error = self.source.error(extra.words[0].offset, cause);
            return Err(error.help(message!("graph-extra-arcs-help")));
        }
        check_isolated_nodes(
            self.source,
            self.header.words[2].offset,
            self.node_count,
            self.arc_count,
        )?;
        // The format specifies a decimal point, so reading one needs no note.
        self.decimals.finish().map(drop)
    }
}

/// The file's name without its directory, `.gz` and its extension.
fn get_column_name(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let compressed = name.rsplit_once('.').filter(|(_, extension)| is_same_name(extension, "gz"));
    let name = compressed.map_or(name, |(name, _)| name);
    let stem = name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty());
    normalize_cell(stem.unwrap_or(name).as_bytes()).into_owned()
}

pub(super) fn read(
    sources: &[Source<'_>],
    options: &GraphOptions,
    memory: MemoryBudget,
) -> Result<NetworkBuilder> {
    let (mut columns, mut notes, mut files) = (Vec::<String>::new(), Vec::new(), Vec::new());
    let mut sources = sources.to_vec();
    if let Some(cost_index) =
        sources.iter().position(|source| is_cost_name(&get_column_name(source.name)))
    {
        sources[..=cost_index].rotate_right(1);
    }
    for &source in &sources {
        let column = get_column_name(source.name);
        if columns.iter().any(|other| is_same_name(other, &column)) {
            let error = Error::malformed(source.name, message!("dimacs-duplicate-column", column));
            return Err(error.help(message!("dimacs-duplicate-column-help")));
        }
        columns.push(column);
        files.push(FileReader::open(source, &mut notes)?);
    }
    if ReverseColumns::find(&columns).is_some() {
        let cause = message!("dimacs-reverse-cost");
        let help = message!("dimacs-reverse-cost-help");
        return Err(Error::malformed(sources[0].name, cause).help(help));
    }
    let (first_source, node_count, arc_count) =
        (sources[0], files[0].node_count, files[0].arc_count);
    let make_mismatch_help = || message!("dimacs-mismatch-help");
    if let Some(other) =
        files.iter().find(|file| (file.node_count, file.arc_count) != (node_count, arc_count))
    {
        let cause = message!(
            "dimacs-size-mismatch",
            node_count,
            arc_count,
            other_nodes = other.node_count,
            other_arcs = other.arc_count,
            file = first_source.name
        );
        let word = other.header.words[if other.node_count == node_count { 3 } else { 2 }];
        return Err(other.source.error(word.offset, cause).help(make_mismatch_help()));
    }
    let mut network = NetworkBuilder::new(&columns, options.undirected, memory)?;
    network.notes = notes;
    let mut values = vec![Entry::Infinite; files.len()];
    for arc_index in 0..arc_count {
        let ArcRecord { offset, endpoints: [from, to], value } =
            files[0].read_arc(arc_index, &columns[0])?;
        if let Some(error) = files[0].first_negative.error.as_ref().filter(|_| !options.named_cost)
        {
            return Err(add_minimize_help(error.clone()));
        }
        values[0] = value;
        for (index, file) in files.iter_mut().enumerate().skip(1) {
            let arc = file.read_arc(arc_index, &columns[index])?;
            if arc.endpoints != [from, to] {
                let (line, [tail, head]) = (first_source.find_line_number(offset), arc.endpoints);
                let cause = message!(
                    "dimacs-arc-mismatch",
                    tail,
                    head,
                    line,
                    from,
                    to,
                    file = first_source.name
                );
                return Err(file.source.error(arc.offset, cause).help(make_mismatch_help()));
            }
            values[index] = arc.value;
        }
        network.add_edge(first_source, offset, [from as usize - 1, to as usize - 1], &values)?;
    }
    for (file, column) in files.iter().zip(&columns) {
        network.record_negative(column, &file.first_negative);
    }
    files.into_iter().try_for_each(FileReader::finish)?;
    network.with_numbered_nodes(node_count as usize)
}
