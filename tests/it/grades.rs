//! Attempts at a level, as moves, codes and text.

use fastrand::Rng;
use lockbase::{Answer, Code, ErrorKind, Generator, Grade, LockBuf, Puzzle, Verdict};
use proptest::prelude::*;

use crate::support::model::{Model, cases};

fn grade(puzzle: &Puzzle, text: &str) -> Grade {
    let file = Generator::new().build([puzzle.clone()]).unwrap();
    file.table().unwrap().grade(puzzle.get_start(), [text]).unwrap()
}

fn figures(grade: &Grade) -> (Verdict, u32, Option<u32>) {
    (grade.verdict, grade.turns, grade.mistake)
}

fn level() -> Puzzle {
    let lock = LockBuf::classic().wrap_each(&[false, true, true, true]).unwrap();
    Puzzle::new(lock).goals(["0028"]).unwrap().deadends(["0100"]).unwrap()
}

/// What the model makes of the codes that some moves showed, with `None` past a wheel's end.
fn expected(
    answers: &[Answer],
    start: Code,
    shown: &[Option<Code>],
) -> (Verdict, u32, Option<u32>) {
    let answer = |code: Code| answers[code.0 as usize];
    if answer(start) == Answer::DeadEnd {
        return (Verdict::DeadEnd, 0, None);
    }
    let mut left = answer(start).turns();
    let mut mistake = None;
    for (turn, code) in (0..).zip(shown) {
        match code.map(answer) {
            None => return (Verdict::Illegal, turn, mistake.or(Some(turn))),
            Some(Answer::DeadEnd) => return (Verdict::DeadEnd, turn, mistake.or(Some(turn))),
            Some(next) => {
                if left.is_none() || next.turns().map(|turns| turns + 1) != left {
                    mistake = mistake.or(Some(turn));
                }
                left = next.turns();
            }
        }
    }
    let turns = shown.len() as u32;
    match left {
        Some(0) if answer(start) == Answer::Turns(turns) => (Verdict::Optimal, turns, mistake),
        Some(0) => (Verdict::Longer, turns, mistake),
        _ => (Verdict::Unfinished, turns, mistake),
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn moves_their_names_and_their_codes_get_the_grade_of_the_model(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let mut model = Model::any(random, 300);
        model.goals.push(random.u64(..model.codes()));
        let answers = model.answers();
        let file = Generator::new().build([model.puzzle()])?;
        let table = file.table()?;
        let lock = table.lock();
        let all_moves: Vec<_> = lock.moves().collect();

        let start = Code(random.u64(..model.codes()));
        let mut moves = Vec::new();
        let mut shown = Vec::new();
        let mut at = Some(start);
        while let Some(code) = at && moves.len() < 30 {
            let hint = table.hint(code)?;
            let play = match hint {
                Some(step) if random.u8(..8) > 0 => step.play,
                None if random.bool() => break,
                _ => all_moves[random.usize(..all_moves.len())],
            };
            at = lock.play(code, play);
            moves.push(play);
            shown.push(at);
        }

        let grade = table.grade(start, moves.iter().copied())?;
        prop_assert_eq!(figures(&grade), expected(&answers, start, &shown));
        let names: Vec<_> = moves.iter().map(|&play| lock.move_name(play).to_string()).collect();
        prop_assert_eq!(&table.grade(start, [names.join(", ").as_str()])?, &grade);
        if at.is_some() {
            let codes = [start].into_iter().chain(shown.into_iter().flatten());
            prop_assert_eq!(&table.grade(start, codes)?, &grade);
        }
    }
}

#[test]
fn text_is_read_as_people_write_it() {
    for text in [
        "4- x2, 3+ x2",
        "4-x2 3+ × 2",
        "['4-', '4-', \"3+\", “3+”]",
        "4-\r\n4-\r\n3+;3+\r\n",
        "(`4−` => `4–`) | {3+ x2}.",
        "`4-` x2 --> 3+ (x2)",
        "0000 0009 0008 0018 0028",
        "\"0009\" -> \"0008\"->0018 → 0028",
        "1. 4-\n2. 4-\n3. 3+\n4. 3+",
        "1) 4- x2\r\n2) 3+ x2\r\n",
        "1. 4- 2. 4-, 3. 3+ x2",
        "(1) 4- x2 (2) 3+ x2",
        "1.4- x2\n1.3+ x2",
        "0: 0000\n1: 0009\n2: 0008\n3: 0018\n4: 0028",
        "- 4-\n  * 4-\n+ 3+\n• 3+",
        "**1.** **4-** x2\n**2**. __3+ x2__",
        "- *0009*, **0008**\n- ***0018 0028.***",
    ] {
        assert_eq!(figures(&grade(&level(), text)), (Verdict::Optimal, 4, None), "{text}");
    }
}

#[test]
fn a_turn_that_is_not_allowed_ends_the_attempt_and_is_explained() {
    for (text, verdict, reason) in [
        ("4-, 5+, 4-", Verdict::Illegal, "\"5+\" is not a move or a code"),
        ("4-, 1-", Verdict::Illegal, "from 0009, 1- pushes a wheel past its end"),
        ("4-, 4+ x1000001", Verdict::Illegal, "the repeat counts add up to more than 1,000,000"),
        ("4-, 4+ x99999999999999999999999", Verdict::Illegal, "the repeat counts add up"),
        ("4- * 2", Verdict::Illegal, "\"*\" is not a move or a code"),
        ("4- - 4-", Verdict::Illegal, "\"-\" is not a move or a code"),
        ("1. 4- 7. 4-", Verdict::Illegal, "\"7\" is not a move or a code"),
        ("1. 4-\n2. turn 4-", Verdict::Illegal, "\"turn\" is not a move or a code"),
        ("0009 0028", Verdict::Illegal, "no move leads from 0009 to 0028"),
        ("0009 009", Verdict::Illegal, "\"009\" is not a move or a code"),
    ] {
        let grade = grade(&level(), text);
        assert_eq!(figures(&grade), (verdict, 1, Some(1)), "{text}");
        assert!(grade.reason.unwrap().starts_with(reason), "{text}");
    }
    let dead = grade(&level(), "4+ 4- 2+ 2-");
    assert_eq!(figures(&dead), (Verdict::DeadEnd, 2, Some(0)));
    assert_eq!(dead.reason.unwrap(), "0100 is a dead end");
}

#[test]
fn an_attempt_is_judged_by_where_it_ends() {
    assert_eq!(figures(&grade(&level(), "")), (Verdict::Unfinished, 0, None));
    assert_eq!(figures(&grade(&level(), "4- x2, 3+ x3")), (Verdict::Unfinished, 5, Some(4)));
    assert_eq!(figures(&grade(&level(), "4- x2, 3+ x3, 3-")), (Verdict::Longer, 6, Some(4)));
}

#[test]
fn names_may_hold_separators_and_look_like_codes() {
    let lock = LockBuf::new(["0123"; 2]).unwrap();
    let lock = lock.add_one_way_move("01", &[1, 0]).unwrap();
    let lock = lock.add_one_way_move("up, twice", &[0, 2]).unwrap();
    let lock = lock.add_one_way_move("up", &[0, 1]).unwrap();
    let puzzle = Puzzle::new(lock).goals(["13"]).unwrap();
    for text in ["01, up, twice, up", "up up, twice x1 01", "01 03 13"] {
        assert_eq!(figures(&grade(&puzzle, text)), (Verdict::Optimal, 3, None), "{text}");
    }
}

#[test]
fn the_numbers_of_a_list_are_told_from_moves_that_are_named_by_numbers() {
    let mut lock = LockBuf::new(["01"; 3]).unwrap();
    for (name, turn) in [("1", [1, 0, 0]), ("2", [0, 1, 0]), ("3", [0, 0, 1])] {
        lock = lock.add_one_way_move(name, &turn).unwrap();
    }
    let puzzle = Puzzle::new(lock).goals(["111"]).unwrap();
    for text in [
        "1. 3\n2. 1\n3. 2",
        "1. 2.\n2. 3.\n3. **1**.",
        "1. 3 2. 2 3. 1",
        "* 1\n* 2\n* 3",
        "1. 2. 3.",
        "1.2.3",
        "3. 1 2",
        "1.\n2.\n3.",
        "(1) (2) (3)",
        "(1).\n(2).\n(3).",
        "(1) (2, 3)",
        "**(1)** -> **(2)** -> (3 x1)",
        "1) 2. 2) 1. 3) 3.",
        "1. (1) 2. (3) 3. (2)",
        "1) (1)\n2) (3)\n3) (2)",
        "(1) -> (2) -> (3)",
        "(1) (3)\n(2)",
        "1)3\n2)1\n3)2",
        "(1) **3**\n(2) `1`\n(3) 2",
        "100. 110 111",
    ] {
        assert_eq!(figures(&grade(&puzzle, text)), (Verdict::Optimal, 3, None), "{text}");
    }
    assert_eq!(grade(&puzzle, "1. 3.").turns, 2);
    assert_eq!(grade(&puzzle, "1*3 2").verdict, Verdict::Illegal);
}

#[test]
fn grading_needs_a_goal_and_a_start_in_the_lock() {
    let file = Generator::new().build([level(), Puzzle::classic()]).unwrap();
    let refusal = |set, start| file.nth_set(set).unwrap().grade(Code(start), ["4+"]).unwrap_err();
    assert_eq!(refusal(1, 0).kind(), ErrorKind::Unsupported);
    assert_eq!(refusal(0, 10_000).kind(), ErrorKind::Invalid);
}
