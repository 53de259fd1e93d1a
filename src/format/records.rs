//! The header, the fixed-size records and a setup's description, all encoded by bincode.

use bincode::config::{self, Config};
use bincode::{BorrowDecode, Decode, Encode};

use super::Contents;
use crate::Result;
use crate::lock::{Lock, Setup};

pub(super) const MAGIC: [u8; 8] = *b"LOCKBASE";
/// The version of a file whose locks have at most [`NARROW`] wheels.
pub(super) const FIRST_VERSION: u32 = 1;
/// The version of a file with a wider lock. Its sets' records have room for more wheels.
pub(super) const WIDE_VERSION: u32 = 2;
/// The most wheels that a lock can have in a file of the first version.
pub(super) const NARROW: usize = 32;

/// It needs no limit on sizes, since whatever has a length is borrowed from the file.
fn encoding() -> impl Config {
    config::standard().with_little_endian().with_fixed_int_encoding()
}

#[cfg(feature = "generate")]
pub(super) fn encode(value: &impl Encode, out: &mut Vec<u8>) {
    bincode::encode_into_std_write(value, out, encoding()).expect("a Vec takes any bytes");
}

/// A structure of fixed size, stored with the CRC-32 of its fields after them.
pub(super) trait Record: Encode + Decode<()> {
    /// The size, CRC included.
    const BYTES: usize;

    fn unseal(bytes: &[u8]) -> Option<Self> {
        let (fields, crc) = bytes.get(..Self::BYTES)?.split_last_chunk()?;
        Self::fields(bytes).filter(|_| crate::hash::crc(fields) == u32::from_le_bytes(*crc))
    }

    /// Like [`unseal`](Self::unseal), but it does not compare the CRC.
    #[inline]
    fn fields(bytes: &[u8]) -> Option<Self> {
        Some(bincode::decode_from_slice(bytes.get(..Self::BYTES)?, encoding()).ok()?.0)
    }
}

#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(crate) struct Header {
    pub(super) magic: [u8; 8],
    pub(super) version: u32,
    pub(super) contents: u32,
    pub(super) length: u64,
    pub(super) directory: u64,
    pub(super) directory_crc: u32,
    pub setups: u32,
    pub sets: u32,
    pub classes: u32,
}

impl Record for Header {
    const BYTES: usize = 52;
}

impl Header {
    /// Where the first table's cells begin.
    pub const END: usize = Self::BYTES;

    /// A hash of the file's directory. The directory's CRC would not do: a record that ends in its
    /// own CRC adds the same to that, whatever it holds.
    pub fn fingerprint(&self, file: &[u8]) -> u64 {
        use crate::hash::{fold, fold_bytes};

        let (words, rest) = file[self.directory as usize..].as_chunks();
        fold_bytes(words.iter().fold(0, |hash, &word| fold(hash, u64::from_le_bytes(word))), rest)
    }

    /// Checks that `file` is a whole table file of this format.
    pub fn read(file: &[u8]) -> Result<Self> {
        let found = file.len() as u64;
        ensure!(found > 0, Damaged, "not a lockbase table file: the file is empty");
        ensure!(
            file.starts_with(&MAGIC) || MAGIC.starts_with(file),
            Damaged,
            "not a lockbase table file: it does not begin with LOCKBASE"
        );
        let version = file.get(MAGIC.len()..).and_then(|rest| rest.first_chunk());
        let version = version.map_or(FIRST_VERSION, |bytes| u32::from_le_bytes(*bytes));
        ensure!(
            version <= WIDE_VERSION,
            Unsupported,
            "the file has format version {version}, newer than the {WIDE_VERSION} that this \
             lockbase reads; upgrade lockbase"
        );
        ensure!(file.len() >= Self::BYTES, Damaged, "the file is truncated inside its header");
        let header = Self::unseal(file)
            .filter(|header| header.version >= FIRST_VERSION && header.classes > 0)
            .ok_or_else(|| error!(Damaged, "the header is damaged"))?;
        let expected = header.length;
        ensure!(
            found == expected,
            Damaged,
            "the file is {}: expected {expected} bytes, found {found}",
            if found < expected { "truncated" } else { "too long" }
        );
        Ok(header)
    }

