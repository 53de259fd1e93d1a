//! The simplest route of a code that default moves reach with one run for each wheel.
//!
//! No route has fewer runs, and scattered dead ends nearly always leave one. A* finds it without
//! ever turning back, but it lists every run at each step. It then takes the last one that brings a
//! wheel home. Trying the wheels in the opposite order finds that same run at once.

use super::Question;
use crate::lock::{Cursor, Steps};
use crate::{Code, Move, Result, Route, Step};

/// `None` if the code is not of this kind, or A* would have to turn back.
pub(super) fn route(question: &mut Question<'_>) -> Result<Option<Route>> {
    let Question { setup, code, turns, .. } = *question;
    let lock = setup.lock;
    let Some(origin) = setup.centre().map(|origin| lock.digits(origin)) else { return Ok(None) };
    if lock.free_turns(&origin, code) != turns {
        return Ok(None);
    }
    let digits = lock.digits(code);
    let gap = |wheel: usize| lock.gap(wheel, origin[wheel], digits[wheel]);
    let mut wheels = Steps::wheel_order(lock);
    wheels.retain(|&wheel| gap(wheel) > 0);

    let mut trail =
        Trail { cursor: Cursor::new(lock, code), steps: Vec::with_capacity(turns as usize) };
    'runs: while !wheels.is_empty() {
        for (place, &wheel) in wheels.iter().enumerate().rev() {
            let up = Move::forward(wheel as u8);
            if trail.run(up, gap(wheel), question)?
                || trail.run(up.opposite(), gap(wheel), question)?
            {
                wheels.remove(place);
                continue 'runs;
            }
        }
        return Ok(None);
    }
    Route::new(setup, Code(code), turns, trail.steps.into_iter().map(Ok)).map(Some)
}

/// The steps so far, from the code toward the origin.
struct Trail<'a> {
    cursor: Cursor<'a>,
    steps: Vec<Step>,
}

impl Trail<'_> {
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::{Graph, Tie, simplest};
    use super::*;
    use crate::kernel::Job;
    use crate::{Limits, LockBuf, Puzzle};

    #[test]
    fn a_straight_route_is_the_one_that_the_search_finds() {
        let labels: Vec<char> = ('\u{4E00}'..).take(40).collect();
        let limits = &Limits::new();
        let mut straight = 0;
        let mut others = 0;
        for seed in 0..200 {
            let random = &mut Rng::with_seed(seed);
            let mut wheels: Vec<String> = Vec::new();
            let mut codes = 1;
            while codes < 1000 {
                let size = [2, 3, 4, 6, 10, 17, 40][random.usize(..7)];
                wheels.push(labels[..size].iter().collect());
                codes *= size as u64;
            }
            let wraps: Vec<bool> = wheels.iter().map(|_| random.u8(..4) > 0).collect();
            let lock = LockBuf::new(wheels).unwrap().wrap_each(&wraps).unwrap();
            let goals = (0..seed % 2).map(|_| Code(random.u64(..codes)));
            let puzzle = Puzzle::new(lock).goal_codes(goals).unwrap();
            let puzzle = puzzle.random_deadends(codes * (seed % 5) / 20, seed).unwrap();
            let table = Job::new(&puzzle, limits).dense().unwrap();
            for code in (0..20).map(|_| random.u64(..codes)) {
                let Some(turns) = crate::format::answer_of(table.cells().get(code)).turns() else {
                    continue;
                };
                let value = &mut |code| Ok(table.cells().get(code));
                let mut question = Question::new(puzzle.setup(), code, turns, value, limits);
                let Some(route) = route(&mut question).unwrap() else {
                    others += 1;
                    continue;
                };
                assert_eq!(route, simplest::find(Graph::new(question), Tie::Stable).unwrap());
                straight += 1;
            }
        }
        assert!(straight > 1000 && others > 100, "{straight} {others}");
    }
}
