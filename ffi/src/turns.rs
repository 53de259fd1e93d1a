//! The functions that look up turns and pick random codes.

use lockbase::{Code, Pick};

use crate::boundary::{Status, guard};
use crate::handle::File;
use crate::pointers::{Out, given, null, put};
use crate::sets::{BATCH, signed};

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_turns(file: File<'_>, code: Code, turns: Out<'_, i64>) -> Status {
    guard(|| put(turns, signed(given(file)?.set()?.answer(code)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn lockbase_is_deadend(file: File<'_>, code: Code, is_dead: Out<'_, i32>) -> Status {
    guard(|| put(is_dead, given(file)?.set()?.is_deadend(code).into()))
}

/// The two arrays may be one. So neither is ever borrowed, and each batch of codes is copied out
/// before its answers are written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockbase_turns_many(
    file: File<'_>,
    codes: *const Code,
    count: usize,
    turns: *mut i64,
) -> Status {
    guard(|| {
        let set = given(file)?.set()?;
        if count > 0 && (codes.is_null() || turns.is_null()) {
            return Err(null());
        }
        // An answer would then be written over a code that is still to be read.
        if turns.addr() > codes.addr() && (turns.addr() - codes.addr()) / size_of::<Code>() < count
        {
            return Err(Status::Invalid.because("the answers would overwrite later codes"));
        }
        let mut batch = [Code(0); BATCH];
        let mut answers = [0; BATCH];
        for first in (0..count).step_by(BATCH) {
            let batch = &mut batch[..BATCH.min(count - first)];
            // SAFETY: `codes` is not null, and the header asks for `count` of them.
            unsafe { codes.add(first).copy_to_nonoverlapping(batch.as_mut_ptr(), batch.len()) };
            set.answer_many(batch, &mut answers[..batch.len()])?;
            // SAFETY: `turns` is not null, and the header asks for room for `count` answers.
            unsafe { turns.add(first).copy_from_nonoverlapping(answers.as_ptr(), batch.len()) };
        }
        Ok(())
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
        let file = given(file)?;
        let pick = Pick::new(least..=most).min_detour(min_detour).seed(seed);
        let picked = file.set()?.pick(&pick)?;
        put(code, picked.ok_or_else(|| Status::NotFound.because("no code fits"))?)
    })
}
