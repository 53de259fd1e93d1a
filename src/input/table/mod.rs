//! Tables: CSV, TSV or Markdown, of which one column holds the codes and one may name their sets.

mod cells;
mod headings;
mod plain;

use crate::error::Quoted;
use crate::spec::{Source, Words};
use crate::{Error, Result};
use cells::Splitter;
pub(super) use headings::{Headings, Wanted};
pub(super) use plain::PlainRow;

/// What a row holds. `word` is `None` if its cell is empty.
pub(super) struct Row {
    pub key: Option<String>,
    pub word: Option<String>,
}

/// Reads the rows below the headings.
#[derive(Default)]
pub(super) struct Table {
    splitter: Splitter,
    names: Vec<String>,
    /// The columns of the codes and of the sets.
    codes: usize,
    key: Option<usize>,
    /// Where the last row began, or the headings until there is one.
    row_line: u64,
    has_rows: bool,
    /// In TSV, the column of a quote that the last line left open.
    open_quote: Option<usize>,
    /// In CSV, whether the open quote stood alone in its cell.
    is_ditto: bool,
    /// What the last line was.
    pub last_line: Role,
    /// How many cells its row has so far.
    pub last_width: usize,
}

/// What a line is in its table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Role {
    /// A blank line, a comment or a rule.
    Aside,
    /// A row that repeats the headings, as where two files were joined.
    Headings,
    /// The first line of any other row.
    #[default]
    Row,
    /// A later line of it.
    MoreOfRow,
}

/// A blank line, the line under Markdown's headings, or a fence.
fn is_rule(line: &str) -> bool {
    line.starts_with("```") || line.chars().all(|c| c.is_whitespace() || "|-:".contains(c))
}

fn has_odd_quotes(cell: &str) -> bool {
    cell.matches('"').count() % 2 == 1
}

impl Table {
    /// A single column, which is read as CSV.
    pub fn of_column(heading: &str) -> Self {
        let names = vec![unquoted(heading).to_owned()];
        Self { splitter: Splitter::new(b',', false), names, ..Self::default() }
    }

    pub fn delimiter(&self) -> u8 {
        self.splitter.delimiter
    }

    pub fn headings(&self) -> &[String] {
        &self.names
    }

    /// Whether a quote has left the last row open, so that the next line may go on with it.
    pub fn is_within_row(&self) -> bool {
        self.splitter.is_open || self.open_quote.is_some()
    }

    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// Whether the fast path may go on from here.
    pub fn is_between_rows(&self) -> bool {
        self.has_rows && !self.is_within_row()
    }

    /// Takes a line, and gives the row that it ends, if any.
    pub fn line(&mut self, line: &str, words: &Words, source: &mut Source) -> Result<Option<Row>> {
        if self.splitter.is_open {
            self.last_line = Role::MoreOfRow;
        } else {
            self.last_line = Role::Aside;
            if is_rule(line) {
                return Ok(None);
            }
            self.row_line = source.line;
            self.has_rows = true;
            if self.is_comment(line, words, source) {
                return Ok(None);
            }
            self.last_line = Role::Row;
        }
        let cells = if self.splitter.is_csv() {
            self.csv_cells(line, words).map_err(|error| error.at(source.at(self.row_line)))?
        } else {
            self.line_cells(line, words)
        };
        let Some(mut cells) = cells else { return Ok(None) };
        // Only CSV has had its quotes taken off.
        if let Some(key) = self.key.and_then(|key| cells.get_mut(key))
            && !self.splitter.is_csv()
            && let Some(name) = cells::name_in(key.as_bytes())
        {
            *key = String::from_utf8_lossy(&name).into_owned();
        }
        self.row(&cells, words, source)
    }

