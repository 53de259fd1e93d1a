//! Every speed claim, beside its peer and with the answers checked. `docs/benchmarks.md` is
//! written from these results.

mod classes;
mod commands;
mod generate;
mod inputs;
mod lookups;
mod peers;
mod search;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};

type Group<'a> = criterion::BenchmarkGroup<'a, criterion::measurement::WallTime>;

/// A group for work that takes milliseconds or more.
fn slow_group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1000))
        .sample_size(30)
        .nresamples(10_000)
        .configure_from_args();
    generate::all(&mut criterion);
    lookups::all(&mut criterion);
    classes::all(&mut criterion);
    search::all(&mut criterion);
    commands::all(&mut criterion);
}
