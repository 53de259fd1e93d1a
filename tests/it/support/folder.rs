//! Runs the program in a folder of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_lockbase");

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// The program with the arguments that `line` separates by spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    /// A shell that finds the program as `lockbase`.
    pub fn shell(&self, script: &str) -> Ran {
        let mut command = Command::new("bash");
        let script = format!("set -e; lockbase() {{ \"$0\" \"$@\"; }}\n{script}");
        command.current_dir(&self.0).args(["-c", &script, PROGRAM]);
        finish(command, "")
    }

    pub fn run(&self, line: &str, input: &str) -> Ran {
        finish(self.command(line), input)
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line, "");
        assert_eq!(ran.status, Some(0), "{line}: {ran:?}");
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, says: &[&str]) {
        let ran = self.run(line, "");
        assert!(
            ran.status == Some(status) && says.iter().all(|part| ran.err.contains(part)),
            "{line}: {ran:?}"
        );
    }
}

fn finish(command: Command, input: &str) -> Ran {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}
