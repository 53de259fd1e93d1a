//! Reads a route back from the marks that a search has left.

use super::marks::Marks;
use super::side::{Meeting, Side};
use crate::lock::{Lock, Setup};
use crate::{Move, Step};

/// The steps from the code that was asked about to an origin, through `meeting`.
pub(super) fn retrace<M: Marks>(
    setup: Setup<'_>,
    moves: &[Move],
    [near, far]: [&Side<M>; 2],
    meeting: Meeting,
) -> Vec<Step> {
    let tracer = Retracer { lock: setup.lock, moves, from: meeting.code };
    let mut steps = Vec::with_capacity(meeting.turns as usize);
    // The far half is found from the meeting outward, and belongs the other way round.
    tracer.descend(far, near, setup.has_goals(), &mut steps);
    steps.reverse();
    tracer.descend(near, far, !setup.has_goals(), &mut steps);
    steps
}

struct Retracer<'a> {
    lock: Lock<'a>,
    moves: &'a [Move],
    from: u64,
}

impl Retracer<'_> {
    /// Adds the steps from the meeting down the marks of `side` to its own end. That is the
    /// direction in which `other` searches, so it uses the links of `other`. `backward` says if
    /// those undo moves.
    fn descend<M: Marks>(
        &self,
        side: &Side<M>,
        other: &Side<M>,
        backward: bool,
        steps: &mut Vec<Step>,
    ) {
        let mut code = self.from;
        let mut ways: Vec<(Move, u64)> = Vec::new();
        for left in (0..side.marks.get(code).unwrap_or(0)).rev() {
            ways.clear();
            other.links.each(
                code,
                #[inline(always)]
                |next, number| {
                    if side.marks.is(next, left) {
                        ways.push((self.moves[number], next));
                    }
                },
            );
            let (play, next) = match ways[..] {
                [only] => only,
                _ => {
                    let way_of = |play| ways.iter().copied().find(|way| way.0 == play);
                    let last = steps.last().map(|step| step.play);
                    self.lock
                        .first_way(last, way_of)
                        .expect("a mark has a neighbour one turn nearer")
                }
            };
            steps.push(Step::traced(code, play, next, backward));
            code = next;
        }
    }
}
