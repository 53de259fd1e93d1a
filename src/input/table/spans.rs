//! Takes a table's text from its stream, a whole row at a time.
//!
//! A row with an open quote stays in the stream until its end is known. If the quote proves to be
//! only text, the row ends on its line, and those below are read again as rows.

use super::cells::Cells;
use super::open_row::{OpenRow, Verdict};
use super::quoted::{Progress, QuotedRow, Quotes, closing_quote, too_large};
use super::{Role, Table, may_be_comment};
use crate::Result;
use crate::input::lines::{Ending, Lines, count_lines};
use crate::spec::{Note, Source, Words};

/// A row, or a line that is none.
pub(in crate::input) struct Span<'l> {
    pub text: &'l [u8],
    pub ending: Ending,
    pub cells: Cells,
    pub role: Role,
}

impl Span<'_> {
    /// How many lines it has below its first.
    pub fn later_lines(&self) -> u64 {
        count_lines(self.text)
    }
}

/// What is waited for, while a quote in a cell after the code is not settled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::input) enum Wait {
    /// The code comes at once, in a span with no text. The text follows later, as an aside.
    ForCode,
    ForWholeRow,
}

/// A row that has begun, and is still in the stream.
pub(super) struct Pending {
    row: OpenRow,
    /// Where its first line ends, and where the last that has been weighed does.
    first_end: usize,
    last_end: usize,
    /// Whether its code is the same whatever the verdict, and whether that has been given out.
    has_sure_code: bool,
    is_given: bool,
}

impl Table {
    /// Takes the next span, or gives `None` if that has not arrived whole. It leaves `source` at
    /// the span's first line.
    pub fn next_span<'l>(
        &mut self,
        lines: &'l mut Lines<'_>,
        wait: Wait,
        words: &Words,
        source: &mut Source,
    ) -> Result<Option<Span<'l>>> {
        let mut pending = if let Some(pending) = self.pending.take() {
            pending
        } else {
            let Some(end) = lines.end_of_line(0) else { return Ok(None) };
            source.line += 1;
            let Some(pending) = self.begin_row(&lines.waiting()[..end], words, source) else {
                let (text, ending) = lines.take_to(end);
                let cells = self.cells_of_line(text, source)?;
                let role = self.role_of(text, &cells, words, source);
                return Ok(Some(Span { text, ending, cells, role }));
            };
            pending
        };
        self.weigh_lines(&mut pending, lines, words);
        if pending.row.verdict != Verdict::Open || lines.has_ended {
            return self.take_row(pending, lines, words, source).map(Some);
        }
        let mut span = None;
        if wait == Wait::ForCode && pending.has_sure_code && !pending.is_given {
            pending.is_given = true;
            let line = &lines.waiting()[..pending.first_end];
            let cells = self.splitter.bare(line, 0);
            let role = self.role_of(line, &cells, words, source);
            span = Some(Span { text: &[], ending: Ending::Nothing, cells, role });
        }
        self.pending = Some(pending);
        Ok(span)
    }

    /// `None` unless the line leaves a quote open.
    fn begin_row(&self, line: &[u8], words: &Words, source: &Source) -> Option<Pending> {
        if !line.contains(&b'"')
            || self.splitter.is_framed
            || source.line < self.first_unweighed_line
        {
            return None;
        }
        let width = self.names.len();
        let bare = self.splitter.bare(line, 0);
        let is_prose = self.is_prose(line, &bare, words);
        let quotes = if is_prose { Quotes::InDoubt } else { self.splitter.quotes() };
        let row = OpenRow::begin(line, quotes, self, words)?;
        if self.splitter.paired(line, width).is_some() {
            return None;
        }
        let last_read = self.key.unwrap_or(0).max(self.codes);
        let has_sure_code = row.is_in_doubt()
            && !may_be_comment(line)
            && bare.len() <= width
            && row.cells().get(..=last_read).is_some_and(|read| bare.starts_with(read));
        let end = line.len();
        Some(Pending { row, first_end: end, last_end: end, has_sure_code, is_given: false })
    }

    /// Weighs the lines that have arrived, until there is a verdict.
    fn weigh_lines(&self, pending: &mut Pending, lines: &mut Lines<'_>, words: &Words) {
        while pending.row.verdict == Verdict::Open {
            let start = pending.last_end + 1;
            let Some(end) = lines.end_of_line(start) else { return };
            let waiting = lines.waiting();
            // Between the two bytes of one line end there is no line.
            if !waiting[pending.last_end..].starts_with(b"\r\n") {
                pending.row.add(&waiting[..end], start, self, words);
            }
            pending.last_end = end;
        }
    }

    /// Takes a row that has its verdict, or whose quote the text never closes.
    fn take_row<'l>(
        &mut self,
        pending: Pending,
        lines: &'l mut Lines<'_>,
        words: &Words,
        source: &mut Source,
    ) -> Result<Span<'l>> {
        let verdict = pending.row.verdict;
        match verdict {
            Verdict::TooLarge => return Err(source.locate(too_large())),
            Verdict::Open if !pending.row.is_in_doubt() => {
                return Err(source.invalid("the quote in this row is never closed"));
            }
            Verdict::Open | Verdict::Stray if !self.splitter.is_csv() => note_stray_quote(source),
            Verdict::Closed if pending.row.may_hide_rows() => source.note(
                Note::LongCell,
                "read the lines within this row's quotes as one cell, though they could be rows",
            ),
            _ => {}
        }
        self.first_unweighed_line = source.line + count_lines(&lines.waiting()[..pending.last_end]);
        let cells = pending.row.into_cells();
        let (text, ending) = lines.take_to(cells[cells.len() - 1].end);
        let role = match verdict {
            _ if pending.is_given => Role::Aside,
            Verdict::Ditto => Role::Row(Err(source.invalid(
                "the lone quote in this row would swallow the next; write it as \"\"\"\"",
            ))),
            Verdict::Unclosed => Role::Row(Err(source
                .invalid("the quote in this row is not closed, and would swallow the rows below"))),
            _ => self.role_of(text, &cells, words, source),
        };
        Ok(Span { text, ending, cells, role })
    }

    /// The cells of a row of one line. Outside CSV, quotes hold a delimiter only if the line would
    /// otherwise be too wide.
    fn cells_of_line(&self, line: &[u8], source: &Source) -> Result<Cells> {
        let width = self.names.len();
        let is_csv = self.splitter.is_csv();
        let mut cells = self.splitter.bare(line, 0);
        if is_csv || (cells.len() > width && !self.splitter.is_framed) {
            let mut row = QuotedRow::new(self.delimiter(), Quotes::Binding);
            match row.add(line, 0) {
                Progress::Ended => cells = row.cells,
                Progress::TooLarge if is_csv => return Err(source.locate(too_large())),
                Progress::TooLarge | Progress::Open => {}
            }
        }
        if cells.len() != width
            && let Some(paired) = self.splitter.paired(line, width)
        {
            cells = paired;
        } else if is_csv && cells.iter().any(|cell| has_late_quote(&line[cell.clone()])) {
            note_stray_quote(source);
        }
        Ok(cells)
    }
}

/// Whether a cell is like ` "old`, whose quote opens nothing in CSV since a space comes before it.
fn has_late_quote(cell: &[u8]) -> bool {
    let inside = cell.trim_ascii_start().strip_prefix(b"\"");
    cell.starts_with(b" ") && inside.is_some_and(|inside| closing_quote(inside).is_none())
}

fn note_stray_quote(source: &Source) {
    let text = "read the open quote in this row as text, and not as the start of a longer cell";
    source.note(Note::StrayQuote, text);
}
