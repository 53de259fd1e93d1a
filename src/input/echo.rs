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
use super::dialect::Dialect;
use super::lines::{Ending, Lines};
use super::rows::Question;
use super::table::{PlainRow, Role, Table};
use crate::spec::Source;
use crate::{Error, Result};

pub(super) struct Echo {
    pub dialect: Dialect,
    /// The headings of the new columns.
    added: Vec<&'static str>,
    /// How many columns the table has of its own.
    columns: usize,
    /// Whether a bar closes each row, as in Markdown. That counts as one more cell, which is empty.
    is_closed: bool,
    /// What ends the headings, for a last row that nothing ends.
    line_end: Vec<u8>,
    /// The text down to the headings, until it is handed on.
    top: Vec<u8>,
    /// A row that the next line may go on with.
    held: Option<HeldRow>,
}

#[derive(Default)]
struct HeldRow {
    text: Vec<u8>,
    /// Where its last cell ends in `text`, and how many cells it has.
    end: usize,
    width: usize,
    question: Option<Result<Question>>,
    /// What to say if it has a value past the last column.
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
        let length = row.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |at| at + 1);
        let (row, line_end) = row.split_at(length);
        let delimiter = table.delimiter();
        let is_spaced = delimiter == b'|' && row.windows(2).any(|pair| pair == b"| ");
        let is_closed = delimiter == b'|' && row.trim_ascii_end().ends_with(b"|");
        let width = table.headings().len();
        let echo = Self {
            dialect: Dialect { delimiter, is_spaced },
            added: added.to_vec(),
            columns: width - usize::from(is_closed),
            is_closed,
            line_end: if line_end.is_empty() { b"\n".to_vec() } else { line_end.to_vec() },
            top: Vec::new(),
            held: None,
        };
        top.extend(above);
        if !row.is_empty() {
            echo.fixed_row(row, width, |heading| heading, &mut top);
            top.extend(&echo.line_end);
        }
        Self { top, ..echo }
    }

    /// Adds what has been passed over since the last line: the top, or the `\n` of a `\r\n`.
    pub fn catch_up(&mut self, lines: &mut Lines<'_>, asked: &mut Asked) {
        asked.text.append(&mut self.top);
        if lines.take_feed() {
            self.held.as_mut().map_or(&mut asked.text, |row| &mut row.text).push(b'\n');
        }
    }

    /// Adds a row of the fast path. Gives `false`, and adds nothing, if it needs a closer look.
    #[inline(always)]
    pub fn plain_row(
        &self,
        row: &PlainRow<'_>,
        question: Option<Question>,
        asked: &mut Asked,
    ) -> bool {
        let Some(text) = self.trimmed(row.line.text, row.width) else { return false };
        self.row(text, row.width, question, asked);
        for &byte in row.line.ending {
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
        let role = table.last_line;
        if matches!(role, Role::Row | Role::Headings) {
            self.release_row(asked);
        }
        let line_end = match ending {
            Ending::Return => b"\r",
            Ending::Feed => b"\n",
            Ending::Cut | Ending::Nothing => &self.line_end[..],
        };
        let is_prose =
            self.dialect.delimiter == b'|' && !line.contains(&b'|') && question.is_none();
        if self.held.is_none() && (is_prose || matches!(role, Role::Aside | Role::Headings)) {
            if role == Role::Headings {
                self.fixed_row(line, table.last_width, |heading| heading, &mut asked.text);
            } else {
                self.aside(line, &mut asked.text);
            }
            return asked.text.extend(line_end);
        }
        let row = self.held.get_or_insert_default();
        row.text.extend(line);
        if role != Role::Aside {
            row.end = row.text.len();
            row.width = table.last_width;
            row.question = row.question.take().or(question);
            row.if_too_wide = (row.width > self.columns).then(|| table.too_wide(source));
        }
        row.text.extend(line_end);
        if !table.is_within_row() {
            self.release_row(asked);
        }
    }

    /// Adds the row that is held, if there is one.
    pub fn release_row(&mut self, asked: &mut Asked) {
        let Some(HeldRow { text, end, width, question, if_too_wide }) = self.held.take() else {
            return;
        };
        let (text, below) = text.split_at(end);
        let question = question.transpose();
        if let Some(text) = self.trimmed(text, width) {
            let question = question.unwrap_or_else(|error| {
                asked.fail(error);
                None
            });
            self.row(text, width, question, asked);
        } else {
            asked.fail(question.err().or(if_too_wide).expect("only a wide row has cells to trim"));
            self.too_wide_row(text, &mut asked.text);
        }
        // That is its line end, and any blank lines that proved to be no part of it.
        for line in below.split_inclusive(|byte| b"\r\n".contains(byte)) {
            let (line, line_end) = line.split_at(line.len() - 1);
            if !line.is_empty() {
                self.aside(line, &mut asked.text);
            }
            asked.text.extend(line_end);
        }
    }

    /// Adds a line that the reader has passed over. It gets new cells if it looks like a row.
    fn aside(&self, line: &[u8], out: &mut Vec<u8>) {
        let inside = line.trim_ascii_start().strip_prefix(b"|").unwrap_or(line);
        let width = 1 + self.delimiters_in(inside).count();
        let has_only = |marks: &[u8]| line.iter().all(|byte| marks.contains(byte));
        if has_only(b" \t|") && (width > 1 || self.columns == 1) {
            self.fixed_row(line, width, |_| "", out);
        } else if has_only(b" \t|-:") && width > 1 && self.dialect.delimiter == b'|' {
            self.fixed_row(line, width, |_| "---", out);
        } else if width > 1 && width == self.columns + usize::from(self.is_closed) {
            self.fixed_row(line, width, |_| "", out);
        } else {
            out.extend(line);
        }
    }

    /// Adds a row of `width` cells, with a place for the answer to its question.
    #[inline(always)]
    fn row(&self, text: &[u8], width: usize, question: Option<Question>, asked: &mut Asked) {
        self.fill_out(text, width, &mut asked.text);
        match question {
            Some((code, set)) => {
                asked.add(code, set);
                asked.places.push(asked.text.len());
            }
            None => self.new_cells(|_| "", &mut asked.text),
        }
        self.close(&mut asked.text);
    }

    /// Adds a row whose new cells follow from their headings.
    fn fixed_row(&self, text: &[u8], width: usize, cell: fn(&str) -> &str, out: &mut Vec<u8>) {
        self.fill_out(self.trimmed(text, width).unwrap_or(text), width, out);
        self.new_cells(cell, out);
        self.close(out);
    }

    /// Adds a row whose extra values go after the new cells, so that none passes for an answer.
    fn too_wide_row(&self, text: &[u8], out: &mut Vec<u8>) {
        let is_framed = self.dialect.delimiter == b'|' && text.trim_ascii_start().starts_with(b"|");
        let end = self.delimiters_in(text).nth(self.columns - 1 + usize::from(is_framed));
        let (own, extra) = text.split_at(end.unwrap_or(text.len()));
        out.extend(own);
        self.new_cells(|_| "", out);
        out.extend(extra);
    }

    fn new_cells(&self, cell: fn(&str) -> &str, out: &mut Vec<u8>) {
        for heading in &self.added {
            self.dialect.cell(out, |out| out.extend(cell(heading).as_bytes()));
        }
    }

    /// Adds the text of `width` cells, and an empty one for each column that they leave.
    #[inline(always)]
    fn fill_out(&self, text: &[u8], width: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(text);
        for _ in width..self.columns {
            self.dialect.cell(out, |_| {});
        }
    }

    #[inline(always)]
    fn close(&self, out: &mut Vec<u8>) {
        if self.is_closed {
            out.push(self.dialect.delimiter);
        }
    }

    /// A row without its cells past the last column. `None` if one of those is not empty.
    #[inline(always)]
    fn trimmed<'t>(&self, mut text: &'t [u8], width: usize) -> Option<&'t [u8]> {
        for _ in self.columns..width {
            let last = text.iter().rposition(|&byte| byte != b' ')?;
            text = text[..=last].strip_suffix(&[self.dialect.delimiter])?;
        }
        Some(text)
    }

    /// Where a row's cells end, but for its last.
    fn delimiters_in(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let delimiter = self.dialect.delimiter;
        let mut in_quotes = false;
        (0..text.len()).filter(move |&at| {
            in_quotes ^= text[at] == b'"' && delimiter != b'|';
            let is_escaped = delimiter == b'|' && text[..at].ends_with(b"\\");
            text[at] == delimiter && !in_quotes && !is_escaped
        })
    }
}
