//! Parses a block of a column into numbers, in two passes.
//!
//! The fast pass cannot fail: it marks each value that it does not recognise as [`UNREAD`]. The
//! second pass parses only those rows, and reports any error.

use super::{ArrayColumn, Cell};
use crate::lock::{CodeParser, Integers, WHEEL_SLOTS};
use crate::{Advice, Code, Error, Location, Lock, Result};

/// Two marks that are outside every lock. A lock's size is a product of numbers up to 256, and neither
/// 2^64 - 1 nor 2^64 - 2 is such a product.
pub(super) const UNREAD: u64 = u64::MAX;
pub(super) const NULL: u64 = u64::MAX - 1;
/// Fewer rows are parsed sooner than a parser is made.
const PARSER_ROWS: usize = 32;

/// What to make of a null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nulls {
    /// It is read as [`NULL`].
    Allowed,
    /// It is an error, which says how to allow it.
    RefusedWithAdvice,
    /// It is an error, in work that has nothing to give for it.
    Refused,
}

/// A column, under the name that errors give it.
pub(super) struct Argument<'a, C> {
    pub name: &'static str,
    pub column: &'a C,
    pub nulls: Nulls,
}

/// A cell that is not null, as the second pass sees it.
pub(super) enum Value<'a> {
    Integer(i128),
    Text(&'a str),
}

impl<C: ArrayColumn> Argument<'_, C> {
    /// So many rows where they lie, if all are integers from 0 up to `end`.
    pub fn in_place(&self, first: usize, rows: usize, end: u64) -> Option<&[u64]> {
        let numbers = self.column.in_place(first, rows)?;
        // The top bit is set in a number of 2^63 or more, and in the difference for one past `last`.
        let last = end.min(1 << 63).checked_sub(1)?;
        let bits =
            numbers.iter().fold(0, |bits, &number| bits | number | last.wrapping_sub(number));
        (bits >> 63 == 0).then_some(numbers)
    }

    /// The quick pass. It takes integers from 0 up to `end`, and the texts that `known` knows.
    #[inline(always)]
    pub fn skim(
        &self,
        first: usize,
        out: &mut [u64],
        end: u64,
        known: impl Fn(&[u8]) -> Option<u64>,
    ) {
        let inside = move |number| (0..end.into()).contains(&number).then_some(number as u64);
        self.skim_by(first, out, inside, known);
    }

    /// Like [`skim`](Self::skim), but it takes the integers that `integer` knows.
    #[inline(always)]
    fn skim_by(
        &self,
        first: usize,
        out: &mut [u64],
        integer: impl Fn(i128) -> Option<u64>,
        known: impl Fn(&[u8]) -> Option<u64>,
    ) {
        let null = if self.nulls == Nulls::Allowed { NULL } else { UNREAD };
        self.column.read(
            first,
            out,
            #[inline(always)]
            move |cell| match cell {
                Cell::Integer(number) => integer(number).unwrap_or(UNREAD),
                Cell::Text(text) => known(text).unwrap_or(UNREAD),
                Cell::Null => null,
            },
        );
    }

    /// The second pass. `meaning` gets each unread cell's place in the block, and its value.
    pub fn settle(
        &self,
        first: usize,
        out: &mut [u64],
        meaning: &mut dyn FnMut(usize, Value<'_>) -> Result<u64>,
    ) -> Result<()> {
        if !may_have_marks(out) {
            return Ok(());
        }
        for (at, number) in out.iter_mut().enumerate().filter(|(_, number)| **number == UNREAD) {
            let mut found = Ok(UNREAD);
            self.column.read(first + at, &mut [0], |cell| {
                found = match cell {
                    Cell::Integer(number) => meaning(at, Value::Integer(number)),
                    Cell::Text(text) => meaning(at, Value::Text(&String::from_utf8_lossy(text))),
                    Cell::Null => Err(self.null_error()),
                };
                0
            });
            let line = Some((first + at + 1) as u64);
            *number =
                found.map_err(|error| error.at(Location { line, ..Location::named(self.name) }))?;
        }
        Ok(())
    }

    fn null_error(&self) -> Error {
        let error = error!(Invalid, "the value is null");
        if self.nulls == Nulls::RefusedWithAdvice {
            error.advise(Advice::AllowNulls)
        } else {
            error
        }
    }
}

