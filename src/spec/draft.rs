//! A puzzle under construction, whose lock is known and whose lists of codes may still grow.

use std::sync::Arc;

use super::lock::{indexed, is_one_word};
use super::{BigEntry, Case, CodeSpec, Entry, Key, Parser, PuzzleSpec, Source, no_deadends};
use crate::input::{Format, Reader, read_typed_list};
use crate::lock::{is_label, labels_in};
use crate::puzzle::{DeadEnds, MAX_GOALS};
use crate::{Advice, Code, Location, Lock, Puzzle, Result};

/// A puzzle that a list of any length can stream into, so that only its codes are held.
pub struct Draft {
    pub(crate) parser: Arc<Parser>,
    pub(crate) source: Source,
    pub(crate) dead: DeadEnds,
    allowed: Option<DeadEnds>,
    format: Format,
    entry: Entry,
}

impl Draft {
    /// Applies the reader's settings, makes the lock and reads the codes.
    pub(crate) fn new(
        mut spec: PuzzleSpec,
        reader: &Reader,
        mut source: Source,
    ) -> Result<Case<Self>> {
        let location = source.here();
        let flags = &reader.spec;
        let may_pad = flags.listed_wheels().is_some() || spec.count_wheels().1;
        spec.overlay(flags, &mut source);
        if reader.one_way && spec.grid.is_none() && spec.moves.as_ref().is_none_or(Vec::is_empty) {
            let error = error!(Invalid, "the lock has no custom moves");
            return Err(error.at(Location::setting("one_way")));
        }
        let described = spec.lock(reader.one_way, &mut source)?;
        if spec.goal.is_some() && !spec.goals.is_empty() {
            source.go_to(Key::Goals, None);
            return Err(source.invalid("give goal or goals, and not both"));
        }
        if let Some(shape) = described.shape() {
            spec.read_as_boards(shape, flags, &mut source)?;
        }
        if !described.has_indexes() {
            let has_deadends = !spec.deadends.is_empty() || !flags.deadends.is_empty();
            if has_deadends || spec.allowed.is_some() || reader.gives_allowed() {
                source.go_to(if has_deadends { Key::DeadEnds } else { Key::Allowed }, None);
                return Err(source.locate(no_deadends()));
            }
            return Ok(Case::Big(BigEntry::new(spec, described, location, &mut source)?.into()));
        }
        let lock = indexed(&described, &mut source)?;
        let parser = Parser::of(lock.as_lock(), may_pad);

        let mut puzzle = Puzzle::new(lock).name(spec.name.take().unwrap_or_default());
        puzzle.board = described.grid.is_some().then(|| described.into());
        if let Some(start) = &spec.start {
            source.go_to(Key::Start, None);
            puzzle = puzzle.start_code(parser.one(start, &source)?)?;
        }
        let goals = spec.read_goals(&parser, reader.format, &mut source)?;
        puzzle = puzzle.goal_codes(goals.iter().map(Code)).map_err(|error| source.locate(error))?;
        puzzle.meta = spec.read_meta(&mut source)?;
        let mut targets = Vec::new();
        for (number, code) in spec.targets.iter().enumerate() {
            source.go_to(Key::Targets, Some(number));
            targets.push(parser.one(code, &source).map_err(|error| hint_at_plural(code, error))?);
        }

        let new_set = || DeadEnds::new(parser.lock().codes(), &source.limits);
        let mut dead = new_set();
        let allowed = (spec.allowed.is_some() || reader.gives_allowed()).then(new_set);
        dead.order = (reader.keeps_order && allowed.is_none()).then(Vec::new);
        let has_start = spec.start.is_some();
        let entry = Entry { puzzle, targets, expected: spec.expected, location, has_start };
        let mut draft = Self { parser, source, dead, allowed, format: reader.format, entry };
        draft.add_all(Key::DeadEnds, &spec.deadends)?;
        if !reader.gives_allowed() {
            draft.add_all(Key::Allowed, spec.allowed.as_deref().unwrap_or_default())?;
        }
        Ok(Case::Indexed(draft))
    }

