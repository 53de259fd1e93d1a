//! The state of one end of a search, and the meeting of two ends.

use std::sync::Arc;

use super::marks::Marks;
use crate::lock::{Lock, Steps, Trail};
use crate::{Code, Puzzle, Result};

/// A code on a shortest route, and that route's length. From the code, each side's marks lead down
/// to its own end.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub code: u64,
    pub turns: u32,
}

/// One end of a search. Its buffers last from query to query.
pub(super) struct Side<M> {
    pub steps: Arc<Steps>,
    pub marks: M,
    /// No mark is above this.
    pub depth: u32,
    /// In a breadth-first search, the codes at `depth`. In A*, the sources not yet opened.
    pub frontier: Vec<u64>,
    pub next: Vec<u64>,
    /// For A*: the codes to expand, with their turns so far. Each is in the list of its *bound*,
    /// the least length of a route through it. A turn raises the bound by at most 2, so four lists
    /// used in a ring are enough.
    pub open: [Vec<(u64, u32)>; 4],
}

impl<M: Marks> Side<M> {
    pub fn new(puzzle: &Puzzle, backward: bool) -> Result<Self> {
        Ok(Self {
            steps: Steps::new(puzzle.lock(), backward),
            marks: M::new(puzzle)?,
            depth: 0,
            frontier: Vec::new(),
            next: Vec::new(),
            open: Default::default(),
        })
    }

    pub fn begin(&mut self, sources: &[u64]) {
        self.marks.clear(std::mem::take(&mut self.depth));
        for list in &mut self.open {
            list.clear();
        }
        self.frontier.clear();
        for &code in sources {
            if self.marks.lower(code, 0) {
                self.frontier.push(code);
            }
        }
    }

    /// Extends a trail down the marks to this side's own end, undoing moves if that is `backward`. It
    /// breaks ties as `Lock::first_way` does.
    pub fn retrace(&self, lock: Lock<'_>, backward: bool, trail: &mut Trail) {
        let steps = Steps::new(lock, backward);
        let moves = &steps.moves;
        let Code(mut code) = trail.codes[trail.moves.len()];
        let mut last = trail.moves.last().and_then(|&play| lock.move_number(play));
        for left in (0..self.marks.get(code).unwrap_or(0)).rev() {
            let mut best = (usize::MAX, code);
            steps.each(
                code,
                #[inline(always)]
                |next, number| {
                    if self.marks.is(next, left) && Some(best.0) != last {
                        best = if Some(number) == last {
                            (number, next)
                        } else {
                            best.min((number, next))
                        };
                    }
                },
            );
            (last, code) = (Some(best.0), best.1);
            trail.push(moves[best.0], Code(code));
        }
    }

    /// The bytes in use, with room for each list to double.
    pub fn bytes(&self) -> u64 {
        let open: usize = self.open.iter().map(Vec::len).sum();
        self.marks.bytes() + (16 * (self.frontier.len() + self.next.len()) + 32 * open) as u64
    }
}
