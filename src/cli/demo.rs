//! `demo`: a report from a few groups of the NumPy sample, which are part of the program.

use super::context::Context;
use super::flags::OutputFlags;
use super::outputs::Outputs;
use super::report;
use crate::library::Dataset;
use crate::model::Error;
use crate::system::files;

/// The files of one replicate, by their paths in the sample.
macro_rules! replicate {
    ($folder:expr) => {
        replicate!($folder;
            "specs.txt",
            "pow2_1D_single_forward_complex_out-of-place.dat",
            "pow2_1D_double_forward_complex_out-of-place.dat",
            "prime_1D_double_forward_real_out-of-place.dat",
            "square_2D_single_forward_real_out-of-place.dat"
        )
    };
    ($folder:expr; $($file:literal),+) => {
        ($folder, &[$(($file, include_str!(concat!("../../sample-runs/numpy-fft/", $folder, "/", $file)))),+])
    };
}

const RUNS: [&str; 2] = ["1.26.4", "2.4.6"];

/// Folders, with their files' names and contents.
static SAMPLE: &[(&str, &[(&str, &str)])] = &[
    replicate!("1.26.4/run-1"),
    replicate!("1.26.4/run-2"),
    replicate!("1.26.4/run-3"),
    replicate!("1.26.4/run-4"),
    replicate!("1.26.4/run-5"),
    replicate!("2.4.6/run-1"),
    replicate!("2.4.6/run-2"),
    replicate!("2.4.6/run-3"),
    replicate!("2.4.6/run-4"),
    replicate!("2.4.6/run-5"),
];

/// Unpacks the sample, so that it takes the same path through the program as a user's runs do.
pub fn run(mut flags: OutputFlags, context: &Context) -> Result<(), Error> {
    if flags.output.is_empty() {
        // Not report.pdf, which may be a real one.
        flags.output.push("demo.pdf".into());
    }
    flags.document.title.get_or_insert_with(|| "NumPy's FFT, 1.26.4 to 2.4.6".into());
    let outputs = Outputs::plan(&flags, &[], None, context)?;

    let root = tempfile::tempdir().map_err(|cause| files::unwritable(&std::env::temp_dir(), &cause))?;
    for (folder, contents) in SAMPLE {
        let folder = root.path().join(folder);
        files::create_folder(&folder)?;
        for (name, text) in *contents {
            std::fs::write(folder.join(name), text).map_err(|cause| files::unwritable(&folder, &cause))?;
        }
    }
    let paths = RUNS.map(|run| root.path().join(run));
    let report = context.judge(context.stage("read", || Dataset::read(paths))?, &context.settings())?;
    report::summarise(report, &outputs, context)
}
