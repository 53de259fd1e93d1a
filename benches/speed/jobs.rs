//! Whole commands on ordinary inputs, each beside a twin that should take about as long.

use std::fs;

use lockbase::{Code, Generator, Layout, Puzzle, TableFile};

use crate::inputs::{lock, scattered, targets};
use crate::report::{Report, Row, race};
use crate::shell::Folder;

pub fn all() -> Vec<Row> {
    let mut jobs = Jobs { folder: Folder::in_memory(), report: Report::default() };
    jobs.many_sets();
    jobs.many_cases();
    jobs.lists();
    jobs.counting_routes();
    jobs.simplest_routes();
    jobs.picking();
    jobs.report.finish()
}

struct Jobs {
    folder: Folder,
    report: Report,
}

impl Jobs {
    /// Each side is a name, and the program's arguments.
    fn compare(&mut self, [name, arguments]: [&str; 2], [twin, twins_arguments]: [&str; 2]) {
        let works =
            [arguments, twins_arguments].map(|line| self.folder.work(format!("lockbase {line}")));
        self.report.compare(name, twin, 1, works);
    }

    fn printed(&self, arguments: &str) -> String {
        String::from_utf8(self.folder.output(&format!("lockbase {arguments}"))).unwrap()
    }

    fn write_targets(&self, wheels: usize, count: usize) {
        let codes = targets(10u64.pow(wheels as u32), count);
        let text: String = codes.iter().map(|Code(code)| format!("{code:0wheels$}\n")).collect();
        self.folder.write("in", text);
    }

    fn many_sets(&mut self) {
        let sets = || (0..5000).map(|seed| scattered(lock(4, 10), 500, seed));
        let line = |(number, set): (usize, Puzzle)| {
            let codes: Vec<String> =
                set.get_deadends().map(|Code(code)| format!("\"{code:04}\"")).collect();
            format!("{{\"name\":\"{}\",\"deadends\":[{}]}}\n", number + 1, codes.join(","))
        };
        self.folder.write("sets.jsonl", sets().enumerate().map(line).collect::<String>());
        self.printed("generate sets.jsonl -o pack");
        let expected = Generator::new().build(sets()).unwrap();
        assert!(fs::read(self.folder.path("pack")).unwrap() == expected.as_bytes());

        let [one, two, md5] = race([
            self.folder.work("lockbase generate sets.jsonl --threads 1 -o one-{n}"),
            self.folder.work("lockbase generate sets.jsonl --threads 2 -o two-{n}"),
            self.folder.work("md5sum sets.jsonl"),
        ]);
        self.report.row(
            "`generate`, 5,000 sets of 500 as JSON Lines, 1 thread",
            one,
            "`md5sum` on the input",
            md5,
        );
        self.report.row(
            "`generate`, 5,000 sets of 500 as JSON Lines, 2 threads",
            two,
            "1 thread",
            one,
        );
        self.folder = Folder::in_memory();
    }

    fn many_cases(&mut self) {
        let cases = self.printed("design --random-deadends 20 --par 1..20 --count 5000");
        self.folder.write("cases.jsonl", cases);
        self.printed("generate cases.jsonl -o pack");
        let file = TableFile::read(self.folder.path("pack")).unwrap();
        let pars = file.sets().map(|set| set.unwrap().par().unwrap().turns().unwrap().to_string());
        assert!(self.printed("solve cases.jsonl").lines().map(|line| &line[5..]).eq(pars));
        self.compare(
            ["`solve`, 5,000 cases", "solve cases.jsonl"],
            ["generating their tables", "generate cases.jsonl -o pack-{n}"],
        );
        self.folder = Folder::in_memory();
    }

