//! Parses one code of a known lock, and restores any leading zeros that it lost.

use std::cell::RefCell;
use std::sync::Arc;

use super::values::whole;
use super::{CodeSpec, Note, Source};
use crate::error::Quoted;
use crate::lock::{CodeParser, Shape, labels_in};
use crate::{Advice, Code, Lock, LockBuf, Result};

pub(crate) struct Parser {
    lock: LockBuf,
    pub fast: CodeParser,
    pub wheels: usize,
    pub shape: Option<Shape>,
    /// Whether short numbers are padded, which needs labels that are all digits from 0, and no grid.
    pub pads: bool,
}

impl Parser {
    /// Returns a parser for a lock. Puzzles mostly share their lock, so each thread caches one.
    pub fn of(lock: Lock<'_>, may_pad: bool) -> Arc<Self> {
        thread_local! {
            static LAST: RefCell<Option<Arc<Parser>>> = const { RefCell::new(None) };
        }

        let shape = lock.shape();
        let has_digits = lock.wheels().all(|wheel| "0123456789".starts_with(wheel.labels()));
        let pads = may_pad && has_digits && shape.is_none();
        let wheels = lock.width();
        let new = || Self { lock: lock.into(), fast: CodeParser::new(lock), wheels, shape, pads };
        LAST.with_borrow_mut(|last| {
            last.take_if(|last| last.lock() != lock || last.pads != pads);
            last.get_or_insert_with(|| Arc::new(new())).clone()
        })
    }

    pub fn lock(&self) -> Lock<'_> {
        self.lock.as_lock()
    }

    /// The fast path of [`code`](Self::code). It returns `None` for a note or an error.
    #[inline(always)]
    pub fn quick(&self, word: &[u8], may_pad: bool) -> Option<Code> {
        if word.len() == self.wheels || (may_pad && self.is_short_number(word)) {
            self.fast.ending_in(word)
        } else {
            self.fast.in_rows(word).or_else(|| self.fast.parse(str::from_utf8(word).ok()?.chars()))
        }
    }

    pub fn code(&self, word: &str, source: &Source) -> Result<Code> {
        if let Some(code) = self.quick(word.as_bytes(), source.has_noted(Note::Padded)) {
            return Ok(code);
        }
        if word.is_empty() {
            return Err(source.invalid("there is no code here"));
        }
        let wheels = self.wheels;
        if self.is_short_number(word.as_bytes()) {
            let padded = format!("{word:0>wheels$}");
            let code = self.lock().parse(&padded).map_err(|error| source.locate(error))?;
            let note =
                format_args!("read {word} as {padded}; other short numbers also get leading zeros");
            source.note_once(Note::Padded, note);
            return Ok(code);
        }
        let length = labels_in(word).count();
        let stray = labels_in(word).find(|&c| c != '*' && !self.has_label(c));
        self.lock().parse(word).map_err(|error| match stray {
            _ if self.shape.is_some() => source.locate(error),
            Some(c) if length != wheels => {
                source.invalid(format_args!("{} is not a code: {c:?} is not a label", Quoted(word)))
            }
            None if length > wheels || (length < wheels && !self.pads) => {
                source.locate(error.advise(Advice::SetWheels(length)))
            }
            _ => source.locate(error),
        })
    }

    /// Like [`code`](Self::code), but also reads `202.0` and `1e+05`, as pandas and R write them.
    /// `1.000` may be a thousand and Excel's `1.23457E+11` is rounded, so neither of those is read.
    pub fn cell(&self, cell: &str, source: &Source) -> Result<Code> {
        let is_float = cell.ends_with(".0") || cell.ends_with(".00") || cell.contains("e+");
        match (is_float && self.pads).then(|| whole(cell.parse().ok()?)).flatten() {
            Some(number) => self.code(&number.to_string(), source),
            None => self.code(cell, source),
        }
    }

    /// Reads a code in any of the ways that a description can give it.
    pub fn one(&self, code: &CodeSpec, source: &Source) -> Result<Code> {
        let lock = self.lock();
        let code = code.flat(self.shape).map_err(|error| source.locate(error))?;
        let code = match (&*code, source.integers) {
            (CodeSpec::Text(text), _) => return self.code(text.trim(), source),
            (CodeSpec::Number(number), None) => return self.code(&number.to_string(), source),
            (&CodeSpec::Number(number), Some(meaning)) => meaning.code(lock, number.into()),
            (&CodeSpec::Integer(integer, own), meaning) => {
                meaning.unwrap_or(own).code(lock, integer.into())
            }
            (&CodeSpec::Index(index), _) => lock.check(Code(index)).map(Code),
            (CodeSpec::Positions(positions), _) => lock.code_at(positions),
            (CodeSpec::Rows(_), _) => unreachable!("the code is flat"),
        };
        code.map_err(|error| source.locate(error))
    }

    /// A number that begins with 0 has kept its zeros, so it is not short but wrong.
    #[inline]
    pub fn is_short_number(&self, word: &[u8]) -> bool {
        self.pads
            && (1..self.wheels).contains(&word.len())
            && word.iter().all(u8::is_ascii_digit)
            && (word.len() == 1 || word[0] != b'0')
    }

    /// Whether a word was probably meant as a code: at least half of it is labels or digits.
    pub fn resembles_code(&self, word: &str) -> bool {
        let sample = || word.chars().take(crate::lock::WHEEL_SLOTS);
        let fitting = sample().filter(|&c| c == '*' || c.is_numeric() || self.has_label(c)).count();
        fitting > 0 && 2 * fitting >= sample().count()
    }

    fn has_label(&self, c: char) -> bool {
        self.lock().wheels().any(|wheel| wheel.position(c).is_some())
    }
}
