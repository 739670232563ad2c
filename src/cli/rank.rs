//! `rank`: a report with no baseline and no gate.

use super::arguments::RankArguments;
use super::context::Context;
use super::outputs::Outputs;
use super::report;
use crate::model::{Error, Rank, Settings};

/// Writes the outputs, or `report.pdf` if none is named, and prints the ranking.
pub fn run(
    RankArguments { inputs, by, shared, mut flags }: RankArguments,
    context: &Context,
) -> Result<(), Error> {
    if flags.output.output.is_empty() {
        flags.output.output.push("report.pdf".into());
    }
    let outputs = Outputs::plan(&flags.output, &inputs, None, context)?;
    let mut settings =
        Settings { compare: by, rank: Some(Rank { shared }), ..flags.settings(context.settings()) };
    let options = flags.input.options_for(&outputs.paths(), context.readers(), &mut settings);
    let ranked = context.judge(context.load_with(&inputs, &options)?, &settings)?;
    report::summarise(ranked, &outputs, context)
}
