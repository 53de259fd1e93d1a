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

pub(crate) use plan::Plan;

use crate::kernel::{Flood, Front, Watch};
use crate::{Limits, Puzzle, Result, threads};
use planes::Planes;
use region::{Aligned, Region};
use sweep::{Sweep, Tally};

/// A finished search.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(crate) enum Outcome {
    Planes(Planes),
    Cells(Flood),
}

pub(crate) fn search(
    vectors: Level,
    puzzle: &Puzzle,
    plan: Plan,
    limits: &Limits,
    watch: Watch<'_>,
) -> Result<Outcome> {
    let mut claim = limits.claim(plan.memory(0), "the search of a dense table")?;
    let open = |number| Region::new(&plan, number, puzzle.dead());
    let regions = threads::map_if(plan.is_parallel(), 0..plan.regions(), open);
    let mut regions: Vec<Region> = regions.into_iter().collect::<Result<_>>()?;
    // Shifts read up to one block and one word beyond either end.
    let (margin, words) = (plan.margin(), plan.blocks * plan.words);
    let frontier = || Aligned::touched(words + 2 * margin, plan.is_parallel());
    let (mut frontier, mut next) = (frontier()?, frontier()?);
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
        let jobs = regions.iter_mut().zip(out.chunks_mut(share));
        let tally = match plan.is_parallel() {
            true => threads::map(jobs, run).into_iter().sum::<Result<Tally>>()?,
            false => jobs.map(run).sum::<Result<Tally>>()?,
        };
        if tally.codes == 0 {
            break false;
        }
        (level, reached) = (level + 1, reached + tally.codes);
        watch(reached)?;
        loss = (loss + plan.sweep_cost(tally.tiles)).saturating_sub(plan.queue_cost(tally.codes));
        if loss > plan.patience() || level == Planes::MAX_LEVEL {
            break true;
        }
        if (level + 1).is_power_of_two() && level >= plan.planned_levels() {
            let work = format_args!("a table with answers above {level}");
            let need = plan.set_bytes() * u64::from(level.ilog2() + 6);
            claim.grow_to(need, work)?;
        }
        std::mem::swap(&mut frontier, &mut next);
        std::mem::swap(&mut awake, &mut woken);
    };
    drop((frontier, next));
    regions.iter_mut().for_each(|region| region.sources = Vec::new());

    claim.shrink_to(regions.iter().map(Region::bytes).sum());
    let planes = Planes::new(vectors, plan, regions, origins, level, claim);
    if !thin {
        return Ok(Outcome::Planes(planes));
    }
    let front = Front { level, reached, queue: None };
    planes.into_cells()?.resume(puzzle, front, watch).map(Outcome::Cells)
}