    /// `None` for a row that repeats the headings.
    fn row(&mut self, cells: &[String], words: &Words, source: &Source) -> Result<Option<Row>> {
        self.last_width = cells.len();
        self.check_width(cells, words, source)?;
        let heading = &self.names[self.codes];
        let word = cells.get(self.codes).map_or("", |cell| unquoted(cell));
        let key = self.key.and_then(|at| cells.get(at)).filter(|key| !key.is_empty()).cloned();
        if word == heading && !word.is_empty() {
            self.last_line = Role::Headings;
            return Ok(None);
        }
        if word.is_empty() {
            return Ok(Some(Row { key, word: None }));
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
        Ok(Some(Row { key, word: Some(word.to_owned()) }))
    }

    /// Notes the last row as skipped, if it has no code.
    pub fn note_if_empty(&self, row: &Row, source: &mut Source) {
        let heading = &self.names[self.codes];
        if row.word.is_none() {
            let why = format_args!("it has nothing under {}", Quoted(heading));
            source.skip_row(self.row_line, why);
        }
    }

    /// The error for a row with too many cells.
    pub fn too_wide(&self, source: &Source) -> Error {
        match self.names.len() {
            1 => source.invalid("this row has several cells; put a heading above each column"),
            width => {
                source.invalid(format_args!("this row has more cells than the {width} headings"))
            }
        }
    }

    /// Refuses a row whose code may have slipped to another column: `old, rusty,0201` or `0201`
    /// under `note,code`. Under `code,note`, the row `0201,old, rusty` does no harm.
    fn check_width(&self, cells: &[String], words: &Words, source: &Source) -> Result<()> {
        let width = self.names.len();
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

    /// A line that begins with `#` is a row if it is of the table's width, as `#7,0201` is, unless
    /// it is plainly prose, as `# old, unused` is.
    fn is_comment(&mut self, line: &str, words: &Words, source: &mut Source) -> bool {
        if !line.trim_start().starts_with('#') {
            return false;
        }
        let mut cells = self.splitter.bare(line);
        let mut goes_on = false;
        if cells.len() != self.names.len() {
            cells = self.splitter.quoted(line).ok().flatten().unwrap_or(cells);
            goes_on = std::mem::take(&mut self.splitter.is_open) && self.splitter.is_csv();
        }
        let cell = cells.get(self.codes).map_or("", |cell| unquoted(cell));
        let is_code = words.is_pattern(cell) || words.is_short_number(cell.as_bytes());
        let is_prose = line.trim_start().starts_with("# ") && !is_code;
        let is_row = (goes_on || cells.len() == self.names.len()) && !is_prose;
        if !is_row && cells.len() > 1 {
            source.skip_row(source.line, "it is a comment");
        }
        !is_row
    }

    /// The cells of a row of CSV, once it ends. A ditto mark, as in `0201,"` above `0101,"`, would
    /// by the rules of CSV hide the second code in the first row.
    fn csv_cells(&mut self, line: &str, words: &Words) -> Result<Option<Vec<String>>> {
        let bare = self.splitter.bare(line);
        if self.splitter.is_open
            && self.is_ditto
            && bare.get(self.codes).is_some_and(|cell| words.is_pattern(cell))
        {
            self.splitter.is_open = false;
            return Err(error!(
                Invalid,
                "the lone quote in this row would swallow the next; write it as \"\"\"\""
            ));
        }
        if !self.splitter.is_open {
            self.is_ditto = bare.iter().skip(self.codes).any(|cell| cell == "\"");
        }
        self.splitter.quoted(line)
    }

    /// A spreadsheet may carry a quoted cell over several lines of TSV. A line goes on with such a
    /// cell only if it cannot be a row of its own. Under `note` and `code`, with `→` for a tab:
    ///
    /// ```text
    /// "old              leaves a quote open in the first column
    /// and rusty"→0201   goes on with it, and ends the row
    /// "5 inch→0101      is a whole row, whose quote is only text
    /// ```
    fn line_cells(&mut self, line: &str, words: &Words) -> Option<Vec<String>> {
        let width = self.names.len();
        let mut cells = self.splitter.bare(line);
        let has_code = cells.get(self.codes).is_some_and(|cell| {
            words.quick(unquoted(cell).as_bytes(), true).is_some() || words.is_pattern(cell)
        });
        // Below `"old`, the line `and rusty"→0201` reads the same as a row of its own.
        if self.open_quote == Some(0) && self.codes > 0 && has_odd_quotes(&cells[0]) {
            self.last_line = Role::MoreOfRow;
        }
        let continued =
            self.open_quote.take().filter(|&column| !has_code && column + cells.len() <= width);
        if let Some(column) = continued {
            self.last_line = Role::MoreOfRow;
            if cells.len() == 1 && !has_odd_quotes(&cells[0]) {
                self.open_quote = Some(column);
            }
            cells.splice(..0, vec![String::new(); column]);
        } else if cells.len() > width && !self.splitter.is_framed {
            // Quotes may hold a tab.
            cells = self.splitter.quoted(line).ok().flatten().unwrap_or(cells);
            self.splitter.is_open = false;
        }
        self.last_width = cells.len();
        let last = cells.len() - 1;
        if continued != Some(last) && cells[last].starts_with('"') && has_odd_quotes(&cells[last]) {
            self.open_quote = Some(last);
        }
        // Of a row's lines, only the one with the code's cell gives the row.
        let is_past_code = continued.is_some_and(|column| column >= self.codes);
        let is_before_code = self.open_quote.is_some_and(|column| column < self.codes);
        (!is_past_code && !is_before_code).then_some(cells)
    }

    pub fn finish(&self, words: &Words, source: &Source) -> Result<()> {
        let why = if self.splitter.is_open {
            "the quote in this row is never closed"
        } else if !self.has_rows && self.names.iter().any(|name| words.is_exact(name)) {
            "these headings hold codes, and no row follows; put each code on a row of its own"
        } else {
            return Ok(());
        };
        Err(source.invalid_at(self.row_line, why))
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
