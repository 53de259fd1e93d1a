//! Cases that stand side by side, each with a tag on its names. A pasted test may be valid TOML:
//!
//! ```text
//! deadends1 = ["0201"]
//! target1 = "0202"
//! deadends2 = []
//! target2 = "0009"
//! ```

use rustc_hash::FxHashMap;

use super::Document;
use super::contents::Outer;
use super::walk::Field;
use crate::spec::{Key, Keys, Keyword, heads_no_deadends, names};

impl<'a> Document<'a> {
    /// Takes out the fields of each case, if several tags have both dead ends and a question.
    pub fn take_tagged(&mut self, fields: &mut Vec<Field<'a>>) -> Vec<Vec<Field<'a>>> {
        let outer = self.bare;
        let is_list =
            |field: &Field<'_>| role(field, outer).is_some_and(|(key, _)| key == Key::DeadEnds);
        if !fields.iter().any(|field| field.key.is_none() && is_list(field)) {
            return Vec::new();
        }
        let mut tags = FxHashMap::<String, Keys>::default();
        for (key, tag) in fields.iter().filter_map(|field| role(field, outer)) {
            let keys = tags.entry(tag).or_default();
            *keys = keys.union(key.into());
        }
        tags.retain(|_, keys| keys.meets(Keys::QUESTIONS) && keys.has(Key::DeadEnds));
        if tags.len() < 2 {
            return Vec::new();
        }

        let mut cases: FxHashMap<_, _> = tags.into_keys().map(|tag| (tag, Vec::new())).collect();
        fields.retain(|field| {
            let Some((key, tag)) = role(field, outer) else { return true };
            let Some(case) = cases.get_mut(&tag) else { return true };
            if field.key.is_none() {
                self.cursor.at(field.value).note_taken(&field.name, key);
            }
            case.push(Field { key: Some(key), ..field.clone() });
            false
        });
        let mut cases: Vec<_> = cases.into_values().collect();
        // In the order of the text.
        cases.sort_by_key(|case| case[0].value.0.as_ptr());
        cases
    }
}

/// The part of a case that a field is, and that case's tag.
fn role(field: &Field<'_>, outer: Outer<'_>) -> Option<(Key, String)> {
    let Field { name, value, .. } = field;
    if names::is_answer(name) {
        return Some((Key::Expected, names::tag(name)));
    }
    let Some(keyword) = Keyword::of(name) else {
        // `blocked1 = ["0201"]` goes with `target1`.
        let number = names::digits(name);
        let is_list = !number.is_empty()
            && !heads_no_deadends(name)
            && value.is_list()
            && value.has_code(outer.words);
        return is_list.then_some((Key::DeadEnds, number));
    };
    let key = field.key.unwrap_or(keyword.key()?);
    // `deadend_color = [255, 0, 0]` is no list of them.
    let fits =
        field.key.is_some() || key != Key::DeadEnds || outer.key_by_words(name, *value).is_some();
    fits.then(|| (key, names::tag(name)))
}
