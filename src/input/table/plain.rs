//! The fast path, for a row of one line. It copies nothing, and gives up where a row needs a closer
//! look.

use std::borrow::Cow;

use super::cells::{Cells, Splitter};
use super::{Table, may_be_comment};
use crate::input::lines::{PlainLine, ending_of};

/// A row that the fast path has read.
#[derive(Clone, Copy)]
pub(in crate::input) struct PlainRow<'b> {
    pub line: PlainLine<'b>,
    /// The cell of its set, and whether that may be written with marks.
    key: &'b [u8],
    has_marks: bool,
    pub word: &'b [u8],
    /// How many cells it has.
    pub width: usize,
}

impl PlainRow<'_> {
    /// Looks the name of its set up. `None` if that takes a closer look.
    #[inline(always)]
    pub fn with_key<T>(&self, look_up: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let name = if self.has_marks { name_in(self.key)? } else { self.key.into() };
        look_up(&name)
    }

    /// Whether it is surely a row with no code, and not a comment, a rule or a blank line.
    pub fn lacks_code(&self) -> bool {
        let text = self.line.text.trim_ascii_start();
        self.word.is_empty()
            && !matches!(text, [b'#' | b'`', ..])
            && text.iter().any(|&byte| byte.is_ascii_alphanumeric() || b",;".contains(&byte))
    }
}

impl Table {
    /// The fast path. It gives the row that `bytes` begin with, if that is plain.
    #[inline(always)]
    pub fn quick<'b>(&self, bytes: &'b [u8]) -> Option<PlainRow<'b>> {
        let wanted = [self.key.unwrap_or(usize::MAX), self.codes];
        let row = match self.splitter.unmarked(bytes, self.names.len(), wanted) {
            Some(Cut { line, cells: [key, word], width })
                if !matches!(word, [b'\'' | b'`', ..]) =>
            {
                PlainRow { line, key, has_marks: false, word, width }
            }
            _ => self.without_marks(self.splitter.marked(bytes, self.names.len(), wanted)?)?,
        };
        // The headings may come again, and be spelled as a code. One byte mostly rules that out.
        let heading = self.names[self.codes].as_bytes();
        let may_be_headings =
            !heading.is_empty() && row.word.first() == heading.first() && row.word == heading;
        (!may_be_headings).then_some(row)
    }

    fn without_marks<'b>(&self, cut: Cut<'b>) -> Option<PlainRow<'b>> {
        let Cut { line, cells: [key, mut word], width } = cut;
        if self.splitter.delimiter == b'|' && key.contains(&b'\\') {
            return None;
        }
        // As `unquoted` does, for `"0201"`, `'0201` and `="0201"`.
        while let [b' ' | b'=' | b'"' | b'\'' | b'`', rest @ ..]
        | [rest @ .., b' ' | b'"' | b'\'' | b'`'] = word
        {
            word = rest;
        }
        Some(PlainRow { line, key, has_marks: true, word, width })
    }
}

impl Splitter {
    /// The fastest path. It gives the first line if that is a row of `width` cells, with no quotes,
    /// spaces or escapes.
    #[inline(always)]
    fn unmarked<'b>(&self, bytes: &'b [u8], width: usize, wanted: [usize; 2]) -> Option<Cut<'b>> {
        if self.delimiter == b'|' {
            return None;
        }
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
        Some(Cut { line, cells, width })
    }

    /// The same for any line that is plainly one row. It may be short, or end in empty cells.
    fn marked<'b>(&self, bytes: &'b [u8], width: usize, wanted: [usize; 2]) -> Option<Cut<'b>> {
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
            // Two stray quotes hide the delimiters between them. The count of cells shows that.
            let has_quotes = || line.text.contains(&b'"');
            let fits = if may_be_comment(line.text) {
                column == width && !has_quotes()
            } else {
                column == width || (column > wanted[1] && !has_quotes())
            };
            return fits.then_some(Cut { line, cells, width: column });
        }
    }

    /// Cuts a line as [`marked`](Self::marked) does, if that gives `width` cells. The slow path asks
    /// this so that the two agree.
    pub(super) fn paired(&self, line: &[u8], width: usize) -> Option<Cells> {
        let ended = [line, b"\n"].concat();
        let mut start = usize::from(self.is_framed && line.starts_with(b"|"));
        let mut cells = Cells::new();
        while start <= line.len() && cells.len() <= width {
            let end = self.end_of_cell(&ended, start)?;
            cells.push(start..end);
            start = end + 1;
        }
        (cells.len() == width).then_some(cells)
    }

    /// Where the cell that begins at `start` ends, unless that takes a closer look. People type
    /// ` "a, b"` and `="a, b"`, so a quote may open anywhere but after a letter or digit, as in `5"`.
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
                b'"' if in_quotes => in_quotes = false,
                b'"' => in_quotes = !bytes[..at].last().is_some_and(u8::is_ascii_alphanumeric),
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
struct Cut<'b> {
    line: PlainLine<'b>,
    /// The cells that were wanted, as they are written.
    cells: [&'b [u8]; 2],
    /// How many cells it has.
    width: usize,
}

/// The name in a cell as it is written. In quotes it keeps its spaces, and `""` is one quote.
/// `None` if quotes stand anywhere else.
#[inline(always)]
fn name_in(cell: &[u8]) -> Option<Cow<'_, [u8]>> {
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
