use serde_json::Value;

use crate::support::{Scratch, assert_close};

/// The roll-up of 64 transforms, of which those that `regresses` picks take a quarter longer.
fn rollup(regresses: impl Fn(&str, &str, u32) -> bool) -> Value {
    let scratch = Scratch::new();
    for (run, slowdown) in [("old", 1.0), ("new", 1.25)] {
        for (precision, transform) in
            [("single", "real"), ("single", "complex"), ("double", "real"), ("double", "complex")]
        {
            let row = |power| {
                let level = if regresses(precision, transform, power) { slowdown } else { 1.0 };
                let times = [0, 5, 2, 7, 4, 1, 6, 3].map(|at| level * (1.0 + 0.001 * f64::from(at)));
                (format!("{transform}_forward_len_{}_{precision}_op_batch_1", 1 << power), times)
            };
            scratch
                .write_dat(&format!("{run}/{precision}_{transform}.dat"), &Vec::from_iter((1..=16).map(row)));
        }
    }
    scratch.report(&["old", "new"])["rollups"][0].take()
}

#[test]
fn a_shared_value_is_named_and_rolled_up() {
    let rollup = rollup(|precision, _, power| precision == "single" && power % 4 != 0);
    assert_eq!(rollup["shared"], "All 24 regressions are single precision, against 50% of all benchmarks.");
    let single = super::having(&rollup["slices"], "value", "single");
    assert_eq!((&single["counts"]["regressed"], &single["geomean"]["cases"]), (&24.into(), &32.into()));
    assert_close(&single["geomean"]["speedup"], 0.8_f64.powf(0.75), 1e-12);
    assert!(single["geomean"]["low"].as_f64().unwrap() < single["geomean"]["high"].as_f64().unwrap());
    assert_eq!(super::having(&rollup["slices"], "value", "double")["geomean"]["speedup"], 1.0);
}

#[test]
fn sizes_fall_into_bands_and_pair_with_other_values() {
    let rollup = rollup(|_, transform, power| transform == "real" && power > 8);
    assert_eq!(
        rollup["shared"],
        "All 16 regressions have length 512 or more and are real, against 25% of all benchmarks."
    );
    let lengths = rollup["slices"].as_array().unwrap().iter().filter(|slice| slice["parameter"] == "length");
    let bands: Vec<_> = lengths.map(|slice| slice["value"].as_str().unwrap()).collect();
    assert_eq!(bands, ["2 to 16", "32 to 256", "512 to 4,096", "8,192 to 65,536"]);
}

#[test]
fn scattered_regressions_share_nothing() {
    assert_eq!(rollup(|_, _, power| power % 4 == 0)["shared"], Value::Null);
}

#[test]
fn slight_regressions_do_not_drown_out_what_the_worst_share() {
    // Single complex has 29 of all 59, too few to name. Of the worst 30 it has 22, and SciPy's
    // hypergeom.sf(21, 200, 30, 50) is 1.2e-9.
    let [old, new] = crate::support::numpy_pair();
    assert_eq!(
        Scratch::new().report(&[&old, &new])["rollups"][0]["shared"],
        "22 of the 30 worst regressions are complex and single precision, against 25% of all benchmarks."
    );
}
