//! Ranks the terms of two sides by any scores.

use crate::counts::Counts;
use crate::math::{Entry, Keyness, Unranked, ranked};
use crate::tables::PublicTerms;

/// As many terms as a figure might find room to name.
const NAMED: usize = 150;
/// Half the χ² that would pass if uses were independent. They come in bursts, so a term needs more than that.
const UNEVEN: f64 = 1.92;

/// What a contrast computes for one term.
pub trait TermScores: Copy + Send + Sync + 'static {
    /// What terms are ranked by, negative for those of the first side.
    fn value(self) -> f64;

    /// Where a term with these `counts` lies in the figure.
    fn position(self, counts: [f64; 2]) -> [f64; 2];

    /// Its part of the total, or 0 if the measure has none.
    fn contribution(self) -> f64;
}

/// The scores of all terms, and their total if they have one.
pub struct AllScores<S> {
    pub scores: Vec<S>,
    pub total: Option<f64>,
}

/// Two sides, term by term.
pub struct Contrast<S> {
    pub sizes: [f64; 2],
    /// In rank order, for the table and the figures.
    pub rows: Vec<ContrastRow<S>>,
    /// How many of them the table has.
    pub table_rows: usize,
    /// How many it would have uncut.
    pub all_rows: usize,
    pub withheld: Unranked,
    /// The leading terms of each side.
    pub leaders: [Vec<ContrastRow<S>>; 2],
    /// Each term that is uneven enough for a test to pass it, at its place in the figure.
    pub uneven: Vec<(u32, [f64; 2])>,
    /// Each place where any other terms lie, with how many. Most terms are rare and share a place.
    pub cloud: Vec<([f64; 2], usize)>,
    pub total: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct ContrastRow<S> {
    pub term: u32,
    pub counts: [f64; 2],
    pub scores: S,
}

impl<S: TermScores> ContrastRow<S> {
    pub fn position(&self) -> [f64; 2] {
        self.scores.position(self.counts)
    }
}

impl<S: TermScores> Contrast<S> {
    /// Of two sides with text, by a function that `score`s their terms given their sizes. A figure shows the `top`
    /// terms, and the table up to `table_rows`.
    pub fn new(
        counts: [&Counts; 2],
        score: impl Fn(&[Entry], [f64; 2]) -> AllScores<S>,
        terms: &PublicTerms,
        top: usize,
        table_rows: usize,
    ) -> Self {
        let entries: Vec<Entry> =
            counts[0].join(counts[1]).map(|(term, counts)| Entry { term, counts, weight: 1.0 }).collect();
        let sizes = counts.map(Counts::total);
        let AllScores { scores, total } = score(&entries, sizes);
        let row = |index: usize| ContrastRow {
            term: entries[index].term,
            counts: entries[index].counts,
            scores: scores[index],
        };
        let (mut shown, mut withheld) = (Vec::new(), Unranked::default());
        for (index, entry) in entries.iter().enumerate() {
            if terms.is_withheld(entry.term) {
                withheld.add(entry.counts, scores[index].contribution());
            } else {
                shown.push(index);
            }
        }
        let values = || shown.iter().map(|&index| scores[index].value());
        let shown_row = |at: usize| row(shown[at]);
        let leaders = |sign: f64| {
            let order = ranked(values().map(|value| (sign * value).max(0.0)), top.max(NAMED));
            order.into_iter().map(shown_row).filter(|row| sign * row.scores.value() > 0.0).collect()
        };
        let is_uneven = |&index: &usize| Keyness::new(entries[index].counts, sizes).chi2.abs() >= UNEVEN;
        let (uneven, even): (Vec<usize>, Vec<usize>) = (0..entries.len()).partition(is_uneven);
        Self {
            sizes,
            rows: ranked(values(), table_rows.max(top)).into_iter().map(shown_row).collect(),
            table_rows: table_rows.min(shown.len()),
            all_rows: shown.len(),
            withheld,
            leaders: [-1.0, 1.0].map(leaders),
            uneven: uneven.into_iter().map(|index| (entries[index].term, row(index).position())).collect(),
            cloud: count_by_place(even.into_iter().map(|index| row(index).position())),
            total,
        }
    }

    /// The place of every term.
    pub fn places(&self) -> impl Iterator<Item = [f64; 2]> {
        let even = self.cloud.iter().flat_map(|&(place, terms)| std::iter::repeat_n(place, terms));
        even.chain(self.uneven.iter().map(|&(_, place)| place))
    }

    /// How many terms were scored, withheld ones included.
    pub fn terms(&self) -> usize {
        self.all_rows + self.withheld.terms
    }
}

fn count_by_place(places: impl Iterator<Item = [f64; 2]>) -> Vec<([f64; 2], usize)> {
    let mut counts = foldhash::HashMap::<[u64; 2], usize>::default();
    for place in places {
        *counts.entry(place.map(f64::to_bits)).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts.into_iter().map(|(place, terms)| (place.map(f64::from_bits), terms)).collect()
}