    /// The lock.
    pub fn lock(&self) -> Lock<'_> {
        self.parser.lock()
    }

    /// Adds the item of this `number` to a `list`: the allowed codes, or else the dead ends.
    ///
    /// # Errors
    ///
    /// `Invalid` if it is not a code or a pattern, and `Limit` if the list is too long to hold.
    pub fn add(&mut self, list: Key, number: usize, code: &CodeSpec) -> Result<()> {
        self.source.go_to(list, Some(number));
        self.add_here(list, code)
    }

    /// Adds codes by their indexes, which is much faster than [`add`](Self::add).
    ///
    /// # Errors
    ///
    /// `Invalid` for an index outside the lock, and `Limit` if the list is too long to hold.
    pub fn add_codes(&mut self, list: Key, codes: &[Code]) -> Result<()> {
        let lock = self.lock();
        codes.iter().try_for_each(|&code| lock.check(code).map(drop))?;
        self.set(list).add_all(codes)
    }

    pub(crate) fn add_all(&mut self, list: Key, codes: &[CodeSpec]) -> Result<()> {
        codes.iter().enumerate().try_for_each(|(number, code)| self.add(list, number, code))
    }

    /// Adds an item that stands at the current place of the source.
    pub(crate) fn add_here(&mut self, list: Key, code: &CodeSpec) -> Result<()> {
        let set = self.allowed.as_mut().filter(|_| list == Key::Allowed).unwrap_or(&mut self.dead);
        add_code(code, &self.parser, self.format, set, &self.source)
    }

    pub(crate) fn set(&mut self, list: Key) -> &mut DeadEnds {
        self.allowed.as_mut().filter(|_| list == Key::Allowed).unwrap_or(&mut self.dead)
    }

    /// Makes the puzzle.
    ///
    /// # Errors
    ///
    /// `Limit` if the codes that are not allowed are too many to hold.
    pub fn finish(self) -> Result<Entry> {
        let Self { mut source, mut dead, allowed, entry, .. } = self;
        if let Some(allowed) = allowed {
            source.go_to(Key::Allowed, None);
            dead = dead.and_all_but(allowed).map_err(|error| source.locate(error))?;
        }
        Ok(Entry { puzzle: entry.puzzle.with_deadends(dead), ..entry })
    }
}

impl PuzzleSpec {
    /// Checks `meta` and puts it on one line. Its strings hold no line ends, so only spacing is lost.
    pub(super) fn read_meta(&self, source: &mut Source) -> Result<Option<Arc<str>>> {
        let Some(json) = &self.meta else { return Ok(None) };
        source.go_to(Key::Meta, None);
        serde_json::from_str::<serde::de::IgnoredAny>(json)
            .map_err(|error| source.invalid(format_args!("not valid JSON: {error}")))?;
        Ok(Some(String::from_iter(json.split(['\n', '\r']).map(str::trim_ascii)).into()))
    }

    fn read_goals(
        &self,
        parser: &Arc<Parser>,
        format: Format,
        source: &mut Source,
    ) -> Result<DeadEnds> {
        let mut goals = DeadEnds::new(parser.lock().codes(), &source.limits);
        let mut listed = 0;
        for (number, code) in self.goal.iter().chain(&self.goals).enumerate() {
            match self.goal {
                Some(_) => source.go_to(Key::Goal, None),
                None => source.go_to(Key::Goals, Some(number)),
            }
            let count = count_codes(code, parser.lock());
            listed += count.ok_or_else(|| source.invalid("there is no code here"))?.min(1 << 32);
            if listed > 16 * MAX_GOALS as u64 {
                return Err(source.locate(error!(Limit, "a puzzle has at most {MAX_GOALS} goals")));
            }
            add_code(code, parser, format, &mut goals, source)
                .map_err(|error| hint_at_plural(code, error))?;
        }
        goals.settle();
        Ok(goals)
    }
}

/// Adds all the codes that an item of a list stands for: a code, a pattern or a whole typed list.
pub(crate) fn add_code(
    code: &CodeSpec,
    parser: &Arc<Parser>,
    format: Format,
    set: &mut DeadEnds,
    source: &Source,
) -> Result<()> {
    let added = match code {
        CodeSpec::Text(text) if !is_one_word(text) => {
            read_typed_list(text, parser, format, set, source)
        }
        CodeSpec::Text(text) if text.contains('*') => set.add_pattern(parser.lock(), text),
        _ => set.add(parser.one(code, source)?.0),
    };
    added.map_err(|error| source.locate(error))
}

/// Counts the codes that an item stands for, without listing them. `None` if it has no code.
fn count_codes(code: &CodeSpec, lock: Lock<'_>) -> Option<u64> {
    let CodeSpec::Text(text) = code else { return Some(1) };
    let words =
        text.split(|c| c != '*' && c != '/' && !is_label(c)).filter(|word| !word.is_empty());
    let count = |word: &str| {
        let stars = labels_in(word).zip(lock.wheels()).filter(|(c, _)| *c == '*');
        stars.map(|(_, wheel)| wheel.positions() as u64).product()
    };
    words.map(count).reduce(u64::saturating_add)
}

/// Positions that do not fit the lock were probably meant as several codes.
fn hint_at_plural(code: &CodeSpec, error: crate::Error) -> crate::Error {
    if matches!(code, CodeSpec::Positions(_)) { error.advise(Advice::UsePluralKey) } else { error }
}
