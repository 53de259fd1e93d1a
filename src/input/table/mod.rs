//! Tables: CSV, TSV or Markdown, of which one column holds the codes and one may name their sets.
//!
//! `headings` finds the columns. Below them, `plain` reads the usual rows in place. Any other row
//! is taken whole by `spans`, which asks `open_row` how far a quote carries it, and is then given
//! its meaning here.

mod cells;
mod headings;
mod open_row;
mod plain;
mod quoted;
mod spans;

use std::borrow::Cow;

use super::lines::{decode, without_bom};
use crate::error::Quoted;
use crate::spec::{Source, Words};
use crate::{Error, Result};
use cells::{Cells, Splitter};
pub(super) use headings::{Headings, Wanted};
pub(super) use plain::PlainRow;
use spans::Pending;
pub(super) use spans::{Span, Wait};

/// What opens and closes a block of code in Markdown.
const FENCE: &str = "```";

/// What a row holds. `word` is `None` if its cell is empty.
pub(super) struct Row {
    pub key: Option<String>,
    pub word: Option<String>,
}

/// What a span of text is in its table.
pub(super) enum Role {
    /// A blank line, a comment or a rule.
    Aside,
    /// A row that repeats the headings, as where two files were joined.
    Headings,
    Row(Result<Row>),
}

/// Reads the rows below the headings.
#[derive(Default)]
pub(super) struct Table {
    splitter: Splitter,
    names: Vec<String>,
    /// The columns of the codes and of the sets.
    codes: usize,
    key: Option<usize>,
    heading_line: u64,
    has_rows: bool,
    pending: Option<Pending>,
    /// No row goes on from a line above this, as those were weighed below a stray quote. Weighing
    /// them again for each of their own quotes could take quadratic time.
    first_unweighed_line: u64,
}

/// A blank line, or the line under Markdown's headings.
fn is_rule(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || "|-:".contains(c))
}

fn begins_with(text: &[u8], start: &str) -> bool {
    without_bom(text).trim_ascii_start().starts_with(start.as_bytes())
}

fn may_be_comment(text: &[u8]) -> bool {
    begins_with(text, "#") || begins_with(text, FENCE)
}

impl Table {
    /// A single column, which is read as CSV.
    pub fn of_column(heading: &str) -> Self {
        let names = vec![unquoted(heading).to_owned()];
        Self { splitter: Splitter::new(b',', heading), names, ..Self::default() }
    }

    pub fn delimiter(&self) -> u8 {
        self.splitter.delimiter
    }

    pub fn headings(&self) -> &[String] {
        &self.names
    }

    pub fn is_closed(&self) -> bool {
        self.splitter.is_closed
    }

