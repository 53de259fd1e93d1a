//! A table's headings, and which of its columns to read.

use super::Table;
use super::cells::Splitter;
use crate::error::Quoted;
use crate::input::found::Purpose;
use crate::input::text::{Keyword, Lines, Source, Words};
use crate::{Advice, Result};

/// A row of headings may take this many lines.
const MOST_LINES: usize = 64;

/// The columns that the reader is after.
pub(in crate::input) struct Wanted {
    pub purpose: Purpose,
    /// The heading of the codes, if the user named it.
    pub column: Option<String>,
    /// The headings that the column of sets may have, and whether there must be one.
    pub keys: Vec<String>,
    pub needs_key: bool,
}

impl Wanted {
    pub fn is_lone_heading(&self, line: &str) -> bool {
        self.column.as_ref().is_some_and(|wanted| is_named(line.trim().trim_matches('"'), wanted))
    }

    /// Refuses a text with no table if the user named a column. `nearest` came closest to headings.
    pub fn check_no_table(&self, nearest: Option<&Headings>, source: &Source) -> Result<()> {
        let key = self.keys.first().filter(|_| self.needs_key);
        self.column.as_ref().or(key).map_or(Ok(()), |wanted| Err(missing(wanted, nearest, source)))
    }
}

fn missing(wanted: &str, headings: Option<&Headings>, source: &Source) -> crate::Error {
    let known = headings.map(|row| format!("; there are {}", row.list(0..row.names.len())));
    error!(Invalid, "no column is headed {}{}", Quoted(wanted), known.unwrap_or_default())
        .at(source.at(0))
}

fn is_named(heading: &str, wanted: &str) -> bool {
    heading.len() <= 4 * wanted.len() && heading.to_lowercase() == wanted.trim().to_lowercase()
}

/// A row that may be a table's headings.
pub(in crate::input) struct Headings {
    delimiter: u8,
    is_framed: bool,
    names: Vec<String>,
    line: u64,
    /// Where the row below begins.
    pub end: usize,
}

impl Headings {
    /// Splits the row at `at` by the delimiter that gives the most cells, if any gives several.
    /// A line that `is_list` is never joined to the next, which may not have been typed yet.
    pub fn read(
        lines: &mut Lines<'_>,
        at: usize,
        line: u64,
        is_list: bool,
        words: &Words,
        source: &Source,
    ) -> Result<Option<Self>> {
        let Some((text, next)) = lines.peek(at, source)? else { return Ok(None) };
        let is_comment = text.starts_with("# ") || text.starts_with("//");
        let mut best: Option<Self> = None;
        for delimiter in *b",|;\t" {
            if is_comment || !text.contains([char::from(delimiter), '"']) {
                continue;
            }
            let is_framed = delimiter == b'|' && text.trim_start().starts_with('|');
            let (mut splitter, mut end) = (Splitter::new(delimiter, is_framed), next);
            let mut names = match splitter.quoted(&text) {
                Err(_) if is_list => continue,
                names => names.map_err(|error| error.at(source.at(line)))?,
            };
            for _ in 0..MOST_LINES {
                if is_list || names.is_some() {
                    break;
                }
                let Some((more, after)) = lines.peek(end, source)? else { break };
                (names, end) = (splitter.quoted(&more)?, after);
            }
            let is_stray = names
                .iter()
                .flatten()
                .flat_map(|name| name.lines().skip(1))
                .any(|rest| rest.contains('\t'));
            if delimiter == b'|' || (delimiter == b'\t' && (names.is_none() || is_stray)) {
                (names, end) = (Some(splitter.bare(&text)), next);
            }
            let names: Vec<String> = names
                .iter()
                .flatten()
                .map(|name| name.trim_matches(['"', '*', '`']).to_owned())
                .collect();
            if names.len() > best.as_ref().map_or(1, |best| best.names.len()) {
                best = Some(Self { delimiter, is_framed, names, line, end });
            }
        }
        Ok(best.filter(|row| !row.are_codes(words) && (!is_list || !is_literal(&row.names))))
    }

    /// Whether these are codes, as words may be on a lock of letters.
    fn are_codes(&self, words: &Words) -> bool {
        self.names.iter().any(|name| words.is_exact(name) && Keyword::exact(name).is_some())
            || self.names.iter().all(|name| name.is_empty() || words.is_exact(name))
    }

