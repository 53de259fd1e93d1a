//! Finds the shortest route with the fewest runs, by an A* search in which a whole run is one step.
//!
//! The estimate comes from the closed form: each move with a non-zero count needs a run. If one run
//! for each move is enough, A* finds the route directly.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Question, leads_nowhere};
use crate::closed_form::{ClosedForm, Derivation};
use crate::limits::Claim;
use crate::lock::{Cursor, Steps, Trail};
use crate::{Code, Move, Result, Route};

/// What a node takes in the map and the lists, with room for each to double.
const NODE_BYTES: u64 = 160;

/// A code on a shortest route, and the best way found to it.
#[derive(Clone, Copy)]
struct Node {
    code: u64,
    /// The turns that are left. With only bounds for values, a code can be met with different ones.
    turns: u32,
    runs: u32,
    /// The node at which its last run began, and that run's move.
    from: u32,
    play: Move,
}

pub(super) fn find(mut question: Question<'_>) -> Result<Route> {
    let derivation = Derivation::of(question.setup.lock);
    let form = question.useful_form(&derivation);
    let least_runs = form.as_ref().map(ClosedForm::least_runs);
    let estimate = |code, turns| least_runs.as_ref().map_or(0, |least| least(code, turns));
    let (mut end, nodes) = search(&mut question, estimate)?;

    // The last node of each run, from the origin back to the code.
    let mut ends = Vec::new();
    while end != 0 {
        ends.push(nodes[end]);
        end = nodes[end].from as usize;
    }
    let Question { setup, code, turns, .. } = question;
    let mut trail = Trail::default();
    trail.begin(Code(code), turns);
    let mut cursor = Cursor::new(setup.lock, code);
    for end in ends.iter().rev() {
        let taken = if setup.has_goals() { end.play } else { end.play.opposite() };
        for _ in end.turns..nodes[end.from as usize].turns {
            trail.push(end.play, Code(cursor.play(taken).ok_or_else(leads_nowhere)?));
        }
    }
    trail.finish(setup);
    Ok(Route::of(setup.lock, trail))
}

/// Returns the number of an origin's node, and all the nodes, of which the first is the question's.
/// `estimate` takes a code and its turns, and returns the fewest runs that could be left.
fn search(
    question: &mut Question<'_>,
    estimate: impl Fn(u64, u32) -> usize,
) -> Result<(usize, Vec<Node>)> {
    let Question { setup, code, turns, limits, .. } = *question;
    let steps = Steps::new(setup.lock, !setup.has_goals());
    let mut nodes = vec![Node { code, turns, runs: 0, from: 0, play: Move::forward(0) }];
    let mut numbers = FxHashMap::<(u64, u32), u32>::default();
    let mut neighbours = Vec::new();
    let mut claim = limits.empty_claim();
    let mut next_check = 256;
    // For each estimate of the total runs, a stack of nodes with their runs so far.
    let mut open = vec![vec![(0, 0)]];
    let mut lowest = 0;
    loop {
        let Some((from, runs)) = open.get_mut(lowest).ok_or_else(leads_nowhere)?.pop() else {
            lowest += 1;
            continue;
        };
        let node = nodes[from as usize];
        if node.runs < runs {
            continue;
        }
        if node.turns == 0 {
            return Ok((from as usize, nodes));
        }
        neighbours.clear();
        steps.each(node.code, |next, number| neighbours.push((next, number)));
        for &(mut code, number) in &neighbours {
            let play = steps.moves[number];
            for turns in (0..node.turns).rev() {
                if nodes.len() >= next_check {
                    next_check = make_room(question, nodes.len(), &mut claim)?;
                }
                let way = Node { code, turns, runs: runs + 1, from, play };
                let reached = match numbers.entry((code, turns)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(_) if (question.value)(code)? > turns => break,
                    Entry::Vacant(new) => {
                        nodes.push(Node { runs: u32::MAX, ..way });
                        *new.insert(nodes.len() as u32 - 1)
                    }
                };
                let best = &mut nodes[reached as usize];
                // This node was reached in no more runs than the run's first, so carrying the run
                // on from it is no worse, and is tried when its turn comes.
                if best.runs <= runs {
                    break;
                }
                if best.runs > way.runs {
                    *best = way;
                    let total = lowest.max(way.runs as usize + estimate(code, turns));
                    open.resize_with(open.len().max(total + 1), Vec::new);
                    open[total].push((reached, way.runs));
                }
                let Some(next) = steps.one(code, number) else { break };
                code = next;
            }
        }
    }
}

/// Checks the limits and reports progress. Returns how many nodes `claim` then has room for.
fn make_room(question: &Question<'_>, nodes: usize, claim: &mut Claim) -> Result<usize> {
    let room = nodes + nodes / 16 + 256;
    ensure!(room < 1 << 31, Limit, "the shortest routes pass through too many codes");
    question.limits.poll()?;
    (question.report)(nodes as u64)?;
    claim.require(NODE_BYTES * room as u64, "following all the shortest routes")?;
    Ok(room)
}
