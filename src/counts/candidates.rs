//! Chooses, from a source's first rows, the columns that go onto its tape because one of them may be the unit.

use foldhash::HashMap;

use super::label_kind::LabelKind;
use super::unit_names::{DEFAULT_UNIT_FIELDS, UsualName};
use crate::corpus::{SampledField, Source};

const MOST_CANDIDATES: usize = 16;

/// Above this, candidates may take only [`MOST_BYTES_A_DOCUMENT`], which is enough for three with few values.
const LARGE_INPUT_BYTES: u64 = 64_000_000;
const MOST_BYTES_A_DOCUMENT: usize = 12;

/// What a column takes on a tape for each document, and for each distinct value of a block besides its text.
const CODE_BYTES: usize = 4;
const VALUE_BYTES: usize = 8;

/// How a field's first values are spread, from the likeliest for a unit to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spread {
    /// Several values, that come in runs or of which none is common.
    Even,
    /// One value, as at the top of a file that is sorted by it.
    Constant,
    /// A common value that alternates with others, as in a field of languages.
    Lopsided,
    /// Mostly blank, or too few to show a repeat.
    Unknown,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Named(UsualName),
    Other(LabelKind, Spread),
}

struct Candidate {
    key: String,
    rank: Rank,
    bytes_a_document: usize,
}

/// The keys of the candidates, in order. Those that are `read` anyway cost nothing.
pub fn unit_candidates(source: &Source, read: &[String]) -> Vec<String> {
    let mut all: Vec<Candidate> = source.sample().iter().filter_map(Candidate::new).collect();
    let has_default = DEFAULT_UNIT_FIELDS.iter().any(|field| source.has_field(field));
    let is_named = |candidate: &Candidate| matches!(candidate.rank, Rank::Named(_));
    if has_default || all.iter().any(is_named) {
        all.retain(|candidate| !matches!(candidate.rank, Rank::Other(LabelKind::Number, _)));
    }
    // Standard input is only ever counted, and that takes a unit by its name alone.
    all.retain(|candidate| is_named(candidate) || !source.is_stdin());
    all.sort_by(|a, b| a.rank.cmp(&b.rank));
    let (free, mut chosen): (Vec<_>, Vec<_>) = all.into_iter().partition(|candidate| read.contains(&candidate.key));
    if source.files.iter().map(|file| file.bytes).sum::<u64>() > LARGE_INPUT_BYTES {
        chosen = within_budget(chosen, has_default || free.iter().any(is_named));
    }
    chosen.truncate(MOST_CANDIDATES);
    // The order is part of the cache's key, so it must not follow the sample.
    let mut keys: Vec<String> = free.into_iter().chain(chosen).map(|candidate| candidate.key).collect();
    keys.sort();
    keys
}

/// The first of `ranked` that fit. Unless the tape `has_author` already, one likely field may be too large to fit,
/// as that of 100,000 authors in random order is.
fn within_budget(mut ranked: Vec<Candidate>, has_author: bool) -> Vec<Candidate> {
    let (mut left, mut may_exceed) = (MOST_BYTES_A_DOCUMENT, !has_author);
    ranked.retain(|candidate| {
        let is_likely = matches!(candidate.rank, Rank::Named(_) | Rank::Other(_, Spread::Even));
        let fits = candidate.bytes_a_document <= left;
        let is_taken = fits || may_exceed && is_likely && left > 0;
        if is_taken {
            left = left.saturating_sub(candidate.bytes_a_document);
            may_exceed &= fits && !matches!(candidate.rank, Rank::Named(_));
        }
        is_taken
    });
    ranked
}

impl Candidate {
    fn new(SampledField { key, values }: &SampledField) -> Option<Self> {
        let filled: Vec<&str> = values.iter().filter(|value| !value.is_empty()).collect();
        let mut uses = HashMap::<&str, usize>::default();
        let mut distinct = Vec::new();
        for &value in &filled {
            let uses = uses.entry(value).or_default();
            distinct.extend((*uses == 0).then_some(value));
            *uses += 1;
        }
        let rank = match UsualName::of(key) {
            Some(name) => Rank::Named(name),
            None if is_id(filled.len(), distinct.len()) || is_free_text(&distinct) => return None,
            None => {
                Rank::Other(LabelKind::of(key, distinct.iter().copied())?, Spread::of(&filled, &uses, values.len()))
            }
        };
        let value_bytes: usize = distinct.iter().map(|value| value.len() + VALUE_BYTES).sum();
        // A field of which nothing was seen may hold anything.
        let bytes_a_document = if filled.is_empty() { usize::MAX } else { CODE_BYTES + value_bytes / values.len() };
        Some(Self { key: key.clone(), rank, bytes_a_document })
    }
}

/// Among 4,000 rows by 100,000 authors, 80 repeat an author. A few hundred rows may well show no repeat.
fn is_id(filled: usize, distinct: usize) -> bool {
    filled >= 1000 && filled - distinct <= filled / 1000
}

fn is_free_text(distinct: &[&str]) -> bool {
    let is_long = |value: &&&str| value.len() > 100 || value.split(' ').count() > 10;
    2 * distinct.iter().filter(is_long).count() > distinct.len()
}

impl Spread {
    fn of(filled: &[&str], uses: &HashMap<&str, usize>, documents: usize) -> Self {
        let runs = filled.chunk_by(|a, b| a == b).count();
        let commonest = uses.values().copied().max().unwrap_or(0);
        if commonest < 2 || 2 * filled.len() < documents {
            Self::Unknown
        } else if uses.len() == 1 {
            Self::Constant
        } else if runs > uses.len() && 3 * commonest > filled.len() {
            Self::Lopsided
        } else {
            Self::Even
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::SAMPLED_DOCUMENTS;

    fn candidate(key: &str, value: impl Fn(u64) -> String) -> Option<Candidate> {
        Candidate::new(&SampledField { key: key.into(), values: (0..SAMPLED_DOCUMENTS as u64).map(value).collect() })
    }

    fn one_of(count: u64) -> impl Fn(u64) -> String {
        move |row| format!("name{}", xxhash_rust::xxh3::xxh3_64(&row.to_le_bytes()) % count)
    }

    #[test]
    fn ids_dates_and_free_text_are_no_candidates() {
        assert!(candidate("post", |row| format!("p{row}")).is_none());
        assert!(candidate("sent", |row| format!("2020-01-{:02}", row % 28 + 1)).is_none());
        assert!(candidate("bio", |row| format!("{} {}", "word ".repeat(12), row % 20)).is_none());
    }

    #[test]
    fn a_large_input_has_three_small_candidates_or_one_large() {
        let kept = |counts: &[u64], has_author| -> Vec<String> {
            let mut all: Vec<_> =
                counts.iter().flat_map(|&count| candidate(&count.to_string(), one_of(count))).collect();
            all.sort_by(|a, b| a.rank.cmp(&b.rank));
            within_budget(all, has_author).into_iter().map(|candidate| candidate.key).collect()
        };
        assert_eq!(kept(&[2, 1, 20, 30], false), ["20", "30", "1"]);
        assert_eq!(kept(&[2, 20, 100_000, 90_000], false), ["20", "100000"]);
        assert_eq!(kept(&[2, 20, 100_000], true), ["20", "2"]);
    }
}
