//! Formats the output of `info` for one table.

use std::fmt::Display;
use std::io::{self, Write};

use lockbase::internal::Description;
use lockbase::internal::prose::{counted, grouped, inert};
use lockbase::{Audit, Lock, SharedFile, Summary, Table};
use serde_json::json;

use super::contents::totals;
use super::{audit_keys, fewest_runs, open_object, par, routes, texts};
use crate::failure::Outcome;

pub fn text(
    out: &mut dyn Write,
    file: &SharedFile,
    table: &Table<'_>,
    summary: Option<&Summary>,
    audit: Option<&Audit>,
) -> Outcome {
    let lock = table.lock();
    let about = Description::of_table(table);
    row(out, "file", totals(file))?;
    if !about.name.is_empty() {
        row(out, "set", &about.name)?;
    }
    row(out, "lock", wheels(lock, &about))?;
    if !lock.has_default_moves() {
        row(out, "moves", about.moves.join(", "))?;
    }
    row(out, "direction", about.direction())?;
    if let Some(par) = par(table) {
        row(out, "par", format!("{par} from {}", about.start))?;
    }
    row(out, "layout", format!("{}, {}", table.layout(), counted(table.size(), "byte")))?;
    row(out, "codes", grouped(lock.codes()))?;
    row(out, "dead ends", grouped(table.deadend_count()))?;
    let Some(summary) = summary else { return Ok(()) };
    let with_route = if about.goals.is_empty() { "reachable" } else { "can win from" };
    row(out, with_route, grouped(summary.reachable()))?;
    if let Some(most) = summary.max_turns() {
        let has_more = summary.histogram[most as usize] > summary.hardest.len() as u64;
        let codes = texts(lock, &summary.hardest).join(" ") + if has_more { " ..." } else { "" };
        row(out, "hardest", format!("{}: {codes}", counted(most.into(), "turn")))?;
    }
    if let Some(audit) = audit {
        audit_rows(out, audit, lock)?;
    }
    histogram(out, summary)
}

fn row(out: &mut dyn Write, name: &str, value: impl Display) -> io::Result<()> {
    writeln!(out, "{name:12} {}", inert(value))
}

/// Such as "4 wheels of 10 (0123456789), wrapping".
fn wheels(lock: Lock<'_>, about: &Description) -> String {
    let are_alike = about.labels.iter().all(|labels| *labels == about.labels[0]);
    let labels = if are_alike { &about.labels[..1] } else { &about.labels };
    let wrap = if !about.wrap.contains(&true) {
        "not wrapping"
    } else if about.wrap.contains(&false) {
        "some wrapping"
    } else {
        "wrapping"
    };
    format!("{lock} ({}), {wrap}", labels.join(" "))
}

fn audit_rows(out: &mut dyn Write, audit: &Audit, lock: Lock<'_>) -> io::Result<()> {
    row(out, "routes", routes(audit))?;
    row(out, "fewest runs", fewest_runs(audit))?;
    let stuck = counted(audit.stuck, "code");
    row(out, "stuck", format!("{stuck} that a player can reach and never win from"))?;
    let Some(trap) = &audit.trap else { return Ok(()) };
    let turns = counted(trap.len() as u64, "turn");
    let mut way = format!("after {turns}: {trap}");
    if !trap.is_empty() {
        let names: Vec<String> =
            trap.moves().iter().map(|&play| lock.move_name(play).to_string()).collect();
        way += &format!(", by {}", names.join(", "));
    }
    row(out, "first stuck", way)
}

fn histogram(out: &mut dyn Write, summary: &Summary) -> Outcome {
    let bins = summary.bins(48);
    let Some(tallest) = bins.iter().map(|&(_, count)| count).max() else { return Ok(()) };
    let digits = grouped(tallest).len().max(5);
    writeln!(out, "\n{:>12} {:>digits$}", "turns", "codes")?;
    for (turns, count) in bins {
        let (first, last) = turns.into_inner();
        let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
        let bar = "#".repeat((count as f64 / tallest as f64 * 40.0).ceil() as usize);
        writeln!(out, "{label:>12} {:>digits$} {bar}", grouped(count))?;
    }
    Ok(())
}

pub fn json(
    out: &mut dyn Write,
    file: &SharedFile,
    table: &Table<'_>,
    summary: Option<&Summary>,
    audit: Option<&Audit>,
) -> Outcome {
    let lock = table.lock();
    let about = Description::of_table(table);
    let object = json!({
        "sets": file.sets().len(),
        "classes": file.classes().len(),
        "bytes": file.as_bytes().len(),
        "name": about.name,
        "class": table.class(),
        "wheels": about.labels.len(),
        "labels": about.labels,
        "wrap": about.wrap,
        "moves": about.moves,
        "direction": if about.goals.is_empty() { "from" } else { "to" },
        "start": about.start,
        "goals": about.goals,
        "par": par(table),
        "layout": table.layout().to_string(),
        "codes": lock.codes(),
        "deadends": table.deadend_count(),
        "reachable": summary.map(Summary::reachable),
        "max_turns": summary.and_then(Summary::max_turns),
        "hardest": summary.map(|summary| texts(lock, &summary.hardest)),
    });
    open_object(out, &object)?;
    write!(out, r#","histogram":"#)?;
    let histogram = summary.map(|summary| &summary.histogram);
    serde_json::to_writer(&mut *out, &histogram).map_err(io::Error::from)?;
    if let Some(audit) = audit {
        audit_keys(out, audit, lock)?;
    }
    Ok(writeln!(out, "}}")?)
}
