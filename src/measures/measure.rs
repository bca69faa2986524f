//! What every measure does: read its keys, say what it needs, and run on an analysis's parts.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;

use super::book_page::BookPage;
use super::outcome::{Outcome, PageResult, Results};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::evidence::TermRequest;
use crate::inputs::Tapes;
use crate::parts::{Page, Pair, Parts, Shape};
use crate::settings::{Corpus, FigureOptions, LexiconSpec, MeasureSettings, Named, TextSettings};
use crate::tables::{Counted, MeasuredText, Needs, PublicTerms, Tables};
use crate::yaml::Keys;

/// A measure's entry in the list.
#[derive(Debug)]
pub struct MeasureType {
    /// Its `type` in a manifest.
    pub name: &'static str,
    pub page: BookPage,
    /// The keys that [`Outcome::json`] may give, so that `check` can tell what notes may cite.
    pub result_keys: &'static [&'static str],
    /// Reads the keys that are its own. It returns `None` only once it has reported why.
    pub read: fn(&mut Keys, &mut MeasureScope) -> Option<Arc<dyn Measure>>,
}

/// A measure with its options. No method has a default, so that none can be forgotten.
pub trait Measure: Any + Debug + Send + Sync {
    /// Its options with their defaults filled in, for `results.json`.
    fn settings(&self) -> Value;

    fn needs(&self) -> Needs;

    fn run(&self, job: &Job) -> Result<Results, Diagnostics>;
}

/// What a measure's keys may refer to, and the shared settings as they stand, which it may overrule.
pub struct MeasureScope<'a> {
    pub shape: Shape,
    pub lexicons: &'a Named<LexiconSpec>,
    pub corpora: &'a Named<Corpus>,
    pub text: TextSettings,
    pub figure: FigureOptions,
    /// What its id is made from, unless the manifest gives one.
    pub name: String,
}

impl MeasureScope<'_> {
    /// Fails in a timeline, for a measure that has nothing to say of periods.
    pub fn refuse_sequence(&self, keys: &Keys) -> Option<()> {
        if self.shape != Shape::Sequence {
            return Some(());
        }
        let problem = keys.owner.error(format!("`{}` compares groups, and this is a timeline", self.name));
        keys.owner.fail(problem.hint("list it under `groups`, with `by` naming a field such as the year"))
    }
}

/// One measure's turn on an analysis.
pub struct Job<'a> {
    pub parts: &'a Parts,
    pub tapes: &'a Tapes<'a>,
    pub tables: &'a Tables<'a>,
    pub settings: &'a MeasureSettings,
    /// The table of the measure's own `text`.
    pub counted: Arc<Counted>,
    pub text: &'a MeasuredText,
    /// Where a table of results is cut.
    pub max_rows: usize,
    /// All the analysis's measures.
    pub measures: &'a [&'a dyn Measure],
}

impl Job<'_> {
    /// The terms of [`counted`](Self::counted) as a site may name and rank them. No other name may reach an outcome.
    pub fn public_terms(&self) -> Result<Arc<PublicTerms>, Diagnostics> {
        self.tables.public_terms(&self.counted)
    }

    /// The measure's counts without `sample`, whose draws have no order and belong to no document.
    pub fn unsampled(&self) -> Result<Arc<Counted>, Diagnostics> {
        self.tables.count(&TextSettings { sample: None, ..self.settings.text.clone() })
    }

    /// Asks for a test of each of the measure's terms between the sides of `pairs`.
    pub fn terms_of(&self, pairs: Vec<Pair>) -> TermRequest {
        TermRequest { text: self.settings.text.clone(), scoring: None, pairs }
    }

    /// How many terms a figure shows.
    pub fn top(&self) -> usize {
        self.settings.figure.top.most()
    }

    /// A problem at the measure's place in the manifest.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(&self.settings.place)
    }

    /// The analysis's first measure of the type `M`.
    pub fn other_measure<M: Measure>(&self) -> Option<&M> {
        self.measures.iter().find_map(|&measure| (measure as &dyn Any).downcast_ref())
    }

    /// Results for the analysis's own page alone.
    pub fn whole_only(&self, whole: impl Outcome + 'static) -> Results {
        Results::new(PageResult::new(Arc::new(whole)), self.parts.pages.iter().map(|_| None).collect())
    }

    /// Results in which each group's own page shows that group's share of the `whole`.
    pub fn by_group(&self, whole: impl Outcome + 'static) -> Results {
        self.by_page(Arc::new(whole), |_| None)
    }

    /// Like [`by_group`](Self::by_group), but for the pages that `of_page` gives an outcome of their own.
    pub fn by_page(
        &self,
        whole: Arc<dyn Outcome>,
        of_page: impl Fn(&Page) -> Option<Arc<dyn Outcome>> + Sync,
    ) -> Results {
        let result = |page: &Page| {
            let has_own_terms = page.focus.is_some_and(|group| !self.counted.parts()[group].is_empty());
            let outcome = of_page(page).or_else(|| has_own_terms.then(|| whole.clone()));
            outcome.map(PageResult::new)
        };
        let pages = self.parts.pages.par_iter().map(result).collect();
        Results::new(PageResult::new(whole), pages)
    }
}
