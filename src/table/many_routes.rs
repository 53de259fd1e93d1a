//! Traces the routes of many codes into flat arrays.

use std::ops::Range;

use super::{Table, Tracer};
use crate::limits::out_of_memory;
use crate::{Code, Limits, LockBuf, Move, Result, threads};

/// How many routes are one thread's job.
const SHARE: usize = 1 << 12;
/// Fills the place after each route's last move.
const NO_MOVE: Move = Move::forward(0);

/// The result of [`Table::routes`]: one route for each requested code, stored in flat arrays. A
/// code with no route has an empty one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routes {
    offsets: Vec<usize>,
    codes: Vec<Code>,
    /// The move that is played at each of `codes`.
    moves: Vec<Move>,
}

impl Routes {
    /// Returns the number of routes, which equals the number of requested codes.
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Returns true if no codes were requested.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the codes and the moves of each route.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[Code], &[Move])> + Send {
        (0..self.len()).map(|number| self.get(number).unwrap_or_default())
    }

    /// Returns the codes of all the routes, concatenated. Each route is in playing order and
    /// includes both ends.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// Returns the index in [`codes`](Self::codes) at which each route begins, followed by the
    /// total length.
    pub fn offsets(&self) -> &[usize] {
        &self.offsets
    }

    /// Returns the codes and the moves of one route, or `None` if the index is out of range.
    pub fn get(&self, number: usize) -> Option<(&[Code], &[Move])> {
        let &[start, end] = self.offsets.get(number..)?.first_chunk()?;
        let turns = (end - start).saturating_sub(1);
        Some((&self.codes[start..end], &self.moves[start..start + turns]))
    }
}

impl<'a> IntoIterator for &'a Routes {
    type Item = (&'a [Code], &'a [Move]);
    type IntoIter = Box<dyn ExactSizeIterator<Item = Self::Item> + Send + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl IntoIterator for Routes {
    type Item = (Vec<Code>, Vec<Move>);
    type IntoIter = Box<dyn ExactSizeIterator<Item = Self::Item> + Send>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new((0..self.len()).map(move |number| {
            let (codes, moves) = self.get(number).unwrap_or_default();
            (codes.to_vec(), moves.to_vec())
        }))
    }
}

/// The codes whose routes are wanted and their tables, as one thread keeps them at hand.
pub(crate) trait TablesOfRoutes {
    /// Fills `out` with the turns of the routes from number `first` on.
    fn turns(&mut self, first: usize, out: &mut [Option<u32>]) -> Result<()>;

    /// The table and the code of one route.
    fn question(&mut self, route: usize) -> Result<(&Table<'_>, Code)>;
}

struct InOneTable<'a> {
    table: &'a Table<'a>,
    codes: &'a [Code],
}

impl TablesOfRoutes for InOneTable<'_> {
    fn turns(&mut self, first: usize, out: &mut [Option<u32>]) -> Result<()> {
        let codes = self.codes[first..][..out.len()].iter().map(|code| code.0);
        self.table.look_up_polling(codes, out)
    }

    fn question(&mut self, route: usize) -> Result<(&Table<'_>, Code)> {
        Ok((self.table, self.codes[route]))
    }
}

impl Routes {
    pub(super) fn in_table(table: &Table<'_>, codes: &[Code]) -> Result<Self> {
        Self::trace(codes.len(), || Ok(InOneTable { table, codes }), table.limits)
    }

    /// Traces `count` routes, with what `begin` makes for each thread.
    pub(crate) fn trace<T: TablesOfRoutes>(
        count: usize,
        begin: impl Fn() -> Result<T> + Sync,
        limits: &Limits,
    ) -> Result<Self> {
        let work = format_args!("storing {count} routes");
        let mut claim =
            limits.claim((count as u64).saturating_mul(size_of::<usize>() as u64), work)?;
        let offsets = offsets(count, &mut begin()?, limits)?;
        let total = offsets[count];
        let code_bytes = size_of::<Code>() + size_of::<Move>();
        claim.grow_by((total as u64).saturating_mul(code_bytes as u64), work)?;
        let mut routes =
            Self { codes: filled(Code(0), total)?, moves: filled(NO_MOVE, total)?, offsets };

        let mut shown = &mut routes.codes[..];
        let mut played = &mut routes.moves[..];
        let offsets = &routes.offsets;
        let shares = (0..count).step_by(SHARE).map(move |first| {
            let numbers = first..count.min(first + SHARE);
            let length = offsets[numbers.end] - offsets[first];
            let shown = shown.split_off_mut(..length).expect("the offsets add up");
            let played = played.split_off_mut(..length).expect("the offsets add up");
            Share { numbers, shown, played }
        });
        threads::try_each(shares, limits, begin, |tables, share| {
            share.trace(tables, offsets, limits)
        })?;
        Ok(routes)
    }
}

fn offsets(count: usize, tables: &mut impl TablesOfRoutes, limits: &Limits) -> Result<Vec<usize>> {
    let mut offsets = filled(0usize, count + 1)?;
    let mut turns = vec![None; count.min(SHARE)];
    let mut total = 0usize;
    for (first, ends) in (0..).step_by(SHARE).zip(offsets[1..].chunks_mut(SHARE)) {
        limits.poll()?;
        tables.turns(first, &mut turns[..ends.len()])?;
        for (end, turns) in ends.iter_mut().zip(&turns) {
            total = total.saturating_add(turns.map_or(0, |turns| turns as usize + 1));
            *end = total;
        }
    }
    Ok(offsets)
}

/// Some of the routes, with the room for them.
struct Share<'a> {
    numbers: Range<usize>,
    shown: &'a mut [Code],
    played: &'a mut [Move],
}

impl Share<'_> {
    fn trace(
        self,
        tables: &mut impl TablesOfRoutes,
        offsets: &[usize],
        limits: &Limits,
    ) -> Result<()> {
        let mut lock = LockBuf::from(tables.question(self.numbers.start)?.0.lock());
        let mut tracer = Tracer::new(limits);
        let first = offsets[self.numbers.start];
        for number in self.numbers {
            limits.poll()?;
            let Some(turns) = (offsets[number + 1] - offsets[number]).checked_sub(1) else {
                continue;
            };
            let (table, code) = tables.question(number)?;
            if !table.lock().has_shape_of(lock.as_lock()) {
                lock = table.lock().into();
                tracer = Tracer::new(limits);
            }
            tracer.trace(table, code, turns as u32)?;
            let start = offsets[number] - first;
            self.shown[start..][..=turns].copy_from_slice(&tracer.route.codes);
            self.played[start..][..turns].copy_from_slice(&tracer.route.moves);
        }
        Ok(())
    }
}

/// As `vec!`, but a lack of memory is an error.
fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(length).map_err(|_| out_of_memory())?;
    list.resize(length, value);
    Ok(list)
}
