//! The simplest route of a code that has just one shortest solution, with nothing in the way.
//!
//! Such a route plays each move in one run, and every order of those runs ties. A breadth-first
//! search would go through all their subsets, which are 16 million for 24 presses of Lights Out.
//! But the order that it ends on is always the same. It takes each level from a stack, and so
//! prefers high moves and low moves by turns, which deals the upper half of the moves into the
//! lower half. For the moves 1 to 5 that gives 3, 1, 4, 2, 5.

use super::graph::{Edge, Graph, Run};
use super::{Source, leads_nowhere};
use crate::Result;

/// The runs, in that order. `None` if the code is not of this kind.
pub(super) fn runs(graph: &mut Graph<'_>) -> Result<Option<Vec<Run>>> {
    if graph.question.source != Source::Exact {
        return Ok(None);
    }
    // Any move of a shortest solution can go first, and be played there as often as that solution
    // says. So if there are two solutions, the longest first runs add up to too many turns.
    let firsts = first_turns(graph)?;
    let turns = graph.nodes[0].turns;
    let mut total = 0;
    for first in &firsts {
        let Run { end, .. } = longest_run(graph, 0, first.play)?;
        total += u64::from(turns - graph.nodes[end as usize].turns);
        if total > turns.into() {
            return Ok(None);
        }
    }

    let (lower, upper) = firsts.split_at(firsts.len() / 2);
    let mut runs = Vec::new();
    let mut node = 0;
    for place in 0..firsts.len() {
        let half = if place % 2 == 0 { upper } else { lower };
        let run = longest_run(graph, node, half[place / 2].play)?;
        node = run.end;
        runs.push(run);
    }
    if graph.nodes[node as usize].turns > 0 {
        return Err(leads_nowhere());
    }
    Ok(Some(runs))
}

/// The turns with which a route can begin. Of moves that do the same, only the first counts.
fn first_turns(graph: &mut Graph<'_>) -> Result<Vec<Edge>> {
    let mut firsts: Vec<Edge> = Vec::new();
    for at in graph.edges_of(0)? {
        let edge = graph.edges[at];
        if firsts.iter().all(|first| first.to != edge.to) {
            firsts.push(edge);
        }
    }
    Ok(firsts)
}

fn longest_run(graph: &mut Graph<'_>, from: u32, play: u32) -> Result<Run> {
    let mut end = from;
    while let Some(next) = graph.follow(end, play)? {
        end = next;
    }
    Ok(Run { play, end })
}
