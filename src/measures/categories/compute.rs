//! From the counts of categories, their ratios between two sides and their rates in each part.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::matcher::{Found, Matcher};
use super::options::CategoryOptions;
use super::tally::{Cell, Mentions, Tally};
use crate::counts::Counts;
use crate::diagnostic::{Diagnostics, Warning, WarningKind};
use crate::evidence::{Claim, Test, TestMethod, WordRow, test_chosen};
use crate::lexicon::Categories;
use crate::measures::measure::Job;
use crate::measures::series::{Draft, Subject, ValueSeries, levels};
use crate::parts::Pair;
use crate::tables::{FoldCounts, PublicTerms};
use crate::uncertainty::{FoldSum, LEVEL, PairSizes, PairSums};
use crate::wording::{counted, inert, listed};

/// What every page says of the categories themselves.
pub struct About {
    pub names: Vec<String>,
    /// The title of the lexicon that has them, unless the manifest lists them.
    pub lexicon: Option<String>,
    pub entries: usize,
}

/// The words and phrases behind one category, on two sides. Of a whole timeline or set, the first side is empty.
pub struct Drivers {
    /// Each by its name and as it is written, with its uses, from the one that matters most.
    pub named: Vec<([String; 2], [f64; 2])>,
    pub withheld_terms: usize,
    pub withheld_uses: [f64; 2],
}

pub struct CategoryRatio {
    /// Its `term` is the category's position.
    pub test: WordRow,
    /// How many documents of each side mention it.
    pub documents: [f64; 2],
    pub drivers: Drivers,
}

/// The categories between the two sides of one pair.
pub struct Ratios {
    pub about: Arc<About>,
    /// From the highest ratio, with those that never occur last.
    pub rows: Vec<CategoryRatio>,
    pub tokens: [f64; 2],
    /// How many each side has. A count table has none.
    pub documents: Option<[f64; 2]>,
}

/// The categories in each period or group.
pub struct Rates {
    pub about: Arc<About>,
    /// The first category's lines, then the second's, and so on.
    pub series: ValueSeries,
    /// For each category and part, how many documents mention it. A count table has none.
    pub documents: Option<Vec<Vec<f64>>>,
    /// For each category.
    pub drivers: Vec<Drivers>,
}

pub struct Counter<'a> {
    job: &'a Job<'a>,
    about: Arc<About>,
    matcher: Matcher<'a>,
    terms: Arc<PublicTerms>,
    tally: Tally,
    /// For each part, as [`Tally::by_bin`] gives them.
    parts: Vec<Counts>,
}

impl<'a> Counter<'a> {
    pub fn new(job: &'a Job, options: &CategoryOptions, categories: &Categories) -> Result<Self, Diagnostics> {
        let table = &job.counted.table;
        let matcher = Matcher::new(categories, &table.terms.words, &job.settings.text);
        let units = job.tables.resampling().map(|_| job.counted.divided.units()).transpose()?;
        let tally = Tally::new(&table.division, units.as_deref(), &matcher)?;
        let about = Arc::new(About {
            names: categories.names.clone(),
            lexicon: options.file_name.as_ref().map(|_| options.lexicon.title()),
            entries: categories.entries().count(),
        });
        let parts = tally.by_bin(table.division.bins, matcher.categories);
        Ok(Self { job, about, matcher, terms: job.public_terms()?, tally, parts })
    }

    /// The uses of `category` in some `counts` of [`Tally::by_bin`], among their words.
    fn sum(&self, counts: &Counts, category: usize) -> FoldSum {
        FoldSum { sum: counts.get(category as u32), size: counts.get(self.matcher.categories as u32) }
    }

    /// `None` if a side has no words.
    pub fn ratios(&self, pair: &Pair) -> Option<Ratios> {
        let (sizes, sums) = self.unit_sums(pair)?;
        let tokens = sizes.tokens();
        let row = |test: WordRow| {
            let sides = pair.each_ref().map(|side| self.tally.mentions_in(side.parts(), test.term as usize));
            let difference = |uses: [f64; 2]| (uses[1] / tokens[1] - uses[0] / tokens[0]).abs();
            let documents = sides.each_ref().map(|side| side.documents);
            CategoryRatio { test, documents, drivers: self.drivers(&sides, difference) }
        };
        let tests = test_chosen(sizes, &sums, self.job.tables.resampling().is_some());
        let mut rows: Vec<CategoryRatio> = tests.into_iter().map(row).collect();
        rows.sort_by(|a, b| b.order().total_cmp(&a.order()));
        let parts = self.job.parts;
        let documents = pair.each_ref().map(|side| parts.size_of(side.parts()).documents as f64);
        let documents = (!parts.has_count_table()).then_some(documents);
        Some(Ratios { about: self.about.clone(), rows, tokens, documents })
    }

    fn unit_sums(&self, pair: &Pair) -> Option<(PairSizes, Vec<PairSums>)> {
        let mut side_of = vec![None; self.parts.len()];
        (0..2).for_each(|side| pair[side].parts().for_each(|part| side_of[part] = Some(side)));
        let sides = pair.each_ref().map(|side| Counts::sum(&Vec::from_iter(side.parts().map(|at| &self.parts[at]))));
        if sides.iter().any(Counts::is_empty) {
            return None;
        }
        let both = Counts::sum(&sides.each_ref());
        let share = |category| self.sum(&both, category).sum / self.sum(&both, category).size;
        let shares: Vec<f64> = (0..self.matcher.categories).map(share).collect();

        let (mut sizes, mut sums) = (PairSizes::default(), vec![PairSums::default(); shares.len()]);
        let mut uses = vec![[0.0; 2]; shares.len()];
        for of_unit in self.tally.cells.chunk_by(|a, b| a.unit == b.unit) {
            let within = || of_unit.iter().filter_map(|cell: &Cell| Some((side_of[cell.bin]?, cell)));
            let mut tokens = [0.0; 2];
            for (side, cell) in within() {
                tokens[side] += cell.tokens;
                cell.uses.iter().for_each(|(category, count)| uses[category as usize][side] += count);
            }
            sizes.add(tokens);
            // Taking a category's uses leaves zeros, which add nothing if another cell has it too.
            for category in within().flat_map(|(_, cell)| &cell.uses.terms).map(|&category| category as usize) {
                sums[category].add(std::mem::take(&mut uses[category]), tokens, shares[category]);
            }
        }
        Some((sizes, sums))
    }

