//! Lists that are one column of a table: CSV, TSV or Markdown.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::source::{Note, Purpose, Source};
use super::tokens::{Token, Tokens};
use super::words::{Keyword, Words};
use crate::Result;
use crate::error::Quoted;

const MAX_COLUMNS: usize = 1 << 14;
const MAX_ROW: usize = 16 << 20;

/// Splits lines into rows, which a quoted cell may carry over several.
struct Rows {
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
    /// How much of `text` and `ends` the current row has used.
    used: (usize, usize),
    unfinished: bool,
}

impl Rows {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, text: Vec::new(), ends: Vec::new(), used: (0, 0), unfinished: false }
    }

    /// Takes a line. `None` past a limit, and otherwise whether a row is complete.
    fn push(&mut self, line: &str) -> Option<bool> {
        if !self.unfinished {
            self.used = (0, 0);
        }
        let (text, cells) = (self.used.0 + line.len() + 2, self.used.1 + line.len() + 2);
        self.text.resize(text.min(MAX_ROW), 0);
        self.ends.resize(cells.min(MAX_COLUMNS), 0);
        for part in [line, "\n"].into_iter().filter(|part| !part.is_empty()) {
            let (text, ends) = (&mut self.text[self.used.0..], &mut self.ends[self.used.1..]);
            let (result, _, written, ended) = self.reader.read_record(part.as_bytes(), text, ends);
            self.used = (self.used.0 + written, self.used.1 + ended);
            self.unfinished = match result {
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => return None,
                result => result != ReadRecordResult::Record,
            };
        }
        Some(!self.unfinished)
    }

    fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        let ends = self.ends[..self.used.1].iter();
        [&0].into_iter().chain(ends.clone()).zip(ends).map(|(&start, &end)| {
            str::from_utf8(&self.text[start..end]).unwrap_or_default().trim().trim_matches('"')
        })
    }
}

/// A line that may be a table's row of headings.
pub(super) struct Headings {
    delimiter: u8,
    names: Vec<String>,
    line: u64,
}

impl Headings {
    /// Splits by the delimiter that gives the most cells, if any gives several.
    pub fn split(text: &str, line: u64) -> Option<Self> {
        if is_literal(text) {
            return None;
        }
        let delimiters = b",|;\t".iter().filter(|&&delimiter| text.as_bytes().contains(&delimiter));
        let splits = delimiters.filter_map(|&delimiter| {
            let names = cells_of(text, delimiter).filter(|names| names.len() > 1)?;
            Some(Self { delimiter, names, line })
        });
        splits.max_by_key(|headings| headings.names.len())
    }

    /// The column that the user asked for, or else the one whose heading is a keyword.
    pub fn by_name(
        &self,
        wanted: Option<&str>,
        purpose: Purpose,
        source: &Source,
    ) -> Result<Option<Column>> {
        let headed = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&at| test(&self.names[at])).collect()
        };
        let is = |name: &str, keywords: &[Keyword]| {
            name.chars().all(|c| c.is_alphabetic() || " _-".contains(c))
                && Keyword::exact(name).is_some_and(|keyword| keywords.contains(&keyword))
        };
        let mut found = headed(&|name| match wanted {
            Some(wanted) => is_named(name, wanted),
            None => is(name, &[Keyword::Target]) && purpose == Purpose::Targets,
        });
        if wanted.is_none() {
            let only_code = !found.is_empty();
            found.extend(headed(&|name| {
                is(name, &[Keyword::Code]) || !only_code && is(name, &[Keyword::DeadEnds])
            }));
        }
        match found[..] {
            [] => Ok(None),
            [at] => Ok(Some(self.column(at))),
            _ => Err(self.ambiguous(&found, source)),
        }
    }

    /// The only column in which the first row has a code. `None` if these were no headings.
    pub fn by_content(
        &self,
        row: &str,
        words: &Words<'_>,
        source: &mut Source,
    ) -> Result<Option<Column>> {
        let named = self.names.iter().filter(|name| !name.is_empty()).count();
        let cells = cells_of(row, self.delimiter).filter(|cells| cells.len() == self.names.len());
        let Some(cells) = cells.filter(|_| named > 1 && !is_literal(row)) else {
            return Ok(None);
        };
        let holds_code = |cell: &str| words.whole(cell).is_some() || words.is_short_number(cell);
        let found: Vec<usize> = (0..cells.len()).filter(|&at| holds_code(&cells[at])).collect();
        match found[..] {
            [] => Ok(None),
            [at] if Keyword::within(&self.names[at]).is_none_or(|k| k == Keyword::DeadEnds) => {
                let name = Quoted(&self.names[at]);
                source.note_at(self.line, Note::Column, format_args!("reading the column {name}"));
                Ok(Some(self.column(at)))
            }
            _ => Err(self.ambiguous(&found, source)),
        }
    }

    /// Whether these are codes and not headings, as words may be on a lock of letters.
    pub fn are_codes(&self, words: &Words<'_>) -> bool {
        self.names.iter().any(|name| words.is_exact(name) && Keyword::exact(name).is_some())
            || self.names.iter().all(|name| name.is_empty() || words.is_exact(name))
    }

    pub fn list(&self) -> String {
        self.list_of(&(0..self.names.len().min(20)).collect::<Vec<_>>())
    }

    fn list_of(&self, columns: &[usize]) -> String {
        let names = columns.iter().take(20).map(|&at| Quoted(&self.names[at]).to_string());
        names.collect::<Vec<_>>().join(", ")
    }

    fn ambiguous(&self, columns: &[usize], source: &Source) -> crate::Error {
        let (place, names) = (source.place(self.line), self.list_of(columns));
        error!(Invalid, "it is not clear which of the columns {names} to read")
            .at(place)
            .advise(crate::Advice::ChooseColumn)
    }

    fn column(&self, at: usize) -> Column {
        let (heading, count) = (self.names[at].clone(), self.names.len());
        Column { rows: Rows::new(self.delimiter), at, heading, count, row_line: 0 }
    }
}

