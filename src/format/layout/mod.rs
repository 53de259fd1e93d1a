//! A table's cells. A cell is 1, 2 or 4 bytes; its two highest values are not turns.

pub(super) mod compact;

use super::{ClassRecord, Layout};
use crate::lock::Setup;
use crate::{Answer, Code, Result};
use compact::Compact;

/// The value of a dead end's cell, widened to 32 bits.
pub(crate) const DEAD: u32 = u32::MAX;
/// The value of an unreachable code's cell, widened to 32 bits.
pub(crate) const UNREACHABLE: u32 = u32::MAX - 1;

#[inline]
pub(crate) fn answer_of(value: u32) -> Answer {
    match value {
        DEAD => Answer::DeadEnd,
        UNREACHABLE => Answer::Unreachable,
        turns => Answer::Turns(turns),
    }
}

/// The value of a cell of `W` bytes.
#[inline(always)]
pub(crate) fn widen<const W: usize>(cell: [u8; W]) -> u32 {
    let mut bytes = [0; 4];
    bytes[..W].copy_from_slice(&cell);
    extend(u32::from_le_bytes(bytes), u32::MAX >> (32 - 8 * W))
}

/// Widens a cell whose highest possible value is `top`.
#[inline(always)]
pub(super) fn extend(raw: u32, top: u32) -> u32 {
    core::hint::select_unpredictable(raw >= top - 1, raw | !top, raw)
}

/// The cell of `W` bytes for a value that fits.
#[cfg(feature = "generate")]
#[inline(always)]
pub(crate) fn narrow<const W: usize>(value: u32) -> [u8; W] {
    core::array::from_fn(|byte| value.to_le_bytes()[byte])
}

