//! What the declared tools print in other releases or with other flags. The numbers are invented.

use super::*;
use crate::support::{assert_close, warning_codes};

const JMH: &str =
    "# Threads: 4 threads\n# Benchmark mode: Average time, time/op\n# Benchmark: a.B.c\n# Fork: 1 of 1\n";
const JMH_TABLE: &str = "# Run complete.\nBenchmark  Mode  Cnt  Score  Error  Units\n";
const PYTEST: &str = "---- benchmark: 1 tests ----\nName (time in us)  ";
const WRK: &str = "Running 10s test @ http://a/\n  1 threads and 8 connections\n    Latency  1.44s  0.36s  1.93s  76%\n  80 requests in 10s\n";

/// An output in pieces, and one of its cases: name, metric and centre in base units.
#[rustfmt::skip]
const LAYOUTS: &[(&[&str], &str, &str, f64)] = &[
    (&["deep   x 214,365 ops/sec ±0.30% (93 runs sampled)\nlong name x  45,257 ops/sec ±0.26% (95 runs sampled)\n"], "long name", "throughput", 45_257.0),
    (&["a::b::sort one:vec\n  Instructions:  154|N/A\n  Comparison with other one:vec\n  Instructions:  136|154\n"], "a::b::sort/one", "instructions", 154.0),
    (&[r#"{"benchmark_exe": "a", "module_path": "a::sort", "profiles": [{"data": {"total": {"metrics": {"Ir": {"values": {"new": 154, "old": 136}}}}}}]}"#], "a::sort", "instructions", 154.0),
    (&[JMH, "Iteration   1: ≈ 10⁻⁴ ms/op\n", JMH_TABLE, "B.c  avgt  1  ≈ 10⁻⁴  ms/op\n"], "a.B.c (threads=4)", "time", 1e-7),
    (&[JMH, "Iteration   1: 1.5 ms/op\n", JMH_TABLE, "B.c  avgt  1  1.5  ms/op\nB.c:gc.alloc.rate.norm  avgt  1  9376.0  B/op\n"], "a.B.c (threads=4)", "memory", 9376.0),
    (&[PYTEST, "OPS (Kops/s)  Rounds\ntest_a  40.0000 (1.0)  3668\n"], "test_a", "time", 25e-6),
    (&[PYTEST, "Rounds  Mean\ntest_a  3443  28.5000 (1.0)\n"], "test_a", "time", 28.5e-6),
    (&["m,bias_type,hipblaslt-Gflops,us\n128,non-supported type,403.25,10.5\n"], "rocblas-bench (m=128)", "time", 10.5e-6),
    (&[WRK, "  Socket errors: connect 0, read 0, write 0, timeout 20\nRequests/sec:  8.0\n"], "/ (connections=8)", "error_rate", 0.25),
    (&[WRK, "  Socket errors: connect 20, read 0, write 0, timeout 0\nRequests/sec:  8.0\n"], "/ (connections=8)", "error_rate", 0.2),
    (&["==== Serving Benchmark Result ====\nSuccessful requests:  10\nMean TTFT (ms):  55.5\n"], "serve (request_rate=inf)", "completed", 10.0),
    (&["  iteration_duration...: avg=37ms min=1ms med=21ms max=377ms\n  echo_ms...: avg=1.875 min=0 med=2 max=21\n"], "echo_ms", "time", 2e-3),
    (&["soft-max:\n       N   Triton  Torch (jit)\n0  256.0  546.125  199.875\n"], "soft-max (N=256, provider=Torch (jit))", "value", 199.875),
    (&[r#"{"fio version": "fio-2.1.4", "jobs": [{"jobname": "a", "read": {"io_bytes": 8, "bw": 1, "iops": 2, "clat": {"mean": 12.5}}}]}"#], "a read", "latency", 12.5e-6),
    (&["                user     system      total        real\n  1.200000   0.001000   1.201000 (  1.250000)\n"], "benchmark", "time", 1.25),
];

#[test]
fn each_layout_gives_its_value() {
    for &(pieces, name, metric, center) in LAYOUTS {
        let report = report_on(&pieces.concat());
        assert_close(&measured(cases(&report), name, metric)["center"], center, 1e-9);
        assert!(!warning_codes(&report).contains(&"damaged-row"), "{name}");
    }
}

#[test]
fn a_command_that_stops_hyperfine_2_is_a_failure_of_the_harness() {
    assert!(warning_codes(&report(&["real/tools/hyperfine-2-stopped.txt"])).contains(&"harness-failed"));
}

#[test]
fn executions_under_underlined_headings_are_a_group_each() {
    let execution = |time| format!("Benchmark 1: lint\n  Time (mean ± σ):  {time} ms ±  1.5 ms\n");
    let report = report_on(&format!("small\n-----\n{}\nlarge\n-----\n{}", execution(12.5), execution(480.5)));
    assert_eq!(column(cases(&report), "group"), ["small: Commands", "large: Commands"]);
}

#[test]
fn the_underlined_header_of_a_table_is_no_heading() {
    let header = "Benchmark  Time  CPU  Iterations";
    let execution =
        |time| format!("{header}\n{}\nBM_a  {time} ns  {time} ns  1000\n", "-".repeat(header.len()));
    let report = report_on(&format!("== GCC ==\n{}== Clang ==\n{}", execution(12.5), execution(48.5)));
    assert_eq!(cases(&report).as_array().unwrap().len(), 2);
}

#[test]
fn llama_benchs_markdown_is_read_in_a_folder() {
    let scratch = Scratch::new();
    scratch.write("run/llama-bench.md", fixture_text("synthetic/tools/llama-bench.txt"));
    assert_eq!(scratch.report(&["run"])["runs"][0]["formats"], serde_json::json!(["llama-bench table"]));
}