    /// How many columns there are. The empty heading after a closing bar heads none.
    pub fn columns(&self) -> usize {
        self.names.len() - usize::from(self.is_closed())
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// Whether the fast path may go on from here.
    pub fn is_between_rows(&self) -> bool {
        self.has_rows && self.pending.is_none()
    }

    fn role_of(&mut self, text: &[u8], cells: &Cells, words: &Words, source: &mut Source) -> Role {
        for line in text.split(|byte| b"\r\n".contains(byte)) {
            if let Err(error) = decode(line, source) {
                return Role::Row(Err(error));
            }
        }
        if is_rule(&String::from_utf8_lossy(without_bom(text))) {
            return Role::Aside;
        }
        if self.is_comment(text, cells, words) {
            if cells.len() > 1 {
                source.skip_row(source.line, "it is a comment");
            }
            return Role::Aside;
        }
        self.has_rows = true;
        if let Err(error) = self.check_width(text, cells, words, source) {
            return Role::Row(Err(error));
        }
        let cell = self.value_in(self.codes, text, cells);
        let word = unquoted(&cell);
        if self.repeats_headings(word, text, cells, words) {
            return Role::Headings;
        }
        let key = self.key.map(|column| self.value_in(column, text, cells).into_owned());
        Role::Row(self.row(key.filter(|key| !key.is_empty()), word, source))
    }

    /// Whether a row has its heading for a `word`. On a lock of letters `code` is a code too, and
    /// then there must be other cells, which agree.
    fn repeats_headings(&self, word: &str, text: &[u8], cells: &Cells, words: &Words) -> bool {
        if word.is_empty() || word != self.names[self.codes] {
            return false;
        }
        let is_repeated = |(column, name): (usize, &String)| {
            unquoted(&self.value_in(column, text, cells)) == name
        };
        !words.is_pattern(word)
            || (self.names.len() > 1 && self.names.iter().enumerate().all(is_repeated))
    }

    /// What a row has in a column. It is empty if the row is short.
    fn value_in<'t>(&self, column: usize, text: &'t [u8], cells: &Cells) -> Cow<'t, str> {
        cells.get(column).map(|cell| self.splitter.value(text, cell)).unwrap_or_default()
    }

    fn row(&self, key: Option<String>, word: &str, source: &Source) -> Result<Row> {
        if word.is_empty() {
            return Ok(Row { key, word: None });
        }
        if word.contains([' ', ',', ';', '\n']) {
            return Err(source.invalid(format_args!("the cell {} is not one code", Quoted(word))));
        }
        if let Some(at) = self.key
            && key.is_none()
        {
            let heading = Quoted(&self.names[at]);
            return Err(source.invalid(format_args!("this row has nothing under {heading}")));
        }
        Ok(Row { key, word: Some(word.to_owned()) })
    }

    /// Notes a row as skipped, if it has no code.
    pub fn note_if_empty(&self, row: &Row, source: &mut Source) {
        let heading = &self.names[self.codes];
        if row.word.is_none() {
            let why = format_args!("it has nothing under {}", Quoted(heading));
            source.skip_row(source.line, why);
        }
    }

    /// The error for a row with too many cells.
    pub fn too_wide(&self, source: &Source) -> Error {
        match self.columns() {
            1 => source.invalid("this row has several cells; put a heading above each column"),
            width => {
                source.invalid(format_args!("this row has more cells than the {width} headings"))
            }
        }
    }

    /// Refuses a row whose code may have slipped to another column: `old, rusty,0201` or `0201`
    /// under `note,code`. Under `code,note`, the row `0201,old, rusty` does no harm.
    fn check_width(
        &self,
        text: &[u8],
        cells: &Cells,
        words: &Words,
        source: &Source,
    ) -> Result<()> {
        let width = self.names.len();
        if (self.codes + 1..=width).contains(&cells.len()) {
            return Ok(());
        }
        let cells = self.splitter.values(text, cells);
        let holds_code = |cell: &String| {
            cell.split([' ', ':', '=']).any(|word| words.is_pattern(unquoted(word)))
        };
        let is_harmful =
            |extra: &String| !extra.is_empty() && (self.codes > 0 || holds_code(extra));
        if cells.iter().skip(width).any(is_harmful) {
            return Err(self.too_wide(source));
        }
        if cells.len() <= self.codes && cells.iter().any(holds_code) {
            let heading = Quoted(&self.names[self.codes]);
            let why = format_args!("this row has a code, but ends before the column {heading}");
            return Err(source.invalid(why));
        }
        Ok(())
    }

    /// A line that begins with `#` is a row if it is of the table's width, as `#7,0201` is, or goes
    /// on below. But prose is never a row.
    fn is_comment(&self, text: &[u8], cells: &Cells, words: &Words) -> bool {
        let width = self.names.len();
        let has_shape_of_row = || {
            cells.len() == width
                || text.contains(&b'\n')
                || text.contains(&b'\r')
                || self.splitter.bare(text, 0).len() == width
        };
        may_be_comment(text) && (self.is_prose(text, cells, words) || !has_shape_of_row())
    }

    /// Whether it begins as `# old, unused` or a fence does, and has no code in the codes' column.
    fn is_prose(&self, text: &[u8], cells: &Cells, words: &Words) -> bool {
        if !begins_with(text, "# ") && !begins_with(text, FENCE) {
            return false;
        }
        let cell = self.value_in(self.codes, text, cells);
        let word = unquoted(&cell);
        !words.is_pattern(word) && !words.is_short_number(word.as_bytes())
    }

    pub fn finish(&self, words: &Words, source: &Source) -> Result<()> {
        if !self.has_rows && self.names.iter().any(|name| words.is_exact(name)) {
            let why =
                "these headings hold codes, and no row follows; put each code on a row of its own";
            return Err(source.invalid_at(self.heading_line, why));
        }
        Ok(())
    }
}

/// A cell without what spreadsheets and Markdown put round a code to keep it as text.
pub(super) fn unquoted(cell: &str) -> &str {
    let is_wrapping = |c: char| {
        c == '='
            || c.is_whitespace()
            || super::free::QUOTES.contains(&c)
            || c == '\u{200B}'
            || c == '\u{FEFF}'
    };
    cell.trim_matches(is_wrapping)
}
