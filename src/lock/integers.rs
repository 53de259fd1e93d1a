//! Interprets an integer from a binding as a code's index or as its digits.

use super::{Code, Lock};
use crate::{Advice, Result};

/// How to read integers as codes. On three wheels of seven positions, 333 can be the index 333,
/// which is the code `654`, or the code `333` as a CSV reader leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Integers {
    /// As indexes.
    Indexes,
    /// As labels, with any leading zeros lost.
    Digits,
    /// As indexes, except on a lock where they could be other codes' digits. There they are refused.
    Unknown,
    /// As labels on a decimal lock, where the two are the same. On any other lock they are refused.
    Decimal,
}

impl Integers {
    /// Whether every integer is simply an index of this lock.
    pub fn are_indexes(self, lock: Lock<'_>) -> bool {
        let has_digits = |labels: &str| labels.bytes().any(|label| label.is_ascii_digit());
        match self {
            Self::Indexes => true,
            Self::Digits | Self::Decimal => lock.is_decimal,
            Self::Unknown => {
                lock.is_decimal || !lock.wheels().all(|wheel| has_digits(wheel.labels()))
            }
        }
    }

    /// The code that an integer stands for.
    ///
    /// # Errors
    ///
    /// `Invalid` if it is no code of the lock, or could be two.
    pub fn code(self, lock: Lock<'_>, integer: i128) -> Result<Code> {
        if self.are_indexes(lock) {
            let codes = lock.codes();
            let is_inside = (0..codes.into()).contains(&integer);
            ensure!(is_inside, Invalid, "{integer} is outside a lock of {codes} codes");
            return Ok(Code(integer as u64));
        }
        if self != Self::Digits {
            let error =
                error!(Invalid, "on this lock, {integer} could be an index or a code's digits");
            return Err(error.advise(Advice::WriteAsText));
        }
        let width = if lock.shape().is_some() { 0 } else { lock.width() };
        lock.parse(&format!("{integer:0width$}"))
    }
}
