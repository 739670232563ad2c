//! Times perfpress beside other tools, and against itself on larger inputs. See docs/performance.md.

mod generator;
mod harnesses;
mod job;
mod peers;
mod perfpress;
mod rows;
mod table;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

use crate::job::{Cost, Job};
use crate::peers::Peers;
use crate::rows::{ROWS, Row, Setup};
use crate::table::Costs;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A job that takes longer than this, in seconds, is timed once.
const SLOW: f64 = 20.0;

/// Times perfpress beside each peer that is installed, and prints a Markdown table.
#[derive(Parser)]
struct Options {
    /// The rows to measure [default: all]
    #[arg(value_parser = PossibleValuesParser::new(ROWS.iter().map(|row| row.name)))]
    rows: Vec<String>,
    /// How often each tool is timed
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// One round of tiny workloads, to see that everything runs; no target is judged
    #[arg(long)]
    trial: bool,
    #[command(flatten)]
    peers: Peers,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    let mut options = Options::parse();
    options.trial |= !options.bench;
    let mut status = ExitCode::SUCCESS;
    println!("{}", table::HEADER);
    for row in ROWS.iter().filter(|row| options.rows.is_empty() || options.rows.iter().any(|n| n == row.name))
    {
        match measure(row, &options) {
            Ok(lines) => println!("{lines}"),
            Err(error) => {
                eprintln!("{}: {error}", row.name);
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}

/// Generates a row's workload, times each tool on it and returns its lines of the table.
fn measure(row: &Row, options: &Options) -> Result<String> {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let setup = Setup { folder: scratch.path(), peers: &options.peers, trial: options.trial };
    let Some(contest) = (row.prepare)(&setup)? else {
        return Ok(table::skipped(row));
    };
    // 0.1 has no matrices.
    let earlier = options.peers.earlier(&contest.ours).filter(|_| row.name != "matrix");
    let jobs = [Some(&contest.ours), contest.rival.as_ref(), earlier.as_ref()];
    let mut costs: [Vec<Cost>; 3] = Default::default();
    // In turn, so that a slow spell of the machine falls on all of them.
    for _ in 0..if options.trial { 1 } else { options.rounds } {
        for (job, costs) in jobs.iter().zip(&mut costs) {
            job.map_or(Ok(()), |job| time(job, costs))?;
        }
    }
    let [ours, rival, earlier] = costs.map(|costs| Cost::typical(&costs));
    Ok(table::measured(row, Costs { ours: ours.ok_or("nothing was timed")?, rival, earlier }, !options.trial))
}

fn time(job: &Job, costs: &mut Vec<Cost>) -> Result<()> {
    if costs.first().is_none_or(|first| first.wall < SLOW) {
        costs.push(job.run()?);
    }
    Ok(())
}
