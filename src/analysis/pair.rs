//! One word shift measure on pairs of an analysis's bins: a comparison's one pair, or those of a timeline's pages.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::counter::{Counted, Counter, Groups};
use super::phrases::{self, Bigrams, Candidate};
use super::{Bar, Evidence, Named, PublicTerms, ShiftReport};
use crate::counts::{Counts, Finder};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::{LexiconOptions, Measure, Scores, ShiftOptions, Top};
use crate::measure::{Formula, Missing, Reference, Row, Scoring, Shift, ShiftSettings};
use crate::uncertainty::{Basis, Deletions, GROUPS, Grouped};
use crate::wording;

/// Some of an analysis's bins, taken together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    One(usize),
    Rest { among: Range<usize>, except: usize },
}

pub type Pair = [Side; 2];

impl Side {
    pub fn bins(&self) -> impl Iterator<Item = usize> + Clone {
        let (bins, except) = match self {
            Side::One(bin) => (*bin..bin + 1, usize::MAX),
            Side::Rest { among, except } => (among.clone(), *except),
        };
        bins.filter(move |&bin| bin != except)
    }
}

/// Counts for each bin, from which those of any side can be had without summing the rest each time.
pub struct Sides<'a> {
    /// Each bin has `width` of them, one after another.
    cells: &'a [Counts],
    width: usize,
    sums: Vec<(Range<usize>, Vec<Counts>)>,
}

impl<'a> Sides<'a> {
    pub fn new(cells: &'a [Counts], width: usize, pairs: &[Pair]) -> Self {
        let mut sums: Vec<(Range<usize>, Vec<Counts>)> = Vec::new();
        for side in pairs.iter().flatten() {
            if let Side::Rest { among, .. } = side
                && !sums.iter().any(|(known, _)| known == among)
            {
                let sum = |cell| Counts::sum(&among.clone().map(|bin| &cells[bin * width + cell]).collect::<Vec<_>>());
                sums.push((among.clone(), (0..width).into_par_iter().map(sum).collect()));
            }
        }
        Self { cells, width, sums }
    }

    pub fn of(&self, side: &Side) -> Cow<'a, [Counts]> {
        let own = |bin: usize| &self.cells[bin * self.width..][..self.width];
        match side {
            Side::One(bin) => own(*bin).into(),
            Side::Rest { among, except } => {
                let sums = self.sums.iter().filter(|(known, _)| known == among).flat_map(|(_, sums)| sums);
                sums.zip(own(*except)).map(|(sum, own)| sum.without(own)).collect()
            }
        }
    }
}

/// How much of a shift is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Its sums and their interval.
    Totals,
    /// Also its bars, which are its only rows.
    Bars,
    /// Also its table, up to this many rows.
    Table(usize),
}

/// A word shift measure with its counts and scores at hand.
pub struct Shifter<'a> {
    pub measure: &'a Measure,
    pub options: &'a ShiftOptions,
    pub counted: Arc<Counted>,
    pub terms: Arc<PublicTerms>,
    pub groups: Option<Arc<Groups>>,
    pub bigrams: Option<Bigrams>,
    scoring: Scoring,
}

impl<'a> Shifter<'a> {
    pub fn new(counter: &Counter, measure: &'a Measure, options: &'a ShiftOptions) -> Result<Self, Diagnostics> {
        let counted = counter.count(&measure.text)?;
        let scoring = match &options.scores {
            Scores::Lexicon(lexicon) => counter.library.scoring(lexicon, &measure.text)?,
            _ => Scoring::default(),
        };
        let bigrams = options.phrases.map(|phrases| Bigrams::new(counter, measure, phrases)).transpose()?;
        let (groups, terms) = (counter.groups(&counted)?, counter.public_terms(&counted)?);
        Ok(Self { measure, options, counted, terms, groups, bigrams, scoring })
    }

