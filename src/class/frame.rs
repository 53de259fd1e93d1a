//! Renumbers each wheel's positions relative to the origin, so that interchangeable wheels look the
//! same.

use crate::lock::Setup;

/// A wheel whose positions are renumbered as *places*: a wrapping wheel is rotated to put the
/// origin at 0, and any other is reversed if the origin is in its upper half.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// Wheels of one kind may be reordered.
    pub kind: u64,
    pub top: u8,
    pub reversed: bool,
    /// Whether mirroring keeps the origin where it is, and moves something else.
    pub mirrors: bool,
    wraps: bool,
    rotation: u8,
}

pub(super) fn axes(setup: Setup<'_>) -> Vec<Axis> {
    let lock = setup.lock;
    let centre = setup.centre().map(|code| lock.digits(code));
    let axis = |wheel: usize| {
        let top = lock.tops[wheel];
        let wraps = lock.wraps(wheel);
        let kind = u64::from(top) | u64::from(wraps) << 8;
        let plain = Axis { kind, top, reversed: false, mirrors: false, wraps, rotation: 0 };
        match centre.map(|digits| digits[wheel]) {
            None => Axis { kind: kind | (wheel as u64 + 1) << 24, ..plain },
            Some(origin) if wraps => Axis { rotation: origin, mirrors: top > 1, ..plain },
            Some(origin) => Axis {
                kind: kind | u64::from(origin.min(top - origin)) << 16,
                reversed: origin > top - origin,
                mirrors: origin == top - origin,
                ..plain
            },
        }
    };
    (0..lock.width()).map(axis).collect()
}

impl Axis {
    pub fn place(&self, digit: u8) -> u8 {
        match digit.checked_sub(self.rotation) {
            _ if self.reversed => self.top - digit,
            Some(place) => place,
            None => self.top - self.rotation + digit + 1,
        }
    }

    pub fn digit(&self, place: u8) -> u8 {
        match place.checked_sub(self.top - self.rotation) {
            _ if self.reversed => self.top - place,
            None | Some(0) => place + self.rotation,
            Some(past) => past - 1,
        }
    }

    /// A place's mirror image about the origin, or itself if the wheel has no mirror.
    pub fn mirror(&self, place: u8) -> u8 {
        match (self.mirrors, self.wraps) {
            (true, false) => self.top - place,
            (true, true) if place > 0 => self.top - place + 1,
            _ => place,
        }
    }
}
