//! How much memory the machine can give, erring on the low side.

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

/// The least room in any of a process's control groups, or in those around them.
///
/// sysinfo pairs the tightest limit with the innermost group's use, and so overlooks siblings.
/// Page cache gives way, so only resident memory counts as used.
#[cfg(not(target_family = "wasm"))]
fn room_in_cgroups(root: &Path, groups: &str) -> Option<u64> {
    let room = |folder: &Path, limit: &str, resident: &str| {
        let limit: u64 = fs::read_to_string(folder.join(limit)).ok()?.trim().parse().ok()?;
        let figures = fs::read_to_string(folder.join("memory.stat")).ok()?;
        let used = figures.lines().find_map(|line| line.strip_prefix(resident)?.parse().ok())?;
        Some(limit.saturating_sub(used))
    };
    let least_room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, limit, resident) = match controllers {
            "" => ("", "memory.max", "anon "),
            "memory" => ("memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let folders = Path::new(group).ancestors().map(|group| root.join(mount).join(group));
        folders.filter_map(|folder| room(&folder, limit, resident)).min()
    };
    groups.lines().filter_map(least_room).min()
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
}
