//! `phrases: true`: which single terms a bigram stands for, and which terms travel together (Lu et al. 2017, section 3.2).

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::counter::{Counted, Counter};
use super::{Named, PhraseReport, PublicTerms, privacy};
use crate::counts::{CountTable, Counts, Finder};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::{Measure, Phrases};
use crate::measure::phrases::{FrequentSet, WINDOW_TOKENS, frequent_sets, maximal};

pub struct Bigrams {
    pub counted: Arc<Counted>,
    pub terms: Arc<PublicTerms>,
    hides_numbers: bool,
    phrases: Phrases,
    seed: u64,
}

/// A bigram that a figure shows.
pub struct Candidate {
    pub term: u32,
    pub count: f64,
    /// How many windows hold it.
    pub support: f64,
}

impl Bigrams {
    pub fn new(counter: &Counter, measure: &Measure, phrases: Phrases) -> Result<Self, Diagnostics> {
        let counted = counter.count_bigrams(&measure.text)?;
        let (terms, hides_numbers) =
            (counter.public_terms(&counted)?, counter.screen(&counted.divided)?.hides_numbers());
        Ok(Self { counted, terms, hides_numbers, phrases, seed: counter.library.seed() })
    }

    fn min_support(&self, tokens: f64) -> f64 {
        self.phrases.min_support.unwrap_or(tokens.sqrt())
    }

    /// For each bin, how many windows hold each slot of `finder`.
    pub fn supports(&self, finder: &Finder) -> Result<Vec<Counts>, Diagnostic> {
        self.counted.table.division.window_counts(WINDOW_TOKENS, finder)
    }

    /// Those of the `singles`, given with their counts, that a bigram stands for: one that is frequent, or is half their uses.
    pub fn hidden(
        &self,
        singles: impl Iterator<Item = (u32, f64)>,
        shown: impl Iterator<Item = Candidate>,
        tokens: f64,
    ) -> HashSet<u32> {
        let counts: HashMap<u32, f64> = singles.collect();
        let mut hidden = HashSet::default();
        for bigram in shown {
            let stands_for = |word: &&u32| {
                counts
                    .get(word)
                    .is_some_and(|&count| bigram.support >= self.min_support(tokens) || 2.0 * bigram.count >= count)
            };
            hidden.extend(self.counted.table.terms.gram(bigram.term).iter().filter(stands_for));
        }
        hidden
    }

    /// The largest frequent sets among the `shown` terms, each given as its length and its number in that length's table.
    pub fn together(&self, singles: &CountTable, shown: &[(usize, u32)]) -> Result<PhraseReport, Diagnostic> {
        /// Beyond this many windows a sample of them is mined, which bounds the time on any corpus.
        const MOST_WINDOWS: u64 = 120_000;
        let tables = [singles, &self.counted.table];
        let terms = [1, 2].map(|n| shown.iter().filter(|term| term.0 == n).map(|term| term.1).collect::<Vec<u32>>());
        let finders = [0, 1].map(|index| Finder::new(&tables[index].terms, &terms[index]));
        let windows: u64 = singles.division.sum_by_bin(|member| member.tokens().div_ceil(WINDOW_TOKENS)).iter().sum();
        let stride = windows.div_ceil(MOST_WINDOWS).max(1);
        let found = singles.division.window_sets(WINDOW_TOKENS, &finders, stride, self.seed)?;
        let (sets, min_support) = frequent_sets(&found, self.min_support(singles.bins.iter().map(Counts::total).sum()));

        let words: Vec<&[u32]> = terms[0]
            .iter()
            .map(std::slice::from_ref)
            .chain(terms[1].iter().map(|&term| tables[1].terms.gram(term)))
            .collect();
        let name = |item: u16| {
            words[item as usize].iter().map(|&word| singles.terms.words.name(word)).collect::<Vec<_>>().join(" ")
        };
        let named = |set: FrequentSet| (set.items.iter().map(|&item| name(item)).collect(), set.support);
        let mut together: Vec<(Vec<String>, f64)> = distinct(sets, &words).into_iter().map(named).collect();
        together.retain(|(terms, _)| !(self.hides_numbers && privacy::joins_a_long_number(terms)));
        Ok(PhraseReport { min_support, together, estimated: stride > 1 })
    }
}

/// The sets worth listing. A bigram always travels with its own words, and large sets mostly repeat each other.
fn distinct(mut sets: Vec<FrequentSet>, words: &[&[u32]]) -> Vec<FrequentSet> {
    const LISTED: usize = 10;
    let words_of = |item: &u16| words[*item as usize];
    let within = |single: &u16, bigram: &u16| {
        words_of(single).len() == 1 && single != bigram && words_of(bigram).contains(&words_of(single)[0])
    };
    sets.retain(|set| !set.items.iter().any(|single| set.items.iter().any(|bigram| within(single, bigram))));
    let mut seen = HashSet::default();
    let is_new = |set: &FrequentSet| {
        let own: HashSet<u32> = set.items.iter().flat_map(words_of).copied().collect();
        let is_new = 2 * own.intersection(&seen).count() <= own.len();
        seen.extend(own.into_iter().filter(|_| is_new));
        is_new
    };
    maximal(sets).into_iter().filter(is_new).take(LISTED).collect()
}

/// Single terms and bigrams in one order, by `size` and then by name, with the `hidden` single terms no longer shown.
pub fn interleave<R: TermOf>(
    mut singles: Vec<Named<R>>,
    bigrams: Vec<Named<R>>,
    hidden: &HashSet<u32>,
    size: fn(&R) -> f64,
) -> Vec<Named<R>> {
    singles.iter_mut().for_each(|single| single.shown &= !hidden.contains(&single.row.term()));
    singles.extend(bigrams.into_iter().map(|bigram| Named { n: 2, ..bigram }));
    singles.sort_by(|a, b| size(&b.row).abs().total_cmp(&size(&a.row).abs()).then_with(|| a.name.cmp(&b.name)));
    singles
}

/// A row that is about a term.
pub trait TermOf {
    fn term(&self) -> u32;
}

impl TermOf for crate::measure::Row {
    fn term(&self) -> u32 {
        self.term
    }
}

impl TermOf for crate::measure::SpreadRow {
    fn term(&self) -> u32 {
        self.term
    }
}
