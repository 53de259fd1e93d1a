//! Copies CSV rows verbatim, so that `query --append` can print them with extra columns.
//!
//! ```text
//! id,code,note          id,code,note,turns
//! 7,0202,"old, red"     7,0202,"old, red"▲       the answer goes here
//! 8,,lost               8,,lost,
//! 9,0009                9,0009,▲                 a short row is filled out first
//! ```

use std::ops::Range;

use super::split::Row;
use super::{Csv, RowKind};
use crate::export::cell::needs_apostrophe;
use crate::input::asked::Asked;
use crate::input::collector::Collector;

pub(in crate::input) struct Echo {
    pub dialect: Dialect,
    /// The headings of the new columns.
    added: Vec<&'static str>,
    /// How many cells come before the new ones. A Markdown row's closing bar comes after them.
    width: usize,
    is_closed: bool,
    /// The last line end, for a final row that has none.
    ending: Vec<u8>,
}

impl Echo {
    /// Returns `None` unless the rows are to be printed back.
    pub fn new(csv: &Csv, out: &Collector) -> Option<Self> {
        let added = out.added.clone()?;
        if let Some(name) = csv.names.iter().find(|name| added.contains(&name.as_str())) {
            out.source.note(format_args!("the output will have two columns named \"{name}\""));
        }
        let delimiter = csv.splitter.delimiter;
        let is_markdown = delimiter == b'|';
        let is_spaced = is_markdown && csv.header.windows(2).any(|pair| pair == b"| ");
        let is_closed = is_markdown && csv.names.last().is_some_and(String::is_empty);
        let width = csv.names.len() - usize::from(is_closed);
        let dialect = Dialect { delimiter, is_spaced };
        Some(Self { dialect, added, width, is_closed, ending: b"\n".to_vec() })
    }

    /// Copies a row of the fast path, whose code has just been added.
    #[inline(always)]
    pub(super) fn plain_row(&self, row: Row<'_>, asked: &mut Asked) {
        asked.text.extend_from_slice(row.text);
        asked.places.push(asked.text.len());
        for &byte in row.ending {
            asked.text.push(byte);
        }
    }

    /// Copies any row. If it has just added a code, the place for the answer is marked.
    pub(super) fn any_row(
        &mut self,
        row: Row<'_>,
        cells: &[Range<usize>],
        kind: RowKind,
        asked: &mut Asked,
    ) {
        let Asked { text, codes, places, .. } = asked;
        // Extra cells go after the new ones, so that none passes for an answer.
        let (own, extra) =
            row.text.split_at(cells.get(self.width - 1).map_or(row.text.len(), |last| last.end));
        text.extend(own);
        if kind != RowKind::Aside {
            for _ in cells.len().max(1)..self.width {
                self.dialect.cell(text, |_| {});
            }
            if places.len() < codes.len() {
                places.push(text.len());
            } else {
                for heading in &self.added {
                    let cell = match kind {
                        RowKind::Header => heading,
                        RowKind::Rule => "---",
                        _ => "",
                    };
                    self.dialect.cell(text, |text| text.extend(cell.as_bytes()));
                }
            }
            text.extend(if extra.is_empty() && self.is_closed { b"|" } else { extra });
        }
        if !row.ending.is_empty() {
            row.ending.clone_into(&mut self.ending);
        }
        text.extend(&self.ending);
    }
}

/// How a file writes its cells.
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
