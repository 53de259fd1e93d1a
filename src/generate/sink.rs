//! The destination of a table file's bytes: memory or disk.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use crate::disk::NewFile;
use crate::limits::{Claim, prefer_huge_pages, zeroed};
use crate::{Error, Limits, Result};

/// How much of a large table is held at a time on its way to disk.
const WINDOW: usize = 16 << 20;
/// Room for the directory of a lone table, so that its cells never move.
const SPARE: usize = 512;

pub(super) struct Sink<'a> {
    store: Store<'a>,
    /// The memory of the file, or of the window.
    claim: Claim,
}

enum Store<'a> {
    Memory(&'a mut Vec<u8>),
    Disk(Disk<'a>),
}

struct Disk<'a> {
    new: NewFile<'a>,
    out: BufWriter<&'a File>,
    length: u64,
}

impl<'a> Sink<'a> {
    pub fn memory(bytes: &'a mut Vec<u8>, limits: &Limits) -> Self {
        Self { store: Store::Memory(bytes), claim: limits.empty_claim() }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn disk(new: NewFile<'a>, limits: &Limits) -> Self {
        let out = BufWriter::with_capacity(limits.buffer(1 << 18), new.file);
        Self { store: Store::Disk(Disk { new, out, length: 0 }), claim: limits.empty_claim() }
    }

    pub fn length(&self) -> u64 {
        match &self.store {
            Store::Memory(bytes) => bytes.len() as u64,
            Store::Disk(disk) => disk.length,
        }
    }

    /// Checks that the disk has room for `more` bytes, and gives the memory that writing them
    /// takes.
    pub fn admit(&self, more: u64, work: impl Display) -> Result<u64> {
        let Store::Disk(disk) = &self.store else { return Ok(more) };
        disk.new.admit(disk.length.saturating_add(more), work)?;
        Ok(more.min(self.claim.limits().buffer(WINDOW) as u64))
    }

    /// Sets memory aside for a file of about this size, if there is room, so that it need not move.
    pub fn expect(&mut self, bytes: u64) {
        if let Store::Memory(all) = &mut self.store
            && bytes <= self.claim.limits().buffer(1 << 30) as u64
            && self.claim.reserve(all, bytes as usize, "the file").is_ok()
        {
            prefer_huge_pages(all);
        }
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.store {
            Store::Memory(all) => {
                let spare = if all.len() < bytes.len() { SPARE } else { 0 };
                self.claim.reserve(all, bytes.len() + spare, "the file")?;
                all.extend_from_slice(bytes);
            }
            Store::Disk(disk) => {
                disk.length += bytes.len() as u64;
                disk.new.admit(disk.length, "the file")?;
                disk.run(|out| out.write_all(bytes))?;
            }
        }
        Ok(())
    }

    /// Appends `length` bytes, which `fill` writes given their offset. That is a multiple of
    /// `unit`.
    pub fn fill(
        &mut self,
        length: usize,
        unit: usize,
        mut fill: impl FnMut(usize, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        match &mut self.store {
            Store::Memory(all) => {
                let start = all.len();
                if length > start {
                    // Fresh zeroed pages are first touched by the threads that fill them.
                    let size = start + length + SPARE;
                    let claim = self.claim.limits().claim(size as u64, "the file")?;
                    let mut larger = zeroed(size)?;
                    prefer_huge_pages(&mut larger);
                    larger[..start].copy_from_slice(all);
                    **all = larger;
                    self.claim = claim;
                } else {
                    self.claim.reserve(all, length, "the file")?;
                }
                all.resize(start + length, 0);
                fill(0, &mut all[start..])
            }
            Store::Disk(disk) => {
                let limits = self.claim.limits();
                let size = length.min((limits.buffer(WINDOW) / unit).max(1) * unit);
                let _claim = limits.claim(size as u64, "writing the table")?;
                let mut window = zeroed(size)?;
                for offset in (0..length).step_by(size) {
                    let part = &mut window[..size.min(length - offset)];
                    fill(offset, part)?;
                    disk.run(|out| out.write_all(part))?;
                }
                disk.length += length as u64;
                Ok(())
            }
        }
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(self.store, Store::Memory(_))
    }

    /// Appends `length` bytes to a file in memory, unless `fill` gives `None` for them.
    pub fn try_fill<T>(
        &mut self,
        length: usize,
        fill: impl FnOnce(&mut [u8]) -> Option<T>,
    ) -> Result<Option<T>> {
        let Store::Memory(all) = &mut self.store else { return Ok(None) };
        let start = all.len();
        self.claim.reserve(all, length + SPARE, "the file")?;
        all.resize(start + length, 0);
        let filled = fill(&mut all[start..]);
        if filled.is_none() {
            all.truncate(start);
        }
        Ok(filled)
    }

    /// Reads back bytes that were appended.
    pub fn read(&mut self, offset: u64, length: u64) -> Result<Vec<u8>> {
        self.claim.limits().claim(length, "reading a table back")?;
        let mut bytes = zeroed(length as usize)?;
        match &mut self.store {
            Store::Memory(all) => bytes.copy_from_slice(&all[offset as usize..][..length as usize]),
            Store::Disk(disk) => disk.run(|out| {
                out.seek(SeekFrom::Start(offset))?;
                out.get_mut().read_exact(&mut bytes)?;
                out.seek(SeekFrom::End(0))?;
                Ok(())
            })?,
        }
        Ok(bytes)
    }

    /// Writes the header over the first bytes.
    pub fn finish(self, header: &[u8]) -> Result<()> {
        match self.store {
            Store::Memory(all) => all[..header.len()].copy_from_slice(header),
            Store::Disk(mut disk) => disk.run(|out| {
                out.rewind()?;
                out.write_all(header)?;
                out.flush()
            })?,
        }
        Ok(())
    }
}

impl<'a> Disk<'a> {
    fn run<T>(&mut self, io: impl FnOnce(&mut BufWriter<&'a File>) -> io::Result<T>) -> Result<T> {
        io(&mut self.out).map_err(|error| Error::io(self.new.path, error))
    }
}
