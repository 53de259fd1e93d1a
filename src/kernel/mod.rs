//! The kernels, which compute every answer of one puzzle. They all produce the same cells.
//!
//! | kernel | runs |
//! |---|---|
//! | `queue` | on tiny locks and in mazes, and as the plain one that the others must equal |
//! | `bits` | on any other dense table that `repair` gives up |
//! | `repair` | with default moves: for a compact table, and a dense one with scattered dead ends |
//! | `compare` | with custom moves: for a compact table, after one of the first two |
//!
//! `choice` picks among them. Without the `generate` feature there is only the queue.

#[cfg(feature = "generate")]
mod bits;
#[cfg(feature = "generate")]
mod choice;
#[cfg(feature = "generate")]
pub(crate) mod compare;
mod queue;
#[cfg(feature = "generate")]
pub(crate) mod repair;
#[cfg(all(test, feature = "generate"))]
mod tests;

#[cfg(feature = "generate")]
pub use choice::Kernel;
#[cfg(feature = "generate")]
pub(crate) use choice::{Solved, solve};

use crate::format::Cells;
use crate::limits::Claim;
use crate::{Limits, Puzzle, Result};

/// Up to this many codes, a table is too quickly made to split between threads.
pub(crate) const SMALL: u64 = 1 << 21;

/// One table to make.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub limits: &'a Limits,
    /// A kernel may leave the codes beyond this many turns as unreachable.
    pub most_turns: u32,
    /// Is told now and then how many codes have their answer.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Job<'a> {
    pub fn new(puzzle: &'a Puzzle, limits: &'a Limits) -> Self {
        Self { puzzle, limits, most_turns: u32::MAX, progress: &|_| () }
    }

    /// Reports progress, and stops the kernel if it is cancelled.
    fn report(&self, reached: u64) -> Result<()> {
        (self.progress)(reached);
        self.limits.poll()
    }

    /// Refuses a table that needs more memory than there is.
    fn claim(&self, bytes: u64) -> Result<Claim> {
        let codes = self.puzzle.lock().codes();
        self.limits.claim(bytes, format_args!("a dense table of {codes} codes"))
    }

    /// The whole table in memory, by the fastest kernel of this build.
    pub fn dense(self) -> Result<Dense> {
        #[cfg(feature = "generate")]
        return solve(self, Kernel::Tuned, self.puzzle.lock().codes())?.into_dense();
        #[cfg(not(feature = "generate"))]
        return queue::search(self);
    }
}

/// A dense table in memory, whose cells are as narrow as its turns allow.
pub(crate) struct Dense {
    pub bytes: Vec<u8>,
    pub width: usize,
    pub claim: Claim,
}

impl Dense {
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        Cells::dense(&self.bytes, self.width)
    }
}
