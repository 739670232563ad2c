//! Every output says the same of a budget.

use super::service;
use crate::support::Scratch;

const HEADLINE: &str = "Fail: checkout p99 is 277 ms, over its budget of 200 ms";

#[test]
fn every_output_has_the_limit_the_value_and_the_headroom() {
    let (scratch, run) = (Scratch::new(), service("after"));
    let finished = scratch.run(&["check", &run, "--budget=p99<200ms", "-or.md", "-or.html", "-or.csv"]);
    for text in [finished.stdout, scratch.text("r.md"), scratch.text("r.html")] {
        for phrase in [HEADLINE, "38% over", "40% to spare"] {
            assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
        }
    }
    let table = scratch.text("r.csv");
    assert!(table.contains(",0.276597,0.2015,0.3377,p99<200ms,0.2,-0.382985,over\n"), "{table}");
}

#[test]
fn a_budget_that_is_met_does_not_hide_a_regression() {
    let runs = [service("before"), service("after")];
    let text = Scratch::new().run(&["check", &runs[0], &runs[1], "--stat=p99", "--budget=p99<1s"]).stdout;
    assert!(
        text.contains("Fail: ") && text.contains("All 3 budgets are met") && !text.contains("Pass"),
        "{text}"
    );
}

#[cfg(feature = "pdf")]
#[test]
fn page_one_leads_with_the_budget() {
    let text = crate::pdf::typeset(&Scratch::new(), &[&service("after"), "--budget=p99<200ms"]).text();
    for phrase in [HEADLINE, "76.6 ms above it", "Time by percentile"] {
        assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
    }
    assert!(!text.contains("nothing is judged"));
}
