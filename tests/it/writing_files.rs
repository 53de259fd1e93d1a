//! Writing files on bad days.

#![cfg(unix)]

use std::fs;
use std::io::Write;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;

use lockbase::{Advice, Code, Generator, Puzzle, TableFile};

use crate::support::folder::Folder;

/// A folder with one table in it, and that table's bytes.
fn with_old_table() -> (Folder, Vec<u8>) {
    let folder = Folder::new();
    folder.ok("generate --deadends 0001 -o table");
    let old = folder.read("table");
    (folder, old)
}

#[test]
fn bad_input_or_a_write_error_leaves_the_old_table_whole() {
    let (folder, old) = with_old_table();
    assert_eq!(folder.run("generate - -o table", "0001\n00x2\n").status, Some(1));
    let ran = folder.shell("trap '' XFSZ; ulimit -f 100; lockbase generate --wheels 7 -o table");
    assert!(ran.status == Some(1) && ran.err.starts_with("error: table: "), "{ran:?}");
    assert!(folder.read("table") == old && folder.files() == 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_killed_run_leaves_the_old_table_and_no_stray_file() {
    let (folder, old) = with_old_table();
    let mut child = folder.command("generate - -o table").stdin(Stdio::piped()).spawn().unwrap();
    // Far more than a pipe holds, so tables are being written when the last of it is taken.
    let sets: String = (0..9000)
        .map(|code| format!("{{\"deadends\": [\"{code:04}\", \"1234\", \"0001\"]}}\n"))
        .collect();
    child.stdin.as_mut().unwrap().write_all(sets.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("table") == old && folder.files() == 1);
}

#[test]
fn a_mapped_table_keeps_answering_many_threads_while_it_is_replaced() {
    let (folder, _) = with_old_table();
    // SAFETY: the file is only ever replaced by a rename.
    let file = unsafe { TableFile::map(folder.path("table")) }.unwrap();
    let table = file.table().unwrap();
    let before: Vec<_> = table.answers().unwrap().collect();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                (0..20).for_each(|_| assert!(table.answers().unwrap().eq(before.iter().copied())))
            });
        }
        folder.ok("generate --wheels 2 -o table");
    });
    assert_eq!(table.turns(Code(2)), Some(4));
    assert_eq!(folder.ok("query table 02"), "02\t2\n");
}

