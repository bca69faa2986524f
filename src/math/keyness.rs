//! Keyness: the tests of the 2×2 table of a term against all other terms, on two sides.
//!
//! Values are negative when the first side uses the term more.

#[derive(Clone, Copy, Debug)]
pub struct Keyness {
    pub g2: f64,
    pub chi2: f64,
    pub log_ratio: f64,
}

impl Keyness {
    #[inline]
    pub fn new(f: [f64; 2], n: [f64; 2]) -> Self {
        let (uses, all) = (f[0] + f[1], n[0] + n[1]);
        let cross = f[1] * n[0] - f[0] * n[1];
        let log_ratio = [0, 1].map(|side| if f[side] > 0.0 { f[side] } else { 0.5 } / n[side]);
        let log_ratio = (log_ratio[1] / log_ratio[0]).log2();
        if cross == 0.0 || uses >= all {
            return Self { g2: 0.0, chi2: 0.0, log_ratio };
        }
        let cell =
            |observed: f64, expected: f64| if observed > 0.0 { observed * (observed / expected).ln() } else { 0.0 };
        let side =
            |side: usize| cell(f[side], n[side] * uses / all) + cell(n[side] - f[side], n[side] * (all - uses) / all);
        let chi2 = cross / (n[0] * n[1]) * cross / (uses * (all - uses)) * all;
        Self { g2: (2.0 * (side(0) + side(1))).copysign(cross), chi2: chi2.copysign(cross), log_ratio }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_of_one_side_alone_has_the_values_worked_by_hand() {
        // Expected counts are 2 and 8 on each side.
        let found = Keyness::new([4.0, 0.0], [10.0, 10.0]);
        let g2 = 2.0 * (4.0 * 2f64.ln() + 6.0 * 0.75f64.ln() + 10.0 * 1.25f64.ln());
        assert!((found.g2 + g2).abs() < 1e-13 && (found.chi2 + 5.0).abs() < 1e-13);
        assert_eq!(found.log_ratio, -3.0);
    }
}
