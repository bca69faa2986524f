//! The one order of every table: by absolute value, with ties in the order of the rows, which is that of their terms.

use rayon::prelude::*;

/// The indices of the `most` largest of `values`, largest first.
pub fn ranked(values: impl Iterator<Item = f64>, most: usize) -> Vec<usize> {
    // The bits of floats that are not negative sort as the floats do.
    let keys = values.zip(0..).map(|(value, index)| (!value.abs().to_bits(), index));
    let mut order: Vec<(u64, u32)> = Vec::new();
    let cut = |order: &mut Vec<(u64, u32)>| {
        let first_out = (order.len() > most).then(|| order.select_nth_unstable(most).1.0);
        order.truncate(most);
        first_out.unwrap_or(u64::MAX)
    };
    // A later row needs to beat the best of those already cut, so when few are wanted most are passed over at a glance.
    let mut bar = None;
    for key in keys {
        if bar.is_none_or(|bar| key.0 < bar) {
            order.push(key);
            if order.len() / 2 > most.max(64) {
                bar = Some(cut(&mut order));
            }
        }
    }
    cut(&mut order);
    order.par_sort_unstable();
    order.into_iter().map(|(_, index)| index as usize).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn ties_keep_their_order_and_signs_are_ignored() {
        assert_eq!(super::ranked([1.0, -3.0, 0.0, 3.0, -1.0].into_iter(), 3), [1, 3, 0]);
        assert_eq!(super::ranked((0..1000).map(|index| f64::from(index % 300)), 4), [299, 599, 899, 298]);
    }
}
