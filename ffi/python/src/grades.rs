//! Grades a player's attempt at a level.

use lockbase::internal::batch::{ArrayColumn as _, Cell};
use lockbase::internal::has_slow_lookups;
use lockbase::{Code, Grade, Limits, Played, Table};
use pyo3::prelude::*;

use crate::column::Column;
use crate::runtime::{Outcome, QUICK_ROWS, bad_item, run, worded};

enum Part {
    Text(String),
    Code(Code),
}

pub fn grade(py: Python<'_>, table: &Table<'_>, start: Code, attempt: &Column) -> Outcome<Grade> {
    let lock = table.lock();
    let integers = attempt.integers();
    let mut cells = Vec::new();
    attempt.read(0, &mut vec![0; attempt.rows()], |cell| {
        cells.push(match cell {
            Cell::Text(text) => Ok(Part::Text(String::from_utf8_lossy(text).into_owned())),
            Cell::Integer(number) if !integers.are_indexes(lock) => {
                integers.code(lock, number).map(Part::Code).map_err(|error| worded(&error))
            }
            Cell::Integer(index @ 0..) => Ok(Part::Code(Code(index as u64))),
            Cell::Integer(index) => Err(format!("{index} is not a code's index")),
            Cell::Null => Err("the value is null".into()),
        });
        0
    });
    let mut played = Vec::new();
    for (row, cell) in cells.iter().enumerate() {
        played.push(match cell {
            Ok(Part::Text(text)) => Played::Text(text),
            Ok(Part::Code(code)) => Played::Code(*code),
            Err(why) => return Err(bad_item("Invalid", "attempt", row, why.clone())),
        });
    }
    let is_long = has_slow_lookups(table) || played.len() > QUICK_ROWS;
    run(py, is_long, Limits::new(), |limits| table.limits(limits).grade(start, played))
}
