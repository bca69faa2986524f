//! The terms that score highest in each group and across all groups, by any score.
//!
//! Groups times terms can run to billions, so only the rows that can still make the table are kept along the way.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::bench::{Job, Odds};
use super::report::{Disputed, GroupLeaders, GroupResult, Leader, Leaders};
use crate::analysis::PublicTerms;
use crate::counts::Counts;
use crate::diagnostic::Diagnostics;
use crate::manifest::{GroupKind, Weighting};
use crate::measure::{Entry, Keyness, TfIdf, mid_ranks};

/// One group's scores.
#[derive(Default)]
struct Scored<'a> {
    used: Vec<Leader>,
    /// For each class of terms, the row of any that the group never uses, and the class's terms.
    unused: Vec<(Leader, &'a [u32])>,
}

fn table_order(a: &Leader, b: &Leader) -> Ordering {
    b.score.abs().total_cmp(&a.score.abs()).then((a.term, a.group).cmp(&(b.term, b.group)))
}

/// Keeps the `most` first of `rows`, with the last of those at the end if any had to go.
fn keep_first(rows: &mut Vec<Leader>, most: usize) {
    if rows.len() > most {
        rows.select_nth_unstable_by(most - 1, table_order);
        rows.truncate(most);
    }
}

impl Scored<'_> {
    /// The `most` largest in absolute value of the rows whose scores are `wanted`, in no order.
    fn largest(&self, own: &Counts, most: usize, wanted: impl Fn(f64) -> bool) -> Vec<Leader> {
        let mut rows: Vec<Leader> = self.used.iter().copied().filter(|row| wanted(row.score)).collect();
        let floor = if rows.len() > most {
            keep_first(&mut rows, most);
            rows[most - 1].score.abs()
        } else {
            0.0
        };
        let mut classes: Vec<_> =
            self.unused.iter().filter(|(row, _)| wanted(row.score) && row.score.abs() >= floor).collect();
        classes.sort_unstable_by(|a, b| table_order(&a.0, &b.0));
        let unused =
            classes.into_iter().flat_map(|&(row, terms)| terms.iter().map(move |&term| Leader { term, ..row }));
        rows.extend(unused.filter(|row| own.get(row.term) == 0.0).take(most));
        keep_first(&mut rows, most);
        rows
    }

    fn leading(&self, own: &Counts, most: usize, sign: f64) -> Vec<Leader> {
        let mut rows = self.largest(own, most, |score| sign * score > 0.0);
        rows.sort_unstable_by(table_order);
        rows
    }
}

/// The leaders of every group with text. Its uncut table has a row for each term if it `scores_unused` ones too.
fn gather<'a>(job: &Job, scores_unused: bool, score: impl Fn(u32, &Counts) -> Scored<'a> + Sync) -> Leaders {
    const GROUPS_AT_ONCE: usize = 16;
    let is_cloud = matches!(job.kind, GroupKind::WordCloud { .. });
    let (bins, most) = (&job.table().bins, job.bench.max_rows());
    let (mut rows, mut groups, mut floor) = (Vec::new(), Vec::new(), 0.0);
    for (batch, texts) in bins.chunks(GROUPS_AT_ONCE).enumerate() {
        let of_group = |(offset, own): (usize, &Counts)| {
            let mut scored =
                if own.is_empty() { Scored::default() } else { score((batch * GROUPS_AT_ONCE + offset) as u32, own) };
            scored.used.retain(|row| !job.terms.is_withheld(row.term));
            let [favoured, avoided] = [1.0, -1.0].map(|sign| scored.leading(own, job.top(), sign));
            let rows =
                if is_cloud { favoured.clone() } else { scored.largest(own, most, |score| score.abs() >= floor) };
            let avoided = if is_cloud { Vec::new() } else { avoided };
            let withheld = job.terms.withheld_in(own);
            (GroupLeaders { tokens: own.total(), withheld, favoured, avoided, disputed: Vec::new() }, rows)
        };
        for (leaders, found) in texts.par_iter().enumerate().map(of_group).collect::<Vec<_>>() {
            groups.push(leaders);
            rows.extend(found);
        }
        if rows.len() / 2 > most {
            keep_first(&mut rows, most);
            floor = rows[most - 1].score.abs();
        }
    }
    keep_first(&mut rows, most);
    rows.par_sort_unstable_by(table_order);
    let shown_terms = job.terms.counted() - job.terms.withheld.terms;
    let rows_of = |(own, leaders): (&Counts, &GroupLeaders)| match () {
        () if is_cloud => leaders.favoured.len(),
        () if scores_unused && !own.is_empty() => shown_terms,
        () => own.terms.len() - leaders.withheld.terms,
    };
    Leaders { rows, all_rows: bins.iter().zip(&groups).map(rows_of).sum(), groups }
}

