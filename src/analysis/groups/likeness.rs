//! `similarity`: every pair of groups or each one's nearest, their tree, and what two of them share.
//!
//! Only groups with text take part. They are the *members*, numbered among themselves.

use rayon::prelude::*;

use super::bench::{Job, Odds, Results};
use super::report::{Bond, GroupResult, Kinship, Likeness, MOST_IN_MATRIX, NEAREST, Resemblance, SharedTerm, Tree};
use crate::analysis::pages::Planned;
use crate::analysis::{PublicTerms, Warning};
use crate::counts::Counts;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::{Metric, Weighting};
use crate::measure::{Entropy, Geometry, Jsd, Ranking, TfIdf, Vectors, Weights, ranked};
use crate::passages::{self, Piece};
use crate::wording::{self, counted};

/// The most groups for the metrics that have to measure every pair.
const MOST_WITHOUT_BOUNDS: usize = 2000;
/// The most characters that edit distance takes of one group, and of all together.
const MOST_CHARACTERS: [usize; 2] = [5000, 150_000];
const SHARED_TERMS: usize = 20;

enum Space<'a> {
    Vectors(Vectors<'a>),
    Rankings(Vec<Ranking>),
    Texts(Vec<String>),
}

struct Gauge<'a> {
    metric: Metric,
    terms: &'a PublicTerms,
    members: Vec<usize>,
    counts: Vec<&'a Counts>,
    space: Space<'a>,
    /// For the metrics whose own parts would name only the commonest words, or none.
    odds: Option<Odds>,
}

pub fn measure(
    job: &Job,
    metric: Metric,
    weighting: Option<Weighting>,
    planned: &[Planned],
    warnings: &mut Vec<Warning>,
) -> Result<Results, Diagnostics> {
    let bins = &job.table().bins;
    let weighted: Option<Vec<Counts>> = (weighting == Some(Weighting::TfIdf)).then(|| {
        let rarity = TfIdf::default().over(bins);
        bins.par_iter().map(|own| own.terms.iter().copied().zip(rarity.weights(own)).collect()).collect()
    });
    let gauge = Gauge::new(job, metric, weighted.as_ref().unwrap_or(bins))?;
    if gauge.members.len() == 2 {
        warnings.extend(
            foregone(metric, weighting)
                .map(|problem| Warning { code: "two-groups", problem: problem.at(&job.measure.place) }),
        );
    }
    let (lists, tree) = gauge.nearest();
    let closest =
        (0..lists.len()).min_by(|&a, &b| gauge.remoteness(lists[a][0].1).total_cmp(&gauge.remoteness(lists[b][0].1)));
    let closest = closest.map_or([0, 1], |member| [member, lists[member][0].0]);
    let named =
        |list: &[(usize, f64)]| list.iter().map(|&(other, value)| (gauge.members[other], value)).collect::<Vec<_>>();
    let of_page = |planned: &Planned| {
        let member = |group: usize| gauge.members.binary_search(&group).ok();
        let own = planned.focus().and_then(member);
        let rivals = planned.two_bins().and_then(|[first, second]| Some([member(second)?, member(first)?]));
        let pair = rivals.or(own.map(|own| [own, lists[own][0].0]))?;
        let nearest = own.map(|own| named(&lists[own][..lists[own].len().min(NEAREST)])).unwrap_or_default();
        Some(GroupResult::Kinship(Kinship { nearest, resemblance: gauge.resemblance(pair) }))
    };
    let mut nearest = vec![Vec::new(); bins.len()];
    gauge.members.iter().zip(&lists).for_each(|(&group, list)| nearest[group] = named(list));
    let whole = GroupResult::Likeness(Likeness {
        nearest,
        tree,
        closest: gauge.resemblance(closest),
        max_rows: job.bench.max_rows(),
    });
    Ok((whole, planned.par_iter().map(of_page).collect()))
}

