//! Makes the opaque names of a count table.
//!
//! No name is a digest of its term, which a guess could be checked against. Ids are shuffled numbers, and the seed
//! comes from all the terms together, so that their alphabetical order cannot be had back either.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use crate::counts::{OpaqueName, Selected, Terms, spelling_rules};
use crate::random::Random;
use crate::settings::TextSettings;
use crate::text::{Lemmatizer, Rules, TokenClass};

/// Each of the `withheld` terms of `corpora`, with a name that `readers` treat as they would its spelling.
pub fn opaque_names(
    terms: &Terms,
    withheld: &FixedBitSet,
    corpora: &[Selected],
    readers: &[(&TextSettings, Lemmatizer)],
) -> Vec<(u32, String)> {
    let spellings: Vec<Cow<str>> = withheld.ones().map(|term| terms.name(term as u32)).collect();
    let mut all = blake3::Hasher::new();
    spellings.iter().for_each(|spelling| _ = all.update(spelling.as_bytes()).update(b"\n"));
    let mut numbers: Vec<u64> = (0..spellings.len() as u64).collect();
    Random::new(first_number(&all.finalize()), "opaque names", 0).shuffle(&mut numbers);
    let width = spellings.len().max(1).ilog(26) + 1;
    let ids: Vec<String> = numbers.into_iter().map(|number| letters(number, width)).collect();

    let series = series(corpora, spellings.len());
    let name = |(spelling, id): (&Cow<str>, _)| {
        let classes = TokenClass::ALL.into_iter().filter(|class| terms.n == 1 && class.holds(spelling));
        OpaqueName { series: &series, id, traits: classes.map(|class| class.name().into()).collect() }
    };
    let mut names: Vec<OpaqueName> = spellings.iter().zip(ids.iter().map(String::as_str)).map(name).collect();
    for (text, lemmas) in readers {
        let words = &text.words;
        let rules = Rules {
            kept: &words.kept,
            lemmas: lemmas.clone(),
            ..spelling_rules(words.lowercase, words.casing, words.stem)
        };
        let (word_of, mut firsts) = (rules.compile(), HashMap::default());
        for (spelling, name) in spellings.iter().zip(&mut names) {
            let first = *firsts.entry(word_of(spelling).unwrap_or_default()).or_insert(name.id);
            if first != name.id && !name.traits.contains(&OpaqueName::merging(&rules, first)) {
                name.traits.push(OpaqueName::merging(&rules, first));
            }
        }
    }
    withheld.ones().zip(names).map(|(term, name)| (term as u32, name.to_string())).collect()
}

/// What tells these names from those of any other count: a digest of the files, of which documents were taken from
/// them, and of how many terms are withheld.
fn series(corpora: &[Selected], terms: usize) -> String {
    let of_tape = |corpus: &Selected| {
        let (tape, mut documents, mut tokens) =
            (&corpus.selection.tape, FixedBitSet::new(), corpus.selection.tokens.clone());
        for other in corpora.iter().map(|other| &other.selection).filter(|other| other.tape.has_documents_of(tape)) {
            documents.union_with(&other.documents);
            tokens = tokens.start.min(other.tokens.start)..tokens.end.max(other.tokens.end);
        }
        let mut hasher = blake3::Hasher::new();
        tape.digests.iter().for_each(|digest| _ = hasher.update(digest.as_bytes()));
        hasher.update(bytemuck::cast_slice(documents.as_slice()));
        hasher.update(bytemuck::cast_slice(&[tokens.start, tokens.end, terms as u64]));
        *hasher.finalize().as_bytes()
    };
    let mut digests: Vec<[u8; 32]> = corpora.iter().map(of_tape).collect();
    digests.sort_unstable();
    digests.dedup();
    letters(first_number(&blake3::hash(digests.as_flattened())), 10)
}

fn first_number(digest: &blake3::Hash) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| digest.as_bytes()[index]))
}

/// The last `width` digits of `number` in base 26. Decimal digits could pass for a telephone number.
fn letters(number: u64, width: u32) -> String {
    (0..width).rev().map(|place| char::from(b'a' + (number / 26u64.pow(place) % 26) as u8)).collect()
}
