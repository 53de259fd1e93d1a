//! What the counts say of a code's routes.
//!
//! Where the closed form is exact, a shortest route plays the counts of a shortest solution, in
//! any order.

use super::{ClosedForm, Column};
use crate::lock::Cursor;
use crate::routes::{RouteCount, shuffles};
use crate::{Move, Step};

impl ClosedForm<'_> {
    /// The steps from a code to an origin, by the shortest route with the fewest runs. The closed
    /// form must be exact, and be `turns`.
    pub fn steps(&self, code: u64, turns: u32) -> Vec<Step> {
        let mut shortest = Vec::new();
        let run_count = |counts: &[i64]| counts.iter().filter(|&&count| count != 0).count();
        self.each_shortest(code, turns, |counts| {
            if shortest.is_empty() || run_count(counts) <= run_count(&shortest) {
                shortest = counts.to_vec();
            }
        });
        let backward = !self.setup.has_goals();
        let mut cursor = Cursor::new(self.lock(), code);
        let mut steps = Vec::new();
        let mut runs: Vec<(Column, i64)> = self.columns().zip(shortest).collect();
        if backward {
            runs.reverse();
        }
        for (column, count) in runs.into_iter().filter(|&(_, count)| count != 0) {
            let way = shortest_ways(column, count).next().expect("the solution can be played");
            let play = self.moves_like(way).next().expect("a column stands for a move");
            let taken = if backward { play.opposite() } else { play };
            for _ in 0..column.plays(count).unwrap_or(0) {
                let next = cursor.peek(taken).expect("no wheel passes its end");
                steps.push(Step::traced(cursor.code, play, next, backward));
                cursor.advance(taken, next);
            }
        }
        steps
    }

    /// How many shortest routes a code has. The closed form must be exact, and be `turns`.
    pub fn count_routes(&self, code: u64, turns: u32) -> RouteCount {
        let mut total = Some(0u128);
        self.each_shortest(code, turns, |counts| {
            total = total.and_then(|total| total.checked_add(self.routes_of(counts)?));
        });
        total.map_or(RouteCount::TooMany, RouteCount::Exactly)
    }

    /// The routes of one solution, or `None` if they are 2^128 or more. Its plays can come in any
    /// order, and each can be any of the moves that do the same.
    fn routes_of(&self, counts: &[i64]) -> Option<u128> {
        let mut lengths = Vec::new();
        let mut choices = 1u128;
        for (column, &count) in self.columns().zip(counts).filter(|&(_, &count)| count != 0) {
            let length = column.plays(count)? as u32;
            let mut of_column = 0u128;
            for way in shortest_ways(column, count) {
                let moves = self.moves_like(way).count() as u128;
                of_column = of_column.checked_add(moves.checked_pow(length)?)?;
            }
            choices = choices.checked_mul(of_column)?;
            lengths.push(length);
        }
        shuffles(lengths)?.checked_mul(choices)
    }

    /// Gives a function of a code and its turns: the fewest runs that its shortest routes can have.
    /// Each move with a count needs a run, and more if one run would pass the end of a wheel.
    pub fn least_runs(&self) -> impl Fn(u64, u32) -> usize {
        let lock = self.lock();
        let longest_run = |column: Column| {
            let stopping = (0..lock.width()).filter(|&wheel| !lock.wraps(wheel));
            let fitting = |wheel: usize| {
                u32::from(lock.tops[wheel])
                    .checked_div(lock.offset(column.play, wheel).unsigned_abs())
            };
            stopping.filter_map(fitting).min().unwrap_or(u32::MAX)
        };
        let longest_runs: Vec<u32> = self.columns().map(longest_run).collect();
        move |code, turns| {
            let mut least = turns;
            self.each_solution(code, |counts| {
                if self.plays(counts).is_some_and(|plays| plays <= turns.into()) {
                    let plays = self.columns().zip(counts).filter_map(|(c, &count)| c.plays(count));
                    let runs = plays.zip(&longest_runs).map(|(n, &most)| (n as u32).div_ceil(most));
                    least = least.min(runs.sum());
                }
            });
            least as usize
        }
    }

    fn each_shortest(&self, code: u64, turns: u32, mut visit: impl FnMut(&[i64])) {
        self.each_solution(code, |counts| {
            if self.plays(counts) == Some(turns.into()) {
                visit(counts);
            }
        });
    }

    /// The lock's moves that do the same as `way`, which need not be one of them itself.
    fn moves_like(&self, way: Move) -> impl Iterator<Item = Move> {
        let lock = self.lock();
        lock.moves().filter(move |&play| lock.do_the_same(play, way))
    }
}

/// The directions in which a count is played in the fewest turns. Half a period can go either way,
/// unless the two ways are the same.
fn shortest_ways(column: Column, count: i64) -> impl Iterator<Item = Move> {
    let plays = column.plays(count).map_or(0, |plays| plays as i64);
    let is_forward = count == plays;
    let is_backward = column.is_reversible && column.period != 2 && column.wrap(-plays) == count;
    let ways = [is_forward.then_some(column.play), is_backward.then_some(column.play.opposite())];
    ways.into_iter().flatten()
}
