//! Ranks as statistics take them, where ties share one. The order of a table's rows is in `ranking`.

/// The rank of each value from the highest, with ties at their mean rank. Each comes with how many it stands for.
pub fn mid_ranks(values: impl Iterator<Item = (f64, f64)>) -> Vec<f64> {
    // Adding 0 turns −0 into 0, which ties with it.
    let mut order: Vec<(f64, f64, usize)> =
        values.enumerate().map(|(index, (value, weight))| (value + 0.0, weight, index)).collect();
    order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut ranks, mut passed) = (vec![0.0; order.len()], 0.0);
    for tied in order.chunk_by(|a, b| a.0 == b.0) {
        let count: f64 = tied.iter().map(|&(_, weight, _)| weight).sum();
        tied.iter().for_each(|&(.., index)| ranks[index] = passed + (count + 1.0) / 2.0);
        passed += count;
    }
    ranks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_share_their_mean_rank() {
        assert_eq!(mid_ranks([(1.0, 1.0), (7.0, 1.0), (1.0, 3.0), (0.0, 1.0)].into_iter()), [3.5, 1.0, 3.5, 6.0]);
    }
}
