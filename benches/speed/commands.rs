//! Whole commands, from start to exit, beside a standard tool that touches the same bytes.

use std::fmt::Write;

use lockbase::{Code, Generator, LockBuf, Puzzle, Table};

use crate::inputs::{five_percent, lock, scattered, targets};
use crate::report::Report;
use crate::report::Target::{self, Faster, Noted, Within};
use crate::shell::Folder;

pub fn all() -> String {
    let (folder, mut report) = (Folder::new(), Report::default());
    let letters: String = ('\u{4E00}'..).take(200).collect();
    let save = |name, puzzle| {
        Generator::new().save([puzzle], folder.path(name)).unwrap();
        lockbase::TableFile::read(folder.path(name)).unwrap()
    };
    let classic = save(
        "classic",
        lockbase::builtin("classic").unwrap().table().unwrap().to_puzzle().unwrap(),
    );
    let six = save("six", five_percent(lock(6, 10)));
    let eight = save("eight", five_percent(lock(8, 10)));
    let wide = save("wide", Puzzle::new(LockBuf::new([&letters; 3]).unwrap()));
    let [classic, six, eight, wide] =
        [&classic, &six, &eight, &wide].map(|file| file.table().unwrap());

    for (name, line, target) in [
        ("`verify`, 10^8 codes", "verify eight", Within(1.0)),
        ("the same, 1 thread", "verify eight --threads 1", Noted),
        ("`info`", "info eight", Within(1.0)),
        ("`pick`", "pick eight --turns 15..25 --count 100", Within(1.0)),
    ] {
        report.compare(
            name,
            "`md5sum`",
            1,
            target,
            [folder.work(format!("lockbase {line}")), folder.work("md5sum eight")],
        );
    }
    let works = [
        "lockbase export eight -o all.npy",
        "md5sum eight && dd if=eight of=copy bs=1M conv=fsync",
    ];
    report.compare(
        "`export` to `.npy`",
        "`md5sum` and a synced copy",
        1,
        Within(1.0),
        works.map(|line| folder.work(line)),
    );

    let mut read = |name: &str,
                    (file, table): (&str, &Table<'_>),
                    head: &str,
                    row: &dyn Fn(usize, Code) -> String,
                    target: Target| {
        let (mut text, mut expected) = (head.to_owned(), String::new());
        for (number, code) in
            targets(table.lock().codes(), if file == "wide" { 1_000_000 } else { 10_000_000 })
                .into_iter()
                .enumerate()
        {
            writeln!(text, "{}", row(number, code)).unwrap();
            if number < 100_000 {
                writeln!(
                    expected,
                    "{}\t{}",
                    table.lock().format(code),
                    table.turns(code).map_or(-1, i64::from)
                )
                .unwrap();
            }
        }
        folder.write("in", text);
        let query = format!("lockbase query {file} --targets in");
        assert!(folder.output(&query).starts_with(expected.as_bytes()));
        report.compare(
            name,
            "cut on the input",
            1,
            target,
            [folder.work(query), folder.work("cut -c1-2 in")],
        );
    };
    read(
        "`query`, 10 million lines",
        ("classic", &classic),
        "",
        &|_, code| format!("{:04}", code.0),
        Faster(1.5),
    );
    read(
        "without their zeros",
        ("classic", &classic),
        "",
        &|_, code| code.0.to_string(),
        Within(2.0),
    );
    read(
        "in a CSV column",
        ("classic", &classic),
        "id,code\n",
        &|id, code| format!("{id},{:04}", code.0),
        Within(3.0),
    );
    read("of 8 wheels", ("eight", &eight), "", &|_, code| format!("{:08}", code.0), Within(1.0));
    read(
        "a million, with 200 non-ASCII labels",
        ("wide", &wide),
        "",
        &|_, code| wide.lock().format(code).to_string(),
        Within(3.0),
    );

    for (file, table) in [("classic", classic), ("six", six)] {
        let (lock, codes) = (table.lock(), targets(table.lock().codes(), 1_000_000));
        folder.write(
            "in",
            codes.iter().map(|&code| format!("{}\n", lock.format(code))).collect::<String>(),
        );
        for (flag, most) in [("--path", 1.0), ("--moves", 2.0), ("--json", 1.0)] {
            let query = format!("lockbase query {file} --targets in {flag}");
            let output = String::from_utf8(folder.output(&query)).unwrap();
            let has_answer = |(line, &code): (&str, &Code)| {
                let turns = table.turns(code).map_or(-1, i64::from);
                line.contains(&format!("\t{turns}\t"))
                    || line.contains(&format!("\"turns\":{turns}"))
            };
            assert!(
                output.lines().count() == codes.len()
                    && output.lines().zip(&codes).step_by(97).all(has_answer)
            );
            folder.write("out", output);
            let target = if file == "classic" { Within(most) } else { Noted };
            report.compare(
                &format!("a million `{flag}`, {lock}"),
                "cut on the output",
                1,
                target,
                [folder.work(query), folder.work("cut -c1-2 out")],
            );
        }
    }
    many_sets(&folder, &mut report);
    report.finish()
}

fn many_sets(folder: &Folder, report: &mut Report) {
    Generator::new()
        .save((0..5000).map(|seed| scattered(lock(4, 10), 500, seed)), folder.path("pack"))
        .unwrap();
    let pairs = targets(50_000_000, 10_000_000)
        .into_iter()
        .map(|Code(pair)| (pair as usize / 10_000, pair % 10_000));
    let rows: String =
        pairs.clone().map(|(set, code)| format!("{},{code:04}\n", set + 1)).collect();
    folder.write("in", format!("set,code\n{rows}"));
    let (file, query) = (
        lockbase::TableFile::read(folder.path("pack")).unwrap(),
        "lockbase query pack --targets in",
    );
    let answer = |(set, code)| {
        format!(
            "{code:04}\t{}\n",
            file.nth_set(set).unwrap().turns(Code(code)).map_or(-1, i64::from)
        )
    };
    assert!(
        folder
            .output(query)
            .starts_with(pairs.take(100_000).map(answer).collect::<String>().as_bytes())
    );
    report.compare(
        "10 million rows over 5,000 sets",
        "cut on the input",
        1,
        Within(5.0),
        [folder.work(query), folder.work("cut -c1-2 in")],
    );
}
