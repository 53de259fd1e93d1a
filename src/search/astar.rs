//! A*. Costs are small integers, so the open set is a stack for each bound: among ties the
//! newest code goes first, which runs straight at the target when nothing is in the way.

use std::ops::ControlFlow::{self, Break, Continue};

use super::marks::Marks;
use super::side::{Allowance, Meeting, Side};
use crate::Result;
use crate::lock::{Digits, Lock};

pub(super) fn one_way<M: Marks>(
    lock: Lock<'_>,
    near: &mut Side<M>,
    target: u64,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>> {
    let mut run = Run::new(lock, near, Some(target));
    loop {
        allowance.spend(|| run.side.bytes())?;
        if let Break(end) = run.expand() {
            return Ok(end);
        }
    }
}

/// Whichever side ends first has the answer. The flood from the target heads for the origin, so
/// that besides exhausting a walled-in target it gets round a half-walled one, which would make
/// the near side try every direct route first.
pub(super) fn both_ways<M: Marks>(
    lock: Lock<'_>,
    near: &mut Side<M>,
    far: &mut Side<M>,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>> {
    let origin = near.frontier.first().copied().filter(|_| near.frontier.len() == 1);
    let target = far.frontier.first().copied();
    let mut runs = [Run::new(lock, near, target), Run::new(lock, far, origin)];
    loop {
        // Most searches end within this head start, and never pay for the flood.
        let turn = usize::from(allowance.expanded > 128 && allowance.expanded % 2 == 1);
        allowance.spend(|| runs.iter().map(|run| run.side.bytes()).sum())?;
        if let Break(end) = runs[turn].expand() {
            return Ok(end);
        }
    }
}

struct Run<'a, M> {
    lock: Lock<'a>,
    side: &'a mut Side<M>,
    target: Option<u64>,
    /// The target's digits, if distances to it can be estimated.
    aim: Option<Digits>,
    /// No route is shorter than this.
    bound: usize,
}

impl<'a, M: Marks> Run<'a, M> {
    fn new(lock: Lock<'a>, side: &'a mut Side<M>, target: Option<u64>) -> Self {
        let aim = target.filter(|_| lock.has_default_moves()).map(|code| lock.digits(code));
        let mut least = usize::MAX;
        for &code in &side.frontier {
            let bound = aim.map_or(0, |aim| lock.free_turns(&aim, code)) as usize;
            reserve(&mut side.open, &mut side.open_end, bound);
            side.open[bound].push((code, 0));
            least = least.min(bound);
        }
        Self { lock, side, target, aim, bound: least }
    }

    /// Expands the most promising code. Breaks with the search's result when there is one.
    #[inline(always)]
    fn expand(&mut self) -> ControlFlow<Option<Meeting>> {
        let Side { links, marks, open, open_end, depth, .. } = &mut *self.side;
        let (code, turns) = loop {
            if self.bound >= *open_end {
                return Break(None);
            }
            match open[self.bound].pop() {
                Some((code, turns)) if marks.is(code, turns) => break (code, turns),
                Some(_) => {}
                None => self.bound += 1,
            }
        };
        if Some(code) == self.target {
            return Break(Some(Meeting { code, turns }));
        }
        let (lock, bound, turns) = (self.lock, self.bound, turns + 1);
        *depth = turns.max(*depth);
        let estimate = self.aim.as_ref().map(|aim| (aim, lock.digits(code)));
        links.each(
            code,
            #[inline(always)]
            |next, play| {
                if marks.lower(next, turns) {
                    let mut bound = bound + 1;
                    if let Some((aim, digits)) = &estimate {
                        let (wheel, digit) = (play / 2, digits[play / 2]);
                        bound +=
                            lock.gap(wheel, links.steps.turned(digit, play), aim[wheel]) as usize;
                        bound -= lock.gap(wheel, digit, aim[wheel]) as usize;
                    }
                    reserve(open, open_end, bound);
                    open[bound].push((next, turns));
                }
            },
        );
        Continue(())
    }
}

#[inline(always)]
fn reserve(open: &mut Vec<Vec<(u64, u32)>>, open_end: &mut usize, bound: usize) {
    if bound >= *open_end {
        *open_end = bound + 1;
        open.resize_with(open.len().max(bound + 1), Vec::new);
    }
}
