//! Chooses the terms of a count table that get opaque names: those that a site would withhold.
//!
//! A term is judged in all the corpora that the study sets beside the counted one. So tables that are counted one
//! after another spell the same terms, and have the same names for the others.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::naming::opaque_names;
use super::served::Served;
use crate::counts::{CountTable, OpaqueName, Selected, TokenCounts, Units, Words};
use crate::diagnostic::Diagnostics;
use crate::inputs::{Tapes, has_wildcard};
use crate::settings::{TextSettings, WordList};
use crate::study::analysis::Analysis;
use crate::tables::privacy::Screen;
use crate::text::TakenOut;

#[derive(Default)]
pub struct Withholding {
    /// The table's terms that are withheld, each with its opaque name.
    pub names: Vec<(u32, String)>,
    /// An analysis or measure that lists a withheld term, which it cannot take out of the table.
    pub unserved: Option<String>,
}

/// For a private table. `corpora` are the counted one and those beside it, of which `tokens` and `table` are the
/// counts.
pub fn of(
    tapes: &Tapes,
    served: &Served,
    corpora: &[Selected],
    tokens: &TokenCounts,
    table: &CountTable,
) -> Result<Withholding, Diagnostics> {
    let lexicons = served.analyses.iter().flat_map(Analysis::lexicons).cloned().collect();
    let screen = Screen::new(true, lexicons, corpora, tokens, || Units::new(corpora, None).map(Arc::new))?;
    let terms = &*table.terms;
    if terms.n > 1 {
        let withheld = screen.terms(tapes, tokens, table, &served.text)?;
        return Ok(Withholding { names: opaque_names(terms, &withheld, corpora, &[]), unserved: None });
    }
    let mut readers = Vec::new();
    for (id, text) in served.distinct_settings() {
        readers.push(LaterReading {
            id,
            text,
            words: tapes.words(text)?,
            withheld: screen.words(tapes, tokens, text)?,
        });
    }
    if readers.iter().all(|reader| reader.withheld.is_clear()) {
        return Ok(Withholding::default());
    }
    let mut choice = Choice::new(tokens, &terms.words, tapes.tokens.len());
    choice.spell_named(tapes, served)?;
    // A term that is spelt for one reader may share a word with others under the next.
    while readers.iter().any(|reader| choice.spell_what_is_shown_by(reader)) {}
    let texts = readers.iter().map(|reader| tapes.lemmatizer(&reader.text.words).map(|lemmas| (reader.text, lemmas)));
    let texts = Diagnostics::gather(texts)?;
    Ok(Withholding {
        unserved: readers
            .iter()
            .find(|reader| choice.is_listed_by(reader))
            .and_then(|reader| reader.id.map(Into::into)),
        names: opaque_names(terms, &choice.withheld, corpora, &texts),
    })
}

/// One of the `text` settings that the table will be read with.
struct LaterReading<'a> {
    id: Option<&'a str>,
    text: &'a TextSettings,
    words: Arc<Words>,
    /// Among `words`.
    withheld: Arc<FixedBitSet>,
}

/// Which of a table's single terms are withheld. It starts with all, and spells those that a reader needs.
struct Choice {
    /// Each token of the corpora, with its term in the table.
    tokens: Vec<(u32, u32)>,
    withheld: FixedBitSet,
}

impl Choice {
    fn new(counts: &TokenCounts, terms: &Words, all_tokens: usize) -> Self {
        let mut used = FixedBitSet::with_capacity(all_tokens);
        counts.bins.iter().flat_map(|bin| &bin.terms).for_each(|&token| used.insert(token as usize));
        let with_term = |token: usize| Some((token as u32, terms.of(token as u32)?));
        let mut tokens: Vec<(u32, u32)> = used.ones().filter_map(with_term).collect();
        // What an earlier count withheld keeps the name that it has.
        tokens.retain(|&(_, term)| OpaqueName::parse(terms.name(term)).is_none());
        let mut withheld = FixedBitSet::with_capacity(terms.len());
        tokens.iter().for_each(|&(_, term)| withheld.insert(term as usize));
        Self { tokens, withheld }
    }

    /// Spells every term that `is_needed` holds for a token of, and says whether that changed any.
    fn spell(&mut self, is_needed: impl Fn(u32) -> bool) -> bool {
        let before = self.withheld.count_ones(..);
        for &(_, term) in self.tokens.iter().filter(|&&(token, _)| is_needed(token)) {
            self.withheld.remove(term as usize);
        }
        self.withheld.count_ones(..) < before
    }

    /// A measure whose terms the manifest names has to find them.
    fn spell_named(&mut self, tapes: &Tapes, served: &Served) -> Result<(), Diagnostics> {
        for measure in served.analyses.iter().flat_map(|analysis| &analysis.measures) {
            let (named, text) = (&measure.needs.named_terms, &measure.settings.text);
            if named.is_empty() || !served.can_serve(text) {
                continue;
            }
            // What a `*` matches is no word that the author has seen.
            let spelt = named.iter().filter(|term| !has_wildcard(term));
            let found = Diagnostics::gather(spelt.map(|term| tapes.find_words(term, text, false)))?;
            let single_words: Vec<u32> =
                found.into_iter().flatten().filter(|words| words.len() == 1).flatten().collect();
            let words = tapes.words(text)?;
            self.spell(|token| words.of(token).is_some_and(|word| single_words.contains(&word)));
        }
        Ok(())
    }

    /// A reader needs all the terms of a word that it shows or that has a spelt term, or it would count two words for
    /// one. It also needs those on its stop list, unless the author wrote that list out in the manifest.
    fn spell_what_is_shown_by(&mut self, LaterReading { text, words, withheld, .. }: &LaterReading) -> bool {
        let mut is_opaque = FixedBitSet::clone(withheld);
        let spelt = self.tokens.iter().filter(|&&(_, term)| !self.withheld[term as usize]);
        spelt.filter_map(|&(token, _)| words.of(token)).for_each(|word| is_opaque.remove(word as usize));
        let has_own_list = text.words.stop_words.iter().any(|list| matches!(list, WordList::Words(_)));
        self.spell(|token| match words.of(token) {
            Some(word) => !is_opaque[word as usize],
            None => !has_own_list && words.is_taken_out(token, TakenOut::StopWord),
        })
    }

    fn is_listed_by(&self, LaterReading { words, .. }: &LaterReading) -> bool {
        let is_listed =
            |token| [TakenOut::StopWord, TakenOut::Excluded].iter().any(|&why| words.is_taken_out(token, why));
        self.tokens.iter().any(|&(token, term)| self.withheld[term as usize] && is_listed(token))
    }
}
