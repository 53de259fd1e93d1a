//! `query --append` prints its input back, with the answers as more columns.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::folder::Folder;

const APPEND: &str = "query builtin:classic --append";

#[test]
fn every_row_comes_back_unchanged_with_its_answer_under_the_new_heading() {
    let folder = Folder::new();
    for (text, appended) in [
        ("id,code\n7,0202\n8,\n9,201\n", "id,code,turns\n7,0202,6\n8,,\n9,201,-1\n"),
        ("\u{FEFF}id;code\r\n=1;=\"0009\"\r\n", "\u{FEFF}id;code;turns\r\n=1;=\"0009\";1\r\n"),
        ("code,note\r0009,a\r0202,b", "code,note,turns\r0009,a,1\r0202,b,6\r"),
        // Short rows are filled out.
        ("code,a,b\n0009\n0202,x,y\n,,\n", "code,a,b,turns\n0009,,,1\n0202,x,y,6\n,,,\n"),
        (
            "note,code\r\n\"a\nb\r\n\r\nc\",0009\r\n\" \"\" \",0202\r\n",
            "note,code,turns\r\n\"a\nb\r\n\r\nc\",0009,1\r\n\" \"\" \",0202,6\r\n",
        ),
        (
            "code\tnote\n0009\t\"a\n\nb\"\n0202\t5\"\n\t\n0001\tc\n",
            "code\tnote\tturns\n0009\t\"a\n\nb\"\t1\n0202\t5\"\t6\n\t\t\n0001\tc\t1\n",
        ),
        (
            "Plays\n\nid,code\n1,0009\n\nid,code\n2,0202\n",
            "Plays\n\nid,code,turns\n1,0009,1\n\nid,code,turns\n2,0202,6\n",
        ),
        (
            "| id | code |\n|---|---|\n| a\\|b | 0009 |\n| c | |\n",
            "| id | code | turns |\n|---|---| --- |\n| a\\|b | 0009 | 1 |\n| c | |  |\n",
        ),
        ("note\tcode\n\"a\nb\"\t0009\n", "note\tcode\tturns\n\"a\nb\"\t0009\t1\n"),
        ("id,code\n#1,0009\n# 2,\n#3,\n", "id,code,turns\n#1,0009,1\n# 2,,\n#3,,\n"),
        ("My codes\n\n0009\n", "My codes\n\n0009,1\n"),
        ("id|code\n1|0009\n", "id|code|turns\n1|0009|1\n"),
        ("code\n0009\n\n\"\"\n0202\n", "code,turns\n0009,1\n,\n\"\",\n0202,6\n"),
        ("pin\n9\n", "pin,turns\n9,1\n"),
        ("0009\n0202\n", "0009,1\n0202,6\n"),
        ("id,code\n", "id,code,turns\n"),
        ("", ""),
    ] {
        let ran = folder.run(APPEND, text);
        assert_eq!((ran.status, &*ran.out), (Some(0), appended), "{ran:?}");
    }
}

#[test]
fn a_bad_row_stops_it_or_gets_empty_cells() {
    let folder = Folder::new();
    let text = "code,note\n0009,a\n00x9,b\n0009,c, d\n0202,e\n";
    let ran = folder.run(APPEND, text);
    assert_eq!((ran.status, &*ran.out), (Some(1), "code,note,turns\n0009,a,1\n"));
    let ran = folder.run(&format!("{APPEND} --keep-going"), text);
    assert_eq!(ran.out, "code,note,turns\n0009,a,1\n00x9,b,\n0009,c,, d\n0202,e,6\n");
    assert!(
        ran.status == Some(1) && ran.err.contains("stdin:4: this row has more fields"),
        "{ran:?}"
    );

    let ran = folder.run(APPEND, "| id | code |\n| 1 | 0202 | x |\n");
    assert!(ran.err.contains("more fields than the header"), "{ran:?}");
    assert!(folder.run(APPEND, "code,turns\n").err.contains("two columns named \"turns\""));
    assert!(folder.run(APPEND, "[\"0009\", \"0202\"]").err.contains("stdin:1: "));
    folder.fails(&format!("{APPEND} 0202"), 2, &["no CODE"]);
    folder.fails(&format!("{APPEND} --json"), 2, &["no --json"]);
}

#[test]
fn an_escaped_bar_at_the_end_of_the_headings_closes_nothing() {
    let ran = Folder::new().run(APPEND, "code|a\\|\n0009|x\n");
    assert_eq!(ran.out, "code|a\\||turns\n0009|x|1\n", "{ran:?}");
}

