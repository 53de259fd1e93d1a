//! Computes the histogram of the closed form on a lock with too many codes to enumerate.
//!
//! The closed form must be a sum of independent terms, called *dials*. With default moves the dials
//! are the wheels. With custom moves they are the counts, provided that each code has one solution
//! and every move has a short period.

use super::ClosedForm;
use crate::lock::Digits;

const MOST_SETTINGS: u32 = 256;

pub(crate) struct Census<'a> {
    form: ClosedForm<'a>,
    /// For each dial, the turns that each of its settings adds.
    dials: Vec<Vec<u32>>,
}

impl<'a> ClosedForm<'a> {
    /// `None` unless the closed form is such a sum.
    pub fn census(&self) -> Option<Census<'a>> {
        if self.solutions() > 1 {
            return None;
        }
        let lock = self.lock();
        let mut dials = Vec::new();
        for (number, column) in self.columns().enumerate() {
            if self.algebra.is_none() {
                let gap = |digit| lock.gap(number, self.first_origin[number], digit);
                dials.push((0..=lock.tops[number]).map(gap).collect());
            } else if (2..=MOST_SETTINGS).contains(&column.period) {
                let plays = (0..column.period).filter_map(|count| column.plays(count.into()));
                dials.push(plays.map(|plays| plays as u32).collect());
            } else {
                return None;
            }
        }
        // True algebra has no more settings than the lock has codes, so no count can overflow.
        let mut sizes = dials.iter().map(|dial: &Vec<u32>| dial.len() as u64);
        sizes.try_fold(1, u64::checked_mul).filter(|&settings| settings <= lock.codes())?;
        Some(Census { form: *self, dials })
    }
}

impl Census<'_> {
    /// How many codes have a closed form of 0, 1, 2 and so on: the dials' histograms, convolved.
    pub fn histogram(&self) -> Vec<u64> {
        let mut counts = vec![1];
        for dial in &self.dials {
            let mut with_dial = vec![0; counts.len() + dial.len()];
            for &turns in dial {
                for (sum, count) in with_dial[turns as usize..].iter_mut().zip(&counts) {
                    *sum += count;
                }
            }
            counts = with_dial;
        }
        counts
    }

    /// Gives codes with this closed form to `wants_more`, until it says no or none is left.
    pub fn each_at(&self, turns: u32, mut wants_more: impl FnMut(u64) -> bool) {
        self.set_from(0, turns, &mut [0; _], &mut wants_more);
    }

    /// Tries the settings of the dials from `first` on that add up to `turns`.
    fn set_from(
        &self,
        first: usize,
        turns: u32,
        settings: &mut Digits,
        wants_more: &mut impl FnMut(u64) -> bool,
    ) -> bool {
        let Some((dial, later)) = self.dials[first..].split_first() else {
            return wants_more(self.code_of(settings));
        };
        let reach: u32 = later.iter().filter_map(|dial| dial.iter().max()).sum();
        for (setting, &adds) in dial.iter().enumerate() {
            settings[first] = setting as u8;
            let may_fit = adds <= turns && turns - adds <= reach;
            if may_fit && !self.set_from(first + 1, turns - adds, settings, wants_more) {
                return false;
            }
        }
        true
    }

    fn code_of(&self, settings: &Digits) -> u64 {
        let Self { form, .. } = self;
        let lock = form.lock();
        if form.algebra.is_none() {
            return lock.index(settings);
        }
        let mut digits = form.first_origin;
        for (column, &count) in form.columns().zip(settings) {
            let outward = if form.setup.has_goals() { column.play.opposite() } else { column.play };
            for (wheel, digit) in digits[..lock.width()].iter_mut().enumerate() {
                let turned = i32::from(*digit) + i32::from(count) * lock.offset(outward, wheel);
                *digit = turned.rem_euclid(lock.size(wheel) as i32) as u8;
            }
        }
        lock.index(&digits)
    }
}
