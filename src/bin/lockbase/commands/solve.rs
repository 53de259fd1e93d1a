//! `lockbase solve`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockbase::input::{Entry, Reader};
use lockbase::internal::prose::counted;
use lockbase::internal::{Printer, SearchCache};
use lockbase::{Answer, Code, Method, Searcher};

use crate::args::{self, AnswerArgs, Common, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::progress::SearchBar;
use crate::terminal;

/// Search for one answer on the fly, with no table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase solve --deadends 0201,0101,0102,1212,2002 --target 0202 --moves
  lockbase solve --positions 7 --no-wrap --move 1,1,0 --move 0,1,-1 --move 0,0,1 --goal 333 --moves
  lockbase solve cases.json --check")]
pub struct SolveCommand {
    /// Dead ends, a puzzle or several cases, which may name their targets; or builtin:NAME; - is
    /// standard input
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
    /// The closed form where it is exact; otherwise a straight walk, then A* from both ends, and the
    /// whole table once that would be quicker
    #[default]
    Auto,
    /// Breadth-first
    Bfs,
    /// Breadth-first from both ends
    Bidirectional,
    /// A*, estimating by the closed form
    Astar,
}

/// What the cases of one command share.
struct Solver<'a> {
    common: &'a Common,
    cache: SearchCache,
    bar: SearchBar,
    printer: Printer,
}

/// How the answers compare with those that were expected.
#[derive(Default)]
struct Tally {
    compared: u64,
    different: u64,
}

impl SolveCommand {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.clone().reader(common)?;
        let mut solver = Solver {
            common,
            cache: SearchCache::default(),
            bar: SearchBar::new(common),
            printer: self.wanted.printer(reader.clone(), common),
        };
        let mut tally = Tally::default();
        terminal::print(|out| {
            for entry in args::entries(&reader, self.input.as_slice())? {
                let entry = entry?;
                let codes = self.questions(&entry, &reader)?;
                let answers = self.answer(&entry, &codes, &mut solver, out)?;
                if self.check {
                    out.flush()?;
                    tally.compare(&entry, &codes, &answers, common);
                }
            }
            Ok(())
        })?;
        if self.check { tally.report(common) } else { Ok(()) }
    }

    fn questions(&self, entry: &Entry, reader: &Reader) -> Outcome<Vec<Code>> {
        let mut codes = args::targets(reader, entry.puzzle.lock(), &self.targets)?;
        if codes.is_empty() {
            codes = entry.questions();
        }
        if !codes.is_empty() {
            return Ok(codes);
        }
        let failure = "there is no target: give --target CODE, or name one in INPUT";
        Err(match entry.location.line {
            Some(_) => Failure::usage(format!("{}: {failure}", entry.location)),
            None => Failure::usage(failure),
        })
    }

    /// An answer of -1 surprises people when it is for this reason.
    fn note_dead_start_or_target(&self, entry: &Entry, codes: &[Code], common: &Common) {
        let puzzle = &entry.puzzle;
        let start = puzzle.get_start();
        let counts_from_start = puzzle.get_goals().len() == 0;
        let dead = if counts_from_start && puzzle.is_deadend(start) {
            Some(start)
        } else {
            codes.iter().copied().find(|&code| puzzle.is_deadend(code))
        };
        let Some(code) = dead else { return };
        let case = self.case_prefix(entry);
        let part = if code == start { "start" } else { "target" };
        let code = puzzle.lock().format(code);
        let or =
            if self.puzzle.allowed.is_some() { ", or is not among the allowed codes" } else { "" };
        common.note(format_args!("{case}the {part} {code} is itself a listed dead end{or}"));
    }

    fn note_why_unreachable(
        &self,
        entry: &Entry,
        searcher: &Searcher,
        code: Code,
        common: &Common,
    ) {
        let Some(why) = searcher.why_unreachable(code) else { return };
        let case = self.case_prefix(entry);
        let code = entry.puzzle.lock().format(code);
        common.note(format_args!("{case}{code} has no route: {why}"));
    }

    /// Says which case a note is about.
    fn case_prefix(&self, entry: &Entry) -> String {
        if self.input.is_some() { format!("{}: ", entry.location) } else { String::new() }
    }

    fn answer(
        &self,
        entry: &Entry,
        codes: &[Code],
        Solver { common, cache, bar, printer }: &mut Solver<'_>,
        out: &mut dyn Write,
    ) -> Outcome<Vec<Answer>> {
        self.note_dead_start_or_target(entry, codes, common);
        let searcher =
            Searcher::new(&entry.puzzle).limits(common.limits.clone()).method(self.method.into());
        let mut searcher = cache.resume(searcher.progress(bar.counter()));
        let mut line = Vec::new();
        let mut answers = Vec::new();
        for &code in codes {
            line.clear();
            let answer = bar.during(|| printer.search(&mut searcher, code, &mut line))?;
            if answer == Answer::Unreachable && !common.quiet {
                self.note_why_unreachable(entry, &searcher, code, common);
            }
            out.write_all(&line)?;
            if bar.is_shown() {
                out.flush()?;
            }
            answers.push(answer);
        }
        cache.keep(searcher);
        Ok(answers)
    }
}

impl From<MethodArg> for Method {
    fn from(method: MethodArg) -> Self {
        match method {
            MethodArg::Auto => Self::Auto,
            MethodArg::Bfs => Self::Bfs,
            MethodArg::Bidirectional => Self::Bidirectional,
            MethodArg::Astar => Self::AStar,
        }
    }
}

impl Tally {
    fn report(&self, common: &Common) -> Outcome {
        let compared = counted(self.compared, "answer");
        if self.compared == 0 {
            return Err("--check: the input expects no answer".to_owned().into());
        }
        if self.different > 0 {
            return Err(format!("not as expected: {} of {compared}", self.different).into());
        }
        common.note(format_args!("{compared} as expected"));
        Ok(())
    }

    fn compare(&mut self, entry: &Entry, codes: &[Code], answers: &[Answer], common: &Common) {
        if entry.expected.is_empty() {
            return common.note(format_args!("{}: this case expects no answer", entry.location));
        }
        let case = format!("{}: {}", entry.location, entry.puzzle.get_name());
        self.compared += codes.len() as u64;
        if entry.expected.len() != codes.len() {
            self.different += codes.len() as u64;
            let expected = counted(entry.expected.len() as u64, "answer");
            let found = counted(codes.len() as u64, "target");
            return terminal::say(
                "differs",
                format_args!("{case}: expected {expected}, for {found}"),
            );
        }
        let signed = |turns: Option<u32>| turns.map_or(-1, i64::from);
        for ((&code, answer), &expected) in codes.iter().zip(answers).zip(&entry.expected) {
            if answer.turns() != expected {
                self.different += 1;
                let code = entry.puzzle.lock().format(code);
                let expected = signed(expected);
                let found = signed(answer.turns());
                terminal::say(
                    "differs",
                    format_args!("{case}: expected {expected}, found {found}, for {code}"),
                );
            }
        }
    }
}
