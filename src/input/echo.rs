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
use super::table::{PlainRow, Role, Span, Table};
use crate::Result;
use crate::spec::Source;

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
}

impl Echo {
    /// `heading` says where the headings are in the waiting text, if there are any.
    pub fn new(
        table: &Table,
        added: &[&'static str],
        lines: &mut Lines<'_>,
        heading: Range<usize>,
    ) -> Self {
        let mut top = lines.bom.to_vec();
        let (above, row) = lines.waiting()[..heading.end].split_at(heading.start);
        let length = row.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |at| at + 1);
        let (row, line_end) = row.split_at(length);
        let delimiter = table.delimiter();
        let is_spaced = delimiter == b'|' && row.windows(2).any(|pair| pair == b"| ");
        let width = table.headings().len();
        let echo = Self {
            dialect: Dialect { delimiter, is_spaced },
            added: added.to_vec(),
            columns: table.columns(),
            is_closed: table.is_closed(),
            line_end: if line_end.is_empty() { b"\n".to_vec() } else { line_end.to_vec() },
            top: Vec::new(),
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
            asked.text.push(b'\n');
            // The headings' own `\n` may have come late.
            if self.line_end == b"\r" {
                self.line_end.push(b'\n');
            }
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

    /// Adds any span, which `table` has just read.
    pub fn span(
        &self,
        span: &Span<'_>,
        question: Result<Option<Question>>,
        table: &Table,
        source: &Source,
        asked: &mut Asked,
    ) {
        let text = span.text;
        let width = span.cells.len();
        let is_prose = self.dialect.delimiter == b'|' && width == 1 && matches!(question, Ok(None));
        match (&span.role, self.trimmed(text, width)) {
            (Role::Headings, _) => self.fixed_row(text, width, |heading| heading, &mut asked.text),
            (Role::Aside, _) => self.aside(text, width, &mut asked.text),
            (Role::Row(_), _) if is_prose => asked.text.extend(text),
            (Role::Row(_), Some(text)) => match question {
                Ok(question) => self.row(text, width, question, asked),
                Err(error) => {
                    asked.fail(error);
                    self.row(text, width, None, asked);
                }
            },
            (Role::Row(_), None) => {
                asked.fail(question.err().unwrap_or_else(|| table.too_wide(source)));
                self.too_wide_row(span, &mut asked.text);
            }
        }
        asked.text.extend(match span.ending {
            Ending::Return => b"\r",
            Ending::Feed => b"\n",
            Ending::Cut | Ending::Nothing => &self.line_end[..],
        });
    }

    /// Adds a line that the reader has passed over. It gets new cells if it looks like a row.
    fn aside(&self, line: &[u8], width: usize, out: &mut Vec<u8>) {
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
    fn too_wide_row(&self, span: &Span<'_>, out: &mut Vec<u8>) {
        let (own, extra) = span.text.split_at(span.cells[self.columns - 1].end);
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
}