/// By log-odds or keyness, over every term of the analysis.
pub fn against_the_rest(job: &Job, Odds { prior, term_classes }: &Odds) -> GroupResult {
    let shown = |class: &Vec<u32>| class.iter().copied().filter(|&term| !job.terms.is_withheld(term)).collect();
    let classes: Vec<Vec<u32>> = term_classes.classes.iter().map(shown).collect();
    GroupResult::Leaders(gather(job, true, |group, own| {
        let (entries, sizes) = (term_classes.against_rest(own), term_classes.sizes(own));
        let row = |&Entry { term, counts, .. }: &Entry| {
            let score = match job.kind {
                GroupKind::Keyness {} => Keyness::new(counts, sizes).g2,
                _ => prior.log_odds(term, counts, sizes).z,
            };
            Leader { group, term, count: counts[1], elsewhere: counts[0], score }
        };
        let (used, unused) = entries.split_at(own.terms.len());
        let unused = unused.iter().zip(&classes).filter(|(entry, _)| entry.weight > 0.0);
        Scored {
            used: used.iter().map(row).collect(),
            unused: unused.map(|(entry, terms)| (row(entry), &terms[..])).collect(),
        }
    }))
}

/// `frequency`, `tf_idf` and `word_cloud`.
pub fn of_weights(job: &Job) -> Result<GroupResult, Diagnostics> {
    let bins = &job.table().bins;
    let tf_idf = match job.kind {
        GroupKind::WordCloud { weighting: Weighting::LogOdds } => return Ok(against_the_rest(job, &job.odds()?)),
        GroupKind::WordCloud { weighting: Weighting::TfIdf } => Some(TfIdf::default()),
        GroupKind::TfIdf(tf_idf) => Some(tf_idf),
        _ => None,
    };
    let rarity = tf_idf.map(|tf_idf| tf_idf.over(bins));
    let mut leaders = gather(job, false, |group, own| {
        let size = own.total();
        let scores: Vec<f64> = match (&rarity, job.kind) {
            (Some(rarity), _) => rarity.weights(own).collect(),
            (None, GroupKind::Frequency {}) => own.counts.iter().map(|count| 1e6 * count / size).collect(),
            (None, _) => own.counts.clone(),
        };
        let df = |term: u32| rarity.as_ref().map_or(0.0, |rarity| f64::from(rarity.df[term as usize]));
        let row = |((term, count), score)| Leader { group, term, count, elsewhere: df(term), score };
        Scored { used: own.iter().zip(scores).map(row).collect(), unused: Vec::new() }
    });
    let log_odds = job.bench.analysis.measures.iter().find_map(|measure| {
        measure.kind.as_group().filter(|other| matches!(other.kind, GroupKind::LogOdds {}))?.prior.as_ref()
    });
    if let (GroupKind::TfIdf(_), Some(rarity), Some(prior)) = (job.kind, &rarity, log_odds) {
        let odds = job.odds_with(prior)?;
        leaders.groups.par_iter_mut().zip(bins).for_each(|(group, own)| {
            let scores = [rarity.weights(own).collect(), odds.z_scores(own).collect()];
            group.disputed = disputed(own, scores, job.top(), &job.terms);
        });
    }
    Ok(GroupResult::Leaders(leaders))
}

/// The terms among the `top` by either of two `scores`, ordered by the ratio of their ranks.
fn disputed(own: &Counts, scores: [Vec<f64>; 2], top: usize, terms: &PublicTerms) -> Vec<Disputed> {
    let ranks = scores.each_ref().map(|scores| mid_ranks(scores.iter().map(|&score| (score, 1.0))));
    let leads = |&index: &usize| (0..2).any(|by| ranks[by][index] <= top as f64 && scores[by][index] > 0.0);
    let row = |index: usize| Disputed {
        term: own.terms[index],
        count: own.counts[index],
        ranks: [ranks[0][index], ranks[1][index]],
    };
    let mut rows: Vec<Disputed> = (0..own.terms.len()).filter(leads).map(row).collect();
    rows.retain(|row| !terms.is_withheld(row.term));
    rows.sort_by(|a, b| (a.ranks[1] / a.ranks[0]).total_cmp(&(b.ranks[1] / b.ranks[0])));
    rows
}
