//! Keys that no puzzle has. Each is taken for a known one with a note, skipped with a note, or
//! refused.

use super::Document;
use super::lists::code_of_record;
use super::node::{Cursor, Node};
use super::walk::{Field, keys_of};
use crate::error::Quoted;
use crate::spec::{
    Draft, Key, Keys, Keyword, Meaning, MoveSpec, Scalar, Words, changed_rule, names,
};
use crate::{Code, Result};

/// The key that an unknown name stands for by its words, if its value fits. A number such as 2024
/// is a start under `start_state`, but not under `session_start`.
pub(super) fn guess(name: &str, value: Node<'_>, words: &Words) -> Option<Key> {
    let keyword = Keyword::of(name)?;
    let fits = match keyword {
        Keyword::DeadEnds => value.is_list() || value.has_code(words),
        Keyword::Code => value.items().next().is_none() || value.has_code(words),
        Keyword::Target => value.has_code(words),
        Keyword::Start | Keyword::Goal => {
            value.has_code(words) && (value.number().is_none() || names::is_unqualified(name))
        }
        _ => false,
    };
    fits.then(|| keyword.key().unwrap_or(Key::DeadEnds))
}

/// Whether a value has a list of codes, at any depth. With `is_expected`, short numbers will do.
pub(super) fn has_list(node: Node<'_>, is_expected: bool, words: &Words) -> bool {
    let is_short =
        |item: Node<'_>| item.word().is_some_and(|word| words.is_short_number(word.as_bytes()));
    let is_code = |item: Node<'_>| item.has_code(words) || (is_expected && is_short(item));
    if node.is_list() {
        node.items().any(|item| {
            is_code(code_of_record(item).unwrap_or(item)) || has_list(item, is_expected, words)
        })
    } else {
        node.entries().any(|(_, inner)| has_list(inner, is_expected, words))
    }
}

