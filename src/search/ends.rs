//! Sets up the two ends of a search, and runs the chosen method between them.

use std::ops::ControlFlow::Break;

use super::allowance::{Allowance, Stopped};
use super::guided::GuidedSide;
use super::marks::Marks;
use super::side::{Meeting, Side};
use super::{Method, astar, breadth, guided, perimeter};
use crate::closed_form::ClosedForm;
use crate::lock::{Setup, Trail};
use crate::{Code, Lock, Puzzle, Result, Route};

/// `auto` looks for another way once A* has expanded this many codes.
const PLAIN_TRY: u64 = if cfg!(test) { 4 } else { 2048 };
/// The farthest perimeter that it tries.
const MAX_PERIMETER_TURNS: u32 = 4;

/// `near` grows from the origins, and `far` from the code. Each is made when it is first needed.
pub(super) struct Ends<M> {
    near: Option<Side<M>>,
    far: Option<Side<M>>,
    origins: Vec<u64>,
}

/// A side that has begun from `sources`, and that undoes moves if it is `backward`.
fn begun<'a, M: Marks>(
    side: &'a mut Option<Side<M>>,
    puzzle: &Puzzle,
    (sources, backward): (&[u64], bool),
) -> Result<&'a mut Side<M>, Stopped> {
    let side = match side {
        Some(side) => side,
        None => side.insert(Side::new(puzzle, backward).map_err(Stopped::NoMemory)?),
    };
    side.begin(sources);
    Ok(side)
}

impl<M: Marks> Ends<M> {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { near: None, far: None, origins: puzzle.live_origins().collect() }
    }

    /// `guide` is the closed form of a lock with custom moves, if the method is to use one.
    pub fn search(
        &mut self,
        puzzle: &Puzzle,
        method: Method,
        guide: Option<&ClosedForm<'_>>,
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>, Stopped> {
        let Self { near, far, origins } = self;
        let setup @ Setup { lock, .. } = puzzle.setup();
        allowance.moves = lock.moves().count() as u64;
        if origins.contains(&code) {
            return Ok(Some(Meeting { code, turns: 0 }));
        }
        let near_sources = (&origins[..], setup.has_goals());
        let far_sources = (&[code][..], !setup.has_goals());
        if let (Method::AStar, Some(form)) = (method, guide) {
            let far = begun(far, puzzle, far_sources)?;
            return guided::one_way(GuidedSide::new(far, *form), allowance);
        }
        let near = begun(near, puzzle, near_sources)?;
        match method {
            Method::Bfs => return breadth::one_way(near, code, allowance),
            Method::AStar => return astar::one_way(lock, near, code, allowance),
            Method::Auto | Method::Bidirectional => {}
        }
        let far = begun(far, puzzle, far_sources)?;
        if let Some(form) = guide {
            // Seen from the other end, the code is the start, or else the goal.
            let as_goal = [code.to_le_bytes()];
            let goals: &[_] = if setup.has_goals() { &[] } else { &as_goal };
            let to_code = form.for_setup(Setup { start: code, goals, ..setup });
            guided::both_ways(
                [GuidedSide::new(far, *form), GuidedSide::new(near, to_code)],
                allowance,
            )
        } else if method == Method::Auto && lock.has_default_moves() {
            Self::auto(lock, near, far, origins, code, allowance)
        } else {
            breadth::both_ways(near, far, allowance)
        }
    }

    /// A* from both ends for a while, then toward ever wider perimeters, then from both ends again.
    fn auto(
        lock: Lock<'_>,
        near: &mut Side<M>,
        far: &mut Side<M>,
        origins: &[u64],
        code: u64,
        allowance: &mut Allowance,
    ) -> Result<Option<Meeting>, Stopped> {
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

    /// The route that the last search found. From the meeting, each side's marks lead to its own end.
    pub fn route(&self, setup: Setup<'_>, meeting: Meeting) -> Route {
        let mut trail = Trail::default();
        trail.begin(Code(meeting.code), meeting.turns);
        if let (Some(far), 1..) = (&self.far, meeting.turns) {
            far.retrace(setup.lock, setup.has_goals(), &mut trail);
            trail.codes.reverse();
            trail.moves.reverse();
        }
        if let (Some(near), 1..) = (&self.near, meeting.turns) {
            near.retrace(setup.lock, !setup.has_goals(), &mut trail);
        }
        trail.finish(setup);
        Route::of(setup.lock, trail)
    }

    /// After a search with no estimate: a code's turns if it is near an origin, or else a lower bound.
    pub fn least_turns(&self, code: u64) -> u32 {
        self.near.as_ref().map_or(0, |near| near.marks.get(code).unwrap_or(near.depth.max(1)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::marks::{Array, Hashed};
    use super::*;
    use crate::closed_form::Derivation;
    use crate::kernel::Job;
    use crate::{Limits, LockBuf};

    fn assert_auto_equals_the_table<M: Marks>(puzzle: &Puzzle) {
        let table = Job::new(puzzle, &Limits::new()).dense().unwrap();
        let mut ends = Ends::<M>::new(puzzle);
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
            let route = ends.route(puzzle.setup(), meeting);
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
