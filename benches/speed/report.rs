//! Times pieces of work in turns, and makes the rows of the benchmark page.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long a comparison goes on, and how long one sample is at the least.
const BUDGET: Duration = Duration::from_millis(500);
const SAMPLE: Duration = Duration::from_millis(1);
/// Each side gets this many samples, unless they take longer than that in all.
const LEAST_SAMPLES: usize = 5;
const PATIENCE: Duration = Duration::from_secs(4);

pub type Work<'a> = Box<dyn FnMut() + 'a>;

pub fn work<'a, T>(mut run: impl FnMut() -> T + 'a) -> Work<'a> {
    Box::new(move || drop(black_box(run())))
}

/// The fastest sample of each, in nanoseconds. They take turns, so that all meet the same noise.
pub fn race<const N: usize>(mut works: [Work<'_>; N]) -> [f64; N] {
    let began = Instant::now();
    let mut fastest = [f64::INFINITY; N];
    let mut repeats = [1; N];
    for round in 1.. {
        for ((work, fastest), repeats) in works.iter_mut().zip(&mut fastest).zip(&mut repeats) {
            let start = Instant::now();
            for _ in 0..*repeats {
                work();
            }
            let took = start.elapsed();
            *fastest = fastest.min(took.as_secs_f64() * 1e9 / f64::from(*repeats));
            if took < SAMPLE {
                *repeats *= 2;
            }
        }
        let allowed = if round < LEAST_SAMPLES { PATIENCE } else { BUDGET };
        if began.elapsed() > allowed {
            break;
        }
    }
    fastest
}

/// One row of a Markdown table.
pub struct Row {
    /// Its first cells, by which it is found on the page.
    pub key: String,
    pub figures: String,
}

impl Row {
    pub fn new(key: &[&str], figures: &[String]) -> Self {
        Self {
            key: format!("| {} | ", key.join(" | ")),
            figures: format!("{} |", figures.join(" | ")),
        }
    }
}

/// Rows that each set lockbase's time beside a peer's.
#[derive(Default)]
pub struct Report(Vec<Row>);

impl Report {
    /// The speed-up is the peer's time over lockbase's, so lockbase loses where it is under 1.
    pub fn row(&mut self, name: &str, ours: f64, peer: &str, theirs: f64) {
        let speed_up = format!("{}x", number(theirs / ours));
        self.0.push(Row::new(&[name, peer], &[duration(ours), duration(theirs), speed_up]));
    }

    /// Races two works that each do `units` of something, and gives the time of one.
    pub fn compare(&mut self, name: &str, peer: &str, units: usize, works: [Work<'_>; 2]) {
        let [ours, theirs] = race(works).map(|time| time / units as f64);
        self.row(name, ours, peer, theirs);
    }

    pub fn finish(self) -> Vec<Row> {
        self.0
    }
}

/// Three significant digits, or two under 1.
pub fn number(value: f64) -> String {
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        0.1.. => 2,
        0.01.. => 3,
        0.001.. => 4,
        _ => 5,
    };
    format!("{value:.decimals$}")
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}
