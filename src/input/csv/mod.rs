//! Reads the rows of a CSV file. TSV and Markdown are read as CSV with another delimiter.

mod echo;
mod split;

use std::ops::Range;

use arrayvec::ArrayVec;

use super::Format;
use super::asked::{Asked, Numbers};
use super::collector::{Collector, SetLookup};
use super::columns::Columns;
use super::lexer::is_space;
use super::text::{BOM, PIECE, Text, line_end};
use crate::spec::{Note, Parser};
use crate::{Advice, Result};
pub(crate) use echo::Dialect;
pub(super) use echo::Echo;
use split::{Row, Splitter, ordinary_bytes};

pub(super) const DELIMITERS: [u8; 4] = *b"\t,;|";
/// This many rows are cut before any is added, so that the cache misses for their sets overlap.
const CUT_AHEAD: usize = 32;

pub(super) struct Csv {
    splitter: Splitter,
    pub names: Vec<String>,
    pub columns: Columns,
    /// The text of the header, which comes again where files were joined.
    header: Vec<u8>,
    is_at_header: bool,
    trusts_quotes: bool,
    /// `None` unless the rows are to be printed back.
    pub echo: Option<Echo>,
}

impl Csv {
    /// One column of codes, perhaps under a `heading` of any name.
    pub fn single_column(heading: Option<&str>) -> Self {
        let names = vec![heading.unwrap_or_default().to_owned()];
        let csv = Self::new(
            Splitter::new(b',', true),
            names,
            Columns { code: 0, set: None, has_starts: false },
        );
        Self { is_at_header: heading.is_some(), ..csv }
    }

    fn new(splitter: Splitter, names: Vec<String>, columns: Columns) -> Self {
        let (header, trusts_quotes, echo) = Default::default();
        Self { splitter, names, columns, header, is_at_header: true, trusts_quotes, echo }
    }

    /// Returns a reader for the row at offset `at`, whose first line is `line`, if it is a header.
    pub fn at_header(
        text: &mut Text,
        at: usize,
        line: &str,
        out: &Collector,
    ) -> Result<Option<Self>> {
        let reader = &out.reader;
        let lock = out.parser.lock();
        // A quoted heading of several lines may hide the delimiter.
        let is_likely = |&mark: &u8| line.contains([mark.into(), '"']);
        let mut delimiters: Vec<u8> = DELIMITERS.into_iter().filter(is_likely).collect();
        delimiters.extend(delimiters.is_empty().then_some(b','));
        for delimiter in delimiters {
            let mut splitter = Splitter::new(delimiter, reader.format != Format::Tsv);
            let Some(length) = wait_for_row(&mut splitter, text, at)? else { continue };
            let header = text.waiting()[at..at + length].to_vec();
            let name = |cell: &Range<usize>| {
                heading(&String::from_utf8_lossy(&header[cell.clone()])).to_owned()
            };
            let names: Vec<String> = splitter.cells.iter().map(name).collect();
            let Some(columns) = Columns::find(&names, reader, out.role, &out.sets)? else {
                continue;
            };
            let has_codes =
                names.iter().any(|name| name.starts_with('0') && lock.parse(name).is_ok());
            ensure!(
                !has_codes,
                Invalid,
                "this header contains codes; put one code in each row below it"
            );
            let trusts_quotes = reader.format == Format::Csv;
            return Ok(Some(Self { header, trusts_quotes, ..Self::new(splitter, names, columns) }));
        }
        Ok(None)
    }

