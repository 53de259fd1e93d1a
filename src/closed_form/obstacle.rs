//! Codes that no counts of the moves can join to an origin, and the reason in words.
//!
//! If a wheel cannot be cleared, then some weighted sum of the wheels is left alone by every move,
//! and differs between the two codes. With the moves `1,1,0` and `0,1,1` it is `w1 - w2 + w3`.

use std::fmt::Write;

use super::derive::{Derivation, gcd};
use super::echelon::Echelon;
use crate::error::Quoted;
use crate::format::UNREACHABLE;
use crate::lock::Setup;
use crate::{Code, Lock};

impl Derivation {
    /// Whether algebra shows that a code has no route. It needs no closed form, but knows more with
    /// one.
    pub fn rules_out(&self, setup: Setup<'_>, code: u64) -> bool {
        if let Ok(form) = self.closed_form(setup) {
            return form.turns(code) == UNREACHABLE;
        }
        let Some(rows) = self.wheel_rows() else { return false };
        setup.origins().all(|origin| uncleared_wheel(rows, setup.lock, code, origin).is_some())
    }

    /// Why a code has no route, if algebra shows that.
    pub fn obstacle(&self, setup: Setup<'_>, code: u64) -> Option<String> {
        if !self.rules_out(setup, code) {
            return None;
        }
        let origin = setup.origins().next()?;
        let mut reason =
            self.kept_sum(setup.lock, code, origin).or_else(|| self.wrong_way(setup, code))?;
        if setup.goals.len() > 1 {
            reason += "; the other goals are out of reach too";
        }
        Some(reason)
    }

    /// Names a sum that no move changes, and that the two codes differ in.
    fn kept_sum(&self, lock: Lock<'_>, code: u64, origin: u64) -> Option<String> {
        let rows = self.wheel_rows()?;
        let sum = Sum::ending_at(uncleared_wheel(rows, lock, code, origin)?, rows)?;
        let [ours, theirs] = [code, origin]
            .map(|code| format!("{} at {}", sum.of(lock, code), lock.format(Code(code))));
        Some(format!("no move changes {}, which is {ours} and {theirs}", sum.in_words()))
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

/// The first wheel that cannot be cleared between two codes. `None` if all can, and if the numbers
/// overflow, so that nothing is known.
fn uncleared_wheel(rows: &Echelon, lock: Lock<'_>, code: u64, origin: u64) -> Option<usize> {
    let pairs = lock.digits(code).into_iter().zip(lock.digits(origin)).take(lock.width());
    let mut ahead: Vec<i64> =
        pairs.map(|(ours, theirs)| i64::from(ours) - i64::from(theirs)).collect();
    rows.reduce(&mut ahead).ok()?;
    ahead.iter().position(|&left| left != 0)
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
            sum.weights[wheel] = (change / common).checked_neg()?;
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

    fn of(&self, lock: Lock<'_>, code: u64) -> i128 {
        let terms = self.weights.iter().zip(lock.digits(code));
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
