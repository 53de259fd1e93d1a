//! Streams a list into its puzzle. Its items are codes, or records such as
//! `{"id": 7, "code": "0201"}`.

use super::Document;
use super::contents::{Holds, Outer};
use super::node::{Node, pieces};
use super::skip::{Among, Skipper};
use super::walk::keys_of;
use crate::input::free::{MATRIX, OUTSIDE, WHEELS_OR_CODES};
use crate::spec::{
    CodeSpec, Draft, Key, Keys, Keyword, Note, Place, PuzzleSpec, Words, items, names,
};
use crate::{Advice, Result};

/// How many codes are read before they go into their set.
const MOST_AT_ONCE: usize = 4096;

pub(super) const PUZZLE_IN_LIST: &str = "this is a puzzle, in a list of codes";

fn is_code_of_record(name: &str, value: Node<'_>) -> bool {
    let keyword = Keyword::whole(name);
    let is_one_deadend = keyword == Some(Keyword::DeadEnds) && !names::is_plural(name);
    value.is_scalar() && (keyword == Some(Keyword::Code) || is_one_deadend)
}

/// The value of `code` or `deadend`, in an object that describes no lock.
pub(super) fn code_of_record(node: Node<'_>) -> Option<Node<'_>> {
    let (_, code) = node.entries().find(|(name, value)| is_code_of_record(name, *value))?;
    let has_lock = node.entries().any(|(name, _)| Key::named(&name).is_some_and(Key::is_of_lock));
    (!has_lock).then_some(code)
}

impl<'a> Document<'a> {
    /// Begins a puzzle, if a whole value is only a list or its first record.
    pub fn begin_list(&mut self, node: Node<'a>) -> Result<Option<Draft>> {
        let has_objects =
            node.is_object() || (!node.is_flat() && node.items().any(Node::is_object));
        let outer = self.bare;
        let is_record = |item: Node<'_>| {
            // With every value a dead end, `{"pin": "0201"}` is a record too.
            code_of_record(item).is_some()
                || (outer.is_trusted && outer.holds(item) == Holds::Code && !item.has_known_key())
        };
        if (has_objects && !node.items().any(is_record)) || !outer.keys_in(node).is_empty() {
            return Ok(None);
        }
        let spec = PuzzleSpec::default().under(&self.flags.spec);
        spec.draft(self.cursor.at(node).clone()).map(Some)
    }

    /// Reads the last of JSON Lines, such as `{"target": "0202"}`, as a puzzle whose dead ends are
    /// the records above it.
    pub fn end_list(&mut self, list: Draft, node: Node<'a>) -> Result<Draft> {
        let mut fields = Vec::new();
        self.add_fields(node, &mut fields)?;
        let has_list = keys_of(&fields).meets(Keys::LISTS);
        let mut draft = self.draft(node, fields)?;
        if has_list || draft.dead.iter().next().is_some() || draft.lock() != list.lock() {
            return Err(self.cursor.at(node).invalid(PUZZLE_IN_LIST));
        }
        draft.dead = list.dead;
        Ok(draft)
    }

    /// Refuses `{"code": "0201"}` below `{"target": "0202"}`, which is no puzzle of its own.
    pub fn check_is_no_record(&mut self, node: Node<'a>) -> Result<()> {
        if self.bare.is_record(node) && !node.has_known_key() {
            return Err(self
                .cursor
                .at(node)
                .invalid("this looks like a dead end, in a list of puzzles"));
        }
        Ok(())
    }

    /// Adds the items of a list that stands under its own key.
    pub fn add_list(&mut self, draft: &mut Draft, list: Key, node: Node<'a>) -> Result<()> {
        let mut coming = node.items();
        let mut codes = Vec::new();
        let mut next = coming.next();
        while let Some(item) = next {
            // Plain codes go into their set together, so that the cache misses overlap.
            let (set, words, source) = draft.parts(list);
            let may_pad = source.has_noted(Note::Padded);
            codes.clear();
            while codes.len() < MOST_AT_ONCE
                && let Some(word) = next.and_then(Node::plain_word)
                && let Some(code) = words.quick(word.as_bytes(), may_pad)
            {
                codes.push(code);
                coming.take_codes(words, MOST_AT_ONCE, &mut codes);
                next = coming.next();
            }
            if codes.is_empty() {
                self.add_item(draft, list, item)?;
                next = coming.next();
            } else {
                set.add_all(&codes).map_err(|error| self.cursor.at(item).locate(error))?;
            }
        }
        Ok(())
    }

    /// Adds an item that is not a plain code.
    fn add_item(&mut self, draft: &mut Draft, list: Key, item: Node<'a>) -> Result<()> {
        if item.is_object() {
            self.add_record(draft, list, item)?;
        } else if item.text().is_some_and(|text| items(&text).next().is_none()) {
            // Splitting a text into lines leaves one at the end.
            self.cursor.at(item).note_once("skipped an empty item".into());
        } else if item.is_list_in_text(&draft.words) {
            draft.source.go_to(Place::Line(self.cursor.at(item).line));
            add_text(draft, list, &item.text().unwrap_or_default())?;
        } else {
            let code = self.code(item)?;
            draft.source.go_to(Place::Line(self.cursor.at(item).line));
            draft.add_here(list, &code)?;
        }
        Ok(())
    }

    /// Adds the code of a record, and skips its other keys.
    fn add_record(&mut self, draft: &mut Draft, list: Key, record: Node<'a>) -> Result<()> {
        let words = draft.words.clone();
        let outer = Outer { is_trusted: self.bare.is_trusted, ..Outer::new(Keys::ALL, &words) };
        if !outer.keys_in(record).is_empty() {
            return Err(self.cursor.at(record).invalid(PUZZLE_IN_LIST));
        }
        let code = code_of_record(record);
        for (name, value) in record.entries() {
            let is_code = match code {
                Some(code) => std::ptr::eq(code.0, value.0),
                None => outer.is_trusted && outer.holds(value) != Holds::Nothing,
            };
            if is_code {
                self.add_list(draft, list, value)?;
            } else if Keyword::whole(&name) == Some(Keyword::Code)
                && (code.is_none() || value.is_scalar())
            {
                return Err(self
                    .cursor
                    .at(value)
                    .invalid("a record has one code, as text or a number"));
            } else {
                let mut skipper = Skipper::new(&mut self.cursor, &words, draft.start);
                if code.is_some() {
                    skipper.skip(&name, value, Keys::ALL)?;
                } else {
                    skipper.key(&name, value, Among::Foreign, Keys::default())?;
                }
            }
        }
        Ok(())
    }

    /// Adds dead ends that no key vouches for. They must plainly be one list.
    pub fn add_unnamed(&mut self, draft: &mut Draft, node: Node<'a>) -> Result<()> {
        if !self.bare.is_trusted
            && let Some(why) = doubt_of_unnamed(node, &draft.words)
        {
            return Err(self.cursor.at(node).invalid(why).advise(Advice::ReadAsList));
        }
        if node.has_lists() {
            node.items().try_for_each(|row| self.add_unnamed(draft, row))
        } else {
            self.add_list(draft, Key::DeadEnds, node)
        }
    }
}

