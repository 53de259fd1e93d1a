//! Caches the sets and locks that CSV rows have named, within the memory limit.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::asked::Numbers;
use super::collector::Collector;
use super::key_map::KeyMap;
use crate::export::cell::needs_apostrophe;
use crate::limits::Claim;
use crate::lock::CodeParser;
use crate::spec::Parser;
use crate::{ErrorKind, Lock, Result, SharedFile};

/// The memory for remembered keys, and as much again for the locks' parsers.
const ROOM: usize = 16 << 20;
/// What an entry of either map takes besides its text, with room for the map to double.
const ENTRY_BYTES: usize = 160;
const WORK: &str = "caching the set names";

pub(super) struct RowSets {
    file: SharedFile,
    /// The keys as they are written. It starts afresh when they fill the room.
    pub keys: KeyMap<Numbers>,
    key_bytes: usize,
    /// Every different lock so far.
    lock_numbers: FxHashMap<Vec<u8>, usize>,
    lock_bytes: usize,
    /// The parsers of as many of the first locks as fit the room. A later lock gets one a row.
    parsers: Vec<Arc<Parser>>,
    parser_bytes: usize,
    room: usize,
    claim: Claim,
}

impl RowSets {
    /// The collector's parser is for the lock of the file's first set.
    pub fn new(file: &SharedFile, out: &Collector) -> Self {
        let (first, limits) = (out.parser.clone(), &out.source.limits);
        Self {
            file: file.clone(),
            keys: KeyMap::default(),
            key_bytes: 0,
            lock_numbers: FxHashMap::from_iter([(identity(first.lock()), 0)]),
            lock_bytes: 0,
            parsers: vec![first],
            parser_bytes: 0,
            room: limits.buffer(ROOM),
            claim: limits.empty_claim(),
        }
    }

    /// The fast path of [`find`](Self::find), for a name that has come before.
    #[inline(always)]
    pub fn known(&self, name: &[u8]) -> Option<(Numbers, &Parser)> {
        let numbers = self.keys.get(name)?;
        Some((numbers, self.parsers.get(numbers.lock as usize)?))
    }

    /// Returns the set that a row names, and the parser for its lock.
    pub fn find(&mut self, name: &str) -> Result<(Numbers, Arc<Parser>)> {
        let numbers = match self.keys.get(name.as_bytes()) {
            Some(numbers) => numbers,
            None => self.remember(name)?,
        };
        Ok(match self.parsers.get(numbers.lock as usize) {
            Some(parser) => (numbers, parser.clone()),
            None => (numbers, Parser::of(self.file.nth_set(numbers.set as usize)?.lock(), true)),
        })
    }

    fn remember(&mut self, key: &str) -> Result<Numbers> {
        let set = number_of_set(&self.file, key)?;
        let table = self.file.nth_set(set)?;
        let numbers = Numbers { set: set as u32, lock: self.number_of(table.lock()) as u32 };
        if self.key_bytes > self.room {
            self.keys = KeyMap::default();
            self.key_bytes = 0;
        }
        self.keys.insert(key.as_bytes(), numbers);
        self.key_bytes += key.len() + ENTRY_BYTES;

        // This claims a step ahead, so that the next entry is always covered.
        let bytes = (self.key_bytes + self.lock_bytes + self.parser_bytes) as u64;
        self.claim.require((bytes + bytes / 8).next_multiple_of(1 << 16), WORK)?;
        Ok(numbers)
    }

    /// A lock's number among the different ones so far.
    fn number_of(&mut self, lock: Lock<'_>) -> usize {
        let number = self.lock_numbers.len();
        let new = match self.lock_numbers.entry(identity(lock)) {
            Entry::Occupied(known) => return *known.get(),
            Entry::Vacant(new) => new,
        };
        let size = new.key().len() + ENTRY_BYTES;
        new.insert(number);
        self.lock_bytes += size;
        if self.parser_bytes < self.room {
            self.parser_bytes += CodeParser::bytes_for(lock) + size;
            self.parsers.push(Parser::of(lock, true));
        }
        number
    }
}

/// Finds the set that a cell names. `export` puts an apostrophe before a name such as `=x`.
fn number_of_set(file: &SharedFile, cell: &str) -> Result<usize> {
    let unmarked = cell.strip_prefix('\'').filter(|name| needs_apostrophe(name));
    match unmarked.map(|name| file.set_number(name)) {
        Some(Err(error)) if error.kind() == ErrorKind::NotFound => file.set_number(cell),
        Some(number) => number,
        None => file.set_number(cell),
    }
}

/// Bytes that are the same just for equal locks.
fn identity(lock: Lock<'_>) -> Vec<u8> {
    let mut bytes = lock.wraps.to_le_bytes().to_vec();
    for part in [lock.tops, lock.labels.as_bytes(), lock.rules, lock.names.as_bytes()] {
        bytes.extend((part.len() as u32).to_le_bytes());
        bytes.extend(part);
    }
    bytes.shrink_to_fit();
    bytes
}
