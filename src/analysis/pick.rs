//! Seeded draws of codes by difficulty.
//!
//! Each code that fits gets a *ticket*, a hash of the seed and the code, and the lowest tickets
//! win. So the draw does not depend on the layout or the threads.

use std::ops::Range;

use super::scan::Scan;
use crate::closed_form::{Derivation, Listing};
use crate::format::UNREACHABLE;
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::{Code, Limits, Pick, Puzzle, Result, Table, threads};

impl Table<'_> {
    /// Draws different codes, uniformly and in random order. If too few fit, it gives them all.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let codes = file.table()?.pick(&lockbase::Pick::new(6..=6).min_detour(2))?;
    /// assert_eq!(codes, [lockbase::Code(202)]);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` if the lock is too large to list, or the draw needs more memory than there is.
    pub fn pick(&self, pick: &Pick) -> Result<Vec<Code>> {
        self.pick_within(pick, &Limits::new())
    }

    /// [`pick`](Self::pick), within limits.
    ///
    /// # Errors
    ///
    /// As [`pick`](Self::pick), and `Cancelled` if the limits say so.
    pub fn pick_within(&self, pick: &Pick, limits: &Limits) -> Result<Vec<Code>> {
        self.check_listable()?;
        let derivation;
        let mut free_turns = None;
        if pick.min_detour > 0 {
            if self.deadend_count() == 0 {
                return Ok(Vec::new());
            }
            derivation = Derivation::of(self.lock());
            free_turns = Some(match derivation.closed_form(self.setup) {
                Ok(form) if form.is_exact() && form.is_quick_to_list() => {
                    FreeTurns::ClosedForm(Listing::new(form, limits)?)
                }
                _ => FreeTurns::Searched(Job::new(&Puzzle::of(self.setup), limits).dense()?),
            });
        }
        let scan = Scan::new(self, limits)?;
        let draw = Draw { scan: &scan, pick, free_turns, limits };

        let mut winners = Winners::new(pick.count, u64::MAX, limits);
        for round in scan.rounds() {
            for found in threads::map(round, |blocks| draw.among(blocks, winners.bar)) {
                for ticket in found?.tickets {
                    winners.add(ticket)?;
                }
            }
        }
        winners.tickets.sort_unstable();
        Ok(winners.tickets.into_iter().take(pick.count).map(|(_, code)| code).collect())
    }
}

/// What each code would take with no dead ends.
#[allow(clippy::large_enum_variant, reason = "a draw has only one")]
enum FreeTurns<'a> {
    ClosedForm(Listing<'a>),
    Searched(Dense),
}

impl FreeTurns<'_> {
    fn fill(&self, first: u64, values: &mut [u32]) {
        match self {
            Self::ClosedForm(listing) => listing.fill(first, values),
            Self::Searched(dense) => {
                let cells = dense.cells();
                for (code, value) in (first..).zip(values) {
                    *value = cells.get(code);
                }
            }
        }
    }
}

struct Draw<'a> {
    scan: &'a Scan<'a>,
    pick: &'a Pick,
    free_turns: Option<FreeTurns<'a>>,
    limits: &'a Limits,
}

impl Draw<'_> {
    fn among(&self, blocks: Range<u64>, bar: u64) -> Result<Winners> {
        self.limits.poll()?;
        let fits = self.fits();
        let mut winners = Winners::new(self.pick.count, bar, self.limits);
        let mut values = vec![0; self.scan.block_codes];
        let mut free = vec![0; self.scan.block_codes];
        for block in blocks {
            self.scan.fill(block, &mut values);
            if !values.iter().fold(false, |any, &turns| any | fits(turns)) {
                continue;
            }
            let first = block * self.scan.block_codes as u64;
            if let Some(free_turns) = &self.free_turns {
                free_turns.fill(first, &mut free);
                for (turns, &free) in values.iter_mut().zip(&free) {
                    let is_too_direct = turns.saturating_sub(free) < self.pick.min_detour;
                    *turns = if is_too_direct { UNREACHABLE } else { *turns };
                }
            }
            self.enter(first, &values, &mut winners)?;
        }
        Ok(winners)
    }

    /// Enters the codes that fit in the draw, from one block. This loop takes most of the time,
    /// and only in a function of its own does it keep the hash's constants in registers.
    #[inline(never)]
    fn enter(&self, first: u64, values: &[u32], winners: &mut Winners) -> Result<()> {
        let ticket_of = self.pick.tickets();
        let fits = self.fits();
        // Hardly any ticket is low enough, so that test is well predicted and goes first. Whether
        // a code fits is not, and `black_box` keeps the compiler from asking that sooner.
        for (code, turns) in (first..).zip(values) {
            let ticket = ticket_of(code);
            if ticket.0 <= winners.bar && fits(*std::hint::black_box(turns)) {
                winners.add(ticket)?;
            }
        }
        Ok(())
    }

    /// Tests a cell's value against the turns that were asked for, with no branch.
    fn fits(&self) -> impl Fn(u32) -> bool {
        let least = *self.pick.turns.start();
        let most = (UNREACHABLE - 1).min(*self.pick.turns.end());
        move |turns| (turns >= least) & (turns <= most)
    }
}

/// The `count` lowest tickets so far. Up to as many again are kept between two sortings.
struct Winners {
    count: usize,
    tickets: Vec<(u64, Code)>,
    /// No higher ticket can win.
    bar: u64,
    claim: Claim,
}

impl Winners {
    fn new(count: usize, bar: u64, limits: &Limits) -> Self {
        Self { count, tickets: Vec::new(), bar, claim: limits.empty_claim() }
    }

    /// Few tickets get under the bar, so this stays out of the loop that tests them.
    #[cold]
    fn add(&mut self, ticket: (u64, Code)) -> Result<()> {
        self.claim.reserve(&mut self.tickets, 1, "drawing this many codes")?;
        self.tickets.push(ticket);
        if self.tickets.len() / 2 > self.count {
            self.bar = self.tickets.select_nth_unstable(self.count).1.0;
            self.tickets.truncate(self.count);
        }
        Ok(())
    }
}
