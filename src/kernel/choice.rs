//! Chooses the kernel for a dense table, after checking that the work fits in memory.

use crc32fast::Hasher;

use super::bits::{self, Ended, Planes, SweepPlan};
use super::repair::{self, Patched};
use super::{Dense, Job, SMALL, queue};
use crate::{Result, threads};

/// The algorithm that computes dense tables. All kernels write the same bytes, so the choice only
/// matters for benchmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest algorithm for each table. With scattered dead ends it corrects the closed form,
    /// and otherwise it searches.
    #[default]
    Tuned,
    /// A plain breadth-first search with a queue, as a baseline.
    Queue,
    /// Always a breadth-first search: bit-parallel where that is faster, and otherwise with a
    /// queue.
    Search,
}

/// Every answer of a puzzle, in the form that its kernel left them.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(crate) enum Solved {
    Cells(Dense),
    Planes(Planes),
    Patched(Patched),
}

/// Finds every answer. `held` is the memory that the cells will take on their way out.
pub(crate) fn solve(job: Job<'_>, kernel: Kernel, held: u64) -> Result<Solved> {
    if kernel == Kernel::Tuned {
        // Every kernel needs this much, so a refusal comes before any work.
        job.claim(held)?;
        let repaired = match job.puzzle.lock().codes() {
            ..=SMALL => repair::small(job)?.map(Solved::Cells),
            _ => Patched::new(job)?.map(Solved::Patched),
        };
        if let Some(solved) = repaired {
            return Ok(solved);
        }
    }
    let plan = if kernel == Kernel::Queue {
        None
    } else {
        SweepPlan::new(job.puzzle.setup(), job.limits)?
    };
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
            Self::Patched(_) => 1,
        }
    }

    /// [`write`](Self::write) takes multiples of this many bytes, but for the last part.
    pub fn unit(&self) -> usize {
        match self {
            Self::Cells(_) => 1 << 12,
            Self::Planes(planes) => planes.unit(),
            Self::Patched(patched) => patched.unit(),
        }
    }

    /// Fills `out` with the cells from byte `offset` on, and adds them to `crc`. Parts must be
    /// asked for in order.
    pub fn write(&mut self, offset: usize, out: &mut [u8], crc: &mut Hasher) {
        let unit = self.unit();
        match self {
            Self::Cells(dense) => {
                out.copy_from_slice(&dense.bytes[offset..][..out.len()]);
                crc.update(out);
            }
            Self::Planes(planes) => {
                let parts = planes.next_regions(out.len()).into_iter().zip(out.chunks_mut(unit));
                write_parts(parts, planes.is_large(), crc, |region, out| {
                    planes.expand_region(region, out)
                });
            }
            Self::Patched(patched) => {
                let parts = (offset..).step_by(unit).zip(out.chunks_mut(unit));
                write_parts(parts, true, crc, |first, out| patched.write(first, out));
            }
        }
    }

    pub fn into_dense(self) -> Result<Dense> {
        match self {
            Self::Cells(dense) => Ok(dense),
            Self::Planes(planes) => planes.into_dense(),
            Self::Patched(patched) => patched.into_dense(),
        }
    }
}

/// Writes each part, and adds it to `crc` while it is still in the cache.
fn write_parts<'o, T: Send>(
    parts: impl Iterator<Item = (T, &'o mut [u8])>,
    is_large: bool,
    crc: &mut Hasher,
    write: impl Fn(T, &mut [u8]) + Sync,
) {
    let write = |(part, out): (T, &mut [u8]), crc: &mut Hasher| {
        write(part, out);
        crc.update(out);
    };
    if !is_large {
        for part in parts {
            write(part, crc);
        }
        return;
    }
    let checksums = threads::map(parts, |part| {
        let mut crc = Hasher::new();
        write(part, &mut crc);
        crc
    });
    for part in &checksums {
        crc.combine(part);
    }
}
