//! `lockbase bench`

use std::path::PathBuf;

use clap::Args;
use lockbase::Code;

use crate::args::{self, Amount, Common, LayoutArg, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::progress::Bar;
use crate::prose::grouped;
use crate::render::timings;
use crate::terminal;
use crate::timing::measure;

const QUERIES: usize = 10_000;

/// Time a table against on-the-fly search, and find when it pays off
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase bench deadends.txt
  lockbase bench --wheels 6 --random-deadends 5%")]
pub struct Bench {
    /// A list of dead ends or a puzzle, or builtin:NAME; - is standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// Add this many random dead ends, or this share of the lock; never the start or a goal
    #[arg(long, value_name = "N|P%", value_parser = Amount::parse)]
    random_deadends: Option<Amount>,
    /// Give every method all N targets, however long that takes [default: 10000, or fewer for a
    /// slow method]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000_000))]
    queries: Option<u32>,
    /// The seed of the targets and the random dead ends
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// How to store the cells
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Bench {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.reader(common);
        let mut puzzle = args::one_entry(&reader, self.input.as_slice(), "bench")?.puzzle;
        let bar = Bar::new(common, "timing");
        let mut random = fastrand::Rng::with_seed(self.seed);
        if let Some(amount) = self.random_deadends {
            let count = amount.of(&puzzle);
            let drawn = puzzle.random_deadends(count, random.u64(..));
            puzzle = drawn.map_err(|error| Failure::from(error).at("--random-deadends"))?;
        }
        let count = self.queries.map_or(QUERIES, |count| count as usize);
        // Each target takes a code, and a sample for each search.
        if let Some(limit) = common.max_memory.filter(|limit| 40 * count as u64 > limit.0) {
            return Err(format!(
                "--queries: timing {count} needs more than the {limit} of --max-memory"
            )
            .into());
        }
        let targets: Vec<Code> =
            (0..count).map(|_| Code(random.u64(..puzzle.lock().codes()))).collect();
        let results = measure(
            common,
            &common.generator(self.layout),
            &puzzle,
            &targets,
            self.queries.is_none(),
        )?;
        drop(bar);

        for search in &results.searches {
            let name = search.name;
            let queries = grouped(search.queries as u64);
            if let Some(why) = &search.gave_up {
                let target = search.queries + 1;
                common.note(format_args!("{name} stopped at target {target}: {}", why.message()));
            } else if search.queries < count {
                common.note(format_args!(
                    "{name} is slow, so it got fewer queries: the first {queries}"
                ));
            }
        }
        if common.json {
            terminal::print_json(&timings::json(&results, &puzzle))
        } else {
            terminal::print(|out| timings::text(out, &results, &puzzle))
        }
    }
}
