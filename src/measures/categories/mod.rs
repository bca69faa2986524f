//! `categories`: how much each side, period or group uses each of some lists of words, all in one figure.

mod compute;
mod matcher;
mod options;
mod present_pair;
mod present_series;
mod shared;
mod tally;

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Value, json};

use self::compute::Counter;
use self::options::CategoryOptions;
use super::book_page::book_page;
use super::measure::{Job, Measure, MeasureType};
use super::outcome::{PageResult, Results};
use crate::diagnostic::Diagnostics;
use crate::parts::{Page, Pair, Parts, Shape};
use crate::tables::Needs;

pub const TYPE: MeasureType = MeasureType {
    name: "categories",
    page: book_page!("categories.md"),
    result_keys: &["categories", "series", "leader", "trend", "events"],
    read: |keys, scope| Some(Arc::new(CategoryOptions::read(keys, scope)?)),
};

impl Measure for CategoryOptions {
    fn settings(&self) -> Value {
        json!(self)
    }

    fn needs(&self) -> Needs {
        Needs { folds: self.shape != Shape::Pair, lexicons: vec![self.lexicon.clone()], ..Needs::default() }
    }

    fn run(&self, job: &Job) -> Result<Results, Diagnostics> {
        let lexicon = job.tapes.lexicon(&self.lexicon, job.settings.text.words.casing)?;
        let counter = Counter::new(job, self, &lexicon.categories)?;
        let of_pair = |pair: &Pair| {
            let ratios = counter.ratios(pair)?;
            Some(PageResult { claim: Some(ratios.claim()), ..PageResult::new(Arc::new(ratios)) })
        };
        let whole = match self.shape {
            Shape::Pair => of_pair(&Parts::pair()).ok_or_else(|| job.error("a side has no words"))?,
            Shape::Sequence | Shape::Set => {
                let rates = counter.rates()?;
                PageResult { claim: Some(rates.series.claim()), ..PageResult::new(Arc::new(rates)) }
            }
        };
        let pages = job.parts.pages.par_iter().map(|page: &Page| of_pair(page.pair()?)).collect();
        Ok(Results::new(whole, pages).with_warnings(counter.absent()))
    }
}
