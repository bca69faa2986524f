//! The keys of `similarity`.

use serde::Serialize;

use crate::measures::measure::MeasureScope;
use crate::measures::odds::PriorOptions;
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug, Serialize)]
pub struct Similarity {
    pub metric: Metric,
    /// For the metrics that compare vectors.
    pub weighting: Option<Weighting>,
    /// For the metric that ranks by log-odds.
    #[serde(flatten)]
    pub prior: Option<PriorOptions>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Weighting {
    Count,
    TfIdf,
}

const METRICS: [(&str, Metric); 6] = [
    ("jsd", Metric::Jsd),
    ("cosine", Metric::Cosine),
    ("inner_product", Metric::InnerProduct),
    ("euclidean", Metric::Euclidean),
    ("spearman", Metric::Spearman),
    ("levenshtein", Metric::Levenshtein),
];

impl Similarity {
    pub fn read(keys: &mut Keys, scope: &MeasureScope) -> Option<Self> {
        let metric = keys.get("metric", |item| item.choice(&METRICS)).unwrap_or(Metric::Jsd);
        let given = keys.get("weighting", |item| read_weighting(item, metric));
        let weighting = metric.compares_vectors().then(|| given.unwrap_or(Weighting::TfIdf));
        let prior = (metric == Metric::Spearman).then(|| PriorOptions::read(keys, scope));
        scope.refuse_sequence(keys)?;
        Some(Self { metric, weighting, prior })
    }
}

fn read_weighting(item: Item, metric: Metric) -> Option<Weighting> {
    if !metric.compares_vectors() {
        let hint = "remove it, or use `metric: cosine`, `inner_product` or `euclidean`";
        return item.fail(item.error("`weighting` has no effect on this metric").hint(hint));
    }
    item.choice(&[("count", Weighting::Count), ("tf_idf", Weighting::TfIdf)])
}

impl Metric {
    /// Whether a higher value means more alike. The others are distances.
    pub fn is_similarity(self) -> bool {
        match self {
            Metric::Cosine | Metric::InnerProduct | Metric::Spearman => true,
            Metric::Jsd | Metric::Euclidean | Metric::Levenshtein => false,
        }
    }

    fn compares_vectors(self) -> bool {
        match self {
            Metric::Cosine | Metric::InnerProduct | Metric::Euclidean => true,
            Metric::Jsd | Metric::Spearman | Metric::Levenshtein => false,
        }
    }

    /// `value` on a scale on which lower is always more alike.
    pub fn remoteness(self, value: f64) -> f64 {
        if self.is_similarity() { 0.0 - value } else { value }
    }
}
