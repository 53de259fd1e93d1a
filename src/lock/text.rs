//! Codes as text.

use core::fmt::{self, Display, Write};

use super::{Code, Lock, WHEEL_SLOTS, Wheel};
use crate::Result;
use crate::error::Quoted;

pub(crate) fn is_label(c: char) -> bool {
    !(c.is_whitespace() || c.is_control() || c.is_ascii_punctuation())
}

impl Wheel<'_> {
    /// The position of a label, or else of its other letter case.
    pub(crate) fn position(self, label: char) -> Option<u8> {
        let find = |label| self.labels.chars().position(|c| c == label);
        let found = find(label)
            .or_else(|| find(only(label.to_uppercase())?))
            .or_else(|| find(only(label.to_lowercase())?));
        found.map(|position| position as u8)
    }
}

fn only(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if chars.len() == 1 { chars.next() } else { None }
}

impl<'a> Lock<'a> {
    /// Reads a code: one label a wheel. The other letter case is accepted where a wheel has
    /// only one, and spaces and line ends around the code are ignored.
    ///
    /// # Errors
    ///
    /// `Invalid` if the length is wrong, or a character is not a label of its wheel.
    pub fn parse(self, text: &str) -> Result<Code> {
        self.parse_with(text, |_| false)
    }

    /// Reads a code in which `*` may stand on the wheels that `star` accepts, as position 0.
    pub(crate) fn parse_with(
        self,
        text: &str,
        mut star: impl FnMut(usize) -> bool,
    ) -> Result<Code> {
        let text = text.trim_ascii();
        let found = text.chars().count();
        let expected = self.width();
        ensure!(
            found == expected,
            Invalid,
            "{} has {} wheel{}, not {}",
            Quoted(text),
            Count(found),
            if found == 1 { "" } else { "s" },
            Count(expected)
        );
        let mut digits = [0; WHEEL_SLOTS];
        for (at, (wheel, label)) in self.wheels().zip(text.chars()).enumerate() {
            if label == '*' && star(at) {
                continue;
            }
            digits[at] = wheel.position(label).ok_or_else(|| {
                error!(
                    Invalid,
                    "{} has {} on wheel {}, whose labels are {}",
                    Quoted(text),
                    Quoted(label.encode_utf8(&mut [0; 4])),
                    at + 1,
                    wheel.labels
                )
            })?;
        }
        Ok(Code(self.index(&digits)))
    }

    /// Shows a code as its labels. An index outside the lock shows as `?` on every wheel.
    pub fn format(self, code: Code) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let is_inside = code.0 < self.codes;
            for (wheel, digit) in self.wheels().zip(self.digits(code.0)) {
                let label = if is_inside { wheel.labels.chars().nth(digit.into()) } else { None };
                f.write_char(label.unwrap_or('?'))?;
            }
            Ok(())
        })
    }
}

impl Display for Lock<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wheels = self.width();
        if self.tops.iter().all(|&top| top == self.tops[0]) {
            return write!(
                f,
                "{wheels} wheel{} of {}",
                if wheels == 1 { "" } else { "s" },
                self.size(0)
            );
        }
        write!(f, "wheels of {}", self.size(0))?;
        for wheel in 1..wheels {
            write!(f, ", {}", self.size(wheel))?;
        }
        Ok(())
    }
}

/// A small number as a word, so that it is not mistaken for a code.
struct Count(usize);

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
        match words.get(self.0) {
            Some(word) => f.write_str(word),
            None => self.0.fmt(f),
        }
    }
}
