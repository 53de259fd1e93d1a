//! Writes what the other modules here read: the directory, the header and compact cells.

use bincode::Encode;
use rustc_hash::FxHashMap;

use super::Contents;
use super::directory::{SLOTS_PER_RECORD, name_hash, probes};
use super::layout::compact::{Background, PADDING, code_bytes, slots_of};
use super::layout::{UNREACHABLE, width_for};
use super::records::{
    Blob, ClassRecord, Description, Header, MAGIC, Record, SetRecord, VERSION, encoding,
};
use crate::lock::{Arrangement, Lock, Setup};

/// Gathers the records of a file while its cells are streamed out.
#[derive(Default)]
pub(crate) struct DirectoryWriter {
    setups: Vec<Blob>,
    setup_numbers: FxHashMap<Vec<u8>, u32>,
    sets: Vec<SetRecord>,
    pub classes: Vec<ClassRecord>,
    blobs: Vec<u8>,
}

impl DirectoryWriter {
    /// The number of a setup, which is stored once however many sets share it.
    pub fn add_setup(&mut self, setup: Setup<'_>) -> u32 {
        let mut description = Vec::with_capacity(128);
        encode(&Description::of(setup), &mut description);
        *self.setup_numbers.entry(description).or_insert_with_key(|description| {
            self.setups.push(add_blob(&mut self.blobs, description));
            self.setups.len() as u32 - 1
        })
    }

    pub fn setup(&self, number: u32) -> Setup<'_> {
        Description::read(self.blob(self.setups[number as usize]))
            .expect("a description that was just written reads back")
    }

    pub fn add_set(&mut self, name: &str, setup: u32, class: u32, arrangement: Arrangement) {
        let name = add_blob(&mut self.blobs, name.as_bytes());
        self.sets.push(SetRecord { name, setup, class, arrangement: arrangement.0 });
    }

    pub fn blob_bytes(&self) -> u64 {
        self.blobs.len() as u64
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    /// The bytes of the header, and of the directory that is to begin at `offset`.
    pub fn finish(&self, contents: Contents, offset: u64) -> (Vec<u8>, Vec<u8>) {
        let mut directory = Vec::with_capacity(512);
        self.sets.iter().for_each(|record| seal(record, &mut directory));
        self.classes.iter().for_each(|record| seal(record, &mut directory));
        let name = |set: &SetRecord| str::from_utf8(self.blob(set.name)).map_or(0, name_hash);
        write_index(self.sets.iter().map(name), &mut directory);
        write_index(self.classes.iter().map(|class| class.key), &mut directory);
        self.setups.iter().for_each(|record| seal(record, &mut directory));
        directory.extend(&self.blobs);

        let fields = Header {
            magic: MAGIC,
            version: VERSION,
            contents: contents as u32,
            length: offset + directory.len() as u64,
            directory: offset,
            directory_crc: crate::hash::crc(&directory),
            setups: self.setups.len() as u32,
            sets: self.sets.len() as u32,
            classes: self.classes.len() as u32,
        };
        let mut header = Vec::with_capacity(Header::BYTES);
        seal(&fields, &mut header);
        (header, directory)
    }

    fn blob(&self, blob: Blob) -> &[u8] {
        &self.blobs[blob.offset as usize..][..blob.length as usize]
    }
}

fn encode(value: &impl Encode, out: &mut Vec<u8>) {
    bincode::encode_into_std_write(value, out, encoding()).expect("a Vec takes any bytes");
}

fn seal<R: Record>(record: &R, out: &mut Vec<u8>) {
    let start = out.len();
    encode(record, out);
    out.extend(crate::hash::crc(&out[start..]).to_le_bytes());
    debug_assert_eq!(out.len() - start, R::BYTES);
}

fn add_blob(blobs: &mut Vec<u8>, bytes: &[u8]) -> Blob {
    let offset = blobs.len() as u64;
    blobs.extend(bytes);
    Blob { offset, length: bytes.len() as u32, crc: crate::hash::crc(bytes) }
}

fn write_index(hashes: impl ExactSizeIterator<Item = u64>, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + 4 * SLOTS_PER_RECORD * hashes.len(), 0);
    let (slots, _) = out[start..].as_chunks_mut();
    for (entry, hash) in (1u32..).zip(hashes) {
        let free = probes(hash, slots.len()).find(|&slot| slots[slot] == [0; 4]);
        slots[free.expect("half the slots stay empty")] = entry.to_le_bytes();
    }
}

/// A cuckoo hash with two choices fills to just under a half.
fn slot_count(cells: u64) -> u64 {
    cells * 9 / 4 + 1
}

/// The size of a compact table that stores this many one-byte cells.
pub(crate) fn compact_bytes(lock: Lock<'_>, cells: u64) -> u64 {
    (5 + PADDING) as u64 + slot_count(cells) * (code_bytes(lock) as u64 + 1)
}

/// The bytes and the cell width of a compact table. `cells` are codes with their values.
pub(crate) fn write_compact(
    lock: Lock<'_>,
    background: Background,
    mut cells: Vec<(u64, u32)>,
) -> (Vec<u8>, usize) {
    // The order of insertion decides the slots, and must not depend on the machine.
    cells.sort_unstable();
    let turns = cells.iter().map(|&(_, value)| value).filter(|&value| value < UNREACHABLE);
    let (width, code_bytes) = (width_for(turns.max().unwrap_or(0)), code_bytes(lock));
    let (mut count, mut attempt) = (slot_count(cells.len() as u64) as u32, 0);
    let (seed, slots) = loop {
        let seed = crate::hash::mix(attempt) as u32;
        if let Some(slots) = place(&cells, seed, count) {
            break (seed, slots);
        }
        attempt += 1;
        count += count / 32 + u32::from(attempt % 4 == 0);
    };

    let mut bytes = vec![background as u8];
    bytes.extend(seed.to_le_bytes());
    for slot in slots {
        let (code, value) = cells.get(slot as usize).copied().unwrap_or((u64::MAX, u32::MAX));
        bytes.extend(&code.to_le_bytes()[..code_bytes]);
        bytes.extend(&value.to_le_bytes()[..width]);
    }
    bytes.extend([0; PADDING]);
    (bytes, width)
}

/// Which cell each slot holds, or `None` if this seed sends the evictions round in a circle.
fn place(cells: &[(u64, u32)], seed: u32, count: u32) -> Option<Vec<u32>> {
    const EMPTY: u32 = u32::MAX;
    let mut slots = vec![EMPTY; count as usize];
    let choices = |cell: u32| slots_of(cells[cell as usize].0, seed, count);
    for mut cell in 0..cells.len() as u32 {
        let mut slot = choices(cell)[0];
        (0..cells.len().min(500) * 2).find(|_| {
            cell = std::mem::replace(&mut slots[slot], cell);
            if cell != EMPTY {
                let [first, second] = choices(cell);
                slot = if slot == first { second } else { first };
            }
            cell == EMPTY
        })?;
    }
    Some(slots)
}
