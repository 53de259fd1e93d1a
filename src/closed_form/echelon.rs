//! Brings whole-number rows into Hermite normal form: a triangle that makes the same sums.
//!
//! Wheels have sizes such as 4 and 6, so nothing may be divided. Where two rows begin at the same
//! place, Euclid's algorithm subtracts them from each other until only one does.

/// A number grew too large for 64 bits.
#[derive(Debug)]
pub(super) struct Overflow;

pub(super) struct Echelon {
    /// For each place, the number that counts as 0 there, or else 0.
    moduli: Vec<i64>,
    /// Row `r` begins at place `r`, with its pivot. It is all zeros if no sum begins there.
    rows: Vec<Vec<i64>>,
}

impl Echelon {
    pub fn new(moduli: Vec<i64>) -> Self {
        let mut rows = vec![vec![0; moduli.len()]; moduli.len()];
        for (place, &modulus) in moduli.iter().enumerate() {
            rows[place][place] = modulus;
        }
        Self { moduli, rows }
    }

    pub fn row(&self, place: usize) -> &[i64] {
        &self.rows[place]
    }

    pub fn pivot(&self, place: usize) -> i64 {
        self.rows[place][place]
    }

    /// Takes one more row in.
    pub fn add(&mut self, mut new: Vec<i64>) -> Result<(), Overflow> {
        for (place, row) in self.rows.iter_mut().enumerate() {
            while new[place] != 0 {
                let times = row[place].checked_div(new[place]).ok_or(Overflow)?;
                subtract(row, times, &new, place, &self.moduli)?;
                std::mem::swap(row, &mut new);
            }
            if row[place] < 0 {
                let negative = std::mem::replace(row, vec![0; self.moduli.len()]);
                subtract(row, 1, &negative, place, &self.moduli)?;
            }
        }
        // Making each entry less than the pivot below it keeps the numbers small.
        for place in (0..self.rows.len()).rev() {
            let mut row = std::mem::take(&mut self.rows[place]);
            self.reduce_from(place + 1, &mut row)?;
            self.rows[place] = row;
        }
        Ok(())
    }

    /// Subtracts rows from `numbers` until each is less than its pivot. They end as all zeros just
    /// if they were a sum of rows.
    pub fn reduce(&self, numbers: &mut [i64]) -> Result<(), Overflow> {
        self.reduce_from(0, numbers)
    }

    fn reduce_from(&self, first: usize, numbers: &mut [i64]) -> Result<(), Overflow> {
        for place in first..self.rows.len() {
            let pivot = self.pivot(place);
            if numbers[place] != 0 && pivot > 0 {
                let times = numbers[place].div_euclid(pivot);
                subtract(numbers, times, &self.rows[place], place, &self.moduli)?;
            }
        }
        Ok(())
    }
}

/// Subtracts a multiple of a row that begins at `first`. The later places keep to their moduli.
fn subtract(
    numbers: &mut [i64],
    times: i64,
    row: &[i64],
    first: usize,
    moduli: &[i64],
) -> Result<(), Overflow> {
    if times == 0 {
        return Ok(());
    }
    for place in (first..row.len()).filter(|&place| row[place] != 0) {
        let product = times.checked_mul(row[place]).ok_or(Overflow)?;
        numbers[place] = numbers[place].checked_sub(product).ok_or(Overflow)?;
        if place > first && moduli[place] > 0 {
            numbers[place] = numbers[place].rem_euclid(moduli[place]);
        }
    }
    Ok(())
}
