//! Counts routes by formula, where default moves reach a code with no detour.
//!
//! With no dead ends, the routes are the ways to interleave the wheels' turns: from `00` to `21`
//! there are three. For each dead end on the way, the formula subtracts the routes that meet it
//! before any other dead end. If `10` is dead, that is two of the three. The time therefore depends
//! on the number of dead ends, and not on the number of codes. With several goals, the counts for
//! the nearest goals are added.

use std::cmp::Ordering;

use super::RouteCount;
use crate::Lock;
use crate::lock::{Digits, Setup};

/// With fewer codes between the ends, going through them is as quick.
const LEAST_CODES: u64 = 256;
/// The formula's time grows with the square of the dead ends on the way.
const MOST_DEAD: u64 = 2000;
/// Finding those dead ends may take this many steps.
const MOST_STEPS: u64 = 1 << 28;

/// Two ways of finding a puzzle's dead ends.
pub(crate) struct Obstacles<'a> {
    pub is_dead: &'a dyn Fn(u64) -> bool,
    pub list: &'a dyn Fn() -> Box<dyn Iterator<Item = u64> + 'a>,
    /// Listing them all takes about as long as asking about this many codes.
    pub listing_steps: u64,
}

/// `None` where the formula does not apply, or cannot tell.
pub(super) fn count(
    setup: Setup<'_>,
    code: u64,
    turns: u32,
    obstacles: &Obstacles<'_>,
) -> Option<RouteCount> {
    let lock = setup.lock;
    if !lock.has_default_moves() {
        return None;
    }
    let end = lock.digits(code);
    let mut nearest = Vec::new();
    for origin in setup.origins().filter(|&origin| !(obstacles.is_dead)(origin)) {
        match lock.free_turns(&end, origin).cmp(&turns) {
            // The routes to this one may take a detour.
            Ordering::Less => return None,
            Ordering::Equal => nearest.push(origin),
            Ordering::Greater => {}
        }
    }
    let mut total = None;
    for origin in nearest {
        let origin = lock.digits(origin);
        let stops = deadends_between(lock, &origin, &end, obstacles)?;
        let Some(count) = count_past(stops, lock, origin, end)?.exact() else {
            return Some(RouteCount::TooMany);
        };
        let Some(sum) = count.checked_add(total.unwrap_or(0)) else {
            return Some(RouteCount::TooMany);
        };
        total = Some(sum);
    }
    total.map(RouteCount::Exactly)
}

/// The dead ends on the direct routes between two codes. `None` if the formula would not pay.
fn deadends_between(
    lock: Lock<'_>,
    a: &Digits,
    b: &Digits,
    obstacles: &Obstacles<'_>,
) -> Option<Vec<Digits>> {
    let is_passed = |wheel: usize, digit| {
        let gap = |from, to| lock.gap(wheel, from, to);
        gap(a[wheel], digit) + gap(digit, b[wheel]) == gap(a[wheel], b[wheel])
    };
    // The positions that each wheel passes. In half a turn that is all of them.
    let passed: Vec<Vec<u8>> = (0..lock.width())
        .map(|wheel| (0..=lock.tops[wheel]).filter(|&digit| is_passed(wheel, digit)).collect())
        .collect();
    let between: u64 = passed.iter().map(|digits| digits.len() as u64).product();
    if between < LEAST_CODES || between.min(obstacles.listing_steps) > MOST_STEPS {
        return None;
    }

    let candidates = if between < obstacles.listing_steps {
        Box::new(codes_with(&passed, lock).filter(|&code| (obstacles.is_dead)(code)))
    } else {
        (obstacles.list)()
    };
    let is_on_way = |dead: &Digits| (0..lock.width()).all(|wheel| is_passed(wheel, dead[wheel]));
    let most = MOST_DEAD.min(3 * between.isqrt()) as usize;
    let stops: Vec<Digits> =
        candidates.map(|code| lock.digits(code)).filter(is_on_way).take(most + 1).collect();
    (stops.len() <= most).then_some(stops)
}

/// Every code whose wheels each stand at one of their given positions.
fn codes_with<'a>(positions: &'a [Vec<u8>], lock: Lock<'_>) -> Box<dyn Iterator<Item = u64> + 'a> {
    let mut codes: Box<dyn Iterator<Item = u64>> = Box::new(std::iter::once(0));
    for (digits, stride) in positions.iter().zip(lock.strides()) {
        let turned = move |code| digits.iter().map(move |&digit| code + u64::from(digit) * stride);
        codes = Box::new(codes.flat_map(turned));
    }
    codes
}

/// The routes from `origin` to `end` that meet none of the `stops`.
fn count_past(
    mut stops: Vec<Digits>,
    lock: Lock<'_>,
    origin: Digits,
    end: Digits,
) -> Option<RouteCount> {
    let depth = |digits: &Digits| distance(lock, &origin, digits);
    let is_on_way =
        |stop: &Digits, to: &Digits| depth(stop) + distance(lock, stop, to) == depth(to);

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
