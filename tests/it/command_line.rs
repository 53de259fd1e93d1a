//! The command line's contract.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::support::folder::Folder;

const LEVELS: &str = r#"{"name": "cellar", "deadends": ["0001", "0020"]}
{"name": "attic", "deadends": ["9000", "0200"]}
{"name": "<b>\u001b[31m", "wheels": 2, "labels": "ABC", "start": "BB", "goals": ["AA"], "deadends": ["AB"]}
"#;

#[test]
fn the_classic_examples_have_their_known_answers() {
    let folder = Folder::new();
    for (deadends, code, turns) in [
        ("0201,0101,0102,1212,2002", "0202", 6),
        ("8888", "0009", 1),
        ("8887,8889,8878,8898,8788,8988,7888,9888", "8888", -1),
        ("0102,0201", "0202", 6),
        ("0000", "0000", -1),
        ("0123", "0123", -1),
    ] {
        folder.ok(&format!("generate --deadends {deadends} -o table"));
        assert_eq!(folder.ok(&format!("query table {code}")), format!("{code}\t{turns}\n"));
        assert_eq!(
            folder.ok(&format!("solve --deadends {deadends} --target {code}")),
            format!("{code}\t{turns}\n")
        );
    }
}

#[test]
fn answers_print_as_columns_or_json() {
    let folder = Folder::new();
    assert_eq!(
        folder.ok("query builtin:classic 0028 0201 --path --moves"),
        "0028\t4\t0000 0009 0008 0018 0028\t4- x2, 3+ x2\n0201\t-1\t\t\n"
    );
    assert_eq!(
        folder.ok("query builtin:classic 0202 0201 --json"),
        "{\"code\":\"0202\",\"turns\":6}\n{\"code\":\"0201\",\"turns\":-1,\"reason\":\"dead-end\"}\n"
    );
    assert_eq!(
        folder.json("solve --target 0002 --path --moves"),
        json!({
            "code": "0002", "turns": 2, "path": ["0000", "0001", "0002"], "moves": ["4+", "4+"],
            "name": "default", "expanded": 1
        })
    );
    assert_eq!(folder.json("solve --deadends 0000 --target 0002")["reason"], "unreachable");
    assert_eq!(folder.ok("solve --start 0300 --goal 0000 --goal 0500 --moves"), "0300\t2\t2+ x2\n");
}

#[test]
fn a_long_stream_prints_what_single_queries_do_on_any_labels() {
    let folder = Folder::new();
    for flags in [
        "--positions 10",
        "--positions 36 --wheels 3",
        "--labels aé甲🔑 --wheels 5",
        "--positions 2 --wheels 17",
    ] {
        folder.ok(&format!("generate {flags} -o table"));
        let file = lockbase::TableFile::read(folder.path("table")).unwrap();
        let table = file.table().unwrap();
        let lines = table
            .answers()
            .unwrap()
            .map(|(code, turns)| (table.lock().format(code), turns.unwrap()));
        let (codes, answers): (String, String) =
            lines.map(|(code, turns)| (format!("{code}\n"), format!("{code}\t{turns}\n"))).unzip();
        assert!(folder.run("query table", &codes.repeat(3)).out == answers.repeat(3), "{flags}");
    }
}

