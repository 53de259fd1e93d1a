//! `lockbase verify`

use clap::Args;
use lockbase::internal::prose::{counted, grouped};
use lockbase::{Flaw, SharedFile, SharedTable, Table};
use serde_json::{Value, json};

use crate::args::Common;
use crate::choose::TableArgs;
use crate::failure::{Failure, Outcome};
use crate::progress::Bar;
use crate::terminal;

/// Check a table file's checksums, and prove that every answer in it is correct
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase verify builtin:gears --levels")]
#[command(mut_arg("no_check", |flag| flag.hide(true)))]
pub struct VerifyCommand {
    #[command(flatten)]
    table: TableArgs,
    /// Also fail if a set has no goal, cannot be won, starts solved, or lets a player get stuck
    #[arg(long)]
    levels: bool,
    /// With --levels, accept levels in which a player can get stuck
    #[arg(long, requires = "levels")]
    allow_stuck: bool,
}

/// What `--levels` found.
#[derive(Default)]
struct LevelFlaws {
    checked: u64,
    /// Each with its set's name.
    flaws: Vec<(String, Flaw)>,
}

impl VerifyCommand {
    pub fn run(self, common: &Common) -> Outcome {
        if self.table.no_check {
            return Err(Failure::usage(
                "--no-check cannot be used with verify, which checks every byte",
            ));
        }
        self.table.with_file(common, |file| self.verify(file, common))
    }

    fn verify(&self, file: &SharedFile, common: &Common) -> Outcome {
        // The whole file is proved either way, but a choice must be in it.
        let chosen =
            if self.table.is_single(file) { Some(self.table.select(file, common)?) } else { None };
        let bar = Bar::new(common, "verifying");
        file.verify().map_err(|error| self.table.blame(error))?;
        let levels = self.levels.then(|| self.check_levels(file, chosen.as_ref()));
        let levels = levels.transpose().map_err(|error| self.table.blame(error))?;
        drop(bar);
        file.check_unchanged()?;

        let printed = if common.json {
            print_json(file, levels.as_ref())
        } else {
            print_text(file, levels.as_ref())
        };
        // A reader that has closed the pipe must not make a flawed file pass.
        if let Some(levels) = levels {
            levels.report().map_err(|error| self.table.blame(error))?;
        }
        printed
    }

    /// Checks the chosen set, or else all.
    fn check_levels(&self, file: &SharedFile, chosen: Option<&SharedTable>) -> Outcome<LevelFlaws> {
        let mut levels = LevelFlaws::default();
        let mut check = |set: &Table<'_>| -> Outcome {
            let flaw = set.level_flaw(self.allow_stuck);
            let flaw = flaw.map_err(|error| Failure::from(error).at(set.name()))?;
            levels.checked += 1;
            levels.flaws.extend(flaw.map(|flaw| (set.name().to_owned(), flaw)));
            Ok(())
        };
        match chosen {
            Some(chosen) => check(chosen.view())?,
            // Every cell has just been proved.
            None => file.view_unchecked().sets().try_for_each(|set| check(&set?))?,
        }
        if levels.checked == 0 {
            return Err("the file has no named sets, so it has no levels to check"
                .to_owned()
                .into());
        }
        Ok(levels)
    }
}

impl LevelFlaws {
    /// Names each flaw, and fails if there is any.
    fn report(&self) -> Outcome {
        for (name, flaw) in &self.flaws {
            let name = if name.is_empty() { "the chosen set" } else { name };
            terminal::say("flaw", format_args!("{name}: {flaw}"));
        }
        if self.flaws.is_empty() {
            return Ok(());
        }
        let flawed = grouped(self.flaws.len() as u64);
        let mut failure = format!("found flaws in {flawed} of {}", counted(self.checked, "set"));
        if self.flaws.iter().any(|&(_, flaw)| flaw == Flaw::Stuck) {
            failure +=
                "; see how to get stuck with `info --stats --set NAME`, or pass --allow-stuck";
        }
        Err(failure.into())
    }
}

fn print_text(file: &SharedFile, levels: Option<&LevelFlaws>) -> Outcome {
    let sets = counted(file.sets().len() as u64, "set");
    let classes = counted(file.classes().len() as u64, "class");
    let mut line = format!("ok: {sets}, {classes}, every answer proved");
    match levels {
        Some(levels) if !levels.flaws.is_empty() => return Ok(()),
        Some(levels) => line += &format!(", {} fit to play", counted(levels.checked, "level")),
        None => {}
    }
    terminal::print(|out| Ok(writeln!(out, "{line}")?))
}

fn print_json(file: &SharedFile, levels: Option<&LevelFlaws>) -> Outcome {
    let mut object =
        json!({"ok": true, "sets": file.sets().len(), "classes": file.classes().len()});
    if let Some(LevelFlaws { flaws, .. }) = levels {
        let flaw_json = |(name, flaw): &(String, Flaw)| json!({"name": name, "flaw": word(*flaw)});
        object["ok"] = flaws.is_empty().into();
        object["flaws"] = flaws.iter().map(flaw_json).collect::<Value>();
    }
    terminal::print_json(&object)
}

/// A flaw's name in JSON.
fn word(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::NoGoal => "no-goal",
        Flaw::Unwinnable => "unwinnable",
        Flaw::StartsSolved => "starts-solved",
        Flaw::Stuck => "stuck",
        _ => "other",
    }
}
