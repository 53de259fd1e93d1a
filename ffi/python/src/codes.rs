//! Codes from Python's values.

use lockbase::{Code, CodeParser, Lock};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::runtime::{Failure, Outcome, failure};
use crate::spec::integer;

/// Why an item is not a code. `_columns` turns its number into a position in the caller's array.
pub fn bad_item(number: usize, why: impl std::fmt::Display) -> Failure {
    failure("Item", why.to_string(), i32::try_from(number).ok())
}

/// A code as text, or as its index.
pub fn one(lock: Lock<'_>, value: &Bound<'_, PyAny>) -> Result<Code, String> {
    if let Ok(text) = value.cast::<PyString>() {
        return lock.parse(&text.to_string_lossy()).map_err(|error| error.to_string());
    }
    let Some(index) = integer(value) else {
        return Err(format!("{value:?} is not a code: give text, or a whole number"));
    };
    let inside = u64::try_from(index).ok().filter(|&index| index < lock.codes());
    inside.map(Code).ok_or_else(|| format!("{index} is outside a lock of {} codes", lock.codes()))
}

/// The text of a row of a numpy string array, which ends in zeros.
fn labels(row: &[u32]) -> impl Iterator<Item = char> {
    let length = row.iter().rposition(|&label| label != 0).map_or(0, |last| last + 1);
    row[..length].iter().map(|&label| char::from_u32(label).unwrap_or(char::REPLACEMENT_CHARACTER))
}

/// The codes in a numpy string array, given as `width` code points for each.
pub fn from_strings(
    py: Python<'_>,
    lock: Lock<'_>,
    points: &PyReadonlyArray1<'_, u32>,
    width: usize,
) -> Outcome<Vec<u64>> {
    let points = points.as_slice().map_err(PyErr::from)?;
    let parser = CodeParser::new(lock);
    let parse = |(number, row): (usize, &[u32])| match parser.parse(labels(row)) {
        Some(code) => Ok(code.0),
        None => lock
            .parse(&labels(row).collect::<String>())
            .map(|code| code.0)
            .map_err(|error| (number, error)),
    };
    let codes = py.detach(|| points.chunks(width).enumerate().map(parse).collect::<Result<_, _>>());
    codes.map_err(|(number, error)| bad_item(number, error))
}

/// The same for any Python objects.
pub fn from_objects(lock: Lock<'_>, values: &Bound<'_, PyAny>) -> Outcome<Vec<u64>> {
    let parser = CodeParser::new(lock);
    let mut codes = Vec::new();
    for (number, value) in values.try_iter()?.enumerate() {
        let value = value?;
        let quick = value
            .cast::<PyString>()
            .ok()
            .and_then(|text| parser.parse(text.to_str().ok()?.chars()));
        let code = match quick {
            Some(code) => code,
            None => one(lock, &value).map_err(|why| bad_item(number, why))?,
        };
        codes.push(code.0);
        if number % 4096 == 4095 {
            values.py().check_signals()?;
        }
    }
    Ok(codes)
}

pub fn as_codes(indexes: &[u64]) -> &[Code] {
    // SAFETY: a `Code` is a transparent `u64`.
    unsafe { std::slice::from_raw_parts(indexes.as_ptr().cast(), indexes.len()) }
}
