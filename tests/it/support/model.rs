//! The rules written out again, sharing nothing with the crate, and random puzzles to try.

use std::collections::BTreeSet;

use fastrand::Rng;
use lockbase::{Answer, Code, LockBuf, Puzzle, Route, Table};
use pathfinding::prelude::dijkstra_all;
use proptest::test_runner::{Config, RngSeed};

/// Seeded, so that a failure repeats.
pub fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub sizes: Vec<i32>,
    pub wraps: Vec<bool>,
    /// Offsets, and whether they can be reversed. None means the default moves.
    pub moves: Vec<(Vec<i32>, bool)>,
    pub start: u64,
    pub goals: Vec<u64>,
    pub dead: BTreeSet<u64>,
}

impl Model {
    pub fn classic(dead: impl IntoIterator<Item = u64>) -> Self {
        Self {
            sizes: vec![10; 4],
            wraps: vec![true; 4],
            dead: dead.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Default moves and one origin, with scattered dead ends, a wall, a seal or a maze.
    pub fn plain(random: &mut Rng, most_codes: u64) -> Self {
        let mut model = Self::default();
        let usual = random.i32(2..=7);
        let wrap = random.u8(..4);
        while model.sizes.is_empty() || random.u8(..8) > 0 && model.codes() * 7 <= most_codes {
            model.sizes.push(if random.bool() { usual } else { random.i32(2..=7) });
            model.wraps.push(wrap > 1 || wrap == 1 && random.bool());
        }
        let codes = model.codes();
        model.start = random.u64(..codes);
        let share = random.u64(..=60) * random.u64(..3) / 2;
        model.dead = (0..codes).filter(|_| random.u64(..100) < share).collect();
        match random.u8(..8) {
            0 => model.dead.extend(model.neighbours(model.start)),
            1 => model.dead.extend(model.neighbours(model.start).into_iter().skip(1)),
            2 => model.dead.extend(1..codes / model.sizes[0] as u64),
            3 => model.carve_maze(random),
            4 => model.goals.push(random.u64(..codes)),
            _ => model.dead.extend((0..3).map(|_| random.u64(..codes))),
        }
        model
    }

    /// Any kind of puzzle: perhaps with linked or one-way moves, and several goals.
    pub fn any(random: &mut Rng, most_codes: u64) -> Self {
        let mut model = Self::plain(random, most_codes);
        for _ in 0..random.usize(..10).saturating_sub(4) {
            let mut turn: Vec<i32> =
                model.sizes.iter().map(|_| random.i32(-2..=2) * random.i32(0..2)).collect();
            turn[random.usize(..model.sizes.len())] = [1, -1, 9][random.usize(..7) / 3];
            model.moves.push((turn, random.bool()));
        }
        model.goals = (0..random.usize(..4)).map(|_| random.u64(..model.codes())).collect();
        model
    }

    /// A lock with its own moves, as games have them: about one a wheel, each dragging a few other
    /// wheels. Some repeat or undo another. Half of these puzzles have dead ends.
    pub fn linked(random: &mut Rng, most_codes: u64) -> Self {
        let mut model = Self::plain(random, most_codes);
        let wheels = model.sizes.len();
        for own in 0..(wheels + random.usize(..4)).saturating_sub(1).max(1) {
            let mut turn = vec![0; wheels];
            for _ in 0..random.usize(..3) {
                turn[random.usize(..wheels)] = random.i32(-2..=2);
            }
            turn[own % wheels] = 1;
            if own >= wheels && random.bool() {
                let sign = if random.bool() { 1 } else { -1 };
                turn = model.moves[random.usize(..own)].0.iter().map(|by| sign * by).collect();
            }
            model.moves.push((turn, random.u8(..4) > 0));
        }
        model.goals = (0..random.usize(..4)).map(|_| random.u64(..model.codes())).collect();
        if random.bool() {
            model.dead.clear();
        }
        model
    }

    /// Lights Out: pressing a light flips it and those beside it, and all must go out.
    pub fn lights(rows: i32, columns: i32) -> Self {
        let lights = rows * columns;
        let apart =
            |a: i32, b: i32| (a / columns - b / columns).abs() + (a % columns - b % columns).abs();
        let press = |at| (0..lights).map(|other| i32::from(apart(at, other) <= 1)).collect();
        Self {
            sizes: vec![2; lights as usize],
            wraps: vec![true; lights as usize],
            moves: (0..lights).map(|at| (press(at), false)).collect(),
            goals: vec![0],
            ..Self::default()
        }
    }

    /// The same puzzle behind wheels of these sizes, which none of its own moves turns. They make
    /// the lock large, and change no answer of the codes that it had.
    pub fn with_idle_wheels(&self, sizes: &[i32]) -> Self {
        let mut large = self.clone();
        large.sizes.splice(..0, sizes.iter().copied());
        large.wraps.splice(..0, sizes.iter().map(|_| true));
        for (turn, _) in &mut large.moves {
            turn.splice(..0, sizes.iter().map(|_| 0));
        }
        large
    }

    pub fn carve_maze(&mut self, random: &mut Rng) {
        self.dead = (0..self.codes()).filter(|&code| code != self.start).collect();
        let mut trail = vec![self.start];
        while let Some(&code) = trail.last() {
            let open_beside =
                |next: u64| self.neighbours(next).iter().filter(|c| !self.dead.contains(c)).count();
            let fresh = self
                .neighbours(code)
                .into_iter()
                .filter(|&next| self.dead.contains(&next) && open_beside(next) == 1);
            match random.choice(fresh.collect::<Vec<_>>()) {
                Some(next) => {
                    self.dead.remove(&next);
                    trail.push(next);
                }
                None => {
                    trail.pop();
                }
            }
        }
    }

    pub fn codes(&self) -> u64 {
        self.sizes.iter().map(|&size| size as u64).product()
    }

    pub fn digits(&self, mut code: u64) -> Vec<i32> {
        let mut digits = vec![0; self.sizes.len()];
        for (digit, &size) in digits.iter_mut().zip(&self.sizes).rev() {
            *digit = (code % size as u64) as i32;
            code /= size as u64;
        }
        digits
    }

    pub fn code(&self, digits: &[i32]) -> u64 {
        digits
            .iter()
            .zip(&self.sizes)
            .fold(0, |code, (&digit, &size)| code * size as u64 + digit as u64)
    }

    pub fn turned(&self, code: u64, turn: &[i32], sign: i32) -> Option<u64> {
        let mut digits = self.digits(code);
        for (wheel, digit) in digits.iter_mut().enumerate() {
            *digit += sign * turn[wheel];
            if !self.wraps[wheel] && !(0..self.sizes[wheel]).contains(digit) {
                return None;
            }
            *digit = digit.rem_euclid(self.sizes[wheel]);
        }
        Some(self.code(&digits))
    }

    /// The codes one move after `code`, or with a sign of -1, one move before it.
    fn beside(&self, code: u64, sign: i32) -> BTreeSet<u64> {
        let wheels = self.sizes.len();
        let default =
            (0..wheels).map(|wheel| ((0..wheels).map(|at| i32::from(at == wheel)).collect(), true));
        let moves = if self.moves.is_empty() { default.collect() } else { self.moves.clone() };
        let both = |(turn, reversible): &(Vec<i32>, bool)| {
            [self.turned(code, turn, sign), self.turned(code, turn, -sign).filter(|_| *reversible)]
        };
        moves.iter().flat_map(both).flatten().collect()
    }

    pub fn neighbours(&self, code: u64) -> BTreeSet<u64> {
        self.beside(code, 1)
    }

    /// Every answer, by the `pathfinding` crate. It searches from a made-up node before the
    /// origins.
    pub fn answers(&self) -> Vec<Answer> {
        let reached = dijkstra_all(&None, |node: &Option<u64>| {
            let next = match *node {
                None if self.goals.is_empty() => [self.start].into(),
                None => self.goals.iter().copied().collect(),
                Some(code) => self.beside(code, if self.goals.is_empty() { 1 } else { -1 }),
            };
            next.into_iter().filter(|code| !self.dead.contains(code)).map(|code| (Some(code), 1u32))
        });
        let answer = |code| match reached.get(&Some(code)) {
            Some((_, cost)) => Answer::Turns(cost - 1),
            None if self.dead.contains(&code) => Answer::DeadEnd,
            None => Answer::Unreachable,
        };
        (0..self.codes()).map(answer).collect()
    }

    pub fn puzzle(&self) -> Puzzle {
        let labels = |&size: &i32| ('0'..='9').chain('Ā'..).take(size as usize).collect::<String>();
        let mut lock =
            LockBuf::new(self.sizes.iter().map(labels)).unwrap().wrap_each(&self.wraps).unwrap();
        for (name, (turn, reversible)) in self.moves.iter().enumerate() {
            let add = if *reversible { LockBuf::add_move } else { LockBuf::add_one_way_move };
            lock = add(lock, &format!("m{name}"), turn).unwrap();
        }
        let text = |&code: &u64| lock.as_lock().format(Code(code)).to_string();
        let puzzle = Puzzle::new(lock.clone()).start(&text(&self.start)).unwrap();
        let puzzle = puzzle.goals(self.goals.iter().map(text)).unwrap();
        puzzle.deadend_codes(self.dead.iter().copied().map(Code)).unwrap()
    }

    /// Checks single lookups and a batch, with two indexes beyond the lock.
    pub fn assert_table(&self, table: &Table<'_>) {
        let codes: Vec<Code> = (0..=self.codes()).chain([u64::MAX]).map(Code).collect();
        let expected = [self.answers(), vec![Answer::OutsideLock; 2]].concat();
        assert!(
            codes.iter().map(|&code| table.answer(code)).eq(expected.iter().copied()),
            "{self:?}"
        );
        let mut turns = vec![Some(7); codes.len()];
        table.turns_many(&codes, &mut turns);
        assert!(turns.into_iter().eq(expected.iter().map(|answer| answer.turns())), "{self:?}");
    }

    /// Checks the histogram and the hardest codes.
    pub fn assert_summary(&self, table: &Table<'_>) {
        let summary = table.summary().unwrap();
        let turns = self.answers().into_iter().map(Answer::turns);
        let count = |wanted| turns.clone().filter(|&turns| turns == Some(wanted)).count() as u64;
        let most = turns.clone().flatten().max();
        assert_eq!(
            summary.histogram,
            most.iter().flat_map(|&most| 0..=most).map(count).collect::<Vec<_>>()
        );
        assert_eq!(summary.hardest.len() as u64, most.map_or(0, count).min(10));
        assert!(summary.hardest.is_sorted_by(|a, b| a < b));
        assert!(summary.hardest.iter().all(|&code| table.turns(code) == most));
    }

    /// Checks that a route is legal, joins the right ends and is as long as the answer.
    pub fn assert_route(&self, puzzle: &Puzzle, code: Code, answer: Answer, route: Option<Route>) {
        assert_eq!(route.as_ref().map(|route| route.moves().len() as u32), answer.turns());
        let Some(route) = route else { return };
        let first = route.codes()[0];
        let last = route.codes()[route.moves().len()];
        if self.goals.is_empty() {
            assert_eq!((first, last), (Code(self.start), code))
        } else {
            assert!(first == code && self.goals.contains(&last.0))
        }
        assert!(route.codes().iter().all(|code| !self.dead.contains(&code.0)));
        for (pair, &play) in route.codes().windows(2).zip(route.moves()) {
            assert!(self.neighbours(pair[0].0).contains(&pair[1].0));
            assert_eq!(puzzle.lock().play(pair[0], play), Some(pair[1]));
        }
    }
}
