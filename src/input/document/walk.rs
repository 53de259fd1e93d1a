//! Finds the puzzles in a value, however they are wrapped.
//!
//! | the value | holds |
//! |---|---|
//! | `{"deadends": ["0201"], "target": "0202"}`, or `[["0201"], "0202"]` | a puzzle |
//! | `{"input": {"deadends": [], "target": "0202"}, "output": 4}` | a puzzle in parts |
//! | `{"wheels": 3, "levels": [{"goal": "120"}, {"goal": "333"}]}` | puzzles that share a key |

use std::borrow::Cow;

use super::Document;
use super::contents::{Holds, Outer};
use super::node::Node;
use super::skip::{Among, Skipper};
use crate::Result;
use crate::error::Quoted;
use crate::spec::{Key, Keys, Words};

/// A key of an object, with its value.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub name: Cow<'a, str>,
    pub key: Option<Key>,
    pub value: Node<'a>,
    /// Whether it is a key of the outermost object.
    pub is_outermost: bool,
}

/// The known keys among some fields.
pub(super) fn keys_of(fields: &[Field<'_>]) -> Keys {
    fields.iter().filter_map(|field| field.key).collect()
}

impl<'a> Document<'a> {
    /// Reads the puzzles of a value. Each also has the `shared` keys of the objects round it.
    pub fn puzzles(&mut self, node: Node<'a>, shared: &[Field<'a>]) -> Result<()> {
        if self.outer(Keys::default()).is_many(node) {
            return node.items().try_for_each(|item| self.puzzles(item, shared));
        }
        let mut fields = Vec::new();
        self.add_fields(node, &mut fields)?;
        self.object(node, fields, shared)
    }

    /// What lies round a value, on the lock of a text that describes none.
    pub fn outer(&self, keys: Keys) -> Outer<'a> {
        Outer { keys, words: &self.flags.words, is_trusted: self.is_trusted() }
    }

    fn add_fields(&mut self, node: Node<'a>, fields: &mut Vec<Field<'a>>) -> Result<()> {
        let is_outermost = self.cursor.is_whole(node);
        let arguments = self.outer(Keys::default()).arguments(node).into_iter().flatten();
        let arguments = ["deadends".into(), "target".into()].into_iter().zip(arguments);
        let source = self.cursor.at(node);
        if node.is_scalar() {
            return Err(source.invalid("expected a puzzle's keys and values"));
        }
        let mut claim = source.limits.empty_claim();
        for (name, value) in arguments.chain(node.entries()) {
            let key = Key::named(&name);
            if key.is_none() || !value.is_null() {
                claim
                    .reserve(fields, 1, "reading these keys")
                    .map_err(|error| source.locate(error))?;
                fields.push(Field { name, key, value, is_outermost });
            }
        }
        Ok(())
    }

    fn object(
        &mut self,
        node: Node<'a>,
        mut fields: Vec<Field<'a>>,
        shared: &[Field<'a>],
    ) -> Result<()> {
        let own_keys = keys_of(&fields);
        let is_replaced = |key| matches!(key, Key::Name | Key::Meta) && own_keys.has(key);
        fields.extend(shared.iter().filter(|field| !field.key.is_some_and(is_replaced)).cloned());
        let is_open = |field: &Field<'_>| field.key.is_none() && !field.value.is_scalar();
        if !fields.iter().any(is_open) {
            return self.puzzle(node, fields);
        }

        let mut outer = self.outer(keys_of(&fields));
        let own_words;
        if outer.keys.meets(Keys::OF_LOCK) && !outer.is_wrapper() {
            own_words = Words::new(
                self.describe(&fields)?.lock(&mut self.cursor.at(node).quiet())?.as_lock(),
            );
            outer.words = &own_words;
        }
        let mut inner: Vec<_> = fields
            .extract_if(.., |field| is_open(field) && !outer.keys_in(field.value).is_empty())
            .collect();
        let parts = if inner.is_empty() {
            // `{"data": {"blocked": ["0201"]}}`
            let may_adopt = !outer.keys.meets(Keys::LISTS.and(Keys::OF_LOCK));
            let has_list = |value: Node<'_>| {
                value.entries().any(|(_, inner)| outer.holds(inner) == Holds::List)
            };
            fields
                .extract_if(.., |field| may_adopt && is_open(field) && has_list(field.value))
                .collect()
        } else if outer.are_parts(inner.iter().map(|field| field.value)) {
            std::mem::take(&mut inner)
        } else {
            // `{"shared": {"deadends": []}, "levels": [...]}`
            let has_many = inner.iter().any(|field| outer.is_many(field.value));
            let asks = |value| outer.is_many(value) || outer.keys_in(value).meets(Keys::QUESTIONS);
            inner.extract_if(.., |field| has_many && !asks(field.value)).collect::<Vec<_>>()
        };

        if !parts.is_empty() {
            let mut joined = inner;
            for Field { name, value, .. } in &parts {
                if parts.len() > 1 || !outer.is_wrapper() {
                    self.cursor
                        .at(*value)
                        .note_once(format!("read the keys under {} as the puzzle's", Quoted(name)));
                }
                self.add_fields(*value, &mut joined)?;
            }
            self.object(node, joined, &fields)
        } else if inner.is_empty() {
            self.puzzle(node, fields)
        } else {
            self.wrapper(fields, &inner)
        }
    }

    /// Reads the puzzles of the `inner` fields. A wrapper's name and data are its own, and it shares
    /// its other keys.
    fn wrapper(&mut self, mut fields: Vec<Field<'a>>, inner: &[Field<'a>]) -> Result<()> {
        let own: Vec<_> =
            fields.extract_if(.., |field| matches!(field.key, None | Some(Key::Name))).collect();
        fields.retain(|field| field.key != Some(Key::Meta));
        inner.iter().try_for_each(|field| self.puzzles(field.value, &fields))?;

        let Some(last) = self.entries.back() else { return Ok(()) };
        let words = Words::new(last.puzzle.lock());
        let mut skipper = Skipper::new(&mut self.cursor, &words, last.puzzle.get_start());
        own.iter()
            .try_for_each(|field| skipper.key(&field.name, field.value, Among::Foreign, Keys::ALL))
    }
}
