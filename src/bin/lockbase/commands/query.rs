//! `lockbase query`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::Args;
use lockbase::input::Batch;
use lockbase::{Contents, SharedFile, Table};
use serde_json::json;

use crate::args::{AnswerArgs, Common};
use crate::choose::TableArgs;
use crate::failure::{Outcome, worded};
use crate::prose::counted;
use crate::render::answers::{LinePrinter, TablePrinter};
use crate::render::form::{Form, Line};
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
    /// The heading of the column that names each row's set [default: set; for all pairs, start or
    /// from]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["codes", "set", "deadends", "from"])]
    set_column: Option<String>,
    /// Print `error` in place of a bad line, go on, and exit with 1
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    wanted: AnswerArgs,
}

/// Where answers go, and how many lines were bad.
struct Output<'a> {
    out: &'a mut dyn Write,
    bad: u64,
}

impl Query {
    pub fn run(self, common: &Common) -> Outcome {
        let file = self.table.open(common)?;
        let may_have_rows =
            self.set_column.is_some() || (self.is_streamed() && !self.table.is_single(&file));
        let mut bad = 0;
        terminal::print(|out| {
            let mut output = Output { out, bad: 0 };
            let is_answered = may_have_rows && self.answer_rows(common, &file, &mut output)?;
            if !is_answered {
                self.answer_codes(common, self.table.select(&file, common)?.view(), &mut output)?;
            }
            bad = output.bad;
            Ok(())
        })?;
        if bad == 0 {
            Ok(())
        } else {
            Err(format!("{} could not be read", counted(bad, "code")).into())
        }
    }

    fn form(&self, common: &Common) -> Form {
        Form { json: common.json, wanted: self.wanted }
    }

    fn is_streamed(&self) -> bool {
        self.codes.is_empty() || self.codes == ["-"]
    }

    fn stream(&self) -> Outcome<(String, Box<dyn Read + Send>)> {
        let Some(path) = self.targets.as_ref().filter(|path| path.as_os_str() != "-") else {
            return Ok(("stdin".to_owned(), Box::new(io::stdin())));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
        Ok((name, Box::new(file)))
    }

    fn bad_line(
        &self,
        error: &lockbase::Error,
        common: &Common,
        output: &mut Output<'_>,
    ) -> Outcome {
        if !self.keep_going {
            return Err(error.clone().into());
        }
        let error = worded(error, "--from");
        output.bad += 1;
        terminal::say("error", &error);
        if common.json {
            writeln!(output.out, "{}", json!({"error": error.to_string()}))?;
        } else {
            writeln!(output.out, "error")?;
        }
        Ok(())
    }

    fn answer_codes(&self, common: &Common, table: &Table<'_>, output: &mut Output<'_>) -> Outcome {
        let lock = table.lock();
        let reader = common.reader();
        let mut printer = TablePrinter::new(table, self.form(common), &common.limits);
        let mut answer = |batch: Batch<'_>| -> Outcome {
            match batch {
                Batch::Codes(codes) => printer.print(output.out, codes)?,
                Batch::Bad(error) => self.bad_line(error, common, output)?,
            }
            // The next read may wait, and whoever feeds it may be waiting for these answers.
            Ok(output.out.flush()?)
        };
        if !self.is_streamed() {
            for (number, text) in (1..).zip(&self.codes) {
                match reader.code(lock, &format!("code {number}"), text) {
                    Ok(code) => answer(Batch::Codes(&[code]))?,
                    Err(error) => answer(Batch::Bad(&error))?,
                }
            }
            return Ok(());
        }
        let (name, stream) = self.stream()?;
        let mut targets = reader.targets(lock, &name, stream)?;
        while let Some(batch) = targets.next_batch()? {
            answer(batch)?;
        }
        Ok(())
    }

    /// Answers rows that name their own sets. `false` if the input has no such column.
    fn answer_rows(
        &self,
        common: &Common,
        file: &SharedFile,
        output: &mut Output<'_>,
    ) -> Outcome<bool> {
        let (name, stream) = self.stream()?;
        let mut reader = common.reader();
        reader.set_column.clone_from(&self.set_column);
        let Some(mut rows) = reader.rows(file, &name, stream)? else { return Ok(false) };
        let key = if file.view().contents() == Contents::AllPairs { "start" } else { "set" };
        let mut printer = LinePrinter::new(self.form(common));
        loop {
            let has_more = rows.read(|row| {
                let row = match row {
                    Ok(row) => row,
                    Err(error) => return self.bad_line(&error, common, output),
                };
                let mut line = Line::of(row.table, row.code, self.wanted, &common.limits)?;
                line.set = Some((key, row.table.name()));
                printer.print(output.out, &line, row.table.lock(), row.lock)
            })?;
            output.out.flush()?;
            if !has_more {
                return Ok(true);
            }
        }
    }
}