    /// The table under these headings, if that is what they are.
    pub fn table(
        &self,
        lines: &mut Lines<'_>,
        wanted: &Wanted,
        words: &Words,
        source: &Source,
    ) -> Result<Option<Table>> {
        let key = wanted
            .keys
            .iter()
            .find_map(|key| self.names.iter().position(|name| is_named(name, key)));
        let named = self.by_name(wanted);
        let is_guessed = named.is_empty() && wanted.column.is_none();
        let found = if is_guessed { self.by_content(lines, key, words, source)? } else { named };
        let is_misnamed = |at: usize| {
            is_guessed && Keyword::within(&self.names[at]).is_some_and(|k| k != Keyword::DeadEnds)
        };
        match found[..] {
            [] => Ok(None),
            [_] if key.is_none() && wanted.needs_key => {
                Err(missing(&wanted.keys[0], Some(self), source))
            }
            [at] if !is_misnamed(at) => {
                if is_guessed {
                    source.say(
                        self.line,
                        format_args!("reading the column {}", Quoted(&self.names[at])),
                    );
                }
                let splitter = Splitter::new(self.delimiter, self.is_framed);
                Ok(Some(Table::new(
                    splitter,
                    self.names.clone(),
                    at,
                    key.filter(|&key| key != at),
                    self.line,
                )))
            }
            _ => {
                let error = error!(
                    Invalid,
                    "it is not clear which of the columns {} to read",
                    self.list(found)
                );
                Err(error.at(source.at(self.line)).advise(Advice::ChooseColumn))
            }
        }
    }

    /// The columns that the user asked for, or else those whose headings are keywords.
    fn by_name(&self, wanted: &Wanted) -> Vec<usize> {
        let columns = |fits: &dyn Fn(&str) -> bool| {
            (0..self.names.len()).filter(|&at| fits(&self.names[at])).collect::<Vec<_>>()
        };
        if let Some(column) = &wanted.column {
            return columns(&|name| is_named(name, column));
        }
        let is = |name: &str, keyword| {
            name.chars().all(|c| c.is_alphabetic() || " _-".contains(c))
                && Keyword::exact(name) == Some(keyword)
        };
        let has_targets = wanted.purpose == Purpose::Targets
            && self.names.iter().any(|name| is(name, Keyword::Target));
        let own = if has_targets { Keyword::Target } else { Keyword::DeadEnds };
        columns(&|name| is(name, own) || is(name, Keyword::Code))
    }

    /// The columns in which the first row has a code. Headings that are not known hold none.
    fn by_content(
        &self,
        lines: &mut Lines<'_>,
        key: Option<usize>,
        words: &Words,
        source: &Source,
    ) -> Result<Vec<usize>> {
        let holds_code =
            |cell: &str| words.is_pattern(cell) || words.is_short_number(cell.as_bytes());
        let is_prose = |name: &&String| !name.is_empty() && !words.is_code_like(name);
        let named = self.names.iter().filter(|name| !name.is_empty()).count();
        let has_code =
            |name: &String| name.split([' ', ':', '=', '"']).any(|word| words.is_exact(word));
        if named < 2
            || !self.names.iter().any(|name| is_prose(&name))
            || self.names.iter().any(has_code)
        {
            return Ok(Vec::new());
        }
        let (mut splitter, mut at) = (Splitter::new(self.delimiter, self.is_framed), self.end);
        while let Some((line, next)) = lines.peek(at, source)? {
            at = next;
            if super::is_rule(&line) {
                continue;
            }
            let cells = if splitter.is_csv() {
                splitter.quoted(&line).ok().flatten()
            } else {
                Some(splitter.bare(&line))
            };
            if splitter.is_open && at < self.end + (1 << 16) {
                continue;
            }
            let cells = cells
                .filter(|cells| cells.len() == self.names.len() && !is_literal(cells))
                .unwrap_or_default();
            return Ok((0..cells.len())
                .filter(|&at| Some(at) != key && holds_code(cells[at].trim_matches(['"', '`'])))
                .collect());
        }
        Ok(Vec::new())
    }

    fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let names = columns.into_iter().take(20).map(|at| Quoted(&self.names[at]).to_string());
        names.collect::<Vec<_>>().join(", ")
    }
}

/// Whether a line's commas belong to a list in brackets, and not to a row.
fn is_literal(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.matches(['[', '{']).count() != cell.matches([']', '}']).count())
}
