//! Cuts lines into cells. CSV has its own quoting, which may carry a row over several lines. In
//! TSV and Markdown a line is a row, whatever quotes it holds.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::Result;

const MAX_COLUMNS: usize = 1 << 14;
const MAX_ROW: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Splitter {
    pub delimiter: u8,
    /// Whether rows stand between bars, as in Markdown.
    pub is_framed: bool,
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// For each cell so far, whether it opens with a quote, and so keeps its spaces.
    are_quoted: Vec<bool>,
    /// Whether a quote has left a row unfinished.
    pub is_open: bool,
}

impl Splitter {
    pub fn new(delimiter: u8, is_framed: bool) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { delimiter, is_framed, reader, ..Self::default() }
    }

    pub fn is_csv(&self) -> bool {
        matches!(self.delimiter, b',' | b';')
    }

    /// Takes a line by the rules of CSV, and gives the row if that ends it.
    pub fn quoted(&mut self, line: &str) -> Result<Option<Vec<String>>> {
        if !std::mem::take(&mut self.is_open) {
            self.reader.reset();
            self.text.clear();
            self.ends.clear();
            self.are_quoted.clear();
        }
        let line = format!("{line}\n");
        let mut rest = line.as_bytes();
        let mut length = self.text.len();
        self.text.resize(length + line.len(), 0);
        self.is_open = true;
        while self.is_open && !rest.is_empty() {
            if self.are_quoted.len() == self.ends.len() {
                self.are_quoted.push(rest[0] == b'"');
            }
            let (result, read, written) = self.reader.read_field(rest, &mut self.text[length..]);
            length += written;
            if let ReadFieldResult::Field { record_end } = result {
                // In `"a" ,` the space is no part of the cell.
                let cell = &rest[..read - 1];
                length -= cell.len() - cell.trim_ascii_end().len();
                self.ends.push(length);
                self.is_open = !record_end;
            }
            rest = &rest[read..];
            if length > MAX_ROW || self.ends.len() > MAX_COLUMNS {
                self.is_open = false;
                return Err(error!(
                    Limit,
                    "the limits for a row are 16 MiB and {MAX_COLUMNS} columns"
                ));
            }
        }
        self.text.truncate(length);
        let cell = |at: usize| {
            let start = if at == 0 { 0 } else { self.ends[at - 1] };
            let text = String::from_utf8_lossy(&self.text[start..self.ends[at]]);
            if self.are_quoted[at] { text.into_owned() } else { text.trim().to_owned() }
        };
        Ok((!self.is_open).then(|| (0..self.ends.len()).map(cell).collect()))
    }

    /// Cuts a line at every delimiter but Markdown's `\|`.
    pub fn bare(&self, line: &str) -> Vec<String> {
        let line =
            if self.is_framed { line.trim().strip_prefix('|').unwrap_or(line) } else { line };
        let mut cells = vec![String::new()];
        for c in line.chars() {
            let cell = cells.last_mut().expect("there is a first cell");
            if c != char::from(self.delimiter) {
                cell.push(c);
            } else if c == '|' && cell.ends_with('\\') {
                cell.pop();
                cell.push(c);
            } else {
                cells.push(String::new());
            }
        }
        cells.iter().map(|cell| cell.trim().to_owned()).collect()
    }
}

/// The name in a cell as it is written. In quotes it keeps its spaces, and `""` is one quote.
/// `None` if quotes stand anywhere else.
#[inline(always)]
pub(super) fn name_in(cell: &[u8]) -> Option<Cow<'_, [u8]>> {
    let cell = cell.trim_ascii();
    let [b'"', inside @ .., b'"'] = cell else {
        return (!cell.contains(&b'"')).then_some(cell.into());
    };
    if !inside.contains(&b'"') {
        return Some(inside.into());
    }
    let inside = str::from_utf8(inside).ok()?;
    let is_paired = !inside.replace("\"\"", "").contains('"');
    is_paired.then(|| inside.replace("\"\"", "\"").into_bytes().into())
}
