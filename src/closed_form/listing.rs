//! Computes the closed form for a whole block of codes, which is many times as fast as one code at
//! a time.
//!
//! A *block* is all the settings of the last few wheels. Those wheels contribute the same terms in
//! every block, so the terms are computed once.

use super::ClosedForm;
use super::groups::Groups;
use crate::format::UNREACHABLE;
use crate::limits::Claim;
use crate::lock::Digits;
use crate::{Limits, Result};

/// Listing is about as quick as a search of the whole lock when it adds up this many numbers for
/// each code.
const QUICK_SUMS: u64 = 64;
/// A slower listing may add up this many numbers in all, which takes about a minute.
const MOST_SUMS: u64 = 1 << 40;

pub(crate) struct Listing<'a> {
    form: ClosedForm<'a>,
    parts: Parts,
    _claim: Claim,
}

enum Parts {
    /// For each origin, its digits, and how many more turns each code takes than its block's first.
    DefaultMoves(Vec<(Digits, Vec<u32>)>),
    OwnMoves(Groups),
}

impl<'a> Listing<'a> {
    pub fn new(form: ClosedForm<'a>, limits: &Limits) -> Result<Self> {
        let lock = form.lock();
        ensure!(
            form.is_quick_to_list() || form.sums_for_each_code() <= MOST_SUMS / lock.codes(),
            Limit,
            "comparing {} solutions for each of {} codes would take too long",
            form.solutions(),
            lock.codes()
        );
        let work = "listing the closed form";
        if let Some(algebra) = &form.algebra {
            let claim = limits.claim(Groups::memory(lock, algebra), work)?;
            return Ok(Self {
                form,
                parts: Parts::OwnMoves(Groups::new(&form, algebra)),
                _claim: claim,
            });
        }
        let claim = limits.claim(4 * form.solutions() * lock.block_codes() as u64, work)?;
        let with_rises = |origin: Digits| {
            let rises =
                lock.block_sums(|wheel, digit| lock.gap(wheel, origin[wheel], digit).into());
            (origin, rises.into_iter().map(|rise| rise as u32).collect())
        };
        let parts = Parts::DefaultMoves(form.origins().map(with_rises).collect());
        Ok(Self { form, parts, _claim: claim })
    }

    /// Fills `values` for the block that begins at the code `first`.
    pub fn fill(&self, first: u64, values: &mut [u32]) {
        values.fill(UNREACHABLE);
        let origins = match &self.parts {
            Parts::OwnMoves(groups) => return groups.lower(&self.form, first, values),
            Parts::DefaultMoves(origins) => origins,
        };
        for (origin, rises) in origins {
            let base = self.form.lock().free_turns(origin, first);
            for (value, &rise) in values.iter_mut().zip(rises) {
                *value = base.wrapping_add(rise).min(*value);
            }
        }
    }
}

impl ClosedForm<'_> {
    /// Whether a [`Listing`] goes through the lock about as fast as a search would, or faster.
    pub fn is_quick_to_list(&self) -> bool {
        self.sums_for_each_code() <= QUICK_SUMS
    }

    /// Roughly how many 16-bit numbers a [`Listing`] adds up for each code.
    fn sums_for_each_code(&self) -> u64 {
        let sums_for_origin = match &self.algebra {
            Some(algebra) => Groups::sums_for_each_code(self.lock(), algebra),
            // These are twice as wide, and so take as long as two.
            None => 2,
        };
        sums_for_origin.saturating_mul(self.setup.origins().count() as u64)
    }
}
