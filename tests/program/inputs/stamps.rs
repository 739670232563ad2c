//! Names with a word that is new in each run.

use super::*;
use crate::support::warning_codes;

fn table(rows: &[(&str, f64)]) -> String {
    String::from_iter(
        ["name,time_ms\n".into()]
            .into_iter()
            .chain(rows.iter().map(|(name, time)| format!("{name},{time}\n"))),
    )
}

#[test]
fn names_pair_without_their_stamps() {
    for (old, new, paired) in [
        ("zip /tmp/tmp0ab2_0e0/a.bin", "zip /tmp/tmpxk31zzq9/a.bin", "zip /tmp/tmpSTAMP/a.bin"),
        ("zip /tmp/tmp.Xk31aZq9Lm", "zip /tmp/tmp.0pQrs7TuvW", "zip /tmp/tmpSTAMP"),
        ("GET localhost:37873/a", "GET localhost:41002/a", "GET localhost:STAMP/a"),
        ("zip at 72eb8f4", "zip at 3402041", "zip at STAMP"),
        ("zip_2026-03-10T02:01:07", "zip_2026-03-11T02:19:40", "zip_STAMP"),
        ("ed25519 at 72eb8f4", "ed25519 at 9e4cef1", "ed25519 at STAMP"),
    ] {
        let report = report_on_pair("a.csv", &table(&[(old, 1.25)]), &table(&[(new, 3.75)]));
        assert_eq!(alarms(&report), [(paired, "suspect")]);
        assert!(warning_codes(&report).contains(&"stamps-masked"));
    }
}

#[test]
fn sizes_and_stamps_that_tell_cases_apart_stay_in_their_names() {
    for (old, new) in [
        (["a", "gemm_f8f8bf16"], ["a", "gemm_f32f32f32"]),
        (["a", "copy/1048576b"], ["a", "copy/4194304b"]),
        (["a", "72eb8f4 n=1000003"], ["a", "9e4cef1 n=2000003"]),
        (["a", "sort 1000003"], ["a", "sort 2000003"]),
        (["a 2026-03-09", "a 2026-03-10"], ["a 2026-03-10", "a 2026-03-11"]),
    ] {
        let [old, new] = [old, new].map(|names| table(&names.map(|name| (name, 1.25))));
        let report = report_on_pair("a.csv", &old, &new);
        let mut verdicts = Vec::from_iter(alarms(&report).into_iter().map(|(_, verdict)| verdict));
        verdicts.sort_unstable();
        assert_eq!(verdicts, ["added", "removed"], "{old}");
    }
}

#[test]
fn cases_that_need_their_stamps_do_not_keep_others_from_pairing() {
    let run = |name, time| table(&[("fft/1594323", 1.25), ("fft/1953125", 1.5), (name, time)]);
    let report = report_on_pair("a.csv", &run("zip at 72eb8f4", 1.25), &run("zip at 9e4cef1", 3.75));
    assert_eq!(alarms(&report), [("zip at STAMP", "suspect")]);
}

#[test]
fn folders_pair_without_their_hashes() {
    let scratch = Scratch::new();
    for (run, hash, time) in [("old", "72eb8f4", 1.25), ("new", "9e4cef1", 3.75)] {
        scratch.write(&format!("{run}/linux-{hash}/a.csv"), table(&[("zip", 1.5)]));
        scratch.write(&format!("{run}/macos-{hash}/a.csv"), table(&[("zip", time)]));
    }
    assert_eq!(alarms(&scratch.report(&["old", "new"])), [("zip", "suspect")]);
}

#[test]
fn a_history_follows_a_case_through_its_stamps() {
    let scratch = Scratch::new();
    for night in 10..22 {
        let commit = night.min(20);
        let time = if night < 21 { 10.0 + f64::from(night % 3) / 16.0 } else { 15.0 };
        scratch.write(
            &format!("nights/2026-03-{night}/a.csv"),
            table(&[(&format!("zip at 72eb8{commit}"), time)]),
        );
    }
    assert_eq!(alarms(&scratch.report(&["--history", "nights"])), [("zip at STAMP", "regressed")]);
}

#[test]
fn stamps_that_come_back_tell_cases_apart() {
    let scratch = Scratch::new();
    for (run, hash) in [("a", "72eb8f4"), ("b", "9e4cef1"), ("c", "72eb8f4")] {
        scratch.write(&format!("{run}.csv"), table(&[("sort", 1.25), (&format!("zip {hash}"), 1.5)]));
    }
    assert!(!warning_codes(&scratch.report(&["a.csv", "b.csv", "c.csv"])).contains(&"stamps-masked"));
}
