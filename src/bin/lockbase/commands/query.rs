//! `lockbase query`

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::Args;
use lockbase::internal::Printer;
use lockbase::internal::prose::counted;
use lockbase::{Contents, SharedFile, Table};
use serde_json::json;

use crate::args::{AnswerArgs, Common, InputArgs};
use crate::choose::TableArgs;
use crate::failure::{Failure, Outcome, worded};
use crate::progress::SearchBar;
use crate::terminal;

/// Look up codes in a table
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase query builtin:classic 0202 --path
  lockbase query levels.lockbase --set cellar --targets codes.csv
  lockbase query levels.lockbase --targets plays.csv --append --moves")]
pub struct QueryCommand {
    #[command(flatten)]
    table: TableArgs,
    /// The codes to look up [default: read them from standard input]
    #[arg(value_name = "CODE")]
    codes: Vec<String>,
    /// Read the codes from a list, CSV or JSON file
    #[arg(long, value_name = "FILE", conflicts_with = "codes")]
    targets: Option<PathBuf>,
    /// The CSV column of set names; for a file from --all-pairs, the column of starts
    /// [default: the column named set, start or from]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["codes", "set", "deadends", "from"])]
    set_column: Option<String>,
    /// After a bad line, print `error` for it and continue; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
    /// Print the input CSV rows, with the answers as extra columns
    #[arg(long)]
    append: bool,
    #[command(flatten)]
    wanted: AnswerArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Where answers go, and how many lines were bad.
struct Destination<'a> {
    query: &'a QueryCommand,
    common: &'a Common,
    out: &'a mut (dyn Write + Send),
    bar: &'a SearchBar,
    is_on_terminal: bool,
    bad: u64,
}

impl Destination<'_> {
    /// Prints some answers, or deals with a bad line.
    fn take(&mut self, text: lockbase::Result<&[u8]>) -> Outcome {
        if self.is_on_terminal || text.is_err() {
            self.bar.hide();
        }
        match text {
            Ok(text) => self.out.write_all(text)?,
            Err(error) => self.bad_line(error)?,
        }
        // The next read may wait, and whoever feeds it may be waiting for these answers.
        Ok(self.out.flush()?)
    }

    fn bad_line(&mut self, error: lockbase::Error) -> Outcome {
        if !self.query.keep_going {
            return Err(error.into());
        }
        let error = worded(&error, "--from");
        self.bad += 1;
        terminal::say("error", &error);
        if self.common.json {
            writeln!(self.out, "{}", json!({"error": error.to_string()}))?;
        } else if !self.query.append {
            writeln!(self.out, "error")?;
        }
        Ok(())
    }
}

impl QueryCommand {
    pub fn run(self, common: &Common) -> Outcome {
        if self.append && (common.json || !self.is_streamed()) {
            let why = "--append adds columns to the CSV rows from --targets or standard input";
            return Err(Failure::usage(format!("{why}, so it takes no CODE and no --json")));
        }
        self.table.with_file(common, |file| self.answer(file, common))
    }

    fn answer(&self, file: &SharedFile, common: &Common) -> Outcome {
        let mut reader = self.input.reader(common);
        reader.set_column.clone_from(&self.set_column);
        let bar = &SearchBar::new(common);
        let mut printer = self.wanted.printer(reader, common).progress(bar.follower());
        printer.append = self.append;
        // In a file of all pairs, to choose a set is to choose a start.
        printer.has_start = self.table.from.is_some() || file.contents() == Contents::AllPairs;
        printer.is_file = self.has_file_of_targets();

        let may_have_rows =
            self.set_column.is_some() || (self.is_streamed() && !self.table.is_single(file));
        terminal::print(|out| {
            let is_on_terminal = io::stdout().is_terminal();
            let mut output = Destination { query: self, common, out, bar, is_on_terminal, bad: 0 };
            let is_answered = may_have_rows && {
                let (name, stream) = self.stream()?;
                printer.rows(file, &name, stream, |text| output.take(text))?
            };
            if !is_answered {
                let table = self.table.select(file, common).map_err(|failure| match failure {
                    Failure::Data(why) if may_have_rows && file.contents() == Contents::Sets => {
                        format!("{why}, or for CSV input pass --set-column NAME").into()
                    }
                    other => other,
                })?;
                self.answer_codes(&printer, table.view(), &mut output)?;
            }
            match output.bad {
                0 => Ok(()),
                bad => Err(format!("{} could not be answered", counted(bad, "code")).into()),
            }
        })
    }

    fn is_streamed(&self) -> bool {
        self.codes.is_empty() || self.codes == ["-"]
    }

    fn path(&self) -> Option<&PathBuf> {
        self.targets.as_ref().filter(|path| path.as_os_str() != "-")
    }

    /// Whether the targets are in a regular file, and do not come from a pipe or a person.
    fn has_file_of_targets(&self) -> bool {
        let found = match self.path() {
            Some(path) => path.metadata(),
            None => same_file::Handle::stdin().and_then(|stdin| stdin.as_file().metadata()),
        };
        found.is_ok_and(|found| found.is_file())
    }

    fn stream(&self) -> Outcome<(String, Box<dyn Read + Send>)> {
        let Some(path) = self.path() else {
            return Ok(("stdin".to_owned(), Box::new(io::stdin())));
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
        Ok((name, Box::new(file)))
    }

    /// Answers codes that all ask one table.
    fn answer_codes(
        &self,
        printer: &Printer,
        table: &Table<'_>,
        output: &mut Destination<'_>,
    ) -> Outcome {
        if self.is_streamed() {
            let (name, stream) = self.stream()?;
            return printer.targets(table, &name, stream, |text| output.take(text));
        }
        let reader = output.common.reader();
        let mut codes = Vec::new();
        for (number, text) in (1..).zip(&self.codes) {
            match reader.code(table.lock(), &format!("code {number}"), text) {
                Ok(code) => codes.push(code),
                Err(error) => {
                    printer.codes(table, &std::mem::take(&mut codes), |text| output.take(text))?;
                    output.take(Err(error))?;
                }
            }
        }
        printer.codes(table, &codes, |text| output.take(text))
    }
}
