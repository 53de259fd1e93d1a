//! Runs `transcript.txt`: commands, with the standard output and exit status that they must keep.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// JSON may gain keys, and nothing else may change.
fn keeps(found: &Value, pinned: &Value) -> bool {
    match (found, pinned) {
        (Value::Object(found), Value::Object(pinned)) => {
            pinned.iter().all(|(key, pinned)| found.get(key).is_some_and(|f| keeps(f, pinned)))
        }
        (Value::Array(found), Value::Array(pinned)) => {
            found.len() == pinned.len() && found.iter().zip(pinned).all(|(f, p)| keeps(f, p))
        }
        _ => found == pinned,
    }
}

fn is_kept(found: &str, pinned: &str) -> bool {
    match (serde_json::from_str(found), serde_json::from_str(pinned)) {
        (Ok(found), Ok(pinned @ Value::Object(_))) => keeps(&found, &pinned),
        _ => found == pinned,
    }
}

#[test]
fn every_released_command_keeps_its_output_and_exit_status() {
    let folder = tempfile::tempdir().unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    std::os::unix::fs::symlink(root.join("data"), folder.path().join("data")).unwrap();
    std::os::unix::fs::symlink(root.join("tests/golden"), folder.path().join("golden")).unwrap();

    let examples: Vec<&str> = include_str!("transcript.txt").split("\n$ ").skip(1).collect();
    assert!(examples.len() > 100);
    for example in examples {
        let (command, pinned) = example.split_once('\n').unwrap();
        let script = format!(
            "set -o pipefail; lockbase() {{ \"$0\" \"$@\"; }}\n{command}\necho \"[exit $?]\""
        );
        let mut shell = Command::new("bash");
        shell.current_dir(&folder).args(["-c", &script, env!("CARGO_BIN_EXE_lockbase")]);
        let output = shell.output().unwrap();
        let found = String::from_utf8(output.stdout).unwrap();
        let is_as_long = found.lines().count() == pinned.lines().count();
        assert!(
            is_as_long && found.lines().zip(pinned.lines()).all(|(f, p)| is_kept(f, p)),
            "$ {command}\n{found}but the release gave\n{pinned}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}
