//! Implements serde's traits for [`PuzzleSpec`].

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Error, Value, from_value, json};

use super::{CodeSpec, MoveSpec, PerWheel, PuzzleSpec};
use crate::lock::Integers;

/// A puzzle as it is written, where one value may stand for a list of one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    name: Option<TextOrNumber>,
    wheels: Option<Whole<usize>>,
    positions: Option<PerWheel<Whole<usize>>>,
    labels: Option<PerWheel<TextOrNumber>>,
    wrap: Option<PerWheel<bool>>,
    moves: Option<Vec<MoveSpec>>,
    any_amount: Option<bool>,
    grid: Option<String>,
    press: Option<PerWheel<PressRow>>,
    torus: Option<bool>,
    start: Option<CodeSpec>,
    goal: Option<PerWheel<CodeSpec>>,
    goals: Option<PerWheel<CodeSpec>>,
    deadends: Option<PerWheel<CodeSpec>>,
    allowed: Option<PerWheel<CodeSpec>>,
    target: Option<PerWheel<CodeSpec>>,
    targets: Option<PerWheel<CodeSpec>>,
    expected: Option<PerWheel<Turns>>,
    meta: Option<Value>,
}

impl From<Keys> for PuzzleSpec {
    fn from(keys: Keys) -> Self {
        let (goal, goals) = match keys.goal.map(join_positions) {
            Some(PerWheel::All(goal)) => (Some(goal), list(keys.goals)),
            several => (None, [list(several), list(keys.goals)].concat()),
        };
        Self {
            name: keys.name.map(|name| name.0),
            wheels: keys.wheels.map(|wheels| wheels.0),
            positions: keys.positions.map(|each| each.map(|positions| positions.0)),
            labels: keys.labels.map(|each| each.map(|labels| labels.0)),
            wrap: keys.wrap,
            moves: keys.moves,
            any_amount: keys.any_amount.unwrap_or(false),
            grid: keys.grid,
            press: keys.press.map(|rows| {
                Vec::from_iter(list(Some(rows)).into_iter().map(|row| row.0)).join("/")
            }),
            torus: keys.torus,
            start: keys.start,
            goal,
            goals,
            deadends: list(keys.deadends),
            allowed: keys.allowed.map(|allowed| list(Some(allowed))),
            targets: [list(keys.target.map(join_positions)), list(keys.targets)].concat(),
            expected: list(keys.expected).into_iter().map(|turns| turns.0).collect(),
            meta: keys.meta.map(|meta| meta.to_string()),
        }
    }
}

fn list<T>(values: Option<PerWheel<T>>) -> Vec<T> {
    match values {
        None => Vec::new(),
        Some(PerWheel::All(value)) => vec![value],
        Some(PerWheel::Each(values)) => values,
    }
}

/// Under `goal` and `target`, a list of numbers is one code, and any other list is several.
fn join_positions(codes: PerWheel<CodeSpec>) -> PerWheel<CodeSpec> {
    let PerWheel::Each(items) = &codes else { return codes };
    let position = |item: &CodeSpec| match *item {
        CodeSpec::Number(number) => number.try_into().ok(),
        _ => None,
    };
    match items.iter().map(position).collect::<Option<Vec<_>>>() {
        Some(positions) if !positions.is_empty() => PerWheel::All(CodeSpec::Positions(positions)),
        _ => codes,
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for PerWheel<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let read = match Value::deserialize(deserializer)? {
            each @ Value::Array(_) => from_value(each).map(Self::Each),
            all => from_value(all).map(Self::All),
        };
        read.map_err(D::Error::custom)
    }
}

/// Text, or a whole number as text.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct TextOrNumber(String);

impl TryFrom<Value> for TextOrNumber {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        if value.is_i64() { Ok(Self(value.to_string())) } else { from_value(value).map(Self) }
    }
}

/// A row of a press: text, or a list of ones and zeros.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
struct PressRow(String);

