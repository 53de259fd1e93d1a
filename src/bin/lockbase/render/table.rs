//! What `info` says of one table.

use std::io::Write;

use lockbase::{Audit, SharedFile, Summary, Table};
use serde_json::{Value, json};

use super::contents::totals;
use super::{par, routes, texts};
use crate::failure::Outcome;
use crate::prose::{counted, grouped, inert};

pub fn text(
    out: &mut dyn Write,
    file: &SharedFile,
    table: &Table<'_>,
    summary: &Summary,
    audit: Option<&Audit>,
) -> Outcome {
    let (lock, about) = (table.lock(), table.describe());
    let mut row = |name: &str, value: String| writeln!(out, "{name:12} {}", inert(value));
    row("file", totals(file))?;
    if !about.name.is_empty() {
        row("set", about.name.clone())?;
    }

    let are_alike = about.labels.iter().all(|labels| *labels == about.labels[0]);
    let labels = if are_alike { &about.labels[..1] } else { &about.labels };
    let wrap = match (about.wrap.contains(&true), about.wrap.contains(&false)) {
        (true, true) => "some wrapping",
        (true, false) => "wrapping",
        (false, _) => "not wrapping",
    };
    row("lock", format!("{lock} ({}), {wrap}", labels.join(" ")))?;
    if !lock.has_default_moves() {
        row("moves", about.moves.join(", "))?;
    }
    row("direction", about.direction())?;
    if let Some(par) = par(table) {
        row("par", format!("{par} from {}", about.start))?;
    }
    row("layout", format!("{}, {}", table.layout(), counted(table.size(), "byte")))?;
    row("codes", grouped(lock.codes()))?;
    row("dead ends", grouped(table.deadend_count()))?;
    row(
        if about.goals.is_empty() { "reachable" } else { "can win from" },
        grouped(summary.reachable()),
    )?;
    if let Some(most) = summary.max_turns() {
        let has_more = summary.histogram[most as usize] > summary.hardest.len() as u64;
        let codes = texts(lock, &summary.hardest).join(" ") + if has_more { " ..." } else { "" };
        row("hardest", format!("{}: {codes}", counted(most.into(), "turn")))?;
    }
    if let Some(audit) = audit {
        row("routes", routes(audit))?;
        row(
            "stuck",
            format!("{} that a player can reach and never win from", counted(audit.stuck, "code")),
        )?;
    }
    if let Some(trap) = audit.and_then(|audit| audit.trap.as_ref()) {
        let moves: Vec<String> =
            trap.moves().iter().map(|&play| lock.move_name(play).to_string()).collect();
        let (turns, codes) =
            (counted(moves.len() as u64, "turn"), texts(lock, trap.codes()).join(" "));
        let moves =
            if moves.is_empty() { String::new() } else { format!(", by {}", moves.join(", ")) };
        row("first stuck", format!("after {turns}: {codes}{moves}"))?;
    }
    histogram(out, summary)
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

pub fn json(file: &SharedFile, table: &Table<'_>, summary: &Summary) -> Value {
    let (file, lock, about) = (file.view(), table.lock(), table.describe());
    json!({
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
        "reachable": summary.reachable(),
        "max_turns": summary.max_turns(),
        "hardest": texts(lock, &summary.hardest),
        "histogram": summary.histogram,
    })
}
