//! A lock's moves, laid out for listing neighbours in a hot loop.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::{Lock, Move, WHEEL_SLOTS, split_digit};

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
}

impl StepPart {
    #[inline(always)]
    fn each(&self, code: u64, setting: u8, visit: &mut impl FnMut(u64, usize)) {
        let deltas = &self.deltas[usize::from(setting)];
        visit(code.wrapping_add(deltas[0]), self.first);
        visit(code.wrapping_add(deltas[1]), self.first + 1);
        if self.is_pair {
            visit(code.wrapping_add(deltas[2]), self.first + 2);
            visit(code.wrapping_add(deltas[3]), self.first + 3);
        }
    }
}

/// The neighbours of codes, along the moves or against them.
pub(crate) struct Steps {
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
    pub fn new(lock: Lock<'_>, backward: bool) -> Self {
        Self::of_first(lock.width(), lock, backward)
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
        Self { dials, backward, linked, parts: OnceLock::new() }
    }

    /// Calls `visit` with each neighbour and its move's number in [`Lock::moves`]. A default move
    /// that is not allowed gives the code itself, which is cheaper than a branch.
    #[inline(always)]
    pub fn each(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        if !self.linked.is_empty() {
            return self.each_linked(code, visit);
        }
        let parts = self.parts.get_or_init(|| self.tabulate());
        // Four wheels are the usual lock, and gain much from having no loop.
        if let [low, high] = &parts[..] {
            let (rest, setting) = split_digit(code, low.top);
            low.each(code, setting, &mut visit);
            return high.each(code, rest as u8, &mut visit);
        }
        let mut rest = code;
        for part in parts {
            let setting;
            (rest, setting) = split_digit(rest, part.top);
            part.each(code, setting, &mut visit);
        }
    }

    #[inline(always)]
    fn each_linked(&self, code: u64, mut visit: impl FnMut(u64, usize)) {
        let mut digits = [0; WHEEL_SLOTS];
        let mut rest = code;
        for dial in &self.dials {
            (rest, digits[dial.wheel % WHEEL_SLOTS]) = split_digit(rest, dial.top);
        }
        for (index, turned) in self.linked.iter().enumerate() {
            let mut next = code;
            let mut allowed = true;
            for &(dial, offset) in turned {
                let to = i32::from(digits[dial.wheel % WHEEL_SLOTS]) + offset;
                let size = i32::from(dial.top) + 1;
                let outside = !(0..size).contains(&to);
                allowed &= dial.wraps | !outside;
                let offset = if outside { offset - size } else { offset };
                next = next.wrapping_add((i64::from(offset) as u64).wrapping_mul(dial.stride));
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
                parts.push(StepPart { top: low.top, is_pair: false, first, deltas });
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
            });
        }
        parts
    }
}
