//! Finds known phrases among a passage's tokens, the longest first.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::counts::Words;
use crate::tape::Passage;
use crate::text::{self, Break, Casing, Tokenizing};

/// In words. A passage reaches far enough for several in a row.
pub const LONGEST_PHRASE: usize = 20;

/// The key of a phrase's later words.
pub(super) const JOINED: u32 = u32::MAX;

const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub(super) forms: Vec<u32>,
    /// What is written between each two of its words.
    joints: Vec<String>,
    /// Whether it is written with punctuation, as _Washington, D.C._ is, and so matches across a comma.
    has_pause: bool,
}

impl Phrase {
    /// The phrase of `forms`, with spaces between them unless their script has none or one is elided.
    pub(super) fn spaced(forms: Vec<u32>, names: &Words) -> Self {
        let joint = |pair: &[u32]| {
            let is_unspaced =
                names.name(pair[0]).ends_with(text::is_unspaced) && names.name(pair[1]).starts_with(text::is_unspaced);
            let is_elided = names.name(pair[0]).ends_with('\'');
            String::from(if is_unspaced || is_elided { "" } else { " " })
        };
        Self { joints: forms.windows(2).map(joint).collect(), forms, has_pause: false }
    }

    /// The phrase that `entry` spells, if it has several words and the text has them all.
    pub fn listed(entry: &str, tokenizing: &Tokenizing, casing: Casing, names: &Words) -> Option<Self> {
        let entry = text::normalize(entry).split_whitespace().collect::<Vec<_>>().join(" ");
        let tokens = tokenizing.tokens(&entry);
        if !(2..=LONGEST_PHRASE).contains(&tokens.len()) {
            return None;
        }
        let forms = tokens.iter().map(|token| names.find(&text::lowercase(token, casing))).collect::<Option<_>>()?;
        let (mut joints, mut rest) = (Vec::new(), entry.as_str());
        for token in &tokens {
            let (joint, after) = rest.split_once(token.as_str()).unwrap_or((" ", rest));
            joints.push(joint.to_owned());
            rest = after;
        }
        joints.remove(0);
        let has_pause = joints.iter().any(|joint| Break::of(joint) == Break::PAUSE);
        Some(Self { forms, joints, has_pause })
    }

    /// Its `words`, with its joints between them.
    pub(super) fn spelt<'a>(&'a self, words: impl Iterator<Item = &'a str>) -> String {
        let joints = [""].into_iter().chain(self.joints.iter().map(String::as_str));
        joints.zip(words).flat_map(<[&str; 2]>::from).collect()
    }
}

/// A tree of phrases, in which each branch is a form.
pub struct Phrases<'a> {
    pub(super) forms: &'a Words,
    list: Vec<Phrase>,
    /// For each form, the node of the phrases that start with it.
    roots: Vec<u32>,
    branches: HashMap<[u32; 2], u32>,
    /// For each node, the phrase that ends there.
    ends: Vec<Option<u32>>,
}

#[derive(Clone, Copy)]
pub(super) struct Match {
    start: usize,
    length: usize,
    phrase: u32,
}

impl<'a> Phrases<'a> {
    /// Of two with the same words, the first counts. Each also matches with _'s_ at its end.
    pub fn new(phrases: Vec<Phrase>, forms: &'a Words) -> Self {
        let possessive = |phrase: &Phrase| {
            let mut phrase = phrase.clone();
            let last = phrase.forms.last_mut()?;
            *last = forms.find(&format!("{}'s", forms.name(*last)))?;
            Some(phrase)
        };
        let possessives: Vec<Phrase> = phrases.iter().filter_map(possessive).collect();
        let roots = vec![NO_NODE; forms.len()];
        let mut tree = Self { forms, list: Vec::new(), roots, branches: HashMap::default(), ends: Vec::new() };
        phrases.into_iter().chain(possessives).for_each(|phrase| tree.add(phrase));
        tree
    }

    fn add(&mut self, phrase: Phrase) {
        let mut node = NO_NODE;
        for &form in &phrase.forms {
            let next = match node {
                NO_NODE => &mut self.roots[form as usize],
                _ => self.branches.entry([node, form]).or_insert(NO_NODE),
            };
            if *next == NO_NODE {
                *next = self.ends.len() as u32;
                self.ends.push(None);
            }
            node = *next;
        }
        if self.ends[node as usize].is_none() {
            self.ends[node as usize] = Some(self.list.len() as u32);
            self.list.push(phrase);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// How many keys there are.
    pub(super) fn keys(&self) -> usize {
        self.forms.len() + self.list.len()
    }

    #[inline]
    pub(super) fn phrase(&self, key: u32) -> Option<&Phrase> {
        self.list.get((key as usize).checked_sub(self.forms.len())?)
    }

    /// What a key stands for, in lower case.
    pub(super) fn name(&self, key: u32) -> String {
        let spelt = |phrase: &Phrase| phrase.spelt(phrase.forms.iter().map(|&form| self.forms.name(form)));
        self.phrase(key).map_or_else(|| self.forms.name(key).to_owned(), spelt)
    }

    /// Replaces `keys` with one for each token of `passage`. `matches` is scratch space.
    pub(super) fn join(&self, passage: &Passage, keys: &mut Vec<u32>, matches: &mut Vec<Match>) {
        keys.clear();
        keys.extend(passage.ids.iter().map(|&id| self.forms.of(id).unwrap_or(0)));
        matches.clear();
        for (start, &form) in keys.iter().enumerate() {
            let node = self.roots[form as usize];
            if node != NO_NODE {
                self.follow(node, start, keys, passage.breaks, matches);
            }
        }
        matches.sort_unstable_by_key(|found| (Reverse(found.length), found.start));
        for &Match { start, length, phrase } in &*matches {
            let own = &mut keys[start..start + length];
            if own.iter().all(|&key| (key as usize) < self.forms.len()) {
                own.fill(JOINED);
                own[0] = self.forms.len() as u32 + phrase;
            }
        }
    }

    /// Adds every phrase that starts at `start`, whose form leads to `node`.
    fn follow(&self, mut node: u32, start: usize, keys: &[u32], breaks: &[Break], matches: &mut Vec<Match>) {
        let mut has_paused = false;
        for at in (start + 1..keys.len()).take_while(|&at| breaks[at] != Break::FULL) {
            let Some(&next) = self.branches.get(&[node, keys[at]]) else { return };
            (node, has_paused) = (next, has_paused | breaks[at].pauses());
            let phrase = self.ends[node as usize].filter(|&phrase| !has_paused || self.list[phrase as usize].has_pause);
            matches.extend(phrase.map(|phrase| Match { start, length: at + 1 - start, phrase }));
        }
    }
}
