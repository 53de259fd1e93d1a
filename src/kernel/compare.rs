//! Finds the cells that a compact table must store for a lock with custom moves.
//!
//! An exact closed form leaves nothing to store. Otherwise a search finds every answer, and each is
//! compared with the closed form.

use crc32fast::Hasher;

use super::repair::{CELL_MEMORY, CellList, Differences, sealed_in};
use super::{Job, Kernel, solve};
use crate::closed_form::{ClosedForm, Listing};
use crate::format::{Background, DEAD, widen};
use crate::limits::{Claim, zeroed};
use crate::{ErrorKind, Result, threads};

/// Before the whole lock is searched, this share of its codes is tried from the origins, in case
/// those are sealed in. That takes about a fiftieth of the search's time, within these bounds.
const CODES_PER_TRIED: u64 = 4096;
const LEAST_TRIED: u64 = 16;
const MOST_TRIED: u64 = 1 << 16;
/// How many bytes of the search's cells are compared at a time.
const WINDOW: usize = 4 << 20;
/// About this many codes are one thread's job.
const SHARE: usize = 1 << 18;
const WORK: &str = "the compact layout";

/// The cells that differ from the closed form, or the few that an origin reaches. `None` if more
/// than `budget` live cells differ from either background.
pub(crate) fn differences(
    job: Job<'_>,
    kernel: Kernel,
    form: Option<ClosedForm<'_>>,
    budget: u64,
    claim: &mut Claim,
) -> Result<Option<Differences>> {
    let puzzle = job.puzzle;
    if form.is_some_and(|form| form.is_exact()) && puzzle.dead().count() == 0 {
        return Ok(Some(Differences { background: Background::ClosedForm, cells: Vec::new() }));
    }
    let tried = (puzzle.lock().codes() / CODES_PER_TRIED).clamp(LEAST_TRIED, MOST_TRIED);
    if let Some(found) = reached(job, tried.min(budget), claim)? {
        return Ok(Some(found));
    }
    claim.shrink_to(0);
    let Some(form) = form else { return Ok(None) };
    let Some(cells) = compare(job, kernel, form, budget + puzzle.dead().count(), claim)? else {
        return Ok(None);
    };
    // Writing them takes about as much again.
    claim.require(2 * size_of_val(&cells[..]) as u64, WORK)?;
    Ok(Some(Differences { background: Background::ClosedForm, cells }))
}

/// The dead ends and the cells that an origin reaches, unless those are more than `budget`.
pub(crate) fn reached(job: Job<'_>, budget: u64, claim: &mut Claim) -> Result<Option<Differences>> {
    let Some(mut cells) = sealed_in(job.puzzle, budget, claim)? else { return Ok(None) };
    let dead = job.puzzle.dead();
    claim.require((dead.count() + cells.len() as u64) * CELL_MEMORY, WORK)?;
    cells.extend(dead.iter().map(|code| (code, DEAD)));
    Ok(Some(Differences { background: Background::Unreachable, cells }))
}

/// The cells that differ from the closed form, dead ends among them, unless they pass `most`.
fn compare(
    job: Job<'_>,
    kernel: Kernel,
    form: ClosedForm<'_>,
    most: u64,
    claim: &mut Claim,
) -> Result<Option<CellList>> {
    let lock = job.puzzle.lock();
    let listing = Listing::new(form, job.limits)?;
    let comparison = Comparison { listing, block_codes: lock.block_codes() };
    let room = job.limits.buffer(WINDOW);
    let solved = solve(job, kernel, lock.codes().min(room as u64));
    let mut solved = solved.map_err(|error| match error.kind() {
        ErrorKind::Limit => {
            error.with_prefix("dead ends or non-wrapping wheels require a search, and")
        }
        _ => error,
    })?;
    let width = solved.width();
    let length = lock.codes() as usize * width;
    let size = length.min((room / solved.unit()).max(1) * solved.unit());
    let _window_claim = job.limits.claim(size as u64, WORK)?;
    let mut window = zeroed(size)?;

    let mut cells = Vec::new();
    for offset in (0..length).step_by(size) {
        job.limits.poll()?;
        let part = &mut window[..size.min(length - offset)];
        solved.write(offset, part, &mut Hasher::new());
        let shares = ((offset / width) as u64..).step_by(SHARE).zip(part.chunks(SHARE * width));
        let found = threads::map(shares, |(first, bytes)| {
            let mut claim = job.limits.empty_claim();
            let found = match width {
                1 => comparison.among::<1>(first, bytes, &mut claim),
                2 => comparison.among::<2>(first, bytes, &mut claim),
                _ => comparison.among::<4>(first, bytes, &mut claim),
            };
            (found, claim)
        });
        for (found, _claim) in found {
            let found = found?;
            if (cells.len() + found.len()) as u64 > most {
                return Ok(None);
            }
            claim.reserve(&mut cells, found.len(), WORK)?;
            cells.extend(found);
        }
    }
    Ok(Some(cells))
}

struct Comparison<'a> {
    listing: Listing<'a>,
    block_codes: usize,
}

impl Comparison<'_> {
    /// The differences among the cells from the code `first` on, which need not begin a block.
    fn among<const W: usize>(
        &self,
        first: u64,
        bytes: &[u8],
        claim: &mut Claim,
    ) -> Result<CellList> {
        const CHUNK: usize = 64;
        let mut found = Vec::new();
        let mut values = vec![0; self.block_codes];
        let mut rest = bytes.as_chunks::<W>().0;
        let mut code = first;
        while !rest.is_empty() {
            let skipped = (code % self.block_codes as u64) as usize;
            self.listing.fill(code - skipped as u64, &mut values);
            let cells;
            (cells, rest) = rest.split_at(rest.len().min(self.block_codes - skipped));
            for (cells, values) in cells.chunks(CHUNK).zip(values[skipped..].chunks(CHUNK)) {
                let pairs = || cells.iter().map(|&cell| widen(cell)).zip(values);
                // A test without branches is vectorised, and most chunks pass it.
                if pairs().fold(false, |any, (cell, &value)| any | (cell != value)) {
                    claim.reserve(&mut found, CHUNK, WORK)?;
                    let differing =
                        (code..).zip(pairs()).filter(|&(_, (cell, &value))| cell != value);
                    found.extend(differing.map(|(code, (cell, _))| (code, cell)));
                }
                code += cells.len() as u64;
            }
        }
        Ok(found)
    }
}
