//! `lockbase export`

use std::path::PathBuf;

use clap::Args;
use lockbase::internal::Output;

use crate::args::{self, Common};
use crate::choose::TableArgs;
use crate::failure::{Failure, Outcome};
use crate::progress::spinning;

/// Write every answer of a table to a numpy or CSV file, with -1 for no route
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase export builtin:classic -o classic.npy")]
pub struct ExportCommand {
    #[command(flatten)]
    table: TableArgs,
    /// The .npy or .csv file to write; a .npy array is indexed by code, with a row for each set
    /// unless one is chosen
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite FILE; without this, only an empty file or an earlier .npy export is overwritten
    #[arg(long)]
    force: bool,
}

impl ExportCommand {
    pub fn run(self, common: &Common) -> Outcome {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let (format, kind) = match extension.to_str() {
            Some("npy") => (lockbase::Export::Npy, Output::Npy),
            Some("csv") => (lockbase::Export::Csv, Output::Csv),
            _ => return Err(Failure::usage("the name after -o must end in .npy or .csv")),
        };
        args::keep_inputs(&self.output, [self.table.table.as_path()])?;
        if !self.force {
            kind.check_replaces(&self.output)?;
        }
        self.table.with_file(common, |file| {
            if self.table.is_single(file) {
                let table = self.table.select(file, common)?;
                spinning(common, "exporting", || table.export(format, &self.output))?;
            } else {
                spinning(common, "exporting", || file.export(format, &self.output))?;
            }
            Ok(())
        })
    }
}
