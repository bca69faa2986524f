//! Flesch reading ease, with a jackknife interval.

use std::ops::Add;

use crate::counts::FEWEST_UNITS;
use crate::diagnostic::Diagnostic;
use crate::math::reading_ease;
use crate::measures::measure::Job;
use crate::measures::series::Standing;
use crate::passages::{self, Piece, Prosody};
use crate::uncertainty::{Basis, Dependence, FOLDS, FoldSum, Folds, Interval, Replicated, averages_differ};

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
    pub standing: Standing,
}

/// The words, sentences and syllables of a run of one unit's text.
#[derive(Clone, Copy)]
struct UnitRun {
    unit: u32,
    counts: Prosody,
}

fn score(counts: Prosody) -> f64 {
    reading_ease(counts.words as f64, counts.sentences as f64, counts.syllables as f64)
}

pub fn of_groups(job: &Job) -> Result<EaseScores, Diagnostic> {
    let (dealt, slight) = (job.tables.dealt(&job.counted.divided)?, job.parts.slight());
    let (mut scores, mut judged, mut by_units) = (EaseScores::default(), Vec::new(), Vec::new());
    for (group, runs) in runs_by_group(job)?.into_iter().enumerate() {
        let counts = sum(&runs);
        if runs.is_empty() || !counts.is_english() {
            scores.not_english.extend((!runs.is_empty()).then_some(group));
            scores.of_group.push(None);
            judged.push(None);
            continue;
        }
        let (basis, folds) = dealt.as_ref().map_or((Basis::Nothing, Vec::new()), |dealt| folds(&runs, dealt, group));
        let (flesch, filled) = (score(counts), folds.iter().enumerate().filter(|(_, fold)| fold.words > 0));
        let changes = filled.map(|(index, &fold)| (index, score(counts - fold) - flesch)).collect();
        let mut replicated = Replicated { value: flesch, changes };
        scores.of_group.push(Some(Ease { flesch, interval: replicated.interval(), basis, counts }));
        if basis == Basis::Units {
            by_units.push(folds)
        } else {
            replicated.changes.clear()
        }
        judged.push((!slight[group]).then_some(replicated));
    }
    let testable = dealt.as_ref().filter(|dealt| dealt.testable(&job.parts.by_line()).is_some());
    let p_value =
        testable.and(job.tables.resampling()).and_then(|resampling| averages_differ(&[linear(&by_units)], resampling));
    let dependence = dealt.map_or(Dependence::Joint, |dealt| dealt.dependence);
    Ok(EaseScores { standing: Standing::new(judged, p_value, dependence), ..scores })
}

/// Each fold of each group as a sum over its words, whose average follows the score near that of all `groups`.
fn linear(groups: &[Vec<Prosody>]) -> Vec<Vec<FoldSum>> {
    let all = groups.iter().flatten().copied().fold(Prosody::default(), Prosody::add);
    let [words, sentences, syllables] = [all.words, all.sentences, all.syllables].map(|count| count as f64);
    let slope = |more: [f64; 2]| reading_ease(words, sentences + more[0], syllables + more[1]) - score(all);
    let [per_sentence, per_syllable] = [[1.0, 0.0], [0.0, 1.0]].map(|more| words * slope(more));
    let sum = |own: &Prosody| FoldSum {
        sum: per_sentence * own.sentences as f64 + per_syllable * own.syllables as f64,
        size: own.words as f64,
    };
    groups.iter().map(|folds| folds.iter().map(sum).collect()).collect()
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

/// What the jackknife leaves out of a `group` in turn: the folds of its units, or else contiguous blocks of its text.
fn folds(runs: &[UnitRun], dealt: &Folds, group: usize) -> (Basis, Vec<Prosody>) {
    let is_by_units = dealt.bases[group] == Basis::Units;
    if !is_by_units && runs.len() < FEWEST_UNITS {
        return (Basis::Nothing, Vec::new());
    }
    let mut folds = vec![Prosody::default(); FOLDS];
    for (index, run) in runs.iter().enumerate() {
        let fold = if is_by_units { dealt.of_unit[run.unit as usize].into() } else { index * FOLDS / runs.len() };
        folds[fold] = folds[fold] + run.counts;
    }
    (if is_by_units { Basis::Units } else { Basis::WithinTexts }, folds)
}
