//! How much memory a search may take when nobody has said.

use std::fs::read_to_string;
use std::path::Path;
use std::process::Command;

const LEAST_DEFAULT_MEMORY: u64 = 64 << 20;
/// More memory than this is used only when asked for.
const MOST_DEFAULT_MEMORY: u64 = 8 << 30;
/// For a machine that does not say how much it has.
const ASSUMED_MEMORY: u64 = 4 << 30;

/// Half of what the machine has, or of what its container allows.
pub fn for_the_table() -> usize {
    let total = linux_memory(Path::new("/")).or_else(memory_by_asking);
    let half = total.unwrap_or(ASSUMED_MEMORY) / 2;
    usize::try_from(half.clamp(LEAST_DEFAULT_MEMORY, MOST_DEFAULT_MEMORY)).unwrap_or(1 << 30)
}

fn linux_memory(root: &Path) -> Option<u64> {
    let facts = read_to_string(root.join("proc/meminfo")).ok()?;
    let total = facts
        .lines()
        .find_map(|line| line.strip_prefix("MemTotal:"))?;
    let kilobytes: u64 = total.split_whitespace().next()?.parse().ok()?;
    Some(control_group_limits(root).fold(kilobytes << 10, u64::min))
}

/// The limits on the process's control group and those above it, in either version of the system.
fn control_group_limits(root: &Path) -> impl Iterator<Item = u64> {
    let memberships = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let groups = memberships.lines().filter_map(|line| line.split_once(":/"));
    let folders = groups.flat_map(|(_, group)| Path::new(group).ancestors());

    let base = root.join("sys/fs/cgroup");
    let mut files = Vec::new();
    for folder in folders {
        files.push(base.join(folder).join("memory.max"));
        files.push(
            base.join("memory")
                .join(folder)
                .join("memory.limit_in_bytes"),
        );
    }
    files
        .into_iter()
        .filter_map(|file| read_to_string(file).ok()?.trim().parse().ok())
}

/// For macOS and the BSDs.
fn memory_by_asking() -> Option<u64> {
    let key = if cfg!(target_os = "macos") {
        "hw.memsize"
    } else {
        "hw.physmem"
    };
    let ask = |program| Command::new(program).args(["-n", key]).output().ok();
    let answer = ["/usr/sbin/sysctl", "/sbin/sysctl"]
        .into_iter()
        .find_map(ask)?;
    String::from_utf8_lossy(&answer.stdout).trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::linux_memory;

    fn memory_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let machine = ("proc/meminfo", "MemTotal:  4096 kB\nMemFree:  1 kB\n");
        for (name, text) in files.iter().chain([&machine]) {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        linux_memory(root.path())
    }

    #[test]
    fn the_tightest_limit_on_memory_counts() {
        assert_eq!(memory_with(&[]), Some(4 << 20));

        let limit_on_a_parent = [
            ("proc/self/cgroup", "0::/jobs/one\n"),
            ("sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("sys/fs/cgroup/jobs/memory.max", "5000\n"),
        ];
        assert_eq!(memory_with(&limit_on_a_parent), Some(5000));

        let older_system = [
            ("proc/self/cgroup", "7:memory:/elsewhere\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "6000\n"),
        ];
        assert_eq!(memory_with(&older_system), Some(6000));
    }
}
