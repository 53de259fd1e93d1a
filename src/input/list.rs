//! The one reader of lists: passes over titles, then reads a column or free-form text.

use super::columns::Column;
use super::free::Free;
use super::lines::{Lines, decode};
use super::preamble::{Line, Preamble};
use super::source::{Note, Purpose, Source};

use super::tokens::Token;
use super::words::{Keyword, Words};
use crate::error::Quoted;
use crate::{Code, Error, Lock, LockBuf, Puzzle, Result};

/// The patterns of one line wait for its end. Short lines never gather this many.
const MAX_PATTERNS: usize = 1 << 22;

/// The codes that a text names as something other than its list.
#[derive(Default)]
pub(super) struct Named {
    pub targets: Vec<Code>,
    pub goals: Vec<Code>,
    pub start: Vec<Code>,
}

impl Named {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.goals.is_empty() && self.start.is_empty()
    }
}

/// What has been read, and not yet handed on.
pub(super) struct Found {
    purpose: Purpose,
    pub codes: Vec<Code>,
    /// Bad lines and items, each with the number of codes before it.
    pub errors: Vec<(usize, Error)>,
    /// Dead ends with a `*`, and their lines.
    patterns: Vec<(String, u64)>,
    named: Named,
    /// When reading targets: a list named as dead ends, which is read only if nothing else is.
    held: Option<Vec<Code>>,
}

impl Found {
    pub fn fail(&mut self, error: Error) {
        self.errors.push((self.codes.len(), error));
    }

    /// Adds a word that goes by `keyword`, which may allow only a single one.
    pub fn add(
        &mut self,
        keyword: Keyword,
        is_single: bool,
        word: &str,
        words: &Words<'_>,
        source: &mut Source,
    ) -> Result<()> {
        let (list, noun) = match (self.purpose, keyword) {
            (Purpose::Targets, Keyword::Start | Keyword::Goal) => {
                source.note(Note::Value, "skipped the start or goal; a table has its own");
                return Ok(());
            }
            (Purpose::Targets, Keyword::DeadEnds) => (self.held.get_or_insert_default(), None),
            (Purpose::Targets, _) => (&mut self.codes, None),
            (_, Keyword::Target) => (&mut self.named.targets, is_single.then_some("target")),
            (_, Keyword::Goal) => (&mut self.named.goals, is_single.then_some("goal")),
            (_, Keyword::Start) => (&mut self.named.start, Some("start")),
            _ if word.contains('*') => {
                words.lock.parse_with(word, |_| true).map_err(|error| source.locate(error))?;
                let place = source.place(source.line);
                ensure!(
                    self.patterns.len() < MAX_PATTERNS,
                    Limit,
                    "{place}: the limit for a line is {MAX_PATTERNS} patterns"
                );
                self.patterns.push((word.to_owned(), source.line));
                return Ok(());
            }
            _ => (&mut self.codes, None),
        };
        let code = words.code(word, source)?;
        if let Some(noun) = noun.filter(|_| !list.is_empty()) {
            return Err(source
                .invalid(format_args!(
                    "{} would be a second {noun}; if it is a dead end, put it in their list",
                    Quoted(word)
                ))
                .advise(crate::Advice::ChooseColumn));
        }
        let room = list.try_reserve(1);
        room.map_err(|_| source.locate(error!(Limit, "there is not enough memory for this line")))?;
        list.push(code);
        Ok(())
    }
}

enum Stage {
    Preamble(Preamble),
    Column(Box<Column>),
    Free,
}

pub(super) struct List<'a> {
    words: Words<'a>,

    stage: Stage,
    free: Free,
    any_codes: bool,
    pub found: Found,
}

impl<'a> List<'a> {
    pub fn new(lock: Lock<'a>, purpose: Purpose, column: Option<String>) -> Self {
        let (codes, errors, patterns, named, held) = Default::default();
        Self {
            words: Words::new(lock),
            stage: Stage::Preamble(Preamble::new(purpose, column)),
            free: Free::new(purpose),
            any_codes: false,
            found: Found { purpose, codes, errors, patterns, named, held },
        }
    }

