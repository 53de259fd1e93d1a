//! The base puzzle of all a designer's candidates, and the tables that they share.

use std::sync::Arc;

use super::{Designer, links};
use crate::kernel::{Dense, Job};
use crate::{Code, Limits, Puzzle, Result};

pub(super) struct Base {
    /// It has only the end that is kept: the goals, or else the start.
    pub puzzle: Puzzle,
    /// Its table, if no links and no dead ends are drawn.
    pub table: Option<Arc<Dense>>,
    /// The table of the puzzle without any dead ends, if no links are drawn and a detour is wanted.
    pub free: Option<Arc<Dense>>,
}

impl Base {
    pub fn new(base: &Puzzle, wanted: &Designer) -> Result<Self> {
        let Designer { random_links, random_deadends, min_detour, ref limits, .. } = *wanted;
        let puzzle = with_kept_end(base, wanted)?;
        // This refuses more dead ends than the lock has room for.
        puzzle.clone().random_deadends(random_deadends, 0)?;
        let mut base = Self { puzzle, table: None, free: None };
        if random_links > 0 {
            links::check(base.puzzle.lock(), random_links)?;
            return Ok(base);
        }
        if random_deadends == 0 {
            base.table = Some(Arc::new(Job::new(&base.puzzle, limits).dense()?));
        }
        if min_detour > 0 {
            base.free = Some(free_table(&base.puzzle, limits)?);
        }
        Ok(base)
    }
}

/// Each code's turns with no dead ends.
pub(super) fn free_table(puzzle: &Puzzle, limits: &Limits) -> Result<Arc<Dense>> {
    Job::new(&Puzzle::of(puzzle.setup()), limits).dense().map(Arc::new)
}

pub(super) fn with_kept_end(base: &Puzzle, wanted: &Designer) -> Result<Puzzle> {
    let puzzle = base.clone_within(&wanted.limits)?;
    if wanted.keep_start {
        return puzzle.goal_codes([]);
    }
    // For now it starts at a goal, since random dead ends spare the start.
    let goal = base.get_goals().next().unwrap_or(Code(0));
    puzzle.goal_codes(base.get_goals().chain([goal]))?.start_code(goal)
}
