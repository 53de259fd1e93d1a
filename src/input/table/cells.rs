//! Cuts lines into cells. CSV has its own quoting, which may carry a row over several lines. In
//! TSV and Markdown a line is a row, whatever quotes it holds.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::Result;
use crate::input::lines::{PlainLine, ending_of};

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

    /// The fastest path. It gives the first line if that is a row of `width` cells, with no quotes,
    /// spaces or escapes.
    #[inline(always)]
    pub fn unmarked<'b>(
        &self,
        bytes: &'b [u8],
        width: usize,
        wanted: [usize; 2],
    ) -> Option<Cut<'b>> {
        let mut cells = [&bytes[..0]; 2];
        let mut rest = bytes;
        for column in 0..width {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            let cell;
            (cell, rest) = rest.split_at_checked(self.ordinary_bytes(rest)?)?;
            cells[0] = if column == wanted[0] { cell } else { cells[0] };
            cells[1] = if column == wanted[1] { cell } else { cells[1] };
        }
        let line = PlainLine { text: &bytes[..bytes.len() - rest.len()], ending: ending_of(rest)? };
        (self.delimiter != b'|').then_some(Cut { line, cells, width })
    }

    /// The same for any line that is plainly one row. It may be short, or end in empty cells.
    pub fn marked<'b>(&self, bytes: &'b [u8], width: usize, wanted: [usize; 2]) -> Option<Cut<'b>> {
        let first = *bytes.first()?;
        let mut at = usize::from(self.is_framed && first == b'|');
        let mut cells = [&bytes[..0]; 2];
        let mut column = 0;
        loop {
            let end = self.end_of_cell(bytes, at)?;
            if let Some(slot) = wanted.iter().position(|&wanted| wanted == column) {
                cells[slot] = &bytes[at..end];
            }
            if column >= width && at < end {
                return None;
            }
            column += 1;
            if bytes[end] == self.delimiter {
                at = end + 1;
                continue;
            }
            let line = PlainLine { text: &bytes[..end], ending: ending_of(&bytes[end..])? };
            // A stray quote, as in `5" wide`, hides delimiters here. The count of cells shows that.
            let has_quotes = || line.text.contains(&b'"');
            let fits = if line.text.trim_ascii_start().starts_with(b"#") {
                column == width && !has_quotes()
            } else {
                column == width || (column > wanted[1] && !has_quotes())
            };
            return fits.then_some(Cut { line, cells, width: column });
        }
    }

    /// Where the cell that begins at `start` ends, unless that takes a closer look.
    #[inline(always)]
    fn end_of_cell(&self, bytes: &[u8], start: usize) -> Option<usize> {
        let mut in_quotes = false;
        let mut at = start;
        loop {
            at += self.ordinary_bytes(&bytes[at..])?;
            match bytes[at] {
                0 => return None,
                b'\n' | b'\r' => return (!in_quotes).then_some(at),
                b'|' if bytes[..at].ends_with(b"\\") => {}
                b'"' => in_quotes = !in_quotes,
                byte if byte == self.delimiter && !in_quotes => return Some(at),
                _ => {}
            }
            at += 1;
        }
    }

    /// How many bytes come before the first delimiter, quote, space or control character.
    #[inline(always)]
    fn ordinary_bytes(&self, bytes: &[u8]) -> Option<usize> {
        const EACH: u64 = u64::from_ne_bytes([1; 8]);
        // Of eight bytes, the first that is under `limit` has the lowest bit that this leaves set.
        let under = |eight: u64, limit: u8| {
            eight.wrapping_sub(EACH * u64::from(limit)) & !eight & EACH << 7
        };
        let mut passed = 0;
        while let Some(&eight) = bytes[passed..].first_chunk() {
            let eight = u64::from_le_bytes(eight);
            let found =
                under(eight, b'"' + 1) | under(eight ^ (EACH * u64::from(self.delimiter)), 1);
            if found != 0 {
                return Some(passed + found.trailing_zeros() as usize / 8);
            }
            passed += 8;
        }
        let is_special = |&byte: &u8| byte <= b'"' || byte == self.delimiter;
        Some(passed + bytes[passed..].iter().position(is_special)?)
    }
}

/// A line that the fast path has cut into cells.
pub(super) struct Cut<'b> {
    pub line: PlainLine<'b>,
    /// The cells that were wanted, as they are written.
    pub cells: [&'b [u8]; 2],
    /// How many cells it has.
    pub width: usize,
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
