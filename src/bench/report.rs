//! What `bench` reports.

use std::io::Write;

use lockbase::Puzzle;
use serde_json::{Value, json};

use super::columns;
use crate::failure::Outcome;
use crate::prose::{counted, grouped};
use crate::timing::{QueueTime, Results, Timing};

pub fn json(results: &Results, puzzle: &Puzzle) -> Value {
    let queue = match results.queue {
        QueueTime::Nanoseconds(time) => Some(time),
        QueueTime::Skipped | QueueTime::NoMemory => None,
    };
    let method = |timing: &Timing| {
        json!({
            "name": timing.name,
            "ns_per_query": timing.mean(),
            "queries": timing.queries,
            "median_ns": timing.percentile(50),
            "p10_ns": timing.percentile(10),
            "p90_ns": timing.percentile(90),
            "expanded": timing.mean_expanded(),
            "table_speed_up": results.speed_up(timing),
            "gave_up": timing.gave_up.is_some(),
        })
    };
    json!({
        "codes": puzzle.lock().codes(),
        "deadends": puzzle.get_deadends().count(),
        "layout": results.layout.to_string(),
        "methods": results.timings().map(method).collect::<Vec<_>>(),
        "generate_ns": results.generate,
        "queue_bfs_ns": queue,
        "save_ns": results.save,
        "open_ns": results.open,
        "file_bytes": results.bytes,
        "best_search": results.best_search().map(|best| best.0),
        "break_even_queries": results.break_even(),
        "break_even_in_memory_queries": results.repay(results.generate),
    })
}

pub fn text(out: &mut dyn Write, results: &Results, puzzle: &Puzzle) -> Outcome {
    let dead = counted(puzzle.get_deadends().count() as u64, "dead end");
    let layout = results.layout.to_string();
    let bytes = counted(results.bytes, "byte");
    writeln!(out, "{}, {dead}; {layout} file of {bytes}", puzzle.lock())?;
    let queue = match results.queue {
        QueueTime::Nanoseconds(time) => duration(time),
        QueueTime::Skipped => "not timed on a lock this large".into(),
        QueueTime::NoMemory => "not timed, for lack of memory".into(),
    };
    writeln!(out, "generate in memory {} (plain queue BFS: {queue})", duration(results.generate))?;
    writeln!(
        out,
        "generate and save {}, open {}\n",
        duration(results.save),
        duration(results.open)
    )?;

    let headings =
        ["method", "queries", "mean", "median", "10% to 90%", "expanded", "table speed-up"];
    let mut rows = Vec::new();
    for timing in results.timings() {
        let time = |time: Option<f64>| time.map_or("-".into(), duration);
        let whole = |number: Option<f64>, unit| {
            number.map_or("-".into(), |n| format!("{}{unit}", grouped(n.round() as u64)))
        };
        rows.push(vec![
            timing.name.into(),
            if timing.gave_up.is_some() {
                "gave up".into()
            } else {
                grouped(timing.queries as u64)
            },
            time(timing.mean()),
            time(timing.percentile(50)),
            format!("{} to {}", time(timing.percentile(10)), time(timing.percentile(90))),
            whole(timing.mean_expanded(), ""),
            whole(results.speed_up(timing), "x"),
        ]);
    }
    columns(out, &headings, &rows)?;

    let after = |queries: Option<u64>| {
        queries.map_or("never".into(), |count| format!("after {} queries", grouped(count)))
    };
    match results.best_search() {
        Some((best, _)) => writeln!(
            out,
            "\nAll answers agree. Break-even against {best}, the best search: {} with a file, {} in memory.",
            after(results.break_even()),
            after(results.repay(results.generate))
        )?,
        None => writeln!(out, "\nNo search finished, so the table pays off at once.")?,
    }
    Ok(())
}

fn duration(nanoseconds: f64) -> String {
    let (number, unit) = match nanoseconds {
        ..1e3 => (nanoseconds, "ns"),
        ..1e6 => (nanoseconds / 1e3, "us"),
        ..1e9 => (nanoseconds / 1e6, "ms"),
        _ => (nanoseconds / 1e9, "s"),
    };
    format!("{number:.*} {unit}", usize::from(number < 100.0))
}
