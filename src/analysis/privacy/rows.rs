//! The rankings of the word shifts without their withheld terms, and the one row that sums those.

use super::PublicTerms;
use crate::analysis::WithheldRow;
use crate::counts::Counts;
use crate::measure::{Entry, Formula, Jsd, Row, Shift, ShiftSettings, Spread};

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

/// As [`Shift::new`], with sums over all terms and with rows only for those that are shown.
pub fn shift(formula: Formula, counts: [&Counts; 2], settings: &ShiftSettings, terms: &PublicTerms) -> Shift {
    let wanted = settings.rows.max(2 * settings.rows_per_side);
    if wanted == 0 || terms.withheld.terms == 0 {
        return Shift::new(formula, counts, settings);
    }
    let mut shift = ranked_deeply(wanted, |rows| {
        let shift = Shift::new(formula, counts, &ShiftSettings { rows, rows_per_side: 0, ..*settings });
        let shown = || shift.rows.iter().filter(|row| !terms.is_withheld(row.term));
        let fills = |right: bool| shown().filter(|row| row.points_right == right).count() >= settings.rows_per_side;
        let is_enough = shown().count() >= settings.rows && fills(false) && fills(true);
        (is_enough || shift.rows.len() == shift.terms).then_some(shift)
    });
    rank_withheld_last(&mut shift, terms);
    let mut per_side = [0, 0];
    shift.rows.retain(|row| {
        per_side[usize::from(row.points_right)] += 1;
        row.rank <= settings.rows || per_side[usize::from(row.points_right)] <= settings.rows_per_side
    });
    shift
}

/// Takes the withheld rows out of a shift's first rows, and moves their share to the end of its cumulative curve.
fn rank_withheld_last(shift: &mut Shift, terms: &PublicTerms) {
    // For each rank, how many withheld rows there are down to it, and their cumulative share.
    let mut passed: Vec<(usize, f64)> = Vec::with_capacity(shift.rows.len());
    let (mut rows, mut share, mut before) = (0, 0.0, 0.0);
    shift.rows.retain_mut(|row: &mut Row| {
        let is_withheld = terms.is_withheld(row.term);
        if is_withheld {
            rows += 1;
            share += row.cumulative_share - before;
        }
        before = row.cumulative_share;
        passed.push((rows, share));
        row.rank -= rows;
        row.cumulative_share -= share;
        !is_withheld
    });
    let Some(&end) = shift.curve.last().filter(|_| rows > 0) else { return };
    for (rank, reached) in &mut shift.curve {
        let (rows, share) = passed[(*rank).min(passed.len()) - 1];
        *rank -= rows;
        *reached -= share;
    }
    shift.curve.retain(|&(rank, _)| rank > 0);
    shift.curve.dedup_by_key(|&mut (rank, _)| rank);
    shift.curve.push(end);
}

/// The sums of those withheld terms that count in `shift`.
pub fn sum_of_shift(formula: Formula, counts: [&Counts; 2], shift: &Shift, terms: &PublicTerms) -> WithheldRow {
    let mut sum = WithheldRow::default();
    if terms.withheld.terms == 0 {
        return sum;
    }
    for (term, counts) in counts[0].join(counts[1]).filter(|&(term, _)| terms.is_withheld(term)) {
        // The KLD may smooth a term's counts or drop it, and a lexicon may not score it.
        let adjusted = formula.sizes(std::iter::once(Entry { term, counts, weight: 1.0 }));
        if adjusted != [0.0; 2] {
            sum.add(counts, formula.contribution(term, counts, shift.sizes, shift.reference));
            (0..2).for_each(|side| sum.p[side] += adjusted[side] / shift.sizes[side]);
        }
    }
    sum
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
pub fn spread_with_sum(jsd: Jsd, texts: &[&Counts], most: usize, terms: &PublicTerms) -> (Spread, WithheldRow) {
    let mut spread = jsd.spread(texts, if terms.withheld.terms == 0 { most } else { usize::MAX });
    let mut sum = WithheldRow::default();
    for row in spread.rows.extract_if(.., |row| terms.is_withheld(row.term)) {
        sum.add([row.count, 0.0], row.contribution);
    }
    spread.rows.truncate(most);
    (spread, sum)
}
