//! The designer's result: the levels, and the reason if there are too few.

use std::collections::BTreeMap;

use either::Either;

use super::levels::Level;
use super::rejection::Rejection;
use super::stage::Stage;
use super::{Condition, Designer};
use crate::limits::out_of_memory;
use crate::prose::{counted, grouped};
use crate::puzzle::BigPuzzle;
use crate::{Puzzle, Result};

/// The result of [`Designer::run`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Design {
    /// The levels, named `level-1` and so on by default. Each par is confirmed by a table or by an
    /// exact closed form. This list is empty for a lock of 2^64 codes or more, which a `Puzzle`
    /// cannot hold: use [`write_json_lines`](Self::write_json_lines) for such a lock.
    pub levels: Vec<Puzzle>,
    big_levels: Vec<BigPuzzle>,
    /// The par of each level.
    pub pars: Vec<u32>,
    /// How many candidates were tried.
    pub tries: u64,
    /// If there are too few levels, the condition that rejected the most candidates.
    pub obstacle: Option<Condition>,
    /// If there are too few levels, a message that says how many were found and why.
    pub shortfall: Option<String>,
    /// True if there are too few levels and a higher [`Designer::tries`] may find more.
    pub is_out_of_tries: bool,
}

impl Design {
    /// Writes each level as a line of JSON, with its par under the key `expected`.
    ///
    /// # Errors
    ///
    /// The first error of `out`.
    #[cfg(feature = "input")]
    pub fn write_json_lines(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        for (level, &par) in self.levels.iter().zip(&self.pars) {
            level.write_json_expecting(Some(par), out)?;
            writeln!(out)?;
        }
        for (level, &par) in self.big_levels.iter().zip(&self.pars) {
            level.write_json_expecting(par, out)?;
            writeln!(out)?;
        }
        Ok(())
    }

    pub(super) fn empty() -> Self {
        Self {
            levels: Vec::new(),
            big_levels: Vec::new(),
            pars: Vec::new(),
            tries: 0,
            obstacle: None,
            shortfall: None,
            is_out_of_tries: false,
        }
    }

    /// Adds the levels of a stage, and names them.
    pub(super) fn add(&mut self, levels: Vec<Level>, prefix: &str, tries: u64) -> Result<()> {
        self.levels.try_reserve(levels.len()).map_err(|_| out_of_memory())?;
        for Level { puzzle, par, .. } in levels {
            self.pars.push(par);
            let name = format!("{prefix}-{}", self.pars.len());
            match puzzle {
                Either::Left(puzzle) => self.levels.push(puzzle.name(name)),
                Either::Right(puzzle) => self.big_levels.push(BigPuzzle { name, ..puzzle }),
            }
        }
        self.tries += tries;
        Ok(())
    }

    /// Says why the last stage, which has these rejections, made too few levels.
    pub(super) fn fall_short(&mut self, rejections: &Rejections, wanted: &Designer, stage: &Stage) {
        let obstacle = rejections.worst();
        let why = match obstacle {
            Condition::Par => rejections.why_no_par(wanted.keep_start),
            _ => obstacle.to_string(),
        };
        let at_par =
            if wanted.rising { format!(" at par {}", stage.par.start()) } else { String::new() };
        self.obstacle = Some(obstacle);
        self.is_out_of_tries = rejections.has_untried;
        self.shortfall = Some(if rejections.impossible.is_some() && self.pars.is_empty() {
            format!("no level can meet these conditions{at_par}: {why}")
        } else {
            format!(
                "found {} of {} in {}; the main obstacle{at_par}: {why}",
                grouped(self.pars.len() as u64),
                counted(wanted.count as u64, "level"),
                counted(self.tries, "candidate")
            )
        });
    }
}

/// How the candidates of one stage fared.
#[derive(Default)]
pub(super) struct Rejections {
    pub tries: u64,
    pub has_untried: bool,
    /// Why none was tried, if none could pass.
    pub impossible: Option<Rejection>,
    by_condition: BTreeMap<Condition, u64>,
    /// How many could not reach the par, and the highest that they did reach.
    below_par: u64,
    highest_par: Option<u32>,
}

impl Rejections {
    pub fn add(&mut self, rejection: Rejection) {
        let condition = match rejection {
            Rejection::Unmet(condition) => condition,
            Rejection::NoLiveOrigin => Condition::Par,
            Rejection::BelowPar(highest) => {
                self.below_par += 1;
                self.highest_par = self.highest_par.max(Some(highest));
                Condition::Par
            }
        };
        *self.by_condition.entry(condition).or_default() += 1;
    }

    fn worst(&self) -> Condition {
        let worst = self.by_condition.iter().max_by_key(|&(_, count)| count);
        worst.map_or(Condition::Different, |(&condition, _)| condition)
    }

    fn why_no_par(&self, keep_start: bool) -> String {
        let far_end = if keep_start { "goal" } else { "start" };
        match (self.impossible, self.highest_par) {
            (Some(Rejection::NoLiveOrigin), _) if keep_start => {
                "the start is a dead end".to_owned()
            }
            (Some(Rejection::NoLiveOrigin), _) => "every goal is a dead end".to_owned(),
            (Some(_), Some(highest)) => {
                format!("no {far_end} has that par, and the highest is {highest}")
            }
            (Some(_), None) => format!("no {far_end} has that par"),
            (None, Some(highest)) if self.below_par == self.tries => {
                format!("no {far_end} had that par, and the highest found is {highest}")
            }
            (None, _) => format!("too few candidates have a {far_end} of that par"),
        }
    }
}
