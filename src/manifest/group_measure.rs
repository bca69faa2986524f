//! The measures that are not word shifts, and their options. Each works on groups, and on a pair as two groups.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::corpus::Corpus;
use super::measure::{Scope, Within, base};
use crate::measure::{RankTurbulence, TermFrequency, TfIdf};
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug, Serialize)]
pub struct GroupMeasure {
    #[serde(flatten)]
    pub kind: GroupKind,
    /// For the measures that rest on log-odds.
    #[serde(flatten)]
    pub prior: Option<PriorOptions>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum GroupKind {
    LogOdds {},
    Keyness {},
    RankTurbulence(RankTurbulence),
    Frequency {},
    TfIdf(TfIdf),
    WordCloud {
        weighting: Weighting,
    },
    Similarity {
        metric: Metric,
        /// For the metrics that compare vectors.
        weighting: Option<Weighting>,
    },
    Typicality {
        threshold: f64,
        min_tokens: usize,
    },
    Complexity {
        window: usize,
        /// `None` gives the score where it means something, and warns where it does not.
        flesch: Option<bool>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Weighting {
    Count,
    TfIdf,
    LogOdds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Jsd,
    Cosine,
    InnerProduct,
    Euclidean,
    Spearman,
    Levenshtein,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PriorOptions {
    pub prior: PriorSource,
    pub prior_size: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub enum PriorSource {
    #[default]
    Pooled,
    Uniform,
    Background(Arc<Corpus>),
}

impl Serialize for PriorSource {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            PriorSource::Pooled => "pooled",
            PriorSource::Uniform => "uniform",
            PriorSource::Background(corpus) => &corpus.name,
        })
    }
}

impl Metric {
    /// Whether a higher value means more alike. The others are distances.
    pub fn is_similarity(self) -> bool {
        matches!(self, Metric::Cosine | Metric::InnerProduct | Metric::Spearman)
    }
}

impl GroupKind {
    pub fn name(self) -> &'static str {
        match self {
            GroupKind::LogOdds {} => "log_odds",
            GroupKind::Keyness {} => "keyness",
            GroupKind::RankTurbulence(_) => "rank_turbulence",
            GroupKind::Frequency {} => "frequency",
            GroupKind::TfIdf(_) => "tf_idf",
            GroupKind::WordCloud { .. } => "word_cloud",
            GroupKind::Similarity { .. } => "similarity",
            GroupKind::Typicality { .. } => "typicality",
            GroupKind::Complexity { .. } => "complexity",
        }
    }

    /// Whether it sets two sides against each other term by term, as a word shift does.
    pub fn is_contrast(self) -> bool {
        matches!(self, GroupKind::LogOdds {} | GroupKind::Keyness {} | GroupKind::RankTurbulence(_))
    }

    /// What in it a count table cannot serve.
    pub fn need_of_running_text(self) -> Option<&'static str> {
        match self {
            GroupKind::Similarity { metric: Metric::Levenshtein, .. } => Some("`metric: levenshtein`"),
            GroupKind::Complexity { flesch: Some(true), .. } => Some("`flesch: true`"),
            _ => None,
        }
    }
}

impl GroupMeasure {
    pub fn background(&self) -> Option<&Arc<Corpus>> {
        if let PriorSource::Background(corpus) = &self.prior.as_ref()?.prior { Some(corpus) } else { None }
    }
}

pub fn group_measure(name: &str, keys: &mut Keys, scope: &Scope) -> Option<GroupMeasure> {
    let kind = kind(name, keys);
    let has_prior = matches!(
        kind,
        GroupKind::LogOdds {}
            | GroupKind::Typicality { .. }
            | GroupKind::WordCloud { weighting: Weighting::LogOdds }
            | GroupKind::Similarity { metric: Metric::Spearman, .. }
    );
    let prior = has_prior.then(|| PriorOptions {
        prior: keys.get("prior", |item| prior(item, scope)).unwrap_or_default(),
        prior_size: keys.get("prior_size", |item| item.number_if("a number above 0", |size| size >= 1e-9)),
    });
    if scope.within == Within::Timeline && !kind.is_contrast() {
        let problem = keys.owner.error(format!("`{name}` compares groups, and this is a timeline"));
        return keys.owner.fail(problem.hint("list it under `groups`, with `by` naming a field such as the year"));
    }
    Some(GroupMeasure { kind, prior })
}

