//! Precomputes a lock's moves, for listing neighbours in a hot loop.

use std::cell::RefCell;
use std::hint::select_unpredictable;
use std::sync::{Arc, OnceLock};

use super::{Digits, Lock, LockBuf, Move, WHEEL_SLOTS, split_digit};

/// Two wheels make one part if a byte can number their settings.
const PART_SETTINGS: usize = 256;

/// What turning one wheel takes.
#[derive(Clone, Copy)]
struct Dial {
    wheel: usize,
    top: u8,
    wraps: bool,
    stride: u64,
    /// The distance between the codes at the wheel's two ends.
    span: u64,
}

/// One wheel, or two that have at most [`PART_SETTINGS`] between them.
struct StepPart {
    top: u8,
    is_pair: bool,
    /// The number of its first move.
    first: usize,
    /// What each default move adds to a code, at each setting.
    deltas: Box<[[u64; 4]; PART_SETTINGS]>,
    /// Where its wheels stand at each setting.
    digits: [[u8; 2]; PART_SETTINGS],
}

impl StepPart {
    #[inline(always)]
    fn each<const BY_WHEEL: bool>(
        &self,
        code: u64,
        setting: u8,
        visit: &mut impl FnMut(u64, usize, u8),
    ) {
        let deltas = &self.deltas[usize::from(setting)];
        let digits = &self.digits[usize::from(setting)];
        if self.is_pair && BY_WHEEL {
            visit(code.wrapping_add(deltas[2]), self.first + 2, digits[1]);
            visit(code.wrapping_add(deltas[3]), self.first + 3, digits[1]);
        }
        visit(code.wrapping_add(deltas[0]), self.first, digits[0]);
        visit(code.wrapping_add(deltas[1]), self.first + 1, digits[0]);
        if self.is_pair && !BY_WHEEL {
            visit(code.wrapping_add(deltas[2]), self.first + 2, digits[1]);
            visit(code.wrapping_add(deltas[3]), self.first + 3, digits[1]);
        }
    }
}

/// The neighbours of codes, along the moves or against them.
pub(crate) struct Steps {
    /// By their numbers.
    pub moves: Vec<Move>,
    /// Last wheel first.
    dials: Vec<Dial>,
    backward: bool,
    /// For each listed move, the wheels that it turns and how far. Empty for default moves.
    linked: Vec<Vec<(Dial, i32)>>,
    /// The tables of [`each`](Self::each). They are made when first needed, since a short search
    /// may take less time than making them.
    parts: OnceLock<Vec<StepPart>>,
}

impl Steps {
    /// Making the tables takes as long as a short search. Searches in a row mostly share their lock,
    /// so each thread keeps its last steps in either direction.
    pub fn new(lock: Lock<'_>, backward: bool) -> Arc<Self> {
        type Kept = Option<(LockBuf, Arc<Steps>)>;
        thread_local! {
            static LAST: RefCell<[Kept; 2]> = const { RefCell::new([None, None]) };
        }

        LAST.with_borrow_mut(|both| {
            let last = &mut both[usize::from(backward)];
            last.take_if(|(last, _)| !last.as_lock().has_shape_of(lock));
            let new = || (lock.into(), Self::of_first(lock.width(), lock, backward).into());
            last.get_or_insert_with(new).1.clone()
        })
    }

    /// The steps of the smaller lock that the first `wheels` wheels make.
    pub fn of_first(wheels: usize, lock: Lock<'_>, backward: bool) -> Self {
        let strides = lock.strides();
        let dial = |wheel: usize| {
            let top = lock.tops[wheel];
            let stride = strides[wheel] / strides[wheels - 1];
            Dial { wheel, top, wraps: lock.wraps(wheel), stride, span: stride * u64::from(top) }
        };
        let dials: Vec<Dial> = (0..wheels).rev().map(dial).collect();
        let turned = |play: Move| {
            let play = if backward { play.opposite() } else { play };
            let offsets = dials.iter().map(|&dial| {
                let offset = lock.offset(play, dial.wheel);
                let size = i32::from(dial.top) + 1;
                (dial, if dial.wraps { offset.rem_euclid(size) } else { offset })
            });
            offsets.filter(|&(_, offset)| offset != 0).collect()
        };
        let linked =
            if lock.has_default_moves() { Vec::new() } else { lock.moves().map(turned).collect() };
        Self { moves: lock.moves().collect(), dials, backward, linked, parts: OnceLock::new() }
    }

    /// Calls `visit` with each neighbour and its move's number in [`Lock::moves`]. A default move
    /// that is not allowed gives the code itself, which is cheaper than a branch.
    #[inline(always)]
    pub fn each(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        if !self.linked.is_empty() {
            return self.each_linked(code, visit);
        }
        self.each_tabulated::<false>(
            code,
            #[inline(always)]
            |next, number, _| visit(next, number),
        );
    }

    /// Like [`each`](Self::each) for default moves, and `visit` also gets the old position of the wheel
    /// that turns. With `BY_WHEEL`, the moves come from the last wheel to the first.
    #[inline(always)]
    pub fn each_tabulated<const BY_WHEEL: bool>(
        &self,
        code: u64,
        mut visit: impl FnMut(u64, usize, u8),
    ) {
        let parts = self.parts.get_or_init(|| self.tabulate());
        // Four wheels are the usual lock, and gain much from having no loop.
        if let [low, high] = &parts[..] {
            let (rest, setting) = split_digit(code, low.top);
            low.each::<BY_WHEEL>(code, setting, &mut visit);
            return high.each::<BY_WHEEL>(code, rest as u8, &mut visit);
        }
        let mut rest = code;
        for part in parts {
            let setting;
            (rest, setting) = split_digit(rest, part.top);
            part.each::<BY_WHEEL>(code, setting, &mut visit);
        }
    }

