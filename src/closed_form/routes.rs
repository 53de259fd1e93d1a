//! Derives a code's routes from the counts of its solutions.
//!
//! Where the closed form is exact, a shortest route plays the counts of a shortest solution, in
//! any order.

use std::cmp::Reverse;

use super::{Algebra, ClosedForm, Column};
use crate::lock::{Cursor, Trail};
use crate::routes::{RouteCount, shuffles};
use crate::{Code, Move, Route};

/// Moves, each with how many times it is played in a row.
type Runs = Vec<(Move, u64)>;

impl ClosedForm<'_> {
    /// The shortest route with the fewest runs. The closed form must be exact, and `turns` must be
    /// its value for the code.
    pub fn simplest_route(&self, code: u64, turns: u32) -> Route {
        let mut runs = Runs::new();
        self.each_shortest(code, turns, |counts| {
            let other = self.runs_of(counts);
            if runs.is_empty() || other.len() <= runs.len() {
                runs = other;
            }
        });
        let backward = !self.setup.has_goals();
        if backward {
            runs.reverse();
        }
        let mut cursor = Cursor::new(self.lock(), code);
        let mut trail = Trail::default();
        trail.begin(Code(code), turns);
        for (play, times) in runs {
            let taken = if backward { play.opposite() } else { play };
            for _ in 0..times {
                trail.push(play, Code(cursor.play(taken).expect("no wheel passes its end")));
            }
        }
        trail.finish(self.setup);
        Route::of(self.lock(), trail)
    }

    /// The runs from a code to an origin that `Lock::first_way` would choose with nothing in the way:
    /// the lock's first move as often as any shortest solution plays it, then its second, and so on.
    /// `turns` must be the code's closed-form distance. Returns `None` if the code has no solution.
    pub fn first_runs(&self, code: u64, turns: u32) -> Option<Runs> {
        let rank = |&(play, times): &(Move, u64)| (play.column(), Reverse(times));
        let mut first: Option<Runs> = None;
        self.each_shortest(code, turns, |counts| {
            let mut runs = self.runs_of(counts);
            runs.sort_unstable_by_key(rank);
            if first.as_ref().is_none_or(|first| runs.iter().map(rank).lt(first.iter().map(rank))) {
                first = Some(runs);
            }
        });
        first
    }

    /// One run for each count of a solution, by the first move that can play it.
    fn runs_of(&self, counts: &[i64]) -> Runs {
        let mut runs = Vec::with_capacity(counts.len());
        for (column, &count) in self.columns().zip(counts).filter(|&(_, &count)| count != 0) {
            let way = shortest_ways(column, count).next().and_then(|way| match way {
                (play, 1) if self.lock().has(play) => Some(play),
                _ => self.moves_like(way).next(),
            });
            runs.extend(way.zip(column.plays(count)));
        }
        runs
    }

    /// How many shortest routes a code has. The closed form must be exact, and `turns` must be its
    /// value for the code.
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
        let Some(algebra @ Algebra { lights: Some(lights), .. }) = &self.algebra else {
            return self.each_solution(code, |counts| {
                if self.plays(counts) == Some(turns.into()) {
                    visit(counts);
                }
            });
        };
        let counts = &mut [0; 64][..algebra.column_count()];
        for origin in self.setup.origins() {
            lights.each_solution(code ^ origin, |moves| {
                if moves.count_ones() == turns {
                    for (bit, count) in counts.iter_mut().rev().enumerate() {
                        *count = (moves >> bit & 1) as i64;
                    }
                    visit(counts);
                }
            });
        }
    }

    /// The lock's moves that do the same as an amount of a move, which need not be one of them.
    fn moves_like(&self, (way, amount): (Move, i32)) -> impl Iterator<Item = Move> {
        let lock = self.lock();
        lock.moves().filter(move |&play| lock.is_amount_of(play, amount, way))
    }
}

/// What each turn of a count can play, as a move and an amount. Half a period can go either way,
/// unless the two ways are the same.
fn shortest_ways(column: Column, count: i64) -> impl Iterator<Item = (Move, i32)> {
    let plays = column.plays(count).map_or(0, |plays| plays as i64);
    let is_forward = count == plays;
    let is_backward = column.is_reversible && column.period != 2 && column.wrap(-plays) == count;
    let ways = if column.is_any_amount {
        [Some((column.play, count as i32)), None]
    } else {
        [is_forward.then_some((column.play, 1)), is_backward.then_some((column.play.opposite(), 1))]
    };
    ways.into_iter().flatten()
}
