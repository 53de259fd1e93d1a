//! Keeps the text of a table, so that it can be printed back with more columns.
//!
//! Each row is copied as it is written, and a place is marked for its answer. A row that asks
//! nothing gets empty cells at once.
//!
//! ```text
//! id,code,note          id,code,note,turns
//! 7,0202,"old, red"     7,0202,"old, red"▲       the answer goes here
//! 8,,lost               8,,lost,
//! 9,0009                9,0009,▲                 a short row is filled out first
//! ```

use std::ops::Range;

use super::asked::Asked;
use super::lines::{Ending, Lines, PlainLine};
use super::rows::Question;
use super::table::{Role, Table};
use crate::analysis::needs_apostrophe;
use crate::spec::Source;
use crate::{Error, Result};

/// How a table writes its cells.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    delimiter: u8,
    /// Whether a cell has a space on either side, as is usual in Markdown.
    is_spaced: bool,
}

impl Dialect {
    /// The columns of plain answers.
    pub const TABS: Self = Self { delimiter: b'\t', is_spaced: false };

    /// Adds a cell, whose text `write` appends.
    #[inline(always)]
    pub fn cell(self, out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
        out.push(self.delimiter);
        if self.is_spaced {
            out.push(b' ');
        }
        write(out);
        if self.is_spaced {
            out.push(b' ');
        }
    }

    /// Rewrites `out` from `start` on, so that it is one cell, and is text and not a formula or
    /// markup.
    pub fn keep_as_text(self, out: &mut Vec<u8>, start: usize) {
        let (special, before): (&[u8], u8) = match self.delimiter {
            b'|' => (b"\\|<>&*_`[]~", b'\\'),
            _ => (b"\"", b'"'),
        };
        let text = &out[start..];
        let is_formula = self.delimiter != b'|' && needs_apostrophe(text);
        let has_special = text.iter().any(|byte| special.contains(byte));
        let needs_quotes = match self.delimiter {
            b'|' => false,
            b'\t' => has_special,
            _ => has_special || memchr::memchr2(b',', b';', text).is_some(),
        };
        if has_special {
            for byte in out.split_off(start) {
                if special.contains(&byte) {
                    out.push(before);
                }
                out.push(byte);
            }
        }
        if is_formula {
            out.insert(start, b'\'');
        }
        if needs_quotes {
            out.insert(start, b'"');
            out.push(b'"');
        }
    }
}

pub(super) struct Echo {
    pub dialect: Dialect,
    /// The headings of the new columns.
    added: Vec<&'static str>,
    /// How many cells a whole row is cut into, and how many of those are columns. In Markdown the
    /// bar that closes a row leaves one more.
    cells: usize,
    columns: usize,
    /// The text down to the headings, until it is handed on.
    top: Vec<u8>,
    /// A row that the next line may go on with.
    open: Option<OpenRow>,
}

#[derive(Default)]
struct OpenRow {
    text: Vec<u8>,
    /// Where its last cell ends in `text`, and how many it has.
    end: usize,
    cells: usize,
    question: Option<Result<Question>>,
    /// What to say if it has more cells than the headings.
    if_too_wide: Option<Error>,
}

impl Echo {
    /// `heading` says where the headings are in the waiting text, if there are any.
    pub fn new(
        table: &Table,
        added: &[&'static str],
        lines: &mut Lines<'_>,
        heading: Range<usize>,
    ) -> Self {
        let mut top = lines.mark.to_vec();
        let (above, row) = lines.waiting()[..heading.end].split_at(heading.start);
        let delimiter = table.delimiter();
        let is_spaced = delimiter == b'|' && row.windows(2).any(|pair| pair == b"| ");
        let cells = table.headings().len();
        let is_closed = delimiter == b'|' && row.trim_ascii_end().ends_with(b"|");
        let echo = Self {
            dialect: Dialect { delimiter, is_spaced },
            added: added.to_vec(),
            cells,
            columns: cells - usize::from(is_closed),
            top: Vec::new(),
            open: None,
        };
        top.extend(above);
        if !row.is_empty() {
            let length =
                row.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |at| at + 1);
            echo.fixed_row(&row[..length], cells, |heading| heading, &mut top);
            top.extend(if length < row.len() { &row[length..] } else { b"\n" });
        }
        Self { top, ..echo }
    }

    /// Adds what has been passed over since the last line: the top, or the `\n` of a `\r\n`.
    pub fn catch_up(&mut self, lines: &mut Lines<'_>, asked: &mut Asked) {
        asked.text.append(&mut self.top);
        if lines.take_feed() {
            self.open.as_mut().map_or(&mut asked.text, |row| &mut row.text).push(b'\n');
        }
    }

