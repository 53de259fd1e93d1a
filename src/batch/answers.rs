//! Looks up the turns, best moves or routes of a column of codes in one table.

use super::moves::{MoveChoice, Player};
use super::read::{Codes, NULL, Nulls, may_have_marks};
use super::{ArrayColumn, ResultShape, indexes, paired_rows};
use crate::export::arrays::to_signed;
use crate::format::{UNREACHABLE, widen};
use crate::limits::{Claim, prefer_huge_pages, zeroed};
use crate::table::Scan;
use crate::{Code, Layout, Result, Routes, Table, threads};

/// On a compact table of custom moves, one lookup takes as long as listing this many codes.
const CODES_PER_LOOKUP: u64 = 16;
/// Such a list takes at most this much memory.
const MOST_LISTED_BYTES: usize = 1 << 30;

/// The numbers that stand in place of turns. A live code with no route always gets -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sentinels {
    /// For a null. With `None`, a null is an error.
    pub missing: Option<i32>,
    /// For a dead end.
    pub dead: i32,
}

impl Sentinels {
    pub(super) fn nulls(self) -> Nulls {
        if self.missing.is_some() { Nulls::Allowed } else { Nulls::RefusedWithAdvice }
    }

    /// Marks the rows in which a block has a null.
    pub(super) fn mark_nulls(self, block: &[u64], out: &mut [i32]) {
        let Some(missing) = self.missing else { return };
        if may_have_marks(block) {
            for (&number, out) in block.iter().zip(out) {
                *out = if number == NULL { missing } else { *out };
            }
        }
    }
}

/// The fewest turns of each code. An answer of 2^31 or more is a `Limit`.
pub fn turns(
    table: &Table<'_>,
    codes: &impl ArrayColumn,
    sentinels: Sentinels,
) -> Result<Vec<i32>> {
    let rows = codes.rows();
    let codes = Codes::new(table.lock(), codes, sentinels.nulls());
    let answers = Answers::new(table, rows as u64)?;
    let one_pass = OnePassTurns::of(table, sentinels)?;
    ResultShape::column(rows).fill(
        table.limits,
        || Ok(Vec::new()),
        |block, first, out| {
            if let Some(one_pass) = &one_pass
                && let Some(indexes) = codes.indexes_in_place(first, out.len())
                && one_pass.look_up(indexes, out)
            {
                return Ok(());
            }
            let block = codes.block(first, out.len(), block)?;
            answers.look_up(block, bytemuck::cast_slice_mut(out))?;
            to_signed(out, sentinels.dead)?;
            sentinels.mark_nulls(block, out);
            Ok(())
        },
    )
}

/// [`Table::turns_between`] for each row, which can fail as that does. A row is null if either of its
/// cells is.
pub fn turns_between<C: ArrayColumn>(
    table: &Table<'_>,
    starts: &C,
    codes: &C,
    sentinels: Sentinels,
) -> Result<Vec<i32>> {
    let shape = ResultShape::column(paired_rows(starts, codes)?);
    table.value_between(0, 0)?;
    let starts = Codes::new(table.lock(), starts, sentinels.nulls()).named("start");
    let codes = Codes::new(table.lock(), codes, sentinels.nulls());
    shape.fill(
        table.limits,
        || Ok([Vec::new(), Vec::new()]),
        |[from, to], first, out| {
            let from = starts.block(first, out.len(), from)?;
            let to = codes.block(first, out.len(), to)?;
            // A row with a null looks up code 0, and its answer is then overwritten.
            let index = |&code: &u64| if code == NULL { 0 } else { code };
            let pairs = from.iter().map(index).zip(to.iter().map(index));
            table.look_up_between::<u32>(pairs, bytemuck::cast_slice_mut(out))?;
            to_signed(out, sentinels.dead)?;
            sentinels.mark_nulls(from, out);
            sentinels.mark_nulls(to, out);
            Ok(())
        },
    )
}

/// The commonest call in one pass: integers in place, and a table with a byte for each of its own
/// codes. Waiting for memory then overlaps with the lookups.
struct OnePassTurns<'a> {
    cells: &'a [u8],
    /// What each byte gives.
    turns: [i32; 256],
}

impl<'a> OnePassTurns<'a> {
    fn of(table: &Table<'a>, sentinels: Sentinels) -> Result<Option<Self>> {
        let Some(cells) = table.own_bytes() else { return Ok(None) };
        let mut turns = std::array::from_fn(|byte| widen([byte as u8]) as i32);
        to_signed(&mut turns, sentinels.dead)?;
        Ok(Some(Self { cells, turns }))
    }