#[test]
fn an_input_a_fifo_or_a_folder_is_never_replaced() {
    let (folder, _) = with_old_table();
    folder.write("list", "0001\n");
    fs::hard_link(folder.path("list"), folder.path("alias")).unwrap();
    folder.fails("generate list -o alias", 1, &["also an input"]);
    assert!(folder.shell("lockbase generate - -o list < list").err.contains("also an input"));
    folder.shell("mkfifo fifo");
    folder.fails("generate -o fifo", 1, &["not a regular file"]);
    folder.fails("generate -o .", 1, &["not a regular file"]);
    assert!(
        folder.read("list") == b"0001\n"
            && folder.path("fifo").metadata().unwrap().file_type().is_fifo()
    );
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind_unless_forced() {
    let (folder, _) = with_old_table();
    for (line, name) in [
        ("generate -o", "1-shed.toml"),
        ("export table -o", "plays.csv"),
        ("export table -o", "notes.npy"),
        ("plot table -o", "deadends"),
        ("bench --queries 1 --plot", "logo.svg"),
    ] {
        let line = format!("{line} {name}");
        for text in [
            "code\n0001\n",
            "LOCKBASE is the name of this level",
            r#"<svg xmlns="http://www.w3.org/2000/svg"><text>logo</text></svg>"#,
            "{'descr': '<i2'}",
        ] {
            folder.write(name, text);
            folder.fails(&line, 1, &[name, "will not be replaced", "--force"]);
            assert_eq!(folder.read(name), text.as_bytes());
        }
        folder.ok(&format!("{line} --force"));
        if name.ends_with(".csv") {
            folder.fails(&line, 1, &["is not empty", "--force"]);
        } else {
            folder.ok(&line);
        }
        folder.write(name, "");
        folder.ok(&line);
    }
    let by_numpy = b"{'descr': '<i4', 'fortran_order': False, 'shape': (3,), }";
    folder.write("weights.npy", [b"\x93NUMPY\x01\x00v\x00", &by_numpy[..]].concat());
    folder.fails("export table -o weights.npy", 1, &["not an export"]);
    folder.write("list", "0001\n");
    folder.fails("generate list -o list --force", 1, &["also an input"]);
    let refusal = Generator::new().save([Puzzle::classic()], folder.path("list")).unwrap_err();
    assert_eq!(refusal.advice(), [Advice::ChooseAnotherName, Advice::Force]);
}

#[test]
fn a_stream_or_the_name_of_a_folder_or_a_built_in_is_never_written() {
    let folder = Folder::new();
    folder.write("log", "kept\n");
    for stream in ["/dev/stdout", "/dev/fd/1"] {
        let ran = folder.shell(&format!("lockbase generate -o {stream} >> log"));
        assert!(ran.status == Some(1) && ran.err.contains("an open stream"), "{ran:?}");
    }
    folder.fails("generate -o x/", 1, &["the name of a folder"]);
    folder.fails("generate -o x/.", 1, &["the name of a folder"]);
    folder.fails("generate -o builtin:classic", 1, &["built-in"]);
    assert!(folder.read("log") == b"kept\n" && folder.files() == 1);
}

#[test]
fn a_name_of_any_legal_length_is_written_and_replaced_with_its_permissions() {
    for length in [128, 129, 247, 248, 249, 255] {
        let folder = Folder::new();
        let name = "n".repeat(length - 4) + ".csv";
        folder.ok(&format!("generate -o {name}"));
        fs::set_permissions(folder.path(&name), fs::Permissions::from_mode(0o640)).unwrap();
        assert_eq!(folder.run(&format!("generate - -o {name}"), "0001\n00x2\n").status, Some(1));
        assert_eq!(folder.ok(&format!("query {name} 0002")), "0002\t2\n");
        folder.ok(&format!("export builtin:classic -o {name} --force"));
        assert!(folder.read(&name).starts_with(b"code,turns") && folder.files() == 1);
        assert_eq!(folder.path(&name).metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    Folder::new().fails(&format!("generate -o {}", "n".repeat(256)), 1, &["too long"]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs setfacl, and a file system with access control lists"]
fn a_replaced_file_keeps_its_access_control_list_and_inherits_none() {
    for change in ["setfacl -m u:1234:rw table", "chmod 640 table; setfacl -d -m u:1234:rw ."] {
        let (folder, _) = with_old_table();
        let before = folder.shell(&format!("chmod 600 table; {change}; getfacl -n table"));
        assert!(before.out.contains("other::---"), "{before:?}");
        folder.ok("generate -o table");
        assert_eq!(folder.shell("getfacl -n table").out, before.out);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs root, setfacl and setpriv"]
fn as_root_a_group_that_cannot_be_kept_passes_its_rights_to_no_other() {
    for (change, mode) in
        [("chmod 664", 0o644), ("chmod 604", 0o600), ("setfacl -m g::-,u:77:r", 0o600)]
    {
        let (folder, _) = with_old_table();
        let ran = folder.shell(&format!(
            r#"cp "$0" program; chmod 777 .; chown 1234:0 table; {change} table
            setpriv --reuid 1234 --regid 1234 --clear-groups ./program generate -o table"#
        ));
        assert_eq!(ran.status, Some(0), "{ran:?}");
        assert_eq!(folder.path("table").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn a_symbolic_link_is_followed_even_to_a_new_file() {
    let (folder, _) = with_old_table();
    for target in ["table", "new"] {
        let link = format!("to-{target}");
        symlink(target, folder.path(&link)).unwrap();
        folder.ok(&format!("generate --wheels 2 -o {link}"));
        assert!(folder.path(&link).is_symlink());
        assert_eq!(folder.ok(&format!("query {target} 55")), "55\t10\n");
    }
}

#[test]
fn what_cannot_fit_is_refused_with_the_figure_and_a_way_out() {
    let folder = Folder::new();
    folder.fails(
        "generate --wheels 8 --goal 1 --goal 2 --max-memory 10MiB -o table",
        1,
        &["MiB of memory", "10.0 MiB", "solve"],
    );
    folder.fails("generate --wheels 16 --layout dense -o table", 1, &["PiB of disk", "solve"]);
    folder.fails("generate --every 3 -o table", 1, &["454 million classes"]);
    folder.fails("generate --all-pairs --wheels 7 --deadends 0012345,4441110,9753100 --layout dense -o table", 1, &["TiB of disk"]);
    let ran = folder
        .shell("ulimit -v 500000; lockbase generate --wheels 9 --goal 1 --goal 2 -q -o table");
    assert!(ran.status == Some(1) && ran.err.contains("GiB of memory, more than"), "{ran:?}");
    assert_eq!(folder.files(), 0);
}

#[test]
fn a_wall_on_a_huge_lock_points_to_solve() {
    let around_start: Vec<String> =
        (0..10).map(|wheel| format!("{:016}", 10u64.pow(wheel))).collect();
    let line = format!("generate --wheels 16 --deadends {} -o table", around_start.join(","));
    Folder::new().fails(&line, 1, &["wall or a maze", "lockbase solve"]);
}
