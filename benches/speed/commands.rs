//! Whole commands, from start to exit, beside a standard tool that touches the same bytes.

use std::fmt::Write;

use lockbase::{Code, Generator, LockBuf, Puzzle, Table, TableFile};

use crate::inputs::{five_percent, linked, lock, scattered, targets};
use crate::report::{Report, Row};
use crate::shell::Folder;

/// The answers to this many lines of a long input are checked.
const CHECKED: usize = 100_000;

pub fn all() -> Vec<Row> {
    let mut commands = Commands { folder: Folder::new(), report: Report::default() };
    let classic = lockbase::builtin("classic").unwrap().table().unwrap().to_puzzle().unwrap();
    let letters: String = ('\u{4E00}'..).take(200).collect();
    let files = [
        commands.save("classic", classic),
        commands.save("six", five_percent(lock(6, 10))),
        commands.save("eight", five_percent(lock(8, 10))),
        commands.save("linked", linked()),
        commands.save("wide", Puzzle::new(LockBuf::new([&letters; 3]).unwrap())),
    ];
    let [classic, six, eight, linked, wide] = files.each_ref().map(|file| file.table().unwrap());

    commands.whole_table();
    commands.checked_query();
    let many = 10_000_000;
    commands.query(
        "`query`, 10 million lines, classic lock",
        &classic,
        many,
        "",
        |_, Code(code)| format!("{code:04}"),
    );
    commands.query("`query`, without leading zeros", &classic, many, "", |_, Code(code)| {
        code.to_string()
    });
    commands.query(
        "`query`, 10 million CSV rows, classic lock",
        &classic,
        many,
        "id,code\n",
        |id, Code(code)| format!("{id},{code:04}"),
    );
    commands.query("`query`, 10 million lines, 8 wheels", &eight, many, "", |_, Code(code)| {
        format!("{code:08}")
    });
    commands.query(
        "`query`, a million lines, 200 non-ASCII labels",
        &wide,
        1_000_000,
        "",
        |_, code| wide.lock().format(code).to_string(),
    );
    commands.longer_lines(&classic, "4 wheels", &["--path", "--moves", "--json"]);
    commands.longer_lines(&six, "6 wheels", &["--path", "--moves", "--json"]);
    commands.longer_lines(&linked, "7 linked wheels", &["--path", "--moves"]);
    commands.many_sets();
    commands.report.finish()
}

struct Commands {
    folder: Folder,
    report: Report,
}

impl Commands {
    /// The set is named as its file is.
    fn save(&self, name: &str, puzzle: Puzzle) -> TableFile<Vec<u8>> {
        Generator::new().save([puzzle.name(name)], self.folder.path(name)).unwrap();
        TableFile::read(self.folder.path(name)).unwrap()
    }

    fn compare(&mut self, name: &str, line: &str, peer: &str, peers_line: &str) {
        self.report.compare(name, peer, 1, [self.folder.work(line), self.folder.work(peers_line)]);
    }

    fn whole_table(&mut self) {
        for (name, line) in [
            ("`verify`, 100 million codes", "lockbase verify eight"),
            ("`verify`, on 1 thread", "lockbase verify eight --threads 1"),
            ("`info`, 100 million codes", "lockbase info eight"),
            ("`pick`, 100 million codes", "lockbase pick eight --turns 15..25 --count 100"),
        ] {
            self.compare(name, line, "`md5sum`", "md5sum eight");
        }
        self.compare(
            "`export`, 100 million codes to `.npy`",
            "lockbase export eight -o all.npy",
            "`md5sum` and a synced copy",
            "md5sum eight && dd if=eight of=copy bs=1M conv=fsync",
        );
    }

    /// The time of one query is nearly all in checking the table's cells.
    fn checked_query(&mut self) {
        self.folder.output("lockbase generate --wheels 9 --layout dense -o nine");
        let query = "lockbase query nine 555555555";
        assert_eq!(self.folder.output(query), b"555555555\t45\n");
        self.compare("`query`, one code in a table of 1 GB", query, "`cksum`", "cksum nine");
        std::fs::remove_file(self.folder.path("nine")).unwrap();
    }