    /// Gives `false` if an index is outside the lock.
    fn look_up(&self, indexes: &[u64], out: &mut [i32]) -> bool {
        for (&index, out) in indexes.iter().zip(out) {
            let cell = usize::try_from(index).ok().and_then(|index| self.cells.get(index));
            let Some(&cell) = cell else { return false };
            *out = self.turns[usize::from(cell)];
        }
        true
    }
}

/// Whether each move is one of [`Table::best_moves`], which can fail as that does: a row for each
/// code, with an item for each move.
pub fn best_move_mask(table: &Table<'_>, codes: &impl ArrayColumn) -> Result<Vec<bool>> {
    #[derive(Default)]
    struct Buffers {
        codes: Vec<u64>,
        values: Vec<u32>,
        neighbours: Vec<u64>,
        neighbours_values: Vec<u32>,
    }

    table.setup.check_has_hints()?;
    let lock = table.lock();
    let width = lock.moves().count();
    let shape = ResultShape { rows: codes.rows(), width };
    let turns = (shape.rows as u64).saturating_mul(width as u64);
    let codes = Codes::new(lock, codes, Nulls::Refused);
    let player = Player::new(lock, turns, table.limits);
    let answers = Answers::new(table, turns)?;
    shape.fill(
        table.limits,
        || Ok(Buffers::default()),
        |buffers, first, out| {
            let block = codes.block(first, out.len() / width, &mut buffers.codes)?;
            buffers.values.resize(block.len(), 0);
            buffers.neighbours.resize(out.len(), 0);
            buffers.neighbours_values.resize(out.len(), 0);
            answers.look_up(block, &mut buffers.values)?;
            player.play(block, MoveChoice::All, &mut buffers.neighbours);
            answers.look_up(&buffers.neighbours, &mut buffers.neighbours_values)?;

            let rows = out.chunks_mut(width).zip(buffers.neighbours_values.chunks(width));
            for ((out, theirs), &own) in rows.zip(&buffers.values) {
                let has_best_moves = (1..UNREACHABLE).contains(&own);
                for (out, &theirs) in out.iter_mut().zip(theirs) {
                    *out = has_best_moves & (theirs == own.wrapping_sub(1));
                }
            }
            Ok(())
        },
    )
}

/// [`Table::routes`], which can fail as that does.
pub fn routes(table: &Table<'_>, codes: &impl ArrayColumn) -> Result<Routes> {
    let codes: Vec<Code> =
        indexes(table.lock(), codes, table.limits)?.into_iter().map(Code).collect();
    let _claim = table.limits.claim(size_of_val(&codes[..]) as u64, "storing the codes")?;
    table.routes(&codes)
}

/// Where the values of codes are looked up.
enum Answers<'a> {
    Stored(&'a Table<'a>),
    /// The value of every code, listed for this one batch.
    Listed {
        values: Vec<u32>,
        _claim: Claim,
    },
}

impl<'a> Answers<'a> {
    /// The quicker way for so many lookups. The list only adds speed, so it is made only if there is
    /// plenty of room, for it and for any search that listing takes.
    fn new(table: &'a Table<'a>, lookups: u64) -> Result<Self> {
        let limits = table.limits;
        let codes = table.lock().codes();
        let bytes = codes.saturating_mul(size_of::<u32>() as u64);
        let is_worth_listing = table.layout() == Layout::Compact
            && !table.lock().has_default_moves()
            && lookups >= codes / CODES_PER_LOOKUP
            && bytes <= limits.buffer(MOST_LISTED_BYTES) as u64
            && limits.has_room_for(2 * bytes);
        if !is_worth_listing {
            return Ok(Self::Stored(table));
        }

        let scan = Scan::new(table)?;
        let claim = limits.claim(bytes, "listing the table")?;
        let mut values = zeroed(codes as usize)?;
        prefer_huge_pages(&mut values);
        let blocks = values.chunks_mut(scan.block_codes).enumerate();
        let fill = |(block, values): (usize, &mut [u32])| {
            limits.poll()?;
            scan.fill(block as u64, values);
            Ok(())
        };
        threads::map_if(codes > 1 << 16, blocks, fill).into_iter().collect::<Result<()>>()?;
        Ok(Self::Listed { values, _claim: claim })
    }

    fn look_up(&self, codes: &[u64], out: &mut [u32]) -> Result<()> {
        match self {
            Self::Stored(table) => table.look_up_polling(codes.iter().copied(), out)?,
            Self::Listed { values, .. } => {
                for (&code, out) in codes.iter().zip(out) {
                    *out = if code < values.len() as u64 {
                        values[code as usize]
                    } else {
                        UNREACHABLE
                    };
                }
            }
        }
        Ok(())
    }
}
