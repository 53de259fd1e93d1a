//! `lockbase solve`

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lockbase::input::Entry;
use lockbase::internal::prose::counted;
use lockbase::internal::{Case, Solved, Solver};
use lockbase::{Answer, Method};

use crate::args::{self, AnswerArgs, Common, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::progress::SearchBar;
use crate::{render, terminal};

/// Find the fewest turns by searching, without a table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase solve --deadends 0201,0101,0102,1212,2002 --target 0202 --moves
  lockbase solve --positions 7 --no-wrap --move 1,1,0 --move 0,1,-1 --move 0,0,1 --goal 333 --moves
  lockbase solve --grid 3x3 --start 011/101/011 --moves
  lockbase solve cases.json --check")]
pub struct SolveCommand {
    /// A list of dead ends, a puzzle file, a file of test cases, builtin:NAME, or - for standard
    /// input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// A code to solve; repeat for several [default: the target in INPUT, or the start if there is
    /// a goal]
    #[arg(long = "target", value_name = "CODE")]
    targets: Vec<String>,
    /// Compare each answer with the expected answer in INPUT, and exit with status 1 if any differs
    #[arg(long, conflicts_with = "targets")]
    check: bool,
    /// The search algorithm
    #[arg(long, value_enum, default_value_t)]
    method: MethodArg,
    #[command(flatten)]
    wanted: AnswerArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MethodArg {
    /// Choose the fastest method for the puzzle
    #[default]
    Auto,
    /// Breadth-first search
    Bfs,
    /// Breadth-first search from both ends
    Bidirectional,
    /// A*, whose estimate is the turns needed if nothing were in the way
    Astar,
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
        let bar = SearchBar::new(common);
        let mut solver = self.solver(common, &bar);
        let mut tally = Tally::default();
        terminal::print(|out| {
            for case in args::cases(&reader, self.input.as_slice())? {
                let mut case = case?;
                if !self.targets.is_empty() {
                    case.set_targets(&reader, "--target", &self.targets)?;
                }
                self.note_dead_start_or_target(&case, common);
                let locate = |error| match self.input {
                    Some(_) => Failure::from(error).at(case.about().1),
                    None => Failure::from(error),
                };
                let mut each = solver.each(&case).map_err(locate)?;
                if each.len() == 0 {
                    return Err(no_target(&case));
                }
                let mut answers = Vec::new();
                while each.len() > 0 {
                    let solved =
                        bar.during(|| each.next()).expect("one is left").map_err(locate)?;
                    self.note_no_route(&case, &solved, common);
                    render::solved::write(&solved, case.about().0, self.wanted, common.json, out)?;
                    if bar.is_shown() {
                        out.flush()?;
                    }
                    answers.push((solved.code, solved.answer));
                }
                if self.check {
                    out.flush()?;
                    tally.compare(&case, &answers, common);
                }
            }
            Ok(())
        })?;
        if self.check { tally.report(common) } else { Ok(()) }
    }

    fn solver(&self, common: &Common, bar: &SearchBar) -> Solver {
        let mut solver = Solver::default();
        solver.method = self.method.into();
        solver.path = self.wanted.route.path;
        solver.moves = self.wanted.route.moves;
        solver.simplest = self.wanted.simplest;
        solver.routes = self.wanted.routes;
        solver.obstacles = common.json || !common.quiet;
        solver.limits = common.limits.clone();
        solver.progress = Some(Arc::new(bar.counter()));
        solver
    }

    /// An answer of -1 surprises people when it is for this reason.
    fn note_dead_start_or_target(&self, case: &Case, common: &Common) {
        let Case::Indexed(entry @ Entry { puzzle, .. }) = case else { return };
        let start = puzzle.get_start();
        let counts_from_start = puzzle.get_goals().len() == 0;
        let dead = if counts_from_start && puzzle.is_deadend(start) {
            Some(start)
        } else {
            entry.questions().into_iter().find(|&code| puzzle.is_deadend(code))
        };
        let Some(code) = dead else { return };
        let case = self.case_prefix(case);
        let part = if code == start { "start" } else { "target" };
        let code = puzzle.lock().format(code);
        let or =
            if self.puzzle.allowed.is_some() { ", or is not among the allowed codes" } else { "" };
        common.note(format_args!("{case}the {part} {code} is itself a listed dead end{or}"));
    }

    fn note_no_route(&self, case: &Case, solved: &Solved, common: &Common) {
        let Some(obstacle) = &solved.obstacle else { return };
        let prefix = self.case_prefix(case);
        if case.is_board() {
            common.note(format_args!(
                "{prefix}this board cannot be solved by any combination of presses"
            ));
        } else {
            common.note(format_args!("{prefix}{} has no route: {obstacle}", solved.code));
        }
    }

    /// Says which case a note is about.
    fn case_prefix(&self, case: &Case) -> String {
        if self.input.is_some() { format!("{}: ", case.about().1) } else { String::new() }
    }
}

fn no_target(case: &Case) -> Failure {
    let failure = "there is no target: give --target CODE, or name one in INPUT";
    match case.about().1 {
        location if location.line.is_some() => Failure::usage(format!("{location}: {failure}")),
        _ => Failure::usage(failure),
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
            return Err("--check: the input has no expected answers".to_owned().into());
        }
        if self.different > 0 {
            return Err(format!("{} of {compared} did not match", self.different).into());
        }
        common.note(format_args!("{compared} as expected"));
        Ok(())
    }

    fn compare(&mut self, case: &Case, answers: &[(String, Answer)], common: &Common) {
        let (name, location, expected) = case.about();
        if expected.is_empty() {
            return common.note(format_args!("{location}: this case has no expected answer"));
        }
        let differs = |how| terminal::say("differs", format_args!("{location}: {name}: {how}"));
        self.compared += answers.len() as u64;
        if expected.len() != answers.len() {
            self.different += answers.len() as u64;
            let expected = counted(expected.len() as u64, "answer");
            let found = counted(answers.len() as u64, "target");
            return differs(format!("expected {expected}, for {found}"));
        }
        for ((code, answer), &expected) in answers.iter().zip(expected) {
            if answer.turns() != expected {
                self.different += 1;
                let [expected, found] =
                    [expected, answer.turns()].map(|turns| turns.map_or(-1, i64::from));
                differs(format!("expected {expected}, found {found}, for {code}"));
            }
        }
    }
}
