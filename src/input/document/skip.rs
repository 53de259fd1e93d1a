//! An unknown key that supplies nothing is skipped with a note, unless that would lose something.

use super::contents::{Holds, Outer};
use super::node::{Cursor, Node};
use super::walk::Field;
use crate::error::Quoted;
use crate::spec::{Draft, Key, Keys, Keyword, MoveSpec, Source, Words, changed_rule, names};
use crate::{Code, Error, Result};

/// Judges the unknown keys of one puzzle.
pub(super) struct Skipper<'s, 'a> {
    cursor: &'s mut Cursor<'a>,
    words: &'s Words,
    start: Code,
    /// Whether every unknown key is an error.
    pub is_strict: bool,
    /// Whether short numbers under an unknown name were taken for the dead ends. Then `size` in
    /// `{"blocked": [120, 7], "size": [12, 7]}` could be those as well.
    pub took_short_numbers: bool,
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
        Self { cursor, words, start, is_strict: false, took_short_numbers: false }
    }

    /// Skips the unknown keys of a puzzle, and of its moves. `keys` are those that it has.
    pub fn puzzle(&mut self, fields: &[Field<'_>], keys: Keys) -> Result<()> {
        for Field { name, key, value, is_outermost } in fields {
            if key.is_none() {
                let among = if *is_outermost { Among::Puzzle } else { Among::Foreign };
                self.key(name, *value, among, keys)?;
            } else if *key == Some(Key::Moves) {
                let mut entries = value
                    .items()
                    .flat_map(Node::entries)
                    .filter(|(name, _)| !MoveSpec::KEYS.contains(&&**name));
                entries
                    .try_for_each(|(name, value)| self.key(&name, value, Among::Move, Keys::ALL))?;
            }
        }
        Ok(())
    }

    /// Skips one unknown key, unless it is a slip or speaks of other rules.
    pub fn key(&mut self, name: &str, value: Node<'_>, among: Among, keys: Keys) -> Result<()> {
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
            self.skip(name, value, keys)
        }
    }

    /// Refuses a key that speaks of other rules, or holds one that does.
    pub fn check_rules(&mut self, name: &str, value: Node<'_>, among: Among) -> Result<()> {
        let is_in_move = among == Among::Move;
        let is_move = |item| is_move(item, self.words);
        if name == "moves" && value.is_list() && value.items().any(is_move) {
            return Err(misplaced(name, self.cursor.at(value)));
        }
        // A list has at most a value for each wheel, or else its first items speak for it.
        for item in value.items().take(self.words.wheels) {
            item.entries().try_for_each(|(name, inner)| self.check_rules(&name, inner, among))?;
            if item.is_scalar()
                && !(name == "labels" && value.is_list())
                && let Some(advice) = changed_rule(name, item.0, is_in_move, self.words, self.start)
            {
                return self.refuse(name, value, advice);
            }
        }
        Ok(())
    }

    /// Notes a key as skipped, unless it holds a list of codes, or a code that a puzzle with these
    /// `keys` seems to need.
    pub fn skip(&mut self, name: &str, value: Node<'_>, keys: Keys) -> Result<()> {
        self.check_numbers(name, value, keys)?;
        let outer =
            Outer { takes_short_numbers: self.took_short_numbers, ..Outer::new(keys, self.words) };
        let is_needed =
            match (outer.holds_under(name, value), Keyword::of(name).and_then(Keyword::key)) {
                (Holds::Nothing, _) => false,
                (Holds::List, _) | (Holds::Code, Some(Key::DeadEnds)) => true,
                // `session_start = 2024`
                (Holds::Code, Some(key)) => !keys.has_like(key),
                (Holds::Code, None) => {
                    let is_setting = value.is_scalar() && keys.meets(Keys::OF_LOCK);
                    !is_setting && !keys.meets(Keys::LISTS)
                }
            };
        let source = self.cursor.at(value);
        if is_needed {
            return Err(unclear(name, source));
        }
        note_skipped(name, source);
        Ok(())
    }

    /// Refuses short numbers or positions whose name says that they are dead ends, or a start or a
    /// goal that a puzzle with these `keys` lacks: `shared_deadends = [201, 7]`,
    /// `start_position = [0, 0, 0, 1]`, or `start_state = 201`.
    pub fn check_numbers(&mut self, name: &str, value: Node<'_>, keys: Keys) -> Result<()> {
        let is_list = value.positions().is_some_and(|numbers| !numbers.is_empty());
        if !is_list && (!value.is_short(self.words) || value.number() == Some(0)) {
            return Ok(());
        }
        let outer = Outer { takes_short_numbers: true, ..Outer::new(keys, self.words) };
        let is_needed = match outer.key_by_words(name, value) {
            Some(key @ (Key::Start | Key::Goal)) => !keys.meets(key.part()),
            // Beside dead ends, `codes = [200, 404]` are something else.
            Some(Key::DeadEnds) => {
                is_list
                    && (!keys.meets(Keys::LISTS) || Keyword::of(name) == Some(Keyword::DeadEnds))
            }
            _ => false,
        };
        if is_needed {
            return Err(unclear(name, self.cursor.at(value)));
        }
        Ok(())
    }

    fn refuse(&mut self, name: &str, value: Node<'_>, advice: &str) -> Result<()> {
        let source = self.cursor.at(value);
        if Key::named(name).is_some_and(|key| key != Key::Name) {
            return Err(misplaced(name, source));
        }
        Err(source.invalid(format_args!("unknown key {}; {advice}", Quoted(name))))
    }
}

pub(super) fn note_skipped(name: &str, source: &Source) {
    source.note_once(format!("skipped the key {}", Quoted(name)));
}

fn unclear(name: &str, source: &Source) -> Error {
    let advice = "use a puzzle's key, or put them under meta";
    source.invalid(format_args!(
        "it is not clear what the codes under {} are; {advice}",
        Quoted(name)
    ))
}

/// `{"title": "Cellar", "rules": {"wrap": false}}`
fn misplaced(name: &str, source: &Source) -> Error {
    let advice = "put it beside the puzzle's other keys, or under meta";
    source.invalid(format_args!("{} would be skipped here; {advice}", Quoted(name)))
}

/// Whether an item of `moves` has an offset for each wheel, unlike a note of a move once played.
fn is_move(item: Node<'_>, words: &Words) -> bool {
    let turn = item.get("turn").unwrap_or(item);
    turn.is_list() && turn.items().filter_map(Node::number).count() == words.wheels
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
        skipper.key(name, value, among, self.keys())
    }
}
