//! Looks for a route with no detour. `auto` tries this first on a lock with default moves.
//!
//! It walks depth first from the code, and only turns a wheel toward the origin. If the walk arrives,
//! the closed form is the answer, since no route is shorter than that. Scattered dead ends seldom
//! block every such route, so most queries need no marks and no queue.

use crate::lock::{Lock, Setup, Trail, WHEEL_SLOTS};
use crate::puzzle::is_in;
use crate::{Code, Move, Puzzle};

/// Each walk first finds the nearest goal. With more goals than this, a table soon pays better.
pub(super) const MOST_GOALS: usize = 32;
/// The walk gives up after this many codes for each turn of its route.
const CODES_PER_TURN: u64 = 8;
/// It remembers this many codes that lead nowhere.
const REMEMBERED: usize = 16;

/// A set of moves, with a bit for the column of each.
type Ways = u128;

/// Walks through at most `most` codes, and returns how many it took. `trail` is left with the route,
/// or with no codes if none was found.
///
/// It tries the last move first and then the others in order, so the route is the one that a table
/// would give.
pub(super) fn walk(puzzle: &Puzzle, mut code: u64, most: u64, trail: &mut Trail) -> u64 {
    let setup @ Setup { lock, .. } = puzzle.setup();
    let dead = puzzle.dead().raw();
    let mut digits = lock.digits(code);
    let distances = puzzle.live_origins().map(|origin| (lock.free_turns(&digits, origin), origin));
    let Some((turns, origin)) = distances.min() else { return 0 };
    let aim = lock.digits(origin);
    let strides = lock.strides();
    // Toward a start, the walk undoes the moves of the route.
    let is_backward = !setup.has_goals();
    let ways_of = |wheel: usize, digit: u8| {
        let ahead = i32::from(aim[wheel]) - i32::from(digit);
        nearing(lock, wheel, if is_backward { -ahead } else { ahead })
    };

    trail.begin(Code(code), turns);
    let budget = most.min(CODES_PER_TURN * u64::from(turns));
    let mut walked = 0;
    let mut failed = [u64::MAX; REMEMBERED];
    // The moves that lead nearer from here, and those of them that are still to be tried.
    let mut ways = (0..lock.width()).fold(0, |ways, wheel| ways | ways_of(wheel, digits[wheel]));
    let mut untried = ways;
    let mut last = 0;
    while ways != 0 && walked < budget {
        if untried == 0 {
            // Take the last turn back, and go on with the moves that were to be tried after it.
            let Some(column) = trail.moves.pop().map(Move::column) else { break };
            failed[slot(code)] = code;
            trail.codes.pop();
            Code(code) = trail.codes[trail.moves.len()];
            let wheel = column / 2;
            digits[wheel] = turned(lock, wheel, digits[wheel], (column % 2 == 1) == is_backward);
            ways |= ways_of(wheel, digits[wheel]);
            last = trail.moves.last().map_or(0, |play| play.column());
            let later = if column == last { Ways::MAX } else { Ways::MAX << 1 << column };
            untried = ways & later & !(1 << last);
            continue;
        }
        let column = if untried >> last & 1 == 1 { last } else { untried.trailing_zeros() as _ };
        let wheel = column / 2 % WHEEL_SLOTS;
        untried &= !(1 << column);
        // Play the move for as long as it leads nearer and nothing is in the way.
        let before = walked;
        while digits[wheel] != aim[wheel] && walked < budget {
            let digit = turned(lock, wheel, digits[wheel], (column % 2 == 1) != is_backward);
            let rise = u64::from(digit).wrapping_sub(digits[wheel].into());
            let next = code.wrapping_add(rise.wrapping_mul(strides[wheel]));
            if is_in(dead, next) || failed[slot(next)] == next {
                break;
            }
            trail.push(Move::in_column(column), Code(next));
            digits[wheel] = digit;
            code = next;
            walked += 1;
        }
        if walked > before {
            untried = ways & !(0b11 << (2 * wheel));
            ways = untried | Ways::from(digits[wheel] != aim[wheel]) << column;
            last = column;
        }
    }
    if ways != 0 {
        trail.codes.clear();
    }
    trail.finish(setup);
    walked
}

/// A wheel's position after one step.
#[inline]
fn turned(lock: Lock<'_>, wheel: usize, digit: u8, is_down: bool) -> u8 {
    match (is_down, lock.tops[wheel]) {
        (true, top) => digit.checked_sub(1).unwrap_or(top),
        (false, top) if digit == top => 0,
        (false, _) => digit + 1,
    }
}

/// The moves that bring a wheel nearer to a position that is `ahead` steps up. Half way round, both do.
#[inline]
fn nearing(lock: Lock<'_>, wheel: usize, ahead: i32) -> Ways {
    let size = lock.size(wheel) as i32;
    let is_direct = !lock.wraps(wheel) | (2 * ahead.abs() <= size);
    let is_round = lock.wraps(wheel) & (2 * ahead.abs() >= size);
    let is_up = (ahead > 0) & is_direct | (ahead < 0) & is_round;
    let is_down = (ahead < 0) & is_direct | (ahead > 0) & is_round;
    (Ways::from(is_up) | Ways::from(is_down) << 1) << (2 * wheel)
}

#[inline]
fn slot(code: u64) -> usize {
    (code.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize % REMEMBERED
}
