//! A fast formatter for millions of codes, which copies precomputed text for a few wheels at a
//! time.

use std::io::Write;

use super::{Code, Lock};

/// How many settings a group of wheels may have. The first size is the quickest to make, and the
/// last still stays in the cache.
const GROUP_SIZES: [usize; 3] = [256, 1024, 10_000];

/// The texts of -1, 0, 1 and so on.
static NUMBERS: [Snippet; 1001] = {
    let mut texts = [Snippet::of('-').then(Snippet::of('1')); 1001];
    let mut number = 0usize;
    while number < 1000 {
        let tens = if number < 10 { Snippet::EMPTY } else { texts[number / 10 + 1] };
        texts[number + 1] = tens.then(Snippet::of((b'0' + (number % 10) as u8) as char));
        number += 1;
    }
    texts
};

/// Up to seven bytes of text, lowest first, with their count in the eighth. Appending them is one
/// store.
#[derive(Clone, Copy)]
struct Snippet(u64);

impl Snippet {
    const EMPTY: Self = Self(0);
    const ROOM: usize = 7;

    const fn of(label: char) -> Self {
        let mut bytes = [0; 8];
        bytes[Self::ROOM] = label.encode_utf8(&mut bytes).len() as u8;
        Self(u64::from_le_bytes(bytes))
    }

    /// The mask shows the compiler how long it can be, which saves it checking later places.
    const fn length(self) -> usize {
        (self.0 >> 56) as usize & Self::ROOM
    }

    /// The two texts together, which must fit.
    const fn then(self, next: Self) -> Self {
        let count = next.0 & 0xFF << 56;
        Self(self.0 + count + ((next.0 - count) << (8 * self.length())))
    }

    /// Writes it at a place that has eight bytes of room, and gives the place after it.
    #[inline(always)]
    fn write(self, out: &mut [u8], at: usize) -> usize {
        out[at..at + 8].copy_from_slice(&self.0.to_le_bytes());
        at + self.length()
    }
}

/// A few wheels, with the text of each of their settings.
struct WheelGroup {
    /// The stride of the group's last wheel.
    stride: u64,
    texts: Vec<Snippet>,
}

/// Writes a lock's codes and their turns as UTF-8, many times as fast as [`Lock::format`].
/// Making one can take as long as formatting a thousand codes.
pub(crate) struct CodePrinter {
    groups: Vec<WheelGroup>,
    /// 2^64 divided by the first group's stride, rounded up.
    reciprocal: u64,
}

impl CodePrinter {
    /// A printer for the codes of this lock.
    pub fn new(lock: Lock<'_>) -> Self {
        let [.., largest] = GROUP_SIZES;
        let halves = GROUP_SIZES.into_iter().find(|&size| group_ends(lock, size).len() <= 2);
        Self::with_groups_of(halves.unwrap_or(largest), lock)
    }

    /// One that takes a microsecond or two to make, and is slower on a large lock.
    pub(crate) fn small(lock: Lock<'_>) -> Self {
        Self::with_groups_of(GROUP_SIZES[0], lock)
    }

    fn with_groups_of(most_settings: usize, lock: Lock<'_>) -> Self {
        let strides = lock.strides();
        let mut wheels = lock.wheels();
        let mut groups = Vec::new();
        let mut first = 0;
        for end in group_ends(lock, most_settings) {
            let mut texts = vec![Snippet::EMPTY];
            for wheel in wheels.by_ref().take(end - first) {
                let labels: Vec<Snippet> = wheel.labels().chars().map(Snippet::of).collect();
                let mut longer = Vec::with_capacity(texts.len() * labels.len());
                for text in texts {
                    longer.extend(labels.iter().map(|&label| text.then(label)));
                }
                texts = longer;
            }
            groups.push(WheelGroup { stride: strides[end - 1], texts });
            first = end;
        }
        Self { reciprocal: (u64::MAX / groups[0].stride).wrapping_add(1), groups }
    }

    /// The memory of its texts.
    pub(crate) fn bytes(&self) -> usize {
        self.groups.iter().map(|group| group.texts.capacity() * size_of::<Snippet>()).sum()
    }

    /// Appends a code's labels.
    ///
    /// # Panics
    ///
    /// If the code is outside the lock.
    #[inline]
    pub fn code(&self, code: Code, out: &mut Vec<u8>) {
        self.each(&[code], std::iter::once(()), out, |(), _, at| at);
    }

