//! A puzzle: a lock, dead ends, a start and optional goals.

mod big;
mod bits;
mod deadends;
#[cfg(feature = "input")]
mod json;
mod random;

use std::sync::Arc;

pub(crate) use big::BigPuzzle;
pub(crate) use bits::{Bits, ones};
pub(crate) use deadends::{DeadEnds, is_in};
pub(crate) use random::Random;

use crate::lock::{AnyLock, Setup};
use crate::{Code, Limits, Lock, LockBuf, Result};

pub(crate) const MAX_GOALS: usize = 65_536;

/// A lock, its dead ends, a start and optional goals. Cloning is cheap, because clones share the
/// lock and the dead ends.
///
/// Equality also compares the name and any `meta` data.
///
/// ```
/// use lockbase::{LockBuf, Puzzle};
///
/// let puzzle = Puzzle::new(LockBuf::new(["ABCD"; 3])?)
///     .name("cellar")
///     .start("DAD")?
///     .goals(["CAB"])?
///     .deadends(["BAD", "C*C"])?;
/// assert_eq!(puzzle.get_deadends().count(), 5);
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    lock: Arc<LockBuf>,
    dead: Arc<DeadEnds>,
    pub(crate) start: u64,
    goals: Vec<[u8; 8]>,
    name: String,
    /// The user's own data, as one line of JSON.
    pub(crate) meta: Option<Arc<str>>,
    /// The lock as it was described, if that was by a grid.
    pub(crate) board: Option<Arc<AnyLock>>,
    /// Where it was read from, for messages.
    #[cfg(any(feature = "input", feature = "generate"))]
    pub(crate) location: Option<crate::Location>,
}

impl Puzzle {
    /// Creates a puzzle on the classic lock, starting at `0000`, with no dead ends.
    pub fn classic() -> Self {
        Self::new(LockBuf::classic())
    }

    /// Creates a puzzle that starts at the first label of every wheel, with no dead ends.
    pub fn new(lock: LockBuf) -> Self {
        Self {
            dead: Arc::new(DeadEnds::new(lock.as_lock().codes(), &Limits::new())),
            lock: Arc::new(lock),
            start: 0,
            goals: Vec::new(),
            name: String::new(),
            meta: None,
            board: None,
            #[cfg(any(feature = "input", feature = "generate"))]
            location: None,
        }
    }

    pub(crate) fn of(setup: Setup<'_>) -> Self {
        Self { start: setup.start, goals: setup.goals.into(), ..Self::new(setup.lock.into()) }
    }

    pub(crate) fn with_deadends(self, mut dead: DeadEnds) -> Self {
        dead.settle();
        Self { dead: Arc::new(dead), ..self }
    }

    /// Removes the dead ends, and counts later ones against `limits`.
    pub(crate) fn within(self, limits: &Limits) -> Self {
        Self { dead: Arc::new(DeadEnds::new(self.lock().codes(), limits)), ..self }
    }

    /// Replaces the lock by one that differs only in its moves.
    pub(crate) fn with_moves_of(self, lock: LockBuf) -> Self {
        Self { lock: Arc::new(lock), ..self }
    }

    /// Clones the puzzle, and counts the copy of its dead ends, and any later ones, against
    /// `limits`.
    pub(crate) fn clone_within(&self, limits: &Limits) -> Result<Self> {
        Ok(Self { dead: Arc::new(self.dead.clone_within(limits)?), ..self.clone() })
    }

    /// A clone that holds its dead ends, and not its allowed codes, as work on a whole table needs.
    /// They count against `limits` if they have to be made.
    pub(crate) fn uninverted(&self, limits: &Limits) -> Result<Self> {
        if self.dead.allowed().is_some() { self.clone_within(limits) } else { Ok(self.clone()) }
    }

    /// Adds dead ends. A `*` matches any label, and duplicates are ignored.
    ///
    /// # Errors
    ///
    /// `Invalid` if a string is not a code or a pattern. `Limit` if the dead ends do not fit in
    /// memory.
    pub fn deadends(self, codes: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.edit_deadends(|lock, dead| {
            codes.into_iter().try_for_each(|text| dead.add_pattern(lock, text.as_ref()))
        })
    }

    /// Adds dead ends by their indexes.
    ///
    /// # Errors
    ///
    /// `Invalid` for an index outside the lock. `Limit` if the dead ends do not fit in memory.
    pub fn deadend_codes(self, codes: impl IntoIterator<Item = Code>) -> Result<Self> {
        self.edit_deadends(|lock, dead| {
            codes.into_iter().try_for_each(|code| dead.add(lock.check(code)?))
        })
    }

    /// Removes dead ends. A `*` matches any label, and codes that are not dead ends are ignored.
    ///
    /// ```
    /// let wall = lockbase::Puzzle::classic().deadends(["1***"])?;
    /// let with_gap = wall.remove_deadends(["1234"])?;
    /// assert_eq!(with_gap.get_deadends().count(), 999);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The errors of [`deadends`](Self::deadends).
    pub fn remove_deadends(self, codes: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        self.keeping_all_but(|none| none.deadends(codes))
    }