/// Adds the codes of a list that is kept as text.
fn add_text(draft: &mut Draft, list: Key, text: &str) -> Result<()> {
    let opened = text.matches(['[', '{', '(']).count();
    if opened != text.matches([']', '}', ')']).count() {
        return Err(draft.source.invalid("the brackets in this text do not match"));
    }
    // `"[0, 2, 0, 1]"`
    let wheels = draft.words.wheels;
    let is_digits = pieces(text).count() == wheels && pieces(text).all(|word| word.len() == 1);
    if is_digits && wheels > 1 && opened > 0 {
        return Err(draft.source.invalid(WHEELS_OR_CODES));
    }
    pieces(text).try_for_each(|word| draft.add_here(list, &CodeSpec::from(word)))
}

/// Why a list with no name could mean two things, if it could.
fn doubt_of_unnamed(list: Node<'_>, words: &Words) -> Option<String> {
    // `[0, 2, 0, 1]`. On lines of their own, these would be a column of a spreadsheet.
    let is_digit = |item: Node<'_>| item.is_short(words) && item.0.trim_matches('"').len() == 1;
    let is_digits = list.items().all(is_digit)
        && list.items().count().max(1).is_multiple_of(words.wheels)
        && !list.0.contains(['\n', '\r']);
    if is_digits || list.is_matrix() {
        return Some(format!("{WHEELS_OR_CODES}; {MATRIX}"));
    }
    // `[["0120"], ["0007"]]` and `[["0120", "0007"]]` are one list each.
    let is_cell = |row: Node<'_>| row.is_list() && row.only_item().is_some();
    if !list.has_lists() || list.items().all(is_cell) || list.only_item().is_some() {
        return None;
    }
    // `[[1, "0120"], [2, "0007"]]`
    if list.items().flat_map(Node::items).any(|item| item.is_short(words)) {
        return Some(OUTSIDE.to_owned());
    }
    Some("there is a second list here, and it is not clear which holds the dead ends".to_owned())
}
