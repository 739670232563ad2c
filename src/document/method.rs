//! How this report's numbers were made. Only what applies to it is explained.

use std::collections::BTreeMap;

use super::Fact;
use super::context::Context;
use crate::display::{counted, plain};
use crate::model::{Center, Correction, Evidence, Findings, Settings, Test};

pub fn facts(context: &Context) -> Vec<Fact> {
    let (settings, level) = (&context.findings.settings, context.level());
    let center = center(settings);
    let mut facts = Vec::new();
    if context.findings.comparisons.is_empty() {
        let values = format!(
            "A case's value is the {center} of its samples or, with replicates, the geometric mean of theirs. Intervals \
             are at the {level} level."
        );
        facts.push(Fact::new("Values", values));
    } else {
        let speedup = format!(
            "Baseline over candidate for times and sizes, and the inverse for rates, so that above 1 is always better. \
             It compares {center}s. Intervals are at the {level} level, and are not corrected for the number of cases."
        );
        facts.push(Fact::new("Speedup", speedup));
        facts.extend(
            evidence_counts(context.findings)
                .into_iter()
                .map(|(kind, cases)| evidence(kind, cases, settings)),
        );
        let geomean = "The geometric mean of the speedups of all paired cases of one metric, significant or not. Gains \
                       and losses cancel in it, so it is no substitute for the counts.";
        facts.extend([Fact::new("Verdicts", verdicts(settings)), Fact::new("Geomean", geomean)]);
    }
    let conventions = &context.report.explanation().conventions;
    facts.extend((!conventions.is_empty()).then(|| Fact::new("Rates", conventions.join(" "))));
    facts
}

/// How many paired cases rest on each kind of evidence.
pub fn evidence_counts(findings: &Findings) -> BTreeMap<Evidence, usize> {
    let mut counts = BTreeMap::new();
    let cases = findings.comparisons.iter().flat_map(|comparison| &comparison.cases);
    cases.filter(|case| case.is_paired()).for_each(|case| *counts.entry(case.evidence).or_default() += 1);
    counts
}

fn center(settings: &Settings) -> &'static str {
    match settings.center {
        Center::Median => "median",
        Center::Mean => "mean",
        Center::Min => "best sample",
    }
}

fn evidence(kind: Evidence, cases: usize, settings: &Settings) -> Fact {
    let test = |usual| match if settings.test == Test::Auto { usual } else { settings.test } {
        Test::Auto | Test::None | Test::Mwu => "the Mann-Whitney U test",
        Test::Welch => "Welch's t-test",
        Test::Ttest => "Student's t-test",
        Test::Moods => "Mood's median test",
    };
    let (key, text) = match kind {
        Evidence::Exact => ("Exact", "The values have no noise, so the threshold alone decides.".into()),
        Evidence::History => (
            "History",
            "The candidate is held against the case's level in earlier runs, and against how far the case has moved \
             from run to run when nothing changed."
                .into(),
        ),
        Evidence::Replicates => (
            "Replicates",
            format!(
                "Each execution of the benchmark gives one {}, and {} compares their logarithms. Samples of different \
                 executions are never pooled; a lone one is held against the spread of the other side's.",
                center(settings),
                test(Test::Welch)
            ),
        ),
        Evidence::Samples => (
            "Samples",
            format!(
                "The samples of one process a side are compared by {}. One process cannot show how much two processes \
                 differ, so these verdicts are provisional.",
                test(Test::Mwu)
            ),
        ),
        Evidence::Summary => (
            "Summary",
            "Only means, deviations and counts are known, and a t-test compares them. These verdicts are provisional.".into(),
        ),
        Evidence::None => ("Single values", "There is one value a side, so no test is possible.".into()),
    };
    Fact::new(key, format!("{}. {text}", counted(cases, "case")))
}

fn verdicts(settings: &Settings) -> String {
    let correction = match settings.correction {
        Correction::Bh => "q is p corrected for the number of cases by the Benjamini-Hochberg procedure",
        Correction::Bonferroni => "q is p multiplied by the number of cases (Bonferroni)",
        Correction::None => "q equals p, with no correction for the number of cases",
    };
    let [alpha, threshold] = [settings.alpha, settings.threshold].map(plain);
    format!(
        "Tests are two-sided, and {correction}. A case has regressed or improved if q ≤ {alpha} and the change reaches \
         {threshold}%. It is unchanged if its whole interval lies within {threshold}%, and suspect if it is unproven but \
         its whole interval is beyond 1.5× slower (its estimate beyond 2×, where there is no interval). The rest are \
         inconclusive: a change could hide there. Lost cases failed or are missing in the candidate."
    )
}