    /// Reads from the front of `bytes`, and returns how many it took.
    pub fn step(&mut self, bytes: &[u8], is_last: bool, out: &mut Collector) -> Result<usize> {
        let taken = match self.columns.set {
            _ if self.is_at_header || self.splitter.delimiter == b'|' => 0,
            Some(0) if let taken @ 1.. = self.named_codes(bytes, out) => taken,
            Some(_) => self.plain_rows::<CUT_AHEAD>(bytes, out),
            None => self.plain_rows::<1>(bytes, out),
        };
        if taken > 0 {
            return Ok(taken);
        }
        let Some(row) = self.splitter.split(bytes, is_last)? else { return Ok(0) };
        let later_lines = self.splitter.later_lines;
        let kind = self.kind(row);
        if kind == RowKind::Data {
            if !self.trusts_quotes && self.has_stray_quote(row, out) {
                let error = error!(
                    Invalid,
                    "a quote in this row looks stray, and would merge several fields or rows"
                );
                return Err(error.advise(Advice::ChooseQuoting));
            }
            self.add(row, out).or_else(|error| out.fail(error))?;
        }
        if let Some(echo) = &mut self.echo {
            echo.any_row(row, &self.splitter.cells, kind, &mut out.asked);
        }
        out.source.line += 1 + later_lines;
        Ok(row.length())
    }

    /// The fastest path, for rows such as `level-1,0202`: just a known set of the file's first lock,
    /// and a code in full.
    fn named_codes(&self, bytes: &[u8], out: &mut Collector) -> usize {
        let most = out.room();
        let (SetLookup::OfFile(sets), 2) = (&out.sets, self.names.len()) else { return 0 };
        let Asked { codes, sets: numbers, text, places, .. } = &mut out.asked;
        let delimiter = self.splitter.delimiter;
        let wheels = out.parser.wheels;
        let reader = out.parser.fast.of_last_wheels(wheels);
        let first = codes.len();
        let mut rest = bytes;
        while codes.len() - first < most
            && let Some(length @ 1..) = ordinary_bytes(rest, delimiter)
            && let Some((row, after)) = rest.split_at_checked(length + 1 + wheels)
            && let Some(ending) = line_end(after)
            && row[length] == delimiter
            && row[0] != b' '
            && row[length - 1] != b' '
            && !self.repeats_header(Row { text: row, ending })
            && let Some(set @ Numbers { lock: 0, .. }) = sets.keys.get_front(rest, length)
            && let Some(code) = reader.read(&row[length + 1..])
        {
            codes.push(code);
            numbers.push(set);
            if self.echo.is_some() {
                places.push(text.len() + bytes.len() - after.len());
            }
            rest = &after[ending.len()..];
        }
        let taken = bytes.len() - rest.len();
        if self.echo.is_some() {
            text.extend_from_slice(&bytes[..taken]);
        }
        out.source.line += (codes.len() - first) as u64;
        taken
    }

