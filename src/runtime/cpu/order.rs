//! Sorting by falling score, with ties in the order that libstdc++ leaves them.
//!
//! The vendor's detectors use `std::sort` and `std::partial_sort`, which are not stable. Quantized
//! scores tie often, and the order of a tie decides which box survives. No score may be NaN.

/// `std::sort`: quicksort down to short runs, then a stable pass over the whole.
pub(super) fn sort<T>(items: &mut [T], score: impl Fn(&T) -> f32 + Copy) {
    split(items, 2 * items.len().max(1).ilog2(), score);
    items.sort_by(|a, b| score(b).partial_cmp(&score(a)).expect("no score is NaN"));
}

/// Partitions until no run is longer than 16. A run that is `depth` levels down is heap-sorted.
fn split<T>(items: &mut [T], depth: u32, score: impl Fn(&T) -> f32 + Copy) {
    let len = items.len();
    if len <= 16 {
        return;
    }
    if depth == 0 {
        return sort_best(items, len, score);
    }
    // The pivot is the median of the second, middle and last item, and moves to the front.
    let [a, b, c] = [1, len / 2, len - 1];
    let before = |i: usize, j: usize| score(&items[i]) > score(&items[j]);
    let median = match (before(a, b), before(b, c), before(a, c)) {
        (true, true, _) | (false, false, false) => b,
        (true, false, false) | (false, _, true) => a,
        _ => c,
    };
    items.swap(0, median);
    // Both scans stop at the pivot's equals, so those are swapped too.
    let (pivot, mut left, mut right) = (score(&items[0]), 1, len - 1);
    loop {
        left += items[left..].iter().take_while(|it| score(it) > pivot).count();
        right -= items[..=right].iter().rev().take_while(|it| pivot > score(it)).count();
        if left >= right {
            break;
        }
        items.swap(left, right);
        (left, right) = (left + 1, right - 1);
    }
    let (better, worse) = items.split_at_mut(left);
    split(better, depth - 1, score);
    split(worse, depth - 1, score);
}

/// `std::partial_sort`: puts the best `count` items first, through a heap with the worst on top.
pub(super) fn sort_best<T>(items: &mut [T], count: usize, score: impl Fn(&T) -> f32 + Copy) {
    let (heap, rest) = items.split_at_mut(count);
    (0..count / 2).rev().for_each(|top| settle(heap, top, score));
    for item in rest {
        if heap.first().is_some_and(|worst| score(item) > score(worst)) {
            std::mem::swap(item, &mut heap[0]);
            settle(heap, 0, score);
        }
    }
    for end in (1..count).rev() {
        heap.swap(0, end);
        settle(&mut heap[..end], 0, score);
    }
}

/// Sinks the item at `top` to a leaf, past the worse child or the right one of a tie, and lets it
/// rise again while its parent is better.
fn settle<T>(heap: &mut [T], top: usize, score: impl Fn(&T) -> f32) {
    let mut at = top;
    while let Some(left) = heap.get(2 * at + 1) {
        let takes_left = heap.get(2 * at + 2).is_none_or(|right| score(right) > score(left));
        let child = 2 * at + if takes_left { 1 } else { 2 };
        heap.swap(at, child);
        at = child;
    }
    while at > top && score(&heap[(at - 1) / 2]) > score(&heap[at]) {
        heap.swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
}

/// The expected orders are those of a C++ program built with GCC 12.2.
#[cfg(test)]
mod tests {
    use super::*;

    fn square_mod_7(item: &usize) -> f32 {
        (item * item % 7) as f32
    }

    #[test]
    fn ties_come_as_std_sort_leaves_them() {
        let mut items = Vec::from_iter(0..40);
        sort(&mut items, square_mod_7);
        let expected = [
            30, 16, 33, 12, 19, 9, 37, 23, 5, 2, 26, 39, 31, 24, 25, 18, 17, 32, 11, 10, 38, 4, 3,
            34, 36, 29, 20, 27, 22, 15, 13, 8, 6, 1, 28, 21, 0, 14, 35, 7,
        ];
        assert_eq!(items, expected);
    }

    #[test]
    fn ties_come_as_std_partial_sort_leaves_them() {
        let mut items = Vec::from_iter(0..40);
        sort_best(&mut items, 14, square_mod_7);
        assert_eq!(items[..14], [19, 23, 33, 37, 12, 30, 9, 26, 5, 16, 2, 3, 18, 4]);
    }

    #[test]
    fn scores_that_defeat_every_pivot_end_in_the_heap() {
        let scores: [u8; 48] = [
            0, 21, 0, 19, 0, 17, 0, 15, 0, 13, 0, 11, 0, 9, 0, 7, 0, 5, 2, 3, 0, 0, 0, 0, 22, 20,
            18, 16, 14, 12, 10, 8, 6, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0,
        ];
        let mut items = Vec::from_iter(0..48);
        sort(&mut items, |&item| scores[item].into());
        let expected = [
            24, 1, 25, 3, 26, 5, 27, 7, 28, 9, 29, 11, 30, 13, 31, 15, 32, 17, 33, 19, 18, 45, 38,
            12, 42, 36, 8, 40, 0, 44, 16, 46, 35, 6, 37, 23, 39, 10, 41, 21, 43, 14, 2, 47, 20, 22,
            4, 34,
        ];
        assert_eq!(items, expected);
    }
}
