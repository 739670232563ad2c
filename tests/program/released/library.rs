//! A program written against the library of 0.1. It uses every public item, and must never need a change.

use perfpress::{Center, Correction, Error, Report, Settings, Test};

use crate::support::{numpy_pair, project};

fn is_shareable<T: Clone + std::fmt::Debug + Send + Sync + 'static>(_: &T) {}

#[test]
fn a_program_against_0_1_compiles_and_runs() -> Result<(), Box<dyn std::error::Error>> {
    let mut settings = Settings::default();
    (settings.center, settings.test, settings.correction) = (Center::Median, Test::Auto, Correction::Bh);
    (settings.alpha, settings.threshold, settings.warmup) = (0.05, 2.0, 0);
    assert_eq!(serde_json::to_value(&settings)?["center"], "median");
    let words: (Center, Test, Correction) = serde_json::from_str(r#"["mean", "mwu", "bonferroni"]"#)?;
    assert_eq!(words, (Center::Mean, Test::Mwu, Correction::Bonferroni));
    assert_eq!(
        serde_json::to_string(&(Test::Welch, Test::Ttest, Test::Moods))?,
        r#"["welch","ttest","moods"]"#
    );
    assert_ne!(Correction::None, settings.correction);

    let report = Report::from_runs(numpy_pair(), &settings)?;
    let json: serde_json::Value = serde_json::from_slice(&report.to_json())?;
    assert_eq!(json["comparisons"][0]["counts"]["regressed"], 59);
    assert!(!report.passed());

    let nightly = Report::from_history(project("sample-runs/numpy-nightly"), &settings)?;
    assert!(nightly.to_pdf()?.starts_with(b"%PDF"));

    let error: Error = Report::from_runs(["no-such-run"], &settings).unwrap_err();
    let Error { message, hint, file, line, .. } = error.clone();
    assert_eq!((file.as_deref(), line), (Some("no-such-run"), None));
    assert!(hint.is_some() && error.to_string().ends_with(&message) && error == error.clone());
    is_shareable(&(report, settings, error));
    Ok(())
}
