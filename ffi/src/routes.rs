//! The functions that return hints and routes.

use lockbase::{Code, Move, Route};

use crate::boundary::{Failure, Outcome, Status, guard};
use crate::full;
use crate::handle::{File, Handle};
use crate::pointers::{Buffer, Out, given, put};

/// The header's `lockbase_run`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run {
    play: u32,
    times: u32,
    next: Code,
}

fn no_route() -> Failure {
    Status::NotFound.because("the code has no route")
}

impl Handle {
    fn route(&self, code: Code) -> Outcome<Route> {
        self.set()?.route(code)?.ok_or_else(no_route)
    }

    fn simplest_route(&self, code: Code) -> Outcome<Route> {
        full::simplest_route(self, code)?.ok_or_else(no_route)
    }

    fn move_numbers(&self, moves: &[Move]) -> Outcome<Vec<u32>> {
        let mut numbers = Vec::new();
        for &play in moves {
            numbers.push(self.move_number(play)?);
        }
        Ok(numbers)
    }

    fn runs(&self, route: &Route) -> Outcome<Vec<Run>> {
        let mut runs = Vec::new();
        let mut turns = 0;
        for (play, times) in route.runs() {
            turns += times;
            let next = route.codes()[turns];
            runs.push(Run { play: self.move_number(play)?, times: times as u32, next });
        }
        Ok(runs)
    }

    fn put_hint(
        &self,
        code: Code,
        last: Option<Move>,
        play: Out<'_, u32>,
        next: Out<'_, Code>,
    ) -> Outcome {
        let hint = self.set()?.hint(code, last)?;
        let hint =
            hint.ok_or_else(|| Status::NotFound.because("there is no hint for this code"))?;
        put(play, self.move_number(hint.play)?)?;
        put(next, hint.to)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_hint(
    file: File<'_>,
    code: Code,
    play: Out<'_, u32>,
    next: Out<'_, Code>,
) -> Status {
    guard(|| given(file)?.put_hint(code, None, play, next))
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
        file.put_hint(code, Some(file.nth_move(last)?), play, next)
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
        let file = given(file)?;
        let mut best = Vec::new();
        for step in file.set()?.best_moves(code)? {
            best.push(file.move_number(step.play)?);
        }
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
        let file = given(file)?;
        codes.put_list(file.route(code)?.codes(), count)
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
        let file = given(file)?;
        moves.put_list(&file.move_numbers(file.route(code)?.moves())?, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_route_runs(
    file: File<'_>,
    code: Code,
    runs: *mut Run,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let runs = unsafe { Buffer::new(runs, capacity) };
    guard(|| {
        let file = given(file)?;
        runs.put_list(&file.runs(&file.route(code)?)?, count)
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
        let file = given(file)?;
        moves.put_list(&file.move_numbers(file.simplest_route(code)?.moves())?, count)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_simplest_runs(
    file: File<'_>,
    code: Code,
    runs: *mut Run,
    capacity: usize,
    count: Out<'_, usize>,
) -> Status {
    // SAFETY: the header asks for a buffer that is null or has room for `capacity` items.
    let runs = unsafe { Buffer::new(runs, capacity) };
    guard(|| {
        let file = given(file)?;
        runs.put_list(&file.runs(&file.simplest_route(code)?)?, count)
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
    guard(|| buffer.put_text(full::count_routes(given(file)?, code)?, length))
}
