//! A puzzle whose lock has 2^64 codes or more, so that it has no indexes, no table and no dead
//! ends.

use std::sync::Arc;

use crate::lock::AnyLock;

/// A puzzle that only its closed form can solve. Each code is a list of positions.
#[derive(Clone, Debug)]
pub(crate) struct BigPuzzle {
    pub lock: Arc<AnyLock>,
    pub name: String,
    pub start: Vec<u8>,
    pub goals: Arc<[Vec<u8>]>,
    pub meta: Option<Arc<str>>,
}

impl BigPuzzle {
    pub fn origins(&self) -> &[Vec<u8>] {
        if self.goals.is_empty() { std::slice::from_ref(&self.start) } else { &self.goals }
    }
}
