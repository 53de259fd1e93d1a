//! Designs levels without a table, for locks whose closed form is exact.
//!
//! A candidate is a random count for each move, adding up to the par. Playing those counts from the
//! kept end gives the far end, which the closed form then solves. If that finds a shorter solution,
//! plays are added to the shorter solution, and it is solved again.

use either::Either;

use super::base::with_kept_end;
use super::levels::Level;
use super::rejection::Rejection;
use super::stage::Stage;
use super::trial::{Judgement, unmet};
use super::{Condition, Designer, links};
use crate::closed_form::{Derivation, Shortest, System};
use crate::hash::{fold, fold_bytes, mix};
use crate::puzzle::{BigPuzzle, Random};
use crate::{Code, Puzzle, Result};

/// A candidate is solved at most this many times.
const ROUNDS: u64 = 64;

pub(super) struct Counts<'a> {
    wanted: &'a Designer,
    /// It has only the end that is kept, whose positions are the `origins`.
    puzzle: Either<Puzzle, BigPuzzle>,
    origins: Vec<Vec<u8>>,
    system: System,
}

impl<'a> Counts<'a> {
    /// Returns `None` if the lock or the conditions need a table.
    pub fn new(wanted: &'a Designer) -> Result<Option<Self>> {
        let Designer { random_links, random_deadends, place_deadends, .. } = *wanted;
        let mut suits = random_deadends == 0 && place_deadends == 0;
        let (puzzle, origins, system) = match &wanted.base {
            Either::Left(base) => {
                let lock = base.lock();
                let system = System::of(lock).filter(|_| base.dead().count() == 0);
                let Some(system) = system else { return Ok(None) };
                if random_links > 0 {
                    links::check(lock, random_links)?;
                    suits &= lock.all_wrap() && lock.tops.iter().all(|&top| top == lock.tops[0]);
                }
                let puzzle = with_kept_end(base, wanted)?;
                let positions = |code| lock.digits(code)[..lock.width()].to_vec();
                let origins = puzzle.setup().origins().map(positions).collect();
                (Either::Left(puzzle), origins, system)
            }
            Either::Right(base) => {
                let mut puzzle = base.clone();
                if wanted.keep_start {
                    puzzle.goals = [].into();
                } else if puzzle.goals.is_empty() {
                    puzzle.goals = [vec![0; puzzle.start.len()]].into();
                }
                suits &= random_links == 0 && wanted.max_routes.is_none();
                let origins = puzzle.origins().to_vec();
                (Either::Right(puzzle), origins, System::exact(&base.lock, &wanted.limits)?)
            }
        };
        // A player can get stuck only by a move that can never be undone.
        let can_undo = system.columns.list.iter().all(|own| own.is_reversible || own.period > 0);
        let suits = suits && (can_undo || wanted.allow_stuck) && !system.columns.list.is_empty();
        Ok(suits.then_some(Self { wanted, puzzle, origins, system }))
    }

    /// How many solutions are compared to solve a candidate once.
    pub fn solutions(&self) -> u64 {
        self.system.solutions().saturating_mul(self.origins.len() as u64)
    }

    /// The number of codes in a table that would take about as long as the slowest candidate.
    pub fn cost(&self) -> u64 {
        let columns = self.system.columns.list.len() as u64;
        self.solutions().saturating_add(columns).saturating_mul(ROUNDS * columns)
    }

    /// Why no candidate of a stage can pass, if that is plain from the outset.
    pub fn impossible(&self, stage: &Stage) -> Option<Rejection> {
        let most = most_plays(&self.system);
        if *stage.par.start() <= most || self.wanted.random_links > 0 {
            return stage.contradiction(self.wanted, false);
        }
        let is_reached =
            self.solutions() == 1 && !self.system.columns.effects.wraps.contains(&false);
        Some(if is_reached { Rejection::BelowPar(most) } else { Rejection::Unmet(Condition::Par) })
    }

