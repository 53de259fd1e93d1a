//! One batch of queries from a stream: its codes, with their sets, starts and errors.

use crate::{Code, Error, Result};

/// The numbers of a set and of its lock. Locks are numbered as they first come up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Numbers {
    pub set: u32,
    pub lock: u32,
}

/// One piece of the stream.
#[derive(Default)]
pub(crate) struct Asked {
    pub codes: Vec<Code>,
    /// The set of each code, if rows name their own.
    pub sets: Vec<Numbers>,
    /// The start of each code, if rows have their own.
    pub starts: Vec<Code>,
    pub bad_targets: Vec<BadTarget>,
    /// For `--append`: the input text, and where each code's answer goes in it.
    pub text: Vec<u8>,
    pub places: Vec<usize>,
}

/// A line or an item that is not a code. The stream can go on after it.
pub(crate) struct BadTarget {
    pub error: Error,
    /// How many codes, and how much text, come before it.
    pub codes: usize,
    pub text: usize,
}

impl Asked {
    pub fn clear(&mut self) {
        self.codes.clear();
        self.sets.clear();
        self.starts.clear();
        self.bad_targets.clear();
        self.text.clear();
        self.places.clear();
    }

    /// Adds a code, with its set if it names one.
    #[inline(always)]
    pub(super) fn add(&mut self, code: Code, set: Option<Numbers>) {
        self.codes.push(code);
        if let Some(set) = set {
            self.sets.push(set);
        }
    }

    #[inline(always)]
    pub(super) fn add_pair(&mut self, start: Code, code: Code) {
        self.starts.push(start);
        self.codes.push(code);
    }

    pub(super) fn fail(&mut self, error: Error) {
        self.bad_targets.push(BadTarget { error, codes: self.codes.len(), text: self.text.len() });
    }
}

/// A stream of codes to ask about.
pub(crate) trait Questions: Send {
    /// Reads once more, which may wait. Gives how many bytes have arrived and are not yet taken.
    fn wait(&mut self) -> Result<usize>;

    /// Moves roughly `most` of the codes that have arrived to `asked`, which is empty. It keeps
    /// those that came before any error.
    fn take(&mut self, asked: &mut Asked, most: usize) -> Result<Left>;
}

/// What is left of a stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Left {
    /// More has arrived.
    Arrived,
    /// More may come.
    ToCome,
    Nothing,
}
