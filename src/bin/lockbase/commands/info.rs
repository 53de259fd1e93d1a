//! `lockbase info`

use clap::Args;
use lockbase::SharedFile;

use crate::args::Common;
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::progress::spinning;
use crate::render::{contents, table};
use crate::terminal;

/// Describe a table, or list the sets in a table file
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase info builtin:classic")]
pub struct InfoCommand {
    #[command(flatten)]
    table: TableArgs,
    /// Add statistics for each set, and for a level also its shortest routes, fewest runs and stuck
    /// codes
    #[arg(long)]
    stats: bool,
}

impl InfoCommand {
    pub fn run(self, common: &Common) -> Outcome {
        self.table.with_file(common, |file| self.describe(file, common))
    }

    fn describe(&self, file: &SharedFile, common: &Common) -> Outcome {
        if !self.table.is_single(file) {
            let list = if common.json { contents::json } else { contents::text };
            let printed = terminal::print(|out| list(out, file, self.stats));
            return printed.map_err(|error| self.table.blame(error));
        }
        let chosen = self.table.select(file, common)?;
        let figures = if self.stats {
            spinning(common, "counting", || chosen.stats())
                .map(|stats| (Some(stats.summary), stats.audit))
        } else if lockbase::internal::has_summary(chosen.view()) {
            spinning(common, "counting", || chosen.summary()).map(|summary| (Some(summary), None))
        } else {
            common.note("the histogram is left out, because the lock has too many codes");
            Ok((None, None))
        };
        let (summary, audit) = figures.map_err(|error| self.table.blame(error))?;
        file.check_unchanged()?;
        let describe = if common.json { table::json } else { table::text };
        terminal::print(|out| describe(out, file, chosen.view(), summary.as_ref(), audit.as_ref()))
    }
}
