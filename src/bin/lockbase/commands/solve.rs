//! `lockbase solve`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockbase::input::{Entry, Reader};
use lockbase::{Answer, Code, Method};

use crate::args::{self, AnswerArgs, Common, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::prose::counted;
use crate::render::answers::LinePrinter;
use crate::render::form::{Form, Line};
use crate::terminal;

/// Search for one answer on the fly, with no table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase solve --deadends 0201,0101,0102,1212,2002 --target 0202 --moves
  lockbase solve --positions 7 --no-wrap --move 1,1,0 --move 0,1,-1 --move 0,0,1 --goal 333 --moves
  lockbase solve cases.json --check")]
pub struct Solve {
    /// Dead ends, a puzzle or several cases, which may name their targets; or builtin:NAME; - is standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The code to answer for; may be repeated [default: INPUT's target, or with goals the start]
    #[arg(long = "target", value_name = "CODE")]
    targets: Vec<String>,
    /// Compare each answer with the one that INPUT expects, and exit with 1 if any differs
    #[arg(long, conflicts_with = "targets")]
    check: bool,
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    method: MethodArg,
    #[command(flatten)]
    wanted: AnswerArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MethodArg {
    /// A* from both ends, and the whole table once that would be quicker
    #[default]
    Auto,
    /// Breadth-first
    Bfs,
    /// Breadth-first from both ends
    Bidirectional,
    /// A*, by the sum of the wheels' distances
    Astar,
}

/// How the answers compare with those that were expected.
#[derive(Default)]
struct Tally {
    compared: u64,
    different: u64,
}

impl Solve {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.clone().reader(common);
        let mut tally = Tally::default();
        terminal::print(|out| {
            for entry in args::entries(&reader, self.input.as_slice()) {
                let entry = entry?;
                let answers =
                    self.answer(&entry, &self.questions(&entry, &reader)?, common, out)?;
                if self.check {
                    out.flush()?;
                    tally.compare(&entry, &answers, common);
                }
            }
            Ok(())
        })?;
        match tally {
            _ if !self.check => {}
            Tally { compared: 0, .. } => {
                return Err("--check: the input expects no answer".to_owned().into());
            }
            Tally { compared, different: 0 } => {
                common.note(format_args!("{} as expected", counted(compared, "answer")))
            }
            Tally { compared, different } => {
                return Err(format!(
                    "not as expected: {different} of {}",
                    counted(compared, "answer")
                )
                .into());
            }
        }
        Ok(())
    }

    fn questions(&self, entry: &Entry, reader: &Reader) -> Outcome<Vec<Code>> {
        let flagged =
            self.targets.iter().map(|text| reader.code(entry.puzzle.lock(), "--target", text));
        let codes = if self.targets.is_empty() {
            entry.questions()
        } else {
            flagged.collect::<Result<_, _>>()?
        };
        if codes.is_empty() {
            let case = if entry.location.line.is_some() {
                format!("{}: ", entry.location)
            } else {
                String::new()
            };
            return Err(Failure::usage(format!(
                "{case}there is no target: give --target CODE, or name one in INPUT"
            )));
        }
        Ok(codes)
    }

    fn answer(
        &self,
        entry: &Entry,
        codes: &[Code],
        common: &Common,
        out: &mut dyn Write,
    ) -> Outcome<Vec<Answer>> {
        let (puzzle, lock) = (&entry.puzzle, entry.puzzle.lock());
        let start = (puzzle.get_goals().len() == 0).then(|| ("start", puzzle.get_start()));
        let asked = codes
            .iter()
            .map(|&code| (if code == puzzle.get_start() { "start" } else { "target" }, code));
        if let Some((part, code)) =
            start.into_iter().chain(asked).find(|&(_, code)| puzzle.is_deadend(code))
        {
            let case =
                if self.input.is_some() { format!("{}: ", entry.location) } else { String::new() };
            common.note(format_args!(
                "{case}the {part} {} is itself a listed dead end",
                lock.format(code)
            ));
        }

        let mut searcher = common.searcher(puzzle).method(match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Bfs => Method::Bfs,
            MethodArg::Bidirectional => Method::Bidirectional,
            MethodArg::Astar => Method::AStar,
        });
        let mut printer = LinePrinter::new(Form { json: common.json, wanted: self.wanted });
        let mut answers = Vec::new();
        for &code in codes {
            let route = match self.wanted.has_route() {
                true if self.wanted.simplest => searcher.simplest_route(code)?,
                true => searcher.route(code)?,
                false => None,
            };
            let answer = match &route {
                Some(route) => Answer::Turns(route.moves().len() as u32),
                None => searcher.answer(code)?,
            };
            let routes = self.wanted.routes.then(|| searcher.count_routes(code)).transpose()?;
            printer.print(out, &Line { set: None, code, answer, route, routes }, lock, 0)?;
            answers.push(answer);
        }
        Ok(answers)
    }
}

impl Tally {
    fn compare(&mut self, entry: &Entry, answers: &[Answer], common: &Common) {
        let shown = |turns: &[Option<u32>]| {
            turns
                .iter()
                .map(|turns| turns.map_or(-1, i64::from).to_string())
                .collect::<Vec<_>>()
                .join(", ")
        };
        let found: Vec<Option<u32>> = answers.iter().map(|answer| answer.turns()).collect();
        if entry.expected.is_empty() {
            return common.note(format_args!("{}: this case expects no answer", entry.location));
        }
        self.compared += 1;
        if found != entry.expected {
            self.different += 1;
            let (name, expected, found) =
                (entry.puzzle.get_name(), shown(&entry.expected), shown(&found));
            terminal::say(
                "differs",
                format_args!("{}: {name}: expected {expected}, found {found}", entry.location),
            );
        }
    }
}
