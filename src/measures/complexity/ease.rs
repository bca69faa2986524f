//! Flesch reading ease, with a jackknife interval.

use std::ops::Add;

use crate::counts::FEWEST_UNITS;
use crate::diagnostic::Diagnostic;
use crate::math::reading_ease;
use crate::measures::measure::Job;
use crate::passages::{self, Piece, Prosody};
use crate::random::Random;
use crate::uncertainty::{Basis, FOLDS, Interval, interval};

/// The least that stands in for a unit where a group has too few of those.
const WORDS_IN_A_RUN: u64 = 100;

#[derive(Clone, Copy)]
pub struct Ease {
    pub flesch: f64,
    pub interval: Option<Interval>,
    pub basis: Basis,
    pub counts: Prosody,
}

#[derive(Default)]
pub struct EaseScores {
    pub of_group: Vec<Option<Ease>>,
    /// The groups that have text and no score.
    pub not_english: Vec<usize>,
}

/// The words, sentences and syllables of a run of one unit's text.
#[derive(Clone, Copy)]
struct UnitRun {
    unit: u32,
    counts: Prosody,
}

pub fn of_groups(job: &Job) -> Result<EaseScores, Diagnostic> {
    let score = |counts: Prosody| reading_ease(counts.words as f64, counts.sentences as f64, counts.syllables as f64);
    let mut scores = EaseScores::default();
    for (group, runs) in runs_by_group(job)?.into_iter().enumerate() {
        let counts = sum(&runs);
        if runs.is_empty() || !counts.is_english() {
            scores.not_english.extend((!runs.is_empty()).then_some(group));
            scores.of_group.push(None);
            continue;
        }
        let (basis, folds) = match job.tables.resampling() {
            Some(resampling) => folds(runs, Random::new(resampling.seed, "ease", group)),
            None => (Basis::Nothing, Vec::new()),
        };
        let deletions = folds.into_iter().map(|fold| score(counts - fold)).collect();
        let flesch = score(counts);
        scores.of_group.push(Some(Ease { flesch, interval: interval(flesch, &[deletions]), basis, counts }));
    }
    Ok(scores)
}

fn runs_by_group(job: &Job) -> Result<Vec<Vec<UnitRun>>, Diagnostic> {
    let units = job.tables.resampling().map(|_| job.counted.divided.units()).transpose()?;
    let visit = |found: &mut Vec<(usize, UnitRun)>, piece: &Piece| {
        let unit = units.as_ref().map_or(0, |units| units.of(piece.corpus, piece.document));
        let runs = Prosody::of_runs(piece.text, WORDS_IN_A_RUN).into_iter().filter(|counts| counts.words > 0);
        found.extend(runs.map(|counts| (piece.bin, UnitRun { unit, counts })));
    };
    let all_text: Vec<_> = job.counted.table.division.portions.iter().collect();
    let mut runs = vec![Vec::new(); job.parts.all().len()];
    for (group, run) in passages::visit_text(&all_text, visit)?.into_iter().flatten() {
        runs[group].push(run);
    }
    Ok(runs)
}

fn sum(runs: &[UnitRun]) -> Prosody {
    runs.iter().map(|run| run.counts).fold(Prosody::default(), Prosody::add)
}

/// What the jackknife leaves out in turn: random sets of units, or else contiguous blocks of the text.
fn folds(mut runs: Vec<UnitRun>, mut random: Random) -> (Basis, Vec<Prosody>) {
    runs.sort_by_key(|run| run.unit);
    let mut units: Vec<&[UnitRun]> = runs.chunk_by(|a, b| a.unit == b.unit).collect();
    random.shuffle(&mut units);
    let (basis, items): (_, Vec<Prosody>) = if units.len() >= FEWEST_UNITS {
        (Basis::Units, units.into_iter().map(sum).collect())
    } else if runs.len() >= FEWEST_UNITS {
        (Basis::WithinTexts, runs.iter().map(|run| run.counts).collect())
    } else {
        (Basis::Nothing, Vec::new())
    };
    let mut folds = vec![Prosody::default(); items.len().min(FOLDS)];
    for (index, &item) in items.iter().enumerate() {
        let fold = index * folds.len() / items.len();
        folds[fold] = folds[fold] + item;
    }
    (basis, folds)
}
