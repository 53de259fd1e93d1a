//! Finds a lock's algebra from its moves.

use std::cell::RefCell;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use super::ClosedForm;
use super::algebra::{Algebra, MAX_COLUMNS, MAX_SOLUTIONS};
use super::amounts::Amounts;
use super::columns::Columns;
use super::echelon::{Echelon, Overflow};
use super::system::System;
use crate::lock::{Rules, Setup};
use crate::{Lock, LockBuf, Move, Wheel};

/// Why a setup has no closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoClosedForm {
    TooManySolutions,
    /// Some mix of moves that turn non-wrapping wheels changes nothing, so solutions have no end.
    DependentMoves,
    Overflow,
    /// The wheel of this number stops, and several moves turn it. The form is then only a bound.
    SharedWheel(usize),
}

impl From<Overflow> for NoClosedForm {
    fn from(_: Overflow) -> Self {
        Self::Overflow
    }
}

impl fmt::Display for NoClosedForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManySolutions => {
                write!(f, "a code has more than {MAX_SOLUTIONS} solutions to compare")
            }
            Self::DependentMoves => f.write_str(
                "a combination of moves has the same effect on the \
                 non-wrapping wheels as another move",
            ),
            Self::SharedWheel(wheel) => {
                write!(f, "wheel {wheel} does not wrap, and more than one move turns it")
            }
            Self::Overflow => f.write_str("the numbers in the algebra of the moves are too large"),
        }
    }
}

/// What has been worked out from one lock's moves. It holds for any start, goals and dead ends.
#[derive(Clone)]
pub(crate) struct Derivation(Option<Arc<OwnMoves>>);

struct OwnMoves {
    lock: LockBuf,
    amounts: OnceLock<Amounts>,
    /// The algebra that tables store, in which each amount of a move is a column of its own.
    stored: OnceLock<Result<Vec<u8>, NoClosedForm>>,
    /// The algebra in which all the amounts of a move are one column.
    merged: OnceLock<Result<Vec<u8>, NoClosedForm>>,
    /// The rows without their counts, once they are needed. Any lock has those, unless they
    /// overflow.
    wheel_rows: OnceLock<Result<Echelon, Overflow>>,
}

thread_local! {
    /// Puzzles and questions that come in a row mostly share their lock.
    static LAST: RefCell<Option<Arc<OwnMoves>>> = const { RefCell::new(None) };
}

/// The last lock of any thread, for callers such as Python that start a thread for each question.
static SHARED: Mutex<Option<Arc<OwnMoves>>> = Mutex::new(None);

impl Derivation {
    /// The last lock is remembered, so asking for the same one again derives nothing.
    #[inline]
    pub fn of(lock: Lock<'_>) -> Self {
        if lock.has_default_moves() {
            return Self(None);
        }
        let new = || {
            let (amounts, stored, merged, wheel_rows) = Default::default();
            Arc::new(OwnMoves { lock: lock.into(), amounts, stored, merged, wheel_rows })
        };
        // This never waits, since after a fork nobody would release the mutex.
        let shared = || match SHARED.try_lock() {
            Ok(mut last) => reuse(&mut last, lock, new),
            Err(_) => new(),
        };
        Self(Some(LAST.with_borrow_mut(|last| reuse(last, lock, shared))))
    }

    /// The closed form of a setup of this lock, for a search or a route.
    pub fn closed_form<'a>(&'a self, setup: Setup<'a>) -> Result<ClosedForm<'a>, NoClosedForm> {
        let Some(own) = &self.0 else { return self.stored_form(setup) };
        let amounts = cached(&own.amounts, || Amounts::of(setup.lock));
        if amounts.moves.is_empty() {
            return self.stored_form(setup);
        }
        let bytes = cached(&own.merged, || algebra_of(setup.lock, amounts));
        form_of(setup, bytes.as_ref().map_err(|why| *why)?, amounts.moves.len())
    }

    /// The closed form as a table stores it. Only this one can be listed.
    pub fn stored_form<'a>(&'a self, setup: Setup<'a>) -> Result<ClosedForm<'a>, NoClosedForm> {
        match self.algebra_bytes()? {
            [] => Ok(ClosedForm::new(setup, None)),
            bytes => form_of(setup, bytes, 0),
        }
    }

    /// The algebra as a table stores it. Default moves need none, so theirs is empty.
    pub fn algebra_bytes(&self) -> Result<&[u8], NoClosedForm> {
        let Some(own) = &self.0 else { return Ok(&[]) };
        let bytes = cached(&own.stored, || algebra_of(own.lock.as_lock(), &Amounts::default()));
        bytes.as_deref().map_err(|why| *why)
    }

