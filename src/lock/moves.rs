//! A lock's moves, which are either the default moves or custom ones.
//!
//! A *rule* is one wheel of a lock with default moves, or one custom move. A custom move is packed
//! as one byte, which is 1 if it is reversible, followed by an `i16` offset for each wheel.

use core::fmt::{self, Display};
use core::hint::select_unpredictable;

use super::{Code, Digits, Lock};
use crate::Result;

pub(crate) const MAX_RULES: usize = 256;

/// One move of a lock, in one direction. [`Lock::move_name`] returns its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) rule: u8,
    pub(super) reversed: bool,
}

/// One turn: a move, with the codes before and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The code before the turn.
    pub from: Code,
    /// The move to play.
    pub play: Move,
    /// The code after the turn.
    pub to: Code,
}

impl Step {
    /// The step that plays a move from `code` to `neighbour`, or if `backward`, from `neighbour` to
    /// `code`.
    #[inline]
    pub(crate) fn traced(code: u64, play: Move, neighbour: u64, backward: bool) -> Self {
        let (from, to) = if backward { (neighbour, code) } else { (code, neighbour) };
        Self { from: Code(from), play, to: Code(to) }
    }
}

impl Move {
    #[inline]
    pub(crate) const fn forward(rule: u8) -> Self {
        Self { rule, reversed: false }
    }

    pub(crate) fn rule(self) -> u8 {
        self.rule
    }

    /// Its place in a table that has a column for each rule in each direction.
    #[inline]
    pub(crate) fn column(self) -> usize {
        2 * usize::from(self.rule) + usize::from(self.reversed)
    }

    /// The move whose place that is.
    #[inline]
    pub(crate) fn in_column(column: usize) -> Self {
        Self { rule: (column / 2) as u8, reversed: column % 2 == 1 }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }
}

