//! The keys of a document, and their values by type, with errors that name their lines.

use std::borrow::Cow;

use super::node::{Node, Value};
use crate::error::Quoted;
use crate::input::text::{Keyword, Note, Source, Words, count_lines, near_miss};
use crate::{Error, Result};

/// The keys that no list has.
pub(super) const LOCK_KEYS: [&str; 5] = ["wheels", "positions", "labels", "wrap", "moves"];

pub(super) type Field<'n, 'a> = Option<&'n Node<'a>>;

type Unknown<'n, 'a> = Vec<(&'n str, &'n Node<'a>)>;

/// What a key of a JSON object says about the object.
#[derive(PartialEq, Eq)]
pub(super) enum Role {
    Lock,
    Known,
    /// It makes the object a record, or holds codes under a name that no puzzle has.
    Foreign,
    Other,
}

impl Role {
    pub fn of(key: &str, node: &Node<'_>, words: &Words) -> Self {
        let is_container = matches!(node.value, Value::List(_) | Value::Table(_));
        match Keyword::exact(key) {
            _ if LOCK_KEYS.contains(&key) => Self::Lock,
            Some(Keyword::Code) => Self::Foreign,
            Some(Keyword::DeadEnds) if !is_container && !key.ends_with('s') => Self::Foreign,
            Some(Keyword::DeadEnds)
                if items(Some(node)).iter().any(|item| matches!(item.value, Value::Table(_))) =>
            {
                Self::Foreign
            }
            Some(_) => Self::Known,
            None if key == "name" => Self::Known,
            None if node.holds_code(words) && (is_container || Keyword::within(key).is_some()) => {
                Self::Foreign
            }
            None => Self::Other,
        }
    }
}

/// A list's items. A lone value stands for a list of one.
pub(super) fn items<'n, 'a>(field: Field<'n, 'a>) -> &'n [Node<'a>] {
    match field {
        Some(Node { value: Value::List(items), .. }) => items,
        Some(node) => std::slice::from_ref(node),
        None => &[],
    }
}

pub(super) struct Document<'s> {
    text: &'s [u8],
    /// Whether every unknown key is an error, and not only a near miss.
    is_strict: bool,
    pub source: &'s mut Source,
    /// The offset that the source's line is the line of.
    offset: usize,
}

impl<'s> Document<'s> {
    pub fn new(text: &'s [u8], is_strict: bool, source: &'s mut Source) -> Self {
        let offset = text.len() - text.trim_ascii_start().len();
        source.line += 1 + count_lines(&text[..offset]);
        Self { text, is_strict, source, offset }
    }

    /// The value of each known key, and the entries that are left.
    pub fn fields<'n, 'a, const N: usize>(
        &mut self,
        table: &'n Node<'a>,
        known: [&str; N],
    ) -> Result<([Field<'n, 'a>; N], Unknown<'n, 'a>)> {
        let Value::Table(entries) = &table.value else {
            return Err(self.invalid(
                table,
                &format!("expected keys and values; the keys are {}", known.join(", ")),
            ));
        };
        let (mut fields, mut others) = ([None; N], Vec::new());
        for (key, node) in entries {
            let keyword = || Keyword::exact(key).filter(|&keyword| keyword != Keyword::Lock);
            let spelt_otherwise = || {
                keyword().and_then(|keyword| {
                    known.iter().position(|known| Keyword::exact(known) == Some(keyword))
                })
            };
            let Some(at) = known.iter().position(|known| known == key).or_else(spelt_otherwise)
            else {
                self.check_unknown(key, node, &known)?;
                others.push((&**key, node));
                continue;
            };
            if fields[at].replace(node).is_some() {
                return Err(self.invalid(node, &format!("the key {} is given twice", Quoted(key))));
            }
        }
        Ok((fields.map(|field| field.filter(|node| !matches!(node.value, Value::Null))), others))
    }

    fn check_unknown(&mut self, key: &str, node: &Node<'_>, known: &[&str]) -> Result<()> {
        let is_row = |row: &Node<'_>| {
            row.positions()
                .is_some_and(|row| row.len() > 1 && row.iter().all(|offset| offset.abs() < 10))
        };
        let advice = match near_miss(key, known) {
            Some(meant) => format!("did you mean {meant}?"),
            None if matches!(&node.value, Value::List(rows) if rows.len() > 1 && rows.iter().all(is_row)) => {
                "links between wheels go under the key moves".to_owned()
            }
            None if self.is_strict => format!("the keys are {}", known.join(", ")),
            None => {
                self.go_to(node);
                self.source.note(
                    Note::Value,
                    format_args!("skipped the key {}, and others that are not known", Quoted(key)),
                );
                return Ok(());
            }
        };
        Err(self.invalid(node, &format!("unknown key {}; {advice}", Quoted(key))))
    }

    pub fn word<'n>(&mut self, node: &'n Node<'_>, expected: &str) -> Result<Cow<'n, str>> {
        node.word().ok_or_else(|| self.invalid(node, expected))
    }

    pub fn number(&mut self, node: &Node<'_>, expected: &str) -> Result<i64> {
        node.number().ok_or_else(|| self.invalid(node, expected))
    }

    pub fn truth(&mut self, node: &Node<'_>, expected: &str) -> Result<bool> {
        if let Value::Bool(truth) = node.value {
            Ok(truth)
        } else {
            Err(self.invalid(node, expected))
        }
    }

    pub fn invalid(&mut self, node: &Node<'_>, why: &str) -> Error {
        self.at(Some(node), error!(Invalid, "{why}"))
    }

    /// Gives an error the line of a node, if there is one.
    pub fn at(&mut self, field: Field<'_, '_>, error: Error) -> Error {
        let Some(node) = field else { return error };
        self.go_to(node);
        self.source.locate(error)
    }

    pub fn at_offset(&mut self, offset: usize, error: Error) -> Error {
        self.seek(offset);
        self.source.locate(error)
    }

    /// Moves the source to the line of a node, if that is known.
    pub fn go_to(&mut self, node: &Node<'_>) {
        self.seek(node.address.wrapping_sub(self.text.as_ptr().addr()));
    }

    fn seek(&mut self, offset: usize) {
        let Some(between) = self.text.get(offset.min(self.offset)..offset.max(self.offset)) else {
            return;
        };
        match offset > self.offset {
            true => self.source.line += count_lines(between),
            false => self.source.line -= count_lines(between),
        }
        self.offset = offset;
    }
}
