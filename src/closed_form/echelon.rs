//! Reduces integer rows to echelon form: a triangular matrix whose rows generate the same sums.
//!
//! Wheel sizes such as 4 and 6 are not prime, so division is not available. When two rows begin in
//! the same column, Euclid's algorithm subtracts them from each other until only one does.

use super::algebra::MAX_COLUMNS;
use super::bit_rows::BitRows;
use crate::lock::MAX_WHEELS;

/// The places of the largest lock that has indexes.
const MOST_TO_KEEP_REDUCED: usize = MAX_WHEELS + MAX_COLUMNS;

/// A number grew too large for 64 bits.
#[derive(Debug)]
pub(super) struct Overflow;

pub(super) struct Echelon {
    /// For each place, the number that counts as 0 there, or else 0.
    moduli: Vec<i64>,
    /// Row `r` begins at place `r`, with its pivot. It is all zeros if no sum begins there.
    rows: Vec<Vec<i64>>,
    /// If every modulus is 2, these hold the rows instead.
    bits: Option<BitRows>,
}

impl Echelon {
    pub fn new(moduli: Vec<i64>) -> Self {
        if moduli.iter().all(|&modulus| modulus == 2) {
            return Self { bits: Some(BitRows::new(moduli.len())), rows: Vec::new(), moduli };
        }
        let mut rows = vec![vec![0; moduli.len()]; moduli.len()];
        for (place, &modulus) in moduli.iter().enumerate() {
            rows[place][place] = modulus;
        }
        Self { moduli, rows, bits: None }
    }

    /// The length of a row.
    pub fn places(&self) -> usize {
        self.moduli.len()
    }

    pub fn pivot(&self, place: usize) -> i64 {
        self.bits.as_ref().map_or_else(|| self.rows[place][place], |bits| bits.pivot(place))
    }

    pub fn row(&self, place: usize) -> Vec<i64> {
        self.bits.as_ref().map_or_else(|| self.rows[place].clone(), |bits| bits.row(place))
    }

    /// A row with each later entry less than the pivot below it. These rows are the Hermite normal
    /// form, which does not depend on the order of adding.
    pub fn reduced_row(&self, place: usize) -> Result<Vec<i64>, Overflow> {
        let mut row = self.row(place);
        self.reduce_from(place + 1, &mut row)?;
        Ok(row)
    }

    /// Takes one more row in, as the places and values of its entries that are not 0.
    pub fn add(&mut self, entries: impl Iterator<Item = (usize, i64)>) -> Result<(), Overflow> {
        if let Some(bits) = &mut self.bits {
            bits.add(entries);
            return Ok(());
        }
        let mut new = vec![0; self.places()];
        for (place, entry) in entries {
            new[place] = entry;
        }
        self.reduce_from(0, &mut new)?;
        while let Some(place) = new.iter().position(|&entry| entry != 0) {
            let mut row = std::mem::take(&mut self.rows[place]);
            while new[place] != 0 {
                let times = row[place].checked_div(new[place]).ok_or(Overflow)?;
                subtract(&mut row[place..], times, &new[place..])?;
                std::mem::swap(&mut row, &mut new);
            }
            if row[place] < 0 {
                let negative = std::mem::replace(&mut row, vec![0; new.len()]);
                subtract(&mut row, 1, &negative)?;
            }
            self.reduce_from(place + 1, &mut row)?;
            self.reduce_from(place + 1, &mut new)?;
            self.rows[place] = row;
        }
        // With no modulus, entries stay small only if all are reduced by each new pivot. That would
        // be slow on a big lock, which has no need of it since its closed form is exact.
        if self.places() <= MOST_TO_KEEP_REDUCED && self.moduli.contains(&0) {
            for place in (0..self.places()).rev() {
                self.rows[place] = self.reduced_row(place)?;
            }
        }
        Ok(())
    }

    /// Reduces how far each wheel is ahead in one code of another. If moves can join the codes, the
    /// wheels end as all zeros, and any later places as the counts that lead `from` one `to` the other.
    pub fn cleared(&self, from: &[u8], to: &[u8]) -> Result<Vec<i64>, Overflow> {
        let mut state = vec![0; self.places()];
        for ((ahead, &from), &to) in state.iter_mut().zip(from).zip(to) {
            *ahead = i64::from(from) - i64::from(to);
        }
        self.reduce_from(0, &mut state).map(|()| state)
    }

    /// Subtracts rows from `numbers` until each from `first` on is less than its pivot.
    fn reduce_from(&self, first: usize, numbers: &mut [i64]) -> Result<(), Overflow> {
        if let Some(bits) = &self.bits {
            bits.reduce_from(first, numbers);
            return Ok(());
        }
        for (place, (row, &modulus)) in self.rows.iter().zip(&self.moduli).enumerate().skip(first) {
            if modulus > 0 && !(0..modulus).contains(&numbers[place]) {
                numbers[place] = numbers[place].rem_euclid(modulus);
            }
            if row[place] > 0 && !(0..row[place]).contains(&numbers[place]) {
                let times = numbers[place].div_euclid(row[place]);
                subtract(&mut numbers[place..], times, &row[place..])?;
            }
        }
        Ok(())
    }
}

fn subtract(numbers: &mut [i64], times: i64, row: &[i64]) -> Result<(), Overflow> {
    for (number, &entry) in numbers.iter_mut().zip(row) {
        *number = number.checked_sub(times.checked_mul(entry).ok_or(Overflow)?).ok_or(Overflow)?;
    }
    Ok(())
}
