//! `lockbase plot`

use std::path::PathBuf;

use clap::Args;
use lockbase::internal::Output;
use lockbase::internal::prose::grouped;
use lockbase::{SharedFile, Table};

use crate::args::{self, Common};
use crate::choose::TableArgs;
use crate::failure::Outcome;
use crate::progress::spinning;

/// Draw a table as an SVG distance map and histogram
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase plot builtin:classic --route 0202 -o classic.svg")]
pub struct PlotCommand {
    #[command(flatten)]
    table: TableArgs,
    /// The SVG file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite FILE even if lockbase did not write it
    #[arg(long)]
    force: bool,
    /// Also draw one shortest route for this code
    #[arg(long, value_name = "CODE")]
    route: Option<String>,
}

impl PlotCommand {
    pub fn run(self, common: &Common) -> Outcome {
        args::expect_svg(&self.output, "-o")?;
        args::keep_inputs(&self.output, [self.table.table.as_path()])?;
        if !self.force {
            Output::Svg.check_replaces(&self.output)?;
        }
        self.table.with_file(common, |file| self.draw(file, common))
    }

    fn draw(&self, file: &SharedFile, common: &Common) -> Outcome {
        let table = self.table.select(file, common)?;
        let lock = table.lock();
        let mut route = None;
        if let Some(text) = &self.route {
            route = table.route(common.reader().code(lock, "--route", text)?)?;
            if route.is_none() {
                return Err(format!("--route: {text} is a dead end or unreachable").into());
            }
        }
        let svg = spinning(common, "plotting", || table.plot(route.as_ref()))?;
        if lock.codes() > Table::MAX_PLOTTED {
            let most = grouped(Table::MAX_PLOTTED);
            common.note(format_args!(
                "drawing only the histogram, because the distance map is limited to {most} codes"
            ));
        }
        file.check_unchanged()?;
        Ok(lockbase::replace_file(&self.output, |out| out.write_all(svg.as_bytes()))?)
    }
}