    pub fn judge(&self, stage: &Stage, number: u64) -> Result<Judgement> {
        let Designer { random_links, keep_start, min_runs, max_routes, .. } = *self.wanted;
        let random = &mut Random::new(fold(mix(stage.seed), number));
        let mut puzzle = self.puzzle.clone();
        let mut invented = None;
        if let (Either::Left(puzzle), 1..) = (&mut puzzle, random_links) {
            let lock = links::invent(puzzle.lock(), random_links, random)?;
            invented = Some(System::of(lock.as_lock()).expect("all the wheels wrap alike"));
            *puzzle = puzzle.clone().with_moves_of(lock);
        }
        let system = invented.as_ref().unwrap_or(&self.system);
        let (code, Shortest { turns: par, runs, .. }) = self.draw(system, stage, random)?;
        if par < *stage.par.start() {
            return Ok(Judgement::Failed(Rejection::BelowPar(par)));
        } else if runs < min_runs {
            return Ok(unmet(Condition::Runs));
        }

        let level = match puzzle {
            Either::Left(puzzle) => {
                let far_end = puzzle.lock().index(&code);
                if max_routes.is_some_and(|most| count_routes(&puzzle, far_end, par) > most) {
                    return Ok(unmet(Condition::Routes));
                }
                Level::new(puzzle, Code(far_end), par, keep_start)?
            }
            Either::Right(mut puzzle) => {
                let far_end = fold_bytes(0, &code);
                if keep_start {
                    puzzle.goals = [code].into();
                } else {
                    puzzle.start = code;
                }
                Level { puzzle: Either::Right(puzzle), far_end, par }
            }
        };
        Ok(Judgement::Passed(level))
    }

    /// Aims at a par of the stage, and returns the far end that came nearest, with its solution.
    fn draw(
        &self,
        system: &System,
        stage: &Stage,
        random: &mut Random,
    ) -> Result<(Vec<u8>, Shortest)> {
        let Designer { keep_start, ref limits, .. } = *self.wanted;
        let least = *stage.par.start();
        let choices = most_plays(system).min(*stage.par.end()).saturating_sub(least) + 1;
        let aim = least + random.below(choices.into()) as u32;

        let counts = vec![0; system.columns.list.len()];
        let mut code = self.origins[random.below(self.origins.len() as u64) as usize].clone();
        let mut best = Shortest { turns: 0, runs: 0, counts };
        for round in 0..ROUNDS {
            // After a miss, a few plays at a time are less likely to open a short cut.
            let missing = aim - best.turns;
            let plays = if round == 0 { missing } else { missing.min(1 + random.below(3) as u32) };
            let mut further = code.clone();
            let is_hopeless = round > 0 && best.turns + 3 * ((ROUNDS - round) as u32) < least;
            if is_hopeless
                || !self.add_plays(system, best.counts.clone(), plays, &mut further, random)
            {
                break;
            }
            let found = system.shortest(&further, &self.origins, keep_start, limits)?;
            let found = found.expect("the drawn counts are a solution");
            if found.turns >= best.turns {
                (code, best) = (further, found);
            }
        }
        Ok((code, best))
    }

    /// Makes the `counts` up to `plays` turns longer, and moves their far end, `code`, to match.
    /// Returns whether it could add any.
    fn add_plays(
        &self,
        system: &System,
        mut counts: Vec<i64>,
        plays: u32,
        code: &mut [u8],
        random: &mut Random,
    ) -> bool {
        let effects = &system.columns.effects;
        let outward = if self.wanted.keep_start { 1 } else { -1 };
        let mut open: Vec<usize> = (0..counts.len()).collect();
        let mut added = 0;
        while added < plays && !open.is_empty() {
            let at = random.below(open.len() as u64) as usize;
            let (number, column) = (open[at], system.columns.list[open[at]]);
            let top = effects.tops[usize::from(effects.offsets(number)[0].0)];
            let amount = if column.is_any_amount { 1 + random.below(top.into()) as i64 } else { 1 };
            let sign = 1 - 2 * random.below(2) as i64;
            let is_longer = |&step: &i64| {
                column.plays(column.wrap(counts[number] + step)) > column.plays(counts[number])
                    && (column.is_reversible || step > 0)
                    && effects.fits(code, number, outward * step)
            };
            let Some(step) =
                [sign * amount, -sign * amount, sign, -sign].into_iter().find(is_longer)
            else {
                open.swap_remove(at);
                continue;
            };
            effects.turn(code, number, outward * step);
            counts[number] = column.wrap(counts[number] + step);
            added += 1;
        }
        added > 0
    }
}

/// No solution takes more turns than this.
fn most_plays(System { columns, .. }: &System) -> u32 {
    let mut sum = 0;
    for (number, column) in columns.list.iter().enumerate() {
        let wheels = columns.effects.offsets(number).iter().map(|offset| usize::from(offset.0));
        let counts = match i64::from(column.period) {
            0 => [0, wheels.map(|wheel| columns.effects.tops[wheel]).max().unwrap_or(0).into()],
            period => [period / 2, period - 1],
        };
        sum += counts.into_iter().filter_map(|count| column.plays(count)).max().unwrap_or(0) as u32;
    }
    sum
}

/// `u128::MAX` stands for too many to count.
fn count_routes(puzzle: &Puzzle, code: u64, turns: u32) -> u128 {
    let derivation = Derivation::of(puzzle.lock());
    let form = derivation.closed_form(puzzle.setup()).ok();
    form.and_then(|form| form.count_routes(code, turns).exact()).unwrap_or(u128::MAX)
}
