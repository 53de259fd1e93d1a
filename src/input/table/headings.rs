//! A table's headings, and which of its columns to read.

use super::Table;
use super::cells::Splitter;
use crate::error::Quoted;
use crate::input::Reader;
use crate::input::found::Found;
use crate::input::lines::Lines;
use crate::spec::{Keyword, Source, Words, heads_no_deadends};
use crate::{Advice, Result};

/// A row of headings may take this many lines.
const MOST_LINES: usize = 64;

/// The columns that the reader is after.
pub(in crate::input) struct Wanted {
    /// The heading of the codes, if the user named it.
    column: Option<String>,
    /// The headings that the column of sets may have, and whether there must be one.
    keys: Vec<String>,
    needs_key: bool,
}

impl Wanted {
    /// `usual` are the headings of the column of sets, unless the reader names another. With none,
    /// no such column is read.
    pub fn new(reader: &Reader, usual: &[&str]) -> Self {
        let named = if usual.is_empty() { None } else { reader.set_column.clone() };
        let needs_key = named.is_some();
        let keys =
            named.map_or_else(|| usual.iter().map(|&key| key.into()).collect(), |key| vec![key]);
        Self { column: reader.column.clone(), keys, needs_key }
    }

    pub fn is_lone_heading(&self, line: &str) -> bool {
        self.column.as_ref().is_some_and(|wanted| is_named(line.trim().trim_matches('"'), wanted))
    }

    /// Refuses a text with no table if the user named a column. `nearest` came closest to headings.
    pub fn check_no_table(&self, nearest: Option<&Headings>, source: &Source) -> Result<()> {
        let key = if self.needs_key { self.keys.first() } else { None };
        match self.column.as_ref().or(key) {
            Some(wanted) => Err(missing(wanted, nearest, source)),
            None => Ok(()),
        }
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
        found: &Found,
    ) -> Result<Option<Self>> {
        let source = &found.source;
        let Some((text, next)) = lines.peek(at, source)? else { return Ok(None) };
        let is_comment = text.starts_with("# ") || text.starts_with("//");
        let mut best: Option<Self> = None;
        for delimiter in *b",|;\t" {
            if is_comment || !text.contains([char::from(delimiter), '"']) {
                continue;
            }
            let is_framed = delimiter == b'|' && text.trim_start().starts_with('|');
            let mut splitter = Splitter::new(delimiter, is_framed);
            let mut end = next;
            let mut names = match splitter.quoted(&text) {
                // A list may have more items than a table may have columns.
                Err(_) if is_list => continue,
                names => names.map_err(|error| error.at(source.at(line)))?,
            };
            for _ in 0..MOST_LINES {
                if is_list || names.is_some() {
                    break;
                }
                let Some((more, after)) = lines.peek(end, source)? else { break };
                names = splitter.quoted(&more)?;
                end = after;
            }
            // In TSV, a stray quote would swallow the rows below.
            let is_stray = names
                .iter()
                .flatten()
                .flat_map(|name| name.lines().skip(1))
                .any(|rest| rest.contains('\t'));
            if delimiter == b'|' || (delimiter == b'\t' && (names.is_none() || is_stray)) {
                names = Some(splitter.bare(&text));
                end = next;
            }
            let plain = |name: &String| name.trim().trim_matches(['"', '*', '`']).to_owned();
            let names: Vec<String> = names.iter().flatten().map(plain).collect();
            if names.len() > best.as_ref().map_or(1, |best| best.names.len()) {
                best = Some(Self { delimiter, is_framed, names, line, end });
            }
        }
        Ok(best.filter(|row| !row.are_codes(&found.words) && (!is_list || !is_literal(&row.names))))
    }

    /// Whether these are codes, as words may be on a lock of letters.
    fn are_codes(&self, words: &Words) -> bool {
        self.names.iter().any(|name| words.is_exact(name) && Keyword::whole(name).is_some())
            || self.names.iter().all(|name| name.is_empty() || words.is_exact(name))
    }

