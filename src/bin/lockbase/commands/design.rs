//! `lockbase design`

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use lockbase::input::{Entry, Format};
use lockbase::internal::{Amount, Case};
use lockbase::{Code, Condition, Designer};

use crate::args::{self, Common, PuzzleArgs};
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::terminal;

/// Create random game levels of a given difficulty, as JSON Lines
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase design --wheels 6 --positions 7 --no-wrap --goal 333333 --random-links 8 \\
    --par 8..40 --rising --count 200
  lockbase design --grid 6x6 --par 3..18 --rising --count 100
  lockbase design --keep-start --place-deadends 500 --min-detour 8 --par 12..28")]
pub struct DesignCommand {
    /// A puzzle file with the lock, and any goals and dead ends that all levels share; - is
    /// standard input
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The fewest turns that win each level, such as 12 or 8..40 (both ends included)
    #[arg(long, value_name = "A[..B]", value_parser = args::range)]
    par: RangeInclusive<u32>,
    /// Raise the par evenly through its range, from the first level to the last
    #[arg(long)]
    rising: bool,
    /// Keep the start and choose a random goal [default: keep the goal and choose a random start]
    #[arg(long)]
    keep_start: bool,
    /// Give each level one move for each wheel, plus N random links that make a move also turn
    /// another wheel by one step
    #[arg(long, value_name = "N", default_value_t = 0)]
    random_links: u32,
    /// Add random dead ends to each level, as a count or a percentage of all codes
    #[arg(long, value_name = "N|P%", value_parser = Amount::parse)]
    random_deadends: Option<Amount>,
    /// Add up to N dead ends that block short routes, to meet --par and --min-detour
    #[arg(long, value_name = "N", default_value_t = 0)]
    place_deadends: u64,
    /// Require the dead ends to add at least N turns to the par
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_detour: u32,
    /// Require at most N shortest routes
    #[arg(long, value_name = "N")]
    max_routes: Option<u128>,
    /// Require at least N runs in every shortest route (a run is one move played repeatedly)
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_runs: u32,
    /// Accept levels in which a player can reach a code that has no route to a goal
    #[arg(long)]
    allow_stuck: bool,
    /// The number of levels; all are different
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// Name the levels PREFIX-1, PREFIX-2 and so on
    #[arg(long, value_name = "PREFIX", default_value = "level")]
    name: String,
    /// The random seed; the same seed gives the same levels
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Give up after trying N random levels [default: 100000, or fewer on a large lock or with
    /// --place-deadends]
    #[arg(long, value_name = "N")]
    tries: Option<NonZeroU64>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl DesignCommand {
    pub fn run(self, common: &Common) -> Outcome {
        let reader = self.puzzle.clone().reader(common)?;
        if !matches!(reader.format, Format::Auto | Format::List) && self.input.is_some() {
            common.note(
                "--format sets the format of INPUT, not of the output; design \
                 always prints JSON Lines",
            );
        }
        let case = args::one_case(&reader, self.input.as_slice(), "design")?;
        if let Some(note) = case.note_for_designer(self.keep_start) {
            common.note(note);
        }
        let is_kept_end_dead = self.is_kept_end_dead(&case);
        let may_have_table = case.codes() <= 1 << 32;
        let bar = Bar::new(common, "designing");
        let designer = self.designer(case).limits(common.limits.clone());
        let design = designer.progress(bar.level_counter(self.count.get())).run()?;
        drop(bar);

        terminal::print(|out| Ok(design.write_json_lines(out)?))?;
        let Some((why, obstacle)) = design.shortfall.zip(design.obstacle) else { return Ok(()) };
        let way_out = self.way_out(obstacle, is_kept_end_dead, may_have_table);
        let or_tries = if design.is_out_of_tries { ", or raise --tries" } else { "" };
        Err(format!("{why}; {way_out}{or_tries}").into())
    }

    fn designer(&self, base: Case) -> Designer {
        let random_deadends = self.random_deadends.map_or(0, |amount| amount.of(base.codes()));
        let mut designer = base
            .designer(self.par.clone())
            .rising(self.rising)
            .keep_start(self.keep_start)
            .random_links(self.random_links)
            .random_deadends(random_deadends)
            .place_deadends(self.place_deadends)
            .min_detour(self.min_detour)
            .min_runs(self.min_runs)
            .allow_stuck(self.allow_stuck)
            .count(self.count.get())
            .name(&self.name)
            .seed(self.seed);
        if let Some(routes) = self.max_routes {
            designer = designer.max_routes(routes);
        }
        if let Some(tries) = self.tries {
            designer = designer.tries(tries.get());
        }
        designer
    }

    fn way_out(
        &self,
        obstacle: Condition,
        is_kept_end_dead: bool,
        may_have_table: bool,
    ) -> &'static str {
        match obstacle {
            Condition::Par if is_kept_end_dead => {
                if self.keep_start {
                    "change --start or the dead ends"
                } else {
                    "change --goal or the dead ends"
                }
            }
            Condition::Par if self.random_links > 0 => "change --par or --random-links",
            Condition::Par if !may_have_table => "change --par",
            Condition::Par => "change --par, or add dead ends with --place-deadends",
            Condition::Detour if !may_have_table => "leave out --min-detour",
            Condition::Detour => {
                "lower --min-detour, raise --par, or add dead ends with --place-deadends"
            }
            Condition::Routes => "raise --max-routes",
            Condition::Runs => "lower --min-runs, or raise --par",
            Condition::Stuck => "pass --allow-stuck",
            _ => "relax the conditions",
        }
    }

    fn is_kept_end_dead(&self, case: &Case) -> bool {
        let Case::Indexed(Entry { puzzle: base, .. }) = case else { return false };
        if self.keep_start {
            return base.is_deadend(base.get_start());
        }
        let mut goals = base.get_goals();
        let first = goals.next().unwrap_or(Code(0));
        base.is_deadend(first) && goals.all(|goal| base.is_deadend(goal))
    }
}
