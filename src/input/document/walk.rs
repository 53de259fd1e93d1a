//! Finds the puzzles in a value, however they are wrapped.
//!
//! | the value | holds |
//! |---|---|
//! | `{"deadends": ["0201"], "target": "0202"}`, or `[["0201"], "0202"]` | a puzzle |
//! | `{"input": {"deadends": [], "target": "0202"}, "output": 4}` | a puzzle in parts |
//! | `{"wheels": 3, "levels": [{"goal": "120"}, {"goal": "333"}]}` | puzzles that share a key |

use std::borrow::Cow;

use super::Document;
use super::adopt::{has_list, key_by_words};
use super::node::Node;
use super::skip::{Among, Skipper};
use crate::spec::{Key, Keys};
use crate::{Code, Result};

/// A key of an object, with its value.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub name: Cow<'a, str>,
    pub key: Option<Key>,
    pub value: Node<'a>,
    /// Whether it is a key of the outermost object.
    pub is_outermost: bool,
}

/// The known keys that have a value.
pub(super) fn keys_of(fields: &[Field<'_>]) -> Keys {
    fields.iter().filter(|field| !field.value.is_null()).filter_map(|field| field.key).collect()
}

impl<'a> Document<'a> {
    /// Reads the puzzles of a value. Each also has the `outer` keys of the objects round it.
    pub fn puzzles(&mut self, node: Node<'a>, outer: &[Field<'a>]) -> Result<()> {
        if self.is_many(node) {
            return node.items().try_for_each(|item| self.puzzles(item, outer));
        }
        let mut fields = Vec::new();
        self.add_fields(node, &mut fields)?;
        self.object(node, fields, outer)
    }

    fn is_many(&self, node: Node<'_>) -> bool {
        node.is_list() && self.arguments(node).is_none()
    }

    /// The list and the target of `[["0201"], "0202"]`, which are the classic problem's arguments.
    fn arguments<'n>(&self, node: Node<'n>) -> Option<[Node<'n>; 2]> {
        let mut items = node.items();
        let list = items.next().filter(|list| node.is_list() && list.is_list())?;
        let target = items
            .next()
            .filter(|target| target.is_scalar() && target.has_code(&self.flags.words))?;
        (items.next().is_none() && !self.is_trusted()).then_some([list, target])
    }

    fn add_fields(&mut self, node: Node<'a>, fields: &mut Vec<Field<'a>>) -> Result<()> {
        let is_outermost = self.cursor.is_whole(node);
        let arguments = self.arguments(node).into_iter().flatten();
        let source = self.cursor.at(node);
        if node.is_scalar() {
            return Err(source.invalid("expected a puzzle's keys and values"));
        }
        let mut claim = source.limits.empty_claim();
        for (name, value) in
            ["deadends".into(), "target".into()].into_iter().zip(arguments).chain(node.entries())
        {
            claim.reserve(fields, 1, "reading these keys").map_err(|error| source.locate(error))?;
            fields.push(Field { key: Key::named(&name), name, value, is_outermost });
        }
        Ok(())
    }

    fn object(
        &mut self,
        node: Node<'a>,
        mut fields: Vec<Field<'a>>,
        outer: &[Field<'a>],
    ) -> Result<()> {
        let own_keys = keys_of(&fields);
        let is_replaced = |key| matches!(key, Key::Name | Key::Meta) && own_keys.has(key);
        fields.extend(outer.iter().filter(|field| !field.key.is_some_and(is_replaced)).cloned());

        let keys = keys_of(&fields);
        let is_wrapper = !keys.meets(Keys::QUESTIONS);
        let holds_puzzle = |field: &mut Field<'a>| {
            field.key.is_none() && !self.keys_in(field.value, is_wrapper).is_empty()
        };
        let mut inner: Vec<_> =
            fields.extract_if(.., holds_puzzle).map(|field| field.value).collect();
        let is_one = self.are_parts(&inner, is_wrapper);
        if inner.is_empty() && !keys.meets(Keys::LISTS) {
            // `{"data": {"blocked": ["0201"]}}`
            let holds_list = |field: &mut Field<'a>| {
                field.key.is_none()
                    && field.value.is_object()
                    && has_list(field.value, keys.is_empty(), &self.flags.words)
            };
            inner.extend(fields.extract_if(.., holds_list).map(|field| field.value));
        }

        if inner.is_empty() {
            self.puzzle(node, fields)
        } else if is_one {
            let mut parts = Vec::new();
            inner.iter().try_for_each(|part| self.add_fields(*part, &mut parts))?;
            self.object(node, parts, &fields)
        } else {
            // The wrapper's name and data are its own, and it shares the rest.
            let mut skipper = Skipper::new(&mut self.cursor, &self.flags.words, Code(0));
            for Field { name, value, .. } in
                fields.extract_if(.., |field| matches!(field.key, None | Some(Key::Name)))
            {
                skipper.key(&name, value, Among::Foreign, false)?;
            }
            fields.retain(|field| field.key != Some(Key::Meta));
            inner.iter().try_for_each(|value| self.puzzles(*value, &fields))
        }
    }

    /// Whether these values make one puzzle between them: none is a list, and no two give the same.
    fn are_parts(&self, values: &[Node<'a>], is_in_wrapper: bool) -> bool {
        let mut seen = Keys::default();
        values.iter().all(|&value| {
            let keys = self.keys_in(value, is_in_wrapper);
            let is_new = !self.is_many(value) && !seen.meets(keys);
            seen = seen.and(keys);
            is_new
        })
    }

    /// Which of a list, a start and a question a value gives a puzzle, at any depth. Of several
    /// puzzles, the first answers.
    ///
    /// Beside a puzzle's own target, `{"build": {"target": "web"}}` gives nothing. In a wrapper it
    /// would, since the lock is not known yet and any word may be a code.
    pub fn keys_in(&self, node: Node<'_>, is_in_wrapper: bool) -> Keys {
        let words = &self.flags.words;
        if node.is_flat() && !node.is_object() {
            return Keys::default();
        } else if self.arguments(node).is_some() {
            return Keys::LISTS.and(Keys::QUESTIONS);
        } else if node.is_list() {
            let mut each = node.items().map(|item| self.keys_in(item, is_in_wrapper));
            return each.find(|keys| !keys.is_empty()).unwrap_or_default();
        }
        let is_word = |value: Node<'_>| {
            value.text().is_some_and(|text| text.chars().all(|c| c.is_alphanumeric() || c == '*'))
        };
        let each = node.entries().map(|(name, value)| {
            let guessed = if is_in_wrapper { key_by_words(&name, value, words) } else { None };
            let may_be_code = is_in_wrapper && (value.is_list() || is_word(value));
            match Key::named(&name).or(guessed) {
                Some(key) if Keys::LISTS.has(key) && value.is_list() => Keys::LISTS,
                Some(key) if Keys::QUESTIONS.has(key) && (may_be_code || value.has_code(words)) => {
                    Keys::QUESTIONS
                }
                Some(Key::Start) if value.has_code(words) => Keys::from_iter([Key::Start]),
                Some(_) => Keys::default(),
                None => self.keys_in(value, is_in_wrapper),
            }
        });
        each.fold(Keys::default(), Keys::and)
    }
}
