//! Counts routes by formula, where default moves reach a code with no detour.
//!
//! With no dead ends, the routes are the ways to shuffle each wheel's turns together: from `00` to
//! `21` there are three. For each dead end on the way, the formula subtracts the routes that meet
//! it before any other dead end. If `10` is dead, that is two of the three. So the time follows the
//! dead ends, however many codes lie between.

use super::RouteCount;
use crate::Lock;
use crate::lock::{Digits, Setup};

/// With fewer codes between the ends, going through them is as quick.
const LEAST_CODES: u64 = 1 << 14;
/// The formula's time grows with the square of the dead ends on the way.
const MOST_DEAD: usize = 2000;

/// `None` where the formula does not apply, or cannot tell.
pub(super) fn count(
    setup: Setup<'_>,
    code: u64,
    turns: u32,
    deadends: &mut dyn Iterator<Item = u64>,
) -> Option<RouteCount> {
    let lock = setup.lock;
    let origin = lock.digits(setup.centre()?);
    let end = lock.digits(code);
    let between: u64 = gaps(lock, &origin, &end).map(|gap| u64::from(gap) + 1).product();
    if between < LEAST_CODES || distance(lock, &origin, &end) != turns {
        return None;
    }
    let depth = |digits: &Digits| distance(lock, &origin, digits);
    let is_on_way =
        |stop: &Digits, to: &Digits| depth(stop) + distance(lock, stop, to) == depth(to);

    let on_way = deadends.map(|code| lock.digits(code)).filter(|dead| is_on_way(dead, &end));
    let mut stops: Vec<Digits> = on_way.take(MOST_DEAD + 1).collect();
    if stops.len() > MOST_DEAD {
        return None;
    }
    stops.sort_by_cached_key(depth);
    if ways(lock, &origin, &end).is_none() {
        return are_surely_too_many(lock, &origin, &stops, &end).then_some(RouteCount::TooMany);
    }

    stops.push(end);
    // For each stop, the routes that reach it without passing another.
    let mut clear_routes: Vec<u128> = Vec::new();
    for stop in &stops {
        let mut count = ways(lock, &origin, stop)?;
        for (earlier, routes) in stops.iter().zip(&clear_routes) {
            if is_on_way(earlier, stop) {
                let blocked = routes.checked_mul(ways(lock, earlier, stop)?)?;
                count = count.checked_sub(blocked)?;
            }
        }
        clear_routes.push(count);
    }
    clear_routes.pop().map(RouteCount::Exactly)
}

/// Whether 2^128 routes are left even if no two dead ends block the same one.
fn are_surely_too_many(lock: Lock<'_>, origin: &Digits, deadends: &[Digits], end: &Digits) -> bool {
    let log_all = log_ways(lock, origin, end);
    let share = |dead| (log_ways(lock, origin, dead) + log_ways(lock, dead, end) - log_all).exp2();
    // The margin covers rounding.
    let share_left = 0.999 - deadends.iter().map(share).sum::<f64>();
    share_left.log2() + log_all > 128.0
}

fn gaps(lock: Lock<'_>, a: &Digits, b: &Digits) -> impl Iterator<Item = u32> {
    (0..lock.width()).map(move |wheel| lock.gap(wheel, a[wheel], b[wheel]))
}

fn distance(lock: Lock<'_>, a: &Digits, b: &Digits) -> u32 {
    gaps(lock, a, b).sum()
}

/// The number of routes with no dead ends, as fractions to multiply in order. Every product on the
/// way is a whole number. A wheel that turns half way round may go either way, which doubles it.
fn factors(lock: Lock<'_>, a: &Digits, b: &Digits) -> impl Iterator<Item = (u32, u32)> {
    let shuffles = (1..).zip(gaps(lock, a, b).flat_map(|gap| 1..=gap));
    let is_halfway = move |&(wheel, gap): &(usize, u32)| {
        lock.wraps(wheel) && 2 * gap as usize == lock.size(wheel)
    };
    shuffles.chain(gaps(lock, a, b).enumerate().filter(is_halfway).map(|_| (2, 1)))
}

/// The number of routes with no dead ends, or `None` if it is 2^128 or more.
fn ways(lock: Lock<'_>, a: &Digits, b: &Digits) -> Option<u128> {
    multiply(factors(lock, a, b))
}

/// In how many ways runs of these lengths can be shuffled together. `None` if 2^128 or more.
pub(crate) fn shuffles(mut lengths: Vec<u32>) -> Option<u128> {
    // The first run has only one way, so it is skipped, and had best be the longest.
    lengths.sort_unstable();
    let longest = lengths.pop().unwrap_or(0);
    multiply((longest + 1..).zip(lengths.into_iter().flat_map(|length| 1..=length)))
}

/// The product of fractions, where every product on the way is a whole number.
fn multiply(mut fractions: impl Iterator<Item = (u32, u32)>) -> Option<u128> {
    fractions.try_fold(1u128, |product, (above, below)| {
        let above = u128::from(above);
        let below = u128::from(below);
        (product / below).checked_mul(above)?.checked_add(product % below * above / below)
    })
}

fn log_ways(lock: Lock<'_>, a: &Digits, b: &Digits) -> f64 {
    factors(lock, a, b).map(|(above, below)| (f64::from(above) / f64::from(below)).log2()).sum()
}
