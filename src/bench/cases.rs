//! Generates seeded test cases for a user's solver.
//!
//! The kinds of case are generated in rotation, and each round has a larger *size*: longer routes,
//! wider walls and more dead ends. A case first gets the dead ends that its kind needs, mostly from
//! the level designer. Random dead ends that leave a shortest route open are then listed before
//! those.

use std::ops::RangeInclusive;

use crate::hash::fold;
use crate::input::Entry;
use crate::puzzle::Random;
use crate::{Code, Designer, Generator, Limits, LockBuf, Pick, Puzzle, Result, Table, TableFile};

/// The limit of LeetCode 752.
const MOST_DEADENDS: u64 = 500;
/// A case takes dozens of tables, and so seconds on a lock of this size.
const MOST_CODES: u64 = 100_000_000;
/// Sizes run from 0 to this.
const LARGEST: u32 = 9;
/// How often a case is drawn before it is given up.
const ATTEMPTS: u32 = 40;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    ZeroTurns,
    DeadStart,
    WalledStart,
    WalledTarget,
    Wrap,
    Detour,
    LongRoute,
    LastDeadEnd,
    OddMeeting,
    EvenMeeting,
    Maze,
}

/// docs/solvers.md describes each. A subtle bug in A* fails few mazes, so those get four shares.
const KINDS: [(Kind, &str); 14] = [
    (Kind::ZeroTurns, "zero-turns"),
    (Kind::DeadStart, "dead-start"),
    (Kind::WalledStart, "walled-in-start"),
    (Kind::WalledTarget, "walled-in-target"),
    (Kind::Wrap, "wrap"),
    (Kind::Detour, "detour"),
    (Kind::LongRoute, "long-route"),
    (Kind::LastDeadEnd, "last-dead-end"),
    (Kind::OddMeeting, "odd-meeting"),
    (Kind::EvenMeeting, "even-meeting"),
    (Kind::Maze, "maze"),
    (Kind::Maze, "maze"),
    (Kind::Maze, "maze"),
    (Kind::Maze, "maze"),
];

/// Dead ends and a target.
type Drawn = (Vec<Code>, Code);

/// Makes `count` cases on the lock and the start of `base`, as JSON Lines with the smallest first.
/// Also returns a note that names the kinds that were not found on this lock, if there are any.
pub fn make_cases(
    base: Entry,
    count: usize,
    seed: u64,
    limits: &Limits,
) -> Result<(Vec<u8>, Option<String>)> {
    let Entry { puzzle: base, targets, .. } = base;
    let is_bare = targets.is_empty() && !base.setup().has_goals() && base.dead().count() == 0;
    ensure!(is_bare, Invalid, "cases takes no dead ends, target, goal or grid");
    let codes = base.lock().codes();
    let why = "cases generates many tables, so its limit is";
    ensure!(codes <= MOST_CODES, Limit, "{why} {MOST_CODES} codes, and this lock has {codes}");
    let most = MOST_DEADENDS.min(codes.div_ceil(4));
    let _claim = limits.claim((count as u64).saturating_mul(16 * most + 512), "the cases")?;
    let file = Generator::new().limits(limits.clone()).build([base.clone()])?;
    let free = file.table()?;
    let farthest = free.summary()?.max_turns().unwrap_or(0);
    let mut maker = Maker { base: &base, free, most, farthest, random: Random::new(seed), limits };

    let mut list = Vec::new();
    let mut missing = Vec::new();
    for (round, (kind, name)) in (0..).flat_map(|round| KINDS.map(|kind| (round, kind))) {
        if list.len() == count {
            break;
        } else if missing.contains(&name) {
            continue;
        }
        match maker.make(kind, round % (LARGEST + 1))? {
            Some((drawn, turns)) => list.push((drawn, turns.map_or(-1, i64::from), name)),
            None if list.iter().any(|made| made.2 == name) => {}
            None => missing.push(name),
        }
    }
    list.sort_by_key(|((deadends, _), turns, _)| (deadends.len(), *turns));
    let mut text = Vec::new();
    for (line, ((deadends, target), turns, kind)) in (1u64..).zip(list) {
        let (name, ends) = (format!("{kind}-{line}"), [base.get_start(), target]);
        base.write_case(&name, deadends.into_iter(), ends, Some(turns), &mut text);
    }
    let note = format!("found no case of these kinds on this lock: {}", missing.join(", "));
    Ok((text, (!missing.is_empty()).then_some(note)))
}

struct Maker<'a> {
    base: &'a Puzzle,
    /// Its table, which has no dead ends.
    free: Table<'a>,
    /// The most dead ends of a case.
    most: u64,
    /// The highest answer with no dead ends.
    farthest: u32,
    random: Random,
    limits: &'a Limits,
}

