//! Student's t distribution, quick and exact enough for millions of terms and of degrees of freedom.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::beta::beta_reg;
use statrs::function::erf::erfc;

/// From this many degrees of freedom, series around the normal distribution are good to nine digits or so.
const NEARLY_NORMAL: f64 = 200.0;

/// The chance that a standard normal variable lies further from 0 than the root of `square`.
pub fn normal_tails(square: f64) -> f64 {
    erfc((square.max(0.0) / 2.0).sqrt())
}

/// The two-sided p-value of a correlation whose square is `r2`, with `freedom` degrees of freedom.
pub fn correlation_p_value(r2: f64, freedom: f64) -> f64 {
    if r2 >= 1.0 {
        return 0.0;
    }
    if r2.is_nan() || r2 <= 0.0 {
        return 1.0;
    }
    if freedom < NEARLY_NORMAL {
        return beta_reg(freedom / 2.0, 0.5, 1.0 - r2);
    }
    // Hill (1970), algorithm 395.
    let a = freedom - 0.5;
    let (b, y) = (48.0 * a * a, -a * (-r2).ln_1p());
    let factor = (((((-0.4 * y - 3.3) * y - 24.0) * y - 85.5) / (0.8 * y * y + 100.0 + b) + y + 3.0) / b) + 1.0;
    normal_tails(factor * factor * y)
}

/// The two-sided p-value of an `estimate` with this `variance`.
pub fn t_p_value(estimate: f64, variance: f64, freedom: f64) -> f64 {
    if variance <= 0.0 {
        return 1.0;
    }
    correlation_p_value(estimate * estimate / (estimate * estimate + freedom * variance), freedom)
}

/// How many standard errors a 95% interval reaches on each side.
pub fn critical_t(freedom: f64) -> Option<f64> {
    const Z: f64 = 1.959_963_984_540_054;
    if freedom < NEARLY_NORMAL {
        return Some(StudentsT::new(0.0, 1.0, freedom).ok()?.inverse_cdf(0.975));
    }
    // The Cornish–Fisher expansion.
    let z2 = Z * Z;
    let terms = [
        (z2 + 1.0) / 4.0,
        ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
        (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
    ];
    Some(Z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom))).filter(|t| t.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agree_with_the_distribution_itself() {
        for (r2, freedom) in [(0.01, 200.0), (0.2, 503.0), (1e-5, 900.0)] {
            let (found, exact) = (correlation_p_value(r2, freedom), beta_reg(freedom / 2.0, 0.5, 1.0 - r2));
            assert!((found / exact - 1.0).abs() < 1e-7, "{found} {exact}");
        }
        // From SciPy's `t.ppf(0.975, 200)`.
        assert!((critical_t(200.0).unwrap() - 1.971_896_223_6).abs() < 1e-8);
    }
}
