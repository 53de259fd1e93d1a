//! The dense and compact layouts of a table's cells. No other module distinguishes them.
//!
//! Queries go through [`Cells`]. Work on a whole table implements `Visitor`, which has one method
//! for each layout.

mod cell;
mod compact;
#[cfg(feature = "generate")]
mod write;

use core::fmt;

pub(crate) use cell::width_for;
pub(crate) use cell::{DEAD, narrow, widen};
pub(crate) use cell::{Reading, UNREACHABLE, answer_of};
pub(crate) use compact::Background;
pub(crate) use compact::Compact;
#[cfg(feature = "generate")]
pub(crate) use write::write_compact;

use super::records::ClassRecord;
use crate::Result;
use crate::closed_form::ClosedForm;
use crate::error::Quoted;
use crate::lock::Setup;

/// How a table stores its answers. It prints and parses as `dense` or `compact`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Stores every code's answer. A query is one memory read.
    Dense = 0,
    /// Stores the closed form, which is a formula for the turns if nothing were in the way, and the
    /// answers that differ from it. A query is at most two hash probes plus the formula.
    Compact = 1,
}

/// The number of the compact layout in a class's record, for a lock with custom moves. It is not
/// that of default moves, so that a reader that knows only those asks for a newer lockbase.
const COMPACT_WITH_OWN_MOVES: u8 = 2;

impl Layout {
    fn of(class: &ClassRecord) -> Result<Self> {
        let ClassRecord { layout, width, .. } = *class;
        match (layout, width) {
            (0, 1 | 2 | 4) => Ok(Self::Dense),
            (1 | COMPACT_WITH_OWN_MOVES, 1 | 2 | 4) => Ok(Self::Compact),
            _ => Err(error!(
                Unsupported,
                "this table has layout {layout} with {width}-byte answers, which needs a newer lockbase"
            )),
        }
    }

    /// Its number in the record of a class. `None` if the setup cannot have this layout.
    pub(crate) fn number_for(self, setup: Setup<'_>) -> Option<u8> {
        match self {
            Self::Compact if !setup.lock.has_default_moves() => Some(COMPACT_WITH_OWN_MOVES),
            Self::Compact if setup.centre().is_none() => None,
            Self::Dense | Self::Compact => Some(self as u8),
        }
    }

    /// The size of a table whose cells are one byte wide, of which `changed` are dead ends or
    /// differ from the closed form.
    #[cfg(feature = "generate")]
    pub(crate) fn least_bytes(self, lock: crate::Lock<'_>, changed: u64) -> u64 {
        match self {
            Self::Dense => lock.codes(),
            Self::Compact => write::compact_bytes(lock, changed),
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dense => "dense",
            Self::Compact => "compact",
        })
    }
}

impl core::str::FromStr for Layout {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "dense" => Ok(Self::Dense),
            "compact" => Ok(Self::Compact),
            _ => Err(error!(Invalid, "layout must be dense or compact, not {}", Quoted(text))),
        }
    }
}

/// Work on all the cells of a table.
pub(crate) trait Visitor<'a> {
    type Output;

    /// There is a cell for every code, in order.
    fn full<const W: usize>(self, cells: &'a [[u8; W]]) -> Self::Output;

    /// A background answers for the codes that are not stored.
    fn sparse(self, cells: &'a Compact<'a>) -> Self::Output;
}

