//! Embeds every table in `data/` as a built-in, `classic` first.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data");

    let mut names = Vec::new();
    for entry in fs::read_dir("data")? {
        let file = entry?.file_name();
        if let Some(name) = file.to_str().and_then(|file| file.strip_suffix(".lockbase")) {
            names.push(name.to_owned());
        }
    }
    names.sort_by_key(|name| (name != "classic", name.clone()));

    let mut source = String::from("&[\n");
    for name in names {
        let file = format!("/data/{name}.lockbase");
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?})");
        writeln!(source, "    ({name:?}, include_bytes!({path})),")?;
    }
    source.push(']');
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("builtins.rs"), source)?;
    Ok(())
}
