//! Verifies a table file: every byte against a checksum, and every cell against its neighbours.
//!
//! The true distances are the only values that are 0 at each origin, and one more than the nearest
//! neighbour at every other code that is not a dead end. Checking that needs no search, and shares
//! no code with the kernels. An exact closed form is proved from its algebra instead. From
//! `closed_form`, that proof uses only the decoding of the bytes and the overflow bound.

mod algebra;
mod compact;
mod dense;
mod expanded;
mod lane;
mod rule;
mod within;

use crate::class::{self, LONE_KEY};
use crate::format::{Compact, Directory, Visitor};
use crate::{Code, Contents, Limits, Result, Table, TableFile, threads};
use rule::Findings;

/// How many classes are shared out at a time.
const BATCH: usize = 4096;

/// [`TableFile::verify`].
pub(crate) fn file(bytes: &[u8], limits: &Limits) -> Result<()> {
    let file = TableFile::new_unchecked(bytes)?;
    file.check()?;
    for setup in file.setups() {
        setup?;
    }
    let directory = file.directory()?;
    let classes = file.header.classes;
    for first in (0..classes).step_by(BATCH) {
        let proofs = threads::map((first..classes).take(BATCH), |number| {
            let table = Table::of_class(&directory, number)?.limits(limits);
            table.check()?;
            prove_cells(&table)?;
            check_key(&directory, &table, classes)
        });
        proofs.into_iter().collect::<Result<()>>()?;
    }
    for (number, set) in (0..).zip(file.sets()) {
        let set = set?;
        let is_found = file.set_number(set.name()) == Ok(number);
        ensure!(is_found, Damaged, "set {number} cannot be found by its name");
        if file.contents() == Contents::AllPairs {
            check_start(&set, number, directory.set(number as u32)?.setup)?;
        }
    }
    Ok(())
}

/// Runs the proof for a table's layout.
struct Proof<'a>(&'a Table<'a>);

impl Visitor<'_> for Proof<'_> {
    type Output = Result<Findings>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Self::Output {
        dense::prove(self.0.setup, cells.as_flattened(), W, self.0.limits)
    }

    fn sparse(self, cells: &Compact<'_>) -> Self::Output {
        let Self(table) = self;
        let Some(algebra) = cells.form.as_ref().and_then(|form| form.algebra()) else {
            return compact::prove(table.setup, cells, table.limits);
        };
        let class = table.class();
        let proved = algebra::prove(table.lock(), algebra)
            .map_err(|flaw| error!(Damaged, "class {class}: the algebra is wrong: {flaw}"))?;
        if proved == algebra::Proved::Exact && cells.stored().next().is_none() {
            return Ok(Findings { fault: None, deadends: 0 });
        }
        expanded::prove(table)
    }
}

fn prove_cells(table: &Table<'_>) -> Result<()> {
    let class = table.class();
    let Findings { fault, deadends } = table.cells.visit(Proof(table))?;
    if let Some(fault) = fault {
        let say = |turns: Option<u32>| match turns {
            Some(turns) => format!("{turns} turns"),
            None => "unreachable".to_owned(),
        };
        return Err(error!(
            Damaged,
            "class {class}: the answer for {} is wrong: expected {}, found {}",
            table.lock().format(Code(fault.code)),
            say(fault.expected),
            say(fault.found)
        ));
    }
    let expected = table.deadend_count();
    ensure!(
        expected == deadends,
        Damaged,
        "class {class}: expected {expected} dead ends, found {deadends}"
    );
    Ok(())
}

/// Checks that a class has the key of its dead ends, and that the index finds it by that key.
fn check_key(directory: &Directory<'_>, table: &Table<'_>, classes: u32) -> Result<()> {
    let key = match classes {
        1 => LONE_KEY,
        _ => class::key(table.setup, table.deadend_count(), table.cells.deadends()),
    };
    let class = table.class();
    let is_indexed = directory.classes_keyed(key).any(|found| found as usize == class);
    ensure!(is_indexed && key == table.record.key, Damaged, "class {class} has the wrong key");
    Ok(())
}

/// In a file of all pairs a start gives its set's name and number and its `setup`'s number.
fn check_start(set: &Table<'_>, number: usize, setup: u32) -> Result<()> {
    let start = Code(number as u64);
    let is_named_by_start = set.name() == set.lock().format(start).to_string();
    ensure!(
        set.start() == start
            && setup as usize == number
            && is_named_by_start
            && !set.setup.has_goals(),
        Damaged,
        "set {number} does not count from the start that it stands for"
    );
    Ok(())
}
