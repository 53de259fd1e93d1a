//! A lock's moves, laid out for listing neighbours in a hot loop.

use super::{Lock, MAX_WHEELS, split_digit};

#[derive(Clone, Copy, Debug)]
struct Place {
    wheel: usize,
    top: u8,
    wraps: bool,
    stride: u64,
    /// The distance between the codes at the wheel's two ends.
    span: u64,
}

/// The neighbours of codes, along the moves or against them.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    /// Last wheel first.
    places: Vec<Place>,
    /// For each listed move, the wheels that it turns and how far. Empty for default moves.
    linked: Vec<Vec<(Place, i32)>>,
}

impl Steps {
    pub fn new(lock: Lock<'_>, backward: bool) -> Self {
        Self::of_first(lock.width(), lock, backward)
    }

    /// The steps of the smaller lock that the first `wheels` wheels make.
    pub fn of_first(wheels: usize, lock: Lock<'_>, backward: bool) -> Self {
        let mut next_stride = 1;
        let place = |wheel| {
            let (top, stride) = (lock.tops[wheel], next_stride);
            next_stride *= u64::from(top) + 1;
            Place { wheel, top, wraps: lock.wraps(wheel), stride, span: stride * u64::from(top) }
        };
        let places: Vec<Place> = (0..wheels).rev().map(place).collect();
        let turned = |play: super::Move| {
            let play = if backward { play.opposite() } else { play };
            let offsets = places.iter().map(|&place| {
                let (offset, size) = (lock.offset(play, place.wheel), i32::from(place.top) + 1);
                (place, if place.wraps { offset.rem_euclid(size) } else { offset })
            });
            offsets.filter(|&(_, offset)| offset != 0).collect()
        };
        let linked = match lock.has_default_moves() {
            true => Vec::new(),
            false => lock.moves().map(turned).collect(),
        };
        Self { places, linked }
    }

    /// Calls `visit` with each neighbour and, on a lock with its own moves, the move's place in
    /// [`Lock::moves`].
    #[inline(always)]
    pub fn each(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        if self.linked.is_empty() {
            #[rustfmt::skip]
            return self.each_default(code, #[inline(always)] |next, _, _, _| visit(next, 0));
        }
        let (mut digits, mut rest) = ([0; MAX_WHEELS], code);
        for place in &self.places {
            (rest, digits[place.wheel % MAX_WHEELS]) = split_digit(rest, place.top);
        }
        for (index, turned) in self.linked.iter().enumerate() {
            let (mut next, mut allowed) = (code, true);
            for &(place, offset) in turned {
                let to = i32::from(digits[place.wheel % MAX_WHEELS]) + offset;
                let size = i32::from(place.top) + 1;
                let outside = !(0..size).contains(&to);
                allowed &= place.wraps | !outside;
                let offset = if outside { offset - size } else { offset };
                next = next.wrapping_add((i64::from(offset) as u64).wrapping_mul(place.stride));
            }
            if allowed {
                visit(next, index);
            }
        }
    }

    /// Calls `visit` with each neighbour by default moves, the wheel turned, and that wheel's
    /// old and new positions.
    #[inline(always)]
    pub fn each_default(&self, code: u64, mut visit: impl FnMut(u64, usize, u8, u8)) {
        let mut rest = code;
        for &Place { wheel, top, wraps, stride, span } in &self.places {
            let digit;
            (rest, digit) = split_digit(rest, top);
            let pick = std::hint::select_unpredictable;
            let up = (code.wrapping_add(stride), digit.wrapping_add(1));
            let up = pick(digit == top, (code.wrapping_sub(span), 0), up);
            if top == 1 {
                visit(up.0, wheel, digit, up.1);
                continue;
            }
            let down = (code.wrapping_sub(stride), digit.wrapping_sub(1));
            let down = pick(digit == 0, (code.wrapping_add(span), top), down);
            if wraps || digit != top {
                visit(up.0, wheel, digit, up.1);
            }
            if wraps || digit != 0 {
                visit(down.0, wheel, digit, down.1);
            }
        }
    }
}
