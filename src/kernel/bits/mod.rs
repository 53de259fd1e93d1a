//! The bit-parallel kernel: a breadth-first search in which a set of codes is a set of bits, so
//! that one vector operation turns a wheel on 512 codes at once.
//!
//! # A worked example
//!
//! Take two wheels of four that do not wrap, with a dead end at `01`. A set of codes is 16 bits,
//! shown here in groups by the first wheel. Turning the second wheel shifts by 1, with a mask that
//! stops bits from crossing into the next group. Turning the first wheel shifts by 4.
//!
//! ```text
//!                            0*   1*   2*   3*
//! unseen                     ..11 1111 1111 1111    neither reached nor dead
//! frontier, level 0          1... .... .... ....
//! its four shifts, ORed      .1.. 1... .... ....
//! AND unseen: level 1        .... 1... .... ....    the dead end drops out
//! the same again: level 2    .... .1.. 1... ....
//! ```
//!
//! So a level is `next = spread(frontier) & unseen`, and the search ends when that is empty.
//!
//! # The parts of a set
//!
//! ```text
//! |                 region 0                  |  region 1 ...    one thread's job for a level
//! |  block 0 (000***)   |  block 1 (001***)   |                  the settings of the last wheels
//! |   tile   |   tile   |   tile   |   tile   |                  1 to 3 vectors, held in registers
//! ```
//!
//! Turning one of a block's own wheels is a masked shift, and turning an earlier wheel just reads
//! another block (`plan`, `shifts`). A block pulls from its neighbours, so threads never share a
//! write, and only blocks beside the frontier are visited (`sweep`).
//!
//! Where all wheels are of even size, codes alternate like the squares of a chessboard and a level
//! has one colour. Neighbouring blocks are then *twins*, which trade codes so that each holds one
//! colour. All blocks of a colour make a *layer*, and a level sweeps only its own (`twins`).
//!
//! ```text
//! block 0   A0 a1 A2 a3        even layer   A0 B1 A2 B3        capitals are an even
//! block 1   b0 B1 b2 B3   =>   odd layer    b0 a1 b2 a3        number of turns away
//! ```
//!
//! # From planes to cells
//!
//! Writing each level into bytes would cost more than finding it. Instead bit `p` of every code's
//! level is kept in a set of its own, *plane* `p`. Levels count in Gray code, which changes one
//! bit at a time, so each level flips one plane for all the codes that are still unseen. A code
//! keeps the pattern of the level that reached it.
//!
//! ```text
//! level that reached the code    1  2  3  4
//! plane 2                        0  0  0  1        binary bit 2 = plane 2
//! plane 1                        0  1  1  1        binary bit 1 = plane 2 ^ plane 1
//! plane 0                        1  1  0  0        binary bit 0 = plane 2 ^ plane 1 ^ plane 0
//! ```
//!
//! At the end, those XORs and a transposition turn 512 codes at a time into cells (`cells`).
//!
//! A sweep costs the same however thin the frontier, so a maze is left for the queue to finish.

mod aligned;
mod cells;
mod plan;
mod planes;
mod region;
mod shifts;
mod sweep;
mod twins;
mod wave;

use fearless_simd::Level;

pub(super) use {plan::SweepPlan, planes::Planes};

use super::queue::Front;
use super::{Dense, Job};
use crate::Result;
use region::Region;
use wave::Wave;

/// How a search ended.
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and it is used at once")]
pub(super) enum Ended {
    Finished(Planes),
    /// The frontier grew too thin, and the queue is to go on from here.
    Thin(Dense, Front),
}

pub(super) fn search(vectors: Level, job: Job<'_>, plan: SweepPlan) -> Result<Ended> {
    let mut claim = job.claim(plan.memory(0))?;
    let origins: Vec<u64> = job.puzzle.live_origins().collect();
    let mut wave = Wave::new(&plan, job.puzzle.dead(), &origins, job.limits)?;
    let mut level = 0;
    let mut reached = origins.len() as u64;
    // How many cycles the queue would have saved lately.
    let mut loss = 0u64;
    let patience = plan.patience(job.puzzle.dead().count());
    let is_thin = loop {
        let tally = wave.advance(vectors, &plan, level + 1, job.limits)?;
        if tally.codes == 0 {
            break false;
        }
        // A frontier that is still multiplying will not stay thin.
        let is_booming = tally.codes > 2 * reached;
        let is_nearly_done = job.most_turns - level < 32;
        level += 1;
        reached += tally.codes;
        job.report(reached)?;
        if level >= job.most_turns {
            break false;
        }
        loss = (loss + plan.sweep_cost(tally.tiles)).saturating_sub(plan.queue_cost(tally.codes));
        let is_queue_faster = loss > patience && !is_booming && !is_nearly_done;
        if is_queue_faster || level == Planes::MAX_LEVEL {
            break true;
        }
        // The next level needs one more plane than was claimed.
        if (level + 1).is_power_of_two() && level >= plan.planned_levels() {
            let work = format_args!("a table with answers above {level}");
            claim.grow_to(plan.set_bytes() * u64::from(level.ilog2() + 6), work)?;
        }
    };

    let regions = wave.into_regions();
    claim.shrink_to(regions.iter().map(Region::bytes).sum());
    let planes = Planes::new(vectors, plan, regions, origins, level, claim);
    if is_thin {
        Ok(Ended::Thin(planes.into_dense()?, Front { level, reached, queue: None }))
    } else {
        Ok(Ended::Finished(planes))
    }
}
