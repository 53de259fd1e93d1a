//! A fast parser for millions of codes, with a lookup table for each wheel's labels.

use rustc_hash::FxHashMap;

use super::{Code, Lock};

/// Marks a character that is not a label. On the very largest locks a true label can add this much
/// to a code too, and such a code is left to [`Lock::parse`].
const NO_LABEL: u64 = 1 << 63;

/// Tables for reading a long stream of codes faster still than [`Lock::parse`]. Where it returns
/// `None`, ask that function, which has the last word and says what is wrong.
pub(crate) struct CodeParser {
    /// For each wheel, what each ASCII label adds to a code's index, or [`NO_LABEL`].
    ascii: Vec<[u64; 256]>,
    /// What each non-ASCII label adds to a code, for each wheel.
    others: Vec<FxHashMap<char, u64>>,
    /// For a grid, `ascii` with a table for the slash between each two rows.
    in_rows: Vec<[u64; 256]>,
}

impl CodeParser {
    /// A parser for the codes of this lock.
    pub fn new(lock: Lock<'_>) -> Self {
        let mut ascii = vec![[NO_LABEL; 256]; lock.width()];
        let mut others = vec![FxHashMap::default(); lock.width()];
        for (at, (wheel, stride)) in lock.wheels().zip(lock.strides()).enumerate() {
            for (position, label) in (0..).zip(wheel.labels().chars()) {
                if !label.is_ascii() {
                    others[at].insert(label, position * stride);
                    continue;
                }
                ascii[at][label as usize] = position * stride;
                let other_case = label as u8 ^ 0x20;
                if label.is_ascii_alphabetic() && !wheel.labels().as_bytes().contains(&other_case) {
                    ascii[at][usize::from(other_case)] = position * stride;
                }
            }
        }
        let mut slash = [NO_LABEL; 256];
        slash[usize::from(b'/')] = 0;
        let rows = lock.shape().map(|shape| Vec::from_iter(ascii.chunks(shape.columns)));
        Self { in_rows: rows.unwrap_or_default().join(&slash), ascii, others }
    }

    /// The board that has these ASCII labels, with a slash between its rows.
    #[inline]
    pub fn in_rows(&self, text: &[u8]) -> Option<Code> {
        let fits = text.len() == self.in_rows.len() && !text.is_empty();
        if fits { AsciiReader(&self.in_rows).read(text) } else { None }
    }

    /// The code that has these labels, one for each wheel.
    #[inline]
    pub fn parse(&self, labels: impl IntoIterator<Item = char>) -> Option<Code> {
        let mut labels = labels.into_iter();
        let mut code = 0;
        for (ascii, others) in self.ascii.iter().zip(&self.others) {
            let label = labels.next()?;
            let share =
                if label.is_ascii() { ascii[label as usize] } else { *others.get(&label)? };
            if share >= NO_LABEL {
                return None;
            }
            code += share;
        }
        labels.next().is_none().then_some(Code(code))
    }

    /// Roughly the memory of a parser for this lock.
    pub(crate) fn bytes_for(lock: Lock<'_>) -> usize {
        let others = lock.labels.chars().filter(|label| !label.is_ascii()).count();
        let tables = lock.width() + lock.shape().map_or(0, |shape| shape.cells() + shape.rows);
        tables * size_of::<[u64; 256]>() + 40 * others
    }

    /// The code whose last wheels have these ASCII labels, and whose others stand at 0.
    #[inline(always)]
    pub(crate) fn ending_in(&self, labels: &[u8]) -> Option<Code> {
        if labels.len() > self.ascii.len() {
            return None;
        }
        self.of_last_wheels(labels.len()).read(labels)
    }

    /// A reader for so many of the last wheels.
    #[inline(always)]
    pub(crate) fn of_last_wheels(&self, count: usize) -> AsciiReader<'_> {
        AsciiReader(&self.ascii[self.ascii.len() - count..][..count])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct AsciiReader<'a>(&'a [[u64; 256]]);

impl AsciiReader<'_> {
    /// `labels` has one for each of its wheels.
    #[inline(always)]
    pub fn read(self, labels: &[u8]) -> Option<Code> {
        let mut code = 0u64;
        let mut seen = 0;
        for (shares, &label) in self.0.iter().zip(labels) {
            code = code.wrapping_add(shares[usize::from(label)]);
            seen |= shares[usize::from(label)];
        }
        (seen < NO_LABEL).then_some(Code(code))
    }
}
