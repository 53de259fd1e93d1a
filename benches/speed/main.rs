//! Every speed claim, beside its peer and with the answers checked.
//!
//! `cargo bench -- [GROUP...]` measures those groups, or all. With `--write` it also puts each
//! one's table into `docs/benchmarks.md`.

mod chart;
mod classes;
mod cliffs;
mod commands;
mod generate;
mod inputs;
mod levels;
mod lookups;
mod payoff;
mod peers;
mod report;
mod search;
mod shell;

use std::fs;

const PAGE: &str = "docs/benchmarks.md";

/// A name, and what measures the group and gives its table.
type Group = (&'static str, fn() -> String);

const GROUPS: &[Group] = &[
    ("payoff", payoff::payoffs),
    ("generating", generate::small),
    ("large", generate::large),
    ("sets", classes::all),
    ("reading", lookups::all),
    ("commands", commands::all),
    ("searching", search::all),
    ("levels", levels::all),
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
    for (name, measure) in
        GROUPS.iter().filter(|group| names.is_empty() || names.iter().any(|name| name == group.0))
    {
        let table = measure();
        println!("{name}\n\n{table}");
        if flags.iter().any(|flag| flag == "--write") {
            let (page, mark) = (fs::read_to_string(PAGE).unwrap(), format!("<!-- {name} -->\n"));
            let (before, rest) =
                page.split_once(&mark).expect("the page has a mark for each group");
            let after = &rest[rest.find("<!-- end -->").unwrap()..];
            fs::write(PAGE, [before, &mark, &table, after].concat()).unwrap();
        }
    }
}
