//! A* toward the codes that are a few turns from the target, for when dead ends surround the
//! target.
//!
//! The plain estimate ignores dead ends, so A* tries every direct route before it accepts a detour.
//! Every route passes through the *perimeter*, which is the codes at one true distance from the
//! target. The distance to the nearest perimeter code is therefore also a lower bound, and a
//! tighter one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::allowance::{Allowance, Stopped};
use super::marks::Marks;
use super::side::{Meeting, Side};
use crate::lock::Digits;
use crate::{Lock, Result};

/// A larger perimeter makes each estimate too slow.
pub(super) const MAX_CODES: usize = 8192;
/// With a good bound A* runs nearly straight, so it gives up after this many codes and ten a turn.
const PATIENCE: u64 = 256;

/// Searches from `near` to the frontier of `far`. Gives `Continue` if it gives up.
pub(super) fn search<M: Marks>(
    lock: Lock<'_>,
    near: &mut Side<M>,
    far: &Side<M>,
    allowance: &mut Allowance,
) -> Result<ControlFlow<Option<Meeting>>, Stopped> {
    let perimeter: Vec<Digits> = far.frontier.iter().map(|&code| lock.digits(code)).collect();
    let distances = |code| {
        let digits = lock.digits(code);
        let distance = move |to: &Digits| {
            (0..lock.width()).map(|wheel| lock.gap(wheel, digits[wheel], to[wheel])).sum::<u32>()
        };
        perimeter.iter().map(move |to| (distance(to), to))
    };
    // The least bound goes first, and among equals the longest route.
    let mut open: BinaryHeap<_> = near.frontier.iter().map(|&code| (Reverse(0), 0, code)).collect();
    let mut expanded = 0;
    while let Some((Reverse(bound), turns, code)) = open.pop() {
        if !near.marks.is(code, turns) {
            continue;
        }
        if let Some(left) = far.marks.get(code) {
            return Ok(Break(Some(Meeting { code, turns: turns + left })));
        }
        expanded += 1;
        if expanded > PATIENCE + 10 * u64::from(bound) {
            return Ok(Continue(()));
        }
        // An estimate goes through the whole perimeter, so it counts as that much more work.
        for _ in 0..=perimeter.len() / 16 {
            allowance.spend(|| near.bytes() + far.bytes() + 32 * open.len() as u64)?;
        }

        // A turn changes each distance by at most 1. So only the perimeter's codes that are less
        // than 2 farther than its nearest can be nearer to a neighbour than that one is.
        let mut nearby: Vec<(u32, &Digits)> = distances(code).collect();
        let nearest = nearby.iter().map(|way| way.0).min().unwrap_or(0);
        nearby.retain(|way| way.0 < nearest + 2);
        let Side { steps, marks, depth, .. } = &mut *near;
        *depth = (turns + 1).max(*depth);
        steps.each_default(code, |next, wheel, from, to| {
            if marks.lower(next, turns + 1) {
                let after = |&(distance, aim): &(u32, &Digits)| {
                    distance + lock.gap(wheel, to, aim[wheel]) - lock.gap(wheel, from, aim[wheel])
                };
                let estimate = nearby.iter().map(after).min().unwrap_or(0);
                open.push((Reverse(turns + 1 + estimate), turns + 1, next));
            }
        });
    }
    Ok(Break(None))
}