impl<'a> Lock<'a> {
    /// Returns every move: `1+`, `1-`, `2+` and so on, or the custom moves in the order they were
    /// added.
    pub fn moves(self) -> impl Iterator<Item = Move> + Clone + 'a {
        (0..2 * self.rule_count()).map(Move::in_column).filter(move |&play| self.has(play))
    }

    /// Returns a move's index in [`moves`](Self::moves), or `None` if the move belongs to another
    /// lock.
    #[inline]
    pub fn move_number(self, play: Move) -> Option<usize> {
        let rule = usize::from(play.rule);
        let one_way_before = if self.has_default_moves() {
            0
        } else {
            (0..rule).filter(|&earlier| !self.reversible(earlier)).count()
        };
        self.has(play).then(|| 2 * rule - one_way_before + usize::from(play.reversed))
    }

    /// Returns the steps that a move turns each wheel, or `None` if the move belongs to another
    /// lock.
    pub fn offsets(self, play: Move) -> Option<impl ExactSizeIterator<Item = i32> + 'a> {
        self.has(play).then(|| (0..self.width()).map(move |wheel| self.offset(play, wheel)))
    }

    /// Returns the move that undoes `play`, or `None` if there is none. For a one-way move, that is
    /// the first move that turns every wheel back.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let lock = file.table()?.lock();
    /// let back = lock.opposite(lock.moves().next().unwrap()).unwrap();
    /// assert_eq!(lock.move_name(back).to_string(), "1-");
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    pub fn opposite(self, play: Move) -> Option<Move> {
        let undoing = self.has(play).then(|| play.opposite())?;
        if self.has(undoing) {
            return Some(undoing);
        }
        self.moves().find(|&other| self.do_the_same(other, undoing))
    }

    #[inline]
    pub(crate) fn has(self, play: Move) -> bool {
        let rule = usize::from(play.rule);
        rule < self.rule_count() && (!play.reversed || self.reversible(rule))
    }

    /// Returns a move's name, such as `2+` or `NAME-`, or plain `NAME` for a one-way move.
    pub fn move_name(self, play: Move) -> impl Display + 'a {
        let rule = usize::from(play.rule);
        fmt::from_fn(move |f| {
            match self.names.split_terminator('\n').nth(rule) {
                Some(name) => f.write_str(name)?,
                None => write!(f, "{}", rule + 1)?,
            }
            if self.reversible(rule) {
                f.write_str(if play.reversed { "-" } else { "+" })
            } else {
                Ok(())
            }
        })
    }

    /// Returns the code that a move leads to, even if it is a dead end. Returns `None` if the move
    /// would push a wheel past its end, or if the code or the move belongs to another lock.
    pub fn play(self, code: Code, play: Move) -> Option<Code> {
        if !self.has(play) || code.0 >= self.codes {
            return None;
        }
        self.turn(self.digits(code.0), play).map(Code)
    }

    /// Returns true if the lock has no custom moves, so that each move turns one wheel one step.
    #[inline]
    pub fn has_default_moves(self) -> bool {
        self.rules.is_empty()
    }

    /// Each rule: its name, its offsets, and whether it is reversible.
    #[cfg(feature = "input")]
    pub(crate) fn rules(self) -> impl Iterator<Item = (String, Vec<i32>, bool)> {
        let mut names = self.names.split_terminator('\n');
        (0..self.rule_count()).map(move |rule| {
            let name = names.next().map_or_else(|| (rule + 1).to_string(), str::to_owned);
            let forward = Move::forward(rule as u8);
            let turn = (0..self.width()).map(|wheel| self.offset(forward, wheel)).collect();
            (name, turn, self.reversible(rule))
        })
    }

    pub(crate) fn has_one_way_moves(self) -> bool {
        (0..self.rule_count()).any(|rule| !self.reversible(rule))
    }

    /// Whether two moves lead from each code to the same one.
    pub(crate) fn do_the_same(self, a: Move, b: Move) -> bool {
        self.is_amount_of(a, 1, b)
    }

    /// Whether one play of `a` does the same as `amount` plays of `b`.
    pub(crate) fn is_amount_of(self, a: Move, amount: i32, b: Move) -> bool {
        (0..self.width()).all(|wheel| {
            let apart = self.offset(a, wheel) - amount * self.offset(b, wheel);
            apart == 0 || self.wraps(wheel) && apart % self.size(wheel) as i32 == 0
        })
    }

    /// What `amount` plays of a move do to each wheel, or `None` if a non-wrapping wheel is too
    /// short for them. A wheel that wraps goes the shorter way round, and up if both are as short.
    #[cfg(feature = "std")]
    pub(crate) fn effect(self, play: Move, amount: i32) -> Option<Vec<i32>> {
        let of_wheel = |wheel| {
            let size = self.size(wheel) as i32;
            let total = self.offset(play, wheel) * amount;
            if !self.wraps(wheel) {
                return (total.abs() < size).then_some(total);
            }
            let up = total.rem_euclid(size);
            Some(if 2 * up <= size { up } else { up - size })
        };
        (0..self.width()).map(of_wheel).collect()
    }

    /// How far a move turns a wheel. The opposite of a one-way move undoes it.
    #[inline]
    pub(crate) fn offset(self, play: Move, wheel: usize) -> i32 {
        let rule = usize::from(play.rule);
        let forward = if self.has_default_moves() {
            i32::from(rule == wheel)
        } else {
            let at = rule * self.rule_bytes() + 1 + 2 * wheel;
            i16::from_le_bytes([self.rules[at], self.rules[at + 1]]).into()
        };
        if play.reversed { -forward } else { forward }
    }

    /// Where one wheel stands after turning by `offset`, unless that is past its end.
    #[inline]
    pub(crate) fn turn_wheel(self, wheel: usize, digit: u8, offset: i32) -> Option<u8> {
        let to = i32::from(digit) + offset;
        let size = self.size(wheel) as i32;
        // A wheel seldom passes its end by more than a whole round, so try that before dividing.
        let wrapped =
            to + select_unpredictable(to < 0, size, 0) - select_unpredictable(to >= size, size, 0);
        let wrapped = if (0..size).contains(&wrapped) { wrapped } else { to.rem_euclid(size) };
        (self.wraps(wheel) || wrapped == to).then_some(wrapped as u8)
    }

    /// The wheels that a move may turn.
    #[inline]
    pub(crate) fn turned_by(self, play: Move) -> core::ops::Range<usize> {
        let rule = usize::from(play.rule);
        if self.has_default_moves() { rule..rule + 1 } else { 0..self.width() }
    }

    pub(crate) fn turn(self, mut digits: Digits, play: Move) -> Option<u64> {
        for wheel in self.turned_by(play) {
            digits[wheel] = self.turn_wheel(wheel, digits[wheel], self.offset(play, wheel))?;
        }
        Some(self.index(&digits))
    }

    /// The first move for which `way` gives something, trying `last` before all others. Every route
    /// breaks its ties like this, so that it repeats a move for as long as it can.
    #[inline(always)]
    pub(crate) fn first_way<T>(
        self,
        last: Option<Move>,
        mut way: impl FnMut(Move) -> Option<T>,
    ) -> Option<T> {
        if let Some(last) = last
            && let Some(found) = way(last)
        {
            return Some(found);
        }
        for rule in 0..self.rule_count() {
            let forward = Move::forward(rule as u8);
            if let Some(found) = way(forward) {
                return Some(found);
            }
            if self.reversible(rule)
                && let Some(found) = way(forward.opposite())
            {
                return Some(found);
            }
        }
        None
    }

    pub(super) fn check_rules(self) -> Result<()> {
        let count = self.rules.len() / self.rule_bytes();
        ensure!(count <= MAX_RULES, Invalid, "a lock has at most {MAX_RULES} moves");
        ensure!(
            self.rules.len().is_multiple_of(self.rule_bytes())
                && self.names.split_terminator('\n').count() == count
                && self.names.chars().all(|c| c == '\n' || !c.is_control()),
            Invalid,
            "the moves do not fit the wheels"
        );
        Ok(())
    }

    #[inline]
    fn rule_bytes(self) -> usize {
        1 + 2 * self.width()
    }

    #[inline]
    pub(super) fn rule_count(self) -> usize {
        if self.has_default_moves() { self.width() } else { self.rules.len() / self.rule_bytes() }
    }

    #[inline]
    fn reversible(self, rule: usize) -> bool {
        self.rules.get(rule * self.rule_bytes()) != Some(&0)
    }
}
