//! The C interface. `include/lockbase.h` documents each function.
//!
//! # Safety
//!
//! Every pointer is null, or valid for what the header says is done with it. A `char *` buffer is
//! declared here as bytes.

#![allow(missing_docs, reason = "the header documents every function")]
#![allow(clippy::missing_safety_doc, reason = "one rule, above, covers every function")]

mod boundary;
#[cfg_attr(not(feature = "generate"), path = "no_generator.rs")]
mod full;
mod handle;
mod levels;
mod pointers;
mod routes;
mod sets;
mod shape;
mod tables;
mod turns;
#[cfg(target_family = "wasm")]
mod wasm;

use std::ffi::c_char;

use lockbase::TableFile;

use boundary::{Outcome, Status, guard};
use handle::{File, Handle};
use pointers::{Buffer, Out, Text, given, null, put};

type Opened<'a> = Out<'a, Option<Box<Handle>>>;

fn open(out: Opened<'_>, handle: impl FnOnce() -> Outcome<Box<Handle>>) -> Status {
    guard(|| {
        put(out, None)?;
        put(out, Some(handle()?))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_error() -> *const c_char {
    boundary::last_error()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_open_bytes(
    bytes: *const u8,
    length: usize,
    out: Opened<'_>,
) -> Status {
    open(out, || {
        let bytes = match length {
            0 => &[],
            _ if bytes.is_null() => return Err(null()),
            // SAFETY: it is not null, and the header asks for `length` bytes there.
            _ => unsafe { std::slice::from_raw_parts(bytes, length) },
        };
        tables::open(TableFile::new_unchecked(bytes.to_vec())?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_open_path(path: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || {
        if cfg!(target_family = "wasm") {
            return Err(Status::Unsupported.because("a browser has no paths"));
        }
        tables::open(TableFile::read(path.read()?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_generate(puzzle: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || full::generate(puzzle.read()?, "{}"))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_generate_game(puzzle: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || full::generate(puzzle.read()?, r#"{"game": true}"#))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_generate_with(
    puzzle: Text<'_>,
    options: Text<'_>,
    out: Opened<'_>,
) -> Status {
    open(out, || full::generate(puzzle.read()?, options.read_or("{}")?))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_search(puzzle: Text<'_>, options: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || full::search(puzzle.read()?, options.read_or("{}")?))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_design(puzzle: Text<'_>, options: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || full::design(puzzle.read()?, options.read_or("{}")?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_solve(
    puzzle: Text<'_>,
    options: Text<'_>,
    turns: Out<'_, i64>,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let (found, moves) = full::solve(puzzle.read()?, options.read_or("{}")?)?;
        put(turns, found)?;
        buffer.put_text(moves.as_str(), length)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_inspect(
    puzzle: Text<'_>,
    options: Text<'_>,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let json = full::inspect(puzzle.read()?, options.read_or("{}")?)?;
        buffer.put_text(json.as_str(), length)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_designed(
    file: File<'_>,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let not_designed =
            || Status::Unsupported.because("the handle did not come from lockbase_design");
        buffer.put_text(given(file)?.designed.as_ref().ok_or_else(not_designed)?, length)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_notes(
    file: File<'_>,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| buffer.put_text(given(file)?.notes.as_str(), length))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_bytes(
    file: File<'_>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let bytes = unsafe { Buffer::new(bytes, capacity) };
    guard(|| bytes.put_list(given(file)?.sets.bytes()?, count))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_close(_file: Option<Box<Handle>>) {}
