//! Proves a compact table by expanding it into dense cells.

use super::dense;
use super::rule::Findings;
use crate::format::{narrow, widen};
use crate::limits::zeroed;
use crate::table::Scan;
use crate::{Limits, Result, Table, threads};

/// About this many codes are one thread's job.
const SHARE: usize = 1 << 20;

pub(super) fn prove(table: &Table<'_>) -> Result<Findings> {
    let limits = table.limits;
    let scan = Scan::of_own_cells(table)?;
    let codes = table.lock().codes();
    let mut width = 1;
    loop {
        let size = codes.saturating_mul(width as u64);
        let _claim = limits.claim(size, format_args!("proving each of {codes} codes"))?;
        let mut bytes = zeroed(size as usize)?;
        let fits = match width {
            1 => expand::<1>(&scan, &mut bytes, limits)?,
            2 => expand::<2>(&scan, &mut bytes, limits)?,
            _ => expand::<4>(&scan, &mut bytes, limits)?,
        };
        if fits {
            return dense::prove(table.setup, &bytes, width, limits);
        }
        width *= 2;
    }
}

/// Fills `bytes` with cells of `W` bytes, and gives whether every answer fits in one.
fn expand<const W: usize>(scan: &Scan<'_>, bytes: &mut [u8], limits: &Limits) -> Result<bool> {
    let step = SHARE.div_ceil(scan.block_codes);
    let shares = bytes.as_chunks_mut::<W>().0.chunks_mut(step * scan.block_codes);
    let expanded = threads::map((0..).step_by(step).zip(shares), |(first, cells)| {
        limits.poll()?;
        let mut values = vec![0; scan.block_codes];
        let mut fits = true;
        for (block, cells) in (first..).zip(cells.chunks_mut(scan.block_codes)) {
            scan.fill(block, &mut values);
            for (cell, &value) in cells.iter_mut().zip(&values) {
                *cell = narrow(value);
                fits &= widen(*cell) == value;
            }
        }
        Ok(fits)
    });
    Ok(expanded.into_iter().collect::<Result<Vec<bool>>>()?.into_iter().all(|fits| fits))
}
