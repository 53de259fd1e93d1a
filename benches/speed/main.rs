//! Times lockbase against other ways to do the same work, and checks the answers.
//!
//! `cargo bench -- [GROUP...]` runs the named groups, or all of them, and prints every row. With
//! `--write` it also updates the rows that `docs/benchmarks.md` shows.

mod classes;
mod cliffs;
mod commands;
mod generate;
mod grids;
mod inputs;
mod jobs;
mod levels;
mod linked;
mod lookups;
mod payoff;
mod peers;
mod report;
mod search;
mod shell;

use std::fs;

use report::Row;

const PAGE: &str = "docs/benchmarks.md";

/// A name, and what measures the group and gives its rows.
type Group = (&'static str, fn() -> Vec<Row>);

const GROUPS: &[Group] = &[
    ("payoff", payoff::payoffs),
    ("generating", generate::small),
    ("large", generate::large),
    ("sets", classes::all),
    ("reading", lookups::all),
    ("commands", commands::all),
    ("jobs", jobs::all),
    ("searching", search::all),
    ("levels", levels::all),
    ("linked", linked::all),
    ("grids", grids::all),
    ("cliffs", cliffs::all),
    ("sizes", payoff::sizes),
];

fn main() {
    let (flags, names): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    // `cargo test --all-targets` runs this too.
    if !flags.iter().any(|flag| flag == "--bench") {
        return;
    }
    let known: Vec<&str> = GROUPS.iter().map(|group| group.0).collect();
    assert!(names.iter().all(|name| known.contains(&&**name)), "the groups are {known:?}");
    let mut measured = Vec::new();
    for (name, measure) in GROUPS {
        if !names.is_empty() && !names.iter().any(|wanted| wanted == name) {
            continue;
        }
        let rows = measure();
        println!("\n{name}");
        for row in &rows {
            println!("{}{}", row.key, row.figures);
        }
        measured.extend(rows);
    }
    if flags.iter().any(|flag| flag == "--write") {
        renew(&measured);
    }
}

/// Updates the rows that the page shows, and lists those that keep their old figures.
fn renew(rows: &[Row]) {
    let mut page = String::new();
    for line in fs::read_to_string(PAGE).unwrap().lines() {
        if let Some(Row { key, figures }) = rows.iter().find(|row| line.starts_with(&row.key)) {
            page += &format!("{key}{figures}\n");
            continue;
        }
        if line.ends_with("x |") {
            println!("not updated in {PAGE}: {line}");
        }
        page += &format!("{line}\n");
    }
    fs::write(PAGE, page).unwrap();
}
