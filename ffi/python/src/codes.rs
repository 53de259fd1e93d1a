//! Single codes from Python's values, and routes as text.

use lockbase::{Code, Lock, Route};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::spec::integer;

/// A route's codes and moves.
pub type Texts = (Vec<String>, Vec<String>);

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

pub fn texts(lock: Lock<'_>, route: &Route) -> Texts {
    let moves = route.moves().iter().map(|&play| lock.move_name(play).to_string());
    (route.codes().iter().map(|&code| lock.format(code).to_string()).collect(), moves.collect())
}
