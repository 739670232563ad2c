//! Settles whether the headings above a harness's executions name groups, which no one run can show alone.

use rustc_hash::FxHashSet;

use super::formats::Part;
use super::input::Input;
use super::vet::vet;

/// Pools the executions again unless an earlier input has a heading of the last. Names of workers, say, would pair nothing.
pub fn settle(inputs: &mut [Input]) {
    let headings = |input: &Input| {
        let parts = input.files.iter().flat_map(|file| &file.parts);
        FxHashSet::from_iter(parts.flat_map(|part| &part.headed).flat_map(|it| it.headings.clone()))
    };
    let are_shared = inputs.split_last().is_none_or(|(last, earlier)| {
        let last = headings(last);
        earlier.is_empty() || earlier.iter().any(|input| !headings(input).is_disjoint(&last))
    });
    for file in inputs.iter_mut().flat_map(|input| &mut input.files) {
        for part in &mut file.parts {
            if let Some(mut pooled) = part.headed.take().filter(|_| !are_shared).map(|it| it.pooled)
                && vet(&mut pooled, Some(file.entry.shown())).is_ok()
            {
                *part = Part { format: part.format, ..pooled };
            }
        }
    }
}