    /// A million dead ends of 6 wheels, some of them repeated, in several forms.
    fn lists(&mut self) {
        let codes = targets(999_999, 1_000_000);
        let write = |name, head: &str, item: &str, foot: &str| {
            let items =
                codes.iter().map(|Code(code)| item.replace('@', &format!("{:06}", code + 1)));
            self.folder.write(name, format!("{head}{}{foot}", items.collect::<String>()));
        };
        write("list.txt", "", "@\n", "");
        write("list.csv", "code,note\n", "@,a/b\n", "");
        write("list.json", "[", "\"@\", ", "\"999999\"]");
        write("list.py", "[", "'@', ", "]");
        write("list.mac", "", "@\r", "");
        write("list.paths", "code,note\n", "@,a\\b\n", "");
        write("list.excel", "code,note\n", "=\"@\",a/b\n", "");

        let generate =
            |file: &str| format!("generate --wheels 6 --deadends 999999 {file} -o table");
        let table = |jobs: &Self, file| {
            jobs.printed(&generate(file));
            fs::read(jobs.folder.path("table")).unwrap()
        };
        let expected = table(self, "list.txt");
        for (form, file, twin, twins_file) in [
            ("a JSON array", "list.json", "plain lines", "list.txt"),
            ("a Python list", "list.py", "plain lines", "list.txt"),
            ("lines that end in CR", "list.mac", "plain lines", "list.txt"),
            ("CSV with backslashes", "list.paths", "plain CSV", "list.csv"),
            ("CSV with `=\"000201\"`", "list.excel", "plain CSV", "list.csv"),
        ] {
            assert!(table(self, file) == expected, "{form}");
            let name = format!("`generate`, a million dead ends as {form}");
            self.compare([&name, &generate(file)], [twin, &generate(twins_file)]);
        }
    }

    fn counting_routes(&mut self) {
        for (name, layout) in [("dense", Layout::Dense), ("compact", Layout::Compact)] {
            let puzzle = scattered(lock(8, 10), 20, 1);
            Generator::new().layout(layout).save([puzzle], self.folder.path(name)).unwrap();
        }
        self.write_targets(8, 50);
        let [dense, compact] =
            ["dense", "compact"].map(|name| format!("query {name} --targets in --routes"));
        assert_eq!(self.printed(&dense), self.printed(&compact));
        self.compare(
            ["`query --routes`, 50 codes, 8 wheels, 20 dead ends, dense", &dense],
            ["compact", &compact],
        );

        // The dead end is on no route, so the counts must be those that the closed form gives.
        for (name, puzzle, twin, twins_puzzle) in [
            (
                "half turns, 9 wheels",
                "--wheels 9 --target 000155555",
                "with more wheels turned",
                "--wheels 9 --target 333355555",
            ),
            (
                "two goals, 7 wheels",
                "--wheels 7 --goal 4555555,4555556",
                "one goal",
                "--wheels 7 --goal 4555555",
            ),
        ] {
            let dead = "9".repeat(puzzle.rsplit([' ', ',']).next().unwrap().len());
            let [ours, theirs] = [puzzle, twins_puzzle]
                .map(|puzzle| format!("solve {puzzle} --routes --deadends {dead}"));
            assert_eq!(self.printed(&ours), self.printed(&format!("solve {puzzle} --routes")));
            self.compare(
                [&format!("`solve --routes`, {name}, a dead end"), &ours],
                [twin, &theirs],
            );
        }
    }

    fn simplest_routes(&mut self) {
        let solve = |goal| {
            format!("solve --wheels 10 --goal {goal} --deadends 1234512345 --simplest --moves")
        };
        assert_eq!(self.printed(&solve("55555555**")).matches(" x5").count(), 8);
        self.compare(
            ["`solve --simplest`, 100 goals, 10 wheels, a dead end", &solve("55555555**")],
            ["10 goals", &solve("555555555*")],
        );

        Generator::new().save([scattered(lock(16, 10), 500, 1)], self.folder.path("wide")).unwrap();
        self.write_targets(16, 20_000);
        let moves = "query wide --targets in --moves";
        let simplest = format!("{moves} --simplest");
        for line in self.printed(&simplest).lines() {
            let turned = line[..16].matches(|label| label != '0').count();
            assert_eq!(line.split(',').count(), turned);
        }
        self.compare(
            ["`query --simplest`, 20,000 codes, 16 wheels", &simplest],
            ["`--moves` alone", moves],
        );
    }

    /// It uses the dense table that `counting_routes` has saved.
    fn picking(&mut self) {
        let works = [
            self.folder.vain_work("lockbase pick dense --turns 5..30 --min-detour 8"),
            self.folder.work("lockbase pick dense --turns 20"),
        ];
        self.report.compare(
            "`pick --min-detour`, 8 wheels, where nothing fits",
            "`--turns 20`",
            1,
            works,
        );
    }
}
