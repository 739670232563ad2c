use serde_json::{Value, json};

use super::{having, sample_report, write_sweep};
use crate::support::{Scratch, assert_close, warning_codes};

/// A report on one complex and one real transform that each take 2 ms.
fn transforms(specs: &str, flags: &[&str]) -> Value {
    let scratch = Scratch::new();
    let tokens =
        ["complex_forward_len_1024_double_op_batch_1000", "real_forward_len_64_64_single_op_batch_100"];
    scratch.write_dat("run/fft.dat", &tokens.map(|token| (token, [2.0])));
    scratch.write("run/specs.txt", format!("Device info:\n    device: example\n    {specs}\n"));
    scratch.report(&[&["run"], flags].concat())
}

#[track_caller]
fn assert_rates(report: &Value, unit: &str, expected: [f64; 2]) {
    let curve = &report["throughput"][0];
    assert_eq!(curve["unit"], unit);
    (0..2).for_each(|row| assert_close(&curve["rates"][0][row]["center"], expected[row], 1e-12));
}

#[test]
fn transforms_follow_the_stated_conventions() {
    let report = transforms("", &["--rate", "gflops"]);
    assert_rates(&report, "FLOP/s", [25.6e9, 6.144e9]);
    assert!(report["conventions"][0].as_str().unwrap().contains("radix-2"));
    assert_rates(&transforms("", &["--rate", "bandwidth"]), "B/s", [16.384e9, 1.6384e9]);
    assert_eq!(transforms("", &[])["throughput"], json!([]));
}

#[test]
fn efficiency_is_against_the_flag_or_else_the_specifications() {
    let specs = "peak bandwidth: 100 GB/s";
    assert_rates(&transforms(specs, &["--rate", "efficiency"]), "%", [16.384, 1.6384]);
    let binary = transforms(specs, &["--rate", "efficiency", "--peak", "100GiB/s"]);
    assert_rates(&binary, "%", [16.384, 1.6384].map(|share| share / 1.073741824));
    assert_eq!(binary["throughput"][0]["ceiling"], 100.0);
}

#[test]
fn a_missing_peak_or_unknown_work_is_said_and_not_guessed() {
    let report = transforms("memory clock: 1600Mhz", &["--rate", "efficiency"]);
    assert_rates(&report, "B/s", [16.384e9, 1.6384e9]);
    assert!(having(&report["warnings"], "code", "no-peak")["hint"].as_str().unwrap().contains("--peak"));
    assert!(warning_codes(&sample_report("cost", &["--rate", "gflops"])).contains(&"unknown-work"));
}

#[test]
fn a_curve_states_its_peak_and_where_it_reaches_half() {
    let scratch = Scratch::new();
    write_sweep(
        &scratch,
        "run.csv",
        "bandwidth (GB/s)",
        &[(1e3, 6.0), (2e3, 12.0), (4e3, 36.0), (8e3, 30.0)],
    );
    let peak =
        &scratch.report(&["run.csv", "--clock", "1800MHz", "--peak", "48GB/s"])["throughput"][0]["peaks"][0];
    assert_eq!(
        ["peak", "at", "half_at", "bytes_per_cycle"].map(|key| peak[key].as_f64().unwrap()),
        [36e9, 4e3, 2500.0, 20.0]
    );
    let sentence = "” peaks at 36.0 GB/s (75% of the device's peak; 20.0 bytes per cycle) at n = 4,000, and \
                    reaches half of that at about 2,500.";
    assert!(peak["sentence"].as_str().unwrap().ends_with(sentence), "{peak}");
}

#[test]
fn the_sample_link_reaches_half_of_its_peak_at_latency_times_bandwidth() {
    let curve = &sample_report("bandwidth", &[])["throughput"][0];
    assert_eq!(curve["ceiling"], 25e9);
    for (run, latency) in [("before", 1.6e-6), ("after", 0.7e-6)] {
        assert_close(&having(&curve["peaks"], "run", run)["half_at"], latency * 23.5e9, 0.05);
    }
}

#[test]
fn parallel_efficiency_is_that_of_the_planted_laws() {
    let report = sample_report("scaling", &[]);
    let amdahl = having(&report["scaling"], "kind", "strong");
    assert_close(&amdahl["points"][5]["ideal"], 0.8 / 32.0, 0.02);
    assert_close(&amdahl["points"][5]["efficiency"], 1.0 / (0.02 * 32.0 + 0.98), 0.02);
    let weak = having(&report["scaling"], "kind", "weak");
    assert_eq!(weak["points"][3]["ideal"], weak["points"][0]["ideal"]);
    assert_close(&weak["points"][3]["efficiency"], 1.0 / 1.12, 0.01);
}

#[test]
fn a_rate_should_grow_from_its_first_point_in_proportion() {
    let scratch = Scratch::new();
    scratch.write("run.csv", "name,threads,bandwidth (GB/s)\ncopy,2,10\ncopy,4,18\ncopy,8,30\n");
    let curve = &scratch.report(&["run.csv"])["scaling"][0];
    assert_eq!(curve["points"][2], json!({ "x": 8.0, "ideal": 40e9, "efficiency": 0.75 }));
    let sentence = "going from 2 to 8 threads gives 3.00 times the speed, a parallel efficiency of 75%.";
    assert!(curve["sentence"].as_str().unwrap().ends_with(sentence), "{curve}");
}

#[test]
fn a_peak_is_placed_in_the_units_of_its_axis() {
    let scratch = Scratch::new();
    scratch.write(
        "bw.txt",
        "# OSU MPI Bandwidth Test\n# Size  Bandwidth (MB/s)\n1024 100\n4096 300\n4194304 400\n",
    );
    let report = scratch.report(&["bw.txt"]);
    let sentence = report["throughput"][0]["peaks"][0]["sentence"].as_str().unwrap();
    assert!(sentence.ends_with("at size = 4 MiB, and reaches half of that at about 2.50 KiB."), "{sentence}");
}
