//! Runs one measure that is not a word shift on an analysis's bins, and adds its part to their pages.

use std::sync::Arc;

use rayon::prelude::*;

use super::contrast::Contraster;
use super::report::{GroupOutcome, GroupResult, Roster};
use super::{complexity, leaders, likeness, typicality};
use crate::analysis::comparison::by_corpus;
use crate::analysis::corpora::bin_sizes;
use crate::analysis::counter::{Counted, Counter};
use crate::analysis::pages::Planned;
use crate::analysis::pair::{Pair, Sides};
use crate::analysis::periods::Schedule;
use crate::analysis::{BinSize, Outcome, PublicTerms, Warning};
use crate::counts::{CountTable, Counts};
use crate::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::manifest::{Analysis, Design, GroupKind, Measure, MeasureKind, PriorOptions, PriorSource, TextSettings};
use crate::measure::{Prior, TermClasses};

pub struct Bench<'a> {
    pub counter: &'a Counter<'a>,
    pub analysis: &'a Analysis,
    pub roster: Arc<Roster>,
}

/// One measure with its counts at hand.
pub(super) struct Job<'a> {
    pub bench: &'a Bench<'a>,
    pub measure: &'a Measure,
    pub kind: GroupKind,
    pub counted: Arc<Counted>,
    pub terms: Arc<PublicTerms>,
    prior: Option<&'a PriorOptions>,
}

/// What sets each bin against the rest by log-odds.
pub(super) struct Odds {
    pub prior: Prior,
    pub term_classes: TermClasses,
}

impl Odds {
    /// The z-score of each of a bin's own terms, in their order.
    pub fn z_scores<'a>(&'a self, own: &'a Counts) -> impl Iterator<Item = f64> + 'a {
        let sizes = self.term_classes.sizes(own);
        own.iter().map(move |(term, count)| self.prior.log_odds(term, self.term_classes.counts(term, count), sizes).z)
    }
}

impl<'a> Bench<'a> {
    /// A bench for bins with these `names`, whose pages are `planned`.
    pub fn new(
        counter: &'a Counter<'a>,
        analysis: &'a Analysis,
        names: Vec<String>,
        sizes: Vec<BinSize>,
        planned: &[Planned],
    ) -> Self {
        Self { counter, analysis, roster: Arc::new(Roster::new(names, sizes, planned)) }
    }

    /// A bench for a timeline's periods, which must be on one line: with several, "the rest" has no one meaning.
    pub fn of_periods(
        counter: &'a Counter<'a>,
        analysis: &'a Analysis,
        schedule: &Schedule,
        planned: &[Planned],
        at: &Place,
    ) -> Result<Self, Diagnostics> {
        if schedule.lines() > 1 {
            let problem =
                Diagnostic::new("this measure sets each period against the rest, and this timeline has several lines");
            return Err(problem.at(at).hint("remove `by` or `corpora`, or list the measure under `groups`").into());
        }
        let names = schedule.periods.iter().map(|period| period.name.label.clone()).collect();
        Ok(Self::new(counter, analysis, names, bin_sizes(&*counter.count(&analysis.text)?)?, planned))
    }

    pub(super) fn max_rows(&self) -> usize {
        self.counter.library.inputs.study.output.max_rows
    }

    /// The outcome of the analysis's measure number `index`, which is not a word shift.
    pub fn measure(
        &self,
        index: usize,
        planned: &mut [Planned],
        warnings: &mut Vec<Warning>,
    ) -> Result<Outcome, Diagnostics> {
        let measure = &self.analysis.measures[index];
        let MeasureKind::Group(options) = &measure.kind else {
            return Err(Diagnostic::new("this measure does not compare groups").at(&measure.place).into());
        };
        let counted = self.counter.count(&measure.text)?;
        let terms = self.counter.public_terms(&counted)?;
        let job = Job { bench: self, measure, kind: options.kind, counted, terms, prior: options.prior.as_ref() };
        let (whole, mut of_pages) = match job.kind {
            GroupKind::Similarity { metric, weighting } => {
                likeness::measure(&job, metric, weighting, planned, warnings)?
            }
            GroupKind::Typicality { threshold, min_tokens } => {
                (typicality::measure(&job, threshold, min_tokens)?, Vec::new())
            }
            GroupKind::Complexity { window, flesch } => {
                (complexity::measure(&job, window, flesch, warnings)?, Vec::new())
            }
            kind if kind.is_contrast() => job.contrasts(planned)?,
            _ => (leaders::of_weights(&job)?, Vec::new()),
        };
        let whole = Arc::new(whole);
        let outcome = |focus, result| {
            let (roster, terms) = (self.roster.clone(), job.terms.clone());
            Outcome::Group(GroupOutcome { roster, terms, focus, result })
        };
        of_pages.resize_with(planned.len(), || None);
        for (planned, own) in planned.iter_mut().zip(of_pages) {
            let focus = planned.focus().filter(|&group| !job.table().bins[group].is_empty());
            let result = own.map(Arc::new).or_else(|| focus.map(|_| whole.clone()));
            planned.page.outcomes.extend(result.map(|result| (index, outcome(focus, result))));
        }
        Ok(outcome(None, whole))
    }
}

