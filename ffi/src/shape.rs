//! The functions that describe a lock's wheels and moves, and convert its codes.

use lockbase::Code;

use crate::boundary::{Status, guard};
use crate::handle::File;
use crate::pointers::{Buffer, Out, Text, given, null, put};

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_wheel_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.set()?.lock().wheels().len()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_position_count(
    file: File<'_>,
    wheel: usize,
    count: Out<'_, usize>,
) -> Status {
    guard(|| put(count, given(file)?.wheel(wheel)?.positions()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_labels(
    file: File<'_>,
    wheel: usize,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| buffer.put_text(given(file)?.wheel(wheel)?.labels(), length))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_wraps(file: File<'_>, wheel: usize, wraps: Out<'_, i32>) -> Status {
    guard(|| put(wraps, given(file)?.wheel(wheel)?.wraps().into()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_parse(file: File<'_>, labels: Text<'_>, code: Out<'_, Code>) -> Status {
    guard(|| put(code, given(file)?.set()?.lock().parse(labels.read()?)?))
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
        buffer.put_text(file.set()?.lock().format(file.code(code)?), length)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_positions(
    file: File<'_>,
    code: u64,
    positions: *mut u32,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let positions = unsafe { Buffer::new(positions, capacity) };
    guard(|| {
        let file = given(file)?;
        let code = file.code(code)?;
        let mut found = Vec::new();
        for position in file.set()?.lock().positions(code).into_iter().flatten() {
            found.push(position as u32);
        }
        positions.put_list(&found, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_code_at(
    file: File<'_>,
    positions: *const u32,
    count: usize,
    code: Out<'_, Code>,
) -> Status {
    guard(|| {
        if positions.is_null() && count > 0 {
            return Err(null());
        }
        let mut given_positions = Vec::new();
        for wheel in 0..count {
            // SAFETY: it is not null, and the header asks for `count` positions there.
            given_positions.push(unsafe { positions.add(wheel).read() } as usize);
        }
        put(code, given(file)?.set()?.lock().code_at(&given_positions)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_move_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.set()?.lock().moves().count()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_move_offsets(
    file: File<'_>,
    play: u32,
    offsets: *mut i32,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let offsets = unsafe { Buffer::new(offsets, capacity) };
    guard(|| {
        let file = given(file)?;
        let mut found = Vec::new();
        for offset in file.set()?.lock().offsets(file.nth_move(play)?).into_iter().flatten() {
            found.push(offset);
        }
        offsets.put_list(&found, count)
    })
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
        buffer.put_text(file.set()?.lock().move_name(file.nth_move(play)?), length)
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
        let found = file.set()?.lock().play(file.code(code)?, file.nth_move(play)?);
        put(next, found.ok_or_else(|| Status::NotFound.because("a wheel would pass its end"))?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_opposite(file: File<'_>, play: u32, opposite: Out<'_, u32>) -> Status {
    guard(|| {
        let file = given(file)?;
        let found = file.set()?.lock().opposite(file.nth_move(play)?);
        let found = found.ok_or_else(|| Status::NotFound.because("no move undoes that one"))?;
        put(opposite, file.move_number(found)?)
    })
}
