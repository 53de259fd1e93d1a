//! The `console` blocks of the manual run as written, and print what they show. A `toml`
//! block that begins with a file's name in a comment is saved as that file for them.

#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::support::folder::Folder;

#[test]
fn the_commands_in_the_readme_and_the_docs_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in docs
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([root.join("README.md")])
    {
        let text = fs::read_to_string(&page).unwrap();
        let folder = Folder::new();
        std::os::unix::fs::symlink(root.join("data"), folder.path("data")).unwrap();
        for block in text.split("```toml\n# ").skip(1) {
            let (name, rest) = block.split_once('\n').unwrap();
            folder.write(name, rest.split("```").next().unwrap());
        }
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = folder.shell(&format!("exec 2>&1; {command}"));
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
    }
    assert!(commands > 10);
}
