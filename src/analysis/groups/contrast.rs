//! Log-odds, keyness and rank turbulence between two sides.

use super::report::{Contrast, ContrastRow, ContrastScores, GroupResult};
use crate::analysis::{PublicTerms, Unranked};
use crate::counts::Counts;
use crate::manifest::GroupKind;
use crate::measure::{Entry, Keyness, Prior, ranked};
use crate::uncertainty::benjamini_hochberg;

/// As many terms as a figure might find room to name.
const NAMED: usize = 150;

pub struct Contraster<'a> {
    pub kind: GroupKind,
    pub terms: &'a PublicTerms,
    pub prior: &'a Prior,
    pub top: usize,
}

impl Contraster<'_> {
    /// The contrast of two sides with text, with a table of up to `table_rows`.
    pub fn contrast(&self, counts: [&Counts; 2], table_rows: usize) -> GroupResult {
        let entries: Vec<Entry> =
            counts[0].join(counts[1]).map(|(term, counts)| Entry { term, counts, weight: 1.0 }).collect();
        let sizes = counts.map(Counts::total);
        let (scores, total) = self.scores(&entries, sizes);
        let row = |index: usize| ContrastRow {
            term: entries[index].term,
            counts: entries[index].counts,
            scores: scores[index],
        };
        let (mut shown, mut withheld) = (Vec::new(), Unranked::default());
        for (index, entry) in entries.iter().enumerate() {
            match scores[index] {
                _ if !self.terms.is_withheld(entry.term) => shown.push(index),
                ContrastScores::Ranks { contribution, .. } => withheld.add(entry.counts, contribution),
                ContrastScores::LogOdds(_) | ContrastScores::Keyness { .. } => withheld.add(entry.counts, 0.0),
            }
        }
        let (values, shown_row) = (|| shown.iter().map(|&index| scores[index].value()), |at: usize| row(shown[at]));
        let leaders = |sign: f64| {
            let order = ranked(values().map(|value| (sign * value).max(0.0)), self.top.max(NAMED));
            order.into_iter().map(shown_row).filter(|row| sign * row.scores.value() > 0.0).collect()
        };
        let notable =
            |sign: f64| scores.iter().filter(|&&scores| is_notable(scores) && sign * scores.value() > 0.0).count();
        GroupResult::Contrast(Contrast {
            sizes,
            rows: ranked(values(), table_rows.max(self.top)).into_iter().map(shown_row).collect(),
            table_rows: table_rows.min(shown.len()),
            all_rows: shown.len(),
            withheld,
            leaders: [-1.0, 1.0].map(leaders),
            cloud: cloud((0..entries.len()).map(row)),
            notable: [-1.0, 1.0].map(notable),
            total,
        })
    }

    fn scores(&self, entries: &[Entry], sizes: [f64; 2]) -> (Vec<ContrastScores>, Option<f64>) {
        match self.kind {
            GroupKind::RankTurbulence(turbulence) => {
                let found = turbulence.of(entries);
                let scores = found.ranks.into_iter().zip(found.contributions);
                (
                    scores.map(|(ranks, contribution)| ContrastScores::Ranks { ranks, contribution }).collect(),
                    Some(found.total),
                )
            }
            GroupKind::Keyness {} => {
                let tests: Vec<Keyness> = entries.iter().map(|entry| Keyness::new(entry.counts, sizes)).collect();
                let q_values = benjamini_hochberg(&tests.iter().map(|test| test.p_value()).collect::<Vec<_>>());
                (
                    tests
                        .into_iter()
                        .zip(q_values)
                        .map(|(keyness, q)| ContrastScores::Keyness { keyness, q })
                        .collect(),
                    None,
                )
            }
            _ => {
                let scores = entries.iter().map(|entry| self.prior.log_odds(entry.term, entry.counts, sizes));
                (scores.map(ContrastScores::LogOdds).collect(), None)
            }
        }
    }
}

fn is_notable(scores: ContrastScores) -> bool {
    match scores {
        ContrastScores::LogOdds(scores) => scores.z.abs() > 1.96,
        ContrastScores::Keyness { q, .. } => q <= 0.05,
        ContrastScores::Ranks { .. } => false,
    }
}

impl ContrastRow {
    /// Where it lies in its figure; see [`Contrast::cloud`].
    pub fn position(&self) -> [f64; 2] {
        match self.scores {
            ContrastScores::Ranks { ranks, .. } => {
                [0, 1].map(|side| if self.counts[side] > 0.0 { ranks[side] } else { 0.0 })
            }
            scores => [self.counts[0] + self.counts[1], scores.value()],
        }
    }
}

/// Most terms are rare and lie on top of each other, so a page need not hold a point for each.
fn cloud(rows: impl Iterator<Item = ContrastRow>) -> Vec<([f64; 2], usize)> {
    let mut piles = foldhash::HashMap::<[u64; 2], usize>::default();
    rows.for_each(|row| *piles.entry(row.position().map(f64::to_bits)).or_default() += 1);
    let mut piles: Vec<_> = piles.into_iter().collect();
    piles.sort_unstable();
    piles.into_iter().map(|(position, terms)| (position.map(f64::from_bits), terms)).collect()
}