impl Maker<'_> {
    /// Draws until a case is of its kind, and makes every other attempt smaller.
    fn make(&mut self, kind: Kind, size: u32) -> Result<Option<(Drawn, Option<u32>)>> {
        for attempt in 0..ATTEMPTS {
            let size = size.saturating_sub(attempt / 2);
            let Some(needed) = self.draw(kind, size)? else { continue };
            let size = if kind == Kind::LastDeadEnd { LARGEST } else { size };
            let (deadends, target) = self.fill(needed, size)?;
            let answer = |base: &Puzzle, deadends: &[Code]| -> Result<_> {
                Ok(self.table(base, deadends)?.table()?.turns(target))
            };
            let turns = answer(self.base, &deadends)?;
            let is_of_kind = match kind {
                Kind::Wrap => {
                    let stopping = LockBuf::from(self.base.lock()).wrap(false);
                    turns != answer(&self.base.clone().with_moves_of(stopping), &deadends)?
                }
                Kind::LastDeadEnd => turns != answer(self.base, &deadends[..deadends.len() - 1])?,
                Kind::Maze => turns.is_some(),
                _ => true,
            };
            if is_of_kind {
                return Ok(Some(((deadends, target), turns)));
            }
        }
        Ok(None)
    }

    /// Draws a target, and just the dead ends that this kind needs.
    fn draw(&mut self, kind: Kind, size: u32) -> Result<Option<Drawn>> {
        let start = self.base.get_start();
        let target = Code(self.random.below(self.base.lock().codes()));
        let with_target = |deadends| (deadends, target);
        // On the classic lock, `reach` climbs from 2 to 20 turns.
        let reach = (self.farthest * (size + 1) / (LARGEST + 1)).max(1).next_multiple_of(2);
        Ok(match kind {
            Kind::ZeroTurns => Some((vec![], start)),
            Kind::DeadStart => (target != start).then(|| (vec![start], target)),
            Kind::WalledStart => self.wall(&self.free, size, target)?.map(with_target),
            Kind::WalledTarget => {
                let file = self.table(&self.base.clone().goal_codes([target])?, &[])?;
                self.wall(&file.table()?, size, start)?.map(with_target)
            }
            // The highest code finds a bound that is off by one.
            Kind::Wrap if size == 1 => Some((vec![], Code(self.base.lock().codes() - 1))),
            Kind::Wrap => self.level(1..=reach, 0)?,
            Kind::Detour => self.level(1..=reach + 2 + size, 1 + size)?,
            Kind::LongRoute => self.level(self.farthest + 1 + size..=u32::MAX, 0)?,
            Kind::LastDeadEnd => self.level(1..=reach + 4, 1)?,
            Kind::OddMeeting => self.level(reach - 1..=reach - 1, size % 2)?,
            Kind::EvenMeeting => self.level(reach..=reach, size % 2)?,
            // A long maze misleads an estimate that is too high. A short one is thicker, for other bugs.
            Kind::Maze if size % 3 == 1 => self.maze(self.farthest * 9 / 10)?,
            Kind::Maze => self.maze(1 + self.farthest / 3 + size / 2)?,
        })
    }

    fn level(&mut self, par: RangeInclusive<u32>, detour: u32) -> Result<Option<Drawn>> {
        let designer = Designer::new(self.base.clone(), par).keep_start(true).allow_stuck(true);
        let designer = designer.min_detour(detour).place_deadends(self.most).tries(4);
        let designer = designer.seed(self.random.below(u64::MAX)).limits(self.limits.clone());
        let level = designer.run()?.levels.pop();
        Ok(level
            .and_then(|level| Some((level.get_deadends().collect(), level.get_goals().next()?))))
    }

    /// All the codes at one distance from a table's origin, if `outside` lies beyond them.
    fn wall(&self, table: &Table<'_>, size: u32, outside: Code) -> Result<Option<Vec<Code>>> {
        let radius = 1 + size / 2;
        let wall = table.pick(&Pick::new(radius..=radius).count(self.most as usize + 1))?;
        let is_beyond = table.turns(outside) > Some(radius);
        Ok((is_beyond && wall.len() as u64 <= self.most).then_some(wall))
    }

    /// Blocks 70% of the codes around a route of so many turns. In the open, any search that heads for
    /// the target finds a shortest route, but here it meets narrow ways that differ in length.
    fn maze(&mut self, turns: u32) -> Result<Option<Drawn>> {
        let pick = Pick::new(turns..=turns).seed(self.random.below(u64::MAX));
        let Some(target) = self.free.pick_one(&pick)? else { return Ok(None) };
        let route = self.free.route(target)?;
        let route = route.iter().flat_map(|route| route.codes()).copied();
        let file = self.table(&self.base.clone().goal_codes(route)?, &[])?;
        let most = self.most as usize;
        let mut near = Vec::new();
        for radius in 1..=3 {
            if near.len() < most * 7 / 10 {
                let pick = Pick::new(0..=radius).seed(self.random.below(u64::MAX));
                near = file.table()?.pick(&pick.count(2 * most))?;
            }
        }
        near.retain(|&code| code != self.base.get_start() && code != target);
        near.truncate(most.min(near.len() * 7 / 10));
        Ok(Some((near, target)))
    }

    /// Adds random dead ends that leave the answer as it is. The largest size gets the most in all.
    fn fill(&mut self, (needed, target): Drawn, size: u32) -> Result<Drawn> {
        let mut spared = [&needed[..], &[self.base.get_start(), target]].concat();
        if let Some(route) = self.table(self.base, &needed)?.table()?.route(target)? {
            spared.extend(route.codes());
        }
        let total = self.most * u64::from(size.pow(2)) / u64::from(LARGEST.pow(2));
        let room = self.base.lock().codes().saturating_sub(spared.len() as u64);
        let more = total.max(1).saturating_sub(needed.len() as u64).min(room);
        let seed = self.random.below(u64::MAX);
        let drawn = self.base.clone().random_deadends_sparing(&spared, more, seed)?;
        let mut deadends = Vec::from_iter(drawn.get_deadends());
        deadends.sort_by_key(|code| fold(seed, code.0));
        deadends.extend(needed);
        Ok((deadends, target))
    }

    fn table(&self, base: &Puzzle, deadends: &[Code]) -> Result<TableFile<Vec<u8>>> {
        let puzzle = base.clone().deadend_codes(deadends.iter().copied())?;
        Generator::new().limits(self.limits.clone()).build([puzzle])
    }
}
