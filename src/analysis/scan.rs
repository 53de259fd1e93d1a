//! Reads every answer of a table in the order of its codes, a block at a time.
//!
//! A *block* is all the settings of the last few wheels. Both a symmetry and the closed form are
//! sums with a term for each wheel, so a block is one fixed row plus a number for its first code.

use crate::format::{Background, Compact, UNREACHABLE, Visitor, widen};
use crate::limits::Claim;
use crate::{Code, Limits, Lock, Result, Table};

/// A block has at least this many codes, unless the lock is smaller.
const BLOCK_CODES: u64 = 1000;

pub(crate) struct Scan<'a> {
    table: &'a Table<'a>,
    pub block_codes: usize,
    /// Through a symmetry: how far each code's cell is from that of its block's first code.
    offsets: Vec<u64>,
    /// With a closed form: how many more turns each code takes than its block's first code.
    rises: Vec<u32>,
    /// The cells that differ from a background, by the set's own codes.
    patches: Vec<(u64, u32)>,
    claim: Claim,
}

impl<'a> Scan<'a> {
    pub fn new(table: &'a Table<'a>, limits: &Limits) -> Result<Self> {
        table.check_listable()?;
        let (_, block_codes) = table.lock().last_wheels(BLOCK_CODES);
        let block_codes = block_codes as usize;
        table.cells.visit(Self {
            table,
            block_codes,
            offsets: Vec::new(),
            rises: Vec::new(),
            patches: Vec::new(),
            claim: limits.empty_claim(),
        })
    }

    pub fn blocks(&self) -> u64 {
        self.table.lock().codes() / self.block_codes as u64
    }

    /// Fills `values` with those of one block.
    pub fn fill(&self, block: u64, values: &mut [u32]) {
        let first = block * self.block_codes as u64;
        self.table.cells.visit(Fill { scan: self, first, values });
    }

    /// Visits each block's first code and values in turn.
    #[cfg(feature = "generate")]
    pub fn each<E>(&self, mut visit: impl FnMut(u64, &[u32]) -> Result<(), E>) -> Result<(), E> {
        let mut values = vec![0; self.block_codes];
        for block in 0..self.blocks() {
            self.fill(block, &mut values);
            visit(block * self.block_codes as u64, &values)?;
        }
        Ok(())
    }
}

/// For each code of the first block, the sum of its wheels' terms less that of code 0.
fn row(lock: Lock<'_>, term: impl Fn(usize, u8) -> u64) -> Vec<u64> {
    let (first_wheel, _) = lock.last_wheels(BLOCK_CODES);
    let mut row = vec![0u64];
    for wheel in (first_wheel..lock.width()).rev() {
        let length = row.len();
        for digit in 1..=lock.tops[wheel] {
            let rise = term(wheel, digit).wrapping_sub(term(wheel, 0));
            row.extend_from_within(..length);
            for sum in &mut row[usize::from(digit) * length..] {
                *sum = sum.wrapping_add(rise);
            }
        }
    }
    row
}

/// Prepares the scan for its layout.
impl<'a> Visitor<'a> for Scan<'a> {
    type Output = Result<Self>;

    fn full<const W: usize>(mut self, _: &[[u8; W]]) -> Result<Self> {
        if let Some(symmetry) = &self.table.symmetry {
            let lock = self.table.lock();
            self.offsets = row(lock, symmetry.terms(lock));
        }
        Ok(self)
    }

    fn sparse(mut self, cells: &Compact<'_>) -> Result<Self> {
        let table = self.table;
        let lock = table.lock();
        if let (Background::ClosedForm, Some(centre)) = (cells.background, table.setup.centre()) {
            let origin = lock.digits(centre);
            let gaps = row(lock, |wheel, digit| lock.gap(wheel, origin[wheel], digit).into());
            self.rises = gaps.into_iter().map(|rise| rise as u32).collect();
        }
        for (code, value) in cells.stored() {
            self.claim.reserve(&mut self.patches, 1, "listing the table")?;
            self.patches.push((table.own_code(code).0, value));
        }
        self.patches.sort_unstable();
        Ok(self)
    }
}

struct Fill<'a> {
    scan: &'a Scan<'a>,
    first: u64,
    values: &'a mut [u32],
}

impl Visitor<'_> for Fill<'_> {
    type Output = ();

    fn full<const W: usize>(self, cells: &[[u8; W]]) {
        let Self { scan, first, values } = self;
        let first = scan.table.stored_code(first);
        if scan.offsets.is_empty() {
            for (value, &cell) in values.iter_mut().zip(&cells[first as usize..]) {
                *value = widen(cell);
            }
        } else {
            for (value, &offset) in values.iter_mut().zip(&scan.offsets) {
                *value = widen(cells[first.wrapping_add(offset) as usize]);
            }
        }
    }

    fn sparse(self, cells: &Compact<'_>) {
        let Self { scan, first, values } = self;
        if scan.rises.is_empty() {
            values.fill(UNREACHABLE);
        } else {
            let base = cells.background_of(scan.table.stored_code(first));
            for (value, &rise) in values.iter_mut().zip(&scan.rises) {
                *value = base.wrapping_add(rise);
            }
        }
        for &(code, value) in &scan.patches[scan.patches.partition_point(|patch| patch.0 < first)..]
        {
            let Some(slot) = values.get_mut((code - first) as usize) else { break };
            *slot = value;
        }
    }
}

impl Table<'_> {
    /// Every code with its turns, in ascending order.
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes.
    pub fn answers(&self) -> Result<impl Iterator<Item = (Code, Option<u32>)>> {
        let scan = Scan::new(self, &Limits::new())?;
        Ok((0..scan.blocks()).flat_map(move |block| {
            let mut values = vec![0; scan.block_codes];
            scan.fill(block, &mut values);
            let codes = (block * scan.block_codes as u64..).map(Code);
            codes.zip(values.into_iter().map(|value| (value < UNREACHABLE).then_some(value)))
        }))
    }
}
