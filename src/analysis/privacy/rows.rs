//! The ranking of a divergence among many texts without its withheld terms, and the one row that sums those.

use super::PublicTerms;
use crate::counts::Counts;
use crate::measure::{Jsd, Spread, Unranked};

/// Calls `rank` with ever more rows to rank, until it finds `wanted` of them that are not withheld.
fn ranked_deeply<T>(wanted: usize, mut rank: impl FnMut(usize) -> Option<T>) -> T {
    let mut depth = wanted.saturating_add(wanted / 4 + 64);
    loop {
        if let Some(found) = rank(depth) {
            return found;
        }
        depth = depth.saturating_mul(8);
    }
}

/// As [`Jsd::spread`], with rows only for the terms that are shown.
pub fn spread(jsd: Jsd, texts: &[&Counts], most: usize, terms: &PublicTerms) -> Spread {
    ranked_deeply(most, |depth| {
        let mut spread = jsd.spread(texts, depth);
        let is_whole = spread.rows.len() == spread.terms;
        spread.rows.retain(|row| !terms.is_withheld(row.term));
        spread.rows.truncate(most);
        (is_whole || spread.rows.len() == most).then_some(spread)
    })
}

/// Like [`spread`], and with the sums of the withheld terms, which takes a ranking of all.
pub fn spread_with_sum(jsd: Jsd, texts: &[&Counts], most: usize, terms: &PublicTerms) -> (Spread, Unranked) {
    let mut spread = jsd.spread(texts, if terms.withheld.terms == 0 { most } else { usize::MAX });
    let mut sum = Unranked::default();
    for row in spread.rows.extract_if(.., |row| terms.is_withheld(row.term)) {
        sum.add([row.count, 0.0], row.contribution);
    }
    spread.rows.truncate(most);
    (spread, sum)
}
