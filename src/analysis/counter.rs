//! One analysis's count tables. Measures with the same `text` share a table, and those with the same tokenizer a fold.

use std::sync::Arc;

use rayon::prelude::*;

use super::library::Library;
use super::privacy::{Mask, PublicTerms, Screen};
use crate::corpus::field_key;
use crate::counts::{CountTable, Counts, DEFAULT_UNIT_FIELDS, Division, Selected, Steps, TokenCounts, Units, thin};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::{Analysis, Corpus, TextSettings};
use crate::once_map::OnceMap;
use crate::text::Tokenizing;
use crate::uncertainty::{Basis, GROUPS, Grouped, Grouping};

/// Sorts an analysis's corpora into its bins.
pub type Divide<'a> = &'a (dyn Fn(&[Selected]) -> Division + Sync);

pub struct Counter<'a> {
    pub library: &'a Library<'a>,
    analysis: &'a Analysis,
    corpora: Vec<&'a Arc<Corpus>>,
    divide: Divide<'a>,
    /// Whether every measure will ask for intervals, however many bins there are.
    pub always_groups: bool,
    /// Whether all measures have the same `text`, so that no second table will want the groups' tokens.
    pub has_one_table: bool,
    /// The field that makes the groups, if one does.
    pub by: Option<&'a str>,
    divided: OnceMap<Tokenizing, Divided>,
    tables: OnceMap<TextSettings, Counted>,
}

/// The corpora under one tokenizer, in their bins.
pub struct Divided {
    pub corpora: Vec<Selected>,
    pub tokens: TokenCounts,
    by: Option<String>,
    units: OnceMap<(), Units>,
    grouped: OnceMap<(), GroupedTokens>,
    screen: OnceMap<(), Screen>,
}

pub struct Counted {
    pub divided: Arc<Divided>,
    pub table: CountTable,
    pub text: TextSettings,
    groups: OnceMap<(), Groups>,
    public_terms: OnceMap<(), PublicTerms>,
}

struct GroupedTokens {
    grouping: Arc<Grouping>,
    tokens: Arc<TokenCounts>,
}

/// A table's counts in each of the jackknife's groups.
pub struct Groups {
    grouping: Arc<Grouping>,
    cells: Vec<Counts>,
}

impl<'a> Counter<'a> {
    pub fn new(
        library: &'a Library<'a>,
        analysis: &'a Analysis,
        corpora: Vec<&'a Arc<Corpus>>,
        divide: Divide<'a>,
    ) -> Self {
        Self {
            library,
            analysis,
            corpora,
            divide,
            always_groups: false,
            has_one_table: false,
            by: None,
            divided: OnceMap::default(),
            tables: OnceMap::default(),
        }
    }

    pub fn count(&self, text: &TextSettings) -> Result<Arc<Counted>, Diagnostics> {
        self.tables.get(text.clone(), || {
            let (divided, words) = rayon::join(|| self.divided(&text.tokenizing), || self.library.words(text));
            let (divided, words) = (divided?, words?);
            let pool: Vec<bool> = self.corpora.iter().map(|corpus| corpus.pool_units).collect();
            let pooled = || divided.tokens.division.pooled(&pool, &*divided.units()?, &words, *text.ngrams);
            let pooled = pool.contains(&true).then(pooled).transpose()?;
            let steps = Steps {
                ngrams: *text.ngrams,
                min_count: text.min_count,
                sample: text.sample.as_ref(),
                seed: self.library.seed(),
            };
            let table = CountTable::new(&divided.tokens, pooled, &words, &steps)?;
            Ok(Counted {
                divided,
                table,
                text: text.clone(),
                groups: OnceMap::default(),
                public_terms: OnceMap::default(),
            })
        })
    }

    /// The table of bigrams that `phrases` sets beside that of `text`.
    pub fn count_bigrams(&self, text: &TextSettings) -> Result<Arc<Counted>, Diagnostics> {
        self.count(&TextSettings { ngrams: 2.into(), ..text.clone() })
    }

    pub fn screen(&self, divided: &Divided) -> Result<Arc<Screen>, Diagnostic> {
        // The field that makes the groups is no unit to resample, but it still tells a count table's documents apart.
        let groups_by_unit = self.by.is_some_and(|by| DEFAULT_UNIT_FIELDS.contains(&field_key(by).as_str()));
        let units = || if groups_by_unit { Units::new(&divided.corpora, None).map(Arc::new) } else { divided.units() };
        divided.screen.get((), || Screen::new(self.library, [self.analysis], &divided.corpora, &divided.tokens, units))
    }

