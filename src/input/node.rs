//! TOML and JSON as one kind of tree, so that one piece of code reads a puzzle from either.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::source::Source;
use crate::Result;

const MAX_DEPTH: usize = 64;

pub(super) struct Node<'a> {
    /// The line, counted from 1, or 0 if the parser does not tell.
    pub line: u32,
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
    pub fn from_toml(text: &'a str, source: &Source) -> Result<Self> {
        let ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
        let line_of = |at: usize| ends.partition_point(|&end| end < at) as u32 + 1;
        if let Some(at) = too_deep_at(text) {
            let place = source.place(line_of(at).into());
            return Err(error!(
                Limit,
                "{place}: the limit for nesting is {MAX_DEPTH} brackets and dots"
            ));
        }
        let table = DeTable::parse(text).map_err(|error| {
            let place = source.place(error.span().map_or(0, |span| line_of(span.start).into()));
            error!(Invalid, "{place}: not valid TOML: {}", error.message())
        })?;
        Ok(Self::convert(Spanned::new(0..0, DeValue::Table(table.into_inner())), &line_of))
    }

    fn convert(value: Spanned<DeValue<'a>>, line_of: &impl Fn(usize) -> u32) -> Self {
        let line = line_of(value.span().start);
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text),
            DeValue::Boolean(truth) => Value::Bool(truth),
            DeValue::Integer(number) if number.radix() == 10 => {
                number.as_str().parse().map_or(Value::Other, Value::Number)
            }
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| Self::convert(item, line_of)).collect())
            }
            DeValue::Table(table) => {
                let entries = table.into_iter();
                Value::Table(
                    entries
                        .map(|(key, item)| (key.into_inner(), Self::convert(item, line_of)))
                        .collect(),
                )
            }
            _ => Value::Other,
        };
        Self { line, value }
    }

    /// `above` is the number of lines before `text`.
    pub fn from_json(text: &'a str, above: u64, source: &Source) -> Result<Self> {
        serde_json::from_str(text).map_err(|error| {
            let (place, said) = (source.place(above + error.line() as u64), error.to_string());
            let cause = said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause);
            error!(Invalid, "{place}: not valid JSON at column {}: {cause}", error.column())
        })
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
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Json).map(|value| Self { line: 0, value })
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
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Value<'a>, A::Error> {
        let mut table = Vec::new();
        while let Some((key, item)) = entries.next_entry::<String, _>()? {
            table.push((key.into(), item));
        }
        Ok(Value::Table(table))
    }
}
