//! `lockbase verify`

use clap::Args;
use serde_json::json;

use crate::args::Common;
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::progress::Bar;
use crate::prose::counted;
use crate::terminal;

/// Check every byte of a file, then prove every cell right
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase verify builtin:classic")]
pub struct Verify {
    #[command(flatten)]
    table: TableArgs,
}

impl Verify {
    pub fn run(self, common: &Common) -> Outcome {
        let file = self.table.open(common)?;
        // The whole file is proved either way, but a choice must be in it.
        if self.table.is_single(&file) {
            self.table.select(&file, common)?;
        }
        let file = file.view();
        let bar = Bar::new(common, "verifying");
        file.verify_within(&common.limits).map_err(|error| self.table.blame(error))?;
        drop(bar);

        let sets = file.sets().len() as u64;
        let classes = file.classes().len() as u64;
        if common.json {
            return terminal::print_json(&json!({"ok": true, "sets": sets, "classes": classes}));
        }
        let sets = counted(sets, "set");
        let classes = counted(classes, "class");
        terminal::print(|out| Ok(writeln!(out, "ok: {sets}, {classes}, every cell proved")?))
    }
}