    /// A kind that this version does not know is read as plain sets.
    pub fn contents(&self) -> Contents {
        let known = [Contents::Every, Contents::AllPairs];
        known.into_iter().find(|&kind| kind as u32 == self.contents).unwrap_or(Contents::Sets)
    }
}

/// A run of bytes in the last section of the directory.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(super) struct Blob {
    pub offset: u64,
    pub length: u32,
    pub crc: u32,
}

/// A setup's record is the blob of its description.
impl Record for Blob {
    const BYTES: usize = 20;
}

/// `WHEELS` is [`NARROW`] in a file of the first version, and otherwise 64.
#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(super) struct SetRecord<const WHEELS: usize> {
    pub name: Blob,
    pub setup: u32,
    pub class: u32,
    pub arrangement: [u8; WHEELS],
}

impl<const WHEELS: usize> Record for SetRecord<WHEELS> {
    const BYTES: usize = 28 + WHEELS;
}

impl<const WHEELS: usize> SetRecord<WHEELS> {
    /// The same record with room for another number of wheels. Those that it gains stay in place.
    pub fn resized<const OTHER: usize>(self) -> SetRecord<OTHER> {
        let Self { name, setup, class, arrangement } = self;
        let byte = |wheel: usize| arrangement.get(wheel).copied().unwrap_or(wheel as u8);
        SetRecord { name, setup, class, arrangement: core::array::from_fn(byte) }
    }
}

#[derive(Clone, Copy, Debug, Encode, Decode)]
pub(crate) struct ClassRecord {
    pub key: u64,
    pub deadends: u64,
    pub offset: u64,
    pub length: u64,
    pub cells_crc: u32,
    pub setup: u32,
    pub layout: u8,
    pub width: u8,
}

impl ClassRecord {
    /// Compares the CRC that was `found` for the cells of this `class` with the stored one.
    pub fn check_cells(&self, class: u32, found: u32) -> Result<()> {
        let expected = self.cells_crc;
        ensure!(
            expected == found,
            Damaged,
            "the answers of class {class} are damaged: expected checksum {expected:08x}, found \
             {found:08x}"
        );
        Ok(())
    }
}

impl Record for ClassRecord {
    const BYTES: usize = 46;
}

/// For a lock of more than [`NARROW`] wheels, the other 32 bits of `wraps` follow these fields.
#[derive(Encode, BorrowDecode)]
pub(super) struct SetupDescription<'a> {
    tops: &'a [u8],
    wraps: u32,
    labels: &'a str,
    rules: &'a [u8],
    names: &'a str,
    start: u64,
    goals: &'a [u8],
}

impl<'a> SetupDescription<'a> {
    #[cfg(feature = "generate")]
    pub fn write(Setup { lock, start, goals }: Setup<'a>) -> Vec<u8> {
        let Lock { tops, wraps, labels, rules, names, .. } = lock;
        let goals = goals.as_flattened();
        let mut bytes = Vec::with_capacity(128);
        encode(&Self { tops, wraps: wraps as u32, labels, rules, names, start, goals }, &mut bytes);
        if lock.width() > NARROW {
            encode(&((wraps >> NARROW) as u32), &mut bytes);
        }
        bytes
    }

    pub fn read(bytes: &'a [u8]) -> Option<Setup<'a>> {
        let (Self { tops, wraps, labels, rules, names, start, goals }, used) =
            bincode::borrow_decode_from_slice(bytes, encoding()).ok()?;
        let after = bytes.get(used..)?;
        let mut wraps = u64::from(wraps);
        if tops.len() > NARROW {
            wraps |= u64::from(u32::from_le_bytes(after.try_into().ok()?)) << NARROW;
        } else if !after.is_empty() {
            return None;
        }
        let lock = Lock::new(tops, wraps, labels, rules, names).ok()?;
        let (goals, rest) = goals.as_chunks();
        let setup = Setup { lock, start, goals };
        let sound = rest.is_empty()
            && setup.goals().is_sorted_by(|a, b| a < b)
            && setup.origins().chain([start]).all(|code| code < lock.codes());
        sound.then_some(setup)
    }
}