/// Whether a block may hold [`UNREAD`] or [`NULL`]. This test has no branch, and so is vectorised.
pub(super) fn may_have_marks(block: &[u64]) -> bool {
    block.iter().fold(0, |bits, number| bits | number) >> 63 == 1
}

/// A column of one lock's codes.
pub(super) struct Codes<'a, C> {
    argument: Argument<'a, C>,
    lock: Lock<'a>,
    parser: Option<CodeParser>,
    /// `Indexes` whenever that is what the column's own meaning comes to on this lock.
    integers: Integers,
}

impl<'a, C: ArrayColumn> Codes<'a, C> {
    pub fn new(lock: Lock<'a>, column: &'a C, nulls: Nulls) -> Self {
        let parser = (column.rows() >= PARSER_ROWS).then(|| CodeParser::new(lock));
        let integers = column.integers();
        let integers = if integers.are_indexes(lock) { Integers::Indexes } else { integers };
        Self { argument: Argument { name: "codes", column, nulls }, lock, parser, integers }
    }

    /// Gives the column another name in errors.
    pub fn named(self, name: &'static str) -> Self {
        Self { argument: Argument { name, ..self.argument }, ..self }
    }

    /// Like [`ArrayColumn::in_place`], but only for integers that are indexes.
    pub fn indexes_in_place(&self, first: usize, rows: usize) -> Option<&'a [u64]> {
        self.argument.column.in_place(first, rows).filter(|_| self.integers == Integers::Indexes)
    }

    /// Fills `out` with the indexes from row `first` on.
    pub fn read(&self, first: usize, out: &mut [u64]) -> Result<()> {
        let wheels = self.lock.width();
        match &self.parser {
            Some(parser) if self.lock.labels.is_ascii() => {
                let ascii = parser.of_last_wheels(wheels);
                let known = |text: &[u8]| {
                    if text.len() == wheels { ascii.read(text) } else { parser.in_rows(text) }
                };
                self.skim(first, out, |text| Some(known(text)?.0));
            }
            parser => {
                let known =
                    |text: &[u8]| parser.as_ref()?.parse(str::from_utf8(text).ok()?.chars());
                self.skim(first, out, |text| Some(known(text)?.0));
            }
        }
        self.argument.settle(first, out, &mut |_, value| code_of(self.lock, value, self.integers))
    }

    #[inline(always)]
    fn skim(&self, first: usize, out: &mut [u64], known: impl Fn(&[u8]) -> Option<u64> + Copy) {
        let by_digits = |number: i128| {
            let mut rest = u64::try_from(number).ok()?;
            let text = &mut [b'0'; WHEEL_SLOTS][..self.lock.width()];
            for digit in text.iter_mut().rev() {
                *digit += (rest % 10) as u8;
                rest /= 10;
            }
            known(text).filter(|_| rest == 0)
        };
        match self.integers {
            Integers::Indexes => self.argument.skim(first, out, self.lock.codes(), known),
            // A grid's boards are never padded.
            Integers::Digits if self.lock.shape().is_none() => {
                self.argument.skim_by(first, out, by_digits, known)
            }
            _ => self.argument.skim(first, out, 0, known),
        }
    }

    /// The indexes of so many rows: where they lie, or else read into `block`.
    pub fn block<'b>(
        &'b self,
        first: usize,
        rows: usize,
        block: &'b mut Vec<u64>,
    ) -> Result<&'b [u64]> {
        if self.integers == Integers::Indexes
            && let Some(indexes) = self.argument.in_place(first, rows, self.lock.codes())
        {
            return Ok(indexes);
        }
        block.resize(rows, 0);
        self.read(first, block)?;
        Ok(block)
    }
}

pub(super) fn code_of(lock: Lock<'_>, value: Value<'_>, integers: Integers) -> Result<u64> {
    let code = match value {
        Value::Text(text) => lock.parse(text),
        Value::Integer(integer) => integers.code(lock, integer),
    };
    code.map(|Code(index)| index)
}
