//! Answers columns in which each row names a set of the file.

use super::read::{Argument, Codes, NULL, Nulls, UNREAD, Value, code_of};
use super::{ArrayColumn, ResultShape, Sentinels, paired_rows};
use crate::export::arrays::to_signed;
use crate::input::KeyMap;
use crate::limits::Claim;
use crate::table::{Pairs, TablesOfRoutes};
use crate::{Code, Limits, Result, Routes, SharedFile, Table};

/// The memory for the names that one thread remembers.
const ROOM: usize = 16 << 20;
/// What one of them takes besides its text, with room for the map to double.
const ENTRY_BYTES: usize = 96;

/// The fewest turns of each code in its row's set. A row is null if either of its cells is.
pub fn turns_in_sets<C: ArrayColumn>(
    file: &SharedFile,
    sets: &C,
    codes: &C,
    sentinels: Sentinels,
) -> Result<Vec<i32>> {
    let limits = &file.guards.limits;
    let rows = SetRows::new(file, sets, codes, sentinels.nulls())?;
    ResultShape::column(sets.rows()).fill(
        limits,
        || BlockReader::new(file, limits),
        |reader, first, out| {
            rows.read(reader, first, out.len())?;
            let BlockReader { pairs, sets, codes, .. } = reader;
            // A row with a null looks up code 0 of set 0, and its answer is then overwritten.
            let pair = |(&set, &code): (&u64, &u64)| {
                if set == NULL || code == NULL { (0, Code(0)) } else { (set as usize, Code(code)) }
            };
            pairs.look_up::<u32>(
                sets.iter().zip(codes.iter()).map(pair),
                bytemuck::cast_slice_mut(out),
            )?;
            to_signed(out, sentinels.dead)?;
            sentinels.mark_nulls(sets, out);
            sentinels.mark_nulls(codes, out);
            Ok(())
        },
    )
}

/// [`Table::routes`] for each code in its row's set, which can fail as that does.
pub fn routes_in_sets<C: ArrayColumn>(file: &SharedFile, sets: &C, codes: &C) -> Result<Routes> {
    let limits = &file.guards.limits;
    let rows = SetRows::new(file, sets, codes, Nulls::Refused)?;
    let begin = || BlockReader::new(file, limits);
    let pairs = ResultShape::column(sets.rows()).fill(
        limits,
        begin,
        |reader, first, out: &mut [[u64; 2]]| {
            rows.read(reader, first, out.len())?;
            for (out, (&set, &code)) in out.iter_mut().zip(reader.sets.iter().zip(&reader.codes)) {
                *out = [set, code];
            }
            Ok(())
        },
    )?;
    let _claim = limits.claim(size_of_val(&pairs[..]) as u64, "storing the sets and the codes")?;
    Routes::trace(pairs.len(), || Ok(InSets { asked: &pairs, pairs: Pairs::new(file)? }), limits)
}

struct InSets<'a> {
    /// A set's number and a code, for each route.
    asked: &'a [[u64; 2]],
    pairs: Pairs,
}

impl TablesOfRoutes for InSets<'_> {
    fn turns(&mut self, first: usize, out: &mut [Option<u32>]) -> Result<()> {
        let asked = self.asked[first..].iter().map(|&[set, code]| (set as usize, Code(code)));
        self.pairs.look_up(asked, out)
    }

    fn question(&mut self, route: usize) -> Result<(&Table<'_>, Code)> {
        let [set, code] = self.asked[route];
        Ok((self.pairs.table(set as usize)?, Code(code)))
    }
}

/// The two columns.
struct SetRows<'a, C> {
    file: &'a SharedFile,
    sets: Argument<'a, C>,
    codes: CodeColumn<'a, C>,
}

enum CodeColumn<'a, C> {
    OfOneLock(Codes<'a, C>),
    /// Each is read by the lock of its row's set.
    OfEachLock(Argument<'a, C>),
}

/// What one thread keeps at hand, and the block that it read last.
struct BlockReader {
    pairs: Pairs,
    names: Names,
    sets: Vec<u64>,
    codes: Vec<u64>,
}

impl BlockReader {
    fn new(file: &SharedFile, limits: &Limits) -> Result<Self> {
        let names = Names { numbers: KeyMap::default(), bytes: 0, claim: limits.empty_claim() };
        Ok(Self { pairs: Pairs::new(file)?, names, sets: Vec::new(), codes: Vec::new() })
    }
}

impl<'a, C: ArrayColumn> SetRows<'a, C> {
    fn new(file: &'a SharedFile, sets: &'a C, codes: &'a C, nulls: Nulls) -> Result<Self> {
        let rows = paired_rows(sets, codes)?;
        // Comparing the locks of many levels would take longer than answering a few rows.
        let lock = if rows >= file.setups().len() { file.wheels_of_all_sets()? } else { None };
        let codes = match lock {
            Some(lock) => CodeColumn::OfOneLock(Codes::new(lock, codes, nulls)),
            None => CodeColumn::OfEachLock(Argument { name: "codes", column: codes, nulls }),
        };
        Ok(Self { file, sets: Argument { name: "sets", column: sets, nulls }, codes })
    }

    /// Reads so many rows into the reader's block.
    fn read(&self, reader: &mut BlockReader, first: usize, rows: usize) -> Result<()> {
        let BlockReader { pairs, names, sets, codes } = reader;
        sets.resize(rows, 0);
        codes.resize(rows, 0);
        let count = self.file.sets().len();
        self.sets.skim(first, sets, count as u64, |name| names.numbers.get(name).map(u64::from));
        self.sets.settle(first, sets, &mut |_, value| match value {
            Value::Text(name) => names.number_of(name, self.file),
            Value::Integer(number) => {
                Err(error!(Invalid, "there is no set number {number} among {count} sets"))
            }
        })?;

        let column = match &self.codes {
            CodeColumn::OfOneLock(column) => return column.read(first, codes),
            CodeColumn::OfEachLock(column) => column,
        };
        let integers = column.column.integers();
        column.skim(first, codes, NULL, |_| None);
        for (&set, code) in sets.iter().zip(codes.iter_mut()) {
            if set == NULL {
                *code = NULL;
            } else if *code != NULL {
                let lock = pairs.table(set as usize)?.lock();
                if *code >= lock.codes() || !integers.are_indexes(lock) {
                    *code = UNREAD;
                }
            }
        }
        column.settle(first, codes, &mut |at, value| {
            code_of(pairs.table(sets[at] as usize)?.lock(), value, integers)
        })
    }
}

/// The numbers of the sets that have been named so far, for as many as fit the room.
struct Names {
    numbers: KeyMap<u32>,
    bytes: usize,
    claim: Claim,
}

impl Names {
    fn number_of(&mut self, name: &str, file: &SharedFile) -> Result<u64> {
        if let Some(number) = self.numbers.get(name.as_bytes()) {
            return Ok(number.into());
        }
        let number = file.set_number(name)? as u32;
        let bytes = self.bytes + name.len() + ENTRY_BYTES;
        if bytes <= self.claim.limits().buffer(ROOM) {
            self.claim.grow_to(bytes as u64, "caching the set names")?;
            self.numbers.insert(name.as_bytes(), number);
            self.bytes = bytes;
        }
        Ok(number.into())
    }
}