    /// Removes dead ends by their indexes.
    ///
    /// # Errors
    ///
    /// The errors of [`deadend_codes`](Self::deadend_codes).
    pub fn remove_deadend_codes(self, codes: impl IntoIterator<Item = Code>) -> Result<Self> {
        self.keeping_all_but(|none| none.deadend_codes(codes))
    }

    /// `add` gets the puzzle with no dead ends, and adds those that are to be removed.
    fn keeping_all_but(self, add: impl FnOnce(Self) -> Result<Self>) -> Result<Self> {
        let none = self.clone().within(self.dead.limits());
        let removed = add(none.clone())?;
        none.deadend_codes(self.get_deadends().filter(|&code| !removed.is_deadend(code)))
    }

    pub(crate) fn edit_deadends(
        mut self,
        edit: impl FnOnce(Lock<'_>, &mut DeadEnds) -> Result<()>,
    ) -> Result<Self> {
        let mut dead = match Arc::try_unwrap(self.dead) {
            Ok(dead) if dead.allowed().is_some() => dead.clone_within(dead.limits())?,
            Ok(dead) => dead,
            Err(shared) => shared.clone_within(shared.limits())?,
        };
        dead.order = None;
        edit(self.lock.as_lock(), &mut dead)?;
        dead.settle();
        self.dead = Arc::new(dead);
        Ok(self)
    }

    /// Sets the start.
    ///
    /// # Errors
    ///
    /// `Invalid` if the text is not a code.
    pub fn start(mut self, code: &str) -> Result<Self> {
        self.start = self.lock().parse(code)?.0;
        Ok(self)
    }

    /// Sets the start by its index.
    ///
    /// # Errors
    ///
    /// `Invalid` for an index outside the lock.
    pub fn start_code(mut self, code: Code) -> Result<Self> {
        self.start = self.lock().check(code)?;
        Ok(self)
    }

    /// Sets the goals. This reverses the direction: answers count turns from each code to the
    /// nearest goal, instead of from the start to each code. A goal that is a dead end cannot be
    /// reached.
    ///
    /// # Errors
    ///
    /// `Invalid` for a text that is not a code, and `Limit` for more than 65,536.
    pub fn goals(self, codes: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let goals = codes.into_iter().map(|text| self.lock().parse(text.as_ref()));
        let goals = goals.collect::<Result<Vec<_>>>()?;
        self.goal_codes(goals)
    }

    /// Sets the goals by their indexes.
    ///
    /// # Errors
    ///
    /// `Invalid` for an index outside the lock, and `Limit` for more than 65,536.
    pub fn goal_codes(mut self, codes: impl IntoIterator<Item = Code>) -> Result<Self> {
        let goals = codes.into_iter().map(|code| self.lock().check(code));
        let mut goals = goals.collect::<Result<Vec<_>>>()?;
        goals.sort_unstable();
        goals.dedup();
        ensure!(goals.len() <= MAX_GOALS, Limit, "a puzzle has at most {MAX_GOALS} goals");
        self.goals = goals.iter().map(|goal| goal.to_le_bytes()).collect();
        Ok(self)
    }

    /// Sets the name that the puzzle has in a table file. Unnamed puzzles are numbered from `1`.
    #[must_use]
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Returns the lock.
    #[inline]
    pub fn lock(&self) -> Lock<'_> {
        self.lock.as_lock()
    }

    /// Returns the name, which is empty if none was set.
    pub fn get_name(&self) -> &str {
        &self.name
    }

    /// Returns the start.
    pub fn get_start(&self) -> Code {
        Code(self.start)
    }

    /// Returns the goals in ascending order.
    pub fn get_goals(&self) -> impl ExactSizeIterator<Item = Code> {
        self.setup().goals().map(Code)
    }

    /// Returns the dead ends in ascending order, without duplicates.
    pub fn get_deadends(&self) -> impl Iterator<Item = Code> {
        self.dead.iter().map(Code)
    }

    /// Returns true if `code` is a dead end.
    pub fn is_deadend(&self, code: Code) -> bool {
        code.0 < self.lock().codes() && self.dead.contains(code.0)
    }

    #[inline]
    pub(crate) fn setup(&self) -> Setup<'_> {
        Setup { lock: self.lock(), start: self.start, goals: &self.goals }
    }

    pub(crate) fn dead(&self) -> &DeadEnds {
        &self.dead
    }

    /// Whether every code has the same answer in another puzzle.
    pub(crate) fn has_answers_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self.setup(), other.setup()];
        ours.lock.has_shape_of(theirs.lock)
            && ours.has_goals() == theirs.has_goals()
            && ours.origins().eq(theirs.origins())
            && self.dead == other.dead
    }

    /// The origins that are not dead ends.
    pub(crate) fn live_origins(&self) -> impl Iterator<Item = u64> {
        self.setup().origins().filter(|&code| !self.dead.contains(code))
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.setup() == other.setup()
            && (&self.name, &self.meta, &self.dead) == (&other.name, &other.meta, &other.dead)
    }
}

impl Eq for Puzzle {}
