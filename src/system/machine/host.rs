//! The processor, the memory and the system, from Linux's files or macOS's `sysctl`.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use super::program::{PATIENCE, ask};
use super::{Facts, gibibytes};

/// What this machine says of itself.
pub fn facts() -> Facts {
    if cfg!(target_os = "macos") { macos() } else { linux(Path::new("/")) }
}

fn linux(root: &Path) -> Facts {
    let read = |path: &str| fs::read_to_string(root.join(path)).ok().map(|text| text.trim().to_owned());
    let look_up = |path: &str, separator: char, keys: &[&str]| value_of(&read(path)?, separator, keys);
    // x86, then POWER and RISC-V. Arm's kernel gives only numbers.
    let cpu = look_up("proc/cpuinfo", ':', &["model name", "cpu", "uarch"]);
    let ram = look_up("proc/meminfo", ':', &["MemTotal"]);
    let release = |path| look_up(path, '=', &["PRETTY_NAME", "NAME"]);
    let bios = read("sys/class/dmi/id/bios_vendor").zip(read("sys/class/dmi/id/bios_version"));
    let rocm = env::var_os("ROCM_PATH").map_or_else(|| root.join("opt/rocm"), PathBuf::from).join(".info");
    let rocm = ["version-utils", "version"].iter().find_map(|name| fs::read_to_string(rocm.join(name)).ok());
    vec![
        ("hostname", read("proc/sys/kernel/hostname")),
        ("cpu info", cpu.or_else(|| Some(env::consts::ARCH.into()))),
        ("cpu count", cpu_count()),
        ("cpu governor", read("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor")),
        // Run together as rocfft-perf does, or its runs would seem to be from another machine.
        ("sbios info", bios.map(|(vendor, version)| vendor + &version)),
        ("ram", ram.and_then(|ram| gibibytes(ram.trim_end_matches("kB"), 1 << 10))),
        ("distro", release("etc/os-release").or_else(|| release("usr/lib/os-release"))),
        ("kernel version", read("proc/sys/kernel/osrelease")),
        ("rocm version", rocm),
    ]
}

fn macos() -> Facts {
    let sysctl = |name| ask("/usr/sbin/sysctl", &["-n", name], PATIENCE).ok();
    vec![
        ("hostname", sysctl("kern.hostname")),
        ("cpu info", sysctl("machdep.cpu.brand_string")),
        ("cpu count", cpu_count()),
        ("ram", sysctl("hw.memsize").and_then(|bytes| gibibytes(&bytes, 1))),
        ("distro", sysctl("kern.osproductversion").map(|version| format!("macOS {version}"))),
        ("kernel version", sysctl("kern.osrelease")),
    ]
}

/// The processors that this process may use, which in a container can be fewer than the machine has.
fn cpu_count() -> Option<String> {
    thread::available_parallelism().ok().map(|count| count.to_string())
}

/// The unquoted value of the first of these keys that the text has.
fn value_of(text: &str, separator: char, keys: &[&str]) -> Option<String> {
    let entries = || text.lines().filter_map(|line| line.split_once(separator));
    let (_, value) = keys.iter().find_map(|&wanted| entries().find(|(key, _)| key.trim() == wanted))?;
    Some(value.trim().trim_matches(['"', '\'']).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fact(files: &[(&str, &str)], key: &str) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        for (path, text) in files {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        linux(root.path()).into_iter().find(|fact| fact.0 == key).unwrap().1
    }

    #[test]
    fn linux_files_give_the_facts() {
        let files = [
            ("proc/cpuinfo", "cpu family\t: 25\nmodel\t\t: 1\nmodel name\t: Example CPU @ 2.4GHz\n"),
            ("proc/meminfo", "MemTotal:       16777216 kB\nMemFree:  1 kB\n"),
            ("usr/lib/os-release", "NAME=Example\nPRETTY_NAME=\"Example Linux 1.0\"\n"),
            ("sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave\n"),
        ];
        assert_eq!(fact(&files, "cpu info").unwrap(), "Example CPU @ 2.4GHz");
        assert_eq!(fact(&files, "ram").unwrap(), "16.00 GiB");
        assert_eq!(fact(&files, "distro").unwrap(), "Example Linux 1.0");
        assert_eq!(fact(&files, "cpu governor").unwrap(), "powersave");
    }

    #[test]
    fn a_system_with_none_of_the_files_still_names_its_architecture() {
        assert_eq!(fact(&[], "sbios info"), None);
        assert_eq!(fact(&[], "cpu info").unwrap(), env::consts::ARCH);
    }
}
