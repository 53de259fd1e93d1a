//! Chooses the kernel for a dense table, and checks first that its work will fit.

use crc32fast::Hasher;

use super::bits::{self, Ended, Plan, Planes};
use super::{Dense, Job, queue};
use crate::Result;

/// How dense tables are searched. Every kernel writes the same bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The bit-parallel search wherever it wins, and the queue elsewhere.
    #[default]
    Tuned,
    /// A plain queue BFS, to measure against.
    Queue,
}

/// Every answer of a puzzle, in the form that its kernel left them.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(crate) enum Solved {
    Cells(Dense),
    Planes(Planes),
}

/// Finds every answer. `held` is the memory that the cells will take on their way out.
pub(crate) fn solve(job: Job<'_>, kernel: Kernel, held: u64) -> Result<Solved> {
    let plan = if kernel == Kernel::Queue { None } else { Plan::new(job.puzzle.setup()) };
    let Some(plan) = plan else {
        job.claim(queue::memory(job.puzzle.lock().codes()).saturating_add(held))?;
        return queue::search(job).map(Solved::Cells);
    };
    job.claim(plan.memory(held))?;
    match bits::search(fearless_simd::Level::new(), job, plan)? {
        Ended::Finished(planes) => Ok(Solved::Planes(planes)),
        Ended::Thin(dense, front) => queue::resume(job, dense, front).map(Solved::Cells),
    }
}

impl Solved {
    /// The bytes in a cell.
    pub fn width(&self) -> usize {
        match self {
            Self::Cells(dense) => dense.width,
            Self::Planes(planes) => planes.width(),
        }
    }

    /// [`write`](Self::write) takes multiples of this many bytes, but for the last part.
    pub fn unit(&self) -> usize {
        match self {
            Self::Cells(_) => 1 << 12,
            Self::Planes(planes) => planes.unit(),
        }
    }

    /// Fills `out` with the cells from byte `offset` on, and adds them to `crc`. Parts must be
    /// asked for in order.
    pub fn write(&mut self, offset: usize, out: &mut [u8], crc: &mut Hasher) {
        match self {
            Self::Cells(dense) => {
                out.copy_from_slice(&dense.bytes[offset..][..out.len()]);
                crc.update(out);
            }
            Self::Planes(planes) => planes.expand_next(out, crc),
        }
    }

    pub fn into_dense(self) -> Result<Dense> {
        match self {
            Self::Cells(dense) => Ok(dense),
            Self::Planes(planes) => planes.into_dense(),
        }
    }
}
