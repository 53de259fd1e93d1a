//! What the value of an unknown key holds: parts of a puzzle, a list, stray codes, or nothing.

use super::lists::code_of_record;
use super::node::{Node, pieces};
use crate::spec::{Key, Keys, Keyword, Words, names};

/// What is known of the puzzle round a value.
#[derive(Clone, Copy)]
pub(super) struct Outer<'w> {
    pub keys: Keys,
    pub words: &'w Words,
    /// Whether the user has said that every value with no known name is a dead end.
    pub is_trusted: bool,
    /// Whether `[120, 7]` is a list of codes, as it is in an object with no known key.
    pub takes_short_numbers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Holds {
    Nothing,
    /// As a value or a key: `{"pin": "0201"}` or `{"0201": true}`, but not `{"year": 2024}`.
    Code,
    /// Of codes, or of records.
    List,
}

impl<'w> Outer<'w> {
    pub fn new(keys: Keys, words: &'w Words) -> Self {
        Self { keys, words, is_trusted: false, takes_short_numbers: false }
    }

    /// The same, in an object with these known keys.
    pub fn beside(self, keys: Keys) -> Self {
        Self { keys, takes_short_numbers: keys.is_empty(), ..self }
    }

    /// Whether the puzzle has no codes of its own, and so expects them further in.
    pub fn is_wrapper(self) -> bool {
        !self.keys.meets(Keys::LISTS.union(Keys::QUESTIONS))
    }

    /// The list and the target of `[["0201"], "0202"]`, which are the classic problem's arguments.
    pub fn arguments(self, node: Node<'_>) -> Option<[Node<'_>; 2]> {
        if !node.is_list() || self.is_trusted {
            return None;
        }
        let mut items = node.items();
        let list = items.next().filter(|list| list.is_list())?;
        let target = items.next().filter(|target| target.is_scalar())?;
        (target.has_code(self.words) && items.next().is_none()).then_some([list, target])
    }

    /// Whether a value that holds puzzles is a list of them.
    pub fn is_many(self, node: Node<'_>) -> bool {
        node.is_list() && self.arguments(node).is_none()
    }

    /// Whether a value is one dead end and no puzzle, as `{"id": 7, "code": "0201"}` is.
    pub fn is_record(self, node: Node<'_>) -> bool {
        code_of_record(node).is_some_and(|code| self.is_code(code)) && self.keys_in(node).is_empty()
    }

    fn is_code(self, node: Node<'_>) -> bool {
        node.has_code(self.words) || (self.takes_short_numbers && node.is_short(self.words))
    }

