//! Codes to ask about, streamed in batches.

use std::fmt;

use super::detect::{Form, detect};
use super::found::{Case, Found, Purpose};
use super::free::{Free, Trust};
use super::list::{Body, List};
use super::table::Wanted;
use super::text::{Lines, Source, Words};
use crate::{Code, Error, Lock, Result};

/// What [`Targets`] gives next.
#[derive(Debug)]
pub enum Batch<'a> {
    /// Codes, in order.
    Codes(&'a [Code]),
    /// A line or an item that is not a code. Reading can go on after it.
    Bad(&'a Error),
}

/// A stream of codes, read in constant memory. It never waits for more input while it has a code
/// to give.
pub struct Targets<'a> {
    lines: Lines<'a>,
    lock: Lock<'a>,
    wanted: Wanted,
    /// Made when the first lines have told the form.
    list: Option<List>,
    source: Source,
    given_codes: usize,
    given_errors: usize,
    /// How the stream ends, once that is known.
    end: Option<Result<()>>,
}

impl<'a> Targets<'a> {
    pub(super) fn new(lines: Lines<'a>, lock: Lock<'a>, wanted: Wanted, source: Source) -> Self {
        Self { lines, lock, wanted, list: None, source, given_codes: 0, given_errors: 0, end: None }
    }

    /// The next batch, or `None` at the end.
    ///
    /// # Errors
    ///
    /// `Io` if the stream fails, `Limit` past a limit, and `Invalid` for a fault that is not in one
    /// line or item. Any of them ends the stream.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>> {
        let list = match &mut self.list {
            Some(list) => list,
            unmade => {
                let words = Words::new(self.lock);
                let body = match detect(&mut self.lines, &words, &self.wanted, &mut self.source)? {
                    Form::Table(table) => Body::Table(table),
                    _ => Body::Free(Free::new(Trust::Column).into()),
                };
                unmade.insert(List::new(
                    words,
                    body,
                    Found::new(Purpose::Targets, Case::new(self.lock, &self.source)),
                ))
            }
        };
        while (self.given_codes, self.given_errors)
            == (list.found.codes.len(), list.found.errors.len())
        {
            if let Some(end) = &self.end {
                return end.clone().map(|()| None);
            }
            list.found.codes.clear();
            list.found.errors.clear();
            (self.given_codes, self.given_errors) = (0, 0);
            let read = list.read(0, &mut self.lines, &mut self.source);
            self.end = (read.is_err() || self.lines.is_finished).then_some(read);
        }
        let (found, first) = (&list.found, self.given_codes);
        Ok(Some(match found.errors.get(self.given_errors) {
            Some((before, error)) if *before == first => {
                self.given_errors += 1;
                Batch::Bad(error)
            }
            next => {
                self.given_codes = next.map_or(found.codes.len(), |(before, _)| *before);
                Batch::Codes(&found.codes[first..self.given_codes])
            }
        }))
    }
}

impl fmt::Debug for Targets<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Targets").field("name", &self.source.origin.name).finish_non_exhaustive()
    }
}
