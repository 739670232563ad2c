//! `specs` and `rocfft specs`, with stand-ins for the GPU vendors' programs.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{Scratch, finish};

/// Synthetic, in the layout of rocm-smi 6.
const ROCM_SMI: &str = "
============================ ROCm System Management Interface ============================
GPU[0]\t\t: VBIOS version: 000-EXAMPLE-001
GPU[1]\t\t: VBIOS version: 000-EXAMPLE-002
GPU[0]\t\t: fclk clock level: 0: (400Mhz)
GPU[0]\t\t: mclk clock level: 3: (1600Mhz)
GPU[0]\t\t: sclk clock level: 1: (1700Mhz)
GPU[1]\t\t: sclk clock level: S: (137Mhz)
GPU[0]\t\t: Performance Level: auto
GPU[0]\t\t: VRAM Total Memory (B): 68702699520
GPU[0]\t\t: VRAM Total Used Memory (B): 11067392
GPU[0]\t\t: Card Series: \t\tExample GPU
GPU[0]\t\t: Card Model: \t\t0x1234
================================== End of ROCm SMI Log ===================================";

/// Synthetic, in the layout of `amd-smi static` followed by `amd-smi metric`.
const AMD_SMI: &str = "\
GPU: 0
    ASIC:
        MARKET_NAME: Newer GPU
    VBIOS:
        PART_NUMBER: 000-EXAMPLE-003
    VRAM:
        SIZE: 65536 MB
GPU: 1
    ASIC:
        MARKET_NAME: Second GPU
GPU: 0
    CLOCK:
        GFX_0:
            CLK: 132 MHz
            MAX_CLK: 2100 MHz
        MEM_0:
            MAX_CLK: 1300 MHz
    PERF_LEVEL: AMDSMI_DEV_PERF_LEVEL_AUTO";

/// What the program prints where the path holds only these programs, each with its fixed answer.
fn specs(scratch: &Scratch, arguments: &[&str], programs: &[(&str, &str)]) -> String {
    for (name, answer) in programs {
        scratch.write(&format!("bin/{name}"), format!("#!/bin/sh\necho '{answer}'\n"));
        fs::set_permissions(scratch.path(&format!("bin/{name}")), Permissions::from_mode(0o755)).unwrap();
    }
    let finished = finish(scratch.command(arguments).env("PATH", scratch.path("bin")));
    assert_eq!((finished.status, &*finished.stderr), (0, ""));
    finished.stdout
}

#[test]
fn rocfft_specs_has_the_fixed_layout() {
    let expected = "\
Host info:
    hostname:       None
    cpu info:       None
    sbios info:     None
    ram:            None
    distro:         None
    kernel version: None
    rocm version:   None
Device info:
    device:            Example GPU
    vbios version:     000-EXAMPLE-001
    vram:              63.98 GiB
    performance level: auto
    system clock:      1700Mhz
    memory clock:      1600Mhz

";
    assert_eq!(specs(&Scratch::new(), &["rocfft", "specs", "device"], &[("rocm-smi", ROCM_SMI)]), expected);
}

#[test]
fn rocfft_specs_of_the_host_asks_no_gpu() {
    let text = specs(&Scratch::new(), &["rocfft", "specs", "host"], &[("rocm-smi", ROCM_SMI)]);
    assert!(text.contains("device:            None\n") && text.contains(" GiB\n"), "{text}");
}

#[test]
fn specs_needs_no_other_program() {
    let text = specs(&Scratch::new(), &["specs"], &[]);
    assert!(
        text.starts_with("Host info:\n") && text.contains("cpu info:") && text.contains(" GiB\n"),
        "{text}"
    );
    assert!(!text.contains("Device info") && !text.contains("None"), "{text}");
    assert_eq!(specs(&Scratch::new(), &["rocfft", "specs"], &[]).lines().count(), 16);
}

#[test]
fn a_report_reads_back_what_specs_found() {
    let scratch = Scratch::new();
    let answer = "Example GPU, 550.1, [N/A], 81920, 1980, 2619\nExample GPU, 550.1, [N/A], 81920, 1980, 2619";
    let programs = [("rocm-smi", "Driver not initialized"), ("nvidia-smi", answer)];
    scratch.write("run/specs.txt", specs(&scratch, &["specs"], &programs));
    super::write_run(&scratch, "run", &[1.0]);
    let expected = serde_json::json!({
        "device": "Example GPU", "device count": "2", "driver version": "550.1", "vram": "80.00 GiB",
        "system clock": "1980 MHz", "memory clock": "2619 MHz",
    });
    assert_eq!(scratch.report(&["run"])["runs"][0]["specs"]["Device info"], expected);
}

#[test]
fn a_gpu_tool_that_fails_is_named() {
    let text =
        specs(&Scratch::new(), &["specs"], &[("nvidia-smi", "NVIDIA-SMI has failed, for some reason.")]);
    assert!(text.ends_with("Device info:\n    device: unknown (nvidia-smi lists no GPU)\n"), "{text}");
}

#[test]
fn amd_smi_is_asked_before_rocm_smi() {
    let scratch = Scratch::new();
    scratch
        .write("run/specs.txt", specs(&scratch, &["specs"], &[("amd-smi", AMD_SMI), ("rocm-smi", ROCM_SMI)]));
    super::write_run(&scratch, "run", &[1.0]);
    let expected = serde_json::json!({
        "device": "Newer GPU", "device count": "2", "vbios version": "000-EXAMPLE-003", "vram": "64.00 GiB",
        "performance level": "auto", "system clock": "2100 MHz", "memory clock": "1300 MHz",
    });
    assert_eq!(scratch.report(&["run"])["runs"][0]["specs"]["Device info"], expected);
}
