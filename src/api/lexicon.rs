//! A lexicon with the settings that a manifest would give it.

use std::path::Path;

use super::Error;
use crate::lexicon::{self, BUILT_IN, Origin};
use crate::math::Reference;
use crate::text::{self, Casing};

pub(super) const LARGEST_SCORE: f64 = 1e100;

/// Scores for terms, which match whatever their case.
#[derive(Debug)]
pub struct Lexicon {
    /// The score that divides high from low. It moves contributions between terms, and never changes the total.
    pub reference: Reference,
    /// Ranges of scores to leave out, each `[low, high]` with both ends included.
    pub stop_windows: Vec<[f64; 2]>,
    scores: lexicon::Lexicon,
}

impl Lexicon {
    /// Scores of your own, with the reference [`Reference::Average`] and no stop window. Terms are spelt as in
    /// [`Table::new`](super::Table::new), and those that then coincide get their mean score.
    ///
    /// # Errors
    ///
    /// [`Error::Score`].
    pub fn new(scores: impl IntoIterator<Item = (impl AsRef<str>, impl Into<f64>)>) -> Result<Self, Error> {
        let checked = scores.into_iter().map(|(term, score)| {
            let (term, score) = (term.as_ref().to_owned(), score.into());
            if score.abs() <= LARGEST_SCORE { Ok((term, score)) } else { Err(Error::Score(term, score)) }
        });
        let scores = load(&Origin::Inline, checked.collect::<Result<_, _>>()?);
        Ok(Self { reference: Reference::Average, stop_windows: Vec::new(), scores })
    }

    /// `labmt`, `afinn`, `vader`, or one of `socialsent-1850` to `socialsent-2000`, with its usual reference and stop
    /// window. Each has its own licence, which `shiftreport lexicons NAME` prints.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownLexicon`].
    pub fn built_in(name: &str) -> Result<Self, Error> {
        let found = BUILT_IN.iter().find(|lexicon| lexicon.name.eq_ignore_ascii_case(name));
        let found = found.ok_or_else(|| Error::UnknownLexicon(name.to_owned()))?;
        Ok(Self {
            reference: Reference::Score(found.reference),
            stop_windows: found.stop_windows.to_vec(),
            scores: load(&Origin::BuiltIn(found), Vec::new()),
        })
    }

    pub(super) fn score(&self, term: &str) -> Option<f64> {
        self.scores.score(&text::entry(term, Casing::Standard))
    }
}

fn load(origin: &Origin, scores: Vec<(String, f64)>) -> lexicon::Lexicon {
    lexicon::Lexicon::load(origin, &[scores], Casing::Standard, Path::new("")).expect("only reading a file can fail")
}
