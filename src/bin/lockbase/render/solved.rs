//! One answer of `solve`, with the columns and keys that `query` has.

use std::io::{self, Write};

use lockbase::Answer;
use lockbase::internal::Solved;
use serde_json::json;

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
        write!(out, r#","why":{}"#, json!(obstacle))?;
    }
    if wanted.route.path {
        write!(out, r#","path":{}"#, json!(path))?;
    }
    if wanted.route.moves {
        write!(out, r#","moves":{}"#, json!(Vec::from_iter(solved.moves())))?;
    }
    if wanted.routes {
        write!(out, r#","routes":{routes}"#)?;
    }
    writeln!(out, r#","name":{},"expanded":{expanded}}}"#, json!(name))
}
