//! One contiguous chunk of a column, whose values have one type.

use std::sync::Arc;

use arrow_array::{LargeStringArray, StringArray, StringViewArray};
use arrow_buffer::{NullBuffer, ScalarBuffer};
use lockbase::internal::batch::Cell;

use super::objects::Objects;

#[derive(Clone)]
pub struct Chunk {
    pub rows: usize,
    values: Values,
    pub nulls: Option<NullBuffer>,
    /// With one, the values are places in it.
    pub dictionary: Option<Box<Chunk>>,
}

#[derive(Clone)]
pub enum Values {
    I8(ScalarBuffer<i8>),
    I16(ScalarBuffer<i16>),
    I32(ScalarBuffer<i32>),
    I64(ScalarBuffer<i64>),
    U8(ScalarBuffer<u8>),
    U16(ScalarBuffer<u16>),
    U32(ScalarBuffer<u32>),
    U64(ScalarBuffer<u64>),
    Strings(StringArray),
    LargeStrings(LargeStringArray),
    StringViews(StringViewArray),
    /// numpy's strings: `width` bytes for each, filled out with zeros.
    Bytes {
        bytes: ScalarBuffer<u8>,
        width: usize,
    },
    /// Like `Bytes`, but in Unicode code points.
    Unicode {
        points: ScalarBuffer<u32>,
        width: usize,
    },
    Objects(Arc<Objects>),
}

impl Chunk {
    pub fn new(rows: usize, values: Values) -> Self {
        Self { rows, values, nulls: None, dictionary: None }
    }

    /// Its memory, if that holds 64-bit integers and none is null.
    pub fn wide_integers(&self) -> Option<&[u64]> {
        match &self.values {
            _ if self.nulls.is_some() || self.dictionary.is_some() => None,
            Values::I64(numbers) => Some(numbers.inner().typed_data()),
            Values::U64(numbers) => Some(numbers),
            _ => None,
        }
    }

    /// Fills `out` with the meaning of each cell from `first` on.
    pub fn read(&self, first: usize, out: &mut [u64], meaning: &mut impl FnMut(Cell<'_>) -> u64) {
        match &self.dictionary {
            None => self.read_values(Rows::From(first), out, meaning),
            Some(dictionary) => {
                self.read_values(Rows::From(first), out, &mut place_in_dictionary);
                dictionary.read_values(Rows::Listed, out, meaning);
            }
        }
    }

    /// It chooses the type once, so that each gets a tight loop with `meaning` inside it.
    fn read_values<M: FnMut(Cell<'_>) -> u64>(&self, rows: Rows, out: &mut [u64], meaning: &mut M) {
        let block = Block { chunk: self, rows, out, meaning };
        match &self.values {
            Values::I8(numbers) => block.integers(numbers),
            Values::I16(numbers) => block.integers(numbers),
            Values::I32(numbers) => block.integers(numbers),
            Values::I64(numbers) => block.integers(numbers),
            Values::U8(numbers) => block.integers(numbers),
            Values::U16(numbers) => block.integers(numbers),
            Values::U32(numbers) => block.integers(numbers),
            Values::U64(numbers) => block.integers(numbers),
            Values::Strings(texts) => block.cells(|row| Cell::Text(texts.value(row).as_bytes())),
            Values::LargeStrings(texts) => {
                block.cells(|row| Cell::Text(texts.value(row).as_bytes()))
            }
            Values::StringViews(texts) => {
                block.cells(|row| Cell::Text(texts.value(row).as_bytes()))
            }
            Values::Bytes { bytes, width } => {
                block.cells(|row| Cell::Text(unpadded(bytes, *width, row)))
            }
            Values::Objects(objects) => block.cells(|row| objects.cell(row)),
            Values::Unicode { points, width } => {
                let mut text = String::new();
                block.each(|row, meaning| {
                    let label =
                        |&point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER);
                    text.clear();
                    text.extend(unpadded(points, *width, row).iter().map(label));
                    meaning(Cell::Text(text.as_bytes()))
                });
            }
        }
    }
}

/// A null has a place past the end.
fn place_in_dictionary(key: Cell<'_>) -> u64 {
    match key {
        Cell::Integer(place @ 0..) => place as u64,
        _ => u64::MAX,
    }
}

/// One of numpy's strings, without the zeros that fill it out.
#[inline(always)]
fn unpadded<T: Default + PartialEq>(all: &[T], width: usize, row: usize) -> &[T] {
    let text = &all[row * width..][..width];
    &text[..text.iter().rposition(|unit| *unit != T::default()).map_or(0, |last| last + 1)]
}

/// Which rows of a chunk to read.
#[derive(Clone, Copy)]
enum Rows {
    From(usize),
    /// Those that the output holds until then. One past the end is null.
    Listed,
}

/// Some rows that are being read.
struct Block<'a, M> {
    chunk: &'a Chunk,
    rows: Rows,
    out: &'a mut [u64],
    meaning: &'a mut M,
}

impl<M: FnMut(Cell<'_>) -> u64> Block<'_, M> {
    #[inline(always)]
    fn integers(self, numbers: &[impl Copy + Into<i128>]) {
        let (Rows::From(first), None) = (self.rows, &self.chunk.nulls) else {
            return self.cells(|row| Cell::Integer(numbers[row].into()));
        };
        for (out, &number) in self.out.iter_mut().zip(&numbers[first..]) {
            *out = (self.meaning)(Cell::Integer(number.into()));
        }
    }

    #[inline(always)]
    fn cells<'c>(self, cell: impl Fn(usize) -> Cell<'c>) {
        self.each(
            #[inline(always)]
            |row, meaning| meaning(cell(row)),
        );
    }

    /// `read` is never given a null row, whose memory may hold anything.
    #[inline(always)]
    fn each(self, mut read: impl FnMut(usize, &mut M) -> u64) {
        let end = self.chunk.rows;
        let nulls = self.chunk.nulls.as_ref();
        for (at, out) in self.out.iter_mut().enumerate() {
            let row = match self.rows {
                Rows::From(first) => first + at,
                Rows::Listed => usize::try_from(*out).unwrap_or(end),
            };
            let is_null = row >= end || nulls.is_some_and(|nulls| nulls.is_null(row));
            *out = if is_null { (self.meaning)(Cell::Null) } else { read(row, self.meaning) };
        }
    }
}
