//! What one word of a list is: a code, a code that lost its zeros, a keyword, or prose.

use super::source::{Note, Source};
use crate::error::Quoted;
use crate::{Advice, Code, Lock, Result};

/// A name that a text gives to its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    DeadEnds,
    Code,
    Target,
    Start,
    Goal,
    /// The answer that a problem page gives.
    Output,
    /// The prose after that, which is full of codes.
    Explanation,
    /// Part of a lock's description, which only a puzzle file may hold.
    Lock,
}

impl Keyword {
    /// The keyword that a word is, in any case, singular or plural.
    pub fn exact(word: &str) -> Option<Self> {
        Some(match squash(word)?.as_str() {
            "deadend" | "deadendcode" | "死亡数字" => Self::DeadEnds,
            "code" => Self::Code,
            "target" | "targetcode" | "目标" => Self::Target,
            "start" | "startcode" => Self::Start,
            "goal" => Self::Goal,
            "output" | "expected" | "answer" | "输出" => Self::Output,
            "explanation" | "解释" => Self::Explanation,
            "wheel" | "position" | "label" | "wrap" | "move" => Self::Lock,
            _ => return None,
        })
    }

    /// The same, or the keyword within a variable's name.
    pub fn within(word: &str) -> Option<Self> {
        let parts = [
            ("deadend", Self::DeadEnds),
            ("target", Self::Target),
            ("start", Self::Start),
            ("goal", Self::Goal),
        ];
        let squashed = squash(word)?;
        Self::exact(word)
            .or(parts.into_iter().find(|(part, _)| squashed.contains(part)).map(|p| p.1))
    }
}

fn squash(word: &str) -> Option<String> {
    let letters = (word.len() <= 64).then(|| word.chars().filter(|c| c.is_alphanumeric()))?;
    let mut squashed: String = letters.flat_map(char::to_lowercase).collect();
    squashed.truncate(squashed.strip_suffix('s').unwrap_or(&squashed).len());
    Some(squashed)
}

/// Reads the codes of one lock.
pub(super) struct Words<'a> {
    pub lock: Lock<'a>,
    /// For each wheel, what each ASCII label adds to a code's index, or [`NO_LABEL`].
    ascii: Vec<[u64; 256]>,
    /// Whether all labels are digits from 0, so that a spreadsheet takes codes for numbers.
    numeric: bool,
}

/// A label that is worth this much, on the very largest locks, only misses the fast path.
const NO_LABEL: u64 = 1 << 63;

impl<'a> Words<'a> {
    pub fn new(lock: Lock<'a>) -> Self {
        let ascii = lock.wheels().zip(lock.strides()).map(|(wheel, stride)| {
            let mut shares = [NO_LABEL; 256];
            for (position, label) in (0..).zip(wheel.labels().chars()).filter(|(_, c)| c.is_ascii())
            {
                shares[label as usize] = position * stride;
            }
            shares
        });
        let numeric = lock.wheels().all(|wheel| "0123456789".starts_with(wheel.labels()));
        Self { lock, ascii: ascii.collect(), numeric }
    }

    /// Reads a code, putting back any leading zeros that a spreadsheet dropped.
    pub fn code(&self, word: &str, source: &mut Source) -> Result<Code> {
        if let Some(code) = self.whole(word) {
            return Ok(code);
        }
        let (wheels, length) = (self.lock.width(), word.chars().count());
        if self.is_short_number(word) {
            let padded = format!("{word:0>wheels$}");
            let code = self.lock.parse(&padded).map_err(|error| source.locate(error))?;
            source.note(
                Note::Padded,
                format_args!("read {word} as {padded}, and other short numbers likewise"),
            );
            return Ok(code);
        }
        self.lock.parse(word).map_err(|error| {
            let stray = word.chars().find(|&c| c != '*' && !self.has_label(c));
            match stray {
                _ if length == wheels => source.locate(error),
                Some(c) => source
                    .invalid(format_args!("{} is not a code: {c:?} is not a label", Quoted(word))),
                None if length > wheels => source.locate(error.advise(Advice::SetWheels(length))),
                None => source.locate(error),
            }
        })
    }

