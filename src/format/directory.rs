//! Locates records, names and cells in a table file, and checks each one when it is read.

use super::records::{
    Blob, ClassRecord, Header, NARROW, Record, SetRecord, SetupDescription, WIDE_VERSION,
};
use crate::Result;
use crate::hash::fold_bytes;
use crate::lock::{Arrangement, Setup, WHEEL_SLOTS};

/// An index has this many `u32` slots for each record, so that probes stay short.
pub(super) const SLOTS_PER_RECORD: usize = 2;

pub(super) fn name_hash(name: &str) -> u64 {
    fold_bytes(0, name.as_bytes())
}

/// The slots of an index, in the order in which to try them for `hash`.
pub(super) fn probes(hash: u64, slots: usize) -> impl Iterator<Item = usize> {
    let first = hash.checked_rem(slots as u64).unwrap_or(0) as usize;
    (first..slots).chain(0..first)
}

/// A set's record, with its name looked up.
pub(crate) struct Set<'a> {
    pub name: &'a str,
    pub setup: u32,
    pub class: u32,
    pub arrangement: Arrangement,
}

/// The sections of one file.
#[derive(Clone, Copy)]
pub(crate) struct Directory<'a> {
    file: &'a [u8],
    is_wide: bool,
    sets: &'a [u8],
    classes: &'a [u8],
    name_index: &'a [u8],
    key_index: &'a [u8],
    setups: &'a [u8],
    blobs: &'a [u8],
}

impl<'a> Directory<'a> {
    #[inline]
    pub fn new(file: &'a [u8], header: &Header) -> Result<Self> {
        let is_wide = header.version == WIDE_VERSION;
        let set_bytes =
            if is_wide { SetRecord::<WHEEL_SLOTS>::BYTES } else { SetRecord::<NARROW>::BYTES };
        let split = || {
            let at = usize::try_from(header.directory).ok().filter(|&at| at >= Header::END)?;
            let mut rest = file.get(at..)?;
            let mut take = |count: u32, each| rest.split_off(..(count as usize).checked_mul(each)?);
            Some(Self {
                file,
                is_wide,
                sets: take(header.sets, set_bytes)?,
                classes: take(header.classes, ClassRecord::BYTES)?,
                name_index: take(header.sets, 4 * SLOTS_PER_RECORD)?,
                key_index: take(header.classes, 4 * SLOTS_PER_RECORD)?,
                setups: take(header.setups, Blob::BYTES)?,
                blobs: rest,
            })
        };
        split().ok_or_else(|| error!(Damaged, "the directory does not fit in the file"))
    }

    pub fn setup(&self, number: u32) -> Result<Setup<'a>> {
        record(self.setups, number)
            .and_then(|blob| SetupDescription::read(self.blob(blob)?))
            .filter(|setup| self.is_wide || setup.lock.width() <= NARROW)
            .ok_or_else(|| error!(Damaged, "the description of lock {number} is damaged"))
    }

    pub fn set(&self, number: u32) -> Result<Set<'a>> {
        let read = |SetRecord { name, setup, class, arrangement }| {
            let name = str::from_utf8(self.blob(name)?).ok()?;
            Some(Set { name, setup, class, arrangement: Arrangement(arrangement) })
        };
        let found = if self.is_wide {
            record(self.sets, number)
        } else {
            record(self.sets, number).map(SetRecord::<NARROW>::resized)
        };
        found.and_then(read).ok_or_else(|| error!(Damaged, "the record of set {number} is damaged"))
    }

    /// A class's record and the bytes of its cells.
    pub fn class(&self, number: u32) -> Result<(ClassRecord, &'a [u8])> {
        record::<ClassRecord>(self.classes, number)
            .and_then(|class| Some((class, slice(self.file, class.offset, class.length)?)))
            .ok_or_else(|| error!(Damaged, "the record of class {number} is damaged"))
    }

    /// A set's class and arrangement, with that class's record and cells. It compares no checksum.
    #[inline]
    pub fn class_of_set_unchecked(
        &self,
        set: u64,
    ) -> Result<(u32, [u8; NARROW], ClassRecord, &'a [u8])> {
        // A wide record begins as a narrow one does, and a lock with a set for each code is narrow.
        let set_bytes =
            if self.is_wide { SetRecord::<WHEEL_SLOTS>::BYTES } else { SetRecord::<NARROW>::BYTES };
        let read = || {
            let set = self.sets.get(usize::try_from(set).ok()?.checked_mul(set_bytes)?..)?;
            let SetRecord { class, arrangement, .. } = SetRecord::fields(set)?;
            let record = self.classes.get((class as usize).checked_mul(ClassRecord::BYTES)?..)?;
            let record = ClassRecord::fields(record)?;
            Some((class, arrangement, record, slice(self.file, record.offset, record.length)?))
        };
        read().ok_or_else(|| error!(Damaged, "the record of set {set} is damaged"))
    }

    /// The sets that may have this name.
    pub fn sets_named(&self, name: &str) -> impl Iterator<Item = u32> + use<'a> {
        candidates(self.name_index, name_hash(name))
    }

    /// The classes that may have this key.
    pub fn classes_keyed(&self, key: u64) -> impl Iterator<Item = u32> + use<'a> {
        candidates(self.key_index, key)
    }

    /// Checks the directory's CRC, and that the classes' cells fill the rest of the file. With
    /// the CRCs of the header and the cells, that covers every byte.
    pub fn check(&self, header: &Header) -> Result<()> {
        let crc = crate::hash::crc(&self.file[header.directory as usize..]);
        ensure!(crc == header.directory_crc, Damaged, "the directory fails its checksum");
        let mut end = Header::END as u64;
        for number in 0..header.classes {
            let (class, _) = self.class(number)?;
            ensure!(class.offset == end, Damaged, "the answers of class {number} are misplaced");
            end += class.length;
        }
        ensure!(end == header.directory, Damaged, "the answers do not end at the directory");
        Ok(())
    }

    fn blob(&self, blob: Blob) -> Option<&'a [u8]> {
        slice(self.blobs, blob.offset, blob.length.into())
            .filter(|bytes| crate::hash::crc(bytes) == blob.crc)
    }
}

fn record<R: Record>(section: &[u8], number: u32) -> Option<R> {
    R::unseal(section.get((number as usize).checked_mul(R::BYTES)?..)?)
}

#[inline]
fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

/// A slot holds a record's number plus one, or 0 where the probing ends.
fn candidates(index: &[u8], hash: u64) -> impl Iterator<Item = u32> {
    let (slots, _) = index.as_chunks();
    probes(hash, slots.len()).map_while(|slot| u32::from_le_bytes(slots[slot]).checked_sub(1))
}
