//! The `lockbase` program: one module a subcommand, over the library.

mod answers;
mod args;
mod bench;
mod chart;
mod choose;
mod export;
mod failure;
mod generate;
mod info;
mod lines;
mod pick;
mod plot;
mod progress;
mod query;
mod solve;
mod terminal;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use args::Common;
use failure::Outcome;

/// A tablebase for combination locks: the fewest turns to every code, in constant time.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Example:\n  lockbase query builtin:classic 0202 --path"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Generate(generate::Generate),
    Query(query::Query),
    Solve(solve::Solve),
    Info(info::Info),
    Verify(verify::Verify),
    Pick(pick::Pick),
    Plot(plot::Plot),
    Export(export::Export),
    Bench(bench::Bench),
}

fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    run(command, &common).map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

fn run(command: Command, common: &Common) -> Outcome {
    if let Some(threads) = common.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| format!("cannot start {threads} threads: {error}"))?;
    }
    match command {
        Command::Generate(command) => command.run(common),
        Command::Query(command) => command.run(common),
        Command::Solve(command) => command.run(common),
        Command::Info(command) => command.run(common),
        Command::Verify(command) => command.run(common),
        Command::Pick(command) => command.run(common),
        Command::Plot(command) => command.run(common),
        Command::Export(command) => command.run(common),
        Command::Bench(command) => command.run(common),
    }
}
