//! Checks and times a user's solver. A front end runs the solver, and this decides what to ask it.
//!
//! A solver may buffer its output, so only whole runs can be timed. A run with only the first query
//! measures the start-up time, which is subtracted from a run with that query followed by all the
//! others.

use std::time::Duration;

use serde_json::{Value, json};

use super::race::{Query, Race};
use super::timings::Timing;
use crate::error::Quoted;
use crate::prose::counted;
use crate::{Error, Method, Result, Route, Wheel};

/// Runs grow until their work takes this long and longer than the start-up, or their input is this large.
const ENOUGH_TIME: Duration = Duration::from_millis(250);
const ENOUGH_BYTES: usize = 16 << 20;

/// What came of one run of a solver.
#[derive(Default)]
pub struct Reply {
    /// The answers that it gave, with -1 for no route.
    pub answers: Vec<i64>,
    /// How long it ran.
    pub time: Duration,
    /// What went wrong, in words that follow the solver's name.
    pub fault: Option<String>,
}

/// The smallest case that a solver answered wrongly.
pub struct WrongAnswer {
    /// One line that says how many answers were wrong.
    pub summary: String,
    /// The case as a judge takes it, both answers and a route.
    pub text: String,
    /// The case with `expected`, `found` and `route`.
    pub json: Value,
}

impl Race {
    /// Checks a solver's answers, and then times it. `solver` gets some cases as JSON Lines, and their
    /// number. `reject` makes the error for a wrong answer.
    pub fn add_solver<E: From<Error>>(
        &mut self,
        name: &str,
        mut solver: impl FnMut(Vec<u8>, usize) -> Result<Reply, E>,
        reject: impl Fn(WrongAnswer) -> E,
    ) -> Result<(), E> {
        if name == "table" || name.parse::<Method>().is_ok() {
            let why = "is the name of a built-in method; rename the solver";
            return Err(error!(Invalid, "{} {why}", Quoted(name)).into());
        }
        let mut run = |first: usize, more: usize| {
            let more = self.queries.iter().cycle().take(more);
            let asked = Vec::from_iter(self.queries[..first].iter().chain(more));
            let input = self.json_lines(&asked)?;
            let bytes = input.len();
            let reply = solver(input, asked.len())?;
            match self.check(name, &asked, &reply)? {
                Some(wrong) => Err(reject(wrong)),
                None => Ok((reply.time, bytes)),
            }
        };
        let mut count = if self.is_hurried { self.round } else { self.queries.len() };
        // This run is not timed, since a command such as `cargo run` may compile during it.
        run(0, count)?;
        let start_up = run(1, 0)?.0.min(run(1, 0)?.0).min(run(1, 0)?.0);
        let work = loop {
            let (time, bytes) = run(1, count)?;
            let work = time.saturating_sub(start_up);
            if work > ENOUGH_TIME.max(start_up) || bytes > ENOUGH_BYTES {
                break work;
            }
            count *= 4;
        };
        if work < start_up / 2 {
            self.notes.push(format!(
                "the time of {name} is imprecise, because it is much shorter than its start-up time"
            ));
        }
        let queries = count.min(self.queries.len());
        let total = work.as_secs_f64() * 1e9 * queries as f64 / count as f64;
        let start_up = Some(start_up.as_secs_f64() * 1e9);
        self.solvers.push(Timing { queries, total, start_up, ..Timing::new(name) });
        Ok(())
    }

    fn json_lines(&self, asked: &[&Query]) -> Result<Vec<u8>> {
        let mut claim = self.limits.empty_claim();
        let mut text = Vec::new();
        for query in asked {
            self.limits.poll()?;
            let puzzle = &self.cases[query.case].puzzle;
            let each = puzzle.lock().wheels().map(Wheel::widest_label).sum::<usize>() + 3;
            let bytes = each.saturating_mul(puzzle.dead().count() as usize).saturating_add(256);
            claim.reserve(&mut text, bytes, "the solver's input")?;
            self.write_case(query, None, &mut text)?;
        }
        Ok(text)
    }

    /// A solver counts from a start to a target, so a level's goal becomes the target.
    fn write_case(&self, query: &Query, expected: Option<i64>, out: &mut Vec<u8>) -> Result<()> {
        let puzzle = &self.cases[query.case].puzzle;
        let mut goals = puzzle.get_goals();
        ensure!(
            goals.len() < 2,
            Invalid,
            "a solver needs a puzzle with one goal or none, and this has several"
        );
        let ends = goals.next().map_or([puzzle.get_start(), query.code], |goal| [query.code, goal]);
        let deadends = match &puzzle.dead().order {
            Some(order) => either::Left(order.iter().copied()),
            None => either::Right(puzzle.get_deadends()),
        };
        puzzle.write_case(puzzle.get_name(), deadends, ends, expected, out);
        Ok(())
    }

    fn check(&self, name: &str, asked: &[&Query], reply: &Reply) -> Result<Option<WrongAnswer>> {
        let mut all = counted(asked.len() as u64, "case");
        if asked.len() > self.round && !self.cases[0].targets.is_empty() {
            all += " (with repeats)";
        }
        let next = asked.get(reply.answers.len());
        if let Some(fault) = reply.fault.as_deref().or(next.and(Some("printed too few lines"))) {
            let answered = format!("it had answered {} of {all}", reply.answers.len());
            let next = next.map(|query| format!(", and the next is {}", self.describe(query)));
            return Err(error!(Invalid, "{name} {fault}; {answered}{}", next.unwrap_or_default()));
        }
        let mut wrong = Vec::from_iter(asked.iter().zip(&reply.answers));
        wrong.retain(|&(query, &found)| found != query.turns());
        let size = |query: &Query| (self.cases[query.case].puzzle.dead().count(), query.turns());
        let Some((query, found)) = wrong.iter().min_by_key(|(query, _)| size(query)) else {
            return Ok(None);
        };
        let summary = format!("{name} gave a wrong answer for {} of {all}", wrong.len());
        self.explain(query, **found, summary).map(Some)
    }

    fn describe(&self, query: &Query) -> String {
        let puzzle = &self.cases[query.case].puzzle;
        if self.has_several_cases() {
            format!("number {}, {}", query.case + 1, Quoted(puzzle.get_name()))
        } else {
            format!("the one for {}", puzzle.lock().format(query.code))
        }
    }

    fn explain(&self, query: &Query, found: i64, summary: String) -> Result<WrongAnswer> {
        let puzzle = &self.cases[query.case].puzzle;
        let lock = puzzle.lock();
        let mut line = Vec::new();
        self.write_case(query, Some(query.turns()), &mut line)?;
        let mut json: Value = serde_json::from_slice(&line).expect("a case is JSON");
        let case = match json.get("wheels").or(json.get("start")) {
            Some(_) => format!(
                "{json}\n\nThis case has its own lock or start, so check that the solver uses it."
            ),
            None => format!("{}\n{}", json["deadends"], json["target"]),
        };
        let file = self.generator().build([puzzle.clone()])?;
        let route = file.table()?.route(query.code)?;
        let texts = |route: Route| {
            Vec::from_iter(route.codes().iter().map(|&c| lock.format(c).to_string()))
        };
        let codes = route.map(texts);
        let text = [
            format!("The smallest failing case is {}:\n\n{case}\n", self.describe(query)),
            format!("found     {found}\nexpected  {}", query.turns()),
            format!("route     {}", codes.as_ref().map_or("none".into(), |codes| codes.join(" "))),
        ];
        json["found"] = json!(found);
        json["route"] = json!(codes);
        Ok(WrongAnswer { summary, text: text.join("\n"), json })
    }
}
