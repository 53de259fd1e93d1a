//! Documents: valid JSON or TOML, whose keys are matched whole.
//!
//! 1. `json` and `toml` say whether a text is valid, and `rewrite` turns TOML into JSON.
//! 2. `walk` finds the puzzles in it, by what `contents` says of each value, or by `tagged`.
//! 3. `keys` fills in the description of each, and `lists` streams its dead ends.
//! 4. An unknown key goes to `adopt`, and failing that to `skip`.
//!
//! `ahead` shares the lines of JSON Lines out between threads.

mod abridge;
mod adopt;
mod ahead;
mod contents;
mod json;
mod keys;
mod lists;
mod node;
mod rewrite;
mod skip;
mod tagged;
mod toml;
mod walk;

use std::collections::VecDeque;

use super::lines::Lines;
use super::{Flags, Format};
use crate::limits::Claim;
use crate::spec::{Draft, Entry, Keys, Source};
use crate::{Error, Result};
use ahead::Ahead;
use contents::Outer;
use node::{Cursor, Node};

/// Reads the puzzles of one JSON value.
struct Document<'a> {
    flags: &'a Flags,
    cursor: Cursor<'a>,
    /// What lies round a value with no known key beside it, on the lock of the flags alone.
    bare: Outer<'a>,
    is_toml: bool,
    entries: &'a mut VecDeque<Entry>,
    claim: &'a mut Claim,
}

/// The values of a JSON or TOML text, one at a time.
pub(super) struct Documents {
    source: Source,
    /// The first value, which telling the form has already found.
    first: Option<First>,
    /// The list so far, if each value is a record of one.
    list: Option<Draft>,
    /// For the entries that are waiting to be taken.
    claim: Claim,
    /// Whether puzzles are told apart by their lines, as in JSON Lines, and not by their order.
    pub is_by_line: bool,
    ahead: Ahead,
}

/// What a text turns out to be.
pub(super) enum Form<T> {
    Document(T),
    /// It has keys in quotes, and this fault. It may still be read as free text.
    BrokenJson(Error),
    Other,
}

enum First {
    /// A value of this length.
    Json(usize),
    Toml {
        json: String,
        _claim: Claim,
    },
}

impl Documents {
    /// If the text is not a document, all of `lines` is still waiting.
    pub fn open(lines: &mut Lines<'_>, flags: &Flags, source: &Source) -> Result<Form<Self>> {
        let mut source = source.clone();
        let first = match json::first(lines, &mut source)? {
            Form::Document(first) => first,
            Form::BrokenJson(fault) => return Ok(Form::BrokenJson(fault)),
            Form::Other => match toml::first(lines, &flags.words, &source)? {
                Some(first) => first,
                None => return Ok(Form::Other),
            },
        };
        let claim = source.limits.empty_claim();
        Ok(Form::Document(Self {
            source,
            first: Some(first),
            list: None,
            claim,
            is_by_line: false,
            ahead: Ahead::default(),
        }))
    }

    /// Adds the puzzles of the next value, or of a few, to `entries`. Gives `false` once it has
    /// added the last.
    pub fn read(
        &mut self,
        lines: &mut Lines<'_>,
        flags: &Flags,
        entries: &mut VecDeque<Entry>,
    ) -> Result<bool> {
        self.claim.shrink_to(0);
        let is_first = self.first.is_some();
        let length = match self.first.take() {
            Some(First::Toml { json, _claim }) => {
                let document = Document::new(&json, &self.source, flags, entries, &mut self.claim);
                Document { is_toml: true, ..document }.puzzles(Node(&json), &[])?;
                return Ok(false);
            }
            Some(First::Json(length)) => length,
            None => {
                let start = past_asides(lines, 0, &self.source)?;
                self.source.line += lines.skip(start);
                if self.ahead.read(lines, flags, &mut self.source, entries)? {
                    return Ok(past_asides(lines, 0, &self.source)? < lines.waiting().len());
                }
                json::next(lines, &self.source)?
            }
        };
        let is_last = past_asides(lines, length, &self.source)? == lines.waiting().len();
        let node = Node(str::from_utf8(&lines.waiting()[..length]).expect("valid JSON is UTF-8"));
        let waiting = entries.len();
        let mut list = self.list.take();
        let is_lone_object = is_first && is_last && node.is_object();
        let may_begin_list = list.is_none() && !self.is_by_line && !is_lone_object;
        let mut document = Document::new(node.0, &self.source, flags, entries, &mut self.claim);
        if may_begin_list {
            list = document.begin_list(node)?;
        }
        let bare = document.bare;
        match list.take() {
            Some(above) if is_last && node.is_object() && !bare.keys_in(node).is_empty() => {
                list = Some(document.end_list(above, node)?);
            }
            Some(above) => document.add_unnamed(list.insert(above), node)?,
            None if is_first && !is_last && bare.is_aside(node) => document.skip_aside(node)?,
            None => {
                if !is_first {
                    document.check_is_no_record(node)?;
                }
                document.puzzles(node, &[])?;
            }
        }
        self.is_by_line = node.is_object() && entries.len() == waiting + 1;
        let line_before = if self.is_by_line && list.is_none() { entries.back() } else { None };
        self.ahead.restart(line_before);
        if is_last {
            entries.extend(list.take().map(|list| flags.finish(list)).transpose()?);
        }
        self.list = list;
        self.source.line += lines.skip(length);
        Ok(!is_last)
    }
}

impl<'a> Document<'a> {
    /// `source` is at the last line before `text`, which is JSON.
    fn new(
        text: &'a str,
        source: &Source,
        flags: &'a Flags,
        entries: &'a mut VecDeque<Entry>,
        claim: &'a mut Claim,
    ) -> Self {
        let cursor = Cursor::new(text, source);
        let is_trusted = flags.format == Format::List;
        let bare = Outer {
            keys: Keys::default(),
            words: &flags.words,
            is_trusted,
            takes_short_numbers: true,
        };
        Self { flags, cursor, bare, is_toml: false, entries, claim }
    }
}

/// A form is told from this much of a text, after any comments.
const SAMPLE: usize = 64 << 10;

/// Where the waiting text goes on after `from`, past space, comment lines and Markdown's fences.
/// A sample of what follows is then waiting too.
fn past_asides(lines: &mut Lines<'_>, mut from: usize, source: &Source) -> Result<usize> {
    loop {
        let rest = &lines.hold(from + SAMPLE, source)?[from..];
        let space = rest.len() - rest.trim_ascii_start().len();
        let is_aside = ["#", "//", "```"].iter().any(|mark| rest.starts_with(mark.as_bytes()));
        if space > 0 {
            from += space;
        } else if is_aside && let Some((_, next)) = lines.peek(from, source)? {
            from = next;
        } else {
            return Ok(from);
        }
    }
}
