//! Everything that a [`Table`] can be asked, by task. The longer work is in other modules.

use super::walk::Walk;
use super::{Table, check_cells};
use crate::format::answer_of;
use crate::lock::Cursor;
use crate::{Answer, Code, Flaw, Layout, Lock, Move, Pick, Result, Step, pick};
#[cfg(feature = "std")]
use {
    super::{Routes, Scan},
    crate::{Grade, Limits, Played, Puzzle, Route, Summary, grade, plot, routes, stats},
};

/// # Lookups
///
/// Each takes constant time, and none allocates.
impl Table<'_> {
    /// The fewest turns, or `None` if there is no route. [`answer`](Self::answer) says why not.
    #[inline]
    pub fn turns(&self, code: Code) -> Option<u32> {
        answer_of(self.value(code.0)).turns()
    }

    /// The fewest turns, or why there is no route.
    #[inline]
    pub fn answer(&self, code: Code) -> Answer {
        match answer_of(self.value(code.0)) {
            Answer::Unreachable if code.0 >= self.lock().codes() => Answer::OutsideLock,
            answer => answer,
        }
    }

    /// The fewest turns from any start to any code, or `None` if there is no route or an index is
    /// outside the lock.
    ///
    /// An ordinary table can tell if it has no dead ends, at most one goal, and wheels that all wrap.
    /// For any other puzzle, ask any one set of a file of all pairs.
    ///
    /// ```
    /// use lockbase::{Generator, Puzzle};
    ///
    /// let file = Generator::new().build([Puzzle::classic()])?;
    /// let table = file.table()?;
    /// let (from, to) = (table.lock().parse("0300")?, table.lock().parse("0509")?);
    /// assert_eq!(table.turns_between(from, to)?, Some(3));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` for any other table, and `Damaged` if the cells for that start are.
    #[inline]
    pub fn turns_between(&self, from: Code, to: Code) -> Result<Option<u32>> {
        if from.max(to).0 >= self.lock().codes() {
            return Ok(None);
        }
        Ok(answer_of(self.value_between(from.0, to.0)?).turns())
    }

    /// Like [`turns`](Self::turns), but faster for many codes.
    ///
    /// # Panics
    ///
    /// If the two slices differ in length.
    pub fn turns_many(&self, codes: &[Code], out: &mut [Option<u32>]) {
        assert_eq!(codes.len(), out.len(), "every code needs one place for its answer");
        self.look_up(codes.iter().map(|code| code.0), out);
    }
}

/// # Hints and routes
impl<'a> Table<'a> {
    /// The next move from `code` toward the nearest goal, or back toward the start of a table
    /// without goals. `None` if the code is already there or has no route.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let table = file.table()?;
    /// let lock = table.lock();
    /// let hint = table.hint(lock.parse("0009")?)?.unwrap();
    /// assert_eq!(lock.move_name(hint.play).to_string(), "4+");
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` with one-way moves and no goals, since the way back cannot be played.
    /// `Damaged` if the cells lead nowhere.
    pub fn hint(&self, code: Code) -> Result<Option<Step>> {
        let step = self.best_moves(code)?.next();
        let is_lost = step.is_none() && self.turns(code).is_some_and(|turns| turns > 0);
        let shown = self.lock().format(code);
        ensure!(!is_lost, Damaged, "the table is damaged: no route leads to {shown}");
        Ok(step)
    }

    /// Like [`hint`](Self::hint), but it repeats the `last` move for as long as that is a best one.
    /// Following such hints takes far fewer runs.
    ///
    /// # Errors
    ///
    /// As [`hint`](Self::hint).
    pub fn hint_after(&self, code: Code, last: Move) -> Result<Option<Step>> {
        match self.best_moves(code)?.find(|step| step.play == last) {
            Some(step) => Ok(Some(step)),
            None => self.hint(code),
        }
    }

    /// Every move that leads one turn nearer. It needs no heap.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.table()?.best_moves(lockbase::Code(5001))?.count(), 3);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` with one-way moves and no goals, since the way back cannot be played.
    pub fn best_moves(&self, code: Code) -> Result<impl Iterator<Item = Step>> {
        self.setup.check_has_hints()?;
        let backward = !self.setup.has_goals();
        let nearer = self.turns(code).and_then(|turns| turns.checked_sub(1));
        let cursor = Cursor::new(self.lock(), code.0);
        Ok(self.lock().moves().filter_map(move |play| {
            let play = if backward { play.opposite() } else { play };
            let nearer = nearer?;
            let to = cursor.peek(play).filter(|&to| self.value(to) == nearer)?;
            Some(Step::traced(code.0, play, to, false))
        }))
    }

