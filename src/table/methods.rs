//! All the public methods of [`Table`], grouped by task. Longer algorithms are in other modules.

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
    /// Returns the fewest turns, or `None` if there is no route. Use [`answer`](Self::answer) to
    /// get the reason.
    #[inline]
    pub fn turns(&self, code: Code) -> Option<u32> {
        answer_of(self.value(code.0)).turns()
    }

    /// Returns the fewest turns, or the reason that there is no route.
    #[inline]
    pub fn answer(&self, code: Code) -> Answer {
        match answer_of(self.value(code.0)) {
            Answer::Unreachable if code.0 >= self.lock().codes() => Answer::OutsideLock,
            answer => answer,
        }
    }

    /// Returns the fewest turns from one code to another, ignoring any goal, or `None` if there is
    /// no route or an index is outside the lock.
    ///
    /// This works on any table with no dead ends, at most one goal, and only wrapping wheels. For
    /// other puzzles, generate a file with `Sets::all_pairs`, and call this method on any of its
    /// tables.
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
    /// `Unsupported` if the table cannot count from another start. `Damaged` if the table for
    /// `from` is damaged.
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
    /// Returns the next move from `code` toward the nearest goal, or toward the start if the table
    /// has no goals. Returns `None` if the code is already there or has no route.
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
    /// `Unsupported` with one-way moves and no goals, because the moves back to the start cannot be
    /// played. `Damaged` if the table's answers are inconsistent.
    pub fn hint(&self, code: Code) -> Result<Option<Step>> {
        let step = self.best_moves(code)?.next();
        let is_lost = step.is_none() && self.turns(code).is_some_and(|turns| turns > 0);
        let shown = self.lock().format(code);
        ensure!(!is_lost, Damaged, "the table is damaged: no route leads to {shown}");
        Ok(step)
    }

    /// Like [`hint`](Self::hint), but prefers to repeat the move `last` if that is also a best
    /// move. A player who follows these hints switches moves far less often.
    ///
    /// # Errors
    ///
    /// The errors of [`hint`](Self::hint).
    pub fn hint_after(&self, code: Code, last: Move) -> Result<Option<Step>> {
        match self.best_moves(code)?.find(|step| step.play == last) {
            Some(step) => Ok(Some(step)),
            None => self.hint(code),
        }
    }

    /// Returns every move that would be a valid [`hint`](Self::hint). It does not allocate.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.table()?.best_moves(lockbase::Code(5001))?.count(), 3);
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// `Unsupported` with one-way moves and no goals, because the moves back to the start cannot be
    /// played.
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

    /// Returns one shortest route in playing order, or `None` if there is no route. The route
    /// repeats each move for as long as it can, so that it is short to write down.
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
    /// `Damaged` if the table's answers are inconsistent.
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

    /// Like [`route`](Self::route), but returns the steps one at a time, without allocating. The
    /// first step is the one at `code`, so the steps come in playing order if the table has goals,
    /// and in reverse order if not.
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
    /// `Limit` if the routes do not fit in memory. `Damaged` if the table's answers are
    /// inconsistent.
    #[cfg(feature = "std")]
    pub fn routes(&self, codes: &[Code]) -> Result<Routes> {
        Routes::in_table(self, codes)
    }

    /// Like [`route`](Self::route), but returns a shortest route with the fewest runs. A run is one
    /// move played repeatedly.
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
    /// `Limit` if the search needs too much memory. `Damaged` if the table's answers are
    /// inconsistent.
    #[cfg(feature = "std")]
    pub fn simplest_route(&self, code: Code) -> Result<Option<Route>> {
        routes::simplest_in(self, code, &|_| Ok(()))
    }

    /// Returns the exact number of shortest routes, which is 0 if there is no route.
    ///
    /// # Errors
    ///
    /// `Limit` if there are 2^128 routes or more, or if counting needs too much memory.
    #[cfg(feature = "std")]
    pub fn count_routes(&self, code: Code) -> Result<u128> {
        routes::count_in(self, code, &|_| Ok(()))?.exact_or_error()
    }
}

/// # The puzzle
impl<'a> Table<'a> {
    /// Returns the lock, which parses and formats this table's codes.
    #[inline]
    pub fn lock(&self) -> Lock<'a> {
        self.setup.lock
    }

    /// Returns the set's name. It is empty if the table was not chosen as one of the file's named
    /// sets.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Returns the start.
    pub fn start(&self) -> Code {
        Code(self.setup.start)
    }

    /// Returns the goals in ascending order. A table that counts from the start has none.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = Code> + use<'a> {
        self.setup.goals().map(Code)
    }

    /// Returns the par, which is the answer for the start, or `None` if the table has no goals.
    pub fn par(&self) -> Option<Answer> {
        self.setup.has_goals().then(|| self.answer(self.start()))
    }

    /// Returns the number of dead ends.
    pub fn deadend_count(&self) -> u64 {
        self.record.deadends
    }

    /// Returns the dead ends, in no particular order. This reads the whole table.
    #[cfg(feature = "std")]
    pub fn deadends(&self) -> impl Iterator<Item = Code> {
        self.cells.deadends().map(|code| self.own_code(code))
    }

    /// Returns the puzzle that this table answers.
    ///
    /// # Errors
    ///
    /// `Limit` if the dead ends do not fit in memory.
    #[cfg(feature = "std")]
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        Puzzle::of(self.setup).within(self.limits).name(self.name).deadend_codes(self.deadends())
    }
}

