//! Stores echelon rows as bits when every modulus is 2, as in Lights Out. Subtracting a row is then
//! XOR.

use crate::puzzle::ones;

pub(super) struct BitRows {
    places: usize,
    /// The rows end to end, each as long as `pivots`.
    rows: Vec<u64>,
    /// The places where a row begins. Any other place has only its modulus, 2, as its pivot.
    pivots: Vec<u64>,
    /// Room for the row that is being added.
    new: Vec<u64>,
}

impl BitRows {
    pub fn new(places: usize) -> Self {
        let words = places.div_ceil(64);
        Self { places, rows: vec![0; places * words], pivots: vec![0; words], new: vec![0; words] }
    }

    pub fn pivot(&self, place: usize) -> i64 {
        2 - bit(&self.pivots, place)
    }

    pub fn row(&self, place: usize) -> Vec<i64> {
        let bits = &self.rows[place * self.pivots.len()..];
        let mut row: Vec<i64> = (0..self.places).map(|at| bit(bits, at)).collect();
        row[place] = self.pivot(place);
        row
    }

    pub fn add(&mut self, entries: impl Iterator<Item = (usize, i64)>) {
        let mut new = std::mem::take(&mut self.new);
        new.fill(0);
        for (place, entry) in entries {
            new[place / 64] |= (entry as u64 & 1) << (place % 64);
        }
        self.reduce(&mut new);
        if let Some(first) = ones(&new).next().map(|first| first as usize) {
            self.rows[first * new.len()..][..new.len()].copy_from_slice(&new);
            self.pivots[first / 64] |= 1 << (first % 64);
        }
        self.new = new;
    }

    pub fn reduce_from(&self, first: usize, numbers: &mut [i64]) {
        let mut bits = packed(numbers);
        for place in 0..first {
            bits[place / 64] &= !(1 << (place % 64));
        }
        self.reduce(&mut bits);
        for (place, number) in numbers.iter_mut().enumerate().skip(first) {
            *number = bit(&bits, place);
        }
    }

    fn reduce(&self, bits: &mut [u64]) {
        for (word, pivots) in self.pivots.iter().enumerate() {
            while bits[word] & pivots != 0 {
                let place = 64 * word + (bits[word] & pivots).trailing_zeros() as usize;
                xor(bits, &self.rows[place * bits.len()..]);
            }
        }
    }
}

/// The lowest bit of each number.
pub(super) fn packed(numbers: &[i64]) -> Vec<u64> {
    let word = |numbers: &[i64]| numbers.iter().rfold(0, |word, &n| word << 1 | n as u64 & 1);
    numbers.chunks(64).map(word).collect()
}

pub(super) fn bit(bits: &[u64], place: usize) -> i64 {
    (bits[place / 64] >> (place % 64) & 1) as i64
}

pub(super) fn xor(bits: &mut [u64], other: &[u64]) {
    for (word, other) in bits.iter_mut().zip(other) {
        *word ^= other;
    }
}
