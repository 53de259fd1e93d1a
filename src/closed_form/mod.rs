//! The closed form: a formula for the turns that a code would take if nothing were in the way.
//!
//! Moves commute, so only their *counts* matter: how often each is played. The closed form is the
//! smallest total among all the counts that lead between a code and an origin. With default moves
//! each wheel has its own count, so the total is the sum of the wheels' distances. Custom moves
//! need linear algebra.
//!
//! # A worked example
//!
//! Three wheels of four wrap. Move `a` turns the first two, `b` the last two, and `c` the outer
//! two. Adding and subtracting the moves, as one does with linear equations, gives one *row* for
//! each wheel. A row leaves the earlier wheels alone, and turns its own by the least that it can,
//! its *pivot*. A *loop* is a row that turns no wheel at all.
//!
//! ```text
//!             turns the wheels by    by playing a, b, c
//! row 1            1  0  1                0  0  1
//! row 2            .  1  1                0  1  0
//! row 3            .  .  2                1  3  3
//! loop             .  .  .                2  2  2
//! ```
//!
//! To get from `330` to the goal `000`, clear each wheel in turn with its row. Four steps of a
//! wheel are none, and so are four plays of a move.
//!
//! ```text
//! the code         3  3  0                0  0  0
//! less 3 row 1     0  3  1                0  0  1
//! less 3 row 2     0  0  2                0  1  1
//! less 1 row 3     0  0  0                3  2  2     a solution: 1 + 2 + 2 turns, a backward
//! plus the loop    0  0  0                1  0  0     the only other: 1 turn
//! ```
//!
//! So the closed form of `330` is 1. From `331` the last wheel would be left at 3, which a pivot
//! of 2 cannot clear. That code is unreachable.
//!
//! # When it is the answer
//!
//! Counts ignore dead ends, and ignore a wheel that would pass its end on the way. Where neither
//! can matter, the closed form is *exact*. Otherwise it is a lower bound that one turn lowers by at
//! most 1, as A* requires.
//!
//! | module | job |
//! |---|---|
//! | `algebra`, `column` | the rows as bytes, and solving with them; no heap |
//! | `lights` | solving by XOR, where all wheels have two positions; no heap |
//! | `columns`, `system`, `echelon`, `bit_rows` | finding the rows of a lock of any size |
//! | `derive`, `amounts` | packing and caching them for a lock with indexes |
//! | `shortest` | solving with them on a lock that has none, or with no table |
//! | `listing`, `groups` | the closed form of every code, a block at a time |
//! | `census` | how many codes have each closed form, without going through them |
//! | `routes` | a route, the number of routes and a bound on the runs, from the counts |
//! | `obstacle` | why a code has no solution |

mod algebra;
#[cfg(feature = "std")]
mod amounts;
#[cfg(feature = "std")]
mod bit_rows;
#[cfg(feature = "std")]
mod census;
mod column;
#[cfg(feature = "std")]
mod columns;
#[cfg(feature = "std")]
mod derive;
#[cfg(feature = "std")]
mod echelon;
#[cfg(feature = "std")]
mod groups;
mod lights;
#[cfg(feature = "std")]
mod listing;
#[cfg(feature = "std")]
mod obstacle;
#[cfg(feature = "std")]
mod routes;
#[cfg(feature = "std")]
mod shortest;
#[cfg(feature = "std")]
mod system;
#[cfg(all(test, feature = "generate"))]
mod tests;

pub(crate) use algebra::Algebra;
use algebra::{MAX_SOLUTIONS, State};
pub(crate) use column::Column;
#[cfg(feature = "generate")]
pub(crate) use derive::NoClosedForm;
use lights::Lights;
#[cfg(feature = "std")]
pub(crate) use {derive::Derivation, listing::Listing, shortest::Shortest, system::System};

use crate::format::UNREACHABLE;
use crate::lock::{Digits, Lock, Setup, WheelSums, split_digit};

/// Comparing up to this many solutions takes a few microseconds.
const FEW_SOLUTIONS: u64 = 64;

/// The closed form of one setup.
#[derive(Clone, Copy)]
pub(crate) struct ClosedForm<'a> {
    setup: Setup<'a>,
    /// The digits of the first origin, which is usually the only one.
    first_origin: Digits,
    /// `None` for default moves, which need none.
    algebra: Option<Algebra<'a>>,
}

impl<'a> ClosedForm<'a> {
    /// `None` if the lock has custom moves.
    #[inline]
    pub fn of_default_moves(setup: Setup<'a>) -> Option<Self> {
        setup.lock.has_default_moves().then(|| Self::new(setup, None))
    }

    /// `algebra` must be that of the setup's lock. `None` if a query would have too many solutions
    /// to compare.
    pub fn of_algebra(setup: Setup<'a>, algebra: Algebra<'a>) -> Option<Self> {
        Some(Self::new(setup, Some(algebra))).filter(|form| form.solutions() <= MAX_SOLUTIONS)
    }

    #[inline]
    fn new(setup: Setup<'a>, algebra: Option<Algebra<'a>>) -> Self {
        let first_origin = setup.lock.digits(setup.origins().next().unwrap_or(0));
        Self { setup, first_origin, algebra }
    }

    /// The closed form of another setup, whose lock has the same wheels and moves.
    pub fn for_setup(&self, setup: Setup<'a>) -> Self {
        Self::new(setup, self.algebra)
    }

