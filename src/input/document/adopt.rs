//! Where a puzzle lacks a part and describes no lock, codes under an unknown name supply it:
//! `my_target` by its words, and `blocked = ["0201"]` by being the only list.

use super::Document;
use super::lists::code_of_record;
use super::node::Node;
use super::walk::{Field, keys_of};
use crate::spec::{Key, Keys, Keyword, Meaning, Words, names};

/// The key that an unknown name stands for by its words, if its value fits. A number such as 2024
/// is a start under `start_state`, but not under `session_start`.
pub(super) fn key_by_words(name: &str, value: Node<'_>, words: &Words) -> Option<Key> {
    let keyword = Keyword::of(name)?;
    let is_doubted = value.number().is_some() && !names::is_unqualified(name);
    let fits = match keyword {
        Keyword::DeadEnds => value.is_list() || value.has_code(words),
        Keyword::Code => value.items().next().is_none() || value.has_code(words),
        Keyword::Target => value.has_code(words),
        Keyword::Start | Keyword::Goal => value.has_code(words) && !is_doubted,
        _ => false,
    };
    fits.then(|| keyword.key().unwrap_or(Key::DeadEnds))
}

/// Whether a value has a list of codes, at any depth. With `is_expected`, short numbers will do.
pub(super) fn has_list(node: Node<'_>, is_expected: bool, words: &Words) -> bool {
    let is_code = |item: Node<'_>| item.has_code(words) || (is_expected && item.is_short(words));
    let holds = |inner| has_list(inner, is_expected, words);
    if node.is_list() {
        node.items().any(|item| is_code(code_of_record(item).unwrap_or(item)) || holds(item))
    } else {
        node.entries().any(|(_, inner)| holds(inner))
    }
}

impl<'a> Document<'a> {
    /// Gives keys to the fields that supply a part, and takes out those that hold the dead ends.
    pub fn adopt(&mut self, fields: &mut Vec<Field<'a>>) -> Vec<Field<'a>> {
        let given = keys_of(fields);
        let mut lists = Vec::new();
        if given.meets(Keys::OF_LOCK) {
            return lists;
        }
        fields.retain_mut(|field| {
            let Some(key) = self.key_for(field, given, !lists.is_empty()) else { return true };
            self.cursor.at(field.value).note_taken(&field.name, key);
            field.key = Some(key);
            if key == Key::DeadEnds {
                lists.push(field.clone());
            }
            key != Key::DeadEnds
        });
        lists
    }

    /// The part that a field supplies, if its name is unknown and the puzzle lacks that part.
    fn key_for(&self, field: &Field<'a>, given: Keys, has_adopted_list: bool) -> Option<Key> {
        let Field { name, value, key: None, .. } = field else { return None };
        let words = &self.flags.words;
        let lacks_list = !has_adopted_list && !given.meets(Keys::LISTS);
        let is_deadends = match key_by_words(name, *value, words) {
            Some(Key::DeadEnds) if lacks_list => true,
            Some(key) if key != Key::DeadEnds => return (!given.has_like(key)).then_some(key),
            _ if matches!(Meaning::of(name), Meaning::Misspelt(_)) => false,
            // Beside a named list, a lone `"id": 1001` is no dead end even then.
            _ if self.is_trusted() && value.has_code(words) => {
                value.is_list() || !given.meets(Keys::LISTS)
            }
            _ => lacks_list && value.is_list() && has_list(*value, given.is_empty(), words),
        };
        is_deadends.then_some(Key::DeadEnds)
    }
}
