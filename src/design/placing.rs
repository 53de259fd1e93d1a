//! Places dead ends that make a candidate's shortest routes longer.
//!
//! A *layer* is all the codes that the shortest routes show after some number of turns. Every such
//! route passes through each layer, so blocking one forces a detour. The narrowest layer does that
//! with the fewest dead ends. Here the layers from `S` to `G` are `a`, `b` and `c`:
//!
//! ```text
//! . . . . .          . . . . .
//! . S a b .          . S # . .          4 turns become 6
//! . a b c .          . # . . .
//! . b c G .          . . . G .
//! ```
//!
//! This is repeated on the new routes. A layer that would cut the goal off completely is skipped.

use std::sync::Arc;

use super::candidate::Candidate;
use crate::format::UNREACHABLE;
use crate::kernel::Job;
use crate::limits::{Claim, zeroed};
use crate::lock::Steps;
use crate::puzzle::Random;
use crate::{Code, Limits, Result};

/// Placing gives up when this many layers in a row seal the goal off. Each takes a table to find
/// out, and in a maze there can be thousands.
const MOST_SEALING: usize = 8;
const WORK: &str = "placing dead ends";

type Layer = Vec<u64>;

pub(super) struct Placer<'a> {
    /// How many more dead ends it may place.
    left: u64,
    /// The layers that are known to seal the goal off. More dead ends cannot change that.
    sealing: Vec<Layer>,
    steps: Arc<Steps>,
    limits: &'a Limits,
}

impl<'a> Placer<'a> {
    pub fn new(candidate: &Candidate, most_deadends: u64, limits: &'a Limits) -> Self {
        let setup = candidate.puzzle.setup();
        let steps = Steps::new(setup.lock, !setup.has_goals());
        Self { left: most_deadends, sealing: Vec::new(), steps, limits }
    }

    /// Blocks one layer, which raises the candidate's par. Gives `false` if none can be blocked.
    pub fn block_a_layer(
        &mut self,
        candidate: &mut Candidate,
        random: &mut Random,
    ) -> Result<bool> {
        let mut claim = self.limits.empty_claim();
        let mut layers = Vec::new();
        for layer in self.layers_to_try(candidate, &mut claim)? {
            // Each width counts as up to a half more, so that one start can give many levels.
            layers.push((layer.len() as u64 * (64 + random.below(32)), layer));
        }
        layers.sort_by_key(|&(width, _)| width);
        for (_, layer) in layers.into_iter().take(MOST_SEALING) {
            self.limits.poll()?;
            let puzzle = candidate.puzzle.clone().deadend_codes(layer.iter().copied().map(Code))?;
            let table = Job::new(&puzzle, self.limits).dense()?;
            if table.cells().get(candidate.far_end) == UNREACHABLE {
                self.sealing.push(layer);
                continue;
            }
            self.left -= layer.len() as u64;
            candidate.puzzle = puzzle;
            candidate.table = Arc::new(table);
            return Ok(true);
        }
        Ok(false)
    }

    /// The layers between the two ends, but for those that are too wide or known to seal.
    fn layers_to_try(&self, candidate: &Candidate, claim: &mut Claim) -> Result<Vec<Layer>> {
        let cells = candidate.table.cells();
        let words = candidate.puzzle.lock().codes().div_ceil(64);
        claim.grow_by(8 * words, WORK)?;
        let mut seen: Vec<u64> = zeroed(words as usize)?;

        let mut layers = Vec::new();
        let mut layer = vec![candidate.far_end];
        for turns in (1..candidate.par()).rev() {
            let mut next = Vec::new();
            for &code in &layer {
                self.steps.each(code, |other, _| {
                    let word = &mut seen[(other / 64) as usize];
                    let bit = 1 << (other % 64);
                    if cells.get(other) == turns && *word & bit == 0 {
                        *word |= bit;
                        next.push(other);
                    }
                });
            }
            claim.grow_by(8 * next.capacity() as u64, WORK)?;
            layer = next;
            if layer.len() as u64 <= self.left {
                layer.sort_unstable();
                if !self.sealing.contains(&layer) {
                    layers.push(layer.clone());
                }
            }
        }
        Ok(layers)
    }
}
