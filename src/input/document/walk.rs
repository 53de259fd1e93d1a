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
use super::lists::PUZZLE_IN_LIST;
use super::node::Node;
use super::skip::{Among, Skipper, note_skipped};
use crate::error::Quoted;
use crate::input::only;
use crate::spec::{Key, Keys, Words};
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

impl Field<'_> {
    /// Whether it is an unknown key with a list or an object, which may have known keys inside.
    fn may_nest(&self) -> bool {
        self.key.is_none() && !self.value.is_scalar()
    }
}

/// The known keys among some fields.
pub(super) fn keys_of(fields: &[Field<'_>]) -> Keys {
    fields.iter().filter_map(|field| field.key).collect()
}

/// The fields of an object that have more inside.
#[derive(Default)]
struct Nested<'a> {
    /// Those whose keys count as the object's own, as `input` does above.
    parts: Vec<Field<'a>>,
    /// Those that hold whole puzzles, as `levels` does.
    puzzles: Vec<Field<'a>>,
    /// Those beside a list of puzzles that have known keys, but no plain codes.
    others: Vec<Field<'a>>,
}

impl<'a> Nested<'a> {
    fn take_from(fields: &mut Vec<Field<'a>>, outer: Outer<'_>) -> Self {
        let has_keys =
            |field: &mut Field<'_>| field.may_nest() && !outer.keys_in(field.value).is_empty();
        let inner: Vec<_> = fields.extract_if(.., has_keys).collect();
        let mut nested = Self::default();
        if inner.is_empty() {
            // `{"data": {"blocked": ["0201"]}}` has no known key, but a list to adopt.
            let has_list = |field: &mut Field<'_>| {
                let mut entries = field.value.only_item().unwrap_or(field.value).entries();
                field.may_nest() && entries.any(|(_, value)| outer.holds(value) == Holds::List)
            };
            if !outer.keys.meets(Keys::LISTS.union(Keys::OF_LOCK)) {
                nested.parts = fields.extract_if(.., has_list).collect();
            }
        } else if outer.are_parts(inner.iter().map(|field| field.value)) {
            nested.parts = inner;
        } else if inner.iter().any(|field| outer.is_many(field.value)) {
            // Beside a list of levels, only plain codes count. `"shared": {"start": "0201"}` is a
            // part, `"bonus": {"goal": "0202"}` a puzzle, and `"score": {"goal": 5000}` neither.
            let strict = Outer { keys: outer.keys.union(Keys::QUESTIONS), ..outer };
            for field in inner {
                if outer.is_many(field.value) {
                    nested.puzzles.push(field);
                } else if strict.keys_in(field.value).is_empty() {
                    nested.others.push(field);
                } else if outer.keys_in(field.value).meets(Keys::QUESTIONS) {
                    nested.puzzles.push(field);
                } else {
                    nested.parts.push(field);
                }
            }
        } else {
            nested.puzzles = inner;
        }
        nested
    }
}

