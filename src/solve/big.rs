//! Solves a lock of 2^64 codes or more by its closed form.

use super::{Solved, Solver};
use crate::closed_form::{Column, Shortest, System};
use crate::input::Entry;
use crate::puzzle::BigPuzzle;
use crate::{Answer, Code, Method, Result};

/// A search of up to this many codes takes a few seconds at most.
const QUICK_SEARCH: u64 = 1 << 28;

impl Solver {
    /// A board and its targets as positions, if it is too large to fall back on a search. A searcher
    /// would do that past far fewer solutions.
    pub(super) fn as_big(&self, entry: &Entry) -> Option<(BigPuzzle, Vec<Vec<u8>>)> {
        let Entry { puzzle, targets, .. } = entry;
        let (lock, board) = (puzzle.lock(), puzzle.board.as_ref()?);
        let is_exact = lock.all_wrap() && puzzle.dead().count() == 0;
        if self.method != Method::Auto || self.routes || !is_exact || lock.codes() <= QUICK_SEARCH {
            return None;
        }
        let positions = |&Code(code): &Code| lock.digits(code)[..lock.width()].to_vec();
        let goals = puzzle.get_goals().map(|goal| positions(&goal)).collect();
        let start = positions(&puzzle.get_start());
        let big = BigPuzzle { lock: board.clone(), name: String::new(), start, goals, meta: None };
        Some((big, targets.iter().map(positions).collect()))
    }

    pub(super) fn by_algebra(
        &mut self,
        puzzle: BigPuzzle,
        mut codes: Vec<Vec<u8>>,
    ) -> Result<impl ExactSizeIterator<Item = Result<Solved>>> {
        let work = if self.routes { "counting routes" } else { "a search" };
        let suits = self.method == Method::Auto && !self.routes;
        ensure!(suits, Unsupported, "{work} needs a lock of fewer than 2^64 codes");
        let lock = &puzzle.lock;
        self.system
            .take_if(|(last, _)| last.rules != lock.rules || last.any_amount != lock.any_amount);
        if self.system.is_none() {
            self.system = Some((lock.clone(), System::exact(lock, &self.limits)?));
        }
        if codes.is_empty() && !puzzle.goals.is_empty() {
            codes.push(puzzle.start.clone());
        }
        Ok(codes.into_iter().map(move |code| self.one(&puzzle, &code)))
    }

    fn one(&self, puzzle: &BigPuzzle, code: &[u8]) -> Result<Solved> {
        let (_, system) = self.system.as_ref().expect("a case has begun");
        let lock = &puzzle.lock;
        let is_outward = puzzle.goals.is_empty();
        let mut solved = Solved::new(lock.format(code), Answer::Unreachable, 1);
        let Some(Shortest { turns, counts, .. }) =
            system.shortest(code, puzzle.origins(), is_outward, &self.limits)?
        else {
            solved.obstacle = self.obstacles.then(|| system.obstacle(puzzle, code));
            return Ok(solved);
        };
        solved.answer = Answer::Turns(turns);

        let mut shown = if is_outward { puzzle.start.clone() } else { code.to_vec() };
        if self.path {
            let bytes = u64::from(turns) * (solved.code.len() + size_of::<String>()) as u64;
            self.limits.claim(bytes, "this route")?;
            solved.path.push(lock.format(&shown));
        }
        for (number, &count) in counts.iter().enumerate().filter(|&(_, &count)| count != 0) {
            let column = system.columns.list[number];
            let steps =
                Column { is_any_amount: false, ..column }.plays(count).expect("it is a solution");
            let sign = if steps as i64 == count { 1 } else { -1 };
            let (amount, times) = if column.is_any_amount { (steps, 1) } else { (1, steps) };
            if self.moves {
                let way =
                    if sign == 1 { (column.play, 1) } else { system.columns.backward[number] };
                solved.runs.push((move_name(puzzle, way, amount, column.period), times as u32));
            }
            for _ in (0..times).filter(|_| self.path) {
                system.columns.effects.turn(&mut shown, number, sign * amount as i64);
                solved.path.push(lock.format(&shown));
            }
        }
        Ok(solved)
    }
}

/// The name of an `amount` of a rule in one direction, as a lock with indexes would have it.
fn move_name(puzzle: &BigPuzzle, (rule, sign): (usize, i64), amount: u64, period: u32) -> String {
    let lock = &puzzle.lock;
    let mut name = lock.name(rule);
    if amount > 1 {
        name += &format!("*{amount}");
    }
    let is_half_turn = lock.any_amount && 2 * amount == u64::from(period);
    // Default moves are not listed, and go both ways.
    let is_reversible = lock.rules.reversible.get(rule).copied().unwrap_or(true);
    if is_reversible && !is_half_turn {
        name.push(if sign == 1 { '+' } else { '-' });
    }
    name
}
