//! Parses each function's options, which arrive as one JSON object.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;

use lockbase::internal::Amount;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::boundary::{Outcome, Status};

/// The options that every function has, for reading its puzzle.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ReadOptions {
    pub max_memory: Option<u64>,
    pub ignore: Vec<String>,
    pub decimal_numbers: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GenerateOptions {
    pub game: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolveOptions {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InspectOptions {
    pub most: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SearchOptions {
    pub game: bool,
    pub max_expanded: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DesignOptions {
    pub par: Option<Par>,
    pub rising: bool,
    pub keep_start: bool,
    pub random_links: u32,
    pub random_deadends: Option<Share>,
    pub place_deadends: u64,
    pub min_detour: u32,
    pub max_routes: Option<u64>,
    pub min_runs: u32,
    pub allow_stuck: bool,
    pub count: Option<NonZeroUsize>,
    pub name: Option<String>,
    pub seed: u64,
    pub tries: Option<NonZeroU64>,
}

/// Reads the options of every function, and one function's own. A null is the default.
pub fn read<T: DeserializeOwned>(json: &str) -> Outcome<(ReadOptions, T)> {
    let given: Map<String, Value> = serde_json::from_str(json).map_err(|error| {
        Status::Invalid.because(format!("the options must be a JSON object: {error}"))
    })?;
    let given = given.into_iter().filter(|(_, value)| !value.is_null());
    let (common, own) =
        given.partition(|(name, _)| matches!(&**name, "maxMemory" | "ignore" | "decimalNumbers"));
    Ok((deserialize(common)?, deserialize(own)?))
}

fn deserialize<T: DeserializeOwned>(options: Map<String, Value>) -> Outcome<T> {
    serde_path_to_error::deserialize(Value::Object(options))
        .map_err(|error| Status::Invalid.because(format!("option {error}")))
}

/// A number of turns, or the least and the most. A number above any par stands for no upper end.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Par(pub RangeInclusive<u32>);

impl TryFrom<Value> for Par {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let ends = <[u64; 2]>::deserialize(&value).ok().or(value.as_u64().map(|par| [par; 2]));
        let [least, most] = ends
            .filter(|[least, most]| least <= most)
            .ok_or("expected a number of turns, or [least, most]")?
            .map(|end| end.try_into().unwrap_or(u32::MAX));
        Ok(Self(least..=most))
    }
}

/// A count, or a share such as `"60%"`.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub struct Share(pub Amount);

impl TryFrom<Value> for Share {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        Amount::parse(value.to_string().trim_matches('"')).map(Self)
    }
}
