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
        if !fields.iter().any(|field| field.key.is_none() && is_list(field, outer)) {
            return Vec::new();
        }
        let roles = roles(fields, outer);
        let mut tags = FxHashMap::<&str, Keys>::default();
        for (key, tag) in roles.iter().flatten() {
            let keys = tags.entry(tag).or_default();
            *keys = keys.union((*key).into());
        }
        tags.retain(|_, keys| keys.meets(Keys::QUESTIONS) && keys.has(Key::DeadEnds));
        if tags.len() < 2 {
            return Vec::new();
        }

        let mut cases: FxHashMap<_, _> = tags.into_keys().map(|tag| (tag, Vec::new())).collect();
        for (field, role) in std::mem::take(fields).into_iter().zip(&roles) {
            if let Some((key, tag)) = role
                && let Some(case) = cases.get_mut(tag.as_str())
            {
                if field.key.is_none() {
                    self.cursor.at(field.value).note_taken(&field.name, *key);
                }
                case.push(Field { key: Some(*key), ..field });
            } else {
                fields.push(field);
            }
        }
        let mut cases: Vec<_> = cases.into_values().collect();
        // In the order of the text.
        cases.sort_by_key(|case| case[0].value.0.as_ptr());
        cases
    }
}

/// The part of a case that each field is, and that case's tag.
fn roles(fields: &[Field<'_>], outer: Outer<'_>) -> Vec<Option<(Key, String)>> {
    let mut roles: Vec<_> = fields.iter().map(|field| role_by_name(field, outer)).collect();
    // `blocked1` and `dead_a` have no keyword, so they go with the questions in order, if their
    // numbers agree.
    let is_question =
        |at: &usize| roles[*at].as_ref().is_some_and(|(key, _)| Keys::QUESTIONS.has(*key));
    let questions: Vec<usize> = (0..fields.len()).filter(is_question).collect();
    let lists: Vec<usize> = (0..fields.len()).filter(|&at| is_list(&fields[at], outer)).collect();
    let number = |at: &usize| names::digits(&fields[*at].name);
    if lists.iter().map(number).eq(questions.iter().map(number)) {
        for (list, question) in lists.into_iter().zip(questions) {
            if roles[list].is_none() {
                roles[list] = roles[question].clone().map(|(_, tag)| (Key::DeadEnds, tag));
            }
        }
    }
    roles
}

fn role_by_name(field: &Field<'_>, outer: Outer<'_>) -> Option<(Key, String)> {
    if names::is_answer(&field.name) {
        return Some((Key::Expected, names::tag(&field.name)));
    }
    let key = field.key.unwrap_or(Keyword::of(&field.name)?.key()?);
    (key != Key::DeadEnds || is_list(field, outer)).then(|| (key, names::tag(&field.name)))
}

/// Whether a field may be a case's dead ends, as `deadend_color = [255, 0, 0]` may not.
fn is_list(field: &Field<'_>, outer: Outer<'_>) -> bool {
    let Field { name, key, value, .. } = field;
    if key.is_some() || Keyword::of(name).is_some() {
        return key.or_else(|| outer.key_by_words(name, *value)) == Some(Key::DeadEnds);
    }
    // `dead1 = [7]` and `dead2 = []`, but not `size = [12, 7]`.
    let is_numbered =
        || !names::digits(name).is_empty() && value.items().all(|item| item.is_short(outer.words));
    value.is_list() && !heads_no_deadends(name) && (value.has_code(outer.words) || is_numbered())
}
