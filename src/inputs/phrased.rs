//! Gathers what the steps that look at a token's neighbours need, and has them respell the tapes.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::opened::Inputs;
use crate::counts::{Selected, Words, spelling_rules};
use crate::diagnostic::{Diagnostics, Located};
use crate::phrasing::{
    self, NearTerms, NegationRule, Negators, NewTokens, Phrase, Phrases, Pool, Respelling, TokenSet,
};
use crate::settings::{Corpus, Near, Negation, Phrasing, TextSettings, WordSettings};
use crate::strings::Strings;
use crate::tape::{Limits, RespeltStore, Tape};
use crate::text::{self, Annotation, Filler, Tokenizing};

/// The corpora that are read under some `text`, which has steps that respell them or their `near` does.
#[derive(Clone)]
pub(super) struct PhrasingJob {
    pub text: TextSettings,
    pub corpora: Vec<Arc<Corpus>>,
}

/// A tape after those steps.
pub(super) struct Phrased {
    pub phrasing: Phrasing,
    pub near: Option<Arc<Located<Near>>>,
    pub tape: Arc<Tape>,
    /// The id that stands for what `near` does not keep.
    pub away: u32,
}

impl Phrased {
    pub fn is_of(&self, selected: &Selected, phrasing: &Phrasing) -> bool {
        self.tape.has_documents_of(selected.tape()) && self.phrasing == *phrasing && self.near == selected.corpus().near
    }
}

/// The documents of a corpus on the tape of a tokenizer.
type Select<'a> = &'a dyn Fn(&Arc<Corpus>, &Tokenizing) -> Result<Selected, Diagnostics>;

pub(super) struct Phraser<'a> {
    inputs: &'a Inputs,
    tokens: &'a Strings,
    annotations: &'a [Option<Annotation>],
    select: Select<'a>,
    new_tokens: NewTokens,
    store: RespeltStore,
    phrased: Vec<Phrased>,
}

impl<'a> Phraser<'a> {
    pub fn new(
        inputs: &'a Inputs,
        tokens: &'a Strings,
        annotations: &'a [Option<Annotation>],
        select: Select<'a>,
        limits: Limits,
    ) -> Self {
        let (new_tokens, store) = (NewTokens::after(tokens), RespeltStore::new(limits));
        Self { inputs, tokens, annotations, select, new_tokens, store, phrased: Vec::new() }
    }

    /// The tapes, and the tokens that only they have.
    pub fn finish(self) -> (Vec<Phrased>, Strings) {
        (self.phrased, self.new_tokens.finish())
    }

    pub fn run(&mut self, PhrasingJob { text, corpora }: &PhrasingJob) -> Result<(), Diagnostics> {
        let TextSettings { phrasing, tokenizing, words, .. } = text;
        let forms = Words::new(self.tokens, &spelling_rules(true, words.casing, None));
        let pooled = phrasing.pool().iter().filter(|corpus| !self.inputs.is_count_table(corpus));
        let pooled = Diagnostics::gather(pooled.map(|corpus| (self.select)(corpus, tokenizing)))?;
        let pool = Pool::new(pooled.into_iter().map(|selected| selected.selection));

        let entries = self.inputs.phrases(text)?;
        let listed = entries.iter().filter_map(|entry| Phrase::listed(entry, tokenizing, words.casing, &forms));
        let mut phrases: Vec<Phrase> = listed.collect();
        if phrasing.multiwords.auto {
            phrases.extend(phrasing::collocations(&pool, &forms, &self.barred_forms(phrasing, &forms)?)?);
        }
        let phrases = &Phrases::new(phrases, &forms);
        let names =
            &if phrasing.drops_names { phrasing::names(&pool, phrases, self.tokens)? } else { FixedBitSet::new() };
        let negation =
            phrasing.negation.as_ref().map(|negation| self.negation(negation, phrasing, &forms)).transpose()?;

        for corpus in corpora {
            let selected = (self.select)(corpus, tokenizing)?;
            let has_no_step = phrases.is_empty() && names.is_clear() && negation.is_none() && corpus.near.is_none();
            if has_no_step || self.phrased.iter().any(|known| known.is_of(&selected, phrasing)) {
                continue;
            }
            let near = corpus.near.as_ref().map(|near| self.near_terms(near, text, &forms)).transpose()?;
            let (tokens, new_tokens) = (self.tokens, &self.new_tokens);
            let respelling =
                Respelling { tokens, new_tokens, phrases, names, negation: negation.as_ref(), near: near.as_ref() };
            self.phrased.push(Phrased {
                tape: Arc::new(respelling.of(selected.tape(), &self.store)?),
                phrasing: phrasing.clone(),
                near: corpus.near.clone(),
                away: new_tokens.filler(Filler::Away),
            });
        }
        Ok(())
    }

