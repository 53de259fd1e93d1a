//! The `lockbase` program, a thin layer over the library with one module for each subcommand.

mod allocator;
mod args;
mod bus_error;
mod choose;
mod commands;
mod failure;
mod progress;
mod render;
mod solver;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use args::Common;
use commands::{
    bench, cases, completions, design, export, generate, info, pick, plot, query, solve, verify,
};
use failure::{Failure, Outcome};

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
    Generate(generate::GenerateCommand),
    Query(query::QueryCommand),
    Solve(solve::SolveCommand),
    Info(info::InfoCommand),
    Verify(verify::VerifyCommand),
    Pick(pick::PickCommand),
    Design(design::DesignCommand),
    Plot(plot::PlotCommand),
    Export(export::ExportCommand),
    Cases(cases::CasesCommand),
    Bench(bench::BenchCommand),
    Completions(completions::CompletionsCommand),
}

fn main() -> ExitCode {
    allocator::share_one_heap_if_limited();
    let Cli { command, mut common } = Cli::parse();
    if let Some(size) = common.max_memory {
        common.limits = common.limits.max_memory(size.0);
    }
    // Where the threads cannot start, the library works on this one.
    let start =
        |threads: u16| rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build().ok();
    let outcome = match common.threads.and_then(start) {
        Some(pool) => pool.install(|| run(command, &common)),
        None => run(command, &common),
    };
    let (message, status) = match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Data(message)) => (message, 1),
        Err(Failure::Usage(message)) => (message, 2),
    };
    terminal::say("error", message);
    ExitCode::from(status)
}

fn run(command: Command, common: &Common) -> Outcome {
    match command {
        Command::Generate(command) => command.run(common),
        Command::Query(command) => command.run(common),
        Command::Solve(command) => command.run(common),
        Command::Info(command) => command.run(common),
        Command::Verify(command) => command.run(common),
        Command::Pick(command) => command.run(common),
        Command::Design(command) => command.run(common),
        Command::Plot(command) => command.run(common),
        Command::Export(command) => command.run(common),
        Command::Cases(command) => command.run(common),
        Command::Bench(command) => command.run(common),
        Command::Completions(command) => command.run(Cli::command()),
    }
}
