//! The default memory limit, which keeps a search below the ceilings that the system sets.

use std::path::Path;
use std::sync::OnceLock;

use itertools::iproduct;
use ransack::Controls;

use super::system;

const MEBIBYTE: u64 = 1 << 20;

/// In bytes, and a whole number of mebibytes.
pub fn default_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        // Code, stacks and the allocator's reserves take addresses, but little real memory.
        let process = system::address_space_ceiling().map(|bytes| bytes / 2);
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let container = cgroup_ceiling(&groups, Path::new("/sys/fs/cgroup")).map(|it| it / 4 * 3);
        let limit =
            process.into_iter().chain(container).fold(Controls::DEFAULT_MEMORY_LIMIT, u64::min);
        limit / MEBIBYTE * MEBIBYTE
    })
}

/// [`default_limit`] as one would type it.
pub fn default_limit_text() -> String {
    match default_limit() / MEBIBYTE {
        mebibytes if mebibytes % 1024 == 0 => format!("{}GiB", mebibytes / 1024),
        mebibytes => format!("{mebibytes}MiB"),
    }
}

/// The lowest ceiling on the control groups that `groups` lists, or on their parents: Slurm sets
/// it on a job, above the task's own group, and a container sees its own as the root.
fn cgroup_ceiling(groups: &str, mount: &Path) -> Option<u64> {
    let memory_groups = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        match controllers {
            // Above `memory.high` a process is not killed, but slowed almost to a halt.
            "" => Some((mount.to_owned(), group, &["memory.max", "memory.high"][..])),
            _ if controllers.split(',').any(|it| it == "memory") => {
                Some((mount.join(controllers), group, &["memory.limit_in_bytes"][..]))
            }
            _ => None,
        }
    });
    let files = memory_groups.flat_map(|(root, group, names)| {
        iproduct!(Path::new(group).ancestors(), names)
            .map(move |(group, name)| root.join(group).join(name))
    });
    files.filter_map(|file| std::fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_ceiling_above_the_process_holds_in_both_versions_of_cgroups() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "500\n"),
            ("job/task/memory.max", "max\n"),
            ("other/memory.max", "1\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
            ("slowed/memory.high", "300\n"),
            ("cpu,memory/job/memory.limit_in_bytes", "600\n"),
        ] {
            let file = mount.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, text).unwrap();
        }
        assert_eq!(cgroup_ceiling("0::/job/task\n", mount.path()), Some(500));
        assert_eq!(cgroup_ceiling("5:cpu:/other\n4:memory:/docker/1\n", mount.path()), Some(700));
        assert_eq!(cgroup_ceiling("0::/slowed\n", mount.path()), Some(300));
        assert_eq!(cgroup_ceiling("3:cpu,memory:/job\n", mount.path()), Some(600));
        assert_eq!(cgroup_ceiling("0::/\n", mount.path()), None);
    }
}
