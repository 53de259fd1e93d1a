//! An unknown key that supplies nothing is skipped with a note, unless that would lose something.

use super::adopt::has_list;
use super::node::{Cursor, Node};
use super::walk::Field;
use crate::error::Quoted;
use crate::spec::{Draft, Key, Keys, Keyword, MoveSpec, Scalar, Words, changed_rule, names};
use crate::{Code, Result};

/// Judges the unknown keys of one puzzle.
pub(super) struct Skipper<'s, 'a> {
    cursor: &'s mut Cursor<'a>,
    words: &'s Words,
    start: Code,
    /// Whether every unknown key is an error.
    pub is_strict: bool,
}

/// Whose keys a key stands among.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Among {
    Puzzle,
    /// Those of another program, where `Name` or `expect` is no slip.
    Foreign,
    Move,
}

impl<'s, 'a> Skipper<'s, 'a> {
    pub fn new(cursor: &'s mut Cursor<'a>, words: &'s Words, start: Code) -> Self {
        Self { cursor, words, start, is_strict: false }
    }

    /// Skips the unknown keys of a puzzle, and of its moves. `keys` are those that it has.
    pub fn puzzle(&mut self, fields: &[Field<'_>], keys: Keys) -> Result<()> {
        for Field { name, key, value, is_outermost } in fields {
            if key.is_none() {
                let among = if *is_outermost { Among::Puzzle } else { Among::Foreign };
                self.key(name, *value, among, self.is_needed(name, *value, keys))?;
            } else if *key == Some(Key::Moves) {
                let mut entries = value
                    .items()
                    .flat_map(Node::entries)
                    .filter(|(name, _)| !MoveSpec::KEYS.contains(&&**name));
                entries.try_for_each(|(name, value)| self.key(&name, value, Among::Move, false))?;
            }
        }
        Ok(())
    }

    /// Whether a key has a code that a puzzle with these `keys` seems to need: `session_start`,
    /// `{"blocked": "0201"}` or `{"0201": true}`, but not `{"year": 2024}`.
    fn is_needed(&self, name: &str, value: Node<'_>, keys: Keys) -> bool {
        let has_code = value.has_code(self.words);
        if let Some(key) = Keyword::of(name).and_then(Keyword::key) {
            return has_code && (key == Key::DeadEnds || !keys.has_like(key));
        }
        let may_be_deadend = has_code && !names::is_measure(name) && !names::is_lookalike(name);
        !keys.meets(Keys::LISTS.and(Keys::OF_LOCK)) && (may_be_deadend || self.words.is_exact(name))
    }

    pub fn key(
        &mut self,
        name: &str,
        value: Node<'_>,
        among: Among,
        is_needed: bool,
    ) -> Result<()> {
        self.check_rules(name, value, among)?;
        let known: &[&str] = if among == Among::Move { &MoveSpec::KEYS } else { &Key::NAMES };
        let meant = names::near_miss(name, known).filter(|meant| match *meant {
            "name" | "expected" => among != Among::Foreign,
            // `metal` is a word of its own.
            other => other != "meta",
        });
        if let Some(meant) = meant {
            self.refuse(name, value, &format!("did you mean {meant}?"))
        } else if value.is_matrix() {
            self.refuse(name, value, "links between wheels go under the key moves")
        } else if self.is_strict {
            self.refuse(name, value, &format!("the keys are {}", known.join(", ")))
        } else {
            self.skip(name, value, is_needed)
        }
    }

    /// Refuses a key that speaks of other rules, or holds one that does.
    pub fn check_rules(&mut self, name: &str, value: Node<'_>, among: Among) -> Result<()> {
        let is_in_move = among == Among::Move;
        // A list has at most a value for each wheel, or else its first items speak for it.
        for item in value.items().take(self.words.wheels) {
            item.entries().try_for_each(|(name, inner)| self.check_rules(&name, inner, among))?;
            let text = item.text();
            let scalar = item.truth().map(Scalar::Truth).or(item.number().map(Scalar::Number));
            let Some(scalar) = scalar.or(text.as_deref().map(Scalar::Text)) else { continue };
            if let Some(advice) = changed_rule(name, scalar, is_in_move, self.words, self.start) {
                return self.refuse(name, value, advice);
            }
        }
        Ok(())
    }

    /// Notes a key as skipped, unless it holds a code that `is_needed`, or any list of codes.
    pub fn skip(&mut self, name: &str, value: Node<'_>, is_needed: bool) -> Result<()> {
        let name = Quoted(name);
        let source = self.cursor.at(value);
        if is_needed || has_list(value, false, self.words) {
            let advice = "use a puzzle's key, or put them under meta";
            let why = format_args!("it is not clear what the codes under {name} are; {advice}");
            return Err(source.invalid(why));
        }
        source.note_once(format!("skipped the key {name}"));
        Ok(())
    }

    fn refuse(&mut self, name: &str, value: Node<'_>, advice: &str) -> Result<()> {
        Err(self.cursor.at(value).invalid(format_args!("unknown key {}; {advice}", Quoted(name))))
    }
}

impl Draft {
    /// Skips a key that no puzzle has, or with `is_in_move` no move, as a document would.
    ///
    /// # Errors
    ///
    /// `Invalid` if the key is misspelt, would have changed the rules or holds codes, or if `json`,
    /// which is its value, is not valid.
    pub fn skip_key(&self, name: &str, json: &str, is_in_move: bool) -> Result<()> {
        let value = Node(json.trim());
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(json).is_ok();
        let is_plain = is_json && value.too_deep_at().is_none();
        ensure!(is_plain, Invalid, "{} has no plain value", Quoted(name));
        let mut cursor = Cursor::new(json, &self.source);
        let mut skipper = Skipper::new(&mut cursor, &self.words, self.start);
        let among = if is_in_move { Among::Move } else { Among::Puzzle };
        skipper.key(name, value, among, skipper.is_needed(name, value, self.keys()))
    }
}
