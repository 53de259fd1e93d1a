//! A fast path for the simplest route, when default moves reach a code with one run for each wheel.
//!
//! No route has fewer runs, and scattered dead ends nearly always leave such a route. A* would find
//! it too, but only after listing every possible run at each step.

use super::Question;
use crate::lock::Cursor;
use crate::{Code, Move, Result, Route, Step};

/// `None` if the code is not of this kind, or if dead ends block the first order of wheels that is tried.
pub(super) fn route(question: &mut Question<'_>) -> Result<Option<Route>> {
    let Question { setup, code, turns, .. } = *question;
    let lock = setup.lock;
    let Some(origin) = setup.centre().map(|origin| lock.digits(origin)) else { return Ok(None) };
    if lock.free_turns(&origin, code) != turns {
        return Ok(None);
    }
    let digits = lock.digits(code);
    let gap = |wheel: usize| lock.gap(wheel, origin[wheel], digits[wheel]);
    let mut wheels: Vec<usize> = (0..lock.width()).filter(|&wheel| gap(wheel) > 0).collect();

    let mut runs =
        Runs { cursor: Cursor::new(lock, code), steps: Vec::with_capacity(turns as usize) };
    'wheels: while !wheels.is_empty() {
        for (place, &wheel) in wheels.iter().enumerate() {
            let up = Move::forward(wheel as u8);
            if runs.run(up, gap(wheel), question)?
                || runs.run(up.opposite(), gap(wheel), question)?
            {
                wheels.remove(place);
                continue 'wheels;
            }
        }
        return Ok(None);
    }
    Route::new(setup, Code(code), turns, runs.steps.into_iter().map(Ok)).map(Some)
}

/// The steps so far, from the code toward the origin.
struct Runs<'a> {
    cursor: Cursor<'a>,
    steps: Vec<Step>,
}

impl Runs<'_> {
    /// Adds a run of this length, if each of its turns leads one nearer. Gives whether it did.
    fn run(&mut self, play: Move, length: u32, question: &mut Question<'_>) -> Result<bool> {
        let backward = !question.setup.has_goals();
        let taken = if backward { play.opposite() } else { play };
        let before = self.steps.len();
        let mut cursor = self.cursor.clone();
        for _ in 0..length {
            let left = question.turns - self.steps.len() as u32 - 1;
            match cursor.peek(taken) {
                Some(next) if (question.value)(next)? == left => {
                    self.steps.push(Step::traced(cursor.code, play, next, backward));
                    cursor.advance(taken, next);
                }
                _ => {
                    self.steps.truncate(before);
                    return Ok(false);
                }
            }
        }
        self.cursor = cursor;
        Ok(true)
    }
}
