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
use super::walk::Field;
use crate::spec::{Key, Keys, Keyword, names};

impl<'a> Document<'a> {
    /// Takes out the fields of each case, if several tags have both dead ends and a question.
    pub fn take_tagged(&mut self, fields: &mut Vec<Field<'a>>) -> Vec<Vec<Field<'a>>> {
        let outer = self.bare;
        let is_list = |field: &Field<'_>| {
            field.key.or_else(|| outer.key_by_words(&field.name, field.value))
                == Some(Key::DeadEnds)
        };
        if !fields.iter().any(|field| field.key.is_none() && is_list(field)) {
            return Vec::new();
        }
        let mut groups = FxHashMap::<String, Vec<&Field<'a>>>::default();
        for field in fields.iter().filter(|field| role(field).is_some()) {
            groups.entry(names::tag(&field.name)).or_default().push(field);
        }
        groups.retain(|_, group| {
            let keys: Keys = group.iter().filter_map(|field| role(field)).collect();
            keys.meets(Keys::QUESTIONS) && group.iter().any(|field| is_list(field))
        });
        if groups.len() < 2 {
            return Vec::new();
        }

        let mut cases: FxHashMap<_, _> = groups.into_keys().map(|tag| (tag, Vec::new())).collect();
        fields.retain(|field| {
            let Some(key) = role(field) else { return true };
            let Some(case) = cases.get_mut(&names::tag(&field.name)) else { return true };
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

/// The part of a case that a field's name says it is.
fn role(field: &Field<'_>) -> Option<Key> {
    if names::is_answer(&field.name) {
        return Some(Key::Expected);
    }
    let by_words = Keyword::of(&field.name)?.key()?;
    Some(field.key.unwrap_or(by_words))
}
