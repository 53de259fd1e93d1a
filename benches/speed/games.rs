//! The linked locks with known answers that are kept outside the repository, in `../shared/linked`
//! or under where `LOCKBASE_SHARED` points.

use std::fs;
use std::path::{Path, PathBuf};

use lockbase::input::Reader;
use lockbase::{Generator, Layout, Method, Puzzle, Searcher};

use crate::report::{Report, Row, duration, race, work};
use crate::shell::Folder;

pub fn all() -> Vec<Row> {
    let shared = std::env::var_os("LOCKBASE_SHARED").map_or("../shared".into(), PathBuf::from);
    let linked = shared.join("linked");
    if !linked.is_dir() {
        println!("There is no {}, so the group `games` is left out.", linked.display());
        return Vec::new();
    }
    let folder = Folder::new();
    let mut report = Report::default();
    hardest_board(&mut report, &linked.join("lights-out.jsonl"));
    fs::copy(linked.join("campaign.jsonl"), folder.path("campaign.jsonl")).unwrap();
    let sizes = campaign(&mut report, &folder);

    let mut rows = report.finish();
    rows.push(sizes);
    for name in ["lights-out.jsonl", "boards.jsonl", "wide.jsonl", "plates.jsonl", "grids.jsonl"] {
        fs::copy(linked.join(name), folder.path(name)).unwrap();
        let [time] = race([folder.work(format!("lockbase solve --check {name}"))]);
        rows.push(Row::new(&[&format!("`solve --check {name}`")], &[duration(time)]));
    }
    rows
}

fn hardest_board(report: &mut Report, levels: &Path) {
    let turns = |level: &Puzzle, method| {
        Searcher::new(level).method(method).turns(level.get_start()).unwrap()
    };
    let levels: Vec<Puzzle> =
        Reader::new().open(levels).map(|entry| entry.unwrap().puzzle).collect();
    let hardest = levels.iter().max_by_key(|level| turns(level, Method::Auto)).unwrap();
    let by_table = || {
        let file = Generator::new().layout(Layout::Dense).build([hardest.clone()]).unwrap();
        file.table().unwrap().turns(hardest.get_start())
    };
    // A thread remembers the algebra of its last lock. Asking about another one in between makes
    // every answer pay for finding it.
    let other = crate::inputs::linked();
    let by_closed_form = || {
        turns(&other, Method::Auto);
        turns(hardest, Method::Auto)
    };
    assert!(by_closed_form() == by_table() && by_table() == turns(hardest, Method::Bidirectional));
    let [ours, table, search] = race([
        work(by_closed_form),
        work(by_table),
        work(|| turns(hardest, Method::Bidirectional)),
    ]);
    let peer = "the dense table, or bidirectional search";
    report.row("solve the hardest level of 5 x 5 lights", ours, peer, table.min(search));
}

/// Gives the row of the pack's sizes.
fn campaign(report: &mut Report, folder: &Folder) -> Row {
    let layouts = ["auto", "dense"];
    let line = |layout| format!("lockbase generate campaign.jsonl --layout {layout} -o {layout}");
    let works = layouts.map(|layout| folder.work(line(layout)));
    report.compare("`generate` a campaign of 160 levels", "`--layout dense`", 1, works);
    let [auto, dense] = layouts.map(|layout| {
        folder.output(&format!("lockbase verify {layout}"));
        fs::metadata(folder.path(layout)).unwrap().len()
    });
    Row::new(&["the campaign's file"], &[format!("{auto} bytes, and {dense} if dense")])
}