    /// One shortest route in playing order, or `None` if the code has none. It repeats a move for
    /// as long as it can, so that it is short to write down.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let route = file.table()?.route(lockbase::Code(202))?.unwrap();
    /// assert_eq!(route.to_string(), "0000 0001 0002 9002 9102 9202 0202");
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Damaged` if the cells lead nowhere.
    #[cfg(feature = "std")]
    pub fn route(&self, code: Code) -> Result<Option<Route>> {
        let Some(turns) = self.turns(code) else { return Ok(None) };
        if self.layout() == Layout::Compact && !crate::IS_SMALL_BUILD {
            let mut cursor = Cursor::new(self.lock(), code.0);
            let mut trail = crate::lock::Trail::default();
            let play = |_, play| cursor.play(play).unwrap_or(u64::MAX);
            if self.play_solution(code, turns, &mut trail, play) {
                return Ok(Some(Route::of(self.lock(), trail)));
            }
        }
        let mut descent = crate::lock::Descent::new(self.setup, code, turns);
        let steps = core::iter::from_fn(|| match self.limits.poll() {
            Ok(()) => descent.next(|code| self.value(code)),
            Err(cancelled) => Some(Err(cancelled)),
        });
        Route::new(self.setup, code, turns, steps).map(Some)
    }

    /// The steps of that route with no heap, beginning with the one at `code`. With goals that is
    /// playing order. Without goals, the step that is played last comes first.
    pub fn walk(&self, code: Code) -> Walk<'a> {
        Walk::new(*self, code)
    }

    /// Like [`route`](Self::route) for many codes, but several times as fast and on all threads.
    ///
    /// ```
    /// use lockbase::Code;
    ///
    /// let file = lockbase::builtin("classic")?;
    /// let routes = file.table()?.routes(&[Code(2), Code(201), Code(9)])?;
    /// assert_eq!(routes.codes(), [0, 1, 2, 0, 9].map(Code));
    /// assert!(routes.iter().map(|(_codes, moves)| moves.len()).eq([2, 0, 1]));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` if the routes do not fit in memory, and `Damaged` if the cells lead nowhere.
    #[cfg(feature = "std")]
    pub fn routes(&self, codes: &[Code]) -> Result<Routes> {
        Routes::in_table(self, codes)
    }

    /// Among a code's shortest routes, one with the fewest runs. `None` if it has no route.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let route = file.table()?.simplest_route(lockbase::Code(202))?.unwrap();
    /// assert_eq!((route.len(), route.runs().count()), (6, 3));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` if finding it needs too much memory, and `Damaged` if the cells lead nowhere.
    #[cfg(feature = "std")]
    pub fn simplest_route(&self, code: Code) -> Result<Option<Route>> {
        routes::simplest_in(self, code, &|_| Ok(()))
    }

    /// How many shortest sequences of moves a code has, exactly. It is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` if they are 2^128 or more, or if counting needs too much memory.
    #[cfg(feature = "std")]
    pub fn count_routes(&self, code: Code) -> Result<u128> {
        routes::count_in(self, code, &|_| Ok(()))?.exact_or_error()
    }
}

/// # The puzzle
impl<'a> Table<'a> {
    /// The lock, which parses and formats this table's codes.
    #[inline]
    pub fn lock(&self) -> Lock<'a> {
        self.setup.lock
    }

    /// The set's name. It is empty for a table that was not chosen from the listed sets.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The start.
    pub fn start(&self) -> Code {
        Code(self.setup.start)
    }

    /// The goals in ascending order. A table that counts from the start has none.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Code> + use<'a> {
        self.setup.goals().map(Code)
    }

    /// A level's par, which is the answer for its start. A table with no goals has none.
    pub fn par(&self) -> Option<Answer> {
        self.setup.has_goals().then(|| self.answer(self.start()))
    }

    /// How many dead ends there are.
    pub fn deadend_count(&self) -> u64 {
        self.record.deadends
    }

    /// The dead ends, each once and in any order. Listing them reads all the cells.
    #[cfg(feature = "std")]
    pub fn deadends(&self) -> impl Iterator<Item = Code> {
        self.cells.deadends().map(|code| self.own_code(code))
    }

    /// The puzzle that this table answers.
    ///
    /// # Errors
    ///
    /// `Limit` if its dead ends are too many to hold.
    #[cfg(feature = "std")]
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        Puzzle::of(self.setup).within(self.limits).name(self.name).deadend_codes(self.deadends())
    }
}

