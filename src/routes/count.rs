//! Counts routes by adding each code's count to its neighbours that are one turn nearer the origin.
//!
//! Only two levels are held at a time, so memory is proportional to the widest level.

use rustc_hash::FxHashMap;

use super::{Question, RouteCount, ValueSource, leads_nowhere};
use crate::Result;
use crate::lock::Steps;

const REPORT_EVERY: u64 = 1 << 10;
const WORK: &str = "counting the shortest routes";

pub(super) fn by_levels(question: Question<'_>) -> Result<RouteCount> {
    let Question { setup, code, turns, value, source, limits, report, .. } = question;
    let has_only_bounds = source == ValueSource::Bounds;
    let steps = Steps::new(setup.lock, !setup.has_goals());
    let mut neighbours = Vec::new();
    // The codes of one level, each with the number of ways that lead to it unless that overflows.
    let mut level = FxHashMap::from_iter([(code, Some(1u128))]);
    let mut visited = 0;
    let mut _level_claim = limits.empty_claim();
    for turns in (0..turns).rev() {
        let mut nearer = FxHashMap::<u64, Option<u128>>::default();
        let mut claim = limits.empty_claim();
        claim.reserve_map(&mut nearer, level.len(), WORK)?;
        for (code, count) in level {
            limits.poll()?;
            visited += 1;
            if visited % REPORT_EVERY == 0 {
                report(visited)?;
            }
            neighbours.clear();
            steps.each(code, |next, _| neighbours.push(next));
            let mut leads_on = false;
            for &next in &neighbours {
                if next == code || value(next)? > turns {
                    continue;
                }
                leads_on = true;
                claim.reserve_map(&mut nearer, 1, WORK)?;
                let ways = nearer.entry(next).or_insert(Some(0));
                *ways = ways.zip(count).and_then(|(ways, count)| ways.checked_add(count));
                // With true values all these ways arrive, so the total would overflow too.
                if ways.is_none() && !has_only_bounds {
                    return Ok(RouteCount::TooMany);
                }
            }
            if !leads_on && !has_only_bounds {
                return Err(leads_nowhere());
            }
        }
        level = nearer;
        _level_claim = claim;
    }
    let total = level.into_values().try_fold(0u128, |total, ways| total.checked_add(ways?));
    Ok(total.map_or(RouteCount::TooMany, RouteCount::Exactly))
}
