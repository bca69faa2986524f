//! What a study found, as plain data. Pages, figures, tables and `results.json` are all made from it, so they agree.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::groups::report::{GroupOutcome, GroupsReport};
use super::{Privacy, PublicTerms, Withheld};
use crate::corpus::{LeftOut, SourceFile};
use crate::counts::{Ledger, Losses, PeriodName};
use crate::diagnostic::Diagnostic;
use crate::manifest::{Against, Measure, Resampling, TextSettings};
pub use crate::measure::Unranked;
use crate::measure::{Coverage, Row, Shift, SpreadRow, WindowStep};
use crate::passages::Excerpt;
use crate::uncertainty::{Basis, Interval, Reassigned, Significance};

/// How many rows of a table a page shows. Its download has more.
pub const PAGE_ROWS: usize = 100;

pub struct Report {
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub uncertainty: Option<Resampling>,
    pub files: Vec<InputFile>,
    /// How many entries each file of words has, by its path in the manifest.
    pub list_entries: BTreeMap<String, usize>,
    /// Of all the corpora's files, for the terminal.
    pub left_out: Vec<LeftOut>,
    /// How many files of the corpora were taken from the cache. A site never shows it.
    pub cached_files: usize,
    pub analyses: Vec<AnalysisReport>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InputFile {
    pub path: String,
    pub bytes: u64,
    pub blake3: String,
    /// The folder, glob or archive that it was found in.
    pub collection: Option<String>,
    /// If it is a list of words, how many it has.
    pub entries: Option<usize>,
    /// Whether a private analysis reads it.
    pub is_private: bool,
}

impl InputFile {
    pub(super) fn new(file: &SourceFile, digest: &blake3::Hash, is_private: bool) -> Self {
        Self {
            path: file.published.clone(),
            bytes: file.bytes,
            blake3: digest.to_hex().to_string(),
            collection: file.collection.clone(),
            entries: None,
            is_private,
        }
    }

    /// What the manifest calls it.
    pub fn private_name(&self) -> &str {
        self.collection.as_ref().unwrap_or(&self.path)
    }
}

/// Something that does not stop a build, and that its author should look at.
#[derive(Clone, Debug)]
pub struct Warning {
    pub code: &'static str,
    pub problem: Diagnostic,
}

pub struct AnalysisReport {
    pub id: String,
    pub title: Option<String>,
    pub text: TextSettings,
    pub privacy: Privacy,
    pub corpora: Vec<CorpusReport>,
    pub layout: Layout,
    pub measures: Vec<MeasureReport>,
    /// A page for each period or group.
    pub pages: Vec<Page>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CorpusReport {
    pub name: String,
    pub label: String,
    pub documents: u64,
    pub tokens: f64,
    pub types: usize,
    pub is_count_table: bool,
    /// The field that names its units; `None` when each document is one.
    pub unit: Option<String>,
    pub pool_units: bool,
    pub ledger: Ledger,
    /// What each step of the analysis's own `text` took out.
    pub steps: Losses,
}

impl CorpusReport {
    /// Accounts for documents that have no value for `by`.
    pub(super) fn leave_out(&mut self, ungrouped: u64) {
        (self.ledger.without_group, self.ledger.kept) = (ungrouped, self.ledger.kept - ungrouped);
        self.documents -= if self.is_count_table { 0 } else { ungrouped };
    }

    /// What one of its units is called.
    pub fn unit_noun(&self) -> &str {
        self.unit.as_deref().unwrap_or(if self.is_count_table { "file" } else { "document" })
    }
}

pub enum Layout {
    Comparison,
    Timeline(TimelineReport),
    Groups(GroupsReport),
}

impl Layout {
    /// The names of the groups, if there are any.
    pub fn groups(&self) -> &[String] {
        match self {
            Layout::Comparison => &[],
            Layout::Timeline(timeline) => &timeline.groups,
            Layout::Groups(groups) => &groups.roster.names,
        }
    }