    /// Appends a number of turns, or -1 for none.
    #[inline]
    pub fn turns(&self, turns: Option<u32>, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&[0; AFTER_CODE]);
        let end = write_turns(turns, out, start);
        out.truncate(end);
    }

    /// Appends codes, with `separator` after each.
    pub(crate) fn joined<const N: usize>(
        &self,
        codes: &[Code],
        separator: &[u8; N],
        out: &mut Vec<u8>,
    ) {
        self.each(codes, std::iter::repeat(()), out, |(), out, at| {
            out[at..at + N].copy_from_slice(separator);
            at + N
        });
    }

    /// Appends `CODE<TAB>TURNS` and a line end for each code.
    #[inline(never)]
    pub(crate) fn lines(
        &self,
        codes: &[Code],
        turns: impl Iterator<Item = Option<u32>>,
        out: &mut Vec<u8>,
    ) {
        self.each(codes, turns, out, |turns, out, at| {
            out[at] = b'\t';
            let end = write_turns(turns, out, at + 1);
            out[end] = b'\n';
            end + 1
        });
    }

    /// Appends each code, and then what `after` writes for its item. That gets the text and a place
    /// in it, and gives the next place. A place stays in a register, which a `Vec`'s length does
    /// not.
    #[inline(always)]
    fn each<T>(
        &self,
        codes: &[Code],
        items: impl Iterator<Item = T>,
        text: &mut Vec<u8>,
        after: impl Fn(T, &mut [u8], usize) -> usize,
    ) {
        let mut at = text.len();
        let room = 8 * self.groups.len() + AFTER_CODE;
        text.resize(at + codes.len() * room, 0);
        let out = &mut text[..];
        if let [high, low] = &self.groups[..] {
            // Two groups take in nearly every dense table, and gain much from having no loop. Their
            // codes are under 2^32, where multiplying by a reciprocal divides exactly.
            let reciprocal = u128::from(self.reciprocal);
            let stride = high.stride;
            let high = &high.texts[..];
            let low = &low.texts[..];
            for (&Code(code), item) in codes.iter().zip(items) {
                let setting = ((u128::from(code) * reciprocal) >> 64) as u64;
                let first = high[setting as usize];
                let second = low[(code - setting * stride) as usize];
                let line = &mut out[at..at + 16 + AFTER_CODE];
                let middle = first.write(line, 0);
                let end = second.write(line, middle);
                at += after(item, line, end);
            }
        } else {
            for (&Code(mut code), item) in codes.iter().zip(items) {
                for WheelGroup { stride, texts } in &self.groups {
                    at = texts[(code / stride) as usize].write(out, at);
                    code %= stride;
                }
                at = after(item, out, at);
            }
        }
        text.truncate(at);
    }
}

/// The room for what follows a code: at the most a tab, ten digits and a line end.
const AFTER_CODE: usize = 12;

#[inline(always)]
fn write_turns(turns: Option<u32>, out: &mut [u8], at: usize) -> usize {
    #[cold]
    fn write_long(turns: u32, out: &mut [u8]) -> usize {
        let mut cursor = std::io::Cursor::new(out);
        write!(cursor, "{turns}").expect("there is room for any number");
        cursor.position() as usize
    }

    let number = turns.map_or(0, |turns| u64::from(turns) + 1);
    if number < NUMBERS.len() as u64 {
        NUMBERS[number as usize].write(out, at)
    } else {
        at + write_long((number - 1) as u32, &mut out[at..]).min(10)
    }
}

/// Cuts the wheels into groups whose texts fit a snippet, and gives the wheel after each.
fn group_ends(lock: Lock<'_>, most_settings: usize) -> Vec<usize> {
    let mut ends = Vec::new();
    let mut settings = 1;
    let mut bytes = 0;
    for (number, wheel) in lock.wheels().enumerate() {
        let widest = wheel.widest_label();
        if bytes + widest > Snippet::ROOM || settings * wheel.positions() > most_settings {
            ends.push(number);
            settings = 1;
            bytes = 0;
        }
        settings *= wheel.positions();
        bytes += widest;
    }
    ends.push(lock.width());
    ends
}
