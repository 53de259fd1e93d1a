//! Counts routes by handing each code's count on to the codes one turn nearer.

use super::graph::Graph;
use super::too_many;
use crate::Result;

/// Nodes are numbered as they are found, a level at a time, so each has its whole count when its
/// turn comes. Every one leads on to an origin, so no count on the way exceeds the total.
pub(super) fn by_levels(mut graph: Graph<'_>) -> Result<u128> {
    let mut counts = vec![1u128];
    let mut total = 0u128;
    let mut node = 0;
    while let Some(&count) = counts.get(node) {
        let edges = graph.edges_of(node as u32)?;
        counts.resize(graph.nodes.len(), 0);
        if edges.is_empty() {
            total = total.checked_add(count).ok_or_else(too_many)?;
        }
        for edge in &graph.edges[edges] {
            let sum = &mut counts[edge.to as usize];
            *sum = sum.checked_add(count).ok_or_else(too_many)?;
        }
        node += 1;
    }
    Ok(total)
}
