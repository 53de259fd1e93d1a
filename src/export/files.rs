//! Exports a table's answers to a `.npy` or CSV file.

use std::io::{self, Write};
use std::path::Path;

use super::cell::csv_cell;
use crate::disk::replace_sized;
use crate::format::{UNREACHABLE, narrow};
use crate::lock::CodePrinter;
use crate::stats::summary;
use crate::table::Scan;
use crate::{Code, Lock, Result, SharedFile, Summary, Table};

/// With the ten bytes before it, this header puts the data at a multiple of 64.
const NPY_HEADER: usize = 118;
const CSV_HEADER: &str = "code,turns\n";

/// The kind of file that [`Table::export`] writes. Both have -1 where there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Export {
    /// numpy's format, indexed by code, in the narrowest signed type that fits.
    Npy,
    /// The columns `code` and `turns`.
    Csv,
}

/// [`Table::export`].
pub(crate) fn write(table: &Table<'_>, format: Export, path: &Path) -> Result<()> {
    let scan = Scan::new(table)?;
    let summary = summary::of_scan(&scan)?;
    let lock = table.lock();
    let width = npy_width(summary.max_turns().unwrap_or(0));
    let size = match format {
        Export::Npy => 128 + lock.codes() * width as u64,
        Export::Csv => CSV_HEADER.len() as u64 + csv_size(lock, &summary),
    };
    replace_sized(path, size, table.limits, |out| {
        match format {
            Export::Npy => {
                write_npy_header(out, width, &format!("{},", lock.codes()))?;
                write_npy(out, &scan, width)?;
            }
            Export::Csv => {
                out.write_all(CSV_HEADER.as_bytes())?;
                write_csv(out, &scan, &CodePrinter::new(lock), "")?;
            }
        }
        table.check_unchanged().map_err(io::Error::other)
    })
}

impl SharedFile {
    /// Writes every answer of every set. A `.npy` file gets one row for each set, and a CSV file
    /// gets a `set` column.
    ///
    /// # Errors
    ///
    /// The errors of [`common_lock`](Self::common_lock) and [`Table::export`], and `Damaged` if a
    /// set is damaged.
    pub fn export(&self, format: Export, path: impl AsRef<Path>) -> Result<()> {
        let lock = self.common_lock()?;
        let limits = &self.guards.limits;
        let lock = lock.as_lock();
        let sets = self.sets().len();
        let mut most_turns = 0;
        let mut row_bytes = Vec::new();
        for class in self.classes() {
            let class = class?;
            limits.poll()?;
            class.check_listable()?;
            let summary = class.summary()?;
            most_turns = summary.max_turns().unwrap_or(0).max(most_turns);
            row_bytes.push(csv_size(lock, &summary));
        }
        let width = npy_width(most_turns);
        let mut size = 128u64;
        for set in self.sets() {
            let set = set?;
            size = size.saturating_add(match format {
                Export::Npy => lock.codes() * width as u64,
                Export::Csv => {
                    lock.codes() * (csv_cell(set.name()).len() as u64 + 1) + row_bytes[set.class()]
                }
            });
        }

        let printer = CodePrinter::new(lock);
        replace_sized(path, size, limits, |out| {
            match format {
                Export::Npy => write_npy_header(out, width, &format!("{sets}, {}", lock.codes()))?,
                Export::Csv => write!(out, "set,{CSV_HEADER}")?,
            }
            for set in self.sets() {
                let set = set.map_err(io::Error::other)?;
                let scan = Scan::new(&set).map_err(io::Error::other)?;
                match format {
                    Export::Npy => write_npy(out, &scan, width)?,
                    Export::Csv => write_csv(out, &scan, &printer, &(csv_cell(set.name()) + ","))?,
                }
            }
            self.check_unchanged().map_err(io::Error::other)
        })
    }
}

fn npy_width(most_turns: u32) -> usize {
    match most_turns {
        0..=0x7F => 1,
        0x80..=0x7FFF => 2,
        0x8000..=0x7FFF_FFFF => 4,
        _ => 8,
    }
}

/// Version 1.0 of numpy's format. The second space before the closing brace marks the file as an
/// export, which a later export may overwrite.
fn write_npy_header(out: &mut dyn Write, width: usize, shape: &str) -> io::Result<()> {
    let header = format!("{{'descr': '<i{width}', 'fortran_order': False, 'shape': ({shape}),  }}");
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(NPY_HEADER as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", NPY_HEADER - 1)
}

fn write_npy(out: &mut dyn Write, scan: &Scan<'_>, width: usize) -> io::Result<()> {
    /// A value of all ones narrows to -1.
    fn encode<const W: usize>(values: &[u32], bytes: &mut [u8]) {
        for (cell, &value) in bytes.as_chunks_mut::<W>().0.iter_mut().zip(values) {
            *cell = narrow(value | u32::from(value == UNREACHABLE));
        }
    }

    let mut bytes = vec![0; width * scan.block_codes];
    scan.each(|_, values| {
        match width {
            1 => encode::<1>(values, &mut bytes),
            2 => encode::<2>(values, &mut bytes),
            4 => encode::<4>(values, &mut bytes),
            _ => {
                for (cell, &value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
                    *cell = if value < UNREACHABLE { i64::from(value) } else { -1 }.to_le_bytes();
                }
            }
        }
        out.write_all(&bytes)
    })
}

fn write_csv(
    out: &mut dyn Write,
    scan: &Scan<'_>,
    printer: &CodePrinter,
    prefix: &str,
) -> io::Result<()> {
    let mut text = Vec::new();
    scan.each(|first, values| {
        text.clear();
        for (code, &value) in (first..).zip(values) {
            text.extend_from_slice(prefix.as_bytes());
            printer.code(Code(code), &mut text);
            text.push(b',');
            printer.turns((value < UNREACHABLE).then_some(value), &mut text);
            text.push(b'\n');
        }
        out.write_all(&text)
    })
}

/// The bytes of all rows.
fn csv_size(lock: Lock<'_>, summary: &Summary) -> u64 {
    let codes = lock.codes();
    let labels =
        lock.wheels().map(|wheel| codes / wheel.positions() as u64 * wheel.labels().len() as u64);
    let digits = |turns: u64| u64::from(turns.max(1).ilog10()) + 1;
    let numbers = (0..).zip(&summary.histogram).map(|(turns, count)| digits(turns) * count);
    labels.sum::<u64>() + numbers.sum::<u64>() + 2 * (codes - summary.reachable()) + 2 * codes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Generator, LockBuf, Puzzle};

    #[test]
    fn the_size_of_a_csv_file_is_known_before_it_is_written() {
        let puzzle =
            Puzzle::new(LockBuf::new(["0123456789é甲"; 3]).unwrap()).deadends(["1*é"]).unwrap();
        let file = Generator::new().build([puzzle]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let table = file.table().unwrap();
        let path = folder.path().join("all");
        table.export(Export::Csv, &path).unwrap();
        let rows = csv_size(table.lock(), &table.summary().unwrap());
        assert_eq!(path.metadata().unwrap().len(), CSV_HEADER.len() as u64 + rows);
    }
}
