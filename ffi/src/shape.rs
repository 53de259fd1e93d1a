//! A lock's wheels and moves, as numbers.

use crate::File;
use crate::boundary::{Status, guard};
use crate::pointers::{Buffer, Out, given, put};

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_wheel_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.table()?.lock().wheels().len()))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_position_count(
    file: File<'_>,
    wheel: usize,
    count: Out<'_, usize>,
) -> Status {
    guard(|| {
        let wheel = given(file)?.table()?.lock().wheels().nth(wheel);
        let wheel = wheel.ok_or_else(|| Status::Invalid.because("the lock has no such wheel"))?;
        put(count, wheel.positions())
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
        for position in file.table()?.lock().positions(code).into_iter().flatten() {
            found.push(position as u32);
        }
        positions.put_list(&found, count)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_move_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.table()?.lock().moves().count()))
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
        for offset in file.table()?.lock().offsets(file.nth_move(play)?).into_iter().flatten() {
            found.push(offset);
        }
        offsets.put_list(&found, count)
    })
}
