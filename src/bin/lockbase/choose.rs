//! The TABLE argument, and the flags that choose one of the file's tables.

use std::path::PathBuf;

use clap::Args;
use lockbase::input::{CodeSpec, Selector};
use lockbase::{SharedFile, SharedTable};

use crate::args::Common;
use crate::failure::{Failure, Outcome, worded};
use crate::{bus_error, progress, terminal};

#[derive(Args)]
pub struct TableArgs {
    /// A table file from `generate`, or a built-in one such as builtin:classic
    #[arg(value_name = "TABLE")]
    pub table: PathBuf,
    /// In a file of several sets, use the set with this name
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Use the set with these dead ends, or a symmetric version of them
    #[arg(long, value_name = "LIST")]
    deadends: Vec<String>,
    /// Count turns from CODE to each target, instead of using the table's start or goal; with dead
    /// ends, several goals or non-wrapping wheels, generate with --all-pairs and without goals
    #[arg(long, value_name = "CODE")]
    pub from: Option<String>,
    /// Skip the checksum test, so that a huge file opens immediately
    #[arg(long)]
    pub no_check: bool,
}

impl TableArgs {
    /// Whether the flags, or the file itself, single out a table.
    pub fn is_single(&self, file: &SharedFile) -> bool {
        let is_chosen = self.set.is_some() || !self.deadends.is_empty() || self.from.is_some();
        is_chosen || (file.sets().len() <= 1 && file.classes().len() == 1)
    }

    /// Says that a failure is about this file.
    pub fn blame(&self, error: impl Into<Failure>) -> Failure {
        error.into().at(self.table.display())
    }

    /// Opens the file for `work`. If the file changes meanwhile, that is the failure.
    pub fn with_file(&self, common: &Common, work: impl FnOnce(&SharedFile) -> Outcome) -> Outcome {
        bus_error::blame(&self.table);
        let open = if self.no_check { SharedFile::open_unchecked } else { SharedFile::open };
        // SAFETY: a program cannot stop others from writing to a file. The manual asks them not to,
        // and every command checks that they have not before it prints or saves an answer.
        let file = unsafe { open(&self.table, &common.limits) }?;
        let file = file.progress(progress::check_reporter(common));
        let outcome = work(&file);
        file.check_unchanged()?;
        outcome
    }

    pub fn select(&self, file: &SharedFile, common: &Common) -> Outcome<SharedTable> {
        let mut selector = Selector::default();
        if !common.quiet {
            selector = selector.on_note(|note| terminal::say("note", note));
        }
        selector.name.clone_from(&self.set);
        selector.lists.clone_from(&self.deadends);
        selector.start = self.from.clone().map(CodeSpec::Text);
        let table = file.choose(&selector);
        table.map_err(|error| self.blame(worded(&error, "--from").to_string()))
    }
}