    /// The fast path, for rows with a plain code and a known set.
    fn plain_rows<const AHEAD: usize>(&self, bytes: &[u8], out: &mut Collector) -> usize {
        let has_set = AHEAD > 1;
        let wanted =
            [self.columns.set.filter(|_| has_set).unwrap_or(usize::MAX), self.columns.code];
        let may_pad = out.source.has_noted(Note::Padded);
        let most = out.room();
        let mut count = 0;
        let mut taken = 0;
        'rows: while count < most {
            // Few rows are cut at first, since the run may soon end.
            let mut rows = ArrayVec::<_, AHEAD>::new();
            let mut rest = &bytes[taken..];
            while rows.len() < AHEAD.min(count + 1)
                && let Some(cut) = self.splitter.unmarked(rest, self.names.len(), wanted)
            {
                rest = &rest[cut.0.length()..];
                rows.push(cut);
            }
            if rows.is_empty() {
                break;
            }
            for &(row, [name, word]) in &rows {
                // Spaces round a name count only if it is in quotes.
                let is_odd =
                    name.starts_with(b" ") || name.ends_with(b" ") || self.repeats_header(row);
                if is_odd || !out.add_quickly(has_set.then_some(name), word, may_pad) {
                    break 'rows;
                }
                if let Some(echo) = &self.echo {
                    echo.plain_row(row, &mut out.asked);
                }
                count += 1;
                taken += row.length();
            }
        }
        out.source.line += count as u64;
        taken
    }

    #[inline(always)]
    fn repeats_header(&self, row: Row<'_>) -> bool {
        row.text.first() == self.header.first() && self.names.len() > 1 && row.text == self.header
    }

    fn kind(&mut self, row: Row<'_>) -> RowKind {
        let text = row.text.strip_prefix(BOM).unwrap_or(row.text);
        let has_only = |marks: &[u8]| text.iter().all(|byte| marks.contains(byte));
        let cells = self.splitter.cells.len();
        if std::mem::take(&mut self.is_at_header) || self.repeats_header(Row { text, ..row }) {
            RowKind::Header
        } else if cells <= 1
            && (text.starts_with(b"```") || (self.names.len() > 1 && has_only(b" \t")))
        {
            RowKind::Aside
        } else if self.splitter.delimiter == b'|' && text.contains(&b'-') && has_only(b"|-: ") {
            RowKind::Rule
        } else {
            RowKind::Data
        }
    }

    fn add(&self, row: Row<'_>, out: &mut Collector) -> Result<()> {
        let cells = self.splitter.cells.len();
        let width = self.names.len();
        ensure!(cells <= width, Invalid, "this row has more fields than the header");
        let Columns { code, set, .. } = self.columns;
        ensure!(cells.max(1) > code, Invalid, "this row ends before the column of codes");
        let set = set.map(|set| self.splitter.value(row, set)).transpose()?;
        out.add(set.as_deref(), without_marks(&self.splitter.value(row, code)?), Parser::cell)
    }

    /// Whether a row would fit the header, or would hold more codes, if its quotes were text.
    fn has_stray_quote(&self, row: Row, out: &Collector) -> bool {
        let delimiter = self.splitter.delimiter;
        let width = self.names.len();
        if self.splitter.later_lines == 0 {
            let unquoted_cells = || row.text.split(|&byte| byte == delimiter).count();
            return self.splitter.cells.len() < width
                && row.text.contains(&b'"')
                && unquoted_cells() == width;
        }
        let lines = row.text.split(|byte| b"\n\r".contains(byte));
        let mut cells =
            lines.filter_map(|line| line.split(|&b| b == delimiter).nth(self.columns.code));
        cells.any(|cell| {
            let start = cell.as_ptr().addr() - row.text.as_ptr().addr();
            let is_quoted = self.splitter.cells.iter().all(|real| real.start != start);
            let cell = String::from_utf8_lossy(cell);
            let is_whole = cell.matches('"').count().is_multiple_of(2);
            let word = without_marks(&cell);
            let is_date = word.contains(['-', '/', ' ']);
            is_quoted && is_whole && !is_date && out.parser.resembles_code(word)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RowKind {
    Header,
    /// The line of dashes under a Markdown header.
    Rule,
    /// A blank line or a Markdown fence.
    Aside,
    Data,
}

/// Cuts the row at offset `at`, and returns its length. `None` if it is too odd to be a header.
fn wait_for_row(splitter: &mut Splitter, text: &mut Text<'_>, at: usize) -> Result<Option<usize>> {
    loop {
        let rest = &text.waiting()[at..];
        match splitter.split(&rest[..rest.len().min(PIECE)], text.has_ended && rest.len() <= PIECE)
        {
            Ok(Some(row)) => return Ok(Some(row.text.len())),
            Ok(None) if rest.len() < PIECE && !text.has_ended => text.read_more()?,
            _ => return Ok(None),
        }
    }
}

/// A heading without its quotes, Markdown's marks, or the `# ` that numpy puts before it.
pub(super) fn heading(cell: &str) -> &str {
    let name = cell.trim_matches(|c| is_space(c) || matches!(c, '"' | '\'' | '*' | '`'));
    name.strip_prefix("# ").filter(|rest| !rest.contains(' ')).unwrap_or(name)
}

/// Removes the marks of `'0201` and `` `0201` ``.
fn without_marks(cell: &str) -> &str {
    cell.trim_start_matches([' ', '=', '"', '\'', '`']).trim_end_matches([' ', '"', '\'', '`'])
}
