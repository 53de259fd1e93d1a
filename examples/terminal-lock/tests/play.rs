//! Plays the game through a pipe.

use std::io::Write;
use std::process::{Command, Stdio};

fn play(keys: &str) -> String {
    let mut game = Command::new(env!("CARGO_BIN_EXE_terminal-lock"));
    let mut game = game.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    game.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
    String::from_utf8(game.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn following_the_hint_key_opens_every_lock() {
    let mut keys = String::new();
    while let Some((_, hint)) = play(&format!("{keys}h")).split_once("try [") {
        keys.push_str(&hint[..1]);
        assert!(keys.len() < 50);
    }
    assert!(play(&keys).ends_with("Every lock is open.\n"));
}

#[test]
fn a_dead_end_is_refused() {
    assert!(play("1").contains("100 would jam it"));
}
