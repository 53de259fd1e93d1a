//! A puzzle whose lock is known, and whose lists may still grow.

use std::fmt;
use std::sync::Arc;

use super::{CodeSpec, Entry, Key, Keys, Place, PuzzleSpec, Source, Words};
use crate::puzzle::DeadEnds;
use crate::{Code, Error, Location, Lock, Puzzle, Result};

pub(crate) const GOAL_OR_GOALS: &str = "give goal or goals, and not both";

/// A puzzle on its way from a [`PuzzleSpec`]. It lets a list of any length stream in, and hold
/// only the memory of its codes.
#[doc(hidden)]
pub struct Draft {
    pub(crate) words: Arc<Words>,
    pub(crate) source: Source,
    pub(crate) dead: DeadEnds,
    pub(crate) start: Code,
    allowed: Option<DeadEnds>,
    goals: Vec<Code>,
    targets: Vec<Code>,
    /// The line that the puzzle begins on.
    line: u64,
    /// The description, for the fields that need no lock.
    spec: PuzzleSpec,
}

impl PuzzleSpec {
    /// Infers the wheels, makes the lock and reads the codes. Every puzzle is made this way.
    pub(crate) fn draft(self, mut source: Source) -> Result<Draft> {
        let line = source.line;
        if self.one_way && self.moves.as_ref().is_none_or(Vec::is_empty) {
            let error = error!(Invalid, "the lock has no moves of its own");
            return Err(error.at(Location::setting("one_way")));
        }
        let words = Words::shared(self.lock(&mut source)?.as_lock());
        let mut start = Code(0);
        if let Some(code) = &self.start {
            source.go_to(self.place(Key::Start, None));
            start = words.one(code, &source)?;
        }
        let goals = self.read_goals(&words, &mut source)?;
        let mut targets = Vec::new();
        for (at, code) in self.targets.iter().enumerate() {
            source.go_to(self.place(Key::Target, Some(at)));
            targets.push(words.one(code, &source)?);
        }

        let new_set = || DeadEnds::new(words.lock().codes(), &source.limits);
        let dead = new_set();
        let allowed = self.allowed.is_some().then(new_set);
        let mut draft =
            Draft { words, source, dead, start, allowed, goals, targets, line, spec: self };
        let deadends = std::mem::take(&mut draft.spec.deadends);
        let allowed = draft.spec.allowed.take().unwrap_or_default();
        for (list, codes) in [(Key::DeadEnds, deadends), (Key::Allowed, allowed)] {
            for (at, code) in codes.iter().enumerate() {
                draft.add(list, at, code)?;
            }
        }
        draft.source.go_to(Place::Line(line));
        Ok(draft)
    }

    fn read_goals(&self, words: &Words, source: &mut Source) -> Result<Vec<Code>> {
        if self.goal.is_some() && !self.goals.is_empty() {
            source.go_to(self.place(Key::Goals, None));
            return Err(source.invalid(GOAL_OR_GOALS));
        }
        let mut goals = Vec::new();
        for (at, code) in self.goal.iter().chain(&self.goals).enumerate() {
            if self.goal.is_some() {
                source.go_to(self.place(Key::Goal, None));
            } else {
                source.go_to(self.place(Key::Goals, Some(at)));
            }
            match code {
                CodeSpec::Text(list) => words.add_goals(list, &mut goals, source)?,
                _ => goals.push(words.one(code, source)?),
            }
        }
        Ok(goals)
    }
}

impl Draft {
    /// The lock.
    pub fn lock(&self) -> Lock<'_> {
        self.words.lock()
    }

    /// Adds the item of this `number` to a `list`: the allowed codes, or else the dead ends.
    ///
    /// # Errors
    ///
    /// `Invalid` if it is not a code or a pattern, and `Limit` if the list is too long to hold.
    pub fn add(&mut self, list: Key, number: usize, code: &CodeSpec) -> Result<()> {
        self.source.go_to(self.spec.place(list, Some(number)));
        self.add_here(list, code)
    }

    /// The same for codes by their indexes, which is much faster.
    ///
    /// # Errors
    ///
    /// `Invalid` for an index outside the lock, and `Limit` if the list is too long to hold.
    pub fn add_codes(&mut self, list: Key, codes: &[Code]) -> Result<()> {
        let lock = self.lock();
        for &code in codes {
            lock.check(code)?;
        }
        self.parts(list).0.add_all(codes)
    }

    /// Which parts it has. Its list is still to come.
    pub(crate) fn keys(&self) -> Keys {
        let given = [
            (Key::Start, self.spec.start.is_some()),
            (Key::Goal, !self.goals.is_empty()),
            (Key::Target, !self.targets.is_empty()),
            (Key::DeadEnds, true),
        ];
        given.into_iter().filter(|(_, is_given)| *is_given).map(|(key, _)| key).collect()
    }

    /// Adds an item that stands where the source is.
    pub(crate) fn add_here(&mut self, list: Key, code: &CodeSpec) -> Result<()> {
        let (set, words, source) = self.parts(list);
        words.add_item(code, set, source)
    }

    /// A list's codes so far, with what it takes to read more.
    pub(crate) fn parts(&mut self, list: Key) -> (&mut DeadEnds, &Words, &Source) {
        let set = match &mut self.allowed {
            Some(allowed) if list == Key::Allowed => allowed,
            _ => &mut self.dead,
        };
        (set, &self.words, &self.source)
    }

    /// Makes the puzzle.
    ///
    /// # Errors
    ///
    /// `Limit` for too many goals or dead ends, and `Invalid` if `meta` is not JSON.
    pub fn finish(self) -> Result<Entry> {
        let Self { words, mut source, mut dead, start, allowed, goals, targets, line, spec } = self;
        let mut blame = |key: Key, error: Error| {
            source.go_to(spec.place(key, None));
            source.locate(error)
        };
        if let Some(allowed) = allowed {
            dead.add_all_but(allowed).map_err(|error| blame(Key::Allowed, error))?;
        }
        let puzzle = Puzzle::with_deadends(words.lock().into(), dead).start_code(start)?;
        let mut puzzle = puzzle.goal_codes(goals).map_err(|error| blame(Key::Goals, error))?;
        if let Some(meta) = &spec.meta {
            puzzle.meta = Some(one_line(meta).map_err(|error| blame(Key::Meta, error))?.into());
        }
        let puzzle = puzzle.name(spec.name.unwrap_or_default());
        Ok(Entry { puzzle, targets, expected: spec.expected, location: source.at(line) })
    }
}

/// JSON on one line. Its strings hold no line ends, so only spacing is lost.
fn one_line(json: &str) -> Result<String> {
    serde_json::from_str::<serde::de::IgnoredAny>(json)
        .map_err(|error| error!(Invalid, "not valid JSON: {error}"))?;
    Ok(json.split(['\n', '\r']).map(str::trim_ascii).collect())
}

impl fmt::Debug for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draft").finish_non_exhaustive()
    }
}
