//! A* for default moves. Costs are small integers, so the open set is one stack for each bound.
//! Among ties the newest code goes first, which leads straight to the target when nothing is in the
//! way.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use super::allowance::{Allowance, Stopped};
use super::marks::Marks;
use super::side::{Meeting, Side};
use crate::Result;
use crate::lock::{Digits, Lock, Steps, WHEEL_SLOTS};

/// Each open list begins with room for this many codes, which spares a short search its growing.
const OPEN_ROOM: usize = 64;

pub(super) fn one_way<M: Marks>(
    lock: Lock<'_>,
    near: &mut Side<M>,
    target: u64,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>, Stopped> {
    let targets = [target];
    let mut search = AStarSearch::new(lock, near, &targets);
    loop {
        allowance.spend(|| search.side.bytes())?;
        if let Break(end) = search.expand() {
            return Ok(end);
        }
    }
}

/// A* from the origins to the target, taking turns with A* the other way. Whichever ends first has
/// the answer. Gives `Continue` if neither has ended when `until` codes are expanded.
///
/// The search from the target soon runs out if the target is walled in. It also gets round a half
/// wall there at once, where the search from the origins would first try every direct route.
pub(super) fn both_ways<M: Marks>(
    lock: Lock<'_>,
    near: &mut Side<M>,
    far: &mut Side<M>,
    origins: &[u64],
    target: u64,
    until: u64,
    allowance: &mut Allowance,
) -> Result<ControlFlow<Option<Meeting>>, Stopped> {
    let targets = [target];
    let mut searches =
        [AStarSearch::new(lock, near, &targets), AStarSearch::new(lock, far, origins)];
    while allowance.expanded < until {
        // Most searches end within this head start, before the second one has begun.
        let turn = usize::from(allowance.expanded > 128 && allowance.expanded % 2 == 1);
        allowance.spend(|| searches.iter().map(|search| search.side.bytes()).sum())?;
        if let Break(end) = searches[turn].expand() {
            return Ok(Break(end));
        }
    }
    Ok(Continue(()))
}

struct AStarSearch<'a, M> {
    lock: Lock<'a>,
    side: &'a mut Side<M>,
    /// Default moves lead to the same neighbours in either direction.
    forward: Arc<Steps>,
    /// The search ends at the first of these, which ascend.
    targets: &'a [u64],
    /// The digits of a lone target, if distances to it can be estimated.
    aim: Option<Digits>,
    /// No route is shorter than this.
    bound: usize,
}

impl<'a, M: Marks> AStarSearch<'a, M> {
    fn new(lock: Lock<'a>, side: &'a mut Side<M>, targets: &'a [u64]) -> Self {
        let aim = match targets {
            &[target] if lock.has_default_moves() => Some(lock.digits(target)),
            _ => None,
        };
        let search = Self { lock, side, forward: Steps::new(lock, false), targets, aim, bound: 0 };
        let estimate = search.estimator();
        search.side.frontier.sort_by_cached_key(|&code| Reverse(estimate(code)));
        for list in &mut search.side.open {
            list.reserve(OPEN_ROOM);
        }
        search
    }

    fn estimator(&self) -> impl Fn(u64) -> usize + use<'a, M> {
        let lock = self.lock;
        let aim = self.aim;
        move |code| aim.map_or(0, |aim| lock.free_turns(&aim, code) as usize)
    }

    /// Moves on to the next bound, and opens the sources that have it. Gives `false` if no code is
    /// left.
    #[inline]
    fn raise_bound(&mut self) -> bool {
        let is_idle = self.side.open.iter().all(Vec::is_empty);
        self.bound += 1;
        if self.side.frontier.is_empty() {
            return !is_idle;
        }
        let estimate = self.estimator();
        let Side { frontier, open, .. } = &mut *self.side;
        if is_idle && let Some(&nearest) = frontier.last() {
            self.bound = estimate(nearest);
        }
        while let Some(code) = frontier.pop_if(|code| estimate(*code) == self.bound) {
            open[self.bound % 4].push((code, 0));
        }
        true
    }

    /// Expands the most promising code. Breaks with the search's result when there is one.
    #[inline(always)]
    fn expand(&mut self) -> ControlFlow<Option<Meeting>> {
        let (code, turns) = loop {
            if self.side.frontier.is_empty() {
                // Skip up to two empty lists. In a maze a branch on that would often be
                // mispredicted.
                let is_empty = |rise: usize| self.side.open[(self.bound + rise) % 4].is_empty();
                self.bound += usize::from(is_empty(0)) + usize::from(is_empty(0) & is_empty(1));
            }

            match self.side.open[self.bound % 4].pop() {
                Some((code, turns)) if self.side.marks.is(code, turns) => break (code, turns),
                None if !self.raise_bound() => return Break(None),
                _ => {}
            }
        };
        let Side { steps, marks, open, depth, .. } = &mut *self.side;
        if self.targets.binary_search(&code).is_ok() {
            return Break(Some(Meeting { code, turns }));
        }
        let lock = self.lock;
        let bound = self.bound;
        let turns = turns + 1;
        *depth = turns.max(*depth);
        let Some(aim) = &self.aim else {
            steps.each(
                code,
                #[inline(always)]
                |next, _| {
                    if marks.lower(next, turns) {
                        open[(bound + 1) % 4].push((next, turns));
                    }
                },
            );
            return Continue(());
        };
        self.forward.each_tabulated::<true>(
            code,
            #[inline(always)]
            |next, number, from| {
                if marks.lower(next, turns) {
                    let wheel = number / 2 % WHEEL_SLOTS;
                    let ahead = i32::from(aim[wheel]) - i32::from(from);
                    let rise = rise(lock, wheel, if number % 2 == 0 { ahead } else { -ahead });
                    open[(bound + rise) % 4].push((next, turns));
                }
            },
        );
        Continue(())
    }
}

/// How much the bound rises when a wheel turns one step, if its aim lies `ahead` steps that way.
#[inline(always)]
fn rise(lock: Lock<'_>, wheel: usize, ahead: i32) -> usize {
    if !lock.wraps(wheel) {
        return 2 * usize::from(ahead <= 0);
    }
    let size = lock.size(wheel) as i32;
    let ahead = if ahead <= 0 { ahead + size } else { ahead };
    (2 * ahead - size).clamp(0, 2) as usize
}
