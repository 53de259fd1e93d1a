//! Tells how far a quote that a line leaves open carries its row.
//!
//! In CSV it goes on until it closes. But TSV comes both from spreadsheets, which quote as CSV
//! does, and from programs and people who quote nothing. So there a quote is in doubt, as is one in
//! a comment. It carries the row on if it closes, the row fits the table, and no other row is
//! swallowed. Otherwise it is stray: mere text. Under `code` and `note`, with `→` for a tab:
//!
//! ```text
//! one row          two rows          two rows, with ditto marks
//! 0201→"old        0201→"5 inch      0201→"
//! and rusty"       0101→6"           0101→"
//! ```

use std::borrow::Cow;
use std::ops::Range;

use super::cells::Cells;
use super::quoted::{Progress, QuotedRow, Quotes};
use super::{Table, unquoted};
use crate::spec::Words;

/// Below a quote that is in doubt, more lines with codes than this are short rows. Without a bound,
/// one stray quote would hold up all the answers below it.
const MOST_LOST_CODES: usize = 64;

/// What the lines so far show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Open,
    Closed,
    Stray,
    /// In CSV, the quote stands alone in its cell and would hide a code.
    Ditto,
    /// In CSV, the quote would hide a row, and be closed by one that opens a cell further down.
    Unclosed,
    TooLarge,
}

/// A row whose first line leaves a quote open.
pub(super) struct OpenRow {
    row: QuotedRow,
    pub verdict: Verdict,
    /// The column of that quote and where it is, if it stands alone in its cell.
    lone_quote: Option<(usize, usize)>,
    /// How many lines would have a code if they were rows, other than this row's own.
    lost_codes: usize,
    /// Whether the quotes are in doubt, and hold a delimiter.
    hides_delimiter: bool,
    /// If the open quote proves stray, the row keeps this many cells, and then has these.
    kept_if_stray: usize,
    rest_if_stray: Cells,
}

/// A line that has just been added to the row.
struct Added<'l> {
    /// The row down to its end.
    text: &'l [u8],
    /// Where it begins, and how many cells had ended by then.
    start: usize,
    cells_before: usize,
    progress: Progress,
    /// The cells that it would have as a row of its own.
    alone: Cells,
}

impl OpenRow {
    /// `None` unless the line leaves a quote open.
    pub fn begin(line: &[u8], quotes: Quotes, table: &Table, words: &Words) -> Option<Self> {
        let mut row = QuotedRow::new(table.delimiter(), quotes);
        let progress = row.add(line, 0);
        let (Progress::Open, Some(quote)) = (progress, row.open) else { return None };
        let alone = table.splitter.bare(line, 0);
        let is_lone =
            |cell: &Range<usize>| cell.start == quote && line[cell.clone()].trim_ascii() == b"\"";
        let lone_quote = alone.iter().any(is_lone).then_some((row.cells.len(), quote));
        let mut open_row = Self {
            row,
            verdict: Verdict::Open,
            lone_quote,
            lost_codes: 0,
            hides_delimiter: false,
            kept_if_stray: 0,
            rest_if_stray: alone.clone(),
        };
        let first = Added { text: line, start: 0, cells_before: 0, progress, alone };
        open_row.weigh(&first, table, words);
        Some(open_row)
    }

    /// Adds the next line, `text[start..]`. All of the row so far is in `text`.
    pub fn add(&mut self, text: &[u8], start: usize, table: &Table, words: &Words) {
        let cells_before = self.row.cells.len();
        let progress = self.row.add(text, start);
        let alone = table.splitter.bare(text, start);
        self.weigh(&Added { text, start, cells_before, progress, alone }, table, words);
    }

    pub fn is_in_doubt(&self) -> bool {
        self.row.quotes == Quotes::InDoubt
    }

    /// Whether some line of it could also be read as a row.
    pub fn may_hide_rows(&self) -> bool {
        self.lost_codes > 0 || self.hides_delimiter
    }

    /// The cells that have ended, by the rules of CSV.
    pub fn cells(&self) -> &Cells {
        &self.row.cells
    }

    /// All the row's cells. A quote that has not closed is taken for text.
    pub fn into_cells(self) -> Cells {
        let mut cells = self.row.cells;
        if self.verdict != Verdict::Closed {
            cells.splice(self.kept_if_stray.., self.rest_if_stray);
        }
        cells
    }

    fn weigh(&mut self, line: &Added<'_>, table: &Table, words: &Words) {
        self.verdict = match self.row.quotes {
            Quotes::Binding => self.weigh_binding(line, table, words),
            Quotes::InDoubt => self.weigh_doubt(line, table, words),
        };
    }

