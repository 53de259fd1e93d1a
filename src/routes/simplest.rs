//! The shortest route with the fewest runs: a search in which a whole run is one step.
//!
//! The estimate comes from the closed form: each move with a count needs a run. So where one run a
//! move will do, A* goes straight there.

use super::graph::{Graph, Node};
use super::leads_nowhere;
use crate::closed_form::{ClosedForm, Derivation};
use crate::{Code, Move, Result, Route, Step};

/// The best way found to a node.
#[derive(Clone, Copy)]
struct BestWay {
    runs: u32,
    /// The node at which its last run began, and that run's move.
    from: u32,
    play: u32,
}

pub(super) fn find(mut graph: Graph<'_>) -> Result<Route> {
    let derivation = Derivation::of(graph.setup().lock);
    let form = graph.question.useful_form(&derivation);
    let least_runs = form.as_ref().map(ClosedForm::least_runs);
    let estimate = |code, turns| least_runs.as_ref().map_or(0, |least| least(code, turns));
    let (end, ways) = search(&mut graph, estimate)?;
    trace(&mut graph, end, &ways)
}

/// Returns the node of an origin, and the best way to each node. `estimate` takes a code and its
/// turns, and returns the fewest runs that could be left.
fn search(
    graph: &mut Graph<'_>,
    estimate: impl Fn(u64, u32) -> usize,
) -> Result<(u32, Vec<BestWay>)> {
    const UNSEEN: BestWay = BestWay { runs: u32::MAX, from: 0, play: 0 };
    let mut ways = vec![BestWay { runs: 0, ..UNSEEN }];
    // For each estimate of the total runs, a stack of nodes with their runs so far.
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
            return Ok((node, ways));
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
                    *way = BestWay { runs: runs + 1, from: node, play };
                    let Node { code, turns, .. } = graph.nodes[reached as usize];
                    let total = lowest.max(runs as usize + 1 + estimate(code, turns));
                    open.resize_with(open.len().max(total + 1), Vec::new);
                    open[total].push((reached, runs + 1));
                }
                next = graph.follow(reached, play)?;
            }
        }
    }
}

fn trace(graph: &mut Graph<'_>, mut end: u32, ways: &[BestWay]) -> Result<Route> {
    // Each run's move and last node, from the origin back to the code.
    let mut runs = Vec::new();
    while end != 0 {
        let BestWay { from, play, .. } = ways[end as usize];
        runs.push((play, end));
        end = from;
    }
    let setup = graph.setup();
    let moves: Vec<Move> = setup.lock.moves().collect();
    let mut steps = Vec::new();
    let mut node = 0;
    for (play, end) in runs.into_iter().rev() {
        while node != end {
            let next = graph.follow(node, play)?.expect("the search came this way");
            let [from, to] = [node, next].map(|node| graph.nodes[node as usize].code);
            steps.push(Ok(Step::traced(from, moves[play as usize], to, !setup.has_goals())));
            node = next;
        }
    }
    Route::new(setup, Code(graph.nodes[0].code), graph.nodes[0].turns, steps)
}
