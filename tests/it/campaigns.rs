//! The level designer's invented links, placed dead ends and rising pars, against the model.

use std::collections::BTreeSet;

use fastrand::Rng;
use lockbase::{Answer, Code, Designer, Generator, LockBuf, Puzzle};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::folder::Folder;
use crate::support::model::{Model, cases};

const PLATES: &str = "--wheels 4 --positions 7 --no-wrap --goal 3333";

fn levels_of(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The model of a level that was designed on `base`.
fn model_of(level: &Puzzle, base: &Model) -> Model {
    let lock = level.lock();
    let mut model = base.clone();
    if base.moves.is_empty() && !lock.has_default_moves() {
        let forward = lock.moves().step_by(2);
        model.moves = forward.map(|play| (lock.offsets(play).unwrap().collect(), true)).collect();
    }
    model.start = level.get_start().0;
    model.goals = level.get_goals().map(|goal| goal.0).collect();
    model.dead = level.get_deadends().map(|code| code.0).collect();
    model
}

fn par_of(model: &Model) -> Answer {
    model.answers()[model.start as usize]
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn every_level_meets_all_its_conditions_in_any_mix(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut base = Model::any(random, 600);
        base.dead.retain(|_| random.u8(..4) == 0);
        let wheels = base.sizes.len() as u32;
        let links = if base.moves.is_empty() && wheels > 1 { random.u32(..=wheels) } else { 0 };
        let room = base.codes().saturating_sub(base.dead.len() as u64 + 4);
        let drawn = random.u64(..=room / 8) * random.u64(..2);
        let placed = random.u64(..30) * random.u64(..3);
        let least = random.u32(1..6);
        let par = least..=least + random.u32(..6);
        let min_detour = random.u32(..3);
        let min_runs = random.u32(..4);
        let keep_start = random.bool();
        let design = Designer::new(base.puzzle(), par.clone())
            .random_links(links)
            .random_deadends(drawn)
            .place_deadends(placed)
            .min_detour(min_detour)
            .min_runs(min_runs)
            .keep_start(keep_start)
            .rising(random.bool())
            .count(3)
            .tries(60)
            .run()
            .unwrap();
        assert_eq!(design.shortfall.is_some(), design.levels.len() < 3);

        for (level, &turns) in design.levels.iter().zip(&design.pars) {
            let model = model_of(level, &base);
            let free = par_of(&Model { dead: BTreeSet::new(), ..model.clone() }).turns().unwrap();
            assert!(par_of(&model) == Answer::Turns(turns) && par.contains(&turns), "{model:?}");
            assert!(turns >= free + min_detour && model.dead.is_superset(&base.dead));
            let more = (model.dead.len() - base.dead.len()) as u64;
            assert!((drawn..=drawn + placed).contains(&more));
            if keep_start {
                assert_eq!((model.start, model.goals.len()), (base.start, 1));
            } else {
                assert!(base.goals.iter().all(|goal| model.goals.contains(goal)));
            }
            let file = Generator::new().build([level.clone()]).unwrap();
            let simplest = file.table().unwrap().simplest_route(Code(model.start));
            assert!(simplest.unwrap().unwrap().runs().count() >= min_runs as usize);
        }
    }
}

#[test]
fn a_campaign_rises_evenly_carries_its_pars_and_is_the_same_on_any_threads() {
    let folder = Folder::new();
    let line =
        format!("design {PLATES} --random-links 5 --par 4..22 --rising --count 37 --name crypt");
    let text = folder.ok(&line);
    for threads in [1, 5] {
        assert!(text == folder.ok(&format!("{line} --threads {threads}")));
    }
    let levels = levels_of(&text);
    assert_eq!(levels.len(), 37);
    for (number, level) in levels.iter().enumerate() {
        assert_eq!(level["name"], format!("crypt-{}", number + 1));
        assert_eq!(level["expected"], 4 + number.div_ceil(2));
    }
    folder.write("levels.jsonl", text);
    folder.ok("solve --check levels.jsonl");
}

#[test]
fn a_rising_par_reaches_both_ends_however_many_levels_there_are() {
    let pars = |par, count| {
        Designer::new(Puzzle::classic(), par).rising(true).count(count).run().unwrap().pars
    };
    assert_eq!(pars(3..=13, 0), [0; 0]);
    assert_eq!(pars(3..=13, 1), [3]);
    assert_eq!(pars(3..=13, 2), [3, 13]);
    assert_eq!(pars(3..=13, 4), [3, 6, 10, 13]);
    assert_eq!(pars(3..=5, 8), [3, 3, 4, 4, 4, 4, 5, 5]);
    assert_eq!(pars(7..=7, 3), [7, 7, 7]);
}

#[test]
fn invented_locks_have_just_the_links_asked_for_and_no_spare_move() {
    let plates = Puzzle::new(LockBuf::new(["01234"; 3]).unwrap().wrap(false));
    for links in 1..=6 {
        let designer = Designer::new(plates.clone().goals(["222"]).unwrap(), 1..=9);
        let levels = designer.random_links(links).count(30).run().unwrap().levels;
        let mut locks = BTreeSet::new();
        for level in levels {
            let lock = level.lock();
            let forward = lock.moves().step_by(2);
            let turns: Vec<Vec<i32>> =
                forward.map(|play| lock.offsets(play).unwrap().collect()).collect();
            let steps: i32 = turns.iter().flatten().map(|offset| offset.abs()).sum();
            let turned = turns.iter().flatten().filter(|&&offset| offset != 0).count();
            assert_eq!((turns.len(), steps as u32, turned as u32), (3, 3 + links, 3 + links));
            assert!((0..3).all(|wheel| turns[wheel][wheel] == 1));
            let diagonal = |first: usize, step: usize| -> i32 {
                (0..3).map(|row| turns[row][(first + step * row) % 3]).product()
            };
            let determinant: i32 =
                (0..3).map(|first| diagonal(first, 1) - diagonal(first, 2)).sum();
            assert_ne!(determinant, 0, "{turns:?}");
            locks.insert(turns);
        }
        assert!(locks.len() >= 10);
    }
}

#[test]
fn invented_lights_have_no_two_buttons_alike_unless_they_must() {
    let lights = |count| Puzzle::new(LockBuf::new(vec!["01"; count]).unwrap());
    let levels = Designer::new(lights(5), 3..=3).random_links(8).count(100).run().unwrap().levels;
    assert_eq!(levels.len(), 100);
    for level in levels {
        let lock = level.lock();
        let lit: BTreeSet<_> = lock.moves().map(|play| lock.play(Code(0), play)).collect();
        assert_eq!(lit.len(), 5);
    }
    assert_eq!(Designer::new(lights(2), 1..=1).random_links(2).run().unwrap().pars, [1]);
}

#[test]
fn placed_dead_ends_make_hard_cases_of_the_classic_problem() {
    let folder = Folder::new();
    let line = "design --keep-start --place-deadends 500 --min-detour 10 --par 12..30 --count 12";
    let text = folder.ok(line);
    assert!(text == folder.ok(&format!("{line} --threads 1")));
    for case in levels_of(&text) {
        let index = |code: &Value| code.as_str().unwrap().parse::<u64>().unwrap();
        let model = Model::classic(case["deadends"].as_array().unwrap().iter().map(index));
        let target = index(&case["goals"][0]);
        let free: i32 = model.digits(target).iter().map(|&at| at.min(10 - at)).sum();
        let turns = model.answers()[target as usize].turns().unwrap();
        assert!(case["start"] == "0000" && model.dead.len() <= 500);
        assert!(case["expected"] == turns && turns >= free as u32 + 10);
    }
}

#[test]
fn each_level_has_the_meta_and_its_own_par_and_a_note_says_which_end_is_ignored() {
    let puzzle = r#"{"start": "0123", "goal": "0001", "expected": 7, "meta": {"stars": 3}}"#;
    let folder = Folder::new();
    for (flags, kept, note) in [
        ("--keep-start", ("start", json!("0123")), "the goal or target is ignored"),
        ("--random-links 2", ("goals", json!(["0001"])), "the start or target is ignored"),
    ] {
        let ran = folder.run(&format!("design - --par 3 {flags}"), puzzle);
        let level = &levels_of(&ran.out)[0];
        assert!(ran.err.contains(note) && level[kept.0] == kept.1, "{ran:?}");
        assert_eq!((&level["meta"], &level["expected"]), (&json!({"stars": 3}), &json!(3)));
    }
}