    /// A function that returns what each move adds to a code, with no branch. The lock must have
    /// default moves and be as small as the classic one.
    pub fn of_small_lock<'a>(&'a self) -> Option<impl Fn(u64) -> [&'a [u64; 4]; 2]> {
        let parts = self.linked.is_empty().then(|| self.parts.get_or_init(|| self.tabulate()))?;
        let [low, high] = &parts[..] else { return None };
        let (top, low, high) = (low.top, &*low.deltas, &*high.deltas);
        Some(move |code: u64| {
            let (rest, setting) = split_digit(u64::from(code as u16), top);
            [&low[usize::from(setting)], &high[usize::from(rest as u8)]]
        })
    }

    /// The neighbour by the move of this number, if that is allowed.
    #[inline]
    pub fn one(&self, code: u64, number: usize) -> Option<u64> {
        if let Some(turned) = self.linked.get(number) {
            return turn_linked(code, &self.digits(code), turned);
        }
        let mut found = code;
        self.each(code, |next, other| found = if other == number { next } else { found });
        (found != code).then_some(found)
    }

    #[inline(always)]
    fn digits(&self, mut code: u64) -> Digits {
        let mut digits = [0; WHEEL_SLOTS];
        for dial in &self.dials {
            (code, digits[dial.wheel % WHEEL_SLOTS]) = split_digit(code, dial.top);
        }
        digits
    }

    #[inline(always)]
    fn each_linked(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        let digits = self.digits(code);
        for (number, turned) in self.linked.iter().enumerate() {
            if let Some(next) = turn_linked(code, &digits, turned) {
                visit(next, number);
            }
        }
    }

    /// Calls `visit` with each neighbour by default moves, the wheel turned, and that wheel's
    /// old and new positions.
    #[inline(always)]
    pub fn each_default(&self, code: u64, mut visit: impl FnMut(u64, usize, u8, u8)) {
        let mut rest = code;
        for &Dial { wheel, top, wraps, stride, span } in &self.dials {
            let digit;
            (rest, digit) = split_digit(rest, top);
            let up = (code.wrapping_add(stride), digit.wrapping_add(1));
            let up = select_unpredictable(digit == top, (code.wrapping_sub(span), 0), up);
            if wraps || digit != top || top == 1 {
                visit(up.0, wheel, digit, up.1);
            }
            let down = (code.wrapping_sub(stride), digit.wrapping_sub(1));
            let down = select_unpredictable(digit == 0, (code.wrapping_add(span), top), down);
            if (wraps || digit != 0) && top > 1 {
                visit(down.0, wheel, digit, down.1);
            }
        }
    }

    #[cold]
    fn tabulate(&self) -> Vec<StepPart> {
        let deltas_of = |Dial { top, wraps, stride, span, .. }| {
            let span = span * u64::from(wraps);
            (0..=top).map(move |digit| {
                let up = if digit == top { span.wrapping_neg() } else { stride };
                let down = if digit == 0 { span } else { stride.wrapping_neg() };
                if self.backward { [down, up] } else { [up, down] }
            })
        };
        let mut parts = Vec::new();
        let mut dials = self.dials.iter().copied().peekable();
        while let Some(low) = dials.next() {
            let settings = |high: &Dial| (usize::from(high.top) + 1) * (usize::from(low.top) + 1);
            let mut deltas = Box::new([[0; 4]; PART_SETTINGS]);
            let first = 2 * low.wheel;
            let Some(high) = dials.next_if(|high| settings(high) <= PART_SETTINGS) else {
                for (row, [a, b]) in deltas.iter_mut().zip(deltas_of(low)) {
                    *row = [a, b, 0, 0];
                }
                let digits = std::array::from_fn(|setting| [setting as u8, 0]);
                parts.push(StepPart { top: low.top, is_pair: false, first, deltas, digits });
                continue;
            };
            for (rows, [a, b]) in deltas.chunks_mut(usize::from(low.top) + 1).zip(deltas_of(high)) {
                for (row, [c, d]) in rows.iter_mut().zip(deltas_of(low)) {
                    *row = [a, b, c, d];
                }
            }
            parts.push(StepPart {
                top: (settings(&high) - 1) as u8,
                is_pair: true,
                first: first - 2,
                deltas,
                digits: std::array::from_fn(|setting| {
                    let (high, low) = split_digit(setting as u64, low.top);
                    [high as u8, low]
                }),
            });
        }
        parts
    }
}

/// Where turning some wheels by their offsets leads, unless one would pass its end.
#[inline(always)]
fn turn_linked(mut code: u64, digits: &Digits, turned: &[(Dial, i32)]) -> Option<u64> {
    let mut allowed = true;
    for &(dial, offset) in turned {
        let to = i32::from(digits[dial.wheel % WHEEL_SLOTS]) + offset;
        let size = i32::from(dial.top) + 1;
        let outside = !(0..size).contains(&to);
        allowed &= dial.wraps | !outside;
        let offset = if outside { offset - size } else { offset };
        code = code.wrapping_add((i64::from(offset) as u64).wrapping_mul(dial.stride));
    }
    allowed.then_some(code)
}
