//! Tries one candidate: tests the cheap conditions first, and confirms the level if it passes.

use std::sync::Arc;

use super::base::{Base, free_table};
use super::candidate::Candidate;
use super::far_ends::FarEnds;
use super::levels::Level;
use super::placing::Placer;
use super::rejection::Rejection;
use super::stage::Stage;
use super::{Condition, Designer, links};
use crate::hash::{fold, mix};
use crate::kernel::{Dense, Job};
use crate::limits::Claim;
use crate::puzzle::Random;
use crate::routes::Question;
use crate::{Code, Generator, Puzzle, Result, stats};

pub(super) enum Judgement {
    Passed(Level),
    Failed(Rejection),
}

pub(super) fn unmet(condition: Condition) -> Judgement {
    Judgement::Failed(Rejection::Unmet(condition))
}

/// Makes and judges the candidates of one stage, each by its number.
pub(super) struct Trial<'a> {
    wanted: &'a Designer,
    base: &'a Base,
    stage: Stage,
    /// If candidates differ only in their far ends: all of those that would do, in a seeded order.
    listed: Option<Vec<u64>>,
    _claim: Claim,
}

impl<'a> Trial<'a> {
    pub fn new(wanted: &'a Designer, base: &'a Base, stage: Stage) -> Result<Self> {
        let mut claim = wanted.limits.empty_claim();
        let mut listed = None;
        if wanted.place_deadends == 0
            && let Some(far_ends) = shared_far_ends(wanted, base, &stage)
        {
            let codes = listed.insert(Vec::new());
            claim.reserve(codes, far_ends.count() as usize, "listing the starts")?;
            codes.extend(far_ends.iter());
            codes.sort_unstable_by_key(|&code| fold(mix(stage.seed), code));
        }
        Ok(Self { wanted, base, stage, listed, _claim: claim })
    }

    /// Why no candidate can pass, if that is plain from the outset.
    pub fn impossible(&self) -> Option<Rejection> {
        let Self { wanted, base, stage, .. } = self;
        let Stage { par, .. } = stage;
        if base.puzzle.live_origins().next().is_none() {
            return Some(Rejection::NoLiveOrigin);
        }
        if let Some(far_ends) = shared_far_ends(wanted, base, stage)
            && far_ends.count() == 0
            && !par.is_empty()
        {
            return Some(far_ends.why_none());
        }
        let dead = base.puzzle.dead().count() + wanted.random_deadends;
        let live = base.puzzle.lock().codes() - dead;
        if u64::from(*par.start()) >= live {
            return Some(Rejection::Unmet(Condition::Par));
        }
        stage.contradiction(wanted, dead > 0 || wanted.place_deadends > 0)
    }

    /// How many candidates there are to try.
    pub fn candidates(&self) -> u64 {
        self.listed.as_ref().map_or(u64::MAX, |codes| codes.len() as u64)
    }

    pub fn judge(&self, number: u64) -> Result<Judgement> {
        let Self { wanted, base, stage, .. } = self;
        wanted.limits.poll()?;
        if let (Some(codes), Some(table)) = (&self.listed, &base.table) {
            let far_end = codes[number as usize];
            let puzzle = base.puzzle.clone();
            return self.judge_routes(Candidate { puzzle, table: table.clone(), far_end });
        }

        let random = &mut Random::new(fold(mix(stage.seed), number));
        let puzzle = self.draw_puzzle(random)?;
        let table = self.table_of(&puzzle)?;
        let free = self.free_table_of(&puzzle, &table)?;
        let far_ends = FarEnds::new(wanted, &stage.par, &table, &free);
        let Some(far_end) = far_ends.draw(random) else {
            return Ok(Judgement::Failed(far_ends.why_none()));
        };
        let mut candidate = Candidate { puzzle, table, far_end };
        if wanted.place_deadends > 0 {
            let with_detour = free.cells().get(far_end).saturating_add(wanted.min_detour);
            self.place_deadends(&mut candidate, with_detour, random)?;
            if let Some(rejection) = self.fault_of_par(candidate.par(), with_detour) {
                return Ok(Judgement::Failed(rejection));
            }
        }
        self.judge_routes(candidate)
    }