    /// The table under these headings, if that is what they are.
    pub fn table(
        &self,
        lines: &mut Lines<'_>,
        wanted: &Wanted,
        found: &Found,
    ) -> Result<Option<Table>> {
        let source = &found.source;
        let key = wanted
            .keys
            .iter()
            .find_map(|key| self.columns(|name| is_named(name, key)).first().copied());
        let named = self.by_name(wanted, found.is_puzzle());
        let is_guessed = named.is_empty() && wanted.column.is_none();
        let columns = if is_guessed { self.by_content(lines, key, found)? } else { named };
        // The only codes may be under `start`, and then they are no list.
        let is_misnamed = |at: usize| {
            let name = &self.names[at];
            is_guessed
                && (heads_no_deadends(name)
                    || Keyword::of(name).is_some_and(|keyword| keyword != Keyword::DeadEnds))
        };
        let codes = match columns[..] {
            [] => return Ok(None),
            [_] if key.is_none() && wanted.needs_key => {
                return Err(missing(&wanted.keys[0], Some(self), source));
            }
            [at] if !is_misnamed(at) => at,
            _ => {
                let why = format_args!(
                    "it is not clear which of the columns {} to read",
                    self.list(columns)
                );
                return Err(source.invalid_at(self.line, why).advise(Advice::ChooseColumn));
            }
        };
        if is_guessed {
            source
                .say(self.line, format_args!("reading the column {}", Quoted(&self.names[codes])));
        }
        let mut skipped = self.columns(|name| match Keyword::of(name) {
            Some(Keyword::Start | Keyword::Goal) => true,
            Some(Keyword::Target | Keyword::Rule) => found.is_puzzle(),
            _ => false,
        });
        skipped.retain(|&at| at != codes && Some(at) != key);
        for at in skipped {
            source.say(
                self.line,
                format_args!(
                    "skipped the column {}; a table gives only a list of codes",
                    Quoted(&self.names[at])
                ),
            );
        }
        let splitter = Splitter::new(self.delimiter, self.is_framed);
        Ok(Some(Table::new(
            splitter,
            self.names.clone(),
            codes,
            key.filter(|&key| key != codes),
            self.line,
        )))
    }

    fn columns(&self, fits: impl Fn(&str) -> bool) -> Vec<usize> {
        (0..self.names.len()).filter(|&at| fits(&self.names[at])).collect()
    }

    /// The columns that the user asked for, or else those whose headings are keywords.
    fn by_name(&self, wanted: &Wanted, is_puzzle: bool) -> Vec<usize> {
        if let Some(column) = &wanted.column {
            return self.columns(|name| is_named(name, column));
        }
        let is = |name: &str, keyword| {
            name.chars().all(|c| c.is_alphabetic() || " _-".contains(c))
                && Keyword::whole(name) == Some(keyword)
        };
        let has_targets = !is_puzzle && self.names.iter().any(|name| is(name, Keyword::Target));
        let own = if has_targets { Keyword::Target } else { Keyword::DeadEnds };
        self.columns(|name| is(name, own) || is(name, Keyword::Code))
    }

    /// The columns in which the first row has a code. Headings that are not known hold none.
    fn by_content(
        &self,
        lines: &mut Lines<'_>,
        key: Option<usize>,
        found: &Found,
    ) -> Result<Vec<usize>> {
        let words = &found.words;
        let holds_code =
            |cell: &str| words.is_pattern(cell) || words.is_short_number(cell.as_bytes());
        let has_prose = self.names.iter().any(|name| !name.is_empty() && !words.is_code_like(name));
        let has_code = self
            .names
            .iter()
            .flat_map(|name| name.split([' ', ':', '=', '"']))
            .any(|word| words.is_exact(word));
        if self.columns(|name| !name.is_empty()).len() < 2 || !has_prose || has_code {
            return Ok(Vec::new());
        }
        let mut splitter = Splitter::new(self.delimiter, self.is_framed);
        let mut at = self.end;
        while let Some((line, next)) = lines.peek(at, &found.source)? {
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
            let is_wanted = |&at: &usize| {
                Some(at) != key && holds_code(cells[at].trim().trim_matches(['"', '`']))
            };
            return Ok((0..cells.len()).filter(is_wanted).collect());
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
