//! Counts routes by formula, where default moves reach a code with no detour.
//!
//! With no dead ends, the routes are the ways to shuffle each wheel's turns together. From those
//! come off, for each dead end on the way, the routes that meet it before any other. So the time
//! follows the dead ends, however many codes lie between.

use super::too_many;
use crate::lock::{Digits, Setup};
use crate::{Lock, Result};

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
) -> Option<Result<u128>> {
    let lock = setup.lock;
    let (origin, end) = (lock.digits(setup.centre()?), lock.digits(code));
    let between: u64 = gaps(lock, &origin, &end).map(|gap| u64::from(gap) + 1).product();
    if between < LEAST_CODES || distance(lock, &origin, &end) != turns {
        return None;
    }
    let precedes = |a: &Digits, b: &Digits| {
        distance(lock, &origin, a) + distance(lock, a, b) == distance(lock, &origin, b)
    };
    let mut stops: Vec<Digits> = Vec::new();
    for dead in deadends.map(|code| lock.digits(code)).filter(|dead| precedes(dead, &end)) {
        if stops.len() == MOST_DEAD {
            return None;
        }
        stops.insert(
            stops.partition_point(|stop| {
                distance(lock, &origin, stop) < distance(lock, &origin, &dead)
            }),
            dead,
        );
    }

    if ways(lock, &origin, &end).is_none() {
        // The dead ends take at most the sum of their shares. The margin covers rounding.
        let all = log_ways(lock, &origin, &end);
        let share =
            |stop| (log_ways(lock, &origin, stop) + log_ways(lock, stop, &end) - all).exp2();
        let left = 0.999 - stops.iter().map(share).sum::<f64>();
        return (left.log2() + all > 128.0).then(|| Err(too_many()));
    }
    stops.push(end);
    // For each stop, the routes that reach it without passing another.
    let mut firsts: Vec<u128> = Vec::new();
    for stop in &stops {
        let mut count = ways(lock, &origin, stop)?;
        for (earlier, routes) in
            stops.iter().zip(&firsts).filter(|(earlier, _)| precedes(earlier, stop))
        {
            count = count.checked_sub(routes.checked_mul(ways(lock, earlier, stop)?)?)?;
        }
        firsts.push(count);
    }
    firsts.pop().map(Ok)
}

fn gaps(lock: Lock<'_>, a: &Digits, b: &Digits) -> impl Iterator<Item = u32> {
    (0..lock.width()).map(move |wheel| lock.gap(wheel, a[wheel], b[wheel]))
}

fn distance(lock: Lock<'_>, a: &Digits, b: &Digits) -> u32 {
    gaps(lock, a, b).sum()
}

/// Fractions whose product is the number of routes with no dead ends, and is whole after each.
/// A wheel that turns half way round may go either way.
fn factors(lock: Lock<'_>, a: &Digits, b: &Digits) -> impl Iterator<Item = (u32, u32)> {
    let shuffles = (1..).zip(gaps(lock, a, b).flat_map(|gap| 1..=gap));
    let is_halfway = move |&(wheel, gap): &(usize, u32)| {
        lock.wraps(wheel) && 2 * gap as usize == lock.size(wheel)
    };
    shuffles.chain(gaps(lock, a, b).enumerate().filter(is_halfway).map(|_| (2, 1)))
}

/// `None` if they are too many to hold.
fn ways(lock: Lock<'_>, a: &Digits, b: &Digits) -> Option<u128> {
    factors(lock, a, b).try_fold(1u128, |ways, (above, below)| {
        let (above, below) = (u128::from(above), u128::from(below));
        (ways / below).checked_mul(above)?.checked_add(ways % below * above / below)
    })
}

fn log_ways(lock: Lock<'_>, a: &Digits, b: &Digits) -> f64 {
    factors(lock, a, b).map(|(above, below)| (f64::from(above) / f64::from(below)).log2()).sum()
}
