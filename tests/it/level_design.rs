//! Making levels, and being told when one is broken.

use std::collections::BTreeSet;

use lockbase::input::Reader;
use lockbase::{Condition, Designer, Generator, LockBuf, Puzzle};
use serde_json::json;

use crate::support::folder::Folder;

const RATCHETS: &str = "--positions 4 --no-wrap --move 1,0 --move 0,1 --one-way";

#[test]
fn designed_levels_meet_their_conditions_and_are_the_same_on_any_threads() {
    let folder = Folder::new();
    let line = "design --random-deadends 60% --par 12..15 --min-detour 4 --max-routes 2 --count 20 --seed 5";
    let text = folder.ok(line);
    assert!(
        text == folder.ok(&format!("{line} --threads 1"))
            && text != folder.ok(&line.replace("seed 5", "seed 6"))
    );
    let levels: Vec<_> =
        Reader::new().read("levels", text.as_bytes()).map(|entry| entry.unwrap().puzzle).collect();
    let file = Generator::new().build(levels).unwrap();
    assert_eq!(file.classes().len(), 20);
    for level in file.sets().map(Result::unwrap) {
        let par = level.turns(level.start()).unwrap() as usize;
        let free: usize =
            level.lock().positions(level.start()).unwrap().map(|at| at.min(10 - at)).sum();
        assert!((12..=15).contains(&par) && par >= free + 4 && level.deadend_count() == 6000);
        assert!(level.count_routes(level.start()).unwrap() <= 2);
    }
}

#[test]
fn every_level_that_exists_is_found_once_and_more_levels_begin_with_the_fewer() {
    let ring = Puzzle::new(LockBuf::new(["0123456789"]).unwrap());
    let design = |count| Designer::new(ring.clone(), 1..=9).random_deadends(1).count(count).run();
    let contents = |levels: &[Puzzle]| -> Vec<_> {
        levels.iter().map(|level| (level.get_start(), level.get_deadends().next())).collect()
    };
    // Any of nine codes can be the dead end, and any of the other eight the start.
    let all = design(73).unwrap();
    assert_eq!((all.levels.len(), all.obstacle), (72, Some(Condition::Different)));
    assert_eq!(BTreeSet::from_iter(contents(&all.levels)).len(), 72);
    for count in [5, 30, 72] {
        let some = design(count).unwrap();
        assert!(some.obstacle.is_none() && some.tries < all.tries);
        assert_eq!(contents(&some.levels), contents(&all.levels[..count]));
    }

    let text = Folder::new().ok("design --wheels 2 --random-deadends 1 --par 1..20 --count 200");
    let unnamed: BTreeSet<_> = text.lines().map(|line| line.split_once(',').unwrap().1).collect();
    assert_eq!(unnamed.len(), 200);
}

#[test]
fn a_designed_level_keeps_its_lock_goals_and_fixed_dead_ends() {
    let folder = Folder::new();
    folder.write("level.jsonl", folder.ok("design builtin:gears --par 9 --allow-stuck"));
    folder.ok("generate level.jsonl -o table");
    let made = folder.json("info table");
    let model = folder.json("info builtin:gears");
    assert!(
        ["labels", "wrap", "moves", "goals", "deadends"].iter().all(|&key| made[key] == model[key])
    );
    assert_eq!(made["par"], 9);
}

#[test]
fn conditions_that_cannot_be_met_end_with_the_levels_so_far_and_the_reason() {
    let folder = Folder::new();
    for (flags, levels, says) in [
        ("--par 21", 0, "no start has that par, and the highest is 20"),
        ("--par 21 --keep-start", 0, "no goal has that par, and the highest is 20"),
        ("--par 18..25 --rising --count 8", 3, "at par 21: no start has that par"),
        (
            "--wheels 2 --par 40 --random-links 2 --tries 50",
            0,
            "found is 5; change --par or --random-links, or raise --tries",
        ),
        ("--wheels 1 --par 9 --place-deadends 5", 0, "the highest found is 8"),
        ("--par 20 --count 2 --tries 1", 1, "relax the conditions\n"),
        ("--par 19 --count 2 --tries 1", 1, "relax the conditions, or raise --tries"),
        ("--par 5 --keep-start --deadends 0000", 0, "the start is a dead end; change --start"),
        ("--par 5 --goal 1111 --deadends 1111", 0, "every goal is a dead end; change --goal"),
        ("--par 9 --min-detour 4 --place-deadends 3 --tries 50", 0, "--place-deadends"),
        ("--par 9 --min-detour 2 --random-links 3", 0, "no level can"),
        ("--par 9 --min-runs 5 --tries 50", 0, "--min-runs"),
        ("--par 9 --min-runs 10", 0, "no level can"),
        ("--par 9.. --rising", 0, "upper end"),
        ("--par 9 --random-links 13", 0, "room for 12 links"),
        ("--par 9 --random-links 1 --move 1,1", 0, "custom moves"),
        ("--par 5 --min-detour 1", 0, "detour"),
        ("--par 9000 --random-deadends 50%", 0, "no level can"),
        ("--par 1 --count 9", 8, "found 8 of 9 levels"),
        ("--par 19 --max-routes 3 --random-deadends 5 --tries 50", 0, "--max-routes"),
        (&format!("{RATCHETS} --goal 22 --par 2"), 0, "--allow-stuck"),
    ] {
        let ran = folder.run(&format!("design {flags}"), "");
        assert!(
            ran.status == Some(1) && ran.out.lines().count() == levels && ran.err.contains(says),
            "{flags}: {ran:?}"
        );
    }
}

#[test]
fn a_format_that_was_meant_for_the_output_is_explained() {
    let folder = Folder::new();
    folder.write("lock.toml", "wheels = 3");
    for line in ["design --par 5", "design lock.toml --par 5", "generate -o table", "solve"] {
        folder.fails(&format!("{line} --format uva"), 1, &["--format sets the format of INPUT"]);
    }
}

#[test]
fn stats_show_stuck_codes_for_one_table_and_for_each_set() {
    let folder = Folder::new();
    folder.ok(&format!("generate {RATCHETS} --goal 22 -o table"));
    let stats = folder.json("info table --stats");
    assert_eq!([&stats["routes"], &stats["stuck"], &stats["reachable"]], [6, 7, 9]);
    let text = folder.ok("info table --stats");
    assert!(
        text.contains("can win from")
            && text.contains("after 3 turns")
            && !text.contains("reachable"),
        "{text}"
    );

    folder.run(
        "generate - -o pack",
        r#"[{"deadends": ["5555"]}, {"start": "1000", "deadends": ["6555"]}, {"goal": "0011"}]"#,
    );
    let sets = &folder.json("info pack --stats")["set_list"];
    assert_eq!(
        [&sets[0]["max_turns"], &sets[1]["reachable"], &sets[2]["routes"], &sets[2]["stuck"]],
        [19, 9999, 2, 0]
    );
    assert!(
        sets[1]["hardest"].as_array().unwrap().contains(&json!("7555"))
            && sets[0].get("stuck").is_none()
    );
}

#[test]
fn generate_notes_a_level_that_is_lost_or_won_already_and_a_target() {
    let levels = r#"[{"name": "lost", "goal": "0001", "deadends": ["0001"]}, {"name": "won", "goal": "0000"}, {"target": "0001"}]"#;
    let ran = Folder::new().run("generate - -o table", levels);
    let notes =
        ["lost: the level cannot be won", "won: the level starts solved", "target is ignored"];
    assert!(ran.status == Some(0) && notes.iter().all(|note| ran.err.contains(note)), "{ran:?}");
}
