//! A setup: a puzzle without its dead ends.

use super::Lock;
use crate::Result;

/// A lock, a start and any goals. The *origins*, which are 0 turns away, are the goals if there
/// are any and otherwise the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Setup<'a> {
    pub lock: Lock<'a>,
    pub start: u64,
    /// Ascending little-endian codes, so that a file's bytes can be borrowed.
    pub goals: &'a [[u8; 8]],
}

impl<'a> Setup<'a> {
    /// Whether turns are counted to goals, and not from the start.
    #[inline]
    pub fn has_goals(self) -> bool {
        !self.goals.is_empty()
    }

    pub fn goals(self) -> impl ExactSizeIterator<Item = u64> + Clone + 'a {
        self.goals.iter().map(|&goal| u64::from_le_bytes(goal))
    }

    pub fn origins(self) -> impl Iterator<Item = u64> + Clone + 'a {
        self.goals().chain((!self.has_goals()).then_some(self.start))
    }

    /// The one origin of a lock with default moves. Only such a setup has symmetries, and any
    /// other is *rigid*.
    #[inline]
    pub fn centre(self) -> Option<u64> {
        if self.lock.has_default_moves() && self.goals.len() <= 1 {
            self.origins().next()
        } else {
            None
        }
    }

    pub fn check_has_hints(self) -> Result<()> {
        ensure!(
            self.has_goals() || !self.lock.has_one_way_moves(),
            Unsupported,
            "one-way moves cannot be played back to the start; for hints, give the puzzle a goal"
        );
        Ok(())
    }

    /// Whether a table made for `other` could serve this setup, given a symmetry.
    pub fn is_like(self, other: Setup<'a>) -> bool {
        if !self.lock.has_shape_of(other.lock) {
            return false;
        }
        let are_centred = self.centre().is_some() && other.centre().is_some();
        are_centred || (self.has_goals() == other.has_goals() && self.origins().eq(other.origins()))
    }
}
