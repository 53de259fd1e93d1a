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

/// A note on what the level maker has no use for, if the entry has any such thing. A start of
/// all first labels looks like none, so `is_start_given` says that one was.
pub fn note_for_designer(
    entry: &Entry,
    is_start_given: bool,
    keep_start: bool,
) -> Option<&'static str> {
    let has_target = !entry.targets.is_empty();
    if keep_start {
        let note = "a goal or a target is ignored, since design keeps the start and draws the goal";
        (has_target || entry.puzzle.setup().has_goals()).then_some(note)
    } else {
        let note =
            "a start or a target is ignored, since design draws the start and counts to goals";
        (has_target || is_start_given || entry.puzzle.get_start() != Code(0)).then_some(note)
    }
}
