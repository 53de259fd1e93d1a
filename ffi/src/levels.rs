//! The functions that list a handle's sets and describe them.

use std::collections::BinaryHeap;

use lockbase::Code;

use crate::boundary::{Status, guard};
use crate::handle::{File, Handle};
use crate::pointers::{Buffer, Out, Text, given, put};
use crate::sets::signed;

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_choose(file: Option<&mut Handle>, name: Text<'_>) -> Status {
    guard(|| given(file)?.choose(name.read()?))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_set_count(file: File<'_>, count: Out<'_, usize>) -> Status {
    guard(|| put(count, given(file)?.sets.count()))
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
    guard(|| buffer.put_text(given(file)?.sets.name(set)?, length))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_set_start(
    file: File<'_>,
    set: usize,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        let set = given(file)?.sets.nth(set)?;
        buffer.put_text(set.lock().format(set.start()), length)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_set_par(file: File<'_>, set: usize, par: Out<'_, i64>) -> Status {
    guard(|| {
        let sets = &given(file)?.sets;
        let name = sets.name(set)?;
        let set = sets.nth(set)?;
        if set.goals().is_empty() {
            return Err(Status::NotFound.because("the set has no par, because it has no goal"));
        }
        let answer = set.answer(set.start()).map_err(|failure| failure.of_set(&name))?;
        put(par, signed(answer))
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
pub extern "C" fn lockbase_start(file: File<'_>, code: Out<'_, Code>) -> Status {
    guard(|| put(code, given(file)?.set()?.start()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_goals(
    file: File<'_>,
    codes: *mut Code,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let codes = unsafe { Buffer::new(codes, capacity) };
    guard(|| codes.put_list(&given(file)?.set()?.goals(), count))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_deadends(
    file: File<'_>,
    codes: *mut Code,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let codes = unsafe { Buffer::new(codes, capacity) };
    guard(|| {
        let set = given(file)?.set()?;
        // Their number is known without reading all the cells.
        let length = usize::try_from(set.deadend_count()).unwrap_or(usize::MAX);
        put(count, length)?;
        codes.check_room(length)?;
        let mut list = Vec::new();
        let too_many = |_| Status::Limit.because("there is no memory for so many dead ends");
        list.try_reserve_exact(length).map_err(too_many)?;
        set.list_deadends(&mut list);
        // The usual sort would add a twentieth to the smallest WebAssembly build.
        if !list.is_sorted() {
            list = BinaryHeap::from(list).into_sorted_vec();
        }
        codes.put_list(&list, count)
    })
}
