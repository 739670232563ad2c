use serde_json::Value;

use super::{having, sample_report, write_sweep};
use crate::support::{Finished, Scratch, assert_close, project, warning_codes};

fn fit(arguments: &str) -> Finished {
    Scratch::new().run(&["fit"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
}

#[test]
fn points_give_their_exact_polynomial() {
    assert_eq!(
        fit("-x 8 16 32 64 -y 1545 3361 12369 62641 -e 128").stdout,
        "Polynomial: x^3/8 + 7*x^2 + 3*x + 1009\nInterpolated value: 378225\n"
    );
    assert_eq!(
        fit("-x -1.5 0.25 2 -y 0.1 -3 1/3 -e -0.5").stdout,
        "Polynomial: 772*x^2/735 - 337*x/735 - 723/245\nInterpolated value: -241/98\n"
    );
    assert_eq!(fit("-x 0 1 -y 0 -y=-1/3").stdout, "Polynomial: -x/3\n");
}

#[test]
fn large_integers_do_not_overflow() {
    let printed = fit("-x 1 2 3 -y 1e30 1 1000000000000000000000000000001 -e 1e20").stdout;
    let value = "9999999999999999999599999999995000000004000000000249999999999999999998";
    assert!(printed.ends_with(&format!("Interpolated value: {value}\n")), "{printed}");
}

#[test]
fn bad_points_are_refused() {
    for (arguments, complaint) in [
        ("-x 1 2 3 -y 1 2", "3 against 2"),
        ("-x 1 2 2.0 -y 1 2 3", "x = 2 is repeated"),
        ("-x 1 nan -y 1 2", "expected a number"),
        ("-x 1e-400 1 2 3 4 5 6 7 8 9 1e400 -y 1 2 3 4 5 6 7 8 9 10 11", "too large"),
        ("-x 1 2 -y 1 2 -o fit.pdf", "only JSON"),
    ] {
        let finished = fit(arguments);
        assert_eq!((finished.status, &*finished.stdout), (2, ""), "{arguments}");
        assert!(finished.stderr.contains(complaint), "{arguments}: {}", finished.stderr);
    }
}

#[test]
fn the_planted_orders_are_found_and_the_changed_one_is_pointed_out() {
    let report = sample_report("cost", &["--fit"]);
    for (sweep, orders) in [("sort", ["n log n"; 2]), ("lookup", ["log n"; 2]), ("dedupe", ["n", "n²"])] {
        let fit = having(&report["fits"], "sweep", sweep);
        assert_eq!([0, 1].map(|run| fit["models"][run]["order"].as_str().unwrap()), orders);
        assert_eq!(fit["growth_differs"], orders[0] != orders[1], "{sweep}");
    }
    let sort = &having(&report["fits"], "sweep", "sort")["models"][0]["coefficients"];
    assert_close(&sort[0], 6e-6, 0.03);
    assert_close(&sort[1], 2.1e-9, 0.03);
    assert!(warning_codes(&report).contains(&"growth-differs"));
}

#[test]
fn orders_that_a_narrow_range_cannot_tell_apart_do_not_differ() {
    let scratch = Scratch::new();
    let sizes = [1000.0, 1250.0, 1500.0, 1750.0, 2000.0_f64];
    write_sweep(&scratch, "a.csv", "time (us)", &sizes.map(|n| (n, 100.0 + n)));
    write_sweep(&scratch, "b.csv", "time (us)", &sizes.map(|n| (n, 100.0 + n * n.log2() / 10.0)));
    let fit = &scratch.report(&["a.csv", "b.csv", "--fit"])["fits"][0];
    assert_ne!(fit["models"][0]["order"], fit["models"][1]["order"]);
    assert_eq!(fit["growth_differs"], false);
}

#[test]
fn a_rate_is_modelled_through_its_cost() {
    let model = &sample_report("bandwidth", &["--fit"])["fits"][0]["models"][0];
    assert!(model["formula"].as_str().unwrap().starts_with("n / ("), "{model}");
    assert_close(&model["coefficients"][0], 1.6e-6, 0.02);
    assert_close(&model["coefficients"][1], 1.0 / 23.5e9, 0.02);
}

#[test]
fn a_sweep_that_follows_no_order_is_admitted_to() {
    let scratch = Scratch::new();
    write_sweep(&scratch, "a.csv", "time (s)", &[(1.0, 9.0), (2.0, 1.0), (4.0, 7.0), (8.0, 2.0)]);
    assert!(
        scratch
            .succeed(&["fit", "a.csv", "-o", "fits.json"])
            .stdout
            .contains("none of the usual orders fits")
    );
    assert_eq!(scratch.json("fits.json")["fits"][0]["models"][0]["order"], Value::Null);
}

#[test]
fn a_degree_gives_least_squares_and_exact_warns_of_swings() {
    let scratch = Scratch::new();
    write_sweep(&scratch, "a.csv", "time (s)", &[(1.0, 2.0), (2.0, 3.0), (3.0, 5.0), (4.0, 4.0), (5.0, 6.0)]);
    let coefficients = |degree, expected: &[f64]| {
        let finished = scratch.succeed(&["fit", "a.csv", "--degree", degree, "-o", "fits.json"]);
        let found = &scratch.json("fits.json")["fits"][0]["models"][0]["coefficients"];
        assert_eq!(found.as_array().unwrap().len(), expected.len());
        expected.iter().enumerate().for_each(|(at, expected)| assert_close(&found[at], *expected, 1e-12));
        finished.stderr
    };
    assert!(!coefficients("1", &[1.3, 0.9]).contains("swings"));
    assert!(
        coefficients("exact", &[16.0, -86.0 / 3.0, 229.0 / 12.0, -29.0 / 6.0, 5.0 / 12.0]).contains("swings")
    );
    let too_high = scratch.run(&["fit", "a.csv", "--degree", "5"]);
    assert!(too_high.status == 2 && too_high.stderr.contains("more points than its degree"), "{too_high:?}");
}

#[test]
fn a_batch_that_follows_the_length_is_warned_of() {
    let run = project("sample-runs/numpy-fft/2.4.6/run-1");
    let finished = Scratch::new().succeed(&["fit", &run, "--filter", "pow2*"]);
    assert!(finished.stderr.contains("`batch` changes along"), "{}", finished.stderr);
}
