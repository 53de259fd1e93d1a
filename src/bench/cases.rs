//! Seeded test cases for a user's own solver.
//!
//! The kinds take turns, and each round of them has a larger *size*: longer routes, wider walls and
//! more dead ends. A case begins with the few dead ends that make its kind, mostly placed by the level
//! maker. Random ones that spare a shortest route are then listed before those.

#![allow(clippy::missing_errors_doc, reason = "it is internal")]

use std::io::{self, Write};
use std::ops::RangeInclusive;

use crate::hash::{fold, mix};
use crate::input::Entry;
use crate::limits::Claim;
use crate::puzzle::Random;
use crate::{Code, Designer, Generator, Limits, LockBuf, Pick, Puzzle, Result, TableFile, threads};

/// The limit of LeetCode 752.
const MOST_DEADENDS: u64 = 500;
/// Sizes run from 0 to this.
const LARGEST: u32 = 9;
/// How often a case is drawn before its kind is given up, and the level maker's tries each time.
const ATTEMPTS: u32 = 40;
const TRIES: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    ZeroTurns,
    DeadStart,
    WalledStart,
    WalledTarget,
    Wrap,
    Detour,
    /// The answer is above that of any code with no dead ends.
    Long,
    /// It has the most dead ends, and the last one changes the answer.
    LastDeadEnd,
    /// The answer is odd, so the halves of a bidirectional search meet across a turn.
    OddMeeting,
    /// The answer is even, so they meet at a code.
    EvenMeeting,
}

const KINDS: [(Kind, &str); 10] = [
    (Kind::ZeroTurns, "zero-turns"),
    (Kind::DeadStart, "dead-start"),
    (Kind::WalledStart, "walled-in-start"),
    (Kind::WalledTarget, "walled-in-target"),
    (Kind::Wrap, "wrap"),
    (Kind::Detour, "detour"),
    (Kind::Long, "long-route"),
    (Kind::LastDeadEnd, "last-dead-end"),
    (Kind::OddMeeting, "odd-meeting"),
    (Kind::EvenMeeting, "even-meeting"),
];

struct Case {
    deadends: Vec<Code>,
    target: Code,
    turns: Option<u32>,
}

/// Test cases, with the smallest first.
pub struct Cases {
    base: Puzzle,
    /// Each with the name of its kind.
    list: Vec<(&'static str, Case)>,
    /// Names the kinds that were not found on this lock, if there are any.
    pub note: Option<String>,
    _claim: Claim,
}

impl Cases {
    /// Makes `count` cases on the lock and the start of `base`.
    pub fn new(base: Entry, count: usize, seed: u64, limits: &Limits) -> Result<Self> {
        let Entry { puzzle: base, targets, .. } = base;
        ensure!(
            targets.is_empty() && !base.setup().has_goals() && base.dead().count() == 0,
            Invalid,
            "cases draws its own dead ends and targets, so give only a lock and a start"
        );
        let most = MOST_DEADENDS.min(base.lock().codes().div_ceil(4));
        let _claim = limits.claim((count as u64).saturating_mul(4 * most + 128), "the cases")?;
        let free = Generator::new().limits(limits.clone()).build([base.clone()])?;
        let farthest = free.table()?.limits(limits).summary()?.max_turns().unwrap_or(0);
        let maker = Maker { base: &base, most, farthest, limits };

        let mut kinds = KINDS.to_vec();
        let mut missing = Vec::new();
        let mut list = Vec::new();
        for round in 0.. {
            if list.len() == count {
                break;
            }
            let drawn = kinds[..kinds.len().min(count - list.len())].to_vec();
            let make = |&(kind, _): &(Kind, &str)| {
                let random = &mut Random::new(fold(fold(mix(seed), round), kind as u64));
                maker.make(kind, round as u32 % (LARGEST + 1), random)
            };
            for (kind, case) in drawn.iter().zip(threads::map(&drawn, make)) {
                match case? {
                    Some(case) => list.push((kind.1, case)),
                    None if round == 0 => missing.push(kind.1),
                    None => {}
                }
            }
            kinds.retain(|kind| !missing.contains(&kind.1));
        }
        list.sort_by_key(|(_, case)| (case.deadends.len(), case.turns));
        let note = format!("found no case of these kinds on this lock: {}", missing.join(", "));
        Ok(Self { base, list, note: (!missing.is_empty()).then_some(note), _claim })
    }

    /// Writes each case as a line of JSON. Its name is its kind and the number of its line.
    pub fn write_json_lines(&self, out: &mut dyn Write) -> io::Result<()> {
        for (line, (kind, case)) in (1u64..).zip(&self.list) {
            let name = format!("{kind}-{line}");
            let ends = [self.base.get_start(), case.target];
            let expected = case.turns.map_or(-1, i64::from);
            self.base.write_case(
                &name,
                case.deadends.iter().copied(),
                ends,
                Some(expected),
                out,
            )?;
        }
        Ok(())
    }
}

struct Maker<'a> {
    base: &'a Puzzle,
    /// The most dead ends of a case.
    most: u64,
    /// The highest answer with no dead ends.
    farthest: u32,
    limits: &'a Limits,
}