impl TryFrom<Value> for PressRow {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        let marks =
            |marks: Vec<u8>| marks.iter().map(|&mark| char::from(b'0' + mark.min(2))).collect();
        if value.is_array() { from_value(value).map(marks) } else { from_value(value) }.map(Self)
    }
}

/// A whole number, which may be written as `4.0` or `"4"`.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "T: TryFrom<i64>")]
struct Whole<T>(T);

impl<T: TryFrom<i64>> TryFrom<Value> for Whole<T> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self, Error> {
        let float = || value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
        let number = value.as_i64().or_else(|| whole(float()?));
        let wrong = || Error::custom(format_args!("expected a whole number, found {value}"));
        number.and_then(|number| number.try_into().ok()).map(Self).ok_or_else(wrong)
    }
}

/// Returns a float as an integer, if it is whole and too small to have been rounded.
pub(super) fn whole(float: f64) -> Option<i64> {
    (float.fract() == 0.0 && float.abs() < 1e15).then_some(float as i64)
}

/// An expected answer, which is -1 for no route.
#[derive(Deserialize)]
#[serde(try_from = "Whole<i64>")]
struct Turns(Option<u32>);

impl TryFrom<Whole<i64>> for Turns {
    type Error = std::num::TryFromIntError;

    fn try_from(Whole(turns): Whole<i64>) -> Result<Self, Self::Error> {
        Ok(Self(if turns == -1 { None } else { Some(turns.try_into()?) }))
    }
}

/// A move that is written as an object.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveKeys {
    name: Option<TextOrNumber>,
    turn: Vec<Whole<i32>>,
    reversible: Option<bool>,
}

impl<'de> Deserialize<'de> for MoveSpec {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let object = if value.is_array() { json!({"turn": value}) } else { value };
        let MoveKeys { name, turn, reversible } = from_value(object).map_err(D::Error::custom)?;
        let turn = turn.into_iter().map(|offset| offset.0).collect();
        Ok(Self { name: name.map(|name| name.0), turn, reversible: reversible.unwrap_or(true) })
    }
}

impl<'de> Deserialize<'de> for CodeSpec {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let code = match value {
            Value::String(text) => Ok(Self::Text(text)),
            Value::Array(ref rows) if are_rows(rows) => from_value(value).map(Self::Rows),
            Value::Array(_) => from_value(value).map(|positions: Vec<Whole<usize>>| {
                Self::Positions(positions.into_iter().map(|position| position.0).collect())
            }),
            Value::Object(ref keys) if keys.len() == 1 => {
                u64::deserialize(&value["index"]).map(Self::Index)
            }
            _ if let Some(huge @ 0x8000_0000_0000_0000..) = value.as_u64() => {
                Ok(Self::Integer(huge, Integers::Digits))
            }
            _ => Whole::try_from(value).map(|number| Self::Number(number.0)),
        };
        code.map_err(D::Error::custom)
    }
}

fn are_rows(items: &[Value]) -> bool {
    !items.is_empty() && (items.iter().all(Value::is_string) || items.iter().all(Value::is_array))
}

impl Serialize for CodeSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(text) => text.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Integer(integer, _) => integer.serialize(serializer),
            Self::Index(index) => serializer.collect_map([("index", index)]),
            Self::Positions(positions) => positions.serialize(serializer),
            Self::Rows(rows) => rows.serialize(serializer),
        }
    }
}

pub(super) fn write_expected<S: Serializer>(
    turns: &[Option<u32>],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(turns.iter().map(|turns| turns.map_or(-1, i64::from)))
}

pub(super) fn write_meta<S: Serializer>(meta: &Option<String>, out: S) -> Result<S::Ok, S::Error> {
    let meta = meta.as_deref().map(serde_json::from_str::<Value>).transpose();
    meta.map_err(serde::ser::Error::custom)?.serialize(out)
}