pub(super) fn is_named(heading: &str, wanted: &str) -> bool {
    heading.len() <= 4 * wanted.len() && heading.to_lowercase() == wanted.trim().to_lowercase()
}

/// Whether a line's commas belong to a list or an assignment, and not to a row.
fn is_literal(line: &str) -> bool {
    line.contains(['{', '=']) || line.trim_start().starts_with('[') || line.contains(": [")
}

fn cells_of(line: &str, delimiter: u8) -> Option<Vec<String>> {
    let mut rows = Rows::new(delimiter);
    (line.len() < 1 << 16 && rows.push(line)?).then(|| rows.cells().map(str::to_owned).collect())
}

/// Reads one column of the rows below the headings.
pub(super) struct Column {
    rows: Rows,
    at: usize,
    heading: String,
    count: usize,
    row_line: u64,
}

impl Column {
    /// Takes a line, and gives the word in the column if the line ends a row that has one.
    pub fn line<'a>(
        &'a mut self,
        line: &str,
        words: &'a Words<'a>,
        source: &mut Source,
    ) -> Result<Option<&'a str>> {
        if !self.rows.unfinished {
            let is_rule = line.chars().all(|c| c.is_whitespace() || "|-:".contains(c));
            // A spreadsheet's own errors begin with `#` too, and are no comments.
            let is_comment = line
                .trim_start()
                .strip_prefix('#')
                .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_uppercase()));
            if is_rule || is_comment || line.starts_with("```") {
                return Ok(None);
            }
            self.row_line = source.line;
        }
        let place = source.place(self.row_line);
        let complete = self.rows.push(line).ok_or_else(|| {
            self.rows.reader.reset();
            self.rows.unfinished = false;
            error!(Limit, "{place}: the limits for a row are 16 MiB and {MAX_COLUMNS} columns")
        })?;
        drop(place);
        let cells = self.rows.cells();
        if !complete || cells.clone().all(str::is_empty) {
            return Ok(None);
        }
        let cell = cells.clone().nth(self.at).unwrap_or_default();
        let mut extra = cells.skip(self.count).filter(|cell| !cell.is_empty());
        if extra.any(|extra| self.at > 0 || words.whole(extra).is_some()) {
            return Err(source.invalid(format_args!(
                "this row has more cells than the {} headings",
                self.count
            )));
        }
        let mut tokens = Tokens::new(words, cell, false).filter(|&token| token != Token::Assign);
        match (tokens.next(), tokens.next()) {
            _ if cell == self.heading => Ok(None),
            _ if cell.is_empty() => {
                let heading = Quoted(&self.heading);
                source.note(
                    Note::EmptyCell,
                    format_args!("skipped rows with nothing under {heading}"),
                );
                Ok(None)
            }
            (Some(Token::Word(word)), None) => Ok(Some(word)),
            _ => Err(source.invalid(format_args!("the cell {} is not one code", Quoted(cell)))),
        }
    }

    pub fn finish(&self, source: &Source) -> Result<()> {
        let place = source.place(self.row_line);
        ensure!(!self.rows.unfinished, Invalid, "{place}: the quote in this row is never closed");
        Ok(())
    }
}
