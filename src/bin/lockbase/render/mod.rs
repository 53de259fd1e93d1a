//! Formats results as text and JSON.

pub mod contents;
pub mod solved;
pub mod table;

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

/// Writes a JSON object without its closing brace, so that more keys can follow. They are for what
/// a `Value` cannot hold, such as a count of 128 bits, or would hold at a great cost in memory.
fn open_object(out: &mut dyn Write, object: &Value) -> io::Result<()> {
    let text = object.to_string();
    out.write_all(text.strip_suffix('}').expect("the value is an object").as_bytes())
}

/// Adds an audit's keys to an open object.
fn audit_keys(out: &mut dyn Write, audit: &Audit, lock: Lock<'_>) -> io::Result<()> {
    let path = json!(audit.trap.as_ref().map(|trap| texts(lock, trap.codes())));
    let routes = audit.routes.map_or("null".into(), |routes| routes.to_string());
    write!(out, r#","stuck":{},"stuck_path":{path},"routes":{routes}"#, audit.stuck)?;
    write!(out, r#","runs":{}"#, json!(audit.runs))
}

fn routes(audit: &Audit) -> String {
    audit.routes.map_or("too many to count".into(), |routes| routes.to_string())
}

fn fewest_runs(audit: &Audit) -> String {
    match audit.runs {
        Some(runs) => runs.to_string(),
        None if audit.routes == Some(0) => "no route".into(),
        None => "too hard to find".into(),
    }
}
