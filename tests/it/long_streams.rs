//! Many routes at once, and long streams on many threads, give what single queries do.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use fastrand::Rng;
use lockbase::{Code, ErrorKind, Generator, Layout, Limits, LockBuf, Puzzle, Sets, Table};

use crate::support::folder::Folder;

fn assert_routes_are_the_single_ones(table: &Table<'_>, random: &mut Rng) {
    let codes: Vec<Code> = (0..400).map(|_| Code(random.u64(..=table.lock().codes()))).collect();
    let routes = table.routes(&codes).unwrap();
    for (number, &code) in codes.iter().enumerate() {
        let route = table.route(code).unwrap();
        let expected = route.as_ref().map_or((&[][..], &[][..]), |one| (one.codes(), one.moves()));
        assert_eq!(routes.get(number), Some(expected), "{code:?} on {}", table.lock());
    }
    assert_eq!(routes.get(codes.len()), None);
}

#[test]
fn many_routes_are_the_single_ones_on_any_lock_and_through_any_symmetry() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let wheels = random.usize(1..6);
        let labels: Vec<&str> = (0..wheels).map(|_| &"0123456789"[..random.usize(2..10)]).collect();
        let wraps: Vec<bool> = (0..wheels).map(|_| random.bool()).collect();
        let mut lock = LockBuf::new(labels).unwrap().wrap_each(&wraps).unwrap();
        for name in 0..[0, wheels + 1][seed as usize % 2] {
            let mut turn: Vec<i32> = (0..wheels).map(|_| random.i32(-2..3) / 2).collect();
            turn[name % wheels] = 1;
            let add =
                if random.u8(..4) == 0 { LockBuf::add_one_way_move } else { LockBuf::add_move };
            lock = add(lock, &name.to_string(), &turn).unwrap();
        }
        let codes = lock.as_lock().codes();
        let goals = (0..seed % 3).map(|_| Code(random.u64(..codes)));
        let puzzle = Puzzle::new(lock).goal_codes(goals).unwrap();
        let file = Generator::new().build([puzzle.random_deadends(codes / 5, seed).unwrap()]);
        assert_routes_are_the_single_ones(&file.unwrap().table().unwrap(), random);
    }

    let random = &mut Rng::with_seed(1);
    let base = Puzzle::new(LockBuf::new(["0123"; 3]).unwrap()).deadends(["111"]).unwrap();
    let pairs = Generator::new().build(Sets::all_pairs(base).unwrap()).unwrap();
    for set in pairs.sets() {
        assert_routes_are_the_single_ones(&set.unwrap(), random);
    }
    // These are cut into 3, 4, 5, 8 and 10 parts, and the last is too large for tables.
    for (wheels, size) in [(6, 10), (8, 10), (9, 10), (16, 10), (10, 17), (18, 10)] {
        let labels = &"0123456789ABCDEFG"[..size];
        let puzzle = Puzzle::new(LockBuf::new(vec![labels; wheels]).unwrap());
        let compact = Generator::new().layout(Layout::Compact);
        let file = compact.build([puzzle.random_deadends(500, 1).unwrap()]).unwrap();
        assert_routes_are_the_single_ones(&file.table().unwrap(), random);
    }
}

#[test]
fn routes_are_shared_out_in_order_and_refused_past_the_memory_limit() {
    let file = lockbase::builtin("classic").unwrap();
    let table = file.table().unwrap();
    let codes: Vec<Code> = (0..10_000).map(Code).collect();
    let routes = table.routes(&codes).unwrap();
    let single = codes.iter().filter_map(|&code| table.route(code).unwrap());
    assert!(single.flat_map(|route| route.codes().to_vec()).eq(routes.codes().iter().copied()));
    let refused = table.limits(&Limits::new().max_memory(500_000)).routes(&codes);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(table.routes(&[]).unwrap().offsets(), [0]);
}

#[test]
fn answers_and_bad_lines_keep_their_order_on_any_number_of_threads() {
    let folder = Folder::new();
    for wheels in [3, 5, 9] {
        folder.ok(&format!("generate --wheels {wheels} --deadends 1 -o table"));
        let file = lockbase::TableFile::read(folder.path("table")).unwrap();
        let table = file.table().unwrap();
        let lock = table.lock();
        let random = &mut Rng::with_seed(1);
        let mut text = String::new();
        let mut expected = String::new();
        for line in 1..12_000 {
            let code = Code(random.u64(..lock.codes()));
            if line % 5000 == 0 {
                text += "x\n";
                expected += "error\n";
                continue;
            }
            let route = table.route(code).unwrap();
            let path = route.iter().flat_map(|route| route.codes());
            let path: Vec<String> = path.map(|&code| lock.format(code).to_string()).collect();
            text += &format!("{}\n", lock.format(code));
            expected +=
                &format!("{}\t{}\t{}\n", lock.format(code), path.len() as i64 - 1, path.join(" "));
        }
        folder.write("in", text);
        for flags in ["--threads 1", "--threads 5", "--max-memory 1M"] {
            let line = format!("query table --targets in --path {flags}");
            assert!(folder.run(&format!("{line} --keep-going"), "").out == expected, "{flags}");
            assert!(Some(&*folder.run(&line, "").out) == expected.split("error").next());
        }
    }
}

#[test]
fn a_failure_in_a_large_batch_ends_a_program_that_is_kept_open() {
    let folder = Folder::new();
    folder.ok("generate --wheels 18 -o table");
    let mut query = folder.command("query table --routes --threads 3");
    let mut child =
        query.stderr(Stdio::null()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // The far code has too many routes to count.
    let batch = format!("{}{}\n", format!("{:018}\n", 1).repeat(500), "5".repeat(18));
    input.write_all(batch.as_bytes()).unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().count(), 500);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_bad_line_stops_the_search_for_a_later_answer() {
    let folder = Folder::new();
    // Past so many dead ends, the far code's routes are counted through all 10^12 codes.
    folder.ok("generate --wheels 12 --deadends 2*3*4*6*7789 -o table");
    let ran = folder.run("query table --routes --threads 4", "000000000033\nx\n555555555555\n");
    assert!(ran.status == Some(1) && ran.out.lines().count() == 1, "{ran:?}");
}

#[test]
fn a_code_with_too_many_routes_is_one_bad_line() {
    let folder = Folder::new();
    folder.ok("generate --wheels 18 -o table");
    let near = format!("{:018}", 11);
    let far = "5".repeat(18);
    for (flags, line_before, expected) in [
        ("--keep-going", "", format!("{near}\t2\t2\nerror\n{near}\t2\t2\n")),
        (
            "--keep-going --append",
            "code\n",
            format!("code,turns,routes\n{near},2,2\n{far},,\n{near},2,2\n"),
        ),
        ("--append", "code\n", format!("code,turns,routes\n{near},2,2\n")),
    ] {
        let input = format!("{line_before}{near}\n{far}\n{near}\n");
        let ran = folder.run(&format!("query table --routes {flags}"), &input);
        assert_eq!((ran.status, ran.out), (Some(1), expected));
        assert!(ran.err.starts_with(&format!("error: for {far}, there are 2^128")), "{}", ran.err);
    }
}