/// A result for the analysis, and one for each page that does not show a part of that.
pub(super) type Results = (GroupResult, Vec<Option<GroupResult>>);

impl Job<'_> {
    pub fn table(&self) -> &CountTable {
        &self.counted.table
    }

    /// How many terms a figure shows.
    pub fn top(&self) -> usize {
        self.measure.figure.top.most()
    }

    /// The measure's counts without `sample`, whose draws have no order and belong to no document.
    pub fn unsampled(&self) -> Result<Arc<Counted>, Diagnostics> {
        self.bench.counter.count(&TextSettings { sample: None, ..self.measure.text.clone() })
    }

    /// The odds under the measure's own prior, or else the pooled one.
    pub fn odds(&self) -> Result<Odds, Diagnostics> {
        self.odds_with(self.prior.unwrap_or(&PriorOptions::default()))
    }

    pub fn odds_with(&self, options: &PriorOptions) -> Result<Odds, Diagnostics> {
        let (pooled, terms, size) = (self.table().pooled(), &self.table().terms, options.prior_size);
        let prior = match &options.prior {
            PriorSource::Pooled => Prior::new(&pooled, |_, count| count, size),
            PriorSource::Uniform => Prior::new(&pooled, |_, _| 1.0, size),
            PriorSource::Background(corpus) => {
                let text = TextSettings { sample: None, min_count: None, ..self.measure.text.clone() };
                let counted = Counter::new(self.bench.counter.library, self.bench.analysis, vec![corpus], &by_corpus)
                    .count(&text)?;
                let count = |term| {
                    let theirs =
                        if terms.n == 1 { Some(term) } else { counted.table.terms.find_gram(terms.gram(term)) };
                    theirs.map_or(0.0, |term| counted.table.bins[0].get(term))
                };
                if pooled.terms.iter().all(|&term| count(term) == 0.0) {
                    let problem =
                        Diagnostic::new(format!("the prior `{}` has none of this analysis's terms", corpus.name));
                    return Err(problem
                        .at(&self.measure.place)
                        .hint("use a corpus in the same language, or `prior: pooled`")
                        .into());
                }
                Prior::new(&pooled, |term, _| count(term) + Prior::FLOOR, size)
            }
        };
        Ok(Odds { term_classes: TermClasses::new(&pooled, |term| prior.of(term)), prior })
    }

    fn contrasts(&self, planned: &[Planned]) -> Result<Results, Diagnostics> {
        let (odds, bins) = (self.odds()?, &self.table().bins);
        let contraster = Contraster { kind: self.kind, terms: &self.terms, prior: &odds.prior, top: self.top() };
        let pairs: Vec<Pair> = planned.iter().filter_map(|planned| planned.pair.clone()).collect();
        let sides = Sides::new(bins, 1, &pairs);
        let of_page = |planned: &Planned| {
            let [first, second] = planned.pair.as_ref()?.each_ref().map(|side| sides.of(side));
            let counts = [&first[0], &second[0]];
            counts.iter().all(|side| !side.is_empty()).then(|| contraster.contrast(counts, self.top()))
        };
        let whole = match (&self.bench.analysis.design, self.kind) {
            (Design::Comparison(_), _) => contraster.contrast([&bins[0], &bins[1]], self.bench.max_rows()),
            (_, GroupKind::RankTurbulence(turbulence)) => {
                let total =
                    |own: &Counts| (!own.is_empty()).then(|| turbulence.of(&odds.term_classes.against_rest(own)).total);
                GroupResult::Turbulences(bins.par_iter().map(total).collect())
            }
            _ => leaders::against_the_rest(self, &odds),
        };
        Ok((whole, planned.par_iter().map(of_page).collect()))
    }
}
