//! The timings as JSON, and as text for people.

use std::fmt::{self, Display};

use serde_json::json;

use super::timings::{QueueTime, Timing, Timings};
use crate::prose::{columns, counted, grouped, inert};

/// The text names up to this many targets.
const TARGETS_NAMED: usize = 4;

impl Timings {
    /// Every figure, as one line of JSON: what `lockbase bench --json` prints.
    pub fn to_json(&self) -> String {
        let queue = match self.queue {
            QueueTime::Nanoseconds(time) => Some(time),
            QueueTime::Skipped | QueueTime::NoMemory => None,
        };
        let method = |timing: &Timing| {
            json!({
                "name": timing.name,
                "ns_per_query": timing.mean(),
                "queries": timing.queries,
                "median_ns": timing.median(),
                "p10_ns": timing.percentile(10),
                "p90_ns": timing.percentile(90),
                "expanded": timing.mean_expanded(),
                "table_speed_up": self.speed_up(timing),
                "gave_up": timing.gave_up.is_some(),
            })
        };
        let report = json!({
            "codes": self.lock.as_lock().codes(),
            "deadends": self.deadends,
            "layout": self.layout.to_string(),
            "methods": self.methods().map(method).collect::<Vec<_>>(),
            "generate_ns": self.generate,
            "queue_bfs_ns": queue,
            "save_ns": self.save,
            "open_ns": self.open,
            "file_bytes": self.bytes,
            "best_search": self.best_search().map(|best| best.0),
            "break_even_queries": self.break_even(self.file_cost()),
            "break_even_in_memory_queries": self.break_even(self.generate),
            "targets": self.target_texts(),
            "notes": self.notes(),
        });
        report.to_string()
    }

    /// "4 wheels of 10, 5 dead ends, the target 0202"
    pub(super) fn subject(&self) -> String {
        let targets = match self.targets.len() {
            0 => "random targets".into(),
            1 => format!("the target {}", self.target_texts()[0]),
            2..=TARGETS_NAMED => format!("the targets {}", self.target_texts().join(" ")),
            many => counted(many as u64, "given target"),
        };
        let dead = counted(self.deadends, "dead end");
        format!("{}, {dead}, {}", self.lock.as_lock(), inert(targets))
    }

    fn target_texts(&self) -> Vec<String> {
        self.targets.iter().map(|&code| self.lock.as_lock().format(code).to_string()).collect()
    }

    fn row(&self, timing: &Timing) -> Vec<String> {
        let time = |time: Option<f64>| time.map_or("-".into(), duration);
        let whole = |number: Option<f64>, unit| {
            number.map_or("-".into(), |n| format!("{}{unit}", grouped(n.round() as u64)))
        };
        vec![
            timing.name.into(),
            if timing.gave_up.is_some() {
                "gave up".into()
            } else {
                grouped(timing.queries as u64)
            },
            time(timing.mean()),
            time(timing.median()),
            format!("{} to {}", time(timing.percentile(10)), time(timing.percentile(90))),
            whole(timing.mean_expanded(), ""),
            whole(self.speed_up(timing), "x"),
        ]
    }

    fn write_costs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queue = match self.queue {
            QueueTime::Nanoseconds(time) => duration(time),
            QueueTime::Skipped => "not timed on a lock this large".into(),
            QueueTime::NoMemory => "not timed, for lack of memory".into(),
        };
        writeln!(f, "generate in memory {} (plain queue BFS: {queue})", duration(self.generate))?;
        writeln!(f, "generate and save {}, open {}", duration(self.save), duration(self.open))
    }

    fn write_break_even(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((best, _)) = self.best_search() else {
            return write!(f, "No search finished, so the table pays off at once.");
        };
        let after = |cost| match self.break_even(cost) {
            Some(1) => "after 1 query".into(),
            Some(queries) => format!("after {} queries", grouped(queries)),
            None => "never".into(),
        };
        write!(
            f,
            "All answers agree. Break-even against {best}, the best search: {} with a file, {} in memory.",
            after(self.file_cost()),
            after(self.generate)
        )
    }
}

impl Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}; {} file of {}", self.subject(), self.layout, counted(self.bytes, "byte"))?;
        self.write_costs(f)?;
        let headings =
            ["method", "queries", "mean", "median", "10% to 90%", "expanded", "table speed-up"];
        let rows: Vec<_> = self.methods().map(|timing| self.row(timing)).collect();
        writeln!(f, "\n{}", columns(&headings, &rows))?;
        writeln!(f, "Speed-ups compare the medians, and the break-even the means.")?;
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
