//! The processor, the memory and the system, under rocfft-perf's keys.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

use super::{Facts, gibibytes};

/// What this machine says of itself.
pub fn facts() -> Facts {
    facts_below(Path::new("/"))
}

fn facts_below(root: &Path) -> Facts {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram()));
    let read = |path: &str| fs::read_to_string(root.join(path)).ok().map(|text| text.trim().to_owned());
    let look_up = |path: &str, separator: char, keys: &[&str]| value_of(&read(path)?, separator, keys);
    // On Linux sysinfo words these two otherwise than rocfft-perf, whose runs would seem to be from elsewhere.
    let (cpu, distro) = if cfg!(target_os = "macos") {
        let cpu = system.cpus().first().map(|cpu| cpu.brand().into());
        (cpu, System::os_version().map(|version| format!("macOS {version}")))
    } else {
        // x86, then POWER and RISC-V. Arm's kernel gives only numbers.
        let cpu = look_up("proc/cpuinfo", ':', &["model name", "cpu", "uarch"]);
        let release = |path| look_up(path, '=', &["PRETTY_NAME", "NAME"]);
        (cpu, release("etc/os-release").or_else(|| release("usr/lib/os-release")))
    };
    let bios = read("sys/class/dmi/id/bios_vendor").zip(read("sys/class/dmi/id/bios_version"));
    let rocm = env::var_os("ROCM_PATH").map_or_else(|| root.join("opt/rocm"), PathBuf::from).join(".info");
    let rocm = ["version-utils", "version"].iter().find_map(|name| fs::read_to_string(rocm.join(name)).ok());
    vec![
        ("hostname", System::host_name()),
        ("cpu info", cpu.or_else(|| Some(env::consts::ARCH.into()))),
        // Those that this process may use, which in a container can be fewer than the machine has.
        ("cpu count", thread::available_parallelism().ok().map(|count| count.to_string())),
        ("cpu governor", read("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")),
        // Run together as rocfft-perf does.
        ("sbios info", bios.map(|(vendor, version)| vendor + &version)),
        ("ram", Some(system.total_memory()).filter(|&bytes| bytes > 0).map(gibibytes)),
        ("distro", distro),
        ("kernel version", System::kernel_version()),
        ("rocm version", rocm),
    ]
}

/// The unquoted value of the first of these keys that the text has.
fn value_of(text: &str, separator: char, keys: &[&str]) -> Option<String> {
    let entries = || text.lines().filter_map(|line| line.split_once(separator));
    let (_, value) = keys.iter().find_map(|&wanted| entries().find(|(key, _)| key.trim() == wanted))?;
    Some(value.trim().trim_matches(['"', '\'']).into())
}

#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    fn fact(files: &[(&str, &str)], key: &str) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        facts_below(root.path()).into_iter().find(|fact| fact.0 == key).unwrap().1
    }

    #[test]
    fn linux_files_give_the_facts() {
        let files = [
            ("proc/cpuinfo", "cpu family\t: 25\nmodel\t\t: 1\nmodel name\t: Example CPU @ 2.4GHz\n"),
            ("usr/lib/os-release", "NAME=Example\nPRETTY_NAME=\"Example Linux 1.0\"\n"),
            ("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave\n"),
        ];
        assert_eq!(fact(&files, "cpu info").unwrap(), "Example CPU @ 2.4GHz");
        assert_eq!(gibibytes(16_777_216 << 10), "16.00 GiB");
        let ram = value_of(&fs::read_to_string("/proc/meminfo").unwrap(), ':', &["MemTotal"]).unwrap();
        let kibibytes: u64 = ram.trim_end_matches(" kB").parse().unwrap();
        assert_eq!(fact(&files, "ram").unwrap(), gibibytes(kibibytes << 10));
        assert_eq!(fact(&files, "distro").unwrap(), "Example Linux 1.0");
        assert_eq!(fact(&files, "cpu governor").unwrap(), "powersave");
    }

    #[test]
    fn a_system_with_none_of_the_files_still_names_its_architecture() {
        assert_eq!(fact(&[], "sbios info"), None);
        assert_eq!(fact(&[], "cpu info").unwrap(), env::consts::ARCH);
    }
}