    /// How moves can turn the wheels, whatever their counts. `None` for default moves, which can
    /// turn them in any way, and if the numbers overflow.
    pub(super) fn wheel_rows(&self) -> Option<&Echelon> {
        let own = self.0.as_ref()?;
        cached(&own.wheel_rows, || wheel_rows_of(own.lock.as_lock())).as_ref().ok()
    }
}

impl System {
    /// The equations of a lock with indexes, if its closed form is exact.
    pub fn of(lock: Lock<'_>) -> Option<Self> {
        Self::if_exact(columns_of(lock, &Amounts::of(lock)).ok()?.0).ok()
    }
}

/// Returns `last` if it is for this lock, and otherwise replaces it.
fn reuse(
    last: &mut Option<Arc<OwnMoves>>,
    lock: Lock<'_>,
    new: impl FnOnce() -> Arc<OwnMoves>,
) -> Arc<OwnMoves> {
    last.take_if(|last| !last.lock.as_lock().has_shape_of(lock));
    last.get_or_insert_with(new).clone()
}

/// Like `get_or_init`, but never waits for another thread's work, which a fork would have ended.
fn cached<T>(cell: &OnceLock<T>, derive: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let derived = derive();
        cell.get_or_init(|| derived)
    })
}

fn form_of<'a>(
    setup: Setup<'a>,
    bytes: &'a [u8],
    any_amounts: usize,
) -> Result<ClosedForm<'a>, NoClosedForm> {
    let (mut algebra, _) = Algebra::read(setup.lock, bytes).expect("it was written for this lock");
    algebra.any_amounts = any_amounts;
    ClosedForm::of_algebra(setup, algebra).ok_or(NoClosedForm::TooManySolutions)
}

fn algebra_of(lock: Lock<'_>, amounts: &Amounts) -> Result<Vec<u8>, NoClosedForm> {
    let (columns, plays) = columns_of(lock, amounts)?;
    if plays.len() > MAX_COLUMNS {
        return Err(NoClosedForm::TooManySolutions);
    }
    let system = System::new(columns)?;
    if system.solutions() > MAX_SOLUTIONS {
        return Err(NoClosedForm::TooManySolutions);
    }
    let (loops, repeats): (Vec<_>, Vec<_>) = system.loops.iter().copied().unzip();
    let rows = (0..lock.width()).chain(loops).map(|place| system.echelon.reduced_row(place));
    let rows = rows.collect::<Result<Vec<_>, _>>()?;
    let bytes = Algebra::write(&system.columns.list, &plays, &repeats, &rows).ok_or(Overflow)?;
    let (algebra, _) = Algebra::read(lock, &bytes).expect("it was just written");
    if algebra.is_safe_from_overflow(lock) { Ok(bytes) } else { Err(NoClosedForm::Overflow) }
}

fn wheel_rows_of(lock: Lock<'_>) -> Result<Echelon, Overflow> {
    let modulus = |wheel| if lock.wraps(wheel) { lock.size(wheel) as i64 } else { 0 };
    let mut echelon = Echelon::new((0..lock.width()).map(modulus).collect());
    for play in useful_moves(lock) {
        echelon.add((0..lock.width()).map(|wheel| (wheel, lock.offset(play, wheel).into())))?;
    }
    Ok(echelon)
}

/// A lock's columns, and the move of each. A move that is among the `amounts` of another has none.
fn columns_of(lock: Lock<'_>, amounts: &Amounts) -> Result<(Columns, Vec<Move>), Overflow> {
    let others = useful_moves(lock).filter(|&play| !amounts.has(lock, play));
    let plays: Vec<Move> = amounts.moves.iter().copied().chain(others).collect();
    let mut rules = Rules::new(lock.tops.into(), lock.wheels().map(Wheel::wraps).collect());
    for (number, &play) in plays.iter().enumerate() {
        // The opposite of a move may be one of its own amounts, which are left out.
        let is_reversible = lock.has(play.opposite())
            || (number < amounts.moves.len() && lock.opposite(play).is_some());
        rules.add_turn((0..lock.width()).map(|wheel| lock.offset(play, wheel)), is_reversible);
    }
    let columns = Columns::new(&rules, amounts.moves.len())?;
    let plays = columns.list.iter().map(|column| plays[column.play]).collect();
    Ok((columns, plays))
}

/// The forward moves that change a code, and can ever be played.
pub(super) fn useful_moves(lock: Lock<'_>) -> impl Iterator<Item = Move> {
    let is_useful = move |&play: &Move| {
        let steps = move |wheel| lock.offset(play, wheel).unsigned_abs() as usize;
        let fits = |wheel| lock.wraps(wheel) || steps(wheel) < lock.size(wheel);
        let turns = |wheel| !steps(wheel).is_multiple_of(lock.size(wheel));
        (0..lock.width()).all(fits) && (0..lock.width()).any(turns)
    };
    lock.moves().filter(|&play| play == Move::forward(play.rule())).filter(is_useful)
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
