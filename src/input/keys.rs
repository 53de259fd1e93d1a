//! The keys of a puzzle file, and how the reader's own fields win over them.

use std::borrow::Cow;

use super::node::{Node, Value};
use super::source::Source;
use super::words::Words;
use super::{Entry, Reader};
use crate::error::Quoted;
use crate::lock::MAX_WHEELS;
use crate::{Code, Error, LockBuf, Puzzle, Result};

const PUZZLE_KEYS: [&str; 10] = [
    "name",
    "wheels",
    "positions",
    "labels",
    "wrap",
    "moves",
    "start",
    "goals",
    "deadends",
    "target",
];
const MOVE_KEYS: [&str; 3] = ["name", "turn", "reversible"];
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

type Field<'n, 'a> = Option<&'n Node<'a>>;

/// Reads the puzzle that a table of keys describes, with the reader's lock.
pub(super) fn read(reader: &Reader, table: &Node<'_>, source: &mut Source) -> Result<Entry> {
    let mut keys = Keys { line: source.line, source };
    let entry = keys.puzzle(reader, table);
    source.line = keys.line;
    entry
}

struct Keys<'s> {
    source: &'s mut Source,
    /// The line of a node that has none of its own.
    line: u64,
}

impl Keys<'_> {
    fn puzzle(&mut self, reader: &Reader, table: &Node<'_>) -> Result<Entry> {
        let [name, wheels, positions, labels, wrap, moves, start, goals, deadends, target] =
            self.fields(table, PUZZLE_KEYS)?;
        let lock = self.wheels(reader, wheels, positions, labels)?;
        let lock = self.wrap(lock, reader.wrap, wrap)?;
        let lock = (1..)
            .zip(items(moves))
            .try_fold(lock, |lock, (number, table)| self.add_move(lock, number, table))?;

        let mut puzzle = Puzzle::new(lock.clone()).within(&reader.limits);
        let words = Words::new(lock.as_lock());
        if let Some(name) = name {
            puzzle = puzzle.name(self.word(name, "name must be text")?);
        }
        if let Some(start) = start.filter(|_| reader.start.is_none()) {
            puzzle.start = self.code(&words, start)?.0;
        }
        let goals = items(goals.filter(|_| reader.goals.is_empty()))
            .iter()
            .map(|goal| self.code(&words, goal));
        puzzle = puzzle
            .goal_codes(goals.collect::<Result<Vec<_>>>()?)
            .map_err(|error| self.source.locate(error))?;
        puzzle = puzzle.edit_deadends(|lock, dead| {
            items(deadends).iter().try_for_each(|node| {
                let added = match &node.value {
                    Value::Text(pattern) if pattern.contains('*') => {
                        dead.add_pattern(lock, pattern)
                    }
                    _ => dead.add(self.code(&words, node)?.0),
                };
                added.map_err(|error| self.at(node, error))
            })
        })?;
        let targets = items(target).iter().map(|target| self.code(&words, target));
        Ok(Entry { puzzle, targets: targets.collect::<Result<_>>()? })
    }

    fn wheels(
        &mut self,
        reader: &Reader,
        wheels: Field<'_, '_>,
        positions: Field<'_, '_>,
        labels: Field<'_, '_>,
    ) -> Result<LockBuf> {
        let flagged = match (reader.positions, &reader.labels) {
            (Some(count), Some(labels)) if count != labels.chars().count() => {
                return Err(error!(
                    Invalid,
                    "{count} positions do not match the labels {}",
                    Quoted(labels)
                ));
            }
            (_, Some(labels)) => Some(labels.clone()),
            (Some(count), None) => Some(alphabet(count as i64)?),
            (None, None) => None,
        };
        let mut each = Vec::new();
        for node in items(labels) {
            each.push(
                self.word(node, "labels must be text, or a list with text for each wheel")?
                    .into_owned(),
            );
        }
        let mut sizes = Vec::new();
        for node in items(positions) {
            let size =
                self.number(node, "positions must be a whole number, or one for each wheel")?;
            if labels.is_none() {
                each.push(alphabet(size).map_err(|error| self.at(node, error))?);
            }
            sizes.push(size);
        }
        let is_list =
            |node: Field<'_, '_>| matches!(node, Some(Node { value: Value::List(_), .. }));
        let listed = is_list(labels.or(positions))
            .then_some(each.len())
            .or(is_list(positions).then_some(sizes.len()));
        let written =
            wheels.map(|node| self.number(node, "wheels must be a whole number")).transpose()?;
        let count = reader
            .wheels
            .or(written.map(|count| usize::try_from(count).unwrap_or(0)))
            .or(listed)
            .unwrap_or(4);

        let place = |keys: &mut Self, node: Field<'_, '_>, error| match node {
            Some(node) => keys.at(node, error),
            None => error,
        };
        if !(1..=MAX_WHEELS).contains(&count) {
            let error = error!(Invalid, "a lock has 1 to {MAX_WHEELS} wheels");
            return Err(place(self, wheels.or(labels).or(positions), error));
        }
        if let Some(labels) = flagged {
            return LockBuf::new(vec![labels; count]);
        }
        if !is_list(labels.or(positions)) {
            each = vec![each.pop().unwrap_or_else(|| ALPHABET[..10].to_owned()); count];
        }
        let sizes_fit = each
            .iter()
            .zip(sizes.iter().cycle())
            .all(|(labels, &size)| labels.chars().count() as i64 == size);
        let lock = match () {
            _ if each.len() != count || is_list(positions) && sizes.len() != count => {
                Err(error!(Invalid, "the lock has {count} wheels, and this lists another number"))
            }
            _ if !sizes_fit => Err(error!(Invalid, "positions does not match labels")),
            _ => LockBuf::new(each),
        };
        lock.map_err(|error| place(self, labels.or(positions).or(wheels), error))
    }

    fn wrap(
        &mut self,
        lock: LockBuf,
        flagged: Option<bool>,
        wrap: Field<'_, '_>,
    ) -> Result<LockBuf> {
        let expected = "wrap must be true or false, or a list with one for each wheel";
        match (flagged, wrap) {
            (Some(_), _) | (_, None) => Ok(lock.wrap(flagged.unwrap_or(true))),
            (_, Some(node @ Node { value: Value::List(each), .. })) => {
                let each = each
                    .iter()
                    .map(|node| self.truth(node, expected))
                    .collect::<Result<Vec<_>>>()?;
                lock.wrap_each(&each).map_err(|error| self.at(node, error))
            }
            (_, Some(node)) => Ok(lock.wrap(self.truth(node, expected)?)),
        }
    }

    /// A move with no name is named by its number.
    fn add_move(&mut self, lock: LockBuf, number: usize, table: &Node<'_>) -> Result<LockBuf> {
        let [name, turn, reversible] = self.fields(table, MOVE_KEYS)?;
        let name = name
            .map_or(Ok(number.to_string().into()), |name| self.word(name, "name must be text"))?;
        let turn = turn
            .ok_or_else(|| self.invalid(table, "a move needs a turn: an offset for each wheel"))?;
        let offset = |node| {
            let offset = self.number(node, "turn must list whole numbers")?;
            Ok(i32::try_from(offset).unwrap_or(i32::MAX))
        };
        let offsets = items(Some(turn)).iter().map(offset).collect::<Result<Vec<_>>>()?;
        let added = match reversible
            .map_or(Ok(true), |node| self.truth(node, "reversible must be true or false"))?
        {
            true => lock.add_move(&name, &offsets),
            false => lock.add_one_way_move(&name, &offsets),
        };
        added.map_err(|error| self.at(turn, error))
    }

    /// The value of each known key. Any other key is an error.
    fn fields<'n, 'a, const N: usize>(
        &mut self,
        table: &'n Node<'a>,
        known: [&str; N],
    ) -> Result<[Field<'n, 'a>; N]> {
        let keys = || known.join(", ");
        let Value::Table(entries) = &table.value else {
            return Err(
                self.invalid(table, &format!("expected keys and values; the keys are {}", keys()))
            );
        };
        let mut fields = [None; N];
        for (key, node) in entries {
            let Some(at) = known.iter().position(|known| known == key) else {
                return Err(self.invalid(
                    node,
                    &format!("unknown key {}; the keys are {}", Quoted(key), keys()),
                ));
            };
            if fields[at].replace(node).is_some() {
                return Err(self.invalid(node, &format!("the key {} is given twice", Quoted(key))));
            }
        }
        Ok(fields.map(|field| field.filter(|node| !matches!(node.value, Value::Null))))
    }

    fn code(&mut self, words: &Words<'_>, node: &Node<'_>) -> Result<Code> {
        let word = self.word(node, "a code must be text, such as \"0202\"")?;
        self.go_to(node);
        words.code(word.trim(), self.source)
    }

    fn word<'n>(&mut self, node: &'n Node<'_>, expected: &str) -> Result<Cow<'n, str>> {
        match &node.value {
            Value::Text(text) => Ok(Cow::Borrowed(text)),
            Value::Number(number) => Ok(number.to_string().into()),
            _ => Err(self.invalid(node, expected)),
        }
    }

    fn number(&mut self, node: &Node<'_>, expected: &str) -> Result<i64> {
        if let Value::Number(number) = node.value {
            Ok(number)
        } else {
            Err(self.invalid(node, expected))
        }
    }

    fn truth(&mut self, node: &Node<'_>, expected: &str) -> Result<bool> {
        if let Value::Bool(truth) = node.value {
            Ok(truth)
        } else {
            Err(self.invalid(node, expected))
        }
    }

    fn invalid(&mut self, node: &Node<'_>, why: &str) -> Error {
        self.at(node, error!(Invalid, "{why}"))
    }

    fn at(&mut self, node: &Node<'_>, error: Error) -> Error {
        self.go_to(node);
        self.source.locate(error)
    }

    fn go_to(&mut self, node: &Node<'_>) {
        self.source.line = if node.line > 0 { node.line.into() } else { self.line };
    }
}

/// A list's items. A lone value stands for a list of one.
fn items<'n, 'a>(field: Field<'n, 'a>) -> &'n [Node<'a>] {
    match field {
        Some(Node { value: Value::List(items), .. }) => items,
        Some(node) => std::slice::from_ref(node),
        None => &[],
    }
}

fn alphabet(positions: i64) -> Result<String> {
    ensure!((2..=36).contains(&positions), Invalid, "positions is 2 to 36; for more, give labels");
    Ok(ALPHABET[..positions as usize].to_owned())
}