impl<'a> Document<'a> {
    /// Where a puzzle lacks a part and describes no lock, codes under an unknown name supply it:
    /// `my_target` by its words, and `blocked = ["0201"]` by being the only list. Takes out the
    /// values that are to be read as dead ends.
    pub fn adopt(&mut self, fields: &mut Vec<Field<'a>>) -> Result<Vec<Node<'a>>> {
        let words = &*self.flags.words;
        let given = keys_of(fields);
        let mut lists = Vec::new();
        let mut kept = Vec::new();
        for mut field in fields.drain(..) {
            let Field { name, value, .. } = &field;
            let is_free = field.key.is_none() && !given.meets(Keys::OF_LOCK);
            let lacks_list = lists.is_empty() && !given.meets(Keys::LISTS);
            let is_list = || {
                let is_trusted = self.is_trusted()
                    && value.has_code(words)
                    && (value.is_list() || !given.meets(Keys::LISTS));
                let is_only_list =
                    lacks_list && value.is_list() && has_list(*value, given.is_empty(), words);
                (is_trusted || is_only_list) && !matches!(Meaning::of(name), Meaning::Misspelt(_))
            };
            let key = match guess(name, *value, words) {
                _ if !is_free => None,
                Some(key) if key != Key::DeadEnds => (!given.has_like(key)).then_some(key),
                guessed => {
                    ((guessed.is_some() && lacks_list) || is_list()).then_some(Key::DeadEnds)
                }
            };
            if let Some(key) = key {
                self.cursor.at(*value).note_taken(name, key);
                field.key = Some(key);
            }
            if key == Some(Key::DeadEnds) {
                Skip::new(words, Code(0)).check_rules(
                    &field.name,
                    field.value,
                    &mut self.cursor,
                )?;
                lists.push(field.value);
            } else {
                kept.push(field);
            }
        }
        *fields = kept;
        Ok(lists)
    }

    /// Skips the unknown keys of a puzzle, and of its moves. `keys` are those that it has.
    pub fn skip_in_puzzle(
        &mut self,
        fields: &[Field<'a>],
        keys: Keys,
        draft: &Draft,
    ) -> Result<()> {
        let words = &draft.words;
        let has_name =
            fields.iter().any(|field| field.key == Some(Key::Name) && field.is_outermost);
        // TOML that was written for lockbase has no keys for other programs.
        let is_strict = self.is_toml && (keys.meets(Keys::OF_LOCK) || has_name || keys.is_empty());
        let skip = Skip { is_strict, ..Skip::new(words, draft.start) };
        for field @ Field { name, value, .. } in fields.iter().filter(|field| field.key.is_none()) {
            let is_lost = match Keyword::of(name).and_then(Keyword::key) {
                Some(key) => (key == Key::DeadEnds || !keys.has_like(key)) && value.has_code(words),
                // `{"blocked": "0201"}` and `{"0201": true}`, but not `{"year": 2024}`
                None => {
                    let is_code = value.has_code(words)
                        && !names::is_measure(name)
                        && !names::is_lookalike(name);
                    !keys.meets(Keys::LISTS.and(Keys::OF_LOCK)) && (is_code || words.is_exact(name))
                }
            };
            Skip { is_foreign: !field.is_outermost, ..skip }.key(
                name,
                *value,
                is_lost,
                &mut self.cursor,
            )?;
        }
        let moves = fields
            .iter()
            .filter(|field| field.key == Some(Key::Moves))
            .flat_map(|field| field.value.items());
        for (name, value) in
            moves.flat_map(Node::entries).filter(|(name, _)| !MoveSpec::KEYS.contains(&&**name))
        {
            Skip { is_in_move: true, ..skip }.key(&name, value, false, &mut self.cursor)?;
        }
        Ok(())
    }

    pub fn skip_in_wrapper(&mut self, fields: &[Field<'a>]) -> Result<()> {
        let skip = Skip { is_foreign: true, ..Skip::new(&self.flags.words, Code(0)) };
        fields
            .iter()
            .try_for_each(|field| skip.key(&field.name, field.value, false, &mut self.cursor))
    }
}

impl Draft {
    /// Skips a key that no puzzle has, or with `is_in_move` no move, as a document would.
    ///
    /// # Errors
    ///
    /// `Invalid` if the key is misspelt, would have changed the rules or holds a list of codes, or
    /// if `json`, which is its value, is not valid.
    pub fn skip_key(&self, name: &str, json: &str, is_in_move: bool) -> Result<()> {
        let value = Node(json.trim());
        let is_valid = serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok();
        ensure!(
            is_valid && value.too_deep_at().is_none(),
            Invalid,
            "{} has no plain value",
            Quoted(name)
        );
        let is_lost =
            Keyword::of(name).is_some_and(Keyword::holds_codes) && value.has_code(&self.words);
        let skip = Skip { is_in_move, ..Skip::new(&self.words, self.start) };
        skip.key(name, value, is_lost, &mut Cursor::new(json, &self.source))
    }
}

/// What decides whether a key may be skipped.
#[derive(Clone, Copy)]
struct Skip<'w> {
    words: &'w Words,
    start: Code,
    is_in_move: bool,
    is_strict: bool,
    /// Whether it stands among another program's keys, where `Name` or `expect` is no slip.
    is_foreign: bool,
}

impl<'w> Skip<'w> {
    fn new(words: &'w Words, start: Code) -> Self {
        Self { words, start, is_in_move: false, is_strict: false, is_foreign: false }
    }

    /// `is_lost` says that the key holds a code that the puzzle seems to need.
    fn key(
        self,
        name: &str,
        value: Node<'_>,
        is_lost: bool,
        cursor: &mut Cursor<'_>,
    ) -> Result<()> {
        self.check_rules(name, value, cursor)?;
        let known: &[&str] = if self.is_in_move { &MoveSpec::KEYS } else { &Key::NAMES };
        let meant = names::near_miss(name, known).filter(|meant| match *meant {
            "name" | "expected" => !self.is_foreign,
            // `metal` is a word of its own.
            other => other != "meta",
        });
        let advice = if let Some(meant) = meant {
            format!("did you mean {meant}?")
        } else if value.is_matrix() {
            "links between wheels go under the key moves".to_owned()
        } else if self.is_strict {
            format!("the keys are {}", known.join(", "))
        } else {
            return skip_unless(is_lost || has_list(value, false, self.words), name, value, cursor);
        };
        Err(cursor.at(value).invalid(format_args!("unknown key {}; {advice}", Quoted(name))))
    }

    /// Refuses a key that speaks of other rules, or holds one that does.
    fn check_rules(self, name: &str, value: Node<'_>, cursor: &mut Cursor<'_>) -> Result<()> {
        // A list has at most a value for each wheel, or else its first items speak for it.
        for item in value.items().take(self.words.wheels) {
            item.entries().try_for_each(|(name, inner)| self.check_rules(&name, inner, cursor))?;
            let text = item.text();
            let scalar = item.truth().map(Scalar::Truth).or(item.number().map(Scalar::Number));
            if let Some(scalar) = scalar.or(text.as_deref().map(Scalar::Text))
                && let Some(advice) =
                    changed_rule(name, scalar, self.is_in_move, self.words, self.start)
            {
                return Err(cursor
                    .at(value)
                    .invalid(format_args!("unknown key {}; {advice}", Quoted(name))));
            }
        }
        Ok(())
    }
}

/// Skips a key with a note, unless it `hides_codes`.
pub(super) fn skip_unless(
    hides_codes: bool,
    name: &str,
    value: Node<'_>,
    cursor: &mut Cursor<'_>,
) -> Result<()> {
    let name = Quoted(name);
    if hides_codes {
        let advice = "use a puzzle's key, or put them under meta";
        return Err(cursor
            .at(value)
            .invalid(format_args!("it is not clear what the codes under {name} are; {advice}")));
    }
    cursor.at(value).note_once(format!("skipped the key {name}"));
    Ok(())
}
