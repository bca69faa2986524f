//! `drop: [names]`: finds the words and phrases that nearly always have a capital in mid-sentence.

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::phrases::{JOINED, Phrases};
use super::pool::Pool;
use crate::diagnostic::Diagnostic;
use crate::strings::Strings;
use crate::text::TokenClass;

/// A name has a capital in this share of its uses in mid-sentence.
pub const NAME_SHARE: f64 = 0.9;

/// Whether a word in lower case has its capital by grammar, as _I_ and _I'm_ do.
pub fn is_always_capitalised(word: &str) -> bool {
    word == "i" || word.starts_with("i'") || word.starts_with("i’")
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Small,
    Capital,
    AllCapitals,
}

impl Case {
    fn of(token: &str) -> Self {
        match TokenClass::Capitalized.holds(token) {
            false => Self::Small,
            true if token.len() > 1 && !token.contains(char::is_lowercase) => Self::AllCapitals,
            true => Self::Capital,
        }
    }
}

/// The keys that are names in `pool`. A word shares its evidence with its possessive.
pub fn names(pool: &Pool, phrases: &Phrases, tokens: &Strings) -> Result<FixedBitSet, Diagnostic> {
    let cases: Vec<Case> = (0..tokens.len() as u32).into_par_iter().map(|id| Case::of(tokens.get(id))).collect();
    // For each key, its uses in mid-sentence without a capital and with one.
    let start = || (vec![[0u64; 2]; phrases.keys()], Vec::new(), Vec::new());
    let found = pool.fold(start, |(uses, keys, matches), passage, range| {
        phrases.join(passage, keys, matches);
        let case = |at: usize| passage.ids.get(at).map_or(Case::Small, |&id| cases[id as usize]);
        for at in range.filter(|&at| keys[at] != JOINED && !passage.breaks[at].opens()) {
            let last = at + phrases.phrase(keys[at]).map_or(0, |phrase| phrase.forms.len() - 1);
            let is_shouted = case(at) == Case::AllCapitals && [at - 1, at + 1].map(case).contains(&Case::AllCapitals);
            if !is_shouted {
                uses[keys[at] as usize][usize::from(case(at) != Case::Small && case(last) != Case::Small)] += 1;
            }
        }
    })?;
    let plain = |key: usize| {
        let name = (key < phrases.forms.len()).then(|| phrases.forms.name(key as u32))?;
        phrases.forms.find(name.strip_suffix("'s")?).map(|form| form as usize)
    };
    let owners: Vec<usize> = (0..phrases.keys()).into_par_iter().map(|key| plain(key).unwrap_or(key)).collect();
    let mut all = vec![[0; 2]; phrases.keys()];
    for (&owner, own) in found.iter().flat_map(|(uses, ..)| owners.iter().zip(uses)) {
        all[owner] = [all[owner][0] + own[0], all[owner][1] + own[1]];
    }
    let is_name = |&key: &usize| {
        let [small, capital] = all[owners[key]].map(|uses| uses as f64);
        capital > 0.0 && capital >= NAME_SHARE * (small + capital) && !is_always_capitalised(&phrases.name(key as u32))
    };
    let mut names = FixedBitSet::with_capacity(phrases.keys());
    names.extend((0..phrases.keys()).filter(is_name));
    Ok(names)
}
