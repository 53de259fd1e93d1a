//! A puzzle with what is asked of it.

use crate::{Code, Flaw, Location, Puzzle, Result};

/// A puzzle, and any codes that its text asks about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The codes named as `target`.
    pub targets: Vec<Code>,
    /// The answers that the text expects, in order, with `None` for -1.
    pub expected: Vec<Option<u32>>,
    /// Where it is in the text.
    pub location: Location,
    /// Whether a start was given, and is not just the default.
    pub(crate) has_start: bool,
}

impl Entry {
    /// What is wrong with making a table of this entry, if anything is.
    pub fn flaw(&self) -> Option<Flaw> {
        (!self.targets.is_empty()).then_some(Flaw::IgnoredTarget)
    }

    /// The puzzle, counting to what a player is to reach: its goals, or else the targets, or else
    /// its start.
    ///
    /// # Errors
    ///
    /// `Invalid` if a target is outside the lock.
    pub fn into_game(self) -> Result<Puzzle> {
        let Self { puzzle, targets, .. } = self;
        if puzzle.setup().has_goals() {
            Ok(puzzle)
        } else if !targets.is_empty() {
            puzzle.goal_codes(targets)
        } else if puzzle.lock().has_one_way_moves() {
            // Only with these does the way back differ from the way out.
            let start = puzzle.get_start();
            puzzle.goal_codes([start])
        } else {
            Ok(puzzle)
        }
    }

    /// The codes to answer for: the targets, or else the start of a puzzle with goals.
    pub fn questions(&self) -> Vec<Code> {
        if self.targets.is_empty() && self.puzzle.setup().has_goals() {
            vec![self.puzzle.get_start()]
        } else {
            self.targets.clone()
        }
    }
}
