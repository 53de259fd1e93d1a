//! `lockbase info`

use clap::Args;

use crate::args::Common;
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::render::{contents, table};
use crate::terminal;

/// Describe a table, or list the sets and classes of a file
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase info builtin:classic")]
pub struct Info {
    #[command(flatten)]
    table: TableArgs,
}

impl Info {
    pub fn run(self, common: &Common) -> Outcome {
        let file = self.table.open(common)?;
        if !self.table.is_single(&file) {
            let list = if common.json { contents::json } else { contents::text };
            return terminal::print(|out| list(out, &file))
                .map_err(|error| self.table.blame(error));
        }
        let chosen = self.table.select(&file, common)?;
        let chosen = chosen.view();
        let summary = chosen.summary().map_err(|error| self.table.blame(error))?;
        match common.json {
            true => terminal::print_json(&table::json(&file, chosen, &summary)),
            false => terminal::print(|out| table::text(out, &file, chosen, &summary)),
        }
    }
}
