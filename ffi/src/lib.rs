//! The C interface. `include/lockbase.h` documents each function.
//!
//! # Safety
//!
//! Every pointer is null, or valid for what the header says is done with it.

#![allow(clippy::missing_safety_doc, reason = "one rule, above, covers every function")]

mod boundary;
mod generate;
mod handle;
mod routes;
mod shape;
#[cfg(target_family = "wasm")]
mod wasm;

use std::ffi::c_char;

use lockbase::{Answer, Code, Pick, TableFile};

use boundary::{Out, Outcome, Status, given, guard, put, put_list, put_text, slice, text};
use generate::{Aim, generate};
use handle::Handle;

type File<'a> = Option<&'a Handle>;
type Opened<'a> = Out<'a, Option<Box<Handle>>>;

fn open(out: Opened<'_>, handle: impl FnOnce() -> Outcome<Box<Handle>>) -> Status {
    guard(|| {
        let out = given(out)?.write(None);
        *out = Some(handle()?);
        Ok(())
    })
}

fn signed(answer: Answer) -> i64 {
    match answer {
        Answer::Turns(turns) => turns.into(),
        Answer::Unreachable => -1,
        Answer::DeadEnd => -2,
    }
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
    open(out, || Handle::open(TableFile::new(unsafe { slice(bytes, length) }?.to_vec())?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_open_path(path: *const c_char, out: Opened<'_>) -> Status {
    open(out, || match cfg!(target_family = "wasm") {
        true => Err(Status::Unsupported.because("a browser has no paths")),
        false => Handle::open(TableFile::read(unsafe { text(path) }?)?),
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_generate(puzzle: *const c_char, out: Opened<'_>) -> Status {
    open(out, || generate(unsafe { text(puzzle) }?, Aim::AsWritten))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_generate_game(puzzle: *const c_char, out: Opened<'_>) -> Status {
    open(out, || generate(unsafe { text(puzzle) }?, Aim::Game))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_notes(
    file: File<'_>,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    guard(|| unsafe { put_text(given(file)?.notes.as_str(), buffer, capacity, length) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_bytes(
    file: File<'_>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    guard(|| unsafe { put_list(given(file)?.file.view().as_bytes(), bytes, capacity, count) })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_close(_file: Option<Box<Handle>>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_choose(file: Option<&mut Handle>, name: *const c_char) -> Status {
    guard(|| given(file)?.choose(unsafe { text(name) }?))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_set_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.file.view().sets().len()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_set_name(
    file: File<'_>,
    set: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    guard(|| {
        let file = given(file)?.file.view();
        let set = file.nth_set(set)?;
        unsafe { put_text(set.name(), buffer, capacity, length) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_describe(
    file: File<'_>,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    guard(|| unsafe { put_text(given(file)?.describe()?, buffer, capacity, length) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_parse(
    file: File<'_>,
    labels: *const c_char,
    code: Out<'_, Code>,
) -> Status {
    guard(|| put(code, given(file)?.table()?.lock().parse(unsafe { text(labels) }?)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_format(
    file: File<'_>,
    code: u64,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    guard(|| {
        let file = given(file)?;
        unsafe { put_text(file.table()?.lock().format(file.code(code)?), buffer, capacity, length) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_start(file: File<'_>, code: Out<'_, Code>) -> Status {
    guard(|| put(code, given(file)?.table()?.start()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_turns(file: File<'_>, code: Code, turns: Out<'_, i64>) -> Status {
    guard(|| put(turns, signed(given(file)?.table()?.answer(code))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_turns_many(
    file: File<'_>,
    codes: *const Code,
    count: usize,
    turns: *mut i64,
) -> Status {
    const BATCH: usize = 1024;
    guard(|| {
        let (table, codes) = (given(file)?.table()?, unsafe { slice(codes, count) }?);
        given((count == 0 || !turns.is_null()).then_some(()))?;
        let mut found = [None; BATCH];
        for (first, codes) in (0..).step_by(BATCH).zip(codes.chunks(BATCH)) {
            table.turns_many(codes, &mut found[..codes.len()]);
            for (at, (&code, found)) in (first..).zip(codes.iter().zip(&found)) {
                let answer = found.map_or_else(|| table.answer(code), Answer::Turns);
                unsafe { turns.add(at).write(signed(answer)) };
            }
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_move_name(
    file: File<'_>,
    play: u32,
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    guard(|| {
        let file = given(file)?;
        unsafe {
            put_text(file.table()?.lock().move_name(file.nth_move(play)?), buffer, capacity, length)
        }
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
        let (table, pick) =
            (given(file)?.table()?, Pick::new(least..=most).min_detour(min_detour).seed(seed));
        // The general draw would make the reader half as large again.
        let picked = match cfg!(feature = "generate") {
            true => table.pick(&pick)?.pop(),
            false => table.pick_one(&pick)?,
        };
        put(code, picked.ok_or_else(|| Status::NotFound.because("no code fits"))?)
    })
}
