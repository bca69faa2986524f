//! The names that stand in a count table for the terms that it withholds.
//!
//! `~withheld-SERIES-ID` says nothing of a term's spelling, so what the steps of `text` would have made of that spelling
//! follows it: `+numbers` for a class that `drop` knows, and `+lower=ID` or `+lower.english=ID` where lowercasing, a
//! stemmer or a table of lemmas makes it one word with another withheld term.

use std::borrow::Cow;
use std::fmt;

use crate::text::{Rules, TakenOut, TokenClass};

/// It starts with no letter, so that no wildcard of a lexicon matches it.
pub const OPAQUE_PREFIX: &str = "~withheld-";

#[derive(Debug, PartialEq)]
pub struct OpaqueName<'a> {
    /// The same for all the terms that were withheld together. Ids of different series have nothing to do with each other.
    pub series: &'a str,
    pub id: &'a str,
    /// The names of its classes, and `FORM=ID` for each form in which it has another id.
    pub traits: Vec<Cow<'a, str>>,
}

impl<'a> OpaqueName<'a> {
    #[inline]
    pub fn parse(term: &'a str) -> Option<Self> {
        let mut parts = term.strip_prefix(OPAQUE_PREFIX)?.split('+');
        let (series, id) = parts.next()?.split_once('-')?;
        Some(Self { series, id, traits: parts.map(Cow::from).collect() })
    }

    /// The trait of a term that `rules` make one word with the term that has `id`.
    pub fn merging(rules: &Rules, id: &str) -> Cow<'static, str> {
        let case = if rules.lowercase { "lower" } else { "cased" };
        let lemmas = rules.lemmas.table().map(|table| format!(".lemmas.{}", table.id)).unwrap_or_default();
        match rules.stem {
            Some(stemmer) => format!("{case}{lemmas}.{stemmer}={id}").into(),
            None => format!("{case}{lemmas}={id}").into(),
        }
    }

    /// What `rules` make of the term that it stands for. No lexicon scores that, and no list is known to hold it.
    pub fn word(mut self, rules: &Rules) -> Result<String, TakenOut> {
        let is_of = |class: &TokenClass| self.traits.iter().any(|own| own == class.name());
        if rules.drop.iter().any(is_of) {
            return Err(TakenOut::Dropped);
        }
        if rules.vocabulary.is_some_and(|knows| !knows(&self.to_string())) {
            return Err(TakenOut::OutsideVocabulary);
        }
        // Rules that respell nothing keep the traits too, so that a table can be counted again.
        if !rules.lowercase && rules.stem.is_none() && rules.lemmas.table().is_none() {
            return Ok(self.to_string());
        }
        let (form, traits) = (Self::merging(rules, ""), std::mem::take(&mut self.traits));
        let id = traits.iter().find_map(|own| own.strip_prefix(&*form)).unwrap_or(self.id);
        Ok(OpaqueName { series: self.series, id, traits: Vec::new() }.to_string())
    }
}

impl fmt::Display for OpaqueName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{OPAQUE_PREFIX}{}-{}", self.series, self.id)?;
        self.traits.iter().try_for_each(|own| write!(f, "+{own}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_dropped_and_merged_as_its_traits_say() {
        let name = "~withheld-xyz-c+capitalized+lower=b+lower.english=a";
        let word = |rules: Rules| OpaqueName::parse(name).unwrap().word(&rules);
        let rules = |lowercase, stem| crate::counts::spelling_rules(lowercase, Default::default(), stem);
        assert_eq!(word(rules(false, None)).unwrap(), name);
        assert_eq!(word(rules(true, None)).unwrap(), "~withheld-xyz-b");
        assert_eq!(word(rules(true, Some("english"))).unwrap(), "~withheld-xyz-a");
        assert_eq!(word(rules(false, Some("english"))).unwrap(), "~withheld-xyz-c");
        assert_eq!(word(Rules { drop: &[TokenClass::Capitalized], ..rules(true, None) }), Err(TakenOut::Dropped));
        assert_eq!(word(Rules { drop: &[TokenClass::Numbers], ..rules(true, None) }).unwrap(), "~withheld-xyz-b");
        assert_eq!(["withheld-xyz-c", "~withheld-"].map(OpaqueName::parse), [None, None]);
    }
}
