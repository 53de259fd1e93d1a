//! The shortest route with the fewest runs: A* in which a whole run is one step.
//!
//! The estimate comes from the closed form: each move with a count needs a run. So where one run a
//! move will do, the search goes straight there.

use super::graph::{Graph, Node};
use super::leads_nowhere;
use crate::closed_form::{ClosedForm, Derivation};
use crate::{Code, Move, Result, Route, Step};

/// The best way found to a node.
#[derive(Clone, Copy)]
struct Way {
    runs: u32,
    /// The node at which its last run began, and that run's move.
    from: u32,
    play: u32,
}

pub(super) fn find(mut graph: Graph<'_>) -> Result<Route> {
    const UNSEEN: Way = Way { runs: u32::MAX, from: 0, play: 0 };
    let setup = graph.setup();
    let derivation = Derivation::of(setup.lock);
    let form = graph.question.useful_form(&derivation);
    let least_runs = form.as_ref().map(ClosedForm::least_runs);
    let estimate =
        |node: &Node| least_runs.as_ref().map_or(0, |least| least(node.code, node.turns));
    let mut ways = vec![Way { runs: 0, ..UNSEEN }];
    // For each bound on the runs, a stack of nodes with their runs so far.
    let mut open = vec![vec![(0, 0)]];
    let mut bound = 0;
    loop {
        let Some((node, runs)) = open.get_mut(bound).ok_or_else(leads_nowhere)?.pop() else {
            bound += 1;
            continue;
        };
        if ways[node as usize].runs < runs {
            continue;
        }
        if graph.nodes[node as usize].turns == 0 {
            return trace(&mut graph, &ways, node);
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
                    let least =
                        bound.max(runs as usize + 1 + estimate(&graph.nodes[reached as usize]));
                    open.resize_with(open.len().max(least + 1), Vec::new);
                    open[least].push((reached, runs + 1));
                }
                next = follow(&mut graph, reached, play)?;
            }
        }
    }
}

fn follow(graph: &mut Graph<'_>, node: u32, play: u32) -> Result<Option<u32>> {
    let edges = graph.edges_of(node)?;
    Ok(graph.edges[edges].iter().find(|edge| edge.play == play).map(|edge| edge.to))
}

fn trace(graph: &mut Graph<'_>, ways: &[Way], end: u32) -> Result<Route> {
    let setup = graph.setup();
    let moves: Vec<Move> = setup.lock.moves().collect();
    let mut ends = vec![end];
    while let Some(&node @ 1..) = ends.last() {
        ends.push(ways[node as usize].from);
    }
    let mut steps = Vec::new();
    let mut node = 0;
    for &end in ends.iter().rev() {
        let play = ways[end as usize].play;
        while node != end {
            let next = follow(graph, node, play)?.expect("the search came this way");
            let [from, to] = [node, next].map(|node| graph.nodes[node as usize].code);
            steps.push(Ok(Step::traced(from, moves[play as usize], to, !setup.has_goals())));
            node = next;
        }
    }
    Route::new(setup, Code(graph.nodes[0].code), graph.nodes[0].turns, steps)
}
