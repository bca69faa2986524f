//! The test of one term between the words near some terms and other words of the same units.
//!
//! The usual test takes a term's dispersion from both sides alike. Beside windows, the other side is hundreds of times
//! as large, and how much its units differ from each other would hide any collocate. Here each unit is set only against
//! itself, in two ways that both allow for bursts: by how much it uses a common term, and whether it uses a rare one.

use statrs::function::gamma::gamma_lr;

use super::student::correlation_p_value;

/// One term's sums over the units that are on both sides.
#[derive(Clone, Copy, Debug, Default)]
pub struct WithinUnits {
    /// Of the uses on the second side beyond its share of the unit's text.
    excess: f64,
    squares: f64,
    /// What those would be if each use fell on a side by itself.
    variance: f64,
    /// For each side, how many units use the term there, and at most how many would be expected to.
    users: [f64; 2],
    expected_users: [f64; 2],
}

impl WithinUnits {
    /// Adds a unit with so many `uses` among so many `tokens`. Its excess is divided by the root of all its uses, so
    /// that no few units decide.
    pub fn add(&mut self, uses: [f64; 2], tokens: [f64; 2]) {
        let (all, share) = (uses[0] + uses[1], tokens[1] / (tokens[0] + tokens[1]));
        if all > 0.0 {
            let excess = (uses[1] - share * all) / all.sqrt();
            self.excess += excess;
            self.squares += excess * excess;
            self.variance += share * (1.0 - share);
            for (side, share) in [1.0 - share, share].into_iter().enumerate() {
                self.users[side] += f64::from(uses[side] > 0.0);
                // However the uses cluster, the chance of any on a side is no more than their expected number.
                self.expected_users[side] += (all * share).min(1.0);
            }
        }
    }

    /// Among so many `units`, for the side that all the text `favours_second` or not. It is twice the lesser of the two
    /// tests' p-values.
    pub fn p_value(&self, units: f64, favours_second: bool) -> f64 {
        (2.0 * self.by_excess(units, favours_second).min(self.by_users(usize::from(favours_second)))).min(1.0)
    }

    fn by_excess(&self, units: f64, favours_second: bool) -> f64 {
        if self.excess == 0.0 || (self.excess > 0.0) != favours_second || units < 2.0 {
            return 1.0;
        }
        correlation_p_value(self.excess * self.excess / self.squares.max(self.variance) / units, units - 1.0)
    }

    /// From one above its mean, a sum of independent events has a lighter tail than Poisson's.
    fn by_users(&self, side: usize) -> f64 {
        let (users, expected) = (self.users[side], self.expected_users[side]);
        if expected > 0.0 && users >= expected + 1.0 { 2.0 * gamma_lr(users, expected) } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_weighed_by_their_excesses_and_their_use_and_a_rare_word_is_not_avoided() {
        let of = |uses: &[[f64; 2]]| {
            let mut sums = WithinUnits::default();
            uses.iter().for_each(|&own| sums.add(own, [900.0, 100.0]));
            sums
        };
        // The excesses are 0.8, 1.3 and 1.8, so t is 4.503 with two degrees of freedom.
        let used = of(&[[2.0, 2.0], [1.0, 3.0], [0.0, 4.0]]);
        assert!((used.by_excess(3.0, true) - 0.04594).abs() < 1e-4);
        assert_eq!(used.p_value(3.0, false), 1.0);
        assert!(of(&[[1.0, 0.0]; 10]).p_value(10.0, false) > 0.6);
        // Four users where 0.4 are expected, which has the chance 0.000776.
        let rare = of(&[[0.0, 1.0]; 4]);
        assert!((rare.p_value(50.0, true) - 4.0 * 0.000_776).abs() < 1e-5);
    }
}