    /// Reads the lines that have arrived whole. A bad one goes to `found.errors`.
    pub fn scan(&mut self, lines: &mut Lines<'_>, source: &mut Source) -> Result<()> {
        loop {
            let mut before = self.found.codes.len();
            if matches!(self.stage, Stage::Free) && self.free.takes_plain_lines() && !lines.is_cut {
                let bytes = self.words.plain_lines(lines.waiting(), &mut self.found.codes);
                lines.take(bytes);
                source.line += (self.found.codes.len() - before) as u64;
                before = self.found.codes.len();
            }
            self.any_codes |= before > 0;
            let may_cut =
                self.found.purpose == Purpose::Targets && !matches!(self.stage, Stage::Column(_));
            let Some(line) = lines.line(may_cut, source) else { return Ok(()) };
            let errors = self.found.errors.len();
            if let Err(error) = decode(line, source).and_then(|line| self.line(&line, source)) {
                let is_fatal = error.kind() == crate::ErrorKind::Limit
                    || self.found.purpose == Purpose::DeadEnds
                    || matches!(self.stage, Stage::Preamble(_));
                if is_fatal {
                    return Err(error);
                }
                self.found.codes.truncate(before);
                self.found.errors.truncate(errors);
                self.found.fail(error);
            }
        }
    }

    /// Checks the end of the text.
    pub fn finish(&mut self, source: &mut Source) -> Result<()> {
        match &mut self.stage {
            Stage::Preamble(preamble) => preamble.finish(source)?,
            Stage::Column(column) => column.finish(source)?,
            Stage::Free => {}
        }
        match self.found.held.take() {
            Some(_) if self.any_codes => {
                source.note(Note::Column, "read the targets, and not the dead ends")
            }
            Some(held) => self.found.codes.extend(held),
            None => {}
        }
        self.free.finish(source)
    }

    fn line(&mut self, line: &str, source: &mut Source) -> Result<()> {
        if let Stage::Preamble(preamble) = &mut self.stage {
            let stage = |column: Option<Column>| {
                column.map_or(Stage::Free, |column| Stage::Column(column.into()))
            };
            match preamble.line(line, self.free.tokens(&self.words, line), &self.words, source)? {
                Line::Blank => {}
                Line::Title => return Ok(()),
                Line::First(column) => self.stage = stage(column),
                Line::Headings(column) => {
                    self.stage = stage(column);
                    return Ok(());
                }
            }
        }
        if let Stage::Column(column) = &mut self.stage {
            let word = column.line(line, &self.words, source)?;
            return word.map_or(Ok(()), |word| {
                self.found.add(Keyword::Code, false, word, &self.words, source)
            });
        }
        match self.lone_keyword(line) {
            Some((keyword, word)) => self.free.heading(keyword, &word, source),
            None => self.free.line(line, &self.words, &mut self.found, source),
        }
    }

    fn lone_keyword(&self, line: &str) -> Option<(Keyword, String)> {
        let mut tokens = self.free.tokens(&self.words, line);
        let (Some(Token::Word(word)), None) = (tokens.next(), tokens.next()) else { return None };
        let keyword = Keyword::exact(word).filter(|_| !self.words.is_exact(word))?;
        // Further down, a word that is a code in the other letter case is that code.
        let is_code =
            self.words.whole(word).is_some() && (self.any_codes || !self.found.codes.is_empty());
        (!is_code).then(|| (keyword, word.to_owned()))
    }
}

/// Adds a list's dead ends to a puzzle as they stream in.
pub(super) fn read_deadends(
    puzzle: Puzzle,
    column: Option<String>,
    lines: &mut Lines<'_>,
    source: &mut Source,
) -> Result<(Puzzle, Named)> {
    /// Enough text at a time to be worth sharing between threads.
    const MOST_ROOM: usize = 8 << 20;
    let lock = LockBuf::from(puzzle.lock());
    let mut list = List::new(lock.as_lock(), Purpose::DeadEnds, column);
    let puzzle = puzzle.edit_deadends(|lock, dead| {
        loop {
            list.scan(lines, source)?;
            dead.add_all(&list.found.codes).map_err(|error| source.locate(error))?;
            list.found.codes.clear();
            for (pattern, line) in list.found.patterns.drain(..) {
                dead.add_pattern(lock, &pattern).map_err(|error| error.at(source.place(line)))?;
            }
            if lines.ended {
                return list.finish(source);
            }
            lines.fill(
                (source.line as usize)
                    .saturating_mul(16)
                    .min(source.limits.buffer(4 * MOST_ROOM) / 4),
                source,
            )?;
        }
    })?;
    Ok((puzzle, list.found.named))
}
