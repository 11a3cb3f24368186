//! One sort for all the lists that are short or seldom sorted. The standard ones add 5 to 10 kB to the library for each
//! place that calls them.

use std::cmp::Ordering;

/// Stable sorts: equal items keep their order.
pub(crate) trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() < 2 {
            return;
        }
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The swaps that sort `count` items, which are compared by their positions.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..count).all(|at| compare(at - 1, at).is_le()) {
        return swaps;
    }
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for start in 0..count {
        // Follows the cycle through `start`. Each place that is done becomes its own source.
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            swaps.push((at, source));
            at = source;
        }
        sources[at] = at;
    }
    swaps
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_gives_the_order_of_a_stable_sort(mut items: Vec<(bool, bool, u8)>) {
        let mut expected = items.clone();
        expected.sort_by_key(|&(a, b, _)| (a, b));
        items.order_by_key(|&(a, b, _)| (a, b));
        assert_eq!(items, expected);
    }
}