    /// How many terms each period or group holds, under the analysis's own `text`.
    pub fn part_sizes(&self) -> Vec<f64> {
        match self {
            Layout::Comparison => Vec::new(),
            Layout::Groups(groups) => groups.roster.sizes.iter().map(|size| size.tokens).collect(),
            Layout::Timeline(timeline) => {
                (0..timeline.periods.len()).map(|period| timeline.size_of(period).tokens).collect()
            }
        }
    }
}

/// Bins run through the periods of the first line, then those of the second, and so on.
pub struct TimelineReport {
    /// `week`, `segment`.
    pub noun: String,
    /// `None` for segments.
    pub zone: Option<String>,
    pub periods: Vec<PeriodReport>,
    /// The groups that have a line each; empty when there is one line.
    pub groups: Vec<String>,
    /// Each event's position in periods, and its label.
    pub events: Vec<(f64, String)>,
    pub against: Against,
    /// For each bin, under the analysis's own `text`.
    pub sizes: Vec<BinSize>,
}

impl TimelineReport {
    /// How much text a period holds on all lines.
    pub fn size_of(&self, period: usize) -> BinSize {
        BinSize::sum(self.sizes.iter().skip(period).step_by(self.periods.len()))
    }
}

pub struct PeriodReport {
    pub name: PeriodName,
    pub partial: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BinSize {
    pub documents: u64,
    pub tokens: f64,
    pub types: usize,
}

impl BinSize {
    /// Types do not add up, and are left at 0.
    pub fn sum<'a>(sizes: impl Iterator<Item = &'a BinSize>) -> BinSize {
        sizes.fold(BinSize::default(), |sum, size| BinSize {
            documents: sum.documents + size.documents,
            tokens: sum.tokens + size.tokens,
            types: 0,
        })
    }
}

pub struct MeasureReport {
    pub spec: Measure,
    /// What each step of its `text` took out, over the whole analysis.
    pub steps: Losses,
    /// The matches of its `remove` and `replace`.
    pub removed_passages: u64,
    /// Its terms, and with phrases its bigrams too. Neither if the manifest names the terms.
    pub terms: Vec<Arc<PublicTerms>>,
    pub lexicon: Option<LexiconFacts>,
    pub outcome: Outcome,
}

impl MeasureReport {
    /// How much of the text that it measures is withheld, if any is. What a lexicon scores never is.
    pub fn withheld(&self) -> Option<Withheld> {
        let measures_all = self.lexicon.as_ref().is_none_or(|lexicon| lexicon.is_category);
        let withheld = self.terms.first()?.withheld;
        (measures_all && withheld.terms > 0).then_some(withheld)
    }