/// The narrowest cell that holds this many turns.
#[cfg(feature = "generate")]
pub(crate) fn width_for(turns: u32) -> usize {
    match turns {
        0..0xFE => 1,
        0xFE..0xFFFE => 2,
        _ => 4,
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    Dense1(&'a [[u8; 1]]),
    Dense2(&'a [[u8; 2]]),
    Dense4(&'a [[u8; 4]]),
    Compact(Compact<'a>),
}

impl<'a> Cells<'a> {
    pub fn new(class: &ClassRecord, setup: Setup<'a>, bytes: &'a [u8]) -> Result<Self> {
        const DENSE: u8 = Layout::Dense as u8;
        const COMPACT: u8 = Layout::Compact as u8;
        let (layout, width) = (class.layout, usize::from(class.width));
        let cells = match (layout, width) {
            (DENSE, 1 | 2 | 4) => {
                let length = setup.lock.codes().checked_mul(width as u64);
                (length == Some(bytes.len() as u64)).then(|| Self::dense(bytes, width))
            }
            (COMPACT, 1 | 2 | 4) => Compact::new(setup, bytes, width).map(Self::Compact),
            _ => {
                return Err(error!(
                    Unsupported,
                    "this table has layout {layout} with cells of {width} bytes, which needs a \
                     newer lockbase"
                ));
            }
        };
        cells.ok_or_else(|| error!(Damaged, "the table's cells do not fit its lock"))
    }

    pub fn dense(bytes: &'a [u8], width: usize) -> Self {
        match width {
            1 => Self::Dense1(bytes.as_chunks().0),
            2 => Self::Dense2(bytes.as_chunks().0),
            _ => Self::Dense4(bytes.as_chunks().0),
        }
    }

    /// A code's value: turns, [`DEAD`], or [`UNREACHABLE`], as it is outside the lock.
    #[inline]
    pub fn get(&self, code: u64) -> u32 {
        match self {
            Self::Dense1(cells) => load(cells, code),
            Self::Dense2(cells) => load(cells, code),
            Self::Dense4(cells) => load(cells, code),
            Self::Compact(compact) => compact.get(code),
        }
    }

    /// Looks up `place(code)` for each code, choosing the layout once.
    #[inline(always)]
    pub fn turns_many(&self, codes: &[Code], out: &mut [Option<u32>], place: impl Fn(u64) -> u64) {
        let pairs = codes.iter().map(|code| place(code.0)).zip(out);
        match self {
            Self::Dense1(cells) => pairs.for_each(|(code, out)| *out = load_turns(cells, code)),
            Self::Dense2(cells) => pairs.for_each(|(code, out)| *out = load_turns(cells, code)),
            Self::Dense4(cells) => pairs.for_each(|(code, out)| *out = load_turns(cells, code)),
            Self::Compact(compact) => compact.turns_many(pairs),
        }
    }

    /// Calls `visit` with every stored cell's code and value. Dense cells come in order.
    #[cfg(feature = "std")]
    #[inline]
    pub fn for_each_stored(&self, mut visit: impl FnMut(u64, u32)) {
        match self {
            Self::Dense1(cells) => (0..).zip(*cells).for_each(|(at, &cell)| visit(at, widen(cell))),
            Self::Dense2(cells) => (0..).zip(*cells).for_each(|(at, &cell)| visit(at, widen(cell))),
            Self::Dense4(cells) => (0..).zip(*cells).for_each(|(at, &cell)| visit(at, widen(cell))),
            Self::Compact(compact) => compact.stored().for_each(|(at, value)| visit(at, value)),
        }
    }

    /// The dead ends, which are stored nowhere but in the cells.
    #[cfg(feature = "std")]
    pub fn deadends(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        fn dense<const W: usize>(cells: &[[u8; W]]) -> impl Iterator<Item = u64> {
            (0..).zip(cells).filter_map(|(code, &cell)| (cell == [0xFF; W]).then_some(code))
        }
        match self {
            Self::Dense1(cells) => Box::new(dense(cells)),
            Self::Dense2(cells) => Box::new(dense(cells)),
            Self::Dense4(cells) => Box::new(dense(cells)),
            Self::Compact(compact) => Box::new(
                compact.stored().filter_map(|(code, value)| (value == DEAD).then_some(code)),
            ),
        }
    }
}

/// Visits the dead ends of a class that is not in memory. `read` takes an offset and a length.
#[cfg(feature = "generate")]
pub(crate) fn read_deadends(
    class: &ClassRecord,
    setup: Setup<'_>,
    mut read: impl FnMut(u64, u64) -> Result<Vec<u8>>,
    mut visit: impl FnMut(u64) -> Result<()>,
) -> Result<()> {
    const PIECE: u64 = 1 << 18;
    if class.layout == Layout::Compact as u8 {
        let bytes = read(class.offset, class.length)?;
        return Cells::new(class, setup, &bytes)?.deadends().try_for_each(visit);
    }
    for at in (0..class.length).step_by(PIECE as usize) {
        let bytes = read(class.offset + at, PIECE.min(class.length - at))?;
        let first = at / u64::from(class.width);
        Cells::dense(&bytes, class.width.into())
            .deadends()
            .try_for_each(|code| visit(first + code))?;
    }
    Ok(())
}

#[inline(always)]
fn cell<const W: usize>(cells: &[[u8; W]], code: u64) -> Option<[u8; W]> {
    cells.get(usize::try_from(code).ok()?).copied()
}

#[inline(always)]
fn load<const W: usize>(cells: &[[u8; W]], code: u64) -> u32 {
    cell(cells, code).map_or(UNREACHABLE, widen)
}

/// [`load`] as turns, without widening the two values that are thrown away.
#[inline(always)]
fn load_turns<const W: usize>(cells: &[[u8; W]], code: u64) -> Option<u32> {
    let mut bytes = [0; 4];
    bytes[..W].copy_from_slice(&cell(cells, code)?);
    let raw = u32::from_le_bytes(bytes);
    (raw < (u32::MAX >> (32 - 8 * W)) - 1).then_some(raw)
}
