//! A puzzle of any size, for the work that needs no table.

#![allow(clippy::missing_errors_doc, reason = "it is internal")]

use super::{BigEntry, Draft, Entry, big, board};
use crate::input::Reader;
use crate::lock::Shape;
use crate::{Advice, Code, Location, Result};

/// What the reader makes of one puzzle.
#[derive(Debug)]
pub enum Case<S = Entry> {
    /// The lock has fewer than 2^64 codes.
    Indexed(S),
    /// It has more.
    Big(Box<BigEntry>),
}

impl<S> Case<S> {
    /// The puzzle, or an error for a big one, for work that needs indexes.
    pub fn indexed(self) -> Result<S> {
        match self {
            Self::Indexed(entry) => Ok(entry),
            Self::Big(entry) => {
                let why = "a table or a search needs a lock of fewer than 2^64 codes";
                Err(error!(Invalid, "{why}").at(entry.lock_location).advise(Advice::Solve))
            }
        }
    }
}

impl Case<Draft> {
    /// The puzzle, or an error for a big one, to add dead ends or allowed codes to.
    pub fn draft(&mut self) -> Result<&mut Draft> {
        if let Self::Indexed(draft) = self { Ok(draft) } else { Err(big::no_deadends()) }
    }

    /// Makes the puzzle.
    pub fn finish(self) -> Result<Case> {
        match self {
            Self::Indexed(draft) => draft.finish().map(Case::Indexed),
            Self::Big(entry) => Ok(Case::Big(entry)),
        }
    }
}

impl Case {
    /// The puzzle's name, where it is in its text, and the answers that the text expects.
    pub fn about(&self) -> (&str, &Location, &[Option<u32>]) {
        match self {
            Self::Indexed(entry) => (entry.puzzle.get_name(), &entry.location, &entry.expected),
            Self::Big(entry) => (&entry.puzzle.name, &entry.location, &entry.expected),
        }
    }

    fn grid(&self) -> Option<Shape> {
        match self {
            Self::Indexed(entry) => entry.puzzle.lock().shape(),
            Self::Big(entry) => entry.puzzle.lock.shape(),
        }
    }

    /// Whether the puzzle is a grid, or lists the moves and the goal of lights that are on or off.
    pub fn is_board(&self) -> bool {
        let (goals, tops) = match self {
            Self::Indexed(Entry { puzzle, .. }) => (puzzle.get_goals().len(), puzzle.lock().tops),
            Self::Big(big) => (big.puzzle.goals.len(), &big.puzzle.lock.rules.tops[..]),
        };
        self.grid().is_some() || (goals > 0 && tops.iter().all(|&top| top == 1))
    }

    pub(crate) fn named(self, name: String, location: Location) -> Self {
        match self {
            Self::Indexed(entry) => {
                let mut puzzle = entry.puzzle.name(name);
                puzzle.location = Some(location.clone());
                Self::Indexed(Entry { puzzle, location, ..entry })
            }
            Self::Big(mut entry) => {
                (entry.puzzle.name, entry.location) = (name, location);
                Self::Big(entry)
            }
        }
    }

    /// Replaces the targets. `name` says in messages where they were typed.
    pub fn set_targets(&mut self, reader: &Reader, name: &str, texts: &[String]) -> Result<()> {
        if self.grid().is_some() && reader.spec.start.is_some() && reader.spec.goals.is_empty() {
            return Err(board::two_starts().at(Location::named(name)));
        }
        match self {
            Self::Indexed(Entry { puzzle, targets, expected, .. }) => {
                expected.clear();
                let codes = texts.iter().map(|text| reader.code(puzzle.lock(), name, text));
                *targets = codes.collect::<Result<_>>()?;
            }
            Self::Big(entry) => {
                let codes = texts.iter().map(|text| entry.puzzle.lock.parse(text.trim()));
                let located = |error: crate::Error| error.at(Location::named(name));
                entry.targets = codes.collect::<Result<_>>().map_err(located)?;
            }
        }
        Ok(())
    }

    /// A maker of levels on this puzzle's lock.
    #[cfg(feature = "generate")]
    pub fn designer(self, par: std::ops::RangeInclusive<u32>) -> crate::Designer {
        let base = match self {
            Self::Indexed(entry) => either::Left(entry.puzzle),
            Self::Big(entry) => either::Right(entry.puzzle),
        };
        crate::Designer::of(base, par)
    }

    /// How many codes the lock has, up to `u64::MAX`.
    pub fn codes(&self) -> u64 {
        if let Self::Indexed(entry) = self { entry.puzzle.lock().codes() } else { u64::MAX }
    }

    /// A note on what the level designer has no use for, if the puzzle has any such thing.
    pub fn note_for_designer(&self, keep_start: bool) -> Option<&'static str> {
        let (has_target, has_start, has_goal) = match self {
            Self::Indexed(Entry { puzzle, targets, has_start, .. }) => {
                let has_goal = puzzle.get_goals().any(|goal| goal != Code(0));
                (!targets.is_empty(), *has_start, has_goal)
            }
            Self::Big(entry) => {
                let BigEntry { puzzle, targets, has_start, .. } = &**entry;
                let has_goal = puzzle.goals.iter().flatten().any(|&position| position > 0);
                (!targets.is_empty(), *has_start, has_goal)
            }
        };
        if keep_start {
            let note = "the goal or target is ignored, because design keeps the \
                        start and chooses the goal";
            (has_target || has_goal).then_some(note)
        } else {
            let note = "the start or target is ignored, because design chooses each level's start";
            (has_target || has_start).then_some(note)
        }
    }
}
