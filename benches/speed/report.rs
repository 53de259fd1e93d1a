//! Times two pieces of work in turns, and writes their ratio as a row of a table.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long a comparison goes on, and how long one sample is at the least.
const BUDGET: Duration = Duration::from_millis(500);
const SAMPLE: Duration = Duration::from_millis(1);
/// Each side gets this many samples, unless they take longer than that in all.
const LEAST_SAMPLES: usize = 5;
const PATIENCE: Duration = Duration::from_secs(4);

/// What a ratio should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// At least this many times as fast as the peer.
    Faster(f64),
    /// At most this many times the peer's time.
    Within(f64),
    /// It is only recorded.
    Noted,
}

pub type Work<'a> = Box<dyn FnMut() + 'a>;

pub fn work<'a, T>(mut run: impl FnMut() -> T + 'a) -> Work<'a> {
    Box::new(move || drop(black_box(run())))
}

/// The fastest sample of each, in nanoseconds. They take turns, so that all meet the same noise.
pub fn race<const N: usize>(mut works: [Work<'_>; N]) -> [f64; N] {
    let (began, mut fastest, mut repeats) = (Instant::now(), [f64::INFINITY; N], [1; N]);
    for round in 1.. {
        for ((work, fastest), repeats) in works.iter_mut().zip(&mut fastest).zip(&mut repeats) {
            let start = Instant::now();
            (0..*repeats).for_each(|_| work());
            let took = start.elapsed();
            *fastest = fastest.min(took.as_secs_f64() * 1e9 / f64::from(*repeats));
            *repeats *= if took < SAMPLE { 2 } else { 1 };
        }
        if began.elapsed() > if round < LEAST_SAMPLES { PATIENCE } else { BUDGET } {
            break;
        }
    }
    fastest
}

#[derive(Default)]
pub struct Report(Vec<[String; 6]>);

impl Report {
    pub fn row(&mut self, name: &str, ours: f64, peer: &str, theirs: f64, target: Target) {
        let (faster, slower) = (
            format!("{}x as fast", number(theirs / ours)),
            format!("{}x the time", number(ours / theirs)),
        );
        let (ratio, aim, is_met) = match target {
            Target::Faster(least) => (faster, format!("at least {least}x"), theirs / ours >= least),
            Target::Within(most) => (slower, format!("at most {most}x"), ours / theirs <= most),
            Target::Noted => (if ours < theirs { faster } else { slower }, String::new(), true),
        };
        let aim = if is_met { aim } else { format!("{aim}: **missed**") };
        self.0.push([name.into(), duration(ours), peer.into(), duration(theirs), ratio, aim]);
    }

    /// Races two works that each do `units` of something, and gives the time of one.
    pub fn compare(
        &mut self,
        name: &str,
        peer: &str,
        units: usize,
        target: Target,
        works: [Work<'_>; 2],
    ) {
        let [ours, theirs] = race(works).map(|time| time / units as f64);
        self.row(name, ours, peer, theirs, target);
    }

    pub fn finish(self) -> String {
        table(["work", "lockbase", "peer", "its time", "ratio", "target"], self.0)
    }
}

/// Three significant digits.
pub fn number(value: f64) -> String {
    format!("{value:.*}", [100.0, 10.0].iter().filter(|&&limit| value < limit).count())
}

pub fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}

pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}", headings.join(" | "), "---|".repeat(N))
}
