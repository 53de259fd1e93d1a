//! Symmetries: mappings of a lock onto itself that preserve all distances.

use core::hint::select_unpredictable;

use super::{Digits, Lock, Move, Setup, WHEEL_SLOTS, split_digit};

/// For each wheel, the wheel that it becomes and whether it is mirrored on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement(pub [u8; WHEEL_SLOTS]);

impl Arrangement {
    const MIRRORED: u8 = 0x80;

    pub const IDENTITY: Self = Self::in_place(0);
    /// Mirrors every wheel.
    pub const MIRROR: Self = Self::in_place(Self::MIRRORED);

    const fn in_place(flag: u8) -> Self {
        let mut wheels = [0; WHEEL_SLOTS];
        let mut wheel = 0;
        while wheel < WHEEL_SLOTS {
            wheels[wheel] = wheel as u8 | flag;
            wheel += 1;
        }
        Self(wheels)
    }

    #[inline]
    fn get(&self, wheel: usize) -> (usize, bool) {
        (usize::from(self.0[wheel] & !Self::MIRRORED), self.0[wheel] & Self::MIRRORED != 0)
    }

    pub fn set(&mut self, wheel: usize, to: usize, mirrored: bool) {
        self.0[wheel] = to as u8 | if mirrored { Self::MIRRORED } else { 0 };
    }
}

/// Takes a set's codes to its class's: an arrangement, then the rotation of each wheel that
/// puts one origin on the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    arrangement: Arrangement,
    rotations: Digits,
}

impl Symmetry {
    pub const IDENTITY: Self =
        Self { arrangement: Arrangement::IDENTITY, rotations: [0; WHEEL_SLOTS] };

    /// `None` unless the arrangement really is a symmetry between the two setups.
    pub fn new(set: Setup<'_>, class: Setup<'_>, arrangement: Arrangement) -> Option<Self> {
        if !set.is_like(class) {
            return None;
        }
        let (Some(from), Some(to)) = (set.centre(), class.centre()) else {
            return (arrangement == Arrangement::IDENTITY).then_some(Self::IDENTITY);
        };
        Self::between(set.lock, from, to, arrangement)
    }

    /// The one with this arrangement that takes `from` to `to`. `None` unless it fits the wheels.
    pub fn between(lock: Lock<'_>, from: u64, to: u64, arrangement: Arrangement) -> Option<Self> {
        let from = lock.digits(from);
        let to = lock.digits(to);
        let mut rotations = [0; WHEEL_SLOTS];
        let mut taken = 0u64;
        for wheel in 0..lock.width() {
            let (image, mirrored) = arrangement.get(wheel);
            let size = lock.size(wheel);
            let wraps = lock.wraps(wheel);
            if image >= lock.width() || (lock.size(image), lock.wraps(image)) != (size, wraps) {
                return None;
            }
            let origin = if mirrored { lock.tops[wheel] - from[wheel] } else { from[wheel] };
            rotations[wheel] = ((usize::from(to[image]) + size - usize::from(origin)) % size) as u8;
            if taken >> image & 1 == 1 || (!wraps && rotations[wheel] != 0) {
                return None;
            }
            taken |= 1 << image;
        }
        Some(Self { arrangement, rotations })
    }

    /// The wheel and the position that a position of `wheel` becomes.
    #[inline]
    fn image_of(&self, lock: Lock<'_>, wheel: usize, digit: u8) -> (usize, u8) {
        let (image, mirrored) = self.arrangement.get(wheel);
        let digit = if mirrored { lock.tops[wheel] - digit } else { digit };
        let turned = usize::from(digit) + usize::from(self.rotations[wheel]);
        let size = lock.size(wheel);
        (image, if turned < size { turned } else { turned - size } as u8)
    }

    /// What each position of each wheel adds to the image of a code.
    pub fn terms<'a>(&'a self, lock: Lock<'a>) -> impl Fn(usize, u8) -> u64 + 'a {
        let strides = lock.strides();
        move |wheel, digit| {
            let (image, digit) = self.image_of(lock, wheel, digit);
            u64::from(digit) * strides[image]
        }
    }

    pub fn apply(&self, lock: Lock<'_>, code: u64) -> u64 {
        let mut placed = [0; WHEEL_SLOTS];
        for (wheel, &digit) in lock.digits(code)[..lock.width()].iter().enumerate() {
            let (image, digit) = self.image_of(lock, wheel, digit);
            placed[image] = digit;
        }
        lock.index(&placed)
    }

    pub fn mirrors_first_wheel(&self) -> bool {
        self.arrangement.get(0).1
    }

    /// The move that does to the image of a code what a move does to the code. With custom moves,
    /// all wheels stay in place and are mirrored alike.
    pub fn apply_to_move(&self, lock: Lock<'_>, play: Move) -> Move {
        let (rule, mirrored) = if lock.has_default_moves() {
            self.arrangement.get(play.rule.into())
        } else {
            (play.rule.into(), self.mirrors_first_wheel())
        };
        Move { rule: rule as u8, reversed: play.reversed != mirrored }
    }

    /// The code that [`apply`](Self::apply) takes to `code`.
    pub fn undo(&self, lock: Lock<'_>, code: u64) -> u64 {
        let placed = lock.digits(code);
        let mut digits = [0; WHEEL_SLOTS];
        for (wheel, digit) in digits[..lock.width()].iter_mut().enumerate() {
            let (image, mirrored) = self.arrangement.get(wheel);
            let size = lock.size(wheel);
            let back =
                (usize::from(placed[image]) + size - usize::from(self.rotations[wheel])) % size;
            *digit = if mirrored { size - 1 - back } else { back } as u8;
        }
        lock.index(&digits)
    }
}

/// Like [`Symmetry::between`] and then [`Symmetry::apply`], but quicker for a single code.
/// `arrangement` holds the bytes of an [`Arrangement`].
#[inline]
pub(crate) fn carry(
    arrangement: &[u8],
    lock: Lock<'_>,
    mut from: u64,
    to: u64,
    mut code: u64,
) -> u64 {
    let mut placed = lock.digits(to);
    for (&top, &image) in lock.tops.iter().zip(arrangement).rev() {
        let (start, digit);
        (from, start) = split_digit(from, top);
        (code, digit) = split_digit(code, top);
        let mirrored = image & Arrangement::MIRRORED != 0;
        let ahead = i32::from(digit) - i32::from(start);
        let place = &mut placed[usize::from(image) % WHEEL_SLOTS];
        let size = i32::from(top) + 1;
        let turned = i32::from(*place) + select_unpredictable(mirrored, -ahead, ahead);
        let round = i32::from(turned < 0) - i32::from(turned >= size);
        *place = (turned + round * size) as u8;
    }
    lock.index(&placed)
}
