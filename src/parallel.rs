//! Work on all cores, with rayon's part compiled once.
//!
//! A parallel iterator is compiled anew for each call, and forty calls were over a twentieth of this crate's code.

use rayon::prelude::*;

/// Several for each core, so that one slow item does not leave the other cores idle for long.
const BATCHES_PER_CORE: usize = 16;

/// The result of `work` for each item, in the items' order.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (mut items, work) = (items.into_iter(), &work);
    let count = items.len();
    let size = count.div_ceil(BATCHES_PER_CORE * rayon::current_num_threads()).max(1);
    let mut results = Vec::new();
    results.resize_with(count.div_ceil(size), Vec::new);
    let mut jobs: Vec<Job> = Vec::new();
    for results in &mut results {
        let batch = Vec::from_iter(items.by_ref().take(size));
        jobs.push(Box::new(move || *results = Vec::from_iter(batch.into_iter().map(work))));
    }
    drop(items);
    run(jobs);
    let mut all = Vec::with_capacity(count);
    for mut results in results {
        all.append(&mut results);
    }
    all
}

/// The same where each item gives any number of results.
pub fn flat_map<T: Send, R: IntoIterator + Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R::Item> {
    map(items, work).into_iter().flatten().collect()
}

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

fn run(jobs: Vec<Job>) {
    jobs.into_par_iter().for_each(|job| job());
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_item_gives_its_result_in_order() {
        for count in [0, 1, 2, 31, 32, 33, 1000, 4097] {
            assert_eq!(super::map(0..count, |at| at * 3), Vec::from_iter((0..count).map(|at| at * 3)));
        }
    }
}