    fn barred_forms(&self, phrasing: &Phrasing, forms: &Words) -> Result<FixedBitSet, Diagnostics> {
        let Some(settings) = &phrasing.barred else { return Ok(FixedBitSet::new()) };
        let words = self.inputs.with_rules(settings, self.annotations, |rules| Words::new(self.tokens, rules))?;
        let taken_out = (0..self.tokens.len() as u32).filter(|&id| words.of(id).is_none());
        Ok(taken_out.filter_map(|id| forms.of(id)).map(|form| form as usize).collect())
    }

    fn negation(&self, negation: &Negation, phrasing: &Phrasing, forms: &Words) -> Result<NegationRule, Diagnostics> {
        let casing = negation.words.casing;
        let lexicons = Diagnostics::gather(phrasing.lexicons.iter().map(|spec| self.inputs.lexicon(spec, casing)))?;
        let windows = negation.stop_windows.clone();
        let is_scored = move |word: &str| {
            let counts = |score: f64| windows.iter().all(|&[low, high]| !(low..=high).contains(&score));
            lexicons.iter().filter_map(|lexicon| lexicon.score(&text::entry(word, casing))).any(counts)
        };
        let negators = match &negation.negators[..] {
            [] => Negators::ENGLISH,
            listed => Negators::listed(listed, casing),
        };
        let words =
            self.inputs.with_rules(&negation.words, self.annotations, |rules| Words::new(self.tokens, rules))?;
        Ok(NegationRule::new(&negators, negation.prefix(), forms, words, Box::new(is_scored)))
    }

    /// A typed word stands for the tokens that it spells, and those that the analysis counts as the same word.
    fn near_terms(&self, near: &Near, text: &TextSettings, forms: &Words) -> Result<NearTerms, Diagnostics> {
        let settings = text.phrasing.scope.as_ref().map_or(&text.words, |scope| &scope.words);
        let spelling = WordSettings { lowercase: true, ..settings.keeping_all() };
        self.inputs.with_rules(&spelling, self.annotations, |rules| {
            let (words, word_of) = (Words::new(self.tokens, rules), rules.compile());
            let set = |typed: &str| {
                let typed = text::entry(typed, spelling.casing);
                let word = word_of(&typed).ok().and_then(|word| words.find(&word));
                let form = forms.find(&typed);
                let is_match = |&id: &u32| match typed.contains('*') {
                    true => forms.of(id).is_some_and(|form| text::matches_wildcard(&typed, forms.name(form))),
                    false => word.is_some() && words.of(id) == word || form.is_some() && forms.of(id) == form,
                };
                (0..self.tokens.len() as u32).filter(is_match).map(|id| id as usize).collect::<TokenSet>()
            };
            let sets = |term: &Located<String>| match term.contains('*') {
                true => term.split_whitespace().map(set).collect(),
                false => text.tokenizing.tokens(term).iter().map(|token| set(token)).collect(),
            };
            NearTerms::new(near.terms.iter().map(sets), near.window, near.keeps_rest)
        })
    }
}
