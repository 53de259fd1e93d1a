//! Opening a TABLE argument, and choosing one of its tables.

use std::path::{Path, PathBuf};

use clap::Args;
use lockbase::{Contents, ErrorKind, Mapping, Puzzle, Table, TableFile};

use crate::args::Common;
use crate::failure::{Failure, Outcome};
use crate::terminal::counted;

/// The cells of a table up to this size are checked before it answers.
const CHECKED: u64 = 16 << 20;

#[derive(Args)]
pub struct TableArgs {
    /// A table file, or builtin:NAME
    #[arg(value_name = "TABLE")]
    pub table: PathBuf,
    /// Choose the set with this name
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Choose the set with these dead ends; any set will do whose class is in the file
    #[arg(long, value_name = "LIST")]
    deadends: Vec<String>,
    /// Count from this start, as an --all-pairs file can for any
    #[arg(long, value_name = "CODE")]
    from: Option<String>,
}

pub type File<'a> = TableFile<&'a [u8]>;

impl TableArgs {
    /// Whether the flags single out a table.
    pub fn is_chosen(&self) -> bool {
        self.set.is_some() || !self.deadends.is_empty() || self.from.is_some()
    }

    pub fn place(&self, error: impl Into<Failure>) -> Failure {
        error.into().at(self.table.display())
    }

    pub fn with_file<T>(&self, work: impl FnOnce(&File<'_>) -> Outcome<T>) -> Outcome<T> {
        if let Some(name) = self.table.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            let known = || lockbase::builtin_names().collect::<Vec<_>>().join(", ");
            return work(
                &lockbase::builtin(name)
                    .map_err(|error| format!("{error}; there are {}", known()))?,
            );
        }
        if is_pipe(&self.table) {
            return work(&TableFile::new(TableFile::read(&self.table)?.as_bytes())?);
        }
        // SAFETY: lockbase replaces files by renaming, and the manual asks the same of others.
        let mapped = unsafe { TableFile::<Mapping>::map(&self.table)? };
        work(&TableFile::new(mapped.as_bytes())?)
    }

    pub fn with_table<T>(
        &self,
        common: &Common,
        work: impl FnOnce(&Table<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        self.with_file(|file| self.choose(file, common, work))
    }

    pub fn choose<T>(
        &self,
        file: &File<'_>,
        common: &Common,
        work: impl FnOnce(&Table<'_>) -> Outcome<T>,
    ) -> Outcome<T> {
        let mut wanted = None;
        // A damaged index hides a set that is there.
        let explain = |error| self.place(file.check().map_or_else(Failure::from, |()| error));
        let table = self.find(file, common, &mut wanted).map_err(explain)?;
        work(&checked(table).map_err(|error| self.place(error))?)
    }

    /// `wanted` keeps the puzzle that was looked for, which its table borrows.
    fn find<'a>(
        &self,
        file: &'a File<'_>,
        common: &Common,
        wanted: &'a mut Option<Puzzle>,
    ) -> Outcome<Table<'a>> {
        let all_pairs = file.contents() == Contents::AllPairs;
        if let Some(from) = self.from.as_ref().filter(|_| all_pairs && self.deadends.is_empty()) {
            let lock = file.sets().next().unwrap_or_else(|| file.table())?.lock();
            let start = common.reader().code(lock, "--from", from)?;
            return Ok(file.set(&lock.format(start).to_string())?);
        }
        let listed = || match &self.set {
            Some(name) => file.set(name).map_err(|error| with_choices(error, file)),
            None => file.table().map_err(|error| with_choices(error, file)),
        };
        let puzzle = match (&self.from, self.deadends.is_empty()) {
            (None, true) => return listed(),
            (Some(_), true) => {
                self.complete(checked(listed()?)?.to_puzzle_within(&common.limits)?, common)?
            }
            (_, false) if self.set.is_some() => {
                let set = listed()?;
                let text = |code| set.lock().format(code).to_string();
                let blank = Puzzle::new(set.lock().into()).start(&text(set.start()))?;
                self.complete(blank.goals(set.goals().map(text))?, common)?
            }
            (_, false) => self.among_setups(file, common)?,
        };
        Ok(file.find(wanted.insert(puzzle))?)
    }

