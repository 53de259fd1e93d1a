//! A whole route, in playing order.

use super::{Code, Move, Setup, Step};

/// One shortest route, in playing order: from the start to a code, or from a code to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    codes: Vec<Code>,
    moves: Vec<Move>,
}

impl Route {
    /// `steps` lead from `code` toward the origin, which is against the play without goals.
    pub(crate) fn new(setup: Setup<'_>, code: Code, mut steps: Vec<Step>) -> Self {
        if !setup.has_goals() {
            steps.reverse();
        }
        let first = steps.first().map_or(code, |step| step.from);
        Self {
            codes: [first].into_iter().chain(steps.iter().map(|step| step.to)).collect(),
            moves: steps.iter().map(|step| step.play).collect(),
        }
    }

    /// The codes shown, both ends included.
    pub fn codes(&self) -> &[Code] {
        &self.codes
    }

    /// The moves to play, one a turn.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The runs: each move, with how many times it is played in a row.
    pub fn runs(&self) -> impl Iterator<Item = (Move, usize)> {
        self.moves.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
    }
}
