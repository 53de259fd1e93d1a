//! A lock to play in the terminal. The tables are part of the program, and are read in place.

use std::error::Error;
use std::io::{self, IsTerminal, Read, Write};

use crossterm::terminal;
use lockbase::{Answer, Table, TableFile};

static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/levels.lockbase"));

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let pack = TableFile::new(PACK)?;
    for level in pack.sets() {
        if !play(&level?)? {
            return Ok(());
        }
    }
    println!("Every lock is open.");
    Ok(())
}

/// Plays one level, and gives `false` if the player quits.
fn play(level: &Table<'_>) -> Outcome<bool> {
    let lock = level.lock();
    let mut code = level.start();
    let mut played = 0;
    let goal = level.goals().next().ok_or("no goal")?;
    let par = level.turns(code).ok_or("no route")?;
    let keys = || ('1'..='9').zip(lock.moves());
    let legend: Vec<_> =
        keys().map(|(key, play)| format!("[{key}] {}", lock.move_name(play))).collect();
    println!("\n{}: reach {}. Par is {par}.", level.name(), lock.format(goal));
    println!("{}  [h] hint  [q] quit", legend.join("  "));

    let mut remark = String::new();
    while level.turns(code) != Some(0) {
        let left = level.turns(code).map_or("no way back".into(), |turns| format!("{turns} to go"));
        print!("\r  {}  {left:12} {remark:40}", lock.format(code));
        remark.clear();
        match read_key()? {
            'q' => {
                println!();
                return Ok(false);
            }
            'h' => {
                if let Some((key, play)) =
                    level.hint(code)?.and_then(|hint| keys().find(|key| key.1 == hint.play))
                {
                    remark = format!("try [{key}] {}", lock.move_name(play));
                }
            }
            pressed => {
                match keys().find(|key| key.0 == pressed).map(|key| lock.play(code, key.1)) {
                    Some(Some(next)) if level.answer(next) == Answer::DeadEnd => {
                        remark = format!("{} would jam it", lock.format(next));
                    }
                    Some(Some(next)) => {
                        code = next;
                        played += 1;
                    }
                    Some(None) => remark = "that wheel is at its end".into(),
                    None => {}
                }
            }
        }
    }
    println!("\r  {}  open in {played} turns{:40}", lock.format(code), "");
    Ok(true)
}

/// One key, without waiting for Enter. The end of input and Ctrl-C both quit.
fn read_key() -> io::Result<char> {
    io::stdout().flush()?;
    let mut key = [b'q'];
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        terminal::enable_raw_mode()?;
    }
    let read = io::stdin().read(&mut key);
    if is_terminal {
        terminal::disable_raw_mode()?;
    }
    read.map(|_| if key[0] == 3 { 'q' } else { key[0].into() })
}
