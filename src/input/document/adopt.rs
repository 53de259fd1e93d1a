//! Where a puzzle lacks a part and describes no lock, codes under an unknown name supply it:
//! `my_target` by its words, and `blocked = ["0201"]` by being the only list.

use super::Document;
use super::contents::Holds;
use super::node::Node;
use super::walk::Field;
use crate::input::found::expected;
use crate::spec::{Key, Keys, Keyword, Meaning, heads_no_deadends};

impl<'a> Document<'a> {
    /// Gives keys to the fields that supply a part, and takes out those that hold the dead ends.
    /// `given` are the keys that the puzzle has.
    pub fn adopt(&mut self, fields: &mut Vec<Field<'a>>, given: Keys) -> Vec<Field<'a>> {
        let mut lists = Vec::new();
        if given.meets(Keys::OF_LOCK) {
            return lists;
        }
        if !given.has(Key::Expected) {
            self.adopt_answer(fields);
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

    /// Takes the answer out of `"assert": {"expected": 6, "message": "classic"}`. What stands
    /// beside it there is still to be skipped.
    fn adopt_answer(&mut self, fields: &mut Vec<Field<'a>>) {
        let unknown = fields.iter().enumerate().filter(|(_, field)| field.key.is_none());
        let found = unknown.filter_map(|(at, field)| Some((at, answer_in(field.value)?)));
        let Some((at, answer)) = found.min_by_key(|(_, answer)| rank(answer)) else { return };
        self.cursor.at(answer.value).note_taken(&fields[at].name, Key::Expected);
        if fields[at].value.only_entry().is_some_and(Node::is_scalar) {
            fields.remove(at);
        }
        fields.push(answer);
    }

    /// The part that a field supplies, if its name is unknown and the puzzle lacks that part.
    fn key_for(&self, field: &Field<'a>, given: Keys, has_adopted_list: bool) -> Option<Key> {
        let Field { name, value, key: None, .. } = field else { return None };
        let outer = self.bare.beside(given);
        let lacks_list = !has_adopted_list && !given.meets(Keys::LISTS);
        let is_like_other_part = heads_no_deadends(name)
            || matches!(Keyword::of(name), Some(Keyword::Start | Keyword::Goal | Keyword::Target));
        let is_deadends = match outer.key_by_words(name, *value) {
            Some(Key::DeadEnds) if lacks_list => true,
            Some(key) if key != Key::DeadEnds => return (!given.has_like(key)).then_some(key),
            _ if matches!(Meaning::of(name), Meaning::Misspelt(_)) => false,
            // `goal_turns = [12, 15]`, `whitelist = [0, 1]` and `my_start = [1, 2]`
            None if is_like_other_part && !outer.is_trusted => false,
            _ => match outer.holds_under(name, *value) {
                Holds::List => lacks_list || outer.is_trusted,
                // Beside a named list, a lone `"pin": 1001` is no dead end even then.
                Holds::Code => outer.is_trusted && !given.meets(Keys::LISTS),
                Holds::Nothing => false,
            },
        };
        is_deadends.then_some(Key::DeadEnds)
    }
}

/// The expected answer in an object, or in a list of one, at any depth.
fn answer_in(node: Node<'_>) -> Option<Field<'_>> {
    let answers = node.only_item()?.entries().filter_map(|(name, value)| match Key::named(&name) {
        None => answer_in(value),
        key @ Some(Key::Expected) => {
            expected(&value.word()?)?;
            Some(Field { name, key, value, is_outermost: false })
        }
        Some(_) => None,
    });
    answers.min_by_key(rank)
}

/// `expected` comes first. Beside it, an `output` is what some program gave.
fn rank(answer: &Field<'_>) -> u8 {
    u8::from(!answer.name.eq_ignore_ascii_case("expected"))
}
