//! Streams the lines of a table, free text or UVa's input to the reader of that form.

use std::io::Read;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Format;
use super::asked::Left;
use super::found::{Case, Found, Purpose, Trust};
use super::free::{Free, Taken, note_title};
use super::lines::{Ending, Lines, decode};
use super::table::{Role, Row, Span, Table, Wait, Wanted};
use super::top::{Below, Top};
use super::uva::Uva;
use crate::puzzle::DeadEnds;
use crate::spec::{Keyword, Note, Source, Words};
use crate::{ErrorKind, Location, Lock, Result};

/// Enough text at a time to be worth sharing between threads.
const MOST_ROOM: usize = 8 << 20;
/// The bytes of a rather long line.
const LINE: usize = 256;

pub(super) enum Body {
    Table(Box<Table>),
    Free(Box<Free>),
    Uva(Uva),
}

pub(super) struct List<'a> {
    pub lines: Lines<'a>,
    pub found: Found,
    pub body: Body,
    pub is_finished: bool,
    /// For a table with a column of sets: where each one is among the found cases.
    sets: FxHashMap<Vec<u8>, usize>,
    has_targets: bool,
}

/// Adds the dead ends of lists that were typed as settings, such as `0201,9**9`.
pub(crate) fn read_deadends(
    lists: &[String],
    format: Format,
    words: &Arc<Words>,
    dead: &mut DeadEnds,
    source: &Source,
) -> Result<()> {
    let trust = if format == Format::List { Trust::List } else { Trust::Column };
    for text in lists {
        let source = source.other(Location::setting("deadends"));
        let mut found = Found::new(Purpose::DeadEnds, trust, words.clone(), source.clone());
        std::mem::swap(&mut found.case.dead, dead);
        match List::new(Lines::new(text.as_bytes(), &source)?, found).next_case()? {
            Some(case) if !case.has_question() && case.start.is_none() => *dead = case.dead,
            _ => return Err(source.invalid("this takes dead ends and nothing else")),
        }
    }
    Ok(())
}

impl<'a> List<'a> {
    /// It begins as free text.
    pub fn new(lines: Lines<'a>, found: Found) -> Self {
        let body = Body::Free(Box::default());
        let sets = FxHashMap::default();
        Self { lines, found, body, is_finished: false, sets, has_targets: false }
    }

    /// A list of codes to ask about.
    pub fn of_targets(
        stream: impl Read + Send + 'a,
        lock: Lock<'_>,
        source: Source,
    ) -> Result<Self> {
        let lines = Lines::new(stream, &source)?;
        let words = Words::new(lock).into();
        Ok(Self::new(lines, Found::new(Purpose::Targets, Trust::Column, words, source)))
    }

    /// Turns from free text to a table, if headings come before the first code.
    pub fn look_for_table(&mut self, wanted: &Wanted) -> Result<()> {
        let Body::Free(free) = &mut self.body else { return Ok(()) };
        let top = Top::of(&mut self.lines, free, wanted, &mut self.found)?;
        match top.below {
            Below::Rows(table) => self.body = Body::Table(table),
            Below::NamedColumn => self.body = Body::Free(Box::default()),
            Below::FreeText => return Ok(()),
        }
        if let Some((title, line)) = top.title {
            note_title(&title, line, 0, &self.found.source);
        }
        self.found.source.line = self.lines.skip(top.heading.end);
        Ok(())
    }

    /// The next case, or `None` once the last is given. Sets in a table wait for its end.
    pub fn next_case(&mut self) -> Result<Option<Case>> {
        while !self.is_finished && (self.found.cases.is_empty() || !self.sets.is_empty()) {
            self.lines.refill_up_to(MOST_ROOM, &self.found.source)?;
            self.read(usize::MAX)?;
            if self.is_finished && self.sets.is_empty() {
                self.found.next_case()?;
            }
        }
        Ok(self.found.cases.pop_front())
    }

    /// Reads what has arrived, or roughly `most` codes of it. A bad target goes to `found.errors`.
    pub fn read(&mut self, most: usize) -> Result<Left> {
        let most_bytes = most.saturating_mul(self.found.words.wheels + 1).saturating_add(LINE);
        let mut is_drained = false;
        while !is_drained && self.found.codes.len() + self.found.errors.len() < most {
            is_drained = self.quick_lines(most_bytes)? == 0 && !self.slow_line()?;
        }
        self.has_targets |= !self.found.codes.is_empty();
        self.found.flush()?;
        if !is_drained {
            return Ok(Left::Arrived);
        }
        self.is_finished = self.lines.has_ended;
        if self.is_finished { self.finish().map(|()| Left::Nothing) } else { Ok(Left::ToCome) }
    }

