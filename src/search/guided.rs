//! A* for a lock with custom moves, estimating by the closed form.
//!
//! A turn lowers that estimate by at most 1, but can raise it by any amount. The open set is
//! therefore a heap, instead of the few stacks that default moves need.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::allowance::{Allowance, Stopped};
use super::marks::Marks;
use super::side::{Meeting, Side};
use crate::closed_form::ClosedForm;
use crate::format::UNREACHABLE;

/// Most searches end within this many codes, before one from the other end has begun.
const HEAD_START: u64 = 128;

/// One end of a search, and the closed form of the way from its codes to the other end.
pub(super) struct GuidedSide<'a, M> {
    side: &'a mut Side<M>,
    form: ClosedForm<'a>,
    /// The least bound goes first, and among equals the longest route.
    open: BinaryHeap<(Reverse<u32>, u32, u64)>,
}

pub(super) fn one_way<M: Marks>(
    mut search: GuidedSide<'_, M>,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>, Stopped> {
    loop {
        allowance.poll()?;
        allowance.spend(|| search.bytes())?;
        if let Break(end) = search.expand() {
            return Ok(end);
        }
    }
}

/// Two searches take turns, and whichever ends first has the answer. An end that is walled in, or
/// hemmed in by non-wrapping wheels, soon runs out of codes or finds its way round.
pub(super) fn both_ways<M: Marks>(
    mut searches: [GuidedSide<'_, M>; 2],
    allowance: &mut Allowance,
) -> Result<Option<Meeting>, Stopped> {
    loop {
        let turn = usize::from(allowance.expanded > HEAD_START && allowance.expanded % 2 == 1);
        allowance.poll()?;
        allowance.spend(|| searches.iter().map(GuidedSide::bytes).sum())?;
        if let Break(end) = searches[turn].expand() {
            return Ok(end);
        }
    }
}

impl<'a, M: Marks> GuidedSide<'a, M> {
    pub fn new(side: &'a mut Side<M>, form: ClosedForm<'a>) -> Self {
        let bounds = side.frontier.iter().map(|&code| (Reverse(form.turns(code)), 0, code));
        let open = bounds.filter(|&(Reverse(bound), ..)| bound != UNREACHABLE).collect();
        Self { side, form, open }
    }

    /// The bytes in use, with room for the heap to double.
    fn bytes(&self) -> u64 {
        self.side.bytes() + 32 * self.open.len() as u64
    }

    /// Expands the most promising code. Breaks with the search's result when there is one.
    fn expand(&mut self) -> ControlFlow<Option<Meeting>> {
        let Self { side: Side { steps, marks, depth, .. }, form, open } = self;
        let (bound, turns, code) = loop {
            match open.pop() {
                Some((Reverse(bound), turns, code)) if marks.is(code, turns) => {
                    break (bound, turns, code);
                }
                Some(_) => {}
                None => return Break(None),
            }
        };
        // Only the other end has a closed form of 0.
        if bound == turns {
            return Break(Some(Meeting { code, turns }));
        }
        let turns = turns + 1;
        *depth = turns.max(*depth);
        steps.each(code, |next, _| {
            if marks.lower(next, turns) {
                let left = form.turns(next);
                if left != UNREACHABLE {
                    open.push((Reverse(turns.saturating_add(left)), turns, next));
                }
            }
        });
        Continue(())
    }
}