/// What is wrong with a metric whose value for two groups does not depend on their text.
fn foregone(metric: Metric, weighting: Option<Weighting>) -> Option<Diagnostic> {
    match (metric, weighting) {
        (Metric::Cosine | Metric::InnerProduct, Some(Weighting::TfIdf)) => Some(
            Diagnostic::new("with two groups, tf-idf gives every shared term a weight of 0, so their similarity is 0")
                .hint("use `weighting: count`"),
        ),
        (Metric::Spearman, _) => Some(
            Diagnostic::new("with two groups, each one's log-odds mirror the other's, so their correlation is −1")
                .hint("use `metric: jsd`"),
        ),
        _ => None,
    }
}

impl<'a> Gauge<'a> {
    fn new(job: &'a Job, metric: Metric, weights: &'a [Counts]) -> Result<Self, Diagnostics> {
        let bins = &job.table().bins;
        let members: Vec<usize> = (0..bins.len()).filter(|&group| !bins[group].is_empty()).collect();
        let counts: Vec<&Counts> = members.iter().map(|&group| &bins[group]).collect();
        if matches!(metric, Metric::Spearman | Metric::Levenshtein) && members.len() > MOST_WITHOUT_BOUNDS {
            let (groups, limit) = (counted(members.len() as f64, "group"), wording::plain(MOST_WITHOUT_BOUNDS as f64));
            let problem =
                Diagnostic::new(format!("this metric measures every pair, and {groups} are over its limit of {limit}"));
            return Err(problem.at(&job.measure.place).hint("use `metric: cosine` or `jsd`, or fewer groups").into());
        }
        let has_odds = metric == Metric::Spearman || metric == Metric::Jsd && members.len() > 2;
        let odds = has_odds.then(|| job.odds()).transpose()?;
        let vectors =
            |geometry| Space::Vectors(Vectors::new(geometry, members.iter().map(|&group| &weights[group]).collect()));
        let space = match (metric, &odds) {
            (Metric::Spearman, Some(Odds { prior, term_classes })) => {
                Space::Rankings(counts.par_iter().map(|own| Ranking::new(own, term_classes, prior)).collect())
            }
            (Metric::Levenshtein, _) => Space::Texts(short_texts(job, &members)?),
            (Metric::Cosine, _) => vectors(Geometry::Cosine),
            (Metric::InnerProduct, _) => vectors(Geometry::InnerProduct),
            (Metric::Euclidean, _) => vectors(Geometry::Euclidean),
            _ => vectors(Geometry::Divergence),
        };
        Ok(Self { metric, terms: &job.terms, members, counts, space, odds })
    }

    fn between(&self, [first, second]: [usize; 2]) -> f64 {
        match &self.space {
            Space::Vectors(vectors) => vectors.between([first, second]),
            Space::Rankings(rankings) => rankings[first].correlation(&rankings[second]),
            Space::Texts(texts) => strsim::levenshtein(&texts[first], &texts[second]) as f64,
        }
    }

    fn remoteness(&self, value: f64) -> f64 {
        if self.metric.is_similarity() { 0.0 - value } else { value }
    }

    /// For each member, its value with each earlier one.
    fn triangle(&self) -> Vec<Vec<f64>> {
        if self.metric == Metric::Jsd {
            let rows = Jsd { entropy: Entropy::default(), weights: Weights::Equal }.pairwise(&self.counts);
            return rows.into_iter().map(|row| row.into_iter().flatten().collect()).collect();
        }
        let row = |this: usize| (0..this).map(|other| self.between([this, other])).collect();
        (0..self.members.len()).into_par_iter().with_max_len(1).map(row).collect()
    }

    /// Each member's neighbours, nearest first, and the tree if that is all of them.
    fn nearest(&self) -> (Vec<Vec<(usize, f64)>>, Option<Tree>) {
        let count = self.members.len();
        if let (Space::Vectors(vectors), true) = (&self.space, count > MOST_IN_MATRIX) {
            return (vectors.nearest(NEAREST), None);
        }
        let triangle = self.triangle();
        let list = |this: usize| {
            let others = (0..count).filter(|&other| other != this);
            let mut list: Vec<_> = others.map(|other| (other, triangle[this.max(other)][this.min(other)])).collect();
            list.sort_by(|a, b| self.remoteness(a.1).total_cmp(&self.remoteness(b.1)));
            list[..if count > MOST_IN_MATRIX { NEAREST } else { count - 1 }].to_vec()
        };
        ((0..count).into_par_iter().map(list).collect(), (count <= MOST_IN_MATRIX).then(|| self.tree(&triangle)))
    }

