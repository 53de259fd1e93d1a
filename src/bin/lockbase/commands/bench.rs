//! `lockbase bench`

use std::path::PathBuf;

use clap::Args;
use lockbase::Bench;
use lockbase::input::Reader;
use lockbase::internal::{Amount, Output, Race};

use crate::args::{self, Common, LayoutArg, PuzzleArgs};
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::solver::SolverArgs;
use crate::terminal;

/// Time a table against search, or test and time your own solver
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase bench deadends.txt
  lockbase bench deadends.txt --target 0202 --plot payoff.svg
  lockbase bench --wheels 6 --random-deadends 5%
  lockbase bench cases.jsonl --plot race.svg -- python3 mine.py")]
pub struct BenchCommand {
    /// A list of dead ends, a puzzle file, a file of test cases, builtin:NAME, or - for standard
    /// input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// A target to time; repeat for several [default: the targets in INPUT, or else random codes]
    #[arg(long = "target", value_name = "CODE")]
    targets: Vec<String>,
    /// Add random dead ends, as a count or a percentage of all codes; the start, goals and given
    /// targets never become dead ends
    #[arg(long, value_name = "N|P%", value_parser = Amount::parse)]
    random_deadends: Option<Amount>,
    /// Time exactly N queries for every method [default: 10000, or fewer for a slow method]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    queries: Option<u32>,
    /// The random seed for targets and dead ends
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How to store the answers
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,
    /// Also write a chart of each method's total time against the number of queries
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Overwrite FILE.svg even if lockbase did not write it
    #[arg(long, requires = "plot")]
    force: bool,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl BenchCommand {
    pub fn run(self, common: &Common) -> Outcome {
        if let Some(path) = &self.plot {
            args::expect_svg(path, "--plot")?;
            args::keep_inputs(
                path,
                self.input.iter().chain(&self.puzzle.allowed).map(PathBuf::as_path),
            )?;
            if !self.force {
                Output::Svg.check_replaces(path)?;
            }
        }
        let mut reader = self.puzzle.clone().reader(common)?;
        if !self.solver.command.is_empty() {
            lockbase::internal::keep_order(&mut reader);
        }
        let bench = self.bench(&reader)?.limits(common.limits.clone());
        let bar = Bar::new(common, "generating");
        let mut race = Race::new(bench)?;
        drop(bar);
        let entered = self.solver.enter(&mut race, common);
        // These notes may explain a solver's wrong answer.
        entered.inspect_err(|_| race.notes.iter().for_each(|note| common.note(note)))?;
        let bar = Bar::new(common, "timing");
        let timings = race.run()?;
        drop(bar);

        for note in timings.notes() {
            common.note(note);
        }
        if let Some(path) = &self.plot {
            lockbase::replace_file(path, |out| out.write_all(timings.plot().as_bytes()))?;
        }
        let report = if common.json { timings.to_json() } else { timings.to_string() };
        terminal::print(|out| Ok(writeln!(out, "{report}")?))
    }

    fn bench(&self, reader: &Reader) -> Outcome<Bench> {
        let mut cases = Vec::new();
        for case in args::cases(reader, self.input.as_slice())? {
            let mut case = case?;
            if !self.targets.is_empty() {
                case.set_targets(reader, "--target", &self.targets)?;
            }
            cases.push(case.indexed()?);
        }
        let mut bench = Bench::of_cases(cases).seed(self.seed);
        if let Some(amount) = self.random_deadends {
            bench = bench.random_amount(amount);
        }
        if let Some(count) = self.queries {
            bench = bench.queries(count as usize);
        }
        if let Some(layout) = self.layout.chosen() {
            bench = bench.layout(layout);
        }
        Ok(bench)
    }
}
