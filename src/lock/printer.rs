//! Millions of codes as text, written by copying ready-made pieces.

use std::fmt;
use std::io::Write;

use super::{Code, Lock};

/// A group of wheels has at most this many settings, so that its texts stay in the cache.
const MOST_SETTINGS: usize = 10_000;
/// Turns below this have their text ready.
const READY_TURNS: i64 = 4096;

/// Up to seven bytes of text, with their count in the eighth, so that appending them is one store.
#[derive(Clone, Copy)]
struct Snippet([u8; 8]);

impl Snippet {
    const EMPTY: Self = Self([0; 8]);
    const ROOM: usize = 7;

    fn then(self, text: &str) -> Self {
        let Self(mut bytes) = self;
        let length = usize::from(bytes[Self::ROOM]);
        bytes[length..][..text.len()].copy_from_slice(text.as_bytes());
        bytes[Self::ROOM] += text.len() as u8;
        Self(bytes)
    }

    #[inline(always)]
    fn write(self, out: &mut Vec<u8>) {
        let end = out.len() + usize::from(self.0[Self::ROOM]);
        out.extend_from_slice(&self.0);
        out.truncate(end);
    }
}

/// A few wheels, with the text of each of their settings.
struct Group {
    /// The stride of the group's last wheel.
    stride: u64,
    texts: Vec<Snippet>,
}

/// Writes a lock's codes and their turns as UTF-8, many times as fast as [`Lock::format`].
/// Making one takes as long as formatting some thousands of codes.
///
/// ```
/// use lockbase::{Code, CodePrinter, LockBuf};
///
/// let printer = CodePrinter::new(LockBuf::classic().as_lock());
/// let mut out = Vec::new();
/// printer.code(Code(201), &mut out);
/// out.push(b' ');
/// printer.turns(None, &mut out);
/// assert_eq!(out, b"0201 -1");
/// ```
#[doc(hidden)]
pub struct CodePrinter {
    leading: Vec<Group>,
    last: Vec<Snippet>,
    /// The texts of -1, 0, 1 and so on.
    numbers: Vec<Snippet>,
}

impl CodePrinter {
    /// A printer for the codes of this lock.
    pub fn new(lock: Lock<'_>) -> Self {
        let mut leading = Vec::new();
        let mut group = Group { stride: 1, texts: vec![Snippet::EMPTY] };
        let mut room = Snippet::ROOM;
        for (wheel, stride) in lock.wheels().zip(lock.strides()) {
            let widest = wheel.labels().chars().map(char::len_utf8).max().unwrap_or(1);
            if widest > room || group.texts.len() * wheel.positions() > MOST_SETTINGS {
                leading.push(group);
                group = Group { stride, texts: vec![Snippet::EMPTY] };
                room = Snippet::ROOM;
            }
            room -= widest;
            let texts = group.texts.iter().flat_map(|text| {
                wheel.labels().chars().map(|label| text.then(label.encode_utf8(&mut [0; 4])))
            });
            group = Group { stride, texts: texts.collect() };
        }
        let numbers = (-1..READY_TURNS).map(|turns| Snippet::EMPTY.then(&turns.to_string()));
        Self { leading, last: group.texts, numbers: numbers.collect() }
    }

    /// Appends a code's labels.
    ///
    /// # Panics
    ///
    /// If the code is outside the lock.
    #[inline(always)]
    pub fn code(&self, Code(mut code): Code, out: &mut Vec<u8>) {
        for group in &self.leading {
            group.texts[(code / group.stride) as usize].write(out);
            code %= group.stride;
        }
        self.last[code as usize].write(out);
    }

    /// Appends a number of turns, or -1 for none.
    #[inline(always)]
    pub fn turns(&self, turns: Option<u32>, out: &mut Vec<u8>) {
        let turns = turns.map_or(-1, i64::from);
        match self.numbers.get((turns + 1) as usize) {
            Some(number) => number.write(out),
            None => write!(out, "{turns}").expect("a Vec takes any bytes"),
        }
    }
}

impl fmt::Debug for CodePrinter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CodePrinter").finish_non_exhaustive()
    }
}
