//! The codes on a code's shortest routes and the turns between them, found as they are asked for.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Question, ValueSource, leads_nowhere};
use crate::Result;
use crate::limits::Claim;
use crate::lock::{Setup, Steps};

/// What a node takes here and in the work that uses it, with room for each list to double.
const NODE_BYTES: u64 = 200;

pub(super) struct Node {
    pub code: u64,
    pub turns: u32,
    /// Where its edges are, once they are found.
    edges: Option<Range<u32>>,
}

/// A turn that leads one nearer the origin.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The move's number.
    pub play: u32,
    pub to: u32,
}

/// Node 0 is the code that was asked about.
pub(super) struct Graph<'a> {
    pub question: Question<'a>,
    steps: Arc<Steps>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// By code and turns. With only bounds for values, a code can be met with different turns left.
    numbers: FxHashMap<(u64, u32), u32>,
    /// The neighbours of the node being opened.
    neighbours: Vec<(u64, usize)>,
    claim: Claim,
    next_check: usize,
}

impl<'a> Graph<'a> {
    pub fn new(question: Question<'a>) -> Self {
        Self {
            steps: Steps::new(question.setup.lock, !question.setup.has_goals()),
            nodes: vec![Node { code: question.code, turns: question.turns, edges: None }],
            edges: Vec::new(),
            numbers: FxHashMap::default(),
            neighbours: Vec::new(),
            claim: question.limits.empty_claim(),
            next_check: 256,
            question,
        }
    }

    pub fn setup(&self) -> Setup<'a> {
        self.question.setup
    }

    /// Where a node's edges are in `edges`.
    pub fn edges_of(&mut self, node: u32) -> Result<Range<usize>> {
        let edges = match &self.nodes[node as usize].edges {
            Some(edges) => edges.clone(),
            None => self.open(node as usize)?,
        };
        Ok(edges.start as usize..edges.end as usize)
    }

    /// The node to which a move leads, if that is nearer the origin.
    pub fn follow(&mut self, node: u32, play: u32) -> Result<Option<u32>> {
        let edges = self.edges_of(node)?;
        Ok(self.edges[edges].iter().find(|edge| edge.play == play).map(|edge| edge.to))
    }

    /// Finds a node's edges, and adds the nodes that they lead to.
    fn open(&mut self, node: usize) -> Result<Range<u32>> {
        self.check()?;
        let first = self.edges.len();
        let Node { code, turns, .. } = self.nodes[node];
        let Some(turns) = turns.checked_sub(1) else { return Ok(0..0) };
        self.neighbours.clear();
        self.steps.each(code, |next, play| self.neighbours.push((next, play)));
        for &(code, play) in &self.neighbours {
            let to = match self.numbers.get(&(code, turns)) {
                Some(&known) => known,
                None if (self.question.value)(code)? > turns => continue,
                None => {
                    let new = self.nodes.len() as u32;
                    self.numbers.insert((code, turns), new);
                    self.nodes.push(Node { code, turns, edges: None });
                    new
                }
            };
            self.edges.push(Edge { play: play as u32, to });
        }
        if self.edges.len() == first && self.question.source != ValueSource::Bounds {
            return Err(leads_nowhere());
        }
        let edges = first as u32..self.edges.len() as u32;
        self.nodes[node].edges = Some(edges.clone());
        Ok(edges)
    }

    /// Now and then, claims what the graph may hold by the next time.
    fn check(&mut self) -> Result<()> {
        if self.edges.len() < self.next_check {
            return Ok(());
        }
        let more = self.edges.len() / 16 + 256;
        self.next_check = self.edges.len() + more;
        ensure!(
            self.next_check < u32::MAX as usize / 2,
            Limit,
            "the shortest routes pass through too many codes"
        );
        self.question.limits.poll()?;
        (self.question.report)(self.nodes.len() as u64)?;
        let bytes = NODE_BYTES * (self.nodes.len() + more) as u64 + 16 * self.next_check as u64;
        self.claim.require(bytes, "following all the shortest routes")
    }
}
