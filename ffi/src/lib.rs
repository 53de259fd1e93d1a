//! The C interface. `include/lockbase.h` documents each function.
//!
//! # Safety
//!
//! Every pointer is null, or valid for what the header says is done with it. A `char *` buffer is
//! declared here as bytes.

#![allow(missing_docs, reason = "the header documents every function")]
#![allow(clippy::missing_safety_doc, reason = "one rule, above, covers every function")]

mod boundary;
mod generate;
mod handle;
mod pointers;
mod routes;
mod shape;
mod turns;
#[cfg(target_family = "wasm")]
mod wasm;

use std::ffi::c_char;

use lockbase::{Code, Pick, TableFile};

use boundary::{Outcome, Status, guard};
use generate::{Aim, generate};
use handle::Handle;
use pointers::{Buffer, Out, Text, given, null, put};

type File<'a> = Option<&'a Handle>;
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
        Handle::open(TableFile::new(bytes.to_vec())?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_open_path(path: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || {
        if cfg!(target_family = "wasm") {
            return Err(Status::Unsupported.because("a browser has no paths"));
        }
        Handle::open(TableFile::read(path.read()?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_generate(puzzle: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || generate(puzzle.read()?, Aim::AsWritten))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_generate_game(puzzle: Text<'_>, out: Opened<'_>) -> Status {
    open(out, || generate(puzzle.read()?, Aim::Game))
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
    guard(|| bytes.put_list(given(file)?.file.view().as_bytes(), count))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_close(_file: Option<Box<Handle>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_choose(file: Option<&mut Handle>, name: Text<'_>) -> Status {
    guard(|| given(file)?.choose(name.read()?))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_set_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.file.view().sets().len()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_set_name(
    file: File<'_>,
    set: usize,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let file = given(file)?.file.view();
        let set = file.nth_set(set)?;
        buffer.put_text(set.name(), length)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_describe(
    file: File<'_>,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| buffer.put_text(given(file)?.describe()?, length))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_parse(file: File<'_>, labels: Text<'_>, code: Out<'_, Code>) -> Status {
    guard(|| put(code, given(file)?.table()?.lock().parse(labels.read()?)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_format(
    file: File<'_>,
    code: u64,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let file = given(file)?;
        buffer.put_text(file.table()?.lock().format(file.code(code)?), length)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_start(file: File<'_>, code: Out<'_, Code>) -> Status {
    guard(|| put(code, given(file)?.table()?.start()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_move_name(
    file: File<'_>,
    play: u32,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let file = given(file)?;
        buffer.put_text(file.table()?.lock().move_name(file.nth_move(play)?), length)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_play(
    file: File<'_>,
    code: u64,
    play: u32,
    next: Out<'_, Code>,
) -> Status {
    guard(|| {
        let file = given(file)?;
        let found = file.table()?.lock().play(file.code(code)?, file.nth_move(play)?);
        put(next, found.ok_or_else(|| Status::NotFound.because("a wheel is at its end"))?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_pick(
    file: File<'_>,
    least: u32,
    most: u32,
    min_detour: u32,
    seed: u64,
    code: Out<'_, Code>,
) -> Status {
    guard(|| {
        let table = given(file)?.table()?;
        let pick = Pick::new(least..=most).min_detour(min_detour).seed(seed);
        // `pick` would make the build with no generator half as large again.
        let picked = if cfg!(feature = "generate") {
            table.pick(&pick)?.pop()
        } else {
            table.pick_one(&pick)?
        };
        put(code, picked.ok_or_else(|| Status::NotFound.because("no code fits"))?)
    })
}
