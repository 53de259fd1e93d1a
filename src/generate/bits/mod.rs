//! The bit-parallel kernel. The frontier is a set of bits, so that one vector operation turns a
//! wheel on 512 codes, and a level is `next = spread(frontier) & unseen`.
//!
//! - The last few wheels make a *block* of bits. Turning one of them is a masked shift, and
//!   turning an earlier wheel just reads another block (`plan`, `shifts`).
//! - A block pulls from its neighbours, so threads never share a write. Only blocks beside the
//!   frontier are visited (`sweep`).
//! - On wheels of even size, a level looks at only the half of the codes that it can reach
//!   (`twins`).
//! - Turns are kept as bit planes, and become cells once, at the end (`planes`, `cells`).
//! - A sweep costs the same however thin the frontier, so a maze is handed to the queue.

mod cells;
mod plan;
mod planes;
mod region;
mod shifts;
mod sweep;
mod twins;

use std::sync::atomic::AtomicBool;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

pub(super) use plan::Plan;

use crate::format::widen;
use crate::memory::Memory;
use crate::search::{Flood, Front};
use crate::{Puzzle, Result};
use planes::Planes;
use region::{Aligned, Region};
use sweep::{Sweep, Tally};

/// A finished search.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(super) enum Outcome {
    Planes(Planes),
    Cells(Flood),
}

pub(super) fn search(
    vectors: Level,
    puzzle: &Puzzle,
    plan: Plan,
    memory: Memory,
    progress: &dyn Fn(u64),
) -> Result<Outcome> {
    let open = |number| Region::new(&plan, number, puzzle.dead());
    let mut regions: Vec<Region> = match plan.is_parallel() {
        true => (0..plan.regions()).into_par_iter().map(open).collect(),
        false => (0..plan.regions()).map(open).collect(),
    };
    // Shifts read up to one block and one word beyond either end.
    let (margin, words) = (plan.margin(), plan.blocks * plan.words);
    let frontier = || Aligned::touched(words + 2 * margin, plan.is_parallel());
    let (mut frontier, mut next) = (frontier(), frontier());
    let flags = || (0..plan.blocks).map(|_| AtomicBool::new(false)).collect::<Vec<_>>();
    let (mut awake, mut woken) = (flags(), flags());

    let origins: Vec<u64> = puzzle.live_origins().collect();
    for &code in &origins {
        // Origins are in the first layer.
        let block = code as usize / plan.block_codes / plan.layers();
        let (region, bit) =
            (&mut regions[block / plan.region_blocks], code as usize % plan.block_codes);
        let local = block - region.first_block;
        region.mark_seen(&plan, local, bit);
        frontier.words_mut()[margin + block * plan.words + bit / 64] |= 1 << (bit % 64);
        let sources = &region.sources[local * plan.sources..][..plan.sources];
        sweep::wake_around(&plan, &awake, block, sources);
    }

    let (mut level, mut reached, mut loss) = (0, origins.len() as u64, 0u64);
    let thin = loop {
        let sweep = Sweep {
            plan: &plan,
            frontier: frontier.words(),
            awake: &awake,
            woken: &woken,
            level: level + 1,
        };
        let run = |(region, next): (&mut Region, &mut [u64])| dispatch!(vectors, simd => sweep.run(simd, region, next));
        let (out, share) =
            (&mut next.words_mut()[margin..][..words], plan.region_blocks * plan.words);
        let tally: Tally = match plan.is_parallel() {
            true => regions.par_iter_mut().zip(out.par_chunks_mut(share)).map(run).sum(),
            false => regions.iter_mut().zip(out.chunks_mut(share)).map(run).sum(),
        };
        if tally.codes == 0 {
            break false;
        }
        (level, reached) = (level + 1, reached + tally.codes);
        progress(reached);
        loss = (loss + plan.sweep_cost(tally.tiles)).saturating_sub(plan.queue_cost(tally.codes));
        if loss > plan.patience() || level == Planes::MAX_LEVEL {
            break true;
        }
        if (level + 1).is_power_of_two() && level >= plan.planned_levels() {
            let work = format_args!("a table with answers above {level}");
            let need = plan.set_bytes() * u64::from(level.ilog2() + 6);
            memory.check(need, work, "allow more, or use `lockbase solve`")?;
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut awake, &mut woken);
    };
    drop((frontier, next));
    regions.iter_mut().for_each(|region| region.sources = Vec::new());

    let held = plan.set_bytes() * u64::from(level.max(1).ilog2() + 3);
    let planes = Planes::new(vectors, plan, regions, origins, level);
    if !thin {
        return Ok(Outcome::Planes(planes));
    }
    let need = planes.length() as u64 + held;
    memory.check(need, "finishing a maze-like table", "allow more, or use `lockbase solve`")?;
    let flood = planes.into_cells();
    let codes = match flood.width {
        1 => codes_at::<1>(&flood.bytes, level),
        _ => codes_at::<2>(&flood.bytes, level),
    };
    let reached = reached - codes.len() as u64;
    flood.resume(puzzle, Front { codes, level, reached }, memory, progress).map(Outcome::Cells)
}

fn codes_at<const W: usize>(bytes: &[u8], level: u32) -> Vec<u64> {
    const RUN: usize = 64;
    let (wanted, mut codes) = (crate::format::narrow::<W>(level), Vec::new());
    for (first, run) in (0..).step_by(RUN).zip(bytes.as_chunks::<W>().0.chunks(RUN)) {
        // A test without branches is vectorised, and nearly every run fails it.
        if run.iter().fold(false, |any, &cell| any | (cell == wanted)) {
            codes.extend(
                (first..).zip(run).filter(|&(_, &cell)| widen(cell) == level).map(|(at, _)| at),
            );
        }
    }
    codes
}
