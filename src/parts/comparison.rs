//! A comparison: two corpora, each of which is a part.

use std::sync::Arc;

use super::corpora::CorpusSummary;
use super::model::{Parts, Shape};
use super::source::{AnalysisText, FirstCount};
use crate::diagnostic::Diagnostics;
use crate::settings::{Corpus, Named};
use crate::tables::{Split, Tables};
use crate::yaml::Keys;

#[derive(Clone, Debug)]
pub struct Comparison {
    pub pair: [Arc<Corpus>; 2],
}

impl Comparison {
    pub fn read(keys: &mut Keys, corpora: &Named<Corpus>) -> Option<Self> {
        let pair = keys.require("pair", "pair: [first, second]", |item| {
            item.two("two corpora, as in `[first, second]`", |item| corpora.find(item))
        })?;
        Some(Self { pair })
    }

    pub fn default_name(&self) -> String {
        format!("{}-vs-{}", self.pair[0].name, self.pair[1].name)
    }

    pub fn divide<'a>(&self, text: &AnalysisText<'a>) -> Result<(Parts, Tables<'a>), Diagnostics> {
        let FirstCount { tables, corpora, .. } = text.count(Split::by_corpus(self.pair.to_vec()), 0)?;
        let names = corpora.iter().map(|corpus| corpus.label.clone()).collect();
        let sizes = corpora.iter().map(CorpusSummary::size).collect();
        Ok((Parts::plain(Shape::Pair, names, sizes, corpora), tables))
    }
}
