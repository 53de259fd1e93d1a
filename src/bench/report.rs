//! Formats the timings as JSON and as a text report.

use std::fmt::{self, Display};

use serde_json::json;

use super::timings::{Timing, Timings};
use crate::prose::{columns, counted, grouped, inert};

/// The text names up to this many targets.
const TARGETS_NAMED: usize = 4;

impl Timings {
    /// Returns the results as one line of JSON, as `lockbase bench --json` prints them.
    pub fn to_json(&self) -> String {
        let best = self.best_search();
        let method = |timing: &Timing| {
            let mut method = json!({
                "name": timing.name,
                "ns_per_query": timing.mean(),
                "queries": timing.queries,
                "median_ns": timing.median(),
                "p10_ns": timing.percentile(10),
                "p90_ns": timing.percentile(90),
                "expanded": timing.mean_expanded(),
                "table_speed_up": self.speed_up(timing),
                "gave_up": timing.gave_up.is_some(),
            });
            if let Some(start_up) = timing.start_up {
                method["start_up_ns"] = json!(start_up);
                method["break_even_queries"] =
                    json!(self.break_even(self.file_cost(), Some(timing)));
                method["break_even_in_memory_queries"] =
                    json!(self.break_even(self.generate, Some(timing)));
            }
            method
        };
        let report = json!({
            "cases": self.cases,
            "codes": self.lock.as_lock().codes(),
            "deadends": self.deadends,
            "layout": self.layout.to_string(),
            "methods": self.methods().map(method).collect::<Vec<_>>(),
            "generate_ns": self.generate,
            "queue_bfs_ns": self.queue.ok(),
            "save_ns": self.save,
            "open_ns": self.open,
            "file_bytes": self.bytes,
            "best_search": best.map(|best| &best.name),
            "break_even_queries": self.break_even(self.file_cost(), best),
            "break_even_in_memory_queries": self.break_even(self.generate, best),
            "targets": self.target_texts(),
            "notes": self.notes(),
        });
        report.to_string()
    }

    /// "4 wheels of 10, 5 dead ends, the target 0202"
    pub(super) fn subject(&self) -> String {
        let puzzle = format!("{}, {}", self.lock.as_lock(), counted(self.deadends, "dead end"));
        if self.cases > 1 {
            return format!("{} cases, the largest with {puzzle}", grouped(self.cases as u64));
        }
        let targets = match self.targets.len() {
            0 => "random targets".into(),
            1 => format!("the target {}", self.target_texts()[0]),
            2..=TARGETS_NAMED => format!("the targets {}", self.target_texts().join(" ")),
            many => counted(many as u64, "given target"),
        };
        format!("{puzzle}, {}", inert(targets))
    }

    fn target_texts(&self) -> Vec<String> {
        self.targets.iter().map(|&code| self.lock.as_lock().format(code).to_string()).collect()
    }

    fn row(&self, timing: &Timing) -> Vec<String> {
        let time = |time: Option<f64>| time.map_or("-".into(), duration);
        let whole = |number: f64| grouped(number.round() as u64);
        let ratio = |n: f64| if n < 10.0 { format!("{n:.2}x") } else { format!("{}x", whole(n)) };
        let range = |(low, high)| format!("{} to {}", duration(low), duration(high));
        vec![
            inert(&timing.name),
            if timing.gave_up.is_some() {
                "gave up".into()
            } else {
                grouped(timing.queries as u64)
            },
            time(timing.mean()),
            time(timing.median()),
            timing.percentile(10).zip(timing.percentile(90)).map_or("-".into(), range),
            timing.mean_expanded().map_or("-".into(), whole),
            self.speed_up(timing).map_or("-".into(), ratio),
        ]
    }

    fn write_break_even(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(best) = self.best_search() else {
            return write!(f, "No search finished, so the table pays off at once.");
        };
        let on_each = if self.cases > 1 { " on each case" } else { "" };
        let against = |rival: &Timing| {
            let after = |cost| match self.break_even(cost, Some(rival)) {
                Some(1) => format!("after 1 query{on_each}"),
                Some(queries) => format!("after {} queries{on_each}", grouped(queries)),
                None => "never".into(),
            };
            format!("{} with a file, {} in memory", after(self.file_cost()), after(self.generate))
        };
        let name = inert(&best.name);
        write!(
            f,
            "All answers agree. Break-even against {name}, the best search: {}.",
            against(best)
        )?;
        for solver in self.searches.iter().filter(|s| s.start_up.is_some() && s.name != best.name) {
            write!(f, "\nBreak-even against {}: {}.", inert(&solver.name), against(solver))?;
        }
        Ok(())
    }
}

impl Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}; {} file of {}", self.subject(), self.layout, counted(self.bytes, "byte"))?;
        let queue = self.queue.map_or_else(String::from, duration);
        writeln!(f, "generate in memory {} (plain queue BFS: {queue})", duration(self.generate))?;
        writeln!(f, "generate and save {}, open {}", duration(self.save), duration(self.open))?;
        let headings =
            ["method", "queries", "mean", "median", "10% to 90%", "expanded", "table speed-up"];
        let rows: Vec<_> = self.methods().map(|timing| self.row(timing)).collect();
        writeln!(f, "\n{}", columns(&headings, &rows))?;
        if self.cases > 1 {
            writeln!(
                f,
                "The table's time includes generating a table for each case. \
                 Speed-ups compare the means."
            )?;
        } else {
            writeln!(f, "Speed-ups compare the medians. The break-even uses the means.")?;
        }
        for Timing { name, start_up, .. } in &self.searches {
            if let Some(start_up) = start_up.map(duration) {
                let name = inert(name);
                writeln!(f, "The time of {name} is a mean, and includes its input and output.")?;
                writeln!(
                    f,
                    "It excludes {start_up} of start-up, measured by a run with one case."
                )?;
            }
        }
        self.write_break_even(f)
    }
}

pub(super) fn duration(nanoseconds: f64) -> String {
    let (number, unit) = match nanoseconds {
        ..1e3 => (nanoseconds, "ns"),
        ..1e6 => (nanoseconds / 1e3, "us"),
        ..1e9 => (nanoseconds / 1e6, "ms"),
        _ => (nanoseconds / 1e9, "s"),
    };
    format!("{number:.*} {unit}", usize::from(number < 100.0))
}
