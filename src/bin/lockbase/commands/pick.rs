//! `lockbase pick`

use std::ops::RangeInclusive;

use clap::Args;
use lockbase::SharedFile;
use lockbase::internal::prose::counted;

use crate::args::{self, AnswerArgs, Common, RouteArgs};
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::progress::spinning;
use crate::terminal;

/// Print random codes that take a given number of turns
#[derive(Args)]
#[command(
    after_help = "Example:\n  lockbase pick builtin:classic --turns 8..12 --count 3 --seed 7"
)]
pub struct PickCommand {
    #[command(flatten)]
    table: TableArgs,
    /// The number of turns, such as 8, 8..12 (both ends included), 8.. or ..12
    #[arg(long, value_name = "A[..B]", value_parser = args::range)]
    turns: RangeInclusive<u32>,
    /// Pick only codes for which the dead ends add at least N turns
    #[arg(long, value_name = "N", default_value_t = 0)]
    min_detour: u32,
    /// The number of codes; all are different
    #[arg(long, value_name = "N", default_value = "1")]
    count: std::num::NonZeroUsize,
    /// The random seed; the same seed gives the same codes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    route: RouteArgs,
}

impl PickCommand {
    pub fn run(self, common: &Common) -> Outcome {
        self.table.with_file(common, |file| self.draw(file, common))
    }

    fn draw(&self, file: &SharedFile, common: &Common) -> Outcome {
        let pick = lockbase::Pick::new(self.turns.clone());
        let pick = pick.min_detour(self.min_detour).count(self.count.get()).seed(self.seed);
        let table = self.table.select(file, common)?;
        let codes = spinning(common, "picking", || table.pick(&pick))?;
        if codes.is_empty() {
            let most = table.summary()?.max_turns();
            let most = most.map_or("no code is reachable".to_owned(), |most| {
                format!("the hardest code takes {}", counted(most.into(), "turn"))
            });
            let detour = if self.min_detour > 0 { " and --min-detour" } else { "" };
            return Err(format!("no code matches --turns{detour}; {most}").into());
        }
        if codes.len() < self.count.get() {
            common.note(format_args!("found only {}", counted(codes.len() as u64, "such code")));
        }
        let printer = AnswerArgs::from(self.route).printer(common.reader(), common);
        terminal::print(|out| printer.codes(table.view(), &codes, |text| Ok(out.write_all(text?)?)))
    }
}
