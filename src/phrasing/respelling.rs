//! Applies the steps to a tape, in their order: phrases, names, negation and `near`.

use std::sync::{Mutex, PoisonError};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::near::{Distance, NearTerms};
use super::negation::NegationRule;
use super::phrases::{JOINED, Match, Phrases};
use crate::diagnostic::Diagnostic;
use crate::strings::{Interner, Strings};
use crate::tape::{Passage, RespeltStore, Tape};
use crate::text::Filler;

/// The tokens that respelt tapes have and their originals do not, numbered after those. The fillers come first.
pub struct NewTokens {
    first: u32,
    tokens: Mutex<Interner>,
}

impl NewTokens {
    pub fn after(known: &Strings) -> Self {
        let mut tokens = Interner::default();
        Filler::ALL.iter().for_each(|filler| _ = tokens.intern(filler.token()));
        Self { first: known.len() as u32, tokens: Mutex::new(tokens) }
    }

    pub fn filler(&self, filler: Filler) -> u32 {
        self.first + filler as u32
    }

    fn id(&self, token: &str) -> u32 {
        self.first + self.tokens.lock().unwrap_or_else(PoisonError::into_inner).intern(token)
    }

    pub fn finish(self) -> Strings {
        self.tokens.into_inner().unwrap_or_else(PoisonError::into_inner).into_strings()
    }
}

pub struct Respelling<'a> {
    pub tokens: &'a Strings,
    pub new_tokens: &'a NewTokens,
    pub phrases: &'a Phrases<'a>,
    /// By key.
    pub names: &'a FixedBitSet,
    pub negation: Option<&'a NegationRule>,
    pub near: Option<&'a NearTerms>,
}

/// One thread's scratch space, and the new tokens that it has met.
#[derive(Default)]
struct Room {
    keys: Vec<u32>,
    matches: Vec<Match>,
    distances: Vec<Distance>,
    ids: Vec<u32>,
    /// By the ids of a phrase's words.
    joined: HashMap<Box<[u32]>, u32>,
    /// By the id of what is negated, if that is scored.
    negated: HashMap<u32, Option<u32>>,
}

impl Respelling<'_> {
    pub fn of(&self, tape: &Tape, store: &RespeltStore) -> Result<Tape, Diagnostic> {
        tape.respelt(store, Room::default, |room, passage, ids| {
            self.phrases.join(passage, &mut room.keys, &mut room.matches);
            self.spell(passage, room);
            self.negation.inspect(|rule| self.negate(rule, passage, room));
            self.near.inspect(|near| self.keep_near(near, passage, room));
            ids.extend_from_slice(&room.ids[passage.own.clone()]);
        })
    }

    fn spell(&self, passage: &Passage, Room { keys, ids, joined, .. }: &mut Room) {
        let spelt = |(at, &key): (usize, &u32)| match self.phrases.phrase(key) {
            _ if key == JOINED => self.new_tokens.filler(Filler::Joined),
            _ if self.names.contains(key as usize) => self.new_tokens.filler(Filler::Name),
            None => passage.ids[at],
            Some(phrase) => {
                let words = &passage.ids[at..at + phrase.forms.len()];
                joined.get(words).copied().unwrap_or_else(|| {
                    let id = self.new_tokens.id(&phrase.spelt(words.iter().map(|&id| self.tokens.get(id))));
                    *joined.entry(words.into()).or_insert(id)
                })
            }
        };
        ids.clear();
        ids.extend(keys.iter().enumerate().map(spelt));
    }

    fn negate(&self, rule: &NegationRule, passage: &Passage, Room { keys, ids, negated, .. }: &mut Room) {
        rule.reached(keys, passage.breaks, |negator, at| {
            let (key, id) = (keys[at], ids[at]);
            if key == JOINED || self.names.contains(key as usize) {
                return;
            }
            let negate = || {
                let word = match self.phrases.phrase(key) {
                    Some(_) => self.phrases.name(key),
                    None => rule.words.name(rule.words.of(id)?).to_owned(),
                };
                (rule.is_scored)(&word).then(|| self.new_tokens.id(&format!("{}{word}", rule.prefix)))
            };
            if let Some(id) = *negated.entry(id).or_insert_with(negate) {
                (ids[negator], ids[at]) = (self.new_tokens.filler(Filler::Negator), id);
            }
        });
    }

    /// A phrase goes as its first word does, unless one of its words is a term.
    fn keep_near(&self, near: &NearTerms, passage: &Passage, Room { keys, ids, distances, .. }: &mut Room) {
        near.measure(passage.ids, distances);
        let mut start = 0;
        for term in keys.chunk_by(|_, &next| next == JOINED) {
            let own = start..start + term.len();
            if distances[start] != near.kept || distances[own.clone()].contains(&Distance::Term) {
                ids[own.clone()].fill(self.new_tokens.filler(Filler::Away));
            }
            start = own.end;
        }
    }
}
