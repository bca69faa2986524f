//! `adjust`: what a comparison holds constant.

use std::sync::Arc;

use crate::counts::field_in_words;
use crate::diagnostic::{Located, Place};
use crate::settings::{Corpus, Every};
use crate::uncertainty::Mix;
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
        field_in_words(&self.name())
    }

    /// `corpus`, with dates if they are needed.
    pub(super) fn prepared(&self, corpus: &Arc<Corpus>) -> Arc<Corpus> {
        match &self.by {
            HeldConstant::Field(_) => corpus.clone(),
            HeldConstant::Period(_) => corpus.dated(&self.place),
        }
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
