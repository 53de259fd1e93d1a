//! Splits a CSV row into fields, with a fast path for plain rows and csv-core for the rest.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::input::lexer::is_space;
use crate::input::text::{count_lines, line_end, not_utf8};
use crate::{Advice, Result};

const MAX_ROW: usize = 16 << 20;
const MAX_CELLS: usize = 16_384;

/// A row that has arrived whole.
#[derive(Clone, Copy)]
pub(super) struct Row<'b> {
    pub text: &'b [u8],
    pub ending: &'b [u8],
}

impl Row<'_> {
    pub fn length(self) -> usize {
        self.text.len() + self.ending.len()
    }
}

pub(super) struct Splitter {
    pub delimiter: u8,
    has_quoting: bool,
    reader: csv_core::Reader,
    /// Where the cells of the last row are in its text.
    pub cells: Vec<Range<usize>>,
    /// How many line ends its quotes hold.
    pub later_lines: u64,
}

impl Splitter {
    pub fn new(delimiter: u8, has_quoting: bool) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).quoting(has_quoting).build();
        Self { delimiter, has_quoting, reader, cells: Vec::new(), later_lines: 0 }
    }

    /// Cuts the first row of `bytes`. Returns `None` until it has arrived whole.
    pub fn split<'b>(&mut self, bytes: &'b [u8], is_last: bool) -> Result<Option<Row<'b>>> {
        self.reader.reset();
        self.cells.clear();
        let mut unused_value = [0; 256];
        let mut start = 0;
        let mut at = 0;
        // csv-core would skip a blank line.
        let mut is_done = matches!(bytes, [] | [b'\n' | b'\r', ..]);
        while !is_done {
            let input = match &bytes[at..] {
                _ if at > MAX_ROW || self.cells.len() == MAX_CELLS => {
                    return Err(error!(Limit, "a row is limited to 16 MiB and {MAX_CELLS} fields"));
                }
                [] if !is_last => return Ok(None),
                // csv-core closes an open quote at the end of its input, but not at a line end.
                [] => b"\n",
                rest => rest,
            };
            let (outcome, read, _) = self.reader.read_field(input, &mut unused_value);
            at += read;
            if let ReadFieldResult::Field { record_end } = outcome {
                is_done = record_end;
                let is_escaped_bar = self.delimiter == b'|' && bytes[..at - 1].ends_with(b"\\");
                if record_end || !is_escaped_bar {
                    self.cells.push(start..at - 1);
                    start = at;
                }
            } else if at > bytes.len() {
                return Err(error!(Invalid, "a quote in this row is never closed")
                    .advise(Advice::ChooseQuoting));
            }
        }
        let (text, rest) = bytes.split_at(at.saturating_sub(1));
        self.later_lines = count_lines(text);
        let ending = line_end(rest).or((is_last && !bytes.is_empty()).then_some(rest));
        Ok(ending.map(|ending| Row { text, ending }))
    }

    /// The value of a cell of the last row. In quotes it keeps its spaces.
    pub fn value<'b>(&self, row: Row<'b>, column: usize) -> Result<Cow<'b, str>> {
        let cell = self.cells.get(column).map_or(&[][..], |cell| &row.text[cell.clone()]);
        let cell = str::from_utf8(cell).map_err(|_| not_utf8())?;
        let cell = cell.trim_matches(is_space);
        let inside = cell
            .strip_prefix("=\"")
            .or(cell.strip_prefix('"'))
            .and_then(|rest| rest.strip_suffix('"'));
        Ok(match inside.filter(|_| self.has_quoting) {
            Some(inside) if inside.contains('"') => inside.replace("\"\"", "\"").into(),
            Some(inside) => inside.into(),
            None if self.delimiter == b'|' && cell.contains('\\') => {
                cell.replace("\\|", "|").into()
            }
            None => cell.into(),
        })
    }

    /// The fast path. If the first line is a row of `width` cells with at most simple quotes, it
    /// returns that row and the values of the two `wanted` cells.
    #[inline(always)]
    pub fn unmarked<'b>(
        &self,
        bytes: &'b [u8],
        width: usize,
        wanted: [usize; 2],
    ) -> Option<(Row<'b>, [&'b [u8]; 2])> {
        let mut cells = [&bytes[..0]; 2];
        let mut rest = bytes;
        for column in 0..width {
            if column > 0 {
                rest = rest.strip_prefix(&[self.delimiter])?;
            }
            let mut cell;
            (cell, rest) = rest.split_at_checked(ordinary_bytes(rest, self.delimiter)?)?;
            if let [b'"', inside @ ..] = rest
                && matches!(cell, b"" | b"=")
                && self.has_quoting
            {
                (cell, rest) = inside.split_at_checked(ordinary_bytes(inside, b'"')?)?;
                rest = rest.strip_prefix(b"\"")?;
            }
            cells[0] = if column == wanted[0] { cell } else { cells[0] };
            cells[1] = if column == wanted[1] { cell } else { cells[1] };
        }
        Some((Row { text: &bytes[..bytes.len() - rest.len()], ending: line_end(rest)? }, cells))
    }
}

/// Counts the bytes before the first delimiter, quote or control character, eight at a time.
#[inline(always)]
pub(super) fn ordinary_bytes(bytes: &[u8], delimiter: u8) -> Option<usize> {
    const EACH: u64 = u64::from_ne_bytes([1; 8]);
    // Of eight bytes, the first that is under `limit` has the lowest bit that this leaves set.
    let under =
        |eight: u64, limit: u8| eight.wrapping_sub(EACH * u64::from(limit)) & !eight & EACH << 7;
    let equal = |eight: u64, byte: u8| under(eight ^ (EACH * u64::from(byte)), 1);
    let mut passed = 0;
    loop {
        let eight = u64::from_le_bytes(*bytes[passed..].first_chunk()?);
        let found = under(eight, b' ') | equal(eight, b'"') | equal(eight, delimiter);
        if found != 0 {
            return Some(passed + found.trailing_zeros() as usize / 8);
        }
        passed += 8;
    }
}
