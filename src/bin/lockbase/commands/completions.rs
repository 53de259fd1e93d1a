//! `lockbase completions`

use clap::{Args, Command};
use clap_complete::Shell;

use crate::failure::Outcome;
use crate::terminal;

/// Print a shell completion script
#[derive(Args)]
#[command(after_help = "Examples:
  lockbase completions bash > ~/.local/share/bash-completion/completions/lockbase
  lockbase completions fish > ~/.config/fish/completions/lockbase.fish
  source <(lockbase completions zsh)")]
pub struct CompletionsCommand {
    /// The shell to write the script for
    shell: Shell,
}

impl CompletionsCommand {
    pub fn run(self, mut program: Command) -> Outcome {
        // clap_complete panics if it cannot write, as to a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "lockbase", &mut script);
        terminal::print(|out| Ok(out.write_all(&script)?))
    }
}
