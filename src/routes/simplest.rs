//! The shortest route with the fewest runs: a search in which a whole run is one step.
//!
//! The estimate comes from the closed form: each move with a count needs a run. So where one run a
//! move will do, A* goes straight there.
//!
//! Many routes can tie, and which of them a table gives must not change between releases. With
//! default moves it is the first that A* meets, and otherwise the first that a breadth-first search
//! meets. Leaving out the nodes that need more runs than A* found does not change that one.

use super::graph::{Graph, Node, Run};
use super::{leads_nowhere, lone_solution};
use crate::closed_form::{ClosedForm, Derivation};
use crate::format::NARROW;
use crate::{Code, Lock, Move, Result, Route, Step};

/// Which route to give, of those with the fewest runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tie {
    /// Whichever is found soonest.
    Any,
    /// The one that a table gives in every release.
    Stable,
}

/// The best way found to a node.
#[derive(Clone, Copy)]
struct Way {
    runs: u32,
    /// The node at which its last run began, and that run's move.
    from: u32,
    play: u32,
}

pub(super) fn find(mut graph: Graph<'_>, tie: Tie) -> Result<Route> {
    let lock = graph.setup().lock;
    let by_breadth = tie == Tie::Stable && breaks_ties_by_breadth(lock);
    if by_breadth && let Some(runs) = lone_solution::runs(&mut graph)? {
        return trace(&mut graph, &runs);
    }

    let derivation = Derivation::of(lock);
    let form = graph.question.useful_form(&derivation);
    let least_runs = form.as_ref().map(ClosedForm::least_runs);
    let estimate = |node: &Node| {
        // Only a solution within the turns left can be on a shortest route. Default moves count
        // the longer ones too, since a better estimate would change which tied route A* meets.
        let turns = if lock.has_default_moves() { u32::MAX } else { node.turns };
        least_runs.as_ref().map_or(0, |least| least(node.code, turns))
    };
    let mut best = search(&mut graph, |node, runs| Some(runs + estimate(node)))?;

    // With no estimate, that search was breadth-first already.
    if by_breadth && form.is_some() {
        let fewest = best.len();
        // No estimate is above the turns left, so the first test only saves working it out.
        let may_tie = |node: &Node, runs| {
            runs + node.turns as usize <= fewest || runs + estimate(node) <= fewest
        };
        best = search(&mut graph, |node, runs| may_tie(node, runs).then_some(runs))?;
    }
    trace(&mut graph, &best)
}

/// A larger lock takes the route of A*, since its ties can be too many to go through. The bounds
/// are a practical choice. They take in every lock whose dense table has format 1 and is under
/// 64 GiB.
fn breaks_ties_by_breadth(lock: Lock<'_>) -> bool {
    const TOO_MANY_CODES: u64 = 1 << 36;
    !lock.has_default_moves() && lock.codes() < TOO_MANY_CODES && lock.width() <= NARROW
}

/// Goes through the nodes by rising rank, until it meets an origin. `rank` gets a node and the runs
/// that lead to it, and gives `None` to leave it out.
fn search(graph: &mut Graph<'_>, rank: impl Fn(&Node, usize) -> Option<usize>) -> Result<Vec<Run>> {
    const UNSEEN: Way = Way { runs: u32::MAX, from: 0, play: 0 };
    let mut ways = vec![Way { runs: 0, ..UNSEEN }];
    // For each rank, a stack of nodes with their runs so far.
    let mut open = vec![vec![(0, 0)]];
    let mut lowest = 0;
    loop {
        let Some((node, runs)) = open.get_mut(lowest).ok_or_else(leads_nowhere)?.pop() else {
            lowest += 1;
            continue;
        };
        if ways[node as usize].runs < runs {
            continue;
        }
        if graph.nodes[node as usize].turns == 0 {
            return Ok(runs_to(node, &ways));
        }
        for first in graph.edges_of(node)? {
            let play = graph.edges[first].play;
            let mut next = Some(graph.edges[first].to);
            while let Some(reached) = next {
                ways.resize(graph.nodes.len(), UNSEEN);
                let way = &mut ways[reached as usize];
                // This node was reached in no more runs than the run's first, so carrying the run
                // on from it is no worse, and is tried when its turn comes.
                if way.runs <= runs {
                    break;
                }
                if way.runs > runs + 1 {
                    *way = Way { runs: runs + 1, from: node, play };
                    if let Some(rank) = rank(&graph.nodes[reached as usize], runs as usize + 1) {
                        let rank = rank.max(lowest);
                        open.resize_with(open.len().max(rank + 1), Vec::new);
                        open[rank].push((reached, runs + 1));
                    }
                }
                next = graph.follow(reached, play)?;
            }
        }
    }
}

fn runs_to(mut end: u32, ways: &[Way]) -> Vec<Run> {
    let mut runs = Vec::new();
    while end != 0 {
        let Way { from, play, .. } = ways[end as usize];
        runs.push(Run { play, end });
        end = from;
    }
    runs.reverse();
    runs
}

fn trace(graph: &mut Graph<'_>, runs: &[Run]) -> Result<Route> {
    let setup = graph.setup();
    let moves: Vec<Move> = setup.lock.moves().collect();
    let mut steps = Vec::new();
    let mut node = 0;
    for &Run { play, end } in runs {
        while node != end {
            let next = graph.follow(node, play)?.expect("the search came this way");
            let [from, to] = [node, next].map(|node| graph.nodes[node as usize].code);
            steps.push(Ok(Step::traced(from, moves[play as usize], to, !setup.has_goals())));
            node = next;
        }
    }
    Route::new(setup, Code(graph.nodes[0].code), graph.nodes[0].turns, steps)
}
