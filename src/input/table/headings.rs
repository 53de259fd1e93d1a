//! A table's headings, and which of its columns to read.

use super::cells::Splitter;
use super::quoted::{Progress, QuotedRow, Quotes, too_large};
use super::{FENCE, Table, is_rule};
use crate::error::Quoted;
use crate::input::Reader;
use crate::input::found::Found;
use crate::input::lines::Lines;
use crate::spec::{Keyword, Source, Words, heads_no_deadends};
use crate::{Advice, Result};

/// A row of headings may take this many lines.
const MOST_LINES: usize = 64;
/// An open quote in the row below them is followed this far.
const MOST_BYTES: usize = 64 << 10;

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
    splitter: Splitter,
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
        let Some((text, end)) = lines.peek(at, source)? else { return Ok(None) };
        if text.starts_with("# ") || text.starts_with("//") {
            return Ok(None);
        }
        let mut best: Option<Self> = None;
        for delimiter in *b",|;\t" {
            if !text.contains([char::from(delimiter), '"']) {
                continue;
            }
            let splitter = Splitter::new(delimiter, &text);
            let mut row = Self { splitter, names: Vec::new(), line, end };
            row.split(&text, lines, is_list, source)?;
            if row.names.len() > best.as_ref().map_or(1, |best| best.names.len()) {
                best = Some(row);
            }
        }
        Ok(best.filter(|row| !row.are_codes(&found.words) && (!is_list || !is_literal(&row.names))))
    }

    /// Fills in the names from the row's first line, and from any more that a quote carries it to.
    fn split(
        &mut self,
        text: &str,
        lines: &mut Lines<'_>,
        is_list: bool,
        source: &Source,
    ) -> Result<()> {
        let delimiter = self.splitter.delimiter;
        let mut row = QuotedRow::new(delimiter, Quotes::Binding);
        let mut whole = Vec::new();
        let mut progress = add_line(&mut row, &mut whole, text);
        let mut end = self.end;
        for _ in 0..MOST_LINES {
            if is_list || progress != Progress::Open {
                break;
            }
            let Some((more, after)) = lines.peek(end, source)? else { break };
            progress = add_line(&mut row, &mut whole, &more);
            end = after;
        }
        let mut names = match progress {
            Progress::Ended => Some(self.splitter.values(&whole, &row.cells)),
            Progress::Open => None,
            // A list may have more items than a table may have columns.
            Progress::TooLarge if is_list => return Ok(()),
            Progress::TooLarge => return Err(too_large().at(source.at(self.line))),
        };
        // In TSV, a stray quote would swallow the rows below.
        let mut later_lines = names.iter().flatten().flat_map(|name| name.lines().skip(1));
        let is_stray = names.is_none() || later_lines.any(|rest| rest.contains('\t'));
        if delimiter == b'|' || (delimiter == b'\t' && is_stray) {
            names = Some(self.bare_values(text));
        } else {
            self.end = end;
        }
        let plain = |name: &String| name.trim().trim_matches(['"', '*', '`']).to_owned();
        self.names = names.iter().flatten().map(plain).collect();
        Ok(())
    }

    /// Whether these are codes, as `CODE,WORD` are on a lock of letters.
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
        self.note_skipped([Some(codes), key], found);
        let splitter = self.splitter;
        let key = key.filter(|&key| key != codes);
        let names = self.names.clone();
        Ok(Some(Table { splitter, names, codes, key, heading_line: self.line, ..Table::default() }))
    }

    /// Names each column that is not `read`, but seems to be part of a puzzle, such as `start`.
    fn note_skipped(&self, read: [Option<usize>; 2], found: &Found) {
        for (at, name) in self.names.iter().enumerate() {
            let is_of_puzzle = match Keyword::of(name) {
                Some(Keyword::Start | Keyword::Goal) => true,
                Some(Keyword::Target | Keyword::Rule) => found.is_puzzle(),
                _ => false,
            };
            if is_of_puzzle && !read.contains(&Some(at)) {
                let why = "a table gives only a list of codes";
                found
                    .source
                    .say(self.line, format_args!("skipped the column {}; {why}", Quoted(name)));
            }
        }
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

    /// The columns in which the first row has a code, as `pin` has under `id,pin`. A row such as
    /// `ann,0201` or `1,2` holds values, and heads nothing.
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
        let cells = self.first_row(lines, &found.source)?.unwrap_or_default();
        if cells.len() != self.names.len() || is_literal(&cells) {
            return Ok(Vec::new());
        }
        let is_wanted =
            |&at: &usize| Some(at) != key && holds_code(cells[at].trim().trim_matches(['"', '`']));
        Ok((0..cells.len()).filter(is_wanted).collect())
    }

    /// The cells of the row below, if it is whole.
    fn first_row(&self, lines: &mut Lines<'_>, source: &Source) -> Result<Option<Vec<String>>> {
        let splitter = self.splitter;
        let mut row = QuotedRow::new(splitter.delimiter, splitter.quotes());
        let mut at = self.end;
        let mut whole = Vec::new();
        while at < self.end + MOST_BYTES
            && let Some((line, next)) = lines.peek(at, source)?
        {
            at = next;
            if whole.is_empty() {
                if is_rule(&line) || line.starts_with(FENCE) {
                    continue;
                }
                let bare = self.bare_values(&line);
                if splitter.is_framed || (!splitter.is_csv() && bare.len() == self.names.len()) {
                    return Ok(Some(bare));
                }
            }
            match add_line(&mut row, &mut whole, &line) {
                Progress::Ended => return Ok(Some(splitter.values(&whole, &row.cells))),
                Progress::Open => {}
                Progress::TooLarge => break,
            }
        }
        Ok(None)
    }

    fn bare_values(&self, line: &str) -> Vec<String> {
        self.splitter.values(line.as_bytes(), &self.splitter.bare(line.as_bytes(), 0))
    }

    fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let names = columns.into_iter().take(20).map(|at| Quoted(&self.names[at]).to_string());
        names.collect::<Vec<_>>().join(", ")
    }
}

/// Adds a line to a row, and to the `whole` of its text.
fn add_line(row: &mut QuotedRow, whole: &mut Vec<u8>, line: &str) -> Progress {
    if row.open.is_some() {
        whole.push(b'\n');
    }
    let start = whole.len();
    whole.extend(line.as_bytes());
    row.add(whole, start)
}

/// Whether a line's commas belong to a list in brackets, and not to a row.
fn is_literal(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.matches(['[', '{']).count() != cell.matches([']', '}']).count())
}
