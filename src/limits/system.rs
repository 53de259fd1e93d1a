//! Estimates the available memory conservatively.

#[cfg(not(target_family = "wasm"))]
use std::{fs, path::Path};

#[cfg(target_family = "wasm")]
pub(super) fn available_memory() -> u64 {
    1 << 30
}

#[cfg(not(target_family = "wasm"))]
pub(super) fn available_memory() -> u64 {
    let Ok(mut system) = sysinfo::System::new() else { return u64::MAX };
    system.refresh_memory();
    // On macOS, "available" takes in the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let machine = Some(system.available_memory().min(unused)).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    machine
        .into_iter()
        .chain(room_in_cgroups(Path::new("/sys/fs/cgroup"), &groups))
        .min()
        .unwrap_or(u64::MAX)
}

/// The least room in any of a process's control groups, or in those around them. `groups` is the
/// text of `/proc/self/cgroup`.
///
/// sysinfo pairs the tightest limit with the innermost group's use, and so overlooks siblings.
#[cfg(not(target_family = "wasm"))]
fn room_in_cgroups(root: &Path, groups: &str) -> Option<u64> {
    let least_room = |line: &str| {
        let (_, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(":/")?;
        let (mount, limits, used): (_, &[&str], _) = match controllers {
            // Above `memory.high` the kernel does not kill a process, but slows it to a crawl.
            "" => ("", &["memory.max", "memory.high"], ["anon", "shmem"]),
            "memory" => ("memory", &["memory.limit_in_bytes"], ["total_rss", "total_shmem"]),
            _ => return None,
        };
        let folders = Path::new(group).ancestors().map(|group| root.join(mount).join(group));
        folders.filter_map(|folder| room_in_cgroup(&folder, limits, used)).min()
    };
    groups.lines().filter_map(least_room).min()
}

/// A group's lowest limit less the figures of `memory.stat` named in `used`, or `None` if it has no
/// limit.
///
/// The kernel can drop the page cache to make room, so that counts as free. It cannot drop files in
/// tmpfs, though it counts them with the cache, so their figure `shmem` is among the used ones.
#[cfg(not(target_family = "wasm"))]
fn room_in_cgroup(folder: &Path, limit_files: &[&str], used: [&str; 2]) -> Option<u64> {
    let read = |name| fs::read_to_string(folder.join(name)).ok()?.trim().parse::<u64>().ok();
    let limit = limit_files.iter().filter_map(read).min()?;
    let figures = fs::read_to_string(folder.join("memory.stat")).ok()?;
    let mut room = limit;
    for (name, bytes) in figures.lines().filter_map(|line| line.split_once(' ')) {
        if used.contains(&name) {
            room = room.saturating_sub(bytes.parse().ok()?);
        }
    }
    Some(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sibling_group_uses_up_the_room_of_its_parent() {
        let root = tempfile::tempdir().unwrap();
        for (group, limit, used) in [("pod", "1000", 900), ("pod/app", "max", 100)] {
            let folder = root.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("memory.max"), format!("{limit}\n")).unwrap();
            fs::write(folder.join("memory.stat"), format!("anon {used}\nfile 50\n")).unwrap();
        }
        assert_eq!(room_in_cgroups(root.path(), "1:cpu:/\n0::/pod/app\n"), Some(100));
        assert_eq!(room_in_cgroups(root.path(), "0::/\n"), None);
    }

    #[test]
    fn the_lower_of_the_hard_limit_and_the_throttling_limit_counts() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("memory.stat"), "anon 100\n").unwrap();
        for (max, high, room) in [("max", "500", 400), ("900", "500", 400), ("300", "max", 200)] {
            fs::write(root.path().join("memory.max"), max).unwrap();
            fs::write(root.path().join("memory.high"), high).unwrap();
            assert_eq!(room_in_cgroups(root.path(), "0::/\n"), Some(room));
        }
    }

    #[test]
    fn files_in_tmpfs_use_up_the_room_and_the_page_cache_does_not() {
        let root = tempfile::tempdir().unwrap();
        let old = root.path().join("memory");
        fs::create_dir(&old).unwrap();
        fs::write(root.path().join("memory.max"), "1000\n").unwrap();
        fs::write(
            root.path().join("memory.stat"),
            "anon 100\nfile 800\nshmem 300\nshmem_thp 200\n",
        )
        .unwrap();
        fs::write(old.join("memory.limit_in_bytes"), "1000\n").unwrap();
        fs::write(
            old.join("memory.stat"),
            "shmem 1\ntotal_cache 800\ntotal_rss 100\ntotal_shmem 400\n",
        )
        .unwrap();
        assert_eq!(room_in_cgroups(root.path(), "0::/\n"), Some(600));
        assert_eq!(room_in_cgroups(root.path(), "4:memory:/\n"), Some(500));
    }
}