    fn draw_puzzle(&self, random: &mut Random) -> Result<Puzzle> {
        let Designer { random_links, random_deadends, .. } = *self.wanted;
        let mut puzzle = self.base.puzzle.clone();
        if random_links > 0 {
            let lock = links::invent(puzzle.lock(), random_links, random)?;
            puzzle = puzzle.with_moves_of(lock);
        }
        if random_deadends > 0 {
            puzzle = puzzle.random_deadends(random_deadends, random.below(u64::MAX))?;
        }
        Ok(puzzle)
    }

    fn table_of(&self, puzzle: &Puzzle) -> Result<Arc<Dense>> {
        if let Some(shared) = &self.base.table {
            return Ok(shared.clone());
        }
        let most_turns = *self.stage.par.end();
        Job { most_turns, ..Job::new(puzzle, &self.wanted.limits) }.dense().map(Arc::new)
    }

    /// The turns from which detours are counted. Where none matters, the puzzle's own will do.
    fn free_table_of(&self, puzzle: &Puzzle, table: &Arc<Dense>) -> Result<Arc<Dense>> {
        match &self.base.free {
            Some(shared) => Ok(shared.clone()),
            None if self.wanted.min_detour == 0 || puzzle.dead().count() == 0 => Ok(table.clone()),
            None => free_table(puzzle, &self.wanted.limits),
        }
    }

    /// Tries to raise the par into its range, and to at least `with_detour`.
    fn place_deadends(
        &self,
        candidate: &mut Candidate,
        with_detour: u32,
        random: &mut Random,
    ) -> Result<()> {
        let mut placer = Placer::new(candidate, self.wanted.place_deadends, &self.wanted.limits);
        while candidate.par() < with_detour.max(*self.stage.par.start()) {
            if !placer.block_a_layer(candidate, random)? {
                break;
            }
        }
        Ok(())
    }

    fn fault_of_par(&self, par: u32, with_detour: u32) -> Option<Rejection> {
        if par < with_detour {
            Some(Rejection::Unmet(Condition::Detour))
        } else if par < *self.stage.par.start() {
            Some(Rejection::BelowPar(par))
        } else if par > *self.stage.par.end() {
            Some(Rejection::Unmet(Condition::Par))
        } else {
            None
        }
    }

    /// Tests the conditions that are left once a candidate has its par and its detour.
    fn judge_routes(&self, candidate: Candidate) -> Result<Judgement> {
        let Designer { max_routes, min_runs, keep_start, ref limits, .. } = *self.wanted;
        let par = candidate.par();
        let Candidate { puzzle, table, far_end } = candidate;
        let cells = table.cells();
        let value = &mut |code| Ok(cells.get(code));
        if let Some(most) = max_routes {
            let routes = Question::new(&puzzle, far_end, par, value, limits).count()?;
            if routes.exact().is_none_or(|routes| routes > most) {
                return Ok(unmet(Condition::Routes));
            }
        }
        if min_runs > 0 {
            let question = Question::new(&puzzle, far_end, par, value, limits);
            if question.simplest()?.runs().count() < min_runs as usize {
                return Ok(unmet(Condition::Runs));
            }
        }
        self.prove(Level::new(puzzle, Code(far_end), par, keep_start)?)
    }

    /// Makes the level's own table, as a game would, and looks in it for stuck codes.
    fn prove(&self, level: Level) -> Result<Judgement> {
        let limits = &self.wanted.limits;
        let file = Generator::new()
            .limits(limits.clone())
            .build(Vec::from_iter(level.puzzle.clone().left()))?
            .limits(limits.clone());
        // The generator's own claim ended when it handed the file over.
        let _file_claim = limits.claim(file.as_bytes().len() as u64, "proving a level")?;
        let own = file.table()?;
        if !self.wanted.allow_stuck && stats::audit::stuck(&own)?.0 > 0 {
            return Ok(unmet(Condition::Stuck));
        }
        file.verify()?;
        ensure!(
            own.turns(own.start()) == Some(level.par),
            Damaged,
            "a level's own table disagrees with its par"
        );
        Ok(Judgement::Passed(level))
    }
}

/// The far ends of the table that all candidates begin with, if there is such a table.
fn shared_far_ends<'a>(wanted: &Designer, base: &'a Base, stage: &Stage) -> Option<FarEnds<'a>> {
    let table = base.table.as_ref()?;
    Some(FarEnds::new(wanted, &stage.par, table, base.free.as_ref().unwrap_or(table)))
}