#[test]
fn query_answers_each_line_before_it_gets_the_next() {
    let folder = Folder::new();
    folder.ok("generate --wheels 1 -o table");
    let mut child =
        folder.command("query table").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("7\n", "7\t3"), ("1\r\n", "1\t1"), ("2\r", "2\t2"), ("\"5\"\n", "5\t5")]
    {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_common_slip_is_told_what_to_do_instead() {
    let folder = Folder::new();
    folder.ok("generate -o table --deadends 0001");
    folder.fails("solve table", 1, &["a table file", "`lockbase query`"]);
    folder.fails("solve --deadends 0201 0202", 1, &["0202", "--target"]);
    folder.fails(
        "query table --from 0005 0202",
        1,
        &["from its start, 0000", "--all-pairs", "solve --start"],
    );
    let query = folder.command("query table").arg("0002\n").output().unwrap();
    assert_eq!(query.stdout, b"0002\t4\n");
    assert_eq!(lockbase::LockBuf::classic().as_lock().parse("0002\r\n"), Ok(lockbase::Code(2)));
}

#[test]
fn query_stops_at_a_bad_line_unless_told_to_keep_going() {
    let folder = Folder::new();
    for (flags, out) in [("", "0001\t1\n"), (" --keep-going", "0001\t1\nerror\n0002\t2\n")] {
        let ran = folder.run(&format!("query builtin:classic{flags}"), "0001\n00x1\n0002\n");
        assert!(
            ran.status == Some(1) && ran.out == out && ran.err.contains("stdin:2: \"00x1\""),
            "{ran:?}"
        );
    }
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_the_program_quietly() {
    let ran = Folder::new()
        .shell("yes 0202 | lockbase query builtin:classic | head -1; exit ${PIPESTATUS[1]}");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (Some(0), "0202\t6\n", ""));
}

#[test]
fn bad_data_exits_with_1_and_bad_usage_with_2() {
    let folder = Folder::new();
    folder.write("text", "0001\n");
    folder.write("empty", "");
    folder.write("levels.jsonl", LEVELS);
    folder.fails("query builtin:classic 02O1", 1, &["\"O\" on wheel 3"]);
    folder.fails("query missing 0000", 1, &["missing: "]);
    folder.fails("query text 0000", 1, &["not a lockbase table"]);
    folder.fails("info empty", 1, &["empty"]);
    folder.fails("info builtin:nope", 1, &["classic"]);
    folder.fails("pick builtin:classic --turns 99", 1, &["hardest code takes 20"]);
    folder.fails(
        "generate --goal 0001 --goal 0002 --layout compact -o table",
        1,
        &["several goals"],
    );
    for line in [
        "generate",
        "generate --positions 37 -o table",
        "generate --all-pairs --every 1 -o table",
        "generate --all-pairs --goal 0001 -o table",
        "generate levels.jsonl --all-pairs -o table",
        "solve",
        "export builtin:classic -o table.txt",
        "pick builtin:classic --turns 5..2",
    ] {
        folder.fails(line, 2, &["error"]);
    }
}

#[test]
fn a_set_is_chosen_by_name_or_by_its_dead_ends() {
    let folder = Folder::new();
    folder.write("levels.jsonl", LEVELS);
    let report = folder.json("generate levels.jsonl -o pack");
    assert_eq!(report, json!({"sets": 3, "classes": 2, "bytes": folder.read("pack").len()}));
    assert_eq!(folder.ok("query pack --set attic 8000"), "8000\t4\n");
    assert_eq!(folder.ok("query pack --deadends 0010,0008 0020"), "0020\t4\n");
    assert_eq!(folder.ok("query pack --deadends ab BB"), "BB\t2\n");
    folder.fails("query pack 0000", 1, &["cellar", "attic", "--set"]);
    let rows = folder.run("query pack", "room,code\nattic,0001\n");
    assert!(rows.err.ends_with("pass --set-column NAME\n"), "{rows:?}");
    folder.fails("query pack --set loft 0000", 1, &["no set named \"loft\"", "cellar"]);
    folder.fails("query pack --deadends 0010,0007 0000", 1, &["no table for these dead ends"]);
    folder.write("cellar.txt", "0005\n");
    folder.fails(
        "generate levels.jsonl cellar.txt -o pack",
        1,
        &["\"cellar\"", "levels.jsonl:1", "cellar.txt"],
    );
    assert_eq!(folder.json("info pack")["set_list"][2]["par"], 2);
}

#[test]
fn every_and_all_pairs_answer_any_small_set_and_any_start() {
    let folder = Folder::new();
    folder.ok("generate --every 1 -o every");
    assert_eq!(folder.json("info every")["classes"], 127);
    assert_eq!(folder.ok("query every --deadends 0900 0800"), "0800\t4\n");
    assert_eq!(folder.ok("query every --deadends [] 0800"), "0800\t2\n");
    folder.fails("query every 0000", 1, &["--deadends"]);
    folder.ok("generate --all-pairs --deadends 4551,7115 -o pairs");
    assert_eq!(folder.ok("query pairs --from 1740 9488"), "9488\t11\n");
    folder.fails("query pairs 0000", 1, &["--from"]);
}

#[test]
fn names_from_users_stay_text() {
    let folder = Folder::new();
    folder.write("levels.jsonl", LEVELS);
    folder.ok("generate levels.jsonl -o pack");
    let name = "<b>\u{1b}[31m";
    assert_eq!(folder.json(&format!("info pack --set {name}"))["name"], name);
    folder.ok(&format!("plot pack --set {name} -o plot.svg"));
    let svg = String::from_utf8(folder.read("plot.svg")).unwrap();
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
    for shown in [svg, folder.ok("info pack"), folder.run("query pack 0000", "").err] {
        assert!(shown.contains("\\u{1b}[31m") && !shown.contains('\u{1b}'));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_is_shown_no_character_that_reorders_text() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        "wheels = 1\nlabels = \"a\u{202E}\"\n[[moves]]\nname = \"x\u{2066}\"\nturn = [1]",
    );
    folder.ok("generate a.toml -o table");
    assert_eq!(folder.ok("pick table --turns 1 --moves"), "\u{202E}\t1\tx\u{2066}+\n");
    // Without --quiet, the terminal may also be shown a frame of the spinner.
    let shown =
        folder.shell(r#"script -qec "$0 pick table --turns 1 --moves --quiet" /dev/null"#).out;
    assert_eq!(shown, "\\u202e\t1\tx\\u2066+\r\n");
}

#[test]
fn info_and_export_agree_with_query() {
    let folder = Folder::new();
    let info = folder.json("info builtin:classic");
    let expected = json!({"sets": 1, "classes": 1, "codes": 10_000, "layout": "dense", "deadends": 5, "reachable": 9995, "max_turns": 20});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&info[key], value));
    assert_eq!(info["histogram"][1], 8);

    let answers = folder
        .run(
            "query builtin:classic",
            &(0..10_000).map(|code| format!("{code:04}\n")).collect::<String>(),
        )
        .out;
    folder.ok("export builtin:classic -o all.csv");
    assert!(
        folder.read("all.csv") == format!("code,turns\n{}", answers.replace('\t', ",")).as_bytes()
    );
    folder.ok("export builtin:classic -o all.npy");
    let cells = answers.lines().map(|line| line[5..].parse::<i8>().unwrap() as u8);
    assert!(folder.read("all.npy")[128..].iter().copied().eq(cells));
}