impl Maker<'_> {
    /// Draws until a case is of its kind, and makes every other attempt smaller.
    fn make(&self, kind: Kind, size: u32, random: &mut Random) -> Result<Option<Case>> {
        for attempt in 0..ATTEMPTS {
            let size = size.saturating_sub(attempt / 2);
            let Some((needed, target)) = self.draw(kind, size, random)? else { continue };
            let growth = if kind == Kind::LastDeadEnd { LARGEST } else { size };
            let total = self.most * u64::from(growth.pow(2)) / u64::from(LARGEST.pow(2));
            let Some(deadends) = self.fill(needed, target, total.max(1), random)? else { continue };

            let turns = self.table(self.base, &deadends)?.table()?.turns(target);
            let differs_on = |base: &Puzzle, deadends: &[Code]| -> Result<bool> {
                Ok(self.table(base, deadends)?.table()?.turns(target) != turns)
            };
            let is_of_kind = match kind {
                Kind::Wrap => {
                    let stopping = LockBuf::from(self.base.lock()).wrap(false);
                    differs_on(&self.base.clone().with_moves_of(stopping), &deadends)?
                }
                Kind::LastDeadEnd => differs_on(self.base, &deadends[..deadends.len() - 1])?,
                _ => true,
            };
            if is_of_kind {
                return Ok(Some(Case { deadends, target, turns }));
            }
        }
        Ok(None)
    }

    /// Draws the dead ends that a case of this kind needs, and its target.
    fn draw(
        &self,
        kind: Kind,
        size: u32,
        random: &mut Random,
    ) -> Result<Option<(Vec<Code>, Code)>> {
        let start = self.base.get_start();
        let anywhere = Code(random.below(self.base.lock().codes()));
        // On the classic lock, `reach` climbs from 2 to 20 turns.
        let reach = (self.farthest * (size + 1) / (LARGEST + 1)).max(2);
        let even = reach + reach % 2;
        let (par, detour) = match kind {
            Kind::ZeroTurns => return Ok(Some((vec![], start))),
            Kind::DeadStart => return Ok((anywhere != start).then(|| (vec![start], anywhere))),
            Kind::WalledStart => return self.wall(self.base.clone(), anywhere, size, anywhere),
            Kind::WalledTarget => {
                return self.wall(self.base.clone().goal_codes([anywhere])?, start, size, anywhere);
            }
            Kind::Wrap => (1..=reach, 0),
            Kind::Detour => (1..=reach + 2 + size, 1 + size),
            Kind::Long => (self.farthest + 1 + size..=u32::MAX, 0),
            Kind::LastDeadEnd => (1..=reach + 4, 1),
            Kind::OddMeeting => (even - 1..=even - 1, size % 2),
            Kind::EvenMeeting => (even..=even, size % 2),
        };
        self.level(par, detour, random)
    }

    fn level(
        &self,
        par: RangeInclusive<u32>,
        detour: u32,
        random: &mut Random,
    ) -> Result<Option<(Vec<Code>, Code)>> {
        let designer = Designer::new(self.base.clone(), par).keep_start(true).allow_stuck(true);
        let designer = designer.min_detour(detour).place_deadends(self.most).tries(TRIES);
        let design = designer.seed(random.below(u64::MAX)).limits(self.limits.clone()).run()?;
        let parts =
            |level: &Puzzle| Some((level.get_deadends().collect(), level.get_goals().next()?));
        Ok(design.levels.first().and_then(parts))
    }

    /// Blocks all the codes at one distance from the origin of `around`, if `outside` lies beyond them.
    fn wall(
        &self,
        around: Puzzle,
        outside: Code,
        size: u32,
        target: Code,
    ) -> Result<Option<(Vec<Code>, Code)>> {
        let radius = 1 + size / 2;
        let file = self.table(&around, &[])?;
        let table = file.table()?.limits(self.limits);
        let wall = table.pick(&Pick::new(radius..=radius).count(self.most as usize + 1))?;
        let is_beyond = table.turns(outside).is_some_and(|turns| turns > radius);
        Ok((is_beyond && wall.len() as u64 <= self.most).then_some((wall, target)))
    }

    /// Lists random dead ends before the `needed` ones, to make up the `total`. They change no answer
    /// for the target. Returns `None` if the lock has no room for them.
    fn fill(
        &self,
        needed: Vec<Code>,
        target: Code,
        total: u64,
        random: &mut Random,
    ) -> Result<Option<Vec<Code>>> {
        let route = self.table(self.base, &needed)?.table()?.route(target)?;
        let mut spared = route.map_or(vec![self.base.get_start(), target], |r| r.codes().to_vec());
        let more = total.saturating_sub(needed.len() as u64);
        spared.extend(&needed);
        if more + spared.len() as u64 > self.base.lock().codes() {
            return Ok(None);
        }
        let seed = random.below(u64::MAX);
        let drawn = self.base.clone().random_deadends_sparing(&spared, more, seed)?;
        let mut deadends: Vec<Code> = drawn.get_deadends().collect();
        deadends.sort_by_key(|code| fold(seed, code.0));
        deadends.extend(needed);
        Ok(Some(deadends))
    }

    fn table(&self, base: &Puzzle, deadends: &[Code]) -> Result<TableFile<Vec<u8>>> {
        let puzzle = base.clone().deadend_codes(deadends.iter().copied())?;
        Generator::new().limits(self.limits.clone()).build([puzzle])
    }
}
