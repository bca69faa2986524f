//! The lines of a value that each part has by itself.

use rayon::prelude::*;

use super::lines::{Draft, Estimate};
use crate::counts::Counts;
use crate::parts::Parts;
use crate::tables::FoldCounts;
use crate::uncertainty::{Basis, FoldSum, Replicated, within};

pub const RATE_FORMULA: &str = r"\text{rate} = 10^6 \, f / n";

/// One part's value, and how that changes without each of its folds.
pub struct Level {
    pub estimate: Estimate,
    pub replicated: Replicated,
}

/// A draft for each line of `parts`, from the `level` of each part. Whether a line's parts differ is tested on the
/// average whose `sum` any counts have.
pub fn drafts(
    parts: &Parts,
    folds: Option<&FoldCounts>,
    level: impl Fn(usize) -> Option<Level> + Sync,
    sum: impl Fn(&Counts) -> FoldSum + Sync,
) -> Vec<Draft> {
    let slight = parts.slight();
    let of_part = |&part: &usize| {
        let Some(Level { estimate, mut replicated }) = level(part) else { return (None, None) };
        if folds.is_some_and(|counts| counts.folds.bases[part] != Basis::Units) {
            replicated.changes.clear();
        }
        (Some(estimate), (!slight[part]).then_some(replicated))
    };
    let draft = |(line, own): (usize, Vec<usize>)| {
        let (points, judged) = own.par_iter().map(of_part).unzip();
        let p_value = folds.and_then(|folds| folds.averages_differ(&[own], &sum));
        Draft { group: (!parts.lines.is_empty()).then_some(line), term: None, points, judged, p_value }
    };
    parts.by_line().into_iter().enumerate().map(draft).collect()
}

/// The uses per million in one of `parts`, where `sum` finds the uses and the amount of text in any counts.
pub fn rate(
    parts: &[Counts],
    folds: Option<&FoldCounts>,
    part: usize,
    sum: impl Fn(&Counts) -> FoldSum,
) -> Option<Level> {
    let FoldSum { sum: count, size: tokens } = sum(&parts[part]);
    if tokens <= 0.0 {
        return None;
    }
    let value = 1e6 * count / tokens;
    let mut replicated = Replicated::alone(value);
    if let Some(counts) = folds.filter(|counts| counts.folds.bases[part] != Basis::Nothing) {
        let change = |fold: FoldSum| 1e6 * (count - fold.sum) / (tokens - fold.size) - value;
        let filled = counts.of(part).iter().enumerate().filter(|(_, fold)| !fold.is_empty());
        replicated.changes = filled.map(|(index, fold)| (index, change(sum(fold)))).collect();
    }
    // With no use at all the folds all agree, which is no evidence that the rate is exactly 0.
    let interval = replicated.interval().filter(|_| count > 0.0).map(|found| within(found, [0.0, 1e6], value));
    Some(Level { estimate: Estimate { value, interval, count, tokens }, replicated })
}
