//! Converts Python values to single codes, and routes to strings.

use lockbase::internal::Integers;
use lockbase::{Code, Lock, Route};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::runtime::worded;
use crate::spec::integer;

/// A route's codes and moves.
pub type Texts = (Vec<String>, Vec<String>);

/// The argument `numbers`, which `_values.numbers` has checked.
#[derive(FromPyObject)]
pub struct Numbers(Option<String>);

impl Numbers {
    pub fn meaning(&self) -> Integers {
        match self.0.as_deref() {
            Some("index") => Integers::Indexes,
            Some("digits") => Integers::Digits,
            _ => Integers::Unknown,
        }
    }
}

/// A code as text, or as an integer.
pub fn one(lock: Lock<'_>, value: &Bound<'_, PyAny>, integers: Integers) -> Result<Code, String> {
    if let Ok(text) = value.cast::<PyString>() {
        return lock.parse(&text.to_string_lossy()).map_err(|error| worded(&error));
    }
    let Some(integer) = integer(value) else {
        return Err(format!("{value:?} is not a code: give text, or a whole number"));
    };
    integers.code(lock, integer).map_err(|error| worded(&error))
}

pub fn texts(lock: Lock<'_>, route: &Route) -> Texts {
    let moves = route.moves().iter().map(|&play| lock.move_name(play).to_string());
    (route.codes().iter().map(|&code| lock.format(code).to_string()).collect(), moves.collect())
}