    /// Whether the term spelt `name` is withheld, if its text has that term.
    pub fn withholds(&self, name: &str) -> Option<bool> {
        self.terms.iter().find_map(|terms| terms.withholds(name))
    }
}

pub enum Outcome {
    Shift(Box<ShiftReport>),
    Spread(Box<SpreadReport>),
    Series(SeriesReport),
    Group(GroupOutcome),
}

impl Outcome {
    pub fn as_shift(&self) -> Option<&ShiftReport> {
        if let Outcome::Shift(shift) = self { Some(shift) } else { None }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct LexiconFacts {
    /// For each lexicon, once if both corpora have the same.
    pub entries: Vec<usize>,
    /// Entries that the tokenizer can never give, such as those of several words.
    pub unmatched: Vec<usize>,
    /// Rows of its file that lack a term or a score.
    pub skipped_rows: usize,
    pub unmatched_examples: Vec<String>,
    /// Whether it only lists a category's words, which score 1 while all others score 0.
    pub is_category: bool,
    /// For each side of a pair, or else once for the whole.
    pub coverage: Vec<Coverage>,
}

/// A row of a table, with its term spelt out.
#[derive(Clone, Debug)]
pub struct Named<R> {
    pub name: String,
    /// With phrases, 2 for a bigram, whose term is a number in the bigrams' own table.
    pub n: usize,
    /// Whether the figure has a bar for it.
    pub shown: bool,
    pub row: R,
}

pub struct ShiftReport {
    /// The sums, without the rows. With phrases, those of single terms.
    pub shift: Shift,
    /// The table, up to `max_rows`.
    pub rows: Vec<Named<Row>>,
    /// How many rows it would have uncut.
    pub all_rows: usize,
    /// With phrases, of single terms.
    pub withheld: Unranked,
    pub bars: Vec<Bar>,
    pub detailed: bool,
    /// Each side's terms, scored or not.
    pub tokens: [f64; 2],
    pub evidence: Option<Evidence>,
    pub phrases: Option<PhraseReport>,
    pub sensitivity: Option<Sensitivity>,
}

pub struct Bar {
    pub term: Named<Row>,
    /// Of its contribution.
    pub interval: Option<Interval>,
    pub audit: Option<Audit>,
}

/// How far a headline number can be trusted.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub basis: Basis,
    pub units: [usize; 2],
    pub interval: Option<Interval>,
    pub test: Option<TestReport>,
}

#[derive(Clone, Copy, Debug)]
pub struct TestReport {
    pub significance: Significance,
    /// When the study tests many totals.
    pub q_value: Option<f64>,
    pub reassigned: Reassigned,
    /// On each side, the mean length of what was reassigned.
    pub mean_tokens: [f64; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct PhraseReport {
    pub min_support: f64,
    /// Terms that travel together, with the number of windows that hold them all.
    pub together: Vec<(Vec<String>, f64)>,
    /// Whether those numbers come from a sample of the windows.
    pub estimated: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Sensitivity {
    /// The middle of the windows that were tried.
    pub centre: f64,
    pub windows: Vec<WindowStep>,
    /// The width in use, unless there are several windows.
    pub width: Option<f64>,
    /// The total without each of the top terms.
    pub without: Vec<(String, f64)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Audit {
    /// On each side, how many documents use the term.
    pub documents: [u64; 2],
    /// The share of its uses that one document has.
    pub largest_document: f64,
    /// `None` where case is unknown or kept.
    pub capitalised: Option<f64>,
    pub flags: Vec<Flag>,
    #[serde(skip)]
    pub excerpts: [Vec<Quotation>; 2],
}

#[derive(Clone, Debug, Serialize)]
pub struct Quotation {
    #[serde(flatten)]
    pub excerpt: Excerpt,
    /// Its file and its line in a table, or only its folder where files are not named.
    pub source: String,
}

/// A reason to doubt that a term stands for its corpus.
#[derive(Clone, Debug, Serialize)]
pub struct Flag {
    pub kind: FlagKind,
    /// The share of its uses that are in doubt.
    pub share: f64,
    /// The document or unit, where it may be named.
    pub culprit: Option<String>,
    /// A line for the manifest.
    pub fix: String,
    /// The corpus that the line is for; `None` when it is for the measure.
    pub corpus: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    OneDocument,
    OneUnit,
    RepeatedText,
    Name,
}

/// The JSD among many periods or groups.
pub struct SpreadReport {
    pub total: f64,
    pub rows: Vec<Named<SpreadRow>>,
    pub all_rows: usize,
    /// With phrases, of single terms.
    pub withheld: Unranked,
    /// Those that the figure shows, however `max_rows` cuts the table.
    pub bars: Vec<Named<SpreadRow>>,
    /// For each of the first [`PAGE_ROWS`], its share in each bin.
    pub shares: Vec<Vec<Option<f64>>>,
    /// Each bin's number of terms.
    pub sizes: Vec<f64>,
    pub phrases: Option<PhraseReport>,
    /// On a timeline, each period's divergence from the one before.
    pub steps: Option<SeriesReport>,
    pub matrix: Option<Matrix>,
}

/// Every period against every other.
pub struct Matrix {
    /// How many neighbouring periods are merged into each row, when there are too many to show.
    pub merged: usize,
    /// For each row, its value against each earlier one.
    pub values: Vec<Vec<Option<f64>>>,
}

pub struct SeriesReport {
    pub subject: Subject,
    pub lines: Vec<Line>,
    /// The weakest that any of its intervals rests on.
    pub basis: Option<Basis>,
}

/// What a series' values are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Each period by itself.
    Level,
    /// Each period against the one before it that has text.
    Step,
    /// The groups within each period against each other.
    Gap,
}

pub struct Line {
    /// An index into the timeline's groups.
    pub group: Option<usize>,
    pub term: Option<String>,
    pub points: Vec<Option<Value>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    pub value: f64,
    pub expected: Option<f64>,
    pub interval: Option<Interval>,
    /// The terms that the value rests on: those scored, or the uses of one.
    pub count: f64,
    pub tokens: f64,
}

/// One period or group against another, or the groups of one period against each other.
pub struct Page {
    /// Its folder within the analysis's.
    pub key: String,
    pub title: String,
    /// The sides of a pair, or the groups.
    pub labels: Vec<String>,
    pub sizes: Vec<BinSize>,
    /// Pages of one strand lead to each other. On a timeline it is the line, or the number of lines for a gap.
    pub strand: usize,
    /// The periods or the group that lead here; it is about the last of them.
    pub periods: Vec<usize>,
    /// By the index of the analysis's measure.
    pub outcomes: Vec<(usize, Outcome)>,
}