    pub fn formula(&self) -> Formula<'_> {
        match &self.options.scores {
            Scores::Proportion {} => Formula::Proportion,
            Scores::Entropy(entropy) => Formula::Entropy(*entropy),
            Scores::Kld(kld) => Formula::Kld(*kld),
            Scores::Jsd(jsd) => Formula::Jsd(*jsd),
            Scores::Lexicon(_) => Formula::Lexicon(&self.scoring),
        }
    }

    pub fn lexicon(&self) -> Option<(&'a LexiconOptions, &Scoring)> {
        if let Scores::Lexicon(options) = &self.options.scores { Some((options, &self.scoring)) } else { None }
    }

    fn detailed(&self) -> bool {
        self.measure
            .figure
            .detailed
            .unwrap_or(self.lexicon().is_some() || self.options.reference != Reference::Score(0.0))
    }

    /// Fails where the measure is undefined for a pair, whose sides are called `names`, and the manifest has a remedy.
    pub fn require_defined(&self, counts: [&Counts; 2], names: [&str; 2]) -> Result<(), Diagnostic> {
        let examples = |mut terms: Vec<(u32, f64)>| {
            terms.sort_by(|a, b| b.1.total_cmp(&a.1));
            let name =
                |&(term, _): &(u32, f64)| format!("`{}`", wording::shortened(&self.counted.table.terms.name(term), 40));
            (wording::counted(terms.len() as f64, "term"), wording::listed(terms.iter().take(3).map(name)))
        };
        let problem = |message| Diagnostic::new(message).at(&self.measure.place);
        match &self.options.scores {
            Scores::Kld(kld) => {
                Some(kld.infinite_terms(counts)).filter(|terms| !terms.is_empty()).map_or(Ok(()), |terms| {
                    let ((count, such), [first, second]) = (examples(terms), names);
                    let message =
                        format!("the KLD is infinite: {second} has {count} that {first} lacks, such as {such}");
                    Err(problem(message)
                        .hint("add `unseen: drop` to leave them out, or `smoothing: 0.5` to add that to every count"))
                })
            }
            Scores::Lexicon(options) if options.missing == Missing::Error => {
                let joined = counts[0]
                    .join(counts[1])
                    .filter(|&(term, _)| self.scoring.get(term).is_some_and(|score| score.borrowed));
                let terms: Vec<_> = joined.map(|(term, counts)| (term, counts[0] + counts[1])).collect();
                (!terms.is_empty()).then(|| examples(terms)).map_or(Ok(()), |(count, such)| {
                    let message = format!("only one of the two lexicons scores {count}, such as {such}");
                    Err(problem(message).hint("use `missing: borrow` to take the other's score, or `missing: exclude`"))
                })
            }
            _ => Ok(()),
        }
    }

    /// The shift of each pair, or `None` where a side has no term that counts.
    pub fn shifts(&self, pairs: &[Pair], depth: Depth) -> Result<Vec<Option<ShiftReport>>, Diagnostic> {
        let sides = Sides::new(&self.counted.table.bins, 1, pairs);
        let grouped = self.groups.as_ref().map(|groups| Sides::new(groups.all_cells(), GROUPS, pairs));
        let bigrams = self.bigrams.as_ref().filter(|_| depth != Depth::Totals);
        let phrases = bigrams.map(|bigrams| self.bigram_shifts(bigrams, pairs, depth)).transpose()?;
        let report = |(index, pair): (usize, &Pair)| {
            let [first, second] = pair.each_ref().map(|side| sides.of(side));
            let counts = [&first[0], &second[0]];
            let mut report = self.plain(counts, &self.terms, depth)?;
            if let Some(phrases) = &phrases {
                self.merge(&mut report, phrases, index, pair, depth);
            }
            if let Some((groups, grouped)) = self.groups.as_ref().zip(grouped.as_ref()) {
                let cells = pair.each_ref().map(|side| grouped.of(side));
                let both = [0, 1].map(|side| Grouped { groups: &cells[side], sum: counts[side] });
                self.add_intervals(&mut report, groups, pair, both, phrases.as_ref());
            }
            Some(report)
        };
        Ok(pairs.par_iter().enumerate().map(report).collect())
    }

    fn plain(&self, counts: [&Counts; 2], terms: &PublicTerms, depth: Depth) -> Option<ShiftReport> {
        let (top, detailed) = (self.measure.figure.top, self.detailed());
        let (overall, rows_per_side) = match (depth, top) {
            (Depth::Totals, _) => (0, 0),
            (_, Top::Overall(bars)) => (bars, 0),
            (_, Top::PerSide(bars)) => (0, bars),
        };
        let curve = depth != Depth::Totals && self.measure.figure.insets && std::ptr::eq(terms, &*self.terms);
        let table_rows = if let Depth::Table(rows) = depth { rows } else { 0 };
        let (reference, normalization) = (self.options.reference, self.measure.figure.normalization);
        let settings = ShiftSettings {
            reference,
            normalization,
            point_to_corpus: !detailed,
            rows: overall.max(table_rows),
            rows_per_side,
            curve,
        };
        let is_withheld = |term| depth != Depth::Totals && terms.is_withheld(term);
        let mut shift = Shift::leaving_out(self.formula(), counts, &settings, &is_withheld);
        if !shift.sizes.iter().all(|&size| size > 0.0) {
            return None;
        }
        let withheld = shift.unranked;
        let mut per_side = [0, 0];
        let name = |row: Row| {
            per_side[usize::from(row.points_right)] += 1;
            let has_length = row.contribution != 0.0 || detailed && row.frequency_part != 0.0;
            let shown = has_length && (row.rank <= overall || per_side[usize::from(row.points_right)] <= rows_per_side);
            Named { name: terms.name(row.term).into_owned(), n: 1, shown, row }
        };
        let mut rows: Vec<Named<Row>> = std::mem::take(&mut shift.rows).into_iter().map(name).collect();
        let bars = rows
            .iter()
            .filter(|row| row.shown)
            .map(|row| Bar { term: row.clone(), interval: None, audit: None })
            .collect();
        rows.truncate(table_rows);
        let (tokens, all_rows) = (counts.map(Counts::total), shift.terms - withheld.terms);
        Some(ShiftReport {
            shift,
            rows,
            all_rows,
            withheld,
            bars,
            detailed,
            tokens,
            evidence: None,
            phrases: None,
            sensitivity: None,
        })
    }

    fn bigram_shifts(&self, bigrams: &Bigrams, pairs: &[Pair], depth: Depth) -> Result<BigramShifts, Diagnostic> {
        let table = &bigrams.counted.table;
        let sides = Sides::new(&table.bins, 1, pairs);
        let shift =
            |[first, second]: &Pair| self.plain([&sides.of(first)[0], &sides.of(second)[0]], &bigrams.terms, depth);
        let shifts: Vec<Option<ShiftReport>> = pairs.par_iter().map(shift).collect();
        let mut shown: Vec<u32> =
            shifts.iter().flatten().flat_map(|shift| &shift.bars).map(|bar| bar.term.row.term).collect();
        shown.sort_unstable();
        shown.dedup();
        let finder = Finder::new(&table.terms, &shown);
        // The groups hold the whole text, which a sample's counts cannot be taken from.
        let groups = self.groups.as_ref().filter(|_| table.sample.is_none());
        let cells = groups.map(|groups| finder.recount(&groups.grouping().division)).transpose()?;
        Ok(BigramShifts { supports: bigrams.supports(&finder)?, cells, shifts, shown })
    }

    /// Adds a pair's bigrams to its single terms, and hides those that a bigram stands for.
    fn merge(&self, report: &mut ShiftReport, phrases: &BigramShifts, index: usize, pair: &Pair, depth: Depth) {
        let (Some(bigrams), Some(shift)) = (&self.bigrams, &phrases.shifts[index]) else { return };
        let candidate = |bar: &Bar| {
            let (row, slot) = (&bar.term.row, phrases.slot(bar.term.row.term));
            let support = pair.iter().flat_map(Side::bins).map(|bin| phrases.supports[bin].get(slot)).sum();
            Candidate { term: row.term, count: row.counts[0] + row.counts[1], support }
        };
        let singles =
            report.bars.iter().map(|bar| (bar.term.row.term, bar.term.row.counts[0] + bar.term.row.counts[1]));
        let hidden = bigrams.hidden(singles, shift.bars.iter().map(candidate), report.tokens[0] + report.tokens[1]);
        let bars = |report: &ShiftReport| report.bars.iter().map(|bar| bar.term.clone()).collect::<Vec<_>>();
        let mut shown = phrases::interleave(bars(report), bars(shift), &hidden, |row| row.contribution);
        shown.retain(|term| term.shown);
        shown.iter_mut().zip(1..).for_each(|(term, rank)| term.row.rank = rank);
        report.bars = shown.into_iter().map(|term| Bar { term, interval: None, audit: None }).collect();
        report.rows =
            phrases::interleave(std::mem::take(&mut report.rows), shift.rows.clone(), &hidden, |row| row.contribution);
        report.rows.truncate(if let Depth::Table(rows) = depth { rows } else { 0 });
        report.rows.iter_mut().zip(1..).for_each(|(term, rank)| term.row.rank = rank);
        report.all_rows += shift.all_rows;
    }

    fn add_intervals(
        &self,
        report: &mut ShiftReport,
        groups: &Groups,
        pair: &Pair,
        [first, second]: [Grouped; 2],
        phrases: Option<&BigramShifts>,
    ) {
        let grouping = groups.grouping();
        let bases = pair
            .each_ref()
            .map(|side| side.bins().map(|bin| grouping.bases[bin]).filter(|&basis| basis != Basis::Nothing).min());
        let basis = bases[0].min(bases[1]).unwrap_or(Basis::Nothing);
        let units = pair.each_ref().map(|side| side.bins().map(|bin| grouping.units[bin]).sum());
        let mut evidence = Evidence { basis, units, interval: None, test: None };
        if basis != Basis::Nothing {
            let deletions =
                Deletions::new(self.formula(), Some(first), second, grouping.shared && basis == Basis::Units);
            evidence.interval = deletions.headline(report.shift.headline);
            for Bar { term: Named { row, n, .. }, interval, .. } in &mut report.bars {
                *interval = if *n == 1 {
                    deletions.term(row, report.shift.reference)
                } else {
                    phrases.and_then(|phrases| {
                        let (cells, slot) = (phrases.cells.as_ref()?, phrases.slot(row.term));
                        let gone = |side: usize, group: usize| {
                            pair[side].bins().map(|bin| cells[bin * GROUPS + group].get(slot)).sum()
                        };
                        let sizes = [0, 1].map(|side| {
                            if row.p[side] > 0.0 { row.counts[side] / row.p[side] } else { report.tokens[side] }
                        });
                        deletions.bigram(row, sizes, report.shift.reference, gone)
                    })
                };
            }
        }
        report.evidence = Some(evidence);
    }
}

/// The bigrams' side of `phrases`, for all the pairs at once, so that the tape is replayed once and not for each.
struct BigramShifts {
    shifts: Vec<Option<ShiftReport>>,
    /// Every bigram that any pair shows, in order. Its slot is its index here.
    shown: Vec<u32>,
    /// For each bin, the windows that hold each slot.
    supports: Vec<Counts>,
    /// For each group of each bin, each slot's count.
    cells: Option<Vec<Counts>>,
}

impl BigramShifts {
    fn slot(&self, term: u32) -> u32 {
        self.shown.partition_point(|&other| other < term) as u32
    }
}
