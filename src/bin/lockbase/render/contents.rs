//! Formats the output of `info` for a file of several tables.

use std::io::Write;

use lockbase::internal::Description;
use lockbase::internal::prose::{columns, counted, grouped, inert};
use lockbase::{Contents, ErrorKind, SharedFile, Stats, Table};
use serde_json::json;

use super::{audit_keys, fewest_runs, open_object, par, routes, texts};
use crate::failure::Outcome;

/// Text shows this many classes, and as many sets unless their stats are asked for. JSON has all.
const LISTED: usize = 100;
/// Rows are held until their columns can be lined up, so a longer list is cut into several.
const ROWS_HELD: usize = 10_000;

pub fn totals(file: &SharedFile) -> String {
    let sets = file.sets().len() as u64;
    let classes = file.classes().len() as u64;
    let sets = match file.contents() {
        Contents::Every => "every small list of dead ends".to_owned(),
        Contents::AllPairs => format!("all pairs, {}", counted(sets, "start")),
        _ => counted(sets, "set"),
    };
    format!(
        "{sets}, {}, {}",
        counted(classes, "class"),
        counted(file.as_bytes().len() as u64, "byte")
    )
}

pub fn text(out: &mut dyn Write, file: &SharedFile, with_stats: bool) -> Outcome {
    let view = file.view_unchecked();
    writeln!(out, "{}", totals(file))?;
    let mut headings = vec!["set", "class", "lock", "direction", "dead ends", "par"];
    let mut most_sets = LISTED;
    if with_stats {
        headings.extend(["with a route", "max turns", "hardest", "routes", "fewest runs", "stuck"]);
        most_sets = usize::MAX;
    }
    let mut stats_of = stats_reader(file, with_stats);
    text_list(out, &headings, view.sets(), most_sets, |number, set| {
        let mut row = vec![
            inert(set.name()),
            set.class().to_string(),
            set.lock().to_string(),
            inert(Description::of_table(set).direction()),
            grouped(set.deadend_count()),
            checked_par(file, number, set)?.map_or(String::new(), |par| par.to_string()),
        ];
        if let Some(Stats { summary, audit, .. }) = stats_of(number)? {
            row.push(grouped(summary.reachable()));
            row.push(summary.max_turns().map_or(String::new(), |turns| turns.to_string()));
            row.push(inert(texts(set.lock(), &summary.hardest).first().map_or("", |code| code)));
            if let Some(audit) = &audit {
                row.extend([routes(audit), fewest_runs(audit), grouped(audit.stuck)]);
            }
        }
        Ok(row)
    })?;
    text_list(
        out,
        &["class", "layout", "dead ends", "bytes"],
        view.classes(),
        LISTED,
        |number, class| {
            Ok(vec![
                number.to_string(),
                class.layout().to_string(),
                grouped(class.deadend_count()),
                grouped(class.size()),
            ])
        },
    )
}

/// Streams the lists, which may be millions long.
pub fn json(out: &mut dyn Write, file: &SharedFile, with_stats: bool) -> Outcome {
    let view = file.view_unchecked();
    let sets = view.sets().len();
    let classes = view.classes().len();
    let bytes = view.as_bytes().len();
    write!(out, r#"{{"sets":{sets},"classes":{classes},"bytes":{bytes},"set_list":"#)?;
    let mut stats_of = stats_reader(file, with_stats);
    json_list(out, view.sets(), |out, number, set| {
        let about = Description::of_table(set);
        let mut object = json!({
            "name": about.name,
            "class": set.class(),
            "codes": set.lock().codes(),
            "start": about.start,
            "goals": about.goals,
            "par": checked_par(file, number, set)?,
            "deadends": set.deadend_count(),
        });
        let Some(Stats { summary, audit, .. }) = stats_of(number)? else {
            return Ok(write!(out, "{object}")?);
        };
        object["reachable"] = summary.reachable().into();
        object["max_turns"] = summary.max_turns().into();
        object["hardest"] = texts(set.lock(), &summary.hardest).into();
        open_object(out, &object)?;
        if let Some(audit) = &audit {
            audit_keys(out, audit, set.lock())?;
        }
        Ok(write!(out, "}}")?)
    })?;
    write!(out, r#","class_list":"#)?;
    json_list(out, view.classes(), |out, _, class| {
        let object = json!({
            "layout": class.layout().to_string(),
            "deadends": class.deadend_count(),
            "bytes": class.size(),
        });
        Ok(write!(out, "{object}")?)
    })?;
    Ok(writeln!(out, "}}")?)
}

/// Gives the stats of sets by their numbers, which must ascend. Without `with_stats` it returns `None`.
fn stats_reader(
    file: &SharedFile,
    with_stats: bool,
) -> impl FnMut(usize) -> Outcome<Option<Stats>> {
    let mut all = with_stats.then(|| file.stats().enumerate());
    move |number| {
        let Some(all) = &mut all else { return Ok(None) };
        // The only sets that are passed over are those that need a newer lockbase.
        let (_, stats) = all.find(|&(at, _)| at == number).expect("every set has its stats");
        Ok(Some(stats?))
    }
}

/// A level's par. It is read from the cells, so the set is chosen anew, which checks their CRC.
fn checked_par(file: &SharedFile, number: usize, set: &Table<'_>) -> Outcome<Option<i64>> {
    Ok(if set.goals().len() == 0 { None } else { par(file.nth_set(number)?.view()) })
}

/// `None` for a table that needs a newer lockbase, so that the others can still be listed.
fn if_readable(table: lockbase::Result<Table<'_>>) -> lockbase::Result<Option<Table<'_>>> {
    match table {
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
        table => table.map(Some),
    }
}

fn text_list<'a>(
    out: &mut dyn Write,
    headings: &[&str],
    tables: impl ExactSizeIterator<Item = lockbase::Result<Table<'a>>>,
    most: usize,
    mut describe: impl FnMut(usize, &Table<'a>) -> Outcome<Vec<String>>,
) -> Outcome {
    let total = tables.len();
    let mut rows = Vec::new();
    for (number, table) in tables.take(most).enumerate() {
        rows.push(match if_readable(table)? {
            Some(table) => describe(number, &table)?,
            None => vec!["(needs a newer lockbase)".to_owned()],
        });
        if rows.len() == ROWS_HELD || number + 1 == total.min(most) {
            write!(out, "\n{}", columns(headings, &rows))?;
            rows.clear();
        }
    }
    if total > most {
        writeln!(out, "... and {} more; --json lists them all", grouped((total - most) as u64))?;
    }
    Ok(())
}

fn json_list<'a>(
    out: &mut dyn Write,
    tables: impl Iterator<Item = lockbase::Result<Table<'a>>>,
    mut describe: impl FnMut(&mut dyn Write, usize, &Table<'a>) -> Outcome,
) -> Outcome {
    write!(out, "[")?;
    for (number, table) in tables.enumerate() {
        if number > 0 {
            write!(out, ",")?;
        }
        match if_readable(table)? {
            Some(table) => describe(out, number, &table)?,
            None => write!(out, "null")?,
        }
    }
    Ok(write!(out, "]")?)
}
