//! The five word shifts with their options, and the formula that each comes to.

use super::lexicon::LARGEST_SCORE;
use super::{Error, Lexicon};
use crate::math::{Entropy, Formula, Jsd, Kld, Missing, Reference, Scoring, Weights};

/// What a shift explains. Logarithms are to base 2.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Measure<'a> {
    /// The change in each term's share. The total is always 0.
    Proportion,
    /// The change in entropy.
    Entropy {
        /// Above 0, up to 100. 1 gives Shannon's entropy, and any other value Tsallis's.
        alpha: f64,
        /// The score that divides surprising terms from unsurprising ones.
        reference: Reference,
    },
    /// The Kullback–Leibler divergence of the second table from the first.
    Kld(Unseen),
    /// The Jensen–Shannon divergence.
    Jsd {
        /// As for entropy.
        alpha: f64,
        /// The two tables' parts in the mixture, as any two numbers above 0.
        weights: [f64; 2],
    },
    /// The change in average score.
    Lexicon(&'a Lexicon),
    /// The same, with a lexicon for each table. They must have the same reference, and the first's stop windows apply.
    /// A term that only one of them scores has that score on both sides.
    Lexicons(&'a Lexicon, &'a Lexicon),
}

/// What the KLD does about terms that only the second table has, which would make it infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unseen {
    /// Fails with [`Error::Unseen`].
    Error,
    /// Leaves them out, and takes shares of the rest.
    Drop,
    /// Adds this number, which is above 0, on both sides to the count of every term that either has.
    Smooth(f64),
}

fn require(holds: bool, rule: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Option(rule)) }
}

fn is_positive(number: f64) -> bool {
    number > 0.0 && number.is_finite()
}

fn entropy(alpha: f64) -> Result<Entropy, Error> {
    require(alpha > 0.0 && alpha <= 100.0, "`alpha` must be above 0, and at most 100")?;
    Ok(Entropy { alpha, ..Entropy::default() })
}

impl<'a> Measure<'a> {
    /// Shannon's entropy with a reference of 0, which is the command's `entropy`.
    pub const ENTROPY: Self = Self::Entropy { alpha: 1.0, reference: Reference::Score(0.0) };
    /// The ordinary divergence with equal weights, which is the command's `jsd`.
    pub const JSD: Self = Self::Jsd { alpha: 1.0, weights: [1.0, 1.0] };

    fn lexicons(self) -> Option<[&'a Lexicon; 2]> {
        match self {
            Self::Lexicon(lexicon) => Some([lexicon; 2]),
            Self::Lexicons(first, second) => Some([first, second]),
            _ => None,
        }
    }

    pub(super) fn reference(self) -> Result<Reference, Error> {
        let reference = match self {
            Self::Entropy { reference, .. } => reference,
            _ => self.lexicons().map_or(Reference::Score(0.0), |[first, _]| first.reference),
        };
        if let Reference::Score(score) = reference {
            require(score.abs() <= LARGEST_SCORE, "`reference` must be a number within ±1e100")?;
        }
        let agree = self.lexicons().is_none_or(|[_, second]| second.reference == reference);
        require(agree, "two lexicons must have the same `reference`, or they are on different scales")?;
        Ok(reference)
    }

    /// The scores of `terms`, which are none unless it has a lexicon.
    pub(super) fn scoring(self, terms: &[&str]) -> Result<Scoring, Error> {
        let Some(lexicons) = self.lexicons() else { return Ok(Scoring::default()) };
        let windows = &lexicons[0].stop_windows;
        require(windows.iter().all(|[low, high]| low <= high), "a stop window must be two numbers, the lower first")?;
        let lookup = |term: u32| lexicons.map(|lexicon| lexicon.score(terms[term as usize]));
        Ok(Scoring::new(terms.len(), lookup, windows, Missing::Borrow))
    }

    pub(super) fn formula(self, scoring: &Scoring) -> Result<Formula<'_>, Error> {
        Ok(match self {
            Self::Proportion => Formula::Proportion,
            Self::Entropy { alpha, .. } => Formula::Entropy(entropy(alpha)?),
            Self::Kld(unseen) => {
                let smoothing = if let Unseen::Smooth(added) = unseen { Some(added) } else { None };
                require(smoothing.is_none_or(is_positive), "`Unseen::Smooth` must have a number above 0")?;
                Formula::Kld(Kld { base: 2.0, drop_unseen: unseen == Unseen::Drop, smoothing })
            }
            Self::Jsd { alpha, weights } => {
                let sum = weights[0] + weights[1];
                let parts = weights.map(|weight| weight / sum);
                require(sum > 0.0 && parts.into_iter().all(is_positive), "`weights` must be two numbers above 0")?;
                Formula::Jsd(Jsd { entropy: entropy(alpha)?, weights: Weights::Given(parts) })
            }
            Self::Lexicon(_) | Self::Lexicons(..) => Formula::Lexicon(scoring),
        })
    }
}
