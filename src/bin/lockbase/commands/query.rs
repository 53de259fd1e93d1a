//! `lockbase query`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::Args;
use lockbase::Table;
use lockbase::input::Batch;
use serde_json::json;

use crate::args::{AnswerArgs, Common};
use crate::choose::TableArgs;
use crate::failure::{Outcome, worded};
use crate::prose::counted;
use crate::render::answers::Printer;
use crate::terminal;

/// Look codes up in a table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase query builtin:classic 0202 --path
  lockbase query levels.lockbase --set cellar --targets codes.csv")]
pub struct Query {
    #[command(flatten)]
    table: TableArgs,
    /// The codes [default: read from standard input]
    #[arg(value_name = "CODE")]
    codes: Vec<String>,
    /// Read the codes from a file
    #[arg(long, value_name = "FILE", conflicts_with = "codes")]
    targets: Option<PathBuf>,
    /// Print `error` in place of a bad line, go on, and exit with 1
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    wanted: AnswerArgs,
}

impl Query {
    pub fn run(self, common: &Common) -> Outcome {
        let table = self.table.open_table(common)?;
        let table = table.view();
        let mut bad = 0;
        terminal::print(|out| self.answer_all(common, table, out, &mut bad))?;
        if bad == 0 {
            Ok(())
        } else {
            Err(format!("{} could not be read", counted(bad, "code")).into())
        }
    }

    fn answer_all(
        &self,
        common: &Common,
        table: &Table<'_>,
        out: &mut dyn Write,
        bad: &mut u64,
    ) -> Outcome {
        let (lock, reader) = (table.lock(), common.reader());
        let mut printer = Printer::new(lock, common.json, self.wanted, &common.limits);
        let mut answer = |batch: Batch<'_>| -> Outcome {
            match batch {
                Batch::Codes(codes) => printer.look_up(out, table, codes)?,
                Batch::Bad(error) if !self.keep_going => return Err(error.clone().into()),
                Batch::Bad(error) => {
                    *bad += 1;
                    let error = worded(error, "--from");
                    terminal::say("error", &error);
                    match common.json {
                        true => writeln!(out, "{}", json!({"error": error.to_string()}))?,
                        false => writeln!(out, "error")?,
                    }
                }
            }
            // The next read may wait, and whoever feeds it may be waiting for these answers.
            Ok(out.flush()?)
        };

        if !self.codes.is_empty() && self.codes != ["-"] {
            return (1..).zip(&self.codes).try_for_each(|(number, text)| {
                match reader.code(lock, &format!("code {number}"), text) {
                    Ok(code) => answer(Batch::Codes(&[code])),
                    Err(error) => answer(Batch::Bad(&error)),
                }
            });
        }
        let (name, stream): (_, Box<dyn Read + Send>) = match &self.targets {
            Some(path) if path.as_os_str() != "-" => {
                let name = path.display().to_string();
                let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
                (name, Box::new(file))
            }
            _ => ("stdin".to_owned(), Box::new(io::stdin())),
        };
        let mut targets = reader.targets(lock, &name, stream)?;
        while let Some(batch) = targets.next_batch()? {
            answer(batch)?;
        }
        Ok(())
    }
}
