//! A lock of any size. It may have too many codes for indexes, so a code is a list of positions.

use super::buf::{check_move, top_of};
use super::{Grid, LockBuf, Rules, Shape, Wheel, read_positions, text, wheels_of};
use crate::Result;

/// The most wheels, and the most moves.
pub(crate) const MAX_BIG: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct AnyLock {
    /// With no moves, the lock has the default ones.
    pub rules: Rules,
    pub grid: Option<Grid>,
    pub any_amount: bool,
    /// The labels of all wheels, end to end.
    labels: String,
    /// The names of the moves, if those are listed.
    names: Vec<String>,
}

impl AnyLock {
    /// Wheels that wrap, from the labels of each.
    pub fn new(wheels: &[&str]) -> Result<Self> {
        let mut tops = Vec::with_capacity(wheels.len());
        for alike in wheels.chunk_by(|a, b| std::ptr::eq(*a, *b)) {
            tops.resize(tops.len() + alike.len(), top_of(tops.len() + 1, alike[0])?);
        }
        let rules = Rules::new(tops, vec![true; wheels.len()]);
        Ok(Self {
            rules,
            grid: None,
            any_amount: false,
            labels: wheels.concat(),
            names: Vec::new(),
        })
    }

    pub fn add_move(&mut self, name: String, turn: &[i32], is_reversible: bool) -> Result<()> {
        check_move(&name, self.names.contains(&name), turn, self.rules.tops.len())?;
        ensure!(self.names.len() < MAX_BIG, Invalid, "a lock has at most {MAX_BIG} moves");
        self.rules.add_turn(turn.iter().copied(), is_reversible);
        self.names.push(name);
        Ok(())
    }

    /// Whether it has fewer than 2^64 codes.
    pub fn has_indexes(&self) -> bool {
        self.rules.tops.iter().try_fold(1u64, |all, &top| all.checked_mul(top as u64 + 1)).is_some()
    }

    /// The same lock with indexes, if it has those. The caller applies `any_amount`.
    pub fn to_indexed(&self) -> Result<LockBuf> {
        let mut lock =
            LockBuf::new(self.wheels().map(Wheel::labels))?.wrap_each(&self.rules.wraps)?;
        for (name, turn, is_reversible) in self.listed_moves() {
            lock = lock.add_rule(&name, &turn, is_reversible)?;
        }
        Ok(lock)
    }

    /// Each move that is not a default one: its name, its offsets, and whether it is reversible.
    pub fn listed_moves(&self) -> impl Iterator<Item = (String, Vec<i32>, bool)> {
        (0..self.rules.count()).map(|rule| {
            let mut turn = vec![0; self.rules.tops.len()];
            for &(wheel, by) in self.rules.offsets(rule) {
                turn[usize::from(wheel)] = by.into();
            }
            (self.name(rule), turn, self.rules.reversible[rule])
        })
    }

    /// The name of a rule, with no direction.
    pub fn name(&self, rule: usize) -> String {
        let mut digits = itoa::Buffer::new();
        match (self.names.get(rule), self.shape()) {
            (Some(own), _) => own.clone(),
            (None, Some(Shape { columns, .. })) => {
                String::with_capacity(8)
                    + "r"
                    + digits.format(rule / columns + 1)
                    + "c"
                    + digits.format(rule % columns + 1)
            }
            (None, None) => digits.format(rule + 1).to_owned(),
        }
    }

    pub fn shape(&self) -> Option<Shape> {
        self.grid.as_ref().map(|grid| grid.shape)
    }

    pub fn wheels(&self) -> impl ExactSizeIterator<Item = Wheel<'_>> + Clone {
        wheels_of(&self.rules.tops, &self.labels, |wheel| self.rules.wraps[wheel])
    }

    pub fn parse(&self, text: &str) -> Result<Vec<u8>> {
        let mut code = vec![0; self.rules.tops.len()];
        text::read_labels(text, self.wheels(), self.shape(), |_| false, &mut code).map(|()| code)
    }

    pub fn code_at(&self, positions: &[usize]) -> Result<Vec<u8>> {
        let mut code = vec![0; self.rules.tops.len()];
        read_positions(positions, &self.rules.tops, self.shape(), &mut code).map(|()| code)
    }

    pub fn format(&self, code: &[u8]) -> String {
        let wheels = self.wheels().zip(code);
        wheels
            .filter_map(|(wheel, &position)| wheel.labels().chars().nth(position.into()))
            .collect()
    }
}