#[test]
fn rows_with_no_known_heading_are_refused_and_not_taken_for_titles() {
    let folder = Folder::new();
    for (text, why) in [
        (
            "name,pin\nann,\nbob,0202\n",
            r#"stdin:1: no column is named "code"; the columns are "name", "pin""#,
        ),
        ("name,pin\nann,202.0\n", "stdin:1: no column"),
        ("ann,0202\nbob,0009\n", "stdin:1: this row has more fields"),
        (&"hello\n".repeat(20_000), "stdin:1: the input contains no codes"),
    ] {
        let ran = folder.run(APPEND, text);
        assert!(ran.status == Some(1) && ran.out.is_empty() && ran.err.contains(why), "{ran:?}");
    }
    let ran = folder.run(&format!("{APPEND} --column pin"), "name,pin\nann,\nbob,0202\n");
    assert_eq!(ran.out, "name,pin,turns\nann,,\nbob,0202,6\n");
}

#[test]
fn a_title_that_may_be_the_heading_of_a_single_column_is_noted() {
    let folder = Folder::new();
    for (text, appended, is_noted) in [
        ("pin\n0202\n", "pin,turns\n0202,6\n", false),
        ("pin\nNA\n0202\n", "pin\nNA,turns\n0202,6\n", true),
        ("pin\n\n0202\n", "pin\n\n0202,6\n", true),
        ("2026 report\ncode\n0202\n", "2026 report\ncode,turns\n0202,6\n", true),
        ("pins, new\n0202\n", "pins, new\n0202,6\n", true),
    ] {
        let ran = folder.run(APPEND, text);
        assert_eq!(ran.out, appended);
        assert_eq!(ran.err.contains("stdin:1: skipped the title"), is_noted, "{ran:?}");
    }
}

#[test]
fn a_code_that_is_spelled_as_its_heading_is_still_a_code() {
    let folder = Folder::new();
    folder.ok("generate --labels CDEO -o table");
    let ran = folder.run("query table --append", "id,code\n1,code\n2,code\nid,code\n3,CCCD\n");
    assert_eq!(ran.out, "id,code,turns\n1,code,4\n2,code,4\nid,code,turns\n3,CCCD,1\n");
    assert_eq!(folder.run("query table --append", "code\ncode\n").out, "code,turns\ncode,4\n");
}

#[test]
fn moves_stay_text_in_one_cell() {
    let folder = Folder::new();
    let moves = r#"[{"name": "-x", "turn": [1, 0], "reversible": false}, {"name": "\"|<", "turn": [0, 1]}]"#;
    folder.write("lock.json", format!(r#"{{"wheels": 2, "moves": {moves}}}"#));
    folder.ok("generate lock.json -o table");
    for (delimiter, cell) in
        [(",", r#""'-x, ""|<+""#), ("\t", r#""'-x, ""|<+""#), ("|", r#"-x, "\|\<+"#)]
    {
        let rows = |rows: &[&[&str]]| -> String {
            rows.iter().map(|row| row.join(delimiter) + "\n").collect()
        };
        let text = rows(&[&["id", "code"], &["1", "11"]]);
        assert_eq!(
            folder.run("query table --append --moves --routes --path --simplest", &text).out,
            rows(&[
                &["id", "code", "turns", "path", "moves", "routes"],
                &["1", "11", "2", "00 10 11", cell, "2"]
            ])
        );
    }
}

#[test]
fn rows_of_many_sets_keep_their_order_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.ok("generate --all-pairs --wheels 2 -o table");
    let gap = |a: u32, b: u32| a.abs_diff(b).min(10 - a.abs_diff(b));
    let mut text = "id,start,target\n".to_owned();
    let mut appended = "id,start,target,turns\n".to_owned();
    for id in 0..60_000 {
        let from = id * 7 % 100;
        let to = id / 3 % 100;
        let (target, turns) = match id % 11 {
            0 => (String::new(), String::new()),
            _ => (
                format!("{to:02}"),
                (gap(from / 10, to / 10) + gap(from % 10, to % 10)).to_string(),
            ),
        };
        text += &format!("{id},{from:02},{target}\n");
        appended += &format!("{id},{from:02},{target},{turns}\n");
    }
    folder.write("rows.csv", text);
    for threads in [1, 2, 7] {
        let line = format!("query table --targets rows.csv --append --threads {threads}");
        assert!(folder.ok(&line) == appended);
    }
}

#[test]
fn each_row_is_answered_before_the_next_is_sent() {
    let folder = Folder::new();
    let mut child =
        folder.command(APPEND).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    for (row, answer) in
        [("id,code\r\n", "id,code,turns"), ("1,0009\r\n", "1,0009,1"), ("2,\r\n", "2,,")]
    {
        child.stdin.as_mut().unwrap().write_all(row.as_bytes()).unwrap();
        assert_eq!(rows.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}
