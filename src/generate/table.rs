//! Computes one table, in the layout that `policy` chooses.

use super::policy::{NotCompact, Policy};
use super::sink::Sink;
use super::{Generator, Progress};
use crate::closed_form::Derivation;
use crate::format::write_compact;
use crate::kernel::repair::{self, Differences, Small};
use crate::kernel::{self, Dense, Job, SMALL, Solved, compare};
use crate::limits::Claim;
use crate::{Advice, ErrorKind, Kernel, Layout, Puzzle, Result};

/// What a class's record says of its cells.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub layout: Layout,
    pub width: usize,
    pub crc: u32,
}

/// A table after the part of its work that can run beside other tables.
pub(super) enum Prepared {
    Built {
        bytes: Vec<u8>,
        written: Written,
        _claim: Claim,
    },
    /// A dense table, which is to have all threads and go straight to the file.
    Deferred {
        why_not_compact: Option<NotCompact>,
    },
}

impl Prepared {
    fn built(layout: Layout, bytes: Vec<u8>, width: usize, mut claim: Claim) -> Self {
        claim.shrink_to(bytes.len() as u64);
        let written = Written { layout, width, crc: crate::hash::crc(&bytes) };
        Self::Built { bytes, written, _claim: claim }
    }

    /// Does all the work for a compact table, and for a small one unless it `is_lone`.
    pub fn new(
        generator: &Generator,
        policy: Policy,
        puzzle: &Puzzle,
        is_lone: bool,
    ) -> Result<Self> {
        let mut why_not_compact = None;
        if policy.first_choice(puzzle) == Layout::Compact {
            // A lack of memory is an error here. Going on to the dense layout would make the file's
            // bytes depend on the machine.
            match compact(generator, policy, puzzle, is_lone)? {
                Compacted::Built(prepared) => return Ok(prepared),
                Compacted::Unsuited(why) if policy.forced.is_some() => {
                    let error = error!(Unsupported, "{why}");
                    return Err(error.advise(Advice::UseDenseLayout).advise(Advice::Search));
                }
                Compacted::Unsuited(why) => why_not_compact = Some(why),
            }
        }
        let codes = puzzle.lock().codes();
        if is_lone || codes > SMALL {
            return Ok(Self::Deferred { why_not_compact });
        }
        let solved = kernel::solve(Job::new(puzzle, &generator.limits), generator.kernel, codes)?;
        let Dense { bytes, width, claim } = solved.into_dense()?;
        Ok(Self::built(Layout::Dense, bytes, width, claim))
    }

    /// Does the rest of the work, and appends the cells.
    pub fn write(
        self,
        generator: &Generator,
        puzzle: &Puzzle,
        sink: &mut Sink<'_>,
    ) -> Result<Written> {
        match self {
            Self::Built { bytes, written, _claim } => {
                sink.append(&bytes)?;
                Ok(written)
            }
            Self::Deferred { why_not_compact } => {
                write_dense(generator, puzzle, sink).map_err(|error| match why_not_compact {
                    Some(why) if error.kind() == ErrorKind::Limit => {
                        error.with_prefix(format_args!("{why};"))
                    }
                    _ => error,
                })
            }
        }
    }
}

enum Compacted {
    Built(Prepared),
    Unsuited(NotCompact),
}

fn compact(
    generator: &Generator,
    policy: Policy,
    puzzle: &Puzzle,
    is_lone: bool,
) -> Result<Compacted> {
    let budget = match policy.compact_budget(puzzle) {
        Ok(budget) => budget,
        Err(why) => return Ok(Compacted::Unsuited(why)),
    };
    let mut claim = generator.limits.empty_claim();
    let mut why_not = NotCompact::ChangesMoreThan(budget);
    let found = if puzzle.lock().has_default_moves() {
        repair::differences(puzzle, budget, &mut claim)?
    } else {
        let searching = searching(generator, puzzle);
        let mut job = Job::new(puzzle, &generator.limits);
        if is_lone {
            job.progress = &searching;
        }
        let derivation = Derivation::of(puzzle.lock());
        let form = policy.closed_form(puzzle, &derivation);
        why_not = form.err().unwrap_or(why_not);
        match compare::differences(job, generator.kernel, form.ok(), budget, &mut claim)? {
            None if policy.forced.is_some() => compare::reached(job, budget, &mut claim)?,
            found => found,
        }
    };
    let Some(Differences { background, cells }) = found else {
        return Ok(Compacted::Unsuited(why_not));
    };
    let (bytes, width) = write_compact(puzzle.lock(), background, cells);
    if bytes.len() as u64 >= policy.most_bytes(puzzle) {
        return Ok(Compacted::Unsuited(NotCompact::NoSmaller));
    }
    Ok(Compacted::Built(Prepared::built(Layout::Compact, bytes, width, claim)))
}

/// Reports how many codes a search has reached, if the table is large.
fn searching(generator: &Generator, puzzle: &Puzzle) -> impl Fn(u64) + Sync {
    let codes = puzzle.lock().codes();
    let total = codes - puzzle.dead().count();
    move |done| {
        if codes > SMALL {
            generator.report(Progress::Searching { done, total });
        }
    }
}

fn write_dense(generator: &Generator, puzzle: &Puzzle, sink: &mut Sink<'_>) -> Result<Written> {
    let codes = puzzle.lock().codes();
    let held = sink.admit(codes, format_args!("a dense table of {codes} codes"))?;
    let job =
        Job { progress: &searching(generator, puzzle), ..Job::new(puzzle, &generator.limits) };
    let mut kernel = generator.kernel;
    // Copying a small table into a file in memory would add up to half to its time.
    if kernel == Kernel::Tuned
        && sink.is_in_memory()
        && let Some(small) = Small::new(puzzle)
    {
        let write = |cells: &mut [u8]| small.write(cells).then(|| crate::hash::crc(cells));
        match sink.try_fill(codes as usize, write)? {
            Some(crc) => return Ok(Written { layout: Layout::Dense, width: 1, crc }),
            None => kernel = Kernel::Search,
        }
    }
    let mut solved = kernel::solve(job, kernel, held)?;

    if let Solved::Cells(Dense { bytes, width, .. }) = &solved {
        sink.append(bytes)?;
        return Ok(Written { layout: Layout::Dense, width: *width, crc: crate::hash::crc(bytes) });
    }
    let width = solved.width();
    let mut crc = crc32fast::Hasher::new();
    let total = codes * width as u64;
    sink.fill(total as usize, solved.unit(), |offset, out| {
        if codes > SMALL {
            generator.report(Progress::Writing { done: offset as u64, total });
        }
        solved.write(offset, out, &mut crc);
        generator.limits.poll()
    })?;
    Ok(Written { layout: Layout::Dense, width, crc: crc.finalize() })
}
