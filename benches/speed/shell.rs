//! Whole commands, run in a folder of their own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::report::{Work, work};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One whose files are never written to a disk, where the system has such a place.
    pub fn in_memory() -> Self {
        if cfg!(target_os = "linux") {
            Self(tempfile::tempdir_in("/dev/shm").unwrap())
        } else {
            Self::new()
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Arguments are separated by spaces, and `lockbase` is the program under test.
    fn command(&self, line: &str) -> Command {
        let mut words = line
            .split(' ')
            .map(|word| if word == "lockbase" { env!("CARGO_BIN_EXE_lockbase") } else { word });
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.0).env("LC_ALL", "C").stderr(Stdio::null());
        command
    }

    pub fn output(&self, line: &str) -> Vec<u8> {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    }

    /// A command that finds nothing, and so exits with 1.
    pub fn vain_work<'a>(&'a self, line: &'a str) -> Work<'a> {
        work(move || assert_eq!(self.command(line).output().unwrap().status.code(), Some(1)))
    }

    /// Commands joined by ` && `, with their output thrown away. `{n}` is the number of the run,
    /// for a file that is not to replace the last run's.
    pub fn work(&self, lines: impl Into<String>) -> Work<'_> {
        let lines = lines.into();
        let mut run = 0;
        work(move || {
            run += 1;
            for line in lines.replace("{n}", &run.to_string()).split(" && ") {
                assert!(
                    self.command(line).stdout(Stdio::null()).status().unwrap().success(),
                    "{line}"
                );
            }
        })
    }
}
