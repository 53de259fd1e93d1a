//! Divides the work into *stages*, which run one after another. Rising levels have a stage for each
//! par, and other designs have one stage.

use std::ops::RangeInclusive;

use super::rejection::Rejection;
use super::{Condition, Designer};
use crate::Result;
use crate::hash::{fold, mix};

#[derive(Clone)]
pub(super) struct Stage {
    pub par: RangeInclusive<u32>,
    pub count: usize,
    pub seed: u64,
}

impl Stage {
    /// A condition that no level of these pars can meet, whatever its lock.
    pub fn contradiction(&self, wanted: &Designer, has_deadends: bool) -> Option<Rejection> {
        let highest = *self.par.end();
        Some(Rejection::Unmet(if self.par.is_empty() {
            Condition::Par
        } else if wanted.min_detour > 0 && (!has_deadends || highest <= wanted.min_detour) {
            Condition::Detour
        } else if wanted.max_routes == Some(0) {
            Condition::Routes
        } else if highest < wanted.min_runs {
            Condition::Runs
        } else {
            return None;
        }))
    }

    /// The stage that follows when `made` levels are made. They must be fewer than all.
    pub fn after(made: usize, wanted: &Designer) -> Result<Self> {
        let Designer { ref par, count, seed, rising, .. } = *wanted;
        if !rising || par.is_empty() {
            return Ok(Self { par: par.clone(), count, seed });
        }
        ensure!(*par.end() < u32::MAX, Invalid, "for a rising par, the range needs an upper end");

        // Level `n`, counted from 0, is `n * climb / gaps` above the least par, to the nearest turn.
        // So 8 levels from 3 to 5 have the pars 3 3 4 4 4 4 5 5. After two of them `risen` is 1, and
        // `first_higher`, which solves the same formula for `n`, is 6.
        let climb = u128::from(par.end() - par.start());
        let gaps = (count as u128).saturating_sub(1).max(1);
        let risen = (made as u128 * climb + gaps / 2) / gaps;
        let first_higher = match climb {
            0 => count as u128,
            _ => ((risen + 1) * gaps - gaps / 2).div_ceil(climb),
        };
        let par = par.start() + risen as u32;
        Ok(Self {
            par: par..=par,
            count: first_higher.min(count as u128) as usize - made,
            seed: fold(mix(seed), par.into()),
        })
    }
}