    /// In the order of their `weight`.
    fn drivers(&self, sides: &[Mentions; 2], weight: impl Fn([f64; 2]) -> f64) -> Drivers {
        let mut all = BTreeMap::<Found, [f64; 2]>::new();
        for (side, mentions) in sides.iter().enumerate() {
            mentions.found.iter().for_each(|(&found, &uses)| all.entry(found).or_default()[side] = uses);
        }
        let mut drivers = Drivers { named: Vec::new(), withheld_terms: 0, withheld_uses: [0.0; 2] };
        for (found, uses) in all {
            match found {
                Found::Word(word) if self.terms.is_withheld(word) => {
                    drivers.withheld_terms += 1;
                    (0..2).for_each(|side| drivers.withheld_uses[side] += uses[side]);
                }
                Found::Word(word) => {
                    drivers.named.push(([self.terms.name(word), self.terms.shown_as(word)].map(String::from), uses))
                }
                Found::Phrase(number) => drivers.named.push(([self.matcher.phrase(number); 2].map(String::from), uses)),
            }
        }
        drivers.named.sort_by(|a, b| weight(b.1).total_cmp(&weight(a.1)));
        drivers
    }

    pub fn rates(&self) -> Result<Rates, Diagnostics> {
        let (parts, folds) = (self.job.parts, self.folds()?);
        let mut lines = Vec::new();
        for (category, name) in self.about.names.iter().enumerate() {
            let sum = |counts: &Counts| self.sum(counts, category);
            let level = |part| levels::rate(&self.parts, folds.as_ref(), part, sum);
            let drafts = levels::drafts(parts, folds.as_ref(), level, sum);
            lines.extend(drafts.into_iter().map(|draft| Draft { term: Some(name.clone()), ..draft }));
        }
        let series =
            ValueSeries { has_categories: true, ..ValueSeries::new(Subject::Rate, lines, parts, folds.as_ref()) };
        let categories = || 0..self.matcher.categories;
        let in_part = |part, category| self.tally.mentions.get(&(part, category)).map_or(0.0, |own| own.documents);
        let documents = categories().map(|category| parts.all().map(|part| in_part(part, category)).collect());
        let drivers = |category| {
            self.drivers(&[Mentions::default(), self.tally.mentions_in(parts.all(), category)], |uses| uses[1])
        };
        Ok(Rates {
            about: self.about.clone(),
            series,
            documents: (!parts.has_count_table()).then(|| documents.collect()),
            drivers: categories().map(drivers).collect(),
        })
    }

    /// The categories in the same folds as the words are in.
    fn folds(&self) -> Result<Option<FoldCounts>, Diagnostics> {
        let Some(of_words) = self.job.tables.folds(&self.job.counted)? else { return Ok(None) };
        let division = &of_words.folds.division;
        let cells = Tally::new(division, None, &self.matcher)?.by_bin(division.bins, self.matcher.categories);
        Ok(Some(FoldCounts::new(of_words.folds.clone(), of_words.resampling, cells)))
    }

    /// Warns of listed categories that never occur. Of a lexicon's many, some may be absent, but not all.
    pub fn absent(&self) -> Option<Warning> {
        const NAMED: usize = 5;
        let names = &self.about.names;
        let is_absent = |&category: &usize| self.parts.iter().all(|counts| self.sum(counts, category).sum == 0.0);
        let absent: Vec<usize> = (0..names.len()).filter(is_absent).collect();
        if absent.is_empty() || self.about.lexicon.is_some() && absent.len() < names.len() {
            return None;
        }
        let which = match absent.len() {
            ..=NAMED => listed(absent.iter().map(|&category| format!("`{}`", inert(&names[category])))),
            many => counted(many as f64, "category"),
        };
        let hint = "check the spelling and the language of the entries, and that `text` does not take them out";
        Some(WarningKind::AbsentTerm.of(self.job.error(format!("no word of {which} occurs")).hint(hint)))
    }
}

impl CategoryRatio {
    pub fn occurs(&self) -> bool {
        self.test.counts != [0.0; 2]
    }

    pub fn q_value(&self) -> Option<f64> {
        self.test.is_tested.then_some(self.test.q_value)
    }

    pub fn passes(&self) -> bool {
        self.q_value().is_some_and(|q_value| q_value <= LEVEL)
    }

    /// Its ratio, which is infinite if only the second side uses it, or −1 if neither does.
    pub fn order(&self) -> f64 {
        if self.occurs() { self.test.ratio().unwrap_or(f64::INFINITY) } else { -1.0 }
    }
}

impl Ratios {
    /// That any category differs. The least q-value is a p-value of that (Simes 1986).
    pub fn claim(&self) -> Claim {
        let least = self.rows.iter().filter_map(CategoryRatio::q_value).reduce(f64::min);
        Claim::Tested(least.map(|p_value| Test::new(TestMethod::Dispersion, p_value)))
    }
}