#[test]
fn a_large_lock_plots_its_histogram_and_refuses_to_be_listed() {
    let folder = Folder::new();
    folder.ok("generate --wheels 16 -o table");
    assert!(folder.run("plot table -o plot.svg", "").err.contains("only the histogram"));
    assert!(String::from_utf8(folder.read("plot.svg")).unwrap().contains("80 turns: 1 code"));
    folder.fails("pick table --turns 3", 1, &["too large"]);
    folder.fails("export table -o all.npy", 1, &["too large"]);
}

#[test]
fn every_subcommand_has_an_example_in_its_help() {
    for name in [
        "generate",
        "query",
        "solve",
        "info",
        "verify",
        "pick",
        "design",
        "plot",
        "export",
        "bench",
        "completions",
    ] {
        assert!(
            Folder::new().ok(&format!("{name} --help")).contains(&format!("\n  lockbase {name} "))
        );
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_subcommands_flags_and_their_values() {
    let script = r#"source <(lockbase completions bash)
        completions() { COMP_WORDS=(lockbase "$@"); COMP_CWORD=$#; _lockbase lockbase "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"; }
        completions gen
        completions query --keep
        completions solve --method bi"#;
    let ran = Folder::new().shell(script);
    assert_eq!(ran.out, "generate\n--keep-going\nbidirectional\n", "{ran:?}");
}
