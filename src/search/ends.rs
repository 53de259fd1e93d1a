//! The two ends of a search, and the method that runs between them.

use std::ops::ControlFlow::Break;

use super::allowance::{Allowance, Stopped};
use super::marks::Marks;
use super::side::{Meeting, Side};
use super::{Method, astar, breadth, guided, perimeter, retrace};
use crate::closed_form::ClosedForm;
use crate::lock::Setup;
use crate::{Lock, Move, Puzzle, Result, Step};

/// `auto` looks for another way once A* has expanded this many codes.
const PLAIN_TRY: u64 = if cfg!(test) { 4 } else { 2048 };
/// The farthest perimeter that it tries.
const MAX_PERIMETER_TURNS: u32 = 4;

/// `near` grows from the origins, and `far` from the code.
pub(super) struct Ends<M> {
    near: Side<M>,
    far: Side<M>,
    origins: Vec<u64>,
    moves: Vec<Move>,
}

impl<M: Marks> Ends<M> {
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let lock = puzzle.lock();
        let backward = puzzle.setup().has_goals();
        let marks = M::new(puzzle)?;
        Ok(Self {
            far: Side::new(lock, marks.sibling()?, !backward),
            near: Side::new(lock, marks, backward),
            origins: puzzle.live_origins().collect(),
            moves: lock.moves().collect(),
        })
    }

    /// `guide` is the closed form of a lock with its own moves, if the method is to use one.
    pub fn search(
        &mut self,
        puzzle: &Puzzle,
        method: Method,
        guide: Option<&ClosedForm<'_>>,
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>, Stopped> {
        let Self { near, far, origins, moves } = self;
        allowance.moves = moves.len() as u64;
        near.links.prepare(puzzle, moves.len(), allowance.earlier);
        far.links.prepare(puzzle, moves.len(), allowance.earlier);
        near.begin(origins);
        far.begin(&[code]);
        if origins.contains(&code) {
            return Ok(Some(Meeting { code, turns: 0 }));
        }
        if let Some(form) = guide {
            return self.guided(puzzle.setup(), method, form, code, allowance);
        }
        let lock = puzzle.lock();
        match method {
            Method::Bfs => breadth::one_way(near, code, allowance),
            Method::AStar => astar::one_way(lock, near, code, allowance),
            Method::Auto if lock.has_default_moves() => self.auto(lock, code, allowance),
            Method::Auto | Method::Bidirectional => breadth::both_ways(near, far, allowance),
        }
    }

    /// A* from the code, and for `auto` also toward it.
    fn guided(
        &mut self,
        setup: Setup<'_>,
        method: Method,
        form: &ClosedForm<'_>,
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>, Stopped> {
        let from_code = guided::GuidedSide::new(&mut self.far, *form);
        if method == Method::AStar {
            return guided::one_way(from_code, allowance);
        }
        // Seen from the other end, the code is the start, or else the goal.
        let as_goal = [code.to_le_bytes()];
        let goals: &[_] = if setup.has_goals() { &[] } else { &as_goal };
        let to_code = guided::GuidedSide::new(
            &mut self.near,
            form.for_setup(Setup { start: code, goals, ..setup }),
        );
        guided::both_ways([from_code, to_code], allowance)
    }

    /// A* from both ends for a while, then toward ever wider perimeters, then from both ends again.
    fn auto(
        &mut self,
        lock: Lock<'_>,
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>, Stopped> {
        let Self { near, far, origins, .. } = self;
        let until = allowance.expanded + PLAIN_TRY;
        if let Break(end) = astar::both_ways(lock, near, far, origins, code, until, allowance)? {
            return Ok(end);
        }
        near.begin(origins);
        far.begin(&[code]);
        while far.depth < MAX_PERIMETER_TURNS && far.frontier.len() <= perimeter::MAX_CODES / 4 {
            if let Some(code) = breadth::grow(far, near.bytes(), allowance, |code| {
                origins.binary_search(&code).is_ok()
            })? {
                return Ok(Some(Meeting { code, turns: far.depth }));
            }
            if far.frontier.is_empty() {
                return Ok(None);
            }
            if far.frontier.len() <= perimeter::MAX_CODES
                && let Break(end) = perimeter::search(lock, near, far, allowance)?
            {
                return Ok(end);
            }
            near.begin(origins);
        }
        far.begin(&[code]);
        let end = astar::both_ways(lock, near, far, origins, code, u64::MAX, allowance)?;
        Ok(end.break_value().flatten())
    }

    /// The steps of the route that the last search found.
    pub fn steps(&self, puzzle: &Puzzle, meeting: Meeting) -> Vec<Step> {
        retrace::retrace(puzzle.setup(), &self.moves, [&self.near, &self.far], meeting)
    }
}

#[cfg(test)]
mod tests {
    use super::super::marks::{Array, Hashed};
    use super::*;
    use crate::closed_form::Derivation;
    use crate::kernel::Job;
    use crate::{Code, Limits, LockBuf, Route};

    fn assert_auto_equals_the_table<M: Marks>(puzzle: &Puzzle) {
        let table = Job::new(puzzle, &Limits::new()).dense().unwrap();
        let mut ends = Ends::<M>::new(puzzle).unwrap();
        let mut allowance = Allowance::new();
        let derivation = Derivation::of(puzzle.lock());
        let is_linked = !puzzle.lock().has_default_moves();
        let guide = is_linked.then(|| derivation.closed_form(puzzle.setup()).unwrap());
        for code in
            (0..puzzle.lock().codes()).step_by(7).filter(|&code| !puzzle.dead().contains(code))
        {
            allowance.begin();
            allowance.stop_at(u64::MAX);
            let found =
                ends.search(puzzle, Method::Auto, guide.as_ref(), code, &mut allowance).unwrap();
            assert_eq!(
                found.map(|meeting| meeting.turns),
                crate::format::answer_of(table.cells().get(code)).turns()
            );
            let Some(meeting) = found else { continue };
            let steps = ends.steps(puzzle, meeting).into_iter().map(Ok);
            let route = Route::new(puzzle.setup(), Code(code), meeting.turns, steps).unwrap();
            let played = route
                .codes()
                .iter()
                .zip(route.moves())
                .map(|(&code, &play)| puzzle.lock().play(code, play).unwrap());
            assert!(
                played.eq(route.codes()[1..].iter().copied())
                    && route.len() == meeting.turns as usize
            );
        }
    }

    fn linked(lock: LockBuf) -> LockBuf {
        let lock =
            lock.add_move("a", &[1, -1, 0, 0]).unwrap().add_move("b", &[0, 1, 0, 1]).unwrap();
        lock.add_move("c", &[0, 0, 1, 0]).unwrap().add_one_way_move("d", &[0, 0, 1, 1]).unwrap()
    }

    #[test]
    fn every_stage_of_auto_equals_the_table_with_no_table_to_fall_back_on() {
        for seed in 0..40 {
            let lock = LockBuf::new(["01234", "012345", "0123456", "01234567"])
                .unwrap()
                .wrap(seed % 2 == 0);
            let lock = if seed % 3 == 0 { linked(lock) } else { lock };
            let goals = (0..seed % 4).map(|goal| Code(crate::hash::fold(seed, goal) % 1680));
            let puzzle = Puzzle::new(lock)
                .goal_codes(goals)
                .unwrap()
                .random_deadends(33 * seed, seed)
                .unwrap();
            assert_auto_equals_the_table::<Array>(&puzzle);
            assert_auto_equals_the_table::<Hashed>(&puzzle);
        }
    }
}
