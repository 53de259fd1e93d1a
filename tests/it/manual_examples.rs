//! The `console` blocks of the manual run as written, and print what they show. A `toml` or `python`
//! block that begins with a file's name in a comment is saved as that file for them.

#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::support::folder::Folder;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const NEEDS_PYTHON: &str = "docs/solvers.md";

/// Returns how many commands the page has.
fn run_page(page: &Path) -> usize {
    let root = Path::new(ROOT);
    let text = fs::read_to_string(root.join(page)).unwrap();
    let folder = Folder::new();
    std::os::unix::fs::symlink(root.join("data"), folder.path("data")).unwrap();
    for opening in ["```toml\n# ", "```python\n# "] {
        for block in text.split(opening).skip(1) {
            let name = block.lines().next().unwrap();
            folder.write(name, format!("# {}", block.split("```").next().unwrap()));
        }
    }
    let mut commands = 0;
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let installed = command.replace("cargo run -q --release --", "lockbase");
        let ran = folder.shell(&format!("exec 2>&1; {installed}"));
        assert_eq!(
            (ran.status, ran.out.trim_end()),
            (Some(0), shown.trim_end()),
            "{page:?}: {command}"
        );
        commands += 1;
    }
    if page.ends_with("tutorial.md") {
        let picture = fs::read(root.join("docs/wall.svg")).unwrap();
        assert!(folder.read("wall.svg") == picture, "plot docs/wall.svg again");
    }
    commands
}

#[test]
fn the_commands_in_the_readme_and_the_docs_print_what_they_show() {
    let mut commands = run_page(Path::new("README.md"));
    for entry in fs::read_dir(Path::new(ROOT).join("docs")).unwrap() {
        let page = entry.unwrap().path();
        if page.extension().is_some_and(|kind| kind == "md") && !page.ends_with(NEEDS_PYTHON) {
            commands += run_page(&page);
        }
    }
    assert!(commands > 10);
}

#[test]
#[ignore = "needs python3"]
fn the_solver_in_the_manual_passes_and_its_buggy_copy_fails() {
    assert!(run_page(Path::new(NEEDS_PYTHON)) > 4);
}