/// # Games
impl Table<'_> {
    /// Picks distinct codes of a given difficulty, uniformly at random and in random order. If too
    /// few codes match, it returns all of them.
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
    /// `Limit` for a compact table of more than 2^32 codes, or if picking needs too much memory.
    #[cfg(feature = "std")]
    pub fn pick(&self, pick: &Pick) -> Result<Vec<Code>> {
        pick::many::draw(self, pick)
    }

    /// Returns the first code that `pick` would return, without allocating, or `None` if no code
    /// matches.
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
    /// lock with custom moves and dead ends, unless the table stores an exact closed form; use
    /// `pick` for such a table.
    pub fn pick_one(&self, pick: &Pick) -> Result<Option<Code>> {
        pick::draw_one(self, pick)
    }

    /// Plays a player's attempt from `start`, and reports whether it wins in the fewest turns.
    ///
    /// In a string, turns are separated by spaces, arrows, quotes, brackets or any of `,;.|`. List
    /// numbers, bullets, and Markdown's bold and italic are skipped. A word that could be a move or
    /// a code is read as a move, unless another word in the attempt can only be a code. Any other
    /// word is an illegal turn, and so are repeat counts such as `x5` that add up to more than a
    /// million.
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

    /// Like [`flaw`](Self::flaw), but also reports a set with no goal and, unless `allow_stuck` is
    /// true, a level in which a player can get stuck.
    ///
    /// ```
    /// let file = lockbase::builtin("classic")?;
    /// assert_eq!(file.table()?.level_flaw(false)?, Some(lockbase::Flaw::NoGoal));
    /// # Ok::<(), lockbase::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With one-way moves, finding stuck codes generates a second table, which can fail like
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

    /// Returns the table's [`summary`](Self::summary) and, if it has goals, the statistics of play
    /// from its start.
    ///
    /// # Errors
    ///
    /// The errors of [`summary`](Self::summary), [`count_routes`](Self::count_routes) and
    /// [`level_flaw`](Self::level_flaw).
    #[cfg(feature = "generate")]
    pub fn stats(&self) -> Result<crate::Stats> {
        Ok(crate::Stats { summary: self.summary()?, audit: stats::audit::of(self)? })
    }
}

/// # Every answer
#[cfg(feature = "std")]
impl Table<'_> {
    /// Counts how many codes take each number of turns.
    ///
    /// A compact table with default moves is counted by formula, at any size. So is a compact table
    /// like that of 7 x 7 Lights Out, which has no dead ends, only wrapping wheels, and one
    /// solution for each code. Other compact tables are counted code by code, up to 2^32 codes.
    ///
    /// # Errors
    ///
    /// `Damaged` if an answer is impossibly large. `Limit` if counting needs too much memory, or if
    /// there are too many codes and no formula applies.
    pub fn summary(&self) -> Result<Summary> {
        Ok(stats::summary::of_cells(self)?.seen_from(self))
    }

    /// Returns every code with its fewest turns, in ascending order of code.
    ///
    /// # Errors
    ///
    /// `Limit` for a compact table of more than 2^32 codes, or if listing a compact table requires
    /// a search that does not fit in memory.
    pub fn answers(&self) -> Result<impl Iterator<Item = (Code, Option<u32>)>> {
        Ok(Scan::new(self)?.into_answers())
    }

    /// Returns every answer, indexed by code, with -1 for no route.
    ///
    /// # Errors
    ///
    /// The errors of [`answers`](Self::answers), and `Limit` if the answers do not fit in memory.
    #[cfg(feature = "generate")]
    pub fn to_vec(&self) -> Result<Vec<i32>> {
        crate::export::arrays::of(self)
    }

    /// Writes every answer to a file, replacing it atomically like
    /// [`replace_file`](crate::replace_file).
    ///
    /// # Errors
    ///
    /// The errors of [`answers`](Self::answers). `Limit`, before anything is written, if the file
    /// cannot fit on the disk, and `Io` if writing fails.
    #[cfg(all(feature = "generate", not(target_family = "wasm")))]
    pub fn export(&self, format: crate::Export, path: impl AsRef<std::path::Path>) -> Result<()> {
        crate::export::files::write(self, format, path.as_ref())
    }

    /// Returns an SVG distance map and histogram, with `route` drawn on the map if it is given.
    ///
    /// # Errors
    ///
    /// The errors of [`summary`](Self::summary).
    pub fn plot(&self, route: Option<&Route>) -> Result<String> {
        plot::of(self, route)
    }

    /// The largest number of codes for which [`plot`](Self::plot) draws a map. A larger lock gets
    /// only the histogram.
    pub const MAX_PLOTTED: u64 = 1 << 17;
}

/// # Limits and storage
impl<'a> Table<'a> {
    /// Returns this table with `limits` instead of its file's limits. Methods that take long or use
    /// much memory can then fail with `Limit` or `Cancelled`.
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

    /// Returns how the answers are stored.
    pub fn layout(&self) -> Layout {
        self.cells.layout()
    }

    /// Returns the size of the stored answers in bytes.
    pub fn size(&self) -> u64 {
        self.record.length
    }

    /// Returns the index of the table's class in its file. Sets of one class share their stored
    /// answers.
    pub fn class(&self) -> usize {
        self.class as usize
    }

    /// Tests the table against its checksum, on all threads if it is large. Only a table from an
    /// `_unchecked` function needs this.
    ///
    /// # Errors
    ///
    /// `Damaged` if the checksum does not match.
    pub fn check(&self) -> Result<()> {
        check_cells(self.class, &self.record, self.bytes)
    }

    /// Checks that a mapped file's size and modification time have not changed since it was opened.
    /// A table in memory always passes.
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
