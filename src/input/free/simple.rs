//! A fast path for the *simple* lines that make up most long lists: one code, perhaps with a
//! bullet, quotes, a comma or a comment.
//!
//! ```text
//! 0201
//!   - "0101"   # rusty
//!     '0102',
//! ```
//!
//! Once the passes have taken one such line for a part of the list, they would take the next ones
//! for more of it. So those can skip the passes.

use super::tokens::{Gap, is_bullet};
use crate::Code;
use crate::input::even;
use crate::input::lines::plain_lines;
use crate::spec::Words;

/// After this many lines of nothing but a whole code, the faster `even` path is tried again.
const BARE_LINES: usize = 64;

/// What a simple line holds.
pub(super) struct Simple<'a> {
    /// It is empty if the line is blank, or only a comment.
    pub word: &'a [u8],
    /// What its marks put between its code and those on the next lines.
    pub gap: Gap,
}

impl<'a> Simple<'a> {
    /// Takes the marks off a line. It is simple if what is left is a code.
    #[inline]
    pub fn of(line: &'a [u8], words: &Words) -> Option<Self> {
        let mut gap = Gap::Line;
        let mut rest = past_blanks(line, &mut gap);
        let mark = rest.iter().take_while(|&&byte| !is_blank(byte)).count();
        let has_bullet = mark < rest.len() && is_bullet(&rest[..mark], words);
        if has_bullet {
            gap = Gap::Line;
            rest = past_blanks(&rest[mark + 1..], &mut gap);
        }
        let is_aside = |rest: &[u8]| matches!(rest, [] | [b'#', ..] | [b'/', b'/', ..]);
        if !has_bullet && is_aside(rest) {
            return Some(Self { word: &[], gap });
        }

        let rest = past_quote(rest);
        let may_be_label = |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        let (word, rest) = rest.split_at(rest.iter().take_while(may_be_label).count());
        let mut rest = past_blanks(past_quote(rest), &mut gap);
        if let [mark @ (b',' | b';'), after @ ..] = rest {
            gap = if *mark == b',' { Gap::Comma } else { Gap::Semicolon };
            rest = past_blanks(after, &mut gap);
        }
        // Whether a tab counts after a bullet depends on what follows it.
        let is_unclear = has_bullet && gap == Gap::Tab;
        (!word.is_empty() && is_aside(rest) && !is_unclear).then_some(Self { word, gap })
    }
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

fn past_blanks<'a>(mut text: &'a [u8], gap: &mut Gap) -> &'a [u8] {
    while let [first @ (b' ' | b'\t'), rest @ ..] = text {
        if *first == b'\t' {
            *gap = Gap::Tab.max(*gap);
        }
        text = rest;
    }
    text
}

fn past_quote(text: &[u8]) -> &[u8] {
    if let [b'"' | b'\'' | b'`', rest @ ..] = text { rest } else { text }
}

/// The simple lines that would go on with a list.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub gap: Gap,
    /// Whether `201` is sure to mean `0201`.
    pub may_pad: bool,
    /// Whether a blank line needs no note, as it does in a column.
    pub may_be_blank: bool,
}

/// How much of a text has been read.
#[derive(Clone, Copy, Default)]
pub(in crate::input) struct Taken {
    pub bytes: usize,
    pub lines: usize,
}

impl Expected {
    /// Reads such lines from the front of `bytes`.
    pub fn read(self, words: &Words, bytes: &[u8], codes: &mut Vec<Code>) -> Taken {
        let mut taken = self.read_even(words, bytes, codes);
        let mut bare_lines = 0;
        for line in plain_lines(&bytes[taken.bytes..]) {
            if self.gap == Gap::Line
                && let Some(code) = words.quick(line.text, self.may_pad)
            {
                codes.push(code);
                bare_lines = if line.text.len() == words.wheels { bare_lines + 1 } else { 0 };
            } else if self.read_marked(words, line.text, codes).is_some() {
                bare_lines = 0;
            } else {
                break;
            }
            taken.bytes += line.length();
            taken.lines += 1;
            if bare_lines == BARE_LINES {
                break;
            }
        }
        taken
    }

    /// Reads lines that hold nothing but a whole code.
    fn read_even(self, words: &Words, bytes: &[u8], codes: &mut Vec<Code>) -> Taken {
        let ending: &[u8] = match bytes.get(words.wheels..) {
            _ if self.gap != Gap::Line => return Taken::default(),
            Some([b'\r', b'\n', ..]) => b"\r\n",
            Some([b'\r', ..]) => b"\r",
            _ => b"\n",
        };
        let before = codes.len();
        let mut length = even::read(words, bytes, ending, codes);
        // The last `\r` may be the first half of a `\r\n`.
        if bytes[..length].ends_with(b"\r") && bytes[length..].starts_with(b"\n") {
            length += 1;
        }
        Taken { bytes: length, lines: codes.len() - before }
    }

    /// Reads any one line, or gives `None` if it is not as expected.
    fn read_marked(self, words: &Words, line: &[u8], codes: &mut Vec<Code>) -> Option<()> {
        let Simple { word, gap } = Simple::of(line, words)?;
        if word.is_empty() {
            let is_harmless = self.may_be_blank || !line.trim_ascii().is_empty();
            return (is_harmless && gap <= self.gap).then_some(());
        }
        if gap != self.gap {
            return None;
        }
        codes.push(words.quick(word, self.may_pad)?);
        Some(())
    }
}
