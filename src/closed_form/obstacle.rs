//! Detects codes that no combination of moves can connect to an origin, and explains why.
//!
//! If a wheel cannot be cleared, then some weighted sum of the wheels is left alone by every move,
//! and differs between the two codes. With the moves `1,1,0` and `0,1,1` it is `w1 - w2 + w3`.

use std::fmt::Write;

use super::System;
use super::derive::{Derivation, gcd};
use super::echelon::Echelon;
use crate::Code;
use crate::error::Quoted;
use crate::format::UNREACHABLE;
use crate::lock::Setup;
use crate::puzzle::BigPuzzle;

impl Derivation {
    /// Whether algebra shows that a code has no route. It needs no closed form, but knows more with
    /// one.
    pub fn rules_out(&self, setup: Setup<'_>, code: u64) -> bool {
        if let Ok(form) = self.closed_form(setup) {
            return form.turns(code) == UNREACHABLE;
        }
        let Some(rows) = self.wheel_rows() else { return false };
        let digits = |code| setup.lock.digits(code);
        setup
            .origins()
            .all(|origin| uncleared_wheel(rows, &digits(code), &digits(origin)).is_some())
    }

    /// Why a code has no route, if algebra shows that.
    pub fn obstacle(&self, setup: Setup<'_>, code: u64) -> Option<String> {
        if !self.rules_out(setup, code) {
            return None;
        }
        let lock = setup.lock;
        let ends = [code, setup.origins().next()?];
        let [from, to] = ends.map(|code| lock.digits(code));
        let texts = ends.map(|code| lock.format(Code(code)).to_string());
        let sum = self.wheel_rows().and_then(|rows| kept_sum(rows, [&from, &to], texts));
        Some(sum.or_else(|| self.wrong_way(setup, code))? + other_goals(setup.goals.len()))
    }

    /// Names a one-way move that the way to the first origin would have to undo.
    fn wrong_way(&self, setup: Setup<'_>, code: u64) -> Option<String> {
        let first = Setup { goals: &setup.goals[..setup.goals.len().min(1)], ..setup };
        let form = self.stored_form(first).ok()?;
        let mut undone = None;
        form.each_solution(code, |counts| {
            undone = form
                .columns()
                .zip(counts)
                .find_map(|(column, &count)| column.plays(count).is_none().then_some(column.play));
        });
        let name = setup.lock.move_name(undone?).to_string();
        Some(format!("the one-way move {} would have to be played backward", Quoted(&name)))
    }
}

impl System {
    /// Like [`Derivation::obstacle`], for a code of a big puzzle that has no route.
    pub fn obstacle(&self, puzzle: &BigPuzzle, code: &[u8]) -> String {
        let ends = [code, &puzzle.origins()[0]];
        let sum = kept_sum(&self.echelon, ends, ends.map(|code| puzzle.lock.format(code)));
        let wrong_way = || "a one-way move would have to be played backward".to_owned();
        sum.unwrap_or_else(wrong_way) + other_goals(puzzle.goals.len())
    }
}

fn other_goals(goals: usize) -> &'static str {
    if goals > 1 { "; the other goals are unreachable too" } else { "" }
}

/// Names a sum that no move changes, and that two codes differ in.
fn kept_sum(rows: &Echelon, ends: [&[u8]; 2], texts: [String; 2]) -> Option<String> {
    let sum = Sum::ending_at(uncleared_wheel(rows, ends[0], ends[1])?, rows)?;
    let [ours, theirs] = [0, 1].map(|end| format!("{} at {}", sum.of(ends[end]), texts[end]));
    Some(format!("no move changes {}, which is {ours} and {theirs}", sum.in_words()))
}

/// The first wheel that cannot be cleared between two codes. `None` if all can, and if the numbers
/// overflow, so that nothing is known.
fn uncleared_wheel(rows: &Echelon, code: &[u8], origin: &[u8]) -> Option<usize> {
    rows.cleared(code, origin).ok()?.iter().take(code.len()).position(|&left| left != 0)
}

/// A weighted sum of the wheels' positions.
struct Sum {
    weights: Vec<i64>,
    /// 0 if the sum is taken as it is.
    modulus: i64,
}

impl Sum {
    /// The sum that no row changes, and whose last wheel is `last`. `None` if it overflows.
    fn ending_at(last: usize, rows: &Echelon) -> Option<Self> {
        let mut sum = Self { weights: vec![0; last + 1], modulus: rows.pivot(last) };
        sum.weights[last] = 1;
        // Each earlier wheel gets the weight that makes up for what its row does to the later ones.
        for wheel in (0..last).rev().filter(|&wheel| rows.pivot(wheel) > 0) {
            let mut change = 0i64;
            for (&weight, entry) in sum.weights.iter().zip(rows.row(wheel)) {
                change = change.checked_add(weight.checked_mul(entry)?)?;
            }
            let pivot = rows.pivot(wheel);
            let common = gcd(change.unsigned_abs(), pivot as u64) as i64;
            // Scaling the whole sum makes that weight a whole number.
            for number in sum.weights.iter_mut().chain([&mut sum.modulus]) {
                *number = number.checked_mul(pivot / common)?;
            }
            let weight = (change / common).checked_neg()?;
            sum.weights[wheel] = weight.checked_rem_euclid(sum.modulus).unwrap_or(weight);
        }
        sum.simplify();
        Some(sum)
    }

    /// Makes the weights small, and the first of them positive.
    fn simplify(&mut self) {
        let modulus = self.modulus;
        let smallest = |weight: i64| match weight.checked_rem_euclid(modulus) {
            Some(weight) if weight > modulus / 2 => weight - modulus,
            rest => rest.unwrap_or(weight),
        };
        let first = self.weights.iter().map(|&weight| smallest(weight)).find(|&weight| weight != 0);
        for weight in &mut self.weights {
            *weight = smallest(weight.saturating_mul(first.map_or(1, i64::signum)));
        }
    }

    fn of(&self, code: &[u8]) -> i128 {
        let terms = self.weights.iter().zip(code.iter().copied());
        let sum: i128 = terms.map(|(&weight, digit)| i128::from(weight) * i128::from(digit)).sum();
        sum.checked_rem_euclid(self.modulus.into()).unwrap_or(sum)
    }

    /// Such as "w1 - 2 w3 modulo 4 (w1 is the position of wheel 1, from 0)".
    fn in_words(&self) -> String {
        let mut text = String::new();
        let mut first = None;
        for (wheel, &weight) in (1..).zip(&self.weights).filter(|&(_, &weight)| weight != 0) {
            if first.is_some() {
                text += if weight < 0 { " - " } else { " + " };
            }
            first.get_or_insert(wheel);
            let written = match weight.unsigned_abs() {
                1 => write!(text, "w{wheel}"),
                times => write!(text, "{times} w{wheel}"),
            };
            written.expect("a String takes any text");
        }
        if self.modulus > 0 {
            text += &format!(" modulo {}", self.modulus);
        }
        let first = first.unwrap_or(1);
        format!("{text} (w{first} is the position of wheel {first}, from 0)")
    }
}
