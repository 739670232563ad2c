//! Values that are written with few digits.

use serde_json::Value;

use super::nights::*;
use crate::support::Scratch;

/// Twenty nights of whole numbers that hold still, but for the first case's last ones.
fn judge_whole(header: &str, last: &[u32]) -> Value {
    let scratch = Scratch::new();
    for night in 0..20_usize {
        let first = (night + last.len()).checked_sub(20).map_or(15, |at| last[at]);
        let others = (1..10).map(|case| format!("{},{}\n", name(case), 21 + 13 * case));
        let table = format!("name,{header}\n{},{first}\n{}", name(0), String::from_iter(others));
        scratch.write(&format!("runs/n{night:02}.csv"), table);
    }
    judge(&scratch, &[])
}

#[test]
fn one_step_in_the_last_digit_takes_further_runs_to_prove() {
    for header in ["time_ms", "peak_mb"] {
        assert_quiet(&judge_whole(header, &[16]));
        assert_eq!(with_verdict(&judge_whole(header, &[19]), "regressed"), [name(0)], "{header}");
        let fails = |nights| !with_verdict(&judge_whole(header, &vec![16; nights]), "regressed").is_empty();
        assert!(fails(2) || fails(3), "{header}");
    }
}

#[test]
fn a_count_is_not_rounded() {
    assert_eq!(with_verdict(&judge_whole("allocations", &[16]), "regressed"), [name(0)]);
}
