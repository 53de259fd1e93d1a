//! `lockbase info`

use std::io::Write;

use clap::Args;
use lockbase::{Code, Contents, Layout, Lock, Summary, Table};
use serde_json::{Value, json};

use crate::args::Common;
use crate::choose::{File, TableArgs};
use crate::failure::Outcome;
use crate::terminal::{self, counted, grouped, inert};

/// Text shows this many sets or classes. JSON has them all.
const LISTED: usize = 100;

/// Describe a table, or list the sets and classes of a file
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase info builtin:classic")]
pub struct Info {
    #[command(flatten)]
    table: TableArgs,
}

impl Info {
    pub fn run(self, common: &Common) -> Outcome {
        self.table.with_file(|file| {
            let is_single = file.sets().len() <= 1 && file.classes().len() == 1;
            if !is_single && !self.table.is_chosen() {
                let listed = terminal::print(|out| {
                    if common.json { list_json(out, file) } else { list(out, file) }
                });
                return listed.map_err(|error| self.table.place(error));
            }
            self.table.choose(file, common, |table| {
                let summary = table.summary().map_err(|error| self.table.place(error))?;
                match common.json {
                    true => terminal::print_json(&describe_json(file, table, &summary)),
                    false => terminal::print(|out| describe(out, file, table, &summary)),
                }
            })
        })
    }
}

pub fn layout(layout: Layout) -> &'static str {
    if layout == Layout::Compact { "compact" } else { "dense" }
}

fn texts(lock: Lock<'_>, codes: impl IntoIterator<Item = Code>) -> Vec<String> {
    codes.into_iter().map(|code| lock.format(code).to_string()).collect()
}

/// The start's answer in a table with goals, with -1 for none.
fn par(table: &Table<'_>) -> Option<i64> {
    (table.goals().len() > 0).then(|| table.turns(table.start()).map_or(-1, i64::from))
}

/// "4 x 10", or "3 x 4 x 2" for unlike wheels.
pub fn shape(lock: Lock<'_>) -> String {
    let sizes: Vec<String> = lock.wheels().map(|wheel| wheel.positions().to_string()).collect();
    match sizes.iter().all(|size| *size == sizes[0]) {
        true => format!("{} of {}", counted(sizes.len() as u64, "wheel"), sizes[0]),
        false => format!("wheels of {}", sizes.join(", ")),
    }
}

/// "from 0000", or "to 333".
pub fn direction(table: &Table<'_>) -> String {
    let (lock, goals) = (table.lock(), table.goals().len());
    match goals {
        0 => format!("from {}", lock.format(table.start())),
        1..=4 => format!("to {}", texts(lock, table.goals()).join(" or ")),
        _ => format!("to the nearest of {}", counted(goals as u64, "goal")),
    }
}

fn totals(file: &File<'_>) -> String {
    let (sets, classes) = (file.sets().len() as u64, file.classes().len() as u64);
    let sets = match file.contents() {
        Contents::Every => "every small set".to_owned(),
        Contents::AllPairs => format!("all pairs, {}", counted(sets, "start")),
        _ => counted(sets, "set"),
    };
    format!(
        "{sets}, {}, {}",
        counted(classes, "class"),
        counted(file.as_bytes().len() as u64, "byte")
    )
}

fn describe(out: &mut dyn Write, file: &File<'_>, table: &Table<'_>, summary: &Summary) -> Outcome {
    let lock = table.lock();
    let mut labels: Vec<&str> = lock.wheels().map(|wheel| wheel.labels()).collect();
    if labels.iter().all(|each| *each == labels[0]) {
        labels.truncate(1);
    }
    let wrap = match lock.wheels().filter(|wheel| wheel.wraps()).count() {
        0 => "not wrapping",
        count if count == lock.wheels().len() => "wrapping",
        _ => "some wrapping",
    };
    let moves: Vec<String> = lock.moves().map(|play| lock.move_name(play).to_string()).collect();
    let hardest = texts(lock, summary.hardest.iter().copied()).join(" ");
    let more = summary.histogram.last().is_some_and(|&count| count > summary.hardest.len() as u64);
    let rows = [
        ("file", Some(totals(file))),
        ("set", Some(table.name().to_owned()).filter(|name| !name.is_empty())),
        ("lock", Some(format!("{} ({}), {wrap}", shape(lock), labels.join(" ")))),
        ("moves", (!lock.has_default_moves()).then(|| moves.join(", "))),
        ("direction", Some(direction(table))),
        ("par", par(table).map(|par| format!("{par} from {}", lock.format(table.start())))),
        ("layout", Some(format!("{}, {}", layout(table.layout()), counted(table.size(), "byte")))),
        ("codes", Some(grouped(lock.codes()))),
        ("dead ends", Some(grouped(table.deadend_count()))),
        ("reachable", Some(grouped(summary.reachable()))),
        (
            "hardest",
            summary.max_turns().map(|most| {
                format!(
                    "{}: {hardest}{}",
                    counted(most.into(), "turn"),
                    if more { " ..." } else { "" }
                )
            }),
        ),
    ];
    for (name, value) in rows {
        value.map_or(Ok(()), |value| writeln!(out, "{name:10} {}", inert(value)))?;
    }

    let bins = bins(&summary.histogram, 48);
    let tallest = bins.iter().map(|bin| bin.count).max().unwrap_or(1);
    let digits = grouped(tallest).len().max(5);
    if !bins.is_empty() {
        writeln!(out, "\n{:>10} {:>digits$}", "turns", "codes")?;
    }
    for bin in bins {
        let bar = "#".repeat((bin.count as f64 / tallest as f64 * 40.0).ceil() as usize);
        writeln!(out, "{:>10} {:>digits$} {bar}", bin.label(), grouped(bin.count))?;
    }
    Ok(())
}

