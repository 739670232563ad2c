//! A file gives the same result however it was saved.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::*;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let each_line =
        |change: &dyn Fn(&str) -> String| text.lines().map(change).collect::<String>().into_bytes();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("gzip", gzip(text.as_bytes())),
        ("utf-16", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("windows", windows.into_bytes()),
        ("latin", text.chars().map(|c| c as u8).collect()),
        ("spaced", each_line(&|line| format!("\n{line}\n# a comment\n"))),
        ("coloured", each_line(&|line| format!("\x1b[32m{line}\x1b[0m\n"))),
        ("built", format!("[ 50%] Building, linking\nNightly results\n\n{text}make: done\n").into_bytes()),
    ]
}

/// Reads all the forms as the runs of one report, and compares each with the clean one.
fn assert_all_alike(extension: &str, clean: &str, mut forms: Vec<(&str, Vec<u8>)>) {
    let scratch = Scratch::new();
    forms.insert(0, ("clean", clean.into()));
    for (form, bytes) in &forms {
        scratch.write(&format!("{form}/results.{}", extension.to_uppercase()), bytes);
    }
    let report = scratch.report(&forms.iter().map(|&(form, _)| form).collect::<Vec<_>>());
    assert_eq!(faults(&report), [], "{}", report["warnings"]);
    for run in report["runs"].as_array().unwrap() {
        assert_eq!(&run["cases"], cases(&report), "{} as {}", extension, run["label"]);
    }
}

#[test]
fn line_formats_survive_encodings_and_surroundings() {
    for name in ["tidy.csv", "steps.csv", "steps.jsonl", "osu_latency.txt", "all_reduce.log"] {
        let clean = std::fs::read_to_string(fixture(name)).unwrap();
        assert_all_alike(name.rsplit('.').next().unwrap(), &clean, forms(&clean));
    }
}

#[test]
fn tables_and_dat_files_survive_a_spreadsheet() {
    for (extension, separator, clean) in [
        ("csv", ",", "name,size,time (µs)\ncafé,0.5,1234.5\ncafé,1,0.25\n"),
        ("dat", "\t", "# title: g\ncafé\t2\t1234.5\t0.25\n"),
    ] {
        let mut forms = forms(clean);
        forms.push(("european", clean.replace(separator, ";").replace('.', ",").into()));
        forms.push(("trailing", clean.replace('\n', &format!("{separator}\n")).into()));
        let quoted = clean
            .lines()
            .map(|line| format!("\"{}\"\n", line.replace(separator, &format!("\"{separator}\""))));
        forms.push(("quoted", quoted.collect::<String>().into()));
        assert_all_alike(extension, clean, forms);
    }
}

#[test]
fn jmhs_csv_may_have_its_thousands_grouped_by_a_spreadsheet() {
    let text = "Benchmark,Mode,Threads,Samples,Score,Score Error (99.9%),Unit\n\
                a.B.c,avgt,1,3,\"1,250\",10,ms/op\na.B.c:gc.alloc.rate.norm,avgt,1,3,\"1,441,993\",17,B/op\n";
    let report = report_on("a.csv", text, &[]);
    assert_centers(&report, "time", &[("a.B.c", 1.25)]);
    assert_centers(&report, "memory", &[("a.B.c", 1_441_993.0)]);
    let alone = Vec::from_iter(text.lines().take(2)).join("\n") + "\n";
    assert_centers(&report_on("a.csv", alone, &[]), "time", &[("a.B.c", 1.25)]);
    let text =
        "Benchmark;Mode;Threads;Samples;Score;Score Error (99,9%);Unit\na.B.c;avgt;1;3;1,250;0,12;s/op\n";
    assert_centers(&report_on("a.csv", text, &[]), "time", &[("a.B.c", 1.25)]);
}

#[test]
fn jmeters_summary_may_lack_its_throughput() {
    let text =
        "Label,# Samples,Average,Min,Max,Std. Dev.,Error %,Throughtput\nlogin,300,28,23,43,2.99,0,1.72\n";
    assert_eq!(texts(cases(&report_on("a.csv", text, &[])), "metric"), ["time", "error_rate"]);
}
