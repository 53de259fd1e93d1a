//! What `info` says of a file of several tables.

use std::io::Write;

use lockbase::{Contents, ErrorKind, Limits, SharedFile, Stats, Table};
use serde_json::json;

use super::{columns, par, routes, texts, with_audit};
use crate::failure::Outcome;
use crate::prose::{counted, grouped, inert};

/// Text shows this many sets or classes. JSON has them all.
const LISTED: usize = 100;

pub fn totals(file: &SharedFile) -> String {
    let file = file.view();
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

/// With `limits`, each set gets its stats.
pub fn text(out: &mut dyn Write, file: &SharedFile, limits: Option<&Limits>) -> Outcome {
    let view = file.view();
    writeln!(out, "{}", totals(file))?;
    let mut headings = vec!["set", "class", "lock", "direction", "dead ends", "par"];
    if limits.is_some() {
        headings.extend(["with a route", "max turns", "hardest", "routes", "stuck"]);
    }
    let mut stats_of = stats_reader(file, limits);
    text_list(out, &headings, view.sets(), |number, set| {
        let mut row = vec![
            inert(set.name()),
            set.class().to_string(),
            set.lock().to_string(),
            inert(set.describe().direction()),
            grouped(set.deadend_count()),
            checked_par(file, number, set)?.map_or(String::new(), |par| par.to_string()),
        ];
        if let Some(Stats { summary, audit, .. }) = stats_of(number)? {
            row.push(grouped(summary.reachable()));
            row.push(summary.max_turns().map_or(String::new(), |turns| turns.to_string()));
            row.push(inert(texts(set.lock(), &summary.hardest).first().map_or("", |code| code)));
            row.extend(audit.iter().flat_map(|audit| [routes(audit), grouped(audit.stuck)]));
        }
        Ok(row)
    })?;
    text_list(out, &["class", "layout", "dead ends", "bytes"], view.classes(), |number, class| {
        Ok(vec![
            number.to_string(),
            class.layout().to_string(),
            grouped(class.deadend_count()),
            grouped(class.size()),
        ])
    })
}

/// Streams the lists, which may be millions long.
pub fn json(out: &mut dyn Write, file: &SharedFile, limits: Option<&Limits>) -> Outcome {
    let view = file.view();
    let (sets, classes, bytes) = (view.sets().len(), view.classes().len(), view.as_bytes().len());
    write!(out, r#"{{"sets":{sets},"classes":{classes},"bytes":{bytes},"set_list":"#)?;
    let mut stats_of = stats_reader(file, limits);
    json_list(out, view.sets(), |number, set| {
        let about = set.describe();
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
            return Ok(object.to_string());
        };
        object["reachable"] = summary.reachable().into();
        object["max_turns"] = summary.max_turns().into();
        object["hardest"] = texts(set.lock(), &summary.hardest).into();
        Ok(with_audit(object, audit.as_ref(), set.lock()))
    })?;
    write!(out, r#","class_list":"#)?;
    json_list(out, view.classes(), |_, class| {
        Ok(
            json!({"layout": class.layout().to_string(), "deadends": class.deadend_count(), "bytes": class.size()}).to_string(),
        )
    })?;
    Ok(writeln!(out, "}}")?)
}

/// Gives the stats of sets by their numbers, which must ascend.
fn stats_reader(
    file: &SharedFile,
    limits: Option<&Limits>,
) -> impl FnMut(usize) -> Outcome<Option<Stats>> {
    let mut all = limits.map(|limits| file.stats(limits).enumerate()).into_iter().flatten();
    move |number| Ok(all.find(|&(at, _)| at == number).map(|(_, stats)| stats).transpose()?)
}

/// Par is read from the cells, so a set that has one is chosen, which checks them.
fn checked_par(file: &SharedFile, number: usize, set: &Table<'_>) -> Outcome<Option<i64>> {
    Ok(if set.goals().len() == 0 { None } else { par(file.nth_set(number)?.view()) })
}

/// A table from a newer version does not hide the others.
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
    mut describe: impl FnMut(usize, &Table<'a>) -> Outcome<Vec<String>>,
) -> Outcome {
    let total = tables.len();
    let mut rows = Vec::new();
    for (number, table) in tables.take(LISTED).enumerate() {
        rows.push(match if_readable(table)? {
            Some(table) => describe(number, &table)?,
            None => vec!["(needs a newer lockbase)".to_owned()],
        });
    }
    if total > 0 {
        writeln!(out)?;
        columns(out, headings, &rows)?;
    }
    if total > LISTED {
        writeln!(out, "... and {} more; --json lists them all", grouped((total - LISTED) as u64))?;
    }
    Ok(())
}

fn json_list<'a>(
    out: &mut dyn Write,
    tables: impl Iterator<Item = lockbase::Result<Table<'a>>>,
    mut describe: impl FnMut(usize, &Table<'a>) -> Outcome<String>,
) -> Outcome {
    write!(out, "[")?;
    for (number, table) in tables.enumerate() {
        let item =
            if_readable(table)?.map_or(Ok("null".into()), |table| describe(number, &table))?;
        write!(out, "{}{item}", if number > 0 { "," } else { "" })?;
    }
    Ok(write!(out, "]")?)
}