    /// Whether a value is a remark or a header, such as `"easy ones"` or `{"format": "v1"}`.
    pub fn is_aside(self, node: Node<'_>) -> bool {
        if let Some(text) = node.text() {
            return !text
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| self.words.is_exact(word));
        }
        !node.has_known_key()
            && node.entries().next().is_some()
            && self.keys_in(node).is_empty()
            && self.holds(node) == Holds::Nothing
    }

    /// Whether some values make one puzzle between them: none is a list, and no two give the same.
    pub fn are_parts<'n>(self, mut values: impl Iterator<Item = Node<'n>>) -> bool {
        let mut seen = Keys::default();
        values.all(|value| {
            let keys = self.keys_in(value);
            let is_new = !self.is_many(value) && !seen.meets(keys);
            seen = seen.union(keys);
            is_new
        })
    }

    /// Which of a list, a start and a question a value gives, at any depth. Of several puzzles, the
    /// first answers.
    pub fn keys_in(self, node: Node<'_>) -> Keys {
        if node.is_object() {
            let each = node.entries().map(|(name, value)| match self.key_of(&name, value) {
                Some(key) if !self.belongs(key, value) => Keys::default(),
                Some(key) => key.part(),
                None => self.keys_in(value),
            });
            each.fold(Keys::default(), Keys::union)
        } else if node.is_scalar() || node.is_flat() {
            Keys::default()
        } else if self.arguments(node).is_some() {
            Keys::LISTS.union(Keys::QUESTIONS)
        } else {
            node.items()
                .map(|item| self.keys_in(item))
                .find(|keys| !keys.is_empty())
                .unwrap_or_default()
        }
    }

    /// The key that a name further in is, or that its words say if the puzzle has no question yet.
    fn key_of(self, name: &str, value: Node<'_>) -> Option<Key> {
        let key = match Key::named(name) {
            Some(key) => key,
            None if self.keys.meets(Keys::QUESTIONS) => return None,
            None => self.key_by_words(name, value)?,
        };
        // `{"deadend": "0201"}` is one record of a list, and no puzzle.
        let is_one =
            value.is_scalar() && pieces(&value.text().unwrap_or_default()).nth(1).is_none();
        let is_of_record = key == Key::DeadEnds && is_one && !names::is_plural(name);
        (!is_of_record).then_some(key)
    }

    /// Whether a known key further in has a value that belongs to a puzzle. In a wrapper the lock
    /// is not known yet, so most do. Beside a puzzle's own codes, it must be a code: not
    /// `{"build": {"target": "web"}}`, nor `{"event": {"start": 2019}}`.
    fn belongs(self, key: Key, value: Node<'_>) -> bool {
        let has_code = value.has_code(self.words);
        let is_word = || {
            value.word().is_some_and(|word| word.chars().all(|c| c.is_alphanumeric() || c == '*'))
        };
        let may_be_code = self.is_wrapper() && (value.is_list() || is_word());
        let is_lacking = !self.keys.meets(key.part());
        // A level with `"goal": "00O4"` must be refused, and not skipped.
        let is_mistyped = || {
            let text = value.text().unwrap_or_default();
            is_lacking
                && text.starts_with(|c| self.words.has_label(c))
                && self.words.is_code_like(&text)
        };
        match key {
            Key::DeadEnds | Key::Start if value.number().is_some() => has_code && self.is_wrapper(),
            Key::DeadEnds => has_code || (is_lacking && self.may_be_list(value)) || is_mistyped(),
            Key::Allowed => has_code && value.is_list(),
            Key::Goal | Key::Goals | Key::Target if value.number().is_some() => {
                may_be_code || (has_code && is_lacking)
            }
            Key::Start | Key::Goal | Key::Goals | Key::Target => {
                has_code || may_be_code || self.is_positions(value) || (is_word() && is_mistyped())
            }
            _ => false,
        }
    }

    /// The key that an unknown name stands for by its words, if its value fits. A number such as
    /// 2024 is a start under `start_state`, but not under `session_start`.
    pub fn key_by_words(self, name: &str, value: Node<'_>) -> Option<Key> {
        let keyword = Keyword::of(name)?;
        let has_code = value.has_code(self.words);
        let is_short = |item: Node<'_>| item.is_short(self.words);
        let is_short_list = || value.is_list() && value.items().all(is_short);
        let fits = match keyword {
            // `deadend_cells = [1, 9]`
            Keyword::DeadEnds if (names::is_plural(name) || self.is_trusted) && is_short_list() => {
                true
            }
            _ if !has_code && names::is_about_keyword(name) => false,
            Keyword::DeadEnds => has_code || self.may_be_list(value),
            Keyword::Code => self.is_code(value) || is_short_list(),
            // Beside a goal, `par_target = 6` and `target_width = 1920` are no codes.
            Keyword::Target if self.keys.meets(Keys::QUESTIONS) => {
                has_code && (value.number().is_none() || !names::is_about_keyword(name))
            }
            Keyword::Target => has_code || value.items().any(is_short),
            Keyword::Start | Keyword::Goal if self.is_positions(value) => {
                names::is_unqualified(name)
            }
            Keyword::Start | Keyword::Goal => {
                (has_code && value.number().is_none())
                    || (self.is_code(value) && names::is_unqualified(name))
            }
            _ => false,
        };
        fits.then(|| keyword.key().unwrap_or(Key::DeadEnds))
    }

    fn may_be_list(self, value: Node<'_>) -> bool {
        value.is_list() || value.is_list_in_text(self.words)
    }

    fn is_positions(self, value: Node<'_>) -> bool {
        value.positions().is_some_and(|positions| positions.len() == self.words.wheels)
    }

    /// The most that a value holds, at any depth.
    pub fn holds(self, node: Node<'_>) -> Holds {
        let is_code = |item| self.is_code(item);
        if code_of_record(node).is_some_and(is_code) && !self.keys.meets(Keys::LISTS) {
            Holds::List
        } else if node.is_object() {
            node.entries()
                .map(|(name, value)| self.holds_under(&name, value))
                .max()
                .unwrap_or(Holds::Nothing)
        } else if node.is_scalar() {
            if node.has_code(self.words) { Holds::Code } else { Holds::Nothing }
        } else if node.items().any(|item| is_code(code_of_record(item).unwrap_or(item))) {
            Holds::List
        } else {
            node.items().map(|item| self.holds(item)).max().unwrap_or(Holds::Nothing)
        }
    }

    /// The same for a key with its value.
    pub fn holds_under(self, name: &str, value: Node<'_>) -> Holds {
        match self.holds(value) {
            Holds::Code
                if value.is_scalar() && (names::is_measure(name) || names::is_lookalike(name)) =>
            {
                Holds::Nothing
            }
            Holds::Nothing if self.words.is_exact(name) => Holds::Code,
            holds => holds,
        }
    }
}