    /// Gives a puzzle the flags' dead ends and start.
    fn complete(&self, puzzle: Puzzle, common: &Common) -> Outcome<Puzzle> {
        let mut reader = common.reader();
        reader.deadends.clone_from(&self.deadends);
        let puzzle = reader.add_deadends(puzzle)?;
        let Some(from) = &self.from else { return Ok(puzzle) };
        if puzzle.get_goals().len() > 0 {
            return Err("this table counts turns to its goals; ask for the code, with no --from"
                .to_owned()
                .into());
        }
        let start = puzzle.lock().format(reader.code(puzzle.lock(), "--from", from)?).to_string();
        Ok(puzzle.start(&start)?)
    }

    /// Dead ends alone do not say which lock and start are meant, so they must fit just one.
    fn among_setups(&self, file: &File<'_>, common: &Common) -> Outcome<Puzzle> {
        let all_pairs = file.contents() == Contents::AllPairs;
        if all_pairs && self.from.is_none() {
            return Err("the file holds all pairs; choose a start with --from CODE"
                .to_owned()
                .into());
        }
        if let Some(only) = file.setups().next().filter(|_| all_pairs || file.setups().len() == 1) {
            return self.complete(only?, common);
        }
        let quiet = Common { quiet: true, ..common.clone() };
        let (mut fitting, mut failure) = (None::<(Puzzle, Puzzle)>, None);
        for setup in file.setups() {
            let setup = setup?;
            let puzzle = match self.complete(setup.clone(), &quiet) {
                Ok(puzzle) => puzzle,
                Err(error) => {
                    failure.get_or_insert(error);
                    continue;
                }
            };
            match (file.find(&puzzle).map(drop), &fitting) {
                (Err(error), _) if error.kind() == ErrorKind::NotFound => {
                    failure = Some(error.into())
                }
                (Err(error), _) => return Err(error.into()),
                (Ok(()), None) => fitting = Some((setup, puzzle)),
                (Ok(()), Some((_, first))) if same_answers(first, &puzzle) => {}
                (Ok(()), Some(_)) => {
                    let why = "these dead ends fit more than one lock or start; add --set NAME or --from CODE";
                    return Err(why.to_owned().into());
                }
            }
        }
        let (setup, puzzle) =
            fitting.ok_or_else(|| failure.unwrap_or("the file has no lock".to_owned().into()))?;
        let start = puzzle.lock().format(puzzle.get_start());
        common.note(format_args!(
            "the file has several locks or starts; using the one that starts at {start}"
        ));
        self.complete(setup, common)
    }
}

fn same_answers(a: &Puzzle, b: &Puzzle) -> bool {
    a.lock() == b.lock()
        && a.get_goals().eq(b.get_goals())
        && (a.get_goals().len() > 0 || a.get_start() == b.get_start())
}

pub fn checked(table: Table<'_>) -> lockbase::Result<Table<'_>> {
    if table.size() <= CHECKED {
        table.check()?;
    }
    Ok(table)
}

/// Adds to an error what there is to choose from, and how.
fn with_choices(error: lockbase::Error, file: &File<'_>) -> Failure {
    const SHOWN: usize = 5;
    if !matches!(error.kind(), ErrorKind::Ambiguous | ErrorKind::NotFound) {
        return error.into();
    }
    let how = match file.contents() {
        Contents::Every => "choose with --deadends LIST".to_owned(),
        Contents::AllPairs => "choose a start with --from CODE".to_owned(),
        _ => {
            let sets = file.sets().take(SHOWN).flatten();
            let mut names: Vec<_> = sets.map(|set| format!("\"{}\"", set.name())).collect();
            let rest = file.sets().len().saturating_sub(SHOWN) as u64;
            names.extend((rest > 0).then(|| format!("and {}", counted(rest, "other"))));
            format!("choose with --set NAME or --deadends LIST from {}", names.join(", "))
        }
    };
    format!("{error}; {how}").into()
}

/// A pipe cannot be mapped, but can be read.
fn is_pipe(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|found| std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()));
    #[cfg(not(unix))]
    return path.starts_with(r"\\.\pipe");
}
