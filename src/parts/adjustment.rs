//! `adjust`: what a comparison holds constant, and the stratum that this puts each document in.

use std::sync::Arc;

use super::periods;
use crate::counts::{Bins, Labels, Selected};
use crate::diagnostic::{Diagnostic, Located, Place};
use crate::settings::{Corpus, Every};
use crate::strings::Interner;
use crate::tables::{Split, Strata};
use crate::text::value_key;
use crate::uncertainty::Mix;
use crate::wording::inert;
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug)]
pub struct Adjustment {
    pub by: HeldConstant,
    pub mix: Mix,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum HeldConstant {
    Field(Located<String>),
    Period(Located<Every>),
}

impl Adjustment {
    pub fn read(keys: &mut Keys) -> Option<Self> {
        let mix = keys.get("mix", |item| item.choice(&[("overlap", Mix::Overlap), ("average", Mix::Average)]));
        let Some(item) = keys.item("adjust") else {
            let mix = keys.item("mix")?;
            return mix
                .fail(mix.error("`mix` has no effect without `adjust`").hint("add `adjust: FIELD`, or remove it"));
        };
        Some(Self { by: read_held(item)?, mix: mix.unwrap_or(Mix::Overlap), place: item.place().clone() })
    }

    pub fn field(&self) -> Option<&Located<String>> {
        match &self.by {
            HeldConstant::Field(field) => Some(field),
            HeldConstant::Period(_) => None,
        }
    }

    /// The field as the manifest spells it, or what a period is called.
    pub fn name(&self) -> String {
        match &self.by {
            HeldConstant::Field(field) => field.value.clone(),
            HeldConstant::Period(every) => every.noun(),
        }
    }

    /// The same, fit to stand in a sentence.
    pub fn in_words(&self) -> String {
        inert(&self.name()).replace('_', " ")
    }

    /// `corpus`, with dates if they are needed.
    pub(super) fn prepared(&self, corpus: &Arc<Corpus>) -> Arc<Corpus> {
        match &self.by {
            HeldConstant::Field(_) => corpus.clone(),
            HeldConstant::Period(_) => corpus.dated(&self.place),
        }
    }

    pub(super) fn strata(&self, pair: &[Selected]) -> Result<Strata, Diagnostic> {
        let (of_document, count) = match &self.by {
            HeldConstant::Field(field) => by_value(field, pair)?,
            HeldConstant::Period(every) => by_period(every, pair)?,
        };
        Ok(Strata { of_document, count, mix: self.mix })
    }
}

fn read_held(item: Item) -> Option<HeldConstant> {
    if item.is_list() {
        let hint = "to hold several constant, give the data a column that joins them";
        return item.fail(item.error("`adjust` takes one field, or a period as in `{every: month}`").hint(hint));
    }
    if !item.is_map() {
        return item.text().map(HeldConstant::Field);
    }
    let every = |item: Item| Some(item.locate(Every::read(item)?));
    item.keys("`adjust`", |keys| keys.require("every", "every: month", every)).map(HeldConstant::Period)
}

/// A blank value is a stratum like any other.
fn by_value(field: &Located<String>, pair: &[Selected]) -> Result<(Vec<Vec<u32>>, usize), Diagnostic> {
    let mut labelled = Vec::new();
    for corpus in pair {
        labelled.push(corpus.fields.labels(field, &corpus.selection.documents)?);
    }
    // Numbered by value, strata are dealt alike whatever the order of the rows.
    let mut values: Vec<_> = labelled.iter().flat_map(|labels| labels.names.iter().map(value_key)).collect();
    values.sort_unstable();
    let mut numbers = Interner::default();
    let blank = numbers.intern("");
    values.iter().for_each(|value| _ = numbers.intern(value));

    let strata = |Labels { names, of_document }: &Labels| {
        let of_label: Vec<u32> = names.iter().map(|name| numbers.intern(&value_key(name))).collect();
        of_document.iter().map(|&label| of_label.get(label as usize).copied().unwrap_or(blank)).collect()
    };
    Ok((labelled.iter().map(strata).collect(), numbers.strings().len()))
}

fn by_period(every: &Located<Every>, pair: &[Selected]) -> Result<(Vec<Vec<u32>>, usize), Diagnostic> {
    let corpora = pair.iter().map(|corpus| corpus.corpus().clone()).collect();
    let one_line = Split { bins: vec![Bins::All(0); 2], bin_count: 1, ..Split::by_corpus(corpora) };
    let Split { bins, bin_count, .. } = periods::dated(every, None, pair, one_line)?.split;
    let strata = |(corpus, bins): (&Selected, Bins)| {
        let portion = corpus.portion(0, bins);
        (0..corpus.tape().documents).map(|document| portion.bin_of(document)).collect()
    };
    Ok((pair.iter().zip(bins).map(strata).collect(), bin_count))
}
