use super::having;
use crate::support::{Scratch, project};

#[test]
fn the_sentence_tells_how_the_phases_grew() {
    let log = project("sample-runs/training-log/lab.json");
    let report = Scratch::new()
        .report(&[&log, "--run", "small", "--run", "large", "--warmup", "2", "--center", "mean"]);
    let steps = having(&report["steps"], "used", "mean of steps 2 to 11");
    assert_eq!(steps["last_warmup_step"], 1.0);
    // The ratios of NumPy's means are 1.400, 1.288, 2.150, 2.892 and 1.009.
    assert_eq!(
        steps["sentence"],
        "generate is 1.40× slower; train is 1.29× slower; update_weights is 2.15× slower; sleep is 2.89× slower."
    );
}

#[test]
fn a_log_too_short_to_prove_anything_is_still_described() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "step,load_s,save_s,idle_s\n10,4,1,1\n");
    scratch.write("b.csv", "step,load_s,save_s,idle_s\n10,1,1.01,0\n");
    let steps = &scratch.report(&["a.csv", "b.csv"])["steps"][0];
    assert_eq!(steps["sentence"], "load is 4.00× faster; idle went from 1.00 s to 0 s.");
    assert_eq!(steps["used"], "step 10");
    assert_eq!(scratch.report(&["a.csv"])["steps"][0]["sentence"], "load takes longest, at 4.00 s a step.");
}
