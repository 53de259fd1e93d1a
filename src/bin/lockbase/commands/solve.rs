//! `lockbase solve`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use lockbase::input::Entry;
use lockbase::{Answer, Method};

use crate::args::{self, Common, PuzzleArgs, RouteArgs};
use crate::failure::{Failure, Outcome};
use crate::render::answers::Printer;
use crate::terminal;

/// Search for one answer on the fly, with no table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase solve --deadends 0201,0101,0102,1212,2002 --target 0202 --moves
  lockbase solve level.toml --path")]
pub struct Solve {
    /// A list of dead ends or a .toml puzzle, which may name the target; - is standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The code to answer for; may be repeated [default: INPUT's target, or with goals the start]
    #[arg(long = "target", value_name = "CODE")]
    targets: Vec<String>,
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    method: MethodArg,
    #[command(flatten)]
    route: RouteArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum MethodArg {
    /// A* interleaved with a flood from the target
    #[default]
    Auto,
    /// Breadth-first
    Bfs,
    /// Breadth-first from both ends
    Bidirectional,
    /// A*, by the sum of the wheels' distances
    Astar,
}

impl Solve {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.reader(common);
        let Entry { puzzle, mut targets, .. } =
            args::one_entry(&reader, self.input.as_slice(), "solve")?;
        if !self.targets.is_empty() {
            let flagged =
                self.targets.iter().map(|text| reader.code(puzzle.lock(), "--target", text));
            targets = flagged.collect::<Result<_, _>>()?;
        }
        if targets.is_empty() && puzzle.get_goals().len() == 0 {
            return Err(Failure::usage(
                "there is no target: give --target CODE, or name one in INPUT",
            ));
        }
        if targets.is_empty() {
            targets.push(puzzle.get_start());
        }

        let mut searcher = common.searcher(&puzzle).method(match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Bfs => Method::Bfs,
            MethodArg::Bidirectional => Method::Bidirectional,
            MethodArg::Astar => Method::AStar,
        });
        let mut printer = Printer::new(puzzle.lock(), common.json, self.route);
        terminal::print(|out| {
            targets.into_iter().try_for_each(|code| {
                let route = if self.route.has_route() { searcher.route(code)? } else { None };
                let answer = match &route {
                    Some(route) => Answer::Turns(route.moves().len() as u32),
                    None => searcher.answer(code)?,
                };
                printer.answer(out, code, answer, route.as_ref())
            })
        })
    }
}
