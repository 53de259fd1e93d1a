//! Where a row's cells are, and what they hold.

use std::borrow::Cow;
use std::ops::Range;

use super::quoted::{Quotes, closing_quote};
use crate::input::lines::without_bom;

/// Where each cell is in the text of its row.
pub(in crate::input) type Cells = Vec<Range<usize>>;

#[derive(Clone, Copy, Default)]
pub(super) struct Splitter {
    pub delimiter: u8,
    /// Whether rows stand between bars, as in Markdown.
    pub is_framed: bool,
    /// Whether a bar closes each row. That counts as one more cell, which is empty.
    pub is_closed: bool,
}

impl Splitter {
    /// For the table below a line of headings.
    pub fn new(delimiter: u8, headings: &str) -> Self {
        let has_bars = delimiter == b'|';
        let headings = headings.trim();
        Self {
            delimiter,
            is_framed: has_bars && headings.starts_with('|'),
            is_closed: has_bars && headings.ends_with('|') && !headings.ends_with("\\|"),
        }
    }

    pub fn is_csv(&self) -> bool {
        matches!(self.delimiter, b',' | b';')
    }

    pub fn quotes(&self) -> Quotes {
        if self.is_csv() { Quotes::Binding } else { Quotes::InDoubt }
    }

    /// Cuts `text[start..]` at every delimiter but Markdown's `\|`, whatever quotes it holds.
    pub fn bare(&self, text: &[u8], start: usize) -> Cells {
        let mut rest = without_bom(&text[start..]);
        if self.is_framed {
            rest = rest.trim_ascii_start().strip_prefix(b"|").unwrap_or(rest);
        }
        let first = text.len() - rest.len();
        let mut start = first;
        let mut cells = Cells::new();
        for at in first..text.len() {
            let is_escaped = || self.delimiter == b'|' && text[..at].ends_with(b"\\");
            if text[at] == self.delimiter && !is_escaped() {
                cells.push(start..at);
                start = at + 1;
            }
        }
        cells.push(start..text.len());
        cells
    }

    /// What a cell of `text` holds. In quotes it keeps its spaces, and its line ends become `\n`.
    pub fn value<'t>(&self, text: &'t [u8], cell: &Range<usize>) -> Cow<'t, str> {
        let written = &text[cell.clone()];
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && !b"\"\\".contains(byte);
        if written.iter().all(is_plain) {
            return String::from_utf8_lossy(written);
        }
        let mut value = self.without_quotes(&String::from_utf8_lossy(written));
        if value.contains('\r') {
            value = value.replace("\r\n", "\n").replace('\r', "\n");
        }
        if self.delimiter == b'|' {
            value = value.replace("\\|", "|");
        }
        value.into()
    }

    pub fn values(&self, text: &[u8], cells: &Cells) -> Vec<String> {
        cells.iter().map(|cell| self.value(text, cell).into_owned()).collect()
    }

    /// Quotes that do not enclose a cell are text, but CSV reads `"Big" door` as `Big door`.
    fn without_quotes(&self, written: &str) -> String {
        let may_have_tail = self.is_csv() && written.starts_with('"');
        let cell = written.trim();
        if let Some(inside) = cell.strip_prefix('"')
            && let Some(closing) = closing_quote(inside.as_bytes())
            && (may_have_tail || closing + 1 == inside.len())
        {
            return inside[..closing].replace("\"\"", "\"") + &inside[closing + 1..];
        }
        cell.to_owned()
    }
}
