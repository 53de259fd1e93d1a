//! The rule that every cell must satisfy.

use crate::Move;
use crate::format::{DEAD, UNREACHABLE};
use crate::lock::Setup;

/// A cell that its neighbours contradict.
///
/// One wrong cell also makes its neighbours look wrong. Faults sort by their distance from the
/// origin, and the nearest one is truly wrong, since all the cells nearer than it are right.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    level: u32,
    pub code: u64,
    /// The turns in the cell, or `None` if it says unreachable.
    pub found: Option<u32>,
    /// The turns that it should hold. They may be too many for a cell of its width.
    pub expected: Option<u32>,
}

/// What the proof of some cells found.
pub(super) struct Findings {
    /// The fault nearest the origin, if there is any.
    pub fault: Option<Fault>,
    pub deadends: u64,
}

/// Checks a cell's value against `nearest`, the least value among its neighbours.
#[inline]
pub(super) fn judge(setup: Setup<'_>, code: u64, value: u32, nearest: u32) -> Option<Fault> {
    if value == DEAD {
        return None;
    }
    let found = (value < UNREACHABLE).then_some(value);
    let expected = if is_origin(setup, code) {
        Some(0)
    } else if nearest < UNREACHABLE {
        Some(nearest + 1)
    } else {
        None
    };
    let level = value.min(expected.unwrap_or(UNREACHABLE));
    (found != expected).then_some(Fault { level, code, found, expected })
}

#[inline]
fn is_origin(setup: Setup<'_>, code: u64) -> bool {
    if setup.has_goals() {
        setup.goals.binary_search_by_key(&code, |&goal| u64::from_le_bytes(goal)).is_ok()
    } else {
        code == setup.start
    }
}

/// The moves that lead toward the origin: undone ones, unless the table counts to goals.
pub(super) fn inward(setup: Setup<'_>) -> impl Iterator<Item = Move> {
    setup.lock.moves().map(move |play| if setup.has_goals() { play } else { play.opposite() })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A file that reached this edge honestly would take 16 GiB.
    #[test]
    fn a_code_beside_the_most_turns_of_four_bytes_is_not_unreachable() {
        let puzzle = crate::Puzzle::classic();
        let fault = judge(puzzle.setup(), 1, UNREACHABLE, UNREACHABLE - 1).unwrap();
        assert_eq!((fault.found, fault.expected), (None, Some(u32::MAX - 1)));
        assert_eq!(judge(puzzle.setup(), 1, UNREACHABLE, UNREACHABLE), None);
    }
}
