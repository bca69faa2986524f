//! The allowance for testing many things at once.

/// The p-value or q-value up to which a result is beyond chance.
pub const LEVEL: f64 = 0.05;

/// Benjamini and Hochberg's (1995) q for each of `p_values`: the lowest false discovery rate at which it is a finding.
pub fn benjamini_hochberg(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_unstable_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut q_values, mut lowest) = (vec![0.0; p_values.len()], 1.0f64);
    for (rank, &index) in order.iter().enumerate().rev() {
        lowest = lowest.min(p_values[index] * p_values.len() as f64 / (rank + 1) as f64);
        q_values[index] = lowest;
    }
    q_values
}

#[cfg(test)]
mod tests {
    #[test]
    fn q_never_falls_as_p_rises() {
        assert_eq!(super::benjamini_hochberg(&[0.75, 0.03125, 0.1875, 0.125]), [0.75, 0.125, 0.25, 0.25]);
    }
}
