//! The library as another program uses it.

use perfpress::{Dataset, Decision, Evidence, Output, Presentation, Report, Run, Settings, Verdict};

use crate::support::{Scratch, numpy_pair};

/// Three processes of `sort` at this time and of `scan` at 5 ms.
fn run(label: &str, sort: f64) -> Run {
    let mut run = Run::new(label);
    for factor in [0.999, 1.0, 1.001] {
        run.add("sort/size=8", "ms", [sort * factor]).add("sort/size=8", "B", [64.0]);
        run.add("scan", "ms", [5.0 * factor]);
    }
    run.describe("compiler", label);
    run
}

fn report(runs: impl IntoIterator<Item = Run>) -> Report {
    Report::new(Dataset::of_runs(runs).unwrap(), &Settings::default()).unwrap()
}

#[test]
fn a_dataset_in_memory_gives_typed_findings() {
    let report = report([run("old", 2.0), run("new", 3.0)]);
    assert_eq!((report.decision(), report.reasons()), (Decision::Fail, vec!["1 benchmark regressed".into()]));
    let comparison = report.comparisons().next().unwrap();
    assert_eq!([comparison.baseline().label(), comparison.candidate().label()], ["old", "new"]);

    let worst = comparison.findings().next().unwrap();
    assert_eq!(
        (worst.name, worst.verdict, worst.evidence),
        ("sort/size=8", Verdict::Regressed, Evidence::Replicates)
    );
    assert!((worst.speedup.unwrap() - 2.0 / 3.0).abs() < 1e-9);
    assert!((comparison.geomean("time").unwrap().speedup - (2.0_f64 / 3.0).sqrt()).abs() < 1e-9);
    let size = comparison.candidate().cases().find(|case| case.metric == "memory").unwrap();
    assert_eq!((size.center, size.unit, size.dimensions), (Some(64.0), "B", vec![("size", "8")]));
}

#[test]
fn failures_and_unusable_values_are_not_lost() {
    let mut new = run("new", 2.0);
    new.fail("scan", "out of memory").add("sort/size=8", "ms", [f64::NAN]);
    let report = report([run("old", 2.0), new]);
    assert_eq!(report.decision(), Decision::Broken);
    let failed =
        report.comparisons().flat_map(|it| it.findings()).find(|it| it.verdict == Verdict::Failed).unwrap();
    assert_eq!(failed.reason.as_deref(), Some("out of memory"));
    assert!(report.warnings().iter().any(|warning| warning.code == "bad-value"));
}

#[test]
fn a_history_in_memory_judges_its_newest_run() {
    let night =
        |at: u8| run(&format!("night {at}"), if at == 11 { 3.0 } else { 2.0 + 0.01 * f64::from(at % 3) });
    let report = Report::new(Dataset::of_history((0..12).map(night)).unwrap(), &Settings::default()).unwrap();
    let worst = report.comparisons().next().unwrap().findings().next().unwrap();
    assert_eq!((worst.name, worst.verdict), ("sort/size=8", Verdict::Regressed));
}

#[test]
fn an_empty_dataset_or_run_is_an_error() {
    for runs in [Vec::new(), vec![run("old", 1.0), Run::new("new")]] {
        assert!(Report::new(Dataset::of_runs(runs).unwrap(), &Settings::default()).is_err());
    }
}

#[test]
fn every_output_is_what_the_program_writes() {
    let (scratch, [old, new]) = (Scratch::new(), numpy_pair());
    let outputs = [
        (Output::Pdf, "r.pdf"),
        (Output::Html, "r.html"),
        (Output::Markdown, "r.md"),
        (Output::Json, "r.json"),
        (Output::Csv, "r.csv"),
    ];
    let mut arguments = vec!["report", &old, &new, "--figures", "figures"];
    arguments.extend(outputs.iter().flat_map(|(_, name)| ["-o", name]));
    scratch.succeed(&arguments);

    let report = Report::from_runs([&old, &new], &Settings::default()).unwrap();
    let mut presentation = Presentation::default();
    presentation.date = Some(1_798_156_800);
    for (output, name) in outputs {
        assert!(report.render(output, &presentation).unwrap() == scratch.bytes(name), "{name}");
    }
    assert_eq!(
        report.render(Output::Text, &presentation).unwrap(),
        scratch.run(&["check", &old, &new]).stdout.as_bytes()
    );
    assert!(report.figures().len() > 20);
    assert!(report.figures().all(|(name, svg)| scratch.text(&format!("figures/{name}")) == svg));
}

#[test]
fn html_and_markdown_have_the_sections_of_the_pdf() {
    let scratch = Scratch::new();
    let [before, after] =
        ["before", "after"].map(|run| crate::support::project(&format!("sample-runs/cost/{run}")));
    scratch.succeed(&["report", &before, &after, "--fit", "-o", "r.html", "-o", "r.md"]);
    for (name, text) in ["r.html", "r.md"].map(|name| (name, scratch.text(name))) {
        for part in ["Cost models", "n log n", "Measurement quality", "Method", "SHA-256"] {
            assert!(text.contains(part), "{name} lacks {part}");
        }
    }
}
