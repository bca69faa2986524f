//! Values that know how they move when a fold is left out, so that any two, or any two runs of them, can be compared.

use serde::Serialize;

use super::folds::FOLDS;
use super::jackknife::{Interval, interval};
use crate::counts::FEWEST_UNITS;

#[derive(Clone, Debug, Default)]
pub struct Replicated {
    pub value: f64,
    /// Each fold that it rests on, and by how much the value changes without that. Empty if there is no jackknife.
    pub changes: Vec<(usize, f64)>,
}

/// How values rest on their folds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dependence {
    /// Each has units of its own.
    Independent,
    /// They share units, so a fold leaves them all at once.
    Joint,
}

/// The difference between two values, or between the means of two runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    pub change: f64,
    pub interval: Option<Interval>,
}

impl Replicated {
    pub fn alone(value: f64) -> Self {
        Self { value, changes: Vec::new() }
    }

    pub fn has_jackknife(&self) -> bool {
        self.changes.len() >= FEWEST_UNITS && self.changes.iter().all(|(_, change)| change.is_finite())
    }

    pub fn interval(&self) -> Option<Interval> {
        interval(self.value, &[self.changes.iter().map(|&(_, change)| change).collect()])
    }

    /// The sum of some values, each times its weight, with every fold left out of them all at once.
    pub fn sum<'a>(weighted: impl IntoIterator<Item = (f64, &'a Replicated)>) -> Self {
        let (mut value, mut changes) = (0.0, [None; FOLDS]);
        for (weight, own) in weighted {
            value += weight * own.value;
            own.changes.iter().for_each(|&(fold, change)| *changes[fold].get_or_insert(0.0) += weight * change);
        }
        Self { value, changes: (0..FOLDS).filter_map(|fold| Some((fold, changes[fold]?))).collect() }
    }
}

impl Change {
    /// From the mean of `from` to that of `to`. It has an interval if they all have a jackknife.
    pub fn between<'a>(from: &[&'a Replicated], to: &[&'a Replicated], dependence: Dependence) -> Self {
        let mut weighted: Vec<(f64, &Replicated)> = from.iter().map(|&own| (-1.0 / from.len() as f64, own)).collect();
        weighted.extend(to.iter().map(|&own| (1.0 / to.len() as f64, own)));
        let joint = Replicated::sum(weighted.iter().copied());
        let scaled = |&(weight, own): &(f64, &Replicated)| own.changes.iter().map(|(_, by)| weight * by).collect();
        let interval = match dependence {
            _ if !weighted.iter().all(|(_, own)| own.has_jackknife()) => None,
            Dependence::Joint => joint.interval(),
            Dependence::Independent => interval(joint.value, &weighted.iter().map(scaled).collect::<Vec<_>>()),
        };
        Self { change: joint.value, interval }
    }

    /// Whether its interval lies on one side of 0.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_that_six_units_share_is_clear_only_when_they_are_followed_through_it() {
        let mean_of = |means: [f64; 6]| {
            let value = means.iter().sum::<f64>() / 6.0;
            Replicated { value, changes: means.iter().map(|own| (value - own) / 5.0).enumerate().collect() }
        };
        let (before, after) = (mean_of([1.0, 2.0, 3.0, 4.0, 5.0, 6.0]), mean_of([1.1, 2.2, 3.1, 4.3, 5.1, 6.2]));
        let joint = Change::between(&[&before], &[&after], Dependence::Joint);
        // The rise of 1/6 has a standard error of 1/30, and t is 2.571.
        let [low, high] = joint.interval.unwrap();
        assert!((low - (1.0 / 6.0 - 2.5706 / 30.0)).abs() < 1e-5 && (high - (1.0 / 6.0 + 2.5706 / 30.0)).abs() < 1e-5);
        assert!(joint.is_clear() && !Change::between(&[&before], &[&after], Dependence::Independent).is_clear());
    }
}