    /// A table's terms as the site may show them.
    pub fn public_terms(&self, counted: &Counted) -> Result<Arc<PublicTerms>, Diagnostics> {
        let Counted { divided, table, text, .. } = counted;
        counted.public_terms.get((), || {
            let is_withheld = self.screen(divided)?.terms(self.library, &divided.tokens, table, text)?;
            Ok(PublicTerms::new(table, is_withheld))
        })
    }

    /// What quotations from a table's corpora must pass through, if the analysis is private and has any.
    pub fn mask<'c>(&'c self, counted: &'c Counted) -> Result<Option<Mask<'c>>, Diagnostics> {
        let Counted { divided, table, text, .. } = counted;
        let screen = self.screen(divided)?;
        if !screen.is_private() || self.corpora.iter().all(|corpus| !corpus.excerpts) {
            return Ok(None);
        }
        let is_withheld = screen.words(self.library, &divided.tokens, text)?;
        Ok(Some(Mask::new(text, &self.library.tokens, &table.terms.words, &is_withheld)))
    }

    fn divided(&self, tokenizing: &Tokenizing) -> Result<Arc<Divided>, Diagnostics> {
        self.divided.get(tokenizing.clone(), || {
            let corpora =
                Diagnostics::gather(self.corpora.iter().map(|corpus| self.library.select(corpus, tokenizing)))?;
            let division = Arc::new((self.divide)(&corpora));
            let (units, grouped) = (OnceMap::default(), OnceMap::default());
            // Where the jackknife's groups will be counted anyway, their sums spare a pass over the tape.
            let is_whole = division.adds_exactly() && !self.corpora.iter().any(|corpus| corpus.pool_units);
            let tokens = if self.library.inputs.study.uncertainty.is_some()
                && is_whole
                && (self.always_groups || division.bins == 2)
            {
                let units = units.get((), || Units::new(&corpora, self.by))?;
                grouped.get((), || self.group(&division, &units))?.tokens.summed(&division)
            } else {
                TokenCounts::new(&division, self.library.tokens.len())?
            };
            Ok(Divided { corpora, tokens, by: self.by.map(str::to_owned), units, grouped, screen: OnceMap::default() })
        })
    }

    fn group(&self, division: &Division, units: &Units) -> Result<GroupedTokens, Diagnostic> {
        let grouping = Arc::new(Grouping::new(division, units, self.library.seed()));
        Ok(GroupedTokens { tokens: TokenCounts::new(&grouping.division, self.library.tokens.len())?.into(), grouping })
    }

    /// Frees the groups' counts of tokens, which only a table that has no groups yet would need again.
    pub fn forget_grouped_tokens(&self) {
        self.divided.values().iter().for_each(|divided| divided.grouped.clear());
    }

    /// What the jackknife needs of a table, unless the study has switched uncertainty off.
    pub fn groups(&self, counted: &Counted) -> Result<Option<Arc<Groups>>, Diagnostic> {
        let Some(resampling) = self.library.inputs.study.uncertainty else { return Ok(None) };
        let (table, divided) = (&counted.table, &counted.divided);
        let group = || self.group(&table.division, &*divided.units()?);
        let groups = counted.groups.get((), || {
            // The weights of `pool: units` differ from table to table.
            let is_plain = Arc::ptr_eq(&table.division, &divided.tokens.division);
            let grouped = if is_plain { divided.grouped.get((), group)? } else { Arc::new(group()?) };
            let (grouping, tokens) = (grouped.grouping.clone(), grouped.tokens.clone());
            drop(grouped);
            if self.has_one_table {
                self.forget_grouped_tokens();
            }
            let mut cells = table.refined(tokens)?;
            let sampled = cells.par_chunks_mut(GROUPS).enumerate().filter(|_| table.sample.is_some());
            sampled.for_each(|(bin, cells)| thin(cells, |term| table.bins[bin].get(term), resampling.seed, bin));
            Ok(Groups { grouping, cells })
        });
        groups.map(Some)
    }
}

impl Divided {
    pub fn units(&self) -> Result<Arc<Units>, Diagnostic> {
        self.units.get((), || Units::new(&self.corpora, self.by.as_deref()))
    }
}

impl Groups {
    pub fn grouping(&self) -> &Grouping {
        &self.grouping
    }

    /// The groups of every bin, one bin after another.
    pub fn all_cells(&self) -> &[Counts] {
        &self.cells
    }

    /// A bin's groups, if they can give an interval.
    pub fn of<'a>(&'a self, table: &'a CountTable, bin: usize) -> Option<Grouped<'a>> {
        (self.grouping().bases[bin] != Basis::Nothing)
            .then(|| Grouped { groups: &self.cells[bin * GROUPS..][..GROUPS], sum: &table.bins[bin] })
    }
}
