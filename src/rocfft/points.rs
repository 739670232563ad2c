//! The rows of a `.ptsdat` file: each case's parameters, its centre and its samples.

use std::collections::BTreeSet;

use super::python;
use crate::read::formats::fft_token::{self, Brick, Token};

/// So named even where the centre is the mean.
pub const CENTRE_COLUMNS: [&str; 3] = ["median_sample", "median_low", "median_high"];

const FIRST_COLUMNS: [&str; 6] = ["suite", "token", "precision", "transform type", "placeness", "dimension"];

/// The columns that the newer rocfft-perf adds.
const DEVICE_COLUMNS: [&str; 11] = [
    "nprocs",
    "ngpus_per_node",
    "nnodes",
    "input_split_type",
    "ingrid_x",
    "ingrid_y",
    "ingrid_z",
    "output_split_type",
    "outgrid_x",
    "outgrid_y",
    "outgrid_z",
];

/// One case, in milliseconds.
pub struct Point<'a> {
    pub token: &'a str,
    /// With its lower and upper bounds.
    pub centre: [f64; 3],
    pub times: &'a [f64],
}

/// The names of the columns, then a row for each case. What a name does not say is left empty.
pub fn table(title: &str, points: &[Point], with_devices: bool) -> Vec<u8> {
    let tokens: Vec<Option<Token>> = points.iter().map(|point| fft_token::parse(point.token)).collect();
    let axes = tokens.iter().flatten().map(|token| token.lengths.len()).max().unwrap_or(1);
    let device_columns = if with_devices { &DEVICE_COLUMNS[..] } else { &[] };

    let mut header: Vec<String> = FIRST_COLUMNS.map(String::from).into();
    header.extend((0..axes).map(length_column));
    let last_columns = [&["nbatch"], device_columns, &CENTRE_COLUMNS, &["nsample", "samples"]].concat();
    header.extend(last_columns.into_iter().map(String::from));

    let [suite, precision, kind, placeness] = title_parts(title);
    let rows = points.iter().zip(&tokens).map(|(point, token)| {
        let mut row: Vec<String> =
            [&suite, point.token, &precision, &kind, &placeness].map(String::from).into();
        let parameters_end = row.len() + axes + 2 + device_columns.len();
        if let Some(token) = token {
            row.push(token.lengths.len().to_string());
            row.extend((0..axes).map(|axis| token.lengths.get(axis).map(u64::to_string).unwrap_or_default()));
            row.push(token.batch.to_string());
            if with_devices {
                row.extend(device_fields(token));
            }
        }
        row.resize(parameters_end, String::new());
        row.extend(point.centre.map(python::float));
        row.push(point.times.len().to_string());
        row.extend(point.times.iter().copied().map(python::float));
        row
    });

    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

fn length_column(axis: usize) -> String {
    ["x", "y", "z"].get(axis).map_or_else(|| format!("length{}", axis + 1), |name| format!("{name}length"))
}

/// The suite, precision, transform type and placeness in `SUITE_single_forward_complex_in-place`.
fn title_parts(title: &str) -> [String; 4] {
    let tag = title.replace(' ', "_");
    match tag.rsplitn(5, '_').collect::<Vec<_>>()[..] {
        [placeness, domain, direction, precision, suite] => {
            [suite.into(), precision.into(), format!("{direction}_{domain}"), placeness.into()]
        }
        _ => [tag, String::new(), String::new(), String::new()],
    }
}

/// The values of [`DEVICE_COLUMNS`]. A process is taken to use one GPU unless it is the only one.
fn device_fields(token: &Token) -> Vec<String> {
    let bricks = || token.input_bricks.iter().chain(&token.output_bricks);
    let processes = distinct(bricks().map(|brick| brick.rank));
    let gpus_per_node = distinct(bricks().map(|brick| brick.device)).max(token.multi_gpu.unwrap_or(0));
    let mut fields: Vec<String> =
        [processes, gpus_per_node, processes.div_ceil(gpus_per_node)].map(|count| count.to_string()).into();

    let (input, output) = (grid(&token.input_bricks), grid(&token.output_bricks));
    let last_axis = token.lengths.len().min(output.len()) - 1;
    let slabs = [
        (input[0] > 1).then_some("SLOW_IN"),
        (output[last_axis] > 1 && output[0] == 1).then_some("SLOW_OUT"),
    ];
    for (grid, slab) in [input, output].into_iter().zip(slabs) {
        let is_pencil = grid.iter().all(|&pieces| pieces > 1);
        fields.push(if is_pencil { "PENCIL_3D" } else { slab.unwrap_or("UNKNOWN") }.into());
        fields.extend(grid.map(|pieces| pieces.to_string()));
    }
    fields
}

/// Into how many pieces each axis is cut. A brick's first coordinate is that of the batch.
fn grid(bricks: &[Brick]) -> [u64; 3] {
    [1, 2, 3].map(|axis| distinct(bricks.iter().filter_map(|brick| brick.lower.get(axis).copied())))
}

/// How many different values there are, and at least one.
fn distinct(values: impl Iterator<Item = u64>) -> u64 {
    values.collect::<BTreeSet<_>>().len().max(1) as u64
}
