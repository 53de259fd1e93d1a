//! Cuts a row as CSV does, a line at a time. A cell that opens with a quote goes on to the quote
//! that closes it, past delimiters and line ends, and `""` within it is one quote.
//!
//! This is no CSV crate's job, since it must say where each cell is written, and must let a quote
//! be mere text where a table is in doubt.

use super::cells::Cells;
use crate::Error;
use crate::input::lines::without_bom;

const MAX_COLUMNS: usize = 1 << 14;
const MAX_ROW: usize = 16 << 20;

/// How a row stands after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Ended,
    /// A quote is open.
    Open,
    TooLarge,
}

/// What a quote at the start of a cell does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quotes {
    /// It always opens the cell.
    Binding,
    /// It is text if a delimiter follows it, or if text follows the quote that would close it.
    InDoubt,
}

pub(super) struct QuotedRow {
    delimiter: u8,
    pub quotes: Quotes,
    /// The cells that have ended.
    pub cells: Cells,
    /// Where the quote is that stands open.
    pub open: Option<usize>,
    /// Whether a cell has text after its closing quote, which no spreadsheet writes.
    pub is_ragged: bool,
}

impl QuotedRow {
    pub fn new(delimiter: u8, quotes: Quotes) -> Self {
        Self { delimiter, quotes, cells: Cells::new(), open: None, is_ragged: false }
    }

    /// Adds the line `text[start..]`. All of the row so far is in `text`.
    pub fn add(&mut self, text: &[u8], start: usize) -> Progress {
        let mut at = text.len() - without_bom(&text[start..]).len();
        while self.cells.len() < MAX_COLUMNS && text.len() <= MAX_ROW {
            let first = self.open.unwrap_or(at);
            if self.open.is_none() && self.opens_with_quote(&text[at..]) {
                self.open = Some(at);
                at += 1;
            }
            if self.open.is_some() {
                let Some(closing) = closing_quote(&text[at..]) else { return Progress::Open };
                self.open = None;
                at += closing + 1;
                self.is_ragged |= self.has_tail(&text[at..]);
            }
            at += self.to_delimiter(&text[at..]).len();
            self.cells.push(first..at);
            if at == text.len() {
                return Progress::Ended;
            }
            at += 1;
        }
        Progress::TooLarge
    }

    fn opens_with_quote(&self, text: &[u8]) -> bool {
        let Some(inside) = text.strip_prefix(b"\"") else { return false };
        if self.quotes == Quotes::Binding {
            return true;
        }
        let is_ragged = |closing| self.has_tail(&inside[closing + 1..]);
        !inside.starts_with(&[self.delimiter]) && !closing_quote(inside).is_some_and(is_ragged)
    }

    /// Whether a cell goes on with what follows its closing quote.
    fn has_tail(&self, after_quote: &[u8]) -> bool {
        !self.to_delimiter(after_quote).trim_ascii().is_empty()
    }

    fn to_delimiter<'t>(&self, text: &'t [u8]) -> &'t [u8] {
        &text[..memchr::memchr(self.delimiter, text).unwrap_or(text.len())]
    }
}

/// The first quote that is not one of a pair.
pub(super) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut quotes = memchr::memchr_iter(b'"', text);
    loop {
        let at = quotes.next()?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        quotes.next();
    }
}

pub(super) fn too_large() -> Error {
    error!(Limit, "the limits for a row are 16 MiB and {MAX_COLUMNS} columns")
}
