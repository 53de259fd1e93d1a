//! `lockbase generate`

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Args;
use lockbase::{Sets, TableFile};
use serde_json::json;

use crate::args::{self, Common, LayoutArg, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::progress::Bar;
use crate::prose::counted;
use crate::terminal;

/// Build tables: the fewest turns for every code
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase generate deadends.txt -o my.lockbase
  lockbase generate levels/*.toml -o levels.lockbase
  lockbase generate --wheels 6 --deadends '000001,1*****' -o six.lockbase")]
pub struct Generate {
    /// Lists of dead ends, puzzles or files of cases; - is standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The table file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Cover every set of at most K dead ends, with one table a class
    #[arg(long, value_name = "K", conflicts_with = "deadends")]
    every: Option<usize>,
    /// Make a table for every start; ask with `query --from CODE`
    #[arg(long, conflicts_with_all = ["every", "goals"])]
    all_pairs: bool,
    /// The heading of the column that names each row's set [default: set]
    #[arg(long, value_name = "NAME")]
    set_column: Option<String>,
    /// How to store the cells
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl Generate {
    pub fn run(self, common: &Common) -> Outcome {
        args::keep_inputs(&self.output, self.inputs.iter().map(PathBuf::as_path))?;
        // A spinner would scribble over a list being typed.
        let is_typed = self.inputs.iter().any(|input| input.as_os_str() == "-")
            && std::io::IsTerminal::is_terminal(&std::io::stdin());
        let bar =
            Bar::new(&Common { quiet: common.quiet || is_typed, ..common.clone() }, "reading");
        let mut reader = self.puzzle.reader(common);
        reader.set_column = self.set_column;
        if !common.quiet {
            reader = reader.on_note(bar.printer());
        }

        let only = |flag| args::one_entry(&reader, &self.inputs, flag).map(|entry| entry.puzzle);
        let misuse = |error: lockbase::Error| match error.kind() {
            lockbase::ErrorKind::Invalid => Failure::usage(error.to_string()),
            _ => error.into(),
        };
        let (note, has_noted, has_goals) =
            (bar.printer(), AtomicBool::new(false), AtomicBool::new(false));
        let sets = match self.every {
            Some(most) => Sets::every(only("--every")?, most).map_err(misuse)?,
            None if self.all_pairs => Sets::all_pairs(only("--all-pairs")?).map_err(misuse)?,
            None => Sets::streamed(args::entries(&reader, &self.inputs).map(|entry| {
                let entry = entry?;
                if let Some(flaw) =
                    entry.flaw().filter(|_| !common.quiet && !has_noted.swap(true, Relaxed))
                {
                    note(&format!("{}: {flaw}", entry.location));
                }
                has_goals.fetch_or(entry.puzzle.get_goals().len() > 0, Relaxed);
                Ok(entry.puzzle)
            })),
        };
        let report =
            common.generator(self.layout).progress(bar.reporter()).save(sets, &self.output)?;
        drop(bar);
        if has_goals.into_inner() && !common.quiet {
            note_flaws(&self.output, common)?;
        }

        if common.json {
            return terminal::print_json(
                &json!({"sets": report.sets, "classes": report.classes, "bytes": report.bytes}),
            );
        }
        if !common.quiet {
            let sets = self.every.map_or(counted(report.sets as u64, "set"), |most| {
                format!("every set of at most {}", counted(most as u64, "dead end"))
            });
            let (classes, bytes) =
                (counted(report.classes as u64, "class"), counted(report.bytes, "byte"));
            terminal::say(
                "wrote",
                format_args!("{}: {sets}, {classes}, {bytes}", self.output.display()),
            );
        }
        Ok(())
    }
}

fn note_flaws(path: &Path, common: &Common) -> Outcome {
    const SHOWN: u64 = 20;
    // SAFETY: lockbase replaces files by renaming, and the manual asks the same of others.
    let file = unsafe { TableFile::map(path) }?;
    let mut flawed = 0;
    for set in file.sets() {
        let set = set?;
        let Some(flaw) = set.flaw() else { continue };
        flawed += 1;
        if flawed <= SHOWN {
            common.note(format_args!("{}: {flaw}", set.name()));
        }
    }
    if flawed > SHOWN {
        common.note(format_args!("and likewise {}", counted(flawed - SHOWN, "more level")));
    }
    Ok(())
}
