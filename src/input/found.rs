//! What a table or free text has been found to hold: cases, or a stream of codes to ask about.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Flags;
use crate::puzzle::DeadEnds;
use crate::spec::{CodeSpec, Entry, Keyword, Note, PuzzleSpec, Source, Words};
use crate::{Code, Error, Result};

/// What a list's codes are wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    DeadEnds,
    Targets,
}

/// How readily a short number is taken for a code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// In a file, it may be a count, an id or an answer.
    File,
    /// In a column, or a stream of targets, or a setting, it may only be part of something else.
    Column,
    /// The user has said that every value is a dead end.
    List,
}

/// All of a puzzle but its lock, with what is asked of it.
pub(super) struct Case {
    pub name: Option<String>,
    /// Where it begins, or 0 for a text's first case.
    pub line: u64,
    pub dead: DeadEnds,
    pub start: Option<Code>,
    pub goals: Vec<Code>,
    pub targets: Vec<Code>,
    pub expected: Vec<Option<u32>>,
}

impl Case {
    pub fn new(line: u64, words: &Words, source: &Source) -> Self {
        Self {
            name: None,
            line,
            dead: DeadEnds::new(words.lock().codes(), &source.limits),
            start: None,
            goals: Vec::new(),
            targets: Vec::new(),
            expected: Vec::new(),
        }
    }

    pub fn has_question(&self) -> bool {
        !self.targets.is_empty() || !self.goals.is_empty()
    }

    pub fn into_entry(self, flags: &Flags, source: &Source) -> Result<Entry> {
        let index = |code: Code| CodeSpec::Index(code.0);
        let spec = PuzzleSpec {
            name: self.name,
            start: self.start.map(index),
            goals: self.goals.into_iter().map(index).collect(),
            expected: self.expected,
            ..PuzzleSpec::default()
        };
        let mut source = source.clone();
        source.line = self.line;
        let mut draft = spec.under(&flags.spec).draft(source)?;
        // These lists may be huge, and are already read.
        draft.dead = self.dead;
        Ok(Entry { targets: self.targets, ..flags.finish(draft)? })
    }
}

/// An expected answer: turns, or -1 for none.
pub(super) fn expected(word: &str) -> Option<Option<u32>> {
    if word == "-1" { Some(None) } else { word.parse().ok().map(Some) }
}

pub(super) struct Found {
    pub purpose: Purpose,
    pub trust: Trust,
    pub words: Arc<Words>,
    pub source: Source,
    /// The case being read, and those before it that are not yet handed on.
    pub case: Case,
    pub cases: VecDeque<Case>,
    /// Targets, or dead ends on their way into the case.
    pub codes: Vec<Code>,
    /// Bad lines and items among targets, each with the number of codes before it.
    pub errors: Vec<(usize, Error)>,
    /// Among targets: a list named as dead ends, which is read only if nothing else is.
    pub held: Vec<Code>,
}

impl Found {
    pub fn new(purpose: Purpose, trust: Trust, words: Arc<Words>, source: Source) -> Self {
        Self {
            case: Case::new(0, &words, &source),
            purpose,
            trust,
            words,
            source,
            cases: VecDeque::new(),
            codes: Vec::new(),
            errors: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn is_puzzle(&self) -> bool {
        self.purpose == Purpose::DeadEnds
    }

    pub fn is_trusted(&self) -> bool {
        self.trust == Trust::List
    }

    pub fn fail(&mut self, error: Error) {
        self.errors.push((self.codes.len(), error));
    }

    /// Moves waiting dead ends into their case.
    pub fn flush(&mut self) -> Result<()> {
        if self.is_puzzle() && !self.codes.is_empty() {
            self.case.dead.add_all(&self.codes).map_err(|error| self.source.locate(error))?;
            self.codes.clear();
        }
        Ok(())
    }

    pub fn next_case(&mut self) -> Result<()> {
        self.flush()?;
        let next = Case::new(self.source.line, &self.words, &self.source);
        self.cases.push_back(std::mem::replace(&mut self.case, next));
        Ok(())
    }

    /// Adds a word that goes by `keyword`.
    pub fn add(&mut self, keyword: Keyword, word: &str) -> Result<()> {
        let Self { words, source, case, .. } = self;
        match (self.purpose, keyword) {
            (Purpose::Targets, Keyword::Start | Keyword::Goal) => {
                source.note(Note::Origin, "skipped the start or goal; a table has its own");
            }
            (Purpose::Targets, Keyword::DeadEnds) => self.held.push(words.code(word, source)?),
            (Purpose::Targets, _) => self.codes.push(words.code(word, source)?),
            (_, Keyword::Target) => case.targets.push(words.code(word, source)?),
            (_, Keyword::Goal) => words.add_goals(word, &mut case.goals, source)?,
            (_, Keyword::Start) => case.start = Some(words.code(word, source)?),
            _ => words.add(word, &mut case.dead, source)?,
        }
        Ok(())
    }
}
