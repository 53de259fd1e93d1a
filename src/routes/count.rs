//! Counts routes by handing each code's count on to its neighbours that are one turn nearer.
//!
//! Only two levels are held at a time, so the memory follows the widest level.

use rustc_hash::FxHashMap;

use super::{Question, RouteCount, leads_nowhere};
use crate::Result;
use crate::lock::Steps;

const WORK: &str = "counting the shortest routes";

pub(super) fn by_levels(question: Question<'_>) -> Result<RouteCount> {
    let Question { setup, code, turns, value, limits } = question;
    let steps = Steps::new(setup.lock, !setup.has_goals());
    let mut neighbours = Vec::new();
    // The codes of one level, each with the number of ways that lead to it.
    let mut level = FxHashMap::from_iter([(code, 1u128)]);
    let mut _level_claim = limits.empty_claim();
    for turns in (0..turns).rev() {
        let mut nearer = FxHashMap::<u64, u128>::default();
        let mut claim = limits.empty_claim();
        claim.reserve_map(&mut nearer, level.len(), WORK)?;
        for (code, count) in level {
            limits.poll()?;
            neighbours.clear();
            steps.each(code, |next, _| neighbours.push(next));
            let mut leads_on = false;
            for &next in &neighbours {
                if value(next)? != turns {
                    continue;
                }
                leads_on = true;
                claim.reserve_map(&mut nearer, 1, WORK)?;
                let ways = nearer.entry(next).or_insert(0);
                // Every one of these ways goes on to an origin, so the total would overflow too.
                let Some(sum) = ways.checked_add(count) else { return Ok(RouteCount::TooMany) };
                *ways = sum;
            }
            if !leads_on {
                return Err(leads_nowhere());
            }
        }
        level = nearer;
        _level_claim = claim;
    }
    let total = level.into_values().try_fold(0, u128::checked_add);
    Ok(total.map_or(RouteCount::TooMany, RouteCount::Exactly))
}
