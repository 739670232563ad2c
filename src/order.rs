//! Stable sorting that is compiled once.
//!
//! The standard sort is compiled anew for each call, and eighty calls were a tenth of this crate's build. Only the
//! sorting of samples is worth that.

use std::cmp::Ordering;

/// Sorts as the standard methods of like names do.
pub trait Sort<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Each key is computed once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &mut |a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        for (a, b) in swaps(self.len(), &mut |a, b| keys[a].cmp(&keys[b])) {
            self.swap(a, b);
        }
    }
}

/// The exchanges that sort so many items, which are compared by their positions.
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..count {
        // Along a cycle, each place takes its item from the next.
        let mut at = start;
        while sources[at] != at {
            let source = std::mem::replace(&mut sources[at], at);
            if source != start {
                swaps.push((at, source));
                at = source;
            }
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let items = Vec::from_iter((0..count).map(|at| (random.u8(..20), at)));
            let [mut expected, mut by_key, mut compared] = [(); 3].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            by_key.order_by_key(|item| item.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            assert_eq!((&by_key, &compared), (&expected, &expected));
        }
    }
}
