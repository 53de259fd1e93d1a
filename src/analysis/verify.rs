//! Proof of a file: every byte against a checksum, and every cell against its neighbours.
//!
//! Only the true distances have 0 at each live origin and, at every other live code, one more
//! than the nearest neighbour. Checking that takes no search, and no code of the kernels.

use crate::class::{self, LONE_KEY};
use crate::format::{Background, Compact, DEAD, UNREACHABLE, Visitor, widen};
use crate::lock::Setup;
use crate::{Code, Limits, Move, Result, Table, TableFile, threads};

/// How many rows of a dense table one thread takes at a time.
const ROWS: u64 = 4096;
/// How many classes, or stored cells, are shared out at a time.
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
                _ => class::key(table.setup, table.cells.deadends()),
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

/// A cell that its neighbours contradict. The least is truly wrong, as all nearer cells are right.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fault {
    level: u32,
    code: u64,
    found: u32,
    expected: u32,
}

/// Finds the least fault. Once cancelled, it skips what is left.
struct Proof<'a> {
    setup: Setup<'a>,
    limits: &'a Limits,
}

impl Visitor<'_> for Proof<'_> {
    type Output = Option<Fault>;

    fn full<const W: usize>(self, cells: &[[u8; W]]) -> Option<Fault> {
        prove_dense(self, cells)
    }

    fn sparse(self, cells: &Compact<'_>) -> Option<Fault> {
        prove_compact(self, cells)
    }
}

fn prove(table: &Table<'_>, limits: &Limits) -> Result<()> {
    let setup = table.setup;
    let fault = table.cells.visit(Proof { setup, limits });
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
    let (expected, found) = (table.deadend_count(), table.cells.deadends().count() as u64);
    ensure!(expected == found, Damaged, "expected {expected} dead ends, found {found}");
    Ok(())
}

/// Judges one cell by the least value among its neighbours on the origin's side.
#[inline]
fn judge(setup: Setup<'_>, code: u64, found: u32, nearest: u32) -> Option<Fault> {
    let is_origin = match setup.has_goals() {
        true => setup.goals.binary_search_by_key(&code, |&goal| u64::from_le_bytes(goal)).is_ok(),
        false => code == setup.start,
    };
    let expected = if is_origin { 0 } else { nearest.saturating_add(1).min(UNREACHABLE) };
    let fault = Fault { level: found.min(expected), code, found, expected };
    (found != DEAD && found != expected).then_some(fault)
}

/// The moves that lead toward the origin: undone ones, unless the table counts to goals.
fn inward(setup: Setup<'_>) -> impl Iterator<Item = Move> {
    setup.lock.moves().map(move |play| if setup.has_goals() { play } else { play.opposite() })
}

/// Works a row at a time: the codes that differ only on the last wheel.
fn prove_dense<const W: usize>(
    Proof { setup, limits }: Proof<'_>,
    cells: &[[u8; W]],
) -> Option<Fault> {
    let lock = setup.lock;
    let (last, size) = (lock.width() - 1, lock.size(lock.width() - 1));
    let stride = |wheel| (wheel + 1..=last).map(|w| lock.size(w) as i64).product::<i64>();
    let split = |play| {
        let turned = (0..last).map(|wheel| (wheel, lock.offset(play, wheel), stride(wheel)));
        let along = |digit| Some((digit, lock.turn_wheel(last, digit, lock.offset(play, last))?));
        let along: Vec<_> = (0..=lock.tops[last]).filter_map(along).collect();
        (turned.filter(|&(_, offset, _)| offset != 0).collect::<Vec<_>>(), along)
    };
    let moves: Vec<_> = inward(setup).map(split).collect();

    let prove_row = |row: u64, nearest: &mut [u32; 256]| {
        let first = row * size as u64;
        let digits = lock.digits(first);
        nearest[..size].fill(UNREACHABLE);
        for (turned, along) in &moves {
            let other = turned.iter().try_fold(first as i64, |other, &(wheel, offset, stride)| {
                let to = lock.turn_wheel(wheel, digits[wheel], offset)?;
                Some(other + (i64::from(to) - i64::from(digits[wheel])) * stride)
            });
            let Some(other) = other else { continue };
            for &(from, to) in along {
                let value = widen(cells[other as usize + usize::from(to)]);
                nearest[usize::from(from)] = nearest[usize::from(from)].min(value);
            }
        }
        let codes = (first..).zip(&nearest[..size]);
        codes
            .filter_map(|(code, &near)| judge(setup, code, widen(cells[code as usize]), near))
            .min()
    };
    let rows = lock.codes() / size as u64;
    let prove_rows = |part: u64| {
        limits.poll().ok()?;
        let (rows, mut nearest) = (part * ROWS..rows.min((part + 1) * ROWS), [0; 256]);
        rows.filter_map(|row| prove_row(row, &mut nearest)).min()
    };
    threads::map(0..rows.div_ceil(ROWS), prove_rows).into_iter().flatten().min()
}

/// The background obeys the rule by itself, so only stored cells and those beside them can break
/// it. An unreachable background also breaks it at the origin.
fn prove_compact(Proof { setup, limits }: Proof<'_>, compact: &Compact<'_>) -> Option<Fault> {
    let lock = setup.lock;
    let neighbours = |code| {
        let digits = lock.digits(code);
        inward(setup).filter_map(move |play| lock.turn(digits, play))
    };
    let prove_cell = |code| {
        let (found, mut nearest) = (compact.get(code), UNREACHABLE);
        // The closed form is a lower bound, so for a cell that keeps it one parent settles the
        // matter. A stored cell below that bound is a nearer fault of its own.
        let is_bound = compact.background == Background::ClosedForm && compact.find(code).is_none();
        for other in neighbours(code) {
            nearest = nearest.min(compact.get(other));
            if is_bound && nearest < found {
                break;
            }
        }
        judge(setup, code, found, nearest)
    };
    let mut stored = compact.stored().map(|(code, _)| code).chain(setup.origins());
    let prove_around = |&code: &u64| {
        let unstored = neighbours(code).filter(|&other| compact.find(other).is_none());
        unstored.chain([code]).filter_map(prove_cell).min()
    };
    let batches = std::iter::from_fn(|| {
        limits.poll().ok()?;
        Some(stored.by_ref().take(BATCH).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
    });
    let prove_some = |codes: &[u64]| codes.iter().filter_map(prove_around).min();
    batches.flat_map(|batch| threads::map(batch.chunks(64), prove_some)).flatten().min()
}
