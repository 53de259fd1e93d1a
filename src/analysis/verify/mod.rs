//! Proof of a file: every byte against a checksum, and every cell against its neighbours.
//!
//! Only the true distances have 0 at each live origin and, at every other live code, one more
//! than the nearest neighbour. Checking that takes no search, and no code of the kernels.

mod compact;
mod dense;
mod rule;

use crate::class::{self, LONE_KEY};
use crate::format::{Compact, DEAD, UNREACHABLE, Visitor};
use crate::lock::Setup;
use crate::{Code, Limits, Result, Table, TableFile, threads};
use rule::Fault;

/// How many classes are shared out at a time.
const BATCH: usize = 4096;

impl<B: AsRef<[u8]>> TableFile<B> {
    /// Checks every byte of the file, and proves every answer of every table.
    ///
    /// The error names the first wrong cell, counting outward from the origin. A compact table is
    /// proved from its stored cells, however large its lock.
    ///
    /// # Errors
    ///
    /// `Damaged` for any fault, and `Unsupported` for a layout of a newer version.
    pub fn verify(&self) -> Result<()> {
        self.verify_within(&Limits::new())
    }

    /// [`verify`](Self::verify), which the limits can cancel.
    ///
    /// # Errors
    ///
    /// As [`verify`](Self::verify), and `Cancelled`.
    pub fn verify_within(&self, limits: &Limits) -> Result<()> {
        let file = TableFile::new(self.as_bytes())?;
        let (directory, header) = (file.directory()?, file.header);
        directory.check(&header)?;
        file.setups().try_for_each(|setup| setup.map(drop))?;

        let prove_class = |number: u32| {
            let table = Table::of_class(&directory, number)?;
            table.check()?;
            let proved = prove(&table, limits);
            limits.poll()?;
            proved.map_err(|error| error.after(format_args!("class {number}:")))?;
            let key = match header.classes {
                1 => LONE_KEY,
                _ => class::key(table.setup, table.deadend_count(), table.cells.deadends()),
            };
            let indexed = directory.classes_keyed(key).any(|found| found == number);
            ensure!(
                indexed && key == table.record.key,
                Damaged,
                "class {number} has the wrong key"
            );
            Ok(())
        };
        for first in (0..header.classes).step_by(BATCH) {
            let batch = (first..header.classes).take(BATCH);
            threads::map(batch, prove_class).into_iter().collect::<Result<()>>()?;
        }

        for (number, set) in (0..).zip(file.sets()) {
            let name = set?.name();
            let mut alike = directory.sets_named(name);
            let first = alike.find(|&other| directory.set(other).is_ok_and(|set| set.name == name));
            ensure!(first == Some(number), Damaged, "set {number} cannot be found by its name");
        }
        Ok(())
    }
}

/// Finds the least fault, and counts the dead ends. Once cancelled, it skips what is left.
struct Proof<'a> {
    setup: Setup<'a>,
    limits: &'a Limits,
}

impl Visitor<'_> for Proof<'_> {
    type Output = (Option<Fault>, u64);

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Self::Output {
        let prove = match W {
            1 => dense::prove::<1, u8>,
            2 => dense::prove::<2, u16>,
            _ => dense::prove::<4, u32>,
        };
        prove(self.setup, cells.as_flattened(), self.limits)
    }

    fn sparse(self, cells: &Compact<'_>) -> Self::Output {
        let dead = cells.stored().filter(|&(_, value)| value == DEAD).count();
        (compact::prove(self.setup, cells, self.limits), dead as u64)
    }
}

fn prove(table: &Table<'_>, limits: &Limits) -> Result<()> {
    let setup = table.setup;
    let (fault, found) = table.cells.visit(Proof { setup, limits });
    if let Some(Fault { code, found, expected, .. }) = fault {
        let say = |value| match value {
            UNREACHABLE => "unreachable".to_owned(),
            turns => format!("{turns} turns"),
        };
        let (code, found, expected) = (setup.lock.format(Code(code)), say(found), say(expected));
        return Err(error!(
            Damaged,
            "the cell of {code} is wrong: expected {expected}, found {found}"
        ));
    }
    let expected = table.deadend_count();
    ensure!(expected == found, Damaged, "expected {expected} dead ends, found {found}");
    Ok(())
}
