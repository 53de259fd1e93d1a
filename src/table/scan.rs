//! Reads every answer of a table in the order of its codes, a block at a time.
//!
//! A *block* is all the settings of the last few wheels. A symmetry is a sum with a term for each
//! wheel, so a block's cells lie at fixed offsets from that of its first code.

use std::ops::Range;

use crate::closed_form::Listing;
use crate::format::{Compact, UNREACHABLE, Visitor, widen};
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::{Code, ErrorKind, Result, Table};

/// About this many codes are one thread's job.
const SHARE: u64 = 1 << 20;
/// How many jobs are shared out at a time.
const ROUND: usize = 16;

pub(crate) struct Scan<'a> {
    pub table: &'a Table<'a>,
    pub block_codes: usize,
    /// The answers in dense cells, where a search is quicker than listing the compact table.
    pub searched: Option<Dense>,
    /// Through a symmetry: how far each code's cell is from that of its block's first code.
    offsets: Vec<u64>,
    /// A compact table's closed form, by the set's own codes.
    listing: Option<Listing<'a>>,
    /// The cells that differ from a background, by the set's own codes.
    patches: Vec<(u64, u32)>,
    claim: Claim,
}

impl<'a> Scan<'a> {
    /// A scan of a table that is not too large to list. Where listing its closed form would be slow,
    /// as with many solutions, a search finds the same answers.
    pub fn new(table: &'a Table<'a>) -> Result<Self> {
        table.check_listable()?;
        if table.cells.closed_form().is_some_and(|form| !form.is_quick_to_list()) {
            let puzzle = table.to_puzzle()?;
            let dense =
                Job::new(&puzzle, table.limits).dense().map_err(|error| match error.kind() {
                    ErrorKind::Limit => {
                        error.with_prefix("listing this table's answers requires a search, and")
                    }
                    _ => error,
                })?;
            return Ok(Self { searched: Some(dense), ..Self::empty(table) });
        }
        Self::of_own_cells(table)
    }

    /// A scan of just what the table stores, at any size.
    pub fn of_own_cells(table: &'a Table<'a>) -> Result<Self> {
        table.cells.visit(Self::empty(table))
    }

    fn empty(table: &'a Table<'a>) -> Self {
        Self {
            table,
            block_codes: table.lock().block_codes(),
            searched: None,
            offsets: Vec::new(),
            listing: None,
            patches: Vec::new(),
            claim: table.limits.empty_claim(),
        }
    }

    pub fn blocks(&self) -> u64 {
        self.table.lock().codes() / self.block_codes as u64
    }

    /// All the blocks, in rounds of jobs for the threads. A round's results are gathered before the
    /// next begins, so few are held at once.
    pub fn rounds(&self) -> Vec<Vec<Range<u64>>> {
        let step = SHARE.div_ceil(self.block_codes as u64);
        let firsts = (0..self.blocks()).step_by(step as usize);
        let jobs: Vec<_> = firsts.map(|first| first..self.blocks().min(first + step)).collect();
        jobs.chunks(ROUND).map(<[_]>::to_vec).collect()
    }

    /// Fills `values` with those of one block.
    pub fn fill(&self, block: u64, values: &mut [u32]) {
        let fill = Fill { scan: self, first: block * self.block_codes as u64, values };
        match &self.searched {
            Some(dense) => dense.cells().visit(fill),
            None => self.table.cells.visit(fill),
        }
    }

    /// Visits each block's first code and values in turn.
    pub fn each<E>(&self, mut visit: impl FnMut(u64, &[u32]) -> Result<(), E>) -> Result<(), E> {
        let mut values = vec![0; self.block_codes];
        for block in 0..self.blocks() {
            self.fill(block, &mut values);
            visit(block * self.block_codes as u64, &values)?;
        }
        Ok(())
    }

    pub fn into_answers(self) -> impl Iterator<Item = (Code, Option<u32>)> {
        (0..self.blocks()).flat_map(move |block| {
            let mut values = vec![0; self.block_codes];
            self.fill(block, &mut values);
            let codes = (block * self.block_codes as u64..).map(Code);
            codes.zip(values.into_iter().map(|value| (value < UNREACHABLE).then_some(value)))
        })
    }
}

/// Prepares the scan for its layout.
impl<'a> Visitor<'a> for Scan<'a> {
    type Output = Result<Self>;

    fn full<const W: usize>(mut self, _: &[[u8; W]]) -> Result<Self> {
        if let Some(symmetry) = &self.table.symmetry {
            let lock = self.table.lock();
            self.offsets = lock.block_sums(symmetry.terms(lock));
        }
        Ok(self)
    }

    fn sparse(mut self, cells: &'a Compact<'a>) -> Result<Self> {
        let table = self.table;
        if let Some(form) = &cells.form {
            self.listing = Some(Listing::new(form.for_setup(table.setup), self.claim.limits())?);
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
        // A search is of the set's own puzzle.
        let first = if scan.searched.is_some() { first } else { scan.table.stored_code(first) };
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

    fn sparse(self, _: &Compact<'_>) {
        let Self { scan, first, values } = self;
        match &scan.listing {
            Some(listing) => listing.fill(first, values),
            None => values.fill(UNREACHABLE),
        }
        for &(code, value) in &scan.patches[scan.patches.partition_point(|patch| patch.0 < first)..]
        {
            let Some(slot) = values.get_mut((code - first) as usize) else { break };
            *slot = value;
        }
    }
}
