//! Runs the benchmarks, and writes `docs/benchmarks.md` and its chart from what they measure.

mod chart;
mod commands;
mod ratios;

use std::fs;
use std::process::Command;

fn main() {
    // `cargo test --all-targets` runs this too, and must not rewrite the docs.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let times = ratios::Times::measure();
    let payoffs = commands::payoffs();
    let mut page = include_str!("page.md").to_owned();
    for (name, text) in [
        ("hardware", hardware()),
        ("generating", times.generating()),
        ("reading", times.reading()),
        ("searching", times.searching()),
        ("payoff", commands::payoff_table(&payoffs)),
        ("sizes", commands::sizes()),
    ] {
        page = page.replace(&format!("{{{name}}}"), text.trim_end());
    }
    fs::write("docs/benchmarks.md", page).unwrap();
    fs::write("docs/payoff.svg", chart::draw(&payoffs[0].1)).unwrap();
}

fn hardware() -> String {
    let cpu = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu.lines().find_map(|line| line.strip_prefix("model name")?.split(": ").nth(1));
    let vectors = format!("{:?}", fearless_simd::Level::new());
    let rustc = Command::new("rustc").arg("--version").output().unwrap().stdout;
    format!(
        "{} cores of {} (vector level {}), {}, Rust {}",
        rayon::current_num_threads(),
        model.unwrap_or(std::env::consts::ARCH),
        vectors.split('(').next().unwrap(),
        std::env::consts::OS,
        String::from_utf8_lossy(&rustc).split(' ').nth(1).unwrap(),
    )
}

/// Three significant digits.
fn number(value: f64) -> String {
    format!("{value:.*}", [100.0, 10.0].iter().filter(|&&limit| value < limit).count())
}

fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    let (scale, unit) = units.into_iter().find(|unit| nanoseconds >= unit.0).unwrap_or((1.0, "ns"));
    format!("{} {unit}", number(nanoseconds / scale))
}

fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}", headings.join(" | "), "---|".repeat(N))
}