    /// Takes lines by a fast path while they suit it, and gives how many.
    fn quick_lines(&mut self, most_bytes: usize) -> Result<usize> {
        let is_cut = self.lines.ending == Ending::Cut;
        let bytes = self.lines.waiting();
        let bytes = &bytes[..bytes.len().min(most_bytes)];
        let taken = match &mut self.body {
            Body::Free(free) if !is_cut => free.simple_lines(bytes, &mut self.found),
            Body::Table(table) if table.is_between_rows() => {
                quick_rows(table, bytes, &self.sets, &mut self.found)?
            }
            _ => Taken::default(),
        };
        self.lines.take(taken.bytes);
        self.found.source.line += taken.lines as u64;
        Ok(taken.lines)
    }

    /// Takes any line, or any row of a table. Gives `false` if none has arrived whole.
    fn slow_line(&mut self) -> Result<bool> {
        let Self { lines, found, body, sets, .. } = self;
        let codes = found.codes.len();
        let errors = found.errors.len();
        let read = match body {
            Body::Free(free) => lines
                .line(!found.is_puzzle(), &mut found.source)
                .map(|(line, ending)| free.line(&decode(line, &found.source)?, ending, found)),
            Body::Uva(uva) => lines
                .line(false, &mut found.source)
                .map(|(line, _)| uva.line(&decode(line, &found.source)?, found)),
            Body::Table(table) => {
                let span =
                    table.next_span(lines, Wait::ForCode, &found.words, &mut found.source)?;
                span.map(|span| add_span(span, table, sets, found))
            }
        };
        match read {
            None => return Ok(false),
            Some(Err(error)) if found.is_puzzle() || error.kind() == ErrorKind::Limit => {
                return Err(error);
            }
            Some(Err(error)) => {
                found.codes.truncate(codes);
                found.errors.truncate(errors);
                found.fail(error);
            }
            Some(Ok(())) => {}
        }
        Ok(true)
    }

    fn finish(&mut self) -> Result<()> {
        let found = &mut self.found;
        found.source.finish();
        if !self.has_targets {
            found.codes.append(&mut found.held);
        } else if !found.held.is_empty() {
            found.source.note(Note::Column, "read the targets, and not the dead ends");
        }
        match &mut self.body {
            Body::Free(free) => free.finish(found),
            Body::Table(table) => table.finish(&found.words, &found.source),
            Body::Uva(uva) => uva.finish(&found.source),
        }
    }
}

/// Takes the plain rows at the front of `bytes`, as far as their sets are known.
fn quick_rows(
    table: &Table,
    bytes: &[u8],
    sets: &FxHashMap<Vec<u8>, usize>,
    found: &mut Found,
) -> Result<Taken> {
    let Found { words, source, codes, cases, .. } = found;
    let may_pad = source.has_noted(Note::Padded);
    let mut taken = Taken::default();
    while let Some(row) = table.quick(&bytes[taken.bytes..]) {
        match words.quick(row.word, may_pad) {
            Some(code) if table.has_key() => {
                let Some(&set) = row.with_key(|key| sets.get(key)) else { break };
                cases[set].dead.add(code.0).map_err(|error| source.locate(error))?;
            }
            Some(code) => codes.push(code),
            None if !table.has_key() && row.lacks_code() && source.skip_unlisted_row() => {}
            None => break,
        }
        taken.bytes += row.line.length();
        taken.lines += 1;
    }
    Ok(taken)
}

fn add_span(
    span: Span<'_>,
    table: &Table,
    sets: &mut FxHashMap<Vec<u8>, usize>,
    found: &mut Found,
) -> Result<()> {
    let later_lines = span.later_lines();
    let added = match span.role {
        Role::Row(row) => row.and_then(|row| {
            table.note_if_empty(&row, &mut found.source);
            add_row(row, sets, found)
        }),
        Role::Aside | Role::Headings => Ok(()),
    };
    found.source.line += later_lines;
    added
}

fn add_row(row: Row, sets: &mut FxHashMap<Vec<u8>, usize>, found: &mut Found) -> Result<()> {
    let Some(key) = row.key else {
        return row.word.iter().try_for_each(|word| found.add(Keyword::Code, word));
    };
    let Found { words, source, cases, .. } = found;
    let set = *sets.entry(key.clone().into()).or_insert(cases.len());
    if set == cases.len() {
        cases.push_back(Case { name: Some(key), ..Case::new(source.line, words, source) });
    }
    row.word.iter().try_for_each(|word| words.add(word, &mut cases[set].dead, source))
}
