//! Breadth-first search, from one end or from both.

use super::allowance::{Allowance, Stopped};
use super::marks::Marks;
use super::side::{Meeting, Side};
use crate::Result;

pub(super) fn one_way<M: Marks>(
    near: &mut Side<M>,
    target: u64,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>, Stopped> {
    while !near.frontier.is_empty() {
        if let Some(code) = grow(near, 0, allowance, |code| code == target)? {
            return Ok(Some(Meeting { code, turns: near.depth }));
        }
    }
    Ok(None)
}

pub(super) fn both_ways<M: Marks>(
    near: &mut Side<M>,
    far: &mut Side<M>,
    allowance: &mut Allowance,
) -> Result<Option<Meeting>, Stopped> {
    let mut small = near;
    let mut large = far;
    loop {
        if small.frontier.len() > large.frontier.len() {
            std::mem::swap(&mut small, &mut large);
        }
        if small.frontier.is_empty() {
            return Ok(None);
        }
        // The sides have not met before, so the first shared code is on the other's frontier.
        let shared = |code| large.marks.get(code).is_some();
        if let Some(code) = grow(small, large.bytes(), allowance, shared)? {
            return Ok(Some(Meeting { code, turns: small.depth + large.depth }));
        }
    }
}

/// Adds a level, stopping early at a new code that is `wanted`.
#[inline(always)]
pub(super) fn grow<M: Marks>(
    side: &mut Side<M>,
    other_bytes: u64,
    allowance: &mut Allowance,
    wanted: impl Fn(u64) -> bool,
) -> Result<Option<u64>, Stopped> {
    side.depth += 1;
    side.next.clear();
    for at in 0..side.frontier.len() {
        allowance.spend(|| side.bytes() + other_bytes)?;
        let Side { steps, marks, next, depth, frontier, .. } = &mut *side;
        let mut found = None;
        steps.each(
            frontier[at],
            #[inline(always)]
            |code, _| {
                if marks.add(code, *depth) {
                    next.push(code);
                    found = found.or(wanted(code).then_some(code));
                }
            },
        );
        if found.is_some() {
            return Ok(found);
        }
    }
    std::mem::swap(&mut side.frontier, &mut side.next);
    Ok(None)
}
