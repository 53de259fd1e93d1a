//! Prepares the queries that every method gets, with their correct answers.

use super::Bench;
use super::timings::Timing;
use crate::input::Entry;
use crate::limits::Claim;
use crate::prose::{counted, grouped};
use crate::{Answer, Code, Generator, Limits, Location, Puzzle, Result};

/// About this many queries are timed by default.
const QUERIES: usize = 10_000;
/// Each query takes a `Query`, a copy of its code, and a sample for each method.
const QUERY_BYTES: u64 = 72;

#[derive(Clone, Copy)]
pub(super) struct Query {
    pub case: usize,
    pub code: Code,
    pub answer: Answer,
}

impl Query {
    /// The answer as a solver gives it.
    pub fn turns(&self) -> i64 {
        self.answer.turns().map_or(-1, i64::from)
    }
}

/// A benchmark whose queries are ready, so that solvers can be added before it is run.
pub struct Race {
    pub(super) cases: Vec<Entry>,
    /// They go round the given targets, case by case. With no targets they are random.
    pub(super) queries: Vec<Query>,
    /// How many targets were given, or 1 if none was.
    pub(super) round: usize,
    /// Whether a slow method gets fewer queries, and gives up on one that takes too long.
    pub(super) is_hurried: bool,
    pub(super) solvers: Vec<Timing>,
    /// What could mislead about the queries.
    pub notes: Vec<String>,
    generator: Generator,
    /// The limits of the work that is still to come.
    pub limits: Limits,
    _claim: Claim,
}

impl Race {
    /// Lists the queries, and answers them from a table for each case.
    pub fn new(bench: Bench) -> Result<Self> {
        let Bench { mut cases, queries, random_deadends, seed, generator, limits } = bench;
        ensure!(!cases.is_empty(), Invalid, "the input holds no puzzle");
        let has_several = cases.len() > 1;
        let mut random = fastrand::Rng::with_seed(seed);
        for case in &mut cases {
            if has_several || !case.expected.is_empty() {
                case.targets = case.questions();
            }
            if has_several && case.targets.is_empty() {
                return Err(error!(Invalid, "this case has no target").at(case.location.clone()));
            }
            for &target in &case.targets {
                case.puzzle.lock().check(target)?;
            }
            if let Some(amount) = random_deadends {
                let count = amount.of(case.puzzle.lock().codes());
                let puzzle = case.puzzle.clone();
                let drawn = puzzle.random_deadends_sparing(&case.targets, count, random.u64(..));
                case.puzzle =
                    drawn.map_err(|error| error.at(Location::setting("random_deadends")))?;
                case.expected.clear();
            }
        }

        let round = cases.iter().map(|case| case.targets.len()).sum::<usize>().max(1);
        let count = match queries {
            Some(count) if !has_several => count,
            count => count.unwrap_or(QUERIES).next_multiple_of(round),
        };
        ensure!(count > 0, Invalid, "a benchmark needs at least one query");
        let bytes = QUERY_BYTES.saturating_mul(count as u64);
        let mut race = Self {
            _claim: limits.claim(bytes, format_args!("timing {count} queries"))?,
            cases,
            queries: Vec::with_capacity(count),
            round,
            is_hurried: queries.is_none(),
            solvers: Vec::new(),
            notes: Vec::new(),
            generator,
            limits,
        };
        race.list_queries(count, &mut random)?;
        race.note_what_could_mislead();
        Ok(race)
    }

    pub(super) fn generator(&self) -> Generator {
        self.generator.clone().limits(self.limits.clone())
    }

    pub(super) fn has_several_cases(&self) -> bool {
        self.cases.len() > 1
    }

    fn list_queries(&mut self, count: usize, random: &mut fastrand::Rng) -> Result<()> {
        let mut misinformed = Vec::new();
        for (case, entry) in self.cases.iter().enumerate() {
            let Entry { puzzle, targets, expected, location, .. } = entry;
            let file = self.generator().build([puzzle.clone()])?;
            let table = file.table()?;
            let query = |code| Query { case, code, answer: table.answer(code) };
            if targets.is_empty() {
                let codes = table.lock().codes();
                self.queries.extend((0..count).map(|_| query(Code(random.u64(..codes)))));
            }
            self.queries.extend(targets.iter().copied().map(query).take(count));
            if targets.iter().zip(expected).any(|(&code, &turns)| table.turns(code) != turns) {
                misinformed.push(location);
            }
        }
        if let Some(first) = misinformed.first() {
            let cases = counted(misinformed.len() as u64, "case");
            let what = "the input's expected answer is wrong, so the table's answer is used";
            self.notes.push(format!("in {cases}, the first at {first}, {what}"));
        }
        for earlier in 0..count - self.queries.len() {
            self.queries.push(self.queries[earlier]);
        }
        Ok(())
    }

    fn note_what_could_mislead(&mut self) {
        let all = self.queries.len();
        let with = |answer| self.queries.iter().filter(move |query| query.answer == answer);
        if all < self.round {
            let note = "there are more targets than queries, so only the first";
            self.notes.push(format!("{note} {all} count"));
        }
        let way_out = |level: &Puzzle| {
            let start = level.lock().format(level.get_start());
            format!("; to time this level, make its start {start} the target")
        };
        let puzzle = |query: &Query| &self.cases[query.case].puzzle;
        let is_level = |query: &Query| puzzle(query).setup().has_goals();
        // Among several cases, one whose target is its start is there on purpose.
        let empty = with(Answer::Turns(0)).find(|query| is_level(query) || self.cases.len() == 1);
        if self.cases[0].targets.is_empty() {
            if is_level(&self.queries[0]) {
                self.notes
                    .push(format!("the targets are random{}", way_out(&self.cases[0].puzzle)));
            }
        } else if let Some(query) = empty {
            let code = puzzle(query).lock().format(query.code);
            let end = if is_level(query) { "goal" } else { "start" };
            let way_out = if is_level(query) { way_out(puzzle(query)) } else { String::new() };
            let why = "so its search is empty";
            self.notes.push(format!("the target {code} is also the {end}, {why}{way_out}"));
        }
        let dead = with(Answer::DeadEnd).count();
        if dead == all {
            self.notes.push("all the targets are dead ends, which take no search".into());
        } else if dead > all / 4 {
            let dead = grouped(dead as u64);
            let why = "they count in the means and in the codes expanded, but not in the medians";
            self.notes
                .push(format!("{dead} of the queries are dead ends, which take no search: {why}"));
        }
    }
}
