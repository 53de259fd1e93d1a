//! TOML and JSON as one kind of tree, so that one piece of code reads a puzzle from either.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input::text::Words;
use crate::{Error, Result};

const MAX_DEPTH: usize = 64;

pub(super) struct Node<'a> {
    /// Where it is in memory, which tells its line; or 0 if the parser does not say.
    pub address: usize,
    pub value: Value<'a>,
}

pub(super) enum Value<'a> {
    Null,
    Bool(bool),
    Number(i64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// Keys in order, duplicates included.
    Table(Vec<(Cow<'a, str>, Node<'a>)>),
    /// A fraction or a date, which no key takes.
    Other,
}

impl<'a> Node<'a> {
    /// An error comes with its offset in the text.
    pub fn from_toml(text: &'a str) -> Result<Self, (usize, Error)> {
        if let Some(at) = too_deep_at(text) {
            return Err((
                at,
                error!(Limit, "the limit for nesting is {MAX_DEPTH} brackets and dots"),
            ));
        }
        let table = DeTable::parse(text).map_err(|error| {
            (
                error.span().map_or(0, |span| span.start),
                error!(Invalid, "not valid TOML: {}", error.message()),
            )
        })?;
        Ok(Self::convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), text))
    }

    fn convert(value: Spanned<DeValue<'a>>, text: &str) -> Self {
        let address = text.as_ptr().addr() + value.span().start;
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text),
            DeValue::Boolean(truth) => Value::Bool(truth),
            DeValue::Integer(number) if number.radix() == 10 => {
                number.as_str().parse().map_or(Value::Other, Value::Number)
            }
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| Self::convert(item, text)).collect())
            }
            DeValue::Table(table) => {
                let entries = table.into_iter();
                Value::Table(
                    entries
                        .map(|(key, item)| (key.into_inner(), Self::convert(item, text)))
                        .collect(),
                )
            }
            _ => Value::Other,
        };
        Self { address, value }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<i64> {
        if let Value::Number(number) = self.value { Some(number) } else { None }
    }

    /// Text, or a number as text.
    pub fn word(&self) -> Option<Cow<'_, str>> {
        self.text().map(Cow::Borrowed).or_else(|| Some(self.number()?.to_string().into()))
    }

    /// A list of numbers.
    pub fn positions(&self) -> Option<Vec<i64>> {
        if let Value::List(items) = &self.value {
            items.iter().map(Self::number).collect()
        } else {
            None
        }
    }

    pub fn holds_code(&self, words: &Words) -> bool {
        match &self.value {
            Value::List(items) => items.iter().any(|item| item.holds_code(words)),
            Value::Table(entries) => entries.iter().any(|(_, item)| item.holds_code(words)),
            _ => self.word().is_some_and(|word| words.is_exact(&word)),
        }
    }
}

/// Where TOML's tables first nest too deeply, if they do. The parser limits brackets and the parts
/// of a key, but not their product, which could overflow the stack.
fn too_deep_at(text: &str) -> Option<usize> {
    use toml_parser::lexer::TokenKind::*;

    // The depth inside each open bracket, and at the current token.
    let mut open = Vec::new();
    let mut depth = 0;
    for token in toml_parser::Source::new(text).lex() {
        match token.kind() {
            Dot => depth += 1,
            LeftSquareBracket | LeftCurlyBracket => {
                depth += 1;
                open.push(depth);
            }
            RightSquareBracket | RightCurlyBracket => _ = open.pop(),
            Comma => depth = open.last().copied().unwrap_or(0),
            Newline if open.is_empty() => depth = 0,
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Some(token.span().start());
        }
    }
    None
}

impl<'a> Deserialize<'a> for Node<'a> {
    #[inline]
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        let value = json.deserialize_any(Json)?;
        let address = match &value {
            Value::Text(Cow::Borrowed(text)) => text.as_ptr().addr(),
            Value::Table(entries) => entries.first().map_or(0, |(key, _)| key.as_ptr().addr()),
            _ => 0,
        };
        Ok(Self { address, value })
    }
}

struct Json;

impl<'a> Visitor<'a> for Json {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value<'a>, E> {
        Ok(Value::Bool(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value<'a>, E> {
        Ok(Value::Number(number))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value<'a>, E> {
        Ok(number.try_into().map_or(Value::Other, Value::Number))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Value<'a>, E> {
        Ok(Value::Other)
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Value<'a>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            list.push(item);
        }
        Ok(Value::List(list))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Value<'a>, A::Error> {
        let mut table = Vec::new();
        while let Some((key, item)) = entries.next_entry::<Node<'a>, Node<'a>>()? {
            if let Value::Text(text) = key.value {
                table.push((text, Node { address: key.address, ..item }));
            }
        }
        Ok(Value::Table(table))
    }
}
