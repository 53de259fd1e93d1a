//! Makes a puzzle from its keys, streaming in its dead ends and allowed codes.
//!
//! Python's objects can only be read with the GIL. So a list is taken a piece at a time, and each
//! long piece is added without it. Ctrl-C is noticed between pieces.

use lockbase::Code;
use lockbase::input::{CodeSpec, Reader};
use lockbase::internal::{Case, Draft, Integers, Key};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList, PyString};
use serde_json::{Map, Value, json};

use crate::runtime::{Outcome, QUICK_CODES, invalid};
use crate::spec::{add_key, code, converted};

/// The puzzle that a dict is, or the levels that it wraps.
pub fn cases(keys: &Bound<'_, PyDict>, reader: &Reader, integers: Integers) -> Outcome<Vec<Case>> {
    let py = keys.py();
    let mut object = Map::new();
    let mut streams = Vec::new();
    let names: Vec<String> = keys.keys().extract()?;
    let is_wrapper = names.iter().any(|name| Key::named(name) == Some(Key::Levels));
    for (name, value) in names.into_iter().zip(keys.values()) {
        let is_streamed = !is_wrapper && !value.is_none() && !reader.ignore.contains(&name);
        let Some(list @ (Key::DeadEnds | Key::Allowed)) = Key::named(&name).filter(|_| is_streamed)
        else {
            add_key(&mut object, &name, &value, &reader.ignore, 0)?;
            continue;
        };
        let mut pieces = pieces(&name, &value)?;
        let first = pieces.next().transpose()?;
        // A first code that is written as positions can give the number of wheels.
        let item = first.as_ref().and_then(|piece| piece.cast::<PyList>().ok()?.iter().next());
        let sample = match item.map(|item| item_code(&name, 0, &item, integers)).transpose()? {
            Some(CodeSpec::Positions(positions)) => json!([positions]),
            _ => json!([]),
        };
        object.insert(name.clone(), sample);
        streams.push((list, name, first.map(Ok).into_iter().chain(pieces)));
    }

    let mut drafts = lockbase::internal::drafts(reader, &Value::Object(object).to_string())?;
    for (list, name, pieces) in streams {
        let mut first = 0;
        for piece in pieces {
            let piece = piece?;
            if !piece.is_empty()? {
                add(drafts[0].draft()?, list, &name, first, &piece, integers)?;
            }
            first += piece.len()?;
            py.check_signals()?;
        }
    }
    let is_long = drafts
        .iter()
        .any(|case| matches!(case, Case::Indexed(draft) if draft.lock().codes() > QUICK_CODES));
    Ok(detach_if(py, is_long, || drafts.into_iter().map(Case::finish).collect::<Result<_, _>>())?)
}

/// A list's codes, for a selector. Its lock is not known yet.
pub fn all(name: &str, value: &Bound<'_, PyAny>, integers: Integers) -> Outcome<Vec<CodeSpec>> {
    let mut codes = Vec::new();
    for piece in pieces(name, value)? {
        for item in piece?.try_iter()? {
            codes.push(item_code(name, codes.len(), &item?, integers)?);
        }
        value.py().check_signals()?;
    }
    Ok(codes)
}

/// Lists, or arrays of integers.
fn pieces<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    converted("pieces", name, value)?.try_iter()
}

fn item_code(
    name: &str,
    number: usize,
    item: &Bound<'_, PyAny>,
    integers: Integers,
) -> Outcome<CodeSpec> {
    if let Some(code) = code(item, integers) {
        return Ok(code);
    }
    let name = format!("{name}[{number}]");
    let why = "is not a code: give text, an index from 0, or a list of positions";
    code(&converted("plain", &name, item)?, integers)
        .ok_or_else(|| invalid(format!("{name}: {item:?} {why}")))
}

/// Adds a piece of a list, whose first item has the number `first`.
fn add(
    draft: &mut Draft,
    list: Key,
    name: &str,
    first: usize,
    piece: &Bound<'_, PyAny>,
    integers: Integers,
) -> Outcome<()> {
    // An integer below this is an index, and any other takes the slow way.
    let end = if integers.are_indexes(draft.lock()) { draft.lock().codes() } else { 0 };
    let mut plain: Vec<Code> = Vec::new();
    let mut others = Vec::new();
    if let Ok(items) = piece.cast::<PyList>() {
        let lock = draft.lock();
        plain.reserve(items.len());
        // Iterating would ask for the list's length at every item.
        for at in 0..items.len() {
            let number = first + at;
            let item = items.get_item(at)?;
            // The exact type is told with no call into Python. Any other string takes the slow way.
            let text = item.cast_exact::<PyString>().ok().and_then(|text| text.to_str().ok());
            if let Some(code) = text.and_then(|text| lock.parse(text).ok()) {
                plain.push(code);
                continue;
            }
            match item_code(name, number, &item, integers)? {
                CodeSpec::Integer(index, _) if index < end => plain.push(Code(index)),
                other => others.push((number, other)),
            }
        }
    } else {
        let array: PyReadonlyArray1<'_, u64> = piece.extract()?;
        plain.reserve(array.len()?);
        for (number, &integer) in (first..).zip(array.as_slice().map_err(PyErr::from)?) {
            if integer < end {
                plain.push(Code(integer));
            } else {
                others.push((number, CodeSpec::Integer(integer, integers)));
            }
        }
    }
    Ok(detach_if(piece.py(), plain.len() > 4096 || !others.is_empty(), || {
        for (number, code) in &others {
            draft.add(list, *number, code)?;
        }
        draft.add_codes(list, &plain)
    })?)
}

/// Taking the GIL back can cost milliseconds, so it is only let go for long work.
fn detach_if<T: Send>(py: Python<'_>, is_long: bool, work: impl FnOnce() -> T + Send) -> T {
    if is_long { py.detach(work) } else { work() }
}