/// A table's cells, in any layout.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a>(LayoutCells<'a>);

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "the reader has no heap to box it in")]
enum LayoutCells<'a> {
    Dense1(&'a [[u8; 1]]),
    Dense2(&'a [[u8; 2]]),
    Dense4(&'a [[u8; 4]]),
    Compact(Compact<'a>),
}

impl<'a> Cells<'a> {
    pub fn new(class: &ClassRecord, setup: Setup<'a>, bytes: &'a [u8]) -> Result<Self> {
        let width = usize::from(class.width);
        let layout = Layout::of(class)?;
        let cells = match layout {
            _ if layout.number_for(setup) != Some(class.layout) => None,
            Layout::Dense => {
                let length = setup.lock.codes().checked_mul(width as u64);
                (length == Some(bytes.len() as u64)).then(|| Self::dense(bytes, width))
            }
            Layout::Compact => {
                Compact::new(setup, bytes, width).map(LayoutCells::Compact).map(Self)
            }
        };
        cells.ok_or_else(|| error!(Damaged, "the table's size does not fit its lock"))
    }

    pub fn dense(bytes: &'a [u8], width: usize) -> Self {
        Self(match width {
            1 => LayoutCells::Dense1(bytes.as_chunks().0),
            2 => LayoutCells::Dense2(bytes.as_chunks().0),
            _ => LayoutCells::Dense4(bytes.as_chunks().0),
        })
    }

    pub fn layout(&self) -> Layout {
        match self.0 {
            LayoutCells::Dense1(_) | LayoutCells::Dense2(_) | LayoutCells::Dense4(_) => {
                Layout::Dense
            }
            LayoutCells::Compact(_) => Layout::Compact,
        }
    }

    /// A code's value: turns, `DEAD`, or [`UNREACHABLE`], as it is outside the lock.
    #[inline]
    pub fn get(&self, code: u64) -> u32 {
        match &self.0 {
            LayoutCells::Dense1(cells) => load(cells, code).map_or(UNREACHABLE, cell::widen),
            LayoutCells::Dense2(cells) => load(cells, code).map_or(UNREACHABLE, cell::widen),
            LayoutCells::Dense4(cells) => load(cells, code).map_or(UNREACHABLE, cell::widen),
            LayoutCells::Compact(compact) => compact.get(code),
        }
    }

    /// Like [`new`](Self::new) and then [`get`](Self::get), but it reads a one-byte cell directly.
    #[inline]
    pub fn get_once(
        class: &ClassRecord,
        setup: impl Fn() -> Setup<'a>,
        bytes: &'a [u8],
        code: u64,
    ) -> Result<u32> {
        match load::<1>(bytes.as_chunks().0, code) {
            Some(cell) if (class.layout, class.width) == (Layout::Dense as u8, 1) => {
                Ok(widen(cell))
            }
            _ => Ok(Self::new(class, setup(), bytes)?.get(code)),
        }
    }

    /// The cells, if there is one byte for each code, as in nearly all dense tables.
    #[inline]
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        if let LayoutCells::Dense1(cells) = self.0 { Some(cells.as_flattened()) } else { None }
    }

    /// Looks up each code, choosing the layout once.
    #[inline(always)]
    pub fn look_up(&self, codes: impl ExactSizeIterator<Item = u64>, out: &mut [impl Reading]) {
        let pairs = codes.zip(out);
        match &self.0 {
            LayoutCells::Dense1(cells) => load_all(cells, pairs),
            LayoutCells::Dense2(cells) => load_all(cells, pairs),
            LayoutCells::Dense4(cells) => load_all(cells, pairs),
            LayoutCells::Compact(compact) => compact.look_up(pairs),
        }
    }

    #[inline]
    pub fn visit<'s, V: Visitor<'s>>(&'s self, visitor: V) -> V::Output {
        match &self.0 {
            LayoutCells::Dense1(cells) => visitor.full(cells),
            LayoutCells::Dense2(cells) => visitor.full(cells),
            LayoutCells::Dense4(cells) => visitor.full(cells),
            LayoutCells::Compact(compact) => visitor.sparse(compact),
        }
    }

    /// The closed form that the cells are stored against, if there is one.
    pub fn closed_form(&self) -> Option<&ClosedForm<'a>> {
        match &self.0 {
            LayoutCells::Compact(compact) => compact.form.as_ref(),
            LayoutCells::Dense1(_) | LayoutCells::Dense2(_) | LayoutCells::Dense4(_) => None,
        }
    }

    /// Whether a code has a cell of its own, and is not answered by a background.
    #[inline]
    pub fn is_stored(&self, code: u64) -> bool {
        !matches!(&self.0, LayoutCells::Compact(compact) if compact.find(code).is_none())
    }

    /// The dead ends, which are stored nowhere but in the cells.
    #[cfg(feature = "std")]
    pub fn deadends(&self) -> impl Iterator<Item = u64> + '_ {
        struct ListDeadends;

        impl<'a> Visitor<'a> for ListDeadends {
            // A boxed iterator would bring all its other methods into the smallest WebAssembly build.
            type Output = Box<dyn FnMut() -> Option<u64> + 'a>;

            fn full<const W: usize>(self, cells: &'a [[u8; W]]) -> Self::Output {
                let mut codes = codes_with(cells, DEAD);
                Box::new(move || codes.next())
            }

            fn sparse(self, cells: &'a Compact<'a>) -> Self::Output {
                let mut stored = cells.stored();
                Box::new(move || stored.find(|&(_, value)| value == DEAD).map(|(code, _)| code))
            }
        }
        std::iter::from_fn(self.visit(ListDeadends))
    }
}

/// The codes whose dense cells have this value, in order.
pub(crate) fn codes_with<const W: usize>(
    cells: &[[u8; W]],
    value: u32,
) -> impl Iterator<Item = u64> {
    const RUN: usize = 64;
    let wanted = narrow::<W>(value);
    // A test without branches is vectorised, and most runs fail it.
    let has_any =
        move |run: &[[u8; W]]| run.iter().fold(false, |any, &cell| any | (cell == wanted));
    let runs = (0..).step_by(RUN).zip(cells.chunks(RUN)).filter(move |(_, run)| has_any(run));
    runs.flat_map(|(first, run)| (first..).zip(run))
        .filter_map(move |(code, &cell)| (cell == wanted).then_some(code))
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
    match Layout::of(class)? {
        Layout::Dense => {
            for at in (0..class.length).step_by(PIECE as usize) {
                let bytes = read(class.offset + at, PIECE.min(class.length - at))?;
                let first = at / u64::from(class.width);
                for code in Cells::dense(&bytes, class.width.into()).deadends() {
                    visit(first + code)?;
                }
            }
        }
        Layout::Compact => {
            let bytes = read(class.offset, class.length)?;
            for code in Cells::new(class, setup, &bytes)?.deadends() {
                visit(code)?;
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn load<const W: usize>(cells: &[[u8; W]], code: u64) -> Option<[u8; W]> {
    cells.get(usize::try_from(code).ok()?).copied()
}

#[inline(always)]
fn load_all<'o, const W: usize, R: Reading + 'o>(
    cells: &[[u8; W]],
    pairs: impl Iterator<Item = (u64, &'o mut R)>,
) {
    for (code, out) in pairs {
        *out = load(cells, code).map_or(R::of_value(UNREACHABLE), R::of_cell);
    }
}
