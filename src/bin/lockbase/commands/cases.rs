//! `lockbase cases`

use clap::{Args, value_parser};
use lockbase::internal::make_cases;

use crate::args::{self, Common, LockArgs};
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::terminal;

/// Print test cases for your own solver, with their answers, as JSON Lines
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase cases --count 200 --seed 1 > cases.jsonl
  lockbase cases | lockbase bench - -- python3 mine.py
  lockbase cases --wheels 5 --no-wrap")]
pub struct CasesCommand {
    /// The number of cases
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The random seed; the same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten, next_help_heading = "Lock")]
    lock: LockArgs,
}

impl CasesCommand {
    pub fn run(self, common: &Common) -> Outcome {
        let base = args::one_case(&self.lock.apply(common.reader()), &[], "cases")?.indexed()?;
        let bar = Bar::new(common, "making cases");
        let (lines, note) = make_cases(base, self.count as usize, self.seed, &common.limits)?;
        drop(bar);
        if let Some(note) = note {
            common.note(note);
        }
        terminal::print(|out| Ok(out.write_all(&lines)?))
    }
}
