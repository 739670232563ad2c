//! `pdf` and `html`, and the defects of rocfft-perf's documents.

use serde_json::Value;

use super::{GROUP, printed, rocfft, succeed, times, token, write_run};
use crate::pdf::reader::Pdf;
use crate::support::Scratch;

fn read_pdf(scratch: &Scratch, doc: &str) -> Pdf {
    Pdf::read(scratch.bytes(&format!("{doc}/figs.pdf")))
}

fn attached_comparison(pdf: &Pdf) -> Value {
    serde_json::from_slice::<Value>(&pdf.attachments[0]).unwrap()["comparisons"][0].take()
}

#[test]
fn pdf_and_html_give_the_counts_of_test() {
    let scratch = Scratch::new();
    // The median of `skewed` falls and its mean rises; `slight` is under perfpress's own threshold.
    let skewed = [times(0.9, 120), times(3.0, 80)].concat();
    let rows = |skewed, slight, large| {
        [("skewed", skewed), ("slight", times(slight, 20)), ("large", times(large, 20))]
    };
    scratch.write_dat("ref/t.dat", &rows(times(1.0, 200), 1.0, 1.0));
    scratch.write_dat("new/t.dat", &rows(skewed, 1.018, 2.0));
    // What `post` stored must not count.
    succeed(&scratch, "post doc ref new --method mwu --measure mean");

    for (flags, faster, slower) in [("--measure mean", 1, 2), ("--method ttest --measure median", 0, 3)] {
        let expected = [faster, slower].map(f64::from);
        let test = rocfft(&scratch, &format!("test ref new {flags}"));
        assert_eq!(["faster", "slower"].map(|start| printed(&test.stdout, start)[0]), expected);
        assert!(test.stderr.contains("[measure-ignored]"));

        let stdout = succeed(&scratch, &format!("pdf doc ref new {flags}")).stdout;
        assert_eq!(["nspeedup", "nslowdown"].map(|start| printed(&stdout, start)[0]), expected);
        let pdf = read_pdf(&scratch, "doc");
        let comparison = attached_comparison(&pdf);
        assert_eq!([&comparison["counts"]["improved"], &comparison["counts"]["regressed"]], [faster, slower]);

        let headline =
            if slower == 3 { "all 3 benchmarks are slower" } else { "2 of 3 benchmarks are slower" };
        assert!(pdf.pages[0].text.contains(headline), "{}", pdf.pages[0].text);
        assert_eq!(succeed(&scratch, &format!("html doc ref new {flags}")).stdout, "ncompare: 3\n");
        assert!(scratch.text("doc/figs.html").contains(headline));
    }
}

#[test]
fn any_label_and_any_path_will_do() {
    let scratch = Scratch::new();
    write_run(&scratch, "6.2.4", &[1.0]);
    write_run(&scratch, "new & 100%_b", &[2.0]);
    let stdout = scratch.succeed(&["rocfft", "pdf", "a/b c_%", "6.2.4", "new & 100%_b"]).stdout;
    assert!(stdout.contains("nslowdown (6.2.4 is faster):"), "{stdout}");
    let page = &read_pdf(&scratch, "a/b c_%").pages[0].text;
    assert!(page.contains("6.2.4") && page.contains("new & 100%_b"), "{page}");
}

#[test]
fn tables_show_times_devices_and_small_p_values() {
    let scratch = Scratch::new();
    let brick = |device| format!("_brick_lower_0_{device}_upper_1_8_stride_8_1_dev_{device}");
    let tokens = [2, 8].map(|devices| {
        format!(
            "complex_forward_len_8_single_op_batch_1_ifield{}",
            (0..devices).map(brick).collect::<String>()
        )
    });
    for (run, level) in [("ref", 4.0), ("new", 5.0)] {
        scratch.write_dat(
            &format!("{run}/{GROUP}.dat"),
            &tokens.each_ref().map(|token| (token, times(level, 20))),
        );
    }
    succeed(&scratch, "pdf doc ref new");
    let pdf = read_pdf(&scratch, "doc");
    let text = pdf.text();
    for phrase in ["4.00 ms", "5.00 ms", "1.25× slower", "2e-9", "2 devices", "8 devices"] {
        assert!(text.contains(phrase), "`{phrase}` is not in: {text}");
    }
    assert!(pdf.pages.iter().all(|page| page.letters.iter().all(|letter| letter.ink.x1 < page.width)));
}

/// The HTML of two cases: one the same, and one whose speedup is 0.76, within 0.50 to 0.77.
fn lopsided_report() -> String {
    let scratch = Scratch::new();
    write_run(&scratch, "ref", &[1.0, 2.0]);
    let rows = [(token(8), [times(1.3, 11), times(2.0, 9)].concat()), (token(16), times(2.0, 20))];
    scratch.write_dat(&format!("new/{GROUP}.dat"), &rows);
    succeed(&scratch, "html doc ref new");
    scratch.text("doc/figs.html")
}

#[test]
fn a_speedups_error_bar_runs_from_low_to_high() {
    let html = lopsided_report();
    let (_, figure) = html.split_once("as lines against length").unwrap();
    // The heights in the last shape of a path in the colour of regressions. They grow downwards.
    let heights = |paint: &str| -> Vec<i32> {
        let path = figure.lines().find(|line| line.contains(&format!("{paint}=\"#C2410C\""))).unwrap();
        let points = path.rsplit('M').next().unwrap().trim_end_matches("\"/>").split(' ');
        let mut heights: Vec<i32> =
            points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
        heights.sort_unstable();
        heights
    };
    let (bar, mark) = (heights("stroke"), heights("fill"));
    let (top, bottom) = (mark[0], mark[mark.len() - 1]);
    assert!((top..bottom).contains(&bar[0]) && bar[1] > bottom + (bottom - top), "{bar:?} and {mark:?}");
}

#[test]
fn the_histogram_holds_the_insignificant_cases_too() {
    let scratch = Scratch::new();
    write_run(&scratch, "ref", &[1.0; 20]);
    write_run(&scratch, "new", &[&[1.5][..], &[1.0; 19]].concat());
    succeed(&scratch, "html doc ref new");
    let html = scratch.text("doc/figs.html");
    assert!(html.contains("Histogram of the changes in time: 1 regressed, 19 "));
}
