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
use super::walk::{Field, keys_of};
use crate::spec::{Key, Keys, Keyword};

impl<'a> Document<'a> {
    /// Takes out the fields of each case, if several tags have both dead ends and a question.
    pub fn take_tagged(&mut self, fields: &mut Vec<Field<'a>>) -> Vec<Vec<Field<'a>>> {
        let is_unknown = |field: &Field<'_>| field.key.is_none();
        if !fields.iter().any(|field| is_unknown(field) && self.role(field) == Some(Key::DeadEnds))
        {
            return Vec::new();
        }
        let mut groups = FxHashMap::<String, Vec<Field<'a>>>::default();
        for field in fields.iter() {
            if let Some(key) = self.role(field) {
                let keyed = Field { key: Some(key), ..field.clone() };
                groups.entry(tag(&field.name)).or_default().push(keyed);
            }
        }
        groups.retain(|_, group| {
            let keys = keys_of(group);
            keys.has(Key::DeadEnds) && keys.meets(Keys::QUESTIONS)
        });
        if groups.len() < 2 {
            return Vec::new();
        }

        fields.retain(|field| {
            let Some(key) = self.role(field) else { return true };
            let is_taken = groups.contains_key(&tag(&field.name));
            if is_taken && is_unknown(field) {
                self.cursor.at(field.value).note_taken(&field.name, key);
            }
            !is_taken
        });
        let mut cases: Vec<_> = groups.into_values().collect();
        // In the order of the text.
        cases.sort_by_key(|case| case[0].value.0.as_ptr());
        cases
    }

    /// The part of a puzzle that a field's codes would be.
    fn role(&self, field: &Field<'_>) -> Option<Key> {
        if !Keyword::of(&field.name)?.holds_codes() {
            return None;
        }
        field.key.or_else(|| self.outer(Keys::default()).key_by_words(&field.name, field.value))
    }
}

/// What a name has besides its keyword: `test1` in `test1_deadEnds`.
fn tag(name: &str) -> String {
    let mut tag = name.to_lowercase().replace(['_', '-'], "");
    for keyword in ["deadends", "deadend", "targets", "target", "start", "goals", "goal"] {
        tag = tag.replace(keyword, "");
    }
    tag
}
