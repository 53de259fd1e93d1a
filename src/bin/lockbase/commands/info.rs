//! `lockbase info`

use clap::Args;

use crate::args::Common;
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::render::{contents, table, with_audit};
use crate::terminal;

/// Describe a table, or list the sets and classes of a file
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase info builtin:classic")]
pub struct Info {
    #[command(flatten)]
    table: TableArgs,
    /// Add each set's figures and, with goals, its routes and the codes that a player can get stuck on
    #[arg(long)]
    stats: bool,
}

impl Info {
    pub fn run(self, common: &Common) -> Outcome {
        let file = self.table.open(common)?;
        if !self.table.is_single(&file) {
            let list = if common.json { contents::json } else { contents::text };
            return terminal::print(|out| list(out, &file, self.stats.then_some(&common.limits)))
                .map_err(|error| self.table.blame(error));
        }
        let chosen = self.table.select(&file, common)?;
        let chosen = chosen.view();
        let (summary, audit) = match self.stats {
            true => chosen.stats(&common.limits).map(|stats| (stats.summary, stats.audit)),
            false => chosen.summary().map(|summary| (summary, None)),
        }
        .map_err(|error| self.table.blame(error))?;
        terminal::print(|out| match common.json {
            true => Ok(writeln!(
                out,
                "{}",
                with_audit(table::json(&file, chosen, &summary), audit.as_ref(), chosen.lock())
            )?),
            false => table::text(out, &file, chosen, &summary, audit.as_ref()),
        })
    }
}
