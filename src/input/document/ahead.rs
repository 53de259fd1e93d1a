//! Reads the coming lines of JSON Lines on all threads.
//!
//! That is only done for *ordinary* lines: each one valid object, which is one small puzzle and
//! gives no new note. It stops before any other line, and that one is read by itself. So puzzles,
//! notes and errors come just as they would on one thread.

use std::collections::VecDeque;

use super::node::Node;
use super::{Document, json};
use crate::Result;
use crate::input::Flags;
use crate::input::lines::{Lines, plain_lines};
use crate::limits::Claim;
use crate::spec::{Entry, Source};
use crate::threads;

/// The most lines, and the most text, at a time.
const MOST_LINES: usize = 256;
const MOST_TEXT: usize = 256 << 10;
/// The most memory that the dead ends of a small puzzle take.
const SMALL: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Ahead {
    /// How many lines to try next. It doubles while they are ordinary, so little is read in vain.
    lines: usize,
    /// For the puzzles that it read last.
    claims: Vec<Claim>,
}

impl Ahead {
    /// Begins again after a line that was read by itself, if that was one puzzle.
    pub fn restart(&mut self, last: Option<&Entry>) {
        self.lines = if last.is_some_and(is_small) { 2 } else { 0 };
    }

    /// Takes ordinary lines from the front of `lines`, and gives whether there were any.
    pub fn read(
        &mut self,
        lines: &mut Lines<'_>,
        flags: &Flags,
        source: &mut Source,
        entries: &mut VecDeque<Entry>,
    ) -> Result<bool> {
        self.claims.clear();
        let most = self.lines.min(source.limits.buffer(MOST_LINES * SMALL) / SMALL);
        if most < 2 {
            return Ok(false);
        }
        let text = lines.hold(source.limits.buffer(4 * MOST_TEXT) / 4, source)?;
        let coming: Vec<_> = plain_lines(&text[..text.len().min(MOST_TEXT)]).take(most).collect();
        let numbered = (source.line..).zip(&coming);
        let read = threads::map(numbered, |(above, line)| {
            ordinary(line.text, flags, &source.trial(above))
        });

        let mut length = 0;
        for (line, (entry, claim)) in coming.iter().zip(read.into_iter().map_while(|read| read)) {
            length += line.length();
            source.line += 1;
            entries.push_back(entry);
            self.claims.push(claim);
        }
        self.lines = if self.claims.len() == coming.len() { MOST_LINES.min(2 * most) } else { 0 };
        lines.take(length);
        Ok(length > 0)
    }
}

/// The puzzle of a line, if that is ordinary. Any error is reported when it is read by itself.
fn ordinary(line: &[u8], flags: &Flags, trial: &Source) -> Option<(Entry, Claim)> {
    let node = Node(json::whole_value(line)?);
    if !node.is_object() {
        return None;
    }
    let mut entries = VecDeque::with_capacity(1);
    let mut claim = trial.limits.empty_claim();
    let mut document = Document::new(node.0, trial, flags, &mut entries, &mut claim);
    document.check_is_no_record(node).ok()?;
    document.puzzles(node, &[]).ok()?;
    let entry = entries.pop_front()?;
    (entries.is_empty() && is_small(&entry) && !trial.has_held_back_a_note())
        .then_some((entry, claim))
}

fn is_small(entry: &Entry) -> bool {
    entry.puzzle.dead().bytes() <= SMALL as u64
}
