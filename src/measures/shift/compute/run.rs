//! What a word shift computes for parts of each shape, and for their pages.

use std::sync::Arc;

use rayon::prelude::*;

use super::across::{AcrossParts, RequireDefined};
use super::options::ShiftOptions;
use super::pair::PairShift;
use super::pairings::Pairings;
use super::shifter::{Depth, Shifter};
use super::spread::{Extent, Matrix, NamedSpread};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::evidence::{AsFormula, AuditedTerm, Claim};
use crate::math::{Formula, Normalization};
use crate::measures::measure::Job;
use crate::measures::series::ValueSeries;
use crate::parts::{Page, PageContent, Pair, Parts, Shape};

/// A word shift's numbers for one page.
pub enum ShiftResult {
    Pair(Box<PairShift>),
    Spread(Box<NamedSpread>),
    Series(ValueSeries),
    Pairings(Pairings),
}

/// Those numbers, and the evidence that they ask for.
pub struct PageShift {
    pub result: ShiftResult,
    pub claim: Option<Claim>,
    pub audited: Vec<AuditedTerm>,
}

pub struct Shifts {
    pub whole: PageShift,
    /// For each of the parts' pages.
    pub pages: Vec<Option<PageShift>>,
}

impl From<ShiftResult> for PageShift {
    fn from(result: ShiftResult) -> Self {
        Self { result, claim: None, audited: Vec::new() }
    }
}

/// For a formula that any two texts have a value under.
pub fn always_defined(_: &[Pair]) -> Result<(), Diagnostic> {
    Ok(())
}

pub fn run(
    job: &Job,
    formula: Arc<dyn AsFormula>,
    options: ShiftOptions,
    require_defined: RequireDefined,
) -> Result<Shifts, Diagnostics> {
    let shifter = Shifter::new(job, formula.formula(), options)?;
    let on_pages = shifts_on_pages(job.parts, &shifter, require_defined)?;
    let across = AcrossParts { parts: job.parts, shifter: &shifter, require_defined, on_pages: &on_pages };
    let with_claim = |shift: PairShift, pair: &Pair| PageShift {
        claim: claim(job, &formula, &shift, pair),
        ..ShiftResult::Pair(Box::new(shift)).into()
    };
    let whole = match job.parts.shape {
        Shape::Pair => {
            require_defined(&[Parts::pair()])?;
            let shift = of_comparison(job, &shifter)?;
            PageShift { audited: audited_terms(job, &shifter, &shift), ..with_claim(shift, &Parts::pair()) }
        }
        Shape::Sequence | Shape::Set => of_many(job, &across)?.into(),
    };
    let without_pair = |page: &Page| result_without_pair(job, &shifter, page, &on_pages);
    let of_others: Vec<Option<ShiftResult>> = job.parts.pages.par_iter().map(without_pair).collect();
    let mut pages = Vec::new();
    for ((page, shift), other) in job.parts.pages.iter().zip(on_pages).zip(of_others) {
        let of_pair = shift.zip(page.pair()).map(|(shift, pair)| with_claim(shift, pair));
        pages.push(of_pair.or(other.map(PageShift::from)));
    }
    Ok(Shifts { whole, pages })
}

/// For a page that does not set two sides against each other.
fn result_without_pair(
    job: &Job,
    shifter: &Shifter,
    page: &Page,
    on_pages: &[Option<PairShift>],
) -> Option<ShiftResult> {
    match (&page.content, shifter.formula) {
        (PageContent::Pair(_), _) => None,
        (PageContent::Alone(group), _) => Pairings::of(*group, job.parts, on_pages).map(ShiftResult::Pairings),
        (PageContent::Among(parts), Formula::Jsd(jsd)) => {
            let spread = NamedSpread::of_terms(shifter, jsd, parts, Extent { bars: job.top(), rows: 0 });
            Some(ShiftResult::Spread(Box::new(spread)))
        }
        (PageContent::Among(_), Formula::Proportion | Formula::Entropy(_) | Formula::Kld(_) | Formula::Lexicon(_)) => {
            None
        }
    }
}

/// For each page, its pair's shift if it has one.
fn shifts_on_pages(
    parts: &Parts,
    shifter: &Shifter,
    require_defined: RequireDefined,
) -> Result<Vec<Option<PairShift>>, Diagnostic> {
    let pairs = parts.pages.pairs();
    require_defined(&pairs)?;
    let mut shifts = shifter.shifts(&pairs, Depth::Bars)?.into_iter();
    Ok(parts.pages.iter().map(|page| page.pair().and_then(|_| shifts.next().flatten())).collect())
}

fn of_comparison(job: &Job, shifter: &Shifter) -> Result<PairShift, Diagnostic> {
    let Some(mut shift) = shifter.shifts(&[Parts::pair()], Depth::Table(job.max_rows))?.remove(0) else {
        let problem = job.error("one side has no term that this measure counts");
        return Err(problem.hint("loosen the measure's options, or the steps of `text`"));
    };
    let wants_trajectory = job.settings.figure.normalization == Normalization::Trajectory;
    if wants_trajectory && !shift.sums.is_trajectory && shift.sums.scale > 0.0 {
        let problem = job.error("a `trajectory` divides by the total, and this total is 0");
        return Err(problem.hint("use `normalization: variation`"));
    }
    if let Some(bigrams) = &shifter.bigrams {
        shift.phrases = Some(bigrams.together(&job.counted.table, shift.shown())?);
    }
    Ok(shift)
}

/// An average has a value for each part by itself. A divergence needs another text, which the shape of the parts picks.
fn of_many(job: &Job, across: &AcrossParts) -> Result<ShiftResult, Diagnostic> {
    let is_sequence = job.parts.shape == Shape::Sequence;
    let series = match across.shifter.formula {
        Formula::Entropy(entropy) => across.entropies(entropy)?,
        Formula::Lexicon(scoring) => across.averages(scoring)?,
        Formula::Proportion | Formula::Kld(_) if is_sequence => across.steps(None)?,
        Formula::Proportion | Formula::Kld(_) => across.against_the_rest()?,
        Formula::Jsd(jsd) if job.parts.line_count() > 1 => across.gaps(jsd)?,
        Formula::Jsd(jsd) => {
            let mut spread = NamedSpread::of_all(across.shifter, jsd, Extent { bars: job.top(), rows: job.max_rows })?;
            if is_sequence {
                spread.steps = Some(across.steps(Some(jsd))?);
                spread.matrix = Some(Matrix::new(job.counted.parts(), jsd));
            }
            return Ok(ShiftResult::Spread(Box::new(spread)));
        }
    };
    Ok(ShiftResult::Series(series))
}

/// The pages of periods get intervals only.
fn claim(job: &Job, formula: &Arc<dyn AsFormula>, shift: &PairShift, pair: &Pair) -> Option<Claim> {
    if job.parts.shape == Shape::Sequence {
        return None;
    }
    let resampled = shift.resampled?;
    Some(Claim {
        counted: job.counted.clone(),
        pair: pair.clone(),
        formula: formula.clone(),
        basis: resampled.basis,
        units: resampled.units,
        has_difference: shift.sums.headline != 0.0,
    })
}

/// The term of each bar, with the table that it is from.
fn audited_terms(job: &Job, shifter: &Shifter, shift: &PairShift) -> Vec<AuditedTerm> {
    let mut audited = Vec::new();
    for named in shift.shown() {
        let counted = match &shifter.bigrams {
            Some(bigrams) if named.is_bigram() => &bigrams.counted,
            Some(_) | None => &job.counted,
        };
        audited.push(AuditedTerm { counted: counted.clone(), term: named.row.term });
    }
    audited
}
