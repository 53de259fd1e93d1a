//! A service that answers codes from several threads, and swaps in a new table when its dead ends
//! change. Run it with `cargo run --example service`.
//!
//! A service needs no command line. This dependency leaves it out, with its 50 crates:
//!
//! ```toml
//! [dependencies]
//! lockbase = { path = "../lockbase", default-features = false, features = ["generate", "mmap"] }
//! ```

use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};

use lockbase::{Generator, Puzzle, Result, SharedTable};

struct Service {
    path: PathBuf,
    /// An update holds this lock throughout, so that two updates cannot lose each other's changes.
    puzzle: Mutex<Puzzle>,
    table: RwLock<SharedTable>,
}

impl Service {
    fn start(puzzle: Puzzle, path: PathBuf) -> Result<Self> {
        let table = generate(&puzzle, &path)?;
        Ok(Self { path, puzzle: Mutex::new(puzzle), table: RwLock::new(table) })
    }

    fn answer(&self, request: &str) -> Result<String> {
        // The clone is cheap, and keeps its table mapped even if another is swapped in meanwhile.
        let table = self.table.read().unwrap().clone();
        let code = table.lock().parse(request)?;
        Ok(match table.route(code)? {
            Some(route) => format!("{} turns: {route}", route.len()),
            None => table.answer(code).to_string(),
        })
    }

    /// Requests get their answers from the old table until the new one is ready.
    fn update(&self, change: impl FnOnce(Puzzle) -> Result<Puzzle>) -> Result<()> {
        let mut puzzle = self.puzzle.lock().unwrap();
        let changed = change(puzzle.clone())?;
        let table = generate(&changed, &self.path)?;
        *self.table.write().unwrap() = table;
        *puzzle = changed;
        Ok(())
    }
}

fn generate(puzzle: &Puzzle, path: &Path) -> Result<SharedTable> {
    Generator::new().save([puzzle.clone()], path)?;
    // SAFETY: only `save` writes to this path. It replaces the file by renaming, which leaves the
    // old bytes as they are for any table that still maps them.
    unsafe { SharedTable::map(path) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::temp_dir().join(format!("service-{}.lockbase", std::process::id()));
    let puzzle = Puzzle::classic().deadends(["0201", "0101", "0102", "1212", "2002"])?;
    let service = &Service::start(puzzle, path.clone())?;

    std::thread::scope(|scope| {
        for request in ["0202", "0201", "9999", "02x2"] {
            scope.spawn(move || match service.answer(request) {
                Ok(answer) => println!("{request}: {answer}"),
                Err(error) => println!("{request}: bad request: {error}"),
            });
        }
    });
    assert!(service.answer("0202")?.starts_with("6 turns"));

    service.update(|puzzle| puzzle.remove_deadends(["0201"]))?;
    println!("0202, once 0201 is open: {}", service.answer("0202")?);
    assert!(service.answer("0202")?.starts_with("4 turns"));
    Ok(std::fs::remove_file(path)?)
}

#[test]
fn the_service_answers_before_and_after_an_update() {
    main().unwrap();
}
