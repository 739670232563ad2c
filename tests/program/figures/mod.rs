//! The figures that `--figures` keeps, and the HTML page.

mod browser;
mod content;
mod html;
mod layout;
mod svg;

use crate::support::Scratch;

/// Eight samples close to a time in milliseconds, the same on every call.
fn around(time: f64) -> Vec<f64> {
    [0.998, 1.003, 0.999, 1.001, 0.997, 1.002, 1.0005, 0.9995].iter().map(|factor| time * factor).collect()
}

/// The name of an FFT of this length, which makes a group a sweep.
fn fft(length: usize) -> String {
    format!("complex_forward_len_{length}_single_op_batch_1")
}

/// Writes one group into the runs `old` and `new`, from each case's name and two times.
fn write_pair(scratch: &Scratch, group: &str, cases: impl IntoIterator<Item = (String, f64, f64)>) {
    let (old, new): (Vec<_>, Vec<_>) =
        cases.into_iter().map(|(name, old, new)| ((name.clone(), around(old)), (name, around(new)))).unzip();
    scratch.write_dat(&format!("old/{group}.dat"), &old);
    scratch.write_dat(&format!("new/{group}.dat"), &new);
}
