//! The simplest route, and the level designer.

use fastrand::Rng;
use lockbase::{Code, Design, Designer, Generator, Layout, LockBuf, Puzzle, Table};
use rayon::prelude::*;

use crate::inputs::{lights, plates};
use crate::peers::Classic;
use crate::report::{Report, Row, race, work};

const TRIES: u64 = 2000;

pub fn all() -> Vec<Row> {
    let mut report = Report::default();
    plates_route(&mut report);
    lights_route(&mut report);
    design(&mut report);
    campaign(&mut report);
    hard_cases(&mut report);
    report.finish()
}

fn plates_route(report: &mut Report) {
    let build = |layout| Generator::new().layout(layout).build([plates()]).unwrap();
    for layout in [Layout::Dense, Layout::Compact] {
        let file = build(layout);
        let table = file.table().unwrap();
        let hardest = table.summary().unwrap().hardest[0];
        let simplest = || table.simplest_route(hardest).unwrap().unwrap();
        assert_eq!(Some(simplest().moves().len() as u32), table.turns(hardest));
        assert!(simplest().runs().count() <= table.route(hardest).unwrap().unwrap().runs().count());
        report.compare(
            &format!("the simplest route of the hardest code, 7 plates, {layout}"),
            "generating the dense table",
            1,
            [work(simplest), work(|| build(Layout::Dense))],
        );
    }
}

fn lights_route(report: &mut Report) {
    let files = [Layout::Compact, Layout::Dense].map(|layout| {
        Generator::new().layout(layout).build([Puzzle::new(lights(4, 5, 20))]).unwrap()
    });
    let [compact, dense] = files.each_ref().map(|file| file.table().unwrap());
    let code = (0..).map(Code).find(|&code| dense.turns(code) == Some(12)).unwrap();
    let simplest = |table: &Table<'_>| table.simplest_route(code).unwrap().unwrap();
    assert!([compact, dense].iter().all(|table| simplest(table).runs().count() == 12));
    report.compare(
        "the simplest route of 12 presses, 4 x 5 lights, compact",
        "the same from the dense table",
        1,
        [work(|| simplest(&compact)), work(|| simplest(&dense))],
    );
}

fn design(report: &mut Report) {
    // Next to no level has this detour, so both sides spend their time on candidates.
    let designer = Designer::new(Puzzle::classic(), 12..=15)
        .random_deadends(6000)
        .min_detour(12)
        .tries(TRIES)
        .count(999);
    let candidate = |seed: u64, queue: fn(&[u32]) -> Vec<u8>, codes: &mut Vec<u32>| {
        let random = &mut Rng::with_seed(seed);
        for at in 0..6000 {
            codes.swap(at, random.usize(at..9999));
        }
        let cells = queue(&codes[..6000]);
        let start = random.u32(..10_000);
        u32::from(cells[start as usize])
            .checked_sub(Classic::distance(start, 0))
            .is_some_and(|detour| detour >= 12 && cells[start as usize] <= 15)
    };
    let queue_loop = |queue| {
        (0..TRIES)
            .into_par_iter()
            .map_init(|| (1..10_000).collect(), |codes, seed| candidate(seed, queue, codes))
            .filter(|&fits| fits)
            .count()
    };
    let design = designer.run().unwrap();
    assert!(
        design.tries == TRIES && design.levels.iter().all(|level| level.get_start() != Code(0))
    );
    let [ours, plain, branchless] = race([
        work(|| designer.run().unwrap()),
        work(|| queue_loop(Classic::queue_bfs::<u8, false>)),
        work(|| queue_loop(Classic::queue_bfs::<u8, true>)),
    ]);
    report.row(
        "`design`, a candidate with 60% dead",
        ours / TRIES as f64,
        "random draws and the tuned BFS",
        plain.min(branchless) / TRIES as f64,
    );
}

fn campaign(report: &mut Report) {
    let plates = Puzzle::new(LockBuf::new(["0123456"; 6]).unwrap().wrap(false));
    let designer = Designer::new(plates.goals(["333333"]).unwrap(), 8..=40)
        .random_links(8)
        .rising(true)
        .count(200);
    let pars =
        beside_tables(report, "`design` 200 rising levels, 6 plates, 8 links", &designer).pars;
    assert!(pars.len() == 200 && pars.is_sorted() && (pars[0], pars[199]) == (8, 40));
}

fn hard_cases(report: &mut Report) {
    let designer = Designer::new(Puzzle::classic(), 10..=28)
        .keep_start(true)
        .place_deadends(500)
        .min_detour(8)
        .count(1000);
    let name = "`design` 1,000 classic levels with a detour of 8";
    let Design { levels, pars, .. } = beside_tables(report, name, &designer);
    assert_eq!(levels.len(), 1000);
    for (level, par) in levels.iter().zip(pars) {
        let dead: Vec<u32> = level.get_deadends().map(|code| code.0 as u32).collect();
        let goal = level.get_goals().next().unwrap().0 as u32;
        assert_eq!(u32::from(Classic::queue_bfs::<u8, false>(&dead)[goal as usize]), par);
        assert!(dead.len() <= 500 && par >= Classic::distance(0, goal) + 8);
    }
}

/// Races a designer against generating the tables of its levels, which must give their pars.
fn beside_tables(report: &mut Report, name: &str, designer: &Designer) -> Design {
    let design = designer.run().unwrap();
    let generate = || Generator::new().build(design.levels.clone()).unwrap();
    for (level, &par) in generate().sets().map(Result::unwrap).zip(&design.pars) {
        assert_eq!(level.turns(level.start()), Some(par));
    }
    report.compare(
        name,
        "generating their tables",
        1,
        [work(|| designer.run().unwrap()), work(generate)],
    );
    design
}
