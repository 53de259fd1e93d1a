//! `lockbase design`

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use lockbase::{Code, Condition, Designer};

use crate::args::{self, Amount, Common, PuzzleArgs};
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::prose::{counted, grouped};
use crate::terminal;

/// Make levels of a given par, as JSON Lines for generate
#[derive(Args)]
#[command(after_help = "Example:
  lockbase design --random-deadends 60% --par 12..15 --min-detour 4 --max-routes 2 --count 20")]
pub struct Design {
    /// A puzzle with the lock, any goals and any fixed dead ends; - is standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The fewest turns from the start to a goal; a range includes both ends
    #[arg(long, value_name = "A[..B]", value_parser = args::range)]
    par: RangeInclusive<u32>,
    /// Draw this many more dead ends for each level, or this share of the lock
    #[arg(long, value_name = "N|P%", value_parser = Amount::parse)]
    random_deadends: Option<Amount>,
    /// Want the dead ends to force at least N of the turns
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_detour: u32,
    /// Want at most N shortest routes
    #[arg(long, value_name = "N")]
    max_routes: Option<u128>,
    /// Allow codes that a player can reach and never win from
    #[arg(long)]
    allow_stuck: bool,
    /// How many different levels to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed makes the same levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give up after N candidates [default: 100000, fewer on a large lock]
    #[arg(long, value_name = "N")]
    tries: Option<NonZeroU64>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Design {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.reader(common);
        let entry = args::one_entry(&reader, self.input.as_slice(), "design")?;
        let has_start = reader.start.is_some() || entry.puzzle.get_start() != Code(0);
        if has_start || !entry.targets.is_empty() {
            common.note(
                "a start or a target is ignored, since design draws the start and counts to goals",
            );
        }
        let more = self.random_deadends.map_or(0, |amount| amount.of(&entry.puzzle));
        let bar = Bar::new(common, "designing");
        let mut designer = Designer::new(entry.puzzle, self.par)
            .random_deadends(more)
            .min_detour(self.min_detour)
            .allow_stuck(self.allow_stuck)
            .count(self.count.get())
            .seed(self.seed)
            .limits(common.limits.clone())
            .progress(bar.level_counter(self.count.get()));
        if let Some(routes) = self.max_routes {
            designer = designer.max_routes(routes);
        }
        if let Some(tries) = self.tries {
            designer = designer.tries(tries.get());
        }
        let design = designer.run()?;
        drop(bar);

        terminal::print(|out| {
            for level in &design.levels {
                level.write_json(out)?;
                writeln!(out)?;
            }
            Ok(())
        })?;
        let Some(obstacle) = design.obstacle else { return Ok(()) };
        let way_out = match obstacle {
            Condition::Par => "change --par or --random-deadends",
            Condition::Detour => "lower --min-detour, or change --random-deadends",
            Condition::Routes => "raise --max-routes",
            Condition::Stuck => "say --allow-stuck",
            _ => "widen the conditions, or raise --tries",
        };
        let found = grouped(design.levels.len() as u64);
        let wanted = counted(self.count.get() as u64, "level");
        Err(match design.tries {
            0 => format!("no level can meet these conditions: {obstacle}; {way_out}"),
            tries => format!(
                "found {found} of {wanted} in {}; the main obstacle: {obstacle}; {way_out}",
                counted(tries, "candidate")
            ),
        }
        .into())
    }
}