    /// The rules of CSV decide, unless they would swallow a row by what is plainly a slip.
    fn weigh_binding(&mut self, line: &Added<'_>, table: &Table, words: &Words) -> Verdict {
        let code = line
            .alone
            .get(table.codes)
            .filter(|cell| words.is_pattern(&table.splitter.value(line.text, cell)));
        let is_ditto = code.is_some_and(|cell| self.within_lone_quote(line).contains(&cell.start));
        let is_like_row = line.start > 0 && code.is_some() && line.alone.len() >= table.names.len();
        self.lost_codes += usize::from(is_like_row);
        match line.progress {
            Progress::TooLarge => Verdict::TooLarge,
            _ if is_ditto => Verdict::Ditto,
            // `0201,"5 inch` above `0101,"old"`
            _ if self.lost_codes > 0 && self.row.is_ragged => Verdict::Unclosed,
            Progress::Open => Verdict::Open,
            Progress::Ended => Verdict::Closed,
        }
    }

    fn weigh_doubt(&mut self, line: &Added<'_>, table: &Table, words: &Words) -> Verdict {
        let cells_ended = self.row.cells.len() - line.cells_before;
        let is_open = line.progress == Progress::Open;
        let hides_delimiter = line.alone.len() > cells_ended + usize::from(is_open);
        let lost_code = self.lost_code(line, table, words);
        self.hides_delimiter |= hides_delimiter;
        self.lost_codes += usize::from(lost_code.is_some());
        if self.shows_stray_quote(line, table) {
            return Verdict::Stray;
        }

        // `0101→6"` is a row. But the `2024"` that ends a cell is no sure sign of one.
        let is_own_row = hides_delimiter && lost_code.is_some_and(|code| !code.contains('"'));
        // Under `a→b→code`, the line `y"→"5 inch→0009` seems a row too. But below `"x` it brings
        // the very code that the row still lacks.
        let is_next_row = is_own_row && self.row.cells.len() > table.codes;
        if line.start > 0 && cells_ended > 0 && !is_next_row {
            self.allow_to_end_at(line, table);
        }
        match line.progress {
            _ if is_own_row => Verdict::Stray,
            Progress::Open if self.row.cells.len() < table.names.len() => Verdict::Open,
            Progress::Ended if self.fits(line.text, &[], table) => Verdict::Closed,
            _ => Verdict::Stray,
        }
    }

    /// Whether the line shows that the open quote is text, whatever else it holds.
    fn shows_stray_quote(&self, line: &Added<'_>, table: &Table) -> bool {
        // A ditto mark, unlike the first quote of a spreadsheet's `"⏎old"`, would hold a delimiter.
        let is_ditto = line.text[self.within_lone_quote(line)].contains(&table.delimiter());
        // A line such as `"old` opens a cell of its own, and closes none.
        let opens_row = self.row.is_ragged && line.text[line.start..].starts_with(b"\"");
        is_ditto || opens_row || self.lost_codes > MOST_LOST_CODES
    }

    /// The line has closed a quote. If it opens another that proves stray, as `y"→"5 inch` may, the
    /// row can end here.
    fn allow_to_end_at(&mut self, line: &Added<'_>, table: &Table) {
        let Some(quote) = self.row.open else { return };
        let rest = table.splitter.bare(line.text, quote);
        if self.fits(line.text, &rest, table) {
            self.kept_if_stray = self.row.cells.len();
            self.rest_if_stray = rest;
        }
    }

    /// Whether the cells that have ended, and `more`, make a row of the table. If its lines might
    /// be rows, it must be just as a spreadsheet writes it.
    fn fits(&self, text: &[u8], more: &[Range<usize>], table: &Table) -> bool {
        let cells = self.row.cells.iter().chain(more);
        let width = table.names.len();
        if self.may_hide_rows() {
            cells.count() == width && !self.row.is_ragged
        } else {
            cells.skip(width).all(|cell| table.splitter.value(text, cell).is_empty())
        }
    }

    /// What the line would have for a code if it were a row, unless this row has it too.
    fn lost_code<'l>(
        &self,
        line: &Added<'l>,
        table: &Table,
        words: &Words,
    ) -> Option<Cow<'l, str>> {
        let cell = line.alone.get(table.codes)?;
        if self.row.cells.get(table.codes) == Some(cell) {
            return None;
        }
        let value = table.splitter.value(line.text, cell);
        let word = unquoted(&value);
        (!word.is_empty() && words.is_code_like(word)).then_some(value)
    }

    /// The part of the line that is in the cell of the lone quote, if there is one.
    fn within_lone_quote(&self, line: &Added<'_>) -> Range<usize> {
        let Some((column, quote)) = self.lone_quote else { return 0..0 };
        let end = self.row.cells.get(column).map_or(line.text.len(), |cell| cell.end);
        quote.max(line.start)..end.max(line.start)
    }
}