    /// Plain answers to `count` lines below a `heading`. `line` writes one from its number and
    /// code.
    fn query(
        &mut self,
        name: &str,
        table: &Table<'_>,
        count: usize,
        heading: &str,
        line: impl Fn(usize, Code) -> String,
    ) {
        let codes = targets(table.lock().codes(), count);
        let mut text = heading.to_owned();
        for (number, &code) in codes.iter().enumerate() {
            writeln!(text, "{}", line(number, code)).unwrap();
        }
        self.folder.write("in", text);
        let query = format!("lockbase query {} --targets in", table.name());
        let expected: String = codes[..CHECKED].iter().map(|&code| answer(table, code)).collect();
        assert!(self.folder.output(&query).starts_with(expected.as_bytes()));
        self.compare(name, &query, "`cut` on the input", "cut -c1-2 in");
    }

    /// Routes and JSON, whose output is far longer than their input. `--moves` traces the same
    /// routes as `--path`, and so has the same peer.
    fn longer_lines(&mut self, table: &Table<'_>, about: &str, flags: &[&str]) {
        let lock = table.lock();
        let codes = targets(lock.codes(), 1_000_000);
        let text: String = codes.iter().map(|&code| format!("{}\n", lock.format(code))).collect();
        self.folder.write("in", text);
        for &flag in flags {
            let query = format!("lockbase query {} --targets in {flag}", table.name());
            let output = String::from_utf8(self.folder.output(&query)).unwrap();
            assert_eq!(output.lines().count(), codes.len());
            for (line, &code) in output.lines().zip(&codes).step_by(97) {
                assert!(line.contains(&part_of_line(table, code, flag)), "{line}");
            }
            let mut peer = "`cut` on the output of `--path`";
            if flag != "--moves" {
                peer = "`cut` on the output";
                self.folder.write("out", output);
            }
            let name = format!("`query {flag}`, a million lines, {about}");
            self.compare(&name, &query, peer, "cut -c1-2 out");
        }
    }

    fn many_sets(&mut self) {
        let set_name = |set: u64| format!("level-{set:04}");
        let sets = (0..5000).map(|set| scattered(lock(4, 10), 500, set).name(set_name(set)));
        Generator::new().save(sets, self.folder.path("pack")).unwrap();
        let file = TableFile::read(self.folder.path("pack")).unwrap();
        let mut text = "set,code\n".to_owned();
        let mut expected = String::new();
        for (number, Code(pair)) in targets(50_000_000, 10_000_000).into_iter().enumerate() {
            let set = pair / 10_000;
            let code = pair % 10_000;
            writeln!(text, "{},{code:04}", set_name(set)).unwrap();
            if number < CHECKED {
                expected += &answer(&file.nth_set(set as usize).unwrap(), Code(code));
            }
        }
        self.folder.write("in", text);
        let query = "lockbase query pack --targets in";
        assert!(self.folder.output(query).starts_with(expected.as_bytes()));
        let name = "`query`, 10 million rows over 5,000 sets";
        self.compare(name, query, "`cut` on the input", "cut -c1-2 in");

        let query = "lockbase query pack --targets in --append";
        let output = String::from_utf8(self.folder.output(query)).unwrap();
        let answers = output.lines().skip(1).map(|row| row.split_once(',').unwrap().1);
        assert!(answers.take(CHECKED).eq(expected.replace('\t', ",").lines()));
        let name = "`query --append`, 10 million rows over 5,000 sets";
        self.compare(name, query, "`cut` on the input", "cut -c1-2 in");
    }
}

/// What `flag` must put into a code's line, by the plain way of tracing its route.
fn part_of_line(table: &Table<'_>, code: Code, flag: &str) -> String {
    let lock = table.lock();
    let Some(route) = table.route(code).unwrap() else { return "-1".to_owned() };
    let turns = route.moves().len();
    let path = route.codes().iter().map(|&code| lock.format(code).to_string());
    let runs = route.runs().map(|(play, count)| match count {
        1 => lock.move_name(play).to_string(),
        _ => format!("{} x{count}", lock.move_name(play)),
    });
    match flag {
        "--path" => format!("\t{turns}\t{}", path.collect::<Vec<_>>().join(" ")),
        "--moves" => format!("\t{turns}\t{}", runs.collect::<Vec<_>>().join(", ")),
        _ => format!("\"turns\":{turns}}}"),
    }
}

/// The line that `query` prints for a code.
fn answer(table: &Table<'_>, code: Code) -> String {
    format!("{}\t{}\n", table.lock().format(code), table.turns(code).map_or(-1, i64::from))
}
