//! Derives a compact table's route from one solution of its closed form.
//!
//! Following decreasing answers would take a full lookup for every move at every step. Playing a
//! solution takes one hash probe for each step, to confirm that the code is not a dead end or
//! behind one.

use super::Table;
use crate::lock::Trail;
use crate::{Code, Move};

/// Damaged algebra can claim any number of turns, so a longer route is left to the descent, which
/// checks each step.
const MOST_TURNS: u32 = 1 << 16;

impl Table<'_> {
    /// Fills `trail` with the route that [`walk`](Self::walk) gives. Returns `false` if the table has
    /// no closed form, or if something is in the way.
    ///
    /// `play` returns the code that a move leads to, or an index outside the lock. Each call goes on
    /// from the result of the last.
    #[inline]
    pub(super) fn play_solution(
        &self,
        code: Code,
        turns: u32,
        trail: &mut Trail,
        mut play: impl FnMut(u64, Move) -> u64,
    ) -> bool {
        let Some(form) = self.cells.closed_form() else { return false };
        let is_clear = |at| at < self.lock().codes() && !self.cells.is_stored(self.stored_code(at));
        if turns > MOST_TURNS || !is_clear(code.0) {
            return false;
        }
        let Some(runs) = form.for_setup(self.setup).first_runs(code.0, turns) else { return false };
        let backward = !self.setup.has_goals();
        trail.begin(code, turns);
        let mut at = code.0;
        for (step, times) in runs {
            for _ in 0..times {
                at = play(at, if backward { step.opposite() } else { step });
                if !is_clear(at) {
                    return false;
                }
                trail.push(step, Code(at));
            }
        }
        trail.finish(self.setup);
        self.setup.origins().any(|origin| origin == at)
    }
}
