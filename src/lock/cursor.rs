//! A code that is moved one step at a time. It keeps its digits, so that no step needs a division.

use core::hint::select_unpredictable;

use super::{Code, Digits, Lock, Move, Setup, Step, WHEEL_SLOTS};
use crate::Result;

#[derive(Clone, Debug)]
pub(crate) struct Cursor<'a> {
    lock: Lock<'a>,
    strides: [u64; WHEEL_SLOTS],
    digits: Digits,
    pub code: u64,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(lock: Lock<'a>, code: u64) -> Self {
        Self { lock, strides: lock.strides(), digits: lock.digits(code), code }
    }

    /// Where a move leads, unless it would push a wheel past its end.
    #[inline(always)]
    pub fn peek(&self, play: Move) -> Option<u64> {
        if self.lock.has_default_moves() {
            return self.peek_default(play).map(|(_, code)| code);
        }
        let mut code = self.code;
        for wheel in self.lock.turned_by(play) {
            let from = self.digits[wheel];
            let to = self.lock.turn_wheel(wheel, from, self.lock.offset(play, wheel))?;
            code = code.wrapping_add(
                u64::from(to).wrapping_sub(from.into()).wrapping_mul(self.strides[wheel]),
            );
        }
        Some(code)
    }

    /// Like [`peek`](Self::peek) for a default move, but also returns the wheel's new position.
    #[inline(always)]
    fn peek_default(&self, play: Move) -> Option<(u8, u64)> {
        let wheel = usize::from(play.rule) % WHEEL_SLOTS;
        let from = self.digits[wheel];
        let top = *self.lock.tops.get(wheel)?;
        let (end, other_end, step) = if play.reversed { (0, top, u8::MAX) } else { (top, 0, 1) };
        let to = select_unpredictable(from == end, other_end, from.wrapping_add(step));
        let code = self.code.wrapping_add(
            u64::from(to).wrapping_sub(from.into()).wrapping_mul(self.strides[wheel]),
        );
        (self.lock.wraps(wheel) || from != end).then_some((to, code))
    }

    /// Plays a move, unless it would push a wheel past its end, and returns where it leads.
    #[inline]
    pub fn play(&mut self, play: Move) -> Option<u64> {
        let code = self.peek(play)?;
        self.advance(play, code);
        Some(code)
    }

    /// Plays a move that [`peek`](Self::peek) has said leads to `code`.
    #[inline]
    pub fn advance(&mut self, play: Move, code: u64) {
        if self.lock.has_default_moves() {
            let (digit, _) = self.peek_default(play).unwrap_or_default();
            self.digits[usize::from(play.rule) % WHEEL_SLOTS] = digit;
        } else {
            for wheel in self.lock.turned_by(play) {
                let turned =
                    self.lock.turn_wheel(wheel, self.digits[wheel], self.lock.offset(play, wheel));
                self.digits[wheel] = turned.unwrap_or_default();
            }
        }
        self.code = code;
    }
}

/// The way from a code down to an origin: each step goes to a neighbour one turn nearer.
#[derive(Clone, Debug)]
pub(crate) struct Descent<'a> {
    cursor: Cursor<'a>,
    /// Whether it undoes moves, as it does toward a start.
    backward: bool,
    left: u32,
    last: Option<Move>,
}

impl<'a> Descent<'a> {
    #[inline]
    pub fn new(setup: Setup<'a>, Code(code): Code, turns: u32) -> Self {
        Self {
            cursor: Cursor::new(setup.lock, code),
            backward: !setup.has_goals(),
            left: turns,
            last: None,
        }
    }

    /// The next step, or `None` at the origin. `value` gives any code's turns. The step is an error
    /// if no neighbour is one turn nearer, which only happens in a damaged table.
    #[inline(always)]
    pub fn next(&mut self, value: impl Fn(u64) -> u32) -> Option<Result<Step>> {
        self.left = self.left.checked_sub(1)?;
        let Self { cursor, backward, left, last } = self;
        let taken = |play: Move| if *backward { play.opposite() } else { play };
        let found = cursor.lock.first_way(
            *last,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |play| Some((play, cursor.peek(taken(play)).filter(|&next| value(next) == *left)?)),
        );
        let Some((play, next)) = found else {
            *left = 0;
            let code = cursor.lock.format(Code(cursor.code));
            return Some(Err(error!(Damaged, "the table is damaged: no route leads to {code}")));
        };
        let step = Step::traced(cursor.code, play, next, *backward);
        cursor.advance(taken(play), next);
        *last = Some(play);
        Some(Ok(step))
    }
}
