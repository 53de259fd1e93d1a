//! Formats one answer of `solve`, with the same columns and keys as `query`.

use std::io::{self, Write};

use lockbase::Answer;
use lockbase::internal::Solved;
use serde::Serialize;

use crate::args::AnswerArgs;

pub fn write(
    solved: &Solved,
    name: &str,
    wanted: AnswerArgs,
    as_json: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Solved { code, answer, path, runs, routes, expanded, obstacle } = solved;
    let turns = answer.turns().map_or(-1, i64::from);
    if !as_json {
        write!(out, "{code}\t{turns}")?;
        if wanted.route.path {
            write!(out, "\t{}", path.join(" "))?;
        }
        if wanted.route.moves {
            let run = |(name, times): &(String, u32)| match times {
                1 => name.clone(),
                _ => format!("{name} x{times}"),
            };
            write!(out, "\t{}", Vec::from_iter(runs.iter().map(run)).join(", "))?;
        }
        return if wanted.routes { writeln!(out, "\t{routes}") } else { writeln!(out) };
    }

    write!(out, r#"{{"code":"{code}","turns":{turns}"#)?;
    if !matches!(answer, Answer::Turns(_)) {
        write!(out, r#","reason":"{answer}""#)?;
    }
    if let Some(obstacle) = obstacle {
        member("why", obstacle, out)?;
    }
    if wanted.route.path {
        member("path", path, out)?;
    }
    if wanted.route.moves {
        member("moves", Vec::from_iter(solved.moves()), out)?;
    }
    if wanted.routes {
        member("routes", routes, out)?;
    }
    member("name", name, out)?;
    writeln!(out, r#","expanded":{expanded}}}"#)
}

/// Writes `,"key":value`.
fn member(key: &str, value: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#","{key}":{}"#, serde_json::to_string(&value)?)
}