impl<'a> Document<'a> {
    /// Reads the puzzles of a value. Each also has the `shared` keys of the objects round it.
    pub fn puzzles(&mut self, node: Node<'a>, shared: &[Field<'a>]) -> Result<()> {
        let outer = self.bare;
        if !outer.is_many(node) {
            let mut fields = Vec::new();
            self.add_fields(node, &mut fields)?;
            return self.object(node, fields, shared);
        }
        // `[{"code": "0201"}, {"target": "0202"}]` is a list, and then what is asked of it.
        if node.items().next().is_some_and(|first| outer.is_record(first))
            && let Some(last) = node.items().last()
        {
            if outer.keys_in(last).meets(Keys::LISTS) {
                return Err(self.cursor.at(last).invalid(PUZZLE_IN_LIST));
            }
            let value = node.before(last);
            let list = Field {
                name: "deadends".into(),
                key: Some(Key::DeadEnds),
                value,
                is_outermost: false,
            };
            return self.puzzles(last, &[shared, &[list]].concat());
        }
        // Every key is optional, so `{"id": 7}` may be a puzzle too. It is one if it shares a
        // question, or follows another puzzle in the outermost list.
        let may_have_asides =
            !keys_of(shared).meets(Keys::QUESTIONS) && !outer.keys_in(node).is_empty();
        let is_outermost = self.cursor.is_whole(node);
        for item in node.items() {
            let may_be_aside = may_have_asides && (!is_outermost || self.entries.is_empty());
            if may_be_aside && outer.is_aside(item) {
                self.check_may_skip(item, keys_of(shared))?;
                self.skip_aside(item)?;
            } else {
                self.check_is_no_record(item)?;
                self.puzzles(item, shared)?;
            }
        }
        Ok(())
    }

    /// A wrapper's lock is not known until a level is read, so a value that has no code of the
    /// usual lock may have one of that: `{"wheels": 3, "levels": ["120", {"goal": "333"}]}`.
    fn check_may_skip(&mut self, node: Node<'a>, outer_keys: Keys) -> Result<()> {
        if outer_keys.meets(Keys::OF_LOCK) {
            let advice = "write it like the levels in the list, or put it under meta";
            let why = format_args!("it is not clear whether this is a level; {advice}");
            return Err(self.cursor.at(node).invalid(why));
        }
        Ok(())
    }

    pub fn skip_aside(&mut self, node: Node<'a>) -> Result<()> {
        if let Some(text) = node.text() {
            self.cursor.at(node).note_once(format!("skipped the text {}", Quoted(&text)));
        }
        let mut skipper = Skipper::new(&mut self.cursor, &self.flags.words, Code(0));
        node.entries()
            .try_for_each(|(name, value)| skipper.key(&name, value, Among::Foreign, Keys::ALL))
    }

    /// Adds the keys of an object, or the two that `[["0201"], "0202"]` stands for. A known key
    /// whose value is `null` counts as absent.
    pub fn add_fields(&mut self, node: Node<'a>, fields: &mut Vec<Field<'a>>) -> Result<()> {
        let is_outermost = self.cursor.is_whole(node);
        let arguments = self.bare.arguments(node).into_iter().flatten();
        let arguments = ["deadends".into(), "target".into()].into_iter().zip(arguments);
        let source = self.cursor.at(node);
        if node.is_scalar() {
            return Err(source.invalid("expected a puzzle's keys and values"));
        }
        let mut claim = source.limits.empty_claim();
        for (name, value) in arguments.chain(node.entries()) {
            let key = match Key::named(&name) {
                // Another program's, as in `{"tests": [{"name": {"en": "Cellar"}}]}`.
                Some(Key::Name) if !is_outermost && !value.is_scalar() => None,
                // A level's name, as in `{"levels": {"start": {"goal": "0202"}}}`.
                Some(Key::Start | Key::Goal) if !is_outermost && value.is_object() => None,
                key => key,
            };
            if key.is_none() || !value.is_null() {
                claim
                    .reserve(fields, 1, "reading these keys")
                    .map_err(|error| source.locate(error))?;
                fields.push(Field { name, key, value, is_outermost });
            }
        }
        Ok(())
    }

    /// Reads an object with these `fields` as a puzzle, or as a wrapper round several.
    fn object(
        &mut self,
        node: Node<'a>,
        mut fields: Vec<Field<'a>>,
        shared: &[Field<'a>],
    ) -> Result<()> {
        let cases = self.take_tagged(&mut fields);
        if !cases.is_empty() {
            fields.extend_from_slice(shared);
            let own = self.take_own(&mut fields, true);
            cases.into_iter().try_for_each(|case| self.object(case[0].value, case, &fields))?;
            return self.skip_own(&own, Keys::LISTS.union(Keys::QUESTIONS));
        }
        let own_keys = keys_of(&fields);
        let is_replaced =
            |key| matches!(key, Key::Name | Key::Meta | Key::Expected) && own_keys.has(key);
        fields.extend(shared.iter().filter(|field| !field.key.is_some_and(is_replaced)).cloned());
        // Beside `expected`, an `output` is what some program gave.
        let is_expected = |name: &str| name.eq_ignore_ascii_case("expected");
        if fields.iter().any(|field| is_expected(&field.name)) {
            self.skip_answers(&mut fields, |name| !is_expected(name));
        }
        if !fields.iter().any(Field::may_nest) {
            return self.puzzle(node, fields);
        }

        // What counts as a code further in depends on the puzzle's lock.
        let mut outer = self.bare.beside(keys_of(&fields));
        let own_words;
        if outer.keys.meets(Keys::OF_LOCK) && !outer.is_wrapper() {
            let lock = self.describe(&fields)?.lock(&mut self.cursor.at(node).quiet())?;
            own_words = Words::new(lock.as_lock());
            outer.words = &own_words;
        }
        let Nested { parts, puzzles, others } = Nested::take_from(&mut fields, outer);
        for field in others {
            self.check_may_skip(field.value, outer.keys)?;
            fields.push(field);
        }
        if parts.is_empty() && puzzles.is_empty() {
            return self.puzzle(node, fields);
        }
        if parts.is_empty() {
            return self.wrapper(fields, &puzzles);
        }

        // Look at the object again, as if the keys of its parts stood in it.
        let is_mere_wrapping = outer.is_wrapper() && parts.len() == 1 && puzzles.is_empty();
        let mut joined = puzzles;
        for Field { name, value, .. } in &parts {
            if !is_mere_wrapping {
                let note = format!("read the keys under {} as the puzzle's", Quoted(name));
                self.cursor.at(*value).note_once(note);
            }
            self.add_fields(value.only_item().unwrap_or(*value), &mut joined)?;
        }
        self.object(node, joined, &fields)
    }

    /// Takes out the expected answers whose names `fit`, with a note.
    fn skip_answers(&mut self, fields: &mut Vec<Field<'a>>, fit: impl Fn(&str) -> bool) {
        for field in
            fields.extract_if(.., |field| field.key == Some(Key::Expected) && fit(&field.name))
        {
            note_skipped(&field.name, self.cursor.at(field.value));
        }
    }

    /// Reads the puzzles of the `inner` fields.
    fn wrapper(&mut self, mut fields: Vec<Field<'a>>, inner: &[Field<'a>]) -> Result<()> {
        let is_single = only(inner.iter().flat_map(|field| field.value.items())).is_some();
        let given = inner
            .iter()
            .map(|field| self.bare.keys_in(field.value))
            .fold(keys_of(&fields), Keys::union);
        if is_single {
            // `{"blocked": ["0201"], "levels": [{"goal": "0202"}]}`
            let adopted = self.adopt(&mut fields, given);
            fields.extend(adopted);
        }
        let own = self.take_own(&mut fields, !is_single);
        inner.iter().try_for_each(|field| self.puzzles(field.value, &fields))?;
        // The first level may have a start where a later one has none.
        self.skip_own(&own, given.without(Key::Start))
    }

    /// Leaves only the keys that a wrapper shares with its puzzles, and gives those that it must
    /// skip. An expected answer cannot be for several puzzles.
    fn take_own(&mut self, fields: &mut Vec<Field<'a>>, has_several: bool) -> Vec<Field<'a>> {
        self.skip_answers(fields, |_| has_several);
        fields.retain(|field| field.key != Some(Key::Meta));
        fields.extract_if(.., |field| matches!(field.key, None | Some(Key::Name))).collect()
    }

    /// Skips a wrapper's own keys, on the lock of its last puzzle. Its puzzles were `given` these.
    fn skip_own(&mut self, own: &[Field<'a>], given: Keys) -> Result<()> {
        let Some(last) = self.entries.back() else { return Ok(()) };
        let words = Words::new(last.puzzle.lock());
        let mut skipper = Skipper::new(&mut self.cursor, &words, last.puzzle.get_start());
        for Field { name, value, .. } in own {
            skipper.check_numbers(name, *value, given)?;
            skipper.key(name, *value, Among::Foreign, Keys::ALL)?;
        }
        Ok(())
    }
}
