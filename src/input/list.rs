//! Streams the lines of a table, free text or UVa's input to the reader of that form.

use rustc_hash::FxHashMap;

use super::found::{Case, Found, Purpose};
use super::free::Free;
use super::table::{Row, Table};
use super::text::{Keyword, Lines, Note, Source, Words, decode, plain_lines};
use super::uva::Uva;
use crate::{ErrorKind, Result};

/// Enough text at a time to be worth sharing between threads.
const MOST_ROOM: usize = 8 << 20;

pub(super) enum Body {
    Table(Box<Table>),
    Free(Box<Free>),
    Uva(Uva),
}

pub(super) struct List {
    pub words: Words,
    pub found: Found,
    body: Body,
    /// For a table with a column of sets: where each one is among the found cases.
    sets: FxHashMap<Vec<u8>, usize>,
    has_targets: bool,
}

impl List {
    pub fn new(words: Words, body: Body, found: Found) -> Self {
        Self { words, found, body, sets: FxHashMap::default(), has_targets: false }
    }

    /// The next case, or `None` once the last is given. Sets in a table wait for its end.
    pub fn next_case(
        &mut self,
        lines: &mut Lines<'_>,
        source: &mut Source,
    ) -> Result<Option<Case>> {
        while !lines.is_finished && (self.found.cases.is_empty() || !self.sets.is_empty()) {
            let room = (source.line as usize)
                .saturating_mul(16)
                .min(source.limits.buffer(4 * MOST_ROOM) / 4);
            self.read(room, lines, source)?;
            if lines.is_finished && self.sets.is_empty() {
                self.found.next_case(&self.words, source)?;
            }
        }
        Ok(self.found.cases.pop_front())
    }

    /// Reads what has arrived, or else waits once for more. A bad target goes to `found.errors`.
    pub fn read(&mut self, room: usize, lines: &mut Lines<'_>, source: &mut Source) -> Result<()> {
        lines.refill(room, source)?;
        let is_puzzle = self.found.purpose == Purpose::DeadEnds;
        loop {
            let taken = self.quick_lines(lines, source)?;
            let (before, errors) = (self.found.codes.len(), self.found.errors.len());
            self.has_targets |= before > 0;
            if taken > 0 {
                continue;
            }
            let may_cut = !is_puzzle && matches!(self.body, Body::Free(_));
            let Some(line) = lines.line(may_cut, source) else { break };
            match decode(line, source).and_then(|line| self.line(&line, source)) {
                Err(error) if is_puzzle || error.kind() == ErrorKind::Limit => return Err(error),
                Err(error) => {
                    self.found.codes.truncate(before);
                    self.found.errors.truncate(errors);
                    self.found.fail(error);
                }
                Ok(()) => {}
            }
        }
        self.found.flush(source)?;
        lines.is_finished = lines.ended;
        if lines.ended { self.finish(source) } else { Ok(()) }
    }

    /// Takes lines by a fast path while they suit it, and gives how many.
    fn quick_lines(&mut self, lines: &mut Lines<'_>, source: &mut Source) -> Result<usize> {
        let (words, codes) = (&self.words, &mut self.found.codes);
        let (may_pad, before, is_cut) = (source.has_noted(Note::Padded), codes.len(), lines.is_cut);
        let bytes = lines.waiting();
        let (mut taken, mut count) = (0, 0);
        match &mut self.body {
            Body::Free(free) if !is_cut => {
                if let Some(takes_short) = free.takes_plain_lines(self.found.purpose) {
                    taken = plain_lines(words, bytes, may_pad && takes_short, codes);
                    free.add_plain_lines(&codes[before..], words);
                    count = codes.len() - before;
                }
            }
            Body::Table(table) => {
                while let Some((length, [key, word])) = table.quick(&bytes[taken..]) {
                    let Some(code) = words.quick(word, may_pad) else { break };
                    if table.has_key() {
                        let Some(&set) = self.sets.get(key) else { break };
                        self.found.cases[set]
                            .dead
                            .add(code.0)
                            .map_err(|error| source.locate(error))?;
                    } else {
                        codes.push(code);
                    }
                    taken += length;
                    count += 1;
                }
            }
            _ => {}
        }
        lines.take(taken);
        source.line += count as u64;
        Ok(count)
    }

    fn line(&mut self, line: &str, source: &mut Source) -> Result<()> {
        let Self { words, found, .. } = self;
        match &mut self.body {
            Body::Free(free) => free.line(line, words, found, source),
            Body::Uva(uva) => uva.line(line, words, found, source),
            Body::Table(table) => match table.line(line, words, source)? {
                Some(Row { key: Some(key), word }) => {
                    let set = *self.sets.entry(key.clone().into()).or_insert(found.cases.len());
                    if set == found.cases.len() {
                        found
                            .cases
                            .push_back(Case { name: Some(key), ..Case::new(words.lock(), source) });
                    }
                    word.map_or(Ok(()), |word| words.add(&word, &mut found.cases[set].dead, source))
                }
                Some(Row { word: Some(word), .. }) => {
                    found.add(Keyword::Code, false, &word, words, source)
                }
                _ => Ok(()),
            },
        }
    }

    fn finish(&mut self, source: &mut Source) -> Result<()> {
        source.finish();
        if !self.has_targets {
            self.found.codes.append(&mut self.found.held);
        } else if !self.found.held.is_empty() {
            source.note(Note::Column, "read the targets, and not the dead ends");
        }
        match &mut self.body {
            Body::Free(free) => free.finish(&self.found, source),
            Body::Table(table) => table.finish(&self.words, source),
            Body::Uva(uva) => uva.finish(source),
        }
    }
}
