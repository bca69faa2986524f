//! `keyness`: the terms that most mark a side, by the log-likelihood ratio G².

use std::sync::Arc;

use serde_json::{Value, json};

use super::compute::{AllScores, TermScores};
use super::funnel::{self, Threshold};
use super::present::{ContrastKind, ContrastView, ContrastWords, RESULT_KEYS, ScoreColumn};
use super::run::run;
use crate::diagnostic::Diagnostics;
use crate::math::{Entry, Keyness, TermClasses};
use crate::measures::book_page::book_page;
use crate::measures::leaders::{Elsewhere, LeaderFigure, LeaderKind, LeaderWords, Leaders, LeadersOutcome, ListedRows};
use crate::measures::measure::{Job, Measure, MeasureType};
use crate::measures::odds::{sides_against_the_rest, sides_of_pair};
use crate::measures::outcome::Results;
use crate::section::table::Style;
use crate::section::{Citation, Context, FALSE_DISCOVERY, Figure, Method};
use crate::tables::Needs;
use crate::uncertainty::benjamini_hochberg;
use crate::wording::significant;

pub const TYPE: MeasureType = MeasureType {
    name: "keyness",
    page: book_page!("keyness.md"),
    result_keys: RESULT_KEYS,
    read: |_, _| Some(Arc::new(KeynessMeasure)),
};

const TITLE: &str = "Keyness";
const VARIANT: &str = "Log-likelihood keyness (G²)";

const LOG_LIKELIHOOD: Citation = Citation {
    text: "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. Computational \
           Linguistics 19(1), 61–74.",
    bibtex: "@article{dunning1993accurate,
  author = {Dunning, Ted},
  title = {Accurate methods for the statistics of surprise and coincidence},
  journal = {Computational Linguistics}, volume = {19}, number = {1}, pages = {61--74}, year = {1993}
}",
};

#[derive(Clone, Debug)]
struct KeynessMeasure;

#[derive(Clone, Copy)]
struct KeynessScores {
    keyness: Keyness,
    q: f64,
}

impl Measure for KeynessMeasure {
    fn settings(&self) -> Value {
        json!({})
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn run(&self, job: &Job) -> Result<Results, Diagnostics> {
        run(job, self, score, || {
            let classes = TermClasses::new(&job.counted.table.pooled(), |_| 0.0);
            let g2 = |_, counts, sizes| Keyness::new(counts, sizes).g2;
            let leaders = Leaders::against_the_rest(job, ListedRows::EveryTerm, &classes, g2)?;
            Ok(LeadersOutcome { kind: KeynessMeasure, leaders })
        })
    }
}

fn score(entries: &[Entry], sizes: [f64; 2]) -> AllScores<KeynessScores> {
    let tests: Vec<Keyness> = entries.iter().map(|entry| Keyness::new(entry.counts, sizes)).collect();
    let p_values: Vec<f64> = tests.iter().map(|test| test.p_value()).collect();
    let scores = tests.into_iter().zip(benjamini_hochberg(&p_values)).map(|(keyness, q)| KeynessScores { keyness, q });
    AllScores { scores: scores.collect(), total: None }
}

impl TermScores for KeynessScores {
    fn value(self) -> f64 {
        self.keyness.g2
    }

    fn position(self, counts: [f64; 2]) -> [f64; 2] {
        funnel::position(counts, self.keyness.g2)
    }

    fn contribution(self) -> f64 {
        0.0
    }

    fn is_notable(self) -> bool {
        self.q <= 0.05
    }
}

impl ContrastKind for KeynessMeasure {
    type Scores = KeynessScores;

    fn pair_words(&self, _: &Context) -> ContrastWords<KeynessScores> {
        let column = ScoreColumn::<KeynessScores>::new;
        ContrastWords {
            title: TITLE.into(),
            variant: VARIANT.into(),
            threshold: Some("a q-value of 0.05 or less"),
            columns: vec![
                column("g2", "G²", Style::Digits(4), |scores| scores.keyness.g2),
                column("chi2", "χ²", Style::Digits(4), |scores| scores.keyness.chi2),
                column("log_ratio", "Log ratio", Style::Digits(3), |scores| scores.keyness.log_ratio),
                column("q", "q", Style::Digits(2), |scores| scores.q),
            ],
            tip: |scores| ("G²", significant(scores.keyness.g2, 3)),
        }
    }

    fn figure(&self, view: &ContrastView<KeynessScores>) -> Figure {
        let threshold = Threshold { level: 10.83, meaning: "G² = ±10.83, or p = 0.001" };
        funnel::figure(view, "Log-likelihood G², with the sign of the difference", threshold)
    }

    fn pair_method(&self, context: &Context) -> Method {
        method(&sides_of_pair(context))
    }
}

impl LeaderKind for KeynessMeasure {
    fn words(&self, _: &Context) -> LeaderWords {
        LeaderWords {
            title: TITLE.into(),
            variant: VARIANT.into(),
            score_key: "g2",
            score_name: "Signed G²".into(),
            elsewhere: Elsewhere::UsesInTheRest,
            drawing: LeaderFigure::SignedBars,
        }
    }

    fn method(&self, context: &Context) -> Method {
        method(&sides_against_the_rest(context))
    }
}

fn method(sides: &str) -> Method {
    Method::new(
        &[
            r"G^2 = 2 \sum O \ln \frac{O}{E}, \quad \chi^2 = \sum \frac{(O - E)^2}{E}",
            r"\text{log ratio} = \log_2 \frac{f_2 / n_2}{f_1 / n_1}",
        ],
        "Keyness is the log-likelihood ratio G² (Dunning 1993), with q-values after Benjamini and Hochberg (1995)."
            .into(),
        &format!(
            "{sides} The sums run over the observed and expected counts of the term and of all other terms on both \
             sides, with no continuity correction, and are negative when side 1 uses the term more. In the log ratio \
             a count of 0 is taken as 0.5."
        ),
        &[LOG_LIKELIHOOD, FALSE_DISCOVERY],
    )
}
