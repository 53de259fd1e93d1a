//! Looks up many codes that each name their own set.
//!
//! Each lookup is a cache miss, and misses only overlap in a loop that does nothing else. So all
//! the cells are located first, and then all are read.

use super::{SharedFile, SharedTable, Table};
use crate::format::Reading;
use crate::limits::Claim;
use crate::{Code, Result};

/// The place of a code whose answer is not one byte of the file.
const NOWHERE: usize = usize::MAX;
/// The cache holds at most this many sets, which take about this much each.
const MOST_CACHED: usize = 1 << 14;
const SET_BYTES: usize = 768;

pub(crate) struct Pairs {
    file: SharedFile,
    /// The sets that were used last. A set can only be in the slot that its number's last bits give.
    tables: Vec<Option<(usize, SharedTable)>>,
    /// In the same slots, for a set whose cells are bytes in the order of its own codes: its number,
    /// and where they begin in the file.
    starts: Vec<(usize, usize)>,
    places: Vec<usize>,
    _claim: Claim,
}

impl Pairs {
    pub fn new(file: &SharedFile) -> Result<Self> {
        let limits = &file.guards.limits;
        let room = limits.buffer(MOST_CACHED * SET_BYTES) / SET_BYTES;
        let slots = file.sets().len().next_power_of_two().min(1 << room.max(1).ilog2());
        Ok(Self {
            _claim: limits.claim((slots * SET_BYTES) as u64, "caching the sets")?,
            file: file.clone(),
            tables: vec![None; slots],
            starts: vec![(NOWHERE, 0); slots],
            places: Vec::new(),
        })
    }

    #[inline]
    pub fn table(&mut self, set: usize) -> Result<&Table<'_>> {
        let mask = self.tables.len() - 1;
        let slot = &mut self.tables[set & mask];
        slot.take_if(|(cached, _)| *cached != set);
        match slot {
            Some((_, table)) => Ok(table.view()),
            None => Ok(slot.insert((set, self.file.nth_set(set)?)).1.view()),
        }
    }

    /// [`Table::look_up`] for pairs of a set's number and a code of its lock.
    pub fn look_up<R: Reading>(
        &mut self,
        pairs: impl Iterator<Item = (usize, Code)>,
        out: &mut [R],
    ) -> Result<()> {
        let mask = self.starts.len() - 1;
        let mut places = std::mem::take(&mut self.places);
        places.resize(out.len(), NOWHERE);
        for (((set, code), place), out) in pairs.zip(&mut places).zip(out.iter_mut()) {
            let (cached, start) = self.starts[set & mask];
            if cached == set {
                *place = start + code.0 as usize;
                continue;
            }
            let table = self.table(set)?;
            if table.cells.as_bytes().is_some() {
                let start = table.record.offset as usize;
                *place = start + table.stored_code(code.0) as usize;
                if table.symmetry.is_none() {
                    self.starts[set & mask] = (set, start);
                }
            } else {
                table.limits.poll()?;
                *place = NOWHERE;
                *out = R::of_value(table.value(code.0));
            }
        }
        let bytes = self.file.as_bytes();
        for (&place, out) in places.iter().zip(out) {
            if let Some(&cell) = bytes.get(place) {
                *out = R::of_cell([cell]);
            }
        }
        self.places = places;
        Ok(())
    }
}
