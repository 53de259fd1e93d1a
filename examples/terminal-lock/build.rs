//! Generates one pack from all the levels, and fails the build if one of them is broken.

use std::path::PathBuf;
use std::{env, error::Error, fs};

use lockbase::{Generator, input::Reader};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=levels");
    let files = fs::read_dir("levels")?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<std::io::Result<Vec<_>>>()?;
    files.sort();

    let reader = Reader::new();
    let entries = files.iter().flat_map(|file| reader.open(file)).collect::<Result<Vec<_>, _>>()?;
    let pack = Generator::new().build(entries.iter().map(|entry| entry.puzzle.clone()))?;
    for (entry, level) in entries.iter().zip(pack.sets()) {
        if let Some(flaw) = entry.flaw().or(level?.flaw()) {
            return Err(format!("{}: {flaw}", entry.location).into());
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("levels.lockbase"), pack.as_bytes())?)
}
