//! Parses and formats single codes.

use core::fmt::{self, Display, Write};

use super::shape::place;
use super::{Code, Lock, Shape, WHEEL_SLOTS, Wheel, split_digit};
use crate::error::Quoted;
use crate::{IS_SMALL_BUILD, Result};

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

/// Like [`Wheel::position`], but for ASCII.
fn ascii_position(labels: &[u8], label: u8) -> Option<usize> {
    let exact = labels.iter().position(|&other| other == label);
    exact.or_else(|| labels.iter().position(|other| other.eq_ignore_ascii_case(&label)))
}

fn only(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
    if chars.len() == 1 { chars.next() } else { None }
}

/// The characters of a code, without the single slashes that may stand between them.
pub(crate) fn labels_in(text: &str) -> impl Iterator<Item = char> {
    let has_stray_slash = text.as_bytes().split(|&byte| byte == b'/').any(<[u8]>::is_empty);
    text.chars().filter(move |&c| c != '/' || has_stray_slash)
}

/// Sets `digits` to the position of each label. A `*` is skipped on the wheels that `star` accepts.
pub(super) fn read_labels<'a>(
    text: &str,
    wheels: impl ExactSizeIterator<Item = Wheel<'a>>,
    shape: Option<Shape>,
    mut star: impl FnMut(usize) -> bool,
    digits: &mut [u8],
) -> Result<()> {
    let text = text.trim_ascii();
    let shape = shape.filter(|_| !IS_SMALL_BUILD);
    if let Some(shape) = shape.filter(|_| text.contains('/')) {
        shape.check(text.split('/').map(|row| row.chars().count()))?;
    }
    let found = labels_in(text).count();
    ensure!(
        found == wheels.len(),
        Invalid,
        "{} has {} {}{}, not {}",
        Quoted(text),
        Count(found),
        if shape.is_some() { "cell" } else { "wheel" },
        if found == 1 { "" } else { "s" },
        Count(wheels.len())
    );
    for (at, (wheel, label)) in wheels.zip(labels_in(text)).enumerate() {
        if label == '*' && star(at) {
            continue;
        }
        digits[at] = wheel.position(label).ok_or_else(|| {
            error!(
                Invalid,
                "{} has {} on {}, whose labels are {}",
                Quoted(text),
                Quoted(label.encode_utf8(&mut [0; 4])),
                place(at, shape),
                wheel.labels
            )
        })?;
    }
    Ok(())
}

impl<'a> Lock<'a> {
    /// Parses a code, which has one label for each wheel. Letter case is ignored unless a wheel has
    /// both cases. Surrounding whitespace is ignored, and so is a single `/` between labels, as in
    /// the board `110/011`.
    ///
    /// # Errors
    ///
    /// `Invalid` if the length is wrong, a character is not a label of its wheel, or the slashes do
    /// not match the rows of a grid.
    #[inline]
    pub fn parse(self, text: &str) -> Result<Code> {
        if !IS_SMALL_BUILD && let Some(code) = self.parse_ascii(text.as_bytes()) {
            return Ok(code);
        }
        self.parse_with(text, |_| false)
    }

    /// The fast path of [`parse`](Self::parse), for a valid code of a lock whose labels are ASCII.
    #[inline]
    fn parse_ascii(self, text: &[u8]) -> Option<Code> {
        let text = if text.len() == self.width() { text } else { text.trim_ascii() };
        let mut rest = self.labels.as_bytes();
        let mut code = 0;
        for (&label, &top) in text.iter().zip(self.tops) {
            let labels = rest.split_off(..=usize::from(top))?;
            // Most labels are consecutive, as in 0 to 9 or A to Z.
            let guess = usize::from(label.wrapping_sub(labels[0]));
            let is_right = labels.get(guess) == Some(&label);
            let position = if is_right { guess } else { ascii_position(labels, label)? };
            code = code * labels.len() as u64 + position as u64;
        }
        // Some bytes are left over if any label takes more than one.
        (rest.is_empty() && text.len() == self.width()).then_some(Code(code))
    }

    /// Reads a code in which `*` may stand on the wheels that `star` accepts, as position 0.
    pub(crate) fn parse_with(self, text: &str, star: impl FnMut(usize) -> bool) -> Result<Code> {
        let mut digits = [0; WHEEL_SLOTS];
        read_labels(text, self.wheels(), self.shape(), star, &mut digits)?;
        Ok(Code(self.index(&digits)))
    }

    /// Formats a code as its labels. An index outside the lock prints as `?` for every wheel.
    #[inline]
    pub fn format(self, code: Code) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let is_inside = code.0 < self.codes;
            if is_inside && !IS_SMALL_BUILD {
                if self.is_decimal && f.width().is_none() && !f.sign_plus() {
                    return self.write_decimal(code.0, f);
                }
                if let Some(text) = self.format_ascii(code.0, &mut [0; WHEEL_SLOTS]) {
                    return f.write_str(text);
                }
            }
            for (wheel, digit) in self.wheels().zip(self.digits(code.0)) {
                let label = if is_inside { wheel.labels.chars().nth(digit.into()) } else { None };
                f.write_char(label.unwrap_or('?'))?;
            }
            Ok(())
        })
    }

    /// Writes a code as its index, with a leading zero for each power of ten that it falls short of.
    #[inline]
    fn write_decimal(&self, code: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut power = self.codes / 10;
        while power > code.max(1) {
            f.write_str("0")?;
            power /= 10;
        }
        code.fmt(f)
    }

    /// Returns `None` unless all the lock's labels are ASCII.
    #[inline]
    fn format_ascii<'t>(&self, mut code: u64, text: &'t mut [u8]) -> Option<&'t str> {
        let text = text.get_mut(..self.width())?;
        let mut rest = self.labels.as_bytes();
        for (label, &top) in text.iter_mut().zip(self.tops).rev() {
            let digit;
            (code, digit) = split_digit(code, top);
            *label = rest.split_off(rest.len() - usize::from(top) - 1..)?[usize::from(digit)];
        }
        str::from_utf8(text).ok().filter(|_| rest.is_empty())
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
