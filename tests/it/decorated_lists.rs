//! A random list, in a random form with random decoration, is read as that list or refused.

use std::collections::BTreeSet;

use fastrand::Rng;
use lockbase::input::Reader;

struct Writer {
    random: Rng,
    codes: Vec<u64>,
    target: u64,
}

impl Writer {
    fn one_of<'t>(&mut self, choices: &[&'t str]) -> &'t str {
        choices[self.random.usize(..choices.len())]
    }

    /// One of the choices, in which `N` stands for the count, `T` for the target, `A` for an
    /// answer and `Y` for a number that only looks like a code.
    fn filled(&mut self, choices: &[&str]) -> String {
        let text = self.one_of(choices).replace("{N}", &self.codes.len().to_string());
        let text = text
            .replace("{T}", &format!("{:04}", self.target))
            .replace("{A}", &self.random.u8(..21).to_string());
        text.replace("{Y}", &self.random.u32(1900..2100).to_string())
    }

    fn title(&mut self) -> String {
        self.filled(&[
            "",
            "",
            "Level {A}\n",
            "Dead ends for {Y}\n\n",
            "# made in {Y}\n",
            "{Y} report\n",
            "Room {Y} (draft)\n",
            "Year: {Y}\n",
        ])
    }

    fn texts(&mut self, quotes: &[&str]) -> Vec<String> {
        let quote = self.one_of(quotes);
        self.codes.iter().map(|code| format!("{quote}{code:04}{quote}")).collect()
    }

    fn bare(&mut self) -> String {
        let separator = self.one_of(&["\n", ",", ", ", " ", ";", "\t"]);
        let list = self.texts(&["", "", "\"", "'"]).join(separator);
        let before = self.filled(&[
            "",
            "",
            "{N}\n",
            "{N} ",
            "{N}: ",
            "Dead ends: ",
            "deadends:\n",
            "blocked: ",
            "code\n",
            "Dead ends: {N}\n",
        ]);
        // An answer is only told from a code by standing apart from a row of them.
        let is_row = self.codes.len() > 1 && separator != "\n" && before != "code\n";
        let after =
            if is_row { self.filled(&["", "\n{A}", " | {T} | {A}"]) } else { String::new() };
        self.title()
            + &before
            + &list
            + &after
            + &self.filled(&["", "\n", "\ntarget: {T}\n", " # {Y}\n", "\nTarget {T}\nOutput: {A}"])
    }

    fn bracketed(&mut self) -> String {
        let separator = self.one_of(&[",", ", ", ",\n  "]);
        let list = self.texts(&["", "\"", "'", "`"]).join(separator);
        let form = self.filled(&[
            "[{L}]",
            "{N}\n[{L}]\n\"{T}\"",
            "[{L}]\n\"{T}\"\n{A}",
            "[[{L}], \"{T}\", {A}]",
            "**Input:** deadends = [{L}], target = \"{T}\"\n**Output:** {A}\n**Explanation:** see {Y}",
            "assertEquals({A}, lock.openLock(new String[]{{L}}, \"{T}\"));",
            "assert open_lock([{L}], '{T}') == {A}",
            "openLock(List.of({L}), \"{T}\");",
            "let deadends: [&str; {N}] = [{L}];\nlet target = \"{T}\"; // {Y}",
            "{\"id\": {Y}, \"deadends\": [{L}], \"target\": \"{T}\", \"expected\": {A}}",
            "{\"name\": \"level {Y}\", \"count\": {N}, \"blocked\": [{L}]}",
            "name = \"{Y}\"\ndeadends = [{L}]\ntarget = \"{T}\"",
        ]);
        self.title() + &form.replace("{L}", &list)
    }

    fn table(&mut self) -> String {
        let delimiter = self.one_of(&[",", ";", "\t", "|"]);
        let is_csv = ",;".contains(delimiter);
        let is_unpadded = self.random.bool();
        let codes = if is_unpadded {
            self.codes.iter().map(u64::to_string).collect()
        } else {
            self.texts(&["", "\""])
        };
        let heading = self.one_of(&["code", "Dead End", "deadends", "combination"]);
        let mut columns = vec![[vec![heading.to_owned()], codes].concat()];
        for _ in 0..self.random.usize(1..4) {
            let cells: &[&str] = match self.random.u8(..4) {
                0 => &["#{A}", "#{Y}"],
                1 => &["{Y}", "{A}", ""],
                _ if is_csv => {
                    &["rusty", "\"a, b; {Y}\"", "\"two\nlines {Y}\"", "5\" wide", "\"\"\"\"", "x=1"]
                }
                _ => &["rusty", "\"", "\"open", "5\" wide", "a \\| {Y}", "x=1"],
            };
            let heading = self.one_of(&[
                "id",
                "#",
                "cost (1=low)",
                "year [AD]",
                if is_csv { "\"year\nadded\"" } else { "note" },
            ]);
            let column = [heading.to_owned()]
                .into_iter()
                .chain((0..self.codes.len()).map(|_| self.filled(cells)))
                .collect();
            columns.insert(self.random.usize(..=columns.len()), column);
        }
        let row = |at: usize| {
            columns.iter().map(|column| &*column[at]).collect::<Vec<_>>().join(delimiter)
        };
        let mut rows: Vec<String> = (0..=self.codes.len()).map(row).collect();
        if delimiter == "|" {
            rows.insert(1, vec!["---"; columns.len()].join("|"));
            rows = rows.iter().map(|row| format!("| {row} |")).collect();
        }
        self.title() + &rows.join("\n")
    }
}

#[test]
fn a_decorated_list_is_read_as_itself_or_refused() {
    let mut read = 0;
    for seed in 0..12_000 {
        let mut random = Rng::with_seed(seed);
        let codes = (0..random.usize(1..7))
            .map(|_| random.u64(..10_000) / [1, 1, 30][random.usize(..3)])
            .collect();
        let mut writer = Writer { target: random.u64(..10_000), codes, random };
        let write = [Writer::bare, Writer::bracketed, Writer::table][seed as usize % 3];
        let text = write(&mut writer);
        let Ok(entry) = Reader::new().parse(&text) else { continue };
        read += 1;
        let found: BTreeSet<u64> = entry.puzzle.get_deadends().map(|code| code.0).collect();
        assert_eq!(found, writer.codes.iter().copied().collect(), "seed {seed}:\n{text}");
        assert!(entry.targets.iter().all(|code| code.0 == writer.target), "seed {seed}:\n{text}");
    }
    assert!(read > 3000, "only {read} lists were read, which tests too little");
}
