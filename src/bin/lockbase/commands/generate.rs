//! `lockbase generate`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use lockbase::input::Reader;
use lockbase::internal::prose::counted;
use lockbase::{ErrorKind, Report, Sets, TableFile};
use serde_json::json;

use crate::args::{self, Common, LayoutArg, PuzzleArgs};
use crate::failure::{Failure, Outcome};
use crate::progress::Bar;
use crate::terminal;

/// Compute the fewest turns for every code, and save them in a table file
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase generate deadends.txt -o my.lockbase
  lockbase generate levels/*.toml -o levels.lockbase
  lockbase generate --wheels 6 --deadends '000001,1*****' -o six.lockbase")]
pub struct GenerateCommand {
    /// Lists of dead ends, puzzle files or files of test cases; - is standard input [default: no
    /// dead ends]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The table file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite FILE even if it is not a table file
    #[arg(long)]
    force: bool,
    /// Make tables for every possible list of at most K dead ends; query them with --deadends
    #[arg(long, value_name = "K", conflicts_with = "deadends")]
    every: Option<usize>,
    /// Make a table for every start; query them with --from
    #[arg(long, conflicts_with_all = ["every", "goals"])]
    all_pairs: bool,
    /// The name of the CSV column that gives each dead end's set [default: set]
    #[arg(long, value_name = "NAME")]
    set_column: Option<String>,
    /// How to store the answers
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

impl GenerateCommand {
    pub fn run(self, common: &Common) -> Outcome {
        args::keep_inputs(
            &self.output,
            self.inputs.iter().chain(&self.puzzle.allowed).map(PathBuf::as_path),
        )?;
        // A spinner would scribble over a list being typed.
        let is_typed =
            self.inputs.iter().any(|input| input.as_os_str() == "-") && io::stdin().is_terminal();
        let bar =
            Bar::new(&Common { quiet: common.quiet || is_typed, ..common.clone() }, "reading");
        let mut reader = self.puzzle.clone().reader(common)?;
        reader.set_column.clone_from(&self.set_column);
        if !common.quiet {
            reader = reader.on_note(bar.printer());
        }

        let mut has_goals = false;
        let mut should_note = !common.quiet;
        let note = bar.printer();
        let sets = match self.made_up_sets(&reader)? {
            Some(sets) => sets,
            None => Sets::streamed(args::entries(&reader, &self.inputs)?.map(|entry| {
                let entry = entry?;
                if should_note && let Some(flaw) = entry.flaw() {
                    note(&format!("{}: {flaw}", entry.location));
                    should_note = false;
                }
                has_goals |= entry.puzzle.get_goals().len() > 0;
                Ok(entry.puzzle)
            })),
        };
        let report = common
            .generator(self.layout)
            .force(self.force)
            .progress(bar.reporter())
            .save(sets, &self.output)?;
        drop(bar);
        // A grid alone is a table of all its boards, and not a level that starts solved.
        let is_bare_grid =
            self.inputs.is_empty() && reader.spec.grid.is_some() && reader.spec.start.is_none();
        if has_goals && !is_bare_grid && !common.quiet {
            note_flaws(&self.output, common)?;
        }
        self.print_report(report, common)
    }

    /// The sets of `--every` or `--all-pairs`, if either is given.
    fn made_up_sets(&self, reader: &Reader) -> Outcome<Option<Sets<'static>>> {
        let base = |flag| -> Outcome<_> {
            Ok(args::one_case(reader, &self.inputs, flag)?.indexed()?.puzzle)
        };
        let sets = match self.every {
            Some(most) => Sets::every(base("--every")?, most),
            None if self.all_pairs => Sets::all_pairs(base("--all-pairs")?),
            None => return Ok(None),
        };
        match sets {
            // The puzzle is sound, but does not go with the flag.
            Err(error) if error.kind() == ErrorKind::Invalid => {
                Err(Failure::usage(error.to_string()))
            }
            sets => Ok(Some(sets?)),
        }
    }

    fn print_report(&self, report: Report, common: &Common) -> Outcome {
        let Report { sets, classes, bytes, .. } = report;
        if common.json {
            return terminal::print_json(
                &json!({"sets": sets, "classes": classes, "bytes": bytes}),
            );
        }
        if !common.quiet {
            let sets = match self.every {
                Some(most) => format!("every list of at most {}", counted(most as u64, "dead end")),
                None => counted(sets as u64, "set"),
            };
            let classes = counted(classes as u64, "class");
            let bytes = counted(bytes, "byte");
            let path = self.output.display();
            terminal::say("wrote", format_args!("{path}: {sets}, {classes}, {bytes}"));
        }
        Ok(())
    }
}

/// Notes the levels of a file that cannot be won, or that start solved.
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
