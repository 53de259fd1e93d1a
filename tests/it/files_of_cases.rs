//! `solve` and `generate` on files of cases, and locks given by flags.

use serde_json::json;

use crate::support::folder::Folder;

const CASES: &str = r#"[{"name": "near", "deadends": ["0001"], "target": "0002", "expected": 4},
{"deadends": ["0000"], "target": "0002", "expected": -1},
{"target": "0005", "expected": 4}]"#;

#[test]
fn every_case_is_answered_in_order_and_checked_against_what_it_expects() {
    let folder = Folder::new();
    let ran = folder.run("solve - --check", CASES);
    assert_eq!((ran.status, &*ran.out), (Some(1), "0002\t4\n0002\t-1\n0005\t5\n"));
    assert!(
        ran.err.contains("stdin:3: stdin-3: expected 4, found 5") && !ran.err.contains("near"),
        "{ran:?}"
    );
    assert!(ran.err.contains("stdin:2: the start 0000 is itself a listed dead end"));
    assert_eq!(folder.run("solve -", CASES).status, Some(0));
    assert_eq!(folder.run("solve - --check", &CASES.replace("0005", "0004")).status, Some(0));
    folder.fails("solve builtin:gears --check", 1, &["no expected answers"]);
}

#[test]
fn uva_input_is_read_by_its_counts() {
    let folder = Folder::new();
    let text = "2\n8 0 5 6\n8 0 5 8\n1\n8 0 5 7\n\n0 0 0 0\n5 3 1 7\n0\n";
    assert_eq!(folder.run("solve - --format uva", text).out, "8058\t4\n5317\t12\n");
    for wrong in [text.replacen('2', "3", 1), text.replacen('2', "1", 1), text.replace("5 3", "53")]
    {
        assert_eq!(folder.run("solve - --format uva", &wrong).status, Some(1), "{wrong}");
    }
}

#[test]
fn format_list_settles_a_doubt() {
    let folder = Folder::new();
    folder.write("list", "2\n0120\n0007\n");
    folder.fails("generate list -o table", 1, &["list:1: ", "count", "--format list"]);
    folder.ok("generate list --format list -o table");
    assert_eq!(folder.ok("query table 0002 0120"), "0002\t-1\n0120\t-1\n");
}

#[test]
fn cases_and_the_values_of_a_set_column_become_sets() {
    let folder = Folder::new();
    let names = |line: &str, input: &str| {
        assert_eq!(folder.run(&format!("generate - -o table{line}"), input).status, Some(0));
        let sets = folder.json("info table")["set_list"].as_array().unwrap().clone();
        json!(sets.iter().map(|set| json!([set["name"], set["deadends"]])).collect::<Vec<_>>())
    };
    assert_eq!(names("", CASES), json!([["near", 1], ["stdin-2", 1], ["stdin-3", 0]]));
    assert_eq!(names("", "set,code\nb,1\na,2\nb,3\nb,0004\n"), json!([["b", 3], ["a", 1]]));
    assert_eq!(
        names(" --set-column Room", "room\tcode\n1\t0001\n2\t0002\n"),
        json!([["1", 1], ["2", 1]])
    );
    assert!(
        folder
            .run("generate - -o table --set-column room", "id,code\n1,0001\n")
            .err
            .contains("no column is named \"room\"")
    );
}

#[test]
fn a_linked_lock_fits_on_one_line() {
    let folder = Folder::new();
    let lock = "--positions 5 --no-wrap --move 1,1,0 --move -1,0,1 --start 200";
    assert_eq!(folder.ok(&format!("solve {lock} --goal 44*,222")), "200\t4\n");
    assert_eq!(
        folder.ok(&format!("solve {lock} --target 101 --target 310 --one-way")),
        "101\t1\n310\t1\n"
    );
    folder.fails("solve --move 1,1 --move 1 --target 00", 1, &["--move: ", "1 offsets"]);
    folder.fails("solve --one-way --target 0001", 1, &["--one-way: "]);
    folder.fails("solve --wheels 9 --goal 1********", 1, &["65536 goals"]);
    assert!(folder.run("solve - --target 0001", "moves = []").err.contains("moves is empty"));
}

#[test]
fn a_built_in_is_a_puzzle_too() {
    let folder = Folder::new();
    assert_eq!(folder.ok("solve builtin:classic --target 0202"), "0202\t6\n");
    assert_eq!(folder.ok("solve builtin:gears"), "527\t14\n");
    assert_eq!(folder.json("bench builtin:bolts --queries 5")["codes"], 625);
    folder.fails("solve builtin:gears --wheels 4", 1, &["its own lock"]);
}

#[test]
fn every_skipped_row_is_noted_with_its_line() {
    let folder = Folder::new();
    for (text, lines) in [
        ("target\n0001\n\"\"\n0002\n\n0003\n", [3, 5]),
        ("id,target\n1,\n2,0001\n3,0002\n,\n5,0003\n", [2, 5]),
    ] {
        let ran = folder.run("query builtin:classic", text);
        assert_eq!(ran.out, "0001\t1\n0002\t2\n0003\t3\n");
        assert!(
            lines.iter().all(|line| ran.err.contains(&format!("stdin:{line}: skipped this row"))),
            "{ran:?}"
        );
    }
}

