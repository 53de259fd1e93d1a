//! The level maker's conditions, from options.

use std::ops::RangeInclusive;

use lockbase::{Amount, Designer, Puzzle};
use serde_json::Value;

use super::options::Options;
use crate::boundary::{Outcome, Status};

/// Takes all the options that are left.
pub fn designer(base: Puzzle, mut options: Options) -> Outcome<Designer> {
    let par = options.take("par", "a number of turns, or [least, most]", read_par)?;
    let has_par = par.is_some();
    let amount =
        options.take("randomDeadends", "a count, or a share such as \"60%\"", read_amount)?;
    let random_deadends = amount.map_or(0, |amount| amount.of(&base));
    let mut designer = Designer::new(base, par.unwrap_or(0..=0))
        .rising(options.is_on("rising")?)
        .random_links(options.whole("randomLinks")?.unwrap_or(0))
        .random_deadends(random_deadends)
        .place_deadends(options.whole("placeDeadends")?.unwrap_or(0))
        .min_detour(options.whole("minDetour")?.unwrap_or(0))
        .min_runs(options.whole("minRuns")?.unwrap_or(0))
        .allow_stuck(options.is_on("allowStuck")?)
        .count(options.positive("count")?.unwrap_or(1))
        .seed(options.whole("seed")?.unwrap_or(0));
    if let Some(routes) = options.whole::<u64>("maxRoutes")? {
        designer = designer.max_routes(routes.into());
    }
    if let Some(prefix) = options.take("name", "text", |value| value.as_str().map(str::to_owned))? {
        designer = designer.name(prefix);
    }
    if let Some(tries) = options.positive("tries")? {
        designer = designer.tries(tries);
    }
    // A misspelt `par` is better told as that.
    options.finish()?;
    if !has_par {
        return Err(Status::Invalid.because("design needs the option par"));
    }
    Ok(designer)
}

/// A number above any par stands for no upper end.
fn read_par(value: &Value) -> Option<RangeInclusive<u32>> {
    let turns = |value: &Value| Some(u32::try_from(value.as_u64()?).unwrap_or(u32::MAX));
    let par = match value.as_array().map(Vec::as_slice) {
        Some([least, most]) => turns(least)?..=turns(most)?,
        Some(_) => return None,
        None => turns(value)?..=turns(value)?,
    };
    (!par.is_empty()).then_some(par)
}

fn read_amount(value: &Value) -> Option<Amount> {
    match value.as_str() {
        Some(text) => Amount::parse(text).ok(),
        None => value.as_u64().map(Amount::Count),
    }
}