/// A run of a histogram's entries.
pub struct Bin {
    pub first: usize,
    pub last: usize,
    pub count: u64,
}

impl Bin {
    pub fn label(&self) -> String {
        if self.first == self.last {
            self.first.to_string()
        } else {
            format!("{}-{}", self.first, self.last)
        }
    }
}

pub fn bins(histogram: &[u64], most: usize) -> Vec<Bin> {
    let width = histogram.len().div_ceil(most).max(1);
    let runs = (0..).step_by(width).zip(histogram.chunks(width));
    runs.map(|(first, run)| Bin { first, last: first + run.len() - 1, count: run.iter().sum() })
        .collect()
}

fn describe_json(file: &File<'_>, table: &Table<'_>, summary: &Summary) -> Value {
    let lock = table.lock();
    json!({
        "sets": file.sets().len(),
        "classes": file.classes().len(),
        "bytes": file.as_bytes().len(),
        "name": table.name(),
        "class": table.class(),
        "wheels": lock.wheels().len(),
        "labels": lock.wheels().map(|wheel| wheel.labels()).collect::<Vec<_>>(),
        "wrap": lock.wheels().map(|wheel| wheel.wraps()).collect::<Vec<_>>(),
        "moves": lock.moves().map(|play| lock.move_name(play).to_string()).collect::<Vec<_>>(),
        "direction": if table.goals().len() > 0 { "to" } else { "from" },
        "start": lock.format(table.start()).to_string(),
        "goals": texts(lock, table.goals()),
        "par": par(table),
        "layout": layout(table.layout()),
        "codes": lock.codes(),
        "deadends": table.deadend_count(),
        "reachable": summary.reachable(),
        "max_turns": summary.max_turns(),
        "hardest": texts(lock, summary.hardest.iter().copied()),
        "histogram": summary.histogram,
    })
}

/// Gives a listed set's par, if its cells are sound.
fn checked_par(table: &Table<'_>) -> lockbase::Result<Option<i64>> {
    par(table).map(|par| crate::choose::checked(*table).map(|_| par)).transpose()
}

fn list(out: &mut dyn Write, file: &File<'_>) -> Outcome {
    writeln!(out, "{}", totals(file))?;
    let mut sets =
        vec![["set", "class", "lock", "direction", "dead ends", "par"].map(String::from)];
    for set in file.sets().take(LISTED) {
        let set = match set {
            Ok(set) => set,
            Err(error) => {
                sets.push([unreadable(error)?, "", "", "", "", ""].map(String::from));
                continue;
            }
        };
        let par = checked_par(&set)?.map_or(String::new(), |par| par.to_string());
        let (class, deadends) = (set.class().to_string(), grouped(set.deadend_count()));
        sets.push([
            inert(set.name()),
            class,
            shape(set.lock()),
            inert(direction(&set)),
            deadends,
            par,
        ]);
    }
    columns(out, &sets, file.sets().len())?;

    let mut classes = vec![["class", "layout", "dead ends", "bytes"].map(String::from)];
    for (number, class) in file.classes().enumerate().take(LISTED) {
        classes.push(match class {
            Ok(class) => [
                number.to_string(),
                layout(class.layout()).into(),
                grouped(class.deadend_count()),
                grouped(class.size()),
            ],
            Err(error) => [&number.to_string(), unreadable(error)?, "", ""].map(String::from),
        });
    }
    columns(out, &classes, file.classes().len())
}

/// A table from a newer version does not hide the others.
fn unreadable(error: lockbase::Error) -> lockbase::Result<&'static str> {
    if error.kind() == lockbase::ErrorKind::Unsupported {
        Ok("(needs a newer lockbase)")
    } else {
        Err(error)
    }
}

/// Prints headings and rows, of which there are `total` in all.
fn columns<const N: usize>(out: &mut dyn Write, rows: &[[String; N]], total: usize) -> Outcome {
    if total > 0 {
        writeln!(out)?;
        terminal::columns(out, rows)?;
    }
    if total > LISTED {
        writeln!(out, "... and {} more; --json lists them all", grouped((total - LISTED) as u64))?;
    }
    Ok(())
}

/// Streams the lists, which may be millions long.
fn list_json(out: &mut dyn Write, file: &File<'_>) -> Outcome {
    let (sets, classes, bytes) = (file.sets().len(), file.classes().len(), file.as_bytes().len());
    write!(out, r#"{{"sets":{sets},"classes":{classes},"bytes":{bytes},"set_list":"#)?;
    json_list(out, file.sets(), |set| {
        Ok(json!({
            "name": set.name(),
            "class": set.class(),
            "codes": set.lock().codes(),
            "start": set.lock().format(set.start()).to_string(),
            "goals": texts(set.lock(), set.goals()),
            "par": checked_par(set)?,
            "deadends": set.deadend_count(),
        }))
    })?;
    write!(out, r#","class_list":"#)?;
    json_list(out, file.classes(), |class| {
        Ok(
            json!({"layout": layout(class.layout()), "deadends": class.deadend_count(), "bytes": class.size()}),
        )
    })?;
    Ok(writeln!(out, "}}")?)
}

fn json_list<'a>(
    out: &mut dyn Write,
    tables: impl Iterator<Item = lockbase::Result<Table<'a>>>,
    describe: impl Fn(&Table<'a>) -> lockbase::Result<Value>,
) -> Outcome {
    write!(out, "[")?;
    for (number, table) in tables.enumerate() {
        let item = match table {
            Ok(table) => describe(&table)?,
            Err(error) => unreadable(error).map(|_| Value::Null)?,
        };
        write!(out, "{}{item}", if number > 0 { "," } else { "" })?;
    }
    Ok(write!(out, "]")?)
}
