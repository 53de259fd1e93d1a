//! Converts Python values to a puzzle's keys as JSON, and to single codes.

use std::sync::OnceLock;

use lockbase::input::CodeSpec;
use lockbase::internal::{Integers, Key};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString};
use serde_json::{Map, Value, json};

use crate::runtime::{Outcome, invalid};

/// A wrapper's levels hold moves, and those hold lists.
const MAX_DEPTH: usize = 8;

/// Whether a key is any spelling of `target`, `targets` or `expected`, which a new target replaces.
#[pyfunction]
pub fn is_about_target(name: &str) -> bool {
    matches!(Key::named(name), Some(Key::Target | Key::Targets | Key::Expected))
}

/// Calls a function of `_values`.
pub fn converted<'py>(
    function: &str,
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    // This is looked up once, but with no wait for the GIL inside the cell. See `warm`.
    static MODULE: OnceLock<Py<PyModule>> = OnceLock::new();
    let py = value.py();
    let module = match MODULE.get() {
        Some(module) => module,
        None => {
            let imported = py.import("lockbase._values")?.unbind();
            MODULE.get_or_init(|| imported)
        }
    };
    module.bind(py).call_method1(function, (name, value))
}

/// Translates one key of a dict. The value of a key that the library does not read may be any
/// object, so that becomes null.
pub fn add_key(
    object: &mut Map<String, Value>,
    name: &str,
    value: &Bound<'_, PyAny>,
    ignore: &[String],
    depth: usize,
) -> Outcome<()> {
    let is_set = value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>();
    let (name, value) = match Key::named(name) {
        _ if ignore.iter().any(|ignored| ignored == name) => (name, Value::Null),
        // A set has no order, so it can only be several codes, and never positions.
        Some(key @ (Key::Goal | Key::Goals | Key::Targets | Key::DeadEnds | Key::Allowed))
            if is_set =>
        {
            // In capitals it replaces no other key, so the library can refuse a second list.
            let name = if key == Key::Goal { "GOALS" } else { name };
            (name, to_json(name, value.try_iter()?.as_any(), ignore, depth)?)
        }
        Some(Key::Meta) => (name, Value::Null),
        None if !matches!(name, "turn" | "reversible") => (name, Value::Null),
        _ => (name, to_json(name, value, ignore, depth)?),
    };
    object.insert(name.to_owned(), value);
    Ok(())
}

pub fn to_json(
    name: &str,
    value: &Bound<'_, PyAny>,
    ignore: &[String],
    depth: usize,
) -> Outcome<Value> {
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(text.to_string_lossy().into());
    } else if depth > MAX_DEPTH {
        return Err(invalid(format!("{name} is nested too deeply")));
    }
    let is_plain = value.is_none()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyFloat>()
        || value.is_exact_instance_of::<PyList>();
    let value = if is_plain { value } else { &converted("plain", name, value)? };
    if let Ok(list) = value.cast::<PyList>() {
        list.iter().map(|item| to_json(name, &item, ignore, depth + 1)).collect()
    } else if let Ok(dict) = value.cast::<PyDict>() {
        let mut object = Map::new();
        for (key, item) in dict {
            add_key(&mut object, key.str()?.to_str()?, &item, ignore, depth + 1)?;
        }
        Ok(object.into())
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if let Some(number) = integer(value).and_then(serde_json::Number::from_i128) {
        Ok(number.into())
    } else if let Ok(float) = value.cast::<PyFloat>()
        && !float.value().is_infinite()
    {
        // NaN, which pandas has for a missing value, becomes null.
        Ok(json!(float.value()))
    } else if value.is_none() || value.is_instance_of::<PyString>() {
        Ok(json!(value.extract::<Option<String>>()?))
    } else {
        Err(invalid(format!("{name} cannot be {value:?}")))
    }
}

/// A code as text, an integer, or a sequence of positions.
pub fn code(value: &Bound<'_, PyAny>, integers: Integers) -> Option<CodeSpec> {
    if let Ok(text) = value.cast::<PyString>() {
        Some(CodeSpec::Text(text.to_string_lossy().into_owned()))
    } else if let Ok(list) = value.cast::<PyList>() {
        let position = |item| integer(&item)?.try_into().ok();
        list.iter().map(position).collect::<Option<_>>().map(CodeSpec::Positions)
    } else {
        Some(CodeSpec::Integer(integer(value)?.try_into().ok()?, integers))
    }
}

/// A whole number of Python's or numpy's. Neither kind of bool is one, though both may pass for it.
pub fn integer(value: &Bound<'_, PyAny>) -> Option<i128> {
    if value.is_exact_instance_of::<PyInt>() || value.extract::<bool>().is_err() {
        value.extract().ok()
    } else {
        None
    }
}
