//! What every kind of analysis starts from: the corpora that the manifest names, and their text.

use std::sync::Arc;

use super::corpora::CorpusSummary;
use crate::counts::Selected;
use crate::diagnostic::{Diagnostics, Located};
use crate::inputs::Tapes;
use crate::settings::{Corpus, Named, TextSettings};
use crate::tables::{Counted, Split, TableSettings, Tables};
use crate::yaml::{Item, Keys};

/// The text that an analysis divides.
pub struct AnalysisText<'a> {
    pub tapes: &'a Tapes<'a>,
    /// The analysis's own, under which the parts' sizes are stated.
    pub settings: &'a TextSettings,
    pub tables: TableSettings,
}

/// An analysis's tables, with the first of them and what it shows of the corpora.
pub(super) struct FirstCount<'a> {
    pub tables: Tables<'a>,
    pub counted: Arc<Counted>,
    pub corpora: Vec<CorpusSummary>,
}

impl<'a> AnalysisText<'a> {
    pub(super) fn select(&self, corpus: &Arc<Corpus>) -> Result<Selected, Diagnostics> {
        self.tapes.select(corpus, self.settings)
    }

    /// `split` leaves `ungrouped` documents out.
    pub(super) fn count(&self, split: Split, ungrouped: u64) -> Result<FirstCount<'a>, Diagnostics> {
        let tables = Tables::new(self.tapes, split, self.tables.clone());
        let counted = tables.count(self.settings)?;
        let wants_units = tables.resampling().is_some() || self.tables.has_min_units;
        let corpora = CorpusSummary::all(&counted, wants_units, ungrouped)?;
        Ok(FirstCount { tables, counted, corpora })
    }
}

/// The keys `corpus`, `by` and `corpora`, which timelines and groups share.
#[derive(Clone, Debug)]
pub struct Corpora {
    /// One, or two or more that are a group each.
    pub list: Vec<Arc<Corpus>>,
    /// The field that sorts the documents of one corpus into groups.
    pub by: Option<Located<String>>,
}

impl Corpora {
    pub fn read(keys: &mut Keys, known: &Named<Corpus>) -> Option<Self> {
        match (keys.item("corpus"), keys.item("by"), keys.item("corpora")) {
            (Some(corpus), by, None) => Some(Self { list: vec![known.find(corpus)?], by: by.and_then(Item::text) }),
            (None, None, Some(list)) => Some(Self { list: read_list(list, known)?, by: None }),
            (.., Some(list)) => {
                list.fail(list.error("`corpora` stands instead of `corpus` and `by`").hint("remove one or the other"))
            }
            (None, _, None) => keys.missing(&["corpus"], "corpus: speeches"),
        }
    }

    pub fn is_list(&self) -> bool {
        self.list.len() > 1
    }

    pub fn labels(&self) -> Vec<String> {
        self.list.iter().map(|corpus| corpus.label.clone()).collect()
    }
}

fn read_list(list: Item, known: &Named<Corpus>) -> Option<Vec<Arc<Corpus>>> {
    let corpora = list.flawless(|| list.each(|item| known.find(item)))?;
    let names: foldhash::HashSet<&str> = corpora.iter().map(|corpus| corpus.name.as_str()).collect();
    if list.members().len() < 2 || names.len() < corpora.len() {
        return list.expected("a list of two or more different corpora");
    }
    (corpora.len() == list.members().len()).then_some(corpora)
}
