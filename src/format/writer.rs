//! Writes a table file's directory and header.

use rustc_hash::FxHashMap;

use super::Contents;
use super::directory::{SLOTS_PER_RECORD, name_hash, probes};
use super::records::{
    Blob, ClassRecord, FIRST_VERSION, Header, MAGIC, NARROW, Record, SetRecord, SetupDescription,
    WIDE_VERSION, encode,
};
use crate::lock::{Arrangement, Setup, WHEEL_SLOTS};

/// Gathers the records of a file while its cells are streamed out.
#[derive(Default)]
pub(crate) struct DirectoryWriter {
    setups: Vec<Blob>,
    setup_numbers: FxHashMap<Vec<u8>, u32>,
    sets: Vec<SetRecord<WHEEL_SLOTS>>,
    pub classes: Vec<ClassRecord>,
    blobs: Vec<u8>,
    has_wide_lock: bool,
}

impl DirectoryWriter {
    /// The number of a setup, which is stored once however many sets share it.
    pub fn add_setup(&mut self, setup: Setup<'_>) -> u32 {
        self.has_wide_lock |= setup.lock.width() > NARROW;
        *self.setup_numbers.entry(SetupDescription::write(setup)).or_insert_with_key(
            |description| {
                self.setups.push(add_blob(&mut self.blobs, description));
                self.setups.len() as u32 - 1
            },
        )
    }

    pub fn setup(&self, number: u32) -> Setup<'_> {
        SetupDescription::read(self.blob(self.setups[number as usize]))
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
        for record in &self.sets {
            if self.has_wide_lock {
                seal(record, &mut directory);
            } else {
                seal(&record.resized::<NARROW>(), &mut directory);
            }
        }
        for record in &self.classes {
            seal(record, &mut directory);
        }
        let name = |set: &SetRecord<_>| str::from_utf8(self.blob(set.name)).map_or(0, name_hash);
        write_index(self.sets.iter().map(name), &mut directory);
        write_index(self.classes.iter().map(|class| class.key), &mut directory);
        for record in &self.setups {
            seal(record, &mut directory);
        }
        directory.extend(&self.blobs);

        let fields = Header {
            magic: MAGIC,
            version: if self.has_wide_lock { WIDE_VERSION } else { FIRST_VERSION },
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

/// Appends a record and its CRC.
fn seal<R: Record>(record: &R, out: &mut Vec<u8>) {
    let start = out.len();
    encode(record, out);
    out.extend(crate::hash::crc(&out[start..]).to_le_bytes());
    debug_assert_eq!(out.len() - start, R::BYTES);
}

fn add_blob(blobs: &mut Vec<u8>, bytes: &[u8]) -> Blob {
    let offset = blobs.len() as u64;
    blobs.reserve(bytes.len().max(256));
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
