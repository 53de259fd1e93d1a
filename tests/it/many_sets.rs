//! Asking and exporting across many sets at once.

use crate::support::folder::Folder;

const SETS: &str =
    r#"[{"name": "a", "deadends": ["0001"]}, {"name": "=b, \"c\"", "deadends": ["0010"]}]"#;

#[test]
fn each_row_is_answered_from_its_own_set_in_order() {
    let folder = Folder::new();
    folder.run(
        "generate - -o table",
        &SETS.replace("}]", r#"}, {"name": "w", "labels": "AB", "wheels": 2}]"#),
    );
    let rows = "target,set\n0002,a\n2,\"=b, \"\"c\"\"\"\nBB,w\n0002,a\n";
    assert_eq!(folder.run("query table", rows).out, "0002\t4\n0002\t2\nBB\t2\n0002\t4\n");
    let json = folder.run("query table --json --set-column room", "room\tcode\na\t0001\n").out;
    assert_eq!(json, "{\"code\":\"0001\",\"turns\":-1,\"reason\":\"dead-end\",\"set\":\"a\"}\n");

    let ran = folder.run("query table --keep-going", "set,code\nz,0001\na,0010\n");
    assert!(
        ran.status == Some(1) && ran.out == "error\n0010\t1\n" && ran.err.contains("stdin:2: "),
        "{ran:?}"
    );
    assert!(folder.run("query table", "0001\n").err.contains("--set NAME"));
    folder.fails("export table -o all.npy", 1, &["do not share a lock"]);
}

#[test]
fn each_row_is_answered_from_its_own_start() {
    let folder = Folder::new();
    folder.ok("generate --all-pairs --wheels 2 --deadends 11 -o table");
    let ran = folder.run("query table --json", "From,target\n10,12\n1,21\n");
    assert_eq!(
        ran.out,
        "{\"code\":\"12\",\"turns\":4,\"start\":\"10\"}\n{\"code\":\"21\",\"turns\":4,\"start\":\"01\"}\n"
    );
}

#[test]
fn a_whole_file_is_exported_with_a_row_or_a_name_for_each_set() {
    let folder = Folder::new();
    folder.run("generate - -o table", SETS);
    folder.ok("export table -o all.npy");
    let npy = folder.read("all.npy");
    assert!(String::from_utf8_lossy(&npy[..128]).contains("(2, 10000)"));
    assert_eq!((npy.len(), npy[128 + 2], npy[10_128 + 2], npy[10_128 + 20]), (20_128, 4, 2, 4));
    folder.ok("export table -o all.csv");
    let csv = String::from_utf8(folder.read("all.csv")).unwrap();
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        [rows[0], rows[2], rows[10_011]],
        ["set,code,turns", "a,0001,-1", "\"'=b, \"\"c\"\"\",0010,-1"]
    );
}

#[test]
fn the_stats_of_many_sets_are_those_of_each_and_damage_shows_at_its_own_set() {
    use lockbase::{Generator, Limits, Puzzle, SharedFile, TableFile};

    // Sets with the same seed share a class.
    let puzzle = |number: u64| Puzzle::classic().random_deadends(900, number % 400).unwrap();
    let file = Generator::new().build((0..450).map(puzzle).collect::<Vec<_>>()).unwrap();
    let expected: Vec<_> = file.sets().map(|set| set.unwrap().stats()).collect();
    for limits in [Limits::new(), Limits::new().max_memory(1 << 20)] {
        assert!(
            SharedFile::new(file.clone())
                .unwrap()
                .limits(limits.clone())
                .stats()
                .eq(expected.iter().cloned())
        );
    }

    let mut bytes = file.into_inner();
    bytes[300 * 10_000 + 5000] ^= 1;
    let damaged = SharedFile::new(TableFile::new_unchecked(bytes).unwrap()).unwrap();
    let failed = damaged.stats().enumerate().filter(|(_, stats)| stats.is_err());
    assert!(failed.map(|(number, _)| number).eq([300]));
}