/// # Games
impl Table<'_> {
    /// Draws different codes of a given difficulty, uniformly and in random order. If too few fit,
    /// it returns them all.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// let codes = file.table()?.pick(&lockbase::Pick::new(6..=6).min_detour(2))?;
    /// assert_eq!(codes, [lockbase::Code(202)]);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes, or if the draw needs too much memory.
    #[cfg(feature = "std")]
    pub fn pick(&self, pick: &Pick) -> Result<Vec<Code>> {
        pick::many::draw(self, pick)
    }

    /// The code that `pick` would draw first, with no heap. `None` if no code fits.
    ///
    /// ```
    /// let day = 20_447;
    /// let file = lockbase::builtin("classic")?;
    /// let table = file.table()?;
    /// let daily = table.pick_one(&lockbase::Pick::new(8..=12).seed(day))?.unwrap();
    /// assert!((8..=12).contains(&table.turns(daily).unwrap()));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes. `Unsupported` for a `min_detour` on a
    /// lock with its own moves and dead ends, unless the table stores an exact closed form. `pick`
    /// can search for such detours.
    pub fn pick_one(&self, pick: &Pick) -> Result<Option<Code>> {
        pick::draw_one(self, pick)
    }

    /// Plays an attempt from `start`, and judges it by where it ends.
    ///
    /// In text, turns are separated by spaces, arrows, quotes, brackets or any of `,;.|`. The
    /// numbers and bullets of a list are skipped, and so is Markdown's bold and italic. A word that
    /// is both a move and a code is the move, unless another word is only a code. A word that is
    /// neither is an illegal turn. So is a count, such as `x5`, that takes the sum of the counts past
    /// a million.
    ///
    /// ```
    /// use lockbase::Verdict;
    ///
    /// let file = lockbase::builtin("gears")?;
    /// let level = file.table()?;
    /// let best = level.grade(level.start(), ["left x2, middle x5, left x5, right x2"])?;
    /// assert_eq!((best.verdict, best.turns, best.mistake), (Verdict::Optimal, 14, None));
    ///
    /// let guess = level.grade(level.start(), ["left", "up"])?;
    /// assert_eq!((guess.verdict, guess.turns, guess.mistake), (Verdict::Illegal, 1, Some(1)));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` if the table has no goals, and `Invalid` for a start outside the lock.
    #[cfg(feature = "std")]
    pub fn grade<'t>(
        &self,
        start: Code,
        attempt: impl IntoIterator<Item: Into<Played<'t>>>,
    ) -> Result<Grade> {
        grade::judge(self, start, attempt.into_iter().map(Into::into))
    }

    /// Returns a flaw if the level cannot be won or starts solved. The stricter `level_flaw` needs
    /// the feature `generate`.
    pub fn flaw(&self) -> Option<Flaw> {
        match self.par()?.turns() {
            Some(0) => Some(Flaw::StartsSolved),
            Some(_) => None,
            None => Some(Flaw::Unwinnable),
        }
    }

    /// Returns what makes this set unfit to ship as a level: a [`flaw`](Self::flaw), no goal, or
    /// unless `allow_stuck`, a code that a player can reach and never win from.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.table()?.level_flaw(false)?, Some(lockbase::Flaw::NoGoal));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With one-way moves, finding stuck codes takes a second table, so as
    /// [`Generator::build`](crate::Generator::build).
    #[cfg(feature = "generate")]
    pub fn level_flaw(&self, allow_stuck: bool) -> Result<Option<Flaw>> {
        let flaw = if self.setup.has_goals() { self.flaw() } else { Some(Flaw::NoGoal) };
        if flaw.is_some() || allow_stuck {
            return Ok(flaw);
        }
        let (stuck, _) = stats::audit::stuck(self)?;
        Ok((stuck > 0).then_some(Flaw::Stuck))
    }

    /// The table's [`summary`](Self::summary) and, if it has goals, how it plays from its start.
    ///
    /// # Errors
    ///
    /// As [`summary`](Self::summary), [`count_routes`](Self::count_routes) and
    /// [`level_flaw`](Self::level_flaw).
    #[cfg(feature = "generate")]
    pub fn stats(&self) -> Result<crate::Stats> {
        Ok(crate::Stats { summary: self.summary()?, audit: stats::audit::of(self)? })
    }
}

