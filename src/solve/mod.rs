//! Solves a puzzle of any size without a table. Every front end's `solve` calls this module.

mod big;

use std::sync::Arc;

use either::Either;

use crate::closed_form::System;
use crate::input::{Entry, PuzzleSpec, Reader};
use crate::lock::AnyLock;
use crate::search::SearchCache;
use crate::spec::Case;
use crate::{Answer, Code, Limits, Method, Result, Searcher};

/// Solves one puzzle without a table. It finds a shortest route for the puzzle's target, or from
/// its start to a goal if it has no target. Returns `None` if there is no route.
///
/// The lock may have 2^64 codes or more, with up to 1,024 wheels and moves, if algebra alone can
/// solve it. That requires no dead ends, and no non-wrapping wheel that two moves turn.
///
/// ```
/// let mut board = lockbase::input::PuzzleSpec::default();
/// board.grid = Some("10x10".into());
/// board.start = Some("1".repeat(100).as_str().into());
/// let solution = lockbase::solve(board)?.expect("this board can be solved");
/// assert_eq!(solution.turns, 44);
/// assert_eq!(solution.runs[0], ("r1c1".to_owned(), 1));
/// # Ok::<(), lockbase::Error>(())
/// ```
///
/// # Errors
///
/// The errors of [`PuzzleSpec::build`] and [`Searcher::turns`]. `Invalid` if the puzzle has several
/// targets, or neither a target nor a goal. `Limit` if the lock has 2^64 codes or more and algebra
/// cannot solve it, or finds too many solutions to compare.
pub fn solve(puzzle: PuzzleSpec) -> Result<Option<Solution>> {
    let mut solver = Solver { moves: true, ..Solver::default() };
    let Solved { answer, runs, .. } = solver.only(&Reader::new().build_case(puzzle)?)?;
    Ok(answer.turns().map(|turns| Solution { turns, runs }))
}

/// A shortest route, from [`solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The fewest turns.
    pub turns: u32,
    /// The moves in playing order: each move's name, and the number of times to play it in a row.
    pub runs: Vec<(String, u32)>,
}

/// All that is said of one code. What was not asked for is empty.
#[allow(missing_docs, reason = "it is internal")]
pub struct Solved {
    pub code: String,
    pub answer: Answer,
    pub path: Vec<String>,
    pub runs: Vec<(String, u32)>,
    pub routes: u128,
    pub expanded: u64,
    /// Why there is no route, if algebra shows that.
    pub obstacle: Option<String>,
}

impl Solved {
    fn new(code: String, answer: Answer, expanded: u64) -> Self {
        Self { code, answer, path: vec![], runs: vec![], routes: 0, expanded, obstacle: None }
    }

    /// The name of the move of each turn.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().flat_map(|(name, times)| std::iter::repeat_n(&**name, *times as usize))
    }
}

/// What to find for each code, and how.
#[derive(Default)]
#[allow(missing_docs, clippy::struct_excessive_bools, reason = "each is a flag of the program")]
pub struct Solver {
    pub method: Method,
    pub path: bool,
    pub moves: bool,
    pub simplest: bool,
    pub routes: bool,
    pub obstacles: bool,
    pub limits: Limits,
    pub progress: Option<Arc<dyn Fn(u64) + Send + Sync>>,
    cache: SearchCache,
    /// The searcher of the last case.
    searcher: Option<Searcher>,
    /// The last big lock and its equations, which the next case mostly shares.
    system: Option<(Arc<AnyLock>, System)>,
}

#[allow(clippy::missing_errors_doc, reason = "they fail as `solve` does")]
impl Solver {
    /// Answers a case's targets, or else the start of one with goals, one at a time.
    pub fn each(&mut self, case: &Case) -> Result<impl ExactSizeIterator<Item = Result<Solved>>> {
        if let Some(finished) = self.searcher.take() {
            self.cache.keep(finished);
        }
        let entry = match case {
            Case::Indexed(entry) => entry,
            Case::Big(big) => {
                return self.by_algebra(big.puzzle.clone(), big.targets.clone()).map(Either::Right);
            }
        };
        // Boards in a list are dead ends, and a grid's default goal would hide that nothing is asked.
        let Entry { puzzle, targets, has_start, .. } = entry;
        let is_idle = targets.is_empty() && !has_start;
        let lacks_board = is_idle && puzzle.board.is_some() && puzzle.dead().count() > 0;
        ensure!(
            !lacks_board,
            Invalid,
            "the input has only dead ends; give the board to solve as start"
        );
        if let Some((puzzle, targets)) = self.as_big(entry) {
            return self.by_algebra(puzzle, targets).map(Either::Right);
        }
        let mut searcher =
            Searcher::new(&entry.puzzle).limits(self.limits.clone()).method(self.method);
        if let Some(report) = self.progress.clone() {
            searcher = searcher.progress(move |expanded| report(expanded));
        }
        self.searcher = Some(self.cache.resume(searcher));
        Ok(Either::Left(entry.questions().into_iter().map(|code| self.search(code))))
    }

    /// Answers a case that asks one question.
    pub fn only(&mut self, case: &Case) -> Result<Solved> {
        let mut each = self.each(case)?;
        ensure!(each.len() < 2, Invalid, "target must be one code, and there are several");
        each.next()
            .ok_or_else(|| error!(Invalid, "target must be given, unless the puzzle has a goal"))?
    }

    fn search(&mut self, code: Code) -> Result<Solved> {
        let searcher = self.searcher.as_mut().expect("a case has begun");
        let has_route = self.path || self.moves;
        let route = match has_route {
            true if self.simplest => searcher.simplest_route(code)?,
            true => searcher.route(code)?,
            false => None,
        };
        let answer = match &route {
            Some(route) => Answer::Turns(route.len() as u32),
            None if !has_route => searcher.answer(code)?,
            None if searcher.puzzle().is_deadend(code) => Answer::DeadEnd,
            None => Answer::Unreachable,
        };
        let lock = searcher.puzzle().lock();
        let mut solved = Solved::new(lock.format(code).to_string(), answer, searcher.expanded());
        if let Some(route) = route.as_ref().filter(|_| self.path) {
            solved.path = route.codes().iter().map(|&code| lock.format(code).to_string()).collect();
        }
        if let Some(route) = route.as_ref().filter(|_| self.moves) {
            let named = |(play, times)| (lock.move_name(play).to_string(), times as u32);
            solved.runs = route.runs().map(named).collect();
        }
        if self.routes {
            solved.routes = searcher.count_routes(code)?;
        }
        if self.obstacles && answer == Answer::Unreachable {
            solved.obstacle = searcher.why_unreachable(code);
        }
        Ok(solved)
    }
}
