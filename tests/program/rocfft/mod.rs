//! rocfft-perf's commands.

mod defects;
mod documents;
mod interface;
mod recorded;
#[cfg(unix)]
mod specs;

use crate::support::{Finished, Scratch};

/// A title with all the words that a `.ptsdat` file takes from it.
const GROUP: &str = "suite_1D_single_forward_complex_in-place";

/// Runs `perfpress rocfft` with the words of a line.
fn rocfft(scratch: &Scratch, line: &str) -> Finished {
    scratch.run(&["rocfft"].into_iter().chain(line.split_whitespace()).collect::<Vec<_>>())
}

/// The same, for a command that must succeed.
#[track_caller]
fn succeed(scratch: &Scratch, line: &str) -> Finished {
    let finished = rocfft(scratch, line);
    assert_eq!(finished.status, 0, "{line}: {}", finished.stderr);
    finished
}

fn token(length: usize) -> String {
    format!("complex_forward_len_{length}_single_ip_batch_1")
}

/// Distinct times, evenly spread over 2% around a level.
fn times(level: f64, n: usize) -> Vec<f64> {
    (0..n).map(|at| level * (0.99 + 0.02 * (at as f64 + 0.5) / n as f64)).collect()
}

/// Writes a run of one group, with 20 samples around each level. The lengths are 8, 16, 32 and so on.
fn write_run(scratch: &Scratch, run: &str, levels: &[f64]) {
    let rows: Vec<_> =
        levels.iter().enumerate().map(|(at, &level)| (token(8 << at), times(level, 20))).collect();
    scratch.write_dat(&format!("{run}/{GROUP}.dat"), &rows);
}

/// `ref` and `new`, in which one case is faster, one is the same and two are slower.
fn pair() -> Scratch {
    let scratch = Scratch::new();
    write_run(&scratch, "ref", &[1.0, 2.0, 4.0, 8.0]);
    write_run(&scratch, "new", &[0.5, 2.0, 5.0, 10.0]);
    scratch
}

/// The number that ends each line that starts so.
fn printed(stdout: &str, start: &str) -> Vec<f64> {
    let lines = stdout.lines().filter(|line| line.starts_with(start));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

/// The fields of one column of a file that `post` wrote.
#[track_caller]
fn column(scratch: &Scratch, file: &str, name: &str) -> Vec<String> {
    let text = scratch.text(file);
    let mut rows = text.lines().filter(|line| !line.starts_with('#')).map(|line| line.split(['\t', ',']));
    let at = rows.next().unwrap().position(|header| header == name).unwrap();
    rows.map(|mut row| row.nth(at).unwrap().into()).collect()
}

#[track_caller]
fn numbers(scratch: &Scratch, file: &str, name: &str) -> Vec<f64> {
    column(scratch, file, name).iter().map(|field| field.parse().unwrap()).collect()
}
