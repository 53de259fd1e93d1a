//! A whole route, in playing order.

use super::{Code, Move, Setup, Step};
use crate::Result;

/// One shortest route, in playing order: from the start to a code, or from a code to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) codes: Vec<Code>,
    pub(crate) moves: Vec<Move>,
}

impl Route {
    /// Stands for no route, until one is traced into it.
    pub(crate) const NONE: Self = Self { codes: Vec::new(), moves: Vec::new() };

    /// `steps` lead from `code` to an origin in `turns` steps. With no goals the origin is the
    /// start, so they are reversed into playing order.
    #[inline]
    pub(crate) fn new(
        setup: Setup<'_>,
        code: Code,
        turns: u32,
        steps: impl IntoIterator<Item = Result<Step>>,
    ) -> Result<Self> {
        // A damaged cell may claim any number of turns.
        let room = turns.min(1 << 12) as usize;
        let mut codes = Vec::with_capacity(room + 1);
        let mut moves = Vec::with_capacity(room);
        codes.push(code);
        for step in steps {
            let step = step?;
            codes.push(if setup.has_goals() { step.to } else { step.from });
            moves.push(step.play);
        }
        if !setup.has_goals() {
            codes.reverse();
            moves.reverse();
        }
        Ok(Self { codes, moves })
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
