//! Hints and routes.

use lockbase::{Code, Limits, Lock, Move, Route, Step};

use crate::File;
use crate::boundary::{Outcome, Status, guard};
use crate::generate::no_generator;
use crate::pointers::{Buffer, Out, given, put};

fn number(lock: Lock<'_>, play: Move) -> u32 {
    lock.move_number(play).unwrap_or_default() as u32
}

fn numbers(lock: Lock<'_>, moves: &mut dyn Iterator<Item = Move>) -> Vec<u32> {
    let mut numbers = Vec::new();
    for play in moves {
        numbers.push(number(lock, play));
    }
    numbers
}

fn found(route: Option<Route>) -> Outcome<Route> {
    route.ok_or_else(|| Status::NotFound.because("the code has no route"))
}

fn put_step(
    lock: Lock<'_>,
    step: Option<Step>,
    play: Out<'_, u32>,
    next: Out<'_, Code>,
) -> Outcome {
    let step = step.ok_or_else(|| Status::NotFound.because("no move leads nearer"))?;
    put(play, number(lock, step.play))?;
    put(next, step.to)
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_hint(
    file: File<'_>,
    code: Code,
    play: Out<'_, u32>,
    next: Out<'_, Code>,
) -> Status {
    guard(|| {
        let table = given(file)?.table()?;
        put_step(table.lock(), table.hint(code)?, play, next)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_hint_after(
    file: File<'_>,
    code: Code,
    last: u32,
    play: Out<'_, u32>,
    next: Out<'_, Code>,
) -> Status {
    guard(|| {
        let file = given(file)?;
        let table = file.table()?;
        put_step(table.lock(), table.hint_after(code, file.nth_move(last)?)?, play, next)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_best_moves(
    file: File<'_>,
    code: Code,
    moves: *mut u32,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let moves = unsafe { Buffer::new(moves, capacity) };
    guard(|| {
        let table = given(file)?.table()?;
        let best = numbers(table.lock(), &mut table.best_moves(code)?.map(|step| step.play));
        moves.put_list(&best, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_route(
    file: File<'_>,
    code: Code,
    codes: *mut Code,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let codes = unsafe { Buffer::new(codes, capacity) };
    guard(|| {
        let route = found(given(file)?.table()?.route(code)?)?;
        codes.put_list(route.codes(), count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_route_moves(
    file: File<'_>,
    code: Code,
    moves: *mut u32,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let moves = unsafe { Buffer::new(moves, capacity) };
    guard(|| {
        let table = given(file)?.table()?;
        let route = found(table.route(code)?)?;
        let played = numbers(table.lock(), &mut route.moves().iter().copied());
        moves.put_list(&played, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_simplest_moves(
    file: File<'_>,
    code: Code,
    moves: *mut u32,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let moves = unsafe { Buffer::new(moves, capacity) };
    guard(|| {
        if !cfg!(feature = "generate") {
            return Err(no_generator());
        }
        let table = given(file)?.table()?;
        let route = found(table.simplest_route(code, &Limits::default())?)?;
        let played = numbers(table.lock(), &mut route.moves().iter().copied());
        moves.put_list(&played, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_count_routes(
    file: File<'_>,
    code: Code,
    buffer: *mut u8,
    capacity: usize,
    length: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| {
        if !cfg!(feature = "generate") {
            return Err(no_generator());
        }
        let count = given(file)?.table()?.count_routes(code, &Limits::default())?;
        buffer.put_text(count, length)
    })
}
