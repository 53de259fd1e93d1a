//! A whole route, in playing order.

use std::fmt;

use super::{Code, Lock, Move, Setup, Step};
use crate::Result;

/// One shortest route, in playing order: from the start to a code, or from a code to a goal.
///
/// It prints as its codes, and with `{:#}` as its moves.
///
/// ```
/// let file = lockbase::builtin("classic")?;
/// let route = file.table()?.route(lockbase::Code(18))?.unwrap();
/// assert_eq!(route.len(), 3);
/// assert_eq!(format!("{route}"), "0000 0009 0008 0018");
/// assert_eq!(format!("{route:#}"), "4- x2, 3+");
/// # Ok::<(), lockbase::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Route {
    lock: PackedLock,
    pub(crate) trail: Trail,
}

/// What a route needs of its lock in order to print, in one allocation. A `LockBuf` would take up to
/// four, which shows in the time of a short route.
#[derive(Clone, PartialEq, Eq)]
struct PackedLock {
    /// The lock's `tops`, `rules`, `labels` and `names`, end to end.
    bytes: Vec<u8>,
    lengths: [usize; 3],
}

impl PackedLock {
    #[inline]
    fn new(Lock { tops, rules, labels, names, .. }: Lock<'_>) -> Self {
        let mut bytes = Vec::with_capacity(tops.len() + rules.len() + labels.len() + names.len());
        for part in [tops, rules, labels.as_bytes(), names.as_bytes()] {
            if !part.is_empty() {
                bytes.extend_from_slice(part);
            }
        }
        Self { bytes, lengths: [tops.len(), rules.len(), labels.len()] }
    }

    fn unpack(&self) -> Lock<'_> {
        let (tops, rest) = self.bytes.split_at(self.lengths[0]);
        let (rules, text) = rest.split_at(self.lengths[1]);
        let (labels, names) = str::from_utf8(text).expect("it was text").split_at(self.lengths[2]);
        Lock::new(tops, 0, labels, rules, names).expect("it was a lock")
    }
}

/// A route without its lock. With no codes, it stands for no route.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Trail {
    pub codes: Vec<Code>,
    pub moves: Vec<Move>,
}

impl Trail {
    pub fn of(route: Option<Route>) -> Self {
        route.map(|route| route.trail).unwrap_or_default()
    }

    /// Starts afresh at a code, from which [`push`](Self::push) is to lead to an origin.
    #[inline]
    pub fn begin(&mut self, code: Code, turns: u32) {
        // A damaged cell may claim any number of turns.
        let room = turns.min(1 << 12) as usize;
        if self.codes.capacity() <= room {
            *self = Self { codes: Vec::with_capacity(room + 1), moves: Vec::with_capacity(room) };
        }
        self.codes.clear();
        self.moves.clear();
        self.codes.push(code);
    }

    #[inline]
    pub fn push(&mut self, play: Move, nearer: Code) {
        self.moves.push(play);
        self.codes.push(nearer);
    }

    /// Puts the trail into playing order. With no goals the origin is the start, and so comes first.
    #[inline]
    pub fn finish(&mut self, setup: Setup<'_>) {
        if !setup.has_goals() {
            self.codes.reverse();
            self.moves.reverse();
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = (Move, usize)> {
        self.moves.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
    }
}

impl Route {
    /// `steps` lead from `code` to an origin in `turns` steps.
    #[inline]
    pub(crate) fn new(
        setup: Setup<'_>,
        code: Code,
        turns: u32,
        steps: impl IntoIterator<Item = Result<Step>>,
    ) -> Result<Self> {
        let mut trail = Trail::default();
        trail.begin(code, turns);
        for step in steps {
            let step = step?;
            trail.push(step.play, if setup.has_goals() { step.to } else { step.from });
        }
        trail.finish(setup);
        Ok(Self::of(setup.lock, trail))
    }

    #[inline]
    pub(crate) fn of(lock: Lock<'_>, trail: Trail) -> Self {
        Self { lock: PackedLock::new(lock), trail }
    }

    /// Returns the number of turns.
    pub fn len(&self) -> usize {
        self.trail.moves.len()
    }

    /// Returns true if the route has no turns.
    pub fn is_empty(&self) -> bool {
        self.trail.moves.is_empty()
    }

    /// Returns the codes along the route, including both ends.
    pub fn codes(&self) -> &[Code] {
        &self.trail.codes
    }

    /// Returns the move of each turn.
    pub fn moves(&self) -> &[Move] {
        &self.trail.moves
    }

    /// Returns the runs: each move, with the number of times that it is played in a row.
    pub fn runs(&self) -> impl Iterator<Item = (Move, usize)> {
        self.trail.runs()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lock = self.lock.unpack();
        if !f.alternate() {
            let codes = self.codes().iter().map(|&code| lock.format(code).to_string());
            return f.pad(&Vec::from_iter(codes).join(" "));
        }
        let runs = self.runs().map(|(play, times)| match times {
            1 => lock.move_name(play).to_string(),
            _ => format!("{} x{times}", lock.move_name(play)),
        });
        f.pad(&Vec::from_iter(runs).join(", "))
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self}, by {self:#})")
    }
}
