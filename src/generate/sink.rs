//! Where a file's bytes go: memory or disk.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::memory::Size;
use crate::{Error, Result};

/// How much of a large table is held at a time on its way to disk.
pub(super) const WINDOW: usize = 16 << 20;

pub(super) enum Sink<'a> {
    Memory(&'a mut Vec<u8>),
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    File(Disk<'a>),
}

pub(super) struct Disk<'a> {
    out: BufWriter<&'a File>,
    path: &'a Path,
    length: u64,
    /// The free space at the beginning, where the system tells it.
    free: Option<u64>,
    window: Vec<u8>,
}

impl<'a> Sink<'a> {
    #[cfg(not(target_family = "wasm"))]
    pub fn file(file: &'a File, path: &'a Path, free: Option<u64>) -> Self {
        let out = BufWriter::with_capacity(1 << 18, file);
        Self::File(Disk { out, path, length: 0, free, window: Vec::new() })
    }

    pub fn length(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(disk) => disk.length,
        }
    }

    /// Refuses `more` bytes that the disk has no room for. Otherwise, how much memory they take.
    pub fn admit(&self, more: u64, work: impl std::fmt::Display) -> Result<u64> {
        let Self::File(Disk { path, length, free, .. }) = self else { return Ok(more) };
        let free = free.map_or(u64::MAX, |free| free.saturating_sub(*length));
        ensure!(
            more <= free,
            Limit,
            "{}: {work} needs {} of disk, and there is only {}; write to another disk, or use \
             `lockbase solve`",
            path.display(),
            Size(more),
            Size(free)
        );
        Ok(more.min(WINDOW as u64))
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Memory(all) => all.extend_from_slice(bytes),
            Self::File(disk) => {
                disk.length += bytes.len() as u64;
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
        mut fill: impl FnMut(usize, &mut [u8]),
    ) -> Result<()> {
        match self {
            Self::Memory(all) => {
                let start = all.len();
                if length > start {
                    // Fresh zeroed pages are first touched by the threads that fill them.
                    let mut larger = vec![0; start + length + 512];
                    larger[..start].copy_from_slice(all);
                    **all = larger;
                }
                all.resize(start + length, 0);
                fill(0, &mut all[start..]);
            }
            Self::File(disk) => {
                let mut window = std::mem::take(&mut disk.window);
                window.resize(length.min((WINDOW / unit).max(1) * unit), 0);
                for offset in (0..length).step_by(window.len()) {
                    let end = window.len().min(length - offset);
                    fill(offset, &mut window[..end]);
                    disk.run(|out| out.write_all(&window[..end]))?;
                }
                disk.length += length as u64;
                disk.window = window;
            }
        }
        Ok(())
    }

    /// Reads back bytes that were appended.
    pub fn read(&mut self, offset: u64, length: u64) -> Result<Vec<u8>> {
        match self {
            Self::Memory(all) => Ok(all[offset as usize..][..length as usize].to_vec()),
            Self::File(disk) => disk.run(|out| {
                let mut bytes = vec![0; length as usize];
                out.seek(SeekFrom::Start(offset))?;
                out.get_mut().read_exact(&mut bytes)?;
                out.seek(SeekFrom::End(0)).map(|_| bytes)
            }),
        }
    }

    /// Writes the header over the first bytes.
    pub fn finish(self, header: &[u8]) -> Result<()> {
        match self {
            Self::Memory(all) => all[..header.len()].copy_from_slice(header),
            Self::File(mut disk) => disk.run(|out| {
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
        io(&mut self.out).map_err(|error| Error::io(self.path.display(), error))
    }
}
