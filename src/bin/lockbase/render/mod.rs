//! Results as text and JSON.

pub mod answers;
pub mod contents;
mod lines;
pub mod table;
pub mod timings;

use std::io::{self, Write};

use lockbase::{Audit, Code, Lock, Table};
use serde_json::{Value, json};

fn texts(lock: Lock<'_>, codes: &[Code]) -> Vec<String> {
    codes.iter().map(|&code| lock.format(code).to_string()).collect()
}

/// A level's par, with -1 for none.
fn par(table: &Table<'_>) -> Option<i64> {
    table.par().map(|par| par.turns().map_or(-1, i64::from))
}

/// A JSON object as text, with an audit's keys added. A `Value` cannot hold a count of 128 bits.
pub fn with_audit(mut object: Value, audit: Option<&Audit>, lock: Lock<'_>) -> String {
    let Some(audit) = audit else { return object.to_string() };
    object["stuck"] = audit.stuck.into();
    object["stuck_path"] = json!(audit.trap.as_ref().map(|trap| texts(lock, trap.codes())));
    let (text, routes) =
        (object.to_string(), audit.routes.map_or("null".into(), |routes| routes.to_string()));
    format!("{},\"routes\":{routes}}}", &text[..text.len() - 1])
}

fn routes(audit: &Audit) -> String {
    audit.routes.map_or("too many to count".into(), |routes| routes.to_string())
}

/// Prints rows under headings, with their cells lined up.
fn columns(out: &mut dyn Write, headings: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let headings: Vec<String> = headings.iter().map(|&heading| heading.into()).collect();
    let rows = || [&headings].into_iter().chain(rows);
    let widest =
        |at| rows().filter_map(|row| row.get(at)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(widest).collect();
    for row in rows() {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