    /// Adds a row of the fast path. Gives `false`, and adds nothing, if it needs a closer look.
    #[inline(always)]
    pub fn plain_row(
        &self,
        line: PlainLine<'_>,
        question: Option<Question>,
        asked: &mut Asked,
    ) -> bool {
        let Some(text) = self.trimmed(line.text, self.cells) else { return false };
        self.row(text, self.cells, question, asked);
        for &byte in line.ending {
            asked.text.push(byte);
        }
        true
    }

    /// Adds any line, which `table` has just read.
    pub fn line(
        &mut self,
        line: &[u8],
        ending: Ending,
        question: Option<Result<Question>>,
        table: &Table,
        source: &Source,
        asked: &mut Asked,
    ) {
        let ending = if ending == Ending::Return { b'\r' } else { b'\n' };
        let role = table.last_line;
        if matches!(role, Role::Row | Role::Headings) {
            self.end_row(asked);
        }
        if self.open.is_none() && matches!(role, Role::Aside | Role::Headings) {
            self.other_line(line, role, table.last_width, &mut asked.text);
            return asked.text.push(ending);
        }
        let row = self.open.get_or_insert_default();
        row.text.extend(line);
        if role != Role::Aside {
            row.end = row.text.len();
            row.cells = table.last_width;
            row.question = row.question.take().or(question);
            row.if_too_wide = (row.cells > self.columns).then(|| table.too_wide(source));
        }
        row.text.push(ending);
        if !table.is_within_row() {
            self.end_row(asked);
        }
    }

    /// Adds the open row, if there is one.
    pub fn end_row(&mut self, asked: &mut Asked) {
        let Some(OpenRow { text, end, cells, question, if_too_wide }) = self.open.take() else {
            return;
        };
        let (text, below) = text.split_at(end);
        let trimmed = self.trimmed(text, cells);
        let question = match (question.transpose(), if_too_wide.filter(|_| trimmed.is_none())) {
            (Err(error), _) | (_, Some(error)) => {
                asked.fail(error);
                None
            }
            (Ok(question), None) => question,
        };
        self.row(trimmed.unwrap_or(text), cells, question, asked);
        // That is its line end, and any blank lines that proved to be no part of it.
        for line in below.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let (line, ending) = line.split_at(line.len() - 1);
            if !line.is_empty() {
                self.other_line(line, Role::Aside, 0, &mut asked.text);
            }
            asked.text.extend(ending);
        }
    }

    /// Adds a line that asks nothing, and is no row of values.
    fn other_line(&self, line: &[u8], role: Role, width: usize, out: &mut Vec<u8>) {
        let delimiter = self.dialect.delimiter;
        let cut = line.trim_ascii_start().strip_prefix(b"|").unwrap_or(line);
        let cells = 1 + cut.iter().filter(|&&byte| byte == delimiter).count();
        let has_only = |marks: &[u8]| line.iter().all(|byte| marks.contains(byte));
        if role == Role::Headings {
            self.fixed_row(line, width, |heading| heading, out);
        } else if has_only(b" \t|") && (cells > 1 || self.columns == 1) {
            self.fixed_row(line, cells, |_| "", out);
        } else if has_only(b" \t|-:") && cells > 1 {
            self.fixed_row(line, cells, |_| "---", out);
        } else {
            out.extend(line);
        }
    }

    /// Adds a row of so many `cells`, with a place for the answer to its question.
    #[inline(always)]
    fn row(&self, text: &[u8], cells: usize, question: Option<Question>, asked: &mut Asked) {
        let Some((code, set)) = question else {
            return self.fixed_row(text, cells.min(self.columns), |_| "", &mut asked.text);
        };
        self.open_row(text, cells, &mut asked.text);
        asked.add(code, set);
        asked.places.push(asked.text.len());
        self.close_row(&mut asked.text);
    }

    /// Adds a row whose new cells follow from their headings.
    fn fixed_row(&self, text: &[u8], cells: usize, cell: fn(&str) -> &str, out: &mut Vec<u8>) {
        self.open_row(self.trimmed(text, cells).unwrap_or(text), cells, out);
        for heading in &self.added {
            self.dialect.cell(out, |out| out.extend(cell(heading).as_bytes()));
        }
        self.close_row(out);
    }

    #[inline(always)]
    fn open_row(&self, text: &[u8], cells: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(text);
        for _ in cells..self.columns {
            self.dialect.cell(out, |_| {});
        }
    }

    #[inline(always)]
    fn close_row(&self, out: &mut Vec<u8>) {
        if self.cells > self.columns {
            out.push(self.dialect.delimiter);
        }
    }

    /// A row without its cells past the last column. `None` if one of those is not empty.
    #[inline(always)]
    fn trimmed<'t>(&self, mut text: &'t [u8], cells: usize) -> Option<&'t [u8]> {
        for _ in self.columns..cells {
            let last = text.iter().rposition(|&byte| byte != b' ')?;
            text = text[..=last].strip_suffix(&[self.dialect.delimiter])?;
        }
        Some(text)
    }
}
