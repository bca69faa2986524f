//! The test of one term between the words near some terms and other words of the same units.
//!
//! The usual test takes a term's dispersion from both sides alike. Beside windows, the other side is hundreds of times
//! as large, and how much its units differ from each other would hide any collocate. Here each unit is set only against
//! itself, as by Mantel and Haenszel, with a variance that allows for bursts.

use super::student::correlation_p_value;

/// One term's sums over the units that are on both sides.
#[derive(Clone, Copy, Debug, Default)]
pub struct WithinUnits {
    /// Of the uses on the second side beyond its share of the unit's text.
    excess: f64,
    squares: f64,
    /// What those would be if each use fell on a side by itself.
    variance: f64,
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
        }
    }

    /// Among so many `units`. It is 1 unless they lean the way that all the text does, which `favours_second` or not.
    pub fn p_value(&self, units: f64, favours_second: bool) -> f64 {
        if self.excess == 0.0 || (self.excess > 0.0) != favours_second || units < 2.0 {
            return 1.0;
        }
        correlation_p_value(self.excess * self.excess / self.squares.max(self.variance) / units, units - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_t_test_of_the_units_excesses_and_a_rare_word_is_not_avoided() {
        let of = |uses: &[[f64; 2]]| {
            let mut sums = WithinUnits::default();
            uses.iter().for_each(|&own| sums.add(own, [900.0, 100.0]));
            sums
        };
        // The excesses are 0.8, 1.3 and 1.8, so t is 4.503 with two degrees of freedom.
        let used = of(&[[2.0, 2.0], [1.0, 3.0], [0.0, 4.0]]);
        assert!((used.p_value(3.0, true) - 0.04594).abs() < 1e-4);
        assert_eq!(used.p_value(3.0, false), 1.0);
        assert!(of(&[[1.0, 0.0]; 10]).p_value(10.0, false) > 0.3);
    }
}