#[test]
fn a_table_may_have_16384_columns() {
    let row = |cell: &str, last: &str| format!("{}{last}\n", format!("{cell},").repeat(16_383));
    let text = row("a rather long heading", "code") + &row("1999", "0001") + &row("2000", "0002");
    assert_eq!(Folder::new().run("query builtin:classic", &text).out, "0001\t1\n0002\t2\n");
}

#[test]
fn check_counts_answers_and_names_the_target_that_differs() {
    let folder = Folder::new();
    let ran = folder.run("solve - --check", r#"{"target": ["0001", "0003"], "expected": [1, 4]}"#);
    assert!(
        ran.err.contains("expected 4, found 3, for 0003") && ran.err.contains("1 of 2 answers"),
        "{ran:?}"
    );
    let ran = folder.run("solve - --check", r#"{"target": ["0001", "0003"], "expected": 1}"#);
    assert!(ran.status == Some(1) && ran.err.contains("1 answer, for 2 targets"), "{ran:?}");
}

#[test]
fn query_reads_back_every_set_name_that_export_wrote() {
    let folder = Folder::new();
    let names = [
        "a",
        " a",
        "a ",
        "a\"b",
        "a\"\"b",
        "\"a\"",
        "a,b",
        "a\\b",
        "=x",
        "'=x",
        "''=x",
        "'a",
        "-",
        " +1",
        "@",
        "# a",
        "#",
        "```",
        "a\nb",
        "c\r\nd",
        "e\rf",
        "\ta",
        "set",
        "\u{A0}a",
        "\u{FEFF}a",
        " ",
        "a\n\nb",
    ];
    let sets: Vec<_> = names.iter().map(|name| json!({"name": name, "wheels": 1})).collect();
    folder.write("sets.json", json!(sets).to_string());
    folder.ok("generate sets.json -o table");
    folder.ok("export table -o all.csv");
    let answers = folder.ok("query table --targets all.csv --json");
    let set_of = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["set"].clone();
    let found: Vec<_> = answers.lines().map(set_of).collect();
    assert_eq!(found, names.iter().flat_map(|name| [name; 10]).copied().collect::<Vec<_>>());
}

#[test]
fn a_quoted_set_name_keeps_its_spaces_and_quotes_on_every_row() {
    let folder = Folder::new();
    for delimiter in [",", "\t"] {
        let rows = ["set,code", r#"" a ",0001"#, "a,0002", r#""b""c",0003"#, r#""b""""c",0004"#];
        let again = [r#"" a ",0005"#, r#""b""c",0006"#, r#""b""c",0007"#, " a ,0008"];
        let text = [&rows[..], &again].concat().join("\n").replace(',', delimiter) + "\n";
        assert_eq!(folder.run("generate - -o table", &text).status, Some(0));
        let sets = folder.json("info table")["set_list"].as_array().unwrap().clone();
        let sets: Vec<_> = sets.iter().map(|set| json!([set["name"], set["deadends"]])).collect();
        assert_eq!(json!(sets), json!([[" a ", 2], ["a", 2], ["b\"c", 3], ["b\"\"c", 1]]));
    }
}

#[test]
fn a_set_name_is_the_same_with_or_without_quotes_and_padding() {
    let folder = Folder::new();
    for delimiter in [",", "\t", "|"] {
        let text = "set,code\n\"a¦b\" ,0001\n\"a¦b\",0002\n a¦b ,0003\n\"a¦b\"  ,0004\nc,0005\n";
        let text = text.replace(',', delimiter);
        assert_eq!(folder.run("generate - -o table", &text).status, Some(0));
        let sets = folder.json("info table")["set_list"].as_array().unwrap().clone();
        let sets: Vec<_> = sets.iter().map(|set| json!([set["name"], set["deadends"]])).collect();
        assert_eq!(json!(sets), json!([["a¦b", 4], ["c", 1]]), "{text}");
    }
}

#[test]
fn records_under_any_name_are_read_with_column_and_obey_their_sets() {
    let folder = Folder::new();
    let records = r#"[{"pin": "0001", "set": "a"}, {"pin": 9, "set": "b"}]"#;
    assert!(folder.run("generate - -o table", records).err.contains("--column"));
    assert_eq!(folder.run("generate - -o table --column pin", records).status, Some(0));
    let puzzle = r#"{"positions": 7, "deadends": "0001", "target": "0006"}"#;
    assert_eq!(folder.run("solve - --column deadends", puzzle).out, "0006\t1\n");
    let asked = r#"{"set": "a", "code": "0001"} {"set": "b", "code": "0001"}"#;
    assert_eq!(folder.run("query table", asked).out, "0001\t-1\n0001\t1\n");
    let ran = folder.run("query table --keep-going", &format!(r#"{{"code": "0002"}} {asked}"#));
    assert_eq!(ran.out, "error\n0001\t-1\n0001\t1\n");
}

#[test]
fn a_chosen_format_is_not_second_guessed() {
    let folder = Folder::new();
    for (text, format, says) in [
        ("deadends = [0001]", "toml", "not valid TOML"),
        ("deadends = [0001]", "json", "not valid JSON at column 1"),
        (r#"{"deadends": []}"#, "csv", "is not a code"),
    ] {
        assert_eq!(folder.run("solve - --target 0002", text).status, Some(0));
        let ran = folder.run(&format!("solve - --target 0002 --format {format}"), text);
        assert!(ran.status == Some(1) && ran.err.contains(says), "{ran:?}");
    }
}
