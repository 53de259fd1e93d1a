//! A puzzle with its targets and expected answers.

use crate::{Code, Flaw, Location, Puzzle, Result};

/// A puzzle from a [`Reader`](crate::input::Reader), with the targets and expected answers that the
/// input gave for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The codes under the key `target` or `targets`.
    pub targets: Vec<Code>,
    /// The expected answers in order, with `None` for -1.
    pub expected: Vec<Option<u32>>,
    /// Where the puzzle is in the input.
    pub location: Location,
    /// Whether a start was given, and is not just the default.
    pub(crate) has_start: bool,
}

impl Entry {
    /// Returns [`Flaw::IgnoredTarget`] if the entry has a target that its table would ignore.
    pub fn flaw(&self) -> Option<Flaw> {
        (!self.targets.is_empty()).then_some(Flaw::IgnoredTarget)
    }

    /// Returns the puzzle with a goal for a player to reach. If it has no goals, its targets become
    /// the goals. If it has no targets either, its start becomes the goal.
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

    /// Returns the codes to solve: the targets, or the start if the puzzle has goals and no
    /// targets.
    pub fn questions(&self) -> Vec<Code> {
        if self.targets.is_empty() && self.puzzle.setup().has_goals() {
            vec![self.puzzle.get_start()]
        } else {
            self.targets.clone()
        }
    }
}
