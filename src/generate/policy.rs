//! Makes one table: chooses its layout and kernel, and checks first that it will fit.

use super::sink::Sink;
use super::{Generator, Kernel, Progress};
use crate::format::{compact_bytes, write_compact};
use crate::kernel::bits::{self, Outcome, Plan};
use crate::kernel::repair::{self, MAX_CHANGED, MAX_DEAD};
use crate::kernel::{Flood, SMALL};
use crate::limits::Claim;
use crate::{Contents, Error, ErrorKind, Layout, Puzzle, Result};

/// Up to this many codes, a lone table is dense unless told otherwise.
const LONE_DENSE: u64 = 256 << 20;
/// The same for a table among several.
const SHARED_DENSE: u64 = 64 << 10;
/// A table's cells, ready to be written.
pub(super) struct Built {
    pub layout: Layout,
    pub width: usize,
    pub crc: u32,
    pub bytes: Vec<u8>,
    _claim: Claim,
}

impl Built {
    fn new(layout: Layout, (bytes, width): (Vec<u8>, usize), mut claim: Claim) -> Self {
        claim.shrink_to(bytes.len() as u64);
        Self { layout, width, crc: crate::hash::crc(&bytes), bytes, _claim: claim }
    }
}

/// What is left to do for a table after [`prepare`].
pub(super) enum Prepared {
    Built(Built),
    /// A dense search, which is to have all threads and write straight to the file. With it,
    /// why the table is not compact.
    Dense(Option<Error>),
}

/// The size past which a compact table is tried.
fn dense_limit(contents: Contents, lone: bool) -> u64 {
    match contents {
        Contents::Every => 0,
        _ if lone => LONE_DENSE,
        _ => SHARED_DENSE,
    }
}

/// The least that a table among several can take.
pub(super) fn least_bytes(generator: &Generator, puzzle: &Puzzle, contents: Contents) -> u64 {
    let (dense, compact) =
        (puzzle.lock().codes(), compact_bytes(puzzle.lock(), puzzle.dead().count()));
    match generator.layout {
        Some(Layout::Compact) => compact,
        None if puzzle.setup().centre().is_some() && dense > dense_limit(contents, false) => {
            compact.min(dense)
        }
        _ => dense,
    }
}

/// Does the part of the work that can run beside other tables.
pub(super) fn prepare(
    generator: &Generator,
    puzzle: &Puzzle,
    contents: Contents,
    lone: bool,
) -> Result<Prepared> {
    let codes = puzzle.lock().codes();
    let mut reason = None;
    match generator.layout {
        Some(Layout::Compact) => {
            let advise = |error: Error| match error.kind() {
                ErrorKind::Unsupported => error!(
                    Unsupported,
                    "{error}; use the dense layout if it fits, or `lockbase solve`"
                ),
                _ => error,
            };
            return compact(generator, puzzle, u64::MAX).map(Prepared::Built).map_err(advise);
        }
        None if codes > dense_limit(contents, lone) => match compact(generator, puzzle, codes) {
            Ok(built) if (built.bytes.len() as u64) < codes => return Ok(Prepared::Built(built)),
            Ok(_) => {}
            // Falling back for lack of memory would make the bytes depend on the machine.
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            Err(error) => reason = Some(error),
        },
        _ => {}
    }
    if lone || codes > SMALL {
        return Ok(Prepared::Dense(reason));
    }
    let Flood { bytes, width, claim } = match search(generator, puzzle, codes, None)? {
        Outcome::Cells(cells) => cells,
        Outcome::Planes(planes) => planes.into_cells()?,
    };
    Ok(Prepared::Built(Built::new(Layout::Dense, (bytes, width), claim)))
}

/// Gives up, as unsupported, on a table that would pass `most_bytes` or the repair's budget.
fn compact(generator: &Generator, puzzle: &Puzzle, most_bytes: u64) -> Result<Built> {
    let (lock, dead) = (puzzle.lock(), puzzle.dead().count());
    let refuse = |why: &str| error!(Unsupported, "the compact layout {why}");
    let origin = puzzle.setup().centre();
    let origin = origin.ok_or_else(|| refuse("needs default moves, and one start or goal"))?;
    if dead > MAX_DEAD || compact_bytes(lock, dead) >= most_bytes {
        return Err(refuse(&format!("does not suit as many as {dead} dead ends")));
    }
    // Each stored cell takes more than four bytes.
    let budget = MAX_CHANGED.min(most_bytes / 4);
    let mut claim = generator.limits.empty_claim();
    let repaired = repair::differences(puzzle, origin, budget, &mut claim)?;
    let (background, cells) = repaired.ok_or_else(|| {
        refuse(&format!(
            "cannot hold these dead ends: as a wall or a maze does, they change more than \
             {budget} other answers"
        ))
    })?;
    Ok(Built::new(Layout::Compact, write_compact(lock, background, cells), claim))
}

/// Searches a dense table and appends it. Gives its cell width and CRC.
pub(super) fn write_dense(
    generator: &Generator,
    puzzle: &Puzzle,
    reason: Option<Error>,
    sink: &mut Sink<'_>,
) -> Result<(usize, u32)> {
    let explain = |error: Error| match &reason {
        Some(reason) => Error::new(error.kind(), format_args!("{reason}; {error}")),
        None => error,
    };
    let codes = puzzle.lock().codes();
    let work = format_args!("a dense table of {codes} codes");
    let held = sink.admit(codes, work).map_err(explain)?;
    let report = |progress| {
        if codes > SMALL {
            generator.report(progress)
        }
    };
    match search(generator, puzzle, held, Some(&report)).map_err(explain)? {
        Outcome::Cells(Flood { bytes, width, claim: _claim }) => {
            sink.append(&bytes)?;
            Ok((width, crate::hash::crc(&bytes)))
        }
        Outcome::Planes(mut planes) => {
            let (mut crc, total) = (crc32fast::Hasher::new(), planes.length() as u64);
            sink.fill(planes.length(), planes.unit(), |offset, out| {
                report(Progress::Writing { done: offset as u64, total });
                planes.expand_next(out, &mut crc);
                Ok(())
            })?;
            Ok((planes.width(), crc.finalize()))
        }
    }
}

/// `held` is the memory that the result will take on its way out.
fn search(
    generator: &Generator,
    puzzle: &Puzzle,
    held: u64,
    report: Option<&dyn Fn(Progress)>,
) -> Result<Outcome> {
    let (codes, limits) = (puzzle.lock().codes(), &generator.limits);
    let total = codes - puzzle.dead().count();
    let watch = |done| {
        report.inspect(|report| report(Progress::Searching { done, total }));
        Ok(())
    };
    let admit = |need| limits.claim(need, format_args!("a dense table of {codes} codes")).map(drop);
    match Plan::new(puzzle.setup()).filter(|_| generator.kernel == Kernel::Tuned) {
        Some(plan) => {
            admit(plan.memory(held))?;
            bits::search(fearless_simd::Level::new(), puzzle, plan, limits, &watch)
        }
        None => {
            admit(codes.saturating_add(codes / 4).saturating_add(held))?;
            Flood::search(puzzle, limits, &watch).map(Outcome::Cells)
        }
    }
}
