//! Picks seeded random codes of a given difficulty.
//!
//! Each matching code gets a *ticket*, which is a hash of the seed and the code, and the lowest
//! tickets win. The result therefore does not depend on the layout or the threads.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard};

use crate::closed_form::{Derivation, Listing};
use crate::format::UNREACHABLE;
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::table::Scan;
use crate::{Code, Limits, Pick, Puzzle, Result, Table, threads};

/// Before a draw of more codes than this, those that fit are counted, to learn the memory it needs.
const FEW_CODES: usize = 1 << 12;

pub(crate) fn draw(table: &Table<'_>, pick: &Pick) -> Result<Vec<Code>> {
    let limits = table.limits;
    table.check_listable()?;
    let derivation;
    let mut free_turns = None;
    if pick.min_detour > 0 {
        if table.deadend_count() == 0 {
            return Ok(Vec::new());
        }
        derivation = Derivation::of(table.lock());
        free_turns = Some(match derivation.stored_form(table.setup) {
            Ok(form) if form.is_exact() && form.is_quick_to_list() => {
                FreeTurns::ClosedForm(Listing::new(form, limits)?)
            }
            _ => FreeTurns::Searched(Job::new(&Puzzle::of(table.setup), limits).dense()?),
        });
    }
    let scan = Scan::new(table)?;
    let picker = Picker { scan: &scan, pick, free_turns, limits };

    let most_fitting = if pick.count > FEW_CODES { picker.count_fitting()? } else { u64::MAX };
    let winners = Mutex::new(Winners::new(pick.count, most_fitting, limits)?);
    for round in scan.rounds() {
        let entered = threads::map(round, |blocks| picker.enter(blocks, &winners));
        entered.into_iter().collect::<Result<()>>()?;
    }
    Ok(winners.into_inner().expect("no job has panicked").into_codes())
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

struct Picker<'a> {
    scan: &'a Scan<'a>,
    pick: &'a Pick,
    free_turns: Option<FreeTurns<'a>>,
    limits: &'a Limits,
}

impl Picker<'_> {
    fn count_fitting(&self) -> Result<u64> {
        let count_among = |blocks| {
            let fits = self.fits();
            let mut count = 0;
            self.each_block(blocks, |_, values| {
                count += values.iter().filter(|&&turns| fits(turns)).count() as u64;
            })?;
            Ok(count)
        };
        let rounds = self.scan.rounds().into_iter();
        rounds.flat_map(|round| threads::map(round, count_among)).sum()
    }

    /// Enters the codes that fit in the draw, from some blocks.
    fn enter(&self, blocks: Range<u64>, winners: &Mutex<Winners>) -> Result<()> {
        let locked = || -> MutexGuard<'_, Winners> { winners.lock().expect("no job has panicked") };
        let mut bar = locked().bar;
        let mut tickets = Vec::new();
        self.each_block(blocks, |first, values| {
            self.find_tickets(first, values, bar, &mut tickets);
            if !tickets.is_empty() {
                let mut winners = locked();
                for ticket in tickets.drain(..) {
                    winners.add(ticket);
                }
                bar = winners.bar;
            }
        })
    }

    /// Visits the first code and the values of each block in which a code may fit. A code with too
    /// little detour shows as unreachable.
    fn each_block(&self, blocks: Range<u64>, mut visit: impl FnMut(u64, &[u32])) -> Result<()> {
        self.limits.poll()?;
        let fits = self.fits();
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
            visit(first, &values);
        }
        Ok(())
    }

    /// Adds the tickets of one block that fit and are under the bar. This loop takes most of the
    /// time, and only in a function of its own does it keep the hash's constants in registers.
    #[inline(never)]
    fn find_tickets(&self, first: u64, values: &[u32], bar: u64, tickets: &mut Vec<Ticket>) {
        let ticket_of = self.pick.tickets();
        let fits = self.fits();
        // Hardly any ticket is low enough, so that test is well predicted and goes first. Whether
        // a code fits is not, and `black_box` keeps the compiler from asking that sooner.
        for (code, turns) in (first..).zip(values) {
            let ticket = ticket_of(code);
            if ticket.0 <= bar && fits(*std::hint::black_box(turns)) {
                std::hint::cold_path();
                tickets.push(ticket);
            }
        }
    }

    /// Tests a cell's value against the turns that were asked for, with no branch.
    fn fits(&self) -> impl Fn(u32) -> bool {
        let least = *self.pick.turns.start();
        let most = (UNREACHABLE - 1).min(*self.pick.turns.end());
        move |turns| (turns >= least) & (turns <= most)
    }
}

type Ticket = (u64, Code);

/// The `count` lowest tickets so far. Up to half as many again are kept between two sortings.
struct Winners {
    count: usize,
    /// All its memory is claimed at the outset, and it never grows.
    tickets: Vec<Ticket>,
    /// No higher ticket can win.
    bar: u64,
    _claim: Claim,
}

impl Winners {
    fn new(count: usize, most_fitting: u64, limits: &Limits) -> Result<Self> {
        let room = (count as u64).saturating_add(count as u64 / 2 + 1).min(most_fitting);
        let mut tickets = Vec::new();
        let mut claim = limits.empty_claim();
        claim.reserve(
            &mut tickets,
            room.try_into().unwrap_or(usize::MAX),
            "picking this many codes",
        )?;
        Ok(Self { count, tickets, bar: u64::MAX, _claim: claim })
    }

    fn add(&mut self, ticket: Ticket) {
        if ticket.0 > self.bar {
            return;
        }
        self.tickets.push(ticket);
        if self.tickets.len() == self.tickets.capacity() {
            self.keep_lowest();
        }
    }

    fn keep_lowest(&mut self) {
        if self.tickets.len() > self.count {
            self.bar = self.tickets.select_nth_unstable(self.count).1.0;
            self.tickets.truncate(self.count);
        }
    }

    fn into_codes(mut self) -> Vec<Code> {
        self.keep_lowest();
        self.tickets.sort_unstable();
        // Collecting reuses the tickets' memory.
        let mut codes: Vec<Code> = self.tickets.into_iter().map(|(_, code)| code).collect();
        codes.shrink_to_fit();
        codes
    }
}
