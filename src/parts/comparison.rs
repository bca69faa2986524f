//! A comparison: two corpora, each of which is a part.

use std::sync::Arc;

use super::adjustment::Adjustment;
use super::corpora::CorpusSummary;
use super::model::{Parts, Shape};
use super::source::{AnalysisText, FirstCount};
use super::strata::strata;
use crate::diagnostic::Diagnostics;
use crate::settings::{Corpus, Named};
use crate::tables::{Split, Tables};
use crate::yaml::Keys;

#[derive(Clone, Debug)]
pub struct Comparison {
    pub pair: [Arc<Corpus>; 2],
    pub adjustment: Option<Adjustment>,
}

impl Comparison {
    pub fn read(keys: &mut Keys, corpora: &Named<Corpus>) -> Option<Self> {
        let adjustment = Adjustment::read(keys);
        let mut pair = keys.require("pair", "pair: [first, second]", |item| {
            item.two("two corpora, as in `[first, second]`", |item| corpora.find(item))
        })?;
        if let Some(adjustment) = &adjustment {
            pair = pair.map(|corpus| adjustment.prepared(&corpus));
        }
        Some(Self { pair, adjustment })
    }

    pub fn default_name(&self) -> String {
        format!("{}-vs-{}", self.pair[0].name, self.pair[1].name)
    }

    pub fn divide<'a>(&self, text: &AnalysisText<'a>) -> Result<(Parts, Tables<'a>), Diagnostics> {
        let mut split = Split::by_corpus(self.pair.to_vec());
        if let Some(adjustment) = &self.adjustment {
            let selected = Diagnostics::gather(self.pair.iter().map(|corpus| text.select(corpus)))?;
            split.strata = Some(strata(adjustment, &selected)?);
        }
        let FirstCount { tables, corpora, .. } = text.count(split, 0)?;
        let names = corpora.iter().map(|corpus| corpus.label.clone()).collect();
        let sizes = corpora.iter().map(CorpusSummary::size).collect();
        Ok((Parts { adjustment: self.adjustment.clone(), ..Parts::plain(Shape::Pair, names, sizes, corpora) }, tables))
    }
}