const WEIGHTINGS: [(&str, Weighting); 3] =
    [("count", Weighting::Count), ("tf_idf", Weighting::TfIdf), ("log_odds", Weighting::LogOdds)];

fn kind(name: &str, keys: &mut Keys) -> GroupKind {
    match name {
        "log_odds" => GroupKind::LogOdds {},
        "keyness" => GroupKind::Keyness {},
        "rank_turbulence" => {
            GroupKind::RankTurbulence(RankTurbulence { alpha: keys.get("alpha", alpha).unwrap_or(1.0 / 3.0) })
        }
        "frequency" => {
            if let Some(terms) = keys.item("terms") {
                let hint = "remove it to see each group's commonest terms";
                terms.report(terms.error("`terms` follows chosen terms through a timeline only").hint(hint));
            }
            GroupKind::Frequency {}
        }
        "tf_idf" => {
            let (choices, usual) =
                ([("count", TermFrequency::Count), ("share", TermFrequency::Share)], TfIdf::default());
            let tf = keys.get("tf", |item| item.choice(&choices)).unwrap_or(usual.tf);
            GroupKind::TfIdf(TfIdf { tf, base: keys.get("base", base).unwrap_or(usual.base) })
        }
        "word_cloud" => GroupKind::WordCloud {
            weighting: keys.get("weighting", |item| item.choice(&WEIGHTINGS)).unwrap_or(Weighting::LogOdds),
        },
        "similarity" => similarity(keys),
        "typicality" => GroupKind::Typicality {
            threshold: keys.get("threshold", |item| item.number_if("a number, 0 or more", |z| z >= 0.0)).unwrap_or(1.5),
            min_tokens: keys.get("min_tokens", |item| item.whole(0..=usize::MAX)).unwrap_or(0),
        },
        _ => GroupKind::Complexity {
            window: keys.get("window", |item| item.whole(2..=1_000_000)).unwrap_or(100),
            flesch: keys.get("flesch", Item::flag),
        },
    }
}

fn alpha(item: Item) -> Option<f64> {
    if [".inf", "inf", "infinity"].iter().any(|word| item.is(word)) {
        return Some(f64::INFINITY);
    }
    item.number_if("0, a number from 0.001 to 20, or `.inf`", |alpha| alpha == 0.0 || (0.001..=20.0).contains(&alpha))
}

fn similarity(keys: &mut Keys) -> GroupKind {
    let metrics = [
        ("jsd", Metric::Jsd),
        ("cosine", Metric::Cosine),
        ("inner_product", Metric::InnerProduct),
        ("euclidean", Metric::Euclidean),
        ("spearman", Metric::Spearman),
        ("levenshtein", Metric::Levenshtein),
    ];
    let metric = keys.get("metric", |item| item.choice(&metrics)).unwrap_or(Metric::Jsd);
    let has_vectors = matches!(metric, Metric::Cosine | Metric::InnerProduct | Metric::Euclidean);
    let weighting = keys.get("weighting", |item| match has_vectors {
        true => item.choice(&WEIGHTINGS[..2]),
        false => item.fail(
            item.error("`weighting` has no effect on this metric")
                .hint("remove it, or use `metric: cosine`, `inner_product` or `euclidean`"),
        ),
    });
    GroupKind::Similarity { metric, weighting: has_vectors.then(|| weighting.unwrap_or(Weighting::TfIdf)) }
}

fn prior(item: Item, scope: &Scope) -> Option<PriorSource> {
    let name = item.text()?;
    match scope.corpora.lookup(&name) {
        _ if item.is("pooled") => Some(PriorSource::Pooled),
        _ if item.is("uniform") => Some(PriorSource::Uniform),
        Some(corpus) => corpus.map(PriorSource::Background),
        None => {
            let corpora = scope.corpora.all().map(|corpus| corpus.name.clone());
            let known = ["pooled".to_owned(), "uniform".to_owned()].into_iter().chain(corpora);
            item.fail(
                item.error(format!("no prior or corpus is named `{}`", name.value)).suggest(&name, "priors", known),
            )
        }
    }
}
