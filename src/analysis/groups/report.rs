//! What the measures that are not word shifts found, as plain data. Groups are numbered as in their [`Roster`].

use std::sync::Arc;

use foldhash::HashMap;

use crate::analysis::{BinSize, PublicTerms, Unranked, Withheld};
use crate::manifest::Rivals;
use crate::measure::{Keyness, LogOdds, Variety};
use crate::passages::Prosody;
use crate::uncertainty::{Basis, Interval};

/// With more groups than this, `similarity` keeps only each one's nearest.
pub const MOST_IN_MATRIX: usize = 200;
pub const NEAREST: usize = 10;

/// The groups of an analysis, the sides of a pair or the periods of a timeline.
pub struct Roster {
    pub names: Vec<String>,
    /// Under the analysis's own `text`.
    pub sizes: Vec<BinSize>,
    /// The folder of each one's page.
    pub pages: Vec<Option<String>>,
    /// The folders of the pages that set one against another, by their numbers with the lower first.
    pub pair_pages: HashMap<[usize; 2], String>,
}

pub struct GroupsReport {
    pub roster: Arc<Roster>,
    /// The field whose values they are, or `document`; `None` for a list of corpora.
    pub by: Option<String>,
    pub against: Rivals,
}

/// One measure on one page.
pub struct GroupOutcome {
    pub roster: Arc<Roster>,
    pub terms: Arc<PublicTerms>,
    /// The group that the page is about, if it shows only that one's part of `result`.
    pub focus: Option<usize>,
    pub result: Arc<GroupResult>,
}

pub enum GroupResult {
    Contrast(Contrast),
    /// Each group's rank-turbulence divergence from the rest.
    Turbulences(Vec<Option<f64>>),
    Leaders(Leaders),
    Likeness(Likeness),
    Kinship(Kinship),
    Typicality(Typicality),
    Complexity(Vec<Complexity>),
}

/// Two sides, term by term.
pub struct Contrast {
    pub sizes: [f64; 2],
    /// In rank order, for the table and the figures.
    pub rows: Vec<ContrastRow>,
    /// How many of them the table has.
    pub table_rows: usize,
    /// How many it would have uncut.
    pub all_rows: usize,
    pub withheld: Unranked,
    /// The leading terms of each side.
    pub leaders: [Vec<ContrastRow>; 2],
    /// Where all terms lie in the figure, with how many lie there: at uses and score, or at two ranks, 0 for none.
    pub cloud: Vec<([f64; 2], usize)>,
    /// For each side, how many of its terms pass the usual threshold.
    pub notable: [usize; 2],
    pub total: Option<f64>,
}

impl Contrast {
    /// How many terms were scored, withheld ones included.
    pub fn terms(&self) -> usize {
        self.all_rows + self.withheld.terms
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ContrastRow {
    pub term: u32,
    pub counts: [f64; 2],
    pub scores: ContrastScores,
}

#[derive(Clone, Copy, Debug)]
pub enum ContrastScores {
    LogOdds(LogOdds),
    Keyness { keyness: Keyness, q: f64 },
    Ranks { ranks: [f64; 2], contribution: f64 },
}

impl ContrastScores {
    /// What terms are ranked by, negative for those of the first side.
    pub fn value(self) -> f64 {
        match self {
            ContrastScores::LogOdds(scores) => scores.z,
            ContrastScores::Keyness { keyness, .. } => keyness.g2,
            ContrastScores::Ranks { ranks, contribution } => contribution.copysign(ranks[0] - ranks[1]),
        }
    }
}

/// The terms that score highest in each group.
pub struct Leaders {
    /// Across all groups, up to `max_rows`.
    pub rows: Vec<Leader>,
    pub all_rows: usize,
    pub groups: Vec<GroupLeaders>,
}

#[derive(Default)]
pub struct GroupLeaders {
    pub tokens: f64,
    pub withheld: Withheld,
    pub favoured: Vec<Leader>,
    /// From the most negative.
    pub avoided: Vec<Leader>,
    /// The terms that lead by tf-idf or by log-odds, from the one that log-odds most prefers to the one that tf-idf does.
    pub disputed: Vec<Disputed>,
}

#[derive(Clone, Copy, Debug)]
pub struct Leader {
    pub group: u32,
    pub term: u32,
    pub count: f64,
    /// Its uses in the other groups; for tf-idf, how many groups use it.
    pub elsewhere: f64,
    pub score: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Disputed {
    pub term: u32,
    pub count: f64,
    /// Among the group's terms, by tf-idf and by log-odds.
    pub ranks: [f64; 2],
}

/// Every group against every other.
pub struct Likeness {
    /// For each group, the others with their values, nearest first: all of them, or the [`NEAREST`].
    pub nearest: Vec<Vec<(usize, f64)>>,
    /// When every pair is known.
    pub tree: Option<Tree>,
    pub closest: Resemblance,
    /// Where the table of pairs is cut.
    pub max_rows: usize,
}

pub struct Tree {
    /// The groups that have text.
    pub leaves: Vec<usize>,
    /// The clusters that each step joins and their distance. Leaves are numbered first, and then the steps.
    pub merges: Vec<([usize; 2], f64)>,
}

/// One group's neighbours, if the page is about one, and what it shares with one other.
pub struct Kinship {
    pub nearest: Vec<(usize, f64)>,
    pub resemblance: Resemblance,
}

pub struct Resemblance {
    pub pair: [usize; 2],
    pub value: f64,
    pub bond: Bond,
    pub terms: Vec<SharedTerm>,
}

/// What the values of two groups' shared terms are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bond {
    /// Each term's part of the measure itself.
    Part,
    /// The lower of the two groups' z-scores against the rest.
    Favoured,
}

pub struct SharedTerm {
    pub term: u32,
    pub counts: [f64; 2],
    pub value: f64,
}

pub struct Typicality {
    /// Across all groups, up to `max_rows`.
    pub rows: Vec<Typical>,
    pub all_rows: usize,
    pub groups: Vec<GroupTypicality>,
}

#[derive(Clone)]
pub struct Typical {
    pub group: usize,
    pub document: String,
    /// Its rank within its group.
    pub rank: usize,
    pub tokens: f64,
    /// Its uses of the group's terms.
    pub uses: f64,
    pub score: f64,
}

#[derive(Default)]
pub struct GroupTypicality {
    /// How many of its terms pass the threshold.
    pub terms: usize,
    pub documents: usize,
    pub leading: Vec<Typical>,
    pub passage: Option<Passage>,
}

pub struct Passage {
    pub document: String,
    /// Its text, in runs that are marked or not.
    pub runs: Vec<(String, bool)>,
}

#[derive(Default)]
pub struct Complexity {
    pub tokens: f64,
    pub types: usize,
    pub variety: Variety,
    pub ease: Option<Ease>,
}

impl Complexity {
    pub fn ttr(&self) -> Option<f64> {
        (self.tokens > 0.0).then(|| self.types as f64 / self.tokens)
    }
}

#[derive(Clone, Copy)]
pub struct Ease {
    pub flesch: f64,
    pub interval: Option<Interval>,
    pub basis: Basis,
    pub counts: Prosody,
}