    /// Complete linkage. A similarity becomes a distance by its shortfall from 1, or from the largest inner product.
    fn tree(&self, triangle: &[Vec<f64>]) -> Tree {
        let ceiling = match self.metric {
            Metric::InnerProduct => triangle.iter().flatten().copied().fold(0.0, f64::max),
            metric => f64::from(metric.is_similarity()),
        };
        let count = triangle.len();
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| triangle[second][first]));
        let mut distances: Vec<f64> = pairs.map(|value| ceiling + self.remoteness(value)).collect();
        let linkage = kodama::linkage(&mut distances, count, kodama::Method::Complete);
        let merges = linkage.steps().iter().map(|step| ([step.cluster1, step.cluster2], step.dissimilarity));
        Tree { leaves: self.members.clone(), merges: merges.collect() }
    }

    fn resemblance(&self, pair: [usize; 2]) -> Resemblance {
        let (counts, mut parts) = (pair.map(|member| self.counts[member]), Vec::new());
        if let Some(odds) = &self.odds {
            let [first, second]: [Counts; 2] =
                counts.map(|own| own.terms.iter().copied().zip(odds.z_scores(own)).collect());
            parts.extend(first.join(&second).map(|(term, z)| (term, z[0].min(z[1]))).filter(|&(_, z)| z > 0.0));
        } else if let Space::Vectors(vectors) = &self.space {
            vectors.shared(pair, |term, part| parts.push((term, part)));
        }
        parts.retain(|&(term, _)| !self.terms.is_withheld(term));
        let shared = |index: usize| {
            let (term, value) = parts[index];
            SharedTerm { term, counts: counts.map(|own| own.get(term)), value }
        };
        Resemblance {
            pair: pair.map(|member| self.members[member]),
            value: self.between(pair),
            bond: if self.odds.is_some() { Bond::Favoured } else { Bond::Part },
            terms: ranked(parts.iter().map(|&(_, value)| value), SHARED_TERMS).into_iter().map(shared).collect(),
        }
    }
}

/// Each member's documents as they are written, joined by spaces. Fails unless they are short.
fn short_texts(job: &Job, members: &[usize]) -> Result<Vec<String>, Diagnostic> {
    let ([longest, most], table) = (MOST_CHARACTERS, job.table());
    let too_long = |what: String, limit: usize| {
        let limit = wording::plain(limit as f64);
        Diagnostic::new(format!(
            "edit distance is for short texts such as titles, and {what} more than {limit} characters"
        ))
        .at(&job.measure.place)
        .hint("use `metric: jsd` or `cosine` for longer ones")
    };
    let require_short = |lengths: Vec<usize>| match lengths.iter().position(|&length| length > longest) {
        Some(at) => {
            Err(too_long(format!("`{}` has", wording::shortened(&job.bench.roster.names[members[at]], 60)), longest))
        }
        None if lengths.iter().sum::<usize>() > most => Err(too_long("the groups together have".into(), most)),
        None => Ok(()),
    };
    // A token has a character at least, so whole books are refused without being read again.
    require_short(members.iter().map(|&group| table.losses[group].tokens as usize).collect())?;
    let keep = |found: &mut Vec<(usize, String)>, piece: &Piece| found.push((piece.bin, piece.text.trim().to_owned()));
    let mut texts = vec![Vec::new(); table.bins.len()];
    let found = passages::visit_text(&table.division.parts.iter().collect::<Vec<_>>(), keep)?;
    found.into_iter().flatten().for_each(|(group, text)| texts[group].push(text));
    let texts: Vec<String> = members.iter().map(|&group| texts[group].join(" ")).collect();
    require_short(texts.iter().map(|text| text.chars().count()).collect()).map(|()| texts)
}
