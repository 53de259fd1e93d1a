//! Finds a lock's distinct moves, which are the unknowns of its equations.

use super::Column;
use super::derive::gcd;
use super::echelon::Overflow;
use crate::lock::{Offset, Rules};

/// The rules that change a code and can ever be played, without those that repeat an earlier one or
/// do its opposite. A column's `play` is the number of its rule.
pub(crate) struct Columns {
    pub list: Vec<Column<usize>>,
    /// What each column does. On a wheel that wraps, an offset is from 1 up to the last position.
    pub effects: Rules,
    /// How each reversible column is played backward: a rule, and 1 or -1 for its direction.
    pub backward: Vec<(usize, i64)>,
}

impl Columns {
    /// The first `any_amounts` rules can be played by any amount in one turn.
    pub(super) fn new(rules: &Rules, any_amounts: usize) -> Result<Self, Overflow> {
        let effects = Rules::new(rules.tops.clone(), rules.wraps.clone());
        let mut columns = Self { list: Vec::new(), effects, backward: Vec::new() };
        // Only columns that begin at the same wheel are compared, so each is linked to the last such.
        let mut last_at = vec![None; rules.tops.len()];
        let mut earlier = Vec::new();
        let mut effect = Vec::new();
        for rule in 0..rules.count() {
            effect.clear();
            let mut fits = true;
            for &offset in rules.offsets(rule) {
                let (wheel, by) = wrapped(rules, offset);
                fits &= by.abs() <= rules.tops[usize::from(wheel)].into();
                if by != 0 {
                    effect.push((wheel, by));
                }
            }
            if effect.is_empty() || !fits {
                continue;
            }
            let last = &mut last_at[usize::from(effect[0].0)];
            let mut others = std::iter::successors(*last, |&column| earlier[column]);
            if others.any(|column| columns.merge(column, &effect, rule, rules.reversible[rule])) {
                continue;
            }
            earlier.push(last.replace(columns.list.len()));
            let period = period(rules, &effect)?;
            let is_reversible = rules.reversible[rule] || period == 2;
            let is_any_amount = rule < any_amounts;
            columns.list.push(Column { play: rule, is_reversible, period, is_any_amount });
            columns.effects.add(effect.iter().copied(), is_reversible);
            columns.backward.push((rule, -1));
        }
        Ok(columns)
    }

    /// Lets a column stand for a rule too, if that does the same or the opposite.
    fn merge(
        &mut self,
        column: usize,
        effect: &[Offset],
        rule: usize,
        is_reversible: bool,
    ) -> bool {
        let own = self.effects.offsets(column);
        let backward = own.iter().map(|&(wheel, by)| wrapped(&self.effects, (wheel, -by)));
        let is_opposite = backward.eq(effect.iter().copied());
        let is_alike = is_opposite || own == effect;
        if is_alike && (is_opposite || is_reversible) && !self.list[column].is_reversible {
            self.list[column].is_reversible = true;
            self.backward[column] = (rule, if is_opposite { 1 } else { -1 });
        }
        is_alike
    }
}

fn wrapped(rules: &Rules, (wheel, by): Offset) -> Offset {
    let modulus = rules.modulus(wheel.into()) as i16;
    (wheel, if modulus == 0 || (0..modulus).contains(&by) { by } else { by.rem_euclid(modulus) })
}

fn period(rules: &Rules, effect: &[Offset]) -> Result<u32, Overflow> {
    if effect.iter().any(|&(wheel, _)| !rules.wraps[usize::from(wheel)]) {
        return Ok(0);
    }
    let mut period = 1u32;
    for &(wheel, by) in effect {
        let size = rules.modulus(wheel.into()) as u64;
        // Most wheels have one size, and come round together.
        if size != u64::from(period) {
            let more = size / gcd(size, u64::from(period) * by as u64);
            period = period.checked_mul(more as u32).ok_or(Overflow)?;
        }
    }
    Ok(period)
}