    pub fn algebra(&self) -> Option<&Algebra<'a>> {
        self.algebra.as_ref()
    }

    #[inline]
    fn lock(&self) -> Lock<'a> {
        self.setup.lock
    }

    /// The closed form of a code of the lock, or [`UNREACHABLE`] if it has no solution.
    #[inline]
    pub fn turns(&self, code: u64) -> u32 {
        if self.setup.centre().is_some() {
            return self.lock().free_turns(&self.first_origin, code);
        }
        match &self.algebra {
            Some(Algebra { lights: Some(lights), .. }) if !crate::IS_SMALL_BUILD => {
                return self.least_flips(lights, code);
            }
            Some(_) => return self.least_plays(code),
            None => {}
        }
        let digits = self.lock().digits(code);
        let distances = self.setup.origins().map(|origin| self.lock().free_turns(&digits, origin));
        distances.min().unwrap_or(UNREACHABLE)
    }

    fn least_flips(&self, lights: &Lights<'_>, code: u64) -> u32 {
        let mut least = UNREACHABLE;
        for origin in self.setup.origins() {
            lights.each_solution(code ^ origin, |moves| least = least.min(moves.count_ones()));
        }
        least
    }

    fn least_plays(&self, code: u64) -> u32 {
        let mut least = None;
        self.each_solution(code, |counts| {
            if let Some(plays) = self.plays(counts) {
                least = Some(plays.min(least.unwrap_or(plays)));
            }
        });
        // Only a lower bound can pass the most that a cell holds, and it stays one when cut short.
        least.map_or(UNREACHABLE, |plays| plays.min((UNREACHABLE - 1).into()) as u32)
    }

    /// Tables that give [`turns`](Self::turns) faster for a batch of codes, where there are such.
    pub fn sums(&self) -> Option<WheelSums> {
        self.setup.centre()?;
        let lock = self.lock();
        WheelSums::new(lock, |wheel, digit| lock.gap(wheel, self.first_origin[wheel], digit))
    }

    /// Whether the closed form is every code's answer, given no dead ends.
    ///
    /// It is if no non-wrapping wheel is turned by two different moves. Such a wheel then goes one
    /// way only, and cannot pass an end between two positions that it has.
    pub fn is_exact(&self) -> bool {
        let lock = self.lock();
        let movers = |wheel| self.columns().filter(|c| lock.offset(c.play, wheel) != 0).count();
        self.algebra.is_none() || (0..lock.width()).all(|w| lock.wraps(w) || movers(w) <= 1)
    }

    /// The most solutions that one code can have. The time of a query follows this.
    pub fn solutions(&self) -> u64 {
        let origins = self.setup.goals.len().max(1) as u64;
        origins.saturating_mul(self.algebra.map_or(1, |algebra| algebra.solutions()))
    }

    /// Whether a query is so quick that a table of cells would save little.
    pub fn has_few_solutions(&self) -> bool {
        self.solutions() <= FEW_SOLUTIONS
    }

    /// The lock's different moves. A solution has a count for each.
    #[inline]
    fn columns(&self) -> impl Iterator<Item = Column> + Clone {
        let count = self.algebra.map_or(self.lock().width(), |algebra| algebra.column_count());
        (0..count).map(|number| match &self.algebra {
            Some(algebra) => algebra.column(number),
            None => Column::of_wheel(self.lock(), number),
        })
    }

    /// The turns that a solution takes. `None` if it plays a one-way move backward.
    #[inline(always)]
    fn plays(&self, counts: &[i64]) -> Option<u64> {
        let mut sum = 0u64;
        for (column, &count) in self.columns().zip(counts) {
            sum = sum.wrapping_add(column.plays(count)?);
        }
        Some(sum)
    }

    /// Visits the counts of every solution between a code and each origin.
    #[inline]
    fn each_solution(&self, code: u64, mut visit: impl FnMut(&[i64])) {
        let lock = self.lock();
        let mut state = [0; _];
        for origin in self.origins() {
            self.set_difference(code, &origin, &mut state);
            match &self.algebra {
                None => {
                    // Each wheel is brought back by its own move.
                    for (column, count) in self.columns().zip(&mut state) {
                        *count = column.wrap(-*count);
                    }
                    visit(&state[..lock.width()]);
                }
                Some(algebra) => {
                    if algebra.clear_wheels(lock, &mut state) {
                        let counts = &mut state[lock.width()..][..algebra.column_count()];
                        algebra.each_solution(counts, &mut visit);
                    }
                }
            }
        }
    }

    #[inline]
    fn origins(&self) -> impl Iterator<Item = Digits> {
        let others = self.setup.goals().skip(1).map(|goal| self.lock().digits(goal));
        [self.first_origin].into_iter().chain(others)
    }

    /// Sets how far each wheel is ahead where a route begins of where it ends.
    #[inline]
    fn set_difference(&self, mut code: u64, origin: &Digits, state: &mut State) {
        let sign = if self.setup.has_goals() { 1 } else { -1 };
        for ((ahead, &top), &theirs) in state.iter_mut().zip(self.lock().tops).zip(origin).rev() {
            let ours;
            (code, ours) = split_digit(code, top);
            *ahead = sign * (i64::from(ours) - i64::from(theirs));
        }
    }
}
