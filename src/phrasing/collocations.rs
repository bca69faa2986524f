//! `multiwords: auto`: finds the runs of words that go together far more often than chance would have them.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::phrases::Phrase;
use super::pool::Pool;
use crate::counts::Words;
use crate::diagnostic::Diagnostic;
use crate::text::{self, TokenClass};

const LONGEST: usize = 5;
/// A larger pool is sampled, in evenly spaced runs of [`RUN`] tokens.
const SAMPLED_TOKENS: u64 = 3_000_000;
const RUN: u64 = 1024;
/// A phrase needs this many uses, and one in every [`RAREST`] tokens.
const FEWEST_USES: u32 = 5;
const RAREST: usize = 300_000;
/// Of normalised pointwise mutual information, wherever the phrase is cut in two.
const LEAST_ASSOCIATION: f64 = 0.5;
/// A run is only a piece of a longer one if this share of its uses go on with the same word.
const PIECE: f64 = 0.85;

/// In a sample, a place that no phrase may cross. Among the starts of runs, a run that is too rare.
const GAP: u32 = u32::MAX;

/// The collocations of `pool`. `forms` are its tokens in lower case, and none has one that is `barred`.
pub fn collocations(pool: &Pool, forms: &Words, barred: &FixedBitSet) -> Result<Vec<Phrase>, Diagnostic> {
    let sample = sample(pool, forms)?;
    let mut uses = vec![0; forms.len()];
    sample.iter().filter(|&&form| form != GAP).for_each(|&form| uses[form as usize] += 1);
    let tokens: u32 = uses.iter().sum();
    let runs = common_runs(&sample, &uses, forms, barred, FEWEST_USES.max(tokens / RAREST as u32));
    let stop_words = stop_words(&uses, forms);

    let mut pieces = HashSet::default();
    for (&run, &count) in runs.iter().filter(|(run, _)| run.len() > 2) {
        let last = run.len() - 1;
        for (piece, added) in [(&run[..last], run[last]), (&run[1..], run[0])] {
            if !stop_words[added as usize] && f64::from(count) >= PIECE * f64::from(runs[piece]) {
                pieces.insert(piece);
            }
        }
    }
    let share =
        |run: &[u32]| f64::from(if let [form] = run { uses[*form as usize] } else { runs[run] }) / f64::from(tokens);
    let is_phrase = |run: &&[u32]| {
        let association = |cut: usize| (share(run) / share(&run[..cut]) / share(&run[cut..])).ln() / -share(run).ln();
        run.len() <= LONGEST
            && [run[0], run[run.len() - 1]].iter().all(|&end| !stop_words[end as usize])
            && !pieces.contains(run)
            && (1..run.len()).all(|cut| association(cut) >= LEAST_ASSOCIATION)
            && run.iter().any(|&form| forms.name(form).contains(char::is_alphabetic))
    };
    let found: HashSet<&[u32]> = runs.keys().copied().filter(is_phrase).collect();
    // _Supreme Court justice_ would take uses from _Supreme Court_.
    let holds_another =
        |run: &[u32]| (2..run.len()).flat_map(|length| run.windows(length)).any(|part| found.contains(part));
    let mut phrases: Vec<&[u32]> = found.iter().copied().filter(|run| !holds_another(run)).collect();
    phrases.sort_unstable();
    Ok(phrases.into_iter().map(|run| Phrase::spaced(run.to_vec(), forms)).collect())
}

/// Forms in reading order, with a [`GAP`] at every pause.
fn sample(pool: &Pool, forms: &Words) -> Result<Vec<u32>, Diagnostic> {
    let stride = pool.most_tokens().div_ceil(SAMPLED_TOKENS).max(1);
    let samples = pool.fold(Vec::new, |sample, passage, range| {
        let positions = passage.position + range.start as u64..passage.position + range.end as u64;
        let first_run = (positions.start / RUN).next_multiple_of(stride);
        for start in (first_run * RUN..positions.end).step_by((stride * RUN) as usize) {
            for position in start.max(positions.start)..(start + RUN).min(positions.end) {
                let at = (position - passage.position) as usize;
                if passage.breaks[at].pauses() || stride > 1 && position == start {
                    sample.push(GAP);
                }
                sample.push(forms.of(passage.ids[at]).unwrap_or(GAP));
            }
        }
    })?;
    Ok(samples.concat())
}

/// Each run of several words that has `fewest` uses, up to one word more than [`LONGEST`]. A run can be common only if
/// both runs within it are, so few of the longer ones need counting.
fn common_runs<'a>(
    sample: &'a [u32],
    uses: &[u32],
    forms: &Words,
    barred: &FixedBitSet,
    fewest: u32,
) -> HashMap<&'a [u32], u32> {
    let is_word = |name: &str| {
        let kinds = [TokenClass::Hashtags, TokenClass::Mentions, TokenClass::Emoji];
        name.contains(char::is_alphanumeric) && kinds.iter().all(|kind| !kind.holds(name))
    };
    let is_common: Vec<bool> = (0..)
        .zip(uses)
        .map(|(form, &uses)| uses >= fewest && !barred.contains(form as usize) && is_word(forms.name(form)))
        .collect();
    // For each place, the number of the common run of the current length that starts there.
    let mut starts: Vec<u32> =
        sample.iter().map(|&form| if is_common.get(form as usize) == Some(&true) { form } else { GAP }).collect();
    let mut runs = HashMap::default();
    for length in 2..=LONGEST + 1 {
        let pairs = starts.windows(2).zip(0u32..).filter(|(pair, _)| pair[0] != GAP && pair[1] != GAP);
        let mut candidates: Vec<(u64, u32)> =
            pairs.map(|(pair, at)| (u64::from(pair[0]) << 32 | u64::from(pair[1]), at)).collect();
        candidates.par_sort_unstable_by_key(|&(pair, _)| pair);
        starts.fill(GAP);
        for same in candidates.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() >= fewest as usize) {
            same.iter().for_each(|&(_, at)| starts[at as usize] = runs.len() as u32);
            runs.insert(&sample[same[0].1 as usize..][..length], same.len() as u32);
        }
    }
    runs
}

/// The forms on whichever language's stop list covers most of the text.
fn stop_words(uses: &[u32], forms: &Words) -> FixedBitSet {
    let of_language = |name| {
        let mut listed = FixedBitSet::with_capacity(forms.len());
        listed.extend(text::stop_list(name).iter().filter_map(|word| forms.find(word)).map(|form| form as usize));
        listed
    };
    // Hinglish's list has most common English words, and would always win.
    let lists = text::stop_list_names().filter(|&name| name != "hinglish").map(of_language);
    lists.max_by_key(|listed| listed.ones().map(|form| uses[form]).sum::<u32>()).unwrap_or_default()
}
