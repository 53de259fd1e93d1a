//! Generates one pack from all the levels.

use std::path::PathBuf;
use std::{env, error::Error, fs};

use lockbase::{Generator, Sets, input::Reader};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=levels");
    let files = fs::read_dir("levels")?.map(|entry| Ok(entry?.path()));
    let mut files = files.collect::<std::io::Result<Vec<_>>>()?;
    files.sort();

    let reader = Reader::new();
    let levels = files.iter().flat_map(|file| reader.open(file)).map(|entry| Ok(entry?.puzzle));
    let pack = PathBuf::from(env::var("OUT_DIR")?).join("levels.lockbase");
    Generator::new().save(Sets::streamed(levels), pack)?;
    Ok(())
}
