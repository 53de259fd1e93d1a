//! What a text has been found to hold: cases, or a stream of codes to ask about.

use std::collections::VecDeque;

use super::text::{Keyword, Note, Source, Words};
use crate::error::Quoted;
use crate::puzzle::DeadEnds;
use crate::{Advice, Code, Error, Lock, Result};

/// What a list's codes are wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    DeadEnds,
    Targets,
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
    pub fn new(lock: Lock<'_>, source: &Source) -> Self {
        let dead = DeadEnds::new(lock.codes(), &source.limits);
        Self {
            name: None,
            line: source.line,
            dead,
            start: None,
            goals: Vec::new(),
            targets: Vec::new(),
            expected: Vec::new(),
        }
    }

    pub fn has_question(&self) -> bool {
        !self.targets.is_empty() || !self.goals.is_empty()
    }
}

/// An expected answer: turns, or -1 for none.
pub(super) fn expected(turns: i64) -> Option<Option<u32>> {
    if turns == -1 { Some(None) } else { u32::try_from(turns).ok().map(Some) }
}

pub(super) struct Found {
    pub purpose: Purpose,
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
    pub fn new(purpose: Purpose, case: Case) -> Self {
        Self {
            purpose,
            case: Case { line: 0, ..case },
            cases: VecDeque::new(),
            codes: Vec::new(),
            errors: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn fail(&mut self, error: Error) {
        self.errors.push((self.codes.len(), error));
    }

    /// Moves waiting dead ends into their case.
    pub fn flush(&mut self, source: &Source) -> Result<()> {
        if self.purpose == Purpose::DeadEnds && !self.codes.is_empty() {
            self.case.dead.add_all(&self.codes).map_err(|error| source.locate(error))?;
            self.codes.clear();
        }
        Ok(())
    }

    pub fn next_case(&mut self, words: &Words, source: &Source) -> Result<()> {
        self.flush(source)?;
        self.cases.push_back(std::mem::replace(&mut self.case, Case::new(words.lock(), source)));
        Ok(())
    }

    /// Adds a word that goes by `keyword`, which may allow only a single one.
    pub fn add(
        &mut self,
        keyword: Keyword,
        is_single: bool,
        word: &str,
        words: &Words,
        source: &mut Source,
    ) -> Result<()> {
        let case = &mut self.case;
        let second = |noun, source: &Source| {
            let why = format_args!(
                "{} would be a second {noun}; if it is a dead end, put it in their list",
                Quoted(word)
            );
            Err(source.invalid(why).advise(Advice::ChooseColumn))
        };
        match (self.purpose, keyword) {
            (Purpose::Targets, Keyword::Start | Keyword::Goal) => {
                source.note(Note::Value, "skipped the start or goal; a table has its own");
            }
            (Purpose::Targets, Keyword::DeadEnds) => self.held.push(words.code(word, source)?),
            (Purpose::Targets, _) => self.codes.push(words.code(word, source)?),
            (_, Keyword::Target) if is_single && !case.targets.is_empty() => {
                return second("target", source);
            }
            (_, Keyword::Target) => case.targets.push(words.code(word, source)?),
            (_, Keyword::Goal) => words.add_goals(word, &mut case.goals, source)?,
            (_, Keyword::Start) if case.start.is_some() => return second("start", source),
            (_, Keyword::Start) => case.start = Some(words.code(word, source)?),
            _ => words.add(word, &mut case.dead, source)?,
        }
        Ok(())
    }
}