/// # Every answer
#[cfg(feature = "std")]
impl Table<'_> {
    /// Counts the codes at each number of turns, exactly.
    ///
    /// A compact table is counted by formula, whatever its size, if it has default moves. So is one
    /// with no dead ends whose wheels all wrap and whose codes each have one solution, as with 7 x 7
    /// lights. Any other is counted code by code, up to 2^32 codes.
    ///
    /// # Errors
    ///
    /// `Damaged` if a cell holds more turns than a table of this size could. `Limit` if the
    /// count does not fit in memory, or the codes are too many and have no formula.
    pub fn summary(&self) -> Result<Summary> {
        Ok(stats::summary::of_cells(self)?.seen_from(self))
    }

    /// Every code with its turns, in ascending order.
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes, or for one whose many solutions call
    /// for a search that does not fit in memory.
    pub fn answers(&self) -> Result<impl Iterator<Item = (Code, Option<u32>)>> {
        Ok(Scan::new(self)?.into_answers())
    }

    /// Every answer, indexed by code, with -1 where there is no route.
    ///
    /// # Errors
    ///
    /// As [`answers`](Self::answers), and `Limit` if they do not fit in memory.
    #[cfg(feature = "generate")]
    pub fn to_vec(&self) -> Result<Vec<i32>> {
        crate::export::arrays::of(self)
    }

    /// Writes every answer to a file, as [`replace_file`](crate::replace_file) does.
    ///
    /// # Errors
    ///
    /// As [`answers`](Self::answers). `Limit`, before anything is written, if the file cannot fit
    /// on the disk, and `Io` if writing fails.
    #[cfg(all(feature = "generate", not(target_family = "wasm")))]
    pub fn export(&self, format: crate::Export, path: impl AsRef<std::path::Path>) -> Result<()> {
        crate::export::files::write(self, format, path.as_ref())
    }

    /// Draws a distance map and a histogram as SVG, with one of this table's routes if one is
    /// given.
    ///
    /// # Errors
    ///
    /// As [`summary`](Self::summary).
    pub fn plot(&self, route: Option<&Route>) -> Result<String> {
        plot::of(self, route)
    }

    /// The plot of a lock with more codes than this has the histogram only.
    pub const MAX_PLOTTED: u64 = 1 << 17;
}

/// # Limits and storage
impl<'a> Table<'a> {
    /// This table, working within `limits` instead of those of its file. Any method that may take
    /// long or use much memory then fails as `Limit` or `Cancelled` if they say so.
    ///
    /// ```
    /// use lockbase::{ErrorKind, Limits};
    ///
    /// let file = lockbase::builtin("classic")?;
    /// let limits = Limits::new().max_memory(1000);
    /// let refused = file.table()?.limits(&limits).to_vec();
    /// assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    #[cfg(feature = "std")]
    #[must_use]
    pub fn limits(self, limits: &'a Limits) -> Self {
        Self { limits, ..self }
    }

    /// How the cells are stored.
    pub fn layout(&self) -> Layout {
        self.cells.layout()
    }

    /// The size of the cells in bytes.
    pub fn size(&self) -> u64 {
        self.record.length
    }

    /// The number of the class in its file. Sets of one class share their cells.
    pub fn class(&self) -> usize {
        self.class as usize
    }

    /// Checks the cells against their CRC, on all threads for a large table. Only a table from one
    /// of the `_unchecked` functions needs this.
    ///
    /// # Errors
    ///
    /// `Damaged` if they differ.
    pub fn check(&self) -> Result<()> {
        check_cells(self.class, &self.record, self.bytes)
    }

    /// Checks that the table's mapped file has the size and the modification time that it had when
    /// it was opened. A table in memory always passes.
    ///
    /// # Errors
    ///
    /// `Io` if the file has changed. The table must not be used after that.
    #[inline]
    pub fn check_unchanged(&self) -> Result<()> {
        #[cfg(feature = "mmap")]
        if let Some(watch) = self.watch {
            return watch.check_unchanged();
        }
        Ok(())
    }
}