    /// The code that a word is with no help.
    pub fn whole(&self, word: &str) -> Option<Code> {
        let wheels = self.lock.width();
        let plain = (word.len() == wheels).then(|| plain(&self.ascii, word.as_bytes())).flatten();
        plain.or_else(|| (word.chars().count() == wheels).then(|| self.lock.parse(word).ok())?)
    }

    /// Whether a word is a code spelled exactly as its labels are, which outranks a keyword.
    pub fn is_exact(&self, word: &str) -> bool {
        self.whole(word).is_some_and(|code| self.lock.format(code).to_string() == word)
    }

    /// A number that begins with 0 has kept its zeros, so being short is a mistake in it.
    pub fn is_short_number(&self, word: &str) -> bool {
        self.numeric
            && (1..self.lock.width()).contains(&word.len())
            && word.bytes().all(|byte| byte.is_ascii_digit())
            && (word == "0" || !word.starts_with('0'))
    }

    /// Whether a word was meant as a code, rightly or wrongly.
    pub fn is_code_like(&self, word: &str) -> bool {
        let fits = |c: char| c == '*' || c.is_numeric() || self.lock.labels.contains(c);
        let sample = || word.chars().take(2 * crate::lock::MAX_WHEELS);
        self.whole(word).is_some() || 2 * sample().filter(|&c| fits(c)).count() >= sample().count()
    }

    pub fn has_label(&self, c: char) -> bool {
        self.lock.wheels().any(|wheel| wheel.position(c).is_some())
    }

    /// Reads lines of `wheels` labels and `ending` while they last, and gives how many did.
    #[inline(always)]
    fn plain_run(&self, lines: &[u8], codes: &mut [Code], wheels: usize, ending: &[u8]) -> usize {
        let mut pairs = lines.chunks_exact(wheels + ending.len()).zip(codes);
        let (count, ascii) = (pairs.len(), &self.ascii[..wheels]);
        let bad = pairs.position(|(line, slot)| {
            let code = plain(ascii, &line[..wheels]).filter(|_| line[wheels..] == *ending);
            code.map(|code| *slot = code).is_none()
        });
        bad.unwrap_or(count)
    }

    /// The fast path: reads leading lines that each hold exactly one code, and gives how many
    /// bytes they took. Such lines are all one length, so a long run is shared between threads.
    pub fn plain_lines(&self, bytes: &[u8], codes: &mut Vec<Code>) -> usize {
        const SHARE: usize = 1 << 15;
        let wheels = self.lock.width();
        let stride = wheels + if bytes.get(wheels) == Some(&b'\r') { 2 } else { 1 };
        let read = |(lines, codes): (&[u8], &mut [Code])| match (wheels, stride - wheels) {
            // Constants unroll the loop for the usual lock.
            (4, 1) => self.plain_run(lines, codes, 4, b"\n"),
            (_, 1) => self.plain_run(lines, codes, wheels, b"\n"),
            _ => self.plain_run(lines, codes, wheels, b"\r\n"),
        };

        // Each try is as long as the run so far, so little is wasted where the run ends.
        let (first, mut run) = (codes.len(), 0);
        loop {
            let lines = &bytes[run * stride..];
            let count = (lines.len() / stride).min(3 * run + 8);
            codes.resize(first + run + count, Code(0));
            let slots = &mut codes[first + run..];
            let good = if count < 2 * SHARE {
                read((lines, slots))
            } else {
                let shares = lines.chunks(SHARE * stride).zip(slots.chunks_mut(SHARE));
                let counts = crate::threads::map(shares, read);
                let whole = counts.iter().take_while(|&&count| count == SHARE).count();
                whole * SHARE + counts.get(whole).unwrap_or(&0)
            };
            run += good;
            if good < count || count == 0 {
                codes.truncate(first + run);
                return run * stride;
            }
        }
    }
}

/// The code that exact ASCII labels spell, one for each wheel.
#[inline(always)]
fn plain(ascii: &[[u64; 256]], bytes: &[u8]) -> Option<Code> {
    let (mut code, mut seen) = (0u64, 0);
    for (shares, &byte) in ascii.iter().zip(bytes) {
        code = code.wrapping_add(shares[usize::from(byte)]);
        seen |= shares[usize::from(byte)];
    }
    (seen < NO_LABEL).then_some(Code(code))
}
